//! A connected graph in the plane, whose edges know the faces beside them.

use super::basins::Basins;
use crate::grid::side::{DOWN, LEFT, RIGHT, Side, UP, axis, faces_back};

pub const NONE: u32 = u32::MAX;

pub struct PlaneGraph {
    /// Each node's row and column. On a coarse graph, several nodes may have the same.
    pub places: Vec<[u32; 2]>,
    pub surplus: Vec<i64>,
    pub edges: Vec<Edge>,
    pub faces: usize,
}

/// It leads to the right, or downwards.
#[derive(Clone, Copy)]
pub struct Edge {
    pub ends: [u32; 2],
    /// The face whose boundary runs with it, and the one whose boundary runs against it.
    pub faces: [u32; 2],
    pub axis: u8,
}

/// What moves along an edge, and how far the potential falls.
#[derive(Clone, Copy, Default)]
pub struct Load {
    pub flow: i64,
    pub drop: i64,
}

impl PlaneGraph {
    /// Its edges are in the order of [`Basins::edges`].
    pub fn of(basins: &Basins, cells: &[u32], surplus: &[i64]) -> Self {
        let mut numbers = vec![[NONE; 2]; cells.len()];
        let mut edges = Vec::with_capacity(2 * cells.len());
        basins.edges(cells).for_each(|(cell, axis)| {
            let ends = [cell, basins.next(cell, 2 * axis)].map(|end| basins.ranks[end]);
            numbers[ends[0] as usize][axis] = edges.len() as u32;
            edges.push(Edge { ends, faces: [NONE; 2], axis: axis as u8 });
        });

        let mut faces = 0;
        for number in 0..edges.len() {
            for end in 0..2 {
                if edges[number].faces[end] == NONE {
                    let cell = cells[edges[number].ends[end] as usize] as usize;
                    let side = 2 * usize::from(edges[number].axis) + end;
                    walk_round(basins, cell, side, |owner, side| {
                        let edge = numbers[basins.ranks[owner] as usize][axis(side)];
                        edges[edge as usize].faces[usize::from(faces_back(side))] = faces as u32;
                    });
                    faces += 1;
                }
            }
        }
        let columns = basins.columns as u32;
        let places = cells.iter().map(|cell| [cell / columns, cell % columns]).collect();
        let surplus = cells.iter().map(|&cell| surplus[cell as usize]).collect();
        Self { places, surplus, edges, faces }
    }
}

/// Follows the boundary of the face on the right of a step. Each step is visited with the upper or
/// left one of its two cells.
fn walk_round(basins: &Basins, start: usize, first: Side, mut visit: impl FnMut(usize, Side)) {
    const RIGHT_OF: [Side; 4] = [DOWN, UP, LEFT, RIGHT];
    const LEFT_OF: [Side; 4] = [UP, DOWN, RIGHT, LEFT];
    let mut cell = start;
    let mut side = first;
    loop {
        let next = basins.next(cell, side);
        visit(cell.min(next), side);
        cell = next;
        side = RIGHT_OF[side];
        while !basins.has_exit(cell, side) {
            side = LEFT_OF[side];
        }
        if cell == start && side == first {
            return;
        }
    }
}
