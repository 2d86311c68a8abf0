//! The main loop: let time pass until the next edge is tight or the next dual is 0, and act on it.
//!
//! | Ends of an edge | Its slack | Then |
//! | --- | --- | --- |
//! | even, free | falls by 1 | grow, or augment if the free one is unmatched |
//! | even, even | falls by 2 | shrink in one tree, augment between two |
//! | any other | does not fall | |
//!
//! Each node has one event, and every edge whose slack falls has an end whose event comes in time.
//! So a node is scanned when its edges start to close faster. When they slow down, nothing is done:
//! the event comes early, and the node is scanned then.

use super::indices::{Link, NONE};
use super::radix_heap::Event;
use super::state::{Label, Search};
use crate::control::{Cancelled, checkpoint};
use crate::number::Number;

impl<N: Number> Search<'_, N> {
    pub fn run(&mut self) -> Result<(), Cancelled> {
        let mut most_events = 4 * self.nodes.0.len();
        while self.trees_left > 0 {
            checkpoint()?;
            while let Some(node) = self.to_scan.pop() {
                self.scan(node);
            }
            if self.events.len() > most_events {
                self.events.retain(|event| self.nodes[event.node].event_time == event.time);
                most_events = most_events.max(2 * self.events.len());
            }
            let event = self.events.pop().expect("a root has an alarm");
            if self.nodes[event.node].event_time == event.time {
                self.handle(event);
            }
        }
        Ok(())
    }

    fn handle(&mut self, Event { time, node, other, weight }: Event<N>) {
        (self.now, self.nodes[node].event_time) = (time, N::MAX);
        let leader = self.leader(node);
        let label = self.label(node);
        if label == Label::Odd {
            if leader == node && self.blossom_dual(leader) == Some(N::ZERO) {
                self.expand(leader);
            }
            return;
        }
        if other == NONE {
            if label == Label::Even && self.dual(node) == N::ZERO {
                self.retire(node);
            }
        } else if self.label(other) == Label::Even
            && self.leader(other) != leader
            && self.dual(node) + self.dual(other) == weight
        {
            self.follow(Link { from: node, to: other });
        }
        self.queue(node);
    }

    fn queue(&mut self, node: u32) {
        if !std::mem::replace(&mut self.nodes[node].awaits_scan, true) {
            self.to_scan.push(node);
        }
    }

    pub fn queue_blossom(&mut self, leader: u32) {
        self.for_each_node(self.outer[leader].blossom, Self::queue);
    }

    /// Schedules an odd blossom's event for when its dual is 0.
    pub fn schedule_expansion(&mut self, leader: u32) {
        if let Some(dual) = self.blossom_dual(leader) {
            let time = self.now + (dual >> 1);
            self.set(Event { time, node: leader, other: NONE, weight: N::ZERO });
        }
    }

    fn set(&mut self, event: Event<N>) {
        let old = std::mem::replace(&mut self.nodes[event.node].event_time, event.time);
        if event.time != old && event.time != N::MAX {
            self.events.push(event);
        }
    }

    fn scan(&mut self, node: u32) {
        self.nodes[node].awaits_scan = false;
        match self.label(node) {
            Label::Even => self.scan_even(node),
            Label::Free => self.scan_free(node),
            Label::Odd => {}
        }
    }

    /// Its own event is for its dual or an even neighbour. A free neighbour that comes sooner gets
    /// an event itself, so that growing many children does not scan this node for each.
    fn scan_even(&mut self, node: u32) {
        let leader = self.leader(node);
        let intercept = self.nodes[leader].intercept + self.nodes[node].offset;
        let mut own = Event { time: intercept, node, other: NONE, weight: N::ZERO };
        for (other, weight) in self.graph.of(node) {
            let far = &self.nodes[other];
            let far_leader = &self.nodes[far.leader];
            let gap = intercept + far_leader.intercept + far.offset - weight;
            debug_assert!(
                far_leader.label != Label::Free || gap >= self.now,
                "the duals are feasible"
            );
            match far_leader.label {
                Label::Even if gap >> 1 < own.time && far.leader != leader => {
                    own = Event { time: gap >> 1, node, other, weight };
                }
                Label::Free if gap < own.time.min(far.event_time) => {
                    self.set(Event { time: gap, node: other, other: node, weight });
                }
                _ => {}
            }
        }
        if own.time == self.now {
            // Ending a tree at once saves growing it through many ties: 1.7 times as fast.
            self.nodes[node].event_time = own.time;
            self.events.push_urgent(own);
        } else {
            self.set(own);
        }
    }

    fn scan_free(&mut self, node: u32) {
        let dual = self.dual(node);
        let mut own = Event { time: N::MAX, node, other: NONE, weight: N::ZERO };
        for (other, weight) in self.graph.of(node) {
            let far = &self.nodes[other];
            let far_leader = &self.nodes[far.leader];
            let time = dual + far_leader.intercept + far.offset - weight;
            if far_leader.label == Label::Even && time < own.time {
                own = Event { time, node, other, weight };
            }
        }
        self.set(own);
    }
}
