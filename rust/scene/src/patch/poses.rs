//! Where a piece stands in 3D. Its art, its collision and its far shape all go by this.

use crate::geometry::extent;
use crate::placing::{Placement, Role};
use crate::relief::Relief;
use crate::theme::{Fit, Lookup, Turn};
use glam::{Affine3A, Mat3A, Vec2, Vec3, Vec3A};

/// Upright on the ground, and without the piece's own transform.
#[inline]
pub fn placed_pose(
    lookup: &Lookup,
    relief: Relief,
    &Placement { art, turn, rect, point, lift, role, .. }: &Placement,
) -> Affine3A {
    let ground = match role {
        _ if !relief.has_hills() => 0.0,
        Role::Foundation | Role::Storey(_) => relief.top(rect.position()).lowest(),
        _ => relief.top(rect.position()).height_at(lookup.geometry.to_position(point)),
    };
    pose(lookup, point, ground + lift, turn, if art.fit == Fit::Stretch { extent(rect) } else { Vec2::ONE })
}

#[inline]
pub fn pose(lookup: &Lookup, point: Vec2, lift: f32, turn: Turn, stretch: Vec2) -> Affine3A {
    let position = lookup.geometry.to_position(point);
    let matrix3 = Mat3A::from_diagonal(Vec3::new(stretch.x, 1.0, stretch.y)) * turn.basis();
    Affine3A { matrix3, translation: Vec3A::new(position.x, lift, position.y) }
}

/// The pose that a piece on the ground would have on a flat map.
pub fn lying_at_zero(pose: Affine3A) -> Affine3A {
    Affine3A { translation: pose.translation.with_y(0.0), ..pose }
}
