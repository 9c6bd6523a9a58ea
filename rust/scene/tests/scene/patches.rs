//! Patches cover a layout, and only those that differ are found.

use crate::samples::{layouts, settings, town, whole};
use city_generator_core::grid::rng::{Key, Stage, Stream};
use city_generator_core::{BitGrid, Layers, Layout, Point, Rect, Size};
use city_generator_scene::geometry::Space;
use city_generator_scene::patch::{Aspect, Part, changed_patches, check_memory};
use city_generator_scene::placing::PatchedLayout;
use std::sync::Arc;

fn all_parts(map: &PatchedLayout, space: Space, aspect: Aspect) -> Vec<Part> {
    let settings = settings(space);
    map.patches().flat_map(|patch| settings.parts(patch, aspect).parts).collect()
}

#[test]
fn each_cell_of_an_area_is_in_one_patch() {
    let mut stream = Key::new(1, Stage::Art).stream();
    for _ in 0..300 {
        let size = Size::new(stream.between(1, 150), stream.between(1, 150));
        let area = Rect::new(stream.between(-9, 60), stream.between(-9, 60), stream.between(0, 99), 99);
        let layout = Layout::new(Layers::new(0, BitGrid::new(size), BitGrid::new(size)));
        let map = PatchedLayout::new(Arc::new(layout), area);
        let mut cells: Vec<Point> = map.patches().flat_map(|patch| patch.rect.cells()).collect();
        cells.sort_by_key(|cell| (cell.y, cell.x));
        assert_eq!(cells, size.rect().cells().filter(|&cell| area.contains(cell)).collect::<Vec<_>>());
    }
}

#[test]
fn walls_cover_what_is_not_passable_once_and_one_floor_lies_under_all() {
    for layout in layouts(3) {
        let map = whole(layout);
        let bodies: Vec<_> = all_parts(&map, Space::ThreeD, Aspect::Collision)
            .into_iter()
            .filter_map(|part| if let Part::Body(body) = part { Some(body) } else { None })
            .collect();
        let mut solid: Vec<Point> = bodies.iter().flat_map(|body| &body.walls).flat_map(|wall| wall.cells()).collect();
        solid.sort_by_key(|cell| (cell.y, cell.x));
        assert!(solid.into_iter().eq(map.area().grow(1).cells().filter(|&cell| !map.layout.passable.get(cell))));
        assert_eq!(bodies.iter().flat_map(|body| body.floor).collect::<Vec<_>>(), [map.area()]);
        assert!(bodies.len() <= map.patches().count());
    }
}

#[test]
fn the_art_does_not_depend_on_where_patches_end() {
    let copies = |map: &PatchedLayout| -> Vec<_> {
        let parts = all_parts(map, Space::ThreeD, Aspect::Art).into_iter();
        let batches = parts.filter_map(|part| if let Part::Meshes(meshes) = part { Some(meshes) } else { None });
        // Coloured ground is merged into runs, which do end with the patch.
        let copies = batches.flat_map(|it| it.copies.into_iter().filter_map(move |copy| Some((it.mesh?, copy))));
        copies.map(|(mesh, copy)| (mesh, copy.map(|row| row.map(f32::to_bits)))).collect()
    };
    for layout in layouts(4) {
        let map = whole(layout);
        let strips = (0..100).step_by(7).map(|x| PatchedLayout::new(map.layout.clone(), Rect::new(x, 0, 7, 70)));
        let (mut at_once, mut in_strips) = (copies(&map), strips.flat_map(|strip| copies(&strip)).collect::<Vec<_>>());
        at_once.sort_unstable();
        in_strips.sort_unstable();
        assert!(at_once.len() > 7000 && at_once == in_strips);
    }
}

/// Changes one thing, mostly next to where patches meet.
fn change(layers: &mut Layers, kind: usize, stream: &mut Stream) {
    let cell = Point::new(32 * stream.between(1, 2) + stream.between(-3, 2), stream.between(28, 36));
    let flip = |grid: &mut BitGrid| grid.set(cell, !grid.get(cell));
    let index = layers.size().index(cell);
    let town = layers.town.as_mut().unwrap();
    let near = |other: Point| other.manhattan_distance(cell);
    match kind {
        0 => flip(&mut layers.roads),
        1 => flip(&mut layers.blocks),
        2 => flip(&mut layers.passable),
        3 => flip(&mut town.parks),
        4 => {
            _ = town
                .buildings
                .remove((0..town.buildings.len()).min_by_key(|&at| near(town.buildings[at].door)).unwrap())
        }
        5 => town.props.iter_mut().min_by_key(|prop| near(prop.cell)).unwrap().offset[0] ^= 1,
        6 => layers.terrain.iter_mut().for_each(|terrain| terrain.cells[index] = u8::from(terrain.cells[index] == 0)),
        7 => layers.maze.iter_mut().for_each(|maze| {
            let alley = maze.alleys.cells().min_by_key(|&alley| near(alley)).unwrap();
            maze.alleys.set(alley, false);
        }),
        8 => layers.maze.iter_mut().for_each(|maze| _ = maze.barricades.pop()),
        _ => _ = layers.crossings.pop(),
    }
}

#[test]
fn every_patch_whose_parts_differ_is_found_and_few_others() {
    let mut stream = Key::new(2, Stage::Art).stream();
    let (mut differing, mut found, mut all) = ([0; 10], 0, 0);
    for (old, space) in layouts(5).into_iter().map(whole).zip([Space::TwoD, Space::ThreeD].into_iter().cycle()) {
        let settings = settings(space);
        for kind in (0..10).cycle().take(40) {
            let mut layers = Layers::clone(&old.layout);
            change(&mut layers, kind, &mut stream);
            let new = whole(Layout::new(layers));
            for aspect in Aspect::ALL {
                let changed = changed_patches(&old, &new, aspect);
                for (before, after) in old.patches().zip(new.patches()) {
                    let [before, now] = [before, after].map(|patch| settings.parts(patch, aspect).parts);
                    let digests =
                        |parts: &[Part]| parts.iter().map(|it| it.digest(&settings.lookup)).collect::<Vec<_>>();
                    assert_eq!(before == now, digests(&before) == digests(&now));
                    assert!(before == now || changed.contains(&after.key), "{aspect:?} of {:?}", after.key);
                    (differing[kind], all) = (differing[kind] + usize::from(before != now), all + 1);
                }
                found += changed.len();
            }
        }
    }
    assert!(differing.iter().all(|&count| count > 0), "some kind of change was never seen: {differing:?}");
    assert!(found < all / 4, "{found} of {all} were found");
}

#[test]
fn an_equal_layout_changes_no_patch() {
    for (one, other) in layouts(6).into_iter().map(whole).zip(layouts(6).into_iter().map(whole)) {
        assert!(Aspect::ALL.into_iter().all(|aspect| changed_patches(&one, &other, aspect).is_empty()));
    }
}

#[test]
fn memory_follows_the_things_drawn_and_not_the_cells() {
    let low = town(Size::new(128, 128));
    let mut tall = low.clone();
    for kind in &mut tall.town.as_mut().unwrap().types {
        kind.floor_weights = [vec![0.0; 239], vec![1.0]].concat();
    }
    let fits = |city: &city_generator_core::CitySettings| {
        check_memory(&whole(city.generate(1).unwrap()), &settings(Space::ThreeD), 64)
    };
    assert_eq!(fits(&low), Ok(()));
    assert!(fits(&tall).unwrap_err().to_string().contains("too many things"));
}
