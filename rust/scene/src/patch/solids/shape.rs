//! One collision shape, as plain data.

use crate::theme::{Bounds, Faces, Lookup};
use city_generator_core::{Point, Rect};
use glam::{Affine3A, Mat3A, Vec2, Vec3};
use std::sync::Arc;
use xxhash_rust::xxh3::xxh3_64_with_seed;

#[derive(Clone, Debug, PartialEq)]
pub struct Solid {
    pub shape: SolidShape,
    pub transform: Affine3A,
    /// The door of the building that it belongs to.
    pub door: Option<Point>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum SolidShape {
    /// A box of this size round the origin.
    Block(Vec3),
    /// A level top round the origin, from which ramps lead `run` outwards and `depth` down.
    Slab { size: Vec2, depth: f32, run: f32 },
    /// Stretched along each axis, which the physics engines want done to the shape and not to its node.
    Faces(Arc<Faces>, Vec3),
    /// The ground of one square on hills. Nothing else has this shape, so it is not kept for sharing.
    Slopes(Arc<Faces>),
    /// One of the shapes that the theme's pieces bring, and how it is stretched if that is more along one axis.
    Own(usize, Option<Mat3A>),
}

impl Solid {
    pub(super) fn new(shape: SolidShape, transform: Affine3A) -> Self {
        Self { shape, transform, door: None }
    }

    pub(super) fn block(bounds: Bounds) -> Self {
        // Rounded, so that equal boxes in different places share one shape.
        let size = ((bounds.size() * 1024.0).round() / 1024.0).max(Vec3::splat(1.0 / 1024.0));
        Self::new(SolidShape::Block(size), Affine3A::from_translation(bounds.middle()))
    }

    pub(super) fn slab(rect: Rect, cell: f32, top: f32, depth: f32, run: f32) -> Self {
        let (size, middle) = (crate::geometry::extent(rect) * cell, crate::geometry::middle(rect) * cell);
        Self::new(SolidShape::Slab { size, depth, run }, Affine3A::from_translation(Vec3::new(middle.x, top, middle.y)))
    }

    /// No physics engine can stretch a round shape unevenly, so that is done to a copy of the shape.
    pub(super) fn own(index: usize, pose: Affine3A) -> Self {
        let squared = pose.matrix3.transpose() * pose.matrix3;
        if squared.abs_diff_eq(Mat3A::IDENTITY * squared.x_axis.x, 1e-4 * squared.x_axis.x) {
            return Self::new(SolidShape::Own(index, None), pose);
        }
        Self::new(SolidShape::Own(index, Some(pose.matrix3)), Affine3A { matrix3: Mat3A::IDENTITY, ..pose })
    }

    pub(super) fn of_faces(faces: &Arc<Faces>, pose: Affine3A) -> Self {
        let stretch = Vec3::from([0, 1, 2].map(|axis| pose.matrix3.col(axis).length()));
        let matrix3 = pose.matrix3 * Mat3A::from_diagonal(stretch.recip());
        Self::new(SolidShape::Faces(Arc::clone(faces), stretch), Affine3A { matrix3, ..pose })
    }
}

impl SolidShape {
    /// Equal for equal shapes, whichever theme they come from.
    pub fn id(&self, lookup: &Lookup) -> u64 {
        let hash = |numbers: &[f32], seed: u64| xxh3_64_with_seed(bytemuck::cast_slice(numbers), seed);
        match self {
            Self::Block(size) => hash(&size.to_array(), 0),
            &Self::Slab { size, depth, run } => hash(&[size.x, size.y, depth, run], 1),
            Self::Faces(faces, stretch) => hash(&stretch.to_array(), faces.id),
            Self::Slopes(faces) => faces.id,
            &Self::Own(index, stretch) => {
                hash(&stretch.unwrap_or(Mat3A::ZERO).to_cols_array(), lookup.resources.shapes[index].0)
            }
        }
    }
}
