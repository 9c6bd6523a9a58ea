//! The maze hidden in a city.

use crate::bits::BitGrid;
use crate::grid::{Point, Side};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Maze {
    pub start: Point,
    pub goal: Point,
    pub barricade_names: Vec<String>,
    pub barricades: Vec<Barricade>,
    /// Block cells that were street and are now a blocked alley.
    pub alleys: BitGrid,
}

/// One road cell that cannot be passed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Barricade {
    pub cell: Point,
    /// An index into [`Maze::barricade_names`].
    pub kind: u8,
    /// A direction in which the blocked street runs.
    pub facing: Side,
}
