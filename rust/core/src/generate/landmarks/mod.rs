//! The game's own places. Their plots are chosen before any building goes up, and the streets make room for them.

mod clearing;
mod placing;
mod settings;

pub(crate) use clearing::make_room;
pub(crate) use placing::{Placed, Placing, pack};
pub(crate) use settings::check_landmarks;
pub use settings::{LANDMARK_COUNTS, LandmarkPlacement, LandmarkType};

use crate::grid::BitGrid;

/// The cells of `land` on which a plot may lie. A road round it, the streets that lead to that, and the road along the
/// edge of the land all need a cell.
pub(crate) fn room_in(land: &BitGrid) -> BitGrid {
    land.shrunk().shrunk().shrunk()
}
