//! Draws chains as dominoes with pips, wrapped into rows like text.

pub mod review;

use solver_graph::euler::Step;
use solver_judge::picture::{Drawing, INK, PAPER, Paint, Picture, SYMBOL};
use solver_judge::{Error, counted};

use crate::chain::{Obstacle, Outcome};
use crate::domino::Domino;
use crate::laid::as_laid;
use crate::longest::Longest;
use crate::proof::{Proof, heading};

const MOST_DOMINOES: usize = 1000;
const FACE: f64 = 44.0;
const LOOSE_FACE: f64 = 0.85 * FACE;
const PITCH: [f64; 2] = [2.0 * FACE + 4.0, FACE + 34.0];
/// Room at both ends of a row for the mark that joins it to the next.
const GUTTER: f64 = 24.0;
/// Enough for a group's heading.
const PROOF_WIDTH: f64 = 480.0;
/// For each face, which places of a 3×3 square have a pip, row by row from the lowest bit.
const PIPS: [u16; 10] = [0, 0o020, 0o104, 0o124, 0o505, 0o525, 0o555, 0o575, 0o757, 0o777];

/// The refusal begins with `subject`, and ends with `advice`.
pub fn ensure_drawable(dominoes: &[Domino], subject: &str, advice: &str) -> Result<(), Error> {
    match dominoes.len() {
        ..=MOST_DOMINOES => Ok(()),
        count => Err(Error::Usage(format!(
            "{subject} up to {MOST_DOMINOES} dominoes, and this set has {count}{advice}"
        ))),
    }
}

pub fn draw(dominoes: &[Domino], solution: &Outcome, proof: Option<&Proof>) -> Picture {
    let longest = solution.chains().iter().map(Vec::len).max().unwrap_or(0);
    let rest = if let Outcome::Longest(longest) = solution { &longest.rest[..] } else { &[] };
    let per_row = row_length(dominoes, longest.max(rest.len()));
    let mut drawing = Drawing::default();
    let [mut width, mut top] = draw_causes(&mut drawing, solution.obstacles());
    width = width.max(2.0 * GUTTER + per_row as f64 * PITCH[0]);
    for chain in solution.chains() {
        top = draw_rows(&mut drawing, dominoes, chain, per_row, top, true);
    }
    if !rest.is_empty() {
        drawing.text([GUTTER, top + 14.0], 16.0, "Left in the hand");
        top = draw_rows(&mut drawing, dominoes, rest, per_row, top + 26.0, false);
    }
    let mut legend = legend(longest > per_row);
    if let Some(proof) = proof {
        width = width.max(PROOF_WIDTH);
        top = draw_proof(&mut drawing, proof, [width, top]);
        let symbol = Drawing::of(|drawing| half(drawing, [0.0; 2], SYMBOL, 1, true));
        legend.push((symbol, "a face on an odd number of halves, which ends a chain"));
    }
    let laid = counted(longest as u64, "domino", "dominoes");
    let title = match solution {
        Outcome::Chain(_) => format!("A chain of {laid}"),
        &Outcome::Longest(Longest { pips, .. }) => {
            format!("The best chain: {laid}, {}", counted(pips.into(), "pip", "pips"))
        }
        _ => format!("No solution: it takes {} chains", solution.chains().len()),
    };
    Picture::new(&title, drawing, [width, (top - 20.0).max(1.0)], legend)
}

/// Returns the width and the height that they take.
fn draw_causes(drawing: &mut Drawing, obstacles: &[Obstacle]) -> [f64; 2] {
    obstacles.iter().fold([0.0; 2], |[width, top], obstacle| {
        let cause = format!("{obstacle:.7}");
        drawing.text([0.0, top + 14.0], 16.0, &cause);
        [width.max(9.0 * cause.len() as f64), top + 34.0]
    })
}

fn row_length(dominoes: &[Domino], longest: usize) -> usize {
    (dominoes.len() * 3 / 2).isqrt().max(7).min(longest).max(1)
}

fn legend(has_wrapped: bool) -> Vec<(Drawing, &'static str)> {
    let symbol = |turned| {
        Drawing::of(|drawing| {
            domino(
                drawing,
                [0.0, SYMBOL / 4.0],
                SYMBOL / 2.0,
                if turned { [2, 1] } else { [1, 2] },
                turned,
            )
        })
    };
    let mut legend = vec![(symbol(false), "+ as given"), (symbol(true), "− turned")];
    if has_wrapped {
        legend.push((
            Drawing::of(|drawing| onward(drawing, [SYMBOL / 2.0; 2])),
            "goes on in the next row",
        ));
    }
    legend
}

/// Returns where the rows end. Dominoes that are not `joined` stand apart, and have no sign.
fn draw_rows(
    drawing: &mut Drawing,
    dominoes: &[Domino],
    steps: &[Step<u32>],
    per_row: usize,
    mut top: f64,
    joined: bool,
) -> f64 {
    let side = if joined { FACE } else { LOOSE_FACE };
    for (row, row_steps) in steps.chunks(per_row).enumerate() {
        for (place, &Step { edge, reversed, .. }) in row_steps.iter().enumerate() {
            let left = GUTTER + place as f64 * PITCH[0];
            domino(drawing, [left, top], side, as_laid(dominoes, edge, reversed), reversed);
            let sign = if joined { [" +", " −"][usize::from(reversed)] } else { "" };
            drawing.label([left + side, top + side + 13.0], 13.0, &format!("{}{sign}", edge + 1));
        }
        if joined && row > 0 {
            onward(drawing, [GUTTER / 2.0 - 2.0, top + FACE / 2.0]);
        }
        if joined && (row + 1) * per_row < steps.len() {
            onward(drawing, [1.5 * GUTTER - 2.0 + per_row as f64 * PITCH[0], top + FACE / 2.0]);
        }
        top += PITCH[1];
    }
    top + 10.0
}

/// Draws each group as a box of faces over their degrees, and returns where the last one ends.
fn draw_proof(drawing: &mut Drawing, proof: &Proof, [width, mut top]: [f64; 2]) -> f64 {
    let pitch = [FACE + 14.0, FACE + 28.0];
    let per_row = ((width - 2.0 * GUTTER) / pitch[0]) as usize;
    for (number, group) in (1..).zip(proof.groups()) {
        let height = 38.0 + group.len().div_ceil(per_row) as f64 * pitch[1];
        drawing.rectangle([0.0, top], [width, height], 8.0, Paint::fill("#e9edf2"));
        drawing.text([GUTTER, top + 24.0], 16.0, &heading(number, group));
        for (place, face) in group.iter().enumerate() {
            let x = GUTTER + (place % per_row) as f64 * pitch[0];
            let y = top + 38.0 + (place / per_row) as f64 * pitch[1];
            half(drawing, [x, y], FACE, face.number, face.degree % 2 == 1);
            drawing.label([x + FACE / 2.0, y + FACE + 13.0], 13.0, &format!("× {}", face.degree));
        }
        top += height + 10.0;
    }
    top + 10.0
}

fn domino(drawing: &mut Drawing, [x, y]: [f64; 2], side: f64, faces: Domino, turned: bool) {
    let body = Paint::fill(if turned { "#c9dcf0" } else { PAPER }).outlined(INK, side / 28.0);
    drawing.rectangle([x, y], [2.0 * side, side], side / 7.0, body);
    drawing.line(
        &[[x + side, y + 0.15 * side], [x + side, y + 0.85 * side]],
        Paint::line(INK, side / 36.0),
    );
    for (face, middle) in faces.into_iter().zip([x + 0.5 * side, x + 1.5 * side]) {
        pips(drawing, [middle, y + side / 2.0], side, face);
    }
}

fn half(drawing: &mut Drawing, [x, y]: [f64; 2], side: f64, face: u32, odd: bool) {
    let (fill, outline) = if odd { ("#ffc857", side / 14.0) } else { (PAPER, side / 28.0) };
    drawing.rectangle([x, y], [side; 2], side / 7.0, Paint::fill(fill).outlined(INK, outline));
    pips(drawing, [x + side / 2.0, y + side / 2.0], side, face);
}

fn pips(drawing: &mut Drawing, centre: [f64; 2], side: f64, face: u32) {
    let Some(pips) = pip_places(face) else {
        let digits = face.to_string();
        return drawing.label(centre, side * (1.4 / digits.len() as f64).min(0.5), &digits);
    };
    for [across, down] in pips.map(|place| place.map(|share| share * side)) {
        drawing.circle([centre[0] + across, centre[1] + down], side / 11.0, Paint::fill(INK));
    }
}

/// Where a face's pips lie from its centre, as shares of its side. A face over 9 is written in digits.
pub fn pip_places(face: u32) -> Option<impl Iterator<Item = [f64; 2]>> {
    let pips = *PIPS.get(face as usize)?;
    let places = (0..9).filter(move |place| pips >> place & 1 == 1);
    Some(places.map(|place| [place % 3, place / 3].map(|at| f64::from(at - 1) * 0.26)))
}

fn onward(drawing: &mut Drawing, [x, y]: [f64; 2]) {
    drawing.line(&[[x - 3.0, y - 7.0], [x + 4.0, y], [x - 3.0, y + 7.0]], Paint::line(INK, 2.5));
}
