//! Mazes in road networks that are far more tangled than any city's.

use crate::oracles::{cycles, diagonal_gaps, is_single, verify, verify_footprints};
use crate::random_settings;
use city_generator_core::generate::maze::{self, MazeSettings};
use city_generator_core::generate::streets::{StreetMap, StreetSettings};
use city_generator_core::grid::rng::{Key, Stage, Stream};
use city_generator_core::layout::maze::WallKind;
use city_generator_core::layout::terrain::{NO_TERRAIN, TerrainKind, TerrainLayer};
use city_generator_core::{BitGrid, Layers, Point, Rect, Size};

/// Grows connected road cell by cell, wherever `allowed` likes the 3×3 cells around the new one.
fn grow(size: Size, tries: usize, stream: &mut Stream, allowed: impl Fn(&BitGrid) -> bool) -> BitGrid {
    let mut roads = BitGrid::new(size);
    let mut cells = vec![Point::new(size.width / 2, size.height / 2)];
    roads.fill(Rect::new(cells[0].x - 1, cells[0].y, 3, 1), true);
    for _ in 0..tries {
        let next = cells[stream.below(cells.len() as u32) as usize].neighbours()[stream.below(4) as usize];
        if size.contains(next) && !roads.get(next) {
            roads.set(next, true);
            if allowed(&roads.cropped(Rect::new(next.x - 1, next.y - 1, 3, 3))) {
                cells.push(next);
            } else {
                roads.set(next, false);
            }
        }
    }
    roads
}

fn carve(settings: &MazeSettings, plain: &Layers, backbone: &BitGrid) -> Layers {
    let (backbone, main_roads) = (backbone.clone(), backbone.clone());
    let streets = StreetMap { settings: StreetSettings::default(), backbone, main_roads, quarters: None };
    let mut city = plain.clone();
    maze::carve(settings, &mut city, &streets, &[]);
    maze::finish(settings, &mut city);
    verify(settings, plain, &city, (plain.seed, settings));
    let footprints = maze::footprints(&city).expect("a maze");
    verify_footprints(&city, &footprints);
    for wall in city.maze.iter().flat_map(|maze| &maze.walls).filter(|wall| wall.kind == WallKind::BuiltOver) {
        let covered = |cell| footprints.iter().any(|rect| rect.contains(cell));
        assert!(wall.street.rect.cells().all(covered), "{wall:?} is not built over");
    }
    assert!(!streets.backbone.without(&city.roads).any(), "the backbone was removed");
    city
}

fn drawn(seed: i64, rows: &[&str]) -> Layers {
    let size = Size::new(rows[0].len() as i32, rows.len() as i32);
    let roads = BitGrid::from_fn(size, |cell| rows[cell.y as usize].as_bytes()[cell.x as usize] == b'#');
    Layers::new(seed, roads.clone(), roads.inverted())
}

#[test]
fn tangled_networks_keep_every_promise() {
    for seed in 0..900 {
        let stream = &mut Key::new(seed, Stage::Streets).stream();
        let size = Size::new(stream.between(3, 70), stream.between(3, 20));
        let roads = match seed % 3 {
            0 => grow(size, size.area() * 12, stream, is_single),
            1 => grow(size, size.area() * 12, stream, |near| is_single(near) && diagonal_gaps(near).is_empty()),
            _ => grow(size, size.area() * 12, stream, |near| near.count() < 7),
        };
        let backbone = BitGrid::from_fn(size, |cell| roads.get(cell) && cell.y == size.height / 2);
        let blocks = BitGrid::from_fn(size, |cell| !roads.get(cell) && cell.x > 4);
        carve(&random_settings(stream), &Layers::new(seed, roads, blocks), &backbone);
    }
}

#[test]
fn a_loop_without_a_straight_street_is_cut_at_no_cost_to_the_rest() {
    let rows = ["#########", "#...#...#", "#...#...#", "#..###..#", "####.####", "#..###..#", "#...#...#", "#########"];
    let settings = MazeSettings { feature_ratio: 0.0, removal_ratio: 0.0, ..MazeSettings::default() };
    for seed in 0..20 {
        let plain = drawn(seed, &rows);
        let city = carve(&settings, &plain, &BitGrid::new(plain.size()));
        assert_eq!(city.passable.count(), plain.roads.count() - cycles(&plain.roads), "{}", city.to_text());
    }
}

#[test]
fn a_barricade_spans_a_street_of_up_to_six_cells() {
    for width in 1..=6 {
        let size = Size::new(30, 30);
        let roads = BitGrid::from_fn(size, |cell| !size.rect().grow(-width).contains(cell));
        let city = carve(&MazeSettings::default(), &Layers::new(1, roads.clone(), roads.inverted()), &roads);
        let maze = city.maze.expect("a maze");
        assert_eq!((maze.walls.len(), maze.walls[0].kind), (1, WallKind::Barricade));
        assert_eq!(maze.barricades.len(), width as usize);
    }
}

#[test]
fn features_reuse_terrain_of_their_name_and_never_overflow_it() {
    let roads = BitGrid::from_fn(Size::new(41, 41), |cell| cell.x % 5 == 0 || cell.y % 5 == 0);
    let kinds_after = |names: Vec<String>| {
        let kind =
            |name| TerrainKind { name, glyph: '?', color: [0; 4], passable: false, buildable: true, nature: None };
        let terrain = TerrainLayer::new(names.into_iter().map(kind).collect(), vec![NO_TERRAIN; 41 * 41]);
        let plain = Layers { terrain: Some(terrain), ..Layers::new(3, roads.clone(), roads.inverted()) };
        let city = carve(&MazeSettings::default(), &plain, &BitGrid::new(plain.size()));
        (city.terrain.expect("terrain").kinds.len(), city.maze.expect("a maze").swallowed.any())
    };
    let numbered = |count: u8| (0..count).map(|number| number.to_string()).collect();
    assert_eq!(kinds_after(vec!["lake".into(), "grass".into()]), (4, true));
    assert_eq!(kinds_after(numbered(251)), (255, true));
    assert_eq!(kinds_after(numbered(252)), (252, false));
}
