//! Keeps a way up to every reserved area.

use super::graph::StreetGraph;
use crate::generate::site::surroundings;
use crate::grid::{BitGrid, Point, Rect, UnionFind};

/// Whether one of the `areas` has none of the `cells` beside it.
pub fn is_any_sealed(areas: &[Rect], cells: &BitGrid) -> bool {
    areas.iter().any(|&area| gate(area, cells).is_none())
}

/// For each of the `areas`, one of the `cells` beside it.
pub fn gates(areas: &[Rect], cells: &BitGrid) -> BitGrid {
    let mut gates = BitGrid::new(cells.size());
    areas.iter().filter_map(|&area| gate(area, cells)).for_each(|cell| gates.set(cell, true));
    gates
}

fn gate(area: Rect, cells: &BitGrid) -> Option<Point> {
    surroundings(area).find(|&cell| cells.get(cell))
}

/// The `roads` without the cells that a barricade would take in each street that is not `open`.
pub fn unbarred(roads: &BitGrid, graph: &StreetGraph, open: &[bool]) -> BitGrid {
    let mut cells = roads.clone();
    for (street, _) in graph.streets.iter().zip(open).filter(|(_, open)| !**open) {
        cells.fill(street.part(street.middle(), 1), false);
    }
    cells
}

/// Changes a spanning `tree` so that it holds each street whose barricade could seal one of the `areas`.
pub fn reroute(tree: &[bool], graph: &StreetGraph, roads: &BitGrid, areas: &[Rect]) -> Vec<bool> {
    let never_barred = unbarred(roads, graph, &vec![false; tree.len()]);
    let at_risk: Vec<Rect> = areas.iter().copied().filter(|&area| gate(area, &never_barred).is_none()).collect();
    let gates = gates(&at_risk, roads);
    let mut open: Vec<bool> = graph.streets.iter().map(|street| gates.count_in(street.rect) > 0).collect();
    let mut joined = UnionFind::new(graph.junction_count());
    graph.ends.iter().zip(&open).filter(|(_, open)| **open).for_each(|(&[a, b], _)| _ = joined.join(a, b));
    for (index, &[a, b]) in graph.ends.iter().enumerate() {
        open[index] |= tree[index] && joined.join(a, b);
    }
    open
}
