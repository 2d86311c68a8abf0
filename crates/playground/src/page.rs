//! The page's state, and what each action does to it.

use solver_judge::{Error, quoted};

use crate::action::{Action, Address};
use crate::lessons::{PROBLEMS, Problem};
use crate::puzzle::{Puzzle, sentence};
use crate::view::{Button, Overlay, Scene, View};

/// Several times the longest input or best attempt that is played.
const MOST_BYTES: usize = 200_000;

pub struct Page {
    problem: &'static Problem,
    puzzle: Box<dyn Puzzle>,
    /// Those of a pasted input that has several.
    cases: Vec<String>,
    overlay: Overlay,
    history: Vec<Address>,
    seed: u64,
}

impl Page {
    pub fn new() -> Self {
        let problem = &PROBLEMS[0];
        let puzzle = (problem.open)(problem.lessons[0].input).expect("a lesson is valid").remove(0);
        Self {
            problem,
            puzzle,
            cases: Vec::new(),
            overlay: Overlay::None,
            history: Vec::new(),
            seed: 0,
        }
    }

    pub fn act(&mut self, action: Action) -> View {
        let before = self.address();
        let is_undoable = !matches!(action, Action::Start(_) | Action::Undo);
        let outcome = self.carry_out(action);
        if is_undoable && self.address() != before {
            self.history.push(before);
        }
        match self.puzzle.scene(self.overlay) {
            Ok(scene) => self.view(scene, outcome),
            Err(fault) => self.view(Scene::default(), Err(fault)),
        }
    }

    fn address(&self) -> Address {
        Address {
            problem: self.problem.name.into(),
            puzzle: self.puzzle.input(None),
            attempt: self.puzzle.attempt(),
        }
    }

    /// Returns a sentence on what it did, where the figures do not show that.
    fn carry_out(&mut self, action: Action) -> Result<Option<String>, Error> {
        let shown = std::mem::replace(&mut self.overlay, Overlay::None);
        let toggled = |overlay| if shown == overlay { Overlay::None } else { overlay };
        match action {
            Action::Start(address) | Action::Open(address) => self.open(&address)?,
            Action::Paste(text) => {
                self.load(self.problem, &text).inspect_err(|_| self.overlay = shown)?
            }
            Action::Edit(edit) => {
                self.overlay = Overlay::Drawing;
                self.load(self.problem, &self.puzzle.input(Some(edit)))?;
            }
            Action::Tap(part) => {
                let before = self.puzzle.attempt();
                self.puzzle.tap(part)?;
                // Whoever follows a hint by hand needs it until the move is whole.
                if shown == Overlay::Hint && self.puzzle.attempt() == before {
                    self.overlay = shown;
                }
            }
            Action::Hint => self.overlay = toggled(Overlay::Hint),
            Action::Advance if shown != Overlay::Hint => self.overlay = Overlay::Hint,
            Action::Step | Action::Advance => return self.puzzle.step(),
            Action::Show => self.overlay = shown,
            Action::Proof => self.overlay = toggled(Overlay::Proof),
            Action::Draw => self.overlay = toggled(Overlay::Drawing),
            Action::Shuffle => {
                self.seed += 1;
                self.puzzle.shuffle(self.seed)?;
            }
            Action::Undo => {
                self.overlay = if shown == Overlay::Drawing { shown } else { Overlay::None };
                self.history.pop().map_or(Ok(()), |address| self.open(&address))?;
            }
            Action::Clear => self.puzzle.resume("")?,
        }
        Ok(None)
    }

    fn open(&mut self, Address { problem, puzzle, attempt }: &Address) -> Result<(), Error> {
        let named = PROBLEMS.iter().find(|known| known.name == problem || problem.is_empty());
        let problem = named.ok_or_else(|| {
            Error::Usage(format!("there is no problem {}", quoted(problem.as_bytes())))
        })?;
        if problem.name != self.problem.name || *puzzle != self.puzzle.input(None) {
            self.load(problem, if puzzle.is_empty() { problem.lessons[0].input } else { puzzle })?;
        }
        let resumed = ensure_short(attempt).and_then(|()| self.puzzle.resume(attempt));
        resumed.map_err(|error| Error::Usage(format!("the attempt cannot be taken up: {error}")))
    }

    fn load(&mut self, problem: &'static Problem, input: &str) -> Result<(), Error> {
        ensure_short(input)?;
        let mut puzzles = (problem.open)(input)?;
        if puzzles.len() > 1 || problem.name != self.problem.name {
            self.cases =
                puzzles.iter().filter(|_| puzzles.len() > 1).map(|case| case.input(None)).collect();
        }
        self.puzzle = puzzles.swap_remove(0);
        self.problem = problem;
        Ok(())
    }

    fn view(&self, mut scene: Scene, outcome: Result<Option<String>, Error>) -> View {
        let address = self.address();
        let Problem { name, about, format, lessons, .. } = self.problem;
        let link = |label: String, problem: &str, puzzle: &str, is_current| {
            let address =
                Address { problem: problem.into(), puzzle: puzzle.into(), ..Address::default() };
            Button { is_current, ..Button::new(label, &Action::Open(address)) }
        };
        let numbered =
            (1..).zip(*lessons).map(|(number, lesson)| (format!("{number}"), lesson.input));
        let cases =
            (1..).zip(&self.cases).map(|(number, input)| (format!("Case {number}"), &**input));
        let puzzles = numbered
            .chain(cases)
            .map(|(label, input)| link(label, name, input, input == address.puzzle));
        let lesson = lessons.iter().find(|lesson| lesson.input == address.puzzle);
        match &outcome {
            Err(refusal) => scene.words = vec![sentence(&refusal.to_string())],
            Ok(Some(done)) if !scene.is_best => scene.words = vec![format!("Done. {done}")],
            Ok(_) => {}
        }
        View {
            problems: PROBLEMS
                .iter()
                .map(|own| link(own.name.into(), own.name, "", own.name == *name))
                .collect(),
            puzzles: puzzles.collect(),
            title: lesson.map_or("Your own puzzle", |lesson| lesson.title),
            lesson: lesson.map_or(about, |lesson| lesson.teaches),
            format,
            overlay: self.overlay,
            can_undo: !self.history.is_empty(),
            is_refusal: outcome.is_err(),
            scene,
            address,
        }
    }
}

fn ensure_short(text: &str) -> Result<(), Error> {
    let refusal = || {
        Error::Usage(format!(
            "the page takes up to {MOST_BYTES} bytes of text; the programs take more"
        ))
    };
    (text.len() <= MOST_BYTES).then_some(()).ok_or_else(refusal)
}
