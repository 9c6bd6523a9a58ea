//! Makes the node for one part of a patch. None of these nodes needs the addon.

use super::look::{CanvasStyle, Look};
use super::space::defer_to_parent;
use super::{collision, far, navigation, relief, solids, tiles};
use crate::runtime::convert::{packed, tint_color, transform2d, transform3d, vector, vector2};
use city_generator_core::{Layout, Point};
use city_generator_scene::patch::{Instance, Meshes, Part, Pose, Sprites, StandingTiles, Tiles};
use godot::builtin::math::ApproxEq;
use godot::classes::base_material_3d::Flags;
use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::multi_mesh::TransformFormat;
use godot::classes::{
    ArrayMesh, Mesh, MeshInstance2D, MultiMesh, MultiMeshInstance3D, PlaneMesh, StandardMaterial3D, TileMapLayer,
};
use godot::obj::IndexEnum;
use godot::prelude::*;

/// The whole node, outside the tree. `None` if the engine cannot make it.
pub fn create(part: &Part, layout: &Layout, look: &Look) -> Option<Gd<Node>> {
    let picture: Gd<Node> = match part {
        Part::Tiles(tiles) => {
            let mut layer = empty_layer(tiles, look);
            tiles::set_all(&mut layer, &tiles.cells);
            return Some(layer.upcast());
        }
        Part::StandingTiles(tiles) => standing_tiles(tiles, look).upcast(),
        Part::Sprites(sprites) => sprite_batch(sprites, look).upcast(),
        Part::Placeholder(block) => super::placeholder::placeholder(block, &look.theme.lookup),
        Part::Meshes(meshes) => return Some(mesh_batch(meshes, look).upcast()),
        Part::Draped(draped) => return Some(relief::draped(draped, look).upcast()),
        Part::Masonry(masonry) => return Some(relief::masonry(masonry, look).upcast()),
        Part::Scene(instance) => return scene(instance, layout, look),
        Part::Navigation(mesh) => return navigation::region(mesh, &look.theme.lookup),
        Part::Body(body) => return Some(collision::whole_body(body, look)),
        Part::Solids(list) => {
            let mut body = collision::empty_body(look);
            solids::add_solids(&mut body, list, layout, look);
            return Some(body);
        }
        Part::Far(shapes) => return Some(far::far_shapes(shapes, look).upcast()),
        // Godot for the web is built without occlusion culling, and would warn of that.
        Part::Occluders(_) if cfg!(target_family = "wasm") => return None,
        Part::Occluders(occluders) => return Some(far::occluders(occluders).upcast()),
    };
    Some(styled(picture, look))
}

/// What a node is called, before any number.
pub fn name(part: &Part) -> &'static str {
    match part {
        Part::Tiles(tiles) => tiles.layer.name(),
        Part::StandingTiles(_) => "Tiles",
        Part::Sprites(_) => "Sprites",
        Part::Meshes(_) => "Meshes",
        Part::Draped(_) => "Slopes",
        Part::Masonry(_) => "Walls",
        Part::Scene(_) => "Scene",
        Part::Placeholder(_) => "Landmark",
        Part::Far(_) => "Far",
        Part::Occluders(_) => "Occluders",
        Part::Body(_) | Part::Solids(_) => "Body",
        Part::Navigation(_) => "Navigation",
    }
}

/// The layer for `tiles`, without its cells.
pub fn empty_layer(tiles: &Tiles, look: &Look) -> Gd<TileMapLayer> {
    let mut layer = new_layer(look);
    layer.set_z_index(tiles.z_index);
    layer.set_y_sort_enabled(tiles.y_sorted);
    styled(layer.upcast(), look).cast()
}

/// Tells a scene which building it stands for.
pub fn set_building_index(node: &mut Gd<Node>, door: Point, layout: &Layout) {
    if let Some(index) = layout.town.as_ref().and_then(|town| town.building_at(door)) {
        node.set_meta("building_index", &(index as i64).to_variant());
    }
}

fn styled(node: Gd<Node>, look: &Look) -> Gd<Node> {
    if look.canvas != CanvasStyle::default() {
        look.canvas.apply(&node);
    }
    node
}

fn new_layer(look: &Look) -> Gd<TileMapLayer> {
    let (mut layer, lookup) = (TileMapLayer::new_alloc(), &look.theme.lookup);
    layer.set_tile_set(look.theme.resources.tile_set.as_ref());
    layer.set_position(vector2(lookup.tile_grid.layer_position(lookup.geometry)));
    defer_to_parent(layer.upcast_mut());
    layer
}

/// The layer hangs in a plain node, which is what is sorted.
fn standing_tiles(tiles: &StandingTiles, look: &Look) -> Gd<Node2D> {
    let mut layer = new_layer(look);
    let in_cells = layer.get_transform();
    layer.set_transform(transform2d(tiles.transform) * in_cells);
    tiles::set_all(&mut layer, &tiles.cells);
    let mut node = Node2D::new_alloc();
    node.set_position(vector2(tiles.position));
    node.set_z_index(tiles.z_index);
    node.set_modulate(tint_color(tiles.tint));
    defer_to_parent(node.upcast_mut());
    node.add_child(&layer);
    node
}

fn sprite_batch(sprites: &Sprites, look: &Look) -> Gd<MeshInstance2D> {
    fn filled<T: godot::meta::PackedElement>(count: usize, value: impl Fn(usize) -> T) -> Variant {
        packed(count, |values| values.iter_mut().enumerate().for_each(|(at, slot)| *slot = value(at))).to_variant()
    }
    let (corners, uvs) = (sprites.corners.as_flattened(), sprites.uvs.as_flattened());
    let mut arrays: [Variant; ArrayType::ENUMERATOR_COUNT] = Default::default();
    let mut set = |kind: ArrayType, values: Variant| arrays[kind.to_index()] = values;
    set(ArrayType::VERTEX, filled(corners.len(), |at| Vector2::from_array(corners[at])));
    set(ArrayType::TEX_UV, filled(uvs.len(), |at| Vector2::from_array(uvs[at])));
    set(ArrayType::COLOR, filled(corners.len(), |at| tint_color(sprites.colors[at / 4])));
    set(ArrayType::INDEX, filled(sprites.colors.len() * 6, |at| (at / 6 * 4 + [0, 0, 1, 3, 2, 2][at % 6]) as i32));
    let mut mesh = ArrayMesh::new_gd();
    // A navigation bake takes a mesh of separate triangles for an obstacle, which a sprite is not. So this is one
    // strip, in which the repeated corners make empty triangles between the pictures.
    mesh.add_surface_from_arrays(PrimitiveType::TRIANGLE_STRIP, &VarArray::from(&arrays));
    let mut node = MeshInstance2D::new_alloc();
    node.set_mesh(&mesh);
    node.set_texture(sprites.texture.map(|index| &look.theme.resources.textures[index]));
    node.set_position(vector2(sprites.position));
    node.set_z_index(sprites.z_index);
    defer_to_parent(node.upcast_mut());
    node
}

fn mesh_batch(meshes: &Meshes, look: &Look) -> Gd<MultiMeshInstance3D> {
    let art = meshes.mesh.map(|index| &look.theme.resources.meshes[index]);
    let mut copies = MultiMesh::new_gd();
    copies.set_transform_format(TransformFormat::TRANSFORM_3D);
    copies.set_use_colors(true);
    match art {
        Some(art) => copies.set_mesh(&art.mesh),
        None => copies.set_mesh(&colored_square()),
    }
    copies.set_instance_count(meshes.copies.len() as i32);
    copies.set_buffer(&PackedFloat32Array::from(meshes.copies.as_flattened().as_flattened()));
    let mut node = MultiMeshInstance3D::new_alloc();
    node.set_multimesh(&copies);
    if meshes.transform != Default::default() {
        node.set_transform(transform3d(meshes.transform));
    }
    art.iter().flat_map(|art| &art.settings).for_each(|(name, value)| node.set(name, value));
    if meshes.is_shadowless {
        node.set_cast_shadows_setting(ShadowCastingSetting::OFF);
    }
    node
}

fn scene(instance: &Instance, layout: &Layout, look: &Look) -> Option<Gd<Node>> {
    let mut node = look.theme.resources.scenes[instance.scene].0.instantiate()?;
    match (instance.pose, node.clone().try_cast::<Node2D>(), node.clone().try_cast::<Node3D>()) {
        (Pose::TwoD { transform, z_index, tint }, Ok(mut node), _) => {
            let own = (node.get_transform(), node.get_z_index(), node.get_modulate());
            node.set_transform(transform2d(transform) * own.0);
            node.set_z_index(z_index + own.1);
            node.set_modulate(tint_color(tint) * own.2);
        }
        (Pose::ThreeD(transform), _, Ok(mut node)) => {
            let own = node.get_transform();
            node.set_transform(transform3d(transform) * own);
            let scale = node.get_scale().abs();
            if !scale.approx_eq(&Vector3::splat(scale.x)) && look.theme.resources.scenes[instance.scene].1.has_body {
                solids::allow_stretching(&node.upcast(), look);
            }
        }
        _ => {}
    }
    if let Some(door) = instance.door {
        set_building_index(&mut node, door, layout);
        node.set_meta(solids::BUILDING_DOOR, &vector(door + layout.origin).to_variant());
    }
    Some(node)
}

pub fn colored_square() -> Gd<Mesh> {
    let mut material = StandardMaterial3D::new_gd();
    material.set_flag(Flags::ALBEDO_FROM_VERTEX_COLOR, true);
    material.set_flag(Flags::SRGB_VERTEX_COLOR, true);
    let mut square = PlaneMesh::new_gd();
    square.set_size(Vector2::ONE);
    square.set_material(&material);
    square.upcast()
}
