use crate::golden_file::check_golden;
use crate::samples::{any_world, chunk, world};
use city_generator_core::generate::country::{WorldSettings, WorldTown};
use city_generator_core::grid::rng::{Key, Stage};
use city_generator_core::{Layout, Point, Rect};
use std::fmt::Write;

#[test]
fn seeds_keep_their_countries() {
    let mut lines = String::new();
    let varied = (0..8).map(|number| any_world(&mut Key::new(number, Stage::Spawns).stream()));
    let varied = varied.map(|world| WorldSettings { road_winding: 0.0, ..world });
    for (world, seed) in [world(|_| ()), world(|it| it.town_spacing = 400)].into_iter().chain(varied).zip(-3..) {
        for corner in [Point::ZERO, Point::new(-999_999_000, 999_998_000)] {
            let area = Rect::new(corner.x, corner.y, 2 * world.town_spacing, 2 * world.town_spacing);
            let WorldTown { name, center, .. } = &world.towns_in(seed, area).unwrap()[0];
            let coords = Point::new(center.x.div_euclid(world.chunk_size), center.y.div_euclid(world.chunk_size));
            let [town, beside] = [coords, coords + Point::new(1, 1)].map(|coords| chunk(&world, seed, coords).hash());
            writeln!(lines, "{seed} {name} {} {} {town} {beside}", center.x, center.y).unwrap();
        }
    }
    check_golden("world", &lines);
}

#[test]
fn a_stored_chunk_opens_whole() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/stored/country_chunk.bin");
    let generated = chunk(&world(|_| ()), 7, Point::new(1, -2));
    if std::env::var_os("CITY_UPDATE_GOLDEN").is_some() {
        std::fs::write(path, generated.to_bytes()).unwrap();
    }
    let stored = Layout::from_bytes(&std::fs::read(path).unwrap()).unwrap();
    assert!(stored.is_country() && stored.hash() == generated.hash());
}
