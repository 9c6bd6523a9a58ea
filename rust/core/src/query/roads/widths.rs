//! Widens the links of a graph to their kerbs, and its nodes to hold them. What finds no room stays one cell wide.

use super::WIDEST_ROAD;
use super::graph::{Arm, Graph, Node, Span};
use crate::grid::position::{across, is_level};
use crate::grid::{BitGrid, MAX_SIDE, Point, Rect, Side};
use crate::layout::Layout;

pub(super) fn widen(graph: &mut Graph, mut node_areas: BitGrid, layout: &Layout) {
    // The cells that have lanes, so that no others are laid over them.
    let mut used = graph.spine.clone();
    for side in [Side::East, Side::South] {
        for index in 0..graph.nodes.len() as u32 {
            let node = graph.node(index);
            let Some(to) = node.link(side) else { continue };
            let ends = [node.cell, graph.node(to).cell];
            let between = cells_between([node, graph.node(to)], side);
            if !ends.iter().all(|&end| layout.is_diagonal(end))
                && let Some(span) = span_between_kerbs(&graph.open, &used, ends, between, side)
            {
                used.fill(strip(ends, side, span).intersection(between), true);
                set_span(graph, index, side, span);
            }
        }
    }
    for index in 0..graph.nodes.len() as u32 {
        let node = graph.node(index);
        let area = node
            .sides()
            .fold(node.area, |area, side| bounds(area, strip([node.cell; 2], side, node.spans[side as usize])));
        if area == node.area {
            continue;
        }
        let is_own = |cell| node.sides().any(|side| arm_cells(graph, node, side).contains(cell));
        let is_free = |cell| graph.open.get(cell) && !node_areas.get(cell) && (!used.get(cell) || is_own(cell));
        if area.cells().all(|cell| cell == node.cell || is_free(cell)) {
            node_areas.fill(area, true);
            let node = &mut graph.nodes[index as usize];
            (node.area, node.is_step) = (area, false);
        } else {
            for side in Side::ALL {
                set_span(graph, index, side, graph.node(index).narrow_span(side));
            }
        }
    }
}

/// `None` in open space, and beside another link.
fn span_between_kerbs(open: &BitGrid, used: &BitGrid, ends: [Point; 2], between: Rect, side: Side) -> Option<Span> {
    let line = |start: i32| strip(ends, side, Span { start, width: 1 });
    let is_open = |start: &i32| open.count_in(line(*start)) == line(*start).area();
    let own = across(ends[0], side);
    let before = (own - WIDEST_ROAD..own).rev().take_while(is_open).count() as i32;
    let after = (own + 1..=own + WIDEST_ROAD).take_while(is_open).count() as i32;
    let span = Span { start: own - before, width: before + 1 + after };
    let is_free = |start: i32| start == own || used.count_in(line(start).intersection(between)) == 0;
    ((2..=WIDEST_ROAD).contains(&span.width) && (span.start..=own + after).all(is_free)).then_some(span)
}

fn set_span(graph: &mut Graph, index: u32, side: Side, span: Span) {
    graph.nodes[index as usize].spans[side as usize] = span;
    if let Some(to) = graph.node(index).link(side) {
        graph.nodes[to as usize].spans[side.opposite() as usize] = span;
    }
}

fn arm_cells(graph: &Graph, node: &Node, side: Side) -> Rect {
    let end = if let Arm::Link(to) = node.arm(side) { graph.node(to).cell } else { node.cell };
    strip([node.cell, end], side, node.spans[side as usize])
}

/// The cells of a road from one end to the other, both included.
fn strip([one, other]: [Point; 2], side: Side, Span { start, width }: Span) -> Rect {
    let length = one.manhattan_distance(other) as i32 + 1;
    if is_level(side) {
        Rect::new(one.x.min(other.x), start, length, width)
    } else {
        Rect::new(start, one.y.min(other.y), width, length)
    }
}

/// All rows or columns between the roads that cross a link at its two ends.
fn cells_between([first, second]: [&Node; 2], side: Side) -> Rect {
    let crossing = |node: &Node| [side.clockwise(), side.clockwise().opposite()].map(|side| node.spans[side as usize]);
    let start = crossing(first).iter().map(|span| span.start + span.width).fold(0, i32::max);
    let length = crossing(second).iter().map(|span| span.start).fold(MAX_SIDE, i32::min) - start;
    if is_level(side) { Rect::new(start, 0, length, MAX_SIDE) } else { Rect::new(0, start, MAX_SIDE, length) }
}

fn bounds(one: Rect, other: Rect) -> Rect {
    let end = Point::new(one.right().max(other.right()), one.bottom().max(other.bottom()));
    Rect::spanning(Point::new(one.x.min(other.x), one.y.min(other.y)), end)
}
