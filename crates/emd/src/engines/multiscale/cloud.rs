//! Weighted points, and an order that keeps neighbours together.

use crate::engines::simplex::{Amount, perturbed};
use crate::number::real;

/// The least of some numbers, and how far they reach above it.
#[inline]
pub fn extent(values: impl Iterator<Item = f64>) -> (f64, f64) {
    let (low, high) = values.fold((f64::MAX, f64::MIN), |(low, high), at| {
        (if at < low { at } else { low }, if at > high { at } else { high })
    });
    (low, high - low)
}

pub struct Cloud {
    pub dimensions: usize,
    /// Point by point.
    pub coordinates: Vec<f64>,
    pub masses: Vec<i128>,
    /// How many of the original points each stands for.
    pub counts: Vec<u32>,
}

/// The order that makes each aligned run of 2ᵏ points a box. Each split is across the longest side.
pub fn kd_order(coordinates: &[f64], dimensions: usize, mut points: Vec<u32>) -> Vec<u32> {
    let mut keyed = Vec::new();
    let mut span = points.len().next_power_of_two();
    while span > 2 {
        for run in points.chunks_mut(span).filter(|run| run.len() > span / 2) {
            let along = |axis| {
                run.iter().map(move |&point| coordinates[point as usize * dimensions + axis])
            };
            let width = |axis| (extent(along(axis)).1, axis);
            let (_, axis) =
                (0..dimensions).map(width).max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
            keyed.clear();
            keyed.extend(along(axis).zip(run.iter().copied()));
            keyed.select_nth_unstable_by(span / 2, |a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
            run.iter_mut().zip(&keyed).for_each(|(slot, &(_, point))| *slot = point);
        }
        span /= 2;
    }
    points
}

impl Cloud {
    pub fn empty(dimensions: usize) -> Self {
        Self { dimensions, coordinates: Vec::new(), masses: Vec::new(), counts: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.masses.len()
    }

    #[inline]
    pub fn point(&self, index: usize) -> &[f64] {
        &self.coordinates[index * self.dimensions..][..self.dimensions]
    }

    /// What a source (side 0) sends, or a sink receives.
    pub fn amount(&self, side: usize, point: usize) -> Amount {
        perturbed(side, self.masses[point], self.counts[point])
    }

    /// Cuts off `percent` of a box's points across its longest side, until none has more than `most`.
    pub fn boxes(&self, most: usize, percent: usize) -> Vec<Vec<u32>> {
        let mut waiting = vec![Vec::from_iter(0..self.len() as u32)];
        let mut boxes = Vec::new();
        while let Some(mut points) = waiting.pop() {
            if points.len() <= most {
                boxes.push(points);
                continue;
            }
            let along = |point: &u32, axis: usize| self.point(*point as usize)[axis];
            let width = |axis| (extent(points.iter().map(|point| along(point, axis))).1, axis);
            let (_, axis) = (0..self.dimensions)
                .map(width)
                .max_by(|a, b| a.0.total_cmp(&b.0))
                .unwrap_or_default();
            let cut = points.len() * percent / 100;
            points.select_nth_unstable_by(cut, |a, b| {
                along(a, axis).total_cmp(&along(b, axis)).then(a.cmp(b))
            });
            waiting.extend([points.split_off(cut), points]);
        }
        boxes
    }

    pub fn push_from(&mut self, other: &Self, point: usize) {
        self.coordinates.extend(other.point(point));
        self.masses.push(other.masses[point]);
        self.counts.push(other.counts[point]);
    }

    /// Adds a point that stands for some of `points`, at their centre of mass.
    pub fn push_merged(&mut self, points: &Self, members: &[u32]) {
        let members = || members.iter().map(|&point| point as usize);
        let mass: i128 = members().map(|point| points.masses[point]).sum();
        for (axis, first) in members().take(1).flat_map(|first| points.point(first)).enumerate() {
            let moment =
                |point: usize| real(points.masses[point]) * (points.point(point)[axis] - first);
            self.coordinates.push(first + members().map(moment).sum::<f64>() / real(mass));
        }
        self.masses.push(mass);
        self.counts.push(members().len() as u32);
    }
}
