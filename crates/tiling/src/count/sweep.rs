//! Counts layouts by a sweep of the board, in lines along its narrower side.
//!
//! The sweep compares no scores. By complementary slackness, a layout has the fewest halves just
//! when each domino has one cell of the vertex cover and no half has any. It is a best one just
//! when, besides, no domino has slack and every half is on a cell of the greatest potential.

use solver_graph::grid::DominoMatching;
use solver_judge::Error;
use solver_judge::random::Random;

use super::digits::decimal;
use super::profile::{Allowed, Layer, Piece};
use crate::board::{Board, Map};
use crate::layout::Layout;

const MOST_CELLS: u64 = 40_000;
const MOST_WIDTH: u64 = 21;
/// The limit on 2^width × cells². Each cell takes a step for each digit of each profile's count,
/// and the digits grow with the cells.
const MOST_WORK: u64 = 500_000_000_000;

/// The smallest rectangle that holds the free cells, as `lines` lines of `width` cells.
pub struct Frame {
    corner: usize,
    width: usize,
    lines: usize,
    /// From a cell of the map to the next in its line, and to the next line.
    strides: [usize; 2],
}

impl Frame {
    /// Refuses a board that is past the limits, in the name of `flag`.
    pub fn around(board: &Board, flag: &str) -> Result<Self, Error> {
        let ([top, left], [rows, columns]) = match board {
            Board::Square(_) => ([0; 2], board.size()),
            Board::Map(map) => bounds(map),
        };
        let width = rows.min(columns);
        let lines = rows.max(columns);
        let refusal = |limit: String| {
            Err(Error::Usage(format!(
                "{flag} takes {limit}, and this one's free cells span {rows}×{columns}; the work doubles with each cell of the narrower side, and grows with the square of the area"
            )))
        };
        if width > MOST_WIDTH {
            return refusal(format!("a board whose narrower side is at most {MOST_WIDTH}"));
        }
        let most_lines = (MOST_WORK >> width).isqrt().min(MOST_CELLS) / width;
        if lines > most_lines {
            return refusal(format!("a board of width {width} up to a length of {most_lines}"));
        }
        let down = board.size()[1] as usize;
        let strides = if columns <= rows { [1, down] } else { [down, 1] };
        Ok(Self {
            corner: top * down + left,
            width: width as usize,
            lines: lines as usize,
            strides,
        })
    }

    fn cell(&self, line: usize, place: usize) -> usize {
        self.corner + place * self.strides[0] + line * self.strides[1]
    }
}

/// The first row and column with a free cell, and how many of each the free cells span.
fn bounds(map: &Map) -> ([usize; 2], [u64; 2]) {
    let mut first = [usize::MAX; 2];
    let mut last = [0; 2];
    for (row, cells) in map.free.chunks(map.columns).enumerate() {
        let Some(left) = cells.iter().position(|&free| free) else { continue };
        let right = cells.iter().rposition(|&free| free).unwrap_or(left);
        (first, last) = ([first[0].min(row), first[1].min(left)], [row, last[1].max(right)]);
    }
    let first = [first[0].min(last[0]), first[1].min(last[1])];
    (first, [last[0] - first[0] + 1, last[1] - first[1] + 1].map(|span| span as u64))
}

pub struct Sweep<'a> {
    map: &'a Map,
    frame: Frame,
    /// For each cell of the frame, line by line.
    allowed: Vec<Allowed>,
}

impl<'a> Sweep<'a> {
    pub fn new(map: &'a Map, frame: Frame, best: &DominoMatching, any_direction: bool) -> Self {
        let DominoMatching { cover, potentials, partners, .. } = best;
        let half = (0..map.free.len()).find(|&cell| map.free[cell] && partners[cell].is_none());
        let takes_half = |cell: usize| {
            let is_greatest = half.is_some_and(|half| potentials[cell] == potentials[half]);
            !cover[cell] && (any_direction || is_greatest)
        };
        let takes_domino = |one: usize, other: usize| {
            let is_free = map.free[one] && map.free[other];
            let has_one_of_cover = is_free && cover[one] != cover[other];
            has_one_of_cover && (any_direction || map.slack(potentials, one, other) == 0)
        };
        let mut allowed = Vec::new();
        for line in 0..frame.lines {
            for place in 0..frame.width {
                let cell = frame.cell(line, place);
                allowed.push([
                    true,
                    !map.free[cell] || takes_half(cell),
                    place + 1 < frame.width && takes_domino(cell, frame.cell(line, place + 1)),
                    line + 1 < frame.lines && takes_domino(cell, frame.cell(line + 1, place)),
                ]);
            }
        }
        Self { map, frame, allowed }
    }

    /// The number of layouts and, if `keeps_layers`, the layer before each line. `report` is told each
    /// line with the number of lines, and how many profiles there have been, and may stop the sweep.
    pub fn count(
        &self,
        keeps_layers: bool,
        report: impl Fn([usize; 2], usize) -> Result<(), Error>,
    ) -> Result<(String, Vec<Layer>), Error> {
        let mut layer = Layer::first(self.frame.width);
        let mut kept = Vec::new();
        let mut profiles = 0;
        for (line, cells) in self.allowed.chunks(self.frame.width).enumerate() {
            for (place, &allowed) in cells.iter().enumerate() {
                profiles += layer.size();
                report([line + 1, self.frame.lines], profiles)?;
                let next = layer.step(allowed)?;
                let before = std::mem::replace(&mut layer, next);
                if keeps_layers && place == 0 {
                    kept.push(before.shrunk());
                }
            }
        }
        let layouts = layer.count(0).ok_or_else(|| Error::fault("no layout was counted"))?;
        Ok((decimal(layouts), kept))
    }

    /// Walks back from the last cell, choosing each piece in proportion to the ways to reach it.
    pub fn sample(&self, mut kept: Vec<Layer>, random: &mut Random) -> Result<Layout, Error> {
        let Frame { width, strides, .. } = self.frame;
        let mut layout = Layout::bare(self.map);
        let mut profile = 0;
        while let Some(first) = kept.pop() {
            // The profile after a line says which dominoes leave it, so its layers are found again
            // for those dominoes alone, which takes little time.
            let line = kept.len();
            let mut layers = vec![first];
            let mut allowed = self.allowed[line * width..][..width].to_vec();
            for (place, allowed) in allowed.iter_mut().enumerate() {
                let leaves = profile >> place & 1 == 1;
                for (piece, allowed) in allowed.iter_mut().enumerate() {
                    *allowed &= leaves == (piece == Piece::ToNextLine as usize);
                }
                layers.push(layers[place].step(*allowed)?.shrunk());
            }
            for place in (0..width).rev() {
                let back =
                    layers[place].step_back(allowed[place], &layers[place + 1], profile, random);
                let (before, piece) =
                    back.ok_or_else(|| Error::fault("the counts do not add up"))?;
                let cell = self.frame.cell(line, place);
                match piece {
                    Piece::InLine => layout.lay(cell, cell + strides[0]),
                    Piece::ToNextLine => layout.lay(cell, cell + strides[1]),
                    Piece::Covered | Piece::Single => {}
                }
                profile = before;
            }
        }
        Ok(layout)
    }
}
