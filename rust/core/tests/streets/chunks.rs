use crate::oracles::*;
use crate::samples::*;
use city_generator_core::generate::streets::{Pattern, StreetSettings};
use city_generator_core::{BitGrid, CitySettings, Layout, Point, Rect, Size};

fn stitch(settings: &CitySettings, seed: i64, coords: Rect) -> (Vec<Layout>, BitGrid) {
    let chunks: Vec<_> = coords.cells().map(|at| settings.generate_chunk(seed, at).unwrap()).collect();
    let Size { width, height } = settings.size;
    let roads = BitGrid::from_fn(Size::new(width * coords.width, height * coords.height), |at| {
        chunks[(at.y / height * coords.width + at.x / width) as usize]
            .roads
            .get(Point::new(at.x % width, at.y % height))
    });
    (chunks, roads)
}

#[test]
fn every_rectangle_of_chunks_is_one_network_with_matching_seams() {
    for (seed, mut random) in cases(250) {
        let settings = city(random.between(32, 70), random.between(32, 70), any_streets(&mut random));
        let reach = [2, 1000, 14_000_000][seed as usize % 3];
        let first = Point::new(random.between(-reach, reach), random.between(-reach, reach));
        let (chunks, roads) = stitch(&settings, seed, Rect::new(first.x, first.y, 3, 3));
        let Size { width, height } = settings.size;
        let context = format!("seed {seed}, {first:?}, {settings:?}");
        // Chunks that are connected, and connected in pairs, are connected in any rectangle.
        assert!(chunks.iter().all(|chunk| pieces(&chunk.roads) == 1), "{context}");
        assert_eq!(pieces(&roads.cropped(Rect::new(0, 0, 2 * width, height))), 1, "{context}");
        assert_eq!(pieces(&roads.cropped(Rect::new(0, 0, width, 2 * height))), 1, "{context}");
        assert!(settings.streets.allow_double_roads || !has_square(&roads), "{context}");

        let (middle, corner) = (&chunks[4], Point::new(width, height));
        assert_eq!(middle.origin, Point::new((first.x + 1) * width, (first.y + 1) * height));
        let masks: Vec<_> = settings.size.rect().cells().map(|cell| road_mask(&roads, cell + corner)).collect();
        assert!(middle.road_masks() == masks, "{context}");
        let ring = settings.size.rect().grow(1).cells().filter(|&cell| !settings.size.contains(cell));
        assert!(
            ring.into_iter().all(|cell| middle.roads_beyond.contains(&cell) == roads.get(cell + corner)),
            "{context}"
        );
    }
}

#[test]
fn each_chunk_has_the_share_of_road() {
    for (seed, mut random) in cases(3000) {
        let streets = StreetSettings { pattern: Pattern::Varied, ..any_streets(&mut random) };
        let most = if seed % 2 == 0 { 36 } else { 90 };
        let (width, height) = (random.between(32, most), random.between(32, most));
        let chunk = city(width, height, streets).generate_chunk(seed, Point::new(random.between(-99, 99), 5)).unwrap();
        let one_street_each_way = (width + height - 1) as f32 / (width * height) as f32;
        let wanted =
            streets.road_probability.clamp(one_street_each_way, if streets.allow_double_roads { 1.0 } else { 0.6 });
        let got = share(&chunk.roads);
        assert!(
            (got - wanted).abs() <= 0.015,
            "{got} at {width}×{height}, seed {seed}, {streets:?}\n{}",
            chunk.to_text()
        );
    }
}

#[test]
fn seams_hold_as_much_road_as_other_columns() {
    let settings = city(48, 48, StreetSettings::default());
    let chunks: Vec<_> = (0..3000).map(|at| settings.generate_chunk(5, Point::new(at - 1500, at)).unwrap()).collect();
    let at_offset = |x: i32| chunks.iter().map(|chunk| chunk.roads.count_in(Rect::new(x, 0, 1, 48))).sum::<usize>();
    for offset in [0, 1, 46, 47] {
        let share = at_offset(offset) as f32 / (3000.0 * 48.0);
        assert!((share - 0.3).abs() < 0.06, "{share} of column {offset} is road");
    }
}

#[test]
fn the_world_ends_a_billion_cells_out() {
    let settings = city(100, 32, StreetSettings::default());
    assert_eq!(
        settings.generate_chunk(1, Point::new(-10_000_000, 31_250_000)).unwrap().origin,
        Point::new(-1_000_000_000, 1_000_000_000)
    );
    for coords in [Point::new(10_000_001, 0), Point::new(0, i32::MIN)] {
        assert!(settings.generate_chunk(1, coords).unwrap_err().to_string().contains("the world ends"));
    }
}
