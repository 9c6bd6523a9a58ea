//! Whether a change would leave the roads in more parts than they were.

use crate::grid::{BitGrid, Point, Regions, cells};

/// A way round a gap is nearly always found this near to it, which spares labelling the whole map.
const DETOUR: i32 = 32;

/// One of the `added` cells that would not be joined to the `roads`. The first road of a map may lie anywhere.
pub fn stray_cell(roads: &BitGrid, added: &BitGrid) -> Option<Point> {
    let window = cells::window(added, 1);
    let (strokes, near) = (Regions::new(&added.cropped(window)), roads.cropped(window).grown_by_sides());
    let mut is_joined = vec![false; strokes.count() as usize];
    near.cells().filter_map(|cell| strokes.at(cell)).for_each(|stroke| is_joined[stroke as usize] = true);
    if let Some(first) = is_joined.first_mut() {
        *first |= !roads.any();
    }
    let stray = strokes.select(|stroke| !is_joined[stroke as usize]).cells().next();
    stray.map(|cell| cell + window.position())
}

/// A road cell beside the `removed` ones that they would cut off from the larger part of its network.
pub fn cut_off_cell(roads: &BitGrid, removed: &BitGrid) -> Option<Point> {
    let left = roads.without(removed);
    let ends = removed.grown_by_sides().and(&left);
    let window = cells::window(removed, DETOUR);
    let (near, near_ends) = (Regions::new(&left.cropped(window)), ends.cropped(window));
    let mut parts = near_ends.cells().map(|cell| near.at(cell));
    let first = parts.next()?;
    if parts.all(|part| part == first) {
        return None;
    }
    parted(&Regions::new(roads), &Regions::new(&left), &ends)
}

/// Of `cells` that shared a region `before`, one that is not in the largest of their regions `after`.
pub fn parted(before: &Regions, after: &Regions, cells: &BitGrid) -> Option<Point> {
    let (areas, mut largest) = (after.areas(), vec![None; before.count() as usize]);
    let labelled = || cells.cells().filter_map(|cell| Some((cell, before.at(cell)? as usize, after.at(cell)?)));
    let rank = |part: u32| Some((areas[part as usize], part));
    labelled().for_each(|(_, whole, part)| largest[whole] = largest[whole].max(rank(part)));
    labelled().find(|&(_, whole, part)| largest[whole] != rank(part)).map(|(cell, ..)| cell)
}
