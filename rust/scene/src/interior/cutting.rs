//! Cuts a hole in a theme's art, so that no theme needs art for an open door.

use crate::theme::Bounds;
use crate::triangles::Triangles;
use glam::{Affine3A, Mat3, Vec3};

impl Triangles {
    /// Takes away what would be in `holes` if it stood at `pose`.
    pub fn cut(&mut self, pose: Affine3A, holes: &[Bounds]) {
        for triangle in std::mem::take(&mut self.indices).as_chunks::<3>().0 {
            let corners = triangle.map(|at| pose.transform_point3(self.positions[at as usize]));
            for weights in outside_of(corners, holes).into_iter().flatten() {
                let corner = self.add_mix(&[0, 1, 2].map(|at| (triangle[at], weights[at])));
                self.indices.push(corner);
            }
        }
    }
}

/// The triangles that are left of one without `holes`, wound as it is. Each corner is given as weights of the three
/// original corners, by which colours and texture coordinates are mixed.
pub fn outside_of(triangle: [Vec3; 3], holes: &[Bounds]) -> Vec<[Vec3; 3]> {
    let corners = Mat3::from_cols(triangle[0], triangle[1], triangle[2]);
    let mut polygons = vec![Vec3::AXES.to_vec()];
    for &hole in holes {
        polygons = polygons.into_iter().flat_map(|polygon| without(polygon, corners, hole)).collect();
    }
    polygons.iter().flat_map(|polygon| polygon[1..].windows(2).map(|edge| [polygon[0], edge[0], edge[1]])).collect()
}

fn without(polygon: Vec<Vec3>, corners: Mat3, hole: Bounds) -> Vec<Vec<Vec3>> {
    let (mut inside, mut outside) = (polygon.clone(), Vec::new());
    for axis in 0..3 {
        for (sign, plane) in [(-1.0, hole.low[axis]), (1.0, hole.high[axis])] {
            // Measured at the corners first, which is exact for a triangle that lies in the plane.
            let beyond = (corners.row(axis) - plane) * sign;
            outside.push(clipped(&inside, beyond, |distance| distance > 0.0));
            inside = clipped(&inside, beyond, |distance| distance <= 0.0);
            if inside.len() < 3 {
                return vec![polygon];
            }
        }
    }
    outside.retain(|polygon| polygon.len() >= 3);
    outside
}

/// The part of a polygon on one side of a plane, which the original corners lie `beyond`.
fn clipped(polygon: &[Vec3], beyond: Vec3, keeps: impl Fn(f32) -> bool) -> Vec<Vec3> {
    let mut kept = Vec::new();
    for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let (start, end) = (from.dot(beyond), to.dot(beyond));
        kept.extend(keeps(start).then_some(from));
        kept.extend((keeps(start) != keeps(end)).then(|| from.lerp(to, start / (start - end))));
    }
    kept
}
