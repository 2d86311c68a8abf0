//! The planar dual of the grid. A face is a corner where four cells meet, and the corners on the
//! rim together are the outer face.
//!
//! Each edge between two cells is crossed by one arc between two faces. The arc has the edge's
//! direction running from its left to its right, and its length is the edge's flow.

use crate::grid::side::{DOWN, RIGHT, Side, axis, faces_back, opposite};

/// Besides a bit for each side by which an arc leaves, a face's state has this one if it is on the
/// rim. The three bits between are the search's.
pub const RIM: u8 = 128;
pub const ARCS: u8 = 15;

pub struct Faces {
    pub rows: usize,
    pub columns: usize,
    /// For the cell below a face and to its right: the flow in from above, and out to the left.
    /// Those are positive where the face's arcs lead right and down.
    pub flow: Vec<[i64; 2]>,
    pub state: Vec<u8>,
}

impl Faces {
    /// With no flow and no arcs.
    pub fn new([rows, columns]: [usize; 2]) -> Self {
        let mut state = vec![RIM; (rows + 1) * (columns + 1)];
        for row in state.chunks_mut(columns + 1).take(rows).skip(1) {
            row[1..columns].fill(0);
        }
        Self { rows, columns, flow: vec![[0; 2]; state.len()], state }
    }

    /// The face at a cell's top left corner.
    #[inline]
    pub fn at(&self, row: usize, column: usize) -> usize {
        row * (self.columns + 1) + column
    }

    #[inline]
    pub fn next(&self, face: usize, side: Side) -> usize {
        let width = self.columns + 1;
        face.wrapping_add([1, usize::MAX, width, width.wrapping_neg()][side % 4])
    }

    /// The length of the arc on that side, whichever way it leads.
    #[inline]
    pub fn length(&self, face: usize, side: Side) -> u64 {
        let owner = if faces_back(side) { self.next(face, side) } else { face };
        self.flow[owner][axis(side)].unsigned_abs()
    }

    /// Turns round an arc of length 0.
    #[inline]
    pub fn reverse(&mut self, face: usize, side: Side) {
        debug_assert!(self.length(face, side) == 0, "flow runs only in its edge's direction");
        let next = self.next(face, side);
        self.state[face] ^= 1 << side;
        self.state[next] ^= 1 << opposite(side);
    }

    /// Sends mass round an inner face, which shortens the arcs that leave it and lengthens those
    /// that enter. `None` is an overflow.
    #[inline]
    pub fn circulate(&mut self, face: usize, units: i64) -> Option<()> {
        for (axis, before) in [(0, face - 1), (1, face - self.columns - 1)] {
            self.flow[face][axis] = self.flow[face][axis].checked_sub(units)?;
            self.flow[before][axis] = self.flow[before][axis].checked_add(units)?;
        }
        Some(())
    }

    pub fn is_balanced(&self, face: usize) -> bool {
        self.state[face] & RIM != 0 || (self.state[face] & ARCS).count_ones() == 2
    }

    pub fn unbalanced(&self) -> Vec<u32> {
        (0..self.state.len() as u32).filter(|&face| !self.is_balanced(face as usize)).collect()
    }

    /// The flows to the right and downwards, and the potentials in steps, once all are balanced.
    pub fn into_cells(self) -> ([Vec<i64>; 2], Vec<i64>) {
        let Self { rows, columns, flow, state } = self;
        let [mut right, mut down] = [(); 2].map(|()| Vec::with_capacity(rows * columns));
        for (above, below) in flow.chunks(columns + 1).zip(flow.chunks(columns + 1).skip(1)) {
            right.extend(above[1..].iter().map(|[_, leftward]| -leftward));
            down.extend(below[..columns].iter().map(|[downward, _]| downward));
        }
        drop(flow);
        let rise = |state: u8, side: Side| if state & 1 << side != 0 { 1 } else { -1 };
        let mut potentials = Vec::with_capacity(rows * columns);
        let mut first = 0;
        for row in state.chunks(columns + 1).take(rows) {
            first -= rise(row[0], RIGHT);
            let mut potential = first - rise(row[0], DOWN);
            potentials.extend(row[..columns].iter().map(|&state| {
                potential += rise(state, DOWN);
                potential
            }));
        }
        ([right, down], potentials)
    }
}
