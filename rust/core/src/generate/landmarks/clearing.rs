//! The streets make room for a plot.
//!
//! A road goes round it, and each street that led through it now ends on that road, so all stay connected. Streets
//! that would run right beside that road are taken out, so no 2×2 square is paved. Of the road itself, the longest
//! stretch that no street needs is left out.

use crate::grid::{BitGrid, Point, Rect, Regions, Side};
use crate::layout::landmarks::Plot;
use std::collections::{HashMap, VecDeque};

/// `closed` has the cells that no new road may take. With `is_ringed`, the road goes all the way round.
pub fn make_room(roads: &mut BitGrid, plot: Plot, closed: &BitGrid, is_ringed: bool) {
    let (rect, front) = (plot.rect, plot.front());
    if !is_ringed && roads.count_in(rect) == 0 && roads.count_in(front) == front.area() {
        return;
    }
    let (ring, belt, old) = (clockwise(rect.grow(1)), rect.grow(2), roads.clone());
    roads.fill(rect, false);
    ring.iter().for_each(|&cell| roads.set(cell, true));
    for side in Side::ALL {
        let flanks = [side.clockwise(), side.clockwise().opposite()];
        for cell in rect.grow(1).edge(side).cells().map(|cell| cell.step(side)) {
            let is_corner = |cell: Point| Side::ALL.iter().filter(|&&it| !belt.contains(cell.step(it))).count() == 2;
            let serves_corner = flanks.iter().any(|&flank| is_corner(cell.step(flank)) && old.get(cell.step(flank)));
            roads.set(cell, old.get(cell) && (old.get(cell.step(side)) || serves_corner));
        }
    }
    let is_joined =
        |roads: &BitGrid, cell: Point| cell.neighbours().iter().any(|&it| !rect.grow(1).contains(it) && roads.get(it));
    if old.any() && !ring.iter().any(|&cell| is_joined(roads, cell)) {
        join(roads, rect.grow(1), closed);
    }
    if !is_ringed {
        let is_needed = |&cell: &Point| front.contains(cell) || is_joined(roads, cell);
        let start = ring.iter().position(is_needed).unwrap_or(0);
        let turned: Vec<_> = ring[start..].iter().chain(&ring[..start]).copied().collect();
        let spare = turned.split(is_needed).max_by_key(|stretch| stretch.len()).unwrap_or_default().to_vec();
        spare.into_iter().for_each(|cell| roads.set(cell, false));
    }
    break_squares(roads, &old, belt, front, closed);
}

fn clockwise(rect: Rect) -> Vec<Point> {
    let (mut cells, mut cell) = (Vec::new(), rect.position());
    for (side, length) in
        [Side::East, Side::South, Side::West, Side::North].into_iter().zip([rect.width, rect.height].repeat(2))
    {
        for _ in 1..length {
            cells.push(cell);
            cell = cell.step(side);
        }
    }
    cells
}

/// Paves the shortest way from the road round `ring` to any other road.
fn join(roads: &mut BitGrid, ring: Rect, closed: &BitGrid) {
    let mut came_from = HashMap::new();
    let starts = Side::ALL.into_iter().flat_map(|side| ring.edge(side).cells().map(move |cell| (cell, side)));
    let mut queue: VecDeque<_> = starts.collect();
    while let Some((from, heading)) = queue.pop_front() {
        let cell = from.step(heading);
        if !roads.size().contains(cell) || closed.get(cell) || ring.contains(cell) || came_from.contains_key(&cell) {
            continue;
        }
        came_from.insert(cell, from);
        if cell.neighbours().iter().any(|&it| roads.get(it) && !ring.contains(it)) {
            return std::iter::successors(Some(cell), |it| came_from.get(it).copied())
                .for_each(|it| roads.set(it, true));
        }
        // Straight on first, which gives a way with few bends.
        queue.extend([heading, heading.clockwise(), heading.clockwise().opposite()].map(|side| (cell, side)));
    }
}

/// Takes a cell out of each new 2×2 square that is not part of a wide road, so that the roads hold together.
/// Where each of its cells has a street, one of those is led round by a new cell.
fn break_squares(roads: &mut BitGrid, old: &BitGrid, belt: Rect, front: Rect, closed: &BitGrid) {
    let squares = |roads: &BitGrid| roads.map_around(|at| at.centre & at.east & at.south & at.south_east);
    if squares(&old.cropped(belt.grow(2))).any() {
        return;
    }
    for corner in squares(roads).without(&squares(old)).cells() {
        let square = Rect::new(corner.x, corner.y, 2, 2);
        let (parts, inner) = (Regions::new(roads).count(), roads.size().rect().grow(-1));
        let detours =
            square.grow(1).cells().filter(|&it| !roads.get(it) && !closed.get(it) && inner.contains(it)).map(Some);
        for detour in [None].into_iter().chain(detours).collect::<Vec<_>>() {
            for cell in square.cells().filter(|&cell| !front.contains(cell) && inner.contains(cell)) {
                if roads.count_in(square) == 4 {
                    let mut tried = roads.clone();
                    tried.set(cell, false);
                    detour.into_iter().for_each(|it| tried.set(it, true));
                    if Regions::new(&tried).count() <= parts && !squares(&tried).without(&squares(roads)).any() {
                        *roads = tried;
                    }
                }
            }
        }
    }
}
