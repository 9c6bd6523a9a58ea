//! Street plans and bridges, against slow and obvious oracles.

#[path = "../common/city.rs"]
mod city;
#[path = "../common/golden.rs"]
mod golden;
#[allow(dead_code)]
#[path = "../streets/oracles.rs"]
mod oracles;
#[allow(dead_code)]
#[path = "../streets/samples.rs"]
mod samples;

mod bridges;
mod directing;
mod guarantees;
mod hashes;

use city_generator_core::generate::plan::StreetPlan;
use city_generator_core::generate::streets::StreetSettings;
use city_generator_core::generate::town::TownSettings;
use city_generator_core::{CitySettings, Design, Extent, Layout, Recipe};

fn design(mut city: CitySettings, change: impl FnOnce(&mut StreetPlan)) -> Design {
    change(city.street_plan.insert(StreetPlan::default()));
    Design::new(Recipe::City(Box::new(city)))
}

fn town(side: i32, allow_double_roads: bool) -> CitySettings {
    let streets = StreetSettings { allow_double_roads, ..StreetSettings::default() };
    CitySettings { town: Some(TownSettings::default()), ..samples::city(side, side, streets) }
}

fn generate(design: &Design, seed: i64) -> Layout {
    design.generate(seed, Extent::Finite).unwrap_or_else(|error| panic!("{error}\nseed {seed}, {design:?}")).layout
}
