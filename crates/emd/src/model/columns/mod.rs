//! Decides which columns of some tables are the coordinates and the masses, and matches them by name.

mod header;

use solver_support::quoted;

use self::header::Header;
use super::array::Array;
use super::builder::Builder;
use super::names::{Role, key};
use super::points::Points;
use super::table::Table;
use crate::error::{Error, Value, bad, refusal};
use crate::metric::Metric;
use crate::settings::Settings;

/// A table, and the columns that are taken from it.
struct Choice<'a> {
    table: &'a Table,
    header: Header<'a>,
    roles: Vec<Role>,
    coordinates: Vec<usize>,
    /// The same before they were matched.
    given: Vec<usize>,
    mass: Option<usize>,
}

/// The points of each table, with their coordinates in one order. Columns are numbered from `base`.
pub fn points(tables: &[Table], settings: Settings, base: usize) -> Result<Vec<Points>, Error> {
    ensure_no_header_is_data(tables)?;
    let mut choices = tables
        .iter()
        .map(|table| Choice::new(table, settings, base))
        .collect::<Result<Vec<_>, _>>()?;
    let mut names = Vec::new();
    if let Some(first) = choices.iter().position(|choice| choice.names().is_some()) {
        let mut leader = choices.remove(first);
        let is_turned = leader.put_latitude_first();
        if settings.columns.is_empty() {
            leader.ensure_order_is_clear(
                settings.metric,
                is_turned && choices.iter().any(|choice| choice.names().is_none()),
            )?;
        }
        for choice in &mut choices {
            choice.follow(&leader, is_turned, settings.columns.is_empty())?;
        }
        names = leader.names().unwrap_or_default();
        choices.insert(first, leader);
    }
    choices.iter().map(|choice| choice.points(&names)).collect()
}

/// One such row may be a point, but two are very likely headers.
fn ensure_no_header_is_data(tables: &[Table]) -> Result<(), Error> {
    let mut doubtful = tables
        .iter()
        .filter(|table| table.may_open_with_header)
        .map(|table| table.numbers.name().escape_debug());
    let (Some(first), Some(second)) = (doubtful.next(), doubtful.next()) else { return Ok(()) };
    let cause = format!("{first} and {second} both open with a row that counts like a header");
    Err(or_header(refusal(cause)))
}

pub fn or_header(error: Error) -> Error {
    error.or("header", Value::Name("yes"), "if it is one").or(
        "header",
        Value::Name("no"),
        "if it is a point",
    )
}

impl<'a> Choice<'a> {
    fn new(table: &'a Table, settings: Settings, base: usize) -> Result<Self, Error> {
        // Words under a bare `x` or `lat` are bad cells, and not a column of text.
        let is_place =
            |name: &str| Role::of(name).is_coordinate() && name.chars().all(char::is_alphabetic);
        let is_numeric = |&at: &usize| {
            let column = &table.columns[at];
            column.name.as_deref().is_some_and(is_place)
                || !column.is_text() && !column.has_row_names
        };
        let role = |at: usize| {
            table.columns[at]
                .name
                .as_deref()
                .filter(|_| is_numeric(&at))
                .map_or(Role::Unknown, Role::of)
        };
        let roles = (0..table.columns.len()).map(role).collect();
        let mut choice = Self {
            table,
            header: Header { table, base },
            roles,
            coordinates: Vec::new(),
            given: Vec::new(),
            mass: None,
        };
        let numeric = Vec::from_iter((0..table.columns.len()).filter(is_numeric));
        choice.mass =
            match settings.mass.map(|wanted| choice.header.find(wanted)).transpose()?.as_deref() {
                Some(&[mass]) => Some(mass),
                Some(_) => return Err(choice.header.refuse("expected one column for the masses")),
                None => numeric.last().copied().filter(|_| settings.weighted),
            };
        for wanted in settings.columns {
            choice.coordinates.extend(choice.header.find(wanted)?);
        }
        if settings.columns.is_empty() {
            choice.coordinates.extend(numeric.iter().filter(|&&at| Some(at) != choice.mass));
        }
        let mut taken = Vec::from_iter(choice.coordinates.iter().copied().chain(choice.mass));
        taken.sort_unstable();
        if let Some(twice) = taken.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(choice
                .header
                .refuse(format_args!("{} is taken twice", choice.header.describe(twice[0]))));
        }
        if choice.coordinates.is_empty() {
            return Err(choice.header.refuse("no column of numbers is left for the coordinates"));
        }
        if settings.weighted && settings.mass.is_none() {
            choice.ensure_mass_is_last(&numeric)?;
        }
        if settings.columns.is_empty() {
            choice.ensure_all_are_coordinates()?;
        }
        choice.given = choice.coordinates.clone();
        Ok(choice)
    }

    fn ensure_mass_is_last(&self, numeric: &[usize]) -> Result<(), Error> {
        let Some(last) = self.mass.filter(|&last| self.roles[last] != Role::Mass) else {
            return Ok(());
        };
        let named = numeric.iter().find(|&&at| self.roles[at] == Role::Mass);
        if named.is_none() && !self.roles[last].is_angle() && self.roles[last] != Role::Label {
            return Ok(());
        }
        let error = self.header.refuse(format_args!(
            "{} comes last, but may not be the mass",
            self.header.describe(last)
        ));
        Err(error.or(
            "mass",
            named.map_or(Value::Chosen("NAME"), |&at| self.header.spelled(&[at])),
            "to say which is",
        ))
    }

    /// Beside the names of a place, any other column is in doubt. Elsewhere, one that is named like a
    /// mass or a label is, and one that counts the rows.
    fn ensure_all_are_coordinates(&self) -> Result<(), Error> {
        let roles = Vec::from_iter(self.coordinates.iter().map(|&at| self.roles[at]));
        let has_angles = [Role::Latitude, Role::Longitude].iter().all(|role| roles.contains(role));
        let has_place = Role::name_a_place(&roles);
        let is_sure = |&at: &usize| match self.roles[at] {
            role if has_angles => {
                role.is_angle() && self.roles.iter().position(|&own| own == role) == Some(at)
            }
            role if has_place => role.is_coordinate(),
            role => role.is_coordinate() || role == Role::Unknown && !self.numbers_the_rows(at),
        };
        let (sure, doubtful): (Vec<usize>, Vec<usize>) =
            self.coordinates.iter().partition(|at| is_sure(at));
        let Some(&first) = doubtful.first().filter(|_| self.coordinates.len() > 1) else {
            return Ok(());
        };
        let mut error = self
            .header
            .refuse(format_args!("{} may be no coordinate", self.header.describe(first)));
        if !sure.is_empty() {
            error = error.or("columns", self.header.spelled(&sure), "to take only those");
        }
        if doubtful.len() == 1
            && self.mass.is_none()
            && self.roles[first] != Role::Label
            && !self.numbers_the_rows(first)
        {
            error = error.or("mass", self.header.spelled(&[first]), "if it is the mass");
        }
        Err(if has_angles {
            error
        } else {
            error.or("columns", self.header.spelled(&self.coordinates), "to take all")
        })
    }

    /// Under a name, rising whole numbers beside decimals are enough.
    fn numbers_the_rows(&self, at: usize) -> bool {
        let Table { numbers, columns, .. } = self.table;
        let down =
            |at: usize| (at..numbers.cells()).step_by(columns.len()).map(|cell| numbers.real(cell));
        let is_whole = |at: usize| down(at).all(|number| number.fract() == 0.0);
        let rises = || numbers.shape[0] >= 5 && down(at).is_sorted_by(|a, b| a < b) && is_whole(at);
        columns[at].is_a_count
            || columns[at].name.is_some()
                && rises()
                && !self.coordinates.iter().all(|&other| is_whole(other))
    }

    /// Says whether the coordinates were a longitude and then a latitude.
    fn put_latitude_first(&mut self) -> bool {
        let is_turned =
            self.coordinates.iter().map(|&at| self.roles[at]).eq([Role::Longitude, Role::Latitude]);
        if is_turned {
            self.coordinates.reverse();
        }
        is_turned
    }

    /// Unnamed places come latitude first, but maps call the longitude x.
    fn ensure_order_is_clear(
        &self,
        metric: Option<Metric>,
        has_unnamed_partner: bool,
    ) -> Result<(), Error> {
        let &[first, second] = &self.coordinates[..] else { return Ok(()) };
        if has_unnamed_partner {
            let numbers = [second, first].map(|at| (at + self.header.base).to_string());
            let error = self
                .header
                .refuse("its longitude comes first, and another table does not name its columns");
            return Err(error.or(
                "columns",
                Value::Columns(numbers.into()),
                "if they are the same there",
            ));
        }
        if metric != Some(Metric::GreatCircle) || self.roles[first] != Role::X {
            return Ok(());
        }
        let error = self.header.refuse(format_args!(
            "the latitude comes first, but {} may be the longitude",
            self.header.describe(first)
        ));
        Err(error.or("columns", self.header.spelled(&[second, first]), "if it is").or(
            "columns",
            self.header.spelled(&[first, second]),
            "if not",
        ))
    }

    /// Takes the order of the first table that has names, which may have been `turned`.
    fn follow(&mut self, leader: &Self, is_turned: bool, goes_by_name: bool) -> Result<(), Error> {
        let count = self.coordinates.len();
        if count != leader.coordinates.len() && self.names().is_none()
            || count == 1 && leader.coordinates.len() == 1
        {
            return self.ensure_units(leader);
        }
        let keys = |choice: &Self| {
            choice.names().map(|names| Vec::from_iter(names.iter().map(|name| key(name))))
        };
        let wanted = keys(leader).unwrap_or_default();
        let mut own =
            Vec::from_iter(keys(self).into_iter().flatten().zip(self.coordinates.clone()));
        let has_names = !own.is_empty();
        let take = |wanted: &String| {
            own.iter().position(|(key, _)| key == wanted).map(|place| own.remove(place).1)
        };
        let is_on_globe = leader.coordinates.iter().all(|&at| leader.roles[at].is_angle());
        match wanted.iter().map(take).collect::<Option<Vec<_>>>() {
            Some(matched) if matched.len() == count && (goes_by_name || is_on_globe) => {
                self.coordinates = matched
            }
            _ if has_names && goes_by_name => {
                let theirs = format!(
                    "{} in {}",
                    leader.header.list(&leader.coordinates),
                    leader.table.numbers.name().escape_debug()
                );
                let error = bad(
                    self.table.numbers.name(),
                    format_args!(
                        "its coordinates are {}, but they are {theirs}",
                        self.header.list(&self.coordinates)
                    ),
                );
                return Err(match self.coordinates == leader.coordinates {
                    true => error.or(
                        "columns",
                        self.header.numbered(&self.coordinates),
                        "to match them by their places",
                    ),
                    false => {
                        error.or("columns", Value::Chosen("NAMES"), "to take those that they share")
                    }
                });
            }
            _ if is_turned => self.coordinates.reverse(),
            _ => _ = self.put_latitude_first(),
        }
        self.ensure_units(leader)
    }

    fn ensure_units(&self, leader: &Self) -> Result<(), Error> {
        for (&own, &theirs) in self.coordinates.iter().zip(&leader.coordinates) {
            if let (Some(unit), Some(other)) =
                (&self.table.columns[own].unit, &leader.table.columns[theirs].unit)
                && unit != other
                && !self.roles[own].is_angle()
            {
                let [unit, other] = [unit, other].map(|unit| quoted(unit.as_bytes()));
                let cause = format!(
                    "{} is in {unit}, but in {other} in {}; convert one",
                    self.header.describe(own),
                    leader.table.numbers.name().escape_debug()
                );
                return Err(bad(self.table.numbers.name(), cause));
            }
        }
        Ok(())
    }

    fn points(&self, names: &[String]) -> Result<Points, Error> {
        let Table { numbers, columns, .. } = self.table;
        let flaws = self
            .coordinates
            .iter()
            .chain(&self.mass)
            .filter_map(|&at| Some((columns[at].flaw.as_ref()?, at)));
        if let Some(((row, found), at)) = flaws.min_by_key(|((row, _), at)| (*row, *at)) {
            let place = format!("point {}, {}", row + 1, self.header.describe(at));
            let error =
                bad(numbers.name(), format_args!("{place}: expected a number, found {found}"));
            let others = Vec::from_iter(
                self.coordinates.iter().copied().filter(|&other| columns[other].flaw.is_none()),
            );
            let is_spare =
                !others.is_empty() && !self.roles[at].is_coordinate() && Some(at) != self.mass;
            return Err(if is_spare {
                error.or("columns", self.header.spelled(&others), "if it is no coordinate")
            } else {
                error
            });
        }
        let rows = numbers.shape[0];
        let part = |shape: &[u64], chosen: &[usize]| {
            let cells = (0..rows)
                .flat_map(|row| chosen.iter().map(move |at| numbers.get(row * columns.len() + at)));
            Ok::<_, Error>(Array {
                has_rounded: numbers.has_rounded,
                ..Builder::collect(numbers.name(), shape, cells)?
            })
        };
        let masses = self.mass.map(|mass| part(&[rows as u64], &[mass])).transpose()?;
        let mut points = Points::from_arrays(
            part(&[rows as u64, self.coordinates.len() as u64], &self.coordinates)?,
            masses,
        )?;
        points.names =
            Vec::from_iter(names.iter().filter(|_| names.len() == points.dimensions()).cloned());
        if self.coordinates != self.given {
            points.given_order = self
                .coordinates
                .iter()
                .filter_map(|at| self.given.iter().position(|given| given == at))
                .collect();
        }
        Ok(points)
    }

    /// Those of the coordinates, if they all have one.
    fn names(&self) -> Option<Vec<String>> {
        self.coordinates.iter().map(|&at| self.table.columns[at].name.clone()).collect()
    }
}
