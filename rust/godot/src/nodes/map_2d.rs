//! The map node for top-down and isometric games.

use super::map::{Collision, Map, Navigation, Settings, Settings3D, State};
use crate::layout::CityLayout;

use crate::runtime::convert;
use crate::theme::CityTheme;
use city_generator_scene::geometry::Space;
use godot::classes::notify::CanvasItemNotification;
use godot::prelude::*;
use std::rc::Rc;

/// Shows a generated city or terrain in 2D, top-down or isometric, in the editor and in the game.
///
/// Add it to a scene and you see a sample city. Set `generator` for another city, `city_theme` for your own art, and
/// `follow_target` for an endless world. What it draws is not saved with the scene.
///
/// Make your characters children of this node. It turns on `y_sort_enabled`, so they pass behind and in front of the
/// buildings.
#[derive(GodotClass)]
#[class(tool, init, base = Node2D)]
pub struct CityMap2D {
    /// The generator or preset whose map you want to see. When you change its settings, the map changes too. With
    /// `rng_seed` -1, the map keeps one seed until you call `regenerate()`. Leave it empty to see a sample city.
    #[var(set, hint = RESOURCE_TYPE, hint_string = "CityGenerator,CityTerrainGenerator,CityWorldGenerator", usage_flags = [DEFAULT])]
    generator: Option<Gd<Resource>>,
    /// A layout that the map shows in place of the generator's. It is saved with the scene, and the editor's toolbar
    /// puts your edits here. While it is set, changing the generator does not change the map. Clear it to see the
    /// generator's map again.
    #[export]
    #[var(set)]
    saved_layout: Option<Gd<CityLayout>>,
    /// The art with which the map is drawn. Leave it empty to use the theme that comes with the addon.
    #[export]
    #[var(set)]
    city_theme: Option<Gd<CityTheme>>,
    /// The cells to draw. Leave it empty to draw all. A game draws at most 1024×1024 cells and the editor 256×256, so
    /// you see only the top left part of a larger map. `get_layout()` always returns the whole map.
    #[export]
    #[var(set)]
    region: Rect2i,
    /// If true, `bake()` gives each building its own node under `Buildings`, so that you can move or replace it. The
    /// node is named after the building's type. Its metadata has the entries of `CityLayout.get_building()`.
    #[export]
    bake_building_nodes: bool,

    /// If true, the map adds static bodies on every cell that is not passable, and a wall round the map unless it is
    /// endless.
    #[export_group(name = "Collision", prefix = "collision_")]
    #[export]
    #[var(set)]
    collision_enabled: bool,
    /// The physics layers of the static bodies.
    #[export(flags_2d_physics)]
    #[init(val = 1)]
    #[var(set)]
    collision_layer: i64,

    /// If true, the map adds navigation regions, and a `NavigationAgent2D` can find its way through the city. You do
    /// not need to bake anything.
    #[export_group(name = "Navigation", prefix = "navigation_")]
    #[export]
    #[var(set)]
    navigation_enabled: bool,
    /// The kinds of area on which agents can walk, as `NAVIGATION_*` flags. Each kind has its own navigation layer,
    /// from 1 to 4.
    #[export(flags = (Pavement = 1, Road = 2, OpenGround = 4, Parks = 8))]
    #[init(val = 15)]
    #[var(set)]
    navigation_areas: i64,
    /// How far paths stay away from walls, in cells, from 0.05 to 0.4. Make it at least as large as the radius of
    /// your characters.
    #[export(range = (0.05, 0.4, 0.005, suffix = "cells"))]
    #[init(val = 0.125)]
    #[var(set)]
    navigation_margin: f32,

    /// Set this to your player or camera to make the map endless. The map then generates chunks (parts of the world)
    /// round that node in the background, and frees the chunks that are far away. Each chunk has the size that is set
    /// in the generator.
    #[export_group(name = "Endless")]
    #[export]
    #[var(get, set)]
    follow_target: PhantomVar<Option<Gd<Node2D>>>,
    /// How many chunks are shown in each direction round the chunk of `follow_target`, from 0 to 15. A chunk is freed
    /// when it is two chunks further away than that.
    #[export(range = (0.0, 15.0, 1.0))]
    #[var(set)]
    #[init(val = 1)]
    chunk_radius: i64,
    /// How many milliseconds of each frame an endless map may use to draw and free chunks, from 0.1 to 1000.
    #[export(range = (0.1, 16.0, 0.1, or_greater, suffix = "ms"))]
    #[var(set)]
    #[init(val = 2.0)]
    frame_budget: f32,
    /// The cell of the world that lies at the origin of this node. Far from the origin, positions lose precision and
    /// things begin to shake. To avoid that, add the cells that the player has travelled to this value, and move your
    /// own nodes back by the same distance. The map moves at once, and nothing is generated again.
    #[export]
    #[var(set)]
    origin_cell: Vector2i,

    target: Option<InstanceId>,
    state: Rc<State>,
    base: Base<Node2D>,
}

#[godot_api]
impl CityMap2D {
    /// Emitted when the map shows a new layout. It comes at the end of the frame, so you can connect to it in a
    /// parent's `_ready()` and still get the first one. An endless map emits `chunk_loaded` instead.
    #[signal]
    fn layout_ready(layout: Gd<CityLayout>);

    /// Emitted when a chunk of an endless map has been drawn completely.
    #[signal]
    fn chunk_loaded(coords: Vector2i, layout: Gd<CityLayout>);

    /// Emitted when an endless map removes a chunk that was loaded.
    #[signal]
    fn chunk_unloaded(coords: Vector2i);

    /// Generates and draws the map again, and returns when that is done. An endless map starts loading its chunks
    /// again. With `rng_seed` -1, you get a new seed. If a setting is wrong, it logs an error and the old map stays.
    #[func]
    fn regenerate(&mut self) {
        self.with_map(Map::regenerate);
    }

    /// Returns the layout that the map shows, or null if there is none. For an endless map, it returns the chunk
    /// under `follow_target`.
    #[func]
    fn get_layout(&mut self) -> Option<Gd<CityLayout>> {
        self.with_map(Map::layout)
    }

    /// Shows a layout that you already have, such as a loaded one or the sewer of a maze. It stays until you call
    /// `regenerate()` or change the generator. Only the parts that differ from the old map are drawn again.
    #[func]
    fn show_layout(&mut self, layout: Option<Gd<CityLayout>>) {
        self.with_map(|map| map.show_layout(layout));
    }

    /// Returns the chunk of an endless map that contains a cell of the world, or null if that chunk is not loaded. To
    /// ask the chunk about the cell, subtract the chunk's `get_origin()` from the cell.
    #[func]
    fn get_chunk_at(&self, cell: Vector2i) -> Option<Gd<CityLayout>> {
        self.state.chunk_at(convert::point(cell))
    }

    /// Returns the height with which a building of `get_layout()` is drawn, in the units of this node. Use it to put
    /// a label above the building, or to find out whether it was clicked. If the building does not exist, it logs an
    /// error and returns 0.
    #[func]
    fn get_building_height(&mut self, index: i64) -> f32 {
        self.with_map(|map| map.building_height(index))
    }

    /// Returns the map as new, ordinary nodes that work without the addon. Art from the addon's folder is copied into
    /// them. You must add the result to the tree or free it. For an endless map, or for more than 1024×1024 cells, it
    /// logs an error and returns null.
    #[func]
    fn bake(&mut self) -> Option<Gd<Node2D>> {
        self.with_map(Map::bake).map(Gd::cast)
    }

    /// Returns the global position of the middle of a cell.
    #[func]
    fn cell_to_world(&mut self, cell: Vector2i) -> Vector2 {
        let local = self.with_map(|map| map.middle_of(cell));
        self.base().to_global(convert::vector2(local))
    }

    /// Returns the cell at a global position. The cell can be outside the map.
    #[func]
    fn world_to_cell(&mut self, position: Vector2) -> Vector2i {
        let local = convert::vec2(self.base().to_local(position));
        self.with_map(|map| map.cell_at(local))
    }

    /// Returns the area that `get_layout()` covers, in the coordinates of this node. Use it to aim a camera at the
    /// whole map.
    #[func]
    fn get_bounds(&mut self) -> Rect2 {
        self.with_map(Map::bounds)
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
    fn get_follow_target(&self) -> Option<Gd<Node2D>> {
        Gd::try_from_instance_id(self.target?).ok()
    }

    #[func]
    fn set_follow_target(&mut self, value: Option<Gd<Node2D>>) {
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
    fn set_collision_layer(&mut self, value: i64) {
        self.collision_layer = value;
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
    fn _follow_canvas_style(&mut self) {
        self.with_map(Map::follow_canvas_style);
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
impl INode2D for CityMap2D {
    // A script's `_ready` or `_process` would replace ours, but notifications reach both.
    fn on_notification(&mut self, what: CanvasItemNotification) {
        match what {
            CanvasItemNotification::ENTER_TREE => self.with_map(Map::enter_tree),
            CanvasItemNotification::POST_ENTER_TREE => self.with_map(Map::catch_up),
            CanvasItemNotification::EXIT_TREE => self.with_map(Map::exit_tree),
            CanvasItemNotification::INTERNAL_PROCESS => self.with_map(Map::process),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.map().warnings()
    }
}

impl CityMap2D {
    fn map(&self) -> Map {
        let collision = Collision { layer: self.collision_layer, height: 1.0 };
        let navigation = Navigation { areas: self.navigation_areas, margin: self.navigation_margin };
        let settings = Settings {
            space: Space::TwoD,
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
            in_3d: Settings3D::default(),
        };
        Map { node: self.to_gd().upcast(), state: Rc::clone(&self.state), settings }
    }

    /// Lets go of `self` meanwhile, since adding nodes and signalling call back into it.
    pub(super) fn with_map<T>(&mut self, action: impl FnOnce(&Map) -> T) -> T {
        let map = self.map();
        let _released = self.base_mut();
        action(&map)
    }
}
