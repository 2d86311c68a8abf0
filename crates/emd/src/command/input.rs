//! What `emd` is given, and solving it.

use std::path::PathBuf;

use solver_judge::{Error, Options, Progress};

use super::options;
use crate::{
    Costs, Image, Move, Number, Plan, Points, Settings, Side, Walls, distance, matrix_transport,
    pairwise, transport,
};

/// Two or more images or sets of points, as [`Emd`](crate::Emd) reads them.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Input {
    pub(super) sides: Sides,
    /// How many of them, at the end, came from `--against`.
    references: usize,
    walls: Option<Walls>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Sides {
    Images(Vec<Image>),
    Points(Vec<Points>),
    /// With the masses of its rows and of its columns, or with none.
    Matrix(Box<Costs>, Vec<Image>),
}

/// The plan for one pair, or a table of distances.
#[non_exhaustive]
pub struct Solution(pub(super) Answer);

pub enum Answer {
    Distance(Number),
    Pair(Box<Pair>),
    Table(Vec<Number>),
}

/// What the output files show.
pub struct Pair {
    pub plan: Plan,
    /// Empty unless they are shown.
    pub moves: Vec<Move>,
    pub spacing: Vec<f64>,
    pub keep_mass: bool,
    pub price: Option<f64>,
}

impl Answer {
    pub fn distance(&self) -> Option<Number> {
        match self {
            Self::Distance(distance) => Some(*distance),
            Self::Pair(pair) => Some(pair.plan.distance),
            Self::Table(_) => None,
        }
    }
}

impl Input {
    pub(super) fn of_images(images: Vec<Image>) -> Self {
        Self { sides: Sides::Images(images), references: 0, walls: None }
    }

    /// `None` if both images are in one text.
    pub(super) fn load(files: &[PathBuf], options: &Options) -> Result<Option<Self>, Error> {
        options::ensure_compatible(files.len(), options)?;
        if let Some(path) = options.get::<PathBuf>("costs") {
            let masses = files.iter().map(Image::open).collect::<Result<_, _>>()?;
            return Ok(Some(Self {
                sides: Sides::Matrix(Box::new(Costs::open(path)?), masses),
                references: 0,
                walls: None,
            }));
        }
        let references = options.get_all::<PathBuf>("against");
        if files.len() < 2 && references.is_empty() {
            return Ok(None);
        }
        let walls = options.get::<PathBuf>("walls").map(Walls::open).transpose()?;
        let paths = Vec::from_iter(files.iter().chain(references.iter().copied()));
        let settings = Settings { walls: walls.as_ref(), ..options::settings(options) };
        let sides = if options::has_points(options) {
            Sides::Points(Points::open_all(&paths, settings)?)
        } else {
            Sides::Images(
                paths
                    .iter()
                    .map(|path| Image::open_with(path, settings))
                    .collect::<Result<_, _>>()?,
            )
        };
        Ok(Some(Self { sides, references: references.len(), walls }))
    }

    /// The rows of the table, and its columns if they are others.
    pub(super) fn rows_and_columns(&self) -> (Vec<Side<'_>>, Option<Vec<Side<'_>>>) {
        let mut rows: Vec<Side> = match &self.sides {
            Sides::Images(images) | Sides::Matrix(_, images) => {
                images.iter().map(Side::from).collect()
            }
            Sides::Points(sets) => sets.iter().map(Side::from).collect(),
        };
        let columns = (self.references > 0).then(|| rows.split_off(rows.len() - self.references));
        (rows, columns)
    }

    pub(super) fn solve(&self, options: &Options, progress: &Progress) -> Result<Solution, Error> {
        let say = |line: std::fmt::Arguments| progress.say(line);
        let writes = |option: &str| options.get::<PathBuf>(option).is_some();
        let settings = Settings {
            walls: self.walls.as_ref(),
            progress: Some(&say),
            skip_potentials: !writes("potential"),
            ..options::settings(options)
        };
        let (rows, columns) = self.rows_and_columns();
        let plan = match (&self.sides, &rows[..], &columns) {
            (Sides::Matrix(costs, masses), ..) => {
                matrix_transport(costs, masses.first(), masses.last(), settings)?
            }
            (_, &[from, to], None)
                if !options::OUTPUT_FILES.iter().any(|option| writes(option)) =>
            {
                return Ok(Solution(Answer::Distance(distance(from, to, settings)?)));
            }
            (_, &[from, _], None) if writes("picture") && !is_flat(from) => {
                return Err(Error::Usage(
                    "--picture draws only flat images, and points in the plane".into(),
                ));
            }
            (_, &[from, to], None) => transport(from, to, settings)?,
            _ => {
                return Ok(Solution(Answer::Table(pairwise(&rows, columns.as_deref(), settings)?)));
            }
        };
        let shows_moves = writes("plan") || writes("picture") && plan.flow().is_none();
        let moves = if shows_moves { plan.moves()? } else { Vec::new() };
        let spacing =
            settings.cell_size(rows.first().map_or(0, |from| from.masses().shape().len()));
        let Settings { keep_mass, price, .. } = settings;
        Ok(Solution(Answer::Pair(Box::new(Pair { plan, moves, spacing, keep_mass, price }))))
    }
}

fn is_flat(side: Side) -> bool {
    match side {
        Side::Image(image) => image.shape().len() <= 2,
        Side::Points(points) => points.dimensions() == 2,
    }
}
