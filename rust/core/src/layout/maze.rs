//! The maze hidden in a city.

use crate::error::{Error, Result};
use crate::grid::{BitGrid, Point, Rect, Side, Size};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Maze {
    pub start: Point,
    pub goal: Point,
    pub barricade_names: Vec<String>,
    pub barricades: Vec<Barricade>,
    /// Block cells that were street and are now a blocked alley.
    pub alleys: BitGrid,
    pub walls: Vec<Wall>,
    /// Cells that were street and now lie in a feature, whether or not a crossing still leads over them.
    pub swallowed: BitGrid,
    /// With a town these are its manhole props too.
    pub manholes: Vec<Point>,
    /// The tunnels of the sewer.
    pub sewer: Option<BitGrid>,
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

/// A straight stretch of street between two junctions or bends, at its full width.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Street {
    pub rect: Rect,
    /// Otherwise it runs south.
    pub runs_east: bool,
}

/// A closed street.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wall {
    pub street: Street,
    pub kind: WallKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum WallKind {
    Barricade,
    Alley,
    BuiltOver,
    Feature,
}

impl WallKind {
    pub fn name(self) -> &'static str {
        ["barricade", "alley", "built_over", "feature"][self as usize]
    }
}

impl Street {
    pub fn direction(self) -> Side {
        if self.runs_east { Side::East } else { Side::South }
    }

    pub fn length(self) -> i32 {
        if self.runs_east { self.rect.width } else { self.rect.height }
    }

    /// The full width of the street for `length` cells, beginning `from` cells along it.
    pub fn part(self, from: i32, length: i32) -> Rect {
        let Rect { x, y, width, height } = self.rect;
        if self.runs_east { Rect::new(x + from, y, length, height) } else { Rect::new(x, y + from, width, length) }
    }

    /// The cells to either side of the street, `along` cells from its beginning.
    pub fn flanks(self, along: i32) -> [Point; 2] {
        let part = self.part(along, 1);
        if self.runs_east {
            [Point::new(part.x, part.y - 1), Point::new(part.x, part.bottom())]
        } else {
            [Point::new(part.x - 1, part.y), Point::new(part.right(), part.y)]
        }
    }

    /// How far along the street a wall crosses it.
    pub fn middle(self) -> i32 {
        self.length() / 2
    }

    /// The ends of that wall, as corners of cells.
    pub fn wall_line(self) -> [Point; 2] {
        let line = self.part(self.middle(), 0);
        [line.position(), Point::new(line.right(), line.bottom())]
    }
}

impl Maze {
    /// Refuses a stored maze that queries and painters could not rely on.
    pub fn check(&self, size: Size) -> Result<()> {
        let require = |holds: bool, fault: &str| if holds { Ok(()) } else { Err(Error::new(fault)) };
        let mut grids = [&self.alleys, &self.swallowed].into_iter().chain(&self.sewer);
        require(grids.all(|grid| grid.size() == size), "a layer of the maze does not match the map's size")?;
        let barricaded = self.barricades.iter().map(|barricade| &barricade.cell);
        let mut cells = [&self.start, &self.goal].into_iter().chain(&self.manholes).chain(barricaded);
        require(cells.all(|&cell| size.contains(cell)), "a place in the maze lies outside the map")?;
        let named = |barricade: &Barricade| usize::from(barricade.kind) < self.barricade_names.len();
        require(self.barricades.iter().all(named), "a barricade is of an unknown kind")?;
        let mut streets = self.walls.iter().map(|wall| wall.street.rect);
        require(streets.all(|rect| size.rect().encloses(rect)), "a wall of the maze lies outside the map")?;
        let lists = [self.barricades.len(), self.walls.len(), self.manholes.len()];
        require(lists.iter().all(|&count| count <= size.area()), "the maze has more parts than the map has cells")
    }
}
