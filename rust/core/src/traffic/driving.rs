//! One step of every car. Speeds follow Krauss's model: a car is never faster than lets it stop behind what is ahead.

use super::cars::{ACCELERATION, BRAKING, Car};
use super::lanes::{GAP, Place, Stretch};
use super::obstacles::Obstacles;
use super::{STEP, Traffic};
use crate::query::roads::Signal;

/// How long a driver takes to react to the car ahead, and to something that stands still.
const HEADWAY: f32 = 0.5;
const REACTION: f32 = 0.15;

/// The speed from which a car can still slow to `then` within `gap`.
#[inline]
fn safe_speed(gap: f32, then: f32, reaction: f32) -> f32 {
    let slack = BRAKING * reaction;
    (slack * slack + then * then + 2.0 * BRAKING * gap.max(0.0)).sqrt() - slack
}

/// Whether a car gets to a signal that is `distance` ahead while it is green, with `spare` seconds left.
pub(super) fn makes_green(car: &Car, passage: &Stretch, signal: Signal, distance: f32, now: f64, spare: f32) -> bool {
    let slowest = passage.bends.first().map_or(passage.top_speed, |bend| bend.speed).min(car.vehicle.top_speed);
    let (speed, distance) = (car.speed, distance.max(0.0));
    let arrival = (speed * speed + 2.0 * ACCELERATION * distance).sqrt().min(slowest).max(1e-3);
    let seconds = match speed < arrival {
        true => distance / arrival + (arrival - speed) * (arrival - speed) / (2.0 * ACCELERATION * arrival),
        false => 2.0 * distance / (speed + arrival),
    };
    // A slow cart has to be let through too, so it may always start as the light turns green.
    f64::from((seconds + spare).min(if speed < 0.05 && distance < 0.8 { 3.6 } else { f32::MAX }))
        < signal.green_left(now)
}

impl Traffic {
    /// Returns the cars that need a grant.
    pub(super) fn drive(&mut self, obstacles: &Obstacles) -> Vec<usize> {
        let mut requests = Vec::new();
        for index in 0..self.cars.all.len() {
            let Some(car) = &mut self.cars.all[index] else { continue };
            if car.rest > 0 {
                (car.rest, car.waited) = (car.rest - 1, car.waited + 1);
                continue;
            }
            let car = &self.cars[index];
            let (speed, to_stop) = self.choose_speed(index, car);
            let obstacle = obstacles.distance_ahead(index, car, to_stop);
            let speed = obstacle.map_or(speed, |gap| {
                speed.min(safe_speed(gap - 0.7, 0.0, REACTION).max(car.speed - 0.12)).min(gap / STEP)
            });
            let speed = if speed < 0.005 { 0.0 } else { speed };
            let needs_grant = obstacle.is_none() && to_stop < speed * (speed / (2.0 * BRAKING) + 0.6) + 0.15;
            let car = &mut self.cars[index];
            (car.last_speed, car.speed) = (car.speed, speed);
            car.driven += f64::from(speed * STEP);
            car.blocked = if obstacle.is_some() && speed == 0.0 { car.blocked + 1 } else { 0 };
            let is_stuck = car.blocked > 20 && car.blocked.is_multiple_of(5);
            if car.trip.is_some() {
                self.check_arrival(index);
            }
            self.leave_behind(index);
            if (needs_grant || is_stuck && self.try_to_pass(index, obstacles)) && self.is_first(index) {
                requests.push(index);
            }
        }
        requests
    }

    /// Also returns how far it may go with the grants that it has.
    #[inline]
    fn choose_speed(&self, index: usize, car: &Car) -> (f32, f32) {
        let half = car.vehicle.length / 2.0;
        let (mut speed, mut room) = ((car.speed + ACCELERATION * STEP).min(car.vehicle.top_speed), f32::MAX);
        let mut to_stop = 0.0;
        let mut keep_behind = |speed: &mut f32, gap: f32, then: f32, reaction: f32| {
            (*speed, room) = (speed.min(safe_speed(gap, then, reaction)), room.min(gap));
        };
        for leg in &car.legs {
            let (along, stretch) = ((car.driven - leg.start) as f32, &*leg.stretch);
            let whole = [(0.0, stretch.line.length, stretch.top_speed)];
            for (from, to, limit) in stretch.bends.iter().map(|it| (it.from, it.to, it.speed)).chain(whole) {
                if along < to && limit < speed {
                    speed = speed.min(
                        (limit * limit + 2.0 * BRAKING * (from - along - 0.1).max(0.0)).sqrt().max(car.speed - 0.06),
                    );
                }
            }
            for &(at, signal) in stretch.signals.iter().filter(|it| it.0 > along) {
                let (distance, now) = (at - along, self.now());
                let is_red = signal.green_left(now) <= f64::from(1.5 * STEP);
                let can_stop = car.speed * car.speed < 4.0 * BRAKING * distance;
                if is_red || can_stop && !makes_green(car, stretch, signal, distance, now, 0.15) {
                    speed = speed.min(safe_speed(distance - half - 0.05, 0.0, REACTION).max(car.speed - 0.08));
                    keep_behind(&mut speed, distance - 0.01, 0.3, REACTION);
                }
            }
            let Some(lane) = leg.lane.map(|lane| &self.lanes[lane]) else { continue };
            to_stop = lane.stop_line() - half - along;
            let ahead = lane.queue.iter().take_while(|&&place| place != Place { car: index, start: leg.start }).last();
            if let Some(&place) = ahead {
                let leader = &self.cars[place.car];
                let gap = self.cars.along(place) - along - half - leader.vehicle.length / 2.0 - GAP;
                keep_behind(&mut speed, gap, leader.speed, HEADWAY);
            }
        }
        keep_behind(&mut speed, to_stop, 0.0, REACTION);
        if let Some(gap) = car.trip.as_ref().and_then(|trip| trip.distance_to_goal(car)) {
            speed = speed.min(safe_speed(gap, 0.0, REACTION).max(car.speed - 0.06));
        }
        (speed.min(room / STEP).min(if car.swerve.is_some() { 0.35 } else { f32::MAX }), to_stop)
    }

    /// Gives up the ground and the legs that a car has passed.
    #[inline]
    fn leave_behind(&mut self, index: usize) {
        let car = &mut self.cars[index];
        car.swerve.take_if(|swerve| swerve.to < car.driven - 0.2);
        let rear = car.driven - f64::from(car.vehicle.length / 2.0);
        let is_clear = car
            .legs
            .get(2)
            .is_some_and(|leg| leg.lane.is_none_or(|it| rear >= leg.start + f64::from(self.lanes[it].margin)));
        let cleared = if is_clear { car.legs[1].start } else { f64::MIN };
        let driven = car.driven;
        car.held
            .extract_if(.., |held| held.until <= driven || held.start <= cleared)
            .for_each(|held| self.ground.release(held.cell, car.id));
        for leg in car.legs.drain(..if is_clear { 2 } else { 0 }) {
            leg.lane.into_iter().for_each(|lane| {
                self.lanes[lane].queue.retain(|&place| place != Place { car: index, start: leg.start })
            });
        }
    }

    /// Whether all that are ahead of it on its last lane have a grant.
    fn is_first(&self, index: usize) -> bool {
        let leg = self.cars[index].last_leg();
        let is_first = |lane: &super::lanes::Lane| {
            lane.queue[lane.queue.len() - lane.load] == Place { car: index, start: leg.start }
        };
        leg.lane.is_some_and(|lane| is_first(&self.lanes[lane]))
    }
}
