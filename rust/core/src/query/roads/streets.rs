//! The street lanes one by one, as traffic sees them.

use super::graph::{Arm, Place};
use super::lanes::{Port, RoadNetwork, Turn};
use super::signals::Signal;
use crate::grid::{Point, Position, Side};

/// Names a street lane by where it begins in the world. Unlike its number, it lasts through edits elsewhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StreetKey {
    pub cell: Point,
    side: Side,
    track: u8,
    from_seam: bool,
}

/// A turn after a street lane.
pub struct Exit {
    pub points: Vec<Position>,
    /// The street lane that it leads to.
    pub street: u32,
    pub is_straight: bool,
    pub is_u_turn: bool,
}

impl RoadNetwork {
    pub fn street_count(&self) -> usize {
        self.streets.len()
    }

    pub fn street_points(&self, street: u32) -> Vec<Position> {
        self.lane_points(street as usize)
    }

    /// The street lanes that pass a cell in the middle of a road, or end there.
    pub fn streets_at(&self, cell: Point) -> Vec<usize> {
        let mut streets = Vec::new();
        self.add_lanes_at(cell, false, &mut streets);
        streets
    }

    pub fn key_of(&self, street: u32) -> StreetKey {
        let (Port { node, side, track }, from_seam) = (self.street(street).start, self.street(street).from_seam);
        StreetKey { cell: self.graph.node(node).cell + self.origin, side, track, from_seam }
    }

    /// `None` if no street lane begins there.
    pub fn find_street(&self, key: StreetKey) -> Option<u32> {
        let Some(Place::Node(node)) = self.graph.place(key.cell - self.origin) else { return None };
        let port = Port { node, side: key.side, track: key.track };
        let exists = self.graph.node(node).arm(key.side) != Arm::None && key.track < self.graph.tracks(node, key.side);
        let street = exists.then(|| if key.from_seam { self.arriving_at(port) } else { self.leaving_at(port) })?;
        (self.key_of(street) == key).then_some(street)
    }

    /// The lane of the next chunk in which one that ends at a seam goes on.
    pub fn beyond_seam(&self, street: u32) -> Option<StreetKey> {
        let Port { node, side, track } = Some(self.street(street)).filter(|it| it.exits == 0)?.end;
        let cell = (self.graph.node(node).cell + self.origin).step(side);
        Some(StreetKey { cell, side: side.opposite(), track, from_seam: true })
    }

    /// The lane that runs the other way on the same track.
    pub fn oncoming(&self, street: u32) -> u32 {
        let lane = self.street(street);
        if lane.exits == 0 { self.arriving_at(lane.end) } else { self.leaving_at(lane.end) }
    }

    pub fn is_at_kerb(&self, street: u32) -> bool {
        self.street(street).start.track == 0
    }

    /// Whether it begins, and whether it ends, at a junction of three or more streets.
    pub fn ends_at_junctions(&self, street: u32) -> [bool; 2] {
        let (lane, is_junction) = (self.street(street), |port: Port| self.graph.node(port.node).sides().count() > 2);
        [!lane.from_seam && is_junction(lane.start), lane.exits != 0 && is_junction(lane.end)]
    }

    /// The light at its end.
    pub fn signal_after(&self, street: u32) -> Option<Signal> {
        self.signals.signal(&self.graph, Some(self.street(street)).filter(|it| it.exits != 0)?.end)
    }

    pub fn exits_after(&self, street: u32) -> impl Iterator<Item = Exit> {
        self.street(street).turns().map(|turn| self.exit(turn))
    }

    /// The turn that follows the kerb, whether or not cars may take it. `None` at a seam.
    pub fn exit_along_kerb(&self, street: u32) -> Option<Exit> {
        let from = Some(self.street(street)).filter(|it| it.exits != 0)?.end;
        let (ahead, node) = (from.side.opposite(), self.graph.node(from.node));
        let sides = [self.kerb_side(ahead), ahead, self.kerb_side(ahead).opposite(), from.side];
        let side = sides.into_iter().find(|&side| node.arm(side) != Arm::None)?;
        Some(self.exit(Turn { from, to: Port { side, track: 0, ..from } }))
    }

    fn exit(&self, turn: Turn) -> Exit {
        let mut points = Vec::with_capacity(9);
        self.add_turn(turn, &mut points);
        let (from, to) = (turn.from.side, turn.to.side);
        Exit { points, street: self.leaving_at(turn.to), is_straight: to == from.opposite(), is_u_turn: to == from }
    }
}
