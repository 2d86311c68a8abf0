//! Draws a proof as more boards beside the layout: one for the size, and one for the direction.

use solver_judge::picture::{Drawing, INK, PAPER, Paint, SYMBOL};

use super::board::{CELL, Legend, TABLE, corner, letter_size, panel_size, piece};
use crate::board::Map;
use crate::layout::{BLOCKED, HALF};
use crate::proof::{Direction, Proof, Size, odd_runs};

/// The width of the longest caption, in font sizes.
const CAPTION_WIDTH: f64 = 19.0;

/// Returns where the layout goes, and the size of the whole.
pub fn draw(
    drawing: &mut Drawing,
    legend: &mut Legend,
    map: &Map,
    proof: &Proof,
) -> ([f64; 2], [f64; 2]) {
    let [width, height] = panel_size(map);
    let letter = letter_size(map);
    let pitch = width.max(CAPTION_WIDTH * letter) + 1.5 * letter;
    let origin = |panel: usize| [panel as f64 * pitch, 3.2 * letter];
    let captions = captions(proof);
    for (panel, lines) in captions.iter().enumerate() {
        for (line, baseline) in lines.iter().zip([1.0, 2.4]) {
            drawing.text([origin(panel)[0], baseline * letter], letter, line);
        }
        if panel > 0 {
            drawing.rectangle(origin(panel), [width, height], 8.0, Paint::fill(TABLE));
            for cell in (0..map.free.len()).filter(|&cell| !map.free[cell]) {
                piece(drawing, BLOCKED, corner(map, origin(panel), cell), CELL);
            }
        }
    }
    draw_size(drawing, legend, map, origin(1), &proof.size);
    draw_direction(drawing, legend, map, origin(2), &proof.direction);
    (origin(0), [origin(captions.len())[0] - 1.5 * letter, origin(0)[1] + height])
}

fn captions(proof: &Proof) -> Vec<[String; 2]> {
    let most = proof.most_dominoes();
    let halves = proof.halves();
    let size = match proof.size {
        Size::Colours { dark, light } => format!("Cells: {dark} dark, {light} light"),
        Size::Cover { count, .. } => format!("Marked cells: {count}"),
    };
    let direction = match proof.direction {
        Direction::AllVertical => String::new(),
        Direction::OddRuns(runs) => format!("Odd runs: {runs}"),
        Direction::Potentials { sum, largest, .. } => {
            format!("Sum: {sum}. Under halves: ≤ {largest}")
        }
    };
    let mut captions = vec![
        ["The layout".into(), format!("Whole dominoes: {most}. Halves: {halves}")],
        [size, format!("so whole dominoes ≤ {most}")],
    ];
    captions
        .extend(proof.horizontal_sum().map(|sum| [direction, format!("so horizontal ≥ {sum}")]));
    captions
}

fn free_cells(map: &Map, origin: [f64; 2]) -> impl Iterator<Item = (usize, [f64; 2])> {
    let free = (0..map.free.len()).filter(|&cell| map.free[cell]);
    free.map(move |cell| (cell, corner(map, origin, cell)))
}

fn draw_size(drawing: &mut Drawing, legend: &mut Legend, map: &Map, origin: [f64; 2], size: &Size) {
    let symbol =
        |dark, chosen| Drawing::of(|drawing| square(drawing, [0.0; 2], SYMBOL, dark, chosen));
    match size {
        Size::Colours { .. } => {
            for (cell, corner) in free_cells(map, origin) {
                square(drawing, corner, CELL, map.is_dark(cell), false);
            }
            legend.push((symbol(true, false), "dark: a domino covers one, and one light"));
        }
        Size::Cover { cells, .. } => {
            for (cell, corner) in free_cells(map, origin) {
                square(drawing, corner, CELL, false, cells[cell]);
            }
            legend.push((symbol(false, true), "marked: every possible domino covers one"));
        }
    }
}

fn draw_direction(
    drawing: &mut Drawing,
    legend: &mut Legend,
    map: &Map,
    origin: [f64; 2],
    direction: &Direction,
) {
    match direction {
        Direction::AllVertical => {}
        Direction::OddRuns(_) => {
            for column in 0..map.columns {
                for [row, length] in odd_runs(map, column) {
                    run(drawing, corner(map, origin, row * map.columns + column), CELL, length);
                }
            }
            let symbol = Drawing::of(|drawing| run(drawing, [0.0; 2], SYMBOL, 1));
            legend.push((symbol, "odd run: it needs a half or a horizontal end"));
        }
        Direction::Potentials { cells, .. } => {
            for (cell, corner) in free_cells(map, origin) {
                number(drawing, corner, CELL, cells[cell]);
            }
            let symbol = Drawing::of(|drawing| number(drawing, [0.0; 2], SYMBOL, 1));
            legend.push((symbol, "add the two under a domino: ≤ 0 if vertical, ≤ 2 if horizontal"));
            let half = Drawing::of(|drawing| piece(drawing, HALF, [0.0; 2], SYMBOL));
            legend.push((half, "at best, the halves lie on the largest numbers"));
        }
    }
}

fn square(drawing: &mut Drawing, [x, y]: [f64; 2], side: f64, dark: bool, chosen: bool) {
    let paint = Paint::fill(if dark { "#8a94a3" } else { PAPER }).outlined("#8a94a3", side / 64.0);
    drawing.rectangle([x + 1.0, y + 1.0], [side - 2.0; 2], 0.0, paint);
    if chosen {
        drawing.circle([x + side / 2.0, y + side / 2.0], side / 4.0, Paint::fill("#1d7a5f"));
    }
}

fn run(drawing: &mut Drawing, [x, y]: [f64; 2], side: f64, length: usize) {
    let height = side * length as f64;
    let paint = Paint::fill("#d9c8f0").outlined(INK, side / 32.0);
    drawing.rectangle(
        [x + 0.15 * side, y + 0.1 * side],
        [0.7 * side, height - 0.2 * side],
        side / 3.0,
        paint,
    );
    drawing.label([x + side / 2.0, y + height / 2.0], 0.4 * side, &length.to_string());
}

fn number(drawing: &mut Drawing, [x, y]: [f64; 2], side: f64, potential: i32) {
    square(drawing, [x, y], side, false, false);
    let digits = potential.to_string();
    let size = side * (1.4 / digits.len() as f64).min(0.45);
    drawing.label([x + side / 2.0, y + side / 2.0], size, &digits);
}
