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

/// On a shorter side, turns cost more than a second core saves.
const LEAST_SIDE: usize = 384;
const LEAST_STRIPE_ROWS: usize = 8;
const MOST_STRIPES: usize = 16;
/// How many blocks further a flood goes in one turn. Longer turns would bend its paths.
const STEPS_PER_TURN: usize = 12;
/// The visits that must be due in a turn, besides the busiest stripe's, for threads to share it.
const WORTH_SHARING: usize = 16;
/// Further levels are not worth it for the last excess in this many, which waits for a later round.
const STRAGGLERS: usize = 5;
const BLOCKS_IN_CACHE: usize = 4096;

fn count_stripes(layout: &Layout) -> usize {
    let rows = layout.real_blocks().len() / layout.across();
    if layout.rows.min(layout.columns) < LEAST_SIDE {
        1
    } else {
        (rows / LEAST_STRIPE_ROWS).min(MOST_STRIPES)
    }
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
    rounds: usize,
    turns: usize,
}

impl<'a> Stripes<'a> {
    pub fn new(layout: &Layout, workers: &'a Workers) -> Self {
        let (across, count) = (layout.across(), count_stripes(layout));
        let border = |stripe| across * (1 + layout.real_blocks().len() / across * stripe / count);
        let stripe =
            |index| Stripe { blocks: border(index)..border(index + 1), ..Stripe::default() };
        Self { stripes: (0..count).map(stripe).collect(), across, workers, rounds: 0, turns: 0 }
    }

    /// Begins a round on a terrain that was just turned over. Counts the cells whose excess has to move.
    pub fn begin<M: Number>(&mut self, whole: &mut Band<M>) -> usize {
        (self.rounds, self.turns) = (self.rounds + 1, 0);
        let round = self.rounds;
        self.on_all(whole, |stripe, band| search::begin(&mut stripe.search, band, round));
        self.waiting()
    }

    /// Lifts the terrain until nearly every excess has an admissible path to a root.
    pub fn search<M: Number>(&mut self, whole: &mut Band<M>) {
        let stragglers = self.waiting() / STRAGGLERS;
        self.flood(whole);
        if self.waiting() == 0 {
            return;
        }
        self.on_all(whole, |stripe, band| stripe.search.list_unfinished(band));
        let mut level = 0;
        loop {
            let soonest = self.stripes.iter().filter_map(|stripe| stripe.search.next_level()).min();
            level = soonest.unwrap_or(0).max(level + 1);
            for parity in 0..2 {
                self.take_turn(
                    whole,
                    parity,
                    |_| 1,
                    |stripe, band| stripe.search.advance_to(band, level),
                );
            }
            self.flood(whole);
            if self.waiting() <= stragglers {
                break;
            }
        }
        self.on_all(whole, |stripe, band| stripe.search.lift_unreached(band, level));
    }

    /// Pushes along the tree, from its last turn to its first, and lists the cells that are left stuck.
    pub fn push<M: Number>(&mut self, whole: &mut Band<M>, stuck: &mut Vec<Cell>) {
        let is_large = whole.blocks().len() > BLOCKS_IN_CACHE;
        for turn in (0..self.turns).rev() {
            let work = |stripe: &Stripe| match stripe.turns.last() {
                Some(&(last, first)) if last == turn => {
                    1 + (stripe.search.visits.len() - first) / 8
                }
                _ => 0,
            };
            self.take_turn(whole, turn % 2, work, |stripe, band| {
                let first = stripe.turns.pop().map_or(0, |(_, first)| first);
                push_all(band, &stripe.search.visits[first..], is_large, &mut stripe.stuck);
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
            && self.stripes.iter().any(|stripe| stripe.search.due() > 0)
        {
            let turn = self.turns;
            self.turns += 1;
            self.take_turn(
                whole,
                turn % 2,
                |stripe| stripe.search.due(),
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
        (0..2).for_each(|parity| self.take_turn(whole, parity, |stripe| stripe.blocks.len(), &job));
    }

    /// Gives the job to each stripe of that parity which has any `work`, counted about in visits.
    fn take_turn<M: Number>(
        &mut self,
        whole: &mut Band<M>,
        parity: usize,
        work: impl Fn(&Stripe) -> usize,
        job: impl Fn(&mut Stripe, &mut Band<M>) + Sync,
    ) {
        if let [only] = &mut self.stripes[..] {
            if parity == 0 && work(only) > 0 {
                job(only, whole);
            }
            return;
        }
        let loads = self.stripes.iter().skip(parity).step_by(2).map(&work);
        let (total, most) =
            loads.fold((0, 0), |(total, most), load| (total + load, load.max(most)));
        let mut cut = whole.cutter();
        let busy =
            self.stripes.iter_mut().skip(parity).step_by(2).filter(|stripe| work(stripe) > 0);
        let jobs = busy.map(|stripe| (cut(stripe.blocks.clone()), stripe));
        let run = |(mut band, stripe)| job(stripe, &mut band);
        if total - most < WORTH_SHARING {
            jobs.for_each(run)
        } else {
            self.workers.for_each(jobs, run)
        }
    }
}
