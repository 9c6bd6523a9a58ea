//! The lanes nearest to a position.

use super::WIDEST_ROAD;
use super::graph::Place;
use super::lanes::{Port, RoadNetwork};
use crate::grid::position::Position;
use crate::grid::{Point, Rect, Side};
use crate::query::nearest_cell;

/// Lanes count as equally near within this distance, as the two of a street do from its middle.
const AS_NEAR: f32 = 1.0 / 64.0;

/// The point of a lane that is nearest to some position.
#[derive(Clone, Copy, Default)]
pub(super) struct Spot {
    pub lane: usize,
    pub point: Position,
    /// How many of the lane's points come before it.
    pub points_before: usize,
    /// The share of the lane's length that comes before it.
    pub share: f32,
    pub distance: f32,
}

impl RoadNetwork {
    /// Of lanes that are equally near, the one with the lowest number. `None` without lanes, or if `to` is not finite.
    pub fn nearest_lane(&self, to: Position) -> Option<usize> {
        let spots = self.spots_around(to, true);
        spots.into_iter().min_by(|one, other| one.distance.total_cmp(&other.distance)).map(|spot| spot.lane)
    }

    /// All the lanes that run through a cell or close by it, and some more.
    pub fn lanes_around(&self, cell: Point) -> Vec<usize> {
        let mut lanes = Vec::new();
        let around = Rect::new(cell.x, cell.y, 1, 1).grow(1 + self.spread());
        around.cells().filter(|&it| self.graph.spine.get(it)).for_each(|it| self.add_lanes_at(it, true, &mut lanes));
        lanes.sort_unstable();
        lanes.dedup();
        lanes
    }

    /// No lane is further than this from a cell of the spine that leads to it, along either axis.
    fn spread(&self) -> i32 {
        if self.graph.has_wide_roads { WIDEST_ROAD } else { 1 }
    }

    /// Whether a junction or a square bend leads a lane through the middle of a cell.
    pub fn turns_through(&self, cell: Point) -> bool {
        let is_square = |it| matches!(self.graph.place(it), Some(Place::Node(node)) if !self.graph.node(node).is_step);
        Rect::new(cell.x - 2, cell.y - 2, 5, 5).cells().any(is_square)
            && self.spots_around(Position::middle_of(cell), true).iter().any(|spot| spot.distance < 0.17)
    }

    /// The nearest street lanes, on which routes begin and end.
    pub(super) fn nearest_spots(&self, to: Position) -> Vec<Spot> {
        let mut spots = self.spots_around(to, false);
        let least = spots.iter().map(|spot| spot.distance).fold(f32::INFINITY, f32::min);
        spots.retain(|spot| spot.distance <= least + AS_NEAR);
        spots
    }

    fn spots_around(&self, to: Position, with_turns: bool) -> Vec<Spot> {
        let is_finite = to.x.is_finite() && to.y.is_finite();
        let Some(first) = is_finite.then(|| nearest_cell(&self.graph.spine, to.cell())).flatten() else {
            return Vec::new();
        };
        let spots_of = |cells: &mut dyn Iterator<Item = Point>| {
            let mut lanes = Vec::new();
            cells.for_each(|cell| self.add_lanes_at(cell, with_turns, &mut lanes));
            lanes.sort_unstable();
            lanes.dedup();
            lanes.into_iter().map(|lane| self.spot_on(lane, to)).collect::<Vec<_>>()
        };
        let known = spots_of(&mut [first].into_iter()).iter().map(|spot| spot.distance).fold(f32::INFINITY, f32::min);
        let (map, reach) = (self.graph.spine.size(), known + self.spread() as f32);
        let clamped = |by: f32| {
            Position::new((to.x + by).clamp(0.0, map.width as f32), (to.y + by).clamp(0.0, map.height as f32)).cell()
        };
        let around = Rect::spanning(clamped(-reach), clamped(reach) + Point::new(1, 1));
        let near = self.graph.spine.cropped(around);
        spots_of(&mut near.cells().map(|cell| cell + around.position()).chain([first]))
    }

    pub(super) fn add_lanes_at(&self, cell: Point, with_turns: bool, lanes: &mut Vec<usize>) {
        let mut add_port = |node: u32, side: Side, with_turns: bool| {
            for port in (0..self.graph.tracks(node, side)).map(|track| Port { node, side, track }) {
                lanes.extend([self.arriving_at(port) as usize, self.leaving_at(port) as usize]);
                if with_turns {
                    lanes.extend(self.turns_after(self.arriving_at(port)));
                }
            }
        };
        match self.graph.place(cell) {
            Some(Place::Link(node, side)) => add_port(node, side, false),
            Some(Place::Node(node)) => {
                self.graph.node(node).sides().for_each(|side| add_port(node, side, with_turns));
            }
            None => {}
        }
    }

    fn spot_on(&self, lane: usize, to: Position) -> Spot {
        let points = self.lane_points(lane);
        let mut best = Spot { lane, point: points[0], points_before: 1, share: 0.0, distance: points[0].distance(to) };
        let mut length = 0.0;
        for (points_before, pair) in (1..).zip(points.windows(2)) {
            let [start, end] = [pair[0], pair[1]];
            let (part, ahead) = (start.distance(end), [end.x - start.x, end.y - start.y].map(f64::from));
            let along = f64::from(to.x - start.x) * ahead[0] + f64::from(to.y - start.y) * ahead[1];
            let share = (along / (ahead[0] * ahead[0] + ahead[1] * ahead[1])).clamp(0.0, 1.0) as f32;
            let point = if share == 1.0 { end } else { start.towards(end, share) };
            if point.distance(to) < best.distance {
                best = Spot { lane, point, points_before, share: length + part * share, distance: point.distance(to) };
            }
            length += part;
        }
        Spot { share: best.share / length, ..best }
    }
}
