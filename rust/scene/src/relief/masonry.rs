//! The walls between cells that do not meet: foundations, retaining walls, and the rim of a finite map.

use super::Relief;
use crate::triangles::Triangles;
use city_generator_core::layout::CORNERS;
use city_generator_core::{Point, Rect, Side};
use glam::{Vec2, Vec3};

/// A wall goes on below its foot by this share of a cell, since a theme's ground may lie a little low.
const FOOTING: f32 = 0.06;

/// The walls of some cells.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Masonry {
    /// The corners of each, clockwise as seen from its front, from the top left.
    pub walls: Vec<[Vec3; 4]>,
    /// The length of a cell.
    pub cell_length: f32,
}

impl Masonry {
    /// The walls that hold up those of `cells` that `wants` accepts, and that face them from beyond the map.
    pub fn of(relief: Relief, cells: Rect, wants: impl Fn(Point) -> bool) -> Self {
        let mut masonry = Self { walls: Vec::new(), cell_length: relief.cell_size.x };
        let Some(heights) = relief.layout.heights() else { return masonry };
        let (frame, size) = (cells.grow(1), relief.layout.size());
        let tops: Vec<_> = frame.cells().map(|cell| size.contains(cell).then(|| relief.top(cell))).collect();
        let top_of = |cell: Point| tops[((cell.y - frame.y) * frame.width + cell.x - frame.x) as usize].as_ref();
        for (cell, top) in cells.cells().filter(|&cell| wants(cell)).filter_map(|cell| Some((cell, top_of(cell)?))) {
            for side in Side::ALL {
                // From outside, the clockwise end of a side is on the left.
                let (left, right) = ((side as usize + 1) % 4, side as usize);
                let beside = top_of(cell.step(side));
                let [left_foot, right_foot] = match beside {
                    Some(other) => [other.heights[(right + 2) % 4], other.heights[(left + 2) % 4]],
                    None if relief.has_ground && !relief.layout.is_chunk() => [top.lowest().min(0.0); 2],
                    None => [left, right].map(|end| heights.at(cell + CORNERS[end]) * relief.cell_size.x),
                };
                if [left_foot, right_foot] != [top.heights[left], top.heights[right]] {
                    let [left, right] = [left, right].map(|end| top.corners()[end]);
                    masonry.add([left, right], [left_foot, right_foot]);
                    if beside.is_none() {
                        masonry.add([right.with_y(right_foot), left.with_y(left_foot)], [right.y, left.y]);
                    }
                }
            }
        }
        masonry
    }

    /// Adds the part of a wall whose top is above its foot.
    fn add(&mut self, mut top: [Vec3; 2], mut foot: [f32; 2]) {
        let drops = [top[0].y - foot[0], top[1].y - foot[1]];
        if drops.iter().all(|&drop| drop <= 0.0) {
            return;
        }
        if let Some(end) = drops.iter().position(|&drop| drop < 0.0) {
            top[end] = top[0].lerp(top[1], drops[0] / (drops[0] - drops[1]));
            foot[end] = top[end].y;
        }
        let below = |end: usize| top[end].with_y(foot[end] - FOOTING * self.cell_length);
        self.walls.push([top[0], top[1], below(1), below(0)]);
    }

    /// Three positions for each triangle.
    pub fn faces(&self) -> impl Iterator<Item = Vec3> {
        self.walls.iter().flat_map(|wall| [0, 1, 2, 0, 2, 3].map(|corner| wall[corner]))
    }

    /// A texture repeats once in each cell, with its rows level.
    pub fn to_triangles(&self) -> Triangles {
        let mut all = Triangles::default();
        for wall in &self.walls {
            let along = (wall[1] - wall[0]).with_y(0.0).normalize_or(Vec3::X);
            all.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| all.positions.len() as u32 + corner));
            all.positions.extend(wall);
            all.normals.extend([along.cross(Vec3::Y); 4]);
            all.tangents.extend([along.extend(1.0); 4]);
            all.uvs.extend(wall.map(|corner| Vec2::new(corner.dot(along), -corner.y) / self.cell_length));
        }
        all
    }
}
