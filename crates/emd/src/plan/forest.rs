//! Turns a cheapest flow into one of the same cost whose arcs make no cycle.
//!
//! Both ways round a cycle of such a flow cost the same. So an arc that would close one sends its
//! flow the other way instead, until it or another arc is empty.

use solver_graph::petgraph::unionfind::UnionFind;

/// The arc from a cell to its parent. A root is its own parent.
#[derive(Clone, Copy)]
struct Link {
    parent: usize,
    /// Negative if it moves towards the cell.
    flow: i64,
}

/// The cells from one end of a new arc upwards.
struct Climb {
    cells: Vec<usize>,
    /// The cell that it goes to next.
    next: usize,
    other_end: usize,
    /// 1 from the arc's tail, where its flow could go up instead, and -1 from its head.
    direction: i64,
}

pub struct Forest {
    links: Vec<Link>,
    trees: UnionFind<usize>,
    /// How many steps the last climb through each cell had taken.
    steps: Vec<usize>,
}

impl Forest {
    pub fn new(cells: usize) -> Self {
        let links = (0..cells).map(|parent| Link { parent, flow: 0 }).collect();
        Self { links, trees: UnionFind::new(cells), steps: vec![0; cells] }
    }

    /// The flow is negative if it goes from the second cell to the first.
    pub fn add(&mut self, [first, second]: [usize; 2], flow: i64) {
        let [tail, head] = if flow > 0 { [first, second] } else { [second, first] };
        let closes_cycle = !self.trees.union(tail, head);
        let climbs = self.climb(tail, head, closes_cycle);
        if !closes_cycle {
            self.hang(&climbs[0], flow.abs());
        } else if let Some((climb, left)) = self.reroute(climbs, flow.abs()) {
            self.hang(&climb, left);
        }
    }

    /// Both ends climb in turn until they meet or, in separate trees, one is at its root. That one
    /// comes first.
    fn climb(&mut self, tail: usize, head: usize, closes_cycle: bool) -> [Climb; 2] {
        let mut own = Climb { cells: Vec::new(), next: tail, other_end: head, direction: 1 };
        let mut other = Climb { cells: Vec::new(), next: head, other_end: tail, direction: -1 };
        loop {
            let cell = own.next;
            if other.cells.get(self.steps[cell]) == Some(&cell) {
                other.cells.truncate(self.steps[cell]);
                return [own, other];
            }
            if own.cells.last() != Some(&cell) {
                self.steps[cell] = own.cells.len();
                own.cells.push(cell);
            }
            own.next = self.links[cell].parent;
            if own.next == cell && !closes_cycle {
                return [own, other];
            }
            std::mem::swap(&mut own, &mut other);
        }
    }

    /// Sends as much of the flow as it can through the tree. If a link empties first, returns the
    /// climb up to that link, and the flow that is left.
    fn reroute(&mut self, climbs: [Climb; 2], flow: i64) -> Option<(Climb, i64)> {
        let rooms = climbs.iter().flat_map(|climb| {
            let room = |(step, &cell): (usize, &usize)| {
                (-climb.direction * self.links[cell].flow, -climb.direction, step)
            };
            climb.cells.iter().enumerate().map(room)
        });
        let tightest = rooms.filter(|(room, ..)| (0..flow).contains(room)).min();
        let moved = tightest.map_or(flow, |(room, ..)| room);
        for climb in &climbs {
            climb.cells.iter().for_each(|&cell| self.links[cell].flow += climb.direction * moved);
        }
        let (_, opposite, step) = tightest?;
        let mut climb = climbs.into_iter().find(|climb| climb.direction == -opposite)?;
        climb.cells.truncate(step + 1);
        Some((climb, flow - moved))
    }

    /// Turns a climb upside down, and hangs it from the new arc's other end.
    fn hang(&mut self, climb: &Climb, flow: i64) {
        let mut link = Link { parent: climb.other_end, flow: climb.direction * flow };
        for &cell in &climb.cells {
            link =
                Link { parent: cell, flow: -std::mem::replace(&mut self.links[cell], link).flow };
        }
    }

    /// For each cell, the cells that it sends to, and how much.
    pub fn into_exits(self) -> Vec<Vec<(usize, i64)>> {
        let mut exits = vec![Vec::new(); self.links.len()];
        for (cell, Link { parent, flow }) in self.links.into_iter().enumerate() {
            match flow {
                0 => {}
                1.. => exits[cell].push((parent, flow)),
                _ => exits[parent].push((cell, -flow)),
            }
        }
        exits
    }
}
