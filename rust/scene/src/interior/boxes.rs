//! Boxes with holes in them.

use crate::theme::Bounds;
use city_generator_core::Rect;
use glam::Vec3;

/// Boxes that overlap by less than this only touch.
const TOUCH: f32 = 0.0005;

impl Bounds {
    /// Between two opposite corners.
    pub fn spanning(one: Vec3, other: Vec3) -> Self {
        Self { low: one.min(other), high: one.max(other) }
    }

    pub fn over(cells: Rect, [low, high]: [f32; 2]) -> Self {
        let corner = |x: i32, y, z: i32| Vec3::new(x as f32, y, z as f32);
        Self::spanning(corner(cells.x, low, cells.y), corner(cells.right(), high, cells.bottom()))
    }

    pub fn distance_to(self, point: Vec3) -> f32 {
        point.distance(point.max(self.low).min(self.high))
    }

    pub fn overlaps(self, other: Self) -> bool {
        (self.low + TOUCH).cmplt(other.high).all() && (other.low + TOUCH).cmplt(self.high).all()
    }

    /// What is left without `holes`. Whatever lies above a hole stays in one piece, so a floor gets no seam.
    pub fn without(self, holes: &[Self]) -> Vec<Self> {
        holes.iter().fold(vec![self], |left, &hole| left.into_iter().flat_map(|it| it.split_round(hole)).collect())
    }

    fn split_round(mut self, hole: Self) -> Vec<Self> {
        if !self.overlaps(hole) {
            return vec![self];
        }
        let mut left = Vec::new();
        for axis in [1, 0, 2] {
            let (mut before, mut after) = (self, self);
            (before.high[axis], after.low[axis]) = (hole.low[axis], hole.high[axis]);
            left.extend([before, after].into_iter().filter(|part| part.size()[axis] > TOUCH));
            (self.low[axis], self.high[axis]) =
                (self.low[axis].max(hole.low[axis]), self.high[axis].min(hole.high[axis]));
        }
        left
    }
}
