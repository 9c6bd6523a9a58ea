//! The ground, and what a route map places on it.

use crate::grid::{Point, Rect, Side};
use serde::{Deserialize, Serialize};

/// The index of a cell that has no terrain.
pub const NO_TERRAIN: u8 = 255;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TerrainLayer {
    pub kinds: Vec<TerrainKind>,
    /// Per cell an index into `kinds`, or [`NO_TERRAIN`]. Roads and blocks may have terrain beneath.
    pub cells: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TerrainKind {
    pub name: String,
    pub glyph: char,
    pub color: [u8; 4],
    pub passable: bool,
    pub buildable: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Route {
    pub exits: Vec<(Side, Point)>,
    pub landmarks: Vec<Landmark>,
}

/// A rectangle of block cells.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Landmark {
    pub name: String,
    pub glyph: char,
    pub color: [u8; 4],
    pub rect: Rect,
}
