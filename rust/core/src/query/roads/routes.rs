//! The shortest drive between two places, by A* over the street lanes of one layout or of many chunks.

use super::curves::add;
use super::lanes::{DIAGONAL_STEP_COST, RoadNetwork, STEP_COST};
use super::nearest::Spot;
use super::search::{SearchMemory, Visit};
use super::streets::StreetKey;
use crate::grid::{Point, Position};
use crate::layout::Layout;
use std::sync::Arc;

/// A grid has countless routes of one length, and the search must not try them all. It follows the one that has come
/// nearest to the goal, where a turn counts as this much further, so that routes run straight.
const TURN_SETBACK: u32 = 16 * STEP_COST;

/// Dearer than any way round within a chunk that a driver would still take.
const SEAM_TURN_COST: u32 = 256 * STEP_COST;

/// Gives the chunk that holds a world cell, or `None` if the route is not to go there.
type Loader<'a> = &'a mut dyn FnMut(Point) -> Option<Arc<Layout>>;

/// The lanes of the chunks that a search has come to, numbered on from one chunk to the next.
pub struct Atlas<'a> {
    first: &'a RoadNetwork,
    /// The other chunks, each with the number of its first lane.
    others: Vec<(u32, Arc<Layout>)>,
    load: Option<Loader<'a>>,
}

/// The street lanes of a route, and the places on the first and the last at which it begins and ends.
struct Found {
    lanes: Vec<u32>,
    start: Spot,
    goal: Spot,
}

impl RoadNetwork {
    /// The points of the shortest drive from the lane nearest to `from` to the lane nearest to `to`.
    /// Empty if no road leads there. In a chunk it may turn round just beyond a seam.
    pub fn find_route(&self, from: Position, to: Position) -> Vec<Position> {
        Atlas { first: self, others: Vec::new(), load: None }.find_route(from, (self.origin, to), self.origin)
    }

    /// The lanes of the shortest drive from the start of lane `from` to the lane nearest to `to`, both included.
    /// Empty if there is no such lane, or no lanes lead there.
    pub fn find_lanes(&self, from: usize, to: Position) -> Vec<usize> {
        let (mut lanes, first) = match self.turn(from) {
            Some(turn) => (vec![from], self.leaving_at(turn.to)),
            None if from < self.streets.len() => (Vec::new(), from as u32),
            None => return Vec::new(),
        };
        let mut atlas = Atlas { first: self, others: Vec::new(), load: None };
        let streets = atlas.search(&[(first, 0.0)], &self.nearest_spots(to), false);
        let Some(&last) = streets.last() else { return Vec::new() };
        for &[street, next] in streets.array_windows() {
            let mut turns = self.turns_after(street).zip(self.street(street).turns());
            lanes.push(street as usize);
            lanes.extend(turns.find(|(_, turn)| self.leaving_at(turn.to) == next).map(|(lane, _)| lane));
        }
        lanes.push(last as usize);
        lanes
    }
}

impl<'a> Atlas<'a> {
    /// Routes begin in `first`.
    pub fn new(first: &'a RoadNetwork, load: Loader<'a>) -> Self {
        Self { first, others: Vec::new(), load: Some(load) }
    }

    /// `from` counts in the first chunk. `to` is a world cell of the goal's chunk, and a place counted from that cell.
    /// The points count from the world cell `origin`.
    pub fn find_route(&mut self, from: Position, to: (Point, Position), origin: Point) -> Vec<Position> {
        let Some(Found { lanes, start, goal }) = self.find(self.first.nearest_spots(from), to) else {
            return Vec::new();
        };
        let (mut route, mut points) = (Vec::new(), Vec::new());
        for (order, &lane) in lanes.iter().enumerate() {
            let ((network, own), next) = (self.locate(lane), lanes.get(order + 1));
            points.clear();
            network.add_street_points(own, &mut points);
            if next.is_none() {
                points.truncate(goal.points_before);
                points.push(goal.point);
            }
            if order == 0 {
                points.splice(..start.points_before.min(points.len() - 1), [start.point]);
            }
            let street = network.street(own);
            let next = next.map(|&next| self.locate(next)).filter(|(other, _)| std::ptr::eq(*other, network));
            if let Some((_, next)) = next {
                match street.turns().find(|turn| network.leaving_at(turn.to) == next) {
                    Some(turn) => network.add_turn(turn, &mut points),
                    None => network.add_turn_at_seam(street.end, &mut points),
                }
            }
            let shift = Position::from(network.origin - origin);
            points.iter().for_each(|&point| add(&mut route, point + shift));
        }
        route
    }

    /// The street lanes from a place `share` along the first chunk's lane `street`, and where on the last the goal is.
    pub fn find_streets(
        &mut self,
        street: u32,
        share: f32,
        to: (Point, Position),
    ) -> Option<(Vec<StreetKey>, Position)> {
        let found = self.find(vec![Spot { lane: street as usize, share, ..Spot::default() }], to)?;
        let keys = found.lanes.iter().map(|&lane| self.locate(lane)).map(|(network, own)| network.key_of(own));
        Some((keys.collect(), found.goal.point))
    }

    fn find(&mut self, starts: Vec<Spot>, (cell, to): (Point, Position)) -> Option<Found> {
        let first = self.chunk_at(cell)?;
        let network = self.locate(first).0;
        let spots = network.nearest_spots(to + (cell - network.origin).into());
        let goals: Vec<_> = spots.into_iter().map(|it| Spot { lane: it.lane + first as usize, ..it }).collect();
        let shares: Vec<_> = starts.iter().map(|spot| (spot.lane as u32, spot.share)).collect();
        let lanes = self.search(&shares, &goals, true);
        let spot_on = |spots: &[Spot], lane: &u32| spots.iter().copied().find(|spot| spot.lane as u32 == *lane);
        Some(Found { start: spot_on(&starts, lanes.first()?)?, goal: spot_on(&goals, lanes.last()?)?, lanes })
    }

    /// A lane's network, and its number there.
    #[inline]
    fn locate(&self, lane: u32) -> (&RoadNetwork, u32) {
        match self.others[..self.others.partition_point(|other| other.0 <= lane)].last() {
            Some((first, layout)) => (layout.road_network(self.first.left_hand), lane - first),
            None => (self.first, lane),
        }
    }

    /// The number of the first lane of the chunk that holds a world cell.
    fn chunk_at(&mut self, cell: Point) -> Option<u32> {
        if self.first.graph.spine.size().contains(cell - self.first.origin) {
            return Some(0);
        }
        if let Some((first, _)) = self.others.iter().rfind(|(_, layout)| layout.local(cell).is_some()) {
            return Some(*first);
        }
        let count = |layout: &Layout| layout.road_network(self.first.left_hand).streets.len() as u32;
        let layout = self.load.as_mut()?(cell).filter(|layout| count(layout) > 0)?;
        let first = self.others.last().map_or(self.first.streets.len() as u32, |(first, last)| first + count(last));
        self.others.push((first, layout));
        Some(first)
    }

    fn start_cell(&self, lane: u32) -> Point {
        let (network, own) = self.locate(lane);
        network.graph.node(network.street(own).start.node).cell + network.origin
    }

    fn cost(&self, lane: u32, share: f32) -> u32 {
        let (network, own) = self.locate(lane);
        (network.street(own).cost as f32 * share) as u32
    }

    /// The street lanes from one of `starts`, each a lane and the share of it that lies behind, to one of `goals`.
    fn search(&mut self, starts: &[(u32, f32)], goals: &[Spot], turns_at_seams: bool) -> Vec<u32> {
        let is_ahead =
            |&&(lane, share): &&(u32, f32)| goals.iter().any(|it| it.lane as u32 == lane && it.share >= share);
        if let Some(&(lane, _)) = starts.iter().find(is_ahead) {
            return vec![lane];
        }
        let aim = |goal: &Spot| (self.start_cell(goal.lane as u32), self.cost(goal.lane as u32, goal.share));
        let aims: Vec<_> = goals.iter().map(aim).collect();
        // Searches on other threads meanwhile get memory of their own.
        let mut memory = self.first.search_memory.lock().map(|mut kept| std::mem::take(&mut *kept)).unwrap_or_default();
        for &(lane, share) in starts.iter().filter(|_| !goals.is_empty()) {
            let visit = Visit { cost: self.cost(lane, 1.0 - share), before: lane, is_first: true, is_settled: false };
            self.go_on(&mut memory, visit, &aims, turns_at_seams);
        }
        let mut best: Option<(u32, u32)> = None;
        while let Some((lane, cost)) = memory.settle_next(best.map_or(u32::MAX, |(cost, _)| cost)) {
            let arrivals = goals.iter().filter(|goal| goal.lane as u32 == lane);
            best = arrivals.map(|goal| (cost + self.cost(lane, goal.share), lane)).chain(best).min();
            let visit = Visit { cost: cost + self.cost(lane, 1.0), before: lane, is_first: false, is_settled: false };
            self.go_on(&mut memory, visit, &aims, turns_at_seams);
        }
        let lanes = best.map_or_else(Vec::new, |(_, last)| memory.way_to(last));
        memory.forget();
        if let Some(mut kept) = self.first.search_memory.lock().ok().filter(|_| self.others.is_empty()) {
            *kept = memory;
        }
        lanes
    }

    /// Offers the lanes that follow the one before `visit`. Each aim is a cell, and the cost from there to a goal.
    fn go_on(&mut self, memory: &mut SearchMemory, visit: Visit, aims: &[(Point, u32)], turns_at_seams: bool) {
        let (network, own) = self.locate(visit.before);
        let beyond = network.beyond_seam(own).and_then(|key| {
            let first = self.chunk_at(key.cell)?;
            Some(first + self.locate(first).0.find_street(key)?)
        });
        let (network, own) = self.locate(visit.before);
        let corner_saving = if network.has_diagonals { 2 * (STEP_COST - DIAGONAL_STEP_COST) } else { 0 };
        let mut offer = |lane: u32, more: u32, setback: u32| {
            let estimate = || {
                let cell = self.start_cell(lane);
                let least_cost = |&(aim, rest): &(Point, u32)| {
                    let (x, y) = (cell.x.abs_diff(aim.x), cell.y.abs_diff(aim.y));
                    (x + y) * STEP_COST - x.min(y) * corner_saving + rest
                };
                let least = aims.iter().map(least_cost).min().unwrap_or(0);
                // Each chunk that is looked at has to be made, so a far search presses on and may miss a short cut.
                if self.others.is_empty() { least } else { least + least / 8 }
            };
            memory.offer(lane, Visit { cost: visit.cost + more, ..visit }, setback, estimate);
        };
        let (street, first) = (network.street(own), visit.before - own);
        for turn in street.turns() {
            let setback = if turn.to.side == turn.from.side.opposite() { 0 } else { TURN_SETBACK };
            offer(first + network.leaving_at(turn.to), 0, setback);
        }
        match beyond {
            Some(lane) => offer(lane, STEP_COST, 0),
            None if street.exits == 0 && turns_at_seams => offer(first + network.oncoming(own), SEAM_TURN_COST, 0),
            None => {}
        }
    }
}
