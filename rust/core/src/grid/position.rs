//! A place on the ground, between cells as well as on them.

use crate::grid::{Point, Side};

/// In cells, so that (0.5, 0.5) is the middle of the first cell.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Position {
    pub x: f32,
    pub y: f32,
}

impl Position {
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    pub fn middle_of(cell: Point) -> Self {
        Self::new(cell.x as f32 + 0.5, cell.y as f32 + 0.5)
    }

    pub fn cell(self) -> Point {
        Point::new(self.x.floor() as i32, self.y.floor() as i32)
    }

    pub fn distance(self, other: Self) -> f32 {
        let (x, y) = (f64::from(self.x) - f64::from(other.x), f64::from(self.y) - f64::from(other.y));
        (x * x + y * y).sqrt() as f32
    }

    /// The place that is `share` of the way to `other`.
    pub fn towards(self, other: Self, share: f32) -> Self {
        Self::new(self.x + (other.x - self.x) * share, self.y + (other.y - self.y) * share)
    }

    pub fn moved(self, side: Side, by: f32) -> Self {
        Self::new(self.x + side.offset().x as f32 * by, self.y + side.offset().y as f32 * by)
    }

    /// How far `other` lies ahead, looking towards `side`.
    pub fn lead(self, other: Self, side: Side) -> f32 {
        (other.x - self.x) * side.offset().x as f32 + (other.y - self.y) * side.offset().y as f32
    }

    /// From coordinates along and across a road that runs towards `side`.
    pub fn on_road(side: Side, along: f32, across: f32) -> Self {
        if is_level(side) { Self::new(along, across) } else { Self::new(across, along) }
    }
}

/// Whether a road towards `side` runs east and west.
pub fn is_level(side: Side) -> bool {
    matches!(side, Side::East | Side::West)
}

/// The row or column in which a road through `cell` runs towards `side`.
pub fn across(cell: Point, side: Side) -> i32 {
    if is_level(side) { cell.y } else { cell.x }
}
