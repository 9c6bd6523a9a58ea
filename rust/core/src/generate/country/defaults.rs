//! The towns and the terrain of a world that needs no setting. A seed keeps its country, so they can never change.

use super::lattice::Lattice;
use crate::generate::city::CitySettings;
use crate::generate::plan::StreetPlan;
use crate::generate::streets::{Backbone, StreetSettings};
use crate::generate::terrain::farmland::meadow;
use crate::generate::terrain::{Fill, TerrainSettings, TerrainType};
use crate::generate::town::{District, TownSettings};
use crate::grid::Size;

/// A village, a town and a city.
pub fn towns(lattice: Lattice) -> Vec<CitySettings> {
    let side =
        |share: i32, least: i32, most: i32| (lattice.spacing * share / 32).clamp(least, most).min(lattice.room());
    let open = StreetSettings { backbone: Backbone::Cross, ..StreetSettings::default() };
    let village = StreetSettings { road_probability: 0.2, crossroad_ratio: 0.15, dead_end_ratio: 0.25, ..open };
    let town = StreetSettings { road_probability: 0.25, crossroad_ratio: 0.3, dead_end_ratio: 0.1, ..open };
    let city = StreetSettings { allow_double_roads: true, ..StreetSettings::default() };
    let boulevards = StreetPlan { diagonal_count: 2, density_falloff: 0.4, ..StreetPlan::default() };
    vec![
        settings(side(9, 20, 44), village, None, buildings(&["house", "shop", "town_hall"], &["housing", "park"])),
        settings(side(15, 28, 88), town, Some(StreetPlan::default()), without_towers()),
        settings(side(25, 36, 176), city, Some(boulevards), TownSettings::default()),
    ]
}

fn settings(side: i32, streets: StreetSettings, street_plan: Option<StreetPlan>, town: TownSettings) -> CitySettings {
    let town = Some(TownSettings { open_parks: true, ..town });
    CitySettings { size: Size::new(side, side), streets, street_plan, town, ..CitySettings::default() }
}

/// The usual buildings, with only these types and districts.
fn buildings(types: &[&str], districts: &[&str]) -> TownSettings {
    let mut town = TownSettings::default();
    town.types.retain(|it| types.contains(&it.name.as_str()));
    town.districts.retain(|it: &District| districts.contains(&it.name.as_str()));
    // No traffic lights, and few crosswalks.
    town.prop_densities = [1.0, 0.15, 0.0, 0.15, 0.3, 0.7, 0.02];
    town
}

fn without_towers() -> TownSettings {
    let mut town = TownSettings::default();
    town.types.retain(|it| it.name != "tower");
    town
}

pub fn water() -> TerrainType {
    TerrainType::new("water", '~', [74, 168, 220, 255], 7.0).solid()
}

pub fn forest() -> TerrainType {
    TerrainType::new("forest", 'T', [58, 138, 80, 255], 24.0).solid()
}

pub fn lakes() -> TerrainSettings {
    noise(vec![water(), meadow(93.0)], 150.0)
}

/// Forest is the second type.
pub fn woods() -> TerrainSettings {
    noise(vec![meadow(76.0), forest()], 84.0)
}

fn noise(types: Vec<TerrainType>, noise_scale: f32) -> TerrainSettings {
    TerrainSettings { fill: Fill::Noise, types, noise_scale, noise_octaves: 3, ..TerrainSettings::default() }
}

/// Stands for the park or plaza cells of the next chunk, which can be walked on.
pub fn open_block(name: &str) -> TerrainType {
    TerrainType::new(name, ',', [140, 201, 104, 255], 0.0)
}
