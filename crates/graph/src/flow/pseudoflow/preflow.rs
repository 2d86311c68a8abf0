//! What can be read from a maximum preflow: the cut, the flow, and the network that is left.

use std::hint::select_unpredictable;

use super::forest::Forest;
use super::residual::{Half, Residual};
use crate::control::Cancelled;
use crate::flow::acyclic::cancel_cycles;
use crate::number::Number;

/// A flow that may leave excess at any node, though none that can reach a deficit.
pub struct Preflow<N: Number> {
    /// It lists the forest's halves too, but their residual capacities are in the forest.
    residual: Residual<N>,
    forest: Forest<N>,
}

impl<N: Number> Preflow<N> {
    pub(super) fn new(mut residual: Residual<N>, forest: Forest<N>) -> Self {
        for (node, link) in forest.links() {
            if link.up > N::ZERO {
                residual.insert(node, link.half);
            }
            if link.down > N::ZERO {
                residual.insert(link.half.head as usize, link.half.twin(node));
            }
        }
        Self { residual, forest }
    }

    pub fn excess(&self) -> &[N] {
        &self.residual.excess
    }

    /// The nodes that an excess can reach.
    pub fn reachable(&self) -> Vec<bool> {
        self.residual.reachable()
    }

    /// A network of empty arcs, each a residual arc turned round, with excess and deficit swapped.
    pub fn reversed(&self) -> Residual<N> {
        let residual = &self.residual;
        let turned = move |tail: usize, half: Half| {
            ([half.head as usize, tail], self.residual_capacity(tail, half))
        };
        let arcs = (0..residual.excess.len())
            .flat_map(|tail| residual.leaving(tail).iter().map(move |&half| turned(tail, half)));
        Residual::from_arcs(residual.excess.iter().map(|&units| -units).collect(), arcs)
    }

    /// Takes out the cycles, and sends each excess back the way that it came, to where one was at
    /// first.
    pub fn into_flow(mut self) -> Result<ArcFlows<N>, Cancelled> {
        let (first, inflows) = self.residual.take_backward();
        let entering = |node: usize| first[node] as usize..first[node + 1] as usize;
        let mut units = Vec::with_capacity(inflows.len());
        for node in 0..first.len() - 1 {
            let halves = inflows[entering(node)].iter();
            units.extend(halves.map(|&half| self.residual_capacity(node, half)));
        }
        let Residual { mut excess, capacities, .. } = self.residual;
        let tail = |index: usize| inflows[index].head as usize;
        let step = |index: usize| [tail(index), index];
        for node in cancel_cycles(&first, step, &mut units)?.into_iter().map(|node| node as usize) {
            if excess[node] > N::ZERO {
                for index in entering(node) {
                    let returned = excess[node].min(units[index]);
                    units[index] -= returned;
                    excess[node] -= returned;
                    excess[tail(index)] += returned;
                }
            }
        }
        Ok(ArcFlows { capacities, excess, inflows, units })
    }

    #[inline]
    fn residual_capacity(&self, tail: usize, half: Half) -> N {
        let [own, other] = [tail, half.head as usize].map(|node| self.forest.nodes[node].link);
        let outside = self.residual.capacity(half);
        let not_up = select_unpredictable(half.twin(tail) == other.half, other.down, outside);
        select_unpredictable(half == own.half, own.up, not_up)
    }
}

/// A flow with no cycle, and the capacities that it was found for.
pub struct ArcFlows<N: Number> {
    pub capacities: Vec<N::Wide>,
    /// What is left of each excess and deficit.
    pub excess: Vec<N>,
    inflows: Vec<Half>,
    units: Vec<N>,
}

impl<N: Number> ArcFlows<N> {
    /// The arcs that may carry something, each with its flow.
    pub fn iter(&self) -> impl Iterator<Item = (usize, N)> {
        self.inflows.iter().zip(&self.units).map(|(half, &units)| (half.arc(), units))
    }
}
