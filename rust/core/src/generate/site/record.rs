//! The terrain layer and the bridges of a city that does not fill its map.

use super::Site;
use crate::layout::terrain::{NO_TERRAIN, TerrainKind, TerrainLayer};
use crate::layout::{Crossing, CrossingKind, Layers};

/// The water of a mask or river, the shore and the reserved areas are listed after the terrain's own types.
pub fn record(site: Site, layers: &mut Layers) {
    let size = layers.size();
    let Some(land) = site.land else {
        layers.terrain = site.terrain;
        return;
    };
    let mut added = Vec::new();
    added.extend(site.flooded.map(|flooded| (TerrainKind::closed("water", '~', [58, 118, 178, 255]), flooded)));
    let empty = site.terrain.is_none().then(|| land.ground.without(&layers.roads.or(&layers.blocks)));
    let shore = [empty, site.banks].into_iter().flatten().reduce(|empty, banks| empty.or(&banks));
    added.extend(shore.map(|shore| (TerrainKind::closed("shore", ',', [218, 202, 154, 255]), shore)));
    if !land.reserved_areas.is_empty() {
        added.push((TerrainKind::closed("reserved", '+', [122, 150, 104, 255]), land.reserved));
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

    layers.crossings = Crossing::stretches(CrossingKind::Bridge, &layers.roads.without(&land.ground));
}
