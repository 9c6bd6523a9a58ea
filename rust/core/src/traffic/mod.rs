//! Cars and people, as plain data with a fixed step. Lengths are in cells and times in seconds.
//!
//! # Why there is no gridlock
//!
//! A *lane* here is a street lane on which a car can wait without being in a junction's way. A *passage* leads from the
//! end of one lane to the start of another, through all junctions between them. A car enters a passage only with a
//! *grant*, which gives it the ground of the whole passage and a slot on the next lane, both at once.
//!
//! 1. **A car with a grant always gets through.** It can wait only for a light, or for cars that got their grants
//!    before it. The earliest of those waits for none. So all ground that is held becomes free again.
//! 2. **Some car can always get a grant.** A car is added only where a slot stays free, and each lane leads to every
//!    other. So if lanes are full, one of them leads to a lane that is not. Its first car takes any exit that has room.
//!    A car with a goal does so too, once it has waited a while.
//! 3. **Nobody is passed over.** Those who have waited longest are served first, and their claim keeps others off the
//!    ground that they need.
//!
//! Cars also avoid lanes that are filling up, which keeps queues short. Only sums, products and square roots are used,
//! so every platform gets the same result.

mod cars;
mod driving;
mod grants;
mod ground;
mod lanes;
mod line;
mod obstacles;
mod passages;
mod pavements;
mod people;
mod population;
mod trips;
mod upkeep;

pub use cars::Vehicle;
pub use obstacles::Obstacle;

use crate::grid::rng::{Key, Stage};
use crate::grid::{Point, Position};
use crate::world::World;
use std::sync::Arc;

pub const STEPS_PER_SECOND: u64 = 10;
const STEP: f32 = 1.0 / STEPS_PER_SECOND as f32;

/// A larger vehicle could not pass another in a bend.
pub const LONGEST_VEHICLE: f32 = 0.44;
pub const WIDEST_VEHICLE: f32 = 0.18;

/// The length and width of a person.
pub const PERSON_SIZE: f32 = 0.05;

/// What traffic starts again for.
#[derive(Clone, Debug, PartialEq)]
pub struct TrafficSettings {
    pub seed: i64,
    pub left_hand: bool,
    /// At least one.
    pub vehicles: Vec<Vehicle>,
    /// How common each kind of person is. At least one.
    pub people: Vec<f32>,
}

/// A car or a person at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub id: u32,
    /// An index into the settings' list.
    pub kind: usize,
    /// The world cell from which `point` counts.
    pub origin: Point,
    pub point: Position,
    pub direction: Position,
    pub speed: f32,
    /// How far it has come, for turning wheels and moving legs.
    pub travelled: f32,
    pub is_braking: bool,
}

pub struct Traffic {
    settings: TrafficSettings,
    /// From 0 to 1: cars, and people.
    pub densities: [f32; 2],
    /// World cells. Without any, a finite map has traffic everywhere.
    pub targets: Vec<Point>,
    /// How far round a target there is traffic.
    pub radius: i32,
    pub obstacles: Vec<Obstacle>,
    lanes: lanes::Lanes,
    ground: ground::Ground,
    cars: cars::Cars,
    people: Vec<people::Person>,
    census: population::Census,
    last_id: u32,
    seconds: f64,
    steps: u64,
    arrivals: Vec<u32>,
}

impl Traffic {
    pub fn new(world: Arc<World>, settings: TrafficSettings) -> Self {
        let longest = settings.vehicles.iter().map(|it| it.length).fold(0.0, f32::max);
        let widest = settings.vehicles.iter().map(|it| it.width).fold(0.0, f32::max);
        Self {
            lanes: lanes::Lanes::new(world, settings.left_hand, [longest, widest]),
            settings,
            densities: [0.5; 2],
            targets: Vec::new(),
            radius: 48,
            obstacles: Vec::new(),
            ground: ground::Ground::default(),
            cars: cars::Cars::default(),
            people: Vec::new(),
            census: population::Census::default(),
            last_id: 0,
            seconds: 0.0,
            steps: 0,
            arrivals: Vec::new(),
        }
    }

    pub fn settings(&self) -> &TrafficSettings {
        &self.settings
    }

    pub fn world(&self) -> &Arc<World> {
        &self.lanes.world
    }

    /// The time that the signals go by.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// Returns the ids of the cars that have reached their goal. With 0 it only takes in what has changed.
    pub fn advance(&mut self, seconds: f64) -> Vec<u32> {
        self.follow_edits();
        if self.census.is_stale(self.densities, &self.targets) {
            self.populate();
            self.make_up_shortages(1);
        }
        self.seconds += seconds;
        // The last step reaches up to the present or beyond, so that poses lie between two steps.
        while (self.steps as f64) < self.seconds * STEPS_PER_SECOND as f64 - 1e-4 {
            self.step();
        }
        std::mem::take(&mut self.arrivals)
    }

    fn step(&mut self) {
        let obstacles = obstacles::Obstacles::new(&self.obstacles, &self.cars);
        let requests = self.drive(&obstacles);
        self.grant(requests, &obstacles);
        self.walk();
        self.ground.drop_claims();
        self.steps += 1;
        match self.steps % STEPS_PER_SECOND {
            0 => self.populate(),
            step => self.make_up_shortages((STEPS_PER_SECOND - step) as usize),
        }
    }

    /// When the step that is being worked out begins.
    fn now(&self) -> f64 {
        self.steps as f64 / STEPS_PER_SECOND as f64
    }

    /// The share of the last step that is still to come.
    fn lead(&self) -> f32 {
        Some(self.steps as f64 - self.seconds * STEPS_PER_SECOND as f64).filter(|&lead| lead > 1e-4).unwrap_or(0.0)
            as f32
    }

    pub fn cars(&self) -> impl Iterator<Item = Pose> {
        self.cars.iter().map(|(_, car)| car.pose(self.lead()))
    }

    /// Those on the world cells that `is_wanted`. The others cost far less than a pose.
    pub fn cars_on(&self, is_wanted: impl Fn(Point) -> bool) -> Vec<Pose> {
        self.cars.iter().filter(|(_, car)| is_wanted(car.cell())).map(|(_, car)| car.pose(self.lead())).collect()
    }

    pub fn people_on(&self, is_wanted: impl Fn(Point) -> bool) -> Vec<Pose> {
        self.people.iter().filter(|it| is_wanted(it.cell())).filter_map(|person| person.pose(self.lead())).collect()
    }

    /// Those who are indoors are left out.
    pub fn people(&self) -> impl Iterator<Item = Pose> {
        self.people.iter().filter_map(|person| person.pose(self.lead()))
    }

    /// An id, and the randomness that belongs to it.
    fn next_id(&mut self) -> (u32, Key) {
        self.last_id = self.last_id % i32::MAX as u32 + 1;
        (self.last_id, self.key().with(self.last_id.into()))
    }

    fn key(&self) -> Key {
        Key::new(self.settings.seed, Stage::Spawns).with(2800)
    }
}
