//! The node that holds all that a map draws. It is an internal child without an owner, so none of that is saved.

use super::host::Host;
use crate::render::{NodeId, new_group};
use city_generator_core::{Error, Result};
use godot::classes::node::{InternalMode, PhysicsInterpolationMode};
use godot::prelude::*;
use std::cell::Cell;

/// Marks a holder, and tells whether a map inside it has been refused.
const MARK: &str = "_has_refused_a_map";

/// How many maps may draw one inside the other, by way of their themes' scenes.
const MOST_NESTED_MAPS: usize = 3;

#[derive(Default)]
pub struct Holder(Cell<Option<NodeId>>);

impl Holder {
    pub fn get(&self) -> Option<Gd<Node>> {
        self.0.get()?.get()
    }

    pub fn get_or_add(&self, host: &Host) -> Gd<Node> {
        self.get().unwrap_or_else(|| {
            let mut holder = new_group(host.space, "Drawing");
            holder.set_meta(MARK, &false.to_variant());
            // What we draw changes in steps. Interpolated, a batch's copies would fly from their old places.
            holder.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
            host.node.clone().add_child_ex(&holder).internal(InternalMode::FRONT).done();
            self.0.set(Some(NodeId::of(&holder)));
            holder
        })
    }

    /// While the engine calls `_ready()` on what we drew, it lets nobody add or remove those nodes.
    pub fn is_getting_ready(&self) -> bool {
        self.get().is_some_and(|holder| holder.is_inside_tree() && !holder.is_node_ready())
    }
}

/// Guards against a scene whose script makes a map that draws that scene again. Of all the maps that are refused
/// inside one drawing, the first fails and the others answer false.
pub fn may_draw_scenes(host: &Host) -> Result<bool> {
    let ancestors = std::iter::successors(host.node.get_parent(), |node| node.get_parent());
    let mut holders: Vec<_> = ancestors.filter(|node| node.has_meta(MARK)).collect();
    let theme = host.node.get("city_theme");
    let has_this_theme = |holder: &Gd<Node>| holder.get_parent().is_some_and(|map| map.get("city_theme") == theme);
    if holders.len() < MOST_NESTED_MAPS && !holders.iter().any(has_this_theme) {
        return Ok(true);
    }
    let Some(mut outermost) = holders.pop().filter(|holder| !holder.get_meta(MARK).booleanize()) else {
        return Ok(false);
    };
    outermost.set_meta(MARK, &true.to_variant());
    Err(Error::new(
        "this map is inside a scene that its own theme draws, which would go on without end. Give it another theme.",
    ))
}
