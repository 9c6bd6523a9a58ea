//! The node that brings a map to life.

mod bodies;
mod life;
mod view;

use super::map::Map;
use super::map_of;
use crate::runtime::convert::{self, column};
use crate::runtime::is_editor;
use crate::runtime::main_thread::check_main_thread;
use crate::runtime::report::OrReport;
use crate::runtime::setting::Setting;
use city_generator_core::error::check_range;
use city_generator_core::traffic::{PERSON_SIZE, Pose};
use city_generator_core::{Error, Result};
use city_generator_scene::geometry::cells_between;
use godot::prelude::*;
use life::{Life, Wishes};
use std::cell::RefCell;
use std::rc::Rc;

/// One call may move the traffic by an hour.
const LONGEST_ADVANCE: f64 = 3600.0;

/// After a longer frame, the traffic falls behind and does not make the next frame long too.
const LONGEST_FRAME: f64 = 0.5;

/// Fills a city with cars and people. Make it a child of a `CityMap2D` or `CityMap3D`.
///
/// Cars keep to their lanes, stop at red lights and never lock each other in. People walk from door to door. If the map
/// has targets, there is traffic up to 48 cells round each. The art comes from the theme's `vehicles` and `people`.
/// Call its methods on the main thread.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct CityTraffic {
    /// The same seed, calls and time always give the same traffic. Changing it starts the traffic again.
    #[export]
    #[var(get, set)]
    rng_seed: PhantomVar<i64>,
    /// How full the roads are, from 0 to 1. A centre is always busier than a lane.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(get, set)]
    car_density: PhantomVar<f32>,
    /// How many people walk, from 0 to 1.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(get, set)]
    people_density: PhantomVar<f32>,
    /// If true, cars keep to the left. Changing it starts the traffic again.
    #[export]
    #[var(get, set)]
    left_hand: PhantomVar<bool>,
    /// If false, nothing moves until you call `advance()`.
    #[export]
    #[var(get, set)]
    active: PhantomVar<bool>,
    /// Shows the traffic in the editor. It makes no difference in the game.
    #[export]
    #[var(get, set)]
    preview: PhantomVar<bool>,

    wishes: Setting<Wishes>,
    life: RefCell<Option<Life>>,
    #[init(val = listen(base.to_init_gd()))]
    view: RefCell<view::View>,
    base: Base<Node>,
}

/// By signals, since a script's `_process` would replace ours.
fn listen(mut node: Gd<Node>) -> RefCell<view::View> {
    for (signal, is_inside) in [("tree_entered", true), ("tree_exiting", false)] {
        let handler = node.callable("call").bind(vslice![StringName::from("_listen_to_frames"), is_inside]);
        node.connect(signal, &handler);
    }
    RefCell::default()
}

macro_rules! traffic_members {
    ($($getter:ident $setter:ident $field:ident: $type:ty,)*) => {
        #[godot_api]
        impl CityTraffic {
            /// Emitted at the end of the frame in which a car of `add_car()` has reached its goal. It then drives on
    /// like any other car.
            #[signal]
            fn car_arrived(id: i64);

            $(
                #[func]
                fn $getter(&self) -> $type {
                    self.wishes.with(|wishes| wishes.$field)
                }

                #[func]
                fn $setter(&self, value: $type) {
                    let changed = Wishes { $field: value, ..self.wishes.get() };
                    changed.check().or_report(Self::CLASS).into_iter().for_each(|()| _ = self.wishes.set(changed.clone()));
                }
            )*
        }
    };
}

traffic_members! {
    get_rng_seed set_rng_seed rng_seed: i64,
    get_car_density set_car_density car_density: f32,
    get_people_density set_people_density people_density: f32,
    get_left_hand set_left_hand left_hand: bool,
    get_active set_active active: bool,
    get_preview set_preview preview: bool,
}

#[godot_api]
impl INode for CityTraffic {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.map().err().iter().map(|error| GString::from(&error.to_string())).collect()
    }
}

#[godot_api(secondary)]
impl CityTraffic {
    /// Moves the traffic on by up to 3600 seconds. One long step gives the same traffic as many short ones.
    #[func]
    fn advance(&self, seconds: f64) {
        if let Some(seconds) = check_range("seconds", seconds, 0.0..=LONGEST_ADVANCE).or_report(Self::CLASS) {
            self.answer("advance", seconds, |_, _| Ok(()));
        }
    }

    /// Returns all cars as a dictionary of packed arrays: `id`, `point`, `direction`, `speed`, and `size` (the length
    /// and the width). Lengths are in cells, and points count from the map's `origin_cell`.
    #[func]
    fn get_car_arrays(&self) -> VarDictionary {
        let sized = |life: &Life, car: Pose| {
            let vehicle = life.traffic.settings().vehicles[car.kind];
            (car, Vector2::new(vehicle.length, vehicle.width))
        };
        self.arrays("get_car_arrays", |life| life.traffic.cars().map(|car| sized(life, car)).collect())
    }

    /// Returns the people who are outdoors, in the same form as `get_car_arrays()`.
    #[func]
    fn get_people_arrays(&self) -> VarDictionary {
        self.arrays("get_people_arrays", |life| {
            life.traffic.people().map(|it| (it, Vector2::splat(PERSON_SIZE))).collect()
        })
    }

    /// Adds a car on the street at the world cell `from`, which drives to the street at `to`, and returns its id. If
    /// there is no room for it or no way, it logs an error and returns -1.
    #[func]
    fn add_car(&self, from: Vector2i, to: Vector2i) -> i64 {
        let id = self.answer("add_car", 0.0, |life, _| life.traffic.add_car(convert::point(from), convert::point(to)));
        id.map_or(-1, i64::from)
    }

    /// Removes any car, so that you can put your own in its place. If there is no such car, it logs an error.
    #[func]
    fn remove_car(&self, id: i64) {
        self.answer("remove_car", 0.0, |life, _| {
            let is_removed = u32::try_from(id).is_ok_and(|id| life.traffic.remove_car(id));
            is_removed
                .then_some(())
                .ok_or_else(|| Error::new(format!("no car has the id {id}. Pass one from get_car_arrays().")))
        });
    }

    /// Makes cars stop for a node, or drive round it. `radius` is in cells, up to 4. Pass 0 to undo it. The map's
    /// targets are obstacles already, unless they are cameras.
    #[func]
    fn add_obstacle(&self, node: Option<Gd<Node>>, radius: f32) {
        let is_placed = |node: &Gd<Node>| node.is_class("Node2D") || node.is_class("Node3D");
        let node = node.filter(is_placed).ok_or_else(|| Error::new("node has no position. Pass a Node2D or a Node3D."));
        let checked = node.and_then(|node| Ok((node.instance_id(), check_range("radius", radius, 0.0..=4.0)?)));
        let Some(obstacle) = checked.or_report(Self::CLASS) else { return };
        self.wishes.with(|wishes| {
            wishes.obstacles.retain(|&(other, _)| other != obstacle.0 && other.lookup_validity());
            wishes.obstacles.push(obstacle);
        });
    }

    #[func]
    fn _listen_to_frames(&self, is_on: bool) {
        let mut tree = self.base().get_tree();
        for (signal, method) in [("process_frame", "_draw_frame"), ("physics_frame", "_move_bodies")] {
            match (is_on, self.base().callable(method)) {
                (true, handler) => _ = tree.connect(signal, &handler),
                (false, handler) => tree.disconnect(signal, &handler),
            }
        }
        drop(self.view.try_borrow_mut().map(|mut view| std::mem::take(&mut *view)));
    }

    #[func]
    fn _draw_frame(&self) {
        let (wishes, Ok(mut view)) = (self.wishes.get(), self.view.try_borrow_mut()) else { return };
        let map = self.map().ok().filter(|_| self.base().is_inside_tree() && (wishes.preview || !is_editor()));
        let Some(map) = map.filter(|map| map.world().is_some()) else { return *view = Default::default() };
        let is_moving = wishes.active && self.base().can_process();
        let seconds = if is_moving { self.base().get_process_delta_time().min(LONGEST_FRAME) } else { 0.0 };
        // The theme's scenes may call this node while they are drawn.
        let sight = self.answer("advance", seconds, |life, map| Ok(view::Sight::of(life, map)));
        sight.into_iter().for_each(|sight| view.draw(&map, sight));
    }

    #[func]
    fn _move_bodies(&self) {
        if let (Ok(map), Ok(mut view), Ok(Some(life))) =
            (self.map(), self.view.try_borrow_mut(), self.life.try_borrow().as_deref())
        {
            view.move_bodies(&map, life);
        }
    }
}

impl CityTraffic {
    const CLASS: &'static str = "CityTraffic";

    fn map(&self) -> Result<Rc<Map>> {
        self.base()
            .get_parent()
            .and_then(map_of)
            .ok_or_else(|| Error::new("it has no map. Make it a child of a CityMap2D or CityMap3D."))
    }

    /// Brings the traffic up to date with the map and moves it on, before `action`.
    fn answer<T>(&self, method: &str, seconds: f64, action: impl FnOnce(&mut Life, &Map) -> Result<T>) -> Option<T> {
        let answer = check_main_thread(method).and_then(|()| {
            let map = self.map()?;
            let world =
                map.world().ok_or_else(|| Error::new("its map shows nothing. Mend the generator's settings."))?;
            let mut life = self.life.try_borrow_mut().map_err(|_| Error::new("a step cannot use the traffic."))?;
            let life = Life::follow(&mut life, &map, world, &self.wishes.get());
            for id in life.advance(&map, seconds) {
                self.base().clone().call_deferred("emit_signal", vslice!["car_arrived", id]);
            }
            action(life, &map)
        });
        answer.or_report(Self::CLASS)
    }

    fn arrays(&self, method: &str, list: impl FnOnce(&Life) -> Vec<(Pose, Vector2)>) -> VarDictionary {
        let found = self.answer(method, 0.0, |life, map| Ok((list(life), map.ground().origin_cell)));
        let (all, origin_cell) = found.unwrap_or_default();
        let point =
            |it: &Pose| convert::vector2(cells_between(origin_cell, it.origin)) + Vector2::new(it.point.x, it.point.y);
        vdict! {
            "id" => &column(&all, |(it, _)| [it.id as i32]),
            "point" => &column(&all, |(it, _)| [point(it)]),
            "direction" => &column(&all, |(it, _)| [Vector2::new(it.direction.x, it.direction.y)]),
            "speed" => &column(&all, |(it, _)| [it.speed]),
            "size" => &column(&all, |&(_, size)| [size]),
        }
    }
}
