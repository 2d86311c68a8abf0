//! City-block transport as a general minimum-cost flow, with an edge each way between open cells
//! that share a side. With a price, a hub takes or gives any amount at each cell.

use std::cmp::Reverse;

use solver_graph::flow::{FlowEdge, FlowError, min_cost_flow, verify_min_cost_flow};
use solver_graph::petgraph::graph::{DiGraph, EdgeReference, NodeIndex};
use solver_graph::petgraph::unionfind::UnionFind;
use solver_judge::{Error, ensure_memory};

use super::{Flow, Walls};
use crate::amounts::{AGREEMENT, Amounts, GRID_BITS, PRICED_AGREEMENT, Unit};
use crate::image::Image;
use crate::number::Number;
use crate::plan::Settings;

/// For the graph, the solver's copies of it and the result.
const EDGE_BYTES: u64 = 160;
/// Costs are counted in the largest unit that makes them whole, if that is at least one part in
/// this many of the smallest spacing. Small costs are the faster to solve.
const SIMPLE_PARTS: u32 = 1000;
/// Otherwise they are rounded to this share of it.
const FINE_UNIT: f64 = 1.0 / (1u64 << 36) as f64;
const LARGEST_COST: f64 = (1u64 << 62) as f64;

pub fn solve_bytes(image: &Image) -> u64 {
    EDGE_BYTES * (2 * (image.shape.len() + 1) * image.masses.len()) as u64
}

/// A cell and its next neighbour along an axis.
struct Step {
    axis: usize,
    ends: [u32; 2],
}

pub fn solve(
    images: [&Image; 2],
    spacing: &[f64],
    walls: Option<&Walls>,
    settings: Settings,
) -> Result<Flow, Error> {
    ensure_memory(solve_bytes(images[0]))?;
    let cells = images[0].masses.len();
    let open = Vec::from_iter(
        (0..cells as u32).filter(|&cell| !walls.is_some_and(|walls| walls.blocks(cell as usize))),
    );
    let steps = steps(images[0], walls);
    let basins = basins(cells, &open, &steps);
    let order = basins.concat();
    let mut amounts = Amounts::new(images, [&order, &order], settings, GRID_BITS)?;
    let excesses = balance(&mut amounts, &basins, images, settings)?;

    // No path is as long as this, so at any higher price only the basins' excesses are made or destroyed.
    let longest = cells as f64 * spacing.iter().copied().fold(0.0, f64::max);
    let price = settings
        .price
        .filter(|&price| price < longest || excesses.iter().any(|&excess| excess != 0));
    let capped = price.map(|price| price.min(longest));
    let unit = cost_unit(spacing, capped);
    let whole = |cost: f64| (cost / unit).round() as i64;

    let mut graph = DiGraph::<i64, i64>::with_capacity(cells + 1, 2 * steps.len());
    (0..cells).for_each(|cell| _ = graph.add_node(amounts.sides[0][cell] - amounts.sides[1][cell]));
    let hub = graph.add_node(-excesses.iter().sum::<i64>()).index() as u32;
    let spokes =
        capped.iter().flat_map(|&price| open.iter().map(move |&cell| ([cell, hub], price)));
    for ([a, b], cost) in steps.iter().map(|step| (step.ends, spacing[step.axis])).chain(spokes) {
        graph.extend_with_edges([(a, b, whole(cost)), (b, a, whole(cost))]);
    }
    let (supply, terms) = (
        |node: NodeIndex| graph[node],
        |edge: EdgeReference<i64>| FlowEdge::uncapped(*edge.weight()),
    );
    let best = min_cost_flow(&graph, supply, terms).map_err(|error| match error {
        FlowError::Cancelled => Error::Interrupted,
        other => Error::fault(other),
    })?;
    verify_min_cost_flow(&graph, supply, terms, &best).map_err(Error::fault)?;

    let mut net = best.flows.chunks(2).map(|both| both[0] - both[1]);
    let (mut along, mut lengths) = (vec![vec![0; cells]; spacing.len()], vec![0; spacing.len()]);
    for (step, amount) in steps.iter().zip(&mut net) {
        along[spacing.len() - 1 - step.axis][step.ends[0] as usize] = amount;
        lengths[step.axis] += u128::from(amount.unsigned_abs());
    }
    let unmatched = net.map(|amount| u128::from(amount.unsigned_abs())).sum();
    let terms = Vec::from_iter(
        spacing.iter().copied().zip(lengths).chain(price.map(|price| (price, unmatched))),
    );

    let mut potentials = vec![0.0; cells];
    for (basin, excess) in basins.iter().zip(excesses) {
        // The solver's potentials rise along the flow, and ours fall.
        let highest = basin.iter().map(|&cell| best.potentials[cell as usize]).max();
        let base = highest.filter(|_| price.is_none()).unwrap_or(best.potentials[hub as usize]);
        let lift = price.map_or(0.0, |price| (price - longest).max(0.0) * excess.signum() as f64);
        for &cell in basin {
            potentials[cell as usize] =
                (base - best.potentials[cell as usize]) as f64 * unit + lift;
        }
    }
    Ok(Flow { distance: total(&terms, amounts.unit), along, unit: amounts.unit, potentials })
}

fn steps(image: &Image, walls: Option<&Walls>) -> Vec<Step> {
    let (mut steps, strides) = (Vec::new(), image.strides());
    for cell in 0..image.masses.len() {
        for (axis, _) in
            image.position(cell).enumerate().filter(|&(axis, at)| at + 1 < image.shape[axis])
        {
            let ends = [cell, cell + strides[axis]];
            if !walls.is_some_and(|walls| ends.iter().any(|&end| walls.blocks(end))) {
                steps.push(Step { axis, ends: ends.map(|end| end as u32) });
            }
        }
    }
    steps
}

/// The cells of each connected set of open cells.
fn basins(cells: usize, open: &[u32], steps: &[Step]) -> Vec<Vec<u32>> {
    let mut sets = UnionFind::new(cells);
    steps.iter().for_each(|step| _ = sets.union(step.ends[0], step.ends[1]));
    let (mut basins, mut numbers) = (Vec::<Vec<u32>>::new(), vec![None; cells]);
    for &cell in open {
        let number = *numbers[sets.find_mut(cell) as usize].get_or_insert(basins.len());
        basins.resize_with(basins.len().max(number + 1), Vec::new);
        basins[number].push(cell);
    }
    basins
}

/// Scales away any difference within a basin that comes from rounding, and returns those that remain.
fn balance(
    amounts: &mut Amounts,
    basins: &[Vec<u32>],
    images: [&Image; 2],
    settings: Settings,
) -> Result<Vec<i64>, Error> {
    let tolerance = if settings.price.is_some() { PRICED_AGREEMENT } else { AGREEMENT };
    let mut totals = Vec::new();
    for basin in basins {
        let mut both = amounts
            .sides
            .each_ref()
            .map(|side| basin.iter().map(|&cell| side[cell as usize]).sum::<i64>());
        let (larger, smaller) = (usize::from(both[0] < both[1]), both[0].min(both[1]));
        let is_rounding = (both[larger] - smaller - 2) as f64 <= tolerance * both[larger] as f64;
        if matches!(amounts.unit, Unit::Rounded(_)) && is_rounding && both[larger] > smaller {
            let (mut running, mut given) = (0, 0);
            for &cell in basin {
                let amount = &mut amounts.sides[larger][cell as usize];
                running += i128::from(*amount);
                *amount = (running * i128::from(smaller) / i128::from(both[larger])) as i64 - given;
                given += *amount;
            }
            both = [smaller; 2];
        }
        totals.push(both);
    }
    let excesses = Vec::from_iter(totals.iter().map(|[has, needs]| has - needs));
    if settings.price.is_some() || excesses.iter().all(|&excess| excess == 0) {
        return Ok(excesses);
    }
    let [fullest, emptiest] = [1, -1].map(|sign| {
        let basin =
            (0..basins.len()).min_by_key(|&basin| Reverse(sign * excesses[basin])).unwrap_or(0);
        let [has, needs] =
            totals[basin].map(|amount| Number::tidied(amounts.unit.mass(amount as f64)));
        format!(
            "the one with {} holds {has} and {needs}",
            images[0].describe(basins[basin][0] as usize)
        )
    });
    let [from, to] = images.map(|image| image.name.escape_debug());
    let scaled = if settings.keep_mass { "" } else { ", each scaled to a total of 1" };
    Err(Error::Usage(format!(
        "the walls part basins whose masses differ in {from} and {to}{scaled}: {fullest}, and {emptiest}; \
         give a price, to let mass be made or destroyed"
    )))
}

/// The real cost that the solver counts as 1.
fn cost_unit(spacing: &[f64], price: Option<f64>) -> f64 {
    let (costs, smallest) =
        (|| spacing.iter().copied().chain(price), spacing.iter().copied().fold(f64::MAX, f64::min));
    let is_whole = |count: f64| (count - count.round()).abs() <= 4.0 * f64::EPSILON * count;
    let mut simple = (1..=SIMPLE_PARTS).map(|parts| smallest / f64::from(parts));
    let unit = simple
        .find(|unit| costs().all(|cost| is_whole(cost / unit)))
        .unwrap_or(FINE_UNIT * smallest);
    costs().map(|cost| cost / LARGEST_COST).fold(unit, f64::max)
}

/// Of costs and their amounts. It is exact if they are all whole.
fn total(terms: &[(f64, u128)], unit: Unit) -> Number {
    let exact =
        terms.iter().try_fold(0u128, |sum, &(cost, amount)| match (Number::of_real(cost), unit) {
            (Number::Whole(cost), Unit::One) => sum.checked_add(cost.checked_mul(amount)?),
            _ => None,
        });
    let real = || {
        Number::tidied(terms.iter().map(|&(cost, amount)| cost * unit.mass(amount as f64)).sum())
    };
    exact.map_or_else(real, Number::Whole)
}
