//! `retiling review`: judges each case's moves, and improves the first case that can be.

pub mod attempt;
pub mod improve;
pub mod trips;
pub mod words;

use solver_judge::{Error, Request, Review, Scanner};

use crate::case::Case;
use crate::picture::review::{Mark, Panel, Row, draw};
use crate::plan::Plan;
use crate::schedule;
use attempt::{Attempt, Illegal, List, Move, cost};
use improve::{Change, Kind, with_moves};
use trips::Replay;

pub fn review(cases: &[Case], text: &mut Scanner, request: &Request) -> Result<Review, Error> {
    let Attempt { mut lists, first_illegal, has_headings } = Attempt::read(cases, text)?;
    let replay = |(case, list): (&Case, &List)| Replay::of(case, &list.moves);
    let replays: Vec<Replay> = cases.iter().zip(&lists).map(replay).collect();
    let row = |index: usize, name: &str| {
        let case = &cases[index];
        let moves = &lists[index].moves;
        let replay = &replays[index];
        let state = if replay.wrong.is_empty() { "" } else { ", unfinished" };
        let caption = format!("{name}: cost {}{state}", cost(case, moves));
        Row { number: index + 1, case, panels: vec![panel(caption, moves, replay)] }
    };
    let finish = |is_best, report, lists: &[List], title, rows: &[Row]| {
        let picture = request.picture.then(|| draw(title, rows));
        Ok(Review::new(is_best, report, written(cases, lists, has_headings), picture))
    };
    if let Some(Illegal { case, cells, cause }) = first_illegal {
        let mut row = row(case, "The legal part");
        row.panels[0].marks.extend(cells.into_iter().map(|cell| (Mark::Illegal(cell), true)));
        return finish(false, format!("Illegal: {cause}.\n"), &lists, "An illegal move", &[row]);
    }
    let best = schedule::solve_all(cases, &with_moves())?;
    let is_best = |index: usize| {
        replays[index].wrong.is_empty()
            && cost(&cases[index], &lists[index].moves) == best.costs[index]
    };
    let mut report = String::new();
    for (index, case) in cases.iter().enumerate() {
        let score = words::score(case, &lists[index], &replays[index], is_best(index));
        report += &format!("Case #{}: {score}", index + 1);
    }
    let Some(index) = (0..cases.len()).find(|&index| !is_best(index)) else {
        let rows: Vec<Row> = (0..cases.len()).map(|index| row(index, "Yours")).collect();
        return finish(
            true,
            report + "No moves are cheaper.\n",
            &lists,
            "No moves are cheaper",
            &rows,
        );
    };
    if cases.len() > 1 {
        report += &format!("The first that can be improved is case {}.\n", index + 1);
    }
    let mut row = row(index, "Yours");
    let (moves, words) = improve(&lists[index], &replays[index], best.plan(index)?, &mut row)?;
    lists[index].moves = moves;
    finish(false, report + &words, &lists, "One improvement", &[row])
}

/// Returns the better moves and the words for them, and adds them to the picture.
fn improve(
    list: &List,
    replay: &Replay,
    best: &Plan,
    row: &mut Row,
) -> Result<(Vec<Move>, String), Error> {
    let case = row.case;
    let (change, moves) = Change::checked(case, &list.moves, replay, best)?;
    let new_cost = cost(case, &moves);
    let yours = &mut row.panels[0].marks;
    for &trip in &change.dropped {
        yours[trip].1 = true;
    }
    if let Kind::IdleSwap(_) = change.kind {
        yours[replay.trips.len()].1 = true;
    }
    let mut marks: Vec<_> = yours.iter().filter(|(_, changes)| !changes).cloned().collect();
    marks.extend(change.added.iter().map(|trip| (Mark::Trip(trip.clone()), true)));
    row.panels.push(Panel { caption: format!("Better: cost {new_cost}"), marks });
    let words = words::improvement(case, list, replay, &change);
    Ok((moves, format!("{words}That makes the cost {new_cost}.\n")))
}

/// Its marks are the trips, and then the swaps of like tiles, each in order.
fn panel(caption: String, moves: &[Move], replay: &Replay) -> Panel {
    let mut marks: Vec<_> =
        replay.trips.iter().map(|trip| (Mark::Trip(trip.clone()), false)).collect();
    for (&step, effect) in moves.iter().zip(&replay.effects) {
        if let (Move::Swap(one, other), None) = (step, effect) {
            marks.push((Mark::IdleSwap([one, other]), false));
        }
    }
    Panel { caption, marks }
}

fn written(cases: &[Case], lists: &[List], has_headings: bool) -> String {
    let mut text = String::new();
    for (number, (case, List { moves, .. })) in (1..).zip(cases.iter().zip(lists)) {
        if has_headings {
            text += &format!("Case #{number}: {}\n", cost(case, moves));
        }
        for step in moves {
            text += &(step.spelled(case) + "\n");
        }
    }
    text
}
