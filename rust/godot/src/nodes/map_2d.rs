//! The map node for top-down and isometric games.

use super::map::{Effect, Event, Map, Still};
use crate::layout::CityLayout;
use crate::runtime::convert::{self, finite, vec2, vector2};
use crate::runtime::main_thread::check_main_thread;
use crate::runtime::report::OrReport;
use crate::theme::CityTheme;
use city_generator_scene::geometry::Space;
use godot::classes::Curve2D;
use godot::prelude::*;
use std::rc::Rc;

map_node! {
    /// Shows a generated city or terrain in 2D, top-down or isometric, in the editor and in the game.
    ///
    /// Add it to a scene and you see a sample city. Set `generator` for another city, `city_theme` for your own art,
    /// and `follow_target` for an endless world. What it draws is not saved with the scene.
    ///
    /// Make your characters children of this node. It turns on `y_sort_enabled`, so they pass behind and in front of
    /// the buildings. Call its methods on the main thread. A wrong value for a property is refused with an error.
    CityMap2D: Node2D, INode2D, TwoD, flags_2d_physics;
    general {} collision {} groups {} accessors {} methods {}
}

#[godot_api(secondary)]
impl CityMap2D {
    /// Returns the global position of the middle of a cell.
    #[func]
    fn cell_to_world(&self, cell: Vector2i) -> Vector2 {
        self.point_to_world(Vector2::splat(0.5), cell)
    }

    /// Returns the global position of a point. A point is measured in cells from the cell `origin`, so (0.5, 0.5) is
    /// the middle of that cell. For a point of a chunk, pass the chunk's `get_origin()`.
    #[func]
    fn point_to_world(&self, point: Vector2, #[opt(default = Vector2i::ZERO)] origin: Vector2i) -> Vector2 {
        self.answer("point_to_world", |map| {
            let local = map.ground().position_of(vec2(finite("point", point)?), convert::point(origin));
            Ok(self.base().to_global(vector2(local)))
        })
    }

    /// Returns the cell at a global position. The cell can be outside the map.
    #[func]
    fn world_to_cell(&self, position: Vector2) -> Vector2i {
        self.answer("world_to_cell", |map| {
            let local = self.base().to_local(finite("position", position)?);
            Ok(convert::vector(map.ground().cell_at(vec2(local))))
        })
    }

    /// Returns a curve through the points of a route or a lane, which count from the cell `origin`. Give it to a
    /// `Path2D` that is a child of this node. If a point is not finite, it logs an error and returns an empty curve.
    #[func]
    fn create_curve(
        &self,
        points: PackedVector2Array,
        #[opt(default = Vector2i::ZERO)] origin: Vector2i,
    ) -> Gd<Curve2D> {
        let mut curve = Curve2D::new_gd();
        self.answer("create_curve", |map| {
            let (ground, origin) = (map.ground(), convert::point(origin));
            ground
                .checked(&points)?
                .into_iter()
                .for_each(|point| curve.add_point(vector2(ground.position_of(point, origin))));
            Ok(())
        });
        curve
    }

    /// Returns the area that `get_layout()` covers, in the coordinates of this node. Use it to aim a camera at the
    /// whole map.
    #[func]
    fn get_bounds(&self) -> Rect2 {
        self.ask("get_bounds", |map| map.cells().map(|layout| map.ground().bounds(&layout)).unwrap_or_default())
    }
}
