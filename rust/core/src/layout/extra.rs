//! The layers that only some settings produce. Each has a stored section of its own.

use super::{Heights, Layers, RoadClasses};
use crate::bits::BitGrid;

/// What a layout may hold beside its [`Layers`]. Every grid has the size of the map.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ExtraLayers {
    /// The classes that a street plan gave the roads. [`super::Layout::road_classes`] answers without them too.
    pub road_classes: Option<RoadClasses>,
    /// The road cells whose steps stand for a road at 45°.
    pub diagonals: Option<BitGrid>,
    /// The block cells that are a paved square, with no building on them.
    pub plazas: Option<BitGrid>,
    /// The heights of the corners, on a map with hills.
    pub heights: Option<Heights>,
}

impl ExtraLayers {
    /// Drops what `layers` no longer bear out, such as the class of a road that is gone, and grids without a cell.
    pub(crate) fn fitted_to(self, layers: &Layers) -> Self {
        let within = |cells: Option<BitGrid>, allowed: &BitGrid| {
            cells.map(|cells| cells.cropped(allowed.size().rect()).and(allowed)).filter(BitGrid::any)
        };
        Self {
            road_classes: self.road_classes.map(|classes| classes.within(&layers.roads)),
            diagonals: within(self.diagonals, &layers.roads),
            plazas: within(self.plazas, &layers.blocks),
            heights: self.heights.filter(|heights| heights.fits(layers.size())),
        }
    }
}
