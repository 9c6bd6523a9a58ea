//! Crooked lanes inside the wall, and the houses outside the gates.

use super::key;
use crate::grid::rng::Stream;
use crate::grid::{BitGrid, Point, Rect, Side, cells};
use crate::layout::Layers;

/// `open` has the land outside the wall that may be built on.
pub(crate) fn add_lanes(layers: &mut Layers, open: &BitGrid, radius: i32) {
    let (size, stream, gates) = (layers.size(), &mut key(layers.seed, 1).stream(), layers.gates());
    let plazas = layers.plazas.clone().unwrap_or_else(|| BitGrid::new(size));
    let inside = layers.blocks.without(&plazas);
    let reach = (radius * 2 / 3).max(6);
    let near_gates = cells::covered(size, gates.iter().map(|&gate| cells::single(gate).grow(reach))).and(open);
    let mut roads = layers.roads.clone();
    grow(&mut roads, &inside, 1, stream);
    let suburbs = near_gates.and(&(0..5).fold(roads.clone(), |near, _| near.grown()));
    grow(&mut roads, &suburbs, 3, stream);

    let lots = roads.and(open).grown().grown().and(open);
    let is_settled = |&cell: &Point| {
        let from_gate = gates.iter().map(|gate| gate.manhattan_distance(cell)).min().unwrap_or(u32::MAX) as f32;
        let lot = Point::new(cell.x / 3, cell.y / 3);
        key(layers.seed, 2).at(lot).unit() < (1.5 - from_gate / reach as f32).max(0.06)
    };
    layers.blocks = layers.blocks.or(&cells::listed(size, lots.cells().filter(is_settled))).without(&roads);
    layers.passable = layers.passable.or(&roads);
    layers.roads = roads;
}

/// Lays a lane through each cell of `land` that has no road within `depth` cells.
fn grow(roads: &mut BitGrid, land: &BitGrid, depth: i32, stream: &mut Stream) {
    let mut seeds: Vec<_> = land.cells().collect();
    stream.shuffle(&mut seeds);
    // The lanes through the largest gaps come first, so that they are long.
    for clearance in [depth + 2, depth + 1, depth, depth] {
        for &seed in &seeds {
            if roads.count_in(cells::single(seed).grow(clearance)) > 0 {
                continue;
            }
            let side = Side::ALL[stream.below(2) as usize];
            let halves = [side, side.opposite()].map(|side| wander(roads, land, seed, side, stream));
            let lane = || halves.iter().flat_map(|(cells, _)| cells.iter().copied());
            lane().for_each(|cell| roads.set(cell, true));
            let is_in_square = |cell: Point| {
                let mut corners = Rect::new(cell.x - 1, cell.y - 1, 2, 2).cells();
                corners.any(|corner| roads.count_in(Rect::new(corner.x, corner.y, 2, 2)) == 4)
            };
            if !halves.iter().any(|&(_, is_joined)| is_joined) || lane().any(is_in_square) {
                lane().for_each(|cell| roads.set(cell, false));
            }
        }
    }
}

/// The cells from `cell` towards `side`, with a step aside here and there, and whether they end at a road.
fn wander(roads: &BitGrid, land: &BitGrid, mut cell: Point, side: Side, stream: &mut Stream) -> (Vec<Point>, bool) {
    let (mut way, mut straight) = (vec![cell], 0);
    while roads.sides(cell) == 0 && land.get(cell.step(side)) {
        cell = cell.step(side);
        way.push(cell);
        straight += 1;
        let aside = cell.step(if stream.chance(0.5) { side.clockwise() } else { side.clockwise().opposite() });
        let has_room =
            land.get(aside) && land.get(aside.step(side)) && roads.count_in(cells::single(aside).grow(1)) == 0;
        if straight >= 2 && has_room && roads.sides(cell) == 0 && stream.chance(0.45) {
            (cell, straight) = (aside, 0);
            way.push(cell);
        }
    }
    (way, roads.sides(cell) != 0)
}
