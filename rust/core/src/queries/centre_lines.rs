//! Thins avenues and squares to lines one cell wide, without joining or parting any roads.

use crate::bits::{Around, BitGrid};
use crate::grid::{Point, Side};

/// A stub of at most this many cells that thinning left inside a wide road is no dead end.
const LONGEST_STUB: usize = 3;

/// Single roads come back unchanged.
pub fn centre_lines(roads: &BitGrid) -> BitGrid {
    let wide = roads.map_around(in_a_square);
    let mut lines = roads.clone();
    let is_inner = |at: Around| at.north & at.east & at.south & at.west;
    let mut rim: Vec<Point> = wide.without(&roads.map_around(is_inner)).cells().collect();
    // Only the neighbours of what was peeled can be peeled next, which keeps a huge square linear.
    while !rim.is_empty() {
        rim = peel(&mut lines, &rim);
    }
    remove_stubs(&mut lines, &wide);
    lines
}

pub fn in_a_square(at: Around) -> u64 {
    let upper = at.north & (at.east & at.north_east | at.west & at.north_west);
    let lower = at.south & (at.east & at.south_east | at.west & at.south_west);
    at.centre & (upper | lower)
}

/// Takes one layer off each side in turn, so that what remains is the middle. Returns the next rim.
fn peel(lines: &mut BitGrid, rim: &[Point]) -> Vec<Point> {
    let mut next_rim = Vec::new();
    for side in Side::ALL {
        let is_exposed = |&cell: &Point| {
            lines.get(cell)
                && !lines.get(cell.step(side))
                && lines.sides(cell).count_ones() > 1
                && is_spare(lines, cell)
        };
        let exposed: Vec<Point> = rim.iter().copied().filter(is_exposed).collect();
        for cell in exposed {
            if is_spare(lines, cell) {
                lines.set(cell, false);
                let around =
                    Side::ALL.into_iter().flat_map(|side| [cell.step(side), cell.step(side).step(side.clockwise())]);
                next_rim.extend(around.filter(|&near| lines.get(near)));
            }
        }
    }
    next_rim.sort_unstable_by_key(|cell| (cell.y, cell.x));
    next_rim.dedup();
    next_rim
}

/// Whether the cell's neighbours are one group without it, and removing it opens no hole.
pub fn is_spare(lines: &BitGrid, cell: Point) -> bool {
    let ends_a_group = |side: &Side| {
        let (ahead, turn) = (cell.step(*side), side.clockwise());
        lines.get(ahead) && !(lines.get(ahead.step(turn)) && lines.get(cell.step(turn)))
    };
    Side::ALL.into_iter().filter(ends_a_group).count() == 1
}

fn remove_stubs(lines: &mut BitGrid, wide: &BitGrid) {
    for tip in wide.and(lines).cells() {
        let mut stub = Vec::new();
        let mut cell = tip;
        while let (Some(side), 1) = (Side::first_in(lines.sides(cell)), lines.sides(cell).count_ones()) {
            if stub.len() == LONGEST_STUB || !wide.get(cell) || !lines.get(cell) {
                break;
            }
            lines.set(cell, false);
            stub.push(cell);
            cell = cell.step(side);
        }
        // It did not reach a through road, so it is the end of a real street.
        if lines.sides(cell).count_ones() < 2 {
            stub.into_iter().for_each(|cell| lines.set(cell, true));
        }
    }
}
