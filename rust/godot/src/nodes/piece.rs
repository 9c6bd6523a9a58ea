//! One layout, or a part of it, on its way to becoming nodes: worked out on any thread, built on the main one.

use super::collision::{self, Walls};
use crate::convert;
use crate::draw::{self, Builder, Plan};
use crate::theme::{CompiledTheme, Lookup, Space};
use city_generator_core::{Layout, Rect};
use godot::prelude::*;
use std::sync::Arc;

/// How a map is drawn.
#[derive(Clone)]
pub struct Look {
    pub space: Space,
    pub theme: CompiledTheme,
    pub walls: Option<Walls>,
}

impl PartialEq for Look {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.theme.lookup, &other.theme.lookup) && self.walls == other.walls
    }
}

impl Look {
    /// The part of the look that another thread may use.
    pub fn planner(&self) -> Planner {
        Planner { lookup: Arc::clone(&self.theme.lookup), has_walls: self.walls.is_some() }
    }
}

pub struct Planner {
    lookup: Arc<Lookup>,
    has_walls: bool,
}

impl Planner {
    /// Draws `region`, and puts walls on what is not passable up to `margin` cells round it.
    pub fn plan(&self, layout: &Layout, region: Rect, margin: i32) -> Piece {
        let obstacles = if self.has_walls { collision::obstacles(layout, region.grow(margin)) } else { Vec::new() };
        Piece { plan: draw::plan(layout, &self.lookup, convert::rect2i(region)), obstacles, region }
    }
}

pub struct Piece {
    plan: Plan,
    obstacles: Vec<Rect>,
    region: Rect,
}

impl Piece {
    pub fn start(self, look: &Look) -> Drawing {
        let geometry = look.theme.lookup.geometry;
        let bodies =
            look.walls.map(|walls| collision::Bodies::new(look.space, geometry, walls, self.region, self.obstacles));
        Drawing { builder: Builder::new(self.plan, &look.theme), bodies }
    }
}

/// Whoever holds it must give `root()` a parent, or free it.
pub struct Drawing {
    builder: Builder,
    bodies: Option<collision::Bodies>,
}

impl Drawing {
    pub fn root(&self) -> Gd<Node> {
        self.builder.root()
    }

    /// Adds a little. False once nothing is left.
    pub fn step(&mut self) -> bool {
        let root = self.root();
        self.bodies.as_mut().is_some_and(|bodies| bodies.step(&root)) || self.builder.step()
    }

    pub fn finish(self) -> Gd<Node> {
        let root = self.builder.finish();
        if let Some(mut bodies) = self.bodies {
            while bodies.step(&root) {}
        }
        root
    }
}

/// An empty node of the space's kind.
pub fn new_group(space: Space, name: &str) -> Gd<Node> {
    let mut group: Gd<Node> = match space {
        Space::TwoD => {
            let mut group = Node2D::new_alloc();
            group.set_y_sort_enabled(true);
            group.upcast()
        }
        Space::ThreeD => Node3D::new_alloc().upcast(),
    };
    group.set_name(name);
    group
}

pub fn place(node: &Gd<Node>, position: Vector2) {
    match node.clone().try_cast::<Node2D>() {
        Ok(mut flat) => flat.set_position(position),
        Err(node) => node.cast::<Node3D>().set_position(on_ground(position)),
    }
}

/// Where `node` is on the ground of `map`. Both are in the tree, and in the same space.
pub fn ground_position(map: &Gd<Node>, node: Gd<Node>) -> Vector2 {
    match map.clone().try_cast::<Node2D>() {
        Ok(flat) => flat.to_local(node.cast::<Node2D>().get_global_position()),
        Err(map) => {
            seen_from_above(map.cast::<Node3D>().get_global_transform(), node.cast::<Node3D>().get_global_position())
        }
    }
}

pub fn on_ground(position: Vector2) -> Vector3 {
    Vector3::new(position.x, 0.0, position.y)
}

/// A global position on the ground of a map that stands at `placement`.
pub fn seen_from_above(placement: Transform3D, position: Vector3) -> Vector2 {
    if placement.basis.determinant() == 0.0 {
        return Vector2::ZERO;
    }
    let local = placement.affine_inverse() * position;
    Vector2::new(local.x, local.z)
}
