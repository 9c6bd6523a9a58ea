use crate::city::city_of;
use crate::samples::*;
use crate::{design, generate};
use city_generator_core::generate::streets::{Backbone, StreetSettings};
use city_generator_core::{BitGrid, Layout, Point, Size};
use std::collections::VecDeque;

/// The steps by road from one cell to another.
fn way(roads: &BitGrid, from: Point, to: Point) -> i64 {
    let (mut unvisited, mut queue) = (roads.clone(), VecDeque::from([(from, 0)]));
    while let Some((cell, steps)) = queue.pop_front() {
        if cell == to {
            return steps;
        }
        if unvisited.get(cell) {
            unvisited.set(cell, false);
            queue.extend(cell.neighbours().map(|next| (next, steps + 1)));
        }
    }
    i64::MAX
}

/// The longest way by road between the two ends of a straight line of at most `widest` cells over the water.
fn longest_way_across(layout: &Layout, widest: usize) -> i64 {
    let city = layout.roads.or(&layout.blocks);
    let mut land = city.clone();
    layout.crossings.iter().flat_map(|bridge| &bridge.cells).for_each(|&cell| land.set(cell, false));
    let mut longest = 0;
    for (from, step) in land.cells().flat_map(|cell| [(cell, Point::new(1, 0)), (cell, Point::new(0, 1))]) {
        let mut onward = std::iter::successors(Some(from + step), |&cell| Some(cell + step)).take(widest + 1);
        if !land.get(from + step)
            && let Some(to) = onward.find(|&cell| land.get(cell))
        {
            let [from, to] = [from, to].map(|cell| layout.nearest_road(cell).unwrap());
            longest = longest.max(way(&layout.roads, from, to));
        }
    }
    longest
}

/// Land that a river parts from north to south, with a narrow place every so often.
fn parted_land(seed: i64) -> BitGrid {
    BitGrid::from_fn(Size::new(120, 256), |at| {
        let (y, phase) = (at.y as f32, seed as f32);
        (at.x as f32 - 60.0 - 14.0 * (y / 25.0 + phase).sin()).abs() > 4.5 + 2.0 * (y / 9.0).sin()
    })
}

#[test]
fn the_far_bank_is_never_far() {
    for (seed, mut random) in cases(36) {
        let spacing = i64::from(random.between(20, 64));
        let backbone = if seed % 4 == 3 { Backbone::Cross } else { Backbone::Ring };
        let streets = StreetSettings { backbone, allow_double_roads: random.chance(0.3), ..with_share(0.3) };
        let mut design = match seed % 3 {
            0 => design(city(200, 200, streets), |plan| plan.river_width = random.between(2, 8).into()),
            _ => design(on_land(&parted_land(seed), streets), |_| ()),
        };
        city_of(&mut design).street_plan.take_if(|_| seed % 3 == 2);
        city_of(&mut design).bridge_spacing = spacing;
        let layout = generate(&design, seed);
        let longest = longest_way_across(&layout, 16);
        // Without a coast road, the nearest street may be a long way round from the bank.
        let limit = if backbone == Backbone::Ring { 3 } else { 4 } * spacing;
        assert!((1..=limit).contains(&longest), "seed {seed}: {longest} for {spacing}");
        let (bridges, expected) = (layout.crossings.len() as f32, 256.0 / spacing as f32);
        assert!(bridges > 0.55 * expected && bridges < 2.0 * expected + 2.0, "seed {seed}: {bridges} for {spacing}");
    }
}

#[test]
fn bridges_take_narrow_places_and_main_roads() {
    let (mut lengths, mut continued) = (Vec::new(), 0);
    for seed in 0..8 {
        let land = parted_land(seed);
        let mut design = design(on_land(&land, with_share(0.3)), |_| ());
        city_of(&mut design).bridge_spacing = 40;
        let planned = generate(&design, seed);
        assert!(
            planned.crossings.iter().flat_map(|it| &it.cells).all(|&cell| planned.road_classes().major().get(cell))
        );
        city_of(&mut design).street_plan = None;
        let layout = generate(&design, seed);
        for bridge in &layout.crossings {
            let (first, last) = (bridge.cells[0], bridge.cells[bridge.cells.len() - 1]);
            lengths.push(bridge.cells.len());
            continued +=
                usize::from(layout.roads.get(first - Point::new(4, 0)) && layout.roads.get(last + Point::new(4, 0)));
        }
    }
    // The river is 9 cells wide on average, and by chance a street would go on from both ends of one bridge in five.
    assert!(
        2 * lengths.iter().sum::<usize>() < 17 * lengths.len() && 5 * continued > 2 * lengths.len(),
        "{lengths:?}, {continued}"
    );
}
