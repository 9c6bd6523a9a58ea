//! Finds the part of a texture that a tile or sprite shows.

use super::piece::CityPiece;
use super::resources::ThemeResources;
use super::sprite_sheet::SheetSprite;
use crate::runtime::convert::{affine2, rect2, tint, vec2};
use crate::runtime::main_thread::is_main_thread;
use city_generator_scene::geometry::PixelRect;
use city_generator_scene::glam::{Affine2, IVec2, Mat2, Vec2, Vec4};
use city_generator_scene::theme::{Picture, Shape, Tile};
use godot::classes::{AtlasTexture, Image, ImageTexture, Texture2D, TileData, TileSet, TileSetAtlasSource};
use godot::prelude::*;
use std::collections::HashMap;

/// Above this an alternative number holds transform bits.
const MAX_ALTERNATIVE: i32 = 4095;

/// An AtlasTexture may be its own atlas by way of another.
const MAX_ATLAS_NESTING: usize = 8;

/// Checks that the piece's tile exists. An error continues a sentence about the piece.
pub fn named_tile(tile_set: &Gd<TileSet>, piece: &CityPiece) -> Result<Tile, String> {
    let (coords, source, alternative) = (piece.tile.get(), piece.tile_source.get(), piece.tile_alternative.get());
    let find = || {
        let source = i32::from(u16::try_from(source).ok()?);
        let alternative = i32::try_from(alternative).ok().filter(|id| (0..=MAX_ALTERNATIVE).contains(id))?;
        let tiles = tile_set.has_source(source).then(|| tile_set.get_source(source))??;
        let exists = tiles.has_tile(coords) && tiles.has_alternative_tile(coords, alternative);
        exists.then_some(Tile { source, coords: IVec2::new(coords.x, coords.y), alternative })
    };
    find().ok_or_else(|| {
        let sources: Vec<_> = (0..tile_set.get_source_count()).map(|index| tile_set.get_source_id(index)).collect();
        format!(
            "names tile {coords}, alternative {alternative}, of source {source}, but the TileSet has no such tile \
             (its sources are {sources:?}). Create the tile or name another."
        )
    })
}

/// The tile as a TileMapLayer would draw it.
pub fn tile_shape(tile_set: &Gd<TileSet>, tile: Tile, resources: &mut ThemeResources) -> Shape {
    let coords = Vector2i::new(tile.coords.x, tile.coords.y);
    let mut find = || {
        let atlas = tile_set.get_source(tile.source)?.try_cast::<TileSetAtlasSource>().ok()?;
        let data = atlas.get_tile_data(coords, tile.alternative)?;
        // The padded texture keeps the next tile from bleeding in. It is made at the end of the first frame.
        let (texture, region) = match atlas.get_runtime_texture() {
            Some(padded) => (padded, atlas.get_runtime_tile_texture_region(coords, 0)),
            None => (atlas.get_texture()?, atlas.get_tile_texture_region(coords)),
        };
        let picture = Cutout::trace(texture, region.to_rect2())?.picture(resources);
        let size = picture.frame.matrix2.diagonal();
        let upright = Mat2::from_diagonal(size);
        let shape = if data.get_transpose() { Mat2::from_cols(Vec2::Y * size.x, Vec2::X * size.y) } else { upright };
        let flip = Vec2::from([data.get_flip_h(), data.get_flip_v()].map(|flips| if flips { -1.0 } else { 1.0 }));
        let origin = vec2(data.get_texture_origin().to_vector2());
        Some(Picture {
            frame: Affine2::from_mat2_translation(Mat2::from_diagonal(flip) * shape, -origin),
            stands: false,
            modulate: tint(data.get_modulate()),
            needs_layer: atlas.get_tile_animation_frames_count(coords) > 1 || has_behaviour(tile_set, &data),
            ..picture
        })
    };
    find().map_or(Shape::None, Shape::Picture)
}

fn has_behaviour(tile_set: &Gd<TileSet>, data: &Gd<TileData>) -> bool {
    data.get_material().is_some()
        || data.get_z_index() != 0
        || (0..tile_set.get_physics_layers_count()).any(|layer| data.get_collision_polygons_count(layer) > 0)
        || (0..tile_set.get_occlusion_layers_count()).any(|layer| data.get_occluder(layer).is_some())
        || (0..tile_set.get_navigation_layers_count())
            .any(|layer| data.get(&format!("navigation_layer_{layer}/polygon")).booleanize())
}

/// A sprite of a sheet, upright and with its trimmed margin.
pub fn sprite_shape(SheetSprite { texture, sprite }: &SheetSprite, resources: &mut ThemeResources) -> Shape {
    let (stored, margin) = (sprite.region.size, sprite.margin);
    let upright = if sprite.is_turned { Vec2::new(stored.y, stored.x) } else { stored };
    let Some(cutout) = Cutout::trace(texture.clone(), rect2(sprite.region)) else { return Shape::None };
    let picture = cutout.picture(resources);
    let turn_back = if sprite.is_turned { Mat2::from_cols(Vec2::NEG_Y, Vec2::X) } else { Mat2::IDENTITY };
    let in_frame = Affine2::from_mat2_translation(turn_back, margin.position - margin.size / 2.0);
    Shape::Picture(Picture { frame: in_frame * picture.frame, size: upright + margin.size, ..picture })
}

/// Reads the textures of pieces.
#[derive(Default)]
pub struct Pictures {
    /// The pixels of each atlas that had to be cut up, since fetching them from the renderer is slow.
    images: HashMap<InstanceId, Option<Gd<Image>>>,
}

impl Pictures {
    pub fn texture_shape(&mut self, texture: Gd<Texture2D>, resources: &mut ThemeResources) -> Result<Shape, String> {
        let whole = Rect2::new(Vector2::ZERO, texture.get_size());
        let cutout = Cutout::trace(texture, whole).ok_or("has an empty texture. Give it an image.")?;
        Ok(Shape::Picture(self.clipped(&cutout).unwrap_or(cutout).picture(resources)))
    }

    /// A mesh cannot keep the filter inside a region, so a region with `filter_clip` gets a texture of its own.
    fn clipped(&mut self, cutout: &Cutout) -> Option<Cutout> {
        if !(cutout.is_clipped && is_main_thread()) {
            return None;
        }
        let pixels = || {
            let mut image = cutout.texture.get_image()?.duplicate_resource();
            (!image.is_compressed() || image.decompress() == godot::global::Error::OK).then_some(image)
        };
        let image = self.images.entry(cutout.texture.instance_id()).or_insert_with(pixels).as_ref()?;
        let mut own = image.get_region(cutout.region.to_rect2i()).filter(|own| !own.is_empty())?;
        if image.has_mipmaps() {
            own.generate_mipmaps();
        }
        let (texture, region) = (ImageTexture::create_from_image(&own)?, Rect2::new(Vector2::ZERO, cutout.region.size));
        Some(Cutout { texture: texture.upcast(), region, ..*cutout })
    }
}

/// The pixels that a part of a texture shows.
struct Cutout {
    texture: Gd<Texture2D>,
    region: Rect2,
    /// From the middle of the part to the middle of the pixels, which differ where a margin was trimmed.
    shift: Vector2,
    size: Vec2,
    is_clipped: bool,
}

impl Cutout {
    /// A mesh ignores the region of an AtlasTexture, so `part` is traced to the texture that has the pixels.
    fn trace(mut texture: Gd<Texture2D>, part: Rect2) -> Option<Self> {
        let (mut region, mut middle, mut is_clipped) = (part, part.center(), false);
        for _ in 0..MAX_ATLAS_NESTING {
            let Ok(atlas) = texture.clone().try_cast::<AtlasTexture>() else { break };
            texture = atlas.get_atlas()?;
            let own = Some(atlas.get_region()).filter(|own| own.has_area());
            let own = own.unwrap_or_else(|| Rect2::new(Vector2::ZERO, texture.get_size()));
            let shift = own.position - atlas.get_margin().position;
            region = Rect2::new(region.position + shift, region.size).intersect(own)?;
            middle += shift;
            is_clipped |= atlas.has_filter_clip();
        }
        let has_pixels = region.has_area() && texture.get_width() > 0 && texture.get_height() > 0;
        has_pixels.then(|| Self { texture, region, shift: region.center() - middle, size: vec2(part.size), is_clipped })
    }

    fn picture(&self, resources: &mut ThemeResources) -> Picture {
        let (image_size, region) = (vec2(self.texture.get_size()), self.region);
        Picture {
            texture: resources.texture_index(&self.texture),
            uv: PixelRect { position: vec2(region.position) / image_size, size: vec2(region.size) / image_size },
            frame: affine2(Transform2D::IDENTITY.scaled(region.size).translated(self.shift)),
            size: self.size,
            stands: true,
            modulate: Vec4::ONE,
            needs_layer: false,
        }
    }
}
