//! The members that `CityMap2D` and `CityMap3D` share.
//!
//! No method takes `&mut self`, and no class has `on_notification`, which does. The engine and the theme's scenes call
//! back into a map while it draws, and other threads read its properties.

/// Declares a map node. The lists of fields are its own properties, at their places in the inspector. `accessors` has
/// a getter, a setter, the field of `Settings` and the `Effect` of each. `methods` is for gdext's primary block.
macro_rules! map_node {
    ($(#[$($about:tt)*])* $class:ident: $base:ident, $interface:ident, $space:ident, $physics_flags:ident;
     general { $($general:tt)* } collision { $($collision:tt)* } groups { $($groups:tt)* }
     accessors { $($accessors:tt)* } methods { $($methods:tt)* }) => {
        $(#[$($about)*])*
        #[derive(GodotClass)]
        #[class(tool, init, base = $base)]
        pub struct $class {
            /// The generator or preset whose map you want to see. When you change its settings, the map changes too.
            /// With `rng_seed` -1, the map keeps one seed until you call `regenerate()`. Leave it empty to see a
            /// sample city.
            #[var(get, set, hint = RESOURCE_TYPE, hint_string = "CityGenerator,CityTerrainGenerator,CityWorldGenerator", usage_flags = [DEFAULT])]
            generator: PhantomVar<Option<Gd<Resource>>>,
            /// A layout that the map shows in place of the generator's. It is saved with the scene, and the editor's
            /// toolbar puts your edits here. Clear it to see the generator's map again.
            #[export]
            #[var(get, set)]
            saved_layout: PhantomVar<Option<Gd<CityLayout>>>,
            /// The art with which the map is drawn. Leave it empty to use the theme that comes with the addon.
            #[export]
            #[var(get, set)]
            city_theme: PhantomVar<Option<Gd<CityTheme>>>,
            $($general)*
            /// The cells to draw. Leave it empty to draw all. A game draws at most 1024×1024 cells and the editor
            /// 256×256, so you see only the top left part of a larger map. `get_layout()` always has the whole map.
            #[export]
            #[var(get, set)]
            region: PhantomVar<Rect2i>,
            /// If false, the map makes only collision and navigation. Turn it off on a server.
            #[export]
            #[var(get, set)]
            art_enabled: PhantomVar<bool>,
            /// If true, the map is drawn over several frames within `frame_budget`, nearest to the player first. Wait
            /// for `drawn`, and show `get_draw_progress()` meanwhile. An endless map is always drawn in this way.
            #[export]
            #[var(get, set)]
            draw_gradually: PhantomVar<bool>,
            /// If true, `bake()` gives each building its own node under `Buildings`, with its collision, so that you
            /// can move or replace it. Its metadata has the entries of `CityLayout.get_building()`. In 3D, a `LightmapGI`
            /// can then light the map.
            #[export]
            #[var(get, set)]
            bake_building_nodes: PhantomVar<bool>,

            /// If true, the map adds static bodies on every cell that is not passable, and a wall round the map
            /// unless it is endless.
            #[export_group(name = "Collision", prefix = "collision_")]
            #[export]
            #[var(get, set)]
            collision_enabled: PhantomVar<bool>,
            /// The physics layers of the static bodies. In 3D they include a floor.
            #[export($physics_flags)]
            #[var(get, set)]
            collision_layer: PhantomVar<i64>,
            $($collision)*
            $($groups)*

            /// If true, the map adds navigation regions, and a navigation agent can find its way through the city.
            /// You do not need to bake anything.
            #[export_group(name = "Navigation", prefix = "navigation_")]
            #[export]
            #[var(get, set)]
            navigation_enabled: PhantomVar<bool>,
            /// The kinds of area on which agents can walk, as `NAVIGATION_*` flags. Each kind has its own navigation
            /// layer, from 1 to 4.
            #[export(flags = (Pavement = 1, Road = 2, OpenGround = 4, Parks = 8))]
            #[var(get, set)]
            navigation_areas: PhantomVar<i64>,
            /// How far paths stay away from walls, in cells, from 0.05 to 0.4. Make it at least as large as the
            /// radius of your characters.
            #[export(range = (0.05, 0.4, 0.005, suffix = "cells"))]
            #[var(get, set)]
            navigation_margin: PhantomVar<f32>,

            /// Set this to your player or camera to make the map endless. The map then generates chunks (parts of the
            /// world) round that node in the background, and frees the chunks that are far away. For more players,
            /// call `add_target()`.
            #[export_group(name = "Endless")]
            #[export]
            #[var(get, set)]
            follow_target: PhantomVar<Option<Gd<$base>>>,
            /// How many chunks are shown in each direction round the chunk of a target, from 0 to 15. A chunk is
            /// freed when it is two chunks further away than that.
            #[export(range = (0.0, 15.0, 1.0))]
            #[var(get, set)]
            chunk_radius: PhantomVar<i64>,
            /// How many milliseconds of each frame the map may use to draw and free chunks and rooms, from 0.1 to 1000.
            #[export(range = (0.1, 16.0, 0.1, or_greater, suffix = "ms"))]
            #[var(get, set)]
            frame_budget: PhantomVar<f32>,
            /// The cell of the world that lies at the origin of this node. Far from the origin, positions lose
            /// precision and things begin to shake. To avoid that, add the cells that the player has travelled to
            /// this value, and move your own nodes back by the same distance. Nothing is generated again.
            #[export]
            #[var(get, set)]
            origin_cell: PhantomVar<Vector2i>,
            /// Edited chunks that are saved with the scene. The editor's toolbar puts them here, and the map shows them
            /// as it does those of `keep_chunk()`. To change the list from a script, assign a new array.
            #[export]
            #[var(get, set)]
            saved_chunks: PhantomVar<crate::runtime::list::List<Option<Gd<CityLayout>>>>,

            #[init(val = Map::new(base.to_init_gd().upcast(), Space::$space).into())]
            pub(super) map: Rc<Map>,
            base: Base<$base>,
        }

        #[godot_api]
        impl $interface for $class {
            fn get_configuration_warnings(&self) -> PackedStringArray {
                self.map.warnings()
            }
        }

        map_node!(@methods $class, $base, accessors {
            get_generator set_generator generator: Option<Gd<Resource>> => Redraw,
            get_saved_layout set_saved_layout saved_layout: Option<Gd<CityLayout>> => Redraw,
            get_saved_chunks set_saved_chunks saved_chunks: crate::runtime::list::List<Option<Gd<CityLayout>>> => Redraw,
            get_city_theme set_city_theme city_theme: Option<Gd<CityTheme>> => Recompile,
            get_region set_region region: Rect2i => Redraw,
            get_art_enabled set_art_enabled art_enabled: bool => Redraw,
            get_draw_gradually set_draw_gradually draw_gradually: bool => Redraw,
            get_collision_enabled set_collision_enabled collision_enabled: bool => Redraw,
            get_collision_layer set_collision_layer collision_layer: i64 => Redraw,
            get_navigation_enabled set_navigation_enabled navigation_enabled: bool => Redraw,
            get_navigation_areas set_navigation_areas navigation_areas: i64 => Redraw,
            get_navigation_margin set_navigation_margin navigation_margin: f32 => Redraw,
            get_chunk_radius set_chunk_radius chunk_radius: i64 => Redraw,
            get_frame_budget set_frame_budget frame_budget: f32 => Nothing,
            get_origin_cell set_origin_cell origin_cell: Vector2i => Move,
            $($accessors)*
        } methods { $($methods)* });
    };

    (@methods $class:ident, $base:ident,
     accessors { $($getter:ident $setter:ident $field:ident: $type:ty => $effect:ident,)* } methods { $($methods:tt)* }) => {
        #[godot_api]
        impl $class {
            $($methods)*

            /// The pavements on both sides of each street, and also junctions, squares and trails. They are on
            /// navigation layer 1.
            #[constant]
            const NAVIGATION_PAVEMENT: i64 = 1;
            /// The road between the pavements, and also junctions. It is on navigation layer 2.
            #[constant]
            const NAVIGATION_ROAD: i64 = 2;
            /// Terrain on which the player can walk, such as grass. It is on navigation layer 3.
            #[constant]
            const NAVIGATION_OPEN_GROUND: i64 = 4;
            /// Parks, if `CityBuildingSettings.open_parks` is on. They are on navigation layer 4.
            #[constant]
            const NAVIGATION_PARKS: i64 = 8;

            /// Emitted when the map shows a new layout. It comes at the end of the frame, so you can connect to it in
            /// a parent's `_ready()` and still get the first one. An endless map emits `chunk_loaded` instead.
            #[signal]
            fn layout_ready(layout: Gd<CityLayout>);

            /// Emitted when a chunk of an endless map has been drawn completely.
            #[signal]
            fn chunk_loaded(coords: Vector2i, layout: Gd<CityLayout>);

            /// Emitted when an endless map removes a chunk that was loaded.
            #[signal]
            fn chunk_unloaded(coords: Vector2i);

            /// Emitted when a layout or a chunk that is shown has been replaced by one that differs, as after
            /// `show_layout()` or `keep_chunk()`. `area` holds the world cells that differ.
            #[signal]
            fn area_changed(area: Rect2i);

            /// Emitted when the map has finished drawing: a finite map as a whole, and an endless one all the chunks
            /// round its targets.
            #[signal]
            fn drawn();

            /// Generates and draws the map again, and returns when that is done. An endless map starts loading its
            /// chunks again. With `rng_seed` -1, you get a new seed. If a setting is wrong, it logs an error and the
            /// old map stays.
            #[func]
            fn regenerate(&self) {
                self.ask("regenerate", Map::regenerate);
            }

            /// Returns the layout that the map shows, or null if there is none. For an endless map, it returns the
            /// chunk under `follow_target`.
            #[func]
            fn get_layout(&self) -> Option<Gd<CityLayout>> {
                self.ask("get_layout", Map::layout)
            }

            /// Returns the world of this map, which answers questions about any place, loaded or not. It follows the
            /// map's generator and edits, so you can keep it.
            #[func]
            fn get_city_world(&self) -> Option<Gd<crate::world::CityWorld>> {
                self.ask("get_city_world", |map| Some(map.city_world()))
            }

            /// Shows a layout that you already have, such as a loaded one or the sewer of a maze. It stays until you
            /// call `regenerate()` or change the generator. Only the parts that differ are drawn again.
            #[func]
            fn show_layout(&self, layout: Option<Gd<CityLayout>>) {
                self.ask("show_layout", |map| map.show_layout(layout));
            }

            /// Returns how much of the map is drawn, from 0 to 1. Use it for a loading bar.
            #[func]
            fn get_draw_progress(&self) -> f32 {
                self.ask("get_draw_progress", Map::draw_progress)
            }

            /// Adds a player. The map keeps chunks, rooms and traffic round each one, as it does round
            /// `follow_target`. With a `CityWorldGenerator`, it also makes the map endless.
            #[func]
            fn add_target(&self, node: Option<Gd<$base>>) {
                self.map.set_target(node.map(|node| node.instance_id()), true);
            }

            /// Undoes `add_target()`. You do not need to call it for a node that you free.
            #[func]
            fn remove_target(&self, node: Option<Gd<$base>>) {
                self.map.set_target(node.map(|node| node.instance_id()), false);
            }

            /// Returns the chunk of an endless map that contains a cell of the world, or null if that chunk is not
            /// loaded. A chunk counts its cells from its own `get_origin()`.
            #[func]
            fn get_chunk_at(&self, cell: Vector2i) -> Option<Gd<CityLayout>> {
                self.ask("get_chunk_at", |map| map.shown().chunk_at(convert::point(cell)))
            }

            /// Makes an endless map show an edited chunk in place of the generator's, now and whenever that chunk
            /// comes back. Pass the result of `CityEdit.commit()`, or a chunk that you have loaded. If the layout is
            /// null or belongs to another world, it logs an error and returns `ERR_INVALID_PARAMETER`.
            #[func]
            fn keep_chunk(&self, layout: Option<Gd<CityLayout>>) -> godot::global::Error {
                let kept = self.ask("keep_chunk", |map| map.keep_chunk(layout).or_report(map.class()));
                kept.map_or(godot::global::Error::ERR_INVALID_PARAMETER, |()| godot::global::Error::OK)
            }

            /// Drops the chunk that `keep_chunk()` was given for these coordinates, if there is one. The generator's
            /// chunk is shown again.
            #[func]
            fn forget_chunk(&self, coords: Vector2i) {
                self.ask("forget_chunk", |map| map.forget_chunk(convert::point(coords)));
            }

            /// Returns the chunks that `keep_chunk()` was given, row by row, so that you can save them. One is shown
            /// only while it fits the generator's world.
            #[func]
            fn get_kept_chunks(&self) -> Array<Gd<CityLayout>> {
                self.ask("get_kept_chunks", |map| map.shown().kept_chunks())
            }

            /// Returns the height with which a building of `get_layout()` is drawn, in the units of this node. Use it
            /// to put a label above the building. If the building does not exist, it logs an error and returns 0.
            #[func]
            fn get_building_height(&self, index: i64) -> f32 {
                self.answer("get_building_height", |map| map.building_height(index))
            }

            /// Returns the map as new, ordinary nodes that work without the addon. Art from the addon's folder is
            /// copied into them. You must add the result to the tree or free it. For an endless map, or for more than
            /// 1024×1024 cells, it logs an error and returns null.
            #[func]
            fn bake(&self) -> Option<Gd<$base>> {
                self.answer("bake", |map| map.still().and_then(Still::bake).map(|baked| Some(baked.cast())))
            }

            $(
                #[func]
                fn $getter(&self) -> $type {
                    self.map.settings.with(|settings| settings.$field.clone())
                }

                #[func]
                fn $setter(&self, value: $type) {
                    self.map.change(Effect::$effect, |settings| settings.$field = value);
                }
            )*

            #[func]
            fn get_bake_building_nodes(&self) -> bool {
                self.map.settings.with(|settings| settings.bake_building_nodes)
            }

            #[func]
            fn set_bake_building_nodes(&self, bake_building_nodes: bool) {
                self.map.change(Effect::Nothing, |settings| settings.bake_building_nodes = bake_building_nodes);
            }

            #[func]
            fn get_follow_target(&self) -> Option<Gd<$base>> {
                Gd::try_from_instance_id(self.map.settings.with(|settings| settings.follow_target)?).ok()
            }

            #[func]
            fn set_follow_target(&self, value: Option<Gd<$base>>) {
                self.map.change(Effect::Redraw, |settings| settings.follow_target = value.map(|it| it.instance_id()));
            }

            /// Takes the signals and the deferred calls that the map has asked for. A handler may free the map.
            #[func(gd_self)]
            fn _handle(this: Gd<Self>, event: Event) {
                Self::shared(this).handle(event);
            }

            #[func(gd_self)]
            fn _note_node(this: Gd<Self>, node: Option<Gd<Node>>) {
                node.into_iter().for_each(|node| Self::shared(this.clone()).suns.note(node));
            }

            #[func(gd_self)]
            fn _catch_up(this: Gd<Self>) {
                Self::shared(this).catch_up_deferred();
            }

            #[func(gd_self)]
            fn _announce(this: Gd<Self>) {
                Self::shared(this).announce();
            }

            #[func]
            fn _invalidate(&self) {
                self.map.apply(Effect::Redraw);
            }

            #[func]
            fn _invalidate_theme(&self) {
                self.map.apply(Effect::Recompile);
            }

            /// For the inspector's buttons: the generator in use, which may be the sample.
            #[func]
            fn _get_shown_generator(&self) -> Gd<Resource> {
                self.map.generator()
            }

            #[func]
            fn _get_shown_seed(&self) -> i64 {
                self.map.seed()
            }

            #[func]
            fn _set_drawn_seed(&self, seed: i64) {
                self.map.set_drawn_seed(seed);
            }

            #[func]
            fn _get_warnings(&self) -> PackedStringArray {
                self.map.warnings()
            }
        }

        impl $class {
            fn shared(this: Gd<Self>) -> Rc<Map> {
                Rc::clone(&this.bind().map)
            }

            /// On any thread but the main one, it logs an error and gives the default.
            pub(super) fn ask<T: Default>(&self, method: &str, action: impl FnOnce(&Map) -> T) -> T {
                self.answer(method, |map| Ok(action(map)))
            }

            /// The same, and likewise if `action` fails.
            pub(super) fn answer<T: Default>(&self, method: &str, action: impl FnOnce(&Map) -> city_generator_core::Result<T>) -> T {
                check_main_thread(method).and_then(|()| action(&self.map)).or_report(self.map.class()).unwrap_or_default()
            }
        }
    };
}
