//! The members that the two map nodes share. A class cannot inherit from both `Node2D` and `Node3D`.

/// Declares a map class. It must add `fn space(&self) -> (Space, f32)`: its space and its walls' height.
macro_rules! map_class {
    (
        $(#[$($doc:tt)*])*
        $class:ident($base:ident, $interface:ident, $notification:ident) {
            $($(#[$($attribute:tt)*])* $setter:ident($field:ident: $type:ty),)*
        }
    ) => {
        $(#[$($doc)*])*
        #[derive(GodotClass)]
        #[class(tool, init, base = $base)]
        pub struct $class {
            /// The `CityGenerator` or `CityTerrainGenerator` to show. The map follows its changes. With
            /// `rng_seed` -1 it keeps one seed until `regenerate()`. Null shows a sample city.
            #[var(set, hint = RESOURCE_TYPE, hint_string = "CityGenerator,CityTerrainGenerator", usage_flags = [DEFAULT])]
            generator: Option<Gd<Resource>>,
            /// The art. Null is the theme that comes with the addon.
            #[export]
            #[var(set)]
            city_theme: Option<Gd<CityTheme>>,
            /// The cells to draw; empty is all. Of more than 1024×1024 cells, or 256×256 in the editor, only
            /// the top left part is drawn. `get_layout()` always has the whole map.
            #[export]
            #[var(set)]
            region: Rect2i,

            /// Adds static bodies over every cell that is not passable, and a wall round a finite map.
            #[export_group(name = "Collision", prefix = "collision_")]
            #[export]
            #[var(set)]
            collision_enabled: bool,
            $($(#[$($attribute)*])* #[var(set)] $field: $type,)*

            /// Makes the map endless: chunks are generated round this node, off the main thread, and freed
            /// behind it. Each has the generator's size.
            #[export_group(name = "Endless")]
            #[export]
            #[var(get, set)]
            follow_target: PhantomVar<Option<Gd<$base>>>,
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
            /// this along, and your own nodes back by as much. Nothing is generated again.
            #[export]
            #[var(set)]
            origin_cell: Vector2i,

            /// An id, because the target may be freed at any time.
            target: Option<InstanceId>,
            state: Rc<State>,
            base: Base<$base>,
        }

        map_class!(@api $class($base) {
            set_region(region: Rect2i),
            set_collision_enabled(collision_enabled: bool),
            set_chunk_radius(chunk_radius: i64),
            set_frame_budget(frame_budget: f32),
            set_origin_cell(origin_cell: Vector2i),
            $($setter($field: $type),)*
        });

        #[godot_api]
        impl $interface for $class {
            // A script's `_ready` or `_process` would replace ours, but notifications reach both.
            fn on_notification(&mut self, what: $notification) {
                let action: fn(&Map) = match what {
                    $notification::ENTER_TREE => Map::enter_tree,
                    $notification::EXIT_TREE => Map::exit_tree,
                    $notification::INTERNAL_PROCESS => Map::process,
                    _ => return,
                };
                self.with_map(action);
            }

            fn get_configuration_warnings(&self) -> PackedStringArray {
                self.map().warnings()
            }
        }

        impl $class {
            fn map(&self) -> Map {
                let (space, wall_height) = self.space();
                let walls = Walls { layer: self.collision_layer, height: wall_height };
                Map {
                    node: self.to_gd().upcast(),
                    state: Rc::clone(&self.state),
                    space,
                    generator: self.generator.clone(),
                    theme: self.city_theme.clone(),
                    region: convert::rect(self.region),
                    walls: self.collision_enabled.then_some(walls),
                    target: self.target,
                    chunk_radius: self.chunk_radius,
                    frame_budget: self.frame_budget,
                    origin_cell: convert::point(self.origin_cell),
                }
            }

            /// Lets go of `self` meanwhile, since adding nodes and signalling call back into it.
            fn with_map<T>(&mut self, action: impl FnOnce(&Map) -> T) -> T {
                let map = self.map();
                let _released = self.base_mut();
                action(&map)
            }
        }
    };

    (@api $class:ident($base:ident) { $($setter:ident($field:ident: $type:ty),)* }) => {
        #[godot_api]
        impl $class {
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
            /// `regenerate()` is called or the generator changes.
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
            fn bake(&mut self) -> Option<Gd<$base>> {
                self.with_map(Map::bake).map(Gd::cast)
            }

            #[func]
            fn set_generator(&mut self, value: Option<Gd<Resource>>) {
                let old = std::mem::replace(&mut self.generator, value.clone());
                self.map().rewatch(old, value, "_invalidate");
                self.with_map(Map::invalidate);
            }

            #[func]
            fn set_city_theme(&mut self, value: Option<Gd<CityTheme>>) {
                let old = std::mem::replace(&mut self.city_theme, value.clone());
                self.map().rewatch(old.map(Gd::upcast), value.map(Gd::upcast), "_invalidate_theme");
                self.with_map(Map::invalidate_theme);
            }

            #[func]
            fn get_follow_target(&self) -> Option<Gd<$base>> {
                Gd::try_from_instance_id(self.target?).ok()
            }

            #[func]
            fn set_follow_target(&mut self, value: Option<Gd<$base>>) {
                self.target = value.map(|target| target.instance_id());
                self.with_map(Map::invalidate);
            }

            $(
                #[func]
                fn $setter(&mut self, value: $type) {
                    self.$field = value;
                    self.with_map(Map::invalidate);
                }
            )*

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
                self.with_map(Map::catch_up);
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
            fn _reroll(&mut self) {
                self.with_map(Map::reroll);
            }

            #[func]
            fn _get_warnings(&self) -> PackedStringArray {
                self.map().warnings()
            }
        }
    };
}
