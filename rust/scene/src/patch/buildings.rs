//! The art of a patch with its buildings kept apart, so that each can become a node of its own.

use super::{Part, canvas::Canvas, spatial::Spatial};
use crate::geometry::Space;
use crate::placing::{Contents, place_all_but_buildings, place_building};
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
