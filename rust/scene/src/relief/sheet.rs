//! One copy of a mesh while it is cut along lines.

use crate::triangles::Triangles;
use glam::Vec3;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

pub const BOTH_SIDES: &[f32] = &[1.0, -1.0];

/// It is used again for the next copy, which spares allocations.
#[derive(Default)]
pub struct Sheet {
    pub triangles: Triangles,
    uncut: Vec<u32>,
    /// The vertex at which the present cut crosses an edge. The triangles on both sides of the edge share it.
    crossings: FxHashMap<[u32; 2], u32>,
}

impl Sheet {
    /// `sides_of` gives the signed distances of a triangle's corners from the line. Only the parts whose sign is among
    /// the `kept_sides` stay.
    #[inline]
    pub fn cut(&mut self, kept_sides: &[f32], sides_of: impl Fn([Vec3; 3]) -> [f32; 3]) {
        let mut uncut = std::mem::replace(&mut self.triangles.indices, std::mem::take(&mut self.uncut));
        self.crossings.clear();
        for &triangle in uncut.as_chunks::<3>().0 {
            let sides = sides_of(triangle.map(|at| self.triangles.positions[at as usize]));
            if kept_sides.iter().any(|sign| sides.iter().all(|side| side * sign >= 0.0)) {
                self.triangles.indices.extend(triangle);
            } else {
                self.add_parts([0, 1, 2].map(|at| (triangle[at], sides[at])), kept_sides);
            }
        }
        uncut.clear();
        self.uncut = uncut;
    }

    fn add_parts(&mut self, triangle: [(u32, f32); 3], kept_sides: &[f32]) {
        let mut outline = SmallVec::<[_; 5]>::new();
        for (at, &(one, side)) in triangle.iter().enumerate() {
            let (next, next_side) = triangle[(at + 1) % 3];
            outline.push((one, side));
            if side * next_side < 0.0 {
                let part = side / (side - next_side);
                let add = || self.triangles.add_mix(&[(one, 1.0 - part), (next, part)]);
                outline.push((*self.crossings.entry([one.min(next), one.max(next)]).or_insert_with(add), 0.0));
            }
        }
        for sign in kept_sides {
            let half: SmallVec<[u32; 5]> = outline.iter().filter(|it| it.1 * sign >= 0.0).map(|it| it.0).collect();
            half.windows(2).skip(1).for_each(|pair| self.triangles.indices.extend([half[0], pair[0], pair[1]]));
        }
    }
}
