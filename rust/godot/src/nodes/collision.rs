//! Static bodies over the cells that are not passable.

use super::piece::{new_group, on_ground};
use crate::convert;
use crate::theme::{Geometry, Space};
use city_generator_core::queries::merged_rectangles;
use city_generator_core::{Layout, Rect};
use godot::classes::{
    BoxShape3D, CollisionShape2D, CollisionShape3D, ConvexPolygonShape2D, RectangleShape2D, StaticBody2D, StaticBody3D,
};
use godot::prelude::*;

/// The engine revisits all of a body's shapes for each one that it gains or loses.
const SHAPES_PER_BODY: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub struct Walls {
    pub layer: i64,
    /// In cells; used in 3D.
    pub height: f32,
}

/// What is not passable in `area`, which beyond the map's edge is everything.
pub fn obstacles(layout: &Layout, area: Rect) -> Vec<Rect> {
    let rectangles = merged_rectangles(layout.passable.cropped(area).inverted());
    rectangles.into_iter().map(|rect| Rect { x: rect.x + area.x, y: rect.y + area.y, ..rect }).collect()
}

/// The corners of some cells on the ground, clockwise from the north-west.
pub fn corners(geometry: Geometry, cells: Rect2) -> [Vector2; 4] {
    let (from, to) = (cells.position, cells.end());
    [from, Vector2::new(to.x, from.y), to, Vector2::new(from.x, to.y)].map(|point| geometry.to_position(point))
}

/// Bodies that are yet to be built.
pub struct Bodies {
    space: Space,
    geometry: Geometry,
    walls: Walls,
    floor: Option<Rect>,
    obstacles: Vec<Rect>,
    group: Option<Gd<Node>>,
}

impl Bodies {
    pub fn new(space: Space, geometry: Geometry, walls: Walls, floor: Rect, obstacles: Vec<Rect>) -> Self {
        Self { space, geometry, walls, floor: matches!(space, Space::ThreeD).then_some(floor), obstacles, group: None }
    }

    /// Adds one body beneath `root`. False once none is left.
    pub fn step(&mut self, root: &Gd<Node>) -> bool {
        if self.obstacles.is_empty() && self.floor.is_none() {
            return false;
        }
        let obstacles = self.obstacles.split_off(self.obstacles.len().saturating_sub(SHAPES_PER_BODY));
        let mut body = match self.space {
            Space::TwoD => StaticBody2D::new_alloc().upcast::<Node>(),
            Space::ThreeD => StaticBody3D::new_alloc().upcast(),
        };
        body.set("collision_layer", &self.walls.layer.to_variant());
        let floor = self.floor.take().map(|floor| (floor, -1.0));
        for (index, (cells, height)) in
            obstacles.into_iter().map(|cells| (cells, self.walls.height)).chain(floor).enumerate()
        {
            let corners = corners(self.geometry, convert::rect2i(cells).to_rect2());
            let mut shape = match self.space {
                Space::TwoD => flat_shape(corners, self.geometry.isometric),
                Space::ThreeD => box_shape(corners, height * self.geometry.cell_size.x),
            };
            shape.set_name(&format!("Shape{index}"));
            body.add_child(&shape);
        }
        let group = self.group.get_or_insert_with(|| {
            let group = new_group(self.space, "Collision");
            root.clone().add_child(&group);
            group
        });
        body.set_name(&format!("Body{}", group.get_child_count()));
        group.add_child(&body);
        true
    }
}

fn flat_shape(corners: [Vector2; 4], is_isometric: bool) -> Gd<Node> {
    let middle = (corners[0] + corners[2]) / 2.0;
    let mut node = CollisionShape2D::new_alloc();
    node.set_position(middle);
    if is_isometric {
        let mut shape = ConvexPolygonShape2D::new_gd();
        shape.set_points(&corners.map(|corner| corner - middle).into());
        node.set_shape(&shape);
    } else {
        let mut shape = RectangleShape2D::new_gd();
        shape.set_size(corners[2] - corners[0]);
        node.set_shape(&shape);
    }
    node.upcast()
}

/// From the ground up to `height`, or down if that is negative.
fn box_shape(corners: [Vector2; 4], height: f32) -> Gd<Node> {
    let mut shape = BoxShape3D::new_gd();
    shape.set_size(on_ground(corners[2] - corners[0]) + Vector3::UP * height.abs());
    let mut node = CollisionShape3D::new_alloc();
    node.set_position((on_ground(corners[0] + corners[2]) + Vector3::UP * height) / 2.0);
    node.set_shape(&shape);
    node.upcast()
}
