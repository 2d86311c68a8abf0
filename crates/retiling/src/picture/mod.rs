//! Draws each floor beside its target. Magenta is dark and green is light, so hue is not needed.

pub mod review;

use solver_judge::picture::{Drawing, INK, PAPER, Paint, Picture, SYMBOL};
use solver_judge::{Error, counted};

use crate::case::Case;
use crate::plan::Plan;
use crate::proof::Proof;
use crate::solution::Solution;

const MOST_SIDE: usize = 100;
const MOST_CASES: usize = 100;
const MOST_CELLS: usize = 10_000;
const CELL: f64 = 40.0;
/// Enough for a case's heading at its usual size.
const LEAST_WIDTH: f64 = 520.0;
/// Arrows take these shifts in turn, so that those which share cells stay apart.
const LANES: [f64; 3] = [0.0, 7.0, -7.0];

/// The refusal begins with `subject`, and ends with `advice`.
pub fn ensure_drawable(cases: &[Case], subject: &str, advice: &str) -> Result<(), Error> {
    let cells: usize = cases.iter().map(|case| case.floor.len()).sum();
    let side = cases.iter().map(|case| case.rows().max(case.columns)).max().unwrap_or(0);
    if cases.len() <= MOST_CASES && cells <= MOST_CELLS && side <= MOST_SIDE {
        return Ok(());
    }
    Err(Error::Usage(format!(
        "{subject} up to {MOST_CASES} cases, {MOST_CELLS} cells in all and {MOST_SIDE} a side, and this input has {}, {cells} and {side}{advice}",
        cases.len()
    )))
}

pub fn draw(cases: &[Case], solution: &Solution) -> Result<Picture, Error> {
    let [letter, panel] = sizes(cases.iter().map(|case| case.columns).max().unwrap_or(1));
    let target_left = panel + 2.0 * letter;
    let mut drawing = Drawing::default();
    let mut top = 0.0;
    for (index, (case, &cost)) in cases.iter().zip(&solution.costs).enumerate() {
        let plan = solution.plan(index)?;
        let paths = plan.paths(case);
        top += if index == 0 { letter } else { 3.0 * letter };
        drawing.text([0.0, top], 1.1 * letter, &heading(index + 1, case, cost, plan, &paths));
        top += 1.6 * letter;
        for (left, name, tiles) in
            [(0.0, "before", &case.floor), (target_left, "after", &case.target)]
        {
            drawing.text([left, top], 0.9 * letter, name);
            for (cell, &magenta) in tiles.iter().enumerate() {
                tile(&mut drawing, corner(case, cell, [left, top + letter / 2.0]), CELL, magenta);
            }
        }
        top += letter / 2.0;
        let centre =
            |cell, shift: f64| corner(case, cell, [CELL / 2.0 + shift, top + CELL / 2.0 + shift]);
        plan.flips(case).for_each(|cell| flip(&mut drawing, centre(cell, 0.0)));
        for (path, lane) in paths.iter().zip(LANES.into_iter().cycle()) {
            arrow(&mut drawing, &path.iter().map(|&cell| centre(cell, lane)).collect::<Vec<_>>());
        }
        top += case.rows() as f64 * CELL;
        if let Some(proof) = solution.proofs.get(index) {
            top = draw_proof(&mut drawing, case, proof, [target_left, top], letter);
        }
    }
    let mut legend = legend();
    if !solution.proofs.is_empty() {
        let symbol = Drawing::of(|drawing| height(drawing, [0.0; 2], SYMBOL, 3, true));
        legend.push((symbol, "the height of a cell that magenta must leave or reach"));
    }
    let title = match solution.costs[..] {
        [cost] => format!("Least cost: {cost}"),
        _ => format!("Least costs of {} cases", cases.len()),
    };
    Ok(Picture::new(&title, drawing, [target_left + panel, top.max(1.0)], legend))
}

/// The size of the lettering, and the width of a panel for floors of up to that many columns.
fn sizes(columns: usize) -> [f64; 2] {
    let widest = columns as f64 * CELL;
    // Lettering grows with the floors, because the page shrinks them all alike.
    let letter = (widest / 40.0).max(15.0);
    [letter, widest.max(LEAST_WIDTH / 2.0 - letter)]
}

fn legend() -> Vec<(Drawing, &'static str)> {
    let middle = SYMBOL / 2.0;
    vec![
        (Drawing::of(|drawing| tile(drawing, [0.0; 2], SYMBOL, true)), "magenta"),
        (Drawing::of(|drawing| tile(drawing, [0.0; 2], SYMBOL, false)), "green"),
        (Drawing::of(|drawing| flip(drawing, [middle; 2])), "flip"),
        (
            Drawing::of(|drawing| arrow(drawing, &[[3.0, middle], [SYMBOL, middle]])),
            "swaps that move magenta",
        ),
    ]
}

/// Draws the heights under each floor, and returns where they end.
fn draw_proof(
    drawing: &mut Drawing,
    case: &Case,
    proof: &Proof,
    [target_left, top]: [f64; 2],
    letter: f64,
) -> f64 {
    let flip = case.flip;
    let swap = case.swap;
    let rule = format!("Heights within ±{flip}, and neighbours within {swap}");
    drawing.text([0.0, top + 1.6 * letter], 0.9 * letter, &rule);
    let top = top + 2.1 * letter;
    let bottom = top + case.rows() as f64 * CELL + 1.2 * letter;
    let panels = [(0.0, [&case.floor, &case.target]), (target_left, [&case.target, &case.floor])];
    for ((left, [here, there]), sum) in panels.into_iter().zip(proof.sums) {
        for (cell, &value) in proof.heights.iter().enumerate() {
            height(
                drawing,
                corner(case, cell, [left, top]),
                CELL,
                value,
                here[cell] && !there[cell],
            );
        }
        drawing.text([left, bottom], 0.9 * letter, &format!("the marked add up to {sum}"));
    }
    let least = format!("so the cost is at least {}", proof.difference());
    drawing.text([0.0, bottom + 1.4 * letter], 0.9 * letter, &least);
    bottom + 1.6 * letter
}

fn height(drawing: &mut Drawing, [x, y]: [f64; 2], side: f64, value: i64, counts: bool) {
    let paint = match counts {
        true => Paint::fill("#f3cde4").outlined("#b0307f", 2.5),
        false => Paint::fill("#e9edf2"),
    };
    drawing.rectangle([x + 2.0, y + 2.0], [side - 4.0; 2], 3.0, paint);
    let digits = value.to_string();
    let size = side * (1.2 / digits.len() as f64).min(0.45);
    drawing.label([x + side / 2.0, y + side / 2.0], size, &digits);
}

fn heading(number: usize, case: &Case, cost: u64, plan: &Plan, paths: &[Vec<usize>]) -> String {
    let swaps = paths.iter().map(|path| path.len() - 1).sum();
    format!("Case #{number}: {cost} = {}", bill(case, plan.flips(case).count(), swaps))
}

/// A sum such as `1 flip × 5 + 2 swaps × 2`.
pub fn bill(case: &Case, flips: usize, swaps: usize) -> String {
    let flips = counted(flips as u64, "flip", "flips");
    format!("{flips} × {} + {} × {}", case.flip, counted(swaps as u64, "swap", "swaps"), case.swap)
}

fn corner(case: &Case, cell: usize, [left, top]: [f64; 2]) -> [f64; 2] {
    let [row, column] = case.place(cell);
    [left + column as f64 * CELL, top + row as f64 * CELL]
}

fn tile(drawing: &mut Drawing, [x, y]: [f64; 2], side: f64, magenta: bool) {
    let colour = if magenta { "#b0307f" } else { "#bfe6c3" };
    drawing.rectangle([x + 1.0, y + 1.0], [side - 2.0; 2], 3.0, Paint::fill(colour));
}

fn flip(drawing: &mut Drawing, [x, y]: [f64; 2]) {
    drawing.circle([x, y], 10.0, Paint::fill(PAPER).outlined(INK, 1.5));
    for rise in [-4.0, 4.0] {
        drawing.line(&[[x - 4.0, y - rise], [x + 4.0, y + rise]], Paint::line(INK, 2.0));
    }
}

/// A dark line on a pale one shows on both colours.
fn arrow(drawing: &mut Drawing, points: &[[f64; 2]]) {
    let [.., [from_x, from_y], [x, y]] = *points else { return };
    let length = (x - from_x).abs() + (y - from_y).abs();
    let [along, down] = [x - from_x, y - from_y].map(|part| part / length);
    let barb = |side: f64| [x - 7.0 * along + side * down, y - 7.0 * down + side * along];
    for (colour, width) in [(PAPER, 5.5), (INK, 2.5)] {
        drawing.line(points, Paint::line(colour, width));
        drawing.line(&[barb(5.0), [x, y], barb(-5.0)], Paint::line(colour, width));
        drawing.circle(points[0], 2.5 + width / 2.0, Paint::fill(colour));
    }
}
