//! `--count` and `--sample`: how many best layouts there are, and a uniformly random one of them.

mod digits;
mod profile;
mod sweep;

#[cfg(feature = "cli")]
use solver_judge::clap::{Arg, ArgAction, Command, value_parser};
use solver_judge::random::{Random, SeedableRng};
use solver_judge::{Error, Request};

use crate::board::Board;
use crate::methods;
use crate::solution::{Solution, Tally};
use sweep::{Frame, Sweep};

pub struct Question {
    count: bool,
    seed: Option<u64>,
    any_direction: bool,
}

impl Question {
    #[cfg(feature = "cli")]
    pub fn add_options(command: Command) -> Command {
        let flag = |name: &'static str| Arg::new(name).long(name).action(ArgAction::SetTrue);
        let sample = Arg::new("sample").long("sample").value_name("SEED");
        command
            .arg(flag("count").help("Add a line with the exact number of best layouts"))
            .arg(
                sample
                    .value_parser(value_parser!(u64))
                    .help("With --explain or --svg: show a uniformly random best layout"),
            )
            .arg(
                flag("any-direction")
                    .help("With --count or --sample: take every layout with the fewest halves"),
            )
    }

    pub fn of(request: &Request) -> Result<Option<Self>, Error> {
        let count = request.options.flag("count");
        let seed = request.options.get("sample").copied();
        let any_direction = request.options.flag("any-direction");
        if seed.is_some() && !request.explain && !request.picture {
            Err(Error::Usage("--sample chooses a layout; add --explain or --svg to see it".into()))
        } else if count || seed.is_some() {
            Ok(Some(Self { count, seed, any_direction }))
        } else if any_direction {
            Err(Error::Usage("--any-direction needs --count or --sample".into()))
        } else {
            Ok(None)
        }
    }

    pub fn answer(&self, board: &Board, request: &Request) -> Result<Solution, Error> {
        let frame = Frame::around(board, if self.count { "--count" } else { "--sample" })?;
        let mut solution = methods::solve(board, request)?;
        let map = board.map();
        let best = methods::by_grid(board, request)?;
        let sweep = Sweep::new(&map, frame, &best, self.any_direction);
        let (layouts, layers) = sweep.count(self.seed.is_some(), |[line, lines], _| {
            request.progress.say(format_args!("counting, in line {line} of {lines}"));
            Ok(())
        })?;
        if let Some(seed) = self.seed {
            let layout = sweep.sample(layers, &mut Random::seed_from_u64(seed))?;
            let found = layout.counts();
            let least = solution.counts;
            if found.cuts != least.cuts || !self.any_direction && found != least {
                return Err(Error::fault("the sample is not a best layout"));
            }
            solution.layout = Some(layout);
        }
        solution.tally =
            Some(Tally { is_printed: self.count, layouts, any_direction: self.any_direction });
        Ok(solution)
    }
}

/// Their number and, with a seed, one of them. It is refused after `most_profiles` profiles.
#[cfg(feature = "play")]
pub fn best_layouts(
    board: &Board,
    best: &solver_graph::grid::DominoMatching,
    seed: Option<u64>,
    most_profiles: usize,
) -> Result<(String, Option<crate::layout::Layout>), Error> {
    let map = board.map();
    let sweep = Sweep::new(&map, Frame::around(board, "counting")?, best, false);
    let refusal = || Error::Usage("counting the best layouts takes too long".into());
    let (layouts, layers) = sweep.count(seed.is_some(), |_, profiles| {
        (profiles <= most_profiles).then_some(()).ok_or_else(refusal)
    })?;
    let sample = seed.map(|seed| sweep.sample(layers, &mut Random::seed_from_u64(seed)));
    Ok((layouts, sample.transpose()?))
}
