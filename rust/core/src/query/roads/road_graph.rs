//! The graph without its bends: junctions, and the streets between them.

use super::graph::Graph;
use crate::grid::{Point, Side};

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

impl RoadGraph {
    pub(super) fn new(graph: &Graph) -> Self {
        let links = |node: u32| Side::ALL.into_iter().filter(move |&side| graph.node(node).link(side).is_some());
        let nodes = 0..graph.nodes.len() as u32;
        let starts: Vec<u32> = nodes.clone().filter(|&node| links(node).count() != 2).collect();
        // A road cell that stands alone has no lane and so no node, but it is a dead end.
        let alone = graph.open.map_around(|at| at.centre & !(at.north | at.east | at.south | at.west));
        let mut junctions: Vec<Point> = starts.iter().map(|&node| graph.node(node).cell).chain(alone.cells()).collect();
        junctions.sort_by_key(|cell| (cell.y, cell.x));
        junctions.dedup();
        let mut numbers = vec![None; graph.nodes.len()];
        for &node in &starts {
            let Point { x, y } = graph.node(node).cell;
            numbers[node as usize] = Some(junctions.partition_point(|cell| (cell.y, cell.x) < (y, x)) as u32);
        }
        let (mut streets, mut walked) = (Vec::new(), vec![0u8; graph.nodes.len()]);
        // The nodes that are left after the junctions lie on loops.
        for start in starts.into_iter().chain(nodes) {
            for side in links(start) {
                if walked[start as usize] & side.bit() == 0 {
                    numbers[start as usize].get_or_insert_with(|| {
                        junctions.push(graph.node(start).cell);
                        junctions.len() as u32 - 1
                    });
                    streets.push(walk(graph, &numbers, &mut walked, start, side));
                }
            }
        }
        Self { junctions, streets }
    }
}

/// Follows a street to the next node that has a junction's number, and marks the sides that it passes.
fn walk(graph: &Graph, numbers: &[Option<u32>], walked: &mut [u8], mut node: u32, mut heading: Side) -> Street {
    let mut street = Street { from: numbers[node as usize].unwrap_or(0), to: 0, length: 0, bends: Vec::new() };
    while let Some(next) = graph.node(node).link(heading) {
        walked[node as usize] |= heading.bit();
        walked[next as usize] |= heading.opposite().bit();
        street.length += graph.node(node).cell.manhattan_distance(graph.node(next).cell);
        if let Some(to) = numbers[next as usize] {
            return Street { to, ..street };
        }
        let leads_on = |&side: &Side| side != heading.opposite() && graph.node(next).link(side).is_some();
        let onward = Side::ALL.into_iter().find(leads_on).unwrap_or(heading);
        street.bends.extend((onward != heading).then_some(graph.node(next).cell));
        (node, heading) = (next, onward);
    }
    street
}
