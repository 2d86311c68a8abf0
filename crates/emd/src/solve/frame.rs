//! Brings points near the origin, and to a size where no useful move costs over 1. Flat ones are not
//! rounded by that. Places on the globe become points in space, as seen from the first of them.

use solver_graph::Control;

use crate::engines::{Context, Sphere};
use crate::globe::{self, RADIUS};
use crate::metric::Metric;
use crate::model::Points;
use crate::number::power_of_two;

pub struct Frame {
    metric: Metric,
    origin: Vec<f64>,
    /// A power of two.
    length: f64,
    /// The real cost that 1 stands for.
    pub cost: f64,
    /// No move among the points costs more.
    pub longest: f64,
}

impl Frame {
    /// Around some points of each side. No move that costs twice the price is useful, so a small price
    /// makes a small frame.
    pub fn around(
        sides: [&Points; 2],
        members: [&[u32]; 2],
        metric: Metric,
        price: Option<f64>,
    ) -> Self {
        let mut points = (0..2).flat_map(|side| {
            members[side].iter().map(move |&point| sides[side].point(point as usize))
        });
        let first = points.next().unwrap_or_default();
        let (origin, longest) = if metric == Metric::GreatCircle {
            let farthest = points.map(|place| globe::arc(first, place)).fold(0.0, f64::max);
            (first.to_vec(), (2.0 * farthest).min(std::f64::consts::PI * RADIUS))
        } else {
            let (low, high) = corners(first, points);
            // By Sterbenz's lemma, the difference of two numbers within a factor of two is exact.
            let origin = |(&low, &high): (&f64, &f64)| {
                if high - low <= low.abs().min(high.abs()) { low } else { 0.0 }
            };
            (low.iter().zip(&high).map(origin).collect(), metric.cost(&low, &high))
        };
        let dearest = price.filter(|&price| price > 0.0).map_or(f64::MAX, |price| 4.0 * price);
        let cost = dearest.min(if longest > 0.0 { longest } else { 1.0 });
        let is_squared = metric == Metric::SqEuclidean;
        let length = if is_squared { cost.sqrt() } else { cost };
        // The next power of two, unless its square would underflow.
        let length = power_of_two(((length.to_bits() >> 52) as i32 - 1022).max(-500));
        Self {
            metric,
            origin,
            length,
            cost: if is_squared { length * length } else { length },
            longest,
        }
    }

    /// The coordinates of the `chosen` points.
    pub fn coordinates(&self, points: &Points, chosen: &[u32]) -> Vec<f64> {
        let mut coordinates = Vec::with_capacity(chosen.len() * points.dimensions());
        for point in chosen.iter().map(|&point| points.point(point as usize)) {
            match self.metric {
                Metric::GreatCircle => coordinates
                    .extend(globe::offset(&self.origin, point).map(|at| at / self.length)),
                _ => coordinates.extend(
                    point.iter().zip(&self.origin).map(|(at, origin)| (at - origin) / self.length),
                ),
            }
        }
        coordinates
    }

    /// For an engine that works in this frame, with no price.
    pub fn context<'a>(&self, control: &'a Control) -> Context<'a> {
        let sphere = (self.metric == Metric::GreatCircle)
            .then(|| Sphere { diameter: 2.0 * RADIUS / self.length });
        let metric = if sphere.is_some() { Metric::Euclidean } else { self.metric };
        Context { metric, sphere, price: None, control, progress: &|_, _| () }
    }

    /// The most that it costs to pass a unit of mass along these points. A step changes the cost of a
    /// move by at most twice its length.
    pub fn cost_along(&self, points: &Points, order: &[u32]) -> f64 {
        let lengths =
            if self.metric == Metric::GreatCircle { self.metric } else { Metric::CityBlock };
        let step = |pair: &[u32]| {
            lengths.cost(points.point(pair[0] as usize), points.point(pair[1] as usize))
        };
        order.windows(2).map(|pair| (2.0 * step(pair) / self.length).min(1.0)).sum::<f64>()
            * self.cost
    }
}

/// Of the box around the points.
fn corners<'a>(first: &[f64], others: impl Iterator<Item = &'a [f64]>) -> (Vec<f64>, Vec<f64>) {
    let mut low = first.to_vec();
    let mut high = first.to_vec();
    for point in others {
        for ((low, high), &at) in low.iter_mut().zip(&mut high).zip(point) {
            *low = if at < *low { at } else { *low };
            *high = if at > *high { at } else { *high };
        }
    }
    (low, high)
}
