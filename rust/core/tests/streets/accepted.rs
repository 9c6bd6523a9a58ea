//! What `check` accepts generates, for every seed.

use crate::oracles::*;
use crate::samples::*;
use city_generator_core::generate::maze::MazeSettings;
use city_generator_core::generate::streets::{Backbone, StreetSettings};
use city_generator_core::generate::terrain::{Fill, TerrainSettings};
use city_generator_core::generate::town::TownSettings;
use city_generator_core::grid::rng::Stream;
use city_generator_core::{BitGrid, CitySettings, Design, Extent, Recipe, Rect, Size};

fn any_terrain(random: &mut Stream) -> TerrainSettings {
    let mut terrain = TerrainSettings {
        fill: [Fill::Weighted, Fill::Noise, Fill::Regions][random.below(3) as usize],
        noise_scale: random.between(2, 40) as f32,
        island_falloff: random.below(2) as f32 * random.unit(),
        ..TerrainSettings::default()
    };
    terrain.types[1].weight = [0.0, 0.05, 1.0, 3.0, 20.0][random.below(5) as usize];
    terrain
}

/// Small areas that crowd one corner of the map, so that they hem each other in.
fn crowded_site(random: &mut Stream) -> CitySettings {
    let land =
        if random.chance(0.3) { any_land(random) } else { BitGrid::filled(Size::new(random.between(8, 32), 20)) };
    let mut settings = on_land(&land, any_streets(random));
    let (reach, largest) = (random.between(4, 20), random.between(1, 5));
    for _ in 0..random.between(0, 16) {
        let [x, y] = [(); 2].map(|()| random.between(0, reach));
        let area = Rect::new(x, y, random.between(1, largest), random.between(1, largest));
        settings.site.reserved_areas.extend(Some(area).filter(|&area| land.size().rect().encloses(area)));
    }
    settings.site.terrain = random.chance(0.3).then(|| any_terrain(random));
    settings.site.terrain_seed = random.chance(0.2).then_some(7);
    settings.maze = random.chance(0.5).then(|| MazeSettings { loop_ratio: 0.0, ..MazeSettings::default() });
    settings.town = random.chance(0.1).then(TownSettings::default);
    settings
}

fn assert_reaches_every_area(settings: &CitySettings, seed: i64) {
    let layout = settings.generate(seed).unwrap_or_else(|error| panic!("{error}\nseed {seed}, {settings:?}"));
    let context = || format!("seed {seed}, {settings:?}\n{}", layout.to_text());
    assert!(pieces(&layout.roads) == 1 && pieces(&layout.passable) == 1, "{}", context());
    assert!(settings.streets.allow_double_roads || !has_square(&layout.roads), "{}", context());
    for area in &settings.site.reserved_areas {
        assert!(area.cells().all(|cell| !layout.roads.get(cell) && !layout.blocks.get(cell)), "{}", context());
        assert!(area.cells().any(|cell| layout.passable.sides(cell) != 0), "{area:?}, {}", context());
    }
    assert!(layout.blocks.cells().all(|cell| layout.terrain_at(cell).is_none_or(|kind| kind.buildable)));
}

#[test]
fn accepted_sites_give_a_city_in_which_every_area_can_be_walked_to() {
    let (mut accepted, mut all) = (0, 0);
    for (case, mut random) in cases(2500) {
        let settings = crowded_site(&mut random);
        all += 1;
        match settings.check() {
            Ok(()) => {
                accepted += 1;
                (0..3).for_each(|seed| assert_reaches_every_area(&settings, 3 * case + seed));
            }
            Err(error) => assert!(!error.to_string().contains("hemmed in"), "{error}\n{settings:?}"),
        }
    }
    assert!(accepted * 2 > all, "{accepted} accepted of {all}");
}

#[test]
fn areas_that_hem_each_other_in_are_reached_for_every_seed() {
    let sites = [
        (20, Backbone::Cross, vec![(14, 11, 1, 2), (3, 8, 1, 3), (14, 13, 1, 1)]),
        (20, Backbone::Cross, vec![(2, 5, 2, 4), (0, 1, 2, 2), (6, 2, 2, 4)]),
        (64, Backbone::Ring, vec![(6, 0, 1, 1), (6, 1, 1, 1), (5, 2, 4, 3)]),
        (32, Backbone::Ring, vec![(2, 1, 1, 1), (0, 1, 2, 1), (3, 1, 1, 1), (2, 0, 1, 1)]),
    ];
    for (side, backbone, areas) in sites {
        let mut settings = city(side, side, StreetSettings { backbone, ..StreetSettings::default() });
        settings.site.reserved_areas = areas.iter().map(|&(x, y, w, h)| Rect::new(x, y, w, h)).collect();
        settings.maze = Some(MazeSettings::default());
        assert_eq!(settings.check(), Ok(()));
        (0..200).for_each(|seed| assert_reaches_every_area(&settings, seed));
    }
}

#[test]
fn a_seed_without_land_gets_an_island_and_a_warning() {
    let mut settings = city(24, 24, StreetSettings::default());
    let mut terrain = TerrainSettings::default();
    terrain.types[1].weight = 0.05;
    settings.site.terrain = Some(terrain);
    let generated = Design::new(Recipe::City(Box::new(settings))).generate(1, Extent::Finite).unwrap();
    assert!(generated.layout.blocks.any() && generated.warnings[0].starts_with("terrain leaves no land"));
}

#[test]
fn accepted_terrain_generates() {
    for (seed, mut random) in cases(300) {
        let size = Size::new(random.between(3, 30), random.between(3, 30));
        let mut terrain = TerrainSettings { size, paths: random.chance(0.5), ..any_terrain(&mut random) };
        terrain.types[0].min_regions = random.between(0, 4);
        assert_eq!(terrain.check().err(), terrain.generate(seed).err());
    }
}

#[test]
fn areas_that_only_a_square_of_road_could_reach_are_refused_at_once() {
    // Four passages meet like the sails of a windmill, and three end at an area that nothing else touches.
    let walls = [(0, 0, 2, 3), (3, 0, 3, 2), (4, 3, 2, 3), (0, 4, 3, 2)];
    let ends = [(2, 0, 1, 1), (0, 3, 1, 1), (5, 2, 1, 1), (6, 0, 1, 6)];
    let mut settings = city(20, 20, StreetSettings::default());
    settings.site.reserved_areas = walls.iter().chain(&ends).map(|&(x, y, w, h)| Rect::new(x, y, w, h)).collect();
    assert!(settings.check().unwrap_err().to_string().contains("hemmed in"));
    settings.streets.allow_double_roads = true;
    assert_eq!(settings.check(), Ok(()));
    assert_reaches_every_area(&settings, 1);
}
