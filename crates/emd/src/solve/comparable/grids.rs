//! Images are compared cell by cell, so whatever they say about their cells' places must agree.

use solver_support::quoted;

use crate::error::{Error, Value, bad};
use crate::globe::degree_at;
use crate::metric::Metric;
use crate::model::names::key;
use crate::model::{Array, Axis, Labels};
use crate::number::Number;
use crate::settings::Settings;

/// Places agree within this share of a step, as one grid may have them in single precision.
const NEAR: f64 = 0.01;
/// Cells are square if their sides differ by at most this share.
const SQUARE: f64 = 1e-4;

/// Each grid is held to the first that says anything of the kind. All have one shape.
pub fn ensure_aligned(grids: &[&Array]) -> Result<(), Error> {
    let systems = |own: &[Option<String>; 3], theirs: &[Option<String>; 3]| {
        let shared =
            own.iter().zip(theirs).find_map(|(own, theirs)| own.as_ref().zip(theirs.as_ref()));
        let [own, theirs] =
            [own, theirs].map(|system| system.iter().flatten().next().cloned().unwrap_or_default());
        shared.is_none_or(|(own, theirs)| own != theirs).then_some([
            "its reference system".into(),
            own,
            theirs,
        ])
    };
    hold(
        grids,
        |grid| Some(&grid.layout.system).filter(|system| system.iter().any(Option::is_some)),
        systems,
    )?;
    let anchors = |own: &Vec<f64>, theirs: &Vec<f64>| {
        let agree = own.len() == theirs.len()
            && own
                .iter()
                .zip(theirs)
                .all(|(own, theirs)| (own - theirs).abs() <= 1e-9 * own.abs().max(1.0));
        (!agree).then(|| ["its grid".into(), "turned or placed one way".into(), "another".into()])
    };
    hold(grids, |grid| grid.layout.is_geotiff.then_some(&grid.layout.anchors), anchors)?;
    for axis in 0..grids.first().map_or(0, |grid| grid.shape().len()) {
        let names = |own: &String, theirs: &String| {
            (key(own) != key(theirs))
                .then(|| [format!("the name of axis {axis}"), own.clone(), theirs.clone()])
        };
        hold(grids, |grid| grid.layout.axes.get(axis)?.name.as_ref(), names)?;
        let labels = |own: &Axis, theirs: &Axis| {
            let (place, own, theirs) = first_difference(own, theirs)?;
            let along = grids[0].axis_names()[axis];
            let is_map = grids.iter().any(|grid| grid.layout.is_geotiff);
            Some([
                if is_map {
                    format!("the centre of {along} {}", place + 1)
                } else {
                    format!("label {place} of axis {axis}")
                },
                own,
                theirs,
            ])
        };
        hold(
            grids,
            |grid| grid.layout.axes.get(axis).filter(|axis| axis.labels != Labels::None),
            labels,
        )?;
    }
    Ok(())
}

/// `difference` gives what differs, and how it is in each of the two.
fn hold<'a, T: 'a>(
    grids: &[&'a Array],
    said: impl Fn(&'a Array) -> Option<&'a T>,
    difference: impl Fn(&T, &T) -> Option<[String; 3]>,
) -> Result<(), Error> {
    let mut saying = grids.iter().filter_map(|&grid| Some((grid, said(grid)?)));
    let Some((first, theirs)) = saying.next() else { return Ok(()) };
    let Some((grid, [what, own, theirs])) =
        saying.find_map(|(grid, own)| Some((grid, difference(own, theirs)?)))
    else {
        return Ok(());
    };
    let fix = match grid.layout.is_geotiff {
        true => "put both on one grid, for example with `rio warp FILE OUT --like OTHER`",
        false => "align them, or compare by position with `.to_numpy()`",
    };
    let [own, theirs] = [own, theirs].map(|text| quoted(text.as_bytes()));
    Err(bad(
        grid.name(),
        format_args!("{what} is {own}, but {theirs} in {}; {fix}", first.name().escape_debug()),
    ))
}

fn first_difference(own: &Axis, theirs: &Axis) -> Option<(usize, String, String)> {
    let text = |axis: &Axis, place: usize| match &axis.labels {
        Labels::Words(words) => words.get(place).cloned(),
        _ => axis.centres().get(place).map(|&centre| Number::of_real(centre).to_string()),
    };
    let steps = own.centres().windows(2).map(|pair| (pair[1] - pair[0]).abs());
    let slack = steps.reduce(f64::min).map(|step| NEAR * step);
    let is_near = |place: usize| match (own.centres().get(place), theirs.centres().get(place)) {
        (Some(own), Some(theirs)) => (own - theirs).abs() <= slack.unwrap_or(1e-7 * own.abs()),
        _ => false,
    };
    let mut labels = (0..)
        .filter(|&place| !is_near(place))
        .map_while(|place| Some((place, text(own, place)?, text(theirs, place)?)));
    labels.find(|(_, own, theirs)| own != theirs)
}

/// With no spacing every step costs 1, which is right only for square cells on a flat map.
pub fn ensure_steps_are_known(grids: &[&Array], settings: Settings) -> Result<(), Error> {
    let map = grids.iter().find_map(|&grid| Some((grid, grid.layout.angles()?)));
    match (settings.metric == Some(Metric::GreatCircle), map) {
        (true, None) if !grids.is_empty() => Err(bad(
            grids[0].name(),
            "great circles need points, or a map whose grid is in degrees",
        )),
        (true, Some((grid, [rows, columns])))
            if grid.shape()[rows] * grid.shape()[columns] < grid.cells() =>
        {
            Err(bad(
                grid.name(),
                "great circles need a map with no axis but latitude and longitude",
            ))
        }
        (true, _) => Ok(()),
        (false, _) if !settings.spacing.is_empty() => Ok(()),
        (false, Some((grid, angles))) => Err(in_degrees(grid, angles)),
        (false, None) => grids.iter().try_for_each(|grid| ensure_square(grid)),
    }
}

fn in_degrees(grid: &Array, [latitudes, longitudes]: [usize; 2]) -> Error {
    let axes = &grid.layout.axes;
    let middle = axes[latitudes].centres()[grid.shape()[latitudes] / 2];
    let kilometres = |axis: usize| {
        Number::rounded(
            axes[axis].step().unwrap_or(1.0).abs()
                * degree_at(middle)[usize::from(axis == longitudes)],
            4,
        )
        .to_f64()
    };
    bad(grid.name(), "its grid is in degrees, so its cells are not square")
        .or("metric", Value::Name("greatcircle"), "for kilometres along the globe")
        .or(
            "spacing",
            Value::Numbers((0..axes.len()).map(kilometres).collect()),
            "to take it as flat, in kilometres",
        )
}

fn ensure_square(grid: &Array) -> Result<(), Error> {
    let axes = &grid.layout.axes;
    for (number, axis) in axes.iter().enumerate() {
        let Some(step) = axis.step() else { continue };
        if !axis
            .centres()
            .windows(2)
            .all(|pair| (pair[1] - pair[0] - step).abs() < NEAR * step.abs())
        {
            let cause = format!(
                "the labels of axis {number} are not evenly spaced, so its cells may be meant as points"
            );
            return Err(bad(grid.name(), cause).or(
                "spacing",
                Value::Numbers(vec![1.0; axes.len()]),
                "to let every step cost 1",
            ));
        }
    }
    let steps = Vec::from_iter(axes.iter().filter_map(Axis::step).map(f64::abs));
    if steps.iter().all(|step| (step / steps[0] - 1.0).abs() <= SQUARE) {
        return Ok(());
    }
    let sizes =
        axes.iter().map(|axis| Number::rounded(axis.step().map_or(steps[0], f64::abs), 7).to_f64());
    Err(bad(grid.name(), "its cells are not square").or(
        "spacing",
        Value::Numbers(sizes.collect()),
        "for the distance in its own unit",
    ))
}
