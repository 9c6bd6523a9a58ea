use crate::block::Block;
use crate::samples::{anywhere, cases, chunk, town, world};
use city_generator_core::edit::Edit;
use city_generator_core::{Cell, Design, Layout, Point, Recipe, Rect, Side};
use std::sync::Arc;

#[test]
fn no_edit_moves_a_road_on_the_seam_and_each_replays() {
    let (design, mut accepted) = (Design::new(Recipe::City(town(64, |_| ()).into())), [0; 4]);
    for (seed, mut random) in cases(24) {
        let (world, near) = (world(|it| it.town_spacing = 96), anywhere(&mut random));
        let coords = Point::new(near.x / 64, near.y / 64);
        let base = Arc::new(chunk(&world, seed, coords));
        let mut edit = Edit::new(base.clone());
        for _ in 0..12 {
            let area =
                Rect::new(random.between(-4, 60), random.between(-4, 60), random.between(1, 30), random.between(1, 30));
            let line: Vec<_> = area.edge(Side::North).cells().collect();
            let (before, call) = (edit.commit().hash(), random.below(4) as usize);
            let outcome = match call {
                0 => edit.add_road(&line),
                1 => edit.remove_road(&line),
                2 => edit.populate(area, &design, seed, None),
                _ => edit.regenerate(area, &design, seed),
            };
            let has_changed = edit.commit().hash() != before;
            assert!(outcome.is_ok() || !has_changed, "{seed}: a refused call has changed the chunk");
            accepted[call] += usize::from(has_changed);
        }
        let whole = base.size().rect();
        let mut seam = whole.cells().filter(|&cell| !whole.grow(-1).contains(cell));
        // A random line seldom meets the seam, and is then refused for cutting the network.
        edit.keep_connected = false;
        for cell in seam.clone() {
            let outcome = if base.roads.get(cell) { edit.remove_road(&[cell]) } else { edit.add_road(&[cell]) };
            assert!(outcome.is_err(), "{seed}: {cell:?}");
        }
        let edited = edit.commit();
        assert!(seam.all(|cell| edited.roads.get(cell) == base.roads.get(cell)), "{seed}");
        assert_eq!(chunk(&world, seed, coords).apply_edit(&edit.to_bytes()).unwrap().hash(), edited.hash(), "{seed}");
        assert_eq!(Layout::from_bytes(&edited.to_bytes()).unwrap().hash(), edited.hash(), "{seed}");
    }
    assert!(accepted.iter().all(|&count| count > 0), "some kind of call never changed a chunk: {accepted:?}");
}

#[test]
fn an_erased_country_road_leaves_meadow_and_an_erased_street_leaves_a_block() {
    let design = Design::of_world(world(|_| ()));
    let block = Block::new(&design, 4, Point::ZERO, 128);
    let mut seen = [false; 2];
    for base in block.chunks.into_iter().map(Arc::new) {
        for cell in base.roads.cells().filter(|&cell| base.size().rect().grow(-1).contains(cell)).step_by(23) {
            let mut edit = Edit::new(base.clone());
            edit.keep_connected = false;
            edit.remove_road(&[cell]).unwrap();
            let (edited, ground) = (edit.commit(), base.terrain_at(cell));
            let expected = ground.map_or((Cell::Block, false), |kind| (Cell::Terrain, kind.passable));
            assert!(edited.cell(cell) == expected.0 && (ground.is_none() || edited.passable.get(cell) == expected.1));
            seen[usize::from(ground.is_some())] = true;
        }
        let refusal = Edit::new(base).regenerate(Rect::new(4, 4, 9, 9), &design, 1).unwrap_err();
        assert!(refusal.to_string().contains("CityWorldGenerator"));
    }
    assert_eq!(seen, [true; 2]);
}
