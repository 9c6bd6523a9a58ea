//! Borders, paths and landmarks.

use crate::checker::Map;
use crate::samples::{FILLS, landmark, plain, route};
use city_generator_core::generate::terrain::TerrainSettings;
use city_generator_core::grid::rng::{Key, Stage, Stream};
use city_generator_core::{Cell, Layout, Point, Size};
use std::collections::BTreeSet;

fn assert_route(settings: &TerrainSettings, seed: i64) -> Layout {
    let layout = settings.generate(seed).unwrap();
    let text = layout.to_text();
    if let Err(promise) = Map::new(&text).check_route() {
        panic!("seed {seed} with exits {:?} breaks \"{promise}\":\n{text}", settings.exits);
    }
    layout
}

#[test]
fn a_sample_of_routes_keeps_every_promise_and_all_differ() {
    let seeds = (0..300).chain([i64::MIN, -2, i64::MAX]);
    let texts: BTreeSet<_> = seeds.map(|seed| assert_route(&route(), seed).to_text()).collect();
    assert_eq!(texts.len(), 303);
}

#[test]
#[ignore = "takes minutes; run with --release -- --ignored"]
fn a_hundred_thousand_routes_keep_every_promise() {
    let settings = route();
    (0..100_000).for_each(|seed| drop(assert_route(&settings, seed)));
}

#[test]
fn pinned_exits_are_kept_even_face_to_face_or_in_corners() {
    let mut random = Key::new(1, Stage::Route).stream();
    for seed in 0..400 {
        let mut pin = |most: i32| {
            [2, 3, most - 1, most, random.between(2, most), random.between(2, most)][random.below(6) as usize]
        };
        let (north, west) = (pin(77), pin(18));
        let (south, east) = if seed % 2 == 0 { (north, west) } else { (pin(77), pin(18)) };
        let settings = TerrainSettings { exits: [north, east, south, west].map(|pin| Some(pin.into())), ..route() };
        let layout = assert_route(&settings, seed);
        let exits: Vec<_> = layout.route.as_ref().unwrap().exits.iter().map(|&(_, cell)| (cell.x, cell.y)).collect();
        assert_eq!(exits, [(north, 0), (79, east), (south, 20), (0, west)]);
        assert!(exits.iter().all(|&(x, y)| layout.roads.get(Point::new(x, y))));
    }
}

#[test]
fn paths_favour_the_borders_between_regions() {
    // Without scatter or ground of their own, the fill still shows beneath the paths.
    let mut settings = TerrainSettings { path_terrain: String::new(), ..route() };
    settings.types.iter_mut().for_each(|terrain| terrain.scatter_types.clear());
    let (mut on_border, mut all) = ([0.0; 2], [0.0; 2]);
    for seed in 0..50 {
        let layout = settings.generate(seed).unwrap();
        for cell in layout.size().rect().grow(-2).cells() {
            let is_path = usize::from(layout.roads.get(cell));
            all[is_path] += 1.0;
            on_border[is_path] +=
                f32::from(cell.neighbours().iter().any(|&next| layout.terrain_at(next) != layout.terrain_at(cell)));
        }
    }
    let [elsewhere, on_paths] = [0, 1].map(|is_path| on_border[is_path] / all[is_path]);
    assert!(on_paths > 1.5 * elsewhere, "{on_paths} against {elsewhere}");
}

fn any_settings(random: &mut Stream) -> TerrainSettings {
    let size = Size::new(random.between(3, 70), random.between(3, 50));
    let weights: Vec<f32> = (0..random.between(2, 4)).map(|_| random.between(0, 5) as f32).collect();
    let mut settings = plain(FILLS[random.below(4).min(2) as usize], size, &weights);
    settings.types.iter_mut().for_each(|terrain| terrain.min_regions = random.between(-1, 3).max(0));
    settings.types[1].kind.passable = false;
    settings.region_size = random.between(4, 12);
    settings.paths = random.chance(0.7);
    settings.border_terrain = ["", "a", "b"][random.below(3) as usize].into();
    settings.path_terrain = ["", "a", "b"][random.below(3) as usize].into();
    for glyph in ('X'..='Z').take(random.below(4) as usize) {
        let size = Size::new(random.between(1, 5), random.between(1, 4));
        settings.landmarks.push(landmark("place", glyph, size, random.between(0, 4)));
    }
    settings
}

#[test]
fn any_accepted_settings_give_all_they_ask_for() {
    let mut random = Key::new(2, Stage::Route).stream();
    let mut accepted = 0;
    for seed in 0..2500 {
        let settings = any_settings(&mut random);
        let result = settings.generate(seed);
        assert_eq!(result.is_ok(), settings.check().is_ok());
        let Ok(layout) = result else { continue };
        accepted += 1;
        let (size, text) = (layout.size(), layout.to_text());
        let map = Map::new(&text);
        let context = || format!("seed {seed}, {settings:?}\n{text}");
        if settings.paths {
            assert_eq!(map.check_paths(), Ok(()), "{}", context());
        }
        for kind in &settings.landmarks {
            assert_eq!(map.all(kind.glyph).len(), kind.size.area() * kind.count as usize, "{}", context());
        }
        for landmark in layout.route.iter().flat_map(|route| &route.landmarks) {
            assert!(landmark.rect.cells().all(|cell| layout.cell(cell) == Cell::Block), "{}", context());
            assert_eq!(layout.roads.get(landmark.plot().entrance()), settings.paths, "{}", context());
        }
        for terrain in settings.types.iter().filter(|_| settings.fill == FILLS[2]) {
            assert!(map.pieces(terrain.kind.glyph).len() >= terrain.min_regions as usize, "{}", context());
        }
        for cell in size.rect().cells() {
            let (kind, ground) = (layout.cell(cell), layout.terrain_at(cell).unwrap());
            assert_eq!(layout.passable.get(cell), kind == Cell::Road || kind == Cell::Terrain && ground.passable);
            if !settings.border_terrain.is_empty() && !size.rect().grow(-1).contains(cell) && kind != Cell::Road {
                assert_eq!(map.at((cell.x, cell.y)).to_string(), settings.border_terrain, "{}", context());
            }
        }
        layout.terrain.as_ref().unwrap().check(size).unwrap();
        layout.route.iter().for_each(|route| route.check(size).unwrap());
    }
    assert!(accepted > 900, "only {accepted} settings were accepted");
}
