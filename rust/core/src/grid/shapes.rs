//! Cells, sizes, rectangles and directions.

use crate::error::{Error, Result};
use serde::{Deserialize, Serialize};
use std::ops::{Add, Sub};

/// The most cells a map may have along either side.
pub const MAX_SIDE: i32 = 4096;

/// How far from the origin an endless world reaches, in cells.
pub const WORLD_LIMIT: i64 = 1_000_000_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    pub const ZERO: Self = Self::new(0, 0);

    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    #[inline]
    pub fn step(self, side: Side) -> Self {
        self + side.offset()
    }

    #[inline]
    pub fn neighbours(self) -> [Self; 4] {
        [self.step(Side::North), self.step(Side::East), self.step(Side::South), self.step(Side::West)]
    }

    pub fn manhattan_distance(self, other: Self) -> u32 {
        self.x.abs_diff(other.x).saturating_add(self.y.abs_diff(other.y))
    }

    pub fn squared_distance(self, other: Self) -> u64 {
        u64::from(self.x.abs_diff(other.x)).pow(2).saturating_add(u64::from(self.y.abs_diff(other.y)).pow(2))
    }
}

impl Add for Point {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Side {
    North,
    East,
    South,
    West,
}

impl Side {
    /// Clockwise, in the order of their bits.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// North 1, east 2, south 4, west 8.
    #[inline]
    pub fn bit(self) -> u8 {
        1 << self as u8
    }

    #[inline]
    pub fn offset(self) -> Point {
        const OFFSETS: [Point; 4] = [Point::new(0, -1), Point::new(1, 0), Point::new(0, 1), Point::new(-1, 0)];
        OFFSETS[self as usize]
    }

    #[inline]
    pub fn clockwise(self) -> Self {
        Self::ALL[(self as usize + 1) % 4]
    }

    #[inline]
    pub fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    /// The side of the lowest bit set among the four side bits of `mask`.
    #[inline]
    pub fn first_in(mask: u8) -> Option<Self> {
        Self::ALL.get(mask.trailing_zeros() as usize).copied()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Size {
    pub width: i32,
    pub height: i32,
}

impl Size {
    pub const fn new(width: i32, height: i32) -> Self {
        Self { width, height }
    }

    pub fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    pub fn rect(self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    #[inline]
    pub fn contains(self, cell: Point) -> bool {
        (cell.x as u32) < self.width as u32 && (cell.y as u32) < self.height as u32
    }

    /// Where a cell inside the map stands in a flat array.
    #[inline]
    pub fn index(self, cell: Point) -> usize {
        cell.y as usize * self.width as usize + cell.x as usize
    }

    #[inline]
    pub fn point(self, index: usize) -> Point {
        let (index, width) = (index as u32, self.width as u32);
        Point::new((index % width) as i32, (index / width) as i32)
    }

    /// The coordinates of the chunk of this size that holds a world cell.
    pub fn chunk_of(self, cell: Point) -> Point {
        Point::new(cell.x.div_euclid(self.width), cell.y.div_euclid(self.height))
    }

    /// The world cell at which the chunk `coords` of this size begins.
    pub fn chunk_origin(self, coords: Point) -> Result<Point> {
        let [x, y] =
            [(coords.x, self.width), (coords.y, self.height)].map(|(at, side)| i64::from(at) * i64::from(side));
        if x.abs().max(y.abs()) > WORLD_LIMIT {
            return Err(Error::new(format!(
                "chunk ({}, {}) begins at cell ({x}, {y}), but the world ends {WORLD_LIMIT} cells from the origin. \
                 Ask for a nearer chunk.",
                coords.x, coords.y
            )));
        }
        Ok(Point::new(x as i32, y as i32))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Rect {
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width, height }
    }

    /// From `start` up to but without `end`.
    pub fn spanning(start: Point, end: Point) -> Self {
        Self::new(start.x, start.y, end.x - start.x, end.y - start.y)
    }

    /// Its outermost row or column on one side.
    pub fn edge(self, side: Side) -> Self {
        match side {
            Side::North => Self { height: 1, ..self },
            Side::East => Self { x: self.right() - 1, width: 1, ..self },
            Side::South => Self { y: self.bottom() - 1, height: 1, ..self },
            Side::West => Self { width: 1, ..self },
        }
    }

    /// Its outermost cells. The corners come twice.
    pub fn outline(self) -> impl Iterator<Item = Point> {
        Side::ALL.into_iter().flat_map(move |side| self.edge(side).cells())
    }

    /// Fails if a side is negative, as that of a rectangle dragged backwards is.
    pub fn checked(self, name: &str) -> Result<Self> {
        let Self { width, height, .. } = self;
        if width < 0 || height < 0 {
            return Err(Error::new(format!(
                "{name} has the size ({width}, {height}), which is negative. Pass {name}.abs()."
            )));
        }
        Ok(self)
    }

    pub fn size(self) -> Size {
        Size::new(self.width, self.height)
    }

    pub fn position(self) -> Point {
        Point::new(self.x, self.y)
    }

    /// The first column past the rectangle.
    pub fn right(self) -> i32 {
        self.x.saturating_add(self.width)
    }

    /// The first row past the rectangle.
    pub fn bottom(self) -> i32 {
        self.y.saturating_add(self.height)
    }

    pub fn is_empty(self) -> bool {
        self.width <= 0 || self.height <= 0
    }

    pub fn area(self) -> usize {
        self.width.max(0) as usize * self.height.max(0) as usize
    }

    #[inline]
    pub fn contains(self, cell: Point) -> bool {
        cell.x >= self.x && cell.x < self.right() && cell.y >= self.y && cell.y < self.bottom()
    }

    /// Whether `other` has cells, and all of them lie in this rectangle.
    pub fn encloses(self, other: Self) -> bool {
        !other.is_empty() && self.intersection(other) == other
    }

    /// The cells in both; empty if there are none.
    #[inline]
    pub fn intersection(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let width = self.right().min(other.right()).saturating_sub(x);
        let height = self.bottom().min(other.bottom()).saturating_sub(y);
        Self::new(x, y, width.max(0), height.max(0))
    }

    pub fn grow(self, by: i32) -> Self {
        Self::new(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)
    }

    /// Its cells in reading order.
    pub fn cells(self) -> impl Iterator<Item = Point> + Clone {
        (self.y..self.bottom()).flat_map(move |y| (self.x..self.right()).map(move |x| Point::new(x, y)))
    }
}
