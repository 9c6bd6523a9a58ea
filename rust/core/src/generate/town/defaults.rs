//! The town that needs no setting. Saved resources omit these values, so they can never change.

use super::{BuildingType, District, Placement, TownSettings};
use crate::grid::Size;
use crate::layout::town::ANY_FACING;

impl Default for TownSettings {
    fn default() -> Self {
        Self {
            types: types(),
            districts: districts(),
            density: 0.95,
            height_falloff: 0.5,
            uniform_clusters: false,
            fill_inner_cells: false,
            open_parks: false,
            open_yards: false,
            centre_spacing: 160,
            prop_densities: [1.0, 0.6, 0.25, 0.25, 0.3, 0.7, 0.05],
        }
    }
}

impl Default for BuildingType {
    fn default() -> Self {
        Self {
            name: "building".into(),
            weight: 1.0,
            main_street_bias: 0.0,
            min_size: Size::new(1, 1),
            max_size: Size::new(2, 2),
            floor_weights: vec![1.0],
            roof_weights: vec![1.0],
            no_roof_weight: 0.0,
            districts: Vec::new(),
            min_count: 0,
            max_count: -1,
            avoided_types: Vec::new(),
            facings: ANY_FACING,
        }
    }
}

impl Default for District {
    fn default() -> Self {
        Self {
            name: "district".into(),
            weight: 1.0,
            placement: Placement::Anywhere,
            patch_size: 24,
            density: 1.0,
            greenery: 0.5,
            park: false,
        }
    }
}

fn districts() -> Vec<District> {
    let district = |name: &str, weight, placement, greenery| District {
        name: name.into(),
        weight,
        placement,
        greenery,
        ..District::default()
    };
    vec![
        district("downtown", 5.0, Placement::Centre, 0.4),
        District { density: 0.8, ..district("housing", 14.0, Placement::Anywhere, 0.7) },
        District { patch_size: 40, ..district("industry", 4.0, Placement::Outskirts, 0.1) },
        District { patch_size: 14, park: true, ..district("park", 2.0, Placement::Anywhere, 1.0) },
    ]
}

fn types() -> Vec<BuildingType> {
    let kind =
        |name: &str, weight, main_street_bias, sizes: [i32; 4], floors: &[u8], districts: &[&str]| BuildingType {
            name: name.into(),
            weight,
            main_street_bias,
            min_size: Size::new(sizes[0], sizes[1]),
            max_size: Size::new(sizes[2], sizes[3]),
            floor_weights: floors.iter().copied().map(f32::from).collect(),
            roof_weights: vec![1.0; 3],
            districts: districts.iter().map(|&name| name.into()).collect(),
            ..BuildingType::default()
        };
    let flat_roofed = |kind| BuildingType { no_roof_weight: 1.0, ..kind };
    let tower_floors = [0, 0, 0, 0, 0, 6, 6, 5, 5, 4, 3, 3, 2, 2, 1, 1];
    vec![
        kind("house", 30.0, -0.6, [1, 1, 2, 2], &[1, 1], &["housing"]),
        flat_roofed(kind("apartments", 2.0, 0.2, [2, 2, 3, 3], &[0, 0, 4, 3, 2, 1], &["downtown", "housing"])),
        flat_roofed(kind("shop", 2.5, 0.8, [1, 1, 3, 2], &[3, 2, 1], &[])),
        flat_roofed(kind("office", 3.0, -0.2, [1, 2, 3, 3], &[0, 3, 4, 4, 3, 2, 1], &["downtown"])),
        BuildingType {
            avoided_types: vec!["tower".into()],
            ..flat_roofed(kind("tower", 6.0, 0.7, [2, 2, 3, 3], &tower_floors, &["downtown"]))
        },
        kind("factory", 15.0, 0.0, [3, 2, 4, 4], &[1, 3, 1], &["industry"]),
        kind("warehouse", 15.0, 0.0, [1, 1, 4, 3], &[3, 1], &["industry"]),
        // It may shrink to one cell, so that the smallest city has room for it.
        BuildingType { min_count: 1, max_count: 1, ..kind("town_hall", 1.0, 0.0, [1, 1, 3, 3], &[0, 0, 1], &[]) },
    ]
}
