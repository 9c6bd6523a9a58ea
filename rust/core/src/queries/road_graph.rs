//! The open roads as junctions and the streets between them.

use super::centre_lines::centre_lines;
use crate::bits::BitGrid;
use crate::grid::{Point, Side};
use crate::layout::Layout;

#[derive(Debug)]
pub struct RoadGraph {
    /// Dead ends, T-junctions and crossroads in reading order, then one cell of each loop without any.
    pub junctions: Vec<Point>,
    pub streets: Vec<Street>,
}

#[derive(Debug)]
pub struct Street {
    /// An index into [`RoadGraph::junctions`].
    pub from: u32,
    /// The same as `from` for a loop.
    pub to: u32,
    /// In steps from cell to cell.
    pub length: u32,
    /// Where it turns, in order. It is straight between these and its junctions.
    pub bends: Vec<Point>,
}

impl Layout {
    /// A wide road counts as one street along its middle, and a barricade ends a street.
    pub fn road_graph(&self) -> &RoadGraph {
        self.answers.road_graph.get_or_init(|| RoadGraph::new(&centre_lines(self.open_roads())))
    }
}

impl RoadGraph {
    fn new(lines: &BitGrid) -> Self {
        let mut unwalked = lines.map_around(|at| {
            let is_even = !(at.north ^ at.east ^ at.south ^ at.west);
            at.centre & is_even & (at.north | at.east | at.south) & !(at.north & at.east & at.south & at.west)
        });
        let junction_cells = lines.without(&unwalked);
        let mut junctions: Vec<Point> = junction_cells.cells().collect();
        let mut streets = Vec::new();
        for (from, &start) in (0..).zip(&junctions) {
            for side in Side::ALL {
                // Two junctions side by side have no cell between them to mark as walked.
                let is_next_door = matches!(side, Side::East | Side::South) && junction_cells.get(start.step(side));
                if is_next_door || unwalked.get(start.step(side)) {
                    let (end, street) = walk(lines, &mut unwalked, start, side);
                    let to = junctions.partition_point(|cell| (cell.y, cell.x) < (end.y, end.x)) as u32;
                    streets.push(Street { from, to, ..street });
                }
            }
        }
        for start in unwalked.clone().cells() {
            if unwalked.get(start) {
                unwalked.set(start, false);
                let from = junctions.len() as u32;
                junctions.push(start);
                // A loop's first cell in reading order is a north-west corner.
                streets.push(Street { from, to: from, ..walk(lines, &mut unwalked, start, Side::East).1 });
            }
        }
        Self { junctions, streets }
    }
}

/// Follows a street to its far junction, and takes its cells out of `unwalked`.
fn walk(lines: &BitGrid, unwalked: &mut BitGrid, start: Point, mut heading: Side) -> (Point, Street) {
    let mut street = Street { from: 0, to: 0, length: 1, bends: Vec::new() };
    let mut cell = start.step(heading);
    while unwalked.get(cell) {
        unwalked.set(cell, false);
        let onward = Side::first_in(lines.sides(cell) & !heading.opposite().bit()).unwrap_or(heading);
        if onward != heading {
            street.bends.push(cell);
        }
        heading = onward;
        cell = cell.step(heading);
        street.length += 1;
    }
    (cell, street)
}
