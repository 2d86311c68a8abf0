//! A tree of boxes over points that have potentials, with eight children to a box.
//!
//! Each box has a plane that lies above its points' potentials. The greatest potential alone would be
//! a far weaker bound, since potentials slope as steeply as the costs do. A box is sheared to follow
//! its points, so that it is tight around a slanting sliver too.

use super::cloud::{extent, widest};

pub const WIDTH: usize = 8;
/// Coordinates that differ by less than this share may differ only by rounding.
const NOISE: f64 = 1e-14;
/// A number for each of eight points or boxes. Loops over these compile to vector instructions.
pub type Lanes = [f64; WIDTH];

/// Eight boxes along one axis. A point of a box lies at `centre + s * spine + r`, where s is within ±1
/// and the same on every axis, and r is within `radius`.
#[derive(Clone, Copy, Default)]
pub struct Extent {
    pub centre: Lanes,
    pub spine: Lanes,
    pub radius: Lanes,
    /// The plane's rise for each unit of r.
    pub slope: Lanes,
}

pub struct Level {
    /// For each group of eight boxes, one for each axis.
    pub extents: Vec<Extent>,
    /// The planes' heights at the boxes' centres, and their rises for each unit of s.
    pub heights: Vec<Lanes>,
    pub rises: Vec<Lanes>,
}

pub struct Index {
    /// For each leaf of eight points, one for each axis.
    pub coordinates: Vec<Lanes>,
    pub potentials: Vec<Lanes>,
    /// From the boxes around the leaves up to the top eight.
    pub levels: Vec<Level>,
}

/// The coordinates of a leaf, axis by axis. The last point fills any empty lanes.
pub fn leaf(coordinates: &[f64], dimensions: usize, leaf: usize) -> impl Iterator<Item = Lanes> {
    let last = coordinates.len() / dimensions - 1;
    (0..dimensions).map(move |axis| {
        std::array::from_fn(|lane| coordinates[(leaf * WIDTH + lane).min(last) * dimensions + axis])
    })
}

impl Index {
    /// There is at least one point. It is quick if points that are near in the order are near in space.
    pub fn new(coordinates: &[f64], potentials: &[f64]) -> Self {
        let count = potentials.len();
        let dimensions = coordinates.len() / potentials.len();
        let spans = std::iter::successors(Some(WIDTH), |span| Some(span * WIDTH));
        let padded =
            |run: &[f64]| std::array::from_fn(|lane| *run.get(lane).unwrap_or(&f64::NEG_INFINITY));
        Self {
            coordinates: (0..count.div_ceil(WIDTH))
                .flat_map(|at| leaf(coordinates, dimensions, at))
                .collect(),
            potentials: potentials.chunks(WIDTH).map(padded).collect(),
            levels: spans
                .take_while(|&span| span < count)
                .map(|span| Level::new(coordinates, potentials, span))
                .collect(),
        }
    }
}

impl Level {
    /// Each box holds `span` points. Its spine runs along its longest axis, and is fitted by least
    /// squares like its plane. Any fit would be sound.
    fn new(coordinates: &[f64], potentials: &[f64], span: usize) -> Self {
        let groups = potentials.len().div_ceil(span * WIDTH);
        let dimensions = coordinates.len() / potentials.len();
        let mut level = Self {
            extents: vec![Extent::default(); groups * dimensions],
            heights: vec![[f64::NEG_INFINITY; WIDTH]; groups],
            rises: vec![[0.0; WIDTH]; groups],
        };
        let mut along = Vec::new();
        let mut across = Vec::new();
        let mut residuals = Vec::new();
        let boxes = coordinates.chunks(span * dimensions).zip(potentials.chunks(span));
        for (place, (points, potentials)) in boxes.enumerate() {
            let (group, lane) = (place / WIDTH, place % WIDTH);
            let offsets = |axis: usize| {
                points.chunks_exact(dimensions).map(move |point| point[axis] - points[axis])
            };
            let (_, longest) = widest(dimensions, offsets);
            let extents = &mut level.extents[group * dimensions..][..dimensions];

            along.clear();
            along.extend(offsets(longest));
            let (centre, length) = recentre(&mut along, points[longest]);
            (extents[longest].centre[lane], extents[longest].spine[lane]) = (centre, length);
            along.iter_mut().for_each(|at| *at /= length + f64::MIN_POSITIVE);
            residuals.clear();
            residuals.extend(potentials.iter().map(|own| own - potentials[0]));
            level.rises[group][lane] = regress(&mut residuals, &along, NOISE);

            for (axis, extent) in
                extents.iter_mut().enumerate().filter(|&(axis, _)| axis != longest)
            {
                across.clear();
                across.extend(offsets(axis));
                extent.spine[lane] = regress(&mut across, &along, NOISE);
                (extent.centre[lane], extent.radius[lane]) = recentre(&mut across, points[axis]);
                let noise = NOISE * (points[axis].abs() + length);
                extent.slope[lane] = regress(&mut residuals, &across, noise);
            }
            level.heights[group][lane] =
                potentials[0] + residuals.iter().copied().fold(f64::MIN, f64::max);
        }
        level
    }
}

/// Makes offsets from `base` into offsets from their middle. Returns that, and the largest offset.
fn recentre(offsets: &mut [f64], base: f64) -> (f64, f64) {
    let (low, width) = extent(offsets.iter().copied());
    let centre = base + (low + width / 2.0);
    let shift = centre - base;
    offsets.iter_mut().for_each(|at| *at -= shift);
    (centre, (shift - low).max(low + width - shift))
}

/// Takes from `values` the multiple of `on` that fits them best, and returns the factor. A spread of
/// `on` that is under `noise` counts for little.
fn regress(values: &mut [f64], on: &[f64], noise: f64) -> f64 {
    let mean = on.iter().sum::<f64>() / on.len() as f64;
    let mut variance = noise * noise * on.len() as f64 + f64::MIN_POSITIVE;
    let mut covariance = 0.0;
    for (at, value) in on.iter().zip(&*values) {
        variance += (at - mean) * (at - mean);
        covariance += (at - mean) * value;
    }
    let factor = covariance / variance;
    values.iter_mut().zip(on).for_each(|(value, at)| *value -= factor * at);
    factor
}
