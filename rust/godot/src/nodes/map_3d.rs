//! The map node for 3D games.

use super::collision::Walls;
use super::map::{Map, State};
use super::piece::{on_ground, seen_from_above};
use crate::convert;
use crate::layout::CityLayout;
use crate::theme::{CityTheme, Space};
use godot::classes::notify::Node3DNotification;
use godot::prelude::*;
use std::rc::Rc;

map_class! {
    /// Shows a generated city or terrain in 3D, in the editor and in the game.
    ///
    /// The map lies in the XZ plane, with east along +X and south along +Z. What it draws is not saved with
    /// the scene. Set `follow_target` for an endless world.
    CityMap3D(Node3D, INode3D, Node3DNotification) {
        /// The physics layers of the static bodies, which in 3D include a floor.
        #[export(flags_3d_physics)]
        #[init(val = 1)]
        set_collision_layer(collision_layer: i64),
        /// How high the static bodies reach, in cells, 0.01 to 1000.
        #[export(range = (0.01, 16.0, 0.01, or_greater, suffix = "cells"))]
        #[init(val = 2.0)]
        set_collision_height(collision_height: f32),
    }
}

impl CityMap3D {
    fn space(&self) -> (Space, f32) {
        (Space::ThreeD, self.collision_height)
    }

    /// The engine logs an error when asked for a global transform outside the tree.
    fn placement(&self) -> Transform3D {
        let base = self.base();
        if base.is_inside_tree() { base.get_global_transform() } else { base.get_transform() }
    }
}

#[godot_api(secondary)]
impl CityMap3D {
    /// The global position of a cell's middle, on the ground.
    #[func]
    fn cell_to_world(&mut self, cell: Vector2i) -> Vector3 {
        self.placement() * on_ground(self.with_map(|map| map.middle_of(cell)))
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
        Aabb::new(on_ground(ground.position), on_ground(ground.size))
    }
}
