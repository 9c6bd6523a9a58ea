//! The 3D back end: MultiMesh buffers for the meshes of a patch.
//!
//! What lies on the ground is batched square by square, because a renderer lights a batch with few lamps. What stands
//! is batched for the whole patch: it has far more kinds of meshes, and each batch costs a node and a draw call.
//! With far shapes it is batched by squares too, since only the few that are near are drawn.

use super::far::Far;
use super::part::{Instance, MeshCopy, Meshes, Part, Pose};
use super::poses::{building_pose, lying_at_zero, placed_pose, pose};
use super::squares::Squares;
use crate::geometry::{extent, middle};
use crate::placing::{Placeholder, Placement, Role, Sink};
use crate::relief::{Bend, Draped, DrapedCopy, Masonry, Relief};
use crate::theme::{Color, Lookup, PlacedMesh, Shape, Style, Turn};
use city_generator_core::layout::town::Building;
use city_generator_core::{Layout, Point, Rect};
use glam::{Affine3A, Mat3A, Vec2, Vec3A, Vec3Swizzles};
use std::collections::BTreeMap;

/// Coloured ground lies this share of a cell lower, so that it does not flicker through a road.
const COLOR_SINK: f32 = 0.02;

/// A prop lower than this share of a cell, such as a pavement, counts as lying on the ground.
const FLAT_HEIGHT: f32 = 0.05;

/// On hills, a prop lower than this share of a cell, such as a car or a fence, follows the slope.
const LOW_HEIGHT: f32 = 0.25;

/// The engine tells front faces from back faces for a whole node, so mirrored copies get a mirrored node.
const MIRROR: Affine3A =
    Affine3A { matrix3: Mat3A::from_cols(Vec3A::NEG_X, Vec3A::Y, Vec3A::Z), translation: Vec3A::ZERO };

pub struct Spatial<'a> {
    lookup: &'a Lookup,
    relief: Relief<'a>,
    patch: Rect,
    squares: Squares,
    /// By group, then by mesh with the coloured ground last, then by whether the copies are mirrored. The groups are
    /// what lies on each square, what stands on each if there are far shapes, and the rest of the patch.
    batches: Vec<Vec<MeshCopy>>,
    /// By square and mesh.
    draped: BTreeMap<(usize, Option<usize>), Vec<DrapedCopy>>,
    others: Vec<Part>,
    /// With the distance from which they are seen.
    far: Option<(Far<'a>, f32)>,
    /// Of the building that is being placed, all of which belongs to one square.
    door: Option<Point>,
}

impl<'a> Spatial<'a> {
    pub fn new(lookup: &'a Lookup, layout: &'a Layout, patch: Rect) -> Self {
        Self::batched(lookup, Relief::new(layout, lookup), patch, None)
    }

    /// Replaces the art beyond `distance` cells by simple shapes, if there is one.
    pub fn with_far_shapes(self, distance: Option<f32>) -> Self {
        if distance.is_some() { Self::batched(self.lookup, self.relief, self.patch, distance) } else { self }
    }

    fn batched(lookup: &'a Lookup, relief: Relief<'a>, patch: Rect, distance: Option<f32>) -> Self {
        let squares = Squares::of(patch);
        let group_count = squares.count() * (1 + usize::from(distance.is_some())) + 1;
        let batches = vec![Vec::new(); group_count * (lookup.resources.meshes.len() + 1) * 2];
        let far = distance.map(|distance| (Far::new(lookup, relief, patch), distance));
        Self { lookup, relief, patch, squares, batches, draped: BTreeMap::new(), others: Vec::new(), far, door: None }
    }

    /// Adds the foundations and retaining walls of the patch.
    pub fn add_masonry(&mut self) {
        let masonry = Masonry::of(self.relief, self.patch, |cell| self.relief.covers(cell));
        self.others.extend((!masonry.walls.is_empty()).then_some(Part::Masonry(masonry)));
    }

    pub fn into_parts(self) -> Vec<Part> {
        let (mesh_count, squares, has_far) = (self.lookup.resources.meshes.len(), self.squares, self.far.is_some());
        let batches = self.batches.into_iter().enumerate().filter(|(_, copies)| !copies.is_empty());
        let batches = batches.map(|(index, copies)| {
            let (group, mesh) = (index / 2 / (mesh_count + 1), index / 2 % (mesh_count + 1));
            Part::Meshes(Meshes {
                mesh: (mesh < mesh_count).then_some(mesh),
                transform: if index % 2 == 1 { MIRROR } else { Affine3A::IDENTITY },
                copies,
                square: (has_far && group < 2 * squares.count())
                    .then(|| squares.rect(group % squares.count()).position()),
                is_shadowless: has_far && group < squares.count(),
            })
        });
        let far = self.far.into_iter().flat_map(|(far, distance)| far.into_parts(distance));
        let draped = self.draped.into_iter().map(|((square, mesh), copies)| {
            Part::Draped(Draped { mesh, copies, square: has_far.then(|| squares.rect(square).position()) })
        });
        far.chain(batches).chain(draped).chain(self.others).collect()
    }

    /// Fits an upright piece to the slope of its cell. `None` if it has to be bent.
    fn slanted(&self, &Placement { art, rect, role, .. }: &Placement, upright: Affine3A) -> Option<Affine3A> {
        let top = self.relief.top(rect.position());
        let is_below = |share: f32| art.top().is_some_and(|height| height < share * top.size.x);
        let sheared = || Some(top.shear_at(upright.translation.xz()) * upright);
        match role {
            _ if top.is_level() => Some(upright),
            Role::Ground | Role::Road if !matches!(art.shape, Shape::Model(_)) => sheared(),
            // A shear costs no vertices, but leaves a piece lit as if it were flat. Only a road is gentle enough for that.
            Role::Road if top.is_plane() => sheared(),
            Role::Ground | Role::Road => None,
            Role::Prop(_) if is_below(FLAT_HEIGHT) && !top.is_plane() => None,
            Role::Prop(_) if is_below(LOW_HEIGHT) => sheared(),
            _ => Some(upright),
        }
    }

    fn drape(&mut self, cell: Point, mesh: Option<usize>, transform: Affine3A, color: Color) {
        let copy = DrapedCopy { transform, color, top: self.relief.top(cell), bend: None };
        self.draped.entry((self.squares.index_of(cell), mesh)).or_default().push(copy);
    }

    #[inline]
    fn add_copy(&mut self, group: usize, mesh: usize, transform: Affine3A, color: Color) {
        let batch = group * (self.lookup.resources.meshes.len() + 1) + mesh;
        if transform.matrix3.determinant() < 0.0 {
            self.batches[batch * 2 + 1].push(mesh_copy(MIRROR * transform, color));
        } else {
            self.batches[batch * 2].push(mesh_copy(transform, color));
        }
    }
}

impl Sink for Spatial<'_> {
    #[inline]
    fn place(&mut self, placement: Placement) {
        let Placement { art, rect, tint, role, .. } = placement;
        if role == Role::Ground && !self.relief.covers(rect.position()) {
            return;
        }
        self.far.iter_mut().for_each(|(far, _)| far.place(placement));
        let is_low = || art.top().is_some_and(|top| top < FLAT_HEIGHT * self.lookup.geometry.cell_size.x);
        let lies_flat = match role {
            Role::Ground | Role::Road => self.far.is_none() || is_low(),
            Role::Prop(_) => is_low(),
            Role::Foundation | Role::Storey(_) => false,
        };
        let square = || self.squares.index_of(self.door.unwrap_or(rect.position()));
        let group = match (lies_flat, &self.far) {
            (true, _) => square(),
            (false, Some(_)) => self.squares.count() + square(),
            (false, None) => self.squares.count(),
        };
        let upright = placed_pose(self.lookup, self.relief, &placement);
        let fitted = if self.relief.has_hills() { self.slanted(&placement, upright) } else { Some(upright) };
        let pose = fitted.unwrap_or_else(|| lying_at_zero(upright)) * art.transform;
        match &art.shape {
            Shape::Model(model) if fitted.is_none() => {
                model
                    .meshes
                    .iter()
                    .for_each(|it| self.drape(rect.position(), Some(it.mesh), pose * it.transform, tint));
            }
            Shape::Model(model) => {
                for &PlacedMesh { mesh, transform, stands_alone, is_replaceable } in &model.meshes {
                    if stands_alone {
                        self.others.push(Part::Meshes(Meshes {
                            mesh: Some(mesh),
                            transform: pose * transform,
                            copies: vec![mesh_copy(Affine3A::IDENTITY, tint)],
                            square: None,
                            is_shadowless: false,
                        }));
                    } else {
                        let group = if is_replaceable || self.far.is_none() { group } else { 2 * self.squares.count() };
                        self.add_copy(group, mesh, pose * transform, tint);
                    }
                }
            }
            &Shape::Scene(scene) => {
                self.others.push(Part::Scene(Instance { scene, pose: Pose::ThreeD(pose), door: None }));
            }
            Shape::None | Shape::Picture(_) => {}
        }
    }

    fn place_bent(&mut self, placement: Placement, bends: &[Bend]) {
        let (Placement { art, turn, rect, tint: color, .. }, relief) = (placement, self.relief);
        let (Shape::Model(model), square) = (&art.shape, self.squares.index_of(rect.position())) else { return };
        self.far.iter_mut().for_each(|(far, _)| far.place_bent(placement, bends));
        let straight = pose(self.lookup, Vec2::ZERO, 0.0, turn, Vec2::ONE) * art.transform;
        for &bend in bends {
            // On hills it is cut along the cells that it reaches, and each part is laid on its own.
            let cells = if relief.has_hills() { bend.cells().intersection(relief.layout.size().rect()) } else { rect };
            for (cell, placed) in cells.cells().flat_map(|cell| model.meshes.iter().map(move |placed| (cell, placed))) {
                let bend = Some(Bend { is_cut: relief.has_hills(), ..bend });
                let copy = DrapedCopy { transform: straight * placed.transform, color, top: relief.top(cell), bend };
                self.draped.entry((square, Some(placed.mesh))).or_default().push(copy);
            }
        }
    }

    fn place_block(&mut self, block: Placeholder) {
        self.others.push(Part::Placeholder(block));
    }

    fn fill(&mut self, rect: Rect, color: Color) {
        let cell_size = self.lookup.geometry.cell_size;
        let (lookup, relief) = (self.lookup, self.relief);
        let over = |rect| pose(lookup, middle(rect), -COLOR_SINK * cell_size.x, Turn::None, extent(rect) * cell_size);
        if relief.is_one_floor() {
            self.add_copy(self.squares.index_of(rect.position()), lookup.resources.meshes.len(), over(rect), color);
        } else {
            let cells = rect.cells().filter(|&cell| relief.covers(cell));
            cells.for_each(|cell| self.drape(cell, None, over(Rect::new(cell.x, cell.y, 1, 1)), color));
        }
        self.far.iter_mut().for_each(|(far, _)| far.fill(rect, color));
    }

    fn begin_building(&mut self, building: &Building, style: &Style, floors: u8) {
        self.door = Some(building.door);
        self.far.iter_mut().for_each(|(far, _)| far.begin_building(building, style, floors));
    }

    fn place_building(&mut self, scene: usize, building: &Building, turn: Turn) {
        let pose = Pose::ThreeD(building_pose(self.lookup, self.relief, scene, building, turn));
        self.others.push(Part::Scene(Instance { scene, pose, door: Some(building.door) }));
    }
}

#[inline]
fn mesh_copy(transform: Affine3A, color: Color) -> MeshCopy {
    let [x, y, z, _] = glam::Mat4::from(transform).transpose().to_cols_array_2d();
    [x, y, z, color.to_array()]
}

/// The transform at the start of an entry of a MultiMesh's buffer.
pub fn pose_in(entry: &[f32]) -> Affine3A {
    Affine3A::from_cols_array(&std::array::from_fn(|at| entry[at % 3 * 4 + at / 3]))
}
