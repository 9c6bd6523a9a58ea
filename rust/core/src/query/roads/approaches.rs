//! Where streets run into junctions, for the signals and signs that stand there.

use super::lanes::RoadNetwork;
use crate::grid::position::is_level;
use crate::grid::{Point, Rect, Side};

/// One street of a junction of three or four.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Approach {
    /// As in [`super::Lane::junction`].
    pub junction: u32,
    /// The side of the junction on which the street lies.
    pub side: Side,
    /// The first cell of the junction on the right of those who arrive.
    pub cell: Point,
    /// One of the turns from this street, which all have green together. `None` without a signal.
    pub signal: Option<usize>,
}

impl RoadNetwork {
    /// The streets of each junction that lies in `area`, junction by junction.
    pub fn approaches(&self, area: Rect) -> Vec<Approach> {
        let first = self.graph.nodes.partition_point(|node| node.cell.y < area.y);
        let rows = (first as u32..).zip(&self.graph.nodes[first..]).take_while(|(_, it)| it.cell.y < area.bottom());
        let mut approaches = Vec::new();
        for (junction, node) in rows.filter(|(_, node)| area.contains(node.cell) && node.sides().count() > 2) {
            approaches.extend(node.sides().map(|side| {
                let (span, edge) = (node.spans[side as usize], node.area.edge(side));
                let across = span.start + if matches!(side, Side::North | Side::East) { 0 } else { span.width - 1 };
                let cell = if is_level(side) { Point::new(edge.x, across) } else { Point::new(across, edge.y) };
                let arriving = self.arriving[junction as usize][side as usize];
                let signal = self.signals.stand_at(junction).then(|| self.turns_after(arriving).start);
                Approach { junction, side, cell, signal }
            }));
        }
        approaches
    }
}
