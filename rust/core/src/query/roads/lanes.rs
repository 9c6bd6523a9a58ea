//! Which lanes there are, and which follows which.
//!
//! A street lane leads from one junction, dead end or seam to the next, round any bends. A turn leads through a
//! junction or round a dead end, from the end of one street lane to the start of another. Street lanes have the low
//! numbers. Turns and all points are worked out when they are asked for, so a network stays small.
//!
//! A wide road has two tracks each way. Track 0 is at the kerb, and track 1 has the next number. Where the number of
//! tracks changes, the node counts as a junction.

use super::graph::{Arm, Graph};
use super::search::SearchMemory;
use super::signals::Signals;
use super::tracks;
use crate::grid::position::Position;
use crate::grid::{Point, Side, set_bits};
use crate::layout::Layout;
use std::sync::{Arc, Mutex};

/// What a route pays for the step from one cell to the next, and for a step of a road at 45°.
pub(super) const STEP_COST: u32 = 16;
pub(super) const DIAGONAL_STEP_COST: u32 = 11;

const NO_LANE: u32 = u32::MAX;

/// The lanes of a layout. Where its roads are connected, every lane leads to every other.
#[derive(Debug)]
pub struct RoadNetwork {
    pub(super) graph: Arc<Graph>,
    pub(super) left_hand: bool,
    pub(super) streets: Vec<StreetLane>,
    /// For each node and side, the street lane that leaves there on track 0.
    pub(super) leaving: Vec<[u32; 4]>,
    /// The same for the lane that arrives there.
    pub(super) arriving: Vec<[u32; 4]>,
    pub(super) signals: Signals,
    pub(super) has_diagonals: bool,
    pub(super) origin: Point,
    pub(super) search_memory: Mutex<SearchMemory>,
    turn_count: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Lane {
    /// In driving order. The first is exactly the last point of each lane that leads here.
    pub points: Vec<Position>,
    /// Empty only where it leaves a chunk.
    pub next: Vec<usize>,
    /// A number that the lanes through one junction or round one dead end share. `None` along a street.
    pub junction: Option<u32>,
    pub has_signal: bool,
}

/// One track on one side of one node.
#[derive(Clone, Copy, Debug)]
pub(super) struct Port {
    pub node: u32,
    pub side: Side,
    pub track: u8,
}

#[derive(Debug)]
pub(super) struct StreetLane {
    /// Where it leaves its junction, or comes into the chunk.
    pub start: Port,
    pub from_seam: bool,
    /// Where it enters its junction, or leaves the chunk.
    pub end: Port,
    /// The tracks on which a car can leave that junction, two bits for each side. None at a seam.
    pub exits: u8,
    pub cost: u32,
    /// How many turns the street lanes before it lead to.
    pub turns_before: u32,
}

/// A lane through the node at which a street lane ends.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    pub from: Port,
    pub to: Port,
}

impl StreetLane {
    pub fn turns(&self) -> impl Iterator<Item = Turn> + use<> {
        let from = self.end;
        let to = move |bit: i32| Port { node: from.node, side: Side::ALL[bit as usize / 2], track: bit as u8 % 2 };
        set_bits(self.exits.into()).map(move |bit| Turn { from, to: to(bit) })
    }
}

impl RoadNetwork {
    pub(super) fn new(layout: &Layout, left_hand: bool) -> Self {
        let graph = Arc::clone(layout.graph());
        let count = graph.nodes.len();
        let mut network = Self {
            signals: Signals::new(layout, &graph),
            graph,
            left_hand,
            streets: Vec::with_capacity(count * 4),
            leaving: vec![[NO_LANE; 4]; count],
            arriving: vec![[NO_LANE; 4]; count],
            has_diagonals: layout.diagonals.is_some(),
            origin: layout.origin,
            search_memory: Mutex::default(),
            turn_count: 0,
        };
        for node in 0..count as u32 {
            let arms = network.graph.node(node).arms;
            let is_bend = network.graph.is_bend(node);
            for side in Side::ALL {
                if !is_bend && arms[side as usize] != Arm::None {
                    network.add_street(node, side, false, None);
                }
                if matches!(arms[side as usize], Arm::Gate(_)) {
                    network.add_street(node, side, true, None);
                }
            }
        }
        // What is left are loops without a junction. Each gets a turning place, or its two lanes would never meet.
        for node in 0..count as u32 {
            if network.leaving[node as usize] == [NO_LANE; 4] {
                for side in network.graph.node(node).sides().collect::<Vec<_>>() {
                    network.add_street(node, side, false, Some(node));
                }
            }
        }
        network
    }

    fn add_street(&mut self, node: u32, side: Side, from_seam: bool, turning_place: Option<u32>) {
        let (lane, start) = (self.streets.len() as u32, Port { node, side, track: 0 });
        let (mut port, mut is_arriving, mut cost, mut has_bend) = (start, from_seam, 0, false);
        let sides = loop {
            let node = self.graph.node(port.node);
            if is_arriving {
                self.arriving[port.node as usize][port.side as usize] = lane;
                let onward: u8 = node.sides().filter(|&side| side != port.side).map(Side::bit).sum();
                if onward == 0 || turning_place == Some(port.node) {
                    break onward | port.side.bit();
                }
                let Some(side) = Side::first_in(onward).filter(|_| self.graph.is_bend(port.node)) else {
                    break if self.is_in_bare_loop(port) { onward | port.side.bit() } else { onward };
                };
                has_bend |= side != port.side.opposite();
                port.side = side;
            } else {
                self.leaving[port.node as usize][port.side as usize] = lane;
                let Some(to) = node.link(port.side) else { break 0 };
                let step_cost = if node.is_step { DIAGONAL_STEP_COST } else { STEP_COST };
                cost += node.cell.manhattan_distance(self.graph.node(to).cell) * STEP_COST + step_cost - STEP_COST;
                port = Port { node: to, side: port.side.opposite(), track: 0 };
            }
            is_arriving = !is_arriving;
        };
        for track in 0..self.graph.tracks(node, side) {
            let (start, end) = (Port { track, ..start }, Port { track, ..port });
            let exits = tracks::exits(&self.graph, end, sides, self.kerb_side(end.side.opposite()), has_bend);
            self.streets.push(StreetLane { start, from_seam, end, exits, cost, turns_before: self.turn_count });
            self.turn_count += exits.count_ones();
        }
    }

    /// Whether the road leads back to a port without any junction. A car must then turn round where it narrows.
    fn is_in_bare_loop(&self, start: Port) -> bool {
        let next = |&Port { node, side, .. }: &Port| {
            let node = Some(self.graph.node(node)).filter(|node| node.sides().count() == 2)?;
            let exit = node.sides().find(|&other| other != side)?;
            Some(Port { node: node.link(exit)?, side: exit.opposite(), track: 0 })
        };
        std::iter::successors(next(&start), next).any(|port| port.node == start.node)
    }

    pub(super) fn leaving_at(&self, port: Port) -> u32 {
        self.leaving[port.node as usize][port.side as usize] + u32::from(port.track)
    }

    pub(super) fn arriving_at(&self, port: Port) -> u32 {
        self.arriving[port.node as usize][port.side as usize] + u32::from(port.track)
    }

    pub fn lane_count(&self) -> usize {
        self.streets.len() + self.turn_count as usize
    }

    /// `None` if there is no such lane.
    pub fn lane(&self, index: usize) -> Option<Lane> {
        let points = (index < self.lane_count()).then(|| self.lane_points(index))?;
        Some(match self.turn(index) {
            Some(Turn { from, to }) => Lane {
                points,
                next: vec![self.leaving_at(to) as usize],
                junction: Some(from.node),
                has_signal: self.signals.stand_at(from.node),
            },
            None => Lane { points, next: self.turns_after(index as u32).collect(), junction: None, has_signal: false },
        })
    }

    /// Whether a car may drive into a lane at this time. Always true for a lane without a signal.
    pub fn is_green(&self, lane: usize, seconds: f64) -> bool {
        self.turn(lane).is_none_or(|turn| self.signals.is_green(&self.graph, turn.from, seconds))
    }

    pub(super) fn street(&self, lane: u32) -> &StreetLane {
        &self.streets[lane as usize]
    }

    /// The lanes that follow a street lane, in the order of its exits.
    pub(super) fn turns_after(&self, lane: u32) -> std::ops::Range<usize> {
        let first = self.streets.len() + self.street(lane).turns_before as usize;
        first..first + self.street(lane).exits.count_ones() as usize
    }

    pub(super) fn turn(&self, lane: usize) -> Option<Turn> {
        let number = u32::try_from(lane.checked_sub(self.streets.len())?).ok()?;
        let before = self.streets[..self.streets.partition_point(|street| street.turns_before <= number)].last()?;
        before.turns().nth((number - before.turns_before) as usize)
    }
}
