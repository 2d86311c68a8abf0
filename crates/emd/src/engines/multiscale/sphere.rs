//! Costs along a sphere that has its top at the origin. An arc is a convex function of its chord, so
//! the tangents that bound a box for straight lines bound it here too.

use std::f64::consts::FRAC_PI_2;

use crate::metric::Metric;

/// Past this share of the diameter, the arc is too steep a function of the chord.
const STEEP: f64 = 0.9999;

#[derive(Clone, Copy)]
pub struct Sphere {
    pub diameter: f64,
}

/// The series of asin(x) / x in x², which is right to the last digit for x up to ½.
const SERIES: [f64; 24] = {
    let mut terms = [1.0; 24];
    let mut k = 1;
    while k < terms.len() {
        let odd = (2 * k - 1) as f64;
        terms[k] = terms[k - 1] * odd * odd / ((odd + 1.0) * (odd + 2.0));
        k += 1;
    }
    terms
};

impl Sphere {
    /// It has no branch for any one chord, so that eight fit one vector loop. Closures would not be
    /// compiled for the caller's instructions.
    #[inline(always)]
    #[allow(clippy::needless_range_loop, reason = "the lanes of several arrays go together")]
    pub fn arcs<const N: usize>(self, chords: [f64; N]) -> [f64; N] {
        let inverse = 1.0 / self.diameter;
        let mut squares = [0.0; N];
        let mut are_short = true;
        for lane in 0..N {
            // asin(x) = π/2 - 2 asin(√((1 - x) / 2))
            let sine = chords[lane] * inverse;
            squares[lane] = if sine > 0.5 { (1.0 - sine).abs() / 2.0 } else { sine * sine };
            are_short &= sine < 1.0 / 16.0;
        }
        let mut arcs = [0.0; N];
        for terms in
            SERIES[..if are_short { 8 } else { SERIES.len() }].as_chunks::<4>().0.iter().rev()
        {
            for lane in 0..N {
                let fourth = squares[lane] * squares[lane];
                let four = (terms[0] + terms[1] * squares[lane])
                    + (terms[2] + terms[3] * squares[lane]) * fourth;
                arcs[lane] = arcs[lane] * (fourth * fourth) + four;
            }
        }
        for lane in 0..N {
            let far = self.diameter * (FRAC_PI_2 - 2.0 * squares[lane].sqrt() * arcs[lane]);
            arcs[lane] = if chords[lane] * inverse > 0.5 { far } else { chords[lane] * arcs[lane] };
        }
        arcs
    }

    /// The heights and the slopes at these chords of lines that are nowhere above the arc.
    #[inline(always)]
    pub fn tangents<const N: usize>(self, chords: [f64; N]) -> [[f64; N]; 2] {
        let steep = STEEP * self.diameter;
        let mut touching = chords;
        let mut slopes = [0.0; N];
        for lane in 0..N {
            touching[lane] = if chords[lane] < steep { chords[lane] } else { steep };
            slopes[lane] = self.diameter
                / ((self.diameter - touching[lane]) * (self.diameter + touching[lane])).sqrt();
        }
        let mut heights = self.arcs(touching);
        for lane in 0..N {
            heights[lane] += slopes[lane] * (chords[lane] - touching[lane]);
        }
        [heights, slopes]
    }

    /// Near the antipode, the chord to that decides.
    #[inline]
    pub fn cost(self, from: &[f64], to: &[f64]) -> f64 {
        let chord = Metric::Euclidean.cost(from, to);
        if chord < 0.9 * self.diameter {
            return self.arcs([chord])[0];
        }
        let antipode = [-to[0], -to[1], -to[2] - self.diameter];
        self.diameter * chord.atan2(Metric::Euclidean.cost(from, &antipode))
    }
}
