//! A place on the ground, between cells as well as on them.

use crate::grid::{Point, Side};
use std::ops::{Add, Mul, Sub};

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

    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    /// As a direction: of length 1, or east if it has none.
    pub fn normalized(self) -> Self {
        let length = self.dot(self).sqrt();
        if length > 0.0 { self * (1.0 / length) } else { Self::new(1.0, 0.0) }
    }

    /// As a direction: a quarter turn clockwise.
    pub fn right(self) -> Self {
        Self::new(-self.y, self.x)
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

impl From<Point> for Position {
    fn from(corner: Point) -> Self {
        Self::new(corner.x as f32, corner.y as f32)
    }
}

impl Add for Position {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Position {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Position {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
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
