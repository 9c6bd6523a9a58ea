//! Bends copies of a flat mesh over the cells that they lie on.

use super::{Bend, CellTop};
use crate::theme::Color;
use crate::triangles::Triangles;
use city_generator_core::Point;
use glam::{Affine3A, Vec3, Vec3Swizzles};

/// Copies of one mesh that become a single mesh, since no transform fits their cells.
#[derive(Clone, Debug, PartialEq)]
pub struct Draped {
    /// `None` for plain coloured squares.
    pub mesh: Option<usize>,
    pub copies: Vec<DrapedCopy>,
    /// The square whose far shapes replace it at a distance.
    pub square: Option<Point>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DrapedCopy {
    /// Where it would lie on flat ground.
    pub transform: Affine3A,
    pub color: Color,
    pub top: CellTop,
    pub bend: Option<Bend>,
}

/// A vertex that is nearer than this to a cell's fold, in cells, lies on it.
const ON_FOLD: f32 = 1e-4;

impl Triangles {
    /// All the `copies` of this flat surface, each bent over its cell.
    pub fn bent(&self, copies: &[DrapedCopy]) -> Self {
        let (mut all, mut sides) = (Self::default(), Vec::new());
        for DrapedCopy { transform, color, top, bend } in copies {
            let (first, first_index) = (all.positions.len(), all.indices.len());
            all.add_copy(self, *transform, *color);
            bend.iter().for_each(|bend| all.bend_from([first, first_index], bend, top));
            if !top.is_plane() {
                let side_of = |position: &Vec3| {
                    let within = (position.xz() - top.position) / top.size;
                    Some(within.x - within.y).filter(|side| side.abs() > ON_FOLD).unwrap_or(0.0)
                };
                sides.clear();
                sides.extend(all.positions[first..].iter().map(side_of));
                for triangle in all.indices.split_off(first_index).as_chunks::<3>().0 {
                    all.add_folded(triangle.map(|at| (at, sides[at as usize - first])), &[1.0, -1.0]);
                }
            }
            all.lift(first, top);
        }
        all
    }

    /// Adds a triangle, cut where it crosses a line. Each vertex comes with its signed distance from that, and only the
    /// parts on the `kept_sides` are added.
    pub(super) fn add_folded(&mut self, triangle: [(u32, f32); 3], kept_sides: &[f32]) {
        if kept_sides.iter().any(|sign| triangle.iter().all(|it| it.1 * sign >= 0.0)) {
            return self.indices.extend(triangle.map(|it| it.0));
        }
        let mut outline = Vec::with_capacity(5);
        for (at, &(one, side)) in triangle.iter().enumerate() {
            let (next, next_side) = triangle[(at + 1) % 3];
            outline.push((one, side));
            if side * next_side < 0.0 {
                let part = side / (side - next_side);
                outline.push((self.add_mix(&[(one, 1.0 - part), (next, part)]), 0.0));
            }
        }
        for sign in kept_sides {
            let half: Vec<u32> = outline.iter().filter(|it| it.1 * sign >= 0.0).map(|it| it.0).collect();
            self.indices.extend(half.windows(2).skip(1).flat_map(|pair| [half[0], pair[0], pair[1]]));
        }
    }

    /// Raises the vertices from `first` on. The whole cell is lit as one slope, which hides its fold.
    fn lift(&mut self, first: usize, top: &CellTop) {
        let slope = top.slope();
        self.positions[first..].iter_mut().for_each(|position| position.y += top.height_at(position.xz()));
        for normal in self.normals.iter_mut().skip(first) {
            *normal = (*normal - Vec3::new(slope.x, 0.0, slope.y) * normal.y).normalize_or(Vec3::Y);
        }
        for tangent in self.tangents.iter_mut().skip(first) {
            let flat = tangent.truncate();
            *tangent = (flat + Vec3::Y * slope.dot(flat.xz())).normalize_or(Vec3::X).extend(tangent.w);
        }
    }
}
