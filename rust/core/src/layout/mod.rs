//! The one result type of every generator.

mod extra;
mod heights;
mod layers;
pub mod maze;
mod road_classes;
pub mod terrain;
pub mod town;

pub use extra::ExtraLayers;
pub(crate) use heights::STEPS_PER_CELL;
pub use heights::{CORNERS, HEIGHT_LIMIT, Heights, height_within};
pub use layers::{Crossing, CrossingKind, Layers, RoadStyle};
pub use road_classes::{RoadClass, RoadClasses};

use crate::grid::{Point, Size};
use crate::queries::Answers;
use crate::views::Regions;
use std::ops::Deref;
use std::sync::OnceLock;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Road = 0,
    Block = 1,
    Terrain = 2,
}

/// Finished layers, which can no longer change, and the views derived from them on first use.
#[derive(Debug)]
pub struct Layout {
    layers: Layers,
    extra: ExtraLayers,
    classes_from_shape: OnceLock<RoadClasses>,
    clusters: OnceLock<Regions>,
    road_masks: OnceLock<Vec<u8>>,
    pub(crate) answers: Answers,
}

impl Layout {
    pub fn new(layers: Layers) -> Self {
        Self::with_extra(layers, ExtraLayers::default())
    }

    /// Keeps of `extra` what fits the `layers`: a class, for one, stays only where there is a road.
    pub fn with_extra(layers: Layers, extra: ExtraLayers) -> Self {
        Self {
            extra: extra.fitted_to(&layers),
            layers,
            classes_from_shape: OnceLock::new(),
            clusters: OnceLock::new(),
            road_masks: OnceLock::new(),
            answers: Answers::default(),
        }
    }

    /// The layout after `change`, with its views derived anew.
    pub(crate) fn changed_by(mut self, change: impl FnOnce(&mut Layers)) -> Self {
        change(&mut self.layers);
        Self::with_extra(self.layers, self.extra)
    }

    /// No view depends on the heights, so those that are derived stay.
    pub(crate) fn with_heights(mut self, heights: Heights) -> Self {
        self.extra.heights = Some(heights);
        self
    }

    pub fn extra(&self) -> &ExtraLayers {
        &self.extra
    }

    /// The connected groups of block cells.
    pub fn clusters(&self) -> &Regions {
        self.clusters.get_or_init(|| Regions::new(&self.blocks))
    }

    /// Per cell: the side bits of the neighbouring roads, corners in the high four, 0 off the road.
    pub fn road_masks(&self) -> &[u8] {
        self.road_masks.get_or_init(|| crate::views::road_masks(self))
    }
}

impl Deref for Layout {
    type Target = Layers;

    fn deref(&self) -> &Layers {
        &self.layers
    }
}

impl Layers {
    pub fn size(&self) -> Size {
        self.roads.size()
    }

    /// Outside the map everything is terrain.
    #[inline]
    pub fn cell(&self, cell: Point) -> Cell {
        match (self.roads.get(cell), self.blocks.get(cell)) {
            (true, _) => Cell::Road,
            (false, true) => Cell::Block,
            (false, false) => Cell::Terrain,
        }
    }
}
