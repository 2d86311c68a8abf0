//! The one place that decides whether sides can be compared.

mod grids;

use crate::error::{Error, Value, bad, refusal};
use crate::metric::Metric;
use crate::model::names::Role;
use crate::model::{Array, Costs, Image, Points, Side};
use crate::number::{Number, Sum};
use crate::settings::Settings;

/// Decimal totals that differ by at most this share are the same.
const AGREEMENT: f64 = 1e-6;

/// Checks what holds for all the sides together, and returns their metric.
pub fn ensure(sides: &[Side], settings: Settings) -> Result<Metric, Error> {
    settings.ensure_valid()?;
    let mut grids = Vec::from_iter(settings.walls.map(|walls| walls.array()));
    let mut default = Metric::Euclidean;
    for &side in sides {
        match side {
            Side::Image(image) => {
                ensure_image_suits(image, settings)?;
                grids.push(image);
                default = Metric::CityBlock;
            }
            Side::Points(points) => {
                ensure_points_suit(points, settings)?;
                default = if points.is_on_globe() { Metric::GreatCircle } else { default };
            }
        }
    }
    sides.iter().try_for_each(|&side| ensure_alike(sides[0], side))?;
    grids::ensure_aligned(&grids)?;
    grids::ensure_steps_are_known(&grids, settings)?;
    Ok(settings.metric.unwrap_or(default))
}

/// Those of its rows and of its columns. Each must have one for each, along one axis.
pub fn masses_of_matrix(
    costs: &Costs,
    masses: [Option<&Image>; 2],
    settings: Settings,
) -> Result<[Array; 2], Error> {
    settings.ensure_valid()?;
    let matrix = costs.array();
    if settings.metric.is_some() || settings.has_walls() || !settings.spacing.is_empty() {
        return Err(bad(
            matrix.name(),
            "a matrix has its own costs, and takes no metric, spacing or walls",
        ));
    }
    let [a, b] = [(0, "rows"), (1, "columns")].map(|(side, noun)| {
        let count = matrix.shape()[side];
        match masses[side] {
            None => Ok(Array::ones(&format!("the {noun} of {}", matrix.name()), count)),
            Some(own) if own.cells() == count && own.shape().contains(&count) => {
                Ok(Array::clone(own))
            }
            Some(own) => Err(bad(
                own.name(),
                format_args!(
                    "expected a mass for each of the {count} {noun}, found the shape {:?}",
                    own.shape()
                ),
            )),
        }
    });
    let [a, b] = [a?, b?];
    ensure_pair([&a, &b], settings)?;
    Ok([a, b])
}

/// Checks what depends on the masses of one pair.
pub fn ensure_pair([from, to]: [&Array; 2], settings: Settings) -> Result<(), Error> {
    for (own, other) in [(from, to), (to, from)] {
        let is_lost =
            |&cell: &usize| own.unknown[cell] && other.real(cell) > 0.0 && !settings.blocks(cell);
        if let Some(cell) = (0..own.unknown.len())
            .filter(|_| settings.no_data.is_none() && !own.is_unknown_zero)
            .find(is_lost)
        {
            let cause = format!(
                "it has no data in cells where {} has mass, such as {}",
                other.name().escape_debug(),
                own.describe(cell)
            );
            return Err(bad(own.name(), cause).or_no_data());
        }
    }
    if settings.price.is_none() || settings.keep_mass || settings.scale {
        return Ok(());
    }
    let peak = from.peak().max(to.peak()).max(f64::MIN_POSITIVE);
    let [first, second] =
        [from, to].map(|side| side.scaled(true).map(|mass| mass / peak).sum::<Sum>().total());
    let are_whole = [from, to]
        .iter()
        .all(|side| (0..side.cells()).all(|cell| matches!(side.get(cell), Number::Whole(_))));
    if (first - second).abs() <= if are_whole { 0.5 / peak } else { AGREEMENT * first } {
        return Ok(());
    }
    let [first, second] = [(first, from), (second, to)].map(|(total, side)| {
        format!("{} in {}", Number::rounded(total * peak, 14), side.name().escape_debug())
    });
    let error =
        refusal(format_args!("there is a price, and the totals differ: {first}, and {second}"));
    Err(error.or("keep_mass", Value::On, "to pay for the difference").or(
        "scale",
        Value::On,
        "to scale each side to a total of 1 first",
    ))
}

fn ensure_image_suits(image: &Image, settings: Settings) -> Result<(), Error> {
    let axes = image.shape().len();
    let sizes = settings.spacing.len();
    if let ([channels @ (3 | 4), _, _] | [_, _, channels @ (3 | 4)], 0 | 1) = (image.shape(), sizes)
    {
        let cause = format!(
            "an outer axis has {channels} cells, like a colour picture's, which must be made grey"
        );
        return Err(bad(image.name(), cause).or(
            "spacing",
            Value::Numbers(settings.cell_size(3)),
            "if it is a volume",
        ));
    }
    if sizes > 1 && sizes != axes {
        return Err(bad(
            image.name(),
            format_args!("expected one spacing, or one for each of its {axes} axes, found {sizes}"),
        ));
    }
    if settings.metric.is_some_and(|metric| metric != Metric::CityBlock) {
        Points::ensure_few_cells(image)?;
    }
    settings.walls.map_or(Ok(()), |walls| image.ensure_shape_of(walls.array()))
}

fn ensure_points_suit(points: &Points, settings: Settings) -> Result<(), Error> {
    let has = |role| points.names().iter().any(|name| Role::of(name) == role);
    if settings.metric.is_none()
        && points.dimensions() > 2
        && has(Role::Latitude)
        && has(Role::Longitude)
    {
        let error = bad(
            points.masses().name(),
            "it has other coordinates beside a latitude and a longitude",
        );
        return Err(error.or(
            "metric",
            Value::Name("euclidean"),
            "to count degrees like the others' units",
        ));
    }
    if !settings.has_walls() && settings.spacing.is_empty() {
        return Ok(());
    }
    Err(bad(
        points.masses().name(),
        "points have their own coordinates, and no cells for walls or spacing",
    ))
}

fn ensure_alike(first: Side, other: Side) -> Result<(), Error> {
    let [first_name, other_name] = [first, other].map(|side| side.name().escape_debug());
    match (first, other) {
        (Side::Image(first), Side::Image(other)) => first.ensure_shape_of(other),
        (Side::Points(first), Side::Points(other)) if first.dimensions() == other.dimensions() => {
            Ok(())
        }
        (Side::Points(first), Side::Points(other)) => Err(refusal(format_args!(
            "the points differ in their number of coordinates: {} in {first_name}, and {} in {other_name}",
            first.dimensions(),
            other.dimensions()
        ))),
        _ => Err(refusal(format_args!(
            "one of {first_name} and {other_name} is an image, and the other is points"
        ))),
    }
}
