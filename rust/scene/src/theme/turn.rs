//! Masks, and the turns and mirrors that make one piece serve for several.

use city_generator_core::{Point, Side};
use glam::{Mat2, Mat3A, Vec2, Vec3A};

pub const SIDES: u8 = 15;

/// The neighbour that each bit of a mask stands for.
pub const NEIGHBOURS: [Point; 8] = [
    Point::new(0, -1),
    Point::new(1, 0),
    Point::new(0, 1),
    Point::new(-1, 0),
    Point::new(1, -1),
    Point::new(1, 1),
    Point::new(-1, 1),
    Point::new(-1, -1),
];

/// Drops each corner that lacks a side next to it, which leaves 47 shapes.
pub fn without_loose_corners(mask: u8) -> u8 {
    let sides = mask & SIDES;
    mask & (SIDES | (sides & (sides >> 1 | sides << 3)) << 4)
}

/// The mask of the neighbours of `cell` that are `alike`.
pub fn mask_around(cell: Point, alike: impl Fn(Point) -> bool) -> u8 {
    without_loose_corners((0..8).fold(0, |mask, bit| mask | u8::from(alike(cell + NEIGHBOURS[bit])) << bit))
}

/// Clockwise turns, and the mirrors that stand in for them on isometric cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    None,
    Quarter,
    Half,
    ThreeQuarters,
    LeftRight,
    UpDown,
}

impl Turn {
    pub const QUARTERS: [Self; 4] = [Self::None, Self::Quarter, Self::Half, Self::ThreeQuarters];

    /// The turn that takes one side to another.
    pub fn between(from: Side, to: Side) -> Self {
        Self::QUARTERS[(to as usize + 4 - from as usize) % 4]
    }

    pub fn mask(self, mask: u8) -> u8 {
        mask_around(Point::ZERO, |to| (0..8).any(|bit| mask >> bit & 1 == 1 && self.step(NEIGHBOURS[bit]) == to))
    }

    pub fn side(self, side: Side) -> Side {
        Side::first_in(self.mask(side.bit())).unwrap_or(side)
    }

    pub(super) fn step(self, Point { x, y }: Point) -> Point {
        let (x, y) = match self {
            Self::None => (x, y),
            Self::Quarter => (-y, x),
            Self::Half => (-x, -y),
            Self::ThreeQuarters => (y, -x),
            Self::LeftRight => (y, x),
            Self::UpDown => (-y, -x),
        };
        Point::new(x, y)
    }

    /// What the turn does to a picture.
    pub fn on_screen(self) -> Mat2 {
        let (x, y) = match self {
            Self::None => (Vec2::X, Vec2::Y),
            Self::Quarter => (Vec2::Y, Vec2::NEG_X),
            Self::Half => (Vec2::NEG_X, Vec2::NEG_Y),
            Self::ThreeQuarters => (Vec2::NEG_Y, Vec2::X),
            Self::LeftRight => (Vec2::NEG_X, Vec2::Y),
            Self::UpDown => (Vec2::X, Vec2::NEG_Y),
        };
        Mat2::from_cols(x, y)
    }

    /// What the turn does to a mesh, seen from above.
    pub fn basis(self) -> Mat3A {
        let [east, south] = [0, 1].map(|axis| self.on_screen().col(axis));
        Mat3A::from_cols(Vec3A::new(east.x, 0.0, east.y), Vec3A::Y, Vec3A::new(south.x, 0.0, south.y))
    }

    /// The transform bits of a tile's alternative number.
    pub fn tile_flags(self) -> u16 {
        const FLIP_H: u16 = 1 << 12;
        const FLIP_V: u16 = 1 << 13;
        const TRANSPOSE: u16 = 1 << 14;
        [0, TRANSPOSE | FLIP_H, FLIP_H | FLIP_V, TRANSPOSE | FLIP_V, FLIP_H, FLIP_V][self as usize]
    }

    /// The orientation of a GridMap cell, which is never mirrored.
    pub fn grid_orientation(self) -> i32 {
        [0, 22, 10, 16][self as usize % 4]
    }
}
