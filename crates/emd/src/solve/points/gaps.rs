//! Parts the points at gaps that no useful move crosses, so that each part has a frame of its own.

use crate::metric::Metric;
use crate::model::Points;

/// The points of each side in each part. Any move from one part to another costs over twice the price.
pub fn split(
    sides: [&Points; 2],
    members: &[Vec<u32>; 2],
    metric: Metric,
    price: Option<f64>,
) -> Vec<[Vec<u32>; 2]> {
    let Some(price) = price else { return vec![members.clone()] };
    let mut points = Vec::from_iter(
        (0..2u8)
            .flat_map(|side| members[usize::from(side)].iter().map(move |&point| (side, point))),
    );
    let mut lengths = vec![points.len()];
    for axis in 0..sides[0].dimensions() {
        let at = |&(side, point): &(u8, u32)| sides[usize::from(side)].point(point as usize)[axis];
        let are_near = |a: f64, b: f64| metric.cost(&[a], &[b]) <= 2.0 * price;
        let mut rest = &mut points[..];
        for length in std::mem::take(&mut lengths) {
            let part;
            (part, rest) = rest.split_at_mut(length);
            if part.iter().all(|point| are_near(at(point), at(&part[0]))) {
                lengths.push(length);
                continue;
            }
            part.sort_unstable_by(|a, b| at(a).total_cmp(&at(b)).then(a.cmp(b)));
            lengths.extend(part.chunk_by(|a, b| are_near(at(a), at(b))).map(<[_]>::len));
        }
    }
    let mut points = points.into_iter();
    let take = |length| {
        let mut part = [Vec::new(), Vec::new()];
        points.by_ref().take(length).for_each(|(side, point)| part[usize::from(side)].push(point));
        part
    };
    lengths.into_iter().map(take).collect()
}
