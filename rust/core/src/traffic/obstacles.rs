//! Cars stop for what the game puts in their way, and pass it if there is room.

use super::Traffic;
use super::cars::{BRAKING, Car, Cars};
use super::line::Line;
use crate::grid::{Point, Position};

/// The length over which a car moves aside, and the most that it does: as far as the next lane.
const RAMP: f32 = 0.6;
const WIDEST_SWERVE: f32 = 0.34;

/// No car looks further ahead than this, in cells.
const SIGHT: i32 = 12;
const STRIDE: f32 = 0.08;

/// A disc on the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Obstacle {
    /// The world cell from which `point` counts. It is the cell of the middle, or one near it.
    pub cell: Point,
    pub point: Position,
    pub radius: f32,
}

/// A way past an obstacle, between two readings of a car's distance driven.
#[derive(Clone, Copy)]
pub struct Swerve {
    from: f64,
    pub to: f64,
    /// To the right.
    shift: f32,
}

/// From west to east. Each has the car whose way past an obstacle it keeps clear, unless it is the game's.
pub struct Obstacles(Vec<(Obstacle, Option<usize>)>);

impl Obstacle {
    pub(super) fn seen_from(&self, origin: Point) -> Position {
        self.point
            + Position::new(
                (i64::from(self.cell.x) - i64::from(origin.x)) as f32,
                (i64::from(self.cell.y) - i64::from(origin.y)) as f32,
            )
    }

    fn touches(&self, car: &Car, (point, direction): (Position, Position)) -> bool {
        let offset = self.seen_from(car.origin()) - point;
        let along = (offset.dot(direction).abs() - car.vehicle.length / 2.0).max(0.0);
        let across = (offset.dot(direction.right()).abs() - car.vehicle.width / 2.0).max(0.0);
        along * along + across * across < self.radius * self.radius
    }
}

impl Swerve {
    pub fn shift_at(self, driven: f64) -> f32 {
        let share = ((driven - self.from).min(self.to - driven) as f32 / RAMP).clamp(0.0, 1.0);
        self.shift * share * share * (3.0 - 2.0 * share)
    }

    /// Discs along what is left of it.
    fn discs(self, car: &Car) -> impl Iterator<Item = Obstacle> {
        let first = (self.from + f64::from(RAMP / 2.0)).max(car.driven);
        (0..).map(move |step| first + 0.15 * f64::from(step)).take_while(move |&driven| driven < self.to).map(
            move |driven| {
                let point = car.place(driven, Some(self)).0;
                Obstacle { cell: car.origin() + point.cell(), point: point - point.cell().into(), radius: 0.17 }
            },
        )
    }
}

impl Obstacles {
    pub fn new(obstacles: &[Obstacle], cars: &Cars) -> Self {
        let mut all: Vec<_> = obstacles.iter().map(|&obstacle| (obstacle, None)).collect();
        for (index, car) in cars.iter() {
            all.extend(car.swerve.iter().flat_map(|swerve| swerve.discs(car)).map(|disc| (disc, Some(index))));
        }
        all.sort_by_key(|(obstacle, _)| obstacle.cell.x);
        Self(all)
    }

    fn near(&self, cell: Point) -> impl Iterator<Item = &(Obstacle, Option<usize>)> + Clone {
        let from = &self.0[self.0.partition_point(|it| it.0.cell.x < cell.x - SIGHT)..];
        from.iter()
            .take_while(move |it| it.0.cell.x <= cell.x + SIGHT)
            .filter(move |it| it.0.cell.y.abs_diff(cell.y) <= SIGHT as u32)
    }

    /// How far a car can go before it touches one, if that is soon enough to brake for.
    #[inline]
    pub fn distance_ahead(&self, index: usize, car: &Car, to_stop: f32) -> Option<f32> {
        let horizon = (car.speed * (car.speed / (2.0 * BRAKING) + 0.5) + 0.8).min(to_stop + STRIDE);
        (!self.0.is_empty()).then(|| self.first_touch(index, car, car.swerve, horizon))?.map(|(distance, ..)| distance)
    }

    fn first_touch(
        &self,
        index: usize,
        car: &Car,
        swerve: Option<Swerve>,
        horizon: f32,
    ) -> Option<(f32, Obstacle, Option<usize>)> {
        let here = car.place(car.driven, swerve);
        let matters = |(obstacle, owner): &&(Obstacle, Option<usize>)| {
            let offset = obstacle.seen_from(car.origin()) - here.0;
            // What pushes it from behind does not hold it.
            *owner != Some(index)
                && offset.distance(Position::default()) < horizon + obstacle.radius + car.vehicle.length
                && !(offset.dot(here.1) < 0.0 && obstacle.touches(car, here))
        };
        let near: Vec<_> = self.near(car.origin() + here.0.cell()).filter(matters).collect();
        let distances =
            (0..).map(|step| step as f32 * STRIDE).take_while(|&distance| distance <= horizon && !near.is_empty());
        distances.into_iter().find_map(|distance| {
            let place = car.place(car.driven + f64::from(distance), swerve);
            near.iter().find(|it| it.0.touches(car, place)).map(|it| ((distance - STRIDE).max(0.0), it.0, it.1))
        })
    }

    /// Whether one of the game's is in the way of a vehicle of this `width` on a passage.
    pub fn lie_on(&self, line: &Line, width: f32) -> bool {
        if self.0.is_empty() {
            return false;
        }
        let mut near = self.near(line.origin + line.at(line.length / 2.0).cell()).filter(|it| it.1.is_none());
        near.any(|(obstacle, _)| line.nearest(obstacle.seen_from(line.origin)).1 < obstacle.radius + width / 2.0)
    }
}

impl Traffic {
    /// Starts a way past the obstacle that has stopped a car. True if it needs a grant for that first.
    pub(super) fn try_to_pass(&mut self, index: usize, obstacles: &Obstacles) -> bool {
        let car = &self.cars[index];
        let Some((distance, obstacle, None)) =
            obstacles.first_touch(index, car, None, 1.0).filter(|_| car.swerve.is_none())
        else {
            return false;
        };
        let (Some(own), Some(last)) = (car.legs[0].lane, car.last_leg().lane) else { return false };
        let (point, direction) = car.place(car.driven, None);
        // Towards the middle of the road, or from an inner lane towards the kerb.
        let is_at_kerb = self.lanes[own].layout.road_network(self.lanes.left_hand).is_at_kerb(self.lanes[own].street);
        let side = if is_at_kerb == self.lanes.left_hand { 1.0 } else { -1.0 };
        let shift = (obstacle.seen_from(car.origin()) - point).dot(direction.right()) * side
            + obstacle.radius
            + car.vehicle.width / 2.0
            + 0.04;
        let length = distance.max(RAMP) + car.vehicle.length + 2.0 * obstacle.radius + RAMP;
        let swerve = Swerve { from: car.driven, to: car.driven + f64::from(length), shift: side * shift };
        let is_straight = |distance: f32| car.place(car.driven + f64::from(distance), None).1.dot(direction) > 0.98;
        if shift > WIDEST_SWERVE || !(1..=8).all(|part| is_straight(length * part as f32 / 8.0)) {
            return false;
        }
        let reach = swerve.to + f64::from(car.vehicle.length / 2.0);
        let is_in_the_way = |other: &Car| {
            let (middle, heading) = other.place(other.driven, other.swerve);
            let clearance = 0.6 + other.speed * (other.speed / (2.0 * BRAKING) + 0.5);
            let is_following = heading.dot(direction) > 0.9
                && (middle + (other.origin() - car.origin()).into() - point).dot(direction) < 0.0;
            let is_beside =
                (middle + (other.origin() - car.origin()).into() - point).dot(direction.right()).abs() > 0.1;
            (is_beside || !is_following)
                && swerve.discs(car).any(|disc| disc.seen_from(other.origin()).distance(middle) < clearance)
        };
        let is_near =
            |&(other, it): &(usize, &Car)| other != index && it.cell().manhattan_distance(car.cell()) <= SIGHT as u32;
        if self.cars.iter().filter(is_near).any(|(_, other)| is_in_the_way(other))
            || obstacles.first_touch(index, car, Some(swerve), length).is_some()
        {
            return false;
        }
        let needs_grant = reach > car.last_leg().start + f64::from(self.lanes[last].stop_line());
        self.cars[index].swerve = (!needs_grant).then_some(swerve);
        needs_grant
    }
}
