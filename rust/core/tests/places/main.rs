//! Landmarks, squares and town walls, checked against slow and obvious oracles.

mod landmarks;
#[allow(dead_code)]
#[path = "../roads/samples.rs"]
mod samples;
mod walls;

use city_generator_core::grid::Regions;
use city_generator_core::{Layout, Rect};

/// What holds in every city.
fn verify_city(layout: &Layout, has_single_roads: bool, seed: i64) {
    let context = format!("{seed}\n{}", layout.to_text());
    assert_eq!(Regions::new(&layout.roads).count(), 1, "{context}");
    let is_square =
        |corner: city_generator_core::Point| layout.roads.count_in(Rect::new(corner.x, corner.y, 2, 2)) == 4;
    assert!(!has_single_roads || !layout.roads.cells().any(is_square), "{context}");
    let is_wet = |cell| layout.terrain_at(cell).is_some_and(|kind| kind.is_water());
    assert!(!layout.blocks.cells().any(is_wet) && !layout.blocks.and(&layout.roads).any(), "{context}");
    for building in layout.town.iter().flat_map(|town| &town.buildings) {
        assert!(
            building.facing.is_none_or(|side| layout.roads.get(building.door.step(side)) || layout.is_chunk()),
            "{context}"
        );
        assert!(
            building.rect.cells().all(|cell| !layout.landmark_cells().get(cell) && !layout.is_on_wall_line(cell)),
            "{context}"
        );
    }
    assert_eq!(Layout::from_bytes(&layout.to_bytes()).map(|read| (*read).clone()).as_ref(), Ok(&**layout));
}
