//! Batches pictures into few meshes that still sort correctly against a character.
//!
//! Godot sorts nodes by their y, so the pictures of one depth become one node at that y.

use godot::prelude::*;

/// Keeps a single step of the builder short.
const MAX_QUADS_IN_BATCH: usize = 1024;

/// Quads are drawn in ascending order of this.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Order {
    pub z_index: i32,
    /// In [`DEPTHS_PER_CELL`]ths of a cell's height on screen.
    pub depth: i32,
    pub within_depth: u32,
    pub texture: Option<usize>,
}

pub const DEPTHS_PER_CELL: f32 = 4.0;

#[derive(Clone, Copy)]
pub struct Quad {
    pub order: Order,
    pub corners: [Vector2; 4],
    pub uvs: [Vector2; 4],
    pub color: Color,
}

pub struct Batch {
    pub z_index: i32,
    pub texture: Option<usize>,
    pub position: Vector2,
    pub vertices: Vec<Vector2>,
    pub uvs: Vec<Vector2>,
    pub colors: Vec<Color>,
    pub indices: Vec<i32>,
}

pub fn batches(quads: &[Quad], cell_height: f32) -> Vec<Batch> {
    let mut sorted: Vec<&Quad> = quads.iter().collect();
    sorted.sort_by_key(|quad| quad.order);
    let node = |quad: &Quad| Order { within_depth: 0, ..quad.order };
    (sorted.chunk_by(|one, next| node(one) == node(next)))
        .flat_map(|run| run.chunks(MAX_QUADS_IN_BATCH))
        .map(|run| {
            let Order { z_index, depth, texture, .. } = run[0].order;
            let position = Vector2::new(0.0, depth as f32 * cell_height / DEPTHS_PER_CELL);
            Batch {
                z_index,
                texture,
                position,
                vertices: run.iter().flat_map(|quad| quad.corners.map(|corner| corner - position)).collect(),
                uvs: run.iter().flat_map(|quad| quad.uvs).collect(),
                colors: run.iter().flat_map(|quad| [quad.color; 4]).collect(),
                indices: (0..run.len() as i32).flat_map(|quad| [0, 1, 2, 0, 2, 3].map(|at| quad * 4 + at)).collect(),
            }
        })
        .collect()
}
