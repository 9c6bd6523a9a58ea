//! The shortest drive between two places, by A* over the street lanes.

use super::curves::add;
use super::lanes::{DIAGONAL_STEP_COST, RoadNetwork, STEP_COST, Turn};
use super::nearest::Spot;
use crate::grid::Point;
use crate::grid::position::Position;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A grid has countless routes of one length, and the search must not try them all. It follows the one that has come
/// nearest to the goal, where a turn counts as this much further, so that routes run straight.
const TURN_SETBACK: u32 = 16 * STEP_COST;

/// Dearer than any way round within a chunk that a driver would still take.
const SEAM_TURN_COST: u32 = 256 * STEP_COST;

/// Kept between searches, so that a short route costs little on a large map.
#[derive(Debug, Default)]
pub(super) struct SearchMemory {
    visits: Vec<Option<Visit>>,
    visited: Vec<u32>,
    /// Lanes, by the least cost of a route through them and then by what is left of it.
    queue: BinaryHeap<Reverse<(u64, u32)>>,
}

/// The best way yet to the start of a street lane.
#[derive(Clone, Copy, Debug)]
struct Visit {
    cost: u32,
    before: u32,
    /// Whether the route begins on the lane before.
    is_first: bool,
    is_settled: bool,
}

impl RoadNetwork {
    /// The points of the shortest drive from the lane nearest to `from` to the lane nearest to `to`.
    /// Empty if no road leads there. In a chunk it may turn round just beyond a seam.
    pub fn find_route(&self, from: Position, to: Position) -> Vec<Position> {
        let (starts, goals) = (self.nearest_spots(from), self.nearest_spots(to));
        let shares: Vec<_> = starts.iter().map(|spot| (spot.lane as u32, spot.share)).collect();
        let lanes = self.search(&shares, &goals, true);
        let spot_on = |spots: &[Spot], lane: Option<&u32>| {
            spots.iter().copied().find(|spot| Some(spot.lane as u32) == lane.copied())
        };
        let (Some(start), Some(goal)) = (spot_on(&starts, lanes.first()), spot_on(&goals, lanes.last())) else {
            return Vec::new();
        };
        let (mut route, mut points) = (vec![start.point], Vec::new());
        for (order, &lane) in lanes.iter().enumerate() {
            points.clear();
            self.add_street_points(lane, &mut points);
            let next = lanes.get(order + 1);
            points.truncate(if next.is_none() { goal.points_before } else { points.len() });
            let passed = if order == 0 { start.points_before } else { 0 };
            points.iter().skip(passed).for_each(|&point| add(&mut route, point));
            let street = self.street(lane);
            match next {
                None => add(&mut route, goal.point),
                Some(_) if street.exits == 0 => self.add_turn_at_seam(street.end, &mut route),
                Some(&next) => self.add_turn(Turn { from: street.end, exit: self.street(next).start.side }, &mut route),
            }
        }
        route
    }

    /// The lanes of the shortest drive from the start of lane `from` to the lane nearest to `to`, both included.
    /// Empty if there is no such lane, or no lanes lead there.
    pub fn find_lanes(&self, from: usize, to: Position) -> Vec<usize> {
        let (mut lanes, first) = match self.turn(from) {
            Some(turn) => (vec![from], self.leaving[turn.from.node as usize][turn.exit as usize]),
            None if from < self.streets.len() => (Vec::new(), from as u32),
            None => return Vec::new(),
        };
        let streets = self.search(&[(first, 0.0)], &self.nearest_spots(to), false);
        for pair in streets.windows(2) {
            let exit = self.street(pair[1]).start.side;
            let mut turns = self.turns_after(pair[0]).zip(self.street(pair[0]).exits());
            lanes.push(pair[0] as usize);
            lanes.extend(turns.find(|&(_, side)| side == exit).map(|(turn, _)| turn));
        }
        match streets.last() {
            Some(&last) => lanes.push(last as usize),
            None => lanes.clear(),
        }
        lanes
    }

    /// The street lanes from one of `starts`, each a lane and the share of it that lies behind, to one of `goals`.
    fn search(&self, starts: &[(u32, f32)], goals: &[Spot], turns_at_seams: bool) -> Vec<u32> {
        if goals.is_empty() {
            return Vec::new();
        }
        let part = |lane: u32, share: f32| (self.street(lane).cost as f32 * share) as u32;
        let is_ahead =
            |&&(lane, share): &&(u32, f32)| goals.iter().any(|it| it.lane as u32 == lane && it.share >= share);
        if let Some(&(lane, _)) = starts.iter().find(is_ahead) {
            return vec![lane];
        }
        let cell_of = |lane: u32| self.graph.node(self.street(lane).start.node).cell;
        let targets: Vec<_> =
            goals.iter().map(|it| (cell_of(it.lane as u32), part(it.lane as u32, it.share))).collect();
        let corner_saving = if self.has_diagonals { 2 * (STEP_COST - DIAGONAL_STEP_COST) } else { 0 };
        let estimate = |lane: u32| {
            let cell = cell_of(lane);
            let least_cost = |&(target, rest): &(Point, u32)| {
                let (x, y) = (cell.x.abs_diff(target.x), cell.y.abs_diff(target.y));
                (x + y) * STEP_COST - x.min(y) * corner_saving + rest
            };
            targets.iter().map(least_cost).min().unwrap_or(0)
        };
        let go_on = |memory: &mut SearchMemory, lane: u32, cost: u32, is_first: bool| {
            let (street, visit) = (self.street(lane), Visit { cost, before: lane, is_first, is_settled: false });
            for exit in street.exits() {
                let next = self.leaving[street.end.node as usize][exit as usize];
                let setback = if exit == street.end.side.opposite() { 0 } else { TURN_SETBACK };
                memory.offer(next, visit, setback, estimate);
            }
            if street.exits == 0 && turns_at_seams {
                let back = self.arriving[street.end.node as usize][street.end.side as usize];
                memory.offer(back, Visit { cost: cost + SEAM_TURN_COST, ..visit }, 0, estimate);
            }
        };

        // Searches on other threads meanwhile get memory of their own.
        let mut memory = self.search_memory.lock().map(|mut kept| std::mem::take(&mut *kept)).unwrap_or_default();
        memory.visits.resize(self.streets.len(), None);
        starts.iter().for_each(|&(lane, share)| go_on(&mut memory, lane, part(lane, 1.0 - share), true));
        let mut best: Option<(u32, u32)> = None;
        while let Some((lane, cost)) = memory.settle_next(best.map_or(u32::MAX, |(cost, _)| cost)) {
            let arrivals = goals.iter().filter(|goal| goal.lane as u32 == lane);
            best = arrivals.map(|goal| (cost + part(lane, goal.share), lane)).chain(best).min();
            go_on(&mut memory, lane, cost + self.street(lane).cost, false);
        }
        let lanes = best.map_or_else(Vec::new, |(_, last)| memory.way_to(last));
        memory.forget();
        if let Ok(mut kept) = self.search_memory.lock() {
            *kept = memory;
        }
        lanes
    }
}

impl SearchMemory {
    fn offer(&mut self, lane: u32, visit: Visit, setback: u32, estimate: impl Fn(u32) -> u32) {
        let known = &mut self.visits[lane as usize];
        match known {
            Some(known) if known.is_settled || known.cost <= visit.cost => return,
            Some(_) => {}
            None => self.visited.push(lane),
        }
        *known = Some(visit);
        let left = estimate(lane);
        self.queue.push(Reverse((u64::from(visit.cost + left) << 32 | u64::from(left + setback), lane)));
    }

    /// The most promising lane and the cost to its start, unless no route through it can cost less than `limit`.
    fn settle_next(&mut self, limit: u32) -> Option<(u32, u32)> {
        loop {
            let Reverse((_, lane)) = self.queue.pop().filter(|Reverse((rank, _))| rank >> 32 < limit.into())?;
            let visit = self.visits[lane as usize].as_mut()?;
            if !std::mem::replace(&mut visit.is_settled, true) {
                return Some((lane, visit.cost));
            }
        }
    }

    fn way_to(&self, last: u32) -> Vec<u32> {
        let mut lanes = vec![last];
        while let Some(visit) = self.visits[lanes[lanes.len() - 1] as usize] {
            lanes.push(visit.before);
            if visit.is_first {
                break;
            }
        }
        lanes.reverse();
        lanes
    }

    fn forget(&mut self) {
        self.visited.drain(..).for_each(|lane| self.visits[lane as usize] = None);
        self.queue.clear();
    }
}
