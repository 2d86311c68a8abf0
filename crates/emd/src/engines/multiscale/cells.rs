//! Groups one side's points into cells, each of which a coarse level treats as one point.
//!
//! For most costs a cell is halved across its longest side. Euclidean transport runs along straight
//! *rays*, and moving a point along its ray changes nothing. So there a cell is cut lengthwise into
//! slivers, unless the potentials bend within it, as they do where rays end. A few such cells sway the
//! whole plan, so they are halved first.

use super::cloud::{Cloud, extent, part_at, widest};
use crate::engines::simplex::Stop;
use crate::metric::Metric;

pub struct Cells<'a> {
    points: &'a Cloud,
    /// Cell c has the points `order[bounds[c]..bounds[c + 1]]`.
    pub order: Vec<u32>,
    bounds: Vec<u32>,
    /// Each cell as a point, at its centre of mass.
    pub cloud: Cloud,
    /// The points' potentials under the last solution, which only Euclidean cuts need.
    potentials: Vec<f64>,
}

/// How a cell would be halved: at the median along `axis`, once `flattening` of each point's place
/// along the ray has been taken away.
#[derive(Clone, Copy)]
pub struct Cut {
    /// About how much it may cost to take the cell for one point. It is negative for a single point.
    pub error: f64,
    flattening: f64,
    axis: usize,
}

impl<'a> Cells<'a> {
    /// One cell has all the points.
    pub fn new(points: &'a Cloud) -> Self {
        let order = Vec::from_iter(0..points.len() as u32);
        let mut cloud = Cloud::empty(points.dimensions);
        cloud.push_merged(points, &order);
        let bounds = vec![0, points.len() as u32];
        let potentials = vec![0.0; points.len()];
        Self { points, order, bounds, cloud, potentials }
    }

    /// Takes the points' potentials from a function of their coordinates.
    pub fn learn(
        &mut self,
        c_transform: impl FnOnce(&[f64]) -> Result<Vec<f64>, Stop>,
    ) -> Result<(), Stop> {
        let places = self.order.iter().flat_map(|&point| self.points.point(point as usize));
        for (&point, potential) in
            self.order.iter().zip(c_transform(&Vec::from_iter(places.copied()))?)
        {
            self.potentials[point as usize] = potential;
        }
        Ok(())
    }

    /// `moves` says for each cell how far its mass goes along each axis, on average. A cell with more
    /// than `most` points gets an infinite error.
    pub fn cuts(&self, moves: &[f64], most: usize, metric: Metric) -> Vec<Cut> {
        let mut ray = Ray::default();
        let cut = |(bounds, moves): (&[u32], &[f64])| {
            let members = &self.order[bounds[0] as usize..bounds[1] as usize];
            if members.len() == 1 {
                return Cut { error: -1.0, flattening: 0.0, axis: 0 };
            }
            ray.aim(self.points, members, moves);
            let (mut bend, mut flattening) = (0.0, 0.0);
            if metric == Metric::Euclidean {
                // Along a ray, the potential falls as fast as the point advances.
                let rests = members.iter().zip(&ray.places);
                bend =
                    extent(rests.map(|(&point, along)| self.potentials[point as usize] + along)).1;
                let length = extent(ray.places.iter().copied()).1;
                flattening = if bend < length { 1.0 - (bend / length).sqrt() } else { 0.0 };
            }
            let (width, axis) =
                widest(moves.len(), |axis| ray.flattened(self.points, members, axis, flattening));
            let error = match metric {
                _ if members.len() > most => f64::INFINITY,
                Metric::Euclidean => {
                    bend.max(width * width / (width + ray.length + f64::MIN_POSITIVE))
                }
                _ => width,
            };
            Cut { error, flattening, axis }
        };
        self.bounds.windows(2).zip(moves.chunks(self.points.dimensions)).map(cut).collect()
    }

    /// Halves the cells with at least that error. Old cell c becomes the cells `firsts[c]..firsts[c + 1]`.
    pub fn halve(&mut self, moves: &[f64], cuts: &[Cut], least_error: f64) -> Vec<u32> {
        let mut ray = Ray::default();
        let mut keyed = Vec::new();
        let mut firsts = vec![0];
        let wholes = std::mem::replace(&mut self.cloud, Cloud::empty(self.points.dimensions));
        let old_bounds = std::mem::replace(&mut self.bounds, vec![0]);
        for (cell, (moves, cut)) in moves.chunks(self.points.dimensions).zip(cuts).enumerate() {
            let members = &mut self.order[old_bounds[cell] as usize..old_bounds[cell + 1] as usize];
            if cut.error >= least_error {
                ray.aim(self.points, members, moves);
                let keys = ray.flattened(self.points, members, cut.axis, cut.flattening);
                keyed.extend(keys.zip(members.iter().copied()));
                // In the end, each aligned run of 2ᵏ points has been a cell, and makes a tight box.
                let half = members.len().next_power_of_two() / 2;
                part_at(half, &mut keyed, members);
                members.chunks(half).for_each(|half| self.cloud.push_merged(self.points, half));
                self.bounds.push(old_bounds[cell] + half as u32);
            } else {
                self.cloud.push_from(&wholes, cell);
            }
            self.bounds.push(old_bounds[cell + 1]);
            firsts.push(self.cloud.len() as u32);
        }
        firsts
    }
}

/// The way that one cell's mass goes.
#[derive(Default)]
struct Ray {
    length: f64,
    /// Of length 1, or 0 if the mass goes nowhere.
    direction: Vec<f64>,
    /// How far along it each of the cell's points lies.
    places: Vec<f64>,
}

impl Ray {
    fn aim(&mut self, points: &Cloud, members: &[u32], moves: &[f64]) {
        self.length = moves.iter().map(|step| step * step).sum::<f64>().sqrt();
        self.direction.clear();
        self.direction.extend(moves.iter().map(|step| step / (self.length + 1e-150)));
        let along = |&point: &u32| {
            points
                .point(point as usize)
                .iter()
                .zip(&self.direction)
                .map(|(at, unit)| at * unit)
                .sum::<f64>()
        };
        self.places.clear();
        self.places.extend(members.iter().map(along));
    }

    fn flattened(
        &self,
        points: &Cloud,
        members: &[u32],
        axis: usize,
        flattening: f64,
    ) -> impl Iterator<Item = f64> {
        let share = flattening * self.direction[axis];
        let members = members.iter().zip(&self.places);
        members.map(move |(&point, along)| points.point(point as usize)[axis] - share * along)
    }
}
