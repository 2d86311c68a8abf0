//! One round's search and push, stripe by stripe.
//!
//! A large grid is cut into stripes, and the even ones take *turns* with the odd ones. In a turn no
//! two stripes touch, so they can go at once and in any order. The stripes depend only on the grid,
//! and so the result does not depend on the threads.

use std::ops::Range;

use super::band::Band;
use super::layout::{Cell, Layout};
use super::push::push_all;
use super::search::{self, Search};
use crate::number::Number;
use crate::workers::Workers;

/// On a shorter side, turns cost more than a second core saves. At 1024 a side, two thirds or more
/// of the time is in turns that up to eight threads can share.
const LEAST_SIDE: usize = 768;
const STRIPES: usize = 16;
/// How many blocks further a flood goes in one turn. Longer turns would bend its paths.
const STEPS_PER_TURN: usize = 12;

fn count_stripes(layout: &Layout) -> usize {
    if layout.rows.min(layout.columns) < LEAST_SIDE { 1 } else { STRIPES }
}

/// As many threads as a grid can keep busy.
pub fn workers_for(layout: &Layout) -> Workers {
    Workers::up_to(count_stripes(layout) / 2)
}

#[derive(Default)]
struct Stripe {
    blocks: Range<usize>,
    search: Search,
    /// Each turn in which it flooded, and its first visit in that.
    turns: Vec<(usize, usize)>,
    stuck: Vec<Cell>,
}

pub struct Stripes<'a> {
    stripes: Vec<Stripe>,
    across: usize,
    workers: &'a Workers,
    turns: usize,
}

impl<'a> Stripes<'a> {
    pub fn new(layout: &Layout, workers: &'a Workers) -> Self {
        let across = layout.across();
        let count = count_stripes(layout);
        let border = |stripe| across * (1 + layout.real_blocks().len() / across * stripe / count);
        let stripe =
            |index| Stripe { blocks: border(index)..border(index + 1), ..Stripe::default() };
        Self { stripes: (0..count).map(stripe).collect(), across, workers, turns: 0 }
    }

    /// Begins a round on a state that was just reversed. Counts the cells whose excess has to
    /// move.
    pub fn begin<M: Number>(&mut self, whole: &mut Band<M>) -> usize {
        self.turns = 0;
        self.on_all(whole, |stripe, band| search::begin(&mut stripe.search, band));
        self.waiting()
    }

    /// Raises the potentials until every excess has an admissible path to a root.
    pub fn search<M: Number>(&mut self, whole: &mut Band<M>) {
        self.flood(whole);
        if self.waiting() == 0 {
            return;
        }
        self.on_all(whole, |stripe, band| stripe.search.list_unfinished(band));
        let mut level = 0;
        while self.waiting() > 0 {
            let soonest = self.stripes.iter().filter_map(|stripe| stripe.search.next_level()).min();
            level = soonest.unwrap_or(0).max(level + 1);
            self.on_all(whole, |stripe, band| stripe.search.advance_to(band, level));
            self.flood(whole);
        }
        self.on_all(whole, |stripe, band| stripe.search.raise_unreached(band, level));
    }

    /// Pushes along the tree, from its last turn to its first, and lists the cells that are left
    /// stuck.
    pub fn push<M: Number>(&mut self, whole: &mut Band<M>, stuck: &mut Vec<Cell>) {
        for turn in (0..self.turns).rev() {
            let flooded = |stripe: &Stripe| stripe.turns.last().is_some_and(|last| last.0 == turn);
            self.take_turn(whole, turn % 2, flooded, |stripe, band| {
                let first = stripe.turns.pop().map_or(0, |(_, first)| first);
                push_all(band, &stripe.search.visits[first..], &mut stripe.stuck);
                stripe.search.visits.truncate(first);
            });
        }
        stuck.clear();
        for stripe in &mut self.stripes {
            let before = stripe.blocks.start - self.across;
            stuck.extend(
                stripe.stuck.drain(..).map(|cell| Cell::new(before + cell.block(), cell.bit())),
            );
        }
    }

    fn waiting(&self) -> usize {
        self.stripes.iter().map(|stripe| stripe.search.waiting).sum()
    }

    /// Floods as far as this level allows.
    fn flood<M: Number>(&mut self, whole: &mut Band<M>) {
        let steps = if self.stripes.len() == 1 { usize::MAX } else { STEPS_PER_TURN };
        while let waiting @ 1.. = self.waiting()
            && self.stripes.iter().any(|stripe| stripe.search.is_due())
        {
            let turn = self.turns;
            self.turns += 1;
            self.take_turn(
                whole,
                turn % 2,
                |stripe| stripe.search.is_due(),
                |stripe, band| {
                    stripe.turns.push((turn, stripe.search.visits.len()));
                    let is_last = stripe.search.waiting == waiting;
                    search::flood(&mut stripe.search, band, steps, is_last);
                },
            );
            for index in (turn % 2..self.stripes.len()).step_by(2) {
                while let Some(block) = self.stripes[index].search.spilled.pop() {
                    let own = &self.stripes[index].blocks;
                    let block = own.start - self.across + block as usize;
                    let other = if block < own.start { index - 1 } else { index + 1 };
                    let other = &mut self.stripes[other];
                    other.search.wake_now(block + self.across - other.blocks.start);
                }
            }
        }
    }

    fn on_all<M: Number>(
        &mut self,
        whole: &mut Band<M>,
        job: impl Fn(&mut Stripe, &mut Band<M>) + Sync,
    ) {
        (0..2).for_each(|parity| self.take_turn(whole, parity, |_| true, &job));
    }

    /// Gives the job to each stripe of that parity which has work.
    fn take_turn<M: Number>(
        &mut self,
        whole: &mut Band<M>,
        parity: usize,
        has_work: impl Fn(&Stripe) -> bool,
        job: impl Fn(&mut Stripe, &mut Band<M>) + Sync,
    ) {
        let mut cut = whole.cutter();
        let busy =
            self.stripes.iter_mut().skip(parity).step_by(2).filter(|stripe| has_work(stripe));
        let jobs = busy.map(|stripe| (cut(stripe.blocks.clone()), stripe));
        self.workers.for_each(jobs, |(mut band, stripe)| job(stripe, &mut band));
    }
}
