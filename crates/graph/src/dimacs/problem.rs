//! A problem as its lines come in.

use std::collections::BTreeMap;

use petgraph::EdgeType;
use petgraph::graph::{DiGraph, Graph, NodeIndex, UnGraph};

use super::words::{is_blank, numbers, quoted};
use crate::flow::FlowEdge;
use crate::flow::network::MAX_ITEMS;

/// So that a short file cannot claim all memory by its `p` line.
const MOST_UNMENTIONED_NODES: usize = 1 << 20;
/// What the `n` line of a source, a sink or a node on the left is kept as.
const SOURCE: i64 = 1;
const SINK: i64 = -1;
const LEFT: i64 = 1;

/// A problem of any kind that can be read.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Instance {
    /// `p min`
    #[non_exhaustive]
    MinCostFlow {
        /// A node's weight is its supply.
        graph: DiGraph<i64, FlowEdge>,
    },
    /// `p max`
    #[non_exhaustive]
    MaxFlow {
        /// An edge's weight is its capacity.
        graph: DiGraph<(), i64>,
        /// Where the flow starts.
        source: NodeIndex,
        /// Where it ends.
        sink: NodeIndex,
    },
    /// `p asn`
    #[non_exhaustive]
    Assignment {
        /// A node's weight is whether it is on the left, and an edge's is its cost.
        graph: DiGraph<bool, i64>,
    },
    /// `p edge`
    #[non_exhaustive]
    Matching {
        /// With each edge's weight.
        graph: UnGraph<(), i64>,
    },
}

#[derive(Clone, Copy)]
pub enum Kind {
    MinCost,
    MaxFlow,
    Assignment,
    Matching,
}

impl Kind {
    fn word(self) -> &'static str {
        match self {
            Self::MinCost => "min",
            Self::MaxFlow => "max",
            Self::Assignment => "asn",
            Self::Matching => "edge",
        }
    }
}

#[derive(Clone, Copy)]
struct Header {
    kind: Kind,
    nodes: usize,
    arcs: usize,
    line: usize,
}

pub struct Problem {
    kinds: &'static [Kind],
    header: Option<Header>,
    marks: BTreeMap<NodeIndex, i64>,
    arcs: Vec<(NodeIndex, NodeIndex, FlowEdge)>,
}

impl Problem {
    pub fn new(kinds: &'static [Kind]) -> Self {
        Self { kinds, header: None, marks: BTreeMap::new(), arcs: Vec::new() }
    }

    pub fn header_line(&self) -> Option<usize> {
        self.header.map(|header| header.line)
    }

    fn header_form(&self) -> String {
        let words: Vec<_> = self.kinds.iter().map(|kind| kind.word()).collect();
        format!("p {} nodes arcs", words.join("|"))
    }

    pub fn add_line(&mut self, text: &[u8], line: usize) -> Result<(), String> {
        let text = String::from_utf8_lossy(text);
        let mut words = text.split(is_blank).filter(|word| !word.is_empty());
        let Some(letter) = words.next() else { return Ok(()) };
        match (letter, self.header) {
            _ if letter.starts_with(['c', 'C']) => Ok(()),
            ("p" | "P", None) => {
                let form = self.header_form();
                let word = words.next().unwrap_or_default();
                let kind = self.kinds.iter().find(|kind| word.eq_ignore_ascii_case(kind.word()));
                let &kind = kind
                    .ok_or_else(|| format!("expected `{form}`, found {}", quoted(text.trim())))?;
                let [nodes, arcs] = numbers(words, &form)?.map(|size| {
                    let fitting = usize::try_from(size).ok().filter(|&size| size < MAX_ITEMS);
                    fitting
                        .ok_or(format!("expected a size from 0 to {}, found {size}", MAX_ITEMS - 1))
                });
                self.header = Some(Header { kind, nodes: nodes?, arcs: arcs?, line });
                Ok(())
            }
            ("e" | "E", Some(header @ Header { kind: Kind::Matching, .. })) => {
                self.add_arc(header, words)
            }
            (_, Some(Header { kind: Kind::Matching, .. })) => {
                Err(format!("expected a `c` or `e` line, found {}", quoted(letter)))
            }
            ("n" | "N", Some(header)) => self.add_node(header, words),
            ("a" | "A", Some(header)) => self.add_arc(header, words),
            (_, None) => Err(format!("expected a `c` or `p` line, found {}", quoted(letter))),
            _ => Err(format!("expected a `c`, `n` or `a` line, found {}", quoted(letter))),
        }
    }

    fn add_node<'a>(
        &mut self,
        header: Header,
        mut words: impl DoubleEndedIterator<Item = &'a str>,
    ) -> Result<(), String> {
        let ([node, mark], what) = match header.kind {
            Kind::MinCost => (numbers(words, "n node supply")?, "supply"),
            Kind::Assignment | Kind::Matching => {
                ([numbers::<1>(words, "n node")?[0], LEFT], "line")
            }
            Kind::MaxFlow => {
                let role = match words.next_back().unwrap_or_default() {
                    "s" | "S" => SOURCE,
                    "t" | "T" => SINK,
                    other => {
                        return Err(format!(
                            "expected `n node s` or `n node t`, found {} last",
                            quoted(other)
                        ));
                    }
                };
                if self.marks.values().any(|&mark| mark == role) {
                    return Err("expected one source and one sink, found a second".into());
                }
                ([numbers::<1>(words, "n node s|t")?[0], role], "role")
            }
        };
        match self.marks.insert(header.node(node)?, mark) {
            Some(_) => Err(format!("node {node} already has a {what}")),
            None => Ok(()),
        }
    }

    fn add_arc<'a>(
        &mut self,
        header: Header,
        words: impl Iterator<Item = &'a str>,
    ) -> Result<(), String> {
        let (from, to, terms) = match header.kind {
            Kind::MinCost => match numbers(words, "a from to lower upper cost")? {
                [from, to, lower, upper, cost] if upper >= lower => {
                    (from, to, FlowEdge::new(upper, cost).at_least(lower))
                }
                [from, to, lower, -1, cost] => (from, to, FlowEdge::uncapped(cost).at_least(lower)),
                [_, _, lower, upper, _] => {
                    return Err(format!(
                        "expected an upper bound of at least {lower}, or -1 for none, found {upper}"
                    ));
                }
            },
            Kind::MaxFlow => match numbers(words, "a from to capacity")? {
                [from, to, capacity] if capacity >= 0 => (from, to, FlowEdge::new(capacity, 0)),
                [_, _, capacity] => {
                    return Err(format!("expected a capacity from 0 up, found {capacity}"));
                }
            },
            Kind::Assignment => {
                let [from, to, cost] = numbers(words, "a left right cost")?;
                if !self.marks.contains_key(&header.node(from)?)
                    || self.marks.contains_key(&header.node(to)?)
                {
                    return Err(format!(
                        "expected an arc from a node with an `n` line to one without, found {from} to {to}"
                    ));
                }
                (from, to, FlowEdge::new(1, cost))
            }
            Kind::Matching => {
                let [from, to, weight] = numbers(words, "e node node weight")?;
                (from, to, FlowEdge::new(1, weight))
            }
        };
        self.arcs.push((header.node(from)?, header.node(to)?, terms));
        Ok(())
    }

    pub fn finish(self) -> Result<Instance, String> {
        let Header { kind, nodes, arcs, .. } =
            self.header.ok_or_else(|| format!("expected `{}`, found none", self.header_form()))?;
        if arcs != self.arcs.len() {
            let noun = if matches!(kind, Kind::Matching) { "edges" } else { "arcs" };
            return Err(format!("expected {arcs} {noun}, found {}", self.arcs.len()));
        }
        let most = 2 * arcs + self.marks.len() + MOST_UNMENTIONED_NODES;
        if nodes > most {
            return Err(format!("expected at most {most} nodes for so few lines, found {nodes}"));
        }
        let terminal = |role, form| {
            let found = self.marks.iter().find(|&(_, &mark)| mark == role);
            found
                .map(|(&node, _)| node)
                .ok_or(format!("expected a line `n node {form}`, found none"))
        };
        Ok(match kind {
            Kind::MinCost => {
                Instance::MinCostFlow { graph: self.graph(nodes, |supply| supply, |terms| terms) }
            }
            Kind::Assignment => Instance::Assignment {
                graph: self.graph(nodes, |mark| mark == LEFT, |terms| terms.cost),
            },
            Kind::Matching => {
                Instance::Matching { graph: self.graph(nodes, drop, |terms| terms.cost) }
            }
            Kind::MaxFlow => {
                let source = terminal(SOURCE, 's')?;
                let sink = terminal(SINK, 't')?;
                Instance::MaxFlow {
                    graph: self.graph(nodes, drop, |terms| terms.upper.unwrap_or(0)),
                    source,
                    sink,
                }
            }
        })
    }

    fn graph<N, E, Direction: EdgeType>(
        self,
        nodes: usize,
        node: impl Fn(i64) -> N,
        edge: impl Fn(FlowEdge) -> E,
    ) -> Graph<N, E, Direction> {
        let mut graph = Graph::with_capacity(nodes, self.arcs.len());
        for index in 0..nodes {
            graph.add_node(node(self.marks.get(&NodeIndex::new(index)).copied().unwrap_or(0)));
        }
        for (from, to, terms) in self.arcs {
            graph.add_edge(from, to, edge(terms));
        }
        graph
    }
}

impl Header {
    fn node(self, number: i64) -> Result<NodeIndex, String> {
        if (1..=self.nodes as i64).contains(&number) {
            Ok(NodeIndex::new(number as usize - 1))
        } else {
            Err(format!("expected a node from 1 to {}, found {number}", self.nodes))
        }
    }
}
