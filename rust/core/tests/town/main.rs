//! Districts, buildings and props, checked against slow and obvious oracles.

mod endless;
mod finite;
mod golden;
#[path = "../common/golden.rs"]
mod golden_file;
mod oracles;
mod refusals;

use city_generator_core::generate::town::{BuildingType, District, Placement, TownSettings};
use city_generator_core::grid::rng::Stream;
use city_generator_core::layout::town::{Building, Town};
use city_generator_core::{CitySettings, Layout, Size};

fn city(side: i32, town: TownSettings) -> CitySettings {
    CitySettings { size: Size::new(side, side), town: Some(town), ..CitySettings::default() }
}

fn town(layout: &Layout) -> &Town {
    layout.town.as_ref().unwrap()
}

fn kind(name: &str) -> BuildingType {
    BuildingType { name: name.into(), ..BuildingType::default() }
}

/// One district, filled with these types.
fn town_of(types: Vec<BuildingType>) -> TownSettings {
    TownSettings { types, districts: vec![District::default()], ..TownSettings::default() }
}

fn named<'a>(layout: &'a Layout, name: &'a str) -> impl Iterator<Item = &'a Building> {
    let town = town(layout);
    town.buildings.iter().filter(move |building| town.type_names[usize::from(building.kind)] == name)
}

/// Valid settings that mix every option.
fn random_town(random: &mut Stream) -> TownSettings {
    let (type_count, district_count) = (random.between(1, 5), random.between(1, 4));
    let districts = (0..district_count).map(|index| District {
        name: format!("district {index}"),
        weight: random.between(i32::from(index == 0), 4) as f32,
        placement: [Placement::Centre, Placement::Outskirts, Placement::Anywhere][random.below(3) as usize],
        patch_size: random.between(4, 40).into(),
        density: 0.5 + random.unit() / 2.0,
        greenery: random.unit(),
        park: random.chance(0.2),
    });
    let districts = districts.collect();
    let types = (0..type_count).map(|index| {
        let min_size = Size::new(random.between(1, 2), random.between(1, 3));
        let min_count = if random.chance(0.3) { random.between(1, 6).into() } else { 0 };
        let mut some = |prefix: &str, count| {
            (0..count).filter(|_| random.chance(0.25)).map(|index| format!("{prefix} {index}")).collect()
        };
        BuildingType {
            facings: 15,
            name: format!("type {index}"),
            districts: some("district", district_count),
            avoided_types: some("type", type_count),
            weight: random.between(i32::from(index == 0), 3) as f32,
            main_street_bias: random.between(-2, 2) as f32 / 2.0,
            min_size,
            max_size: Size::new(min_size.width + random.between(0, 9), min_size.height + random.between(0, 2)),
            floor_weights: vec![random.below(2) as f32, 0.0, 1.0, random.below(2) as f32],
            roof_weights: vec![0.0, 1.0],
            no_roof_weight: random.below(2) as f32,
            min_count,
            max_count: if random.chance(0.3) { min_count + i64::from(random.below(8)) } else { -1 },
        }
    });
    TownSettings {
        open_yards: false,
        types: types.collect(),
        open_parks: false,
        districts,
        density: [0.5, 1.0][random.below(2) as usize],
        height_falloff: random.below(3) as f32 / 2.0,
        uniform_clusters: random.chance(0.25),
        fill_inner_cells: random.chance(0.25),
        centre_spacing: random.between(32, 90).into(),
        prop_densities: [0; 7].map(|_| random.below(5) as f32 / 4.0),
    }
}
