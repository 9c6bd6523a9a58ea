//! Random sequences of every call.

use crate::oracles::{self, check_same_outside, state};
use crate::samples::{Shape, cell_in, design, planned, random, rect_in, route_map, sample, town};
use city_generator_core::edit::{Edit, Refusal};
use city_generator_core::grid::rng::Stream;
use city_generator_core::{Design, Extent, Layout, Point, Recipe, Rect, Side};
use std::sync::Arc;

/// A line with a bend, which mostly begins on a road.
fn stroke(layout: &Layout, random: &mut Stream) -> Vec<Point> {
    let anywhere = cell_in(layout.size().rect(), random);
    let mut cell = layout.nearest_road(anywhere).filter(|_| random.chance(0.8)).unwrap_or(anywhere);
    let mut cells = vec![cell];
    for side in [0; 2].map(|_| Side::ALL[random.below(4) as usize]) {
        for _ in 0..random.below(7) {
            cell = cell.step(side);
            cells.push(cell);
        }
    }
    cells
}

fn call(which: u32, edit: &mut Edit, layout: &Layout, design: &Design, random: &mut Stream) -> Result<(), Refusal> {
    let (cells, area, seed) = (stroke(layout, random), rect_in(layout.size(), random), random.below(99).into());
    let near = cell_in(Rect::new(cells[0].x - 2, cells[0].y - 2, 4, 4), random);
    match which {
        0 => edit.add_road(&cells),
        1 => edit.remove_road(&cells),
        2 => edit.set_passable(&cells[..cells.len().min(2)], random.chance(0.5)),
        3 => edit.remove_building(near),
        4 => {
            let rect = Rect::new(near.x, near.y, random.between(1, 2), random.between(1, 2));
            edit.add_building(["House", "castle"][random.below(2) as usize], rect, 2)
        }
        5 => edit.regenerate(area, design, seed),
        _ => edit.populate(area, design, seed, None),
    }
}

/// Returns how often each call changed the layout.
fn run(base: Arc<Layout>, design: &Design, is_furnished: bool, random: &mut Stream) -> [u32; 7] {
    let (mut edit, mut base, mut changes) = (Edit::new(base.clone()), base, [0; 7]);
    let (mut before, is_chunk) = (edit.commit(), !base.roads_beyond.is_empty());
    assert_eq!(before.hash(), base.hash());
    let locked = if random.chance(0.5) {
        rect_in(base.size(), random).intersection(Rect::new(0, 0, 30, 30))
    } else {
        Rect::default()
    };
    for step in 0..30 {
        if step % 10 == 0 {
            base = Arc::new(edit.commit());
            edit = Edit::new(base.clone());
            edit.lock(locked);
        }
        let which = [0, 0, 1, 1, 2, 3, 4, 4, 4, 5, 6][random.below(11) as usize];
        let (outcome, after) = (call(which, &mut edit, &before, design, random), edit.commit());
        if after.hash() == before.hash() {
            continue;
        }
        assert_eq!(outcome, Ok(()), "a refused call changed the layout");
        changes[which as usize] += 1;
        println!("call {which}");
        oracles::check(&after);
        if is_furnished {
            oracles::check_furnished(&after);
        }
        check_same_outside(&base, &after, edit.changed_area());
        for cell in base.size().rect().cells() {
            assert!(!locked.contains(cell) || state(&before, cell) == state(&after, cell), "{cell:?} is locked");
            let is_seam = is_chunk && !base.size().rect().grow(-1).contains(cell);
            assert!(!is_seam || before.roads.get(cell) == after.roads.get(cell), "{cell:?} is on the seam");
        }
        before = after;
    }
    assert_eq!(base.apply_edit(&edit.to_bytes()).unwrap().hash(), before.hash());
    changes
}

fn run_on(shape: Shape) {
    let mut changes = [0; 7];
    for seed in 0..crate::rounds(12) {
        println!("seed {seed}");
        let mut random = random(seed);
        let (city, layout) = sample(shape, &mut random);
        let is_furnished = city.town.is_some() && shape != Shape::Coast && shape != Shape::Maze;
        let other = if random.chance(0.3) { sample(Shape::Rectangle, &mut random).0 } else { city };
        let counts = run(layout, &design(&other), is_furnished, &mut random);
        changes.iter_mut().zip(counts).for_each(|(sum, count)| *sum += count);
    }
    assert!(changes.iter().all(|&count| count >= 2), "some call hardly ever worked: {changes:?}");
}

#[test]
fn rectangles() {
    run_on(Shape::Rectangle);
}

#[test]
fn coasts() {
    run_on(Shape::Coast);
}

#[test]
fn mazes() {
    run_on(Shape::Maze);
}

#[test]
fn chunks() {
    run_on(Shape::Chunk);
}

#[test]
fn route_maps() {
    let mut roads_drawn = 0;
    for seed in 0..crate::rounds(8) {
        println!("seed {seed}");
        let designs = [design(&town(48)), Design::new(Recipe::Terrain(route_map().into()))];
        let layout = Arc::new(route_map().generate(seed).unwrap());
        roads_drawn += run(layout, &designs[seed as usize % 2], false, &mut random(seed))[0];
    }
    assert!(roads_drawn > 8);
}

#[test]
fn planned_towns_with_open_parks() {
    for seed in 0..crate::rounds(4) {
        println!("seed {seed}");
        let design = planned(64, seed % 2 == 1);
        let layout = Arc::new(design.generate(seed, Extent::Finite).unwrap().layout);
        assert!(run(layout, &design, false, &mut random(seed)).iter().sum::<u32>() > 3);
    }
}
