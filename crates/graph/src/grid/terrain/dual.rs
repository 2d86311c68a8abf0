//! The planar dual: an arc from each face across each edge of its boundary.
//!
//! A *dart* is an edge in one direction, numbered 2 × edge with it and 2 × edge + 1 against it. Pushing
//! excess along an arc lowers its dart's drop, which it may only do where the dart has no flow. So
//! the arc's length is that flow.

use super::plane::{Load, PlaneGraph};
use crate::grid::passes::FIRST_SIGHT;
use crate::groups::Counts;
use crate::prefetch::prefetch;

/// Two of these and a starting flow stay within 63 bits.
const MOST_CIRCULATION: i64 = 1 << 61;

#[derive(Clone, Copy, Default)]
pub struct Face {
    /// 2²⁸ darts of 61 bits cannot overflow it.
    pub excess: i128,
    /// What has been taken off the flow of each dart round it.
    circulation: i64,
    first_arc: u32,
    pub is_reached: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Arc {
    pub to: u32,
    pub dart: u32,
}

pub struct Dual {
    /// One more than there are, for the end of the last one's arcs.
    pub faces: Vec<Face>,
    /// The face with most arcs. All excesses add up to 0, so it is balanced when the others are.
    pub rim: usize,
    pub arcs: Vec<Arc>,
    /// For each dart, how much further its drop may fall: `w + drop`.
    pub rooms: Vec<u64>,
    /// For each edge, without the circulations.
    flows: Vec<i64>,
}

impl Dual {
    pub fn new(graph: PlaneGraph, loads: Vec<Load>, lengths: [i64; 2]) -> Self {
        drop((graph.places, graph.surplus));
        let mut faces = vec![Face::default(); graph.faces + 1];
        let mut counts = Counts::new(graph.faces);
        let mut rooms = Vec::with_capacity(2 * loads.len());
        for (edge, &Load { drop, .. }) in graph.edges.iter().zip(&loads) {
            let [with, against] = edge.faces.map(|face| face as usize);
            let length = lengths[usize::from(edge.axis)];
            rooms.extend([(length + drop) as u64, (length - drop) as u64]);
            // A bridge has one face on both sides, and its flow is settled.
            if with != against {
                faces[with].excess += i128::from(drop);
                faces[against].excess -= i128::from(drop);
                counts.add(with);
                counts.add(against);
            }
        }
        let flows = loads.iter().map(|load| load.flow).collect();
        drop(loads);

        let (mut places, count) = counts.into_places();
        let mut arcs = vec![Arc::default(); count];
        for (number, edge) in (0..).zip(&graph.edges) {
            let [with, against] = edge.faces;
            if with != against {
                arcs[places.take(with as usize) as usize] = Arc { to: against, dart: 2 * number };
                arcs[places.take(against as usize) as usize] =
                    Arc { to: with, dart: 2 * number + 1 };
            }
        }
        faces.iter_mut().zip(places.first()).for_each(|(face, &first)| face.first_arc = first);
        let rim = (0..graph.faces).max_by_key(|&face| places.of(face).len()).unwrap_or(0);
        Self { faces, rim, arcs, rooms, flows }
    }

    #[inline]
    pub fn arcs_of(&self, face: usize) -> std::ops::Range<usize> {
        self.faces[face].first_arc as usize..self.faces[face + 1].first_arc as usize
    }

    /// Asks for the arcs of a face that will be scanned.
    #[inline]
    pub fn prefetch_arcs(&self, face: usize) {
        prefetch(&self.arcs, self.faces[face].first_arc as usize);
    }

    /// Asks for what its arcs lead to, once they have come.
    #[inline]
    pub fn prefetch_around(&self, face: usize) {
        for arc in self.arcs[self.arcs_of(face)].iter().take(4) {
            prefetch(&self.faces, arc.to as usize);
            prefetch(&self.rooms, arc.dart as usize);
            prefetch(&self.flows, arc.dart as usize / 2);
        }
    }

    /// Along the dart of an arc that leaves this face.
    #[inline]
    pub fn flow(&self, face: usize, Arc { to, dart }: Arc) -> i64 {
        let start = self.flows[dart as usize / 2] * if dart % 2 == 0 { 1 } else { -1 };
        start - self.faces[face].circulation + self.faces[to as usize].circulation
    }

    /// Takes so much off the flow of each dart round a face. `None` is an overflow.
    #[inline]
    pub fn circulate(&mut self, face: usize, units: i64) -> Option<()> {
        let circulation = &mut self.faces[face].circulation;
        *circulation = circulation.checked_add(units)?;
        (-MOST_CIRCULATION..=MOST_CIRCULATION).contains(circulation).then_some(())
    }

    /// Whether a search with this sight leaves any excess with the face, and does not scan it. Every search
    /// along an island's coast would otherwise scan all of it.
    #[inline]
    pub fn absorbs(&self, face: usize, sight: usize) -> bool {
        face == self.rim || self.arcs_of(face).len() > sight
    }

    /// The faces that have an excess, or may absorb some.
    pub fn unsettled(&self) -> Vec<u32> {
        let is_unsettled = |&face: &usize| {
            face != self.rim && (self.faces[face].excess != 0 || self.absorbs(face, FIRST_SIGHT))
        };
        (0..self.faces.len() - 1).filter(is_unsettled).map(|face| face as u32).collect()
    }

    pub fn into_loads(self) -> Vec<Load> {
        let load = |(&flow, &[with, against]): (&i64, &[u64; 2])| Load {
            flow,
            drop: (with as i64 - against as i64) / 2,
        };
        let mut loads = Vec::from_iter(self.flows.iter().zip(self.rooms.as_chunks().0).map(load));
        for face in 0..self.faces.len() - 1 {
            for &arc in self.arcs[self.arcs_of(face)].iter().filter(|arc| arc.dart % 2 == 0) {
                loads[arc.dart as usize / 2].flow = self.flow(face, arc);
            }
        }
        loads
    }
}
