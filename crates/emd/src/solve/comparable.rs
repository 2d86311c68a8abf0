//! The one place that decides whether sides can be compared.

use crate::error::{Error, Value, bad, refusal};
use crate::metric::Metric;
use crate::model::{Image, Points, Side};
use crate::settings::Settings;

pub fn ensure(sides: &[Side], settings: Settings) -> Result<(), Error> {
    settings.ensure_valid()?;
    for &side in sides {
        match side {
            Side::Image(image) => ensure_image_suits(image, settings)?,
            Side::Points(points) => ensure_points_suit(points, settings)?,
        }
    }
    sides.iter().try_for_each(|&side| ensure_alike(sides[0], side))
}

fn ensure_image_suits(image: &Image, settings: Settings) -> Result<(), Error> {
    let axes = image.shape().len();
    let sizes = settings.spacing.len();
    if let ([_, _, channels @ (3 | 4)], 0 | 1) = (image.shape(), sizes) {
        let cause = format!(
            "its last axis has {channels} cells, like a colour picture's, which must be made grey"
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
    if settings.metric_for(image.into()) != Metric::CityBlock {
        Points::ensure_few_cells(image)?;
    }
    settings.walls.map_or(Ok(()), |walls| image.ensure_shape_of(walls.array()))
}

fn ensure_points_suit(points: &Points, settings: Settings) -> Result<(), Error> {
    if settings.walls.is_none() && settings.spacing.is_empty() {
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
