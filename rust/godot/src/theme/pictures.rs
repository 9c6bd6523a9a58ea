//! Finds the part of a texture that a tile or sprite shows.

use super::art::{Picture, Shape, Tile};
use super::compile::index_in;
use super::piece::CityPiece;
use godot::classes::{AtlasTexture, Texture2D, TileSet, TileSetAtlasSource};
use godot::prelude::*;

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
        exists.then_some(Tile { source, coords, alternative })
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
pub fn tile_shape(tile_set: &Gd<TileSet>, tile: Tile, textures: &mut Array<Gd<Texture2D>>) -> Shape {
    let mut find = || {
        let atlas = tile_set.get_source(tile.source)?.try_cast::<TileSetAtlasSource>().ok()?;
        let data = atlas.get_tile_data(tile.coords, tile.alternative)?;
        let region = atlas.get_tile_texture_region(tile.coords).to_rect2();
        let picture = cut(atlas.get_texture()?, region, textures)?;
        let Transform2D { a, b, .. } = picture.frame;
        let (a, b) = if data.get_transpose() { (Vector2::new(0.0, a.x), Vector2::new(b.y, 0.0)) } else { (a, b) };
        let flip = [data.get_flip_h(), data.get_flip_v()].map(|flips| if flips { -1.0 } else { 1.0 });
        let flip = Vector2::new(flip[0], flip[1]);
        let frame = Transform2D::from_cols(a * flip, b * flip, -data.get_texture_origin().to_vector2());
        Some(Picture { frame, stands: false, modulate: data.get_modulate(), ..picture })
    };
    find().map_or(Shape::None, Shape::Picture)
}

pub fn texture_shape(texture: Gd<Texture2D>, textures: &mut Array<Gd<Texture2D>>) -> Result<Shape, String> {
    let whole = Rect2::new(Vector2::ZERO, texture.get_size());
    cut(texture, whole, textures).map(Shape::Picture).ok_or("has an empty texture. Give it an image.".into())
}

/// A mesh ignores the region of an AtlasTexture, so the picture is traced to the texture that has the pixels.
fn cut(mut texture: Gd<Texture2D>, frame: Rect2, textures: &mut Array<Gd<Texture2D>>) -> Option<Picture> {
    let (mut region, mut middle) = (frame, frame.center());
    for _ in 0..MAX_ATLAS_NESTING {
        let Ok(atlas) = texture.clone().try_cast::<AtlasTexture>() else { break };
        texture = atlas.get_atlas()?;
        let own = Some(atlas.get_region()).filter(|own| own.has_area());
        let own = own.unwrap_or(Rect2::new(Vector2::ZERO, texture.get_size()));
        let shift = own.position - atlas.get_margin().position;
        region = Rect2::new(region.position + shift, region.size).intersect(own)?;
        middle += shift;
    }
    let image_size = texture.get_size();
    if !region.has_area() || image_size.x * image_size.y == 0.0 {
        return None;
    }
    // Filtering would blend in the sheet's next sprite. Small art gets less, which would show as uneven pixels.
    let inset = region.grow(-(region.size.x.min(region.size.y) / 128.0).min(0.5));
    Some(Picture {
        texture: index_in(textures, &texture),
        uv: Rect2::new(inset.position / image_size, inset.size / image_size),
        frame: Transform2D::IDENTITY.scaled(region.size).translated(region.center() - middle),
        size: frame.size,
        stands: true,
        modulate: Color::WHITE,
    })
}
