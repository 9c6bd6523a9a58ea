//! Finds the meshes of an item or a scene, with the settings of their nodes.

use super::CityTheme;
use super::resources::{MeshArt, ThemeResources, id_of};
use crate::runtime::convert::{affine3, stored_properties, vec3};
use crate::runtime::main_thread::is_main_thread;
use city_generator_scene::geometry::Space;
use city_generator_scene::theme::{Model, PlacedMesh, SceneFacts};
use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::{Mesh, MeshInstance3D, MeshLibrary};
use godot::prelude::*;

/// Settings of a mesh's node that a batch takes on as a whole.
const BATCH_SETTINGS: [&str; 11] = [
    "cast_shadow",
    "layers",
    "material_overlay",
    "transparency",
    "gi_mode",
    "gi_lightmap_texel_scale",
    "extra_cull_margin",
    "lod_bias",
    "ignore_occlusion_culling",
    "sorting_offset",
    "sorting_use_aabb_center",
];

/// Settings that depend on where the node stands.
const LONE_SETTINGS: [&str; 6] = [
    "visibility_range_begin",
    "visibility_range_begin_margin",
    "visibility_range_end",
    "visibility_range_end_margin",
    "visibility_range_fade_mode",
    "custom_aabb",
];

/// How the error of a theme that is inside its own scene ends.
pub const HOLDS_ITSELF: &str = "a map node with this very theme, which would draw itself without end. \
                                Remove that node, or give it another theme.";

pub type FoundMesh = (MeshArt, Transform3D);

pub fn model(parts: &[FoundMesh], resources: &mut ThemeResources) -> Model {
    let place = |(art, at): &FoundMesh| PlacedMesh {
        mesh: resources.mesh_index(art),
        transform: affine3(*at),
        stands_alone: art.stands_alone,
        // A far shape is seen by every camera, and at any distance.
        is_replaceable: !art.stands_alone && art.settings.iter().all(|(name, _)| *name != "layers"),
    };
    let bounds = bounds(parts);
    Model {
        meshes: parts.iter().map(place).collect(),
        bounds: [bounds.position, bounds.end()].map(vec3),
        own_shapes: Vec::new(),
    }
}

/// The model of a MeshLibrary's item, with its collision shapes.
pub fn item_model(
    library: &Gd<MeshLibrary>,
    id: i32,
    mesh: Option<FoundMesh>,
    resources: &mut ThemeResources,
) -> Model {
    // Each shape is followed by its transform.
    let listed: Vec<_> = library.get_item_shapes(id).iter_shared().collect();
    let shapes = listed.as_chunks().0.iter().filter_map(|[shape, at]| Some((shape.try_to().ok()?, at.try_to().ok()?)));
    let own_shapes = shapes.map(|(shape, at)| (resources.shape_index(shape), affine3(at))).collect();
    Model { own_shapes, ..model(mesh.as_slice(), resources) }
}

pub fn scene_index(scene: &Gd<PackedScene>, content: &SceneContent, resources: &mut ThemeResources) -> usize {
    // A scene that is packed again is still the same object.
    let id = id_of((scene.instance_id(), scene.get("_bundled").hash_u32()));
    let model = model(&content.meshes, resources);
    resources.scene_index(scene, SceneFacts { id, node_count: content.node_count, has_body: content.has_body, model })
}

pub fn bounds(parts: &[FoundMesh]) -> Aabb {
    parts.iter().map(|(art, at)| *at * art.mesh.get_aabb()).reduce(|all, next| all.merge(next)).unwrap_or_default()
}

pub fn mesh_art(mesh: Gd<Mesh>, settings: Vec<(StringName, Variant)>) -> MeshArt {
    let values: Vec<_> = settings.iter().map(|(name, value)| (name.to_string(), value.hash_u32())).collect();
    let stands_alone = values.iter().any(|(name, _)| LONE_SETTINGS.contains(&name.as_str()));
    MeshArt { id: id_of((mesh.instance_id(), values)), mesh, settings, stands_alone, surfaces: Default::default() }
}

/// The ID and mesh of an item. An error continues a sentence about the piece.
pub fn item(library: Option<&Gd<MeshLibrary>>, name: &GString) -> Result<(i32, Option<FoundMesh>), String> {
    let library = library.ok_or(format!("names item \"{name}\", but there is no MeshLibrary. Set mesh_library."))?;
    let id = [name.clone(), name.strip_edges()].iter().map(|name| library.find_item_by_name(name)).max();
    let id = id.filter(|&id| id >= 0).ok_or_else(|| {
        let names: Vec<_> =
            library.get_item_list().as_slice().iter().take(8).map(|&id| library.get_item_name(id)).collect();
        let names: Vec<_> = names.iter().map(GString::to_string).collect();
        format!("names item \"{name}\", but the MeshLibrary has none of that name. Its first items are {names:?}.")
    })?;
    // As a property, since items have this setting only from Godot 4.4 on. Before, it reads as null.
    let shadow = library.get(&format!("item/{id}/mesh_cast_shadow"));
    let is_set = !shadow.is_nil() && shadow != ShadowCastingSetting::ON.to_variant();
    let settings = if is_set { vec![("cast_shadow".into(), shadow)] } else { Vec::new() };
    Ok((id, library.get_item_mesh(id).map(|mesh| (mesh_art(mesh, settings), library.get_item_mesh_transform(id)))))
}

pub struct SceneContent {
    pub space: Space,
    pub meshes: Vec<FoundMesh>,
    /// Whether the meshes are all there is to it.
    pub is_plain: bool,
    pub node_count: u64,
    pub has_body: bool,
}

/// An error continues a sentence about the piece.
pub fn inspect(scene: &Gd<PackedScene>) -> Result<SceneContent, String> {
    let root = scene.can_instantiate().then(|| scene.instantiate()).flatten();
    let root = root.ok_or("has an empty scene. Give it a saved scene.")?;
    let space = [("Node2D", Space::TwoD), ("Node3D", Space::ThreeD)].into_iter().find(|kind| root.is_class(kind.0));
    let misplaced = || {
        format!("has a scene whose root is a {}, which has no position. Make it a Node2D or Node3D.", root.get_class())
    };
    let content = space.ok_or_else(misplaced).and_then(|(_, space)| {
        let mut content = SceneContent { space, meshes: Vec::new(), is_plain: true, node_count: 0, has_body: false };
        collect(&root, Transform3D::IDENTITY, &mut content).map(|()| content)
    });
    root.free();
    content
}

fn collect(node: &Gd<Node>, parent: Transform3D, content: &mut SceneContent) -> Result<(), String> {
    check_nested_map(node)?;
    let spatial = node.clone().try_cast::<Node3D>().ok();
    content.node_count += 1;
    content.has_body |= node.is_class("PhysicsBody3D") || node.get("use_collision").booleanize();
    content.is_plain &= ["Node3D", "MeshInstance3D"].contains(&node.get_class().to_string().as_str())
        && node.get_script().is_none()
        && node.get_groups().is_empty()
        && spatial.as_ref().is_some_and(|spatial| spatial.is_visible() && spatial.get_visibility_parent().is_empty());
    let transform = spatial.map_or(parent, |spatial| parent * spatial.get_transform());
    if let Ok(instance) = node.clone().try_cast::<MeshInstance3D>() {
        content.is_plain &= (0..instance.get_blend_shape_count()).all(|at| instance.get_blend_shape_value(at) == 0.0);
        content.meshes.extend(instance_art(&instance).map(|art| (art, transform)));
    }
    node.get_children().iter_shared().try_for_each(|child| collect(&child, transform, content))
}

/// Compiling the theme of a map in the scene fails in a known way if it leads back to one that is being compiled.
fn check_nested_map(node: &Gd<Node>) -> Result<(), String> {
    let space = [("CityMap2D", Space::TwoD), ("CityMap3D", Space::ThreeD)].into_iter().find(|map| node.is_class(map.0));
    let theme = space.and_then(|(_, space)| Some((node.get("city_theme").try_to::<Gd<CityTheme>>().ok()?, space)));
    match theme.map(|(theme, space)| theme.bind().compiled(space)) {
        Some(Err(problem)) if problem.ends_with(HOLDS_ITSELF) => Err(format!("holds {HOLDS_ITSELF}")),
        _ => Ok(()),
    }
}

fn instance_art(instance: &Gd<MeshInstance3D>) -> Option<MeshArt> {
    let mut art = mesh_art(instance.get_mesh()?, changed_settings(instance));
    let materials: Vec<_> = (0..art.mesh.get_surface_count()).map(|at| instance.get_active_material(at)).collect();
    // A MultiMesh has no overrides for single surfaces, so they go into a copy of the mesh.
    if materials.iter().zip(0..).any(|(material, at)| *material != art.mesh.surface_get_material(at)) {
        art.mesh = art.mesh.duplicate_resource();
        materials.iter().zip(0..).for_each(|(material, at)| art.mesh.surface_set_material(at, material.as_ref()));
        art.id = id_of((art.id, materials.iter().map(|it| it.as_ref().map(Gd::instance_id)).collect::<Vec<_>>()));
    }
    Some(art)
}

fn changed_settings(instance: &Gd<MeshInstance3D>) -> Vec<(StringName, Variant)> {
    let mut names: Vec<StringName> = BATCH_SETTINGS.into_iter().chain(LONE_SETTINGS).map(StringName::from).collect();
    // Listing these asks the renderer, which makes any other thread wait for the main one.
    if is_main_thread() {
        let stored = stored_properties(&instance.clone().upcast());
        names.extend(stored.into_iter().filter(|name| name.begins_with("instance_shader_parameters/")));
    }
    let untouched = MeshInstance3D::new_alloc();
    let values = names.into_iter().map(|name| (name.clone(), instance.get(&name)));
    let changed = values.filter(|(name, value)| *value != untouched.get(name)).collect();
    untouched.free();
    changed
}
