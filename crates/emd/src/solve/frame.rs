//! Brings points near the origin, and to a size where no useful move costs over 1, with no rounding.

use crate::metric::Metric;
use crate::model::Points;
use crate::number::power_of_two;

/// Some of the points of each side.
pub type Members<'a> = [&'a [u32]; 2];

pub struct Frame {
    origin: Vec<f64>,
    /// A power of two.
    length: f64,
    /// The real cost that 1 stands for.
    pub cost: f64,
    /// The real cost across the box around the points.
    pub longest: f64,
}

impl Frame {
    /// No move that costs twice the price is useful, so a small price makes a small frame.
    pub fn around(
        sides: [&Points; 2],
        members: Members,
        metric: Metric,
        price: Option<f64>,
    ) -> Self {
        let mut points = (0..2).flat_map(|side| {
            members[side].iter().map(move |&point| sides[side].point(point as usize))
        });
        let mut low = points.next().unwrap_or_default().to_vec();
        let mut high = low.clone();
        for point in points {
            for (axis, &at) in point.iter().enumerate() {
                low[axis] = low[axis].min(at);
                high[axis] = high[axis].max(at);
            }
        }
        let longest = metric.cost(&low, &high);
        let dearest = price.filter(|&price| price > 0.0).map_or(f64::MAX, |price| 4.0 * price);
        let cost = dearest.min(if longest > 0.0 { longest } else { 1.0 });
        let length = if metric == Metric::SqEuclidean { cost.sqrt() } else { cost };
        // The next power of two, unless its square would underflow.
        let length = power_of_two(((length.to_bits() >> 52) as i32 - 1022).max(-500));
        // By Sterbenz's lemma, the difference of two numbers within a factor of two is exact.
        let origin = |(&low, &high): (&f64, &f64)| {
            if high - low <= low.abs().min(high.abs()) { low } else { 0.0 }
        };
        Self {
            origin: low.iter().zip(&high).map(origin).collect(),
            length,
            cost: metric.cost(&[0.0], &[length]),
            longest,
        }
    }

    /// The coordinates of the `chosen` points.
    pub fn coordinates(&self, points: &Points, chosen: &[u32]) -> Vec<f64> {
        let mut coordinates = Vec::with_capacity(chosen.len() * points.dimensions());
        for &point in chosen {
            let axes = points.point(point as usize).iter().zip(&self.origin);
            coordinates.extend(axes.map(|(at, origin)| (at - origin) / self.length));
        }
        coordinates
    }

    /// The most that it costs to pass a unit of mass along these points. A step changes the cost of a
    /// move by at most twice its length.
    pub fn cost_along(&self, points: &Points, order: &[u32]) -> f64 {
        let step = |pair: &[u32]| {
            Metric::CityBlock.cost(points.point(pair[0] as usize), points.point(pair[1] as usize))
        };
        order.windows(2).map(|pair| (2.0 * step(pair) / self.length).min(1.0)).sum::<f64>()
            * self.cost
    }
}
