//! The cheapest among the largest matchings.
//!
//! Every largest matching pairs the crowded rows only with their own columns, and uses all of those
//! and all other rows (Dulmage and Mendelsohn). Those columns and those other rows are the cover.
//! So the task is to give each node of the cover a partner outside it, at least cost.

use super::adjacency::{Adjacency, Edge, FREE};
use super::auction::{self, Matched};
use super::largest::Largest;
use super::uneven;
use crate::control::Cancelled;

pub struct Solution {
    /// The places of the matching's edges, in any order.
    pub chosen: Vec<u32>,
    pub cost: i128,
    /// For the rows and for the columns: which are in the cover, and their potentials.
    pub cover: [Vec<bool>; 2],
    pub potentials: [Vec<i128>; 2],
}

pub fn solve(size: [usize; 2], edges: &[Edge]) -> Result<Solution, Cancelled> {
    let graph = Adjacency::new(size, edges);
    let largest = Largest::new(&graph)?;
    let cover = [
        (0..size[0] as u32).map(|row| !largest.is_crowded(row)).collect::<Vec<_>>(),
        largest.row_of.iter().map(|&row| row != FREE && largest.is_crowded(row)).collect(),
    ];
    let (least, most) = edges.iter().fold((i64::MAX, i64::MIN), |(least, most), edge| {
        (least.min(edge.cost), most.max(edge.cost))
    });
    // Either shortcut is two to five times as fast as the general case, and takes half the memory.
    let (chosen, potentials) = if least >= most {
        let edge = |&entry: &u32| graph.edges.get(entry as usize).copied();
        (
            largest.entry_of.iter().filter_map(edge).collect(),
            [vec![least.into(); size[0]], vec![0; size[1]]],
        )
    } else if size[0] == size[1] && !largest.entry_of.contains(&FREE) {
        auction::solve(&graph, edges, most.abs_diff(least))?
    } else {
        drop((graph, largest));
        match_cover(edges, &cover, most.max(0).abs_diff(least.min(0)))?
    };
    let cost = chosen.iter().map(|&edge| i128::from(edges[edge as usize].cost)).sum();
    Ok(Solution { chosen, cost, cover, potentials })
}

fn match_cover(edges: &[Edge], cover: &[Vec<bool>; 2], spread: u64) -> Result<Matched, Cancelled> {
    // The nodes of the cover become the rows, and all others the columns.
    let mut size = [0; 2];
    let numbers = cover.each_ref().map(|side| {
        let number = |&is_covered: &bool| {
            size[usize::from(!is_covered)] += 1;
            size[usize::from(!is_covered)] as u32 - 1
        };
        side.iter().map(number).collect::<Vec<u32>>()
    });
    let mut usable = Vec::with_capacity(edges.len());
    let mut origins = Vec::with_capacity(edges.len());
    for (origin, &Edge { row, column, cost }) in (0..).zip(edges) {
        let [a, b] = [numbers[0][row as usize], numbers[1][column as usize]];
        usable.push(match [cover[0][row as usize], cover[1][column as usize]] {
            // Such an edge is in no largest matching.
            [true, true] => continue,
            [true, _] => Edge { row: a, column: b, cost },
            _ => Edge { row: b, column: a, cost },
        });
        origins.push(origin);
    }
    let (chosen, found) = uneven::solve(size, &usable, spread)?;

    // The two parts were solved apart. Tilting the crowded one far enough suits the edges between
    // them.
    let widest = found.iter().flatten().map(|potential| potential.abs()).max().unwrap_or(0);
    let tilt = 2 * widest + i128::from(spread);
    let potentials = [(0, [tilt, 0]), (1, [0, -tilt])].map(|(side, tilts)| {
        let potential = |(&number, &is_covered): (&u32, &bool)| {
            found[usize::from(!is_covered)][number as usize] + tilts[usize::from(is_covered)]
        };
        numbers[side].iter().zip(&cover[side]).map(potential).collect()
    });
    Ok((chosen.into_iter().map(|edge| origins[edge as usize]).collect(), potentials))
}
