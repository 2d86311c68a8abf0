//! Costs along a sphere that has its top at the origin. An arc is a convex function of its chord, so
//! the tangents that bound a box for straight lines bound it here too.

use crate::metric::Metric;

/// Past this share of the diameter, the arc is too steep a function of the chord.
const STEEP: f64 = 0.9999;

#[derive(Clone, Copy)]
pub struct Sphere {
    pub diameter: f64,
}

impl Sphere {
    #[inline]
    pub fn arc(self, chord: f64) -> f64 {
        let x = chord / self.diameter;
        let square = x * x;
        // The next term of the series is under the rounding.
        match x < 0.01 {
            true => {
                chord
                    * (1.0 + square * (1.0 / 6.0 + square * (3.0 / 40.0 + square * (5.0 / 112.0))))
            }
            false => self.diameter * x.min(1.0).asin(),
        }
    }

    /// The height and the slope at this chord of a line that is nowhere above the arc.
    #[inline]
    pub fn tangent(self, chord: f64) -> (f64, f64) {
        let touching = chord.min(STEEP * self.diameter);
        let slope = 1.0 / (1.0 - (touching / self.diameter).powi(2)).sqrt();
        (self.arc(touching) + slope * (chord - touching), slope)
    }

    /// Near the antipode, the chord to that decides.
    #[inline]
    pub fn cost(self, from: &[f64], to: &[f64]) -> f64 {
        let chord = Metric::Euclidean.cost(from, to);
        if chord < 0.9 * self.diameter {
            return self.arc(chord);
        }
        let antipode = [-to[0], -to[1], -to[2] - self.diameter];
        self.diameter * chord.atan2(Metric::Euclidean.cost(from, &antipode))
    }
}
