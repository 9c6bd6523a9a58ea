//! Between a mesh and its triangles as plain data.

use crate::runtime::convert::{column, tint, tint_color, vec2, vec3, vector2, vector3};
use city_generator_scene::glam::{Vec3, Vec4};
use city_generator_scene::triangles::Triangles;
use godot::classes::mesh::{ArrayCustomFormat, ArrayFormat, ArrayType, PrimitiveType};
use godot::classes::{ArrayMesh, Material, Mesh};
use godot::meta::PackedElement;
use godot::obj::{EngineBitfield, IndexEnum};
use godot::prelude::*;

pub type Surface = (Triangles, Option<Gd<Material>>);

/// One for each surface of the mesh. Lines and points give no triangles.
pub fn read_surfaces(mesh: &Gd<Mesh>) -> Vec<Triangles> {
    fn list<T: PackedElement, U>(arrays: &VarArray, kind: ArrayType, convert: impl Fn(T) -> U) -> Vec<U>
    where
        PackedArray<T>: FromGodot,
    {
        let values = arrays.get(kind.to_index()).and_then(|values| values.try_to::<PackedArray<T>>().ok());
        values.unwrap_or_default().to_vec().into_iter().map(convert).collect()
    }
    let read = |surface: i32| {
        let kind = mesh.clone().try_cast::<ArrayMesh>().map(|mesh| mesh.surface_get_primitive_type(surface));
        let arrays = mesh.surface_get_arrays(surface);
        let positions = list(&arrays, ArrayType::VERTEX, vec3);
        let mut indices = list(&arrays, ArrayType::INDEX, |index: i32| index as u32);
        if indices.is_empty() {
            indices.extend(0..positions.len() as u32);
        }
        match kind.unwrap_or(PrimitiveType::TRIANGLES) {
            PrimitiveType::TRIANGLES => {}
            PrimitiveType::TRIANGLE_STRIP => {
                let strip = indices.windows(3).zip([[0, 1, 2], [1, 0, 2]].into_iter().cycle());
                indices = strip.flat_map(|(triangle, order)| order.map(|at| triangle[at])).collect();
            }
            _ => indices.clear(),
        }
        let found = Triangles {
            normals: list(&arrays, ArrayType::NORMAL, vec3),
            tangents: list(&arrays, ArrayType::TANGENT, |it: f32| it).chunks_exact(4).map(Vec4::from_slice).collect(),
            colors: list(&arrays, ArrayType::COLOR, tint),
            uvs: list(&arrays, ArrayType::TEX_UV, vec2),
            second_uvs: list(&arrays, ArrayType::TEX_UV2, vec2),
            custom: Vec::new(),
            positions,
            indices,
        };
        if found.is_whole() { found } else { Triangles::default() }
    };
    (0..mesh.get_surface_count()).map(read).collect()
}

/// Pairs what was made from the surfaces of `mesh` with their materials.
pub fn with_materials(
    triangles: impl IntoIterator<Item = Triangles>,
    mesh: &Gd<Mesh>,
) -> impl Iterator<Item = Surface> {
    triangles.into_iter().zip((0..mesh.get_surface_count()).map(|index| mesh.surface_get_material(index)))
}

/// Surfaces without a triangle are left out.
pub fn mesh_of(surfaces: impl IntoIterator<Item = Surface>) -> Gd<ArrayMesh> {
    let mut mesh = ArrayMesh::new_gd();
    for (index, (triangles, material)) in (0..).zip(surfaces.into_iter().filter(|it| !it.0.indices.is_empty())) {
        let format = (ArrayCustomFormat::RGBA_FLOAT.ord() as u64) << ArrayFormat::CUSTOM0_SHIFT.ord();
        let flags = ArrayFormat::from_ord(if triangles.custom.is_empty() { 0 } else { format });
        mesh.add_surface_from_arrays_ex(PrimitiveType::TRIANGLES, &arrays(&triangles)).flags(flags).done();
        mesh.surface_set_material(index, material.as_ref());
    }
    mesh
}

pub fn vectors(list: &[Vec3]) -> PackedVector3Array {
    column(list, |&it| [vector3(it)])
}

fn arrays(triangles: &Triangles) -> VarArray {
    let mut arrays: [Variant; ArrayType::ENUMERATOR_COUNT] = Default::default();
    let mut set = |kind: ArrayType, count: usize, values: Variant| {
        arrays[kind.to_index()] = if count > 0 { values } else { Variant::nil() };
    };
    let Triangles { positions, normals, tangents, colors, uvs, second_uvs, custom, indices } = triangles;
    set(ArrayType::CUSTOM0, custom.len(), column(custom, Vec4::to_array).to_variant());
    set(ArrayType::VERTEX, positions.len(), vectors(positions).to_variant());
    set(ArrayType::NORMAL, normals.len(), vectors(normals).to_variant());
    set(ArrayType::TANGENT, tangents.len(), column(tangents, Vec4::to_array).to_variant());
    set(ArrayType::COLOR, colors.len(), column(colors, |&color| [tint_color(color)]).to_variant());
    set(ArrayType::TEX_UV, uvs.len(), column(uvs, |&uv| [vector2(uv)]).to_variant());
    set(ArrayType::TEX_UV2, second_uvs.len(), column(second_uvs, |&uv| [vector2(uv)]).to_variant());
    set(ArrayType::INDEX, indices.len(), column(indices, |&index| [index as i32]).to_variant());
    VarArray::from(&arrays)
}
