//! The choice between a table of all the pairs and a search of boxes.

use crate::metric::Metric;
use crate::model::Points;

/// So many points of a side are asked for so many of their nearest neighbours.
const PROBES: usize = 32;
const NEIGHBOURS: usize = 16;

/// A table costs every pair. A search of boxes costs about three times as much with each dimension that the
/// points fill, and only in proportion with the others. On the globe it is the table's entries that are dear.
pub fn suits_table(sides: [&Points; 2], holders: [&[u32]; 2], metric: Metric) -> bool {
    let [sources, sinks] = holders.map(|side| side.len() as f64);
    let dimensions = if metric == Metric::GreatCircle { 1.0 } else { sides[0].dimensions() as f64 };
    let suits = |filled: f64| {
        let few = 3f64.powi(filled as i32) * (dimensions / filled);
        sources.min(sinks) <= few || sources.max(sinks) <= 20.0 * few
    };
    if dimensions <= 3.0 || suits(dimensions) == suits(2.0) {
        return suits(dimensions);
    }
    let [from, to] = [0, 1].map(|side| Survey::of(sides[side], holders[side]));
    // Only the boxes merge repeated points, but a pair may cost them this many entries of the table.
    let dearness = (dimensions / 4.0).max(2.0);
    from.distinct * to.distinct * dearness > 1.0
        && suits(from.filled.max(to.filled).round().clamp(2.0, dimensions))
}

struct Survey {
    /// The intrinsic dimension, from how slowly the distances to a point's nearest neighbours grow: E. Levina
    /// and P. Bickel, "Maximum likelihood estimation of intrinsic dimension", NIPS 17 (2004).
    filled: f64,
    /// The places that hold a point, as a share of the points.
    distinct: f64,
}

impl Survey {
    fn of(points: &Points, holders: &[u32]) -> Self {
        let probes = holders.iter().step_by(holders.len().div_ceil(PROBES));
        let count = probes.len() as f64;
        let mut growth = f64::MIN_POSITIVE;
        let mut distinct = 0.0;
        for probe in probes.map(|&probe| points.point(probe as usize)) {
            let square =
                |&other: &u32| Metric::SqEuclidean.cost(probe, points.point(other as usize));
            let mut squares = Vec::from_iter(holders.iter().map(square).filter(|&own| own > 0.0));
            distinct += 1.0 / (holders.len() - squares.len()) as f64;
            if squares.len() > NEIGHBOURS {
                let (nearer, last, _) = squares.select_nth_unstable_by(NEIGHBOURS, f64::total_cmp);
                growth += nearer.iter().map(|square| (*last / square).ln() / 2.0).sum::<f64>();
            }
        }
        Self { filled: NEIGHBOURS as f64 * count / growth, distinct: distinct / count }
    }
}

#[cfg(test)]
mod tests {
    use solver_judge::random::{Random, RngExt, SeedableRng};

    use super::*;

    /// Two sides of 4,000 points in 12 dimensions, each made from `free` numbers that take `values` values.
    fn takes_table(free: usize, values: u32) -> bool {
        let random = &mut Random::seed_from_u64(1);
        let [from, to] = [(); 2].map(|()| {
            let point = |_| {
                let own = Vec::from_iter((0..free).map(|_| random.random_range(0..values)));
                (0..12).map(move |axis| f64::from(own[axis % free]))
            };
            Points::new("side", 12, &Vec::from_iter((0..4000).flat_map(point)), None).unwrap()
        });
        let all = Vec::from_iter(0..4000);
        suits_table([&from, &to], [&all; 2], Metric::Euclidean)
    }

    #[test]
    fn only_points_that_fill_many_dimensions_take_the_table() {
        assert!(takes_table(12, 1_000_000));
        assert!(!takes_table(2, 1_000_000), "they lie in a plane");
        assert!(!takes_table(8, 2), "they lie in 256 places");
        assert!(!takes_table(1, 1), "they lie in one place");
    }
}
