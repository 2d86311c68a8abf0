//! The command line.

mod error;
mod generate;
mod input;
mod options;
mod picture;
mod table;
mod text;
mod write;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use solver_graph::Control;
use solver_judge::clap::Command;
use solver_judge::random::Random;
use solver_judge::{Error, FileFormat, Options, Problem, Rejection, Request, Scanner, quoted};

use self::input::{Answer, Sides};
pub use self::input::{Input, Solution};
use crate::Number;

/// `check` accepts a distance that is within this, or this share, of the right one.
const TOLERANCE: f64 = 1e-6;

/// The earth mover's distance, as a problem.
#[non_exhaustive]
pub struct Emd;

impl Problem for Emd {
    const NAME: &str = "emd";
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    const ABOUT: &str = env!("CARGO_PKG_DESCRIPTION");
    const FORMAT: &str = "\
Input:   two files, each a PNG, JPEG, TIFF or PGM picture, a .npy array or a table of numbers;
         or on standard input `R C`, then R rows of each image
Output:  the mean distance that mass moves, by default in steps between cells that share a side;
         for three files or more, the table of all pairs as CSV
Example: `1 3  1 0 0  0 1 1` gives `1.5`";
    const FAMILIES: &[&str] = &["noise", "peak", "spots", "patches"];
    const OUTPUT_FILES: &[&str] = options::OUTPUT_FILES;
    const CONTEST_SIZE: u32 = 10;

    type Input = Input;
    type Solution = Solution;

    fn options(command: Command) -> Command {
        options::add_to(command)
    }

    fn load(files: &[PathBuf], options: &Options) -> Result<Option<Input>, Error> {
        Input::load(files, options)
    }

    fn read(text: &mut Scanner) -> Result<Input, Error> {
        text::read(text).map(Input::of_images)
    }

    fn write_input(input: &Input, out: &mut dyn Write) -> io::Result<()> {
        let Sides::Images(images) = &input.sides else {
            return Err(io::ErrorKind::Unsupported.into());
        };
        text::write(images, out)
    }

    fn solve(input: &Input, request: &Request) -> Result<Solution, Error> {
        if request.explain || request.picture {
            return Err(Error::Usage(
                "emd shows its working with --plan, --flow, --potential and --picture".into(),
            ));
        }
        Control::new()
            .threads(request.threads)
            .run(|| input.solve(&request.options, &request.progress))
    }

    fn write_answer(
        input: &Input,
        Solution(answer): &Solution,
        _: bool,
        out: &mut dyn Write,
    ) -> Result<(), Error> {
        match answer {
            Answer::Table(table) => {
                let (rows, columns) = input.rows_and_columns();
                table::write(&rows, columns.as_ref().unwrap_or(&rows), table, out)?
            }
            pair => pair.distance().iter().try_for_each(|distance| writeln!(out, "{distance}"))?,
        }
        Ok(())
    }

    fn file_format(option: &str) -> FileFormat {
        match option {
            "plan" => write::PLAN,
            "flow" => write::FLOW,
            "potential" => write::POTENTIALS,
            _ => picture::FORMAT,
        }
    }

    fn write_file(
        option: &str,
        path: &Path,
        input: &Input,
        Solution(answer): &Solution,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let Answer::Pair(pair) = answer else { return Err(io::ErrorKind::Unsupported.into()) };
        let is_npy = options::has_extension(path, "npy");
        match (option, &input.sides, pair.plan.flow()) {
            ("plan", sides, _) => write::plan(sides, &pair.moves, out),
            ("flow", Sides::Images(images), Some(flow)) => {
                write::flow(&images[0], flow, is_npy, out)
            }
            ("potential", Sides::Images(images), _) => {
                write::image_potentials(&images[0], pair.plan.potentials(), is_npy, out)
            }
            ("potential", ..) => write::point_potentials(pair.plan.potentials(), is_npy, out),
            ("picture", ..) => picture::draw(input, pair, out),
            _ => Err(io::ErrorKind::Unsupported.into()),
        }
    }

    fn check(
        _: &Input,
        Solution(answer): &Solution,
        output: &mut Scanner,
    ) -> Result<(), Rejection> {
        let Some(distance) = answer.distance() else {
            return Err(Error::Usage("only the distance of one pair can be judged".into()).into());
        };
        let word = output.word();
        let found = Number::parse(word).ok_or_else(|| quoted(word));
        let found = found.map_err(|found| output.error("the distance", found))?;
        if (found.to_f64() - distance.to_f64()).abs() <= TOLERANCE * distance.to_f64().max(1.0) {
            return Ok(());
        }
        Err(Rejection::Wrong(format!(
            "line {}: the distance is {distance}, not {found}",
            output.line()
        )))
    }

    fn generate(family: &str, size: u32, random: &mut Random) -> Result<Input, Error> {
        generate::images(family, size as usize, random).map(Input::of_images)
    }

    fn fits_contest(input: &Input) -> bool {
        let is_small = |side: &usize| *side <= Self::CONTEST_SIZE as usize;
        matches!(&input.sides, Sides::Images(images) if images[0].size().iter().all(is_small))
    }
}
