//! Hills, against slow and obvious oracles.

#[path = "../common/city.rs"]
mod city;
#[path = "../common/golden.rs"]
mod golden;
#[allow(dead_code)]
#[path = "../streets/samples.rs"]
mod samples;

mod chunks;
mod crests;
mod edits;
mod finite;
mod oracles;
mod stored;

use city_generator_core::generate::hills::{HeightMap, HillSettings};
use city_generator_core::generate::plan::StreetPlan;
use city_generator_core::generate::streets::StreetSettings;
use city_generator_core::generate::town::TownSettings;
use city_generator_core::grid::rng::Stream;
use city_generator_core::{CitySettings, Design, Extent, Layout, Point, Recipe, Size};
use std::sync::Arc;

fn town_with(side: i32, streets: StreetSettings, hills: HillSettings) -> Design {
    let city = CitySettings { town: Some(TownSettings::default()), ..samples::city(side, side, streets) };
    let mut design = Design::new(Recipe::City(city.into()));
    design.hills = Some(hills);
    design
}

fn town(side: i32, hills: HillSettings) -> Design {
    town_with(side, StreetSettings::default(), hills)
}

fn with_river(mut design: Design) -> Design {
    let city = city::city_of(&mut design);
    let plan = city.street_plan.insert(StreetPlan::default());
    (plan.river_width, plan.diagonal_count, city.bridge_spacing) = (4, 4, 16);
    design
}

fn noise(max_height: f32, max_grade: f32) -> HillSettings {
    let mut hills = HillSettings::default();
    (hills.max_height, hills.max_grade) = (max_height, max_grade);
    hills
}

fn painted(side: i32, max_height: f32, max_grade: f32, pixel: impl FnMut(Point) -> f32) -> HillSettings {
    let (mut hills, size) = (noise(max_height, max_grade), Size::new(side, side));
    hills.height_map = Some(Arc::new(HeightMap::new(size, size.rect().cells().map(pixel).collect()).unwrap()));
    hills
}

fn any_noise(random: &mut Stream) -> HillSettings {
    let mut hills =
        noise([0.0, 2.0, 6.0, 30.0, 256.0][random.below(5) as usize], [0.01, 0.08, 0.2, 1.0][random.below(4) as usize]);
    hills.hill_size = [8, 30, 56, 4096][random.below(4) as usize];
    hills
}

/// Noise, cliffs, spikes, and a pixel of its own for each corner.
fn any_hills(random: &mut Stream) -> HillSettings {
    let hills = any_noise(random);
    let (height, grade) = (hills.max_height, hills.max_grade);
    match random.below(4) {
        0 => painted(random.between(1, 90), height, grade, |_| random.unit() * 2.0 - 1.0),
        1 => painted(60, height, grade, |at| f32::from(at.x > 25 && at.y % 30 > 4)),
        _ => hills,
    }
}

fn generate(design: &Design, seed: i64) -> Layout {
    design.generate(seed, Extent::Finite).unwrap().layout
}
