//! Geometry on the globe. A place is a latitude and a longitude, in degrees.
//!
//! Every formula works from the differences of the angles, so near places keep all their digits.

/// The Earth's mean radius in kilometres, as the IUGG defines it.
pub const RADIUS: f64 = 6371.0088;

/// The one spelling of a place: its longitude is from -180 to under 180, and is 0 at a pole.
pub fn canonical(latitude: f64, longitude: f64) -> [f64; 2] {
    let turned = match longitude % 360.0 {
        _ if latitude.abs() == 90.0 => 0.0,
        east if east >= 180.0 => east - 360.0,
        west if west < -180.0 => west + 360.0,
        other => other,
    };
    [latitude, turned]
}

/// The length of the great circle between two canonical places, by the haversine formula.
pub fn arc(from: &[f64], to: &[f64]) -> f64 {
    let [north, east] = turns(from, to);
    let both = cosine(from[0]) * cosine(to[0]);
    let (across, along) = (east / 2.0).sin_cos();
    let haversine = (north / 2.0).sin().powi(2) + both * across * across;
    // The same to the antipode, where the haversine alone loses half its digits.
    let rest = ((from[0] + to[0]) / 2.0).to_radians().sin().powi(2) + both * along * along;
    2.0 * RADIUS * haversine.sqrt().atan2(rest.sqrt())
}

/// The kilometres east, north and up from `origin` to a place, in straight lines.
pub fn offset(origin: &[f64], place: &[f64]) -> [f64; 3] {
    let [north, east] = turns(origin, place);
    let bend = 2.0 * cosine(place[0]) * (east / 2.0).sin().powi(2);
    let eastward = cosine(place[0]) * east.sin();
    let northward = north.sin() + origin[0].to_radians().sin() * bend;
    let upward = -2.0 * (north / 2.0).sin().powi(2) - cosine(origin[0]) * bend;
    [eastward, northward, upward].map(|length| length * RADIUS)
}

/// The kilometres in a degree northward and in one eastward, at this latitude but not at a pole.
pub fn degree_at(latitude: f64) -> [f64; 2] {
    [1.0, cosine(latitude).max(0.01)].map(|share| (share * RADIUS).to_radians())
}

/// In radians, and the short way round.
fn turns(from: &[f64], to: &[f64]) -> [f64; 2] {
    let half_turn = if (to[1] - from[1]).abs() > 180.0 { 180f64.copysign(to[1]) } else { 0.0 };
    [to[0] - from[0], (to[1] - half_turn) - (from[1] + half_turn)].map(f64::to_radians)
}

fn cosine(latitude: f64) -> f64 {
    (90.0 - latitude.abs()).to_radians().sin()
}
