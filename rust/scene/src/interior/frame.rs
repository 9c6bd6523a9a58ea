//! The frames in which the parts of a cell are laid out.

use crate::theme::Bounds;
use city_generator_core::{Point, Side};
use glam::{Vec2, Vec3};

/// Measures from a point on a floor: to the right, up, and ahead towards a side.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    pub origin: Vec3,
    pub ahead: Side,
}

impl Frame {
    /// At the middle of a cell.
    pub fn new(cell: Point, height: f32, ahead: Side) -> Self {
        Self { origin: Vec3::new(cell.x as f32 + 0.5, height, cell.y as f32 + 0.5), ahead }
    }

    pub fn facing(self, ahead: Side) -> Self {
        Self { ahead, ..self }
    }

    pub fn right(self) -> Side {
        self.ahead.clockwise()
    }

    pub fn left(self) -> Side {
        self.right().opposite()
    }

    pub fn at(self, right: f32, up: f32, ahead: f32) -> Vec3 {
        self.origin + direction(self.right()) * right + Vec3::Y * up + direction(self.ahead) * ahead
    }

    pub fn moved(self, right: f32, up: f32, ahead: f32) -> Self {
        Self { origin: self.at(right, up, ahead), ..self }
    }

    pub fn block(self, right: [f32; 2], up: [f32; 2], ahead: [f32; 2]) -> Bounds {
        Bounds::spanning(self.at(right[0], up[0], ahead[0]), self.at(right[1], up[1], ahead[1]))
    }

    /// A convex outline of (ahead, up) points, drawn out from one distance to the right to another.
    pub fn prism(self, right: [f32; 2], outline: [[f32; 2]; 4]) -> [[Vec3; 4]; 2] {
        right.map(|right| outline.map(|[ahead, up]| self.at(right, up, ahead)))
    }
}

pub(super) fn direction(side: Side) -> Vec3 {
    let Point { x, y } = side.offset();
    Vec3::new(x as f32, 0.0, y as f32)
}

/// From `-half` to `half`.
pub(super) fn around(half: f32) -> [f32; 2] {
    [-half, half]
}

pub(super) fn from_above(point: Vec3) -> Vec2 {
    Vec2::new(point.x, point.z)
}
