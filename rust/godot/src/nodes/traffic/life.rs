//! Keeps the core's traffic in step with a map: its world, its theme, its targets and its signals.

use crate::nodes::map::Map;
use crate::runtime::is_editor;
use crate::runtime::jobs::{Worker, has_threads};
use city_generator_core::error::check_range;
use city_generator_core::grid::{Position, WORLD_LIMIT};
use city_generator_core::traffic::{Obstacle, Traffic, TrafficSettings, Vehicle};
use city_generator_core::world::World;
use city_generator_core::{Point, Result};
use city_generator_scene::geometry::Space;
use city_generator_scene::theme::Lookup;
use city_generator_scene::traffic::Cast;
use godot::prelude::*;
use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

/// A target on the pavement is not in a car's way, and one on the lane is. In cells.
const TARGET_RADIUS: f32 = 0.12;

/// Something that is further above or below the road than this many cells is in nobody's way.
const HEADROOM: f32 = 0.5;

/// The node's properties.
#[derive(Clone)]
pub struct Wishes {
    pub rng_seed: i64,
    pub car_density: f32,
    pub people_density: f32,
    pub left_hand: bool,
    pub active: bool,
    pub preview: bool,
    /// Each with its radius.
    pub obstacles: Vec<(InstanceId, f32)>,
}

impl Default for Wishes {
    fn default() -> Self {
        Self {
            rng_seed: 0,
            car_density: 0.35,
            people_density: 0.5,
            left_hand: false,
            active: true,
            preview: false,
            obstacles: Vec::new(),
        }
    }
}

impl Wishes {
    pub fn check(&self) -> Result<()> {
        check_range("car_density", self.car_density, 0.0..=1.0)
            .and(check_range("people_density", self.people_density, 0.0..=1.0))
            .map(drop)
    }
}

/// The art of a theme's cars and of its people.
pub struct Casts {
    pub lookup: Arc<Lookup>,
    pub cars: Cast,
    pub people: Cast,
}

pub struct Life {
    pub traffic: Traffic,
    pub casts: Option<Rc<Casts>>,
    worker: Worker,
    /// The chunks that the worker has been asked to prepare.
    prepared: BTreeSet<(i32, i32)>,
}

impl Life {
    /// Starts again if the old traffic cannot go on.
    pub fn follow<'a>(old: &'a mut Option<Self>, map: &Map, world: Arc<World>, wishes: &Wishes) -> &'a mut Self {
        let known = old.as_ref().and_then(|life| life.casts.clone());
        let casts = map.shown().lookup.clone().map(|lookup| {
            known.filter(|it| Arc::ptr_eq(&it.lookup, &lookup)).unwrap_or_else(|| {
                Casts {
                    cars: Cast::new(Arc::clone(&lookup), false),
                    people: Cast::new(Arc::clone(&lookup), true),
                    lookup,
                }
                .into()
            })
        });
        let people: Vec<_> = casts.iter().flat_map(|it| it.lookup.people.iter()).map(|slot| slot.weight).collect();
        let settings = TrafficSettings {
            seed: wishes.rng_seed,
            left_hand: wishes.left_hand,
            vehicles: casts.as_ref().map_or_else(|| vec![Vehicle::default()], |it| it.cars.vehicles()),
            people: if people.is_empty() { vec![1.0] } else { people },
        };
        old.take_if(|Self { traffic, .. }| {
            *traffic.settings() != settings
                || !(Arc::ptr_eq(traffic.world(), &world) || traffic.move_to(Arc::clone(&world)))
        });
        let life = old.get_or_insert_with(|| Self {
            traffic: Traffic::new(world, settings),
            casts: None,
            worker: Worker::default(),
            prepared: BTreeSet::new(),
        });
        life.casts = casts;
        life.traffic.densities = [wishes.car_density, wishes.people_density];
        life.aim(map, wishes);
        life.prepare_chunks();
        life
    }

    /// Returns the cars that have arrived. The map's signals then show the traffic's time.
    pub fn advance(&mut self, map: &Map, seconds: f64) -> Vec<u32> {
        let arrived = self.traffic.advance(seconds);
        map.settings.with(|it| it.signal_time = self.traffic.seconds());
        arrived
    }

    /// Has another thread work out the lanes that the traffic is coming to. That changes no result, but spares a frame.
    fn prepare_chunks(&mut self) {
        let ahead = self.traffic.chunks_ahead();
        for &(x, y) in ahead.difference(&self.prepared).filter(|_| has_threads()) {
            let world = Arc::clone(self.traffic.world());
            self.worker.submit(move || {
                // People use the lanes of both sides.
                world.chunk(Point::new(x, y)).iter().for_each(|it| _ = [false, true].map(|left| it.road_network(left)));
            });
        }
        self.prepared = ahead;
    }

    fn aim(&mut self, map: &Map, wishes: &Wishes) {
        let (ground, targets) = (map.ground(), map.settings.with(|it| it.targets().collect::<Vec<_>>()));
        let place = |id: InstanceId| {
            let point = ground.geometry.to_point(map.host.position_of(id)?);
            let cell = ground.cell_at(map.host.position_of(id)?);
            (i64::from(cell.x).abs().max(i64::from(cell.y).abs()) < WORLD_LIMIT)
                .then_some((cell, point - point.floor()))
        };
        let cells: Vec<_> = targets.iter().filter_map(|&id| Some(place(id)?.0)).collect();
        // The traffic stays while the targets are outside the tree, as the chunks do.
        if !cells.is_empty() || targets.is_empty() {
            self.traffic.targets = cells;
        }
        let obstacle = |(id, radius): (InstanceId, f32)| {
            let node = Gd::<Node>::try_from_instance_id(id)
                .ok()
                .filter(|it| it.is_class("Node3D") == (map.host.space == Space::ThreeD))?;
            let (cell, point) = place(id).filter(|_| radius > 0.0)?;
            let height = |node: Gd<Node3D>| {
                (map.host.placement().affine_inverse() * node.get_global_position()).y - ground.height_of(point, cell)
            };
            let is_on_ground = node.try_cast().map_or(0.0, height).abs() < HEADROOM * ground.geometry.cell_size.x;
            is_on_ground.then_some(Obstacle { cell, point: Position::new(point.x, point.y), radius })
        };
        let is_camera = |id| {
            Gd::<Node>::try_from_instance_id(id).is_ok_and(|it| it.is_class("Camera2D") || it.is_class("Camera3D"))
        };
        let players = targets
            .into_iter()
            .filter(|&id| !is_editor() && !is_camera(id) && wishes.obstacles.iter().all(|it| it.0 != id));
        self.traffic.obstacles = players
            .map(|id| (id, TARGET_RADIUS))
            .chain(wishes.obstacles.iter().copied())
            .filter_map(obstacle)
            .collect();
    }
}
