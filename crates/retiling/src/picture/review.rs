//! Draws a case's floor with the attempt's moves, then with the better ones, and then its target.

use solver_judge::picture::{Drawing, INK, PAPER, Paint, Picture, SYMBOL};

use super::{CELL, LANES, arrow, corner, flip, legend, sizes, tile};
use crate::case::Case;
use crate::trip::Trip;

const GLOW: &str = "#ffc857";

#[derive(Clone)]
pub enum Mark {
    Trip(Trip),
    IdleSwap([usize; 2]),
    Illegal(usize),
}

pub struct Panel {
    pub caption: String,
    /// Each with whether it stands out.
    pub marks: Vec<(Mark, bool)>,
}

pub struct Row<'a> {
    pub number: usize,
    pub case: &'a Case,
    pub panels: Vec<Panel>,
}

pub fn draw(title: &str, rows: &[Row]) -> Picture {
    let [letter, width] = sizes(rows.iter().map(|row| row.case.columns).max().unwrap_or(1));
    let mut drawing = Drawing::default();
    let mut top = -2.0 * letter;
    let mut right = width;
    let digits = 0.8 * letter;
    let margin = 3.0 * digits;
    for Row { number, case, panels } in rows {
        top += 3.0 * letter;
        let heading =
            format!("Case #{number}: a flip costs {}, and a swap {}", case.flip, case.swap);
        drawing.text([0.0, top], 1.1 * letter, &heading);
        top += 2.1 * letter + 1.6 * digits;
        for index in 0..=panels.len() {
            let left = margin + index as f64 * (margin + width + letter);
            let panel = panels.get(index);
            let (caption, tiles) =
                panel.map_or(("The target", &case.target), |panel| (&panel.caption, &case.floor));
            drawing.text([left, top - letter / 2.0 - 1.6 * digits], 0.9 * letter, caption);
            drawing.number_grid([left, top], CELL, [case.rows(), case.columns], digits);
            for (cell, &magenta) in tiles.iter().enumerate() {
                tile(&mut drawing, corner(case, cell, [left, top]), CELL, magenta);
            }
            draw_marks(&mut drawing, case, panel.map_or(&[], |panel| &panel.marks), [left, top]);
            right = right.max(left + width);
        }
        top += case.rows() as f64 * CELL;
    }
    let mut legend = legend();
    let middle = [SYMBOL / 2.0; 2];
    let marks = || rows.iter().flat_map(|row| &row.panels).flat_map(|panel| &panel.marks);
    if marks().any(|(mark, _)| matches!(mark, Mark::IdleSwap(_))) {
        legend.push((Drawing::of(|drawing| sign(drawing, middle, "=")), "a swap of like tiles"));
    }
    if marks().any(|(mark, _)| matches!(mark, Mark::Illegal(_))) {
        legend.push((
            Drawing::of(|drawing| sign(drawing, middle, "!")),
            "a cell of the illegal move",
        ));
    } else if marks().any(|&(_, stands_out)| stands_out) {
        legend.push((Drawing::of(|drawing| glow(drawing, &[middle], SYMBOL)), "what changes"));
    }
    Picture::new(title, drawing, [right, top.max(1.0)], legend)
}

fn draw_marks(drawing: &mut Drawing, case: &Case, marks: &[(Mark, bool)], [left, top]: [f64; 2]) {
    let centres = |mark: &Mark, lane: f64| -> Vec<[f64; 2]> {
        let centre =
            |&cell: &usize| corner(case, cell, [left, top].map(|at| at + CELL / 2.0 + lane));
        match mark {
            Mark::Trip(trip) => trip.cells.iter().map(centre).collect(),
            Mark::IdleSwap(cells) => cells.iter().map(centre).collect(),
            Mark::Illegal(cell) => vec![centre(cell)],
        }
    };
    for (mark, _) in marks.iter().filter(|&&(_, stands_out)| stands_out) {
        glow(drawing, &centres(mark, 0.0), 0.75 * CELL);
    }
    for (mark, stands_out) in marks {
        let points = centres(mark, 0.0);
        let ends = [points[0], points[points.len() - 1]];
        match mark {
            Mark::Trip(trip) => {
                for (end, _) in ends.into_iter().zip(trip.flips).filter(|&(_, flips)| flips) {
                    flip(drawing, end);
                }
                // A trip keeps its lane from one panel to the next.
                let lane = case.place(trip.cells[0]).iter().sum::<usize>() % LANES.len();
                arrow(drawing, &centres(mark, if *stands_out { 0.0 } else { LANES[lane] }));
            }
            Mark::IdleSwap(_) => {
                sign(drawing, [0, 1].map(|axis| (ends[0][axis] + ends[1][axis]) / 2.0), "=")
            }
            Mark::Illegal(_) => sign(drawing, ends[0], "!"),
        }
    }
}

fn glow(drawing: &mut Drawing, points: &[[f64; 2]], width: f64) {
    for (colour, width) in [(INK, width), (GLOW, width - 2.0)] {
        drawing.circle(points[0], width / 2.0, Paint::fill(colour));
        drawing.line(points, Paint::line(colour, width));
    }
}

fn sign(drawing: &mut Drawing, centre: [f64; 2], text: &str) {
    drawing.circle(centre, 9.0, Paint::fill(PAPER).outlined(INK, 1.5));
    drawing.label(centre, 15.0, text);
}
