//! The cars that the game sends to a goal.

use super::Traffic;
use super::cars::Car;
use crate::error::{Error, Result};
use crate::grid::{Point, Position, cells};
use crate::query::roads::StreetKey;
use std::collections::VecDeque;

/// A car is put on a lane up to this many cells from where it should start.
const START_REACH: i32 = 16;

/// A passage crosses no more street lanes than this, as far as a route is concerned.
const LOOKAHEAD: usize = 12;

pub struct Trip {
    to: Point,
    /// The street lanes that are still to be granted.
    route: VecDeque<StreetKey>,
    /// Where the route ends, and the world cell from which that counts.
    goal: (Position, Point),
    /// What the car has driven when it is there, once it has a grant that far.
    arrival: Option<f64>,
}

impl Trip {
    pub fn rank_of(&self, key: StreetKey) -> Option<usize> {
        self.route.iter().take(LOOKAHEAD).position(|&it| it == key)
    }

    pub fn distance_to_goal(&self, car: &Car) -> Option<f32> {
        self.arrival.map(|arrival| (arrival - car.driven) as f32)
    }
}

impl Traffic {
    /// Adds a car on the street of `from`, which drives to that of `to`. Fails if there is no room or no way.
    pub fn add_car(&mut self, from: Point, to: Point) -> Result<u32> {
        self.lanes.world.check_ends(from, to)?;
        self.advance(0.0).into_iter().for_each(|id| self.arrivals.push(id));
        let (road, kerbside) = self.lanes.world.kerbside(from)?.ok_or_else(|| Error::new("the map has no road."))?;
        let mut near: Vec<_> = cells::single(road).grow(START_REACH).cells().collect();
        near.sort_by_key(|cell| cell.squared_distance(road));
        let seated = near.into_iter().find_map(|cell| {
            let wish =
                |lane: &super::lanes::Lane| lane.stretch.line.nearest(kerbside + (cell - lane.layout.origin).into());
            let mut lanes: Vec<_> = self.lanes.at(cell).into_iter().map(|id| (id, wish(&self.lanes[id]))).collect();
            lanes.sort_by(|one, other| one.1.1.total_cmp(&other.1.1));
            lanes.into_iter().find_map(|(lane, (along, _))| self.seat(lane, along))
        });
        let index = seated.ok_or_else(|| {
            Error::new("no lane near from has room for another car. Try again later, or lower car_density.")
        })?;
        if !self.plan(index, to) {
            self.remove_car_at(index);
            return Err(Error::new("no road leads from from to to. Choose two cells whose roads are connected."));
        }
        Ok(self.cars[index].id)
    }

    /// Finds a route on from a car's last lane. Without one, the car keeps its goal and tries again at the next lane.
    pub(super) fn plan(&mut self, index: usize, to: Point) -> bool {
        let (car, leg) = (&self.cars[index], self.cars[index].last_leg());
        let Some(lane) = leg.lane.map(|lane| &self.lanes[lane]) else { return false };
        let share = ((car.driven - leg.start) as f32 / leg.stretch.line.length).clamp(0.0, 1.0);
        let found = self.lanes.world.find_streets(lane.key, share, to, self.lanes.left_hand);
        let is_found = found.is_some();
        let (route, point) = found.unwrap_or_default();
        let origin = route.last().and_then(|key| self.lanes.layout_at(key.cell)).map_or(to, |layout| layout.origin);
        let route: VecDeque<_> = route.into_iter().skip(1).collect();
        let is_there = is_found && route.is_empty();
        self.cars[index].trip = Some(Trip { to, route, goal: (point, origin), arrival: None }.into());
        if is_there {
            self.aim_at_goal(index, 1);
        }
        is_found
    }

    /// Call it after each grant.
    pub(super) fn follow_route(&mut self, index: usize) {
        let (key, car) = (self.cars[index].last_leg().lane.map(|lane| self.lanes[lane].key), &mut self.cars[index]);
        let Some(trip) = car.trip.as_mut().filter(|trip| trip.arrival.is_none()) else { return };
        let rank = key.and_then(|key| trip.rank_of(key));
        let (to, is_near_end) = (trip.to, (1..=LOOKAHEAD).contains(&trip.route.len()));
        trip.route.drain(..rank.map_or(0, |rank| rank + 1));
        match rank {
            Some(_) if trip.route.is_empty() => self.aim_at_goal(index, 1),
            Some(_) => {}
            // A goal on a lane that is too short to wait on lies in a passage.
            None if is_near_end && self.nearest_to_goal(index, 2).is_some_and(|it| it.1 < 1.5) => {
                self.aim_at_goal(index, 2)
            }
            None => _ = self.plan(index, to),
        }
    }

    /// What a car has driven when it is nearest to its goal on its last `legs`, and how near that is.
    fn nearest_to_goal(&self, index: usize, legs: usize) -> Option<(f64, f32)> {
        let (car, (point, origin)) = (&self.cars[index], self.cars[index].trip.as_ref()?.goal);
        let nearest = car.legs.iter().rev().take(legs).map(|leg| {
            let (along, distance) = leg.stretch.line.nearest(point + (origin - leg.stretch.line.origin).into());
            (leg.start + f64::from(along), distance)
        });
        nearest.min_by(|one, other| one.1.total_cmp(&other.1))
    }

    fn aim_at_goal(&mut self, index: usize, legs: usize) {
        let arrival = self.nearest_to_goal(index, legs).map(|(driven, _)| driven);
        self.cars[index].trip.iter_mut().for_each(|trip| trip.arrival = arrival);
    }

    /// A car that has arrived drives on like any other.
    pub(super) fn check_arrival(&mut self, index: usize) {
        let car = &mut self.cars[index];
        let driven = car.driven;
        if car.trip.take_if(|trip| trip.arrival.is_some_and(|arrival| driven > arrival - 0.02)).is_some() {
            self.arrivals.push(car.id);
        }
    }

    /// After an edit.
    pub(super) fn plan_again(&mut self) {
        let trips: Vec<_> = self.cars.iter().filter_map(|(index, car)| Some((index, car.trip.as_ref()?.to))).collect();
        trips.into_iter().for_each(|(index, to)| _ = self.plan(index, to));
    }
}
