//! The points of lanes. Two lanes that meet take their common point from the same port, so it is exactly equal.

use super::graph::{Arm, Node, Span};
use super::lanes::{Port, RoadNetwork, Turn};
use crate::grid::position::{Position, is_level};
use crate::grid::{Point, Side};
use std::f32::consts::FRAC_1_SQRT_2;

/// From the edge of a road to the middle of its lane. Binary fractions keep points exact on the largest map.
const KERB_GAP: f32 = 11.0 / 32.0;

/// The same for the two tracks of a wide road.
const WIDE_GAPS: [f32; 2] = [3.0 / 8.0, 3.0 / 4.0];

/// How far before a corner of 45° the curve begins, in a town and in the country. A longer one would leave the road.
const CURVE_REACHES: [f32; 2] = [0.1, 1.0];

/// On a road at 45°, from the middle of a cell's edge to the lane: √2 times what it is on a straight road.
const DIAGONAL_GAP: f32 = 7.0 / 32.0;

/// How far a street lane reaches into a node. It leaves a lane between two junctions that touch.
const PORT_DEPTH: f32 = 1.0 / 16.0;

/// 1 - sin and 1 - cos, from 0° to 90°.
const QUARTER_CIRCLE: [[f32; 2]; 7] =
    [[1.0, 0.0], [0.7412, 0.0341], [0.5, 0.134], [0.2929, 0.2929], [0.134, 0.5], [0.0341, 0.7412], [0.0, 1.0]];

impl RoadNetwork {
    pub(super) fn lane_points(&self, lane: usize) -> Vec<Position> {
        let mut points = Vec::with_capacity(8);
        match self.turn(lane) {
            Some(turn) => self.add_turn(turn, &mut points),
            None => self.add_street_points(lane as u32, &mut points),
        }
        points
    }

    pub(super) fn add_street_points(&self, lane: u32, points: &mut Vec<Position>) {
        let (street, mut town_steps) = (self.street(lane), None);
        let (mut port, mut is_arriving) = (street.start, street.from_seam);
        if street.from_seam {
            add(points, self.seam_point(port, port.side.opposite()));
        }
        loop {
            let node = self.graph.node(port.node);
            let is_last = port.node == street.end.node && port.side == street.end.side;
            if !is_arriving {
                if points.is_empty() {
                    add(points, self.port_point(port, port.side));
                }
                let Some(to) = node.link(port.side) else { break add(points, self.seam_point(port, port.side)) };
                port = Port { node: to, side: port.side.opposite(), ..port };
            } else if is_last && street.exits != 0 {
                break add(points, self.port_point(port, port.side.opposite()));
            } else if node.is_step {
                let end = (street.exits != 0).then_some(street.end.node);
                port = self.add_steps(port, end, points, town_steps.get_or_insert_default());
            } else {
                let to = Port { side: other_side(node, port.side), ..port };
                self.add_turn(Turn { from: port, to }, points);
                port = to;
            }
            is_arriving = !is_arriving;
        }
        if let Some(town_steps) = town_steps {
            *points = rounded(points, &town_steps);
        }
    }

    /// Crosses steps that follow each other in straight lines. Returns the port at which it leaves the last.
    fn add_steps(
        &self,
        mut port: Port,
        end: Option<u32>,
        points: &mut Vec<Position>,
        town_steps: &mut Vec<Point>,
    ) -> Port {
        // The inner lane of a bend has its corner further from the step, so that the two lanes stay as far apart.
        let corner = |port: Port, heading: Side| {
            let node = self.graph.node(port.node);
            let is_inner = self.kerb_side(heading) == other_side(node, port.side);
            // In a town it turns a little later, or a wheel would meet the corner of the pavement.
            let sooner = if node.is_rural { 2.0 } else { 1.0 } * PORT_DEPTH;
            self.port_point(port, heading).moved(port.side, if is_inner { sooner } else { 0.0 })
        };
        if !matches!(self.graph.node(port.node).arm(port.side), Arm::Gate(_)) {
            add(points, corner(port, port.side.opposite()));
        }
        loop {
            let node = self.graph.node(port.node);
            let exit = other_side(node, port.side);
            town_steps.extend((!node.is_rural).then_some(node.cell));
            let is_next_step = |&to: &u32| {
                Some(to) != end && self.graph.node(to).is_step && self.graph.node(to).cell == node.cell.step(exit)
            };
            let Some(to) = node.link(exit).filter(is_next_step) else {
                let last = Port { side: exit, ..port };
                node.link(exit).into_iter().for_each(|_| add(points, corner(last, exit)));
                return last;
            };
            add(points, Position::middle_of(node.cell).moved(exit, 0.5).moved(self.kerb_side(exit), DIAGONAL_GAP));
            port = Port { node: to, side: exit.opposite(), ..port };
        }
    }

    pub(super) fn add_turn(&self, Turn { from, to }: Turn, points: &mut Vec<Position>) {
        let (heading, exit) = (from.side.opposite(), to.side);
        let (start, end) = (self.port_point(from, heading), self.port_point(to, exit));
        add(points, start);
        if exit == heading {
            add_shift(points, start, end, heading);
        } else if exit == from.side {
            let node = self.graph.node(from.node);
            let depth = (node.edge(heading) - node.edge(exit)).abs() - PORT_DEPTH - KERB_GAP;
            self.add_half_circle(points, [start, end], heading, depth);
        } else {
            add_corner(points, [start, end], [heading, exit]);
        }
        add(points, end);
    }

    /// Turns round on the road beyond a seam, for a route that has no other way.
    pub(super) fn add_turn_at_seam(&self, port: Port, points: &mut Vec<Position>) {
        let ends = [port.side, port.side.opposite()].map(|heading| self.seam_point(port, heading));
        self.add_half_circle(points, ends, port.side, KERB_GAP);
    }

    fn add_half_circle(&self, points: &mut Vec<Position>, [start, end]: [Position; 2], heading: Side, depth: f32) {
        let (tip, sideways) = (start.towards(end, 0.5).moved(heading, depth), self.kerb_side(heading).opposite());
        add_corner(points, [start, tip], [heading, sideways]);
        add_corner(points, [tip, end], [sideways, heading.opposite()]);
    }

    /// The side on which a car has its kerb.
    pub(super) fn kerb_side(&self, heading: Side) -> Side {
        if self.left_hand { heading.clockwise().opposite() } else { heading.clockwise() }
    }

    fn lane_point(&self, along: f32, span: Span, heading: Side, track: u8) -> Position {
        let gap = if span.width > 1 { WIDE_GAPS[usize::from(track)] } else { KERB_GAP };
        Position::on_road(heading, along, span.middle()).moved(self.kerb_side(heading), span.width as f32 / 2.0 - gap)
    }

    fn port_point(&self, Port { node, side, track }: Port, heading: Side) -> Position {
        let node = self.graph.node(node);
        self.lane_point(node.edge(side), node.spans[side as usize], heading, track).moved(side, -PORT_DEPTH)
    }

    fn seam_point(&self, Port { node, side, track }: Port, heading: Side) -> Position {
        let node = self.graph.node(node);
        let span = match node.arm(side) {
            Arm::Gate(gate) => self.graph.gates[gate as usize].span,
            _ => node.spans[side as usize],
        };
        self.lane_point(node.edge(side), span, heading, track)
    }
}

fn other_side(bend: &Node, side: Side) -> Side {
    bend.sides().find(|&other| other != side).unwrap_or(side)
}

/// Leaves out a point that repeats the last, and a last point that the new one makes needless.
pub(super) fn add(points: &mut Vec<Position>, point: Position) {
    match points[..] {
        [.., last] if last == point => return,
        [.., before, last] => {
            let (one, other) = ([last.x - before.x, last.y - before.y], [point.x - last.x, point.y - last.y]);
            if one[0] * other[1] == one[1] * other[0] && one[0] * other[0] + one[1] * other[1] > 0.0 {
                points.pop();
            }
        }
        _ => {}
    }
    points.push(point);
}

/// A *landing* is one straight cell between two steps of a country road, which there runs at a flatter angle than 45°.
/// In place of the landing's ends, the line leads through the middles of the steps before and after it.
fn straightened(line: &[Position], is_rural: impl Fn(Position) -> bool) -> Vec<Position> {
    let is_landing = |first: isize| {
        let Some(&[before, from, to, after]) = line.get((first - 1) as usize..).and_then(<[_]>::first_chunk) else {
            return false;
        };
        let (entry, exit, level) = ((from - before).normalized(), (after - to).normalized(), to - from);
        entry.dot(exit) > 0.99
            && (0.6..0.8).contains(&entry.dot(level.normalized()))
            && (level.x == 0.0 || level.y == 0.0)
            && from.distance(to) < 1.5
            // A seam may cut a step in half.
            && before.distance(from).min(to.distance(after)) > 1.2
            && is_rural(from)
            && is_rural(to)
    };
    let mut points: Vec<Position> = Vec::with_capacity(line.len());
    for (at, &point) in (0..).zip(line) {
        let next = |by: isize| line.get((at + by) as usize).copied().unwrap_or(point);
        let moved = |by: isize, length: f32| point.towards(next(by), length / point.distance(next(by)));
        // A straight road that leads into such a stretch begins to bend half a cell sooner.
        let leads_in = |by: isize| {
            is_landing(at + by.min(2 * by))
                && point.distance(next(by)) < 1.5
                && point.distance(next(-by)) > 1.5
                && (point - next(-by)).normalized().dot((next(2 * by) - next(by)).normalized()) > 0.99
        };
        let found = match (is_landing(at), is_landing(at - 1)) {
            (true, _) => moved(-1, FRAC_1_SQRT_2),
            (_, true) => moved(1, FRAC_1_SQRT_2),
            _ => [1, -1].into_iter().find(|&by| leads_in(by)).map_or(point, |by| moved(-by, 0.5)),
        };
        // Two landings share the step between them.
        let is_shared = is_landing(at) && points.last().is_some_and(|last| last.distance(found) < 0.1);
        points.extend((!is_shared).then_some(found));
    }
    points
}

/// Replaces each corner of up to about 45° with a parabola, which is short beside one of the `town_steps`.
pub(super) fn rounded(line: &[Position], town_steps: &[Point]) -> Vec<Position> {
    let is_rural = |corner: Position| town_steps.iter().all(|&step| Position::middle_of(step).distance(corner) > 1.7);
    let line = straightened(line, is_rural);
    let mut points = line[..line.len().min(1)].to_vec();
    for (index, &[before, corner, after]) in line.array_windows().enumerate() {
        let (one, other) = (before.distance(corner), corner.distance(after));
        let cosine = (corner - before).dot(after - corner) / (one * other);
        // The two ends have no curve of their own to share a stretch with.
        let room = |length: f32, is_end: bool| if is_end { length - PORT_DEPTH } else { length * 0.48 };
        let reach = CURVE_REACHES[usize::from(is_rural(corner))]
            .min(room(one, index == 0))
            .min(room(other, index + 3 == line.len()));
        // The short stretches of a quarter circle are round enough.
        let gentlest = if one.min(other) > 0.9 { 0.999 } else { 0.9 };
        if !(0.3..gentlest).contains(&cosine) || reach < PORT_DEPTH {
            points.push(corner);
            continue;
        }
        let (start, end) = (corner.towards(before, reach / one), corner.towards(after, reach / other));
        let shares = (0..=6).map(|step| step as f32 / 6.0);
        points.extend(shares.map(|share| start.towards(corner, share).towards(corner.towards(end, share), share)));
    }
    points.extend(line.last().filter(|_| line.len() > 1));
    points
}

/// The largest quarter circle that fits between two points.
pub(super) fn add_corner(points: &mut Vec<Position>, [start, end]: [Position; 2], [heading, exit]: [Side; 2]) {
    let corner = start.moved(heading, start.lead(end, heading));
    let radius = start.lead(corner, heading).min(corner.lead(end, exit));
    for [before, after] in QUARTER_CIRCLE {
        add(points, corner.moved(heading, -radius * before).moved(exit, radius * after));
    }
}

/// An S from one line to another, where a road changes its width.
fn add_shift(points: &mut Vec<Position>, start: Position, end: Position, heading: Side) {
    let aside = start.lead(end, heading.clockwise());
    if aside.abs() > start.lead(end, heading) {
        // A flatter S would cut the corner of the pavement.
        let middle = start.towards(end, 0.5);
        let sideways = if aside > 0.0 { heading.clockwise() } else { heading.clockwise().opposite() };
        add_corner(points, [start, middle], [heading, sideways]);
        add_corner(points, [middle, end], [sideways, heading]);
    } else if aside != 0.0 {
        for share in [0.125, 0.25, 0.375, 0.625, 0.75, 0.875] {
            let (along, across) = (start.towards(end, share), start.towards(end, share * share * (3.0 - 2.0 * share)));
            add(
                points,
                if is_level(heading) { Position::new(along.x, across.y) } else { Position::new(across.x, along.y) },
            );
        }
    }
}
