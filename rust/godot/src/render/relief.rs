//! The meshes that are made for hills: a theme's ground bent over the cells, and walls of stone.

use super::look::Look;
use super::parts::colored_square;
use crate::runtime::convert::{column, packed, tint, tint_color, vec2, vec3, vector2};
use city_generator_core::Point;
use city_generator_core::rng::{Key, Stage};
use city_generator_scene::glam::{Vec3, Vec4};
use city_generator_scene::relief::{Draped, Masonry, Triangles};
use godot::classes::base_material_3d::TextureParam;
use godot::classes::image::Format;
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{ArrayMesh, Image, ImageTexture, Material, Mesh, MeshInstance3D, StandardMaterial3D};
use godot::meta::PackedElement;
use godot::obj::IndexEnum;
use godot::prelude::*;

pub fn draped(draped: &Draped, look: &Look) -> Gd<MeshInstance3D> {
    let art = draped.mesh.map(|index| &look.theme.resources.meshes[index]);
    let flat = art.map_or_else(colored_square, |art| art.mesh.clone());
    // Reading a mesh waits for the graphics card, so it is done once.
    let unshared = Default::default();
    let surfaces = art.map_or(&unshared, |art| &art.surfaces).get_or_init(|| read_surfaces(&flat));
    let mut mesh = ArrayMesh::new_gd();
    for (surface, index) in surfaces.iter().zip(0..flat.get_surface_count()) {
        add_surface(&mut mesh, &surface.bent(&draped.copies), flat.surface_get_material(index));
    }
    let mut node = MeshInstance3D::new_alloc();
    node.set_mesh(&mesh);
    // A range of visibility is meant for one piece, and would hide a whole square of ground.
    let settings = art.iter().flat_map(|art| &art.settings);
    let is_shared = |name: &StringName| !name.begins_with("visibility_range") && !name.begins_with("custom_aabb");
    settings.filter(|(name, _)| is_shared(name)).for_each(|(name, value)| node.set(name, value));
    node
}

pub fn masonry(masonry: &Masonry, look: &Look) -> Gd<MeshInstance3D> {
    let mut mesh = ArrayMesh::new_gd();
    let material = look.theme.resources.wall_material.get_or_init(stone);
    add_surface(&mut mesh, &masonry.to_triangles(), Some(material.clone()));
    let mut node = MeshInstance3D::new_alloc();
    node.set_mesh(&mesh);
    node
}

pub fn vectors(list: &[Vec3]) -> PackedVector3Array {
    column(list, |it| [Vector3::from_array(it.to_array())])
}

/// A surface of lines or points has no triangles.
fn read_surfaces(mesh: &Gd<Mesh>) -> Vec<Triangles> {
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
            positions,
            indices,
        };
        if found.is_whole() { found } else { Triangles::default() }
    };
    (0..mesh.get_surface_count()).map(read).collect()
}

fn add_surface(mesh: &mut Gd<ArrayMesh>, surface: &Triangles, material: Option<Gd<Material>>) {
    if surface.indices.is_empty() {
        return;
    }
    let mut arrays: [Variant; ArrayType::ENUMERATOR_COUNT] = Default::default();
    let mut set = |kind: ArrayType, count: usize, values: Variant| {
        arrays[kind.to_index()] = if count > 0 { values } else { Variant::nil() };
    };
    let Triangles { positions, normals, tangents, colors, uvs, second_uvs, indices } = surface;
    set(ArrayType::VERTEX, positions.len(), vectors(positions).to_variant());
    set(ArrayType::NORMAL, normals.len(), vectors(normals).to_variant());
    set(ArrayType::TANGENT, tangents.len(), column(tangents, Vec4::to_array).to_variant());
    set(ArrayType::COLOR, colors.len(), column(colors, |&color| [tint_color(color)]).to_variant());
    set(ArrayType::TEX_UV, uvs.len(), column(uvs, |&uv| [vector2(uv)]).to_variant());
    set(ArrayType::TEX_UV2, second_uvs.len(), column(second_uvs, |&uv| [vector2(uv)]).to_variant());
    set(ArrayType::INDEX, indices.len(), column(indices, |&index| [index as i32]).to_variant());
    let index = mesh.get_surface_count();
    mesh.add_surface_from_arrays(PrimitiveType::TRIANGLES, &VarArray::from(&arrays));
    mesh.surface_set_material(index, material.as_ref());
}

/// Courses of stones, a cell wide and a cell high.
fn stone() -> Gd<Material> {
    const SIDE: i32 = 256;
    const STONE: Point = Point::new(32, 16);
    let key = Key::new(0, Stage::Art);
    let pixels = packed((SIDE * SIDE * 3) as usize, |bytes: &mut [u8]| {
        for (pixel, index) in bytes.chunks_exact_mut(3).zip(0..) {
            let (y, course) = (index / SIDE, index / SIDE / STONE.y);
            let x = (index + course % 2 * STONE.x / 2 + key.with(course.into()).below(8) as i32) % SIDE;
            let is_joint = x % STONE.x == 0 || y % STONE.y == 0;
            let shade = if is_joint { 74 } else { 90 + key.at(Point::new(x / STONE.x, course)).below(16) };
            pixel.copy_from_slice(&[168, 158, 142].map(|channel| (channel * shade / 100) as u8));
        }
    });
    let texture = Image::create_from_data(SIDE, SIDE, false, Format::RGB8, &pixels).and_then(|mut image| {
        image.generate_mipmaps();
        ImageTexture::create_from_image(&image)
    });
    let mut material = StandardMaterial3D::new_gd();
    texture.iter().for_each(|texture| material.set_texture(TextureParam::ALBEDO, texture));
    material.upcast()
}
