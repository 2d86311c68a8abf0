//! Draws an attempt, the dominoes that it leaves out, and the better attempt below them.

use solver_graph::euler::Step;
use solver_judge::picture::{Drawing, INK, Paint, Picture, SYMBOL};

use super::{FACE, GUTTER, LOOSE_FACE, PITCH, draw_causes, draw_rows, legend, row_length};
use crate::chain::Obstacle;
use crate::domino::Domino;
use crate::laid::Chain;

const MARK: Paint = Paint::fill("#ffc857").outlined(INK, 0.75);
/// Enough for a section's heading.
const LEAST_WIDTH: f64 = 480.0;

pub struct Section {
    pub heading: String,
    chains: Vec<Chain>,
    joined: bool,
}

impl Section {
    pub fn chains(heading: String, chains: &[Chain]) -> Self {
        Self { heading, chains: chains.into(), joined: true }
    }

    pub fn loose(heading: &str, steps: &Chain) -> Self {
        let chains = Vec::from_iter((!steps.is_empty()).then(|| steps.clone()));
        Self { heading: heading.into(), chains, joined: false }
    }
}

/// The `marked` dominoes stand out wherever they are, and `meaning` says why.
pub fn draw(
    dominoes: &[Domino],
    title: &str,
    obstacles: &[Obstacle],
    sections: &[Section],
    (marked, meaning): (&[Step<u32>], &'static str),
) -> Picture {
    let longest = |joined| {
        let sections = sections.iter().filter(|section| section.joined == joined);
        sections.flat_map(|section| &section.chains).map(Vec::len).max().unwrap_or(0)
    };
    let per_row = row_length(dominoes, longest(true).max(longest(false)));
    let mut drawing = Drawing::default();
    let [width, mut top] = draw_causes(&mut drawing, obstacles);
    for &Section { ref heading, ref chains, joined } in sections {
        if joined || !chains.is_empty() {
            drawing.text([GUTTER, top + 14.0], 16.0, heading);
            top += 32.0;
        }
        for chain in chains {
            let side = if joined { FACE } else { LOOSE_FACE };
            for (place, step) in chain.iter().enumerate() {
                if marked.iter().any(|other| other.edge == step.edge) {
                    let [column, row] = [place % per_row, place / per_row].map(|at| at as f64);
                    let corner = [GUTTER + column * PITCH[0] - 2.0, top + row * PITCH[1] - 6.0];
                    drawing.rectangle(corner, [2.0 * side + 4.0, side + 29.0], 6.0, MARK);
                }
            }
            top = draw_rows(&mut drawing, dominoes, chain, per_row, top, joined);
        }
    }
    let mut legend = legend(longest(true) > per_row);
    if !marked.is_empty() {
        let symbol = Drawing::of(|drawing| drawing.rectangle([0.0; 2], [SYMBOL; 2], 6.0, MARK));
        legend.push((symbol, meaning));
    }
    let width = width.max(2.0 * GUTTER + per_row as f64 * PITCH[0]).max(LEAST_WIDTH);
    Picture::new(title, drawing, [width, top - 15.0], legend)
}
