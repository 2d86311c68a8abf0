//! Maximum flow and minimum cut, with no costs.

use std::mem::take;

use petgraph::visit::{EdgeIndexable, EdgeRef, NodeIndexable};

use super::conversion::terminals;
use super::leaves::{InnerFlow, Leaves};
use super::network::MAX_ITEMS;
use super::pseudoflow::{Residual, maximum_preflow};
use super::types::{CutGraph, FlowError, MaxFlow};
use crate::control::{Cancelled, checkpoint};
use crate::groups::Counts;
use crate::number::Number;

/// Sends as much as possible from `source` to `sink`, and finds the edges that stop it.
///
/// The graph may be directed or not. An undirected edge carries up to its capacity either way. No
/// flow goes round a cycle. Takes O(n² m) time by Hochbaum's pseudoflow method, and usually a few
/// dozen passes over the edges. The parts that are trees take linear time.
///
/// # Errors
///
/// `BadTerminals`, `CrossedBounds` for a negative capacity, `OutOfRange` for 2³⁰ or more nodes or
/// edges, or `Cancelled`.
///
/// # Example
///
/// ```
/// use petgraph::graph::UnGraph;
/// use solver_graph::flow::{max_flow, verify_max_flow};
///
/// // Which cables must fail to part the first town from the last?
/// let cables = UnGraph::<(), i64>::from_edges([(0, 1, 9), (2, 1, 3), (0, 2, 1), (2, 3, 8)]);
/// let (source, sink) = (0.into(), 3.into());
/// let cut = max_flow(&cables, source, sink, |cable| *cable.weight())?;
/// assert_eq!((cut.value, &cut.edges[..]), (4, &[1.into(), 2.into()][..]));
/// assert_eq!(cut.on(&cables, 1.into()), -3); // from its target to its source
/// verify_max_flow(&cables, source, sink, |cable| *cable.weight(), &cut)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn max_flow<G: CutGraph>(
    graph: G,
    source: G::NodeId,
    sink: G::NodeId,
    mut capacity: impl FnMut(G::EdgeRef) -> i64,
) -> Result<MaxFlow<G::EdgeId>, FlowError<G::NodeId>> {
    let terminals = terminals(graph, source, sink).ok_or(FlowError::BadTerminals)?;
    if graph.node_bound().max(graph.edge_bound()) >= MAX_ITEMS {
        return Err(FlowError::OutOfRange);
    }
    let mut first_pass = FirstPass {
        graph,
        terminals,
        capacities: vec![0; graph.edge_bound()],
        degrees: Counts::new(graph.node_bound()),
    };
    let (mut fed, mut drained) = (0, 0);
    for edge in graph.edge_references() {
        let units = capacity(edge);
        if units < 0 {
            return Err(FlowError::CrossedBounds { from: edge.source(), to: edge.target() });
        }
        let entry = &mut first_pass.capacities[EdgeIndexable::to_index(&graph, edge.id())];
        *entry = -units;
        match Role::of(graph, edge, terminals) {
            Role::Inner(ends) if units > 0 => {
                *entry = units;
                for _ in 0..arcs_per_edge(graph) {
                    ends.into_iter().for_each(|node| first_pass.degrees.add(node));
                }
            }
            Role::Feeds(..) => fed += i128::from(units),
            Role::Drains(..) => drained += i128::from(units),
            Role::Inner(_) | Role::Direct(_) | Role::Useless => {}
        }
    }
    // No node has more excess than is fed, nor more deficit than is drained. An edge that holds more
    // than is fed is in no minimum cut, so a capacity beyond the width can be lowered to fit.
    let solved = match fed.max(drained) + 1 {
        beyond if i32::holds(beyond) => first_pass.solve::<i32>(),
        beyond if i64::holds(beyond) => first_pass.solve::<i64>(),
        _ => first_pass.solve::<i128>(),
    };
    solved.map_err(|_| FlowError::Cancelled)
}

/// What a first pass over the edges finds. On easy networks most of the time goes on fresh memory,
/// so the residual network is built from this with no list of arcs between.
struct FirstPass<G> {
    graph: G,
    terminals: [usize; 2],
    /// Negated for a terminal's edge, a loop, or a removed leaf's edge. It becomes the result's flows.
    capacities: Vec<i64>,
    degrees: Counts,
}

impl<G: CutGraph> FirstPass<G> {
    fn solve<N: Number>(self) -> Result<MaxFlow<G::EdgeId>, Cancelled> {
        checkpoint()?;
        let Self { graph, terminals, .. } = self;
        let InnerFlow::<N> { mut flows, mut excess, reached: mut source_side } =
            match self.degrees.has_group_of(arcs_per_edge(graph)) {
                true => self.solve_with_leaves()?,
                false => self.solve_by_pseudoflow(None)?,
            };
        source_side[terminals[0]] = true;
        let two_way = !graph.is_directed();
        let mut value = 0;
        let mut edges = Vec::new();
        for edge in graph.edge_references() {
            let index = EdgeIndexable::to_index(&graph, edge.id());
            let entry = &mut flows[index];
            let mut used = |node: usize, sign: N| {
                let unused = (sign * excess[node]).clamp(N::ZERO, N::wrap(-*entry));
                excess[node] -= sign * unused;
                -*entry - unused.into() as i64
            };
            *entry = match Role::of(graph, edge, terminals) {
                Role::Inner(_) => *entry,
                Role::Feeds(node, sign) => sign * used(node, N::ONE),
                Role::Drains(node, sign) => sign * used(node, -N::ONE),
                Role::Direct(sign) => sign * -*entry,
                Role::Useless => 0,
            };
            let [from, to] = ends(graph, edge).map(|node| source_side[node]);
            if (from != to) & (from | two_way) {
                value += i128::from(entry.abs());
                edges.push(edge.id());
            }
        }
        Ok(MaxFlow { value, flows, source_side, edges })
    }

    fn solve_with_leaves<N: Number>(mut self) -> Result<InnerFlow<N>, Cancelled> {
        let mut leaves = Leaves::new(self.graph.node_bound(), !self.graph.is_directed());
        let mut excess = self.read_edges(|edge, ends| leaves.add_edge(edge, ends));
        leaves.remove(&mut self.capacities, &mut excess);
        let mut flow = if leaves.has_edges() {
            self.solve_by_pseudoflow(Some(excess))?
        } else {
            let reached = excess.iter().map(|&units| units > N::ZERO).collect();
            InnerFlow { flows: self.capacities, excess, reached }
        };
        leaves.restore(&mut flow);
        Ok(flow)
    }

    /// The `excess` is the terminals' unless it is given.
    fn solve_by_pseudoflow<N: Number>(
        mut self,
        excess: Option<Vec<N>>,
    ) -> Result<InnerFlow<N>, Cancelled> {
        let two_way = !self.graph.is_directed();
        let mut residual = Residual::<N>::new(take(&mut self.degrees));
        let of_terminals = self.read_edges(|edge, [from, to]| {
            residual.add_arc(edge << u32::from(two_way), [from, to]);
            if two_way {
                residual.add_arc(2 * edge + 1, [to, from]);
            }
        });
        residual.excess = excess.unwrap_or(of_terminals);
        residual.capacities = self.capacities.into_iter().map(N::Wide::wrap).collect();
        residual.are_paired = two_way;
        let preflow = maximum_preflow(residual)?;
        let reached = preflow.reachable();
        let mut solved = preflow.into_flow()?;
        let empty_if_inner = |capacity: N::Wide| (capacity.into() as i64).min(0);
        let mut flows: Vec<i64> =
            take(&mut solved.capacities).into_iter().map(empty_if_inner).collect();
        for (arc, units) in solved.iter() {
            let sign = if two_way && arc % 2 == 1 { -1 } else { 1 };
            flows[arc >> u32::from(two_way)] += sign * units.into() as i64;
        }
        Ok(InnerFlow { flows, excess: solved.excess, reached })
    }

    /// Hands over each edge whose capacity is positive. The terminals' edges become the
    /// excesses and deficits that it returns, which spares the engine two huge nodes.
    fn read_edges<N: Number>(&self, mut add: impl FnMut(usize, [usize; 2])) -> Vec<N> {
        let graph = self.graph;
        let mut excess = vec![N::ZERO; self.graph.node_bound()];
        for edge in graph.edge_references() {
            let index = EdgeIndexable::to_index(&graph, edge.id());
            let capacity = self.capacities[index];
            match Role::of(graph, edge, self.terminals) {
                Role::Inner(ends) if capacity > 0 => add(index, ends),
                Role::Feeds(node, _) => excess[node] -= N::wrap(capacity),
                Role::Drains(node, _) => excess[node] += N::wrap(capacity),
                Role::Inner(_) | Role::Direct(_) | Role::Useless => {}
            }
        }
        excess
    }
}

fn arcs_per_edge(graph: impl CutGraph) -> u32 {
    if graph.is_directed() { 1 } else { 2 }
}

fn ends<G: CutGraph>(graph: G, edge: G::EdgeRef) -> [usize; 2] {
    let index = |node| NodeIndexable::to_index(&graph, node);
    [index(edge.source()), index(edge.target())]
}

/// What an edge can do for the flow. A sign of -1 means that it does so from its target.
enum Role {
    Inner([usize; 2]),
    Feeds(usize, i64),
    Drains(usize, i64),
    Direct(i64),
    Useless,
}

impl Role {
    fn of<G: CutGraph>(graph: G, edge: G::EdgeRef, [source, sink]: [usize; 2]) -> Self {
        let [from, to] = ends(graph, edge);
        let two_way = !graph.is_directed();
        let (from, to, sign) =
            if two_way && (to == source || from == sink) { (to, from, -1) } else { (from, to, 1) };
        match (from == source, to == sink) {
            _ if to == source || from == sink || from == to => Self::Useless,
            (false, false) => Self::Inner([from, to]),
            (true, false) => Self::Feeds(to, sign),
            (false, true) => Self::Drains(from, sign),
            (true, true) => Self::Direct(sign),
        }
    }
}
