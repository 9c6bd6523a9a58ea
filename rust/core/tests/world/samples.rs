use city_generator_core::generate::country::WorldSettings;
use city_generator_core::generate::plan::StreetPlan;
use city_generator_core::generate::streets::{Backbone, Pattern};
use city_generator_core::generate::terrain::{Fill, TerrainSettings, TerrainType};
use city_generator_core::generate::town::TownSettings;
use city_generator_core::grid::rng::{Key, Stage, Stream};
use city_generator_core::{CitySettings, Design, Extent, Layout, Point, Size};

/// `CITY_WORLD_CASES=20` runs twenty times as many.
pub fn cases(count: i64) -> impl Iterator<Item = (i64, Stream)> {
    let times = std::env::var("CITY_WORLD_CASES").map_or(1, |times| times.parse().unwrap());
    (0..count * times).map(|seed| (seed, Key::new(seed, Stage::Spawns).stream()))
}

pub fn one_of<T: Copy>(random: &mut Stream, choices: &[T]) -> T {
    choices[random.below(choices.len() as u32) as usize]
}

pub fn world(change: impl FnOnce(&mut WorldSettings)) -> WorldSettings {
    let mut world = WorldSettings::default();
    change(&mut world);
    world
}

pub fn town(side: i32, change: impl FnOnce(&mut CitySettings)) -> CitySettings {
    let mut city =
        CitySettings { size: Size::new(side, side), town: Some(TownSettings::default()), ..Default::default() };
    change(&mut city);
    city
}

pub fn chunk(world: &WorldSettings, seed: i64, coords: Point) -> Layout {
    Design::of_world(world.clone()).generate(seed, Extent::Chunk(coords)).unwrap().layout
}

/// The default settings half of the time, and otherwise any that are accepted.
pub fn any_world(random: &mut Stream) -> WorldSettings {
    let mut world = WorldSettings::default();
    if random.chance(0.5) {
        return world;
    }
    world.chunk_size = one_of(random, &[16, 32, 50, 64, 101]);
    world.town_spacing = one_of(random, &[64, 65, 77, 96, 128]);
    (world.farmland, world.rivers) = (random.unit(), random.chance(0.8));
    let count = random.between(0, 3);
    world.towns = (0..count).map(|_| any_town(world.town_spacing - 28, random)).collect();
    world.terrain = random.chance(0.5).then(|| any_terrain(random));
    world.road_winding = if world.farmland < 0.5 { 2.0 * world.farmland } else { 0.0 };
    world
}

fn any_town(room: i32, random: &mut Stream) -> CitySettings {
    let mut city = town(16, |city| {
        city.size = Size::new(random.between(16, room), random.between(16, room));
        city.streets.road_probability = one_of(random, &[0.0, 0.15, 0.3, 0.3, 0.45]);
        city.streets.allow_double_roads = random.chance(0.3);
        city.streets.backbone = one_of(random, &[Backbone::Ring, Backbone::Cross]);
        city.streets.pattern = one_of(random, &[Pattern::Varied, Pattern::Varied, Pattern::Grid]);
        city.town.iter_mut().for_each(|town| town.types.rotate_left(random.below(4) as usize));
    });
    city.town.as_mut().unwrap().open_parks = random.chance(0.5);
    city.street_plan = random.chance(0.5).then(StreetPlan::default);
    city.street_plan.iter_mut().for_each(|plan| (plan.diagonal_count, plan.river_width) = (random.below(9).into(), 2));
    city
}

fn any_terrain(random: &mut Stream) -> TerrainSettings {
    let kind = |name: &str, weight| TerrainType::new(name, '.', [0; 4], weight);
    TerrainSettings {
        fill: one_of(random, &[Fill::Noise, Fill::Noise, Fill::Weighted]),
        noise_scale: one_of(random, &[20.0, 60.0, 200.0]),
        types: vec![
            kind("sea", one_of(random, &[0.0, 1.0, 20.0])).solid(),
            kind("sand", 1.0),
            kind("grass", 4.0),
            kind("forest", 2.0).solid(),
            kind("mountain", one_of(random, &[0.0, 2.0])).solid(),
        ],
        ..TerrainSettings::default()
    }
}

/// A world cell near the origin, or near an end of the world.
pub fn anywhere(random: &mut Stream) -> Point {
    let mut along = || one_of(random, &[0, 0, -999_990_000, 999_990_000, 16_777_216]) + random.between(-600, 600);
    Point::new(along(), along())
}
