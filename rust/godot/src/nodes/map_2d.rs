//! The map node for top-down and isometric games.

use super::collision::Walls;
use super::map::{Map, State};
use crate::convert;
use crate::layout::CityLayout;
use crate::theme::{CityTheme, Space};
use godot::classes::notify::CanvasItemNotification;
use godot::prelude::*;
use std::rc::Rc;

map_class! {
    /// Shows a generated city or terrain in 2D, top-down or isometric, in the editor and in the game.
    ///
    /// What it draws is not saved with the scene. It turns on `y_sort_enabled`, so characters that are its
    /// children are sorted with the buildings. Set `follow_target` for an endless world.
    CityMap2D(Node2D, INode2D, CanvasItemNotification) {
        /// The physics layers of the static bodies.
        #[export(flags_2d_physics)]
        #[init(val = 1)]
        set_collision_layer(collision_layer: i64),
    }
}

impl CityMap2D {
    fn space(&self) -> (Space, f32) {
        (Space::TwoD, 1.0)
    }
}

#[godot_api(secondary)]
impl CityMap2D {
    /// The global position of a cell's middle.
    #[func]
    fn cell_to_world(&mut self, cell: Vector2i) -> Vector2 {
        let local = self.with_map(|map| map.middle_of(cell));
        self.base().to_global(local)
    }

    /// The cell at a global position. It may lie outside the map.
    #[func]
    fn world_to_cell(&mut self, position: Vector2) -> Vector2i {
        let local = self.base().to_local(position);
        self.with_map(|map| map.cell_at(local))
    }

    /// The ground that `get_layout()` covers, in this node's coordinates: what a camera should frame.
    #[func]
    fn get_bounds(&mut self) -> Rect2 {
        self.with_map(Map::bounds)
    }
}
