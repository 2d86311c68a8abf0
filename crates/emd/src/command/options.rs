//! The options, and which of them go together.

use std::path::{Path, PathBuf};

use solver_judge::clap::{Arg, ArgAction, Command, value_parser};
use solver_judge::{Error, Options};

use crate::{Ink, Metric, NoData, Settings};

pub const OUTPUT_FILES: &[&str] = &["plan", "flow", "potential", "picture"];

const NOT_FOR_COSTS: [&str; 13] = [
    "metric", "points", "weighted", "columns", "mass", "header", "ink", "no-data", "spacing",
    "walls", "against", "flow", "picture",
];

const USAGE: &str = "emd FROM TO [OPTIONS]
       emd FILE FILE FILE... [OPTIONS]
       emd FILE... --against FILE [OPTIONS]
       emd --costs FILE [FROM TO] [OPTIONS]
       emd [OPTIONS] < TEXT
       emd <COMMAND>";

pub fn add_to(command: Command) -> Command {
    let option = |name: &'static str| Arg::new(name).long(name);
    let flag = |name| option(name).action(ArgAction::SetTrue);
    let file = |name, value: &'static str| {
        option(name).value_name(value).value_parser(value_parser!(PathBuf))
    };
    let number = |name, value: &'static str| {
        option(name).value_name(value).value_parser(value_parser!(f64)).allow_negative_numbers(true)
    };
    let spacing = |text: &str| {
        text.split(',').map(|size| size.trim().parse()).collect::<Result<Vec<f64>, _>>()
    };
    let choice =
        |name, values: [&'static str; 2]| option(name).value_name("WHICH").value_parser(values);
    let names = |text: &str| {
        Ok::<_, std::convert::Infallible>(Vec::from_iter(text.split(',').map(String::from)))
    };
    command
        .override_usage(USAGE)
        .mut_args(|arg| match arg.get_id().as_str() {
            "file" | "explain" | "svg" => arg.hide(true),
            _ => arg,
        })
        .arg(
            option("metric")
                .value_name("NAME")
                .value_parser(Metric::NAMES)
                .help("The cost of a move [default: cityblock for images, euclidean or greatcircle for points]"),
        )
        .arg(file("costs", "FILE").conflicts_with_all(NOT_FOR_COSTS).help("A matrix with the cost from each row to each column; FROM and TO are their masses"))
        .arg(flag("points").help("Each file is a table or an array with a row for each point"))
        .arg(flag("weighted").help("The points' last column is their mass"))
        .arg(option("columns").value_name("NAMES").value_parser(names).help("The points' coordinates, by name or number, such as x,y or 2-9"))
        .arg(option("mass").value_name("NAME").help("The column of the points' masses, by name or number"))
        .arg(choice("header", ["yes", "no"]).help("Whether the points' first row is a header, where that is in doubt"))
        .arg(choice("ink", ["light", "dark"]).help("Whether a picture's brightness or its darkness is the mass"))
        .arg(choice("no-data", ["empty", "walls"]).help("What the cells with no data stand for"))
        .arg(flag("keep-mass").help("Do not scale each side to a total of 1"))
        .arg(flag("scale").conflicts_with("keep-mass").help("Scale them, although there is a price and their totals differ"))
        .arg(number("price", "F").help("Let mass be made or destroyed, at F a unit"))
        .arg(
            option("spacing")
                .value_name("SIZES")
                .value_parser(spacing)
                .allow_hyphen_values(true)
                .help("A cell's size along each axis, such as 10,2, or one number for all"),
        )
        .arg(
            file("walls", "FILE").help(
                "Cells that are not zero in FILE hold no mass, and nothing passes through them",
            ),
        )
        .arg(
            file("against", "FILE")
                .action(ArgAction::Append)
                .help("Print each file's distance to this reference; may be repeated"),
        )
        .arg(file("plan", "OUT").help("Write who goes where, as CSV"))
        .arg(
            file("flow", "OUT")
                .help("Write the flow between neighbouring cells, as .npy or else as CSV"),
        )
        .arg(
            file("potential", "OUT")
                .help("Write the potentials that prove it, as .npy or else as CSV"),
        )
        .arg(file("picture", "OUT.png").help("Draw both sides and where the mass travels"))
}

pub fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(wanted))
}

/// All but the walls, which have to be read, and the progress.
pub fn settings(options: &Options) -> Settings<'_> {
    let word = |option| options.get::<String>(option).map(String::as_str);
    Settings {
        metric: word("metric").and_then(Metric::named),
        scale: options.flag("scale"),
        no_data: word("no-data")
            .map(|word| if word == "walls" { NoData::Walls } else { NoData::Empty }),
        ink: word("ink").map(|word| if word == "dark" { Ink::Dark } else { Ink::Light }),
        columns: options.get::<Vec<String>>("columns").map_or(&[], Vec::as_slice),
        mass: word("mass"),
        weighted: options.flag("weighted"),
        header: word("header").map(|word| word == "yes"),
        keep_mass: options.flag("keep-mass"),
        price: options.get("price").copied(),
        spacing: options.get::<Vec<f64>>("spacing").map_or(&[], Vec::as_slice),
        ..Settings::default()
    }
}

/// Only points have columns.
pub fn has_points(options: &Options) -> bool {
    let Settings { columns, mass, .. } = settings(options);
    options.flag("points") || !columns.is_empty() || mass.is_some()
}

/// Refuses an option that has no meaning beside the others, before any file is read.
pub fn ensure_compatible(files: usize, options: &Options) -> Result<(), Error> {
    let has = |option: &str| options.get::<PathBuf>(option).is_some();
    let points = has_points(options);
    let Settings { metric, spacing, weighted, header, ink, no_data, .. } = settings(options);
    let metric = metric.unwrap_or(Metric::CityBlock);
    let lacks_files = files < 2 && !has("against");
    let cause = match OUTPUT_FILES.iter().find(|&&option| has(option)) {
        _ if has("costs") && files != 0 && files != 2 => {
            "--costs takes two files of masses, or none".into()
        }
        Some(option) if has("against") => {
            format!("--{option} is for one pair, and --against makes a table")
        }
        Some(option) if files > 2 => format!("--{option} is for two files, not {files}"),
        _ if has("against") && files == 0 => "--against needs the files to compare with it".into(),
        _ if points && lacks_files => "--points needs two files".into(),
        _ if has("walls") && lacks_files => "--walls needs the images in two files".into(),
        _ if !points && (weighted || header.is_some()) => {
            "--weighted and --header need --points".into()
        }
        _ if ink.is_some() && (points || lacks_files) => "--ink is for pictures".into(),
        _ if no_data.is_some() && (points || lacks_files) => {
            "--no-data is for images in files".into()
        }
        _ if points && has("walls") => {
            "--walls marks the cells of an image, and points have no cells".into()
        }
        _ if points && !spacing.is_empty() => {
            "--spacing is the size of a cell, and points have their own coordinates".into()
        }
        _ if points && has("flow") => {
            "--flow is between neighbouring cells, and points have none; use --plan".into()
        }
        _ if has("flow") && metric != Metric::CityBlock => {
            format!(
                "--flow is between neighbouring cells, and by {} mass moves in straight lines; use --plan",
                metric.name()
            )
        }
        _ => return Ok(()),
    };
    Err(Error::Usage(cause))
}
