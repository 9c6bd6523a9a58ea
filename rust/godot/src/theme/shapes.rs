//! The user's own collision shapes, measured and stretched. No physics engine can scale a round one unevenly.

use godot::classes::mesh::ArrayType;
use godot::classes::{CollisionShape3D, ConcavePolygonShape3D, ConvexPolygonShape3D, Shape3D};
use godot::obj::IndexEnum;
use godot::prelude::*;
use std::f32::consts::{FRAC_PI_2, TAU};

const ROUND_SHAPES: [&str; 3] = ["SphereShape3D", "CapsuleShape3D", "CylinderShape3D"];
const POINTS_IN_A_RING: u8 = 16;
const RINGS_IN_A_CAP: u8 = 4;

/// The corners of its triangles, or points whose hull it is.
pub fn points_of(shape: &Gd<Shape3D>) -> Vec<Vector3> {
    if let Ok(faces) = shape.clone().try_cast::<ConcavePolygonShape3D>() {
        return faces.get_faces().to_vec();
    }
    if !is_round(shape) {
        let lines = shape.clone().get_debug_mesh().filter(|mesh| mesh.get_surface_count() > 0);
        let points = lines.and_then(|mesh| mesh.surface_get_arrays(0).get(ArrayType::VERTEX.to_index()));
        return points.and_then(|it| it.try_to::<PackedVector3Array>().ok()).unwrap_or_default().to_vec();
    }
    let radius = shape.get("radius").try_to().unwrap_or(0.5_f32);
    let top = shape.get("height").try_to().map_or(radius, |height: f32| height / 2.0);
    let cap = (0..=RINGS_IN_A_CAP).map(|ring| (FRAC_PI_2 * f32::from(ring) / f32::from(RINGS_IN_A_CAP)).sin_cos());
    let rings: Vec<_> = match shape.is_class("CylinderShape3D") {
        true => vec![(radius, top)],
        false => cap.map(|(sin, cos)| (radius * cos, top - radius + radius * sin)).collect(),
    };
    let around = (0..POINTS_IN_A_RING).map(|at| (TAU * f32::from(at) / f32::from(POINTS_IN_A_RING)).sin_cos());
    let point = |(z, x): (f32, f32), (radius, y): (f32, f32)| [y, -y].map(|y| Vector3::new(x * radius, y, z * radius));
    around.flat_map(|way| rings.iter().flat_map(move |&ring| point(way, ring))).collect()
}

/// A copy with `basis` applied to its points.
pub fn stretched(shape: &Gd<Shape3D>, basis: Basis) -> Gd<Shape3D> {
    let mut points: Vec<_> = points_of(shape).into_iter().map(|point| basis * point).collect();
    if let Ok(mut faces) = shape.duplicate_resource().try_cast::<ConcavePolygonShape3D>() {
        if basis.determinant() < 0.0 {
            points.reverse();
        }
        faces.set_faces(&points.into());
        return faces.upcast();
    }
    let mut hull = ConvexPolygonShape3D::new_gd();
    hull.set_points(&points.into());
    hull.upcast()
}

/// Whether a body that is scaled unevenly can keep this shape as it is.
pub fn can_be_scaled(node: &Gd<CollisionShape3D>) -> bool {
    node.get_basis() == Basis::IDENTITY && !node.get_shape().as_ref().is_some_and(is_round)
}

fn is_round(shape: &Gd<Shape3D>) -> bool {
    ROUND_SHAPES.iter().any(|&class| shape.is_class(class))
}
