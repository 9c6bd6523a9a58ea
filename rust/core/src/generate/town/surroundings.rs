//! The streets as a town sees them, in grids with a frame of one cell that shows a chunk's neighbours.

use crate::generate::plan::Guide;
use crate::generate::streets::{Quarters, StreetMap};
use crate::grid::{BitGrid, Point, Rect, Side};
use crate::layout::Layers;

/// Added to a cell of the map, gives that cell in a framed grid.
pub(super) const FRAME: Point = Point::new(1, 1);

/// How much of a city the layers hold.
#[derive(Clone, Copy)]
pub(super) enum Scope<'a> {
    Whole,
    /// One chunk of an endless city, which sees nothing of its neighbours but their roads.
    Endless(&'a Quarters),
}

/// The lines that no building may cross, because the town will be cut into chunks along them.
#[derive(Clone, Copy)]
pub(crate) struct Seams {
    /// The world cell of the town's corner.
    pub origin: Point,
    /// The side of a chunk.
    pub period: i32,
}

impl Seams {
    /// Whether a rectangle lies in more than one chunk.
    pub fn cut(self, rect: Rect) -> bool {
        self.room(rect.position(), Side::East) < rect.width || self.room(rect.position(), Side::South) < rect.height
    }

    /// How many cells lie between `cell` and the next seam towards `side`, itself included.
    pub(super) fn room(self, cell: Point, side: Side) -> i32 {
        let Point { x, y } = cell + self.origin;
        let within = [y, x][side as usize % 2].rem_euclid(self.period);
        if matches!(side, Side::North | Side::West) { within + 1 } else { self.period - within }
    }
}

pub(super) struct Surroundings<'a> {
    pub layers: &'a Layers,
    pub scope: Scope<'a>,
    pub roads: BitGrid,
    /// The roads that may have doors and props: neither barricades nor crossings.
    pub streets: BitGrid,
    pub main_streets: BitGrid,
    /// The block cells that may be built on: all but alleys and plazas.
    pub land: BitGrid,
    /// Set for a city that has a street plan.
    pub guide: Option<&'a Guide>,
    pub seams: Option<Seams>,
}

impl<'a> Surroundings<'a> {
    pub fn new(layers: &'a Layers, map: &'a StreetMap) -> Self {
        let quarters = map.quarters.as_ref();
        let mut roads = framed(&layers.roads);
        let mut streets = framed(&layers.passable).and(&roads);
        let mut main_streets = framed(&map.main_roads);
        for &cell in layers.crossings.iter().flat_map(|crossing| &crossing.cells) {
            streets.set(cell + FRAME, false);
        }
        for &cell in &layers.roads_beyond {
            let world = cell + layers.origin;
            let is_main = |it: &Quarters| it.columns.contains(&world.x) || it.rows.contains(&world.y);
            roads.set(cell + FRAME, true);
            streets.set(cell + FRAME, true);
            main_streets.set(cell + FRAME, quarters.is_some_and(is_main));
        }
        let unbuildable = layers.maze.iter().map(|maze| &maze.alleys).chain(&layers.plazas);
        let land = unbuildable.fold(framed(&layers.blocks), |land, cells| land.without(&framed(cells)));
        let scope = quarters.map_or(Scope::Whole, Scope::Endless);
        Self { layers, scope, roads, main_streets: main_streets.and(&streets), streets, land, guide: None, seams: None }
    }

    pub fn is_endless(&self) -> bool {
        matches!(self.scope, Scope::Endless(_))
    }

    /// The quarter of an endless city that holds a cell, with its western and northern main street.
    pub fn quarter_at(&self, cell: Point) -> Option<Rect> {
        let Scope::Endless(quarters) = self.scope else { return None };
        let origin = self.layers.origin;
        let span = |lines: &[i32], origin: i32, at: i32| {
            let next = lines.partition_point(|&line| line <= origin + at);
            (lines[next - 1] - origin, lines[next] - lines[next - 1])
        };
        let ((x, width), (y, height)) =
            (span(&quarters.columns, origin.x, cell.x), span(&quarters.rows, origin.y, cell.y));
        Some(Rect::new(x, y, width, height))
    }
}

pub(super) fn framed(cells: &BitGrid) -> BitGrid {
    cells.cropped(cells.size().rect().grow(1))
}
