//! `dominoes`: a hand and its chains, beside the multigraph of faces.

mod draw;
mod graph;

use dominoes::Dominoes;
use dominoes::play::{End, Game};
use solver_judge::Error;

use self::draw::Drawing;
use crate::action::{Edit, Part};
use crate::puzzle::{Cases, Puzzle, sentence};
use crate::view::{Overlay, Scene};

/// As in the contest, and as in the largest set sold.
const MOST_DOMINOES: usize = 100;
const MOST_FACES: usize = 19;
const PLAYING: &str = "Choose a domino of the hand to lay it at the marked end, or a laid one to take it back. \
    Choose another end to go on from there. Two chains join if you choose equal ends of both.";
const BEST: &str = "This is a best attempt: every domino is laid, in the fewest chains.";
const DRAWING: &str =
    "Choose a domino of the set to add it to the hand, or one of the hand to remove it.";

struct Hand {
    game: Game,
    /// Where the next domino goes. With none, it begins a chain.
    open_end: Option<End>,
}

pub fn open(input: &str) -> Cases {
    let game =
        Game::new(solver_judge::read::<Dominoes>(input.as_bytes())?, MOST_DOMINOES, MOST_FACES)?;
    Ok(vec![Box::new(Hand { game, open_end: None })])
}

impl Hand {
    fn open_last_end(&mut self) {
        self.open_end = self.game.chains().len().checked_sub(1).map(|chain| End { chain, side: 1 });
    }

    fn tap_domino(&mut self, domino: usize) -> Result<(), Error> {
        let Some([chain, place]) = self.game.place_of(domino) else {
            self.game.lay(domino, self.open_end)?;
            if self.open_end.is_none() {
                self.open_last_end();
            }
            return Ok(());
        };
        let was_alone = self.game.chains()[chain].len() == 1;
        self.game.lift(domino);
        if was_alone {
            self.open_last_end();
        } else {
            self.open_end = Some(End { chain, side: usize::from(place > 0) });
        }
        Ok(())
    }

    fn tap_end(&mut self, end: End) {
        self.open_end = match self.open_end {
            Some(kept) if self.game.join(kept, end) => {
                Some(End { chain: kept.chain - usize::from(end.chain < kept.chain), ..kept })
            }
            _ => Some(end),
        };
    }
}

impl Puzzle for Hand {
    fn input(&self, edit: Option<Edit>) -> String {
        let mut dominoes = self.game.dominoes().to_vec();
        match edit {
            Some(Edit::Add(domino)) => dominoes.push(domino),
            Some(Edit::Remove(domino)) => _ = dominoes.remove(domino),
            _ => {}
        }
        let lines = dominoes.iter().map(|[left, right]| format!("{left} {right}\n"));
        format!("{}\n{}", dominoes.len(), String::from_iter(lines))
    }

    fn attempt(&self) -> String {
        self.game.attempt()
    }

    fn resume(&mut self, attempt: &str) -> Result<(), Error> {
        self.game.resume(attempt)?;
        self.open_last_end();
        Ok(())
    }

    fn tap(&mut self, part: Part) -> Result<(), Error> {
        match part {
            Part::Domino(domino) => self.tap_domino(domino)?,
            Part::End([chain, side]) => self.tap_end(End { chain, side }),
            Part::NewChain => self.open_end = None,
            Part::Cell(_) => {}
        }
        Ok(())
    }

    fn step(&mut self) -> Result<Option<String>, Error> {
        let hint = self.game.hint()?;
        self.game.step()?;
        self.open_last_end();
        Ok(hint.map(|hint| sentence(&hint.idea)))
    }

    fn scene(&self, overlay: Overlay) -> Result<Scene, Error> {
        let Self { game, open_end } = self;
        let [yours, best] = game.scores();
        let hint = if overlay == Overlay::Hint { game.hint()? } else { None };
        let moved = hint.as_ref().map_or(&[][..], |hint| &hint.moved);
        let chains = if overlay == Overlay::Drawing { Vec::new() } else { game.chains() };
        let drawing =
            Drawing { game, overlay, open_end: *open_end, moved, chains, faces: game.faces() };
        let words = match (overlay, &hint) {
            (Overlay::Drawing, _) => vec![DRAWING.into()],
            (Overlay::Proof, _) => game.proof().into(),
            (_, Some(hint)) => vec![sentence(&hint.idea)],
            _ => vec![if game.is_best() { BEST } else { PLAYING }.into()],
        };
        let panels = vec![drawing.table(), graph::panel(&drawing)];
        Ok(Scene { yours, best, is_best: game.is_best(), panels, words, tools: Vec::new() })
    }
}
