//! `tiling`: a board beside its bipartite graph.

mod draw;
mod words;

use std::cell::OnceCell;

use solver_judge::Error;
use tiling::Tiling;
use tiling::play::Game;

use self::draw::Drawing;
use crate::action::{Action, Edit, Part};
use crate::grid::{Grid, MOST_SIDE, resizing_tools};
use crate::puzzle::{Cases, Puzzle};
use crate::view::{Button, Overlay, Scene};

/// Counting so many takes about a tenth of a second.
const MOST_PROFILES: usize = 5_000_000;

struct Board {
    game: Game,
    /// The first cell of the next domino.
    chosen: Option<usize>,
    /// The number of best layouts, if they can be counted here.
    layouts: OnceCell<Option<String>>,
}

pub fn open(input: &str) -> Cases {
    let game = Game::new(solver_judge::read::<Tiling>(input.as_bytes())?, MOST_SIDE as u64)?;
    Ok(vec![Box::new(Board { game, chosen: None, layouts: OnceCell::new() })])
}

impl Board {
    fn grid(&self) -> Grid {
        Grid::of(self.game.free(), self.game.columns())
    }

    fn layouts(&self) -> Option<&str> {
        self.layouts.get_or_init(|| self.game.count(MOST_PROFILES).ok()).as_deref()
    }
}

impl Puzzle for Board {
    fn input(&self, edit: Option<Edit>) -> String {
        self.grid().text(0, |cell| !self.game.free()[cell], ['.', '#'], edit)
    }

    fn attempt(&self) -> String {
        let is_bare = (0..self.game.free().len()).all(|cell| self.game.partner(cell).is_none());
        if is_bare { String::new() } else { self.game.attempt() }
    }

    fn resume(&mut self, attempt: &str) -> Result<(), Error> {
        self.chosen = None;
        self.game.resume(attempt)
    }

    fn tap(&mut self, part: Part) -> Result<(), Error> {
        let Part::Cell(cell) = part else { return Ok(()) };
        match self.chosen.take() {
            Some(first) if first != cell => self.game.lay([first, cell])?,
            None if !self.game.free()[cell] => {
                return Err(Error::Usage(format!("{} is blocked", self.grid().name(cell))));
            }
            None if !self.game.lift(cell) => self.chosen = Some(cell),
            _ => {}
        }
        Ok(())
    }

    fn step(&mut self) -> Result<Option<String>, Error> {
        let hint = self.game.hint()?;
        self.chosen = None;
        self.game.step()?;
        Ok(hint.as_ref().map(words::hint))
    }

    /// At least half of the layouts differ from this one, so it soon finds one.
    fn shuffle(&mut self, seed: u64) -> Result<(), Error> {
        let before = self.game.attempt();
        self.chosen = None;
        for seed in seed << 32.. {
            self.game.shuffle(seed, MOST_PROFILES)?;
            if self.game.attempt() != before || self.layouts() == Some("1") {
                break;
            }
        }
        Ok(())
    }

    fn scene(&self, overlay: Overlay) -> Result<Scene, Error> {
        let Self { game, chosen, .. } = self;
        let [yours, best] = game.counts();
        let hint = if overlay == Overlay::Hint { game.hint()? } else { None };
        let drawing =
            Drawing { game, grid: self.grid(), overlay, chosen: *chosen, hint: hint.as_ref() };
        let mut scene = Scene {
            yours: yours.to_string(),
            best: best.to_string(),
            is_best: yours == best,
            panels: vec![drawing.board(), drawing.graph()],
            ..Scene::default()
        };
        scene.words = match (overlay, &hint) {
            (Overlay::Drawing, _) => vec![words::DRAWING.into()],
            (Overlay::Proof, _) => words::proof(game),
            (_, Some(hint)) => vec![words::hint(hint)],
            _ => vec![if scene.is_best { words::BEST } else { words::PLAYING }.into()],
        };
        if overlay == Overlay::Drawing {
            scene.tools = resizing_tools();
            return Ok(scene);
        }
        scene.best += &words::layouts(self.layouts());
        if let Some(layouts) = self.layouts().filter(|&layouts| layouts != "1") {
            let label = if scene.is_best && layouts == "2" {
                "Show the other best layout"
            } else {
                "Shuffle to a best layout"
            };
            scene.tools.push(Button::new(label, &Action::Shuffle));
        }
        Ok(scene)
    }
}
