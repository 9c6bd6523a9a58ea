//! Makes the nodes of a plan, all at once or a little at a time. None of them needs the addon.

use super::quad::Batch;
use super::spatial::FLOATS_PER_INSTANCE;
use super::tiles::{self, TileCell};
use super::{Part, Plan, Pose};
use crate::theme::{CompiledTheme, Space};
use godot::classes::base_material_3d::Flags;
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::multi_mesh::TransformFormat;
use godot::classes::{
    ArrayMesh, Mesh, MeshInstance2D, MultiMesh, MultiMeshInstance3D, PlaneMesh, StandardMaterial3D, TileMapLayer,
};
use godot::obj::IndexEnum;
use godot::prelude::*;

const TILES_PER_STEP: usize = 128;

pub struct Builder {
    theme: CompiledTheme,
    root: Gd<Node>,
    parts: std::vec::IntoIter<Part>,
    /// The layer being filled, and its cells that are still to come, the next ones last.
    filling: Option<(Gd<TileMapLayer>, Vec<TileCell>)>,
}

impl Builder {
    /// `plan` must come from the lookup of `theme`.
    pub fn new(plan: Plan, theme: &CompiledTheme) -> Self {
        if plan.used_nearest {
            theme.warn_once_of_missing_masks();
        }
        let root = match theme.lookup.space {
            Space::TwoD => {
                let mut root = Node2D::new_alloc();
                root.set_y_sort_enabled(true);
                root.upcast()
            }
            Space::ThreeD => Node3D::new_alloc().upcast(),
        };
        Self { theme: theme.clone(), root, parts: plan.parts.into_iter(), filling: None }
    }

    /// The caller frees it, and may add it to the tree before it is complete.
    pub fn root(&self) -> Gd<Node> {
        self.root.clone()
    }

    /// Does a fraction of a millisecond of the work. Returns false when none is left.
    pub fn step(&mut self) -> bool {
        if !self.root.is_instance_valid() {
            return false;
        }
        if let Some((mut layer, mut cells)) = self.filling.take().filter(|(layer, _)| layer.is_instance_valid()) {
            let next = cells.split_off(cells.len().saturating_sub(TILES_PER_STEP));
            tiles::set_each(&mut layer, &next);
            // The engine would put its share of the work off to the end of the frame, beyond any budget.
            layer.update_internals();
            self.filling = (!cells.is_empty()).then_some((layer, cells));
        } else if let Some(part) = self.parts.next() {
            self.filling = self.add(part).map(|(layer, cells)| (layer, cells.into_iter().rev().collect()));
        }
        self.filling.is_some() || self.parts.len() > 0
    }

    /// Does all the remaining work, in bulk.
    pub fn finish(mut self) -> Gd<Node> {
        while self.filling.is_some() && self.step() {}
        while let Some(part) = self.parts.next() {
            if let Some((mut layer, cells)) = self.add(part) {
                tiles::set_all(&mut layer, &cells);
            }
        }
        self.root
    }

    /// A tile layer is added empty, and returned with its cells.
    fn add(&mut self, part: Part) -> Option<(Gd<TileMapLayer>, Vec<TileCell>)> {
        let (mut node, kind): (Gd<Node>, _) = match part {
            Part::Tiles { name, z_index, y_sorted, cells } => {
                let mut layer = TileMapLayer::new_alloc();
                layer.set_name(name);
                layer.set_tile_set(self.theme.tile_set.as_ref());
                layer.set_position(self.theme.lookup.tile_grid.layer_position(self.theme.lookup.geometry));
                layer.set_z_index(z_index);
                layer.set_y_sort_enabled(y_sorted);
                self.root.add_child(&layer);
                return Some((layer, cells));
            }
            Part::Sprites(batch) => (self.sprites(&batch).upcast(), "Sprites"),
            Part::Meshes { mesh, buffer } => (self.meshes(mesh, &buffer).upcast(), "Meshes"),
            Part::Scene { scene, pose, building } => (self.scene(scene, pose, building)?, "Scene"),
        };
        // Left to the engine, finding a readable name would take longer with every sibling.
        node.set_name(&format!("{kind}{}", self.root.get_child_count()));
        self.root.add_child(&node);
        None
    }

    fn sprites(&self, batch: &Batch) -> Gd<MeshInstance2D> {
        let mut arrays = VarArray::new();
        arrays.resize(ArrayType::ENUMERATOR_COUNT, &Variant::nil());
        let mut set = |kind: ArrayType, values: Variant| arrays.set(kind.to_index(), &values);
        set(ArrayType::VERTEX, PackedVector2Array::from(batch.vertices.as_slice()).to_variant());
        set(ArrayType::TEX_UV, PackedVector2Array::from(batch.uvs.as_slice()).to_variant());
        set(ArrayType::COLOR, PackedColorArray::from(batch.colors.as_slice()).to_variant());
        set(ArrayType::INDEX, PackedInt32Array::from(batch.indices.as_slice()).to_variant());
        let mut mesh = ArrayMesh::new_gd();
        mesh.add_surface_from_arrays(PrimitiveType::TRIANGLES, &arrays);
        let mut node = MeshInstance2D::new_alloc();
        node.set_mesh(&mesh);
        node.set_texture(batch.texture.and_then(|index| self.theme.textures.get(index)).as_ref());
        node.set_position(batch.position);
        node.set_z_index(batch.z_index);
        node
    }

    fn meshes(&self, mesh: Option<usize>, buffer: &[f32]) -> Gd<MultiMeshInstance3D> {
        let mut instances = MultiMesh::new_gd();
        instances.set_transform_format(TransformFormat::TRANSFORM_3D);
        instances.set_use_colors(true);
        instances.set_mesh(&mesh.and_then(|index| self.theme.meshes.get(index)).unwrap_or_else(colored_square));
        instances.set_instance_count((buffer.len() / FLOATS_PER_INSTANCE) as i32);
        instances.set_buffer(&PackedFloat32Array::from(buffer));
        let mut node = MultiMeshInstance3D::new_alloc();
        node.set_multimesh(&instances);
        node
    }

    fn scene(&self, scene: usize, pose: Pose, building: Option<usize>) -> Option<Gd<Node>> {
        let mut node = self.theme.scenes.get(scene)?.instantiate()?;
        match (pose, node.clone().try_cast::<Node2D>(), node.clone().try_cast::<Node3D>()) {
            (Pose::TwoD { transform, z_index, tint }, Ok(mut node), _) => {
                let own = (node.get_transform(), node.get_z_index(), node.get_modulate());
                node.set_transform(transform * own.0);
                node.set_z_index(z_index + own.1);
                node.set_modulate(tint * own.2);
            }
            (Pose::ThreeD(transform), _, Ok(mut node)) => {
                let own = node.get_transform();
                node.set_transform(transform * own);
            }
            _ => {}
        }
        if let Some(index) = building {
            node.set_meta("building_index", &(index as i64).to_variant());
        }
        Some(node)
    }
}

fn colored_square() -> Gd<Mesh> {
    let mut material = StandardMaterial3D::new_gd();
    material.set_flag(Flags::ALBEDO_FROM_VERTEX_COLOR, true);
    material.set_flag(Flags::SRGB_VERTEX_COLOR, true);
    let mut square = PlaneMesh::new_gd();
    square.set_size(Vector2::ONE);
    square.set_material(&material);
    square.upcast()
}
