//! Which roads are local streets, main roads and avenues, and which run at 45°.

use super::{Layers, Layout, RoadStyle};
use crate::grid::{BitGrid, Point, Rect, Side, level_runs, upright_runs};
use serde::{Deserialize, Serialize};

/// Without a plan, a road that runs straight for this many cells is a main road however large the map is.
const LONG_RUN: usize = 96;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RoadClass {
    Local = 1,
    Main = 2,
    Avenue = 3,
}

/// The roads that are more than local streets.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RoadClasses {
    major: BitGrid,
    avenues: BitGrid,
}

impl RoadClasses {
    /// A cell that is in both grids is an avenue. `avenues` is cut or extended to the size of `main_roads`.
    pub fn new(main_roads: &BitGrid, avenues: &BitGrid) -> Self {
        let avenues = avenues.cropped(main_roads.size().rect());
        Self { major: main_roads.or(&avenues), avenues }
    }

    /// The cells of main roads and avenues together.
    pub fn major(&self) -> &BitGrid {
        &self.major
    }

    pub fn avenues(&self) -> &BitGrid {
        &self.avenues
    }

    /// The class of a cell that is road.
    #[inline]
    pub fn at(&self, cell: Point) -> RoadClass {
        match (self.major.get(cell), self.avenues.get(cell)) {
            (false, _) => RoadClass::Local,
            (true, false) => RoadClass::Main,
            (true, true) => RoadClass::Avenue,
        }
    }

    pub fn set(&mut self, cell: Point, class: RoadClass) {
        self.major.set(cell, class >= RoadClass::Main);
        self.avenues.set(cell, class == RoadClass::Avenue);
    }

    pub(super) fn within(&self, roads: &BitGrid) -> Self {
        let major = self.major.cropped(roads.size().rect()).and(roads);
        Self { avenues: self.avenues.cropped(roads.size().rect()).and(&major), major }
    }

    /// Long straight streets are main roads, and two of them side by side are an avenue.
    fn from_shape(layers: &Layers) -> Self {
        let roads = &layers.roads;
        if layers.road_style != RoadStyle::Street {
            return Self::new(&BitGrid::new(roads.size()), &BitGrid::new(roads.size()));
        }
        let level = longest_of(&level_runs(roads).filter(|run| run.width >= 3).collect::<Vec<_>>(), roads);
        let upright = longest_of(&upright_runs(roads, 3), roads);
        let avenues = level
            .map_around(|at| at.centre & (at.north | at.south))
            .or(&upright.map_around(|at| at.centre & (at.east | at.west)));
        Self::new(&level.or(&upright), &avenues)
    }
}

/// The cells of the runs that are long, or nearly as long as the longest.
fn longest_of(runs: &[Rect], roads: &BitGrid) -> BitGrid {
    let least = (runs.iter().map(|run| run.area()).max().unwrap_or(0) * 3 / 4).min(LONG_RUN);
    let mut cells = BitGrid::new(roads.size());
    runs.iter().filter(|run| run.area() >= least).for_each(|&run| cells.fill(run, true));
    cells
}

impl Layout {
    /// The classes that the street plan gave. Without one they follow from the shape of the roads: long straight
    /// streets are main roads, and avenues if they are wide.
    pub fn road_classes(&self) -> &RoadClasses {
        let from_shape = || self.classes_from_shape.get_or_init(|| RoadClasses::from_shape(self));
        self.planned_classes.as_ref().unwrap_or_else(from_shape)
    }

    /// `None` off the road.
    #[inline]
    pub fn road_class(&self, cell: Point) -> Option<RoadClass> {
        self.roads.get(cell).then(|| self.road_classes().at(cell))
    }

    /// Writes each cell's [`RoadClass`] as a number into a flat array, and 0 off the road.
    pub fn write_road_classes(&self, bytes: &mut [u8]) {
        bytes.fill(0);
        let classes = self.road_classes();
        [&self.roads, &classes.major, &classes.avenues].iter().for_each(|cells| cells.add_to_bytes(bytes, 1));
    }

    /// Whether a cell is part of a road that runs at 45°.
    #[inline]
    pub fn is_diagonal(&self, cell: Point) -> bool {
        self.diagonals.as_ref().is_some_and(|diagonals| diagonals.get(cell))
    }

    /// Whether a cell lies on open land, with no block near it.
    pub fn is_rural(&self, cell: Point) -> bool {
        self.terrain_at(cell).is_some() && self.blocks.count_in(crate::grid::cells::single(cell).grow(2)) == 0
    }

    /// For a step of a diagonal road, the first of its two sides with road: the other is the next one clockwise.
    /// The road crosses the cell in a straight line between those sides. `None` for every other cell.
    #[inline]
    pub fn diagonal_step(&self, cell: Point) -> Option<Side> {
        let sides = self.is_diagonal(cell).then(|| self.road_masks()[self.size().index(cell)] & 0b1111)?;
        Side::ALL.into_iter().find(|side| sides == side.bit() | side.clockwise().bit())
    }
}
