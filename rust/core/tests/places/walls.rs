use crate::samples::{any_town, cases, one_of};
use crate::verify_city;
use city_generator_core::edit::Edit;
use city_generator_core::generate::landmarks::{LandmarkPlacement, LandmarkType};
use city_generator_core::generate::plan::StreetPlan;
use city_generator_core::generate::site::Mask;
use city_generator_core::grid::rng::Stream;
use city_generator_core::grid::{Regions, cells};
use city_generator_core::world::WorldSettings;
use city_generator_core::{BitGrid, CitySettings, Design, Extent, Layout, Point, Recipe, Rect, Size};
use std::sync::Arc;

fn any_walled(random: &mut Stream) -> CitySettings {
    let (mut city, radius) = (any_town(random), random.between(12, 22));
    city.size = Size::new(2 * radius + random.between(8, 30), 2 * radius + random.between(8, 30));
    city.street_plan =
        Some(StreetPlan { wall_radius: radius.into(), square_size: one_of(random, &[0, 4, 7]), ..Default::default() });
    city.town.iter_mut().for_each(|town| (town.open_yards, town.open_parks) = (true, random.chance(0.5)));
    let castle = LandmarkType {
        size: Size::new(5, 4),
        placement: LandmarkPlacement::Outskirts,
        rotates: true,
        ..Default::default()
    };
    city.landmarks = vec![castle];
    city
}

/// With the gates shut, nobody gets from the cobbles in `area` to the edge of that area.
fn verify_closed(layout: &Layout, area: Rect, seed: i64) {
    let gates = cells::listed(layout.size(), layout.gates());
    let walked = Regions::new(&layout.passable.without(&gates).cropped(area));
    let outside: Vec<_> = area.size().rect().outline().filter_map(|cell| walked.at(cell)).collect();
    let inside = area.cells().filter(|&cell| layout.painted_ground(cell) == Some("cobbles"));
    let inside: Vec<_> = inside.filter_map(|cell| walked.at(cell - area.position())).collect();
    assert!(gates.count_in(area) > 0 && inside.len() > 30, "{seed}");
    assert!(inside.iter().all(|part| !outside.contains(part)), "{seed}\n{}", layout.to_text());
}

#[test]
fn the_wall_is_closed_with_every_seed_and_after_any_edit() {
    for (seed, mut random) in cases(120) {
        let mut city = any_walled(&mut random);
        city.street_plan.iter_mut().for_each(|plan| plan.river_width = seed % 3 * 2);
        let coast = BitGrid::from_fn(city.size, |at| 3 * at.x + at.y < 5 * city.size.width / 2);
        city.site.mask = Mask::new(coast).filter(|_| seed % 4 == 0).map(Arc::new);
        let layout = Arc::new(city.generate(seed).unwrap());
        verify_city(&layout, true, seed);
        verify_closed(&layout, layout.size().rect(), seed);
        let (mut edit, square) = (Edit::new(layout.clone()), cells::bounds(layout.plazas.as_ref().unwrap()));
        let is_dry = seed % 3 == 0 && seed % 4 != 0;
        assert!(!is_dry || layout.painted_ground(square.position() - Point::new(1, 1)) == Some("cobbles"), "{seed}");
        for _ in 0..8 {
            let [x, y, width, height] =
                [city.size.width - 12, city.size.height - 12, 12, 3].map(|most| random.between(1, most));
            let (area, listed): (_, Vec<Point>) =
                (Rect::new(x, y, 12, 12), Rect::new(x, y, width, height).cells().collect());
            _ = match random.below(4) {
                0 => edit.add_road(&listed),
                1 => edit.remove_road(&listed),
                2 => edit.set_passable(&listed, true),
                _ => edit.regenerate(area, &Design::new(Recipe::City(city.clone().into())), seed + 1),
            };
        }
        verify_closed(&edit.commit(), layout.size().rect(), seed);
    }
}

#[test]
fn the_wall_of_a_town_in_a_country_is_closed() {
    for (seed, mut random) in cases(20) {
        let world = WorldSettings { towns: vec![any_walled(&mut random)], ..Default::default() };
        let layout = Design::of_world(world.clone()).generate(seed, Extent::Finite).unwrap().layout;
        let parts = Regions::new(&layout.roads);
        for town in world.towns_in(seed, Rect::new(0, 0, 256, 128)).unwrap() {
            verify_closed(&layout, town.rect, seed);
            assert!(
                layout
                    .gates()
                    .iter()
                    .filter(|&&it| town.rect.contains(it))
                    .all(|&gate| parts.at(gate) == parts.at(town.center)),
                "{seed}"
            );
        }
    }
}

#[test]
fn the_square_is_one_open_piece_of_its_size() {
    for (seed, mut random) in cases(80) {
        let (mut city, side) = (any_town(&mut random), random.between(1, 12));
        city.street_plan =
            Some(StreetPlan { square_size: side.into(), diagonal_count: seed % 3, ..Default::default() });
        let layout = city.generate(seed).unwrap();
        verify_city(&layout, !city.streets.allow_double_roads, seed);
        let (plazas, middle) =
            (Regions::new(layout.plazas.as_ref().unwrap()), Point::new(city.size.width / 2, city.size.height / 2));
        let pieces = (0..plazas.count()).map(|piece| plazas.select(|it| it == piece));
        let square = pieces.min_by_key(|it| it.cells().map(|cell| cell.manhattan_distance(middle)).min()).unwrap();
        assert!(
            cells::bounds(&square).size() == Size::new(side, side)
                && square.and(&layout.passable).count() as i32 == side * side,
            "{seed} {side} {:?}\n{}",
            cells::bounds(&square),
            layout.to_text()
        );
    }
}
