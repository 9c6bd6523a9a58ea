use crate::block::Block;
use crate::samples::{any_world, anywhere, cases, chunk, town, world};
use city_generator_core::layout::town::NO_DISTRICT;
use city_generator_core::{Design, Point, Rect};
use std::collections::{BTreeSet, HashSet};

#[test]
fn the_listed_towns_are_those_in_the_chunks() {
    for (seed, mut random) in cases(30) {
        let block = Block::any(seed, &mut random, 2);
        let towns = block.towns();
        let is_block = |cell| block.holds(cell, |chunk, cell| chunk.blocks.get(cell));
        for cell in block.rect.cells().filter(|&cell| is_block(cell)) {
            assert!(towns.iter().filter(|town| town.rect.contains(cell)).count() == 1, "{seed}: {cell:?}");
            assert!(block.terrain(cell).is_none(), "{seed}: {cell:?}");
        }
        for town in block.whole_towns() {
            assert!(block.is_road(town.center) && !block.is_water(town.center), "{seed}: {town:?}");
            let halls = block.chunks.iter().flat_map(|chunk| {
                let own = chunk.town.as_ref().unwrap();
                let halls = own.buildings.iter().filter(|it| own.type_names[usize::from(it.kind)] == "town_hall");
                halls.map(|hall| hall.door + chunk.origin)
            });
            assert_eq!(halls.filter(|&door| town.rect.contains(door)).count(), 1, "{seed}: {town:?}");
            let corners = [(0, 0), (1, 0), (0, 1), (1, 1)]
                .map(|(x, y)| town.rect.position() + Point::new(x * (town.rect.width - 1), y * (town.rect.height - 1)));
            assert!(!corners.into_iter().any(is_block), "{seed}: {town:?}");
        }
    }
}

#[test]
fn buildings_stand_whole_on_blocks_and_face_a_road() {
    for (seed, mut random) in cases(20) {
        let block = Block::any(seed, &mut random, 2);
        for chunk in &block.chunks {
            let town = chunk.town.as_ref().unwrap();
            assert_eq!(town.check(chunk.size()), Ok(()), "{seed}");
            for building in &town.buildings {
                assert!(
                    building.rect.cells().all(|cell| chunk.blocks.get(cell) && !chunk.passable.get(cell)),
                    "{seed}"
                );
                let step = building.door.step(building.facing.unwrap()) + chunk.origin;
                assert!(!block.rect.contains(step) || block.is_road(step) && !block.is_water(step), "{seed}");
                assert_eq!(town.districts[chunk.size().index(building.door)], building.district, "{seed}");
                if town.type_names[usize::from(building.kind)] == "factory" {
                    assert!(building.rect.area() >= 6 && town.district_at(building.door) == Some("industry"), "{seed}");
                }
            }
            let has_district = |cell| town.districts[chunk.size().index(cell)] != NO_DISTRICT;
            assert!(chunk.size().rect().cells().all(|cell| has_district(cell) == chunk.blocks.get(cell)), "{seed}");
        }
    }
}

#[test]
fn towns_stand_about_a_spacing_apart_with_names_of_their_own() {
    for (seed, mut random) in cases(12) {
        let (world, corner) = (any_world(&mut random), anywhere(&mut random));
        let (spacing, area) = (world.town_spacing, Rect::new(corner.x, corner.y, 12 * world.town_spacing, 1000));
        let towns = world.towns_in(seed, area).unwrap();
        for town in towns.iter().filter(|town| area.grow(-spacing).contains(town.center)) {
            let others = || towns.iter().filter(|other| other.center != town.center);
            let gaps = others().map(|other| other.center - town.center);
            let nearest = gaps.map(|gap| f64::from(gap.x).hypot(gap.y.into())).fold(f64::MAX, f64::min);
            assert!((0.4..1.5).contains(&(nearest / f64::from(spacing))), "{seed}: {nearest}");
            assert!(others().all(|other| other.rect.intersection(town.rect.grow(1)).is_empty()), "{seed}");
        }
        let part = Rect::new(corner.x + random.between(0, 300), corner.y + random.between(0, 300), 150, 1);
        let expected = towns.iter().filter(|town| !town.rect.intersection(part).is_empty());
        assert!(expected.eq(&world.towns_in(seed, part).unwrap()), "{seed}");
    }
    let towns = world(|_| ()).towns_in(3, Rect::new(-4000, -4000, 62 * 128, 62 * 128)).unwrap();
    assert_eq!(towns.iter().map(|town| &town.name).collect::<HashSet<_>>().len(), towns.len());
    let counts = [0, 1, 2].map(|design| towns.iter().filter(|town| town.design == design).count());
    assert!(counts[0] > 2 * counts[1] && counts[1] > 2 * counts[2] && counts[2] > towns.len() / 20, "{counts:?}");
}

#[test]
fn each_town_has_the_size_and_the_buildings_of_its_design() {
    let only = |side: i32, name: &str| {
        town(side, |city| {
            let types = &mut city.town.as_mut().unwrap().types;
            types.retain(|it| it.name == "shop");
            types[0].name = name.into();
        })
    };
    let world = world(|it| (it.town_spacing, it.towns) = (80, vec![only(30, "hut"), only(44, "villa")]));
    let (block, mut seen) = (Block::new(&Design::of_world(world), 5, Point::ZERO, 320), BTreeSet::new());
    for town in block.whole_towns() {
        for (chunk, cell) in town.rect.cells().filter_map(|cell| block.locate(cell)) {
            let own = chunk.town.as_ref().unwrap();
            let name = own.building_at(cell).map(|index| &own.type_names[usize::from(own.buildings[index].kind)]);
            seen.extend(name.map(|name| (town.rect.width, name.as_str())));
        }
    }
    assert_eq!(seen, BTreeSet::from([(30, "hut"), (44, "villa")]));
}

#[test]
fn towns_without_buildings_are_bare_blocks() {
    let bare = chunk(&world(|it| it.towns = vec![town(100, |city| city.town = None)]), 1, Point::ZERO);
    assert!(bare.town.is_none() && bare.blocks.any());
}
