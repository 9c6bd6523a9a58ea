//! Which way each car takes, and when it may go. The module's own documentation says why that never locks.

use super::cars::{Held, Leg};
use super::driving::makes_green;
use super::ground::Party;
use super::lanes::{LaneId, Place};
use super::obstacles::Obstacles;
use super::passages::Passage;
use super::{STEPS_PER_SECOND, Traffic};
use std::cmp::Reverse;
use std::sync::Arc;

const SECOND: u32 = STEPS_PER_SECOND as u32;

/// After so long a wait a car claims its ground: from other cars, from people, and even before its light is green.
const CLAIM_ON_CARS: u32 = 2 * SECOND;
const CLAIM_ON_PEOPLE: u32 = 6 * SECOND;
const CLAIM_AT_RED: u32 = 18 * SECOND;

/// Who has missed a green light keeps off, through the next red, all those who would still be there when it ends.
const CLAIM_ON_SLOW: u32 = 24 * SECOND;

/// After so long a car with a goal takes another way.
const PATIENCE: u32 = 30 * SECOND;

impl Traffic {
    pub(super) fn grant(&mut self, mut requests: Vec<usize>, obstacles: &Obstacles) {
        requests.sort_by_cached_key(|&index| Reverse(self.cars[index].waited));
        for index in requests {
            self.cars[index].waited += 1;
            let Some(from) = self.cars[index].last_leg().lane else { continue };
            let Some(passage) = self.choose(index, from, obstacles) else { continue };
            let (car, now) = (&self.cars[index], self.now());
            let start = car.last_leg().start + f64::from(car.last_leg().stretch.line.length);
            let signal = passage.stretch.signals.first().filter(|it| it.0 == 0.0).map(|it| it.1);
            let is_green =
                signal.is_none_or(|it| makes_green(car, &passage.stretch, it, (start - car.driven) as f32, now, 0.45));
            let is_red_in = |seconds: f64| signal.is_some_and(|it| it.green_left(now + seconds) == 0.0);
            if !is_green && is_red_in(3.9) {
                if car.waited > CLAIM_ON_SLOW {
                    self.ground.claim(self.lanes.patches(from, &passage), Party::ClaimOnSlow);
                } else if car.speed == 0.0 && car.blocked == 0 && is_red_in(4.9) {
                    self.cars[index].rest = SECOND.min(CLAIM_ON_SLOW - car.waited);
                }
                continue;
            }
            let patches = self.lanes.patches(from, &passage);
            let is_slow = passage.stretch.signals.iter().any(|it| it.0 > 0.0);
            if is_green && self.ground.is_free(patches, car.id, passage.party, is_slow) {
                self.ground.hold(patches, car.id, passage.party);
                let held =
                    patches.iter().map(|patch| Held { cell: patch.cell, start, until: start + f64::from(patch.until) });
                self.cars[index].held.extend(held);
                self.extend_way(index, from, &passage, start);
            } else if car.waited > if is_green { CLAIM_ON_CARS } else { CLAIM_AT_RED } {
                self.ground.claim(patches, Party::Claim);
            } else if car.waited > CLAIM_ON_PEOPLE {
                self.ground.claim(patches, Party::ClaimOnSlow);
            }
        }
    }

    fn extend_way(&mut self, index: usize, from: LaneId, passage: &Passage, start: f64) {
        self.lanes[from].load -= 1;
        let (car, exit) = (&mut self.cars[index], &mut self.lanes[passage.exit]);
        let end = start + f64::from(passage.stretch.line.length);
        car.legs.push(Leg { stretch: Arc::clone(&passage.stretch), lane: None, start });
        car.legs.push(Leg { stretch: Arc::clone(&exit.stretch), lane: Some(passage.exit), start: end });
        (car.waited, car.choice, exit.load) = (0, None, exit.load + 1);
        exit.queue.push_back(Place { car: index, start: end });
        if car.trip.is_some() {
            self.follow_route(index);
        }
    }

    /// A passage to a lane that has a free slot. A car keeps to its choice for as long as that has one.
    fn choose(&mut self, index: usize, from: LaneId, obstacles: &Obstacles) -> Option<Arc<Passage>> {
        let is_passing = self.cars[index].blocked > 0;
        let is_open = |traffic: &Self, passage: &Passage| {
            let exit = &traffic.lanes[passage.exit];
            exit.load < exit.slots && (is_passing || !obstacles.lie_on(&passage.stretch.line, traffic.lanes.largest[1]))
        };
        if let Some(choice) = self.cars[index].choice.clone().filter(|choice| is_open(self, choice)) {
            return Some(choice);
        }
        let passages = self.lanes.passages(from);
        let car = &self.cars[index];
        let planned = car.trip.as_ref().and_then(|trip| {
            let ranked = passages.iter().filter_map(|it| Some((trip.rank_of(self.lanes[it.exit].key)?, it)));
            ranked.min_by_key(|&(rank, _)| rank).map(|(_, passage)| passage)
        });
        let choice = match planned {
            Some(passage) if is_open(self, passage) => passage,
            Some(_) if car.waited < PATIENCE => return None,
            _ => {
                let weight = |passage: &Passage| {
                    let exit = &self.lanes[passage.exit];
                    let room = 1.0 - exit.load as f32 / exit.slots as f32;
                    // One that passes an obstacle goes straight on if it can.
                    let bend = if is_passing && !passage.stretch.bends.is_empty() { 1e-3 } else { 1.0 };
                    passage.appeal * exit.appeal * room * room * room * bend
                };
                let open = || passages.iter().filter(|passage| is_open(self, passage));
                let mut left = car.key.unit() * open().map(|passage| weight(passage)).sum::<f32>();
                let is_drawn = |passage: &&Arc<Passage>| {
                    left -= weight(passage);
                    left <= 0.0
                };
                open().find(is_drawn).or_else(|| open().next())?
            }
        };
        let car = &mut self.cars[index];
        (car.key, car.choice) = (car.key.with(1), Some(Arc::clone(choice)));
        car.choice.clone()
    }
}
