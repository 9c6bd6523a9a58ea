//! The lines to which names belong.

use crate::grid::position::is_level;
use crate::grid::{Point, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Course {
    East,
    South,
    SouthEast,
    NorthEast,
}

/// A row, a column or a diagonal of a layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Line {
    pub course: Course,
    pub across: i32,
}

impl Course {
    pub fn towards(side: Side) -> Self {
        if is_level(side) { Self::East } else { Self::South }
    }

    /// The number that all cells of one line with this course share.
    pub fn across(self, cell: Point) -> i32 {
        match self {
            Self::East => cell.y,
            Self::South => cell.x,
            Self::SouthEast => cell.x - cell.y,
            Self::NorthEast => cell.x + cell.y,
        }
    }

    pub fn along(self, cell: Point) -> i32 {
        if self == Self::South { cell.y } else { cell.x }
    }

    pub fn through(self, cell: Point) -> Line {
        Line { course: self, across: self.across(cell) }
    }
}
