//! The c-transform: the greatest potentials that those of the other side allow.
//!
//! `u[i] = min(price, min over j of cost(i, j) - v[j])`

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use solver_graph::Control;
use solver_support::ensure_memory;

use super::comparable;
use super::frame::Frame;
use crate::engines::kd_order;
use crate::error::{Error, refusal};
use crate::metric::Metric;
use crate::model::{Ground, Image, Points};
use crate::settings::Settings;

/// A search passes over a gain of this share of a usual potential, so that ties cost no time.
const MARGIN: f64 = 1.0 / (1u64 << 46) as f64;

/// For each cell of both images, the rate at which mass that is added there changes the total cost.
///
/// `potentials` are those of a [`Plan`](crate::Plan), with `-u` for the second image if it has only
/// `u`. They are that rate already where a cell has mass, and are raised to it where a cell is empty.
///
/// # Errors
///
/// As for [`transport`](crate::transport), or a list does not have a number for each cell.
pub fn marginal_potentials(
    images: [&Image; 2],
    potentials: [&[f64]; 2],
    settings: Settings,
) -> Result<[Vec<f64>; 2], Error> {
    let metric = comparable::ensure(&images.map(Into::into), settings)?;
    let cells = images[0].cells();
    if potentials.iter().any(|side| side.len() != cells) {
        return Err(refusal("expected a potential for each cell"));
    }
    ensure_memory(128 * cells as u64)?;
    let spacing = settings.cell_size(images[0].shape().len());
    let mut raised = potentials.map(<[f64]>::to_vec);
    for (side, raised) in raised.iter_mut().enumerate() {
        let empty = Vec::from_iter(
            (0..cells as u32).filter(|&cell| images[side].real(cell as usize) == 0.0),
        );
        let holders = Vec::from_iter(
            (0..cells as u32).filter(|&cell| images[1 - side].real(cell as usize) > 0.0),
        );
        if empty.is_empty() {
            continue;
        }
        if metric == Metric::CityBlock {
            let greatest = by_steps(images[0], &holders, potentials[1 - side], settings);
            let reached =
                empty.iter().map(|&cell| cell as usize).filter(|&cell| greatest[cell].is_finite());
            reached.for_each(|cell| raised[cell] = greatest[cell]);
        } else {
            let map = Image::map_among(images, metric);
            let points =
                Points::of_cells(images[0], &Vec::from_iter(0..cells as u32), &spacing, map)?;
            let points = &*points.placed_for(metric)?;
            by_lines(
                [points; 2],
                [empty, holders],
                raised,
                potentials[1 - side],
                metric,
                settings.price,
            )?;
        }
    }
    Ok(raised)
}

/// Gives a potential to each point that has NaN. Where both sides have the same places, those of a true
/// metric are each other's opposites.
pub fn fill_idle(
    sides: [&Points; 2],
    metric: Metric,
    price: Option<f64>,
    [u, v]: [&mut [f64]; 2],
) -> Result<(), Error> {
    let [idle_sources, idle_sinks, sources, sinks] =
        [(&*u, true), (&*v, true), (&*u, false), (&*v, false)].map(|(side, is_idle)| {
            Vec::from_iter(
                (0..side.len() as u32).filter(|&point| side[point as usize].is_nan() == is_idle),
            )
        });
    by_lines([sides[1], sides[0]], [idle_sinks.clone(), sources], v, u, metric, price)?;
    if metric.obeys_triangle_inequality() && sides[0].coordinates() == sides[1].coordinates() {
        idle_sources.iter().for_each(|&point| u[point as usize] = 0.0 - v[point as usize]);
        return Ok(());
    }
    by_lines(sides, [idle_sources.clone(), sinks], u, v, metric, price)?;
    // No cost is negative, so two idle points agree if neither's potential is over 0.
    for (side, idle) in [(u, idle_sources), (v, idle_sinks)] {
        idle.iter().for_each(|&point| side[point as usize] = side[point as usize].min(0.0));
    }
    Ok(())
}

/// The same for a matrix: first the columns, against the rows with mass, and then the rows.
pub fn fill_idle_in_matrix(ground: Ground, price: Option<f64>, potentials: &mut [Vec<f64>]) {
    for side in [1, 0] {
        for point in 0..potentials[side].len() {
            if potentials[side][point].is_nan() {
                let bids = (0..)
                    .zip(&potentials[1 - side])
                    .map(|(other, theirs)| ground.cost_from(side, point as u32, other) - theirs);
                potentials[side][point] =
                    bids.chain(price).filter(|bid| bid.is_finite()).reduce(f64::min).unwrap_or(0.0);
            }
        }
    }
}

/// Sets the potentials of some points of the first side, from those of some of the second.
fn by_lines(
    sides: [&Points; 2],
    [wanted, known]: [Vec<u32>; 2],
    own: &mut [f64],
    others: &[f64],
    metric: Metric,
    price: Option<f64>,
) -> Result<(), Error> {
    if wanted.is_empty() || known.is_empty() {
        wanted.iter().for_each(|&point| own[point as usize] = price.unwrap_or(0.0));
        return Ok(());
    }
    let frame = Frame::around(sides, [&wanted, &known], metric, None);
    // Among a few others, a search gains nothing from neighbours.
    let wanted = if known.len() > 64 {
        kd_order(sides[0].coordinates(), sides[0].dimensions(), wanted)
    } else {
        wanted
    };
    let known = kd_order(sides[1].coordinates(), sides[1].dimensions(), known);
    // No cost in the frame is over 1, so a potential that is further below the median never counts.
    let usual = median(known.iter().map(|&point| others[point as usize]));
    let offsets = Vec::from_iter(
        known.iter().map(|&point| ((others[point as usize] - usual) / frame.cost).max(-2.0)),
    );
    let margin = MARGIN * median(offsets.iter().map(|offset| offset.abs()));
    let greatest = frame.context(&Control::current()).c_transform(
        &frame.coordinates(sides[0], &wanted),
        &frame.coordinates(sides[1], &known),
        &offsets,
        margin,
    )?;
    for (point, offset) in wanted.into_iter().zip(greatest) {
        own[point as usize] = (offset * frame.cost - usual).min(price.unwrap_or(f64::MAX));
    }
    Ok(())
}

fn median(numbers: impl Iterator<Item = f64>) -> f64 {
    let mut numbers = Vec::from_iter(numbers);
    let middle = numbers.len() / 2;
    *numbers.select_nth_unstable_by(middle, f64::total_cmp).1
}

/// A cell that waits for Dijkstra's method. The lowest is the greatest.
#[derive(PartialEq)]
struct Waiting(f64, usize);

impl Eq for Waiting {}

impl PartialOrd for Waiting {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Waiting {
    fn cmp(&self, other: &Self) -> Ordering {
        other.0.total_cmp(&self.0).then(other.1.cmp(&self.1))
    }
}

/// For every cell. It is infinite where no holder can be reached and there is no price.
fn by_steps(grid: &Image, holders: &[u32], others: &[f64], settings: Settings) -> Vec<f64> {
    let spacing = settings.cell_size(grid.shape().len());
    let mut greatest = vec![settings.price.unwrap_or(f64::INFINITY); grid.cells()];
    let mut waiting = BinaryHeap::from_iter(
        holders.iter().map(|&cell| Waiting(-others[cell as usize], cell as usize)),
    );
    while let Some(Waiting(own, cell)) = waiting.pop() {
        if own < greatest[cell] && !settings.blocks(cell) {
            greatest[cell] = own;
            let steps =
                grid.neighbours(cell).map(|(next, axis)| Waiting(own + spacing[axis], next));
            waiting.extend(steps.filter(|Waiting(own, next)| *own < greatest[*next]));
        }
    }
    greatest
}
