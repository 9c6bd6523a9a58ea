//! A car, and the way that it has been granted.

use super::lanes::{GAP, LaneId, Place, Stretch};
use super::obstacles::Swerve;
use super::passages::{HALF_WHEELBASE, Passage};
use super::trips::Trip;
use super::{Pose, Traffic};
use crate::grid::rng::{Key, Weights};
use crate::grid::{Point, Position};
use smallvec::{SmallVec, smallvec};
use std::sync::Arc;

pub const ACCELERATION: f32 = 0.28;
pub const BRAKING: f32 = 0.35;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vehicle {
    pub length: f32,
    pub width: f32,
    /// How common it is. Above 0.
    pub weight: f32,
    pub top_speed: f32,
}

impl Default for Vehicle {
    fn default() -> Self {
        Self { length: 0.42, width: 0.18, weight: 1.0, top_speed: 100.0 }
    }
}

pub struct Leg {
    pub stretch: Arc<Stretch>,
    /// `None` for a passage.
    pub lane: Option<LaneId>,
    /// What the car has driven when its middle is at the start.
    pub start: f64,
}

/// A cell that a car holds for the passage that begins at `start`, until it has driven `until`.
pub struct Held {
    pub cell: Point,
    pub start: f64,
    pub until: f64,
}

pub struct Car {
    pub id: u32,
    pub kind: usize,
    pub vehicle: Vehicle,
    /// It moves on with each choice.
    pub key: Key,
    /// Lanes and passages in turn, from the one behind it to a lane.
    pub legs: SmallVec<[Leg; 3]>,
    pub held: Vec<Held>,
    pub driven: f64,
    pub speed: f32,
    pub last_speed: f32,
    /// For how many steps it has asked for a grant, and for how many an obstacle has stopped it.
    pub waited: u32,
    pub blocked: u32,
    /// For so many steps it stands at a red light, and needs no work.
    pub rest: u32,
    pub choice: Option<Arc<Passage>>,
    pub swerve: Option<Swerve>,
    pub trip: Option<Box<Trip>>,
}

impl Car {
    /// The world cell from which its places count.
    #[inline]
    pub fn origin(&self) -> Point {
        self.legs[0].stretch.line.origin
    }

    #[inline]
    pub fn last_leg(&self) -> &Leg {
        &self.legs[self.legs.len() - 1]
    }

    /// Where its middle is when it has driven so far, if it keeps to its lane.
    #[inline]
    pub fn on_lane(&self, driven: f64) -> Position {
        let leg = self.legs.iter().rfind(|leg| leg.start <= driven).unwrap_or(&self.legs[0]);
        leg.stretch.line.at((driven - leg.start) as f32) + (leg.stretch.line.origin - self.origin()).into()
    }

    /// Its middle and its direction when it has driven so far.
    #[inline]
    pub fn place(&self, driven: f64, swerve: Option<Swerve>) -> (Position, Position) {
        let reach = f64::from(HALF_WHEELBASE);
        let (point, along) = (self.on_lane(driven), self.on_lane(driven + reach) - self.on_lane(driven - reach));
        let Some(swerve) = swerve else { return (point, along.normalized()) };
        let (right, drift) =
            (along.normalized().right(), swerve.shift_at(driven + reach) - swerve.shift_at(driven - reach));
        (point + right * swerve.shift_at(driven), (along + right * drift).normalized())
    }

    pub fn cell(&self) -> Point {
        self.origin() + self.on_lane(self.driven).cell()
    }

    pub fn pose(&self, lead: f32) -> Pose {
        let driven = self.driven - f64::from(self.speed * super::STEP * lead);
        let (point, direction) = self.place(driven, self.swerve);
        let is_braking = self.speed < self.last_speed - 0.004 || self.speed == 0.0;
        Pose {
            id: self.id,
            kind: self.kind,
            origin: self.origin(),
            point,
            direction,
            speed: self.speed,
            travelled: (driven % 4096.0) as f32,
            is_braking,
        }
    }
}

/// A car keeps its index while it lives.
#[derive(Default)]
pub struct Cars {
    pub all: Vec<Option<Car>>,
    unused: Vec<usize>,
}

impl Cars {
    pub fn iter(&self) -> impl Iterator<Item = (usize, &Car)> {
        self.all.iter().enumerate().filter_map(|(index, car)| Some((index, car.as_ref()?)))
    }

    /// How far along its lane the car in a place is.
    #[inline]
    pub fn along(&self, place: Place) -> f32 {
        (self[place.car].driven - place.start) as f32
    }
}

impl std::ops::Index<usize> for Cars {
    type Output = Car;

    #[inline]
    fn index(&self, index: usize) -> &Car {
        self.all[index].as_ref().expect("nothing names a car that is gone")
    }
}

impl std::ops::IndexMut<usize> for Cars {
    #[inline]
    fn index_mut(&mut self, index: usize) -> &mut Car {
        self.all[index].as_mut().expect("nothing names a car that is gone")
    }
}

impl Traffic {
    /// Adds a car that stands on a lane, as near to `along` as it may wait. Returns its index, if there is room.
    pub(super) fn seat(&mut self, id: LaneId, along: f32) -> Option<usize> {
        let (oncoming, length) = (self.lanes.oncoming(id)?, self.lanes.largest[0]);
        let (lane, other) = (&self.lanes[id], &self.lanes[oncoming]);
        // The free slot that keeps traffic moving.
        if lane.load >= lane.slots || lane.load + other.load + 1 >= lane.slots + other.slots {
            return None;
        }
        let along = along.min(lane.stop_line() - length / 2.0).max(lane.margin + length / 2.0);
        let ahead = lane.queue.iter().take_while(|&&place| self.cars.along(place) > along).count();
        let is_too_near = |&place: &Place| {
            let speed = if self.cars.along(place) > along { 0.0 } else { self.cars[place.car].speed };
            (self.cars.along(place) - along).abs() < length + GAP + speed * (0.6 + speed / (2.0 * BRAKING))
        };
        let (line, swerving) =
            (&lane.stretch.line, lane.queue.iter().chain(&other.queue).any(|it| self.cars[it.car].swerve.is_some()));
        let is_in_obstacle =
            self.obstacles.iter().any(|it| it.seen_from(line.origin).distance(line.at(along)) < it.radius + length);
        if ahead < lane.queue.len() - lane.load || lane.queue.iter().any(is_too_near) || swerving || is_in_obstacle {
            return None;
        }
        let leg = Leg { stretch: Arc::clone(&lane.stretch), lane: Some(id), start: -f64::from(along) };
        let (car_id, key) = self.next_id();
        let kind = Weights::new(self.settings.vehicles.iter().map(|it| it.weight)).map_or(0, |odds| odds.pick(key));
        let index = self.cars.unused.pop().unwrap_or(self.cars.all.len());
        self.lanes[id].queue.insert(ahead, Place { car: index, start: leg.start });
        self.lanes[id].load += 1;
        self.cars.all.resize_with(self.cars.all.len().max(index + 1), || None);
        self.cars.all[index] = Some(Car {
            id: car_id,
            kind,
            vehicle: self.settings.vehicles[kind],
            key: key.with(0),
            legs: smallvec![leg],
            held: Vec::new(),
            driven: 0.0,
            speed: 0.0,
            last_speed: 0.0,
            waited: 0,
            blocked: 0,
            rest: 0,
            choice: None,
            swerve: None,
            trip: None,
        });
        Some(index)
    }

    /// Takes a car's legs from this one on, and what it holds for them.
    pub(super) fn cut_way(&mut self, index: usize, first: usize) {
        let car = &mut self.cars[index];
        let from = car.legs.get(first).map_or(f64::MAX, |leg| leg.start);
        car.held
            .extract_if(.., |held| first == 0 || held.start >= from)
            .for_each(|held| self.ground.release(held.cell, car.id));
        car.last_leg().lane.filter(|_| first < car.legs.len()).into_iter().for_each(|lane| self.lanes[lane].load -= 1);
        for Leg { lane, start, .. } in car.legs.drain(first..) {
            lane.into_iter()
                .for_each(|lane| self.lanes[lane].queue.retain(|&place| place != Place { car: index, start }));
        }
        (car.choice, car.swerve) = (None, None);
    }

    pub(super) fn remove_car_at(&mut self, index: usize) {
        self.cut_way(index, 0);
        self.cars.all[index] = None;
        self.cars.unused.push(index);
    }

    /// False if there is no such car.
    pub fn remove_car(&mut self, id: u32) -> bool {
        let found = self.cars.iter().find(|(_, car)| car.id == id).map(|(index, _)| index);
        found.inspect(|&index| self.remove_car_at(index)).is_some()
    }
}
