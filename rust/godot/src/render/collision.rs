//! Static bodies over the cells that are not passable.

use super::look::Look;
use super::space::on_ground;
use super::surface::vectors;
use crate::runtime::convert::vector2;
use city_generator_scene::geometry::Space;
use city_generator_scene::glam::{Vec2, Vec3};
use city_generator_scene::patch::Body;
use godot::classes::{
    BoxShape3D, CollisionShape2D, CollisionShape3D, ConcavePolygonShape3D, ConvexPolygonShape2D, RectangleShape2D,
    Shape3D, StaticBody2D, StaticBody3D,
};
use godot::prelude::*;
use std::ops::Range;

pub fn whole_body(body: &Body, look: &Look) -> Gd<Node> {
    let mut node = body_with_floor(body, look);
    add_walls(&mut node, body, 0..body.walls.len(), look);
    node
}

/// Add its walls before it enters the tree, where the engine revisits all its shapes for each that it gains.
pub fn body_with_floor(body: &Body, look: &Look) -> Gd<Node> {
    let mut node = empty_body(look);
    let geometry = look.theme.lookup.geometry;
    if let Some(floor) = body.floor {
        node.add_child(&box_shape(geometry.corners(floor), [-geometry.cell_size.x, 0.0]));
    }
    if !body.floor_faces.is_empty() {
        let mut holder = CollisionShape3D::new_alloc();
        holder.set_shape(&triangle_shape(&body.floor_faces));
        node.add_child(&holder);
    }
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

/// Adds some of the walls of `body`. In 3D they reach from their lowest ground to its height above their highest.
pub fn add_walls(node: &mut Gd<Node>, body: &Body, walls: Range<usize>, look: &Look) {
    let (space, geometry) = (look.theme.lookup.space, look.theme.lookup.geometry);
    for index in walls {
        let (cells, [low, high]) = (body.walls[index], body.wall_spans.get(index).copied().unwrap_or_default());
        let shape = match space {
            Space::TwoD => flat_shape(geometry.corners(cells), geometry.isometric),
            Space::ThreeD => box_shape(geometry.corners(cells), [low, high + body.wall_height * geometry.cell_size.x]),
        };
        node.add_child(&shape);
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

fn box_shape(corners: [Vec2; 4], [bottom, top]: [f32; 2]) -> Gd<Node> {
    let mut shape = BoxShape3D::new_gd();
    shape.set_size(on_ground(corners[2] - corners[0]) + Vector3::UP * (top - bottom));
    let mut node = CollisionShape3D::new_alloc();
    node.set_position((on_ground(corners[0] + corners[2]) + Vector3::UP * (top + bottom)) / 2.0);
    node.set_shape(&shape);
    node.upcast()
}

/// `corners` has three for each triangle.
pub fn triangle_shape(corners: &[Vec3]) -> Gd<Shape3D> {
    let mut shape = ConcavePolygonShape3D::new_gd();
    shape.set_faces(&vectors(corners));
    shape.upcast()
}
