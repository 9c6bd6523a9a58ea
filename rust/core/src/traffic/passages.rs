//! The ways from the end of a lane to the next lanes on which a car can wait.

use super::ground::{Party, Patch, cover};
use super::lanes::{LaneId, Lanes, Stretch};
use super::line::Line;
use crate::grid::Position;
use crate::query::roads::Signal;
use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};

/// Where junctions lie close together, the search ends with this many ways out.
const MOST_PASSAGES: usize = 16;

/// A vehicle's direction is that of the line between two places so far before and behind its middle.
pub const HALF_WHEELBASE: f32 = 0.1;

pub struct Passage {
    pub stretch: Arc<Stretch>,
    pub exit: LaneId,
    pub party: Party,
    /// How much drivers like it.
    pub appeal: f32,
    patches: OnceLock<Vec<Patch>>,
}

/// A way that has come to the end of `lane`.
#[derive(Clone)]
struct Way {
    lane: LaneId,
    points: Vec<Position>,
    signals: Vec<(f32, Signal)>,
    appeal: f32,
    is_simple: bool,
}

impl Lanes {
    pub fn passages(&mut self, from: LaneId) -> Arc<[Arc<Passage>]> {
        if self[from].passages.is_none() {
            self[from].passages = Some(self.search(from).into());
        }
        self[from].passages.clone().unwrap_or_default()
    }

    /// Breadth first, so that each exit gets its shortest passage.
    fn search(&mut self, from: LaneId) -> Vec<Arc<Passage>> {
        let (origin, points) = (self[from].layout.origin, self[from].stretch.line.corners().rev().take(1).collect());
        let mut ways = VecDeque::from([Way { lane: from, points, signals: Vec::new(), appeal: 1.0, is_simple: true }]);
        let (mut found, mut seen) = (Vec::new(), Vec::new());
        while let Some(mut way) = ways.pop_front().filter(|_| found.len() < MOST_PASSAGES) {
            let (layout, street) = (Arc::clone(&self[way.lane].layout), self[way.lane].street);
            let (network, shift) = (layout.road_network(self.left_hand), Position::from(layout.origin - origin));
            way.signals
                .extend(network.signal_after(street).map(|it| (Line::new(origin, way.points.clone()).length, it)));
            let exits = network.exits_after(street).map(|exit| {
                let appeal = if exit.is_straight {
                    2.0
                } else if exit.is_u_turn {
                    0.01
                } else {
                    1.0
                };
                (network.key_of(exit.street), exit.points, appeal, !exit.is_u_turn)
            });
            for (key, points, appeal, is_simple) in
                exits.chain(network.beyond_seam(street).map(|key| (key, Vec::new(), 1.0, true)))
            {
                let Some(lane) = self.find(key).filter(|lane| !seen.contains(lane)) else { continue };
                seen.push(lane);
                let mut next =
                    Way { lane, appeal: way.appeal * appeal, is_simple: way.is_simple && is_simple, ..way.clone() };
                next.points.extend(points.into_iter().map(|point| point + shift));
                if self[lane].slots == 0 {
                    let line = &self[lane].stretch.line;
                    next.points.extend(line.corners().map(|point| point + (line.origin - origin).into()));
                    // A long passage keeps several junctions from all others.
                    let appeal = next.appeal * if network.signal_after(street).is_some() { 0.05 } else { 0.15 };
                    ways.push_back(Way { appeal, is_simple: false, ..next });
                    continue;
                }
                let line = Line::new(origin, next.points);
                let top_speed = self[from].stretch.top_speed.min(self[lane].stretch.top_speed);
                let stretch =
                    Stretch { bends: line.bends().into(), line, top_speed, signals: next.signals.into() }.into();
                let party = Party::Convoy((from as u64) << 32 | if next.is_simple { 0 } else { lane as u64 + 1 });
                found.push(Arc::new(Passage {
                    stretch,
                    exit: lane,
                    party,
                    appeal: next.appeal,
                    patches: OnceLock::new(),
                }));
            }
        }
        found
    }

    /// The ground that the largest vehicle sweeps from the stop line of `from` until it is clear on the next lane.
    /// Distances count from the start of the passage.
    pub fn patches<'a>(&self, from: LaneId, passage: &'a Passage) -> &'a [Patch] {
        passage.patches.get_or_init(|| {
            let (before, own, after) = (&self[from], &passage.stretch.line, &self[passage.exit]);
            let at = |distance: f32| match distance {
                ..0.0 => before.stretch.line.at(before.stretch.line.length + distance),
                _ if distance <= own.length => own.at(distance),
                _ => after.stretch.line.at(distance - own.length) + (after.layout.origin - own.origin).into(),
            };
            let (half, mut patches) = (self.largest[0] / 2.0, Vec::new());
            let (first, last) = (half - before.margin, own.length + after.margin - half);
            let (first, last) = (first.min(last), last.max(first));
            let steps = ((last - first) * 10.0) as i32 + 1;
            for distance in (0..=steps).map(|step| first + (last - first) * step as f32 / steps as f32) {
                let direction = (at(distance + HALF_WHEELBASE) - at(distance - HALF_WHEELBASE)).normalized();
                let until = if distance < last - 0.05 { distance + 0.1 } else { last + 2.0 * half };
                cover(&mut patches, own.origin, at(distance), direction, self.largest, until);
            }
            patches
        })
    }
}
