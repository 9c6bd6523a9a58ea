use crate::block::Block;
use crate::samples::{anywhere, cases, world};
use city_generator_core::generate::terrain::{TerrainSettings, TerrainType};
use city_generator_core::{Cell, Design, Point};

#[test]
fn at_a_spacing_of_two_chunks_two_fifths_are_terrain() {
    for (seed, mut random) in cases(9) {
        let size = [32, 64, 100][seed as usize % 3];
        let design = Design::of_world(world(|it| (it.chunk_size, it.town_spacing) = (size, 2 * size)));
        let block = Block::new(&design, seed, anywhere(&mut random), 4 * size);
        let terrain =
            block.rect.cells().filter(|&cell| block.holds(cell, |chunk, cell| chunk.cell(cell) == Cell::Terrain));
        assert!(terrain.count() * 5 >= block.rect.area() * 2, "{seed}");
    }
}

#[test]
fn the_default_country_has_fields_woods_and_water() {
    let percent = |block: &Block, names: &[&str]| {
        let is_named = |&cell: &Point| block.terrain(cell).is_some_and(|name| names.contains(&name));
        (block.rect.cells().filter(is_named).count() * 100).div_ceil(block.rect.area())
    };
    let (fields, block) =
        (["wheat", "crops", "ploughed"], |world| Block::new(&Design::of_world(world), 2, Point::ZERO, 640));
    let usual = block(world(|_| ()));
    for (names, shares) in [(&fields[..], 12..40), (&["forest"], 10..30), (&["water"], 3..15), (&["grass"], 20..55)] {
        assert!(shares.contains(&percent(&usual, names)), "{names:?}: {}", percent(&usual, names));
    }
    assert_eq!(percent(&block(world(|it| it.farmland = 0.0)), &fields), 0);
    assert!(percent(&block(world(|it| it.farmland = 1.0)), &fields) > percent(&usual, &fields));
}

#[test]
fn a_river_that_has_begun_flows_on_out_of_any_block() {
    let plain = TerrainSettings { types: vec![TerrainType::new("grass", '.', [0; 4], 1.0)], ..Default::default() };
    let mut lengths = Vec::new();
    for (seed, mut random) in cases(8) {
        let spacing = [64, 128, 90, 200][seed as usize % 4];
        let dry =
            |rivers| world(|it| (it.terrain, it.rivers, it.town_spacing) = (Some(plain.clone()), rivers, spacing));
        let block = Block::new(&Design::of_world(dry(true)), seed, anywhere(&mut random), 3 * spacing);
        for river in block.groups(|cell| block.is_water(cell)) {
            assert!(river.iter().any(|&cell| block.is_on_edge(cell)), "{seed}");
            // Where it is furthest south it leaves the block, or turns back near the edge by which it leaves.
            let last = river.iter().map(|cell| cell.y).max().unwrap();
            assert!(river.iter().any(|&cell| block.is_on_edge(cell) && cell.y > last - spacing / 4), "{seed}");
            lengths.push((last - river.iter().map(|cell| cell.y).min().unwrap()) / spacing);
        }
        let without = Block::new(&Design::of_world(dry(false)), seed, block.rect.position(), spacing);
        assert!(!without.rect.cells().any(|cell| without.is_water(cell)), "{seed}");
    }
    assert!(lengths.iter().filter(|&&length| length >= 2).count() >= 4, "{lengths:?}");
}
