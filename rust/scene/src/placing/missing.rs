//! Lists what a layout holds that a theme has no art for.

use super::landmarks::WALL_PARTS;
use super::structures::{MANHOLE, styles_of};
use crate::theme::{BLOCK, Lookup, Slots};
use city_generator_core::Layout;
use city_generator_core::layout::grounds::COBBLES;
use city_generator_core::layout::terrain::NO_TERRAIN;
use std::collections::BTreeSet;

/// Each entry is the theme's list and a name, such as "props/bench".
pub fn missing_art(layout: &Layout, lookup: &Lookup) -> BTreeSet<String> {
    let mut missing = BTreeSet::new();
    let mut need = |list: &str, slots: &Slots, name: &str| {
        if slots.position(&[name]).is_none() {
            missing.insert(format!("{list}/{name}"));
        }
    };
    if layout.roads.any() {
        need("roads", &lookup.roads, layout.road_style.name());
    }
    for crossing in &layout.crossings {
        need("roads", &lookup.roads, crossing.kind.name());
    }
    if layout.blocks.any() && layout.route.is_none() {
        need("grounds", &lookup.grounds, BLOCK);
    }
    if let Some(terrain) = &layout.terrain {
        for kind in used(&terrain.kinds, terrain.cells.iter().copied().filter(|&index| index != NO_TERRAIN)) {
            need("grounds", &lookup.grounds, &kind.name);
        }
    }
    for landmark in layout.route.iter().flat_map(|route| &route.landmarks) {
        if lookup.grounds.position(&[&landmark.name]).is_none() {
            need("landmarks", &lookup.landmarks, &landmark.name);
        }
    }
    for name in WALL_PARTS.iter().filter(|_| layout.wall_line.as_ref().is_some_and(|line| line.any())) {
        need("landmarks", &lookup.landmarks, name);
    }
    if let Some(grounds) = &layout.grounds {
        let painted = used(&grounds.names, grounds.cells.iter().copied());
        // Without art for cobbles, the streets of an old town are ordinary ones.
        for name in painted.filter(|&name| name != COBBLES && lookup.roads.position(&[name]).is_none()) {
            need("grounds", &lookup.grounds, name);
        }
    }
    if let Some(maze) = &layout.maze {
        if !maze.manholes.is_empty() {
            need("props", &lookup.props, MANHOLE);
        }
        for name in used(&maze.barricade_names, maze.barricades.iter().map(|barricade| barricade.kind)) {
            need("props", &lookup.props, name);
        }
    }
    if let Some(town) = &layout.town {
        for name in used(&town.prop_names, town.props.iter().map(|prop| prop.kind)) {
            need("props", &lookup.props, name);
        }
        let mut seen = BTreeSet::new();
        let bare = (town.buildings.iter())
            .filter(|building| seen.insert((building.kind, building.rect.width, building.rect.height)))
            .filter(|building| styles_of(lookup, town, building).is_empty());
        missing.extend(used(&town.type_names, bare.map(|found| found.kind)).map(|name| format!("buildings/{name}")));
    }
    missing
}

fn used<T>(table: &[T], indices: impl Iterator<Item = u8>) -> impl Iterator<Item = &T> {
    let mut is_used = [false; 256];
    indices.for_each(|index| is_used[usize::from(index)] = true);
    table.iter().zip(is_used).filter_map(|(entry, is_used)| is_used.then_some(entry))
}
