//! Points of one side that lie in one place. The engine sees only the first of each, since all their
//! arcs would tie.

use std::collections::{BTreeMap, VecDeque};

use crate::model::Points;
use crate::number::Sum;
use crate::plan::Transfer;

/// For the first of two or more equal points, each of them with what it had before it was merged.
pub struct Repeats(BTreeMap<u32, VecDeque<(u32, i128)>>);

impl Repeats {
    /// Gives the first member in each place the amounts of all that are there.
    pub fn merge(points: &Points, mut members: Vec<u32>, amounts: &mut [i128]) -> Self {
        let place = |point: &u32| points.point(*point as usize);
        members.sort_unstable_by(|a, b| {
            (place(a), a).partial_cmp(&(place(b), b)).expect("no coordinate is NaN")
        });
        let merge = |equal: &[u32]| {
            let had = VecDeque::from_iter(
                equal.iter().map(|&point| (point, std::mem::take(&mut amounts[point as usize]))),
            );
            amounts[equal[0] as usize] = had.iter().map(|(_, amount)| amount).sum();
            (equal[0], had)
        };
        Self(
            members
                .chunk_by(|a, b| place(a) == place(b))
                .filter(|equal| equal.len() > 1)
                .map(merge)
                .collect(),
        )
    }

    /// Gives each point its own amount again, and the potential of the first. Shares the first's
    /// transfers among them all, which adds at most one for each repeat.
    pub fn split(
        mut self,
        side: usize,
        amounts: &mut [i128],
        potentials: &mut [Sum],
        transfers: &mut Vec<Transfer>,
    ) {
        for (&first, equal) in &self.0 {
            for &(point, amount) in equal {
                amounts[point as usize] = amount;
                potentials[point as usize] = potentials[first as usize];
            }
        }
        for (mut ends, mut amount) in std::mem::take(transfers) {
            let Some(queue) = self.0.get_mut(&ends[side]) else {
                transfers.push((ends, amount));
                continue;
            };
            while let Some((point, left)) = queue.front_mut().filter(|_| amount > 0) {
                let taken = amount.min(*left);
                ends[side] = *point;
                transfers.push((ends, taken));
                amount -= taken;
                *left -= taken;
                if *left == 0 {
                    queue.pop_front();
                }
            }
        }
    }
}
