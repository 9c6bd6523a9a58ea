//! Strews other types over the cells of a hybrid.

use super::{TerrainSettings, TerrainType};
use crate::grid::Point;
use crate::grid::rng::Key;

/// Each cell is decided by its world position, so the scatter continues across chunks.
pub fn scatter(settings: &TerrainSettings, cells: &mut [u8], key: Key, origin: Point) {
    let resolve = |terrain: &TerrainType| -> Vec<u8> {
        terrain.scatter_types.iter().filter_map(|name| settings.type_named(name)).collect()
    };
    let strewn: Vec<_> = settings.types.iter().map(resolve).collect();
    if strewn.iter().all(Vec::is_empty) {
        return;
    }
    for (cell, position) in cells.iter_mut().zip(settings.size.rect().cells()) {
        let (terrain, choices) = (&settings.types[usize::from(*cell)], &strewn[usize::from(*cell)]);
        let key = key.at(origin + position);
        if !choices.is_empty() && key.unit() < terrain.scatter_ratio {
            *cell = choices[key.with(0).below(choices.len() as u32) as usize];
        }
    }
}
