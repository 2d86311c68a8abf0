//! The verifier's own geometry of the globe, in kilometres.

use crate::globe::RADIUS;

/// A point in space is within this of where it should be.
pub const MISPLACEMENT: f64 = 8.0 * f64::EPSILON * RADIUS;

/// From the Earth's centre.
pub fn in_space(place: &[f64]) -> [f64; 3] {
    let (up, out) = place[0].to_radians().sin_cos();
    let (sideways, forward) = place[1].to_radians().sin_cos();
    [out * forward, out * sideways, up].map(|share| share * RADIUS)
}

/// By Vincenty's formula for a sphere, written in the differences of the angles.
pub fn arc(from: &[f64], to: &[f64]) -> f64 {
    let eastward = match to[1] - from[1] {
        long if long.abs() > 180.0 => {
            (to[1] - 180.0 * long.signum()) - (from[1] + 180.0 * long.signum())
        }
        short => short,
    };
    let [from_width, to_width] =
        [from[0], to[0]].map(|latitude| (90.0 - latitude.abs()).to_radians().sin());
    let versine = 2.0 * (eastward.to_radians() / 2.0).sin().powi(2);
    let (sine, cosine) = (to[0] - from[0]).to_radians().sin_cos();
    let north = sine + from[0].to_radians().sin() * to_width * versine;
    let east = to_width * eastward.to_radians().sin();
    RADIUS * north.hypot(east).atan2(cosine - from_width * to_width * versine)
}

/// A height at this chord, and a slope, of a line below the arc of every chord between points in space.
pub fn line_below(chord: f64) -> (f64, f64) {
    let angle = (chord / (2.0 * RADIUS)).min(0.9999).asin();
    let (sine, cosine) = angle.sin_cos();
    (
        2.0 * RADIUS * angle + (chord - 2.0 * RADIUS * sine - 2.0 * MISPLACEMENT) / cosine,
        1.0 / cosine,
    )
}
