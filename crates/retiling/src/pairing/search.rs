//! Dijkstra's search from one source to the nearest end of an alternating path, a block of sinks at
//! a time.

use multiversion::multiversion;

use super::sinks::{Block, CLOSED, FAR, GROUP, LANES, NONE, Point, Sinks, point};
use super::types::Pairing;
use crate::wrong::Place;

/// What one search knows of a block's sinks.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Labels {
    /// The distance, plus 1 if the sink has a mate.
    keys: [i32; LANES],
    /// The source that gave it.
    parents: [u32; LANES],
}

impl Labels {
    /// Returns the least key, and the least that the source gives a sink with no mate. Old keys
    /// below `stale` are dropped.
    #[inline(always)]
    fn offer(
        &mut self,
        block: &Block,
        [row, column]: Point,
        source: u32,
        base: i32,
        stale: i32,
    ) -> [i32; 2] {
        let (mut least, mut least_free) = (FAR, FAR);
        for lane in 0..LANES {
            let steps = (block.rows[lane] - row).abs() + (block.columns[lane] - column).abs();
            let key = base + steps + block.offsets[lane];
            let old = self.keys[lane].max(stale);
            self.parents[lane] ^= (self.parents[lane] ^ source) & ((key - old) >> 31) as u32;
            self.keys[lane] = key.min(old);
            least = least.min(key.min(old));
            least_free = least_free.min(if block.offsets[lane] == 0 { key } else { FAR });
        }
        [least, least_free]
    }
}

pub struct Search {
    sources: Vec<Point>,
    sinks: Sinks,
    ceiling: i32,
    potentials: Vec<i32>,
    slot_of: Vec<u32>,
    source_of: Vec<u32>,
    labels: Vec<Labels>,
    /// Each block's least key. With [`FAR`] or more, its labels are out of date.
    least: Vec<i32>,
    marks: Vec<u8>,
    /// The slots that are settled: each with its key, its offset and its parent.
    settled: Vec<(usize, i32, i32, u32)>,
    /// The blocks scanned so far.
    pub work: u64,
}

/// Gives one more source a mate, or raises some source to the ceiling.
#[multiversion(targets("x86_64+avx2+bmi1"))]
pub fn place(search: &mut Search, start: usize) {
    let (length, end) = search.find_end(start);
    search.augment(start, length, end);
}

enum End {
    /// The slot of a sink with no mate.
    Free(usize),
    /// A source that reaches the ceiling, and so may give up its mate.
    Released(usize),
}

impl Search {
    pub fn new(sources: &[Place], sinks: Sinks, ceiling: i32) -> Self {
        let blocks = sinks.blocks.len();
        Self {
            sources: sources.iter().map(|&place| point(place)).collect(),
            ceiling,
            potentials: vec![0; sources.len()],
            slot_of: vec![NONE; sources.len()],
            source_of: vec![NONE; sinks.indices.len()],
            labels: vec![Labels { keys: [FAR; LANES], parents: [NONE; LANES] }; blocks],
            least: vec![FAR; sinks.padded_blocks()],
            marks: vec![0; sinks.padded_blocks()],
            settled: Vec::new(),
            sinks,
            work: 0,
        }
    }

    #[inline(always)]
    fn find_end(&mut self, start: usize) -> (i32, End) {
        self.least.fill(FAR);
        let mut source = start;
        let mut distance = 0;
        let mut release = FAR;
        let mut released = start;
        let mut bound = FAR;
        loop {
            let base = distance - self.potentials[source];
            if base + self.ceiling < release {
                (release, released) = (base + self.ceiling, source);
            }
            bound = self.scan(source, base, bound.min(release));
            let key = least_of(&self.least);
            if key >= release {
                return (release, End::Released(released));
            }
            let block = position(&self.least, key);
            let labels = &mut self.labels[block];
            let lane = position(&labels.keys, key);
            let slot = block * LANES + lane;
            if self.source_of[slot] == NONE {
                return (key, End::Free(slot));
            }
            let offset = std::mem::replace(self.sinks.offset(slot), CLOSED);
            self.settled.push((slot, key, offset, labels.parents[lane]));
            labels.keys =
                std::array::from_fn(|other| if other == lane { FAR } else { labels.keys[other] });
            self.least[block] = least_of(&labels.keys);
            (source, distance) = (self.source_of[slot] as usize, key - 1);
        }
    }

    /// Offers a source to the sinks whose keys it may take below `bound`, which is the length of
    /// the shortest path so far. Returns the new bound.
    #[inline(always)]
    fn scan(&mut self, source: usize, base: i32, mut bound: i32) -> i32 {
        let [row, column] = self.sources[source];
        // Marking takes one lane for each block, so it counts as that many fewer.
        self.work += self.sinks.blocks.len().div_ceil(LANES) as u64;
        self.sinks.mark_within([row, column], bound - base, &mut self.marks);
        for (first, marks) in (0..).step_by(GROUP).zip(self.marks.as_chunks().0) {
            let mut near = as_bits(marks);
            while near != 0 {
                let index = first + near.trailing_zeros() as usize;
                near &= near - 1;
                self.work += 1;
                let stale = if self.least[index] < FAR { 0 } else { FAR };
                let [least, least_free] = self.labels[index].offer(
                    &self.sinks.blocks[index],
                    [row, column],
                    source as u32,
                    base,
                    stale,
                );
                (self.least[index], bound) = (least, bound.min(least_free));
            }
        }
        bound
    }

    #[inline(always)]
    fn augment(&mut self, start: usize, length: i32, end: End) {
        self.potentials[start] += length;
        for &(slot, key, offset, parent) in &self.settled {
            let lead = length - (key - 1);
            *self.sinks.offset(slot) = offset + lead;
            self.potentials[self.source_of[slot] as usize] += lead;
            self.labels[slot / LANES].parents[slot % LANES] = parent;
            self.least[slot / LANES] = -1;
        }
        for (slot, ..) in self.settled.drain(..) {
            if std::mem::replace(&mut self.least[slot / LANES], FAR) == -1 {
                self.sinks.raise_lower_bounds(slot / LANES);
            }
        }
        let mut vacant = match end {
            End::Free(slot) => {
                *self.sinks.offset(slot) = 1;
                slot as u32
            }
            End::Released(source) => std::mem::replace(&mut self.slot_of[source], NONE),
        };
        while vacant != NONE {
            let source = self.labels[vacant as usize / LANES].parents[vacant as usize % LANES];
            self.source_of[vacant as usize] = source;
            vacant = std::mem::replace(&mut self.slot_of[source as usize], vacant);
        }
    }

    pub fn into_pairing(mut self, price: impl Fn(i32) -> i64) -> Pairing {
        let mut of_sinks = vec![0; self.source_of.len()];
        for slot in 0..of_sinks.len() {
            of_sinks[self.sinks.indices[slot] as usize] = price(*self.sinks.offset(slot) & !1);
        }
        let mate = |&slot: &u32| self.sinks.indices.get(slot as usize).copied();
        Pairing {
            mates: self.slot_of.iter().map(mate).collect(),
            potentials: [self.potentials.into_iter().map(price).collect(), of_sinks],
        }
    }
}

/// Packs marks that are each 0 or 1.
fn as_bits(marks: &[u8; GROUP]) -> u64 {
    /// Shifts the lowest bit of byte k to bit 56 + k.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let pack = |&eight| u64::from_le_bytes(eight).wrapping_mul(GATHER) >> 56;
    marks.as_chunks().0.iter().rev().fold(0, |bits, eight| bits << 8 | pack(eight))
}

fn least_of(keys: &[i32]) -> i32 {
    keys.iter().copied().fold(FAR, i32::min)
}

/// The last place that holds `least`, which no key is below. Masks vectorise where a choice does
/// not.
fn position(keys: &[i32], least: i32) -> usize {
    keys.iter().zip(0..).map(|(key, place)| (key - least - 1) >> 31 & place).fold(0, i32::max)
        as usize
}
