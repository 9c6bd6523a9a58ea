//! Bad settings, and layers that no generator would make.

use crate::samples::{landmark, route};
use city_generator_core::generate::terrain::TerrainSettings;
use city_generator_core::generate::terrain::settings::check_glyph;
use city_generator_core::layout::terrain::TerrainLayer;
use city_generator_core::names::LONGEST_NAME;
use city_generator_core::{Layout, Point, Rect, Size};

fn assert_refused(spoil: impl Fn(&mut TerrainSettings), cause: &str) {
    let mut settings = route();
    spoil(&mut settings);
    let message = settings.generate(1).unwrap_err().to_string();
    assert!(message.contains(cause), "{message:?} lacks {cause:?}");
}

#[test]
fn bad_types_are_named() {
    assert_refused(|map| map.types.clear(), "terrain_types is empty");
    assert_refused(|map| map.types = vec![map.types[0].clone(); 256], "has 256 entries");
    for weight in [-1.0, f32::NAN, f32::INFINITY] {
        assert_refused(|map| map.types[2].weight = weight, &format!("terrain_types[2].weight is {weight}"));
    }
    assert_refused(|map| map.types.iter_mut().for_each(|terrain| terrain.weight = 0.0), "a weight of 0");
    assert_refused(|map| map.types[3].scatter_types.push("bush".into()), "[3].scatter_types holds \"bush\"");
    assert_refused(|map| map.types[3].scatter_ratio = 1.5, "[3].scatter_ratio is 1.5");
    assert_refused(|map| map.types.truncate(1), "no other type to lie between");
    assert_refused(|map| map.border_terrain = "wall".into(), "border_terrain is \"wall\"");
    assert_refused(|map| map.path_terrain = "mud".into(), "path_terrain is \"mud\"");
}

#[test]
fn names_ignore_letter_case_and_outer_spaces() {
    let retype = |name: &mut String| *name = format!(" {} ", name.to_uppercase());
    let mut typed = route();
    [&mut typed.border_terrain, &mut typed.path_terrain].into_iter().for_each(retype);
    typed.types.iter_mut().flat_map(|terrain| &mut terrain.scatter_types).for_each(retype);
    assert_eq!(typed.generate(1).unwrap().hash(), route().generate(1).unwrap().hash());
    let with_border =
        |name: &str| TerrainSettings { border_terrain: name.into(), ..route() }.generate(1).unwrap().hash();
    assert_eq!(with_border(" "), with_border(""));
}

#[test]
fn the_longest_names_can_be_stored_and_longer_ones_are_refused() {
    let longest = "🏠".repeat(LONGEST_NAME);
    let mut settings = TerrainSettings { size: Size::new(256, 256), ..TerrainSettings::default() };
    settings.types[0].kind.name = longest.clone();
    settings.types = vec![settings.types[0].clone(); 255];
    settings.landmarks = vec![route().landmarks[0].clone(); 1024];
    settings.landmarks.iter_mut().for_each(|landmark| landmark.name = longest.clone());
    let map = settings.generate(1).unwrap();
    assert_eq!(Layout::from_bytes(&map.to_bytes()).unwrap().hash(), map.hash());

    assert_refused(|map| map.types[2].kind.name = "x".repeat(129), "terrain_types[2].name has 129 characters");
    assert_refused(|map| map.landmarks[1].name = "x".repeat(129), "landmarks[1].name has 129 characters");
}

#[test]
fn numbers_out_of_range_are_named() {
    assert_refused(|map| map.size.width = 4097, "map_width is 4097");
    assert_refused(|map| map.size.height = 8, "map_height is 8, but paths need at least 9");
    assert_refused(|map| map.noise_scale = f32::NAN, "noise_scale is NaN");
    assert_refused(|map| map.noise_octaves = 9, "noise_octaves is 9");
    assert_refused(|map| map.island_falloff = -0.1, "island_falloff is -0.1");
    assert_refused(|map| map.region_size = 0, "region_size is 0");
    assert_refused(|map| map.exits[1] = Some(19), "exit_east is 19, but must be from 2 to 18");
    assert_refused(|map| map.exits[0] = Some((1 << 32) + 5), "exit_north is 4294967301");
    assert_refused(|map| map.landmarks[1].size.height = 0, "landmarks[1].size.y is 0");
    assert_refused(|map| map.landmarks[1].count = 1024, "counts is 1025");
}

#[test]
fn a_map_too_small_is_refused_with_the_room_it_has() {
    assert_refused(|map| map.size = Size::new(12, 12), "too small for 2 landmarks and 7 regions: there is room for 1");
    assert_refused(|map| map.landmarks.push(landmark("castle", 'K', Size::new(9, 2), 1)), "it has room for 8×7");
    assert_refused(|map| map.types[0].min_regions = 6, "too small to keep 11 regions apart");
}

#[test]
fn a_glyph_is_one_printable_character_of_any_script() {
    assert_eq!(["~", " ", "é", "木", "🌲"].map(|text| check_glyph(text).unwrap()), ['~', ' ', 'é', '木', '🌲']);
    assert!(["", "ab", "\n", "e\u{301}"].iter().all(|text| check_glyph(text).is_err()));
}

#[test]
fn layers_that_do_not_fit_their_map_are_refused() {
    let layout = route().generate(1).unwrap();
    let (size, mut terrain, route) = (layout.size(), layout.terrain.clone().unwrap(), layout.route.clone().unwrap());
    assert!(terrain.check(Size::new(80, 22)).is_err());
    terrain.cells[5] = 255;
    assert!(terrain.check(size).is_ok());
    for beyond in [vec![0; 205], vec![200; 206]] {
        assert!(TerrainLayer { beyond, ..terrain.clone() }.check(size).is_err());
    }
    terrain.cells[5] = terrain.kinds.len() as u8;
    assert!(terrain.check(size).is_err());

    let mut spoiled = [route.clone(), route.clone(), route];
    spoiled[0].exits[0].1 = Point::new(-1, 0);
    spoiled[1].landmarks[0].rect = Rect::new(79, 0, i32::MAX, 1);
    spoiled[2].landmarks[0].rect = size.rect();
    assert!(spoiled.iter().all(|route| route.check(size).is_err()));
}
