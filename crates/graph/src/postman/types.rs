//! What the postman functions return.

use crate::euler::Step;

/// A shortest route that covers every edge. `E` is the graph's edge identifier.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Route<E> {
    /// The total length.
    pub length: i128,
    /// The edges in order. [`trail_nodes`](crate::euler::trail_nodes) gives the nodes.
    pub steps: Vec<Step<E>>,
    /// The proof, a potential for each node by index. It rises along no edge by more than the
    /// length, in a direction that the edge can be walked.
    /// [`verify_postman_route`](super::verify_postman_route) makes a bound of them.
    pub heights: Vec<i128>,
}

impl<E> Route<E> {
    /// Another solver's result, to be verified.
    pub fn new(length: i128, steps: Vec<Step<E>>, heights: Vec<i128>) -> Self {
        Self { length, steps, heights }
    }
}

/// Why there is no route. `N` and `E` are the graph's node and edge identifiers.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RouteError<N, E> {
    /// The edges fall into parts that never meet.
    #[error("the edges form {} separate parts", nodes.len())]
    Disconnected {
        /// One node of each part, by index.
        nodes: Vec<N>,
    },
    /// No edge leaves a set of nodes. Yet the route has to enter it, by an edge or by starting
    /// there, more often than it may end there.
    /// [`postman_bottleneck`](super::postman_bottleneck) gives the smaller side of such a cut.
    #[error("no edge leads out of a set of {} nodes that the route has to leave", nodes.len())]
    Trapped {
        /// That set, by index. Each is on an edge.
        nodes: Vec<N>,
    },
    /// An end that was asked for is on no edge, and the empty route will not do.
    #[error("an end of the route is on no edge")]
    IsolatedEnd {
        /// That end.
        node: N,
    },
    /// A length is below 0.
    #[error("an edge has a negative length")]
    NegativeLength {
        /// The first such edge.
        edge: E,
    },
    /// There are 2²⁶ or more nodes and edges together, or the route has 2³⁰ or more steps.
    #[error("the graph or its route is too large to hold")]
    TooLarge,
    /// Its [`Control`](crate::Control) cancelled the solve.
    #[error("the solve was cancelled")]
    Cancelled,
}
