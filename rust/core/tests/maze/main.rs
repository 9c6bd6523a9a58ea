//! The maze's guarantees, on generated cities.

mod coasts;
mod floor_plans;
mod golden;
#[path = "../common/golden.rs"]
mod golden_file;
mod networks;
mod oracles;

use city_generator_core::generate::maze::MazeSettings;
use city_generator_core::generate::streets::{Backbone, Pattern, StreetSettings};
use city_generator_core::generate::town::TownSettings;
use city_generator_core::grid::rng::{Key, Stage, Stream};
use city_generator_core::layout::maze::{Maze, WallKind};
use city_generator_core::{CitySettings, Layout, Point, Size};
use oracles::{cycles, diagonal_gaps, verify, verify_footprints};

fn one_of<T: Copy>(stream: &mut Stream, options: &[T]) -> T {
    options[stream.below(options.len() as u32) as usize]
}

fn random_settings(stream: &mut Stream) -> MazeSettings {
    MazeSettings {
        loop_ratio: one_of(stream, &[0.0, 0.0, 0.0, 0.3, 1.0]),
        feature_ratio: one_of(stream, &[0.0, 0.15, 0.5, 1.0]),
        removal_ratio: one_of(stream, &[0.0, 0.4, 1.0]),
        sewer: stream.chance(0.5),
        ..MazeSettings::default()
    }
}

fn random_streets(stream: &mut Stream) -> StreetSettings {
    StreetSettings {
        road_probability: one_of(stream, &[0.0, 0.15, 0.3, 0.3, 0.45, 0.6, 0.8, 1.0]),
        allow_double_roads: stream.chance(0.3),
        backbone: one_of(stream, &[Backbone::Ring, Backbone::Cross]),
        pattern: one_of(stream, &[Pattern::Varied, Pattern::Varied, Pattern::Grid]),
        lot_size: one_of(stream, &[2, 3, 4, 6, 15]),
        crossroad_ratio: one_of(stream, &[0.0, 0.4, 0.7]),
        dead_end_ratio: one_of(stream, &[0.0, 0.25]),
    }
}

fn grid_city(maze: MazeSettings) -> CitySettings {
    let streets = StreetSettings { pattern: Pattern::Grid, lot_size: 4, ..StreetSettings::default() };
    CitySettings { size: Size::new(61, 61), streets, maze: Some(maze), ..CitySettings::default() }
}

/// Generates the city and checks every promise.
fn verified(settings: &CitySettings, seed: i64) -> Layout {
    let city = settings.generate(seed).unwrap();
    let plain = CitySettings { maze: None, town: None, ..settings.clone() }.generate(seed).unwrap();
    verify(settings.maze.as_ref().unwrap(), &plain, &city, (seed, settings.size, settings.streets, &settings.maze));
    if let Some(town) = &city.town {
        verify_footprints(&city, &town.buildings.iter().map(|building| building.rect).collect::<Vec<_>>());
        let built_over = maze_of(&city).walls.iter().filter(|wall| wall.kind == WallKind::BuiltOver);
        for cell in built_over.flat_map(|wall| wall.street.rect.cells()) {
            assert!(
                town.building_at(cell).is_some() || town.parks.get(cell),
                "seed {seed}: {cell:?} is not built over"
            );
        }
        for building in &town.buildings {
            assert!(city.passable.get(building.door.step(building.facing.unwrap())), "seed {seed}: {building:?}");
        }
    }
    city
}

fn maze_of(city: &Layout) -> &Maze {
    city.maze.as_ref().unwrap()
}

fn walls_of_kind(city: &Layout, kind: WallKind) -> usize {
    maze_of(city).walls.iter().filter(|wall| wall.kind == kind).count()
}

#[test]
fn any_streets_give_a_valid_maze() {
    for seed in 0..1000 {
        let stream = &mut Key::new(seed, Stage::Spawns).stream();
        let most = one_of(stream, &[5, 12, 40, 80]);
        let settings = CitySettings {
            size: Size::new(stream.between(3, most), stream.between(3, most)),
            streets: random_streets(stream),
            town: stream.chance(0.3).then(TownSettings::default),
            maze: Some(random_settings(stream)),
            ..CitySettings::default()
        };
        let city = verified(&settings, seed);
        if settings.maze.as_ref().unwrap().loop_ratio < 1.0 {
            assert_eq!(diagonal_gaps(&city.passable), [], "seed {seed}\n{}", city.to_text());
        }
        if settings.streets.backbone == Backbone::Ring {
            let inner = city.size().rect().grow(-1);
            assert!(city.size().rect().cells().all(|cell| inner.contains(cell) || city.roads.get(cell)), "seed {seed}");
        }
    }
}

#[test]
fn the_defaults_give_barricades_and_a_feature_from_48_cells() {
    for seed in 0..400 {
        let stream = &mut Key::new(seed, Stage::Spawns).stream();
        let StreetSettings { backbone, pattern, allow_double_roads, .. } = random_streets(stream);
        let streets = StreetSettings { backbone, pattern, allow_double_roads, ..StreetSettings::default() };
        let city =
            verified(&CitySettings { size: Size::new(48, 48), streets, ..grid_city(MazeSettings::default()) }, seed);
        assert!(!maze_of(&city).barricades.is_empty(), "seed {seed}");
        assert!(city.to_text().contains(['^', '~', '%']), "seed {seed}");
    }
}

#[test]
fn the_ratios_are_met_to_the_street_and_the_lot() {
    let bare = MazeSettings { feature_ratio: 0.0, ..MazeSettings::default() };
    // 12 by 12 lots have 144 streets more than a tree.
    for (ratio, share) in [(0.0, 0), (0.25, 36), (0.5, 72), (1.0, 144)] {
        let looped = verified(&grid_city(MazeSettings { loop_ratio: ratio, ..bare.clone() }), 5);
        assert_eq!((cycles(&looped.passable), maze_of(&looped).walls.len()), (share, 144 - share));

        let wild = verified(&grid_city(MazeSettings { feature_ratio: ratio, ..bare.clone() }), 5);
        assert_eq!(wild.roads.or(&wild.blocks).or(&maze_of(&wild).swallowed).inverted().count(), share * 16);

        let cleared = verified(&grid_city(MazeSettings { removal_ratio: ratio, ..bare.clone() }), 5);
        let inner =
            maze_of(&cleared).walls.iter().filter(|wall| cleared.size().rect().grow(-1).encloses(wall.street.rect));
        let removed = walls_of_kind(&cleared, WallKind::Alley) + walls_of_kind(&cleared, WallKind::BuiltOver);
        assert_eq!(removed, (inner.count() as f32 * ratio) as usize);
    }
}

#[test]
fn each_feature_is_crossed_in_its_own_way_and_no_crossing_ends_inside() {
    let mut seen = std::collections::BTreeSet::new();
    for seed in 0..30 {
        let city = verified(&grid_city(MazeSettings { feature_ratio: 0.3, ..MazeSettings::default() }), seed);
        for crossing in &city.crossings {
            for &cell in &crossing.cells {
                seen.insert(format!("{} {}", city.terrain_at(cell).unwrap().name, crossing.kind.name()));
                assert!(city.passable.sides(cell).count_ones() > 1, "seed {seed}: a crossing ends at {cell:?}");
            }
        }
    }
    assert!(seen.iter().eq(["forest path", "lake bridge", "lake ferry", "mountain tunnel"]), "{seen:?}");
}

#[test]
fn a_maze_survives_saving_and_a_damaged_one_is_refused() {
    let city = grid_city(MazeSettings { sewer: true, ..MazeSettings::default() }).generate(2).unwrap();
    assert_eq!(*Layout::from_bytes(&city.to_bytes()).unwrap(), *city);
    let damages: [fn(&mut Maze); 8] = [
        |maze| maze.start.x = -1,
        |maze| maze.goal = Point::new(i32::MAX, i32::MAX),
        |maze| maze.manholes[0].y = 61,
        |maze| maze.barricades[0].cell.y = i32::MIN,
        |maze| maze.barricades[0].kind = 3,
        |maze| maze.walls[0].street.rect.width = i32::MAX,
        |maze| maze.walls[0].street.rect.height = -1,
        |maze| maze.sewer = Some(city_generator_core::BitGrid::new(Size::new(3, 3))),
    ];
    for (index, damage) in damages.into_iter().enumerate() {
        let mut layers = (*city).clone();
        damage(layers.maze.as_mut().unwrap());
        assert!(Layout::from_bytes(&layers.to_bytes()).is_err(), "damage {index}");
    }
}
