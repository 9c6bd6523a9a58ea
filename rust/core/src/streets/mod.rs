//! The street network.

mod settings;

pub use settings::{Backbone, LOT_SIZES, Pattern, StreetSettings};

use crate::bits::BitGrid;
use crate::grid::{Point, Size};

/// What later stages may know about the streets, beyond which cells are road.
#[derive(Clone, Debug)]
pub struct StreetMap {
    pub settings: StreetSettings,
    /// The road cells of the ring or cross, and of the bridges.
    pub backbone: BitGrid,
    /// The road cells of the long through streets, the backbone included.
    pub main_roads: BitGrid,
    /// Set for a chunk of an endless city.
    pub quarters: Option<Quarters>,
}

/// The main streets of an endless city run straight for ever and cut it into quarters. No block
/// lies in two quarters, and every chunk that a quarter touches sees the same bounds for it.
#[derive(Clone, Debug)]
pub struct Quarters {
    /// The world x of each main street, rising, from the last one west of the chunk to the first east of it.
    pub columns: Vec<i32>,
    /// The same for y.
    pub rows: Vec<i32>,
}

pub(crate) fn lay(settings: &StreetSettings, size: Size, origin: Option<Point>) -> (BitGrid, StreetMap) {
    let (pitch, at) = (settings.lot_size + 1, origin.unwrap_or_default());
    let inner = size.rect().grow(-1);
    let backbone = BitGrid::from_fn(size, |cell| origin.is_none() && !inner.contains(cell));
    let lines = |step: i32| {
        let on = |along: i32, end: i32| along % step == 0 && (origin.is_some() || along < end - 3);
        BitGrid::from_fn(size, |cell| on(cell.x + at.x, size.width) || on(cell.y + at.y, size.height)).or(&backbone)
    };
    let step = 4 * pitch;
    let mains = |from: i32, length: i32| {
        ((from - 1).div_euclid(step)..=(from + length).div_euclid(step) + 1).map(|n| n * step).collect()
    };
    let quarters = origin.map(|at| Quarters { columns: mains(at.x, size.width), rows: mains(at.y, size.height) });
    (lines(pitch), StreetMap { settings: *settings, main_roads: lines(step), backbone, quarters })
}
