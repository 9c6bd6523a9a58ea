//! The 3D back end: one MultiMesh buffer for each mesh.

use super::placement::{Placement, Sink, extent, middle};
use super::{Part, Pose};
use crate::theme::{Fit, Lookup, Shape, Turn};
use city_generator_core::Rect;
use godot::prelude::*;

/// A transform and a colour.
pub const FLOATS_PER_INSTANCE: usize = 16;

/// Coloured ground lies this share of a cell lower, so that it does not flicker through a road.
const COLOR_SINK: f32 = 0.02;

pub struct Spatial<'a> {
    lookup: &'a Lookup,
    buffers: Vec<Vec<f32>>,
    colored: Vec<f32>,
    scenes: Vec<Part>,
}

impl<'a> Spatial<'a> {
    pub fn new(lookup: &'a Lookup) -> Self {
        Self { lookup, buffers: Vec::new(), colored: Vec::new(), scenes: Vec::new() }
    }

    pub fn into_parts(self) -> Vec<Part> {
        let buffers = self.buffers.into_iter().enumerate().map(|(index, buffer)| (Some(index), buffer));
        (buffers.chain([(None, self.colored)]))
            .filter(|(_, buffer)| !buffer.is_empty())
            .map(|(mesh, buffer)| Part::Meshes { mesh, buffer })
            .chain(self.scenes)
            .collect()
    }

    fn pose(&self, point: Vector2, lift: f32, turn: Turn, scale: Vector2) -> Transform3D {
        let position = self.lookup.geometry.to_position(point);
        let basis = turn.basis().scaled(Vector3::new(scale.x, 1.0, scale.y));
        Transform3D::new(basis, Vector3::new(position.x, lift, position.y))
    }
}

impl Sink for Spatial<'_> {
    fn place(&mut self, Placement { art, turn, rect, point, lift, tint, .. }: Placement) {
        let scale = if art.fit == Fit::Stretch { extent(rect) } else { Vector2::ONE };
        let pose = self.pose(point, lift, turn, scale) * art.transform;
        match &art.shape {
            Shape::Model(model) => {
                for &(mesh, within) in &model.meshes {
                    if self.buffers.len() <= mesh {
                        self.buffers.resize_with(mesh + 1, Vec::new);
                    }
                    push_instance(&mut self.buffers[mesh], pose * within, tint);
                }
            }
            &Shape::Scene(scene) => self.scenes.push(Part::Scene { scene, pose: Pose::ThreeD(pose), building: None }),
            Shape::None | Shape::Picture(_) => {}
        }
    }

    fn fill(&mut self, rect: Rect, color: Color) {
        let cell_size = self.lookup.geometry.cell_size;
        let pose = self.pose(middle(rect), -COLOR_SINK * cell_size.x, Turn::None, extent(rect) * cell_size);
        push_instance(&mut self.colored, pose, color);
    }

    fn place_building(&mut self, scene: usize, index: usize, rect: Rect, turn: Turn) {
        let pose = Pose::ThreeD(self.pose(middle(rect), 0.0, turn, Vector2::ONE));
        self.scenes.push(Part::Scene { scene, pose, building: Some(index) });
    }
}

fn push_instance(buffer: &mut Vec<f32>, Transform3D { basis, origin }: Transform3D, color: Color) {
    for (row, offset) in basis.rows.into_iter().zip(origin.to_array()) {
        buffer.extend([row.x, row.y, row.z, offset]);
    }
    buffer.extend([color.r, color.g, color.b, color.a]);
}
