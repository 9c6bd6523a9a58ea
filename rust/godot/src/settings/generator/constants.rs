//! The generator's constants.

use super::CityGenerator;
use crate::layout::nested_array;
use godot::prelude::*;

#[godot_api(secondary)]
impl CityGenerator {
    /// A road runs round the whole city, along its border or coast.
    #[constant]
    const BACKBONE_RING: i64 = 0;
    /// One road crosses the city from north to south, and one from west to east. There is no road round it.
    #[constant]
    const BACKBONE_CROSS: i64 = 1;
    /// Long streets cross the city, with short streets between them. `road_probability`, `crossroad_ratio` and
    /// `dead_end_ratio` shape them.
    #[constant]
    const STREETS_VARIED: i64 = 0;
    /// All blocks are `lot_size` cells wide and high. The last row and the last column also take the cells that are
    /// left over.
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
