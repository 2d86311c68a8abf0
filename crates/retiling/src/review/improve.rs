//! Finds one improvement to a case's moves, the plainest kind first.

use solver_judge::{Error, Request};

use super::attempt::{Move, cost};
use super::trips::{Replay, carry_out};
use crate::case::Case;
use crate::plan::Plan;
use crate::schedule;
use crate::trip::{Ends, Trip};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// The target is not reached yet.
    Finish,
    /// The swap with this index is of like tiles.
    IdleSwap(usize),
    /// One trip costs more than its ends need.
    Waste,
    Partners,
}

pub struct Change {
    pub kind: Kind,
    /// Indices into the attempt's trips.
    pub dropped: Vec<usize>,
    pub added: Vec<Trip>,
}

pub fn least_cost(case: &Case, ends: Ends) -> u64 {
    match ends {
        [Some(from), Some(to)] => case.cost(0, case.distance(from, to)).min(case.cost(2, 0)),
        [None, None] => 0,
        _ => case.cost(1, 0),
    }
}

/// What is left to do after the moves.
fn remainder(case: &Case, replay: &Replay) -> Case {
    Case { floor: replay.floor.clone(), ..case.clone() }
}

/// A request for the moves as well as the costs. The floors of a review are too small to share.
pub fn with_moves() -> Request<'static> {
    let mut request = Request::new("auto");
    request.explain = true;
    request.threads = 1;
    request
}

impl Change {
    /// For moves that are not yet the best, with the moves that it leads to.
    pub fn checked(
        case: &Case,
        moves: &[Move],
        replay: &Replay,
        best: &Plan,
    ) -> Result<(Self, Vec<Move>), Error> {
        let change = match replay.wrong.is_empty() {
            true => {
                Self::find(case, replay, best).ok_or(Error::fault("no improvement was found"))?
            }
            false => Self::finish(case, replay)?,
        };
        let better = change.apply(case, moves, replay);
        let is_cheaper = change.kind == Kind::Finish || cost(case, &better) < cost(case, moves);
        if !is_cheaper || !Replay::of(case, &better).wrong.is_empty() {
            return Err(Error::fault("the change is no improvement"));
        }
        Ok((change, better))
    }

    /// Keeps every move, and adds the cheapest way on to the target. With no move to build on, it
    /// flips every wrong tile, from where the later steps show the method.
    fn finish(case: &Case, replay: &Replay) -> Result<Self, Error> {
        let flip = |cell: usize| {
            if case.target[cell] { [None, Some(cell)] } else { [Some(cell), None] }
        };
        if replay.effects.is_empty() {
            let flips = replay.wrong.iter().copied().map(flip);
            return Ok(Self::new(case, Kind::Finish, Vec::new(), flips.collect()));
        }
        let rest = [remainder(case, replay)];
        let solution = schedule::solve_all(&rest, &with_moves())?;
        let plan = solution.plan(0)?;
        let trips = plan
            .paths(&rest[0])
            .into_iter()
            .map(|path| [path.first().copied(), path.last().copied()]);
        let ends = trips.chain(plan.flips(&rest[0]).map(flip));
        Ok(Self::new(case, Kind::Finish, Vec::new(), ends.collect()))
    }

    fn new(case: &Case, kind: Kind, dropped: Vec<usize>, ends: Vec<Ends>) -> Self {
        let added = ends.into_iter().flat_map(|ends| Trip::cheapest(case, ends)).collect();
        Self { kind, dropped, added }
    }

    /// For moves that reach the target. There is one unless they are as cheap as the `best` plan's.
    fn find(case: &Case, replay: &Replay, best: &Plan) -> Option<Self> {
        let change = |kind, dropped, ends| Self::new(case, kind, dropped, ends);
        let Replay { effects, trips, .. } = replay;
        let is_wasteful = |trip: &Trip| trip.cost(case) > least_cost(case, trip.ends());
        if let Some(index) = effects.iter().position(Option::is_none).filter(|_| case.swap > 0) {
            Some(change(Kind::IdleSwap(index), Vec::new(), Vec::new()))
        } else if let Some(index) = trips.iter().position(is_wasteful) {
            Some(change(Kind::Waste, vec![index], vec![trips[index].ends()]))
        } else {
            let ends: Vec<Ends> = trips.iter().map(Trip::ends).collect();
            let (mut dropped, ends) =
                exchange(case, &ends).or_else(|| toward(case, &ends, best))?;
            dropped.sort_unstable_by_key(|&trip| trips[trip].moves[0]);
            Some(change(Kind::Partners, dropped, ends))
        }
    }

    fn apply(&self, case: &Case, moves: &[Move], replay: &Replay) -> Vec<Move> {
        match self.kind {
            Kind::Finish => {
                let effects = Vec::from_iter(self.added.iter().flat_map(Trip::effects));
                [moves, &carry_out(&remainder(case, replay), &effects)].concat()
            }
            Kind::IdleSwap(index) => [&moves[..index], &moves[index + 1..]].concat(),
            Kind::Waste | Kind::Partners => {
                let mut kept = replay.effects.clone();
                let dropped = self.dropped_moves(replay);
                dropped.iter().for_each(|&index| kept[index] = None);
                let mut effects = Vec::new();
                for (index, effect) in kept.into_iter().enumerate() {
                    if dropped.first() == Some(&index) {
                        self.added.iter().for_each(|trip| effects.extend(trip.effects()));
                    }
                    effects.extend(effect);
                }
                carry_out(case, &effects)
            }
        }
    }

    /// Their indices, in order.
    fn dropped_moves(&self, replay: &Replay) -> Vec<usize> {
        let mut moves = Vec::new();
        self.dropped.iter().for_each(|&trip| moves.extend(&replay.trips[trip].moves));
        moves.sort_unstable();
        moves
    }
}

/// The trips to drop, and the ends to join instead.
type Rematch = (Vec<usize>, Vec<Ends>);

/// The two trips that save the most by trading their ends. Two flips are the simplest such pair.
fn exchange(case: &Case, ends: &[Ends]) -> Option<Rematch> {
    let costs: Vec<u64> = ends.iter().map(|&ends| least_cost(case, ends)).collect();
    let mut most = 0;
    let mut best = None;
    for (one, &[from, to]) in ends.iter().enumerate().filter(|&(one, _)| costs[one] > 0) {
        for (other, &[other_from, other_to]) in ends.iter().enumerate() {
            let traded = [[from, other_to], [other_from, to]];
            let cost = least_cost(case, traded[0]) + least_cost(case, traded[1]);
            if cost + most < costs[one] + costs[other] {
                (most, best) = (costs[one] + costs[other] - cost, Some(([one, other], traded)));
            }
        }
    }
    best.map(|(dropped, traded)| (dropped.into(), traded.into()))
}

/// The attempt's pairs and the best plan's form alternating paths and cycles. This is the shortest
/// of those on which the best plan is cheaper.
fn toward(case: &Case, ends: &[Ends], best: &Plan) -> Option<Rematch> {
    let (mut mates, mut trip_at) = (vec![None; case.floor.len()], vec![None; case.floor.len()]);
    for path in best.paths(case) {
        let from = path[0];
        let to = path[path.len() - 1];
        (mates[from], mates[to]) = (Some(to), Some(from));
    }
    for (trip, ends) in ends.iter().enumerate() {
        ends.iter().flatten().for_each(|&cell| trip_at[cell] = Some(trip));
    }
    let mut seen = vec![false; ends.len()];
    let mut shortest = None::<Rematch>;
    for first in 0..ends.len() {
        let mut unvisited = vec![first];
        let mut dropped = Vec::new();
        let mut joined = Vec::new();
        while let Some(trip) = unvisited.pop() {
            if std::mem::replace(&mut seen[trip], true) {
                continue;
            }
            dropped.push(trip);
            let [from, to] = ends[trip];
            joined.extend(from.map(|cell| [from, mates[cell]]));
            joined.extend(to.filter(|&cell| mates[cell].is_none()).map(|_| [None, to]));
            unvisited.extend(ends[trip].iter().filter_map(|&cell| trip_at[mates[cell?]?]));
        }
        let before: u64 = dropped.iter().map(|&trip| least_cost(case, ends[trip])).sum();
        let after: u64 = joined.iter().map(|&ends| least_cost(case, ends)).sum();
        if after < before && shortest.as_ref().is_none_or(|(other, _)| dropped.len() < other.len())
        {
            shortest = Some((dropped, joined));
        }
    }
    shortest
}
