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
        let gaps = from.iter().zip(to).map(|(from, to)| from - to);
        match self {
            Self::CityBlock => gaps.map(f64::abs).sum(),
            Self::Euclidean => gaps.map(|gap| gap * gap).sum::<f64>().sqrt(),
            Self::SqEuclidean => gaps.map(|gap| gap * gap).sum(),
            Self::GreatCircle => globe::arc(from, to),
        }
    }
}
