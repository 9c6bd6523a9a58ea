//! Regenerating and populating an area.

use crate::oracles::{self, buildings, count, is_one_piece, props, squares, state, touches};
use crate::samples::{Shape, design, planned, random, rect_in, sample, start, town};
use city_generator_core::edit::Edit;
use city_generator_core::generate::maze::MazeSettings;
use city_generator_core::{CitySettings, Extent, Layout, Point, Rect};
use std::sync::Arc;

fn check_regenerated(before: &Layout, after: &Layout, city: &CitySettings, area: Rect, locked: Rect) {
    oracles::check(after);
    for cell in before.size().rect().cells() {
        let kind = |layout: &Layout| (layout.cell(cell), layout.passable.get(cell));
        assert!(area.contains(cell) || kind(before) == kind(after), "{cell:?} is outside");
        assert!(!locked.contains(cell) || state(before, cell) == state(after, cell), "{cell:?} is locked");
    }
    let [old, new] = [before, after].map(|it| buildings(it).iter().filter(|it| !touches(it.rect, area)));
    assert!(
        old.filter(|it| it.facing.is_some()).eq(new.filter(|it| it.facing.is_some() && buildings(before).contains(it)))
    );
    let [old, new] = [before, after].map(|it| buildings(it).iter().filter(|it| !touches(it.rect, area)).count());
    assert_eq!(old, new);
    let [old, new] = [before, after].map(|it| props(it).iter().filter(|prop| locked.contains(prop.cell)));
    assert!(old.eq(new) || before.maze.is_some(), "the locked props");
    assert!(city.streets.allow_double_roads || squares(after).is_subset(&squares(before)), "{}", after.to_text());
    assert!(is_one_piece(&after.passable.and(&after.roads)), "{}", after.to_text());
    for kind in city.town.iter().flat_map(|town| &town.types) {
        let (had, has) = (count(before, &kind.name), count(after, &kind.name));
        assert!(has >= had.min(kind.min_count), "{} of {}", has, kind.name);
        assert!(kind.max_count < 0 || has <= kind.max_count.max(had), "{} of {}", has, kind.name);
    }
    let Some(town) = &after.town else { return };
    for tower in town.buildings.iter().filter(|it| town.type_names[usize::from(it.kind)] == "tower") {
        assert_eq!(
            town.buildings.iter().filter(|it| it.kind == tower.kind && touches(it.rect, tower.rect.grow(1))).count(),
            1
        );
    }
}

#[test]
fn any_rectangle_is_regenerated_and_the_rest_stays() {
    for seed in 0..crate::rounds(60) {
        let mut random = random(seed);
        let shape = [Shape::Rectangle, Shape::Coast, Shape::Maze, Shape::Chunk][seed as usize % 4];
        let (city, mut layout) = sample(shape, &mut random);
        for _ in 0..4 {
            let area = rect_in(layout.size(), &mut random);
            let locked = if random.chance(0.4) { rect_in(layout.size(), &mut random) } else { Rect::default() };
            println!("seed {seed}, {area:?}, locked {locked:?}");
            let mut edit = Edit::new(layout.clone());
            edit.lock(locked);
            edit.regenerate(area, &design(&city), random.below(1000).into()).unwrap();
            let after = Arc::new(edit.commit());
            check_regenerated(&layout, &after, &city, area, locked);
            layout = after;
        }
    }
}

#[test]
fn a_regenerated_half_is_new_and_as_dense_as_the_old() {
    let (city, south) = (town(96), Rect::new(0, 48, 96, 48));
    for seed in 0..12 {
        let (before, mut edit) = start(&city, seed);
        edit.regenerate(south, &design(&city), seed + 100).unwrap();
        let after = edit.commit();
        let [old, new] = [&*before, &after].map(|it| it.roads.count_in(south) as f32 / south.area() as f32);
        assert!((old - new).abs() < 0.04, "{old} became {new}");
        assert!(after.roads.without(&before.roads).count() > after.roads.count_in(south) / 3);
        let [old, new] = [&*before, &after].map(|it| buildings(it).iter().filter(|it| touches(it.rect, south)).count());
        assert!(new > old * 2 / 3, "{old} buildings became {new}");
        assert_eq!(count(&after, "town_hall"), 1);
        oracles::check_furnished(&after);
    }
}

#[test]
fn a_maze_generator_makes_a_maze_of_the_area() {
    let maze = CitySettings { maze: Some(MazeSettings::default()), ..town(64) };
    for (seed, city) in (0..8).zip([&maze, &town(64)].into_iter().cycle()) {
        let (before, mut edit) = start(city, seed);
        edit.regenerate(before.size().rect(), &design(&maze), seed + 100).unwrap();
        let after = edit.commit();
        oracles::check(&after);
        let open = &after.passable;
        let links = open.cells().map(|cell| open.sides(cell).count_ones() as usize).sum::<usize>() / 2;
        assert!(is_one_piece(open) && links + 1 - open.count() <= 2, "{}", after.to_text());
        assert!(after.maze_route().len() > 1);
    }
}

#[test]
fn drawn_streets_become_a_town() {
    let mut bare = CitySettings::default();
    bare.streets.road_probability = 0.0;
    let (base, mut edit) = start(&bare, 1);
    edit.remove_road(&base.roads.cells().collect::<Vec<_>>()).unwrap();
    edit.add_road(&Rect::new(4, 30, 50, 1).cells().collect::<Vec<_>>()).unwrap();
    edit.add_road(&Rect::new(20, 5, 1, 50).cells().collect::<Vec<_>>()).unwrap();
    edit.add_building("station", Rect::new(21, 31, 4, 3), 2).unwrap();
    let drawn = edit.commit();
    edit.populate(base.size().rect(), &design(&town(64)), 5, None).unwrap();
    let after = edit.commit();
    oracles::check(&after);
    oracles::check_furnished(&after);
    assert_eq!(after.roads, drawn.roads);
    assert!(buildings(&after).len() > 40);
    assert_eq!((count(&after, "town_hall"), count(&after, "station")), (1, 1));
    assert_eq!(after.town.as_ref().unwrap().building_at(Point::new(22, 32)), Some(0));
}

#[test]
fn a_planned_area_gets_main_roads_that_join_the_old_and_open_parks() {
    // Seed 38 lays one cell of avenue that no main road reaches.
    for seed in (0..crate::rounds(10)).chain([38]) {
        let (design, area) = (planned(128, seed % 2 == 1), Rect::new(20 * (seed as i32 % 3), 50, 90, 78));
        let before = Arc::new(design.generate(seed, Extent::Finite).unwrap().layout);
        let mut edit = Edit::new(before.clone());
        edit.regenerate(area, &design, seed + 100).unwrap();
        let after = edit.commit();
        oracles::check(&after);
        let major = after.planned_classes.as_ref().unwrap().major();
        assert!(is_one_piece(major) && major.count_in(area) > 50, "seed {seed}");
        for cell in before.size().rect().cells().filter(|&cell| !area.contains(cell)) {
            let [old, new] =
                [&*before, &after].map(|it| (it.road_class(cell), it.is_diagonal(cell), it.passable.get(cell)));
            assert_eq!(old, new, "{cell:?}");
        }
        let parks = &after.town.as_ref().unwrap().parks;
        assert!(parks.count_in(area) > 0 && !parks.without(&after.passable).any(), "seed {seed}");
        let names = &after.town.as_ref().unwrap().prop_names;
        let has = |name| props(&after).iter().any(|it| names[usize::from(it.kind)] == name && area.contains(it.cell));
        assert!(has("park_path") && has("fountain"), "seed {seed}");
    }
}
