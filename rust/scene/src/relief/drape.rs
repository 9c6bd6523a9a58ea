//! Bends copies of a flat mesh over the cells that they lie on.

use super::{Bend, CellTop};
use crate::theme::Color;
use crate::triangles::Triangles;
use city_generator_core::Point;
use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};
use smallvec::SmallVec;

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
        let mut all = Self::default();
        for DrapedCopy { transform, color, top, bend } in copies {
            let (first, first_index) = (all.positions.len(), all.indices.len());
            all.add_copy(self, *transform, *color);
            bend.iter().for_each(|bend| all.bend_from([first, first_index], bend, top));
            if !top.is_plane() {
                all.fold_from(first_index, top);
            }
            all.lift(first, top);
        }
        all
    }

    /// Cuts the triangles from `first_index` on along every crease of a cell.
    fn fold_from(&mut self, first_index: usize, top: &CellTop) {
        let snapped = |side: f32| if side.abs() > ON_FOLD { side } else { 0.0 };
        let within = |all: &Self, at: u32, top: &CellTop| (all.positions[at as usize].xz() - top.position) / top.size;
        for (axis, line) in [0, 1].into_iter().flat_map(|axis| top.rounding.lines(axis).map(move |it| (axis, it))) {
            for triangle in self.indices.split_off(first_index).as_chunks::<3>().0 {
                self.add_folded(triangle.map(|at| (at, snapped(within(self, at, top)[axis] - line))), &[1.0, -1.0]);
            }
        }
        for triangle in self.indices.split_off(first_index).as_chunks::<3>().0 {
            let facet = top.facet_at(triangle.iter().map(|&at| self.positions[at as usize]).sum::<Vec3>().xz() / 3.0);
            let side = |at| if facet.is_plane() { 0.0 } else { snapped(within(self, at, &facet).perp_dot(Vec2::ONE)) };
            self.add_folded(triangle.map(|at| (at, side(at))), &[1.0, -1.0]);
        }
    }

    /// Adds a triangle, cut where it crosses a line. Each vertex comes with its signed distance from that, and only the
    /// parts on the `kept_sides` are added.
    pub(super) fn add_folded(&mut self, triangle: [(u32, f32); 3], kept_sides: &[f32]) {
        if kept_sides.iter().any(|sign| triangle.iter().all(|it| it.1 * sign >= 0.0)) {
            return self.indices.extend(triangle.map(|it| it.0));
        }
        let mut outline = SmallVec::<[_; 5]>::new();
        for (at, &(one, side)) in triangle.iter().enumerate() {
            let (next, next_side) = triangle[(at + 1) % 3];
            outline.push((one, side));
            if side * next_side < 0.0 {
                let part = side / (side - next_side);
                outline.push((self.add_mix(&[(one, 1.0 - part), (next, part)]), 0.0));
            }
        }
        for sign in kept_sides {
            let half: SmallVec<[u32; 5]> = outline.iter().filter(|it| it.1 * sign >= 0.0).map(|it| it.0).collect();
            self.indices.extend(half.windows(2).skip(1).flat_map(|pair| [half[0], pair[0], pair[1]]));
        }
    }

    /// Raises the vertices from `first` on. The whole cell is lit as one slope, which hides its fold.
    fn lift(&mut self, first: usize, top: &CellTop) {
        let slope = top.slope();
        self.positions[first..].iter_mut().for_each(|position| position.y += top.height_at(position.xz()));
        for (normal, position) in self.normals.iter_mut().zip(&self.positions).skip(first) {
            let within = (position.xz() - top.position) / top.size;
            let bend = if top.rounding.is_none() { [0.0; 2] } else { top.rounding.slope_at(within.x, within.y) };
            let slope = slope + Vec2::from(bend) / top.size;
            *normal = (*normal - Vec3::new(slope.x, 0.0, slope.y) * normal.y).normalize_or(Vec3::Y);
        }
        for tangent in self.tangents.iter_mut().skip(first) {
            let flat = tangent.truncate();
            *tangent = (flat + Vec3::Y * slope.dot(flat.xz())).normalize_or(Vec3::X).extend(tangent.w);
        }
    }
}
