//! The parts of a patch, and which patches differ between two layouts.

mod buildings;
mod canvas;
mod changes;
mod digest;
mod far;
mod massing;
mod memory;
mod obstacles;
mod part;
mod poses;
mod quad;
mod solids;
mod spatial;
mod squares;
mod walls;

pub use buildings::{body_of_building, parts_of_building, parts_without_buildings};
pub use changes::changed_patches;
pub use memory::check_memory;
pub use part::{
    Body, FarQuad, FarShapes, Instance, MeshCopy, Meshes, Occluders, Part, Pose, Sprites, StandingTiles, TileCell,
    TileLayer, Tiles,
};
pub use solids::{Solid, SolidShape};
pub use spatial::pose_in;
pub use walls::Walls;

use crate::geometry::Space;
use crate::placing::posts::posts_in;
use crate::placing::{Contents, PatchKey, PatchedLayout, place_all};
use crate::theme::{Lookup, Resources};
use city_generator_core::query::navigation::{NavigationSettings, navigation_meshes};
use std::sync::Arc;

/// The parts of a patch that are worked out together. A setting changes the parts of some aspects alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Aspect {
    /// First, so that a theme's scene finds a floor when it enters the tree.
    Collision,
    Navigation,
    Art,
}

impl Aspect {
    pub const ALL: [Self; 3] = [Self::Collision, Self::Navigation, Self::Art];
}

/// Everything but the layout that decides what a patch holds.
#[derive(Clone)]
pub struct PatchSettings {
    pub lookup: Arc<Lookup>,
    pub walls: Option<Walls>,
    pub navigation: Option<NavigationSettings>,
    /// In cells, from where simple shapes replace the art. Only in 3D.
    pub detail_distance: Option<f32>,
    /// Without it, only the art is kept that brings collision or navigation of its own.
    pub has_art: bool,
}

#[derive(Default)]
pub struct Parts {
    /// In the order in which they are drawn.
    pub parts: Vec<Part>,
    /// Whether a road had to take a piece of another shape.
    pub used_nearest: bool,
}

impl PatchSettings {
    pub fn parts(&self, patch: Contents, aspect: Aspect) -> Parts {
        let lookup = &*self.lookup;
        match (aspect, lookup.space) {
            (Aspect::Collision, _) => {
                let bodies = |walls: Walls| match walls.follow_art {
                    true => solids::bodies(patch, lookup, walls),
                    false => walls::body(patch, walls, lookup).map(Part::Body).into_iter().collect(),
                };
                Parts { parts: self.walls.map(bodies).unwrap_or_default(), used_nearest: false }
            }
            (Aspect::Navigation, _) => {
                let meshes = self.navigation.into_iter().flat_map(|settings| match self.follows_art() {
                    true => obstacles::meshes_round_props(patch, lookup, settings),
                    false => navigation_meshes(patch.layout, patch.rect, &settings, &[]),
                });
                Parts { parts: meshes.map(Part::Navigation).collect(), used_nearest: false }
            }
            (Aspect::Art, _) if !self.has_art => {
                let Resources { has_solid_tiles, scenes, .. } = &lookup.resources;
                if !has_solid_tiles && scenes.iter().all(|scene| !scene.has_body) {
                    return Parts::default();
                }
                let mut all = Self { has_art: true, detail_distance: None, ..self.clone() }.parts(patch, aspect);
                all.parts.retain(|part| match part {
                    Part::Tiles(_) | Part::StandingTiles(_) => *has_solid_tiles,
                    Part::Scene(instance) => scenes[instance.scene].has_body,
                    _ => false,
                });
                all
            }
            (Aspect::Art, Space::TwoD) => {
                let mut sink = canvas::Canvas::new(lookup);
                Parts { used_nearest: place_all(patch, lookup, &mut sink), parts: sink.into_parts() }
            }
            (Aspect::Art, Space::ThreeD) => {
                let mut sink =
                    spatial::Spatial::new(lookup, patch.layout, patch.rect).with_far_shapes(self.detail_distance);
                sink.add_masonry();
                Parts { used_nearest: place_all(patch, lookup, &mut sink), parts: sink.into_parts() }
            }
        }
    }

    /// The parts of `new` that may not be those of `old`.
    pub fn changed_parts(&self, old: &PatchedLayout, new: &PatchedLayout) -> Vec<(Aspect, PatchKey)> {
        let art = changed_patches(old, new, Aspect::Art);
        let mut collision = self.walls.map(|_| changed_patches(old, new, Aspect::Collision)).unwrap_or_default();
        let mut navigation = self.navigation.map(|_| changed_patches(old, new, Aspect::Navigation)).unwrap_or_default();
        if (self.follows_art() || !self.lookup.has_ground) && !art.is_empty() {
            // The first patch holds the floor of them all.
            collision.extend(new.patches().next().map(|first| first.key).iter().chain(&art));
        }
        if self.follows_art() {
            // The posts follow from the whole road network, so an edit can move one that is far away.
            let posts = |map: &PatchedLayout, key| map.patch(key).map(|patch| posts_in(patch, &self.lookup));
            let moved = new.patches().map(|patch| patch.key).filter(|&key| posts(old, key) != posts(new, key));
            let moved: Vec<_> = moved.collect();
            collision.extend(&moved);
            navigation.extend(moved.iter().chain(&art).filter(|_| self.navigation.is_some()));
        }
        let changed = [(Aspect::Collision, collision), (Aspect::Navigation, navigation), (Aspect::Art, art)];
        changed.into_iter().flat_map(|(aspect, keys)| keys.into_iter().map(move |key| (aspect, key))).collect()
    }

    pub fn follows_art(&self) -> bool {
        self.walls.is_some_and(|walls| walls.follow_art)
    }

    /// Whether every patch has the same parts for `aspect` with both settings.
    pub fn agrees_with(&self, other: &Self, aspect: Aspect) -> bool {
        match aspect {
            Aspect::Collision if self.follows_art() => {
                self.walls == other.walls && Arc::ptr_eq(&self.lookup, &other.lookup)
            }
            Aspect::Collision => {
                self.walls == other.walls
                    && self.lookup.has_ground == other.lookup.has_ground
                    && self.lookup.geometry == other.lookup.geometry
            }
            Aspect::Navigation => {
                let props = |it: &Self| it.follows_art().then_some(Arc::as_ptr(&it.lookup));
                (self.navigation, self.lookup.geometry, props(self))
                    == (other.navigation, other.lookup.geometry, props(other))
            }
            Aspect::Art => {
                Arc::ptr_eq(&self.lookup, &other.lookup)
                    && (self.detail_distance, self.has_art) == (other.detail_distance, other.has_art)
            }
        }
    }
}
