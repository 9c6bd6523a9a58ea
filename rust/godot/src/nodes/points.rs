//! What both map nodes offer to whatever moves through them: points as positions, and the navigation areas.

use super::map_2d::CityMap2D;
use super::map_3d::CityMap3D;
use crate::render::on_ground;
use crate::runtime::convert::vector2;
use godot::classes::{Curve2D, Curve3D};
use godot::prelude::*;

#[godot_api(secondary)]
impl CityMap2D {
    /// The pavements on both sides of each street, and also junctions, squares and trails. They are on navigation
    /// layer 1.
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

    /// Returns the global position of a point. A point is measured in cells, so (0.5, 0.5) is the middle of the top
    /// left cell. For a point of a chunk, also pass the chunk's `get_origin()`.
    #[func]
    fn point_to_world(&mut self, point: Vector2, #[opt(default = Vector2i::ZERO)] origin: Vector2i) -> Vector2 {
        let local = self.with_map(|map| map.position_of(point, origin));
        self.base().to_global(vector2(local))
    }

    /// Returns a curve through the points of a route or a lane. Give it to a `Path2D` that is a child of this node.
    /// For the points of a chunk, also pass the chunk's `get_origin()`. If a point is not finite, it logs an error
    /// and returns an empty curve.
    #[func]
    fn create_curve(
        &mut self,
        points: PackedVector2Array,
        #[opt(default = Vector2i::ZERO)] origin: Vector2i,
    ) -> Gd<Curve2D> {
        let mut curve = Curve2D::new_gd();
        self.with_map(|map| map.positions_of(&points, origin)).into_iter().for_each(|at| curve.add_point(vector2(at)));
        curve
    }
}

#[godot_api(secondary)]
impl CityMap3D {
    /// The pavements on both sides of each street, and also junctions, squares and trails. They are on navigation
    /// layer 1.
    #[constant]
    const NAVIGATION_PAVEMENT: i64 = CityMap2D::NAVIGATION_PAVEMENT;
    /// The road between the pavements, and also junctions. It is on navigation layer 2.
    #[constant]
    const NAVIGATION_ROAD: i64 = CityMap2D::NAVIGATION_ROAD;
    /// Terrain on which the player can walk, such as grass. It is on navigation layer 3.
    #[constant]
    const NAVIGATION_OPEN_GROUND: i64 = CityMap2D::NAVIGATION_OPEN_GROUND;
    /// Parks, if `CityBuildingSettings.open_parks` is on. They are on navigation layer 4.
    #[constant]
    const NAVIGATION_PARKS: i64 = CityMap2D::NAVIGATION_PARKS;

    /// Returns the global position of a point on the ground. A point is measured in cells, so (0.5, 0.5) is the
    /// middle of the top left cell. For a point of a chunk, also pass the chunk's `get_origin()`.
    #[func]
    pub(super) fn point_to_world(
        &mut self,
        point: Vector2,
        #[opt(default = Vector2i::ZERO)] origin: Vector2i,
    ) -> Vector3 {
        let (at, height) = self.with_map(|map| (map.position_of(point, origin), map.height_of(point, origin)));
        self.placement() * (on_ground(at) + Vector3::UP * height)
    }

    /// Returns a curve through the points of a route or a lane. Give it to a `Path3D` that is a child of this node.
    /// For the points of a chunk, also pass the chunk's `get_origin()`. If a point is not finite, it logs an error
    /// and returns an empty curve.
    #[func]
    fn create_curve(
        &mut self,
        points: PackedVector2Array,
        #[opt(default = Vector2i::ZERO)] origin: Vector2i,
    ) -> Gd<Curve3D> {
        let mut curve = Curve3D::new_gd();
        self.with_map(|map| {
            let finite = map.positions_of(&points, origin).len();
            for (point, height) in map.along_ground(&points.as_slice()[..finite], origin) {
                curve.add_point(on_ground(map.position_of(point, origin)) + Vector3::UP * height);
            }
        });
        // The engine's default is a fifth of a cell, which would cut the corners of a turn.
        curve.set_bake_interval(self.with_map(|map| map.cell_length()) / 16.0);
        curve
    }
}
