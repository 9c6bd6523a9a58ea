//! A map as a glTF file.
//!
//! glTF has no colour for each copy of a mesh, and no shaders. So the copies of a building, and of all else in a patch,
//! are merged into one mesh, with their colours in its vertices.

use super::look::Look;
use super::parts;
use super::space::on_ground;
use super::surface::{Surface, mesh_of, read_surfaces, with_materials};
use crate::runtime::convert::{tint, tint_color, vec3};
use city_generator_core::{Error, Result};
use city_generator_scene::geometry::middle;
use city_generator_scene::glam::{Affine3A, Vec4};
use city_generator_scene::patch::{Part, parts_of_building, parts_without_buildings, pose_in};
use city_generator_scene::placing::PatchedLayout;
use city_generator_scene::triangles::Triangles;
use godot::classes::base_material_3d::{Feature, Flags};
use godot::classes::{BaseMaterial3D, GltfDocument, GltfState, Material, MeshInstance3D, StandardMaterial3D};
use godot::global::Error as Outcome;
use godot::prelude::*;
use std::collections::HashMap;

/// The engine's exporter holds several copies of each, so more would take gigabytes.
const MOST_VERTICES: usize = 10_000_000;
/// The metadata in which a material that glTF cannot hold names one that it can.
const STAND_IN: &str = "export_material";

/// Fails before it writes if the map is too large. The outcome is that of the engine's exporter.
pub fn save_gltf(map: &PatchedLayout, look: &Look, path: &GString) -> Result<Outcome> {
    let mut merger = Merger { map, look, sources: HashMap::new(), materials: HashMap::new() };
    merger.check_size()?;
    let root = merger.scene();
    let (mut document, state) = (GltfDocument::new_gd(), GltfState::new_gd());
    let mut outcome = document.append_from_scene(&root, &state);
    if outcome == Outcome::OK {
        outcome = document.write_to_filesystem(&state, path);
    }
    root.free();
    Ok(outcome)
}

struct Merger<'a> {
    map: &'a PatchedLayout,
    look: &'a Look,
    /// By the index of the theme's mesh.
    sources: HashMap<Option<usize>, Vec<Source>>,
    /// What is exported for each of the theme's materials.
    materials: HashMap<Option<InstanceId>, Gd<Material>>,
}

/// A surface of one of the theme's meshes, and the material that is exported for it.
struct Source {
    triangles: Triangles,
    material: Gd<Material>,
    coloring: Coloring,
}

/// How a material reads the colours of vertices.
#[derive(Clone, Copy, PartialEq)]
enum Coloring {
    Unused,
    Linear,
    Srgb,
    /// A shader may keep anything in the alpha.
    OpaqueSrgb,
}

impl Merger<'_> {
    fn check_size(&mut self) -> Result<()> {
        let (map, lookup, mut count) = (self.map, &self.look.theme.lookup, 0);
        for patch in map.patches() {
            let buildings = patch.buildings().filter(|building| patch.rect.contains(building.door));
            let standing = buildings.flat_map(|building| parts_of_building(&map.layout, building, lookup));
            for part in parts_without_buildings(patch, lookup).into_iter().chain(standing) {
                let (mesh, copies) = match part {
                    Part::Meshes(meshes) => (meshes.mesh, meshes.copies.len()),
                    Part::Draped(draped) => (draped.mesh, draped.copies.len()),
                    _ => continue,
                };
                count += copies * self.sources(mesh).iter().map(|it| it.triangles.positions.len()).sum::<usize>();
            }
            if count > MOST_VERTICES {
                let area = map.area();
                return Err(Error::new(format!(
                    "{}×{} cells have more than {MOST_VERTICES} vertices, which is too many to export. Pass a smaller \
                     region.",
                    area.width, area.height
                )));
            }
        }
        Ok(())
    }

    fn scene(&mut self) -> Gd<Node> {
        let (map, lookup) = (self.map, &self.look.theme.lookup);
        let [mut root, mut ground, mut buildings] = ["City", "Ground", "Buildings"].map(|name| {
            let mut group = Node3D::new_alloc().upcast::<Node>();
            group.set_name(name);
            group
        });
        for patch in map.patches() {
            let name = format!("Patch_{}_{}", patch.key.column, patch.key.row);
            let position = on_ground(lookup.geometry.to_position(middle(patch.rect)));
            ground.add_child(&self.node(&name, position, parts_without_buildings(patch, lookup)));
        }
        if let Some(town) = &map.layout.town {
            for (index, building) in (0..).zip(&town.buildings).filter(|(_, it)| map.area().contains(it.door)) {
                let name = format!("{}_{index}", town.type_names[usize::from(building.kind)]);
                let position = on_ground(lookup.geometry.to_position(middle(building.rect)));
                let mut node = self.node(&name, position, parts_of_building(&map.layout, building, lookup));
                let extras = vdict! {
                    "building_index" => index as i64,
                    "type" => town.type_names[usize::from(building.kind)].as_str(),
                    "floors" => i64::from(building.floors),
                };
                node.set_meta("extras", &extras.to_variant());
                buildings.add_child(&node);
            }
        }
        [ground, buildings].iter().for_each(|group| root.add_child(group));
        // In the editor, the exporter leaves out what has no owner.
        for mut node in root.find_children_ex("*").owned(false).done().iter_shared() {
            node.set_owner(&root);
        }
        root
    }

    /// One mesh round `position`. What is not a batch, such as a user's scene, becomes its child.
    fn node(&mut self, name: &str, position: Vector3, parts: Vec<Part>) -> Gd<Node> {
        let (mut merged, mut children, shift) = (Vec::new(), Vec::new(), Affine3A::from_translation(-vec3(position)));
        for part in parts {
            match part {
                Part::Meshes(meshes) => self.merge(&mut merged, meshes.mesh, |all, source| {
                    for copy @ &[.., color] in &meshes.copies {
                        all.add_copy(source, shift * meshes.transform * pose_in(copy.as_flattened()), color.into());
                    }
                }),
                Part::Draped(draped) => self.merge(&mut merged, draped.mesh, |all, source| {
                    all.add_copy(&source.bent(&draped.copies), shift, Vec4::ONE);
                }),
                _ => children.extend(parts::create(&part, &self.map.layout, self.look)),
            }
        }
        let mut node = if merged.is_empty() {
            Node3D::new_alloc()
        } else {
            let (mut node, mut mesh) = (MeshInstance3D::new_alloc(), mesh_of(merged));
            mesh.set_name(name);
            node.set_mesh(&mesh);
            node.upcast()
        };
        node.set_name(name);
        node.set_position(position);
        for (child, number) in children.into_iter().zip(0..) {
            let mut child = child.cast::<Node3D>();
            let (local, own_name) = (child.get_position() - position, child.get_name());
            child.set_position(local);
            child.set_name(&format!("{name}_{own_name}{number}"));
            node.add_child(&child);
        }
        node.upcast()
    }

    /// `add` puts the copies of one surface of `mesh` into a surface that has the same material.
    fn merge(&mut self, merged: &mut Vec<Surface>, mesh: Option<usize>, add: impl Fn(&mut Triangles, &Triangles)) {
        for Source { triangles, material, coloring } in self.sources(mesh) {
            let fits = |(all, own): &Surface| own.as_ref() == Some(material) && all.has_lists_of(triangles);
            let index = merged.iter().position(fits).unwrap_or_else(|| {
                merged.push((Triangles::default(), Some(material.clone())));
                merged.len() - 1
            });
            let all = &mut merged[index].0;
            let first = all.colors.len();
            add(all, triangles);
            let added = all.colors.split_off(first);
            all.colors.extend(added.into_iter().filter_map(|color| coloring.exported(color)));
        }
    }

    fn sources(&mut self, index: Option<usize>) -> &[Source] {
        let (meshes, materials) = (&self.look.theme.resources.meshes, &mut self.materials);
        self.sources.entry(index).or_insert_with(|| {
            let mesh = index.map_or_else(parts::colored_square, |index| meshes[index].mesh.clone());
            let surfaces = with_materials(read_surfaces(&mesh), &mesh).filter(|it| !it.0.indices.is_empty());
            surfaces.map(|surface| exportable(surface, materials)).collect()
        })
    }
}

/// Gives a surface a material that glTF can hold, and drops the lists that this does not read.
fn exportable((mut triangles, original): Surface, known: &mut HashMap<Option<InstanceId>, Gd<Material>>) -> Source {
    let stand_in =
        original.as_ref().filter(|it| it.has_meta(STAND_IN)).and_then(|it| it.get_meta(STAND_IN).try_to().ok());
    let own = original.clone().and_then(|it| it.try_cast::<BaseMaterial3D>().ok());
    let standard: Option<Gd<BaseMaterial3D>> = stand_in.or(own.clone());
    let coloring = match &standard {
        None if original.is_none() => Coloring::Unused,
        Some(it) if !it.get_flag(Flags::ALBEDO_FROM_VERTEX_COLOR) && standard == own => Coloring::Unused,
        Some(it) if standard == own && it.get_flag(Flags::SRGB_VERTEX_COLOR) => Coloring::Srgb,
        Some(_) if standard == own => Coloring::Linear,
        _ => Coloring::OpaqueSrgb,
    };
    if standard.as_ref().is_none_or(|it| !it.get_feature(Feature::NORMAL_MAPPING)) {
        triangles.tangents.clear();
    }
    if own.is_none() && standard.is_none() {
        (triangles.uvs, triangles.second_uvs) = Default::default();
    }
    let plain = || StandardMaterial3D::new_gd().upcast();
    let material =
        known.entry(original.map(|it| it.instance_id())).or_insert_with(|| standard.map_or_else(plain, Gd::upcast));
    Source { triangles, material: material.clone(), coloring }
}

impl Coloring {
    /// glTF's colours are linear.
    fn exported(self, color: Vec4) -> Option<Vec4> {
        let linear = match self {
            Self::Unused => return None,
            Self::Linear => color,
            Self::Srgb => tint(tint_color(color).srgb_to_linear()),
            Self::OpaqueSrgb => tint(tint_color(color).srgb_to_linear()).with_w(1.0),
        };
        // A mesh rounds its colours down to 255ths.
        Some((linear + 0.5 / 255.0).clamp(Vec4::ZERO, Vec4::ONE))
    }
}
