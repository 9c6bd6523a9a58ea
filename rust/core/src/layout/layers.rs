//! What the stages write. All of it is stored, and all but the seed is hashed.

use super::grounds::Grounds;
use super::landmarks::Route;
use super::maze::Maze;
use super::terrain::TerrainLayer;
use super::town::Town;
use super::{Heights, RoadClasses};
use crate::grid::{BitGrid, Point, Regions, Size};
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
    /// The classes that a street plan gave the roads. [`super::Layout::road_classes`] answers without them too.
    pub planned_classes: Option<RoadClasses>,
    /// The road cells whose steps stand for a road at 45°.
    pub diagonals: Option<BitGrid>,
    /// The block cells that are a paved square, with no building on them.
    pub plazas: Option<BitGrid>,
    /// The heights of the corners, on a map with hills.
    pub heights: Option<Heights>,
    pub grounds: Option<Grounds>,
    /// The cells along which a town's wall runs, with its gates, and with the water that stands in for it.
    pub wall_line: Option<BitGrid>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Road = 0,
    Block = 1,
    Terrain = 2,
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
            planned_classes: None,
            diagonals: None,
            plazas: None,
            heights: None,
            grounds: None,
            wall_line: None,
        }
    }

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

    /// Writes each cell's [`Cell`] number into a zeroed flat array.
    pub fn write_cells(&self, cells: &mut [u8]) {
        self.blocks.add_to_bytes(cells, Cell::Block as u8);
        self.roads.combine(&self.blocks, |road, block| !(road | block)).add_to_bytes(cells, Cell::Terrain as u8);
    }

    /// Whether it has neighbours, which rely on its outermost cells.
    #[inline]
    pub fn is_chunk(&self) -> bool {
        self.origin != Point::ZERO
            || !self.roads_beyond.is_empty()
            || self.terrain.as_ref().is_some_and(|terrain| !terrain.beyond.is_empty())
            || self.heights.as_ref().is_some_and(|heights| heights.has_seams)
    }

    /// The cell of this layout that a world cell is, if it has it.
    pub fn local(&self, cell: Point) -> Option<Point> {
        let local = Point::new(cell.x.checked_sub(self.origin.x)?, cell.y.checked_sub(self.origin.y)?);
        self.size().contains(local).then_some(local)
    }

    /// Drops what the roads and blocks do not bear out, and grids without a cell. Guesses what is not stated.
    pub(crate) fn tidy(&mut self) {
        let within = |cells: Option<BitGrid>, allowed: &BitGrid| {
            cells.map(|cells| cells.cropped(allowed.size().rect()).and(allowed)).filter(BitGrid::any)
        };
        self.planned_classes = self.planned_classes.take().map(|classes| classes.within(&self.roads));
        self.diagonals = within(self.diagonals.take(), &self.roads);
        self.plazas = within(self.plazas.take(), &self.blocks);
        self.wall_line.take_if(|line| !line.any());
        self.terrain.iter_mut().flat_map(|it| &mut it.kinds).for_each(|kind| kind.nature = Some(kind.nature()));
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

impl Crossing {
    /// One for each connected group of `cells`.
    pub fn stretches(kind: CrossingKind, cells: &BitGrid) -> Vec<Self> {
        let stretches = Regions::new(cells);
        let mut crossings = vec![Self { kind, cells: Vec::new() }; stretches.count() as usize];
        for cell in cells.cells() {
            stretches.at(cell).into_iter().for_each(|stretch| crossings[stretch as usize].cells.push(cell));
        }
        crossings
    }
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
