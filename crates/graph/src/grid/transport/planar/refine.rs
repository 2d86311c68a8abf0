//! Turns the optimal flow between squares of 2×2 cells into a flow that evens out every cell.
//!
//! The coarse flow has no cycle, so at most the whole mass passes through a square. That bounds
//! every amount here.

use super::faces::Faces;
use crate::grid::side::{DOWN, RIGHT, opposite};

pub fn refine(coarse: Faces, surplus: &[i64], size: [usize; 2]) -> Faces {
    let mut fine = Faces::new(size);
    let squares =
        || (0..coarse.rows).flat_map(|row| (0..coarse.columns).map(move |column| (row, column)));
    squares().for_each(|(row, column)| {
        share_sides(&mut fine, [2 * row, 2 * column], coarse.flow[coarse.at(row, column)]);
    });
    squares().for_each(|(row, column)| even_out(&mut fine, [2 * row, 2 * column], surplus));
    direct_edges(&mut fine, &coarse);
    fine
}

/// Shares the flows across a square's upper and left sides between the edges there.
fn share_sides(fine: &mut Faces, [row, column]: [usize; 2], flow: [i64; 2]) {
    let corner = fine.at(row, column);
    fine.flow[corner] = flow;
    for (axis, side, has_two) in
        [(0, RIGHT, column + 1 < fine.columns), (1, DOWN, row + 1 < fine.rows)]
    {
        if has_two {
            let next = fine.next(corner, side);
            fine.flow[next][axis] = flow[axis] / 2;
            fine.flow[corner][axis] -= flow[axis] / 2;
        }
    }
}

/// Sets the flows inside a square, which may be cut short by the rim.
fn even_out(fine: &mut Faces, [row, column]: [usize; 2], surplus: &[i64]) {
    let left_over = |fine: &Faces, row: usize, column: usize| {
        let [from_above, to_left] = fine.flow[fine.at(row, column)];
        let to_below = fine.flow[fine.at(row + 1, column)][0];
        let from_right = fine.flow[fine.at(row, column + 1)][1];
        surplus[row * fine.columns + column] + from_above + from_right - to_left - to_below
    };
    let top = fine.at(row, column + 1);
    let left = fine.at(row + 1, column);
    let middle = fine.at(row + 1, column + 1);
    let is_tall = row + 1 < fine.rows;
    let is_wide = column + 1 < fine.columns;
    if is_wide {
        fine.flow[top][1] = -left_over(fine, row, column);
    } else if is_tall {
        fine.flow[left][0] = left_over(fine, row, column);
    }
    if is_wide && is_tall {
        let first = -fine.flow[top][1];
        let second = left_over(fine, row, column + 1);
        let third = -left_over(fine, row + 1, column);
        // Of the circulations round the middle, the median leaves the least flow.
        let median =
            (first.min(second).max(third.min(0)) + first.max(second).min(third.max(0))) / 2;
        fine.flow[middle] = [second - median, third - median];
        (fine.flow[top][1], fine.flow[left][0]) = (median - first, median);
    }
}

/// An edge with no flow takes the direction of the coarse one on its square's upper or left side.
fn direct_edges(fine: &mut Faces, coarse: &Faces) {
    for row in 0..fine.rows {
        for column in 0..fine.columns {
            let face = fine.at(row, column);
            let inherited = coarse.state[coarse.at(row / 2, column / 2)];
            for (side, flow) in [RIGHT, DOWN].into_iter().zip(fine.flow[face]) {
                let leaves = (flow > 0) | (flow == 0) & (inherited & 1 << side != 0);
                let next = fine.next(face, side);
                fine.state[face] |= u8::from(leaves) << side;
                fine.state[next] |= u8::from(!leaves) << opposite(side);
            }
        }
    }
}
