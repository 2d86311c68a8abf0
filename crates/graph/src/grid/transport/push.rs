//! Sends each excess along the way that the search found, farthest first, so that units which
//! meet travel on together.

use super::layout::{Cell, bits};
use super::terrain::Terrain;

/// One step from a cell to a neighbour.
#[derive(Clone, Copy)]
pub struct Step {
    pub from: Cell,
    pub to: Cell,
    pub side: u8,
    pub downhill: bool,
}

/// Lists the cells where excess is left stuck.
pub fn push_all(terrain: &mut Terrain, visits: &[(u32, u64)], stuck: &mut Vec<Cell>) {
    for &(block, reached) in visits.iter().rev() {
        let block = block as usize;
        let excess = terrain.cargo[block].excess & reached;
        if excess == 0 {
            continue;
        }
        let movable = reached & !terrain.blocks[block].roots;
        let mut pending = excess & movable;
        while pending != 0 {
            let mut cell = Cell::new(block, pending.trailing_zeros() as usize);
            pending &= pending - 1;
            let mut units = terrain.pick_up(cell);
            while units > 0 && cell.block() == block && cell.is_in(movable & !pending) {
                let step = terrain.way(cell);
                (cell, units) = (step.to, terrain.carry(step, units));
            }
            terrain.put_down(cell, units);
        }
        let cargo = &terrain.cargo[block];
        stuck
            .extend(bits(cargo.excess & reached & !cargo.ceiling).map(|bit| Cell::new(block, bit)));
    }
}

impl Terrain {
    /// The first step of a cell's way to its root.
    #[inline(always)]
    pub fn way(&self, from: Cell) -> Step {
        let cargo = &self.cargo[from.block()];
        let side = u8::from(from.is_in(cargo.way[0])) + 2 * u8::from(from.is_in(cargo.way[1]));
        let to = self.layout.next_cell(from, side.into());
        Step { from, to, side, downhill: from.is_in(cargo.downhill) }
    }

    /// The cell that stores a step's flow, its axis, and the sign of flow along the step.
    #[inline(always)]
    fn edge(&self, step: Step) -> (Cell, usize, i32) {
        let axis = usize::from(step.side / 2 % 2);
        let backward = step.side % 2 == 1;
        let owner = std::hint::select_unpredictable(backward, step.to, step.from);
        (owner, axis, self.sign * (1 - 2 * i32::from(backward)))
    }

    /// How many units can take the step for free.
    #[inline(always)]
    pub fn room(&self, step: Step) -> i32 {
        let (owner, axis, direction) = self.edge(step);
        let opposing = -direction * self.flow[self.layout.slot_of(owner)][axis];
        std::hint::select_unpredictable(step.downhill, i32::MAX, opposing)
    }

    /// Takes as many of the units as there is room for, and puts the rest down where they are.
    #[inline(always)]
    pub fn carry(&mut self, step: Step, units: i32) -> i32 {
        let moved = units.min(self.room(step));
        let (owner, axis, direction) = self.edge(step);
        let flow = &mut self.flow[self.layout.slot_of(owner)][axis];
        *flow += direction * moved;
        let flowing = &mut self.blocks[owner.block()].flowing[axis];
        *flowing = *flowing & !owner.mask() | (owner.mask() * u64::from(*flow != 0));
        if moved < units {
            self.put_down(step.from, units - moved);
        }
        moved
    }

    #[inline(always)]
    pub fn pick_up(&mut self, cell: Cell) -> i32 {
        self.cargo[cell.block()].excess &= !cell.mask();
        self.sign * std::mem::take(&mut self.balance[self.layout.slot_of(cell)])
    }

    #[inline(always)]
    pub fn put_down(&mut self, cell: Cell, units: i32) {
        let balance = &mut self.balance[self.layout.slot_of(cell)];
        *balance += self.sign * units;
        let (now, cargo) = (self.sign * *balance, &mut self.cargo[cell.block()]);
        cargo.excess |= cell.mask() * u64::from(now > 0);
        cargo.deficit &= !(cell.mask() * u64::from(now >= 0));
    }
}
