//! Bends copies of a flat mesh over the cells that they lie on.

use super::facets::Facets;
use super::sheet::{BOTH_SIDES, Sheet};
use super::{Bend, CellTop};
use crate::theme::Color;
use crate::triangles::Triangles;
use city_generator_core::Point;
use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};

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

impl Sheet {
    /// Cuts it along every crease of a cell.
    fn fold(&mut self, top: &CellTop, facets: &Facets) {
        let snapped = |side: f32| if side.abs() > ON_FOLD { side } else { 0.0 };
        for (axis, lines) in facets.lines.iter().enumerate() {
            for line in lines {
                self.cut(BOTH_SIDES, |corners| corners.map(|it| snapped((it.xz()[axis] - line) / top.size[axis])));
            }
        }
        self.cut(BOTH_SIDES, |corners| {
            let facet = facets.at(corners.iter().sum::<Vec3>().xz() / 3.0);
            let side = |corner: Vec3| snapped(((corner.xz() - facet.position) / facet.size).perp_dot(Vec2::ONE));
            if facet.is_plane() { [0.0; 3] } else { corners.map(side) }
        });
    }
}

impl Triangles {
    /// All the `copies` of this flat surface, each bent over its cell.
    pub fn bent(&self, copies: &[DrapedCopy]) -> Self {
        let (mut all, mut sheet) = (Self::default(), Sheet::default());
        for DrapedCopy { transform, color, top, bend } in copies {
            let (first, facets) = (all.positions.len(), Facets::of(top));
            sheet.triangles.clear();
            sheet.triangles.add_copy(self, *transform, *color);
            bend.iter().for_each(|bend| sheet.bend(bend, top));
            if !top.is_plane() {
                sheet.fold(top, &facets);
            }
            all.add_used(&sheet.triangles);
            all.lift(first, top, &facets);
        }
        all
    }

    /// Raises the vertices from `first` on. The whole cell is lit as one slope, which hides its fold.
    fn lift(&mut self, first: usize, top: &CellTop, facets: &Facets) {
        let slope = top.slope();
        self.positions[first..].iter_mut().for_each(|it| it.y += facets.at(it.xz()).height_at(it.xz()));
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
