//! The suns that would turn a map's art white.
//!
//! The Compatibility renderer adds a light that casts shadows after it has converted the rest to sRGB. That makes it
//! nearly twice as bright as elsewhere, and no shader can tell such a light from another.

use godot::classes::{DirectionalLight3D, RenderingServer};
use godot::prelude::*;
use std::cell::RefCell;

/// A game that has turned its sun down to this energy has made up for the renderer already.
const HARMLESS_ENERGY: f32 = 0.45;

/// Under a sun of energy 1, pale walls stay just below white with this share of their colour.
const DIMMEST: f32 = 0.52;

#[derive(Default)]
pub struct Suns(RefCell<Vec<InstanceId>>);

impl Suns {
    /// Call it as a 3D map enters or leaves the tree.
    pub fn listen(&self, map: &Gd<Node>, is_on: bool) {
        let (mut tree, handler) = (map.get_tree(), map.callable("_note_node"));
        self.0.take();
        if !is_on && tree.is_connected("node_added", &handler) {
            tree.disconnect("node_added", &handler);
        } else if is_on && RenderingServer::singleton().get_rendering_device().is_none() {
            tree.connect("node_added", &handler);
            let find = |root: Gd<Node>| root.find_children_ex("*").type_("DirectionalLight3D").owned(false).done();
            tree.get_root().into_iter().for_each(|it| find(it.upcast()).iter_shared().for_each(|sun| self.note(sun)));
        }
    }

    pub fn note(&self, node: Gd<Node>) {
        if let Ok(sun) = node.try_cast::<DirectionalLight3D>() {
            let mut all = self.0.borrow_mut();
            all.retain(|&id| id != sun.instance_id() && id.lookup_validity());
            all.push(sun.instance_id());
        }
    }

    /// What the colours of the map's art are multiplied by.
    pub fn dimming(&self, map: &Gd<Node>) -> f32 {
        let world = || map.get_viewport().and_then(|it| it.find_world_3d());
        let all = self.0.borrow();
        let suns = all.iter().filter_map(|&id| Gd::<DirectionalLight3D>::try_from_instance_id(id).ok());
        let shining = suns.filter(|it| it.is_inside_tree() && it.is_visible_in_tree() && it.get_world_3d() == world());
        let energy: f32 =
            shining.filter(|it| it.has_shadow()).filter_map(|it| it.get("light_energy").try_to::<f32>().ok()).sum();
        1.0 - (1.0 - DIMMEST) * (energy.max(HARMLESS_ENERGY) - HARMLESS_ENERGY).min(1.0 - HARMLESS_ENERGY)
            / (1.0 - HARMLESS_ENERGY)
    }
}
