//! Bends a straight piece of road along a curve.

use super::CellTop;
use super::sheet::Sheet;
use city_generator_core::{Point, Rect};
use glam::{Vec2, Vec3, Vec3Swizzles};

/// A slice of a straight piece that runs from north to south through the origin, and where it goes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bend {
    /// From -0.5 to 0.5.
    pub slice: [f32; 2],
    /// At each end of the slice, in cells: the middle of the road, and the way to the piece's east side.
    pub ends: [[Vec2; 2]; 2],
    /// Whether only the part in one cell is wanted.
    pub is_cut: bool,
}

impl Bend {
    /// The cells that it reaches.
    pub fn cells(&self) -> Rect {
        let corners = self.ends.map(|[middle, east]| [middle - east * 0.5, middle + east * 0.5]).concat();
        let low = corners.iter().fold(Vec2::MAX, |low, &it| low.min(it)).floor().as_ivec2();
        let high = corners.iter().fold(Vec2::MIN, |high, &it| high.max(it)).ceil().as_ivec2();
        Rect::spanning(Point::new(low.x, low.y), Point::new(high.x, high.y))
    }
}

impl Sheet {
    pub(super) fn bend(&mut self, bend: &Bend, top: &CellTop) {
        let (cell, Bend { slice: [from, to], ends: [start, end], .. }) = (top.size.x, *bend);
        self.keep_between(Vec3::Z, [from * cell, to * cell]);
        for position in &mut self.triangles.positions {
            let share = (position.z / cell - from) / (to - from);
            let share = share.clamp(0.0, 1.0);
            let point = start[0].lerp(end[0], share) * cell + start[1].lerp(end[1], share) * position.x;
            *position = Vec3::new(point.x, position.y, point.y);
        }
        let east = (start[1] + end[1]).normalize_or(Vec2::X);
        for normal in &mut self.triangles.normals {
            let level = east.rotate(normal.xz());
            *normal = Vec3::new(level.x, normal.y, level.y);
        }
        if bend.is_cut {
            self.keep_between(Vec3::X, [top.position.x, top.position.x + cell]);
            self.keep_between(Vec3::Z, [top.position.y, top.position.y + cell]);
        }
    }

    /// Cuts off what lies beyond two places along an axis.
    fn keep_between(&mut self, axis: Vec3, limits: [f32; 2]) {
        for (limit, side) in limits.into_iter().zip([1.0, -1.0]) {
            self.cut(&[side], |corners| corners.map(|corner| corner.dot(axis) - limit));
        }
    }
}
