//! Merges batches into single meshes with a second UV set, which is what a `LightmapGI` takes.

use super::look::Look;
use super::parts::colored_square;
use super::surface::{Surface, mesh_of, read_surfaces, with_materials};
use city_generator_scene::glam::{Affine3A, Vec2, Vec4};
use city_generator_scene::patch::{Part, pose_in};
use city_generator_scene::triangles::Triangles;
use godot::classes::{Mesh, MeshInstance3D, Os};
use godot::prelude::*;
use std::collections::HashMap;

/// The side of each piece's square in a lightmap.
const TEXELS: i32 = 24;

pub struct Merger<'a> {
    look: &'a Look,
    /// By the index of the theme's mesh.
    unwrapped: HashMap<Option<usize>, Vec<Surface>>,
}

impl<'a> Merger<'a> {
    pub fn new(look: &'a Look) -> Self {
        Self { look, unwrapped: HashMap::new() }
    }

    /// Takes the batches out of `parts`. One whose node has settings of its own stays.
    pub fn merge(&mut self, parts: &mut Vec<Part>) -> Option<Gd<Node>> {
        let is_plain =
            |mesh: Option<usize>| mesh.is_none_or(|it| self.look.theme.resources.meshes[it].settings.is_empty());
        let counted = |part: &Part| match part {
            Part::Meshes(it) if is_plain(it.mesh) => Some((it.mesh, it.copies.len())),
            Part::Draped(it) if is_plain(it.mesh) => Some((it.mesh, it.copies.len())),
            _ => None,
        };
        let taken: Vec<_> = parts
            .extract_if(.., |part| counted(part).is_some())
            .filter_map(|part| Some((counted(&part)?, part)))
            .collect();
        let side = (taken.iter().map(|it| it.0.1).sum::<usize>() as f32).sqrt().ceil() as usize;
        let (mut merged, mut square) = (Vec::<Surface>::new(), 0);
        for ((mesh, count), part) in taken {
            for (source, material) in self.surfaces(mesh) {
                let found = merged.iter().position(|(all, own)| own == material && all.has_lists_of(source));
                let index = found.unwrap_or(merged.len());
                merged.extend(found.is_none().then(|| (Triangles::default(), material.clone())));
                for copy in 0..count {
                    let (all, corner) = (
                        &mut merged[index].0,
                        Vec2::new(((square + copy) % side) as f32, ((square + copy) / side) as f32),
                    );
                    let first = all.second_uvs.len();
                    add_copy(all, source, &part, copy);
                    all.second_uvs[first..].iter_mut().for_each(|uv| *uv = (corner + 0.04 + *uv * 0.92) / side as f32);
                }
            }
            square += count;
        }
        (!merged.is_empty()).then(|| {
            let (mut node, mut mesh) = (MeshInstance3D::new_alloc(), mesh_of(merged));
            mesh.set_lightmap_size_hint(Vector2i::splat(side as i32 * TEXELS));
            node.set_mesh(&mesh);
            node.upcast()
        })
    }

    fn surfaces(&mut self, index: Option<usize>) -> &[Surface] {
        let mesh = || index.map_or_else(colored_square, |index| self.look.theme.resources.meshes[index].mesh.clone());
        self.unwrapped.entry(index).or_insert_with(|| unwrapped(&mesh()))
    }
}

fn add_copy(all: &mut Triangles, source: &Triangles, part: &Part, copy: usize) {
    match part {
        Part::Meshes(it) => {
            let (first, pose) = (all.normals.len(), it.transform * pose_in(it.copies[copy].as_flattened()));
            all.add_copy(source, pose, it.copies[copy][3].into());
            // A batch stretches the normals with the piece, and a stretched roof has to keep its shade.
            let stretched = source.normals.iter().map(|&normal| pose.transform_vector3(normal).normalize_or(normal));
            all.normals.splice(first.., stretched);
        }
        Part::Draped(it) => all.add_copy(&source.bent(&it.copies[copy..=copy]), Affine3A::IDENTITY, Vec4::ONE),
        _ => {}
    }
}

/// A shader may keep data of its own in the second UV set. That moves to `CUSTOM0`, whose third number is then 1.
fn unwrapped(mesh: &Gd<Mesh>) -> Vec<Surface> {
    let mut surfaces: Vec<_> =
        with_materials(read_surfaces(mesh), mesh).filter(|it| !it.0.indices.is_empty()).collect();
    for (triangles, _) in surfaces.iter_mut().filter(|it| it.1.as_ref().is_some_and(|it| it.is_class("ShaderMaterial")))
    {
        triangles.custom = triangles.second_uvs.drain(..).map(|uv| uv.extend(1.0).extend(0.0)).collect();
    }
    // Only the editor's build can unwrap, and only that can bake light.
    if surfaces.iter().all(|it| !it.0.second_uvs.is_empty()) || !Os::singleton().has_feature("editor") {
        return surfaces;
    }
    // The engine adds vertices and drops custom data, so each vertex takes its number along as its UV.
    let numbered = |(it, _): &Surface| {
        let uvs = (0..it.positions.len()).map(|number| Vec2::splat(number as f32)).collect();
        let normals =
            if it.normals.is_empty() { vec![Default::default(); it.positions.len()] } else { it.normals.clone() };
        (
            Triangles {
                positions: it.positions.clone(),
                normals,
                uvs,
                indices: it.indices.clone(),
                ..Default::default()
            },
            None,
        )
    };
    let (mut carrier, size) = (mesh_of(surfaces.iter().map(numbered)), mesh.get_aabb().longest_axis_size());
    if size > 0.0
        && carrier.call("lightmap_unwrap", vslice![Transform3D::IDENTITY, size / TEXELS as f32]) == 0.to_variant()
    {
        for ((own, _), found) in surfaces.iter_mut().zip(read_surfaces(&carrier.upcast())) {
            own.second_uvs.clear();
            let numbers: Vec<_> = found.uvs.iter().map(|number| number.x.round() as u32).collect();
            let unwrapped = Triangles { indices: found.indices, second_uvs: found.second_uvs, ..Triangles::default() };
            let source = std::mem::replace(own, unwrapped);
            own.add_vertices(&source, &numbers);
        }
    }
    surfaces
}
