//! Opens the parks of a town: they become passable, and get gates with paths that meet in the middle.
//!
//! Paths and gates are props, so they are stored, drawn and replaced like any other.

use crate::grid::position::across;
use crate::grid::{BitGrid, Point, Rect, Regions, Side};
use crate::layout::Layers;
use crate::layout::town::{Prop, PropKind, Town};
use std::collections::VecDeque;

/// The prop that leads from the middle of its cell to the side that it faces.
pub const PARK_PATH: &str = "park_path";

/// The prop in the cell at which a path leaves its park, facing the street.
pub const PARK_GATE: &str = "park_gate";

/// A park of fewer cells has one gate. A larger one has a gate on each side on which it touches a street.
const LEAST_CELLS_FOR_GATES: i64 = 6;

/// A cell, and the side on which it has a street.
type Entrance = (Point, Side);

/// Makes each park passable from a street. A park behind yards gets a way through them, and one that buildings close
/// in becomes yard. In a maze a park keeps a closed rim with one gate, so that it is no short cut.
///
/// It can be applied again after a change, and then replaces its paths.
pub fn open_parks(layers: &mut Layers) {
    let Some(mut town) = layers.town.take() else { return };
    if let [Some(path), Some(gate)] = [PARK_PATH, PARK_GATE].map(|name| prop_kind(&mut town, name)) {
        town.props.retain(|prop| prop.kind != path && prop.kind != gate);
        layers.passable = layers.passable.without(&town.parks);
        let mut streets = layers.roads.and(&layers.passable);
        layers.crossings.iter().flat_map(|crossing| &crossing.cells).for_each(|&cell| streets.set(cell, false));
        let (lawns, entrances) = match layers.maze {
            Some(_) => behind_rims(layers, &town, &streets),
            None => reached_from_streets(layers, &mut town, &streets),
        };
        layers.passable = layers.passable.or(&lawns);
        lay_paths(&mut town, &lawns, &entrances, [path, gate]);
    }
    layers.town = Some(town);
}

/// Makes the yards passable. In a maze they stay closed, since they would be a way round its walls.
pub fn open_yards(layers: &mut Layers) {
    let Some(town) = layers.town.as_mut().filter(|_| layers.maze.is_none()) else { return };
    let mut yards = layers.blocks.clone();
    town.buildings.iter().for_each(|building| yards.fill(building.rect, false));
    (layers.passable, town.rules.open_yards) = (layers.passable.or(&yards), true);
}

/// `None` if the town has no room for another name.
fn prop_kind(town: &mut Town, name: &str) -> Option<u8> {
    let index = town.prop_names.iter().position(|known| known == name).unwrap_or(town.prop_names.len());
    let kind = u8::try_from(index).ok().filter(|&kind| kind < u8::MAX)?;
    town.prop_names.extend((index == town.prop_names.len()).then(|| name.to_owned()));
    Some(kind)
}

fn entrances_of(cells: &BitGrid, streets: &BitGrid) -> Vec<Entrance> {
    let beside_streets = cells.and(&streets.grown_by_sides());
    let sides = |cell: Point| Side::ALL.into_iter().filter(move |&side| streets.get(cell.step(side)));
    beside_streets.cells().flat_map(|cell| sides(cell).map(move |side| (cell, side))).collect()
}

fn reached_from_streets(layers: &Layers, town: &mut Town, streets: &BitGrid) -> (BitGrid, Vec<Entrance>) {
    // Block cells that are passable already are plazas, which stay as they are.
    let mut unbuilt = layers.blocks.without(&layers.passable);
    town.buildings.iter().for_each(|building| unbuilt.fill(building.rect, false));
    let (parks, size) = (Regions::new(&town.parks), layers.size());
    let (mut is_reached, mut ways_back) = (vec![false; parks.count() as usize], vec![None; size.area()]);
    let walkways = streets.or(&layers.blocks.and(&layers.passable));
    for cell in spread(entrances_of(&unbuilt, &walkways), &mut unbuilt, &mut ways_back) {
        if let Some(park) = parks.at(cell)
            && !std::mem::replace(&mut is_reached[park as usize], true)
        {
            let mut way = cell;
            while let Some(back) = ways_back[size.index(way)].take() {
                town.parks.set(way, true);
                way = way.step(back);
            }
        }
    }
    for cell in parks.cells().cells().filter(|&cell| parks.at(cell).is_some_and(|park| !is_reached[park as usize])) {
        town.parks.set(cell, false);
    }
    (town.parks.clone(), entrances_of(&town.parks, &walkways))
}

fn behind_rims(layers: &Layers, town: &Town, streets: &BitGrid) -> (BitGrid, Vec<Entrance>) {
    let inner = Regions::new(&town.parks.without(&layers.roads.or(&layers.passable).grown()));
    let (mut gates, mut entrances) = (BitGrid::new(layers.size()), Vec::new());
    let mut has_gate = vec![false; inner.count() as usize];
    for (cell, side) in entrances_of(&town.parks, streets) {
        let is_closed = |near: Point| !layers.passable.get(near) && !inner.cells().get(near);
        let flanks = [side.clockwise(), side.clockwise().opposite()].map(|flank| cell.step(flank));
        if let Some(park) = inner.at(cell.step(side.opposite()))
            && flanks.into_iter().all(is_closed)
            && gates.count_in(Rect::new(cell.x - 1, cell.y - 1, 3, 3)) == 0
            && !std::mem::replace(&mut has_gate[park as usize], true)
        {
            gates.set(cell, true);
            entrances.push((cell, side));
        }
    }
    for cell in inner.cells().cells() {
        gates.set(cell, inner.at(cell).is_some_and(|park| has_gate[park as usize]));
    }
    (gates, entrances)
}

/// Visits the `unvisited` cells that can be reached from `starts`, the nearest first, and notes the way back from each.
fn spread(starts: Vec<Entrance>, unvisited: &mut BitGrid, ways_back: &mut [Option<Side>]) -> Vec<Point> {
    let (mut queue, mut visited) = (VecDeque::from(starts), Vec::new());
    while let Some((cell, back)) = queue.pop_front() {
        if unvisited.get(cell) {
            unvisited.set(cell, false);
            ways_back[unvisited.size().index(cell)] = Some(back);
            visited.push(cell);
            queue.extend(Side::ALL.map(|side| (cell.step(side), side.opposite())));
        }
    }
    visited
}

/// One connected piece of open park.
#[derive(Clone, Default)]
struct Lawn {
    cell_count: i64,
    sum: [i64; 2],
    /// Its cell that is nearest to its middle.
    hub: Option<Point>,
    /// For each side, the entrance that lies far out and in line with the hub.
    gates: [Option<Entrance>; 4],
}

fn find_lawns(cells: &BitGrid, entrances: &[Entrance]) -> Vec<Lawn> {
    let regions = Regions::new(cells);
    let mut lawns = vec![Lawn::default(); regions.count() as usize];
    let numbered = || cells.cells().filter_map(|cell| Some((cell, regions.at(cell)? as usize)));
    for (cell, number) in numbered() {
        let lawn = &mut lawns[number];
        lawn.cell_count += 1;
        lawn.sum = [lawn.sum[0] + i64::from(cell.x), lawn.sum[1] + i64::from(cell.y)];
    }
    for (cell, number) in numbered() {
        let lawn = &mut lawns[number];
        let middle = Point::new((lawn.sum[0] / lawn.cell_count) as i32, (lawn.sum[1] / lawn.cell_count) as i32);
        lawn.hub = lawn.hub.into_iter().chain([cell]).min_by_key(|cell| cell.manhattan_distance(middle));
    }
    for &(cell, side) in entrances {
        let Some(lawn) = regions.at(cell).map(|number| &mut lawns[number as usize]) else { continue };
        let hub = lawn.hub.unwrap_or(cell);
        let gate = &mut lawn.gates[if lawn.cell_count < LEAST_CELLS_FOR_GATES { 0 } else { side as usize }];
        let awkwardness = |&(cell, side): &Entrance| {
            let (from_hub, outward) = (cell - hub, side.offset());
            2 * across(from_hub, side).abs() - (from_hub.x * outward.x + from_hub.y * outward.y)
        };
        *gate = gate.iter().copied().chain([(cell, side)]).min_by_key(awkwardness);
    }
    lawns
}

fn lay_paths(town: &mut Town, cells: &BitGrid, entrances: &[Entrance], [path, gate]: [u8; 2]) {
    let (lawns, size) = (find_lawns(cells, entrances), cells.size());
    let hubs: Vec<Entrance> = lawns.iter().filter_map(|lawn| Some((lawn.hub?, Side::North))).collect();
    let mut ways_back = vec![None; size.area()];
    spread(hubs.clone(), &mut cells.clone(), &mut ways_back);
    hubs.iter().for_each(|&(hub, _)| ways_back[size.index(hub)] = None);

    let (mut added, mut in_the_way) = (Vec::new(), BitGrid::new(size));
    let prop = |kind, cell, facing| Prop { cell, kind, offset: [128; 2], facing };
    for (mut cell, side) in lawns.iter().flat_map(|lawn| lawn.gates).flatten() {
        added.extend([prop(gate, cell, side), prop(path, cell, side)]);
        in_the_way.set(cell.step(side), true);
        // A path ends where it meets an earlier one, since that took the rest of the way.
        while let Some(back) = ways_back[size.index(cell)].take() {
            added.extend([prop(path, cell, back), prop(path, cell.step(back), back.opposite())]);
            cell = cell.step(back);
        }
    }
    added.iter().for_each(|prop| in_the_way.set(prop.cell, true));
    let blocks_paths = |name: &String| name == PropKind::Tree.name() || name == PropKind::Bench.name();
    let blocking: Vec<bool> = town.prop_names.iter().map(blocks_paths).collect();
    town.props.retain(|prop| !(blocking[usize::from(prop.kind)] && in_the_way.get(prop.cell)));
    added.sort_by_key(|prop| prop.kind);
    town.props.append(&mut added);
}
