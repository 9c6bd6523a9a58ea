//! Finds the meshes of an item or a scene.

use super::Space;
use super::art::Model;
use super::compile::index_in;
use godot::classes::{Mesh, MeshInstance3D, MeshLibrary};
use godot::prelude::*;

pub type PlacedMesh = (Gd<Mesh>, Transform3D);

pub fn model(parts: &[PlacedMesh], meshes: &mut Array<Gd<Mesh>>) -> Model {
    Model { meshes: parts.iter().map(|(mesh, at)| (index_in(meshes, mesh), *at)).collect(), bounds: bounds(parts) }
}

pub fn bounds(parts: &[PlacedMesh]) -> Aabb {
    parts.iter().map(|(mesh, at)| *at * mesh.get_aabb()).reduce(|all, next| all.merge(next)).unwrap_or_default()
}

/// The ID and mesh of an item. An error continues a sentence about the piece.
pub fn item(library: Option<&Gd<MeshLibrary>>, name: &GString) -> Result<(i32, Option<PlacedMesh>), String> {
    let library = library.ok_or(format!("names item \"{name}\", but there is no MeshLibrary. Set mesh_library."))?;
    let id = [name.clone(), name.strip_edges()].iter().map(|name| library.find_item_by_name(name)).max();
    let id = id.filter(|&id| id >= 0).ok_or_else(|| {
        let names: Vec<_> =
            library.get_item_list().as_slice().iter().take(8).map(|&id| library.get_item_name(id)).collect();
        let names: Vec<_> = names.iter().map(GString::to_string).collect();
        format!("names item \"{name}\", but the MeshLibrary has none of that name. Its first items are {names:?}.")
    })?;
    Ok((id, library.get_item_mesh(id).map(|mesh| (mesh, library.get_item_mesh_transform(id)))))
}

pub struct SceneContent {
    pub space: Space,
    pub meshes: Vec<PlacedMesh>,
    /// Whether the meshes are all there is to it.
    pub is_plain: bool,
}

pub fn inspect(scene: &Gd<PackedScene>) -> Result<SceneContent, String> {
    let root = scene.can_instantiate().then(|| scene.instantiate()).flatten();
    let root = root.ok_or("has an empty scene. Give it a saved scene.")?;
    let space = [("Node2D", Space::TwoD), ("Node3D", Space::ThreeD)].into_iter().find(|kind| root.is_class(kind.0));
    let content = space.map(|(_, space)| {
        let mut content = SceneContent { space, meshes: Vec::new(), is_plain: true };
        collect(&root, Transform3D::IDENTITY, &mut content);
        content
    });
    let class = root.get_class();
    root.free();
    content.ok_or(format!("has a scene whose root is a {class}, which has no position. Make it a Node2D or Node3D."))
}

fn collect(node: &Gd<Node>, parent: Transform3D, content: &mut SceneContent) {
    let spatial = node.clone().try_cast::<Node3D>().ok();
    content.is_plain &= ["Node3D", "MeshInstance3D"].contains(&node.get_class().to_string().as_str())
        && node.get_script().is_none()
        && node.get_groups().is_empty()
        && spatial.as_ref().is_some_and(|spatial| spatial.is_visible());
    let transform = spatial.map_or(parent, |spatial| parent * spatial.get_transform());
    if let Ok(instance) = node.clone().try_cast::<MeshInstance3D>() {
        content.meshes.extend(mesh_with_materials(&instance).map(|mesh| (mesh, transform)));
    }
    for child in node.get_children().iter_shared() {
        collect(&child, transform, content);
    }
}

/// A MultiMesh has no overrides for single surfaces, so they go into a copy of the mesh.
fn mesh_with_materials(instance: &Gd<MeshInstance3D>) -> Option<Gd<Mesh>> {
    let mesh = instance.get_mesh()?;
    let surfaces = 0..mesh.get_surface_count();
    if surfaces.clone().all(|surface| instance.get_active_material(surface) == mesh.surface_get_material(surface)) {
        return Some(mesh);
    }
    let mut copy = mesh.duplicate_resource();
    for surface in surfaces {
        copy.surface_set_material(surface, instance.get_active_material(surface).as_ref());
    }
    Some(copy)
}
