//! Draws points in the plane, with x to the right and y upwards, or on a map with north up.

use super::canvas::{Canvas, INK, LONG, TINTS};
use crate::globe::degree_at;
use crate::model::names::Role;
use crate::{Move, Points};

/// More arrows would hide one another.
const MOST_ARROWS: f64 = 250.0;
/// The empty border, as a share of the longer side.
const BORDER: f64 = 0.05;

/// The places of the points of each side, across and up, and after how far across they repeat.
fn flattened(sides: [&Points; 2], is_map: bool) -> ([Vec<[f64; 2]>; 2], f64) {
    let places = sides.map(|side| side.coordinates().as_chunks::<2>().0.to_vec());
    if !is_map {
        let is_y_first = sides[0].names().first().is_some_and(|name| is_upward(name));
        return (
            places.map(|side| {
                side.into_iter().map(|[a, b]| if is_y_first { [b, a] } else { [a, b] }).collect()
            }),
            f64::INFINITY,
        );
    }
    // The map is cut at the widest gap between longitudes, and is true to scale halfway up.
    let mut longitudes =
        Vec::from_iter(places.iter().flatten().map(|place| place[1].rem_euclid(360.0)));
    longitudes.sort_by(f64::total_cmp);
    longitudes.push(longitudes[0] + 360.0);
    let cut = longitudes
        .windows(2)
        .max_by(|a, b| (a[1] - a[0]).total_cmp(&(b[1] - b[0])))
        .map_or(0.0, |gap| gap[0].midpoint(gap[1]));
    let [south, north] = range(places.iter().flatten().map(|place| place[0]));
    let [up, across] = degree_at(south.midpoint(north));
    let flat = |[latitude, longitude]: [f64; 2]| {
        [(longitude - cut).rem_euclid(360.0) * across, latitude * up]
    };
    (places.map(|side| side.into_iter().map(flat).collect()), 360.0 * across)
}

fn is_upward(name: &str) -> bool {
    matches!(Role::of(name), Role::Y | Role::Latitude)
}

fn range(numbers: impl Iterator<Item = f64>) -> [f64; 2] {
    numbers.fold([f64::MAX, f64::MIN], |[low, high], at| [low.min(at), high.max(at)])
}

pub fn draw(sides: [&Points; 2], moves: &[Move], is_map: bool) -> Canvas {
    let (places, period) = flattened(sides, is_map);
    let [x, y] = [0, 1].map(|axis| range(places.iter().flatten().map(|place| place[axis])));
    let longer = Some((x[1] - x[0]).max(y[1] - y[0])).filter(|&side| side > 0.0).unwrap_or(1.0);
    let mut canvas = Canvas::new(
        [y, x].map(|[low, high]| (high - low).max(longer / 4.0) + 2.0 * BORDER * longer),
    );
    let scale = LONG as f64 / (longer * (1.0 + 2.0 * BORDER));
    let middle = canvas.panel.map(|side| side as f64 / 2.0);
    let place = |side: usize, point: usize| {
        let at = places[side][point];
        [
            middle[0] - (at[1] - y[0].midpoint(y[1])) * scale,
            middle[1] + (at[0] - x[0].midpoint(x[1])) * scale,
        ]
    };
    (0..3).for_each(|panel| canvas.fill(panel, |_| (INK, 0.0)));
    for (side, points) in sides.into_iter().enumerate() {
        // A dot's area goes with its mass.
        for (point, share) in
            points.masses().scaled(false).enumerate().filter(|&(_, share)| share > 0.0)
        {
            let radius = (60.0 * share.sqrt()).clamp(0.6, 8.0);
            canvas.dot(side, place(side, point), radius, TINTS[side]);
            canvas.dot(2, place(side, point), radius, TINTS[side].map(|level| level / 2 + 128));
        }
    }
    // Where there are too many, each arrow stands for an equal share of the mass.
    let share = moves.iter().map(|step| step.mass / MOST_ARROWS).sum::<f64>();
    let mut passed = 0.0;
    for step in moves {
        passed += step.mass;
        if passed >= share || moves.len() as f64 <= MOST_ARROWS {
            passed %= share;
            canvas.arrow_round(period * scale, place(0, step.from), place(1, step.to), 1.0, 190);
        }
    }
    match sides[0].names() {
        _ if is_map => {}
        [y, x] if is_upward(y) => canvas.name_axes(x, y),
        [x, y] => canvas.name_axes(x, y),
        _ => {}
    }
    canvas
}
