//! The one result type of every generator: its layers, and storing them.

mod differences;
pub mod grounds;
mod heights;
pub mod landmarks;
mod layers;
pub mod maze;
mod picture;
mod road_classes;
mod road_masks;
mod rounding;
mod stored;
pub mod terrain;
mod text;
pub mod town;
mod town_wall;
pub mod wording;

pub(crate) use heights::STEPS_PER_CELL;
pub use heights::{CORNERS, HEIGHT_LIMIT, Heights, height_within};
pub use layers::{Cell, Crossing, CrossingKind, Layers, RoadStyle};
pub use road_classes::{RoadClass, RoadClasses};
pub use rounding::{Facet, Rounding};
pub use town_wall::WallPart;
pub use wording::Wording;

use crate::grid::Regions;
use std::any::Any;
use std::ops::Deref;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// Finished layers, which can no longer change, and what is derived from them on first use.
#[derive(Debug)]
pub struct Layout {
    layers: Layers,
    /// Not content: players who read other street names still have the same map, with the same hash.
    wording: Mutex<Arc<Wording>>,
    classes_from_shape: OnceLock<RoadClasses>,
    clusters: OnceLock<Regions>,
    road_masks: OnceLock<Vec<u8>>,
    /// What `query` keeps. Its type is not named here, so that imports run one way.
    pub(crate) answers: OnceLock<Box<dyn Any + Send + Sync>>,
}

impl Layout {
    /// Drops what the other layers do not bear out, such as the class of a road that is gone.
    pub fn new(mut layers: Layers) -> Self {
        layers.tidy();
        Self {
            layers,
            wording: Mutex::new(Wording::english()),
            classes_from_shape: OnceLock::new(),
            clusters: OnceLock::new(),
            road_masks: OnceLock::new(),
            answers: OnceLock::new(),
        }
    }

    pub(crate) fn into_layers(self) -> Layers {
        self.layers
    }

    pub fn wording(&self) -> Arc<Wording> {
        Arc::clone(&self.wording.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub fn set_wording(&self, wording: Arc<Wording>) {
        *self.wording.lock().unwrap_or_else(PoisonError::into_inner) = wording;
    }

    /// The connected groups of block cells.
    pub fn clusters(&self) -> &Regions {
        self.clusters.get_or_init(|| Regions::new(&self.blocks))
    }

    /// Per cell: the side bits of the neighbouring roads, corners in the high four, 0 off the road.
    pub fn road_masks(&self) -> &[u8] {
        self.road_masks.get_or_init(|| road_masks::road_masks(self))
    }
}

impl Layout {
    /// A map without roads, buildings or terrain, all of whose cells are blocks.
    pub fn empty(size: crate::grid::Size) -> Self {
        Self::new(Layers::new(0, crate::grid::BitGrid::new(size), crate::grid::BitGrid::filled(size)))
    }
}

impl Deref for Layout {
    type Target = Layers;

    fn deref(&self) -> &Layers {
        &self.layers
    }
}
