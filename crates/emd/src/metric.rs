//! What it costs to move one unit of mass between two places.

use crate::globe;

/// The cost of a move. The first three names are SciPy's.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Metric {
    /// The sum of the distances along each axis.
    CityBlock,
    /// The straight-line distance.
    Euclidean,
    /// Its square. The root of the mean is the 2-Wasserstein distance.
    SqEuclidean,
    /// The kilometres along the globe, between places that are given as latitude and longitude in degrees.
    GreatCircle,
}

impl Metric {
    /// What [`named`](Self::named) takes.
    pub const NAMES: [&str; 4] = ["cityblock", "euclidean", "sqeuclidean", "greatcircle"];

    /// The metric of that name, if there is one.
    pub fn named(name: &str) -> Option<Self> {
        let place = Self::NAMES.iter().position(|&known| known == name)?;
        Some([Self::CityBlock, Self::Euclidean, Self::SqEuclidean, Self::GreatCircle][place])
    }

    /// Its name, such as `cityblock`.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// Whether no detour is cheaper than the direct move. Mass that both sides have in one place
    /// can then stay there.
    pub(crate) fn obeys_triangle_inequality(self) -> bool {
        self != Self::SqEuclidean
    }

    #[inline]
    pub(crate) fn cost(self, from: &[f64], to: &[f64]) -> f64 {
        match self {
            Self::CityBlock => summed(from, to, f64::abs),
            Self::Euclidean => summed(from, to, |gap| gap * gap).sqrt(),
            Self::SqEuclidean => summed(from, to, |gap| gap * gap),
            Self::GreatCircle => globe::arc(from, to),
        }
    }
}

/// Many terms go into eight sums, which need not wait for each other.
#[inline]
fn summed(from: &[f64], to: &[f64], term: impl Fn(f64) -> f64) -> f64 {
    let ((from_runs, from_rest), (to_runs, to_rest)) = (from.as_chunks::<8>(), to.as_chunks::<8>());
    let rest = from_rest.iter().zip(to_rest).map(|(from, to)| term(from - to)).sum();
    if from_runs.is_empty() {
        return rest;
    }
    let add = |sums: [f64; 8], (from, to): (&[f64; 8], &[f64; 8])| {
        std::array::from_fn(|lane| sums[lane] + term(from[lane] - to[lane]))
    };
    rest + from_runs.iter().zip(to_runs).fold([0.0; 8], add).iter().sum::<f64>()
}
