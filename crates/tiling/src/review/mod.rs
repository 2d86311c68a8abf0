//! `tiling review`: judges a layout, and improves it along one alternating path or cycle.

mod attempt;
mod drawn;
mod listed;
mod search;
mod written;

use solver_judge::{Error, Request, Review, Scanner};

use crate::board::{Board, Map};
use crate::layout::{Counts, HALF, Layout};
use crate::{methods, picture};
use attempt::Attempt;
use written::{Fault, Laid};

/// Cells in a row, each a neighbour of the one before. The first two get a domino, and so on in
/// pairs, in place of the dominoes that lay between those pairs.
pub struct Change {
    pub cells: Vec<usize>,
    pub is_cycle: bool,
}

pub enum Finding {
    Best,
    /// The first cell at fault, if it is on the board.
    Illegal(Option<usize>),
    Better(Change, Layout),
}

pub fn review(board: &Board, text: &mut Scanner, request: &Request) -> Result<Review, Error> {
    let map = board.map();
    let Attempt { stated, laid: Laid { legal_part: layout, first_fault } } =
        Attempt::read(&map, text)?;
    let (finding, report) = match first_fault {
        Some(Fault { cell, cause }) => (Finding::Illegal(cell), format!("Illegal: {cause}.\n")),
        None => judge(board, &layout, stated, request)?,
    };
    let next = if let Finding::Better(_, better) = &finding { better } else { &layout };
    let mut better = Vec::new();
    if stated.is_some() {
        let Counts { cuts, vertical, horizontal } = next.counts();
        better = format!("{cuts} {vertical} {horizontal}\n").into();
    }
    next.write(&mut better)?;
    let picture = request.picture.then(|| picture::review::draw(&map, &layout, &finding));
    let better = String::from_utf8_lossy(&better).into_owned();
    Ok(Review::new(matches!(finding, Finding::Best), report, better, picture))
}

fn judge(
    board: &Board,
    layout: &Layout,
    stated: Option<Counts>,
    request: &Request,
) -> Result<(Finding, String), Error> {
    let (map, best, counts) = (board.map(), methods::by_grid(board, request)?, layout.counts());
    let mut report = format!("Your layout: {counts}.\n");
    if let Some(stated) = stated.filter(|&stated| stated != counts) {
        report += &format!("Its first line says {stated}, but it is the layout that is judged.\n");
    }
    if [counts.vertical, counts.horizontal] == [best.vertical as u64, best.horizontal as u64] {
        return Ok((Finding::Best, report + "It is a best layout.\n"));
    }
    let change = search::shortest(&map, layout, &best.potentials)
        .ok_or_else(|| Error::fault("no improvement was found"))?;
    let better = change.apply(layout);
    let rank = |counts: Counts| (counts.cuts, counts.horizontal);
    if rank(better.counts()) >= rank(counts) {
        return Err(Error::fault("the change is no improvement"));
    }
    report += &format!("{}That makes {}.\n", change.describe(&map), better.counts());
    Ok((Finding::Better(change, better), report))
}

impl Change {
    fn apply(&self, layout: &Layout) -> Layout {
        let mut better = layout.clone();
        for pair in self.cells.chunks(2) {
            match *pair {
                [one, other] => better.lay(one, other),
                _ => better.cells[pair[0]] = HALF,
            }
        }
        better
    }

    fn describe(&self, map: &Map) -> String {
        let name = |cell| map.name(cell);
        let list = |cells: &[usize]| {
            let domino = |pair: &[usize]| {
                format!("{}-{}", name(pair[0].min(pair[1])), name(pair[0].max(pair[1])))
            };
            cells.chunks_exact(2).map(domino).collect::<Vec<_>>().join(", ")
        };
        let (first, last) = (self.cells[0], self.cells[self.cells.len() - 1]);
        let (from, to) = (name(first), name(last));
        if self.cells.len() == 2 {
            return format!("Better: replace the halves at {from} and {to} by one domino.\n");
        }
        let mut lifted = self.cells[1..].to_vec();
        let idea = if self.is_cycle {
            lifted.push(first);
            "shift a ring of dominoes along by one cell, so that more of them are vertical".into()
        } else if self.cells.len() % 2 == 1 {
            format!("move the half at {from} to {to}, so that more dominoes are vertical")
        } else {
            format!(
                "shift the dominoes between the halves at {from} and {to}, so that one more fits"
            )
        };
        format!("Better: {idea}.\n  lift {}\n  lay  {}\n", list(&lifted), list(&self.cells))
    }
}
