//! Draws points in the plane, with x to the right and y upwards.

use super::canvas::{Canvas, INK, LONG, TINTS};
use crate::{Move, Points};

/// More arrows would hide one another.
const MOST_ARROWS: f64 = 250.0;
/// The empty border, as a share of the longer side.
const BORDER: f64 = 0.05;

pub fn draw(sides: [&Points; 2], moves: &[Move]) -> Canvas {
    let [x, y] = [0, 1].map(|axis| {
        let along = sides.iter().flat_map(|side| side.coordinates().iter().skip(axis).step_by(2));
        along.fold([f64::MAX, f64::MIN], |[low, high], &at| [low.min(at), high.max(at)])
    });
    let longer = Some((x[1] - x[0]).max(y[1] - y[0])).filter(|&side| side > 0.0).unwrap_or(1.0);
    let mut canvas = Canvas::new(
        [y, x].map(|[low, high]| (high - low).max(longer / 4.0) + 2.0 * BORDER * longer),
    );
    let scale = LONG as f64 / (longer * (1.0 + 2.0 * BORDER));
    let middle = canvas.panel.map(|side| side as f64 / 2.0);
    let place = |side: usize, point: usize| {
        let at = sides[side].point(point);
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
            canvas.arrow(place(0, step.from), place(1, step.to), 1.0, 190);
        }
    }
    canvas
}
