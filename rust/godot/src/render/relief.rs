//! The meshes that are made for hills: a theme's ground bent over the cells, and walls of stone.

use super::look::Look;
use super::parts::colored_square;
use super::surface::{mesh_of, read_surfaces, with_materials};
use crate::runtime::convert::packed;
use city_generator_core::Point;
use city_generator_core::grid::rng::{Key, Stage};
use city_generator_scene::relief::{Draped, Masonry};
use godot::classes::base_material_3d::TextureParam;
use godot::classes::image::Format;
use godot::classes::{Image, ImageTexture, Material, MeshInstance3D, StandardMaterial3D};
use godot::prelude::*;

pub fn draped(draped: &Draped, look: &Look) -> Gd<MeshInstance3D> {
    let art = draped.mesh.map(|index| &look.theme.resources.meshes[index]);
    let flat = art.map_or_else(colored_square, |art| art.mesh.clone());
    // Reading a mesh waits for the graphics card, so it is done once.
    let unshared = Default::default();
    let surfaces = art.map_or(&unshared, |art| &art.surfaces).get_or_init(|| read_surfaces(&flat));
    let mut node = MeshInstance3D::new_alloc();
    node.set_mesh(&mesh_of(with_materials(surfaces.iter().map(|surface| surface.bent(&draped.copies)), &flat)));
    // A range of visibility is meant for one piece, and would hide a whole square of ground.
    let settings = art.iter().flat_map(|art| &art.settings);
    let is_shared = |name: &StringName| !name.begins_with("visibility_range") && !name.begins_with("custom_aabb");
    settings.filter(|(name, _)| is_shared(name)).for_each(|(name, value)| node.set(name, value));
    node
}

pub fn masonry(masonry: &Masonry, look: &Look) -> Gd<MeshInstance3D> {
    let material = look.theme.resources.wall_material.get_or_init(stone);
    let mut node = MeshInstance3D::new_alloc();
    node.set_mesh(&mesh_of([(masonry.to_triangles(), Some(material.clone()))]));
    node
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
