//! What is solid without being art: the floor, the bed of the water and the invisible walls.

use super::shape::Solid;
use crate::patch::walls::{Walls, walled_cells};
use crate::placing::Contents;
use crate::relief::Relief;
use crate::theme::{Bounds, Lookup};
use city_generator_core::Rect;
use city_generator_core::grid::merged_rectangles;
use city_generator_core::layout::terrain::TerrainKind;
use glam::Vec3;

/// In cells. A person can wade, and walk out again.
pub const WATER_DEPTH: f32 = 0.12;
const SHORE_RUN: f32 = 0.4;

/// In cells. The sewer lies beneath.
const FLOOR_DEPTH: f32 = 0.25;

/// The floor of the whole map belongs to its first patch. A rolling body would catch on the seam between two bodies.
pub fn solids(patch: Contents, lookup: &Lookup, level: f32) -> Vec<Solid> {
    let (layout, area, cell) = (patch.layout, patch.area(), lookup.geometry.cell_size.x);
    if patch.rect.position() != area.position() || !Relief::new(layout, lookup).is_one_floor() {
        return Vec::new();
    }
    let water = layout.terrain.as_ref().map(|terrain| terrain.select(layout.size(), TerrainKind::is_water));
    let water = water.map(|water| water.without(&layout.roads).without(&layout.blocks).cropped(area));
    // Even a single floor has ramps all round, which lead beneath those of the neighbouring chunks.
    let Some(water) = water.filter(|water| water.any()) else {
        return vec![Solid::slab(area, cell, level, FLOOR_DEPTH * cell, cell)];
    };
    let bed = Solid::block(over(area, cell).between(level - cell, level - WATER_DEPTH * cell));
    let land = merged_rectangles(water.inverted()).into_iter().map(|rect| {
        let rect = Rect { x: rect.x + area.x, y: rect.y + area.y, ..rect };
        Solid::slab(rect, cell, level, WATER_DEPTH * cell, SHORE_RUN * cell)
    });
    [bed].into_iter().chain(land).collect()
}

/// Round a finite map. In a maze also wherever nobody may pass, so that there is no way round a barricade.
pub fn fences(patch: Contents, lookup: &Lookup, walls: Walls) -> Vec<Solid> {
    let (layout, cell) = (patch.layout, lookup.geometry.cell_size.x);
    let (mut cells, start) = walled_cells(patch, walls);
    let local = |rect: Rect| Rect { x: rect.x - start.x, y: rect.y - start.y, ..rect };
    let open: Vec<_> = match layout.maze {
        Some(_) => patch.buildings().map(|building| building.rect).collect(),
        None => vec![layout.size().rect()],
    };
    for rect in open {
        cells.fill(local(rect).intersection(cells.size().rect()), false);
    }
    let placed = merged_rectangles(cells).into_iter().map(|it| Rect { x: it.x + start.x, y: it.y + start.y, ..it });
    let fence = |rect| {
        let [low, high] = Relief::new(layout, lookup).span(rect);
        Solid::block(over(rect, cell).between(low - WATER_DEPTH * cell, high + walls.height * cell))
    };
    placed.map(fence).collect()
}

pub fn over(rect: Rect, cell: f32) -> Bounds {
    let corner = |x: i32, y: i32| Vec3::new(x as f32, 0.0, y as f32) * cell;
    Bounds { low: corner(rect.x, rect.y), high: corner(rect.right(), rect.bottom()) }
}
