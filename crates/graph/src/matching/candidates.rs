//! Collects the edges, and keeps only those that can matter where one side is much the smaller.
//!
//! With k nodes on the smaller side, each needs only its k + 1 cheapest partners. One of those
//! stays free, so the node is in the cover, and no partner that was dropped could do better than
//! the free one. The proof for the edges that are kept is then a proof for all.

use super::adjacency::Edge;
use super::cheapest::{self, Solution};
use crate::control::Cancelled;

pub struct Candidates {
    size: [usize; 2],
    /// How many edges have been added.
    pub count: usize,
    /// Every edge, unless there are `lists`.
    all: Vec<Edge>,
    /// For each node of the smaller side, if there may be enough edges to fill the lists.
    lists: Vec<List>,
    /// For each node of the larger side, 0 except while partners are being told apart.
    marks: Vec<u32>,
}

#[derive(Clone)]
struct List {
    offers: Vec<Offer>,
    /// A cost above this is dropped at once.
    bound: i128,
}

#[derive(Clone, Copy)]
struct Offer {
    cost: i64,
    edge: u32,
    partner: u32,
}

/// A list is cut back when it is this long, so that each cut is paid for by as many additions.
fn capacity(smaller: usize) -> usize {
    2 * (smaller + 1)
}

impl Candidates {
    /// The number of edges lies within `size_hint`, as an iterator gives it.
    pub fn new(size: [usize; 2], (fewest, most): (usize, Option<usize>)) -> Self {
        let smaller = size[0].min(size[1]);
        let larger = size[0].max(size[1]);
        let mut new = Self { size, count: 0, all: vec![], lists: vec![], marks: vec![] };
        let mean_degree = most.and_then(|edges| edges.checked_div(smaller)).unwrap_or(larger);
        if mean_degree.min(larger) >= capacity(smaller) {
            new.lists = vec![List { offers: Vec::new(), bound: i128::MAX }; smaller];
            new.marks = vec![0; larger];
        } else {
            new.all.reserve(fewest);
        }
        new
    }

    #[inline]
    pub fn add(&mut self, edge: Edge) {
        let Edge { row, column, cost } = edge;
        let (node, partner) =
            if self.size[0] < self.size[1] { (row, column) } else { (column, row) };
        let smaller = self.lists.len();
        match self.lists.get_mut(node as usize) {
            None => self.all.push(edge),
            Some(list) if i128::from(cost) <= list.bound => {
                list.offers.push(Offer { cost, edge: self.count as u32, partner });
                if list.offers.len() == capacity(smaller) {
                    list.keep_cheapest(smaller + 1, &mut self.marks);
                }
            }
            Some(_) => {}
        }
        self.count += 1;
    }

    /// The solution for all the edges, which are numbered as they were added.
    pub fn solve(self) -> Result<Solution, Cancelled> {
        let Self { size, all, lists, mut marks, .. } = self;
        if lists.is_empty() {
            return cheapest::solve(size, &all);
        }
        // The smaller side becomes the rows, and its partners the columns.
        let mut edges = Vec::new();
        let mut origins = Vec::new();
        let mut partners = Vec::new();
        let smaller = lists.len();
        for (row, list) in (0..).zip(lists) {
            for Offer { cost, edge, partner } in list.offers {
                let mark = &mut marks[partner as usize];
                if *mark == 0 {
                    partners.push(partner as usize);
                    *mark = partners.len() as u32;
                }
                edges.push(Edge { row, column: *mark - 1, cost });
                origins.push(edge);
            }
        }
        let Solution { mut chosen, cost, cover, potentials } =
            cheapest::solve([smaller, partners.len()], &edges)?;
        let [own_cover, cover] = cover;
        let [own, potentials] = potentials;

        // No free partner has less than this, so all can have just this. It is then moved to 0.
        let of_partner = |&edge: &u32| potentials[edges[edge as usize].column as usize];
        let highest = chosen.iter().map(of_partner).max().unwrap_or(0);
        let mut all_cover = [own_cover, vec![false; marks.len()]];
        let mut all_potentials =
            [own.iter().map(|potential| potential + highest).collect(), vec![0; marks.len()]];
        for (column, &partner) in partners.iter().enumerate() {
            all_cover[1][partner] = cover[column];
            if potentials[column] < highest {
                all_potentials[1][partner] = potentials[column] - highest;
            }
        }
        if size[0] > size[1] {
            all_cover.reverse();
            all_potentials.reverse();
        }
        chosen.iter_mut().for_each(|edge| *edge = origins[*edge as usize]);
        Ok(Solution { chosen, cost, cover: all_cover, potentials: all_potentials })
    }
}

impl List {
    /// Keeps the best offer of each of the `count` cheapest partners. The earlier wins a tie.
    fn keep_cheapest(&mut self, count: usize, marks: &mut [u32]) {
        let mut distinct = 0;
        for place in 0..self.offers.len() {
            let offer = self.offers[place];
            match marks[offer.partner as usize] as usize {
                0 => {
                    self.offers[distinct] = offer;
                    distinct += 1;
                    marks[offer.partner as usize] = distinct as u32;
                }
                mark if offer.cost < self.offers[mark - 1].cost => self.offers[mark - 1] = offer,
                _ => {}
            }
        }
        self.offers.truncate(distinct);
        self.offers.iter().for_each(|offer| marks[offer.partner as usize] = 0);
        if distinct >= count {
            self.offers.select_nth_unstable_by_key(count - 1, |offer| (offer.cost, offer.edge));
            self.offers.truncate(count);
            self.bound = i128::from(self.offers[count - 1].cost) - 1;
        }
    }
}
