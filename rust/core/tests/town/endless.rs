//! Towns across the seams of an endless city.

use crate::oracles::World;
use crate::{city, kind, random_town, town};
use city_generator_core::generate::streets::Pattern;
use city_generator_core::generate::town::{BuildingType, TownSettings};
use city_generator_core::grid::rng::{Key, Stage};
use city_generator_core::layout::town::PropKind;
use city_generator_core::{CitySettings, Layout, Point, Rect, Side, Size};
use std::collections::HashSet;

fn chunks(settings: &CitySettings, seed: i64, first: Point, count: i32) -> Vec<Layout> {
    let coords = Rect::new(first.x, first.y, count, count).cells();
    coords.map(|coords| settings.generate_chunk(seed, coords).unwrap()).collect()
}

#[test]
fn every_rule_holds_across_seams_near_and_far() {
    for seed in 0..60 {
        let mut random = Key::new(seed, Stage::Art).stream();
        let rules = if seed % 4 == 0 { TownSettings::default() } else { random_town(&mut random) };
        let mut settings = city(32, rules.clone());
        settings.size = Size::new(random.between(32, 40), random.between(32, 40));
        settings.streets.road_probability = [0.0, 0.15, 0.3, 0.3, 0.5, 0.9][random.below(6) as usize];
        settings.streets.allow_double_roads = random.chance(0.3);
        settings.streets.pattern = if random.chance(0.2) { Pattern::Grid } else { Pattern::Varied };
        let far = Point::new(1_000_000_000 / settings.size.width - 2, -1_000_000_000 / settings.size.height);
        println!("seed {seed}");
        World::new(&chunks(&settings, seed, if seed % 3 == 0 { far } else { Point::new(-1, -2) }, 3)).check(&rules);
    }
}

#[test]
fn counts_apply_to_each_centre() {
    let mut rules = TownSettings { centre_spacing: 128, ..TownSettings::default() };
    rules.types.push(BuildingType { max_count: 7, ..kind("bank") });
    rules.types.push(BuildingType { min_count: 2, max_count: 2, districts: vec!["industry".into()], ..kind("mill") });
    for (seed, side) in (0..12).zip([32, 45, 64, 300].into_iter().cycle()) {
        // Territories begin half a spacing before each multiple of it, so these chunks hold four whole ones.
        let layouts = chunks(&city(side, rules.clone()), seed, Point::ZERO, 320 / side + 1);
        let centres: Vec<_> = layouts.iter().flat_map(|it| town(it).centres.iter().map(|&at| at + it.origin)).collect();
        let world = World::new(&layouts);
        for territory in Rect::new(0, 0, 2, 2).cells().map(|at| Rect::new(64 + at.x * 128, 64 + at.y * 128, 128, 128)) {
            let count = |name: &str| {
                let inside = world.buildings.iter().filter(|building| territory.contains(building.rect.position()));
                inside.filter(|building| rules.types[usize::from(building.kind)].name == name).count()
            };
            assert_eq!(centres.iter().filter(|&&centre| territory.contains(centre)).count(), 1);
            assert_eq!((count("town_hall"), count("mill")), (1, 2), "seed {seed}");
            assert!((5..=7).contains(&count("bank")), "seed {seed}: {} banks", count("bank"));
        }
    }
}

#[test]
fn districts_and_junctions_do_not_depend_on_where_the_seams_are() {
    let mut settings = city(32, TownSettings::default());
    settings.streets.pattern = Pattern::Grid;
    let small = World::new(&chunks(&settings, 9, Point::new(-3, 0), 6));
    settings.size = Size::new(96, 96);
    let large = World::new(&chunks(&settings, 9, Point::new(-1, 0), 2));
    assert!(small.roads == large.roads && small.districts == large.districts);
    for kind in [PropKind::Sidewalk, PropKind::Crosswalk, PropKind::TrafficLight, PropKind::StreetLight] {
        let places = |world: &World| world.props_of(kind).map(|it| (it.cell, it.facing)).collect::<HashSet<_>>();
        assert!(!places(&small).is_empty() && places(&small) == places(&large), "{kind:?}");
    }
}

#[test]
fn street_lights_keep_their_spacing_across_seams() {
    let mut rules = TownSettings::default();
    rules.prop_densities[PropKind::StreetLight as usize] = 0.2;
    let world = World::new(&chunks(&city(33, rules), 2, Point::new(-2, 29_000_000), 4));
    let lit: HashSet<_> = world.props_of(PropKind::StreetLight).map(|light| light.cell).collect();
    let plain = |cell| world.roads.sides(cell) == Side::East.bit() | Side::West.bit();
    let stretches = lit.iter().map(|cell| Rect::new(cell.x, cell.y, 6, 1)).filter(|it| it.cells().all(plain));
    let patterns: Vec<Vec<_>> = stretches.map(|it| it.cells().map(|cell| lit.contains(&cell)).collect()).collect();
    assert!(patterns.len() > 20 && patterns.iter().all(|it| *it == [true, false, false, false, false, true]));
}

#[test]
fn seams_are_built_up_like_the_rest_and_districts_keep_their_shares() {
    let world = World::new(&chunks(&city(64, TownSettings::default()), 6, Point::new(5, -9), 10));
    let built: HashSet<_> = world.buildings.iter().flat_map(|building| building.rect.cells()).collect();
    let cover = |column: i32| {
        let cells: Vec<_> =
            world.blocks.cells().filter(|cell| cell.x % 64 == column || cell.y % 64 == column).collect();
        cells.iter().filter(|cell| built.contains(cell)).count() as f64 / cells.len() as f64
    };
    assert!([0, 63].into_iter().all(|seam| cover(seam) > 0.5 && cover(seam) > cover(30) - 0.12));
    for (district, wanted) in (0..).zip([0.2, 0.56, 0.16, 0.08]) {
        let cells = world.districts.values().filter(|&&other| other == district).count();
        assert!((cells as f64 / world.districts.len() as f64 - wanted).abs() < 0.05, "{district}: {cells}");
    }
}

#[test]
fn a_chunk_with_many_centres_reports_a_type_once() {
    let huge = Size::new(32, 32);
    let mut rules = TownSettings { centre_spacing: 32, ..TownSettings::default() };
    rules.types.push(BuildingType { min_count: 1, min_size: huge, max_size: huge, ..kind("stadium") });
    let chunk = city(128, rules).generate_chunk(1, Point::ZERO).unwrap();
    assert!(town(&chunk).centres.len() > 4);
    assert_eq!(town(&chunk).warnings().filter(|warning| warning.contains("stadium")).count(), 1);
}
