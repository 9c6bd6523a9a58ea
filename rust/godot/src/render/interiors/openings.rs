//! Opens doors and manholes in the art that is on show. A copy of a mesh that is in the way shrinks to nothing, and
//! one with a hole stands in for it. Dropping the openings closes them.

use super::nodes;
use crate::render::drawing::Drawing;
use crate::render::space::NodeId;
use crate::render::surface::{mesh_of, read_surfaces, with_materials};
use crate::runtime::convert::{affine3, vec3};
use city_generator_scene::glam::Affine3A;
use city_generator_scene::interior::Opening;
use city_generator_scene::patch::{Part, parts_of_building, pose_in};
use city_generator_scene::theme::Bounds;
use godot::classes::{Material, Mesh, MultiMesh, MultiMeshInstance3D, OccluderInstance3D};
use godot::prelude::*;

#[derive(Default)]
pub struct Openings {
    open: Vec<Opening>,
    /// The batches that were there to be cut.
    batches: Vec<NodeId>,
    /// What the changed batches held before.
    buffers: Vec<(Gd<MultiMesh>, PackedFloat32Array)>,
    added: Vec<NodeId>,
    hidden_occluders: Vec<NodeId>,
    /// Of the patches, once all was added.
    child_count: usize,
}

impl Openings {
    /// False too if a patch has been drawn again since.
    pub fn are(&self, wanted: &[Opening], drawing: &Drawing) -> bool {
        self.open == wanted
            && self.child_count == children(&groups(wanted, drawing)).len()
            && self.batches.iter().all(|batch| batch.get().is_some_and(|batch| batch.is_inside_tree()))
    }

    pub fn new(open: Vec<Opening>, drawing: &Drawing, material: &Gd<Material>) -> Self {
        let (groups, mut openings) = (groups(&open, drawing), Self::default());
        let (Some(mut root), Some(placement)) = (drawing.root(), drawing.cells_to_world()) else { return openings };
        let world_to_cells = placement.inverse();
        let holes: Vec<_> = open.iter().filter_map(Opening::hole).collect();
        let meshes = door_meshes(&open, drawing);
        for node in children(&groups) {
            if let Ok(batch) = node.clone().try_cast::<MultiMeshInstance3D>() {
                let pose = world_to_cells * affine3(batch.get_global_transform());
                openings.cut(&batch, pose, &holes, meshes.as_deref());
            } else if let Ok(mut occluder) = node.clone().try_cast::<OccluderInstance3D>()
                && occluder.is_visible()
            {
                // It takes the building for solid, and would hide the rooms from the street and the street from them.
                occluder.hide();
                openings.hidden_occluders.push(NodeId::of(&node));
            }
        }
        for fabric in open.iter().map(Opening::fabric) {
            let trim = nodes::picture(&fabric, material, drawing.look());
            root.add_child(&trim);
            openings.added.push(NodeId::of(&trim));
        }
        (openings.child_count, openings.open) = (children(&groups).len(), open);
        openings
    }

    /// `pose` leads from the batch to cells. Reading a batch makes the renderer wait, so few are read.
    fn cut(&mut self, batch: &Gd<MultiMeshInstance3D>, pose: Affine3A, holes: &[Bounds], meshes: Option<&[Aabb]>) {
        let Some((mut copies, mesh)) = batch.get_multimesh().and_then(|it| Some((it.clone(), it.get_mesh()?))) else {
            return;
        };
        let meets_a_hole = |bounds: Aabb, pose| {
            let block = Bounds::spanning(vec3(bounds.position), vec3(bounds.end())).transformed(pose);
            holes.iter().any(|hole| hole.overlaps(block))
        };
        // Without a renderer a batch has no bounds.
        let is_elsewhere = batch.get_aabb().has_surface() && !meets_a_hole(batch.get_aabb(), pose);
        if is_elsewhere || meshes.is_some_and(|meshes| !meshes.contains(&mesh.get_aabb())) {
            return;
        }
        self.batches.push(NodeId::of(&batch.clone().upcast()));
        let (original, bounds) = (copies.get_buffer(), mesh.get_aabb());
        let stride = original.len() / copies.get_instance_count().max(1) as usize;
        let mut changed = original.clone();
        for (index, entry) in original.as_slice().chunks_exact(stride.max(12)).enumerate() {
            let pose = pose * pose_in(entry);
            if meets_a_hole(bounds, pose) {
                let stand_in = single_copy(batch, &copies, &with_holes(&mesh, pose, holes), entry);
                batch.get_parent().into_iter().for_each(|mut group| group.add_child(&stand_in));
                self.added.push(NodeId::of(&stand_in));
                (0..3).for_each(|row| changed.as_mut_slice()[index * stride + row * 4..][..3].fill(0.0));
            }
        }
        if changed != original {
            copies.set_buffer(&changed);
            self.buffers.push((copies, original));
        }
    }
}

impl Drop for Openings {
    fn drop(&mut self) {
        self.buffers.iter_mut().for_each(|(copies, original)| copies.set_buffer(original));
        self.hidden_occluders.iter().filter_map(|id| id.get()).for_each(|it| it.cast::<Node3D>().show());
        self.added.iter().filter_map(|id| id.get()).for_each(|mut node| node.queue_free());
    }
}

fn groups(openings: &[Opening], drawing: &Drawing) -> Vec<Gd<Node>> {
    drawing.groups_of(&openings.iter().map(Opening::cell).collect::<Vec<_>>())
}

/// Without the stand-ins of earlier openings, which would be cut again and again.
fn children(groups: &[Gd<Node>]) -> Vec<Gd<Node>> {
    let all = groups.iter().flat_map(|group| group.get_children().iter_shared().collect::<Vec<_>>());
    all.filter(|node| !node.is_queued_for_deletion()).collect()
}

/// The meshes of the buildings whose doors open, known by their bounds since a batch may show a copy.
/// `None` with a manhole, where any mesh may be in the way.
fn door_meshes(openings: &[Opening], drawing: &Drawing) -> Option<Vec<Aabb>> {
    let (theme, mut meshes) = (&drawing.look().theme, Vec::new());
    for opening in openings {
        let Opening::Door(shell) = opening else { return None };
        for part in parts_of_building(&drawing.map().layout, &shell.building, &theme.lookup) {
            if let Part::Meshes(copies) = part {
                meshes.extend(copies.mesh.map(|index| theme.resources.meshes[index].mesh.get_aabb()));
            }
        }
    }
    Some(meshes)
}

fn with_holes(mesh: &Gd<Mesh>, pose: Affine3A, holes: &[Bounds]) -> Gd<Mesh> {
    let mut surfaces = read_surfaces(mesh);
    surfaces.iter_mut().for_each(|surface| surface.cut(pose, holes));
    mesh_of(with_materials(surfaces, mesh)).upcast()
}

/// A batch of one keeps all that a material may read of the copy: its place, its colour and its custom data.
fn single_copy(batch: &Gd<MultiMeshInstance3D>, all: &Gd<MultiMesh>, mesh: &Gd<Mesh>, entry: &[f32]) -> Gd<Node> {
    let mut one = MultiMesh::new_gd();
    one.set_transform_format(all.get_transform_format());
    one.set_use_colors(all.is_using_colors());
    one.set_use_custom_data(all.is_using_custom_data());
    one.set_mesh(mesh);
    one.set_instance_count(1);
    one.set_buffer(&entry.into());
    let mut node = batch.duplicate_node();
    node.set_multimesh(&one);
    // It may outlive the far shapes that the batch is tied to.
    node.set_visibility_parent(&NodePath::default());
    node.upcast()
}
