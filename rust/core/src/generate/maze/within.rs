//! Makes a maze of the streets in one part of a map, so that it fits the rest.

use super::graph::StreetGraph;
use super::settings::MazeSettings;
use super::{open_loops, route, walls};
use crate::grid::rng::{Key, Stage};
use crate::grid::{BitGrid, Point, UnionFind};
use crate::layout::Layers;
use crate::layout::maze::{Maze, Street};

/// Closes streets on `free` cells where they form loops, so all that could be reached still can. A map without a
/// maze gets one. Returns the road cells that the caller must remove, as alleys or to be built over.
pub(crate) fn carve_within(settings: &MazeSettings, layers: &mut Layers, free: &BitGrid, seed: i64) -> BitGrid {
    let (size, open) = (layers.size(), layers.roads.and(&layers.passable));
    let Some(first) = open.cells().next() else { return open };
    let is_new = layers.maze.is_none();
    let mut maze = layers.maze.take().unwrap_or_else(|| blank(first, &open));
    if maze.barricade_names.is_empty() {
        maze.barricade_names = settings.barricade_names.clone();
    }
    let mut free = free.clone();
    [maze.start, maze.goal].into_iter().for_each(|cell| free.set(cell, false));

    let (graph, mut stream) = (StreetGraph::new(&open), Key::new(seed, Stage::Maze).stream());
    let (mut joined, mut closable) = (UnionFind::new(graph.junction_count()), Vec::new());
    for (&street, &[one, other]) in graph.streets.iter().zip(&graph.ends) {
        match free_part(street, &free) {
            Some(part) => closable.push((part, one, other)),
            None => drop(joined.join(one, other)),
        }
    }
    stream.shuffle(&mut closable);
    let mut stays_open: Vec<_> = closable.iter().map(|&(_, one, other)| joined.join(one, other)).collect();
    open_loops(&mut stays_open, settings.loop_ratio, &mut stream);
    let closed: Vec<_> = closable.iter().zip(stays_open).filter(|(_, open)| !open).map(|(it, _)| it.0).collect();

    // The ring is only ever barricaded.
    let (edge, earlier) = (BitGrid::filled(size).shrunk().inverted(), maze.barricades.len());
    let mut walled = Layers::new(seed, layers.roads.clone(), layers.blocks.clone());
    walls::build(settings, &closed, &edge, &mut walled, &mut maze, &mut stream);
    let removed = layers.roads.without(&walled.roads);
    maze.barricades[earlier..].iter().for_each(|barricade| layers.passable.set(barricade.cell, false));
    if is_new {
        maze.goal = route::farthest_from(&layers.passable.and(&walled.roads), maze.start);
    }
    layers.maze = Some(maze);
    removed
}

fn blank(start: Point, like: &BitGrid) -> Maze {
    Maze {
        start,
        goal: start,
        barricade_names: Vec::new(),
        barricades: Vec::new(),
        alleys: BitGrid::new(like.size()),
        walls: Vec::new(),
        swallowed: BitGrid::new(like.size()),
        manholes: Vec::new(),
        sewer: None,
    }
}

/// The first stretch of a street that is free across its whole width.
fn free_part(street: Street, free: &BitGrid) -> Option<Street> {
    let is_free = |&along: &i32| free.count_in(street.part(along, 1)) == street.part(along, 1).area();
    let from = (0..street.length()).find(is_free)?;
    let length = (from..street.length()).take_while(is_free).count() as i32;
    Some(Street { rect: street.part(from, length), ..street })
}
