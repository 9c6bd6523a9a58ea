//! The queue and the visited lanes of an A* search.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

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
pub(super) struct Visit {
    pub cost: u32,
    pub before: u32,
    /// Whether the route begins on the lane before.
    pub is_first: bool,
    pub is_settled: bool,
}

impl SearchMemory {
    pub fn offer(&mut self, lane: u32, visit: Visit, setback: u32, estimate: impl Fn() -> u32) {
        self.visits.resize(self.visits.len().max(lane as usize + 1), None);
        let known = &mut self.visits[lane as usize];
        match known {
            Some(known) if known.is_settled || known.cost <= visit.cost => return,
            Some(_) => {}
            None => self.visited.push(lane),
        }
        *known = Some(visit);
        let left = estimate();
        self.queue.push(Reverse((u64::from(visit.cost + left) << 32 | u64::from(left + setback), lane)));
    }

    /// The most promising lane and the cost to its start, unless no route through it can cost less than `limit`.
    pub fn settle_next(&mut self, limit: u32) -> Option<(u32, u32)> {
        loop {
            let Reverse((_, lane)) = self.queue.pop().filter(|Reverse((rank, _))| rank >> 32 < limit.into())?;
            let visit = self.visits[lane as usize].as_mut()?;
            if !std::mem::replace(&mut visit.is_settled, true) {
                return Some((lane, visit.cost));
            }
        }
    }

    pub fn way_to(&self, last: u32) -> Vec<u32> {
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

    pub fn forget(&mut self) {
        self.visited.drain(..).for_each(|lane| self.visits[lane as usize] = None);
        self.queue.clear();
    }
}
