//! Routes, addresses and pictures across chunks, checked against the chunks themselves.

use crate::samples::{any_world, anywhere, cases, town};
use city_generator_core::edit::Edit;
use city_generator_core::grid::Position;
use city_generator_core::world::{KeptChunks, World, WorldSettings};
use city_generator_core::{Design, Point, Recipe, Rect};

fn any_endless(seed: i64, random: &mut city_generator_core::grid::rng::Stream) -> World {
    let city = town(40, |city| city.streets.allow_double_roads = seed % 2 == 0);
    let design =
        if seed % 3 == 0 { Design::new(Recipe::City(city.into())) } else { Design::of_world(any_world(random)) };
    World::endless(design, seed, KeptChunks::default()).unwrap()
}

fn road_cells(from: Point, route: &[Position]) -> impl Iterator<Item = Point> {
    route.array_windows().flat_map(move |&[a, b]| {
        let count = (a.distance(b) * 2.0) as i32 + 1;
        (0..count).map(move |step| from + a.towards(b, (step as f32 + 0.37) / count as f32).cell())
    })
}

fn is_open(world: &World, cell: Point) -> bool {
    world.layout_at(cell).is_ok_and(|chunk| chunk.open_roads().get(cell - chunk.origin))
}

#[test]
fn a_route_stays_on_the_road_from_the_nearest_road_to_the_nearest_road() {
    for (seed, mut random) in cases(24) {
        let (world, from) = (any_endless(seed, &mut random), anywhere(&mut random));
        let to = from + Point::new(random.between(-400, 400), random.between(-400, 400));
        let route = world.find_route(from, to, seed % 2 == 0).unwrap();
        assert!(road_cells(from, &route).all(|cell| is_open(&world, cell)), "{seed}");
        for (end, cell) in [(route[0], from), (route[route.len() - 1], to)] {
            let road = world.nearest_road(cell).unwrap().unwrap();
            let around = Rect::new(cell.x, cell.y, 1, 1).grow(road.manhattan_distance(cell) as i32);
            let nearest = around.cells().filter(|&it| is_open(&world, it)).map(|it| it.squared_distance(cell)).min();
            assert!(
                nearest == Some(road.squared_distance(cell)) && (from + end.cell()).manhattan_distance(road) <= 3,
                "{seed}"
            );
        }
    }
    let world = any_endless(1, &mut cases(1).next().unwrap().1);
    assert!(world.find_route(Point::ZERO, Point::new(20_000, 0), false).unwrap_err().to_string().contains("16384"));
}

#[test]
fn a_route_goes_round_a_road_that_a_kept_edit_has_closed() {
    let kept = KeptChunks::default();
    let world = World::endless(Design::of_world(WorldSettings::default()), 7, kept.clone()).unwrap();
    let (from, to) = (Point::new(60, 60), Point::new(500, 90));
    let cells: Vec<_> = road_cells(from, &world.find_route(from, to, false).unwrap()).collect();
    let is_rural = |&&cell: &&Point| {
        world.town_at(cell).unwrap().is_none() && (2..60).contains(&(cell.x % 64)) && (2..60).contains(&(cell.y % 64))
    };
    let closed = *cells[cells.len() / 2..].iter().find(is_rural).unwrap();
    let chunk = world.layout_at(closed).unwrap();
    let mut edit = Edit::new(chunk.clone());
    edit.set_passable(&[closed - chunk.origin], false).unwrap();
    kept.keep(world.coords_of(closed), edit.commit().into());
    let detour = world.find_route(from, to, false).unwrap();
    assert!(detour.len() > 10 && road_cells(from, &detour).all(|cell| is_open(&world, cell)));
}

#[test]
fn every_building_is_found_by_its_address_and_its_id_and_reached_on_its_street() {
    for (seed, mut random) in cases(9) {
        let (world, near) = (any_endless(seed, &mut random), anywhere(&mut random));
        let chunks = (0..4).map(|step| world.layout_at(near + Point::new(40 * step, 0)).unwrap());
        let chunk = chunks.max_by_key(|chunk| chunk.blocks.count()).unwrap();
        let is_at_seam = |door: Point| !chunk.size().rect().grow(-1).contains(door);
        for (_, building) in chunk
            .town
            .iter()
            .flat_map(|town| town.buildings.iter().enumerate())
            .filter(|it| it.0 % 40 == 0 || is_at_seam(it.1.door))
            .take(20)
        {
            let door = building.door + chunk.origin;
            let address = world.building_at(door).unwrap().unwrap().address();
            assert!(world.town_at(door).unwrap().is_none_or(|town| address.ends_with(&format!(", {}", town.name))));
            let found = world
                .find_address(&address.to_uppercase().replace(',', " "), near + Point::new(0, 150))
                .unwrap()
                .unwrap();
            assert_eq!((found.building(), found.layout.origin), (building, chunk.origin), "{seed}: {address}");
            assert_eq!(world.find_building(building.id(chunk.origin)).unwrap().building(), building);
            let end = near + world.find_route(near, door, false).unwrap().last().unwrap().cell();
            assert!(
                building.facing.is_none_or(|side| end.manhattan_distance(door.step(side)) <= 2),
                "{seed}: {address}"
            );
        }
    }
}

#[test]
fn towns_name_each_other_as_neighbours() {
    let towns = WorldSettings::default().towns_in(3, Rect::new(0, 0, 900, 900)).unwrap();
    for (one, other) in towns.iter().flat_map(|one| towns.iter().map(move |other| (one, other))) {
        assert!((3..=6).contains(&one.neighbours.len()));
        assert_eq!(one.neighbours.contains(&other.name), other.neighbours.contains(&one.name));
    }
}
