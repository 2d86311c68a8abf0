//! `retiling`: a floor beside the graph of its wrong tiles.

mod draw;
mod graph;

use retiling::Retiling;
use retiling::play::{Game, Hint};
use solver_judge::{Error, counted};

use self::draw::Drawing;
use crate::action::{Action, Edit, Part};
use crate::grid::{Grid, MOST_SIDE, resizing_tools};
use crate::puzzle::{Cases, Puzzle, sentence};
use crate::view::{Button, Overlay, Scene};

/// As in the contest.
const MOST_CASES: usize = 100;
const BEST: &str = "These are best moves: none reach the target for less.";

struct Floor {
    game: Game,
    /// The tile that the next move flips or swaps.
    chosen: Option<usize>,
}

pub fn open(input: &str) -> Cases {
    let games =
        Game::all(solver_judge::read::<Retiling>(input.as_bytes())?, MOST_CASES, MOST_SIDE)?;
    Ok(games.into_iter().map(|game| Box::new(Floor { game, chosen: None }) as _).collect())
}

impl Floor {
    fn grid(&self) -> Grid {
        Grid::of(self.game.floors()[0], self.game.columns())
    }

    fn words(&self, overlay: Overlay, hint: Option<&Hint>) -> Vec<String> {
        let [flip, swap] = self.game.prices();
        let words = match (overlay, hint) {
            (Overlay::Proof, _) => {
                return vec![
                    format!(
                        "Each cell has a height within {flip} of 0, and within {swap} of its neighbours’. So no move lowers the total height of the magenta tiles by more than the move costs."
                    ),
                    format!(
                        "That total must fall by the heights that magenta leaves, less those that it reaches. So the cost is at least {}.",
                        self.game.height_difference()
                    ),
                ];
            }
            (Overlay::Drawing, _) => {
                format!(
                    "Choose a tile of either floor to turn it over. A flip costs {flip}, and a swap {swap}."
                )
            }
            (_, Some(hint)) => spelled(hint),
            _ if self.game.is_best() => BEST.into(),
            _ if self.game.wrong() == 0 => {
                "The target is reached, but it can be done for less.".into()
            }
            _ => format!(
                "Choose a tile twice to flip it, for {flip}. Choose two tiles that share a side to swap them, for {swap}."
            ),
        };
        vec![words]
    }
}

fn spelled(hint: &Hint) -> String {
    format!("{} That makes the cost {}.", sentence(hint.idea), hint.cost)
}

fn drawing_tools() -> Vec<Button> {
    let tools = [
        ("− flip cost", [-1, 0]),
        ("+ flip cost", [1, 0]),
        ("− swap cost", [0, -1]),
        ("+ swap cost", [0, 1]),
    ];
    let repricing =
        tools.map(|(label, more)| Button::new(label, &Action::Edit(Edit::Reprice(more))));
    resizing_tools().into_iter().chain(repricing).collect()
}

impl Puzzle for Floor {
    fn input(&self, edit: Option<Edit>) -> String {
        let Grid { rows, columns } = self.grid().edited(edit);
        let more = if let Some(Edit::Reprice(more)) = edit { more } else { [0; 2] };
        let [flip, swap] =
            [0, 1].map(|kind| self.game.prices()[kind].saturating_add_signed(more[kind]));
        let [start, _, target] = self.game.floors();
        let [start, target] = [(0, start), (1, target)]
            .map(|(number, tiles)| self.grid().text(number, |cell| tiles[cell], ['G', 'M'], edit));
        format!("1\n{rows} {columns} {flip} {swap}\n{start}{target}")
    }

    fn attempt(&self) -> String {
        self.game.attempt()
    }

    fn resume(&mut self, attempt: &str) -> Result<(), Error> {
        self.chosen = None;
        self.game.resume(attempt)
    }

    fn tap(&mut self, part: Part) -> Result<(), Error> {
        let Part::Cell(cell) = part else { return Ok(()) };
        match self.chosen.take() {
            Some(first) => self.game.make([first, cell])?,
            None => self.chosen = Some(cell),
        }
        Ok(())
    }

    fn step(&mut self) -> Result<Option<String>, Error> {
        let hint = self.game.hint()?;
        self.chosen = None;
        self.game.step()?;
        Ok(hint.as_ref().map(spelled))
    }

    fn scene(&self, overlay: Overlay) -> Result<Scene, Error> {
        let Self { game, chosen } = self;
        let [cost, least] = game.costs();
        let hint = if overlay == Overlay::Hint { game.hint()? } else { None };
        let wrong = (game.wrong() > 0)
            .then(|| format!(", with {} wrong", counted(game.wrong() as u64, "tile", "tiles")));
        let routes = if overlay == Overlay::Drawing { Vec::new() } else { game.routes() };
        let drawing = Drawing {
            game,
            grid: self.grid(),
            overlay,
            chosen: *chosen,
            hint: hint.as_ref(),
            routes,
        };
        Ok(Scene {
            yours: format!("cost {cost} = {}{}", game.bill(), wrong.unwrap_or_default()),
            best: format!("cost {least}"),
            is_best: game.is_best(),
            panels: vec![drawing.floor(), graph::panel(&drawing)],
            words: self.words(overlay, hint.as_ref()),
            tools: if overlay == Overlay::Drawing { drawing_tools() } else { Vec::new() },
        })
    }
}
