//! The terrain layer and the bridges of a city that does not fill its map.

use super::Site;
use crate::layout::terrain::{NO_TERRAIN, TerrainKind, TerrainLayer};
use crate::layout::{Crossing, CrossingKind, Layers};
use crate::views::Regions;

fn kind(name: &str, glyph: char, color: [u8; 4]) -> TerrainKind {
    TerrainKind { name: name.into(), glyph, color, passable: false, buildable: false }
}

/// The water of a mask or river, the shore and the reserved areas are listed after the terrain's own types.
pub fn record(site: Site, layers: &mut Layers) {
    let size = layers.size();
    let Some(land) = site.land else {
        layers.terrain = site.terrain;
        return;
    };
    let mut added = Vec::new();
    added.extend(site.flooded.map(|flooded| (kind("water", '~', [58, 118, 178, 255]), flooded)));
    let empty = site.terrain.is_none().then(|| land.ground.without(&layers.roads.or(&layers.blocks)));
    let shore = [empty, site.banks].into_iter().flatten().reduce(|empty, banks| empty.or(&banks));
    added.extend(shore.map(|shore| (kind("shore", ',', [218, 202, 154, 255]), shore)));
    if !land.reserved_areas.is_empty() {
        added.push((kind("reserved", '+', [122, 150, 104, 255]), land.reserved));
    }
    let mut terrain = site.terrain.unwrap_or_else(|| TerrainLayer::new(Vec::new(), vec![NO_TERRAIN; size.area()]));
    for (kind, cells) in added {
        let index = terrain.kinds.len() as u8;
        terrain.kinds.push(kind);
        for (y, row) in (0..).zip(terrain.cells.chunks_mut(size.width as usize)) {
            cells.runs(y).for_each(|run| row[run.start as usize..run.end as usize].fill(index));
        }
    }
    layers.terrain = Some(terrain);

    let over_water = layers.roads.without(&land.ground);
    let bridges = Regions::new(&over_water);
    layers.crossings = vec![Crossing { kind: CrossingKind::Bridge, cells: Vec::new() }; bridges.count() as usize];
    for cell in over_water.cells() {
        bridges.at(cell).into_iter().for_each(|bridge| layers.crossings[bridge as usize].cells.push(cell));
    }
}
