//! Draws a board's pieces. The four kinds differ in shape and lightness, not only in hue.

use solver_judge::picture::{Drawing, INK, PAPER, Paint, SYMBOL};

use crate::board::Map;
use crate::layout::{BLOCKED, HALF, LEFT, Layout, TOP};

pub const CELL: f64 = 40.0;
const FRAME: f64 = 4.0;
pub const TABLE: &str = "#e9edf2";

pub type Legend = Vec<(Drawing, &'static str)>;

pub fn legend() -> Legend {
    let symbol = |symbol, corner, cell| Drawing::of(|drawing| piece(drawing, symbol, corner, cell));
    vec![
        (symbol(TOP, [SYMBOL / 4.0, 0.0], SYMBOL / 2.0), "vertical"),
        (symbol(LEFT, [0.0, SYMBOL / 4.0], SYMBOL / 2.0), "horizontal"),
        (symbol(HALF, [0.0; 2], SYMBOL), "half"),
        (symbol(BLOCKED, [0.0; 2], SYMBOL), "blocked"),
    ]
}

pub fn panel(drawing: &mut Drawing, map: &Map, layout: &Layout, origin: [f64; 2]) {
    drawing.rectangle(origin, panel_size(map), 8.0, Paint::fill(TABLE));
    for (cell, &symbol) in layout.cells.iter().enumerate() {
        piece(drawing, symbol, corner(map, origin, cell), CELL);
    }
}

/// Lettering grows with the board, because the page shrinks both alike.
pub fn letter_size(map: &Map) -> f64 {
    let [width, height] = panel_size(map);
    (width.max(height / 2.0) / 24.0).max(14.0)
}

pub fn panel_size(map: &Map) -> [f64; 2] {
    [map.columns, map.rows()].map(|cells| cells as f64 * CELL + 2.0 * FRAME)
}

pub fn corner(map: &Map, [left, top]: [f64; 2], cell: usize) -> [f64; 2] {
    let [x, y] = [cell % map.columns, cell / map.columns].map(|place| place as f64 * CELL + FRAME);
    [left + x, top + y]
}

/// A domino is drawn from its first cell, so its second draws nothing.
pub fn piece(drawing: &mut Drawing, symbol: u8, [x, y]: [f64; 2], cell: f64) {
    let at = |across: f64, down: f64| [x + across * cell, y + down * cell];
    let mut tile = |across: f64, down: f64, paint| {
        drawing.rectangle(
            at(0.06, 0.06),
            [across, down].map(|cells| (cells - 0.12) * cell),
            cell / 8.0,
            paint,
        );
    };
    let thin = cell / 32.0;
    match symbol {
        TOP => {
            tile(1.0, 2.0, Paint::fill("#3b78b8"));
            drawing.line(&[at(0.25, 1.0), at(0.75, 1.0)], Paint::line("#b9d3ec", thin));
        }
        LEFT => {
            tile(2.0, 1.0, Paint::fill("#ffc857").outlined(INK, thin));
            drawing.line(&[at(1.0, 0.25), at(1.0, 0.75)], Paint::line(INK, thin));
        }
        HALF => {
            tile(1.0, 1.0, Paint::fill(PAPER).outlined(INK, thin));
            drawing.circle(at(0.5, 0.5), cell / 5.0, Paint::line("#c43d1b", cell / 10.0));
        }
        BLOCKED => {
            drawing.rectangle([x, y], [cell; 2], 0.0, Paint::fill(INK));
            for (left, right) in [(0.35, 0.65), (0.65, 0.35)] {
                drawing
                    .line(&[at(0.35, left), at(0.65, right)], Paint::line("#8a94a3", cell / 16.0));
            }
        }
        _ => {}
    }
}
