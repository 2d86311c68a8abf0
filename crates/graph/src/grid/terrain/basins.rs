//! Basins: the sets of open cells that mass cannot leave.

use super::types::Terrain;
use crate::grid::side::{DOWN, RIGHT, SIDES, Side, axis, faces_back, opposite};
use crate::grid::size::GridError;
use crate::groups::{Counts, Places};

pub struct Basins {
    pub columns: usize,
    /// For each cell, a bit for each side on which it has an edge.
    exits: Vec<u8>,
    /// Basin by basin, and within each row by row. A wall is a basin of its own.
    cells: Vec<u32>,
    places: Places,
    /// Each cell's place among those of its basin.
    pub ranks: Vec<u32>,
}

impl Basins {
    /// Each must have as much as it needs.
    pub fn find(surplus: &[i64], terrain: Terrain) -> Result<Self, GridError> {
        let mut basins = Self {
            columns: terrain.columns,
            exits: exits(surplus.len(), terrain),
            cells: vec![0; surplus.len()],
            places: Counts::new(0).into_places().0,
            ranks: Vec::new(),
        };
        let mut labels = vec![0; surplus.len()];
        let mut count = 0;
        basins.flood(|cell, entry| {
            count += usize::from(entry.is_none());
            labels[cell] = count as u32 - 1;
        });
        let mut counts = Counts::new(count);
        labels.iter().for_each(|&basin| counts.add(basin as usize));
        (basins.places, _) = counts.into_places();
        for (cell, &basin) in (0..).zip(&labels) {
            basins.cells[basins.places.take(basin as usize) as usize] = cell;
        }
        for cells in basins.all() {
            let left_over = cells.iter().map(|&cell| surplus[cell as usize]).sum();
            if left_over != 0 {
                return Err(GridError::Stranded { cell: cells[0] as usize, surplus: left_over });
            }
            (0..).zip(cells).for_each(|(rank, &cell)| labels[cell as usize] = rank);
        }
        Ok(Self { ranks: labels, ..basins })
    }

    fn all(&self) -> impl Iterator<Item = &[u32]> {
        self.places.first().windows(2).map(|ends| &self.cells[ends[0] as usize..ends[1] as usize])
    }

    pub fn with_mass(&self, surplus: &[i64]) -> impl Iterator<Item = &[u32]> {
        self.all().filter(|cells| cells.iter().any(|&cell| surplus[cell as usize] != 0))
    }

    /// The edges among a basin's cells, each by its upper or left cell and its axis.
    pub fn edges(&self, cells: &[u32]) -> impl Iterator<Item = (usize, usize)> {
        let sides = cells.iter().flat_map(|&cell| [RIGHT, DOWN].map(|side| (cell as usize, side)));
        sides
            .filter(|&(cell, side)| self.has_exit(cell, side))
            .map(|(cell, side)| (cell, axis(side)))
    }

    #[inline]
    pub fn has_exit(&self, cell: usize, side: Side) -> bool {
        self.exits[cell] & 1 << side != 0
    }

    #[inline]
    pub fn next(&self, cell: usize, side: Side) -> usize {
        cell.wrapping_add([1, usize::MAX, self.columns, self.columns.wrapping_neg()][side % 4])
    }

    /// From the drops to the right and downwards. `None` is an overflow.
    pub fn potentials(&self, drops: &[Vec<i64>; 2]) -> Option<Vec<i64>> {
        let mut potentials = vec![0i64; self.cells.len()];
        let mut overflows = false;
        self.flood(|cell, entry| {
            let Some(side) = entry else { return };
            let last = self.next(cell, opposite(side));
            let drop =
                if faces_back(side) { -drops[axis(side)][cell] } else { drops[axis(side)][last] };
            overflows |= potentials[last].checked_sub(drop).is_none();
            potentials[cell] = potentials[last].wrapping_sub(drop);
        });
        for cells in self.all() {
            let lowest = cells.iter().map(|&cell| potentials[cell as usize]).min()?;
            for &cell in cells {
                potentials[cell as usize] = potentials[cell as usize].checked_sub(lowest)?;
            }
        }
        (!overflows).then_some(potentials)
    }

    /// Visits every cell, basin by basin, with the step that led to it unless it is a basin's first.
    fn flood(&self, mut visit: impl FnMut(usize, Option<Side>)) {
        let mut is_seen = vec![false; self.exits.len()];
        let mut waiting = Vec::new();
        for first in 0..self.exits.len() {
            if std::mem::replace(&mut is_seen[first], true) {
                continue;
            }
            visit(first, None);
            waiting.push(first as u32);
            while let Some(cell) = waiting.pop() {
                // The last to wait goes first, and steps along a row read the memory in order.
                for side in
                    SIDES.into_iter().rev().filter(|&side| self.has_exit(cell as usize, side))
                {
                    let next = self.next(cell as usize, side);
                    if !std::mem::replace(&mut is_seen[next], true) {
                        visit(next, Some(side));
                        waiting.push(next as u32);
                    }
                }
            }
        }
    }
}

fn exits(cells: usize, Terrain { columns, walls, .. }: Terrain) -> Vec<u8> {
    let is_open = |cell: usize| walls.get(cell) != Some(&true);
    let mut exits = vec![0; cells];
    for start in (0..cells).step_by(columns) {
        for cell in (start..start + columns).filter(|&cell| is_open(cell)) {
            for (side, next, end) in
                [(RIGHT, cell + 1, start + columns), (DOWN, cell + columns, cells)]
            {
                if next < end && is_open(next) {
                    exits[cell] |= 1 << side;
                    exits[next] |= 1 << opposite(side);
                }
            }
        }
    }
    exits
}
