//! Names the rows or columns whose forbidden pairs leave no plan, as in Hall's theorem.

use crate::error::{Error, refusal};
use crate::model::Ground;
use crate::plan::Moves;
use crate::solve::amounts::Amounts;

/// A message lists at most this many.
const MOST_LISTED: usize = 20;

/// `moves` send as little as they can between forbidden pairs.
pub fn cause(ground: Ground, amounts: &Amounts, moves: &Moves) -> Error {
    let Some(&(stuck, _)) =
        moves.transfers.iter().find(|&&(ends, _)| ground.cost(ends).is_infinite())
    else {
        return refusal("the distance is too large for a double");
    };
    let nouns =
        if let Ground::Transposed(..) = ground { ["column", "row"] } else { ["row", "column"] };
    let sets = [0, 1].map(|side| (side, reach(ground, amounts, moves, side, stuck[side])));
    let (side, members) = sets
        .into_iter()
        .min_by_key(|(_, [rows, columns])| rows.len() + columns.len())
        .expect("there are two");
    let totals = amounts.totals_of([&members[0], &members[1]]);
    if totals[side] <= totals[1 - side] {
        return Error::fault("forbidden pairs are in use with no cause");
    }
    let [own, others] = [side, 1 - side].map(|side| {
        let numbers = members[side].iter().take(MOST_LISTED).map(|point| (point + 1).to_string());
        let more = (members[side].len() > MOST_LISTED)
            .then(|| format!("… ({} in all)", members[side].len()));
        let plural = if members[side].len() == 1 { "" } else { "s" };
        format!(
            "{}{plural} {}, with a mass of {}",
            nouns[side],
            Vec::from_iter(numbers.chain(more)).join(", "),
            amounts.shown(totals[side])
        )
    });
    let partners = if members[1 - side].is_empty() {
        format!("no {} that has mass", nouns[1 - side])
    } else {
        format!("only {others}")
    };
    refusal(format_args!(
        "the forbidden pairs leave no plan: counted from 1, {own}, may be paired with {partners}"
    ))
    .or_a_price()
}

/// From a point of one side, all the partners that are allowed, the points that use those, and so on.
fn reach(
    ground: Ground,
    amounts: &Amounts,
    moves: &Moves,
    side: usize,
    start: u32,
) -> [Vec<u32>; 2] {
    let mut users = vec![Vec::new(); amounts.sides[1 - side].len()];
    for &(ends, _) in &moves.transfers {
        users[ends[1 - side] as usize].push(ends[side]);
    }
    let mut reached = [Vec::new(), Vec::new()];
    let mut is_seen = vec![false; amounts.sides[side].len()];
    let mut unreached = std::mem::take(&mut amounts.holders()[1 - side]);
    let mut waiting = vec![start];
    while let Some(point) = waiting.pop() {
        if std::mem::replace(&mut is_seen[point as usize], true) {
            continue;
        }
        reached[side].push(point);
        for other in
            unreached.extract_if(.., |&mut other| ground.cost_from(side, point, other).is_finite())
        {
            reached[1 - side].push(other);
            waiting.extend(&users[other as usize]);
        }
    }
    reached.iter_mut().for_each(|points| points.sort_unstable());
    reached
}
