//! The solid ground on hills: one mesh for each square, with the kerbs bent over it.

use super::floor::WATER_DEPTH;
use super::shape::{Solid, SolidShape};
use crate::patch::squares::Squares;
use crate::relief::{DrapedCopy, Masonry, Relief};
use crate::theme::{Color, Faces, RAMP_RUN, STEP};
use crate::triangles::Triangles;
use city_generator_core::layout::CORNERS;
use city_generator_core::layout::terrain::TerrainKind;
use city_generator_core::{Cell, Point, Rect, Side};
use glam::{Affine3A, Vec3};

pub struct Slopes<'a> {
    relief: Relief<'a>,
    patch: Rect,
    squares: Squares,
    /// For each cell of the patch, how far its art lies above the street.
    rises: Vec<f32>,
    /// For each square, three corners for each triangle.
    faces: Vec<Vec<Vec3>>,
}

impl<'a> Slopes<'a> {
    pub fn new(relief: Relief<'a>, patch: Rect) -> Self {
        let squares = Squares::of(patch);
        Self { relief, patch, squares, rises: vec![0.0; patch.area()], faces: vec![Vec::new(); squares.count()] }
    }

    /// Bends over a cell what would lie at `transform` on flat ground.
    pub fn add(&mut self, cell: Point, faces: &Faces, transform: Affine3A) {
        let indices = (0..faces.corners.len() as u32).collect();
        let flat = Triangles { positions: faces.corners.clone(), indices, ..Triangles::default() };
        let bent = flat.bent(&[DrapedCopy { transform, color: Color::ONE, top: self.relief.top(cell), bend: None }]);
        self.faces[self.squares.index_of(cell)].extend(bent.indices.iter().map(|&at| bent.positions[at as usize]));
    }

    pub fn raise(&mut self, cell: Point, rise: f32) {
        let at = cell - self.patch.position();
        self.rises[(at.y * self.patch.width + at.x) as usize] = rise;
    }

    pub fn into_solids(mut self, street_level: f32) -> impl Iterator<Item = Solid> {
        let relief = self.relief;
        for (cell, rise) in self.patch.cells().zip(std::mem::take(&mut self.rises)) {
            if relief.covers(cell) {
                self.add_top(cell, street_level, rise);
            }
        }
        for (index, faces) in self.faces.iter_mut().enumerate() {
            let cells = self.squares.rect(index).intersection(self.patch);
            faces.extend(Masonry::of(relief, cells, |cell| relief.covers(cell)).faces());
        }
        let squares = self.faces.into_iter().filter(|faces| !faces.is_empty());
        squares.map(|faces| Solid::new(SolidShape::Slopes(Faces::new(faces)), Affine3A::IDENTITY))
    }

    fn add_top(&mut self, cell: Point, street_level: f32, rise: f32) {
        let (layout, mut top) = (self.relief.layout, self.relief.top(cell));
        let is_wet = |cell: Point| {
            layout.cell(cell) == Cell::Terrain && layout.terrain_at(cell).is_some_and(TerrainKind::is_water)
        };
        for (height, corner) in top.heights.iter_mut().zip(CORNERS) {
            // The bed falls away from the shore, so that one can walk out again.
            let is_deep = is_wet(cell) && CORNERS.iter().all(|&back| is_wet(cell + corner - back));
            *height += street_level + if is_deep { -WATER_DEPTH * top.size.x } else { rise };
        }
        let (faces, corners) = (&mut self.faces[self.squares.index_of(cell)], top.corners());
        faces.extend(top.triangles());
        // A ramp leads up to raised ground from any other kind of cell, since a character cannot climb a step.
        for side in
            Side::ALL.into_iter().filter(|&side| rise > 0.0 && layout.cell(cell.step(side)) != layout.cell(cell))
        {
            let (left, right) = (corners[(side as usize + 1) % 4], corners[side as usize]);
            let out = Vec3::new(side.offset().x as f32, 0.0, side.offset().y as f32)
                * (STEP * top.size.x).max(RAMP_RUN * rise)
                - Vec3::Y * rise;
            faces.extend([left, right, right + out, left, right + out, left + out]);
        }
    }
}
