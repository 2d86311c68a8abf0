//! The Hungarian method, growing a tree from every uncovered cell of both colours at once.

use super::agenda::Agenda;
use super::{DominoMatching, Partner};

const UP: u8 = 0;
const DOWN: u8 = 1;
const LEFT: u8 = 2;
const RIGHT: u8 = 3;
const NOWHERE: u8 = 4;

const OUTER: i8 = 1;
const LOOSE: i8 = 0;
const INNER: i8 = -1;
const BLOCKED: i8 = -2;

#[derive(Clone, Copy)]
struct Cell {
    base: i32,
    rate: i8,
    partner: u8,
    parent: u8,
}

struct Forest {
    cells: Vec<Cell>,
    stride: usize,
    agenda: Agenda,
    felled: Vec<u32>,
    uncovered: usize,
    stats: [usize;4],
}

pub fn solve(free: &[bool], rows: usize, columns: usize, progress: &mut dyn FnMut(usize)) -> DominoMatching {
    let t0=std::time::Instant::now();
    let stride = rows + 1;
    let blocked = Cell { base: 0, rate: BLOCKED, partner: NOWHERE, parent: NOWHERE };
    let mut cells = vec![blocked; stride * (columns + 2)];
    for_each_cell(rows, columns, |given, own| cells[own].rate = if free[given] { LOOSE } else { BLOCKED });
    let mut f = Forest { cells, stride, agenda: Agenda::new(), felled: Vec::new(), uncovered: 0, stats:[0;4] };
    let mut roots = Vec::new();
    let mut at = stride;
    while at < stride * (columns + 1) {
        if f.cells[at].rate == LOOSE {
            if f.cells[at + 1].rate == LOOSE {
                f.cells[at].partner = DOWN;
                f.cells[at + 1].partner = UP;
                at += 1;
            } else {
                f.cells[at].rate = OUTER;
                roots.push(at as u32);
            }
        }
        at += 1;
    }
    f.uncovered = roots.len();
    for &root in &roots { f.grow(root as usize); }
    let t1=t0.elapsed();
    let mut batch = Vec::new();
    while f.agenda.next_batch(&mut batch) {
        progress(f.uncovered);
        f.stats[0]+=batch.len();
        for &event in &batch {
            f.fire(event);
        }
    }
    let t2=t0.elapsed();
    let now = f.agenda.now;
    let mut out = DominoMatching { vertical: 0, horizontal: 0, partners: vec![None; free.len()], cover: vec![false; free.len()], potentials: vec![0; free.len()] };
    for_each_cell(rows, columns, |given, own| {
        let cell = f.cells[own];
        out.partners[given] = [Some(Partner::Up), Some(Partner::Down), Some(Partner::Left), Some(Partner::Right), None][cell.partner as usize];
        out.vertical += usize::from(cell.partner == UP);
        out.horizontal += usize::from(cell.partner == LEFT);
        out.cover[given] = cell.rate == INNER || cell.rate == LOOSE && (given / columns + given % columns) % 2 == 0;
        out.potentials[given] = cell.base + i32::from(cell.rate) * now;
    });
    if std::env::var("LOG").is_ok() { eprintln!("now {now} roots {} events/cell {:.1} grown/cell {:.1} felled/cell {:.1} {t1:?} {t2:?} {:?}", roots.len(), f.stats[0] as f64/free.len() as f64, f.stats[1] as f64/free.len() as f64,f.stats[2] as f64/free.len() as f64,t0.elapsed()); }
    out
}

#[inline(always)]
fn for_each_cell(rows: usize, columns: usize, mut visit: impl FnMut(usize, usize)) {
    for first_row in (0..rows).step_by(8) {
        for column in 0..columns {
            for row in first_row..rows.min(first_row + 8) {
                visit(row * columns + column, (column + 1) * (rows + 1) + row);
            }
        }
    }
}

impl Forest {
    #[inline(always)]
    fn next(&self, at: usize, side: u8) -> usize {
        at.wrapping_add([usize::MAX, 1, self.stride.wrapping_neg(), self.stride][side as usize & 3])
    }
    #[inline(always)]
    fn potential(&self, at: usize) -> i32 {
        self.cells[at].base + i32::from(self.cells[at].rate) * self.agenda.now
    }
    #[inline(always)]
    fn set_rate(&mut self, at: usize, rate: i8) {
        let cell = &mut self.cells[at];
        cell.base += i32::from(cell.rate - rate) * self.agenda.now;
        cell.rate = rate;
    }
    #[inline(always)]
    fn slack(&self, at: usize, side: u8) -> i32 {
        i32::from(side & 2) - self.potential(at) - self.potential(self.next(at, side))
    }
    #[inline(always)]
    fn watch(&mut self, outer: usize, side: u8) {
        let rate = self.cells[self.next(outer, side)].rate;
        if rate >= LOOSE {
            let delay = self.slack(outer, side) >> rate;
            self.agenda.add(delay, (outer as u32) << 2 | u32::from(side));
        }
    }
    #[inline(always)]
    fn adopt(&mut self, outer: usize, side: u8) -> usize {
        self.stats[1]+=1;
        let inner = self.next(outer, side);
        self.set_rate(inner, INNER);
        self.cells[inner].parent = side ^ 1;
        let child = self.next(inner, self.cells[inner].partner);
        self.set_rate(child, OUTER);
        child
    }
    #[inline(always)]
    fn grow(&mut self, mut outer: usize) {
        loop {
            let partner = self.cells[outer].partner;
            self.watch(outer, LEFT);
            self.watch(outer, RIGHT);
            if partner > DOWN {
                self.watch(outer, UP);
                self.watch(outer, DOWN);
                return;
            }
            let side = partner ^ 1;
            if self.cells[self.next(outer, side)].rate == LOOSE && self.slack(outer, side) == 0 {
                outer = self.adopt(outer, side);
            } else {
                return self.watch(outer, side);
            }
        }
    }
    #[inline(always)]
    fn fire(&mut self, event: u32) {
        let (mut at, mut side) = (event as usize >> 2, event as u8 & 3);
        let mut other = self.next(at, side);
        if self.cells[at].rate + self.cells[other].rate <= 0 { return; }
        if self.cells[at].rate != OUTER {
            (at, other, side) = (other, at, side ^ 1);
        }
        if self.slack(at, side) > 0 {
            self.watch(at, side);
        } else if self.cells[other].rate == LOOSE {
            let child = self.adopt(at, side);
            self.grow(child);
        } else {
            self.augment(at, side);
        }
    }
    fn augment(&mut self, at: usize, side: u8) {
        let other = self.next(at, side);
        self.felled.clear();
        for end in [at, other] {
            let mut root = end;
            while self.cells[root].partner != NOWHERE {
                let inner = self.next(root, self.cells[root].partner);
                root = self.next(inner, self.cells[inner].parent);
            }
            self.fell(root);
        }
        for (mut outer, mut side) in [(at, side), (other, side ^ 1)] {
            loop {
                let old = std::mem::replace(&mut self.cells[outer].partner, side);
                if old == NOWHERE { break; }
                let inner = self.next(outer, old);
                let parent = self.cells[inner].parent;
                self.cells[inner].partner = parent;
                (outer, side) = (self.next(inner, parent), parent ^ 1);
            }
        }
        self.uncovered -= 2;
        self.stats[2]+=self.felled.len(); if self.felled.len()*200>self.cells.len() && std::env::var("BIG").is_ok() {eprint!("t{}u{}:{:.0}% ",self.agenda.now,self.uncovered,self.felled.len() as f64*200.0/self.cells.len() as f64);}
        for index in 0..self.felled.len() {
            let inner = self.felled[index] as usize;
            for side in [UP, DOWN, LEFT, RIGHT] {
                if self.cells[self.next(inner, side)].rate == OUTER {
                    self.agenda.add(self.slack(inner, side), (inner as u32) << 2 | u32::from(side));
                }
            }
        }
    }
    fn fell(&mut self, root: usize) {
        let mut done = self.felled.len();
        let mut outer = root;
        loop {
            self.set_rate(outer, LOOSE);
            for side in [UP, DOWN, LEFT, RIGHT] {
                let inner = self.next(outer, side);
                if (self.cells[inner].rate == INNER) & (self.cells[inner].parent == side ^ 1) {
                    self.felled.push(inner as u32);
                }
            }
            let Some(&inner) = self.felled.get(done) else { return };
            done += 1;
            self.set_rate(inner as usize, LOOSE);
            outer = self.next(inner as usize, self.cells[inner as usize].partner);
        }
    }
}
