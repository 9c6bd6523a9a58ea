//! What a 3D piece is like in outline, measured from its triangles. Collision and far shapes are made from this, so
//! they fit any theme.

mod overhead;
mod slices;
mod tread;

pub use overhead::Roofline;
pub use tread::{RAMP_RUN, STEP, Tread};

use super::art::{Art, Model, Shape};
use super::lookup::{Lookup, STREET};
use city_generator_core::grid::rng::{Key, Stage};
use glam::{Affine3A, Vec3};
use std::sync::{Arc, OnceLock};
use xxhash_rust::xxh3::xxh3_64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Triangle {
    /// Clockwise as seen from outside.
    pub corners: [Vec3; 3],
    /// In sRGB.
    pub color: Vec3,
}

/// A box along the axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    pub low: Vec3,
    pub high: Vec3,
}

/// Three corners for each triangle, and a number that is equal for equal corners.
#[derive(Debug, PartialEq)]
pub struct Faces {
    pub id: u64,
    pub corners: Vec<Vec3>,
}

/// Lengths are those of the map, with the piece's transform applied.
#[derive(Clone, Debug)]
pub struct Form {
    triangles: Vec<Triangle>,
    cell: f32,
    pub bounds: Bounds,
    /// Round what is at half its height: the walls of a storey, without steps and awnings.
    pub waist: Bounds,
    /// What a passer-by would bump into: the trunk of a tree, the legs of a shelter, or a whole bench.
    pub trunks: Vec<Bounds>,
    /// Round what rises above a step, if that is enough to be seen from afar.
    pub bulk: Option<Bounds>,
    pub side_color: Vec3,
    roofline: OnceLock<Roofline>,
    faces: OnceLock<Arc<Faces>>,
    /// As a ground, and as a road.
    treads: [OnceLock<Tread>; 2],
}

impl Lookup {
    /// The triangles of `resources` must have been read before. Without them, a piece is the box round it.
    pub fn form<'a>(&self, art: &'a Art) -> &'a Form {
        art.form.get_or_init(|| match &art.shape {
            Shape::Model(model) => self.form_of(model, art.transform),
            &Shape::Scene(scene) => self.form_of(&self.resources.scenes[scene].model, art.transform),
            Shape::None | Shape::Picture(_) => self.form_of(&Model::default(), art.transform),
        })
    }

    /// Boxes round what is solid of a prop: its own shapes, or else its trunks.
    pub fn obstacles(&self, art: &Art) -> Vec<Bounds> {
        match &art.shape {
            Shape::Model(model) if !model.own_shapes.is_empty() => {
                let boxes = model
                    .own_shapes
                    .iter()
                    .map(|&(index, at)| self.resources.shapes[index].1.transformed(art.transform * at));
                boxes.filter(|bounds| bounds.high.y > STEP * self.geometry.cell_size.x).collect()
            }
            _ if art.flat => Vec::new(),
            _ => self.form(art).trunks.clone(),
        }
    }

    /// How high the carriageway of the streets is modelled.
    pub fn street_level(&self) -> f32 {
        let streets = self.roads.find(&[STREET]).map_or(&[][..], |slot| slot.arts());
        streets.first().map_or(0.0, |art| self.form(art).tread(None).level)
    }

    /// How high the carriageway is, and how high the pavement.
    pub fn street_levels(&self) -> [f32; 2] {
        let (level, straight) =
            (self.street_level(), self.roads.find(&[STREET]).map(|slot| slot.choose(5, None, Key::new(0, Stage::Art))));
        let top = straight.map_or(level, |choice| self.form(choice.art).bounds.high.y);
        [level, top.min(level + STEP * self.geometry.cell_size.x).max(level)]
    }

    fn form_of(&self, model: &Model, transform: Affine3A) -> Form {
        let known = self.resources.triangles.get().map_or(&[][..], Vec::as_slice);
        let placed = model.meshes.iter().flat_map(|mesh| {
            let transform = transform * mesh.transform;
            known.get(mesh.mesh).into_iter().flatten().map(move |triangle| triangle.transformed(transform))
        });
        let triangles: Vec<_> = placed.filter(|triangle| triangle.area().is_normal()).collect();
        let (cell, [low, high]) = (self.geometry.cell_size.x, model.bounds);
        let bounds = Bounds::round(triangles.iter().flat_map(|triangle| triangle.corners));
        let bounds = bounds.unwrap_or(Bounds { low, high }.transformed(transform));
        Form {
            waist: slices::waist(&triangles, bounds),
            trunks: slices::trunks(&triangles, bounds, cell),
            bulk: slices::bulk(&triangles, cell),
            side_color: side_color(&triangles),
            roofline: OnceLock::new(),
            faces: OnceLock::new(),
            treads: Default::default(),
            triangles,
            cell,
            bounds,
        }
    }
}

impl Form {
    pub fn roofline(&self) -> &Roofline {
        self.roofline.get_or_init(|| Roofline::of(&self.triangles, self.bounds, self.cell))
    }

    pub fn faces(&self) -> &Arc<Faces> {
        self.faces.get_or_init(|| Faces::new(self.triangles.iter().flat_map(|triangle| triangle.corners).collect()))
    }

    /// What rises above `level`, or for a road, above its own carriageway.
    pub fn tread(&self, level: Option<f32>) -> &Tread {
        self.treads[usize::from(level.is_none())].get_or_init(|| Tread::of(&self.triangles, level, self.cell))
    }
}

impl Faces {
    pub fn new(corners: Vec<Vec3>) -> Arc<Self> {
        let numbers: Vec<f32> = corners.iter().flat_map(Vec3::to_array).collect();
        Arc::new(Self { id: xxh3_64(bytemuck::cast_slice(&numbers)), corners })
    }
}

impl Triangle {
    /// Points outwards, and is as long as twice the area.
    fn outward(&self) -> Vec3 {
        let [first, second, third] = self.corners;
        (third - first).cross(second - first)
    }

    fn area(&self) -> f32 {
        self.outward().length() / 2.0
    }

    fn top(&self) -> f32 {
        self.corners.iter().map(|corner| corner.y).fold(f32::MIN, f32::max)
    }

    fn transformed(&self, transform: Affine3A) -> Self {
        let mut corners = self.corners.map(|corner| transform.transform_point3(corner));
        if transform.matrix3.determinant() < 0.0 {
            corners.reverse();
        }
        Self { corners, ..*self }
    }
}

impl Bounds {
    pub fn round(points: impl IntoIterator<Item = Vec3>) -> Option<Self> {
        points.into_iter().map(|point| Self { low: point, high: point }).reduce(Self::merged)
    }

    pub fn merged(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn size(self) -> Vec3 {
        self.high - self.low
    }

    pub fn middle(self) -> Vec3 {
        (self.low + self.high) / 2.0
    }

    pub fn between(self, bottom: f32, top: f32) -> Self {
        Self { low: self.low.with_y(bottom), high: self.high.with_y(top) }
    }

    pub fn grown(self, by: Vec3) -> Self {
        Self { low: self.low - by, high: self.high + by }
    }

    pub fn transformed(self, transform: Affine3A) -> Self {
        let (middle, half) = (transform.transform_point3(self.middle()), transform.matrix3.abs() * self.size() / 2.0);
        Self { low: middle - half, high: middle + half }
    }
}

fn side_color(triangles: &[Triangle]) -> Vec3 {
    let (sum, weight) = triangles.iter().fold((Vec3::ZERO, 0.0), |(sum, weight), triangle| {
        let seen = triangle.outward().with_y(0.0).length();
        (sum + triangle.color * seen, weight + seen)
    });
    if weight > 0.0 { sum / weight } else { Vec3::ONE }
}
