//! Chooses the art for everything in a patch, and says where it goes.

mod contents;
mod country_roads;
mod grid;
mod landmarks;
mod missing;
mod placement;
pub mod posts;
mod road_art;
mod structures;
mod surfaces;
mod terrain_edges;

pub use contents::{Contents, PatchedLayout};
pub use grid::{BATCH_SIDE, PatchKey};
pub use missing::missing_art;
pub use placement::{Placeholder, Placement, Role, Sink};
pub(crate) use road_art::RoadArt;
pub use structures::{building_height, place_building, place_buildings, place_posts, stacked_style};
pub use surfaces::{Surface, Surfaces, ground_name};

use crate::theme::{Lookup, color};
use city_generator_core::{Point, Rect};

/// Hands all the art of a patch to `sink`. Returns whether a road had to take a piece of another shape.
pub fn place_all(patch: Contents, lookup: &Lookup, sink: &mut impl Sink) -> bool {
    let used_nearest = place_all_but_buildings(patch, lookup, sink);
    structures::place_buildings(patch, lookup, sink);
    used_nearest
}

pub fn place_all_but_buildings(patch: Contents, lookup: &Lookup, sink: &mut impl Sink) -> bool {
    let (layout, rect) = (patch.layout, patch.rect);
    let mut surfaces = Surfaces::new(patch, lookup);
    for y in rect.y..rect.bottom() {
        let mut colors = Vec::new();
        for cell in (rect.x..rect.right()).map(|x| Point::new(x, y)) {
            let road = surfaces.road(cell);
            match surfaces.ground(cell) {
                // No tree grows on a road through a forest.
                Some(Surface::Art(choice)) if road.is_some() => sink.place(Placement::on(cell, choice, Role::Ground)),
                Some(Surface::Art(choice)) => structures::place_cell(layout, lookup, cell, choice, Role::Ground, sink),
                Some(Surface::Color(color)) => colors.push((cell.x, color)),
                None => {}
            }
            let Some(choice) = road else { continue };
            let country = surfaces.country_road(cell);
            match country.and_then(|slot| country_roads::bends_in(layout, lookup, slot, cell)) {
                Some((straight, bends)) => sink.place_bent(Placement::on(cell, straight, Role::Road), &bends),
                None => structures::place_cell(layout, lookup, cell, choice, Role::Road, sink),
            }
            if country.is_some() {
                country_roads::place_wayside(layout, lookup, cell, sink);
            }
        }
        for run in colors.chunk_by(|left, right| (left.0 + 1, left.1) == *right && right.0 % BATCH_SIDE != 0) {
            let (x, bytes) = run[0];
            sink.fill(Rect::new(x, y, run.len() as i32, 1), color(bytes));
        }
    }
    landmarks::place_landmarks(patch, lookup, sink);
    landmarks::place_wall(patch, lookup, sink);
    structures::place_props(patch, lookup, sink);
    surfaces.used_nearest
}
