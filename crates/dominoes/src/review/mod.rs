//! `dominoes review`: judges a chain, or several, and improves them by one step.

mod attempt;
mod improve;
mod notation;
pub mod set;
mod table;

use solver_judge::{Error, Request, Review, Scanner};

use crate::chain::Outcome;
use crate::domino::Domino;
use crate::laid::{Chain, not_laid};
use crate::longest::{Goal, Longest};
use crate::picture::review::{Section, draw};
use crate::verify::replay_part;
use attempt::Attempt;
use improve::{Change, Position};
use set::Set;
use table::{Illegal, Table};

pub fn review(dominoes: &[Domino], text: &mut Scanner, request: &Request) -> Result<Review, Error> {
    let set = Set { dominoes, goal: Goal::of(&request.options) };
    let best = match set.goal {
        Some(goal) => Outcome::Longest(Longest::find(dominoes, goal)?),
        None => Outcome::find(dominoes, true, 1)?,
    };
    let attempt = Attempt::read(set, text)?;
    let has_no_solution = best.obstacle().is_some();
    let (Table { chains, illegal }, notes) = lay_out(set, &attempt, has_no_solution);
    let score = set.score(&chains);
    let unused = not_laid(dominoes, &chains);
    let mut report = format!("Your attempt: {score}.\n{notes}");
    for obstacle in best.obstacles() {
        report += &format!("No one chain can use every domino, since {obstacle:.10}.\n");
    }
    let mut sections = vec![
        Section::chains(format!("Yours: {score}"), &chains),
        Section::loose("Not laid", &unused),
    ];
    let is_bare_refusal = attempt.says_no_solution && has_no_solution && chains.is_empty();
    let is_best = illegal.is_none() && (is_bare_refusal || is_as_good(set, &chains, &best));
    let meaning = if illegal.is_some() { "not allowed there" } else { "what changes" };
    let (title, next, marked) = if let Some(Illegal { cause, steps }) = illegal {
        report = format!("Illegal: {cause}.\n");
        sections[0].heading = format!("Your legal part: {score}");
        sections[1] = Section::loose("What you laid next", &steps);
        ("An illegal step", chains, steps)
    } else if is_best {
        report += if is_bare_refusal {
            "So `No solution` is right.\n"
        } else {
            "No attempt is better.\n"
        };
        (if is_bare_refusal { "No solution" } else { "No attempt is better" }, chains, Vec::new())
    } else {
        let Change { chains, words, moved } = improved(set, &chains, &best)?;
        report += &format!("Better: {words}.\nThat makes {}.\n", set.score(&chains));
        sections.push(Section::chains(format!("Better: {}", set.score(&chains)), &chains));
        ("One improvement", chains, moved)
    };
    let mut better = Vec::new();
    attempt.write_like(set, &next, has_no_solution, &mut better)?;
    let picture = request
        .picture
        .then(|| draw(dominoes, title, best.obstacles(), &sections, (&marked, meaning)));
    Ok(Review::new(is_best, report, String::from_utf8_lossy(&better).into_owned(), picture))
}

/// The attempt's chains, and lines on whatever else it says that does not agree with them.
fn lay_out(set: Set, attempt: &Attempt, has_no_solution: bool) -> (Table, String) {
    let Attempt { says_no_solution, totals, ref numbered, ref drawn } = *attempt;
    // With one domino on each line, a break is a mistake unless several chains are called for.
    let has_long_line = drawn.windows(2).any(|pair| pair[0].0 == pair[1].0);
    let may_split = set.goal.is_none() && (has_long_line || has_no_solution || says_no_solution);
    let mut table = Table::lay(set, numbered, false);
    let mut notes = String::new();
    if table.illegal.is_none() && !drawn.is_empty() {
        let as_drawn = Table::lay(set, drawn, may_split);
        let spelled =
            |table: &Table| Vec::from_iter(table.chains.iter().map(|chain| set.spelled(chain)));
        if as_drawn.illegal.is_some() || spelled(&table) != spelled(&as_drawn) {
            if !numbered.is_empty() {
                notes += "Its numbered lines differ from its chain in brackets, which is what is judged.\n";
            }
            table = as_drawn;
        }
    }
    if let (Some(goal), Some(stated @ [laid, pips])) = (set.goal, totals)
        && stated != set.totals(goal, &table.chains)
    {
        notes +=
            &format!("Its first line says {laid} {pips}, but it is the chain that is judged.\n");
    }
    if says_no_solution && !has_no_solution {
        notes += "It says `No solution`, but one chain can use every domino.\n";
    }
    (table, notes)
}

/// A line is a chain of its own, even where it goes on from the one before.
#[cfg(feature = "play")]
pub fn chain_on_each_line(set: Set, text: &mut Scanner) -> Result<Vec<Chain>, Error> {
    let Attempt { drawn, numbered, .. } = Attempt::read(set, text)?;
    if let Some(&(line, _)) = numbered.first() {
        let expected = "a chain such as `[6|4][4|2]`".into();
        return Err(Error::Input { line, expected, found: "numbered dominoes".into() });
    }
    let Table { chains, illegal } = Table::lay(set, &drawn, true);
    let mut steps = chains.into_iter().flatten();
    let lines = drawn.chunk_by(|one, next| one.0 == next.0);
    let chains = lines.map(|line| steps.by_ref().take(line.len()).collect()).collect();
    illegal.map_or(Ok(chains), |illegal| Err(Error::Usage(illegal.cause)))
}

/// More is better.
fn rank(set: Set, chains: &[Chain]) -> (i64, i64) {
    let value = |&step| set.goal.map_or(1, |goal| goal.value(set.faces(step)));
    (chains.iter().flatten().map(value).sum(), -(chains.len().max(1) as i64))
}

pub fn is_as_good(set: Set, chains: &[Chain], best: &Outcome) -> bool {
    rank(set, chains) == rank(set, best.chains())
}

pub fn improved(set: Set, chains: &[Chain], best: &Outcome) -> Result<Change, Error> {
    let change = Position::new(set, chains).improve(best.chains())?;
    let change = change.filter(|change| rank(set, &change.chains) > rank(set, chains));
    let change = change.ok_or_else(|| Error::fault("no improvement was found"))?;
    for chain in &change.chains {
        replay_part(set.dominoes, chain, set.goal.and_then(|goal| goal.start))?;
    }
    Ok(change)
}
