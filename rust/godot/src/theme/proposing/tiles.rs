//! Takes apart a TileSet, and makes one of a picture that holds many tiles.

use super::pack::{Pack, check_count, names, take_only};
use super::pieces::made;
use super::{Refusal, unreadable};
use crate::theme::terrain_tiles::tile_grid;
use city_generator_scene::geometry::Space;
use city_generator_scene::proposal::{Bitmap, Candidate, Look, tile_side};
use godot::classes::{Texture2D, TileSet, TileSetAtlasSource};
use godot::prelude::*;
use std::collections::BTreeMap;

impl Pack {
    pub(super) fn add_picture(&mut self, texture: Gd<Texture2D>, name: String, group: String) -> Result<(), Refusal> {
        if self.tile_set.iter().flat_map(atlases).any(|(_, atlas)| atlas.get_texture().as_ref() == Some(&texture)) {
            return self.tile_set.clone().map_or(Ok(()), |tiles| self.add_resource(tiles.upcast(), "").map(|_| ()));
        }
        let bitmap = self.looks.bitmap(&texture);
        let Some(side) = self.slices_sheets.then(|| tile_side(&name, &bitmap)).flatten() else {
            let look = Look::Sprite(Bitmap::clone(&bitmap));
            return self.push(Space::TwoD, Candidate { name, group, look }, made(&[("texture", texture.to_variant())]));
        };
        let [columns, rows] = bitmap.size().map(|pixels| pixels / side);
        check_count(columns * rows)?;
        let (mut tiles, mut atlas) = (TileSet::new_gd(), TileSetAtlasSource::new_gd());
        tiles.set_tile_size(Vector2i::splat(side as i32));
        atlas.set_texture_region_size(Vector2i::splat(side as i32));
        atlas.set_texture(&texture);
        for coords in (0..columns * rows).map(|at| Vector2i::new((at % columns) as i32, (at / columns) as i32)) {
            if !part_of(&bitmap, Rect2i::new(coords * side as i32, Vector2i::splat(side as i32))).is_blank() {
                atlas.create_tile(coords);
            }
        }
        tiles.add_source(&atlas);
        self.add_resource(tiles.upcast(), "").map(|_| ())
    }

    pub(super) fn add_tile_set(&mut self, tiles: Gd<TileSet>) -> Result<(), Refusal> {
        tile_grid(&tiles).map_err(unreadable)?;
        take_only(&mut self.tile_set, &tiles, "tile_set")?;
        self.has_library = true;
        let mut tile_counts = BTreeMap::new();
        for (source, atlas) in atlases(&tiles) {
            let Some(texture) = atlas.get_texture() else { continue };
            let sheet = self.looks.bitmap(&texture);
            let (mut name, mut group) = names(&texture.clone().upcast(), &texture.get_path().to_string());
            if !atlas.get_name().is_empty() {
                name = atlas.get_name().to_string();
            }
            if atlas.get_tiles_count() > 1 {
                group = std::mem::take(&mut name);
            }
            for coords in (0..atlas.get_tiles_count()).map(|index| atlas.get_tile_id(index)) {
                let Some(data) = atlas.get_tile_data(coords, 0) else { continue };
                *tile_counts.entry((data.get_terrain_set(), data.get_terrain())).or_insert(0) += 1;
                let region = atlas.get_tile_texture_region(coords);
                let middle = (region.size.to_vector2() / 2.0 + data.get_texture_origin().to_vector2()).to_array();
                let look = Look::Tile { bitmap: part_of(&sheet, region), middle };
                let piece = made(&[("tile", coords.to_variant()), ("tile_source", source.to_variant())]);
                self.push(Space::TwoD, Candidate { name: name.clone(), group: group.clone(), look }, piece)?;
            }
        }
        for ((set, terrain), tile_count) in tile_counts.into_iter().filter(|((set, terrain), _)| *set.min(terrain) >= 0)
        {
            let (name, look) = (tiles.get_terrain_name(set, terrain).to_string(), Look::Terrain { tile_count });
            let piece = made(&[("terrain_set", set.to_variant()), ("terrain", terrain.to_variant())]);
            self.push(Space::TwoD, Candidate { name, group: String::new(), look }, piece)?;
        }
        Ok(())
    }
}

fn atlases(tiles: &Gd<TileSet>) -> impl Iterator<Item = (i32, Gd<TileSetAtlasSource>)> {
    let ids = (0..tiles.get_source_count()).map(|index| tiles.get_source_id(index));
    ids.filter_map(|id| Some((id, tiles.get_source(id)?.try_cast().ok()?)))
}

fn part_of(sheet: &Bitmap, region: Rect2i) -> Bitmap {
    let corner = region.position.to_array().map(i64::from);
    let size = [0, 1].map(|axis| (region.size.to_array()[axis].max(0) as usize).min(sheet.size()[axis]));
    sheet.cut(corner, size, [0..i64::MAX, 0..i64::MAX])
}
