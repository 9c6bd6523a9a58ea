//! The fields round an old town that has a map to itself.

use super::key;
use crate::generate::terrain::farmland;
use crate::grid::{BitGrid, Point};
use crate::layout::Layers;
use crate::layout::terrain::{NO_TERRAIN, TerrainLayer};

/// Opens the `ground` that the town has left. Without a terrain of the user's own, it becomes meadows and fields.
pub(crate) fn farm(layers: &mut Layers, ground: &BitGrid, has_own_terrain: bool) {
    let (size, built) = (layers.size(), layers.roads.or(&layers.blocks));
    let (open, verges) = (ground.without(&built), built.grown().or(&ground.inverted().grown()));
    let terrain = layers.terrain.get_or_insert_with(|| TerrainLayer::new(Vec::new(), vec![NO_TERRAIN; size.area()]));
    if !has_own_terrain {
        let (meadow, key) = (terrain.kinds.len() as u8, key(layers.seed, 3));
        let kinds = [farmland::meadow(1.0), farmland::tree()].into_iter().chain(farmland::crops());
        terrain.kinds.extend(kinds.map(|it| it.kind));
        for cell in open.cells() {
            // Strips that lie one way in one farm, and the other way in the next.
            let farm = key.at(Point::new(cell.x / 11, cell.y / 11));
            let strip = if farm.below(2) == 0 { cell.x % 11 / 4 } else { cell.y % 11 / 4 };
            let is_balk = cell.x % 11 == 10 || cell.y % 11 == 10 || farm.with(9).unit() < 0.25;
            terrain.cells[size.index(cell)] = match verges.get(cell) {
                true => meadow,
                false if is_balk => meadow + u8::from(key.with(0).at(cell).unit() < 0.12),
                false => meadow + 2 + [0, 0, 1, 1, 2][farm.with(strip.into()).below(5) as usize],
            };
        }
    }
    layers.passable = layers.passable.or(&open.and(&terrain.select(size, |kind| kind.passable)));
}
