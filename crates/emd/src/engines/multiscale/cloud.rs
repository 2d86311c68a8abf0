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

/// The greatest extent along any axis, and that axis.
#[inline]
pub fn widest<I: Iterator<Item = f64>>(
    dimensions: usize,
    along: impl Fn(usize) -> I,
) -> (f64, usize) {
    let widths = (0..dimensions).map(|axis| (extent(along(axis)).1, axis));
    widths.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default()
}

/// Puts the `count` points with the least keys first. Each has its key, and `keyed` is emptied.
#[inline]
pub fn part_at(count: usize, keyed: &mut Vec<(f64, u32)>, points: &mut [u32]) {
    keyed.select_nth_unstable_by(count, |a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    points.iter_mut().zip(keyed.drain(..)).for_each(|(slot, (_, point))| *slot = point);
}

/// The same for the places along the points' longest side.
fn cut_across(
    coordinates: &[f64],
    dimensions: usize,
    count: usize,
    points: &mut [u32],
    keyed: &mut Vec<(f64, u32)>,
) {
    let along =
        |axis| points.iter().map(move |&point| coordinates[point as usize * dimensions + axis]);
    keyed.extend(along(widest(dimensions, along).1).zip(points.iter().copied()));
    part_at(count, keyed, points);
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
            cut_across(coordinates, dimensions, span / 2, run, &mut keyed);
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
            let cut = points.len() * percent / 100;
            cut_across(&self.coordinates, self.dimensions, cut, &mut points, &mut Vec::new());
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
