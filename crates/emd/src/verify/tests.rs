//! Only the crate can spoil a plan.

use super::*;
use crate::solve::points_transport;

fn scattered(seed: u32) -> Points {
    let places = (1..=600).map(|step| (f64::from(step * step + seed) * 0.618_033_988_7).fract());
    Points::new("scattered", 2, &Vec::from_iter(places), None).unwrap()
}

#[test]
fn each_kind_of_fault_is_rejected() {
    let [from, to] = [1, 2].map(scattered);
    for metric in [Metric::CityBlock, Metric::Euclidean, Metric::SqEuclidean] {
        let plan = points_transport(&from, &to, metric, Settings::default()).unwrap();
        let rejects = |cause: &str, spoil: &dyn Fn(&mut Moves)| {
            let mut spoiled = plan.clone();
            let Routes::Moves(moves) = &mut spoiled.routes else { panic!("points have moves") };
            spoil(moves);
            let error = verify_points_transport(&from, &to, metric, Settings::default(), &spoiled)
                .unwrap_err();
            assert!(error.to_string().contains(cause), "{error}");
        };
        rejects("do not carry", &|moves| _ = moves.transfers.pop());
        rejects("leave mass behind", &|moves| moves.unmatched[0][0] = 1);
        rejects("more than a point's mass", &|moves| moves.unmatched[1][0] = -1);
        rejects("impossible", &|moves| moves.transfers[0].0[1] = 300);
        rejects("do not cost", &|moves| {
            let [first, .., last] = &mut moves.transfers[..] else { return };
            std::mem::swap(&mut first.0[1], &mut last.0[1]);
        });
        rejects("do not fit", &|moves| _ = moves.potentials[1].pop());
        rejects("not a number", &|moves| moves.potentials[1][7].lost = f64::NAN);
        rejects("do not prove", &|moves| moves.potentials[0][7].lost -= 1e-6);
        for point in 0..300 {
            rejects("do not prove", &|moves| moves.potentials[point % 2][point].lost += 1e-8);
        }
    }
}
