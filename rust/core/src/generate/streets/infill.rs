//! Adds single streets where the lattice came out too sparse, as it can on a coast or in a small chunk.

use crate::grid::rng::Key;
use crate::grid::{BitGrid, Point, Side};

/// Streets with room on both sides come first, and dead ends last. Each is (room, may be a dead end).
const PASSES: [(i32, bool); 5] = [(3, false), (2, false), (2, true), (1, false), (1, true)];

/// Adds about `deficit` road cells within `allowed`, and stops once at most `tolerance` are missing.
/// Each new street starts at a road and has none beside it, so it connects and makes no 2×2 square.
pub fn add_streets(roads: &mut BitGrid, allowed: &BitGrid, mut deficit: i64, tolerance: i64, key: Key) {
    let mut stream = key.stream();
    for (room, may_end) in PASSES {
        if deficit <= tolerance {
            return;
        }
        let mut starts: Vec<Point> = roads.cells().collect();
        stream.shuffle(&mut starts);
        for start in starts {
            let first = stream.below(4) as usize;
            for heading in [0, 1, 2, 3].map(|turn| Side::ALL[(first + turn) % 4]) {
                let (mut street, joins) = free_run(roads, allowed, start, heading, room, deficit + tolerance);
                if !joins {
                    street = if may_end { (street - i64::from(room)).min(deficit) } else { 0 };
                }
                if street >= i64::from(room) && deficit > tolerance {
                    let cells = std::iter::successors(Some(start.step(heading)), |cell| Some(cell.step(heading)));
                    cells.take(street as usize).for_each(|cell| roads.set(cell, true));
                    deficit -= street;
                }
            }
        }
    }
}

/// How many cells from `start` have `room` free cells on both sides, and whether a road comes next.
fn free_run(roads: &BitGrid, allowed: &BitGrid, start: Point, heading: Side, room: i32, limit: i64) -> (i64, bool) {
    let across = heading.clockwise().offset();
    let has_room = |cell: Point| (-room..=room).all(|by| !roads.get(cell + Point::new(across.x * by, across.y * by)));
    let (mut cell, mut length) = (start.step(heading), 0);
    while length < limit && allowed.get(cell) && has_room(cell) {
        cell = cell.step(heading);
        length += 1;
    }
    (length, roads.get(cell))
}
