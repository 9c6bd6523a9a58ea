//! The art of a patch with its buildings kept apart, so that each can become a node of its own.

use super::canvas::Canvas;
use super::spatial::Spatial;
use super::{Body, Part, Walls, solids};
use crate::geometry::Space;
use crate::placing::{Contents, place_all_but_buildings, place_building};
use crate::relief::Relief;
use crate::theme::Lookup;
use city_generator_core::Layout;
use city_generator_core::layout::town::Building;

pub fn parts_without_buildings(patch: Contents, lookup: &Lookup) -> Vec<Part> {
    match lookup.space {
        Space::TwoD => {
            let mut sink = Canvas::new(lookup);
            place_all_but_buildings(patch, lookup, &mut sink);
            sink.into_parts()
        }
        Space::ThreeD => {
            let mut sink = Spatial::new(lookup, patch.layout, patch.rect);
            sink.add_masonry();
            place_all_but_buildings(patch, lookup, &mut sink);
            sink.into_parts()
        }
    }
}

/// What [`Walls::has_buildings`] leaves out. `None` for a scene that brings its own body.
pub fn body_of_building(layout: &Layout, building: &Building, lookup: &Lookup, walls: Walls) -> Option<Part> {
    if walls.follow_art {
        return Some(solids::of_building(layout, building, lookup)).filter(|it| !it.is_empty()).map(Part::Solids);
    }
    let wall_spans = vec![Relief::new(layout, lookup).span(building.rect)];
    Some(Part::Body(Body {
        walls: vec![building.rect],
        wall_height: walls.height,
        floor: None,
        wall_spans,
        floor_faces: Vec::new(),
    }))
}

pub fn parts_of_building(layout: &Layout, building: &Building, lookup: &Lookup) -> Vec<Part> {
    match lookup.space {
        Space::TwoD => {
            let mut sink = Canvas::new(lookup);
            place_building(layout, building, lookup, &mut sink);
            sink.into_parts()
        }
        Space::ThreeD => {
            // One cell, so that the building is not cut where it crosses from one square into the next.
            let mut sink =
                Spatial::new(lookup, layout, city_generator_core::Rect { width: 1, height: 1, ..building.rect });
            place_building(layout, building, lookup, &mut sink);
            sink.into_parts()
        }
    }
}
