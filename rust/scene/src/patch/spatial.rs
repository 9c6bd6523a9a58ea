//! The 3D back end: MultiMesh buffers for the meshes of a patch.
//!
//! What lies on the ground is batched square by square, because a renderer lights a batch with few lamps. What stands
//! is batched for the whole patch: it has far more kinds of meshes, and each batch costs a node and a draw call.

use super::part::{Instance, MeshCopy, Meshes, Part, Pose};
use crate::geometry::{extent, middle};
use crate::placing::{BATCH_SIDE, Placement, Role, Sink};
use crate::theme::{Color, Fit, Lookup, PlacedMesh, Shape, Turn};
use city_generator_core::layout::town::Building;
use city_generator_core::{Point, Rect};
use glam::{Affine3A, Mat3A, Vec2, Vec3, Vec3A};

/// Coloured ground lies this share of a cell lower, so that it does not flicker through a road.
const COLOR_SINK: f32 = 0.02;

/// A prop lower than this share of a cell, such as a pavement, counts as lying on the ground.
const FLAT_HEIGHT: f32 = 0.05;

/// The engine tells front faces from back faces for a whole node, so mirrored copies get a mirrored node.
const MIRROR: Affine3A =
    Affine3A { matrix3: Mat3A::from_cols(Vec3A::NEG_X, Vec3A::Y, Vec3A::Z), translation: Vec3A::ZERO };

pub struct Spatial<'a> {
    lookup: &'a Lookup,
    /// The columns and rows of the squares that the patch touches.
    squares: Rect,
    /// For each square and then the whole patch, each mesh and then the coloured ground: the copies as they are, then the mirrored ones.
    batches: Vec<Vec<MeshCopy>>,
    others: Vec<Part>,
}

impl<'a> Spatial<'a> {
    pub fn new(lookup: &'a Lookup, patch: Rect) -> Self {
        let square = |x: i32, y: i32| Point::new(x / BATCH_SIDE, y / BATCH_SIDE);
        let end = square(patch.right() - 1, patch.bottom() - 1) + Point::new(1, 1);
        let squares = Rect::spanning(square(patch.x, patch.y), end);
        let batches = vec![Vec::new(); (squares.area() + 1) * (lookup.resources.meshes.len() + 1) * 2];
        Self { lookup, squares, batches, others: Vec::new() }
    }

    pub fn into_parts(self) -> Vec<Part> {
        let mesh_count = self.lookup.resources.meshes.len();
        let batches = self.batches.into_iter().enumerate().filter(|(_, copies)| !copies.is_empty());
        let batches = batches.map(|(index, copies)| {
            let mesh = Some(index / 2 % (mesh_count + 1)).filter(|&mesh| mesh < mesh_count);
            Part::Meshes(Meshes { mesh, transform: if index % 2 == 1 { MIRROR } else { Affine3A::IDENTITY }, copies })
        });
        batches.chain(self.others).collect()
    }

    #[inline]
    fn pose(&self, point: Vec2, lift: f32, turn: Turn, scale: Vec2) -> Affine3A {
        let position = self.lookup.geometry.to_position(point);
        let matrix3 = Mat3A::from_diagonal(Vec3::new(scale.x, 1.0, scale.y)) * turn.basis();
        Affine3A { matrix3, translation: Vec3A::new(position.x, lift, position.y) }
    }

    #[inline]
    fn square_of(&self, cell: Point) -> usize {
        let column = (cell.x / BATCH_SIDE - self.squares.x).clamp(0, self.squares.width - 1);
        let row = (cell.y / BATCH_SIDE - self.squares.y).clamp(0, self.squares.height - 1);
        (row * self.squares.width + column) as usize
    }

    #[inline]
    fn add_copy(&mut self, square: usize, mesh: usize, transform: Affine3A, color: Color) {
        let batch = square * (self.lookup.resources.meshes.len() + 1) + mesh;
        if transform.matrix3.determinant() < 0.0 {
            self.batches[batch * 2 + 1].push(mesh_copy(MIRROR * transform, color));
        } else {
            self.batches[batch * 2].push(mesh_copy(transform, color));
        }
    }
}

impl Sink for Spatial<'_> {
    #[inline]
    fn place(&mut self, Placement { art, turn, rect, point, lift, tint, role }: Placement) {
        let lies_flat = match role {
            Role::Ground | Role::Road => true,
            Role::Prop(_) => art.top().is_some_and(|top| top < FLAT_HEIGHT * self.lookup.geometry.cell_size.x),
            Role::Foundation | Role::Storey(_) => false,
        };
        let square = if lies_flat { self.square_of(rect.position()) } else { self.squares.area() };
        let scale = if art.fit == Fit::Stretch { extent(rect) } else { Vec2::ONE };
        let pose = self.pose(point, lift, turn, scale) * art.transform;
        match &art.shape {
            Shape::Model(model) => {
                for &PlacedMesh { mesh, transform, stands_alone } in &model.meshes {
                    if stands_alone {
                        let copies = vec![mesh_copy(Affine3A::IDENTITY, tint)];
                        self.others.push(Part::Meshes(Meshes {
                            mesh: Some(mesh),
                            transform: pose * transform,
                            copies,
                        }));
                    } else {
                        self.add_copy(square, mesh, pose * transform, tint);
                    }
                }
            }
            &Shape::Scene(scene) => {
                self.others.push(Part::Scene(Instance { scene, pose: Pose::ThreeD(pose), door: None }));
            }
            Shape::None | Shape::Picture(_) => {}
        }
    }

    fn fill(&mut self, rect: Rect, color: Color) {
        let cell_size = self.lookup.geometry.cell_size;
        let pose = self.pose(middle(rect), -COLOR_SINK * cell_size.x, Turn::None, extent(rect) * cell_size);
        self.add_copy(self.square_of(rect.position()), self.lookup.resources.meshes.len(), pose, color);
    }

    fn place_building(&mut self, scene: usize, building: &Building, turn: Turn) {
        let size = Affine3A::from_scale(Vec3::splat(self.lookup.scale));
        let pose = Pose::ThreeD(self.pose(middle(building.rect), 0.0, turn, Vec2::ONE) * size);
        self.others.push(Part::Scene(Instance { scene, pose, door: Some(building.door) }));
    }
}

#[inline]
fn mesh_copy(transform: Affine3A, color: Color) -> MeshCopy {
    let [x, y, z, _] = glam::Mat4::from(transform).transpose().to_cols_array_2d();
    [x, y, z, color.to_array()]
}
