//! Forecasts how many looks at an arc or a node cost scaling needs to make a flow nearly optimal.

use crate::flow::network::{Magnitudes, Network, Stop};

/// Each phase divides ε by two to this power.
pub const PHASE_BITS: u32 = 4;
/// What a phase commonly needs for each node and arc.
const PHASE_WORK: u64 = 64;
/// The work for each node and arc between two reports. The listener's own work empties the cache.
const REPORT_WORK: u64 = 8;
const COST_SAMPLES: usize = 1024;

/// Hears each forecast of the whole work, and may stop the engine.
pub type Listener<'a> = &'a mut dyn FnMut(u64) -> Result<(), Stop>;

pub struct Forecast<'a> {
    listener: Listener<'a>,
    size: u64,
    /// The phases that are likely to follow this one.
    later_phases: u64,
    /// The work of the earlier phases, and of this one.
    earlier: u64,
    current: u64,
    /// What this phase is taken to need.
    expected: u64,
}

impl<'a> Forecast<'a> {
    /// The phases must bring ε from the largest cost to below an ordinary one. So a penalty far
    /// above the other costs adds many, where network simplex hardly notices it.
    pub fn new(network: &Network, magnitudes: Magnitudes, listener: Listener<'a>) -> Self {
        let sample = network.arcs.iter().step_by((network.arcs.len() / COST_SAMPLES) | 1);
        let mut costs: Vec<u64> =
            sample.map(|arc| arc.cost.unsigned_abs()).filter(|&cost| cost > 0).collect();
        costs.sort_unstable();
        let ordinary = costs.get(costs.len() / 2).map_or(1, |&cost| i128::from(cost));
        let bits = (magnitudes.largest_cost / ordinary).max(1).ilog2();
        let size = (network.supplies.len() + network.arcs.len()) as u64;
        let later_phases = (bits / PHASE_BITS).into();
        Self { listener, size, later_phases, earlier: 0, current: 0, expected: 0 }
    }

    /// Counts work, and reports if the phase has outgrown the last forecast.
    #[inline]
    pub fn add(&mut self, work: usize) -> Result<(), Stop> {
        self.current += work as u64;
        if self.current < self.expected {
            return Ok(());
        }
        self.expected = (self.current + REPORT_WORK * self.size).max(PHASE_WORK * self.size);
        (self.listener)(self.earlier + (self.later_phases + 1) * self.expected)
    }

    pub fn end_phase(&mut self) {
        self.earlier += std::mem::take(&mut self.current);
        self.later_phases = self.later_phases.saturating_sub(1);
        self.expected = 0;
    }
}
