//! Reads the triangles of meshes, with the colours that they show.

use crate::runtime::convert::{tint, vec3};
use city_generator_scene::glam::Vec3;
use city_generator_scene::theme::Triangle;
use godot::classes::base_material_3d::{Flags, TextureParam};
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{ArrayMesh, BaseMaterial3D, Image, Mesh};
use godot::obj::IndexEnum;
use godot::prelude::*;
use std::collections::HashMap;

#[derive(Default)]
pub struct TriangleReader {
    /// By texture. Fetching one from the graphics card is slow, and meshes share them.
    images: HashMap<InstanceId, Option<Gd<Image>>>,
}

impl TriangleReader {
    pub fn read(&mut self, mesh: &Gd<Mesh>) -> Vec<Triangle> {
        let kind = |surface| mesh.clone().try_cast::<ArrayMesh>().ok().map(|it| it.surface_get_primitive_type(surface));
        let surfaces =
            (0..mesh.get_surface_count()).filter(|&at| kind(at).is_none_or(|it| it == PrimitiveType::TRIANGLES));
        surfaces.flat_map(|surface| self.read_surface(mesh, surface)).collect()
    }

    fn read_surface(&mut self, mesh: &Gd<Mesh>, surface: i32) -> Vec<Triangle> {
        let arrays = mesh.surface_get_arrays(surface);
        let list = |kind: ArrayType| arrays.get(kind.to_index()).unwrap_or_default();
        let points: PackedVector3Array = list(ArrayType::VERTEX).try_to().unwrap_or_default();
        let colors: PackedColorArray = list(ArrayType::COLOR).try_to().unwrap_or_default();
        let uvs: PackedVector2Array = list(ArrayType::TEX_UV).try_to().unwrap_or_default();
        let indices: PackedInt32Array = list(ArrayType::INDEX).try_to().unwrap_or_default();
        let (points, colors, uvs) = (points.as_slice(), colors.as_slice(), uvs.as_slice());
        let order: Vec<usize> = match indices.as_slice() {
            [] => (0..points.len()).collect(),
            indices => indices.iter().map(|&index| index as usize).collect(),
        };
        // What a shader paints cannot be known, so it is taken to show the colours of the vertices.
        let material = mesh.surface_get_material(surface).and_then(|it| it.try_cast::<BaseMaterial3D>().ok());
        let albedo = material.as_ref().map_or(Color::WHITE, |material| material.get_albedo());
        let shows_colors = material.as_ref().is_none_or(|it| it.get_flag(Flags::ALBEDO_FROM_VERTEX_COLOR));
        let is_linear = material.as_ref().is_some_and(|it| !it.get_flag(Flags::SRGB_VERTEX_COLOR));
        let image = material.and_then(|material| self.image_of(&material));
        let triangle = |&at: &[usize; 3]| {
            let own = colors.get(at[0]).filter(|_| shows_colors).copied().unwrap_or(Color::WHITE);
            let uv = at.iter().filter_map(|&index| uvs.get(index).copied()).sum::<Vector2>() / 3.0;
            let painted = image.as_ref().map_or(Color::WHITE, |image| pixel_at(image, uv));
            let color = tint(albedo * painted * if is_linear { own.linear_to_srgb() } else { own }).truncate();
            let [a, b, c] = at.map(|index| points.get(index).copied().map(vec3));
            Some(Triangle { corners: [a?, b?, c?], color: color.min(Vec3::ONE) })
        };
        order.as_chunks().0.iter().filter_map(triangle).collect()
    }

    fn image_of(&mut self, material: &Gd<BaseMaterial3D>) -> Option<Gd<Image>> {
        let texture = material.get_texture(TextureParam::ALBEDO)?;
        let read = || {
            let mut image = texture.get_image().filter(|image| !image.is_empty())?.duplicate_resource();
            (!image.is_compressed() || image.decompress() == godot::global::Error::OK).then_some(image)
        };
        self.images.entry(texture.instance_id()).or_insert_with(read).clone()
    }
}

fn pixel_at(image: &Gd<Image>, uv: Vector2) -> Color {
    let along = |share: f32, side: i32| ((share * side as f32) as i32).rem_euclid(side);
    image.get_pixel(along(uv.x, image.get_width()), along(uv.y, image.get_height()))
}
