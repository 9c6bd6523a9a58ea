//! The map node for 3D games.

use super::map::{Collision, InteriorSettings, Map, Navigation, Settings, Settings3D, State};
use crate::layout::CityLayout;
use crate::render::{on_ground, seen_from_above};
use crate::runtime::convert;
use crate::runtime::report::OrReport;
use crate::theme::CityTheme;
use city_generator_core::error::check_range;
use city_generator_scene::geometry::Space;
use godot::classes::notify::Node3DNotification;
use godot::prelude::*;
use std::rc::Rc;

/// Shows a generated city or terrain in 3D, in the editor and in the game.
///
/// The map lies in the XZ plane, with east along +X and south along +Z. What it draws is not saved with
/// the scene. Set `follow_target` for an endless world.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct CityMap3D {
    /// The `CityGenerator` or `CityTerrainGenerator` to show. The map follows its changes. With
    /// `rng_seed` -1 it keeps one seed until `regenerate()`. Null shows a sample city.
    #[var(set, hint = RESOURCE_TYPE, hint_string = "CityGenerator,CityTerrainGenerator,CityWorldGenerator", usage_flags = [DEFAULT])]
    generator: Option<Gd<Resource>>,
    /// A layout that is shown in place of the generator's, and saved with the scene. The editor's toolbar puts
    /// your edits here. It stays when the generator changes; set it to null to see the generator's map again.
    #[export]
    #[var(set)]
    saved_layout: Option<Gd<CityLayout>>,
    /// The art. Null is the theme that comes with the addon.
    #[export]
    #[var(set)]
    city_theme: Option<Gd<CityTheme>>,
    /// Makes the whole map larger or smaller, from 0.01 to 1000. With the themes that come with the addon, it is the
    /// side of a cell in metres, and 10 fits a person. Use it instead of scaling the node: art, collision,
    /// navigation and all positions follow it.
    #[export(range = (0.01, 32.0, 0.01, or_greater))]
    #[init(val = 1.0)]
    #[var(set)]
    world_scale: f32,
    /// Lights the windows and the street lamps, from 0 for day to 1 for night. Nothing is rebuilt, so you can animate
    /// it. It does not change your sun or your sky.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(get, set)]
    night: PhantomVar<f32>,
    /// The cells to draw; empty is all. Of more than 1024×1024 cells, or 256×256 in the editor, only
    /// the top left part is drawn. `get_layout()` always has the whole map.
    #[export]
    #[var(set)]
    region: Rect2i,
    /// Turn it off to let a terrain addon draw the ground, from `CityLayout.get_height_image()`. The map then leaves out
    /// the art and the floor of all cells but roads, lots and water.
    #[export]
    #[init(val = true)]
    #[var(set)]
    ground_enabled: bool,
    /// Makes `bake()` give each building a node of its own under `Buildings`, so that you can move or replace it.
    /// The node is named after the type, and has the entries of `CityLayout.get_building()` as metadata.
    #[export]
    bake_building_nodes: bool,

    /// Adds static bodies over every cell that is not passable, and a wall round a finite map.
    #[export_group(name = "Collision", prefix = "collision_")]
    #[export]
    #[var(set)]
    collision_enabled: bool,
    /// What is solid. `COLLISION_CELLS` suits a game that is seen from above. With `COLLISION_SHAPES`, what you see
    /// is what you touch: each building up to its roof, kerbs, bridges, lamps and trees.
    #[export(enum = (Cells, Shapes))]
    #[var(set)]
    collision_mode: i64,
    /// The physics layers of the static bodies, which in 3D include a floor.
    #[export(flags_3d_physics)]
    #[init(val = 1)]
    #[var(set)]
    collision_layer: i64,
    /// How high the static bodies reach, in cells, 0.01 to 1000.
    #[export(range = (0.01, 16.0, 0.01, or_greater, suffix = "cells"))]
    #[init(val = 2.0)]
    #[var(set)]
    collision_height: f32,

    /// Whether far parts of the map are drawn as simple shapes, which is much faster. See the `DETAIL_` constants.
    #[export_group(name = "Detail", prefix = "detail_")]
    #[export(enum = (Automatic, Full, ByDistance))]
    #[var(set)]
    detail_mode: i64,
    /// How far from the camera the simple shapes begin, in cells, 16 to 4096.
    #[export(range = (16.0, 128.0, 1.0, or_greater, suffix = "cells"))]
    #[init(val = 24.0)]
    #[var(set)]
    detail_distance: f32,

    /// Builds the rooms of buildings and the tunnels of the sewer near `interior_target`, while the game runs. Doors
    /// open by themselves. Set `world_scale` to 10 so that a person fits.
    #[export_group(name = "Interior", prefix = "interior_")]
    #[export]
    #[var(set)]
    interior_enabled: bool,
    /// Your player, with the origin at the feet. If it is empty, interiors follow `follow_target`, or else the camera.
    #[export]
    #[var(get, set)]
    interior_target: PhantomVar<Option<Gd<Node3D>>>,
    /// How near to a door or a manhole the target must be for what lies behind it to be built, from 1 to 8 cells.
    #[export(range = (1.0, 8.0, 0.1, suffix = "cells"))]
    #[init(val = 2.0)]
    #[var(set)]
    interior_distance: f32,

    /// How fast `signal_time` runs, from 0 to 1000. Set it to 0 if you want to set the time yourself.
    #[export_group(name = "Signals", prefix = "signal_")]
    #[export(range = (0.0, 4.0, 0.01, or_greater))]
    #[init(val = 1.0)]
    #[var(set)]
    signal_speed: f32,
    /// The time in seconds that the traffic lights of the street theme show. Pass it to `CityRoadNetwork.is_green()`,
    /// and your cars agree with the lights. It starts at 0, and is not saved.
    #[var(get, set)]
    signal_time: PhantomVar<f64>,

    /// Adds navigation regions, so that a `NavigationAgent3D` finds its way with nothing to bake.
    #[export_group(name = "Navigation", prefix = "navigation_")]
    #[export]
    #[var(set)]
    navigation_enabled: bool,
    /// The `NAVIGATION_` areas to make. Each is on a navigation layer of its own, 1 to 4.
    #[export(flags = (Pavement = 1, Road = 2, OpenGround = 4, Parks = 8))]
    #[init(val = 15)]
    #[var(set)]
    navigation_areas: i64,
    /// How far paths keep from walls, in cells, 0.05 to 0.4. Make it at least the radius of your characters.
    #[export(range = (0.05, 0.4, 0.005, suffix = "cells"))]
    #[init(val = 0.125)]
    #[var(set)]
    navigation_margin: f32,

    /// Makes the map endless: chunks are generated round this node, off the main thread, and freed
    /// behind it. Each has the generator's size.
    #[export_group(name = "Endless")]
    #[export]
    #[var(get, set)]
    follow_target: PhantomVar<Option<Gd<Node3D>>>,
    /// How many chunks to show in each direction beyond the target's own, 0 to 15. A chunk is freed
    /// once it is two further away.
    #[export(range = (0.0, 15.0, 1.0))]
    #[var(set)]
    #[init(val = 1)]
    chunk_radius: i64,
    /// The milliseconds of each frame that drawing and freeing chunks may take, 0.1 to 1000.
    #[export(range = (0.1, 16.0, 0.1, or_greater, suffix = "ms"))]
    #[var(set)]
    #[init(val = 2.0)]
    frame_budget: f32,
    /// The world cell that lies at this node's origin. Positions lose precision far out, so move
    /// this along, and your own nodes back by as much. The map moves at once, and nothing is generated again.
    #[export]
    #[var(set)]
    origin_cell: Vector2i,

    target: Option<InstanceId>,
    visitor: Option<InstanceId>,
    state: Rc<State>,
    base: Base<Node3D>,
}

#[godot_api]
impl CityMap3D {
    /// Emitted at the end of a frame in which a new layout went on show, so a parent's `_ready()` can
    /// still connect to the first. An endless map emits `chunk_loaded` instead.
    #[signal]
    fn layout_ready(layout: Gd<CityLayout>);

    /// Emitted when a chunk of an endless map has been drawn in full.
    #[signal]
    fn chunk_loaded(coords: Vector2i, layout: Gd<CityLayout>);

    /// Emitted when a chunk that was loaded is given up.
    #[signal]
    fn chunk_unloaded(coords: Vector2i);

    /// Generates and draws the map again before it returns; an endless map starts afresh. With
    /// `rng_seed` -1 it draws a new seed. On bad settings it logs an error and keeps what is on show.
    #[func]
    fn regenerate(&mut self) {
        self.with_map(Map::regenerate);
    }

    /// The very layout on show, or null if there is none. Of an endless map, the chunk under
    /// `follow_target`.
    #[func]
    fn get_layout(&mut self) -> Option<Gd<CityLayout>> {
        self.with_map(Map::layout)
    }

    /// Shows a layout that you already have, such as a loaded one or a maze's sewer, until
    /// `regenerate()` is called or the generator changes. Only what differs from the map on show is drawn again.
    #[func]
    fn show_layout(&mut self, layout: Option<Gd<CityLayout>>) {
        self.with_map(|map| map.show_layout(layout));
    }

    /// The loaded chunk of an endless map that holds a world cell, or null. Subtract its
    /// `get_origin()` from the cell before you query it.
    #[func]
    fn get_chunk_at(&self, cell: Vector2i) -> Option<Gd<CityLayout>> {
        self.state.chunk_at(convert::point(cell))
    }

    /// How high the theme draws a building of `get_layout()`, in this node's units: for picking it, or
    /// for a label above it. Logs an error and returns 0 if there is no such building.
    #[func]
    fn get_building_height(&mut self, index: i64) -> f32 {
        self.with_map(|map| map.building_height(index))
    }

    /// Returns the map as new, ordinary nodes that need no addon, with copies of any art from the
    /// addon's folder. They are yours to add or free. Logs an error and returns null for an endless
    /// map, or for more than 1024×1024 cells.
    #[func]
    fn bake(&mut self) -> Option<Gd<Node3D>> {
        self.with_map(Map::bake).map(Gd::cast)
    }

    /// The global position of a cell's middle, on the ground.
    #[func]
    fn cell_to_world(&mut self, cell: Vector2i) -> Vector3 {
        self.point_to_world(Vector2::splat(0.5), cell)
    }

    /// The cell beneath or above a global position. It may lie outside the map.
    #[func]
    fn world_to_cell(&mut self, position: Vector3) -> Vector2i {
        let local = seen_from_above(self.placement(), position);
        self.with_map(|map| map.cell_at(local))
    }

    /// The ground that `get_layout()` covers, in this node's coordinates: what a camera should frame.
    #[func]
    fn get_bounds(&mut self) -> Aabb {
        let ground = self.with_map(Map::bounds);
        let [low, high] = self.with_map(Map::height_span).map(|height| Vector3::UP * height);
        Aabb::new(on_ground(convert::vec2(ground.position)) + low, on_ground(convert::vec2(ground.size)) + high - low)
    }

    #[func]
    fn set_generator(&mut self, value: Option<Gd<Resource>>) {
        self.map().rewatch(&self.generator, &value, "_invalidate");
        self.generator = value;
        self.with_map(Map::invalidate);
    }

    #[func]
    fn set_saved_layout(&mut self, value: Option<Gd<CityLayout>>) {
        self.saved_layout = value;
        self.with_map(Map::invalidate);
    }

    #[func]
    fn set_city_theme(&mut self, value: Option<Gd<CityTheme>>) {
        self.map().rewatch(&self.city_theme, &value, "_invalidate_theme");
        self.city_theme = value;
        self.with_map(Map::invalidate_theme);
    }

    #[func]
    fn set_ground_enabled(&mut self, value: bool) {
        self.ground_enabled = value;
        self.with_map(Map::invalidate_theme);
    }

    #[func]
    fn set_world_scale(&mut self, value: f32) {
        self.world_scale = value;
        self.with_map(Map::invalidate_theme);
    }

    #[func]
    fn get_night(&self) -> f32 {
        self.state.viewer.night.value()
    }

    #[func]
    fn set_night(&mut self, value: f32) {
        self.with_map(|map| map.set_night(value));
    }

    #[func]
    fn get_signal_time(&self) -> f64 {
        self.state.viewer.signal_time.get()
    }

    #[func]
    fn set_signal_time(&mut self, value: f64) {
        self.with_map(|map| map.set_signal_time(value));
    }

    #[func]
    fn set_signal_speed(&mut self, value: f32) {
        let checked = check_range("signal_speed", value, 0.0..=1000.0).or_report("CityMap3D");
        self.signal_speed = checked.unwrap_or(self.signal_speed);
    }

    #[func]
    fn set_interior_enabled(&mut self, value: bool) {
        self.interior_enabled = value;
        self.with_map(Map::invalidate);
    }

    #[func]
    fn get_interior_target(&self) -> Option<Gd<Node3D>> {
        Gd::try_from_instance_id(self.visitor?).ok()
    }

    #[func]
    fn set_interior_target(&mut self, value: Option<Gd<Node3D>>) {
        self.visitor = value.map(|target| target.instance_id());
    }

    #[func]
    fn set_interior_distance(&mut self, value: f32) {
        self.interior_distance = value;
        self.with_map(Map::invalidate);
    }

    #[func]
    fn get_follow_target(&self) -> Option<Gd<Node3D>> {
        Gd::try_from_instance_id(self.target?).ok()
    }

    #[func]
    fn set_follow_target(&mut self, value: Option<Gd<Node3D>>) {
        self.target = value.map(|target| target.instance_id());
        self.with_map(Map::invalidate);
    }

    #[func]
    fn set_region(&mut self, value: Rect2i) {
        self.region = value;
        self.with_map(Map::invalidate);
    }

    #[func]
    fn set_collision_enabled(&mut self, value: bool) {
        self.collision_enabled = value;
        self.with_map(Map::invalidate);
    }

    #[func]
    fn set_collision_mode(&mut self, value: i64) {
        self.collision_mode = value;
        self.with_map(Map::invalidate);
    }

    #[func]
    fn set_detail_mode(&mut self, value: i64) {
        self.detail_mode = value;
        self.with_map(Map::invalidate);
    }

    #[func]
    fn set_detail_distance(&mut self, value: f32) {
        self.detail_distance = value;
        self.with_map(Map::invalidate);
    }

    #[func]
    fn set_collision_layer(&mut self, value: i64) {
        self.collision_layer = value;
        self.with_map(Map::invalidate);
    }

    #[func]
    fn set_collision_height(&mut self, value: f32) {
        self.collision_height = value;
        self.with_map(Map::invalidate);
    }

    #[func]
    fn set_navigation_enabled(&mut self, value: bool) {
        self.navigation_enabled = value;
        self.with_map(Map::invalidate);
    }

    #[func]
    fn set_navigation_areas(&mut self, value: i64) {
        self.navigation_areas = value;
        self.with_map(Map::invalidate);
    }

    #[func]
    fn set_navigation_margin(&mut self, value: f32) {
        self.navigation_margin = value;
        self.with_map(Map::invalidate);
    }

    #[func]
    fn set_chunk_radius(&mut self, value: i64) {
        self.chunk_radius = value;
        self.with_map(Map::invalidate);
    }

    #[func]
    fn set_frame_budget(&mut self, value: f32) {
        self.frame_budget = value;
        self.with_map(Map::invalidate);
    }

    #[func]
    fn set_origin_cell(&mut self, value: Vector2i) {
        self.origin_cell = value;
        self.with_map(Map::follow_origin_cell);
    }

    #[func]
    fn _invalidate(&mut self) {
        self.with_map(Map::invalidate);
    }

    #[func]
    fn _invalidate_theme(&mut self) {
        self.with_map(Map::invalidate_theme);
    }

    #[func]
    fn _catch_up(&mut self) {
        self.with_map(Map::catch_up_deferred);
    }

    #[func]
    fn _carve_interiors(&mut self) {
        if self.interior_enabled {
            self.with_map(Map::carve_interiors);
        }
    }

    #[func]
    fn _follow_viewer(&mut self) {
        let speed = self.signal_speed;
        self.with_map(|map| map.advance_viewer(speed));
    }

    #[func(gd_self)]
    fn _announce(this: Gd<Self>) {
        let map = this.bind().map();
        map.announce();
    }

    /// For the inspector's buttons: the generator in use, which may be the sample.
    #[func]
    fn _get_shown_generator(&self) -> Gd<Resource> {
        self.map().generator()
    }

    #[func]
    fn _get_shown_seed(&self) -> i64 {
        self.map().seed()
    }

    #[func]
    fn _set_drawn_seed(&mut self, seed: i64) {
        self.with_map(|map| map.set_drawn_seed(seed));
    }

    #[func]
    fn _get_warnings(&self) -> PackedStringArray {
        self.map().warnings()
    }
}

#[godot_api]
impl INode3D for CityMap3D {
    // A script's `_ready` or `_process` would replace ours, but notifications reach both.
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::ENTER_TREE => self.with_map(Map::enter_tree),
            Node3DNotification::POST_ENTER_TREE => self.with_map(Map::catch_up),
            Node3DNotification::EXIT_TREE => self.with_map(Map::exit_tree),
            Node3DNotification::INTERNAL_PROCESS => self.with_map(Map::process),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.map().warnings()
    }
}

impl CityMap3D {
    fn map(&self) -> Map {
        let collision = Collision { layer: self.collision_layer, height: self.collision_height };
        let navigation = Navigation { areas: self.navigation_areas, margin: self.navigation_margin };
        let interiors = InteriorSettings { target: self.visitor, distance: self.interior_distance };
        let settings = Settings {
            space: Space::ThreeD,
            generator: self.generator.clone(),
            saved_layout: self.saved_layout.clone(),
            bakes_building_nodes: self.bake_building_nodes,
            theme: self.city_theme.clone(),
            region: convert::rect(self.region),
            collision: self.collision_enabled.then_some(collision),
            navigation: self.navigation_enabled.then_some(navigation),
            target: self.target,
            chunk_radius: self.chunk_radius,
            frame_budget: self.frame_budget,
            origin_cell: convert::point(self.origin_cell),
            in_3d: Settings3D {
                world_scale: self.world_scale,
                has_ground: self.ground_enabled,
                collision_mode: self.collision_mode,
                detail_mode: self.detail_mode,
                detail_distance: self.detail_distance,
                interiors: self.interior_enabled.then_some(interiors),
            },
        };
        Map { node: self.to_gd().upcast(), state: Rc::clone(&self.state), settings }
    }

    /// Lets go of `self` meanwhile, since adding nodes and signalling call back into it.
    pub(super) fn with_map<T>(&mut self, action: impl FnOnce(&Map) -> T) -> T {
        let map = self.map();
        let _released = self.base_mut();
        action(&map)
    }

    /// The engine logs an error when asked for a global transform outside the tree.
    pub(super) fn placement(&self) -> Transform3D {
        let base = self.base();
        if base.is_inside_tree() { base.get_global_transform() } else { base.get_transform() }
    }
}
