//! Districts, buildings and street furniture.

use crate::grid::{Point, Rect, Side};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Town {
    pub type_names: Vec<String>,
    pub district_names: Vec<String>,
    pub prop_names: Vec<String>,
    /// Per cell an index into `district_names`, or 255.
    pub districts: Vec<u8>,
    /// Block cells that are park. The other block cells without a building are yard.
    pub parks: crate::bits::BitGrid,
    pub buildings: Vec<Building>,
    pub props: Vec<Prop>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Building {
    pub rect: Rect,
    /// One of its own cells.
    pub door: Point,
    /// `None` where no street touches it.
    pub facing: Option<Side>,
    /// An index into [`Town::type_names`].
    pub kind: u8,
    /// Counts the ground floor.
    pub floors: u8,
    pub roof: Option<u8>,
    /// An index into [`Town::district_names`].
    pub district: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prop {
    pub cell: Point,
    /// An index into [`Town::prop_names`].
    pub kind: u8,
    /// From the cell's top left corner, in 256ths of a cell.
    pub offset: [u8; 2],
    pub facing: Side,
}
