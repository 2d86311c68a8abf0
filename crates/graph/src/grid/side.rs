//! The four sides of a cell, numbered alike in every solver.

/// Bit 0 says whether it faces back towards the first cell, and bit 1 is its axis.
pub type Side = usize;
pub const RIGHT: Side = 0;
pub const LEFT: Side = 1;
pub const DOWN: Side = 2;
pub const UP: Side = 3;
pub const SIDES: [Side; 4] = [RIGHT, LEFT, DOWN, UP];

#[inline]
pub const fn opposite(side: Side) -> Side {
    side ^ 1
}

/// 0 along a row, and 1 along a column.
#[inline]
pub const fn axis(side: Side) -> usize {
    side >> 1 & 1
}

#[inline]
pub const fn is_horizontal(side: Side) -> bool {
    side < DOWN
}

/// Whether it is the left or the upper side.
#[inline]
pub const fn faces_back(side: Side) -> bool {
    side & 1 == 1
}
