//! Undoes the 2×2 squares of road that arise where streets, coast roads and bridges meet.

use crate::grid::{BitGrid, Point, Side};

const SQUARE: [Point; 4] = [Point::new(0, 0), Point::new(1, 0), Point::new(0, 1), Point::new(1, 1)];

/// Takes one cell out of each square: if possible one that no road depends on, and of those the one
/// that `worth` rates lowest. Returns the cells taken that a road may have depended on.
/// The cells that are kept stay, and must have no square among themselves.
pub fn break_squares(roads: &mut BitGrid, is_kept: impl Fn(Point) -> bool, worth: impl Fn(Point) -> u8) -> Vec<Point> {
    let mut cuts = Vec::new();
    for corner in roads.map_around(|at| at.centre & at.east & at.south & at.south_east).cells() {
        let cells = SQUARE.map(|offset| corner + offset);
        let cheapest = cells.iter().filter(|_| cells.iter().all(|&cell| roads.get(cell)));
        if let Some(&cell) = cheapest.min_by_key(|&&cell| (is_kept(cell), !is_spare(roads, cell), worth(cell))) {
            if !is_spare(roads, cell) {
                cuts.push(cell);
            }
            roads.set(cell, false);
        }
    }
    cuts
}

/// Whether the cell's neighbouring roads reach each other round its corners.
fn is_spare(roads: &BitGrid, cell: Point) -> bool {
    let ends_a_group = |side: &Side| {
        let (here, next) = (cell.step(*side), side.clockwise());
        roads.get(here) && !(roads.get(here.step(next)) && roads.get(cell.step(next)))
    };
    Side::ALL.into_iter().filter(ends_a_group).count() <= 1
}
