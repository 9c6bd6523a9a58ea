use crate::oracles::*;
use crate::samples::*;
use city_generator_core::generate::streets::{Backbone, Pattern, StreetSettings};
use city_generator_core::{BitGrid, Point};

fn check_backbone(roads: &BitGrid, backbone: Backbone) -> bool {
    let size = roads.size();
    let has_ring = size.rect().cells().all(|cell| !is_on_border(size, cell) || roads.get(cell));
    let full_column = (0..size.width).any(|x| (0..size.height).all(|y| roads.get(Point::new(x, y))));
    let full_row = (0..size.height).any(|y| (0..size.width).all(|x| roads.get(Point::new(x, y))));
    match backbone {
        Backbone::Ring => has_ring,
        // Open space that covers nearly the whole map covers its border too.
        Backbone::Cross => full_column && full_row && (!has_ring || share(roads) > 0.75),
    }
}

#[test]
fn every_city_is_one_network_with_its_backbone() {
    for (seed, mut random) in cases(2500) {
        let most = if seed % 3 == 0 { 9 } else { 90 };
        let settings = city(random.between(3, most), random.between(3, most), any_streets(&mut random));
        let layout = settings.generate(seed).unwrap();
        let context = || format!("seed {seed}, {settings:?}\n{}", layout.to_text());
        assert_eq!(pieces(&layout.roads), 1, "{}", context());
        assert!(settings.streets.allow_double_roads || !has_square(&layout.roads), "{}", context());
        assert!(check_backbone(&layout.roads, settings.streets.backbone), "{}", context());
        assert_eq!(layout.blocks, layout.roads.inverted());
    }
}

#[test]
fn the_share_of_road_is_met_or_is_the_backbone() {
    for (seed, mut random) in cases(700) {
        let (side, tolerance) = if seed % 2 == 0 { (64, 0.02) } else { (128, 0.01) };
        let mut streets = StreetSettings { pattern: Pattern::Varied, ..any_streets(&mut random) };
        if seed % 5 == 0 {
            streets.road_probability *= 0.12;
        }
        let height = side + if seed % 7 == 0 { random.between(0, 200) } else { 0 };
        let roads = |streets| city(side, height, streets).generate(seed).unwrap().roads.clone();
        let backbone = roads(StreetSettings { road_probability: 0.0, ..streets });
        let cells = if streets.backbone == Backbone::Ring { 2 * (side + height) - 4 } else { side + height - 1 };
        assert_eq!(backbone.count(), cells as usize);
        let wanted =
            if streets.allow_double_roads { streets.road_probability } else { streets.road_probability.min(0.6) };
        if wanted <= share(&backbone) {
            assert_eq!(roads(streets), backbone);
        } else {
            let got = share(&roads(streets));
            assert!((got - wanted).abs() <= tolerance, "{got} at {side}×{height}, seed {seed}, {streets:?}");
        }
    }
}

#[test]
fn the_junction_ratios_are_met_in_the_documented_range() {
    for (seed, mut random) in cases(60) {
        let crossroad_ratio = [0.1, 0.15, 0.55, 0.7, 0.1 + 0.6 * random.unit()][seed as usize % 5];
        let dead_end_ratio = [0.0, 0.25, 0.25 * random.unit()][seed as usize % 3];
        let streets = StreetSettings { crossroad_ratio, dead_end_ratio, ..StreetSettings::default() };
        let (crossroads, dead_ends) = junction_ratios(&city(256, 256, streets).generate(seed).unwrap().roads);
        assert!((crossroads - crossroad_ratio).abs() <= 0.05, "{crossroads}, seed {seed}, {streets:?}");
        assert!((dead_ends - dead_end_ratio).abs() <= 0.05, "{dead_ends}, seed {seed}, {streets:?}");
        assert!(dead_end_ratio > 0.0 || dead_ends == 0.0);
    }
}

#[test]
fn a_default_city_has_through_streets_bends_and_even_blocks() {
    for (seed, _) in cases(20) {
        let layout = city(128, 128, StreetSettings::default()).generate(seed).unwrap();
        let through = (1..127).filter(|&y| (0..128).all(|x| layout.roads.get(Point::new(x, y)))).count();
        let bends = layout.road_masks().iter().filter(|mask| [3, 6, 9, 12].contains(*mask)).count();
        let mut areas = layout.clusters().areas();
        areas.sort_unstable();
        let percentile = |percent: usize| areas[(areas.len() - 1) * percent / 100];
        assert!(through >= 3 && bends >= 10, "{through} through streets and {bends} bends, seed {seed}");
        assert!(percentile(5) * 3 >= percentile(50) && percentile(100) <= percentile(50) * 8, "seed {seed}: {areas:?}");
    }
}

#[test]
fn grid_lots_are_equal_and_the_last_absorb_the_remainder() {
    let streets = StreetSettings { pattern: Pattern::Grid, lot_size: 2, ..StreetSettings::default() };
    let text = |streets| city(11, 7, streets).generate(1).unwrap().to_text();
    let ring =
        ["###########", "#..#..#...#", "#..#..#...#", "###########", "#..#..#...#", "#..#..#...#", "###########"];
    assert_eq!(text(streets), ring.join("\n"));
    assert_eq!(
        text(StreetSettings { road_probability: 0.9, crossroad_ratio: 0.0, dead_end_ratio: 1.0, ..streets }),
        ring.join("\n")
    );
    let cross =
        ["..##..##...", "..##..##...", "###########", "###########", "..##..##...", "..##..##...", "..##..##..."];
    assert_eq!(
        text(StreetSettings { backbone: Backbone::Cross, allow_double_roads: true, ..streets }),
        cross.join("\n")
    );
}

#[test]
fn the_longest_and_thinnest_maps_work() {
    for (seed, mut random) in cases(12) {
        let (width, height) = if seed % 2 == 0 { (4096, random.between(3, 6)) } else { (random.between(3, 6), 4096) };
        assert_eq!(pieces(&city(width, height, any_streets(&mut random)).generate(seed).unwrap().roads), 1);
    }
}
