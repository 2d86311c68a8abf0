//! What is said about a board.

use solver_judge::counted;
use tiling::play::{Direction, Game, Hint, Size};

use crate::puzzle::sentence;

pub const PLAYING: &str = "Choose two cells that share a side to lay a domino, or choose a domino to lift it. \
    Each empty cell takes half a domino, and one cut makes two halves.";
pub const BEST: &str =
    "This is a best layout: none has fewer cuts, or as few and more vertical dominoes.";
pub const DRAWING: &str = "Choose a cell to block it, or to free it again.";

pub fn hint(Hint { idea, cells, is_cycle }: &Hint) -> String {
    let in_the_graph = match cells.len() {
        _ if *is_cycle => "an alternating cycle, which lowers the matching’s cost",
        length if length % 2 == 1 => "an alternating path, which lowers the matching’s cost",
        _ => "an augmenting path, which makes the matching one edge larger",
    };
    format!("{} In the graph that is {in_the_graph}.", sentence(idea))
}

pub fn layouts(count: Option<&str>) -> String {
    match count {
        None => ", in layouts that take too long to count here".into(),
        Some("1") => ", in just 1 layout".into(),
        Some(count) => format!(", in {count} layouts"),
    }
}

pub fn proof(game: &Game) -> Vec<String> {
    let (size, direction) = game.proof();
    let (reason, most) = match size {
        Size::Colours { dark, light } => (
            format!(
                "There are {dark} dark cells and {light} light ones, and a domino covers one of each"
            ),
            dark.min(light),
        ),
        Size::Cover { count, .. } => {
            ("Wherever a domino lies, it covers a cell with a diamond".into(), count)
        }
    };
    let most = counted(*most, "whole domino", "whole dominoes");
    let halves = counted(game.halves(), "half", "halves");
    let size =
        format!("{reason}. So the board has room for at most {most}, which leaves {halves}.");
    let direction = match direction {
        Direction::AllVertical => "A best layout has every whole domino vertical.".into(),
        Direction::OddRuns(runs) => format!(
            "Vertical dominoes cannot fill an outlined run, as its length is odd. There are {runs}, and each needs a half or one end of a horizontal domino."
        ),
        Direction::Potentials { sum, largest, .. } => format!(
            "The two numbers under a domino add up to at most 0 if it is vertical, and 2 if it is horizontal. All the numbers add up to {sum}, and the halves can cover at most {largest} of that."
        ),
    };
    let least =
        game.horizontal_sum().map(|sum| format!(" So the horizontal ones number at least {sum}."));
    vec![size, direction + &least.unwrap_or_default()]
}
