//! How the distance changes as the points move. By the envelope theorem, the plan may be held fixed.

use super::moves::Move;
use crate::globe;
use crate::metric::Metric;
use crate::model::Points;

/// Each point's coordinates are in the order of its columns as they were given.
pub fn of_positions(sides: [&Points; 2], metric: Metric, moves: &[Move]) -> [Vec<f64>; 2] {
    let dimensions = sides[0].dimensions();
    let mut gradients = sides.map(|side| vec![0.0; side.coordinates().len()]);
    for &Move { from, to, mass } in moves {
        for (side, own, other) in [(0, from, to), (1, to, from)] {
            let slopes = slopes(metric, sides[side].point(own), sides[1 - side].point(other));
            for (axis, slope) in slopes.into_iter().enumerate() {
                gradients[side]
                    [own * dimensions + sides[side].given_order.get(axis).unwrap_or(&axis)] +=
                    mass * slope;
            }
        }
    }
    gradients
}

/// Of the cost of one move, along each axis at its `own` end.
fn slopes(metric: Metric, own: &[f64], other: &[f64]) -> Vec<f64> {
    let gaps = own.iter().zip(other).map(|(own, other)| own - other);
    let over = |part: f64, whole: f64| if whole > 0.0 { part / whole } else { 0.0 };
    match metric {
        Metric::CityBlock => gaps.map(|gap| over(gap, gap.abs())).collect(),
        Metric::SqEuclidean => gaps.map(|gap| 2.0 * gap).collect(),
        Metric::Euclidean => {
            let length = metric.cost(own, other);
            gaps.map(|gap| over(gap, length)).collect()
        }
        Metric::GreatCircle => {
            let [east, north, _] = globe::offset(own, other);
            let degree = globe::RADIUS.to_radians();
            [-north * degree, -east * degree * own[0].to_radians().cos()]
                .map(|part| over(part, east.hypot(north)))
                .into()
        }
    }
}
