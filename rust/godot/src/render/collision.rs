//! Static bodies over the cells that are not passable.

use super::look::Look;
use super::space::on_ground;
use crate::runtime::convert::vector2;
use city_generator_core::Rect;
use city_generator_scene::geometry::Space;
use city_generator_scene::glam::Vec2;
use city_generator_scene::patch::Body;
use godot::classes::{
    BoxShape3D, CollisionShape2D, CollisionShape3D, ConvexPolygonShape2D, RectangleShape2D, StaticBody2D, StaticBody3D,
};
use godot::prelude::*;

pub fn whole_body(body: &Body, look: &Look) -> Gd<Node> {
    let mut node = body_with_floor(body, look);
    add_walls(&mut node, &body.walls, body.wall_height, look);
    node
}

/// Add its walls before it enters the tree, where the engine revisits all its shapes for each that it gains.
pub fn body_with_floor(body: &Body, look: &Look) -> Gd<Node> {
    let mut node = empty_body(look);
    add_walls(&mut node, body.floor.as_slice(), -1.0, look);
    node
}

pub fn empty_body(look: &Look) -> Gd<Node> {
    let mut node = match look.theme.lookup.space {
        Space::TwoD => StaticBody2D::new_alloc().upcast::<Node>(),
        Space::ThreeD => StaticBody3D::new_alloc().upcast(),
    };
    set_layer(&mut node, look);
    node
}

pub fn set_layer(body: &mut Gd<Node>, look: &Look) {
    body.set("collision_layer", &look.collision_layer.to_variant());
}

/// In 3D they reach from the ground up to `height` cells, or down if that is negative.
pub fn add_walls(body: &mut Gd<Node>, walls: &[Rect], height: f32, look: &Look) {
    let (space, geometry) = (look.theme.lookup.space, look.theme.lookup.geometry);
    for &cells in walls {
        let shape = match space {
            Space::TwoD => flat_shape(geometry.corners(cells), geometry.isometric),
            Space::ThreeD => box_shape(geometry.corners(cells), height * geometry.cell_size.x),
        };
        body.add_child(&shape);
    }
}

fn flat_shape(corners: [Vec2; 4], is_isometric: bool) -> Gd<Node> {
    let middle = (corners[0] + corners[2]) / 2.0;
    let mut node = CollisionShape2D::new_alloc();
    node.set_position(vector2(middle));
    if is_isometric {
        let mut shape = ConvexPolygonShape2D::new_gd();
        shape.set_points(&corners.map(|corner| vector2(corner - middle)).into());
        node.set_shape(&shape);
    } else {
        let mut shape = RectangleShape2D::new_gd();
        shape.set_size(vector2(corners[2] - corners[0]));
        node.set_shape(&shape);
    }
    node.upcast()
}

fn box_shape(corners: [Vec2; 4], height: f32) -> Gd<Node> {
    let mut shape = BoxShape3D::new_gd();
    shape.set_size(on_ground(corners[2] - corners[0]) + Vector3::UP * height.abs());
    let mut node = CollisionShape3D::new_alloc();
    node.set_position((on_ground(corners[0] + corners[2]) + Vector3::UP * height) / 2.0);
    node.set_shape(&shape);
    node.upcast()
}
