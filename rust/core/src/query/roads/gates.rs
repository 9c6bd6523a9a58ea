//! Where the lanes of a chunk cross its seams. Gates follow from the cells on both sides of a seam and from nothing
//! else, so two neighbours find the same ones.

use super::WIDEST_ROAD;
use super::graph::Span;
use crate::grid::position::across;
use crate::grid::{BitGrid, Point, Side};

#[derive(Clone, Copy, Debug)]
pub(super) struct Gate {
    /// On the chunk's border.
    pub cell: Point,
    /// Towards the neighbour.
    pub side: Side,
    pub span: Span,
}

/// One gate for each road that crosses a seam, and one at either end of open space that does.
pub(super) fn find_gates(open: &BitGrid, roads_beyond: &[Point]) -> Vec<Gate> {
    let mut gates = Vec::new();
    let map = open.size().rect();
    for side in Side::ALL {
        let inside = roads_beyond.iter().filter(|&&cell| map.grow(1).contains(cell) && !map.contains(cell));
        let mut cells: Vec<Point> =
            inside.map(|cell| cell.step(side.opposite())).filter(|&cell| open.get(cell)).collect();
        cells.sort_unstable_by_key(|&cell| across(cell, side));
        cells.dedup();
        for stretch in cells.chunk_by(|&one, &next| across(one, side) + 1 == across(next, side)) {
            let gate = |cell, width| Gate { cell, side, span: Span { start: across(cell, side), width } };
            match stretch.len() as i32 {
                width if width <= WIDEST_ROAD => gates.push(gate(stretch[0], width)),
                _ => gates.extend([gate(stretch[0], 1), gate(stretch[stretch.len() - 1], 1)]),
            }
        }
    }
    gates
}
