//! The parts of a patch, and which patches differ between two layouts.

mod buildings;
mod canvas;
mod changes;
mod digest;
mod memory;
mod part;
mod prepared;
mod quad;
mod spatial;
mod walls;

pub use buildings::{parts_of_building, parts_without_buildings};
pub use changes::changed_patches;
pub use memory::check_memory;
pub use part::{Body, Instance, MeshCopy, Meshes, Part, Pose, Sprites, StandingTiles, TileCell, TileLayer, Tiles};
pub use prepared::PreparedParts;
pub use walls::Walls;

use crate::geometry::Space;
use crate::placing::{Contents, place_all};
use crate::theme::Lookup;
use city_generator_core::roads::{NavigationSettings, navigation_meshes};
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
            (Aspect::Collision, space) => {
                let body = self.walls.and_then(|walls| walls::body(patch, walls, space));
                Parts { parts: body.map(Part::Body).into_iter().collect(), used_nearest: false }
            }
            (Aspect::Navigation, _) => {
                let meshes = self.navigation.iter().flat_map(|it| navigation_meshes(patch.layout, patch.rect, it));
                Parts { parts: meshes.map(Part::Navigation).collect(), used_nearest: false }
            }
            (Aspect::Art, Space::TwoD) => {
                let mut sink = canvas::Canvas::new(lookup);
                Parts { used_nearest: place_all(patch, lookup, &mut sink), parts: sink.into_parts() }
            }
            (Aspect::Art, Space::ThreeD) => {
                let mut sink = spatial::Spatial::new(lookup, patch.rect);
                Parts { used_nearest: place_all(patch, lookup, &mut sink), parts: sink.into_parts() }
            }
        }
    }

    /// Whether every patch has the same parts for `aspect` with both settings.
    pub fn agrees_with(&self, other: &Self, aspect: Aspect) -> bool {
        match aspect {
            Aspect::Collision => self.walls == other.walls && self.lookup.geometry == other.lookup.geometry,
            Aspect::Navigation => self.navigation == other.navigation && self.lookup.geometry == other.lookup.geometry,
            Aspect::Art => Arc::ptr_eq(&self.lookup, &other.lookup),
        }
    }
}
