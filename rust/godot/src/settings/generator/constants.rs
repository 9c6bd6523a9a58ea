//! The generator's constants.

use super::CityGenerator;
use crate::layout::nested_array;
use godot::prelude::*;

#[godot_api(secondary)]
impl CityGenerator {
    /// A road runs round the whole city, along its border or coast.
    #[constant]
    const BACKBONE_RING: i64 = 0;
    /// No ring: one road runs from edge to edge in each direction.
    #[constant]
    const BACKBONE_CROSS: i64 = 1;
    /// Through streets with local streets between them, following `road_probability` and the two ratios.
    #[constant]
    const STREETS_VARIED: i64 = 0;
    /// Equal lots of `lot_size` cells a side. The last row and column absorb the remainder.
    #[constant]
    pub(super) const STREETS_GRID: i64 = 1;
    /// A cell of `city_layout` that is neither road nor building, such as water.
    #[constant]
    const LAYOUT_TERRAIN: i64 = nested_array::TERRAIN;

    /// A road with no road beside it.
    #[constant]
    const ROAD_ISOLATED: i64 = -1;
    /// A dead end that leads north.
    #[constant]
    const ROAD_N: i64 = -2;
    /// A dead end that leads east.
    #[constant]
    const ROAD_E: i64 = -3;
    /// A bend that leads north and east.
    #[constant]
    const ROAD_NE: i64 = -4;
    /// A dead end that leads south.
    #[constant]
    const ROAD_S: i64 = -5;
    /// A straight road that leads north and south.
    #[constant]
    const ROAD_NS: i64 = -6;
    /// A bend that leads east and south.
    #[constant]
    const ROAD_ES: i64 = -7;
    /// A T-junction that leads north, east and south.
    #[constant]
    const ROAD_NES: i64 = -8;
    /// A dead end that leads west.
    #[constant]
    const ROAD_W: i64 = -9;
    /// A bend that leads north and west.
    #[constant]
    const ROAD_NW: i64 = -10;
    /// A straight road that leads east and west.
    #[constant]
    const ROAD_EW: i64 = -11;
    /// A T-junction that leads north, east and west.
    #[constant]
    const ROAD_NEW: i64 = -12;
    /// A bend that leads south and west.
    #[constant]
    const ROAD_SW: i64 = -13;
    /// A T-junction that leads north, south and west.
    #[constant]
    const ROAD_NSW: i64 = -14;
    /// A T-junction that leads east, south and west.
    #[constant]
    const ROAD_ESW: i64 = -15;
    /// A crossroads that leads north, east, south and west.
    #[constant]
    const ROAD_NESW: i64 = -16;
}
