//! Puts a case's score and its improvement into words.

use solver_judge::counted;

use super::attempt::{List, cost, tally};
use super::improve::{Change, Kind};
use super::trips::Replay;
use crate::case::Case;
use crate::picture::bill;
use crate::trip::Trip;

/// A list of cells or lines names no more than this.
const MOST_LISTED: usize = 12;

pub fn score(case: &Case, list: &List, replay: &Replay, is_best: bool) -> String {
    let cost = cost(case, &list.moves);
    let [flips, swaps] = tally(&list.moves);
    let verdict = match replay.wrong.len() as u64 {
        _ if is_best => ", which is the least".into(),
        0 => String::new(),
        wrong => format!(", and leave {} wrong", counted(wrong, "tile", "tiles")),
    };
    let mut text = format!("your moves cost {cost} = {}{verdict}.\n", bill(case, flips, swaps));
    if let Some(stated) = list.stated.filter(|&stated| stated != cost.into()) {
        text += &format!("Its `Case` line says {stated}, but it is the moves that are judged.\n");
    }
    text
}

fn is_flip(trip: &Trip) -> bool {
    trip.cells.len() == 1
}

pub fn idea(replay: &Replay, change: &Change) -> &'static str {
    let drops_only_flips = change.dropped.iter().all(|&trip| is_flip(&replay.trips[trip]));
    match (change.kind, &change.added[..]) {
        (Kind::Finish, added) if added.iter().all(is_flip) => "flip every tile that is wrong",
        (Kind::Finish, _) => "go on from where your moves end",
        (Kind::IdleSwap(_), _) => "leave out a swap of two tiles that have the same colour",
        (Kind::Waste, []) => "leave out moves that undo each other",
        (Kind::Waste, [trip]) if is_flip(trip) => "do not carry a tile that is flipped anyway",
        (Kind::Waste, [_]) => "take a shorter way",
        (Kind::Waste, _) => "two flips are cheaper than this trip",
        (Kind::Partners, [_]) if drops_only_flips => "one trip is cheaper than two flips",
        (Kind::Partners, _) => "let the wrong tiles change partners",
    }
}

pub fn improvement(case: &Case, list: &List, replay: &Replay, change: &Change) -> String {
    if change.kind == Kind::Finish && change.added.iter().all(is_flip) {
        let cells = listed(replay.wrong.iter().map(|&cell| name(case, cell)).collect());
        return format!("Better: reach the target by flipping {cells}.\n");
    } else if let Kind::IdleSwap(index) = change.kind {
        let step = list.moves[index].spelled(case);
        let line = list.lines[index];
        return format!(
            "Better: leave out `{step}` on line {line}, since both tiles have the same colour.\n"
        );
    }
    let mut text = format!("Better: {}.\n", idea(replay, change));
    for trip in change.dropped.iter().map(|&trip| &replay.trips[trip]) {
        let mut lines: Vec<u64> = trip.moves.iter().map(|&index| list.lines[index]).collect();
        lines.sort_unstable();
        let noun = if lines.len() == 1 { "line" } else { "lines" };
        let lines = listed(lines.iter().map(u64::to_string).collect());
        text += &format!("  drop {}, on {noun} {lines}\n", described(case, trip));
    }
    let shown = if change.kind == Kind::Finish { MOST_LISTED } else { usize::MAX };
    for trip in change.added.iter().take(shown) {
        let is_before = |own: &Trip| !is_flip(own) && own.ends()[1] == Some(trip.cells[0]);
        let goes_on =
            change.kind == Kind::Finish && !is_flip(trip) && replay.trips.iter().any(is_before);
        let verb = if goes_on { "go on with" } else { "make" };
        text += &format!("  {verb} {}\n", described(case, trip));
    }
    if let more @ 1.. = change.added.len().saturating_sub(shown) {
        text += &format!("  and {more} more, which --better writes\n");
    }
    text
}

fn name(case: &Case, cell: usize) -> String {
    let [row, column] = case.place(cell);
    format!("({},{})", row + 1, column + 1)
}

fn described(case: &Case, trip: &Trip) -> String {
    let swaps = trip.cells.len() - 1;
    let from = name(case, trip.cells[0]);
    let to = name(case, trip.cells[swaps]);
    let mut parts = Vec::from_iter(trip.flips[0].then(|| format!("a flip at {from}")));
    if swaps > 0 {
        parts.push(format!(
            "a trip of {} from {from} to {to}",
            counted(swaps as u64, "swap", "swaps")
        ));
    }
    parts.extend(trip.flips[1].then(|| format!("a flip at {to}")));
    listed(parts)
}

/// Such as `1, 2 and 3`.
fn listed(mut items: Vec<String>) -> String {
    if items.len() > MOST_LISTED {
        let more = items.split_off(MOST_LISTED - 1).len();
        items.push(format!("{more} more"));
    }
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}
