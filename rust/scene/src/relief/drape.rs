//! Bends copies of a flat mesh over the cells that they lie on.

use super::CellTop;
use crate::theme::Color;
use city_generator_core::Point;
use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles, Vec4};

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
}

/// One surface of a mesh. Each list but `indices` is empty, or has an entry for each position.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Triangles {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    pub tangents: Vec<Vec4>,
    pub colors: Vec<Color>,
    pub uvs: Vec<Vec2>,
    pub second_uvs: Vec<Vec2>,
    /// Three for each triangle, clockwise as seen from its front.
    pub indices: Vec<u32>,
}

/// A vertex that is nearer than this to a cell's fold, in cells, lies on it.
const ON_FOLD: f32 = 1e-4;

impl Triangles {
    /// All the `copies` of this flat surface, each bent over its cell.
    pub fn bent(&self, copies: &[DrapedCopy]) -> Self {
        let (flat, mut all) = (self, Self::default());
        let mut sides = Vec::new();
        for copy in copies {
            let first = all.positions.len();
            all.add_vertices(flat, copy);
            let (top, is_mirrored) = (&copy.top, copy.transform.matrix3.determinant() < 0.0);
            let side_of = |position: &Vec3| {
                let within = (position.xz() - top.position) / top.size;
                Some(within.x - within.y).filter(|side| side.abs() > ON_FOLD && !top.is_plane()).unwrap_or(0.0)
            };
            sides.clear();
            sides.extend(all.positions[first..].iter().map(side_of));
            for triangle in flat.indices.chunks_exact(3) {
                let order = if is_mirrored { [0, 2, 1] } else { [0, 1, 2] };
                all.add_folded(order.map(|at| (first as u32 + triangle[at], sides[triangle[at] as usize])));
            }
            all.lift(first, top);
        }
        all
    }

    /// Whether its lists fit each other, as those of a mesh from a script may not.
    pub fn is_whole(&self) -> bool {
        let lengths =
            [self.normals.len(), self.tangents.len(), self.colors.len(), self.uvs.len(), self.second_uvs.len()];
        lengths.iter().all(|&length| length == 0 || length == self.positions.len())
            && self.indices.iter().all(|&index| (index as usize) < self.positions.len())
    }

    fn add_vertices(&mut self, flat: &Self, &DrapedCopy { transform, color, .. }: &DrapedCopy) {
        let (for_normals, handedness) =
            (transform.matrix3.inverse().transpose(), transform.matrix3.determinant().signum());
        self.positions.extend(flat.positions.iter().map(|&position| transform.transform_point3(position)));
        self.normals.extend(flat.normals.iter().map(|&normal| for_normals * normal));
        self.tangents.extend(
            flat.tangents.iter().map(|it| transform.transform_vector3(it.truncate()).extend(it.w * handedness)),
        );
        self.colors.extend((0..flat.positions.len()).map(|at| flat.colors.get(at).map_or(color, |&own| own * color)));
        self.uvs.extend(&flat.uvs);
        self.second_uvs.extend(&flat.second_uvs);
    }

    /// Adds a triangle, cut where it crosses the fold. Each vertex comes with its signed distance from that.
    fn add_folded(&mut self, triangle: [(u32, f32); 3]) {
        if triangle.iter().all(|it| it.1 >= 0.0) || triangle.iter().all(|it| it.1 <= 0.0) {
            return self.indices.extend(triangle.map(|it| it.0));
        }
        let mut outline = Vec::with_capacity(5);
        for (at, &(one, side)) in triangle.iter().enumerate() {
            let (next, next_side) = triangle[(at + 1) % 3];
            outline.push((one, side));
            if side * next_side < 0.0 {
                outline.push((self.add_between(one as usize, next as usize, side / (side - next_side)), 0.0));
            }
        }
        for sign in [1.0, -1.0] {
            let half: Vec<u32> = outline.iter().filter(|it| it.1 * sign >= 0.0).map(|it| it.0).collect();
            self.indices.extend(half[1..].windows(2).flat_map(|pair| [half[0], pair[0], pair[1]]));
        }
    }

    fn add_between(&mut self, one: usize, next: usize, part: f32) -> u32 {
        fn add<T: Copy>(list: &mut Vec<T>, (one, next, part): (usize, usize, f32), blend: fn(T, T, f32) -> T) {
            if !list.is_empty() {
                list.push(blend(list[one], list[next], part));
            }
        }
        let place = (one, next, part);
        [&mut self.positions, &mut self.normals].into_iter().for_each(|list| add(list, place, Vec3::lerp));
        [&mut self.tangents, &mut self.colors].into_iter().for_each(|list| add(list, place, Vec4::lerp));
        [&mut self.uvs, &mut self.second_uvs].into_iter().for_each(|list| add(list, place, Vec2::lerp));
        self.positions.len() as u32 - 1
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
