//! The sinks, in blocks of near neighbours, so that a source can pass over the blocks that are too
//! far or too high for it.

use std::array::from_fn;

use crate::wrong::Place;

/// The length of one move. Potentials are even, which leaves the lowest bit of a key free.
pub const STEP: i32 = 4;
pub const LANES: usize = 16;
/// Lists of blocks are padded to a multiple of this, so that their loops need no scalar tail.
pub const GROUP: usize = 32;
/// Above every real key, as a floor is under 2²⁵ steps across.
pub const FAR: i32 = 1 << 29;
/// The offset of padding, and of a sink that the search has settled.
pub const CLOSED: i32 = 2 * FAR;
pub const NONE: u32 = u32::MAX;

pub type Point = [i32; 2];

pub fn point(place: Place) -> Point {
    place.map(|at| at as i32 * STEP)
}

/// The distance between two points is the greatest of the differences of these.
fn diagonals([row, column]: Point) -> [i32; 4] {
    [row + column, row - column, column - row, -row - column]
}

#[repr(align(64))]
pub struct Block {
    pub rows: [i32; LANES],
    pub columns: [i32; LANES],
    /// A sink's potential, plus 1 once it has a mate, so that ties end a search early.
    pub offsets: [i32; LANES],
}

pub struct Sinks {
    pub blocks: Vec<Block>,
    /// For each diagonal and block: at most the least of that diagonal plus the offset.
    lower_bounds: [Vec<i32>; 4],
    /// The index that the sink in each slot was given with.
    pub indices: Vec<u32>,
}

impl Sinks {
    pub fn new(places: &[Place]) -> Self {
        let mut sinks: Vec<(Point, u32)> =
            places.iter().map(|&place| point(place)).zip(0..).collect();
        sort_as_kd_tree(&mut sinks);
        let block = |sinks: &[(Point, u32)]| {
            let along = |axis: usize| from_fn(|lane| sinks.get(lane).unwrap_or(&sinks[0]).0[axis]);
            let offsets = from_fn(|lane| if lane < sinks.len() { 0 } else { CLOSED });
            Block { rows: along(0), columns: along(1), offsets }
        };
        let blocks: Vec<Block> = sinks.chunks(LANES).map(block).collect();
        let lower_bounds = from_fn(|_| vec![CLOSED; blocks.len().next_multiple_of(GROUP)]);
        let mut all =
            Self { blocks, lower_bounds, indices: sinks.iter().map(|sink| sink.1).collect() };
        (0..all.blocks.len()).for_each(|block| all.raise_lower_bounds(block));
        all
    }

    pub fn padded_blocks(&self) -> usize {
        self.lower_bounds[0].len()
    }

    pub fn offset(&mut self, slot: usize) -> &mut i32 {
        &mut self.blocks[slot / LANES].offsets[slot % LANES]
    }

    /// Offsets only rise, so this may be put off.
    #[inline(always)]
    pub fn raise_lower_bounds(&mut self, index: usize) {
        let Block { rows, columns, offsets } = &self.blocks[index];
        let mut least = [CLOSED; 4];
        for lane in 0..LANES {
            let along = diagonals([rows[lane], columns[lane]]);
            (0..4).for_each(|side| least[side] = least[side].min(along[side] + offsets[lane]));
        }
        (0..4).for_each(|side| self.lower_bounds[side][index] = least[side]);
    }

    /// Marks the blocks in which some sink's distance and offset may sum to under `limit`.
    #[inline(always)]
    pub fn mark_within(&self, from: Point, limit: i32, marks: &mut [u8]) {
        let [a, b, c, d] = &self.lower_bounds;
        let limits = diagonals(from).map(|along| along + limit);
        for ((((mark, a), b), c), d) in marks.iter_mut().zip(a).zip(b).zip(c).zip(d) {
            // The sign survives only if all four differences are negative.
            let signs = (a - limits[0]) & (b - limits[1]) & (c - limits[2]) & (d - limits[3]);
            *mark = (signs as u32 >> 31) as u8;
        }
    }
}

/// Halves the sinks across their longer side, down to single blocks. The recursion is as deep as
/// the logarithm of their number.
fn sort_as_kd_tree(sinks: &mut [(Point, u32)]) {
    if sinks.len() <= LANES {
        return;
    }
    let extent = |axis: usize| {
        let widen = |(low, high): (i32, i32), at: i32| (low.min(at), high.max(at));
        let (low, high) = sinks.iter().map(|sink| sink.0[axis]).fold((i32::MAX, 0), widen);
        high - low
    };
    let axis = usize::from(extent(1) > extent(0));
    let middle = sinks.len().div_ceil(LANES) / 2 * LANES;
    sinks.select_nth_unstable_by_key(middle, |sink| sink.0[axis]);
    let (first, second) = sinks.split_at_mut(middle);
    sort_as_kd_tree(first);
    sort_as_kd_tree(second);
}
