//! The map node for 3D games.

use super::map::{Effect, Event, Map, Still};
use crate::layout::CityLayout;
use crate::render::{on_ground, seen_from_above};
use crate::runtime::convert::{self, finite, finite3, vec2};
use crate::runtime::main_thread::check_main_thread;
use crate::runtime::report::{self, OrReport};
use crate::theme::CityTheme;
use city_generator_scene::geometry::Space;
use godot::classes::Curve3D;
use godot::global::Error;
use godot::prelude::*;
use std::rc::Rc;

map_node! {
    /// Shows a generated city or terrain in 3D, in the editor and in the game.
    ///
    /// The map lies in the XZ plane, with east along +X and south along +Z. What it draws is not saved with the
    /// scene. Set `follow_target` for an endless world.
    ///
    /// Call its methods on the main thread. A wrong value for a property is refused with an error.
    CityMap3D: Node3D, INode3D, ThreeD, flags_3d_physics;
    general {
        /// Makes the whole map larger or smaller, from 0.01 to 1000. With the themes that come with the addon, it is
        /// the side of a cell in metres, and 10 fits a person. Use it instead of scaling the node: art, collision,
        /// navigation and all positions follow it.
        #[export(range = (0.01, 32.0, 0.01, or_greater))]
        #[var(get, set)]
        world_scale: PhantomVar<f32>,
        /// Lights the windows and the street lamps, from 0 for day to 1 for night. Nothing is rebuilt, so you can
        /// animate it. It does not change your sun or your sky.
        #[export(range = (0.0, 1.0, 0.01))]
        #[var(get, set)]
        night: PhantomVar<f32>,
        /// Turn it off to let a terrain addon draw the ground, from `CityLayout.get_height_image()`. The map then
        /// leaves out the art and the floor of all cells but roads, lots and water.
        #[export]
        #[var(get, set)]
        ground_enabled: PhantomVar<bool>,
        /// If true, a map with simple shapes (see `detail_mode`) also shows the land beyond it, up to the horizon. That
        /// land is not solid. Turn it off if you have a landscape of your own.
        #[export]
        #[var(get, set)]
        horizon_enabled: PhantomVar<bool>,
    }
    collision {
        /// What is solid. `COLLISION_CELLS` suits a game that is seen from above. With `COLLISION_SHAPES`, what you
        /// see is what you touch: each building up to its roof, kerbs, bridges, lamps and trees.
        #[export(enum = (Cells, Shapes))]
        #[var(get, set)]
        collision_mode: PhantomVar<i64>,
        /// How high the static bodies reach, in cells, from 0.01 to 1000.
        #[export(range = (0.01, 16.0, 0.01, or_greater, suffix = "cells"))]
        #[var(get, set)]
        collision_height: PhantomVar<f32>,
    }
    groups {
        /// Whether far parts of the map are drawn as simple shapes, which is much faster. See the `DETAIL_` constants.
        #[export_group(name = "Detail", prefix = "detail_")]
        #[export(enum = (Automatic, Full, ByDistance))]
        #[var(get, set)]
        detail_mode: PhantomVar<i64>,
        /// How far from the camera the simple shapes begin, in cells, from 16 to 4096. For a camera that zooms in,
        /// they begin further away.
        #[export(range = (16.0, 128.0, 1.0, or_greater, suffix = "cells"))]
        #[var(get, set)]
        detail_distance: PhantomVar<f32>,

        /// Builds the rooms of buildings and the tunnels of the sewer near the players, while the game runs. Doors
        /// open by themselves. Set `world_scale` to 10 so that a person fits.
        #[export_group(name = "Interior", prefix = "interior_")]
        #[export]
        #[var(get, set)]
        interior_enabled: PhantomVar<bool>,
        /// Your player, with the origin at the feet. If it is empty, interiors follow `follow_target`. They also
        /// follow each node of `add_target()`, and the camera if there is no target at all.
        #[export]
        #[var(get, set)]
        interior_target: PhantomVar<Option<Gd<Node3D>>>,
        /// How near to a door or a manhole a target must be for what lies behind it to be built, from 1 to 8 cells.
        #[export(range = (1.0, 8.0, 0.1, suffix = "cells"))]
        #[var(get, set)]
        interior_distance: PhantomVar<f32>,

        /// How fast `signal_time` runs, from 0 to 1000. Set it to 0 if you want to set the time yourself.
        #[export_group(name = "Signals", prefix = "signal_")]
        #[export(range = (0.0, 4.0, 0.01, or_greater))]
        #[var(get, set)]
        signal_speed: PhantomVar<f32>,
        /// The time in seconds that the traffic lights of the street theme show. Pass it to
        /// `CityRoadNetwork.is_green()`, and your cars agree with the lights. It starts at 0, and is not saved.
        #[var(get, set)]
        signal_time: PhantomVar<f64>,
    }
    accessors {
        get_world_scale set_world_scale world_scale: f32 => Recompile,
        get_night set_night night: f32 => Relight,
        get_ground_enabled set_ground_enabled ground_enabled: bool => Recompile,
        get_horizon_enabled set_horizon_enabled horizon_enabled: bool => Nothing,
        get_collision_mode set_collision_mode collision_mode: i64 => Redraw,
        get_collision_height set_collision_height collision_height: f32 => Redraw,
        get_detail_mode set_detail_mode detail_mode: i64 => Redraw,
        get_detail_distance set_detail_distance detail_distance: f32 => Redraw,
        get_interior_enabled set_interior_enabled interior_enabled: bool => Redraw,
        get_interior_distance set_interior_distance interior_distance: f32 => Nothing,
        get_signal_speed set_signal_speed signal_speed: f32 => Nothing,
        get_signal_time set_signal_time signal_time: f64 => Relight,
    }
    methods {
        /// Emitted when the rooms on one floor of a building have been built. `building_id` is the `id` in
        /// `CityLayout.get_building()`. Use it to add loot or people.
        #[signal]
        fn rooms_loaded(building_id: i64, floor: i64);

        /// Emitted when those rooms are freed, because every player has left.
        #[signal]
        fn rooms_unloaded(building_id: i64, floor: i64);

        #[func]
        fn get_interior_target(&self) -> Option<Gd<Node3D>> {
            Gd::try_from_instance_id(self.map.settings.with(|settings| settings.interior_target)?).ok()
        }

        #[func]
        fn set_interior_target(&self, value: Option<Gd<Node3D>>) {
            self.map.change(Effect::Nothing, |settings| settings.interior_target = value.map(|it| it.instance_id()));
        }
    }
}

#[godot_api(secondary)]
impl CityMap3D {
    /// One box over all the cells that are not passable, as high as `collision_height`.
    #[constant]
    const COLLISION_CELLS: i64 = 0;
    /// Shapes that follow the art: walls, roofs, kerbs and trunks. A piece that has shapes of its own uses those.
    #[constant]
    const COLLISION_SHAPES: i64 = 1;

    /// `DETAIL_BY_DISTANCE` if `world_scale` is above 1, and `DETAIL_FULL` if it is not.
    #[constant]
    const DETAIL_AUTOMATIC: i64 = 0;
    /// All the art is drawn, however far away it is.
    #[constant]
    const DETAIL_FULL: i64 = 1;
    /// Beyond `detail_distance`, simple shapes replace the art. Buildings also get occluders.
    #[constant]
    const DETAIL_BY_DISTANCE: i64 = 2;

    /// Returns the global position of the middle of a cell, on the ground.
    #[func]
    fn cell_to_world(&self, cell: Vector2i) -> Vector3 {
        self.point_to_world(Vector2::splat(0.5), cell)
    }

    /// Returns the global position of a point on the ground. A point is measured in cells from the cell `origin`, so
    /// (0.5, 0.5) is the middle of that cell. For a point of a chunk, pass the chunk's `get_origin()`.
    #[func]
    fn point_to_world(&self, point: Vector2, #[opt(default = Vector2i::ZERO)] origin: Vector2i) -> Vector3 {
        self.answer("point_to_world", |map| {
            Ok(map.host.placement() * map.ground().place_of(vec2(finite("point", point)?), convert::point(origin)))
        })
    }

    /// Returns the cell beneath or above a global position. The cell can be outside the map.
    #[func]
    fn world_to_cell(&self, position: Vector3) -> Vector2i {
        self.answer("world_to_cell", |map| {
            let local = seen_from_above(map.host.placement(), finite3("position", position)?);
            Ok(convert::vector(map.ground().cell_at(local)))
        })
    }

    /// Returns a curve through the points of a route or a lane, which count from the cell `origin`. Give it to a
    /// `Path3D` that is a child of this node. If a point is not finite, it logs an error and returns an empty curve.
    #[func]
    fn create_curve(
        &self,
        points: PackedVector2Array,
        #[opt(default = Vector2i::ZERO)] origin: Vector2i,
    ) -> Gd<Curve3D> {
        let mut curve = Curve3D::new_gd();
        self.answer("create_curve", |map| {
            let ground = map.ground();
            // The engine's default is a fifth of a cell, which would cut the corners of a turn.
            curve.set_bake_interval(ground.geometry.cell_size.x / 16.0);
            ground
                .along(&ground.checked(&points)?, convert::point(origin))
                .into_iter()
                .for_each(|at| curve.add_point(at));
            Ok(())
        });
        curve
    }

    /// Returns the ground that `get_layout()` covers, in the coordinates of this node. Use it to aim a camera.
    #[func]
    fn get_bounds(&self) -> Aabb {
        self.ask("get_bounds", |map| {
            let (Some(layout), ground) = (map.cells(), map.ground()) else { return Aabb::default() };
            let span = layout.heights().map(|heights| heights.span(layout.size().rect())).unwrap_or_default();
            let ([low, high], flat) =
                (span.map(|it| Vector3::UP * it * ground.geometry.cell_size.x), ground.bounds(&layout));
            Aabb::new(on_ground(vec2(flat.position)) + low, on_ground(vec2(flat.size)) + high - low)
        })
    }

    /// Returns the global position of a tile of `CityLayout.get_floor_plan()`, on its floor. Use it to place loot. For
    /// stairs it is the place at the end of their flight. In an endless map, also pass the `get_origin()` of the loaded
    /// chunk that has the building. The rooms need not be built yet. If there is no such building, floor or tile, it
    /// logs an error and returns zero.
    #[func]
    fn floor_tile_to_world(
        &self,
        building: i64,
        floor: i64,
        tile: Vector2i,
        #[opt(default = Vector2i::ZERO)] origin: Vector2i,
    ) -> Vector3 {
        self.answer("floor_tile_to_world", |map| {
            Ok(map.host.placement()
                * map.floor_position(convert::point(origin), building, floor, convert::point(tile))?)
        })
    }

    /// Returns the ladder of a manhole that is within reach of a global position, as two global positions: its top, on
    /// the street, and its bottom, in the sewer. To climb, move your character's feet along that line without
    /// collision. It is empty if there is none, or if `interior_enabled` is off.
    #[func]
    fn get_ladder_near(&self, position: Vector3) -> PackedVector3Array {
        self.answer("get_ladder_near", |map| {
            Ok(map.ladder_near(finite3("position", position)?).into_iter().flatten().collect())
        })
    }

    /// Saves the map as a glTF file with its materials and a node for each building. `path` ends in `.glb` or `.gltf`.
    /// `region` is the part to save, and an empty one is this node's own. It logs and returns an error for an endless
    /// map, a path that cannot be written, or more than ten million vertices.
    #[func]
    fn export_gltf(&self, path: GString, #[opt(default = Rect2i::default())] region: Rect2i) -> Error {
        let export = || {
            let invalid = |problem| (Error::ERR_INVALID_PARAMETER, problem);
            check_main_thread("export_gltf")
                .and_then(|()| self.map.still())
                .map_err(invalid)?
                .export_gltf(&path, convert::rect(region))
        };
        let Err((code, problem)) = export() else { return Error::OK };
        report::error(self.map.class(), problem);
        code
    }
}
