//! Reads the pixels of textures and the triangles of meshes.

use city_generator_scene::proposal::{Bitmap, Model, Surface, Vertex};
use godot::classes::base_material_3d::{Flags, TextureParam};
use godot::classes::image::Format;
use godot::classes::mesh::ArrayType;
use godot::classes::{AtlasTexture, BaseMaterial3D, Mesh, Texture2D};
use godot::global::Error;
use godot::obj::IndexEnum;
use godot::prelude::*;
use std::collections::HashMap;
use std::rc::Rc;

/// An AtlasTexture may be its own atlas by way of another.
const MOST_NESTING: usize = 8;
const LONGEST_SPRITE: f32 = 4096.0;

/// Reading a texture back from the graphics card is slow, and hundreds of sprites share one.
#[derive(Default)]
pub struct Looks(HashMap<InstanceId, Rc<Bitmap>>);

impl Looks {
    /// Blank if its pixels cannot be read.
    pub fn bitmap(&mut self, texture: &Gd<Texture2D>) -> Rc<Bitmap> {
        self.nested_bitmap(texture, MOST_NESTING).unwrap_or_default()
    }

    fn nested_bitmap(&mut self, texture: &Gd<Texture2D>, levels_left: usize) -> Option<Rc<Bitmap>> {
        let Ok(part) = texture.clone().try_cast::<AtlasTexture>() else {
            let read = || Rc::new(pixels(texture).unwrap_or_default());
            return Some(self.0.entry(texture.instance_id()).or_insert_with(read).clone());
        };
        let whole = self.nested_bitmap(&part.get_atlas()?, levels_left.checked_sub(1)?)?;
        let (region, margin) = (part.get_region(), part.get_margin());
        if !region.has_area() {
            return Some(whole);
        }
        let [corner, start, end] = [region.position - margin.position, region.position, region.end()]
            .map(|point| [point.x, point.y].map(|at| i64::from(at as i32)));
        let size = (region.size + margin.size).to_array().map(|side| side.min(LONGEST_SPRITE) as usize);
        Some(Rc::new(whole.cut(corner, size, [start[0]..end[0], start[1]..end[1]])))
    }

    pub fn model(&mut self, parts: &[(Gd<Mesh>, Transform3D)]) -> Model {
        let bounds = parts.iter().map(|(mesh, at)| *at * mesh.get_aabb()).reduce(|all, next| all.merge(next));
        let Aabb { position, size } = bounds.unwrap_or_default();
        let mut model = Model { start: position.to_array(), size: size.to_array(), surfaces: Vec::new() };
        if size.y < model.width() {
            for (mesh, at) in parts {
                model.surfaces.extend((0..mesh.get_surface_count()).filter_map(|index| self.surface(mesh, index, *at)));
            }
        }
        model
    }

    fn surface(&mut self, mesh: &Gd<Mesh>, index: i32, at: Transform3D) -> Option<Surface> {
        let arrays = mesh.surface_get_arrays(index);
        let array = |kind: ArrayType| arrays.get(kind.to_index()).unwrap_or_default();
        let positions: PackedVector3Array = array(ArrayType::VERTEX).try_to().ok()?;
        let uvs: PackedVector2Array = array(ArrayType::TEX_UV).try_to().unwrap_or_default();
        let material = mesh.surface_get_material(index).and_then(|it| it.try_cast::<BaseMaterial3D>().ok());
        let has_colors = material.as_ref().is_none_or(|it| it.get_flag(Flags::ALBEDO_FROM_VERTEX_COLOR));
        let colors: PackedColorArray = array(ArrayType::COLOR).try_to().ok().filter(|_| has_colors).unwrap_or_default();
        let albedo = material.as_ref().map_or(Color::WHITE, |it| it.get_albedo());
        let (positions, uvs, colors) = (positions.as_slice(), uvs.as_slice(), colors.as_slice());
        let vertex = |number: i32| {
            let color = albedo * colors.get(number as usize).copied().unwrap_or(Color::WHITE);
            Some(Vertex {
                position: (at * *positions.get(number as usize)?).to_array(),
                uv: uvs.get(number as usize).map_or([0.0; 2], |uv| uv.to_array()),
                color: [color.r, color.g, color.b],
            })
        };
        let order = array(ArrayType::INDEX).try_to::<PackedInt32Array>().map(|order| order.to_vec());
        let order = order.unwrap_or_else(|_| (0..positions.len() as i32).collect());
        let triangles = order.chunks_exact(3).filter_map(|it| Some([vertex(it[0])?, vertex(it[1])?, vertex(it[2])?]));
        let texture = material.and_then(|it| it.get_texture(TextureParam::ALBEDO)).map(|it| self.bitmap(&it));
        Some(Surface { triangles: triangles.collect(), texture: texture.filter(|it| !it.is_blank()) })
    }
}

fn pixels(texture: &Gd<Texture2D>) -> Option<Bitmap> {
    // Without a graphics card the image is the texture's own.
    let mut image = texture.get_image().filter(|image| !image.is_empty())?.duplicate_resource();
    if image.is_compressed() && image.decompress() != Error::OK {
        return None;
    }
    image.convert(Format::RGBA8);
    Some(Bitmap::new(image.get_width() as usize, image.get_height() as usize, image.get_data().to_vec()))
}
