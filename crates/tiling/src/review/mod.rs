//! `tiling review`: judges a layout, and improves it along one alternating path or cycle.

mod attempt;
mod drawn;
mod listed;
mod search;
mod written;

#[cfg(feature = "play")]
pub use listed::lay;

use solver_graph::grid::DominoMatching;
use solver_judge::{Error, Request, Review, Scanner};

use crate::board::{Board, Map};
use crate::finding::{Change, Finding};
use crate::layout::{Counts, Layout};
use crate::{methods, picture};
use attempt::Attempt;
use written::{Fault, Laid};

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
    let map = board.map();
    let best = methods::by_grid(board, request)?;
    let counts = layout.counts();
    let mut report = format!("Your layout: {counts}.\n");
    if let Some(stated) = stated.filter(|&stated| stated != counts) {
        report += &format!("Its first line says {stated}, but it is the layout that is judged.\n");
    }
    Ok(match improve(&map, layout, &best)? {
        None => (Finding::Best, report + "It is a best layout.\n"),
        Some((change, better)) => {
            report += &format!("{}That makes {}.\n", change.describe(&map), better.counts());
            (Finding::Better(change, better), report)
        }
    })
}

/// One change and the layout that it makes, unless the layout is as good as the `best`.
pub fn improve(
    map: &Map,
    layout: &Layout,
    best: &DominoMatching,
) -> Result<Option<(Change, Layout)>, Error> {
    let counts = layout.counts();
    if counts == methods::counts_of(map, best) {
        return Ok(None);
    }
    let change = search::shortest(map, layout, &best.potentials)
        .ok_or_else(|| Error::fault("no improvement was found"))?;
    let better = change.apply(layout);
    let rank = |counts: Counts| (counts.cuts, counts.horizontal);
    if rank(better.counts()) >= rank(counts) {
        return Err(Error::fault("the change is no improvement"));
    }
    Ok(Some((change, better)))
}

#[cfg(feature = "play")]
pub fn legal_layout(map: &Map, text: &mut Scanner) -> Result<Layout, Error> {
    let Laid { legal_part, first_fault } = Attempt::read(map, text)?.laid;
    first_fault.map_or(Ok(legal_part), |fault| Err(Error::Usage(fault.cause)))
}
