//! How a map is drawn.

use super::night::Night;
use crate::theme::CompiledTheme;
use city_generator_core::query::navigation::NavigationSettings;
use city_generator_scene::geometry::Space;
use city_generator_scene::patch::{Meshes, Part, PatchSettings, Walls};
use godot::classes::{CanvasItem, Material, TileMapLayer};
use godot::prelude::*;
use std::rc::Rc;
use std::sync::Arc;

#[derive(Clone)]
pub struct Look {
    pub theme: CompiledTheme,
    pub walls: Option<Walls>,
    pub navigation: Option<NavigationSettings>,
    /// In cells, from where simple shapes replace the art.
    pub detail_distance: Option<f32>,
    pub has_art: bool,
    /// Whether the theme's scenes take part in physics interpolation. Our own nodes never do.
    pub is_interpolated: bool,
    pub far_material: Option<Gd<Material>>,
    pub night: Rc<Night>,
    /// This and what follows can be changed on nodes that are there already.
    pub collision_layer: u32,
    pub canvas: CanvasStyle,
}

impl Look {
    /// Makes a new node of a 3D map follow the map's night.
    pub fn adopt(&self, part: &Part, node: &Gd<Node>) {
        match part {
            Part::Meshes(Meshes { mesh: Some(index), .. }) => {
                self.night.adopt_batch(node, self.theme.resources.meshes[*index].id);
            }
            Part::Body(_) | Part::Solids(_) | Part::Navigation(_) => {}
            _ if self.theme.lookup.space == Space::ThreeD => self.night.adopt(node),
            _ => {}
        }
    }

    /// Whether a map that fitted into memory with the other look surely fits with this one.
    pub fn weighs_no_more_than(&self, other: &Self) -> bool {
        let has_solids = |look: &Self| look.patch_settings().follows_art();
        Arc::ptr_eq(&self.theme.lookup, &other.theme.lookup) && (has_solids(other) || !has_solids(self))
    }

    pub fn patch_settings(&self) -> PatchSettings {
        let Self { walls, navigation, detail_distance, has_art, .. } = *self;
        PatchSettings { lookup: Arc::clone(&self.theme.lookup), walls, navigation, detail_distance, has_art }
    }
}

/// The properties of a 2D map that act on its own pictures, and that the engine does not pass on to children.
#[derive(Clone, Copy, PartialEq)]
pub struct CanvasStyle {
    light_mask: i32,
    self_modulate: Color,
}

impl Default for CanvasStyle {
    fn default() -> Self {
        Self { light_mask: 1, self_modulate: Color::WHITE }
    }
}

impl CanvasStyle {
    pub fn of(map: &Gd<Node>) -> Self {
        let style =
            |item: Gd<CanvasItem>| Self { light_mask: item.get_light_mask(), self_modulate: item.get_self_modulate() };
        map.clone().try_cast().map(style).unwrap_or_default()
    }

    /// Sets them on a node of ours and on its children.
    pub fn apply(self, node: &Gd<Node>) {
        if let Ok(mut item) = node.clone().try_cast::<CanvasItem>() {
            item.set_light_mask(self.light_mask);
            item.set_self_modulate(self.self_modulate);
        }
        // A layer would pass them on to its tiles a frame late.
        match node.clone().try_cast::<TileMapLayer>() {
            Ok(mut layer) if layer.is_inside_tree() => layer.update_internals(),
            Ok(_) => {}
            Err(group) => group.get_children().iter_shared().for_each(|child| self.apply(&child)),
        }
    }
}
