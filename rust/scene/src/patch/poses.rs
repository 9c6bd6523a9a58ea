//! Where a piece stands in 3D. Its art, its collision and its far shape all go by this.

use crate::geometry::extent;
use crate::placing::Placement;
use crate::theme::{Fit, Lookup, Turn};
use glam::{Affine3A, Mat3A, Vec2, Vec3, Vec3A};

/// Without the piece's own transform.
#[inline]
pub fn placed_pose(lookup: &Lookup, &Placement { art, turn, rect, point, lift, .. }: &Placement) -> Affine3A {
    pose(lookup, point, lift, turn, if art.fit == Fit::Stretch { extent(rect) } else { Vec2::ONE })
}

#[inline]
pub fn pose(lookup: &Lookup, point: Vec2, lift: f32, turn: Turn, stretch: Vec2) -> Affine3A {
    let position = lookup.geometry.to_position(point);
    let matrix3 = Mat3A::from_diagonal(Vec3::new(stretch.x, 1.0, stretch.y)) * turn.basis();
    Affine3A { matrix3, translation: Vec3A::new(position.x, lift, position.y) }
}
