//! What the stages write. Every field is stored and hashed, so its order is part of the format.

use super::maze::Maze;
use super::terrain::{Route, TerrainLayer};
use super::town::Town;
use crate::bits::BitGrid;
use crate::grid::Point;
use serde::{Deserialize, Serialize};

/// A cell is road, block, or neither and then terrain. All layers have one size.
#[derive(Clone, Debug, PartialEq)]
pub struct Layers {
    pub seed: i64,
    /// The world cell of the top left corner: zero, except in a chunk.
    pub origin: Point,
    pub roads: BitGrid,
    pub blocks: BitGrid,
    pub passable: BitGrid,
    pub road_style: RoadStyle,
    /// In a chunk, the neighbours' road cells that touch it, in local cells such as (-1, 7).
    pub roads_beyond: Vec<Point>,
    pub crossings: Vec<Crossing>,
    pub terrain: Option<TerrainLayer>,
    pub route: Option<Route>,
    pub town: Option<Town>,
    pub maze: Option<Maze>,
}

impl Layers {
    /// Streets and blocks with nothing else: only the roads are passable.
    pub fn new(seed: i64, roads: BitGrid, blocks: BitGrid) -> Self {
        Self {
            seed,
            origin: Point::ZERO,
            passable: roads.clone(),
            roads,
            blocks,
            road_style: RoadStyle::Street,
            roads_beyond: Vec::new(),
            crossings: Vec::new(),
            terrain: None,
            route: None,
            town: None,
            maze: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RoadStyle {
    Street,
    Trail,
    Sewer,
}

/// Road cells that lead over or through terrain, which stays recorded beneath them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Crossing {
    pub kind: CrossingKind,
    pub cells: Vec<Point>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CrossingKind {
    Bridge,
    Path,
    Tunnel,
    Ferry,
}

impl RoadStyle {
    pub fn name(self) -> &'static str {
        ["street", "trail", "sewer"][self as usize]
    }
}

impl CrossingKind {
    pub fn name(self) -> &'static str {
        ["bridge", "path", "tunnel", "ferry"][self as usize]
    }
}
