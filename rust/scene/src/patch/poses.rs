//! Where a piece stands in 3D. Its art, its collision and its far shape all go by this.

use crate::geometry::{extent, middle};
use crate::placing::{Placement, Role};
use crate::relief::Relief;
use crate::theme::{Fit, Lookup, Turn};
use city_generator_core::Point;
use city_generator_core::layout::town::Building;
use glam::{Affine3A, Mat3A, Vec2, Vec2Swizzles, Vec3, Vec3A, Vec3Swizzles};

/// Upright on the ground, and without the piece's own transform.
#[inline]
pub fn placed_pose(
    lookup: &Lookup,
    relief: Relief,
    &Placement { art, turn, rect, point, lift, role, scale, .. }: &Placement,
) -> Affine3A {
    let ground = match role {
        _ if !relief.has_hills() => 0.0,
        Role::Foundation | Role::Storey(_) => relief.top(Point::new(rect.x.max(0), rect.y.max(0))).lowest(),
        _ => relief.top(rect.position()).height_at(lookup.geometry.to_position(point)),
    };
    let pose = pose(lookup, point, ground + lift, turn, if art.fit == Fit::Stretch { extent(rect) } else { Vec2::ONE });
    Affine3A { matrix3: pose.matrix3 * scale, ..pose }
}

#[inline]
pub fn pose(lookup: &Lookup, point: Vec2, lift: f32, turn: Turn, stretch: Vec2) -> Affine3A {
    let position = lookup.geometry.to_position(point);
    let matrix3 = Mat3A::from_diagonal(Vec3::new(stretch.x, 1.0, stretch.y)) * turn.basis();
    Affine3A { matrix3, translation: Vec3A::new(position.x, lift, position.y) }
}

/// Of the scene that stands for a building. When hills or an edit move the door to a side of the lot, a long scene
/// would lie across the lot, and is made smaller so that it does not.
pub fn building_pose(lookup: &Lookup, relief: Relief, scene: usize, building: &Building, turn: Turn) -> Affine3A {
    let [low, high] = lookup.resources.scenes[scene].model.bounds;
    let half = (turn.basis() * low.abs().max(high.abs())).abs().xz() * lookup.scale;
    let room = |half: Vec2| (extent(building.rect) * lookup.geometry.cell_size / 2.0 / half).min_element().min(1.0);
    let size = lookup.scale * (room(half) / room(half.yx())).min(1.0);
    pose(lookup, middle(building.rect), relief.floor_of(building), turn, Vec2::ONE)
        * Affine3A::from_scale(Vec3::splat(size))
}

/// The pose that a piece on the ground would have on a flat map.
pub fn lying_at_zero(pose: Affine3A) -> Affine3A {
    Affine3A { translation: pose.translation.with_y(0.0), ..pose }
}
