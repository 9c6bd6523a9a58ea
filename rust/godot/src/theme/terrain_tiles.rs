//! Reads a TileSet's grid, and masks and edges from the peering bits of its terrains.

use city_generator_scene::geometry::{TileGrid, TileLayout};
use city_generator_scene::glam::IVec2;
use city_generator_scene::theme::{Edge, Peering, Terrain, Tile, without_loose_corners};
use godot::classes::tile_set::{CellNeighbor, TerrainMode, TileOffsetAxis, TileShape};
use godot::classes::{TileData, TileSet, TileSetAtlasSource};
use godot::prelude::*;

pub struct TerrainTile {
    pub tile: Tile,
    pub mask: u8,
    pub weight: f32,
    pub peering: Peering,
}

/// In the order of a mask's bits.
const SQUARE: [CellNeighbor; 8] = [
    CellNeighbor::TOP_SIDE,
    CellNeighbor::RIGHT_SIDE,
    CellNeighbor::BOTTOM_SIDE,
    CellNeighbor::LEFT_SIDE,
    CellNeighbor::TOP_RIGHT_CORNER,
    CellNeighbor::BOTTOM_RIGHT_CORNER,
    CellNeighbor::BOTTOM_LEFT_CORNER,
    CellNeighbor::TOP_LEFT_CORNER,
];

const ISOMETRIC: [CellNeighbor; 8] = [
    CellNeighbor::TOP_RIGHT_SIDE,
    CellNeighbor::BOTTOM_RIGHT_SIDE,
    CellNeighbor::BOTTOM_LEFT_SIDE,
    CellNeighbor::TOP_LEFT_SIDE,
    CellNeighbor::RIGHT_CORNER,
    CellNeighbor::BOTTOM_CORNER,
    CellNeighbor::LEFT_CORNER,
    CellNeighbor::TOP_CORNER,
];

pub fn tile_grid(tile_set: &Gd<TileSet>) -> Result<TileGrid, String> {
    use TileLayout::{DiamondDown, DiamondRight, Stacked, StackedOffset, StairsDown, StairsRight};
    let layouts = [Stacked, StackedOffset, StairsRight, StairsDown, DiamondRight, DiamondDown];
    match tile_set.get_tile_shape() {
        TileShape::SQUARE => Ok(TileGrid::Square),
        TileShape::ISOMETRIC => Ok(TileGrid::Isometric {
            layout: layouts.get(tile_set.get_tile_layout().ord() as usize).copied().unwrap_or(DiamondDown),
            vertical: tile_set.get_tile_offset_axis() == TileOffsetAxis::VERTICAL,
        }),
        _ => Err("the TileSet's cells have six neighbours, but a city's have four. \
                  Set its tile_shape to Square or Isometric."
            .into()),
    }
}

/// An error continues a sentence that begins with who named the terrain.
pub fn read(tile_set: &Gd<TileSet>, terrain_set: i64, terrain: i64) -> Result<Vec<TerrainTile>, String> {
    let sets = tile_set.get_terrain_sets_count();
    if !(0..sets.into()).contains(&terrain_set) {
        return Err(format!("names terrain set {terrain_set}, but the TileSet has {sets}. They count from 0."));
    }
    let terrains = tile_set.get_terrains_count(terrain_set as i32);
    if !(0..terrains.into()).contains(&terrain) {
        return Err(format!(
            "names terrain {terrain}, but terrain set {terrain_set} has {terrains}. They count from 0."
        ));
    }
    let (terrain_set, terrain) = (terrain_set as i32, terrain as i32);
    let neighbours = if tile_set.get_tile_shape() == TileShape::ISOMETRIC { ISOMETRIC } else { SQUARE };
    let mode = tile_set.get_terrain_set_mode(terrain_set);
    let tiles: Vec<_> = atlas_tiles(tile_set)
        .into_iter()
        .filter(|(_, data)| (data.get_terrain_set(), data.get_terrain()) == (terrain_set, terrain))
        .map(|(tile, data)| {
            let edges = neighbours.map(|at| {
                match data.is_valid_terrain_peering_bit(at).then(|| data.get_terrain_peering_bit(at)) {
                    None => Edge::Any,
                    Some(index) if index == terrain => Edge::Own,
                    Some(..0) => Edge::Empty,
                    Some(index) => Edge::To(Terrain { set: terrain_set, index }),
                }
            });
            let peering = Peering { terrain: Terrain { set: terrain_set, index: terrain }, edges };
            let mut mask = (0..8).fold(0, |mask, bit| mask | u8::from(edges[bit] == Edge::Own) << bit);
            if mode == TerrainMode::CORNERS {
                let corners = mask >> 4;
                mask |= (corners | corners << 1 | corners >> 3) & 15;
            }
            // As in Godot's own painter, a tile of probability 0 still serves a shape that has no other.
            let weight = data.get_probability().max(f32::MIN_POSITIVE);
            TerrainTile { tile, mask: without_loose_corners(mask), weight, peering }
        })
        .collect();
    if tiles.is_empty() {
        return Err(format!(
            "names terrain {terrain} of set {terrain_set}, but no tile has it. Paint it on the tiles' centres."
        ));
    }
    Ok(tiles)
}

fn atlas_tiles(tile_set: &Gd<TileSet>) -> Vec<(Tile, Gd<TileData>)> {
    let mut tiles = Vec::new();
    for source in (0..tile_set.get_source_count()).map(|index| tile_set.get_source_id(index)) {
        let Some(Ok(atlas)) = tile_set.get_source(source).map(Gd::try_cast::<TileSetAtlasSource>) else { continue };
        for coords in (0..atlas.get_tiles_count()).map(|index| atlas.get_tile_id(index)) {
            for index in 0..atlas.get_alternative_tiles_count(coords) {
                let alternative = atlas.get_alternative_tile_id(coords, index);
                let data = atlas.get_tile_data(coords, alternative);
                tiles.extend(
                    data.map(|data| (Tile { source, coords: IVec2::new(coords.x, coords.y), alternative }, data)),
                );
            }
        }
    }
    tiles
}
