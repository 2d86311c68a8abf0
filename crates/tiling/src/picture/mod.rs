//! Draws a layout, with its proof or its review.

mod board;
mod proof;
pub mod review;

use solver_judge::Error;
use solver_judge::picture::{Drawing, Picture};

use self::board::{legend, panel, panel_size};
use crate::board::{Board, Map};
use crate::layout::Layout;
use crate::proof::Proof;

const MOST_SIDE: u64 = 200;

/// The refusal begins with `subject`, and ends with `advice`.
pub fn ensure_drawable(board: &Board, subject: &str, advice: &str) -> Result<(), Error> {
    match board.size() {
        [..=MOST_SIDE, ..=MOST_SIDE] => Ok(()),
        [rows, columns] => Err(Error::Usage(format!(
            "{subject} boards of up to {MOST_SIDE}×{MOST_SIDE}, and this one is {rows}×{columns}{advice}"
        ))),
    }
}

pub fn draw(map: &Map, layout: &Layout, proof: Option<&Proof>) -> Picture {
    let mut board = Drawing::default();
    let mut legend = legend();
    let (origin, size) = match proof {
        Some(proof) => proof::draw(&mut board, &mut legend, map, proof),
        None => ([0.0; 2], panel_size(map)),
    };
    panel(&mut board, map, layout, origin);
    Picture::new(&layout.counts().to_string(), board, size, legend)
}
