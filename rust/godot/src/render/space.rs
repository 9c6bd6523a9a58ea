//! What differs between a node in 2D and one in 3D.

use crate::runtime::convert::{vec2, vector2};
use city_generator_scene::geometry::Space;
use city_generator_scene::glam::Vec2;
use godot::classes::CanvasItem;
use godot::prelude::*;

/// A node that we made. Users' scripts may free it at any time.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct NodeId(InstanceId);

impl NodeId {
    pub fn of(node: &Gd<Node>) -> Self {
        Self(node.instance_id())
    }

    /// `None` once it is freed, or about to be.
    pub fn get(self) -> Option<Gd<Node>> {
        Gd::<Node>::try_from_instance_id(self.0).ok().filter(|node| !node.is_queued_for_deletion())
    }
}

/// An empty node of the space's kind.
pub fn new_group(space: Space, name: &str) -> Gd<Node> {
    let mut group: Gd<Node> = match space {
        Space::TwoD => {
            let mut group = Node2D::new_alloc();
            group.set_y_sort_enabled(true);
            defer_to_parent(group.upcast_mut());
            group.upcast()
        }
        Space::ThreeD => Node3D::new_alloc().upcast(),
    };
    group.set_name(name);
    group
}

/// Leaves the material and the visibility layers to the map, as a TileMapLayer's tiles leave them to the layer.
pub fn defer_to_parent(item: &mut CanvasItem) {
    item.set_use_parent_material(true);
    item.set_visibility_layer(u32::MAX);
}

/// Setting a position, even the same one, makes the engine visit every node beneath.
pub fn place(node: &Gd<Node>, position: Vec2) {
    match node.clone().try_cast::<Node2D>() {
        Ok(mut flat) if flat.get_position() != vector2(position) => flat.set_position(vector2(position)),
        Ok(_) => {}
        Err(node) => {
            let mut solid = node.cast::<Node3D>();
            if solid.get_position() != on_ground(position) {
                solid.set_position(on_ground(position));
            }
        }
    }
}

/// Where `node` is on the ground of `map`. Both are in the tree, and in the same space.
pub fn ground_position(map: &Gd<Node>, node: Gd<Node>) -> Vec2 {
    match map.clone().try_cast::<Node2D>() {
        Ok(flat) => vec2(flat.to_local(node.cast::<Node2D>().get_global_position())),
        Err(map) => {
            seen_from_above(map.cast::<Node3D>().get_global_transform(), node.cast::<Node3D>().get_global_position())
        }
    }
}

pub fn on_ground(position: Vec2) -> Vector3 {
    Vector3::new(position.x, 0.0, position.y)
}

/// A global position on the ground of a map that stands at `placement`.
pub fn seen_from_above(placement: Transform3D, position: Vector3) -> Vec2 {
    if placement.basis.determinant() == 0.0 {
        return Vec2::ZERO;
    }
    let local = placement.affine_inverse() * position;
    Vec2::new(local.x, local.z)
}
