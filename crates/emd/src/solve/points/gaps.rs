//! Parts the points at gaps that no useful move crosses, so that each part has a frame of its own.

use crate::globe::{RADIUS, offset};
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
    // Each has its place along the axis at hand, its side and its number.
    let mut points = Vec::from_iter(
        (0..2).flat_map(|side| members[side].iter().map(move |&point| (0.0, side, point))),
    );
    let mut lengths = vec![points.len()];
    let (axes, reach) = match metric {
        Metric::GreatCircle => (3, 2.0 * price + 16.0 * f64::EPSILON * RADIUS),
        Metric::SqEuclidean => (sides[0].dimensions(), (2.0 * price).sqrt()),
        _ => (sides[0].dimensions(), 2.0 * price),
    };
    for axis in 0..axes {
        for (at, side, point) in &mut points {
            let place = sides[*side].point(*point as usize);
            *at = if metric == Metric::GreatCircle {
                offset(&[0.0; 2], place)[axis]
            } else {
                place[axis]
            };
        }
        let mut rest = &mut points[..];
        for length in std::mem::take(&mut lengths) {
            let part;
            (part, rest) = rest.split_at_mut(length);
            if part.iter().all(|point| (point.0 - part[0].0).abs() <= reach) {
                lengths.push(length);
                continue;
            }
            part.sort_by(|a, b| a.0.total_cmp(&b.0));
            lengths.extend(part.chunk_by(|a, b| b.0 - a.0 <= reach).map(<[_]>::len));
        }
    }
    let mut points = points.into_iter();
    let take = |length| {
        let mut part = [Vec::new(), Vec::new()];
        points.by_ref().take(length).for_each(|(_, side, point)| part[side].push(point));
        part
    };
    lengths.into_iter().map(take).collect()
}
