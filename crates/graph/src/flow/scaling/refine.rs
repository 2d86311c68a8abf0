//! One phase of cost scaling: push and relabel until no excess is left.

use super::forecast::Forecast;
use super::residual::Half;
use super::state::{Scaling, convert};
use crate::control::checkpoint;
use crate::flow::network::Stop;
use crate::number::Number;

/// The most arcs in a partial augmentation.
const LONGEST_PATH: usize = 8;

impl<N: Number, S: Number> Scaling<N, S> {
    pub(super) fn restore_optimality(&mut self, forecast: &mut Forecast) -> Result<(), Stop> {
        let nodes = self.prices.len();
        for node in 0..nodes {
            for index in self.residual.leaving(node) {
                let half = self.residual.halves[index];
                if half.capacity > S::ZERO && self.reduced_cost(node, &half) < N::ZERO {
                    self.residual.push(node, index, half.capacity);
                }
            }
        }
        self.update_prices(forecast)?;
        let mut relabels = 0;
        let mut path = Vec::new();
        while let Some(&node) = self.active.front() {
            if self.residual.excess[node as usize] <= N::ZERO {
                self.active.pop_front();
            } else if relabels > nodes {
                self.update_prices(forecast)?;
                relabels = 0;
            } else {
                checkpoint()?;
                relabels += self.augment_partially(node as usize, &mut path, forecast)?;
            }
        }
        Ok(())
    }

    /// Finds a short admissible path from `start`, relabelling dead ends, and only then pushes
    /// along it, so that flow seldom goes where it must come back from. Counts the relabels.
    fn augment_partially(
        &mut self,
        start: usize,
        path: &mut Vec<(usize, usize)>,
        forecast: &mut Forecast,
    ) -> Result<usize, Stop> {
        path.clear();
        let mut tip = start;
        let mut relabels = 0;
        while path.len() < LONGEST_PATH && self.residual.excess[tip] >= N::ZERO {
            let reverse_cost = path
                .last()
                .map(|&(tail, index)| -self.reduced_cost(tail, &self.residual.halves[index]));
            if let Some(index) = self.admissible_or_relabel(tip, reverse_cost)? {
                path.push((tip, index));
                tip = self.residual.halves[index].head as usize;
            } else {
                relabels += 1;
                forecast.add(self.residual.leaving(tip).len())?;
                let Some((tail, _)) = path.pop() else { return Ok(relabels) };
                tip = tail;
            }
        }
        for &(tail, index) in path.iter() {
            let Half { head, capacity, .. } = self.residual.halves[index];
            let was_idle = self.residual.excess[head as usize] <= N::ZERO;
            self.residual.push(
                tail,
                index,
                convert(self.residual.excess[tail].min(convert(capacity))),
            );
            if was_idle && self.residual.excess[head as usize] > N::ZERO {
                self.active.push_back(head);
            }
        }
        Ok(relabels)
    }

    /// A half with residual capacity and a negative reduced cost. Failing that, lowers the node's
    /// price until there is one, or until the reverse of the path's last arc, at that cost, would
    /// be one.
    fn admissible_or_relabel(
        &mut self,
        node: usize,
        reverse_cost: Option<N>,
    ) -> Result<Option<usize>, Stop> {
        let all = self.residual.leaving(node);
        let current = self.current[node] as usize;
        let open_cost = |half: &Half<S>| {
            let usable = (half.capacity > S::ZERO) & (half.head as usize != node);
            std::hint::select_unpredictable(usable, self.reduced_cost(node, half), N::MAX)
        };
        let mut least = reverse_cost.unwrap_or(N::MAX);
        for (index, half) in (current..).zip(&self.residual.halves[current..all.end]) {
            let cost = open_cost(half);
            if cost < N::ZERO {
                self.current[node] = index as u32;
                return Ok(Some(index));
            }
            least = least.min(cost);
        }
        least = self.residual.halves[all.start..current].iter().map(open_cost).fold(least, N::min);
        if least == N::MAX {
            return Err(Stop::Infeasible);
        }
        self.lower_price(node, least + self.epsilon)?;
        self.current[node] = all.start as u32;
        Ok(None)
    }
}
