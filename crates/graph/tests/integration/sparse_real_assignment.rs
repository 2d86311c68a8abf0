//! Assignment among listed pairs with decimal costs, against brute force and the dense engine.

use crate::spoil::{Spoiler, assert_rejected};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use solver_graph::assignment::*;

type Triple = (usize, usize, f64);

const X: f64 = f64::INFINITY;

fn proved(
    rows: usize,
    columns: usize,
    triples: &[Triple],
    objective: Objective,
) -> SparseRealAssignment {
    let best = sparse_real_assignment(rows, columns, triples, objective).unwrap();
    verify_sparse_real_assignment(rows, columns, triples, objective, &best).unwrap();
    best
}

/// The number of pairs and the total of every matching.
fn matchings(triples: &[Triple], used: [u32; 2]) -> Vec<(usize, f64)> {
    let Some((&(row, column, cost), rest)) = triples.split_first() else { return vec![(0, 0.0)] };
    let mut all = matchings(rest, used);
    if (used[0] >> row | used[1] >> column) & 1 == 0 && cost < X {
        let with = matchings(rest, [used[0] | 1 << row, used[1] | 1 << column]);
        all.extend(with.into_iter().map(|(pairs, total)| (pairs + 1, total + cost)));
    }
    all
}

#[test]
fn small_lists_agree_with_brute_force() {
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    for round in 0..4000 {
        let (rows, columns) = (random.random_range(1..7), random.random_range(1..7));
        let scale = [1e-320, 1e-9, 1.0, 1e280][round % 4];
        let odd = [X, 1e300, 0.0][round % 3];
        let triples: Vec<Triple> = (0..round % 13)
            .map(|_| {
                let cost = if random.random_bool(0.2) {
                    odd
                } else {
                    random.random_range(-1.0..3.0) * scale
                };
                (random.random_range(0..rows), random.random_range(0..columns), cost)
            })
            .collect();
        let alone = (round % 5 < 3).then(|| random.random_range(-0.2..1.0) * scale);
        let all = matchings(&triples, [0; 2]);
        let most = all.iter().map(|&(pairs, _)| pairs).max().unwrap();
        let totals = all.iter().map(|&(pairs, total)| match alone {
            Some(each) => total + each * (rows + columns - 2 * pairs) as f64,
            None if pairs == most => total,
            None => X,
        });
        let expected = totals.fold(X, f64::min);
        for (sign, objective) in [(1.0, Objective::minimise()), (-1.0, Objective::maximise())] {
            let signed: Vec<Triple> =
                triples.iter().map(|&(row, column, cost)| (row, column, sign * cost)).collect();
            let objective = alone.map_or(objective, |each| objective.alone_at(sign * each));
            let best = proved(rows, columns, &signed, objective);
            let tolerance = best.error_bound + 1e-14 * scale.max(expected);
            assert!((sign * best.total - expected).abs() <= tolerance, "{triples:?} {alone:?}");
            assert!(alone.is_some() || best.columns.iter().flatten().count() == most);
        }
    }
}

#[test]
fn gated_points_agree_with_the_matrix() {
    let random = &mut ChaCha8Rng::seed_from_u64(2);
    for (rows, columns, gate) in [(200, 200, 0.05), (200, 190, 0.3), (8, 600, 0.4), (600, 8, 0.1)] {
        let [tracks, detections] = [rows, columns]
            .map(|count| (0..count).map(|_| random.random()).collect::<Vec<[f64; 2]>>());
        let distance = |row: usize, column: usize| {
            (tracks[row][0] - detections[column][0]).hypot(tracks[row][1] - detections[column][1])
        };
        let near: Vec<Triple> = (0..rows)
            .flat_map(|row| (0..columns).map(move |column| (row, column, distance(row, column))))
            .filter(|&(_, _, cost)| cost < 1.1 * gate)
            .collect();
        let gated = Objective::minimise().alone_at(gate / 2.0);
        let dense = real_assignment(rows, columns, distance, gated).unwrap();
        assert_eq!(proved(rows, columns, &near, gated).columns, dense.columns);
    }
}

#[test]
fn huge_costs_do_not_drown_the_others() {
    let least = Objective::minimise();
    let small = [(0, 0, 0.002), (0, 1, 0.001), (1, 0, 0.001), (1, 1, 0.002)];
    for huge in [1e18, f64::MAX / 4.0] {
        let forced = [&small[..], &[(2, 2, huge)]].concat();
        assert_eq!(proved(3, 3, &forced, least).columns, [1, 0, 2].map(Some));
        let gated = proved(3, 3, &small, least.alone_at(huge));
        assert!(gated.columns == [Some(1), Some(0), None] && gated.error_bound < 1e-15);
    }
    assert_eq!(proved(3, 0, &[], least.alone_at(0.5)).total, 1.5);
    assert_eq!(proved(0, 0, &[], least).total, 0.0);
}

#[test]
fn bad_triples_and_spoiled_results_are_refused() {
    let gated = Objective::minimise().alone_at(1.0);
    let refusal = |triple| sparse_real_assignment(2, 2, &[(0, 0, 1.0), triple], gated).unwrap_err();
    assert!(matches!(refusal((0, 2, 9.0)), AssignmentError::OutOfRange { triple: 1, .. }));
    for bad in [f64::NAN, -X] {
        assert!(matches!(
            refusal((1, 0, bad)),
            AssignmentError::NotANumber { row: 1, column: 0, .. }
        ));
    }

    let triples = [(0, 0, 0.5), (0, 1, 0.75), (1, 0, 1.875)];
    let spoilers: &[Spoiler<SparseRealAssignment>] = &[
        ("total is", |best| best.total -= 0.25),
        ("not paired as", |best| best.columns[0] = Some(1)),
        ("coarser", |best| best.error_bound = 0.0),
        ("another size", |best| best.columns.clear()),
    ];
    let best = proved(2, 2, &triples, gated);
    let verify =
        |triples: &[Triple], best: &_| verify_sparse_real_assignment(2, 2, triples, gated, best);
    assert_rejected(&best, spoilers, |best| verify(&triples, best));
    for unseen in [(1, 1, 1.0), (1, 1, f64::NAN), (1, 1, -X), (1, 2, 1.0)] {
        assert!(verify(&[&triples[..], &[unseen]].concat(), &best).is_err(), "{unseen:?}");
    }

    let eighths = [(0, 0, 4), (0, 1, 6), (1, 0, 15), (0, 2, 16), (1, 3, 16)];
    let proof = sparse_assignment(2, 4, &eighths).unwrap();
    verify(&triples, &SparseRealAssignment::new(2.5, vec![Some(0), None], -3, proof)).unwrap();
}
