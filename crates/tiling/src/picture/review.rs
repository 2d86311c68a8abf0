//! Draws an attempt, and beside it the better layout, with the path or cycle that parts them.

use solver_judge::picture::{Drawing, INK, PAPER, Paint, Picture, SYMBOL};

use super::board::{CELL, corner, legend, letter_size, panel, panel_size};
use crate::board::Map;
use crate::finding::{Change, Finding};
use crate::layout::Layout;

/// The width of the longest caption, in font sizes.
const CAPTION_WIDTH: f64 = 21.0;
const MARK: &str = "#c4166b";

pub fn draw(map: &Map, attempt: &Layout, finding: &Finding) -> Picture {
    let (title, panels) = match finding {
        Finding::Best => ("A best layout", vec![("Yours", attempt)]),
        Finding::Illegal(_) => ("An illegal layout", vec![("Its legal part", attempt)]),
        Finding::Better(_, better) => {
            ("One improvement", vec![("Yours", attempt), ("Better", better)])
        }
    };
    let [width, height] = panel_size(map);
    let letter = letter_size(map);
    let digits = 0.8 * letter;
    let margin = 3.0 * digits;
    let room = margin + width.max(CAPTION_WIDTH * letter);
    let top = 3.2 * letter + 1.6 * digits;
    let mut drawing = Drawing::default();
    let mut legend = legend();
    for (index, &(name, layout)) in panels.iter().enumerate() {
        let origin = [margin + index as f64 * (room + 1.5 * letter), top];
        drawing.text([origin[0], letter], letter, name);
        drawing.text([origin[0], 2.4 * letter], letter, &layout.counts().to_string());
        panel(&mut drawing, map, layout, origin);
        drawing.number_grid(corner(map, origin, 0), CELL, [map.rows(), map.columns], digits);
        let centre = |cell| corner(map, origin, cell).map(|place| place + CELL / 2.0);
        let marked = match finding {
            Finding::Best | Finding::Illegal(None) => continue,
            Finding::Illegal(Some(cell)) => {
                cross(&mut drawing, centre(*cell), CELL);
                std::slice::from_ref(cell)
            }
            Finding::Better(Change { cells, is_cycle }, _) => {
                let points = cells.iter().chain(is_cycle.then_some(&cells[0]));
                trail(&mut drawing, &Vec::from_iter(points.map(|&cell| centre(cell))));
                cells
            }
        };
        // On a large board, a few cells are too small to find.
        if letter > CELL {
            frame(&mut drawing, &Vec::from_iter(marked.iter().map(|&cell| centre(cell))), letter);
        }
    }
    let middle = SYMBOL / 2.0;
    match finding {
        Finding::Best | Finding::Illegal(None) => {}
        Finding::Illegal(Some(_)) => legend.push((
            Drawing::of(|drawing| cross(drawing, [middle; 2], SYMBOL)),
            "the first illegal cell",
        )),
        Finding::Better(..) => legend.push((
            Drawing::of(|drawing| trail(drawing, &[[4.0, middle], [SYMBOL - 4.0, middle]])),
            "the cells that change",
        )),
    }
    let size = [panels.len() as f64 * (room + 1.5 * letter) - 1.5 * letter, top + height];
    Picture::new(title, drawing, size, legend)
}

/// A dark line on a pale one shows on every piece.
fn trail(drawing: &mut Drawing, points: &[[f64; 2]]) {
    for (colour, width) in [(PAPER, 8.0), (MARK, 4.0)] {
        drawing.line(points, Paint::line(colour, width));
        for &point in points {
            drawing.circle(point, 2.5 + width / 2.0, Paint::fill(colour));
        }
    }
}

fn frame(drawing: &mut Drawing, points: &[[f64; 2]], letter: f64) {
    let along = |axis: usize| points.iter().map(move |point| point[axis]);
    let corner = [0, 1].map(|axis| along(axis).fold(f64::MAX, f64::min) - letter / 2.0);
    let size = [0, 1].map(|axis| along(axis).fold(0.0, f64::max) + letter / 2.0 - corner[axis]);
    drawing.rectangle(corner, size, letter / 4.0, Paint::line(MARK, letter / 8.0));
}

fn cross(drawing: &mut Drawing, [x, y]: [f64; 2], side: f64) {
    drawing.circle([x, y], 0.42 * side, Paint::fill(MARK).outlined(INK, side / 32.0));
    let arm = 0.18 * side;
    for rise in [-arm, arm] {
        drawing.line(&[[x - arm, y - rise], [x + arm, y + rise]], Paint::line(PAPER, side / 10.0));
    }
}
