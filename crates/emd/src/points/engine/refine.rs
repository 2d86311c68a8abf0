//! Carries a spanning tree from one level to the next, by the north-west corner rule.

use super::cloud::{Amount, Cloud};
use super::rooted::Rooted;
use super::tree::Tree;
use crate::metric::Metric;

const ROOT: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Link {
    /// A source and a sink, either of which may be the root.
    ends: [u32; 2],
    flow: Amount,
}

/// A solution from which a level can start.
pub struct Start {
    links: Vec<Link>,
    /// Estimates for the sources and the sinks. A pair's sum should be at most its cost.
    pub potentials: [Vec<f64>; 2],
}

impl Start {
    /// For one source and one sink.
    pub fn coarsest(clouds: [&Cloud; 2]) -> Self {
        let [supply, demand] = [0, 1].map(|side| clouds[side].amount(side, 0));
        let rest = if supply > demand { [0, ROOT] } else { [ROOT, 0] };
        let links = vec![
            Link { ends: [0, 0], flow: supply.min(demand) },
            Link { ends: rest, flow: (supply - demand).abs() },
        ];
        Self { links, potentials: [vec![0.0], vec![0.0]] }
    }

    pub fn from_tree(tree: &Tree, potentials: [Vec<f64>; 2]) -> Self {
        let end = |node: u32, first: u32| if node == tree.root() { ROOT } else { node - first };
        let link = |([tail, head], flow): ([u32; 2], Amount)| Link {
            ends: [end(tail, 0), end(head, tree.sources)],
            flow,
        };
        Self { links: tree.arcs().map(link).collect(), potentials }
    }

    pub fn tree(&self) -> Rooted {
        let [sources, sinks] = self.potentials.each_ref().map(|side| side.len() as u32);
        let node = |end: u32, first: u32| if end == ROOT { sources + sinks } else { first + end };
        Rooted::new(
            self.links.iter().map(|link| [node(link.ends[0], 0), node(link.ends[1], sources)]),
        )
    }

    /// Splits each point of one side in two. The first half takes the links that it is most the
    /// nearer to, and at most one link is shared.
    pub fn split(&mut self, side: usize, halves: &Cloud, other: &Cloud, metric: Metric) {
        let mut potentials = vec![f64::MAX; halves.len()];
        let mut ranked = Vec::with_capacity(self.links.len());
        for (index, link) in
            self.links.iter().enumerate().filter(|(_, link)| link.ends[side] != ROOT)
        {
            let (whole, far) = (link.ends[side] as usize, link.ends[1 - side]);
            let [first, second] = [2 * whole, (2 * whole + 1).min(halves.len() - 1)].map(|half| {
                let tight = match far {
                    ROOT => self.potentials[side][whole],
                    _ => {
                        metric.cost(halves.point(half), other.point(far as usize))
                            - self.potentials[1 - side][far as usize]
                    }
                };
                potentials[half] = potentials[half].min(tight);
                tight
            });
            ranked.push((whole as u32, index as u32, first - second));
        }
        self.potentials[side] = potentials;
        ranked.sort_unstable_by_key(|&(whole, index, _)| u64::from(whole) << 32 | u64::from(index));
        for links in ranked.chunk_by_mut(|a, b| a.0 == b.0) {
            links.sort_by(|a, b| a.2.total_cmp(&b.2));
            let first = 2 * links[0].0;
            let mut wanted = halves.amount(side, first as usize);
            for &mut (_, index, _) in links {
                let link = &mut self.links[index as usize];
                link.ends[side] = first + u32::from(wanted <= 0);
                let mut rest = Link { flow: link.flow - wanted, ..*link };
                if wanted > 0 && rest.flow > 0 {
                    link.flow = wanted;
                    rest.ends[side] += 1;
                    self.links.push(rest);
                }
                wanted = -rest.flow;
            }
        }
    }
}
