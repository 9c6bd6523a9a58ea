use crate::block::Block;
use crate::samples::{anywhere, cases, town, world};
use city_generator_core::layout::RoadClass;
use city_generator_core::{Design, Point, Rect};
use std::collections::HashSet;

#[test]
fn all_towns_are_one_network_and_no_country_road_just_ends() {
    for (seed, mut random) in cases(16) {
        let block = Block::any(seed, &mut random, 5);
        let (networks, towns) = (block.groups(|cell| block.is_road(cell)), block.towns());
        // The way between two neighbours may lead through a third town, which must lie in the block.
        let inner = block.rect.grow(-3 * block.world.town_spacing / 2);
        let network_of = |cell: Point| networks.iter().position(|it| it.contains(&cell)).unwrap();
        let inner_towns: Vec<_> = towns.iter().filter(|town| inner.contains(town.center)).collect();
        assert!(inner_towns.len() >= 2, "{seed}");
        assert_eq!(inner_towns.iter().map(|town| network_of(town.center)).collect::<HashSet<_>>().len(), 1, "{seed}");
        assert!(networks.iter().all(|network| network.iter().any(|&cell| block.is_on_edge(cell))), "{seed}");

        for &cell in networks.iter().flatten().filter(|&&cell| !block.is_on_edge(cell)) {
            let (chunk, local) = block.locate(cell).unwrap();
            let is_bridge = chunk.crossings.iter().any(|bridge| bridge.cells.contains(&local));
            assert!(chunk.passable.get(local) && is_bridge == block.is_water(cell), "{seed}: {cell:?}");
            if !towns.iter().any(|town| town.rect.contains(cell)) {
                assert!(cell.neighbours().iter().filter(|&&next| block.is_road(next)).count() >= 2, "{seed}: {cell:?}");
                assert_eq!(chunk.road_class(local), Some(RoadClass::Main), "{seed}: {cell:?}");
                assert!(!Rect::new(cell.x, cell.y, 2, 2).cells().all(|it| block.is_road(it)), "{seed}: {cell:?}");
                assert!(!matches!(block.terrain(cell), Some("forest" | "mountain" | "wheat")), "{seed}: {cell:?}");
            }
        }
    }
}

#[test]
fn country_roads_lead_on_along_the_main_roads_of_a_town() {
    let (mut entered, mut all) = (0, 0);
    for (seed, mut random) in cases(6) {
        let block = Block::new(&Design::of_world(world(|_| ())), seed, anywhere(&mut random), 384);
        let is_main = |cell| block.holds(cell, |chunk, cell| chunk.road_class(cell) >= Some(RoadClass::Main));
        let main_roads = block.groups(is_main);
        for town in block.whole_towns() {
            let from_outside = main_roads.iter().filter(|group| group.iter().any(|&cell| !town.rect.contains(cell)));
            let heart = town.rect.grow(-town.rect.width / 3);
            entered += usize::from(from_outside.flatten().any(|&cell| heart.contains(cell)));
            all += 1;
        }
    }
    assert!(all > 20 && entered == all, "{entered} of {all}");
}

#[test]
fn towns_of_single_roads_keep_them_where_the_country_roads_come_in() {
    for (seed, mut random) in cases(10) {
        let design = Design::of_world(world(|it| (it.town_spacing, it.towns) = (80, vec![town(48, |_| ())])));
        let block = Block::new(&design, seed, anywhere(&mut random), 256);
        let is_square = |cell: &Point| Rect::new(cell.x, cell.y, 2, 2).cells().all(|it| block.is_road(it));
        assert_eq!(block.rect.cells().find(is_square), None, "{seed}");
    }
}

#[test]
fn roads_wind_and_go_round_most_water() {
    let block = Block::new(&Design::of_world(world(|it| it.rivers = false)), 1, Point::ZERO, 768);
    let towns = block.towns();
    let land: Vec<_> = block.rect.cells().filter(|&cell| !towns.iter().any(|town| town.rect.contains(cell))).collect();
    let roads: Vec<_> = land.iter().copied().filter(|&cell| block.is_road(cell)).collect();
    let share = |cells: &[Point], test: &dyn Fn(Point) -> bool| {
        cells.iter().filter(|&&cell| test(cell)).count() as f32 / cells.len() as f32
    };
    let is_water = |cell| block.is_water(cell);
    assert!(share(&roads, &is_water) < share(&land, &is_water) / 4.0);
    assert!((0.2..0.8).contains(&share(&roads, &|cell| block.holds(cell, |chunk, cell| chunk.is_diagonal(cell)))));
}
