//! Takes the cycles out of a flow, by depth-first search.
//!
//! Cancelling a cycle empties an arc, so this takes O(n m) time at worst, and linear time if there
//! are none.

use super::network::Arc;
use crate::control::{Cancelled, checkpoint};
use crate::groups::Counts;
use crate::number::Number;

#[derive(Clone, Copy, PartialEq)]
enum Status {
    Unseen,
    OnPath,
    Finished,
}

/// Cancels the cycles of cost 0 in an optimal flow. No arc with flow has a positive reduced cost,
/// so those are the cycles on which every reduced cost is 0.
///
/// Each of `flows` is an arc and its units, negative if they run backwards. They move towards 0.
pub fn cancel_free_cycles(
    arcs: &[Arc],
    potentials: &[i128],
    flows: &mut [(u32, i128)],
) -> Result<(), Cancelled> {
    let orient = |(place, &(arc, units)): (u32, &(u32, i128))| {
        let arc = arcs[arc as usize];
        let (from, to) = if units > 0 { (arc.tail, arc.head) } else { (arc.head, arc.tail) };
        (arc.reduced_cost(potentials) == 0).then_some([from, to, place])
    };
    let unsorted: Vec<[u32; 3]> = (0..).zip(flows.iter()).filter_map(orient).collect();
    let mut degrees = Counts::new(potentials.len());
    unsorted.iter().for_each(|&[from, ..]| degrees.add(from as usize));
    let (mut places, _) = degrees.into_places();
    let mut free = unsorted.clone();
    unsorted.into_iter().for_each(|flow| free[places.take(flow[0] as usize) as usize] = flow);
    let mut sizes: Vec<i128> =
        free.iter().map(|&[.., place]| flows[place as usize].1.abs()).collect();
    cancel_cycles(places.first(), |index| [free[index][1] as usize, index], &mut sizes)?;
    for ([.., place], left) in free.into_iter().zip(sizes) {
        let (_, units) = &mut flows[place as usize];
        *units = units.signum() * left;
    }
    Ok(())
}

/// Node `v`'s arcs are `first[v]..first[v + 1]`, and `step` gives an arc's head and its place in
/// `flows`. Returns the nodes, each before all those that it still sends something to.
pub fn cancel_cycles<N: Number>(
    first: &[u32],
    step: impl Fn(usize) -> [usize; 2],
    flows: &mut [N],
) -> Result<Vec<u32>, Cancelled> {
    let nodes = first.len() - 1;
    // The path leaves each of its nodes by that node's current arc.
    let mut current = first[..nodes].to_vec();
    let mut status = vec![Status::Unseen; nodes];
    // The path is `order[..length]`, and the finished nodes are `order[finished..]`.
    let mut order = vec![0; nodes];
    let mut length = 0;
    let mut finished = nodes;
    for start in 0..nodes {
        let mut entered = (status[start] == Status::Unseen).then_some(start);
        loop {
            if let Some(node) = entered.take() {
                (order[length], status[node]) = (node as u32, Status::OnPath);
                length += 1;
            }
            let Some(tip) = order[..length].last().map(|&tip| tip as usize) else { break };
            let is_open =
                |[to, place]: [usize; 2]| status[to] != Status::Finished && flows[place] != N::ZERO;
            let Some(skipped) =
                (current[tip] as usize..first[tip + 1] as usize).map(&step).position(is_open)
            else {
                (length, finished) = (length - 1, finished - 1);
                (order[finished], status[tip]) = (tip as u32, Status::Finished);
                continue;
            };
            current[tip] += skipped as u32;
            let [to, _] = step(current[tip] as usize);
            if status[to] == Status::Unseen {
                entered = Some(to);
                continue;
            }
            checkpoint()?;
            let entry = order[..length]
                .iter()
                .rposition(|&node| node as usize == to)
                .expect("it is on the path");
            let cycle =
                order[entry..length].iter().map(|&node| step(current[node as usize] as usize)[1]);
            let kept = entry + cancel(cycle, flows) + 1;
            order[kept..length].iter().for_each(|&node| status[node as usize] = Status::Unseen);
            length = kept;
        }
    }
    Ok(order)
}

/// Takes all that it can off a cycle, and returns the position of the first arc that it empties.
fn cancel<N: Number>(cycle: impl Iterator<Item = usize> + Clone, flows: &mut [N]) -> usize {
    let amounts = cycle.clone().map(|index| flows[index]);
    let (least, position) = amounts.zip(0..).min().expect("a cycle has an arc");
    cycle.for_each(|index| flows[index] -= least);
    position
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Control;

    #[test]
    fn cancelling_cycles_can_be_stopped() {
        let arcs = [0, 1].map(|tail| Arc { tail, head: 1 - tail, cost: 0, capacity: 9 });
        let cancel = || {
            let mut flows = [(0, 5), (1, 3)];
            cancel_free_cycles(&arcs, &[0, 0], &mut flows).ok().map(|()| flows)
        };
        assert_eq!(cancel(), Some([(0, 2), (1, 0)]));
        let control = Control::new();
        control.cancel();
        assert_eq!(control.run(cancel), None);
    }
}
