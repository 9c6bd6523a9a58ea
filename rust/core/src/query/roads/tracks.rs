//! Which track of a wide road may take which turn.
//!
//! No two turns from one arm cross or merge, so they can have green together, unless the arm is skewed. Each track of each exit gets a turn, and
//! a car that turns may take either. A car that only goes straight on meets a bend sooner or later, and at the junction
//! after that it can change its track too. So every lane still leads to every other.

use super::graph::Graph;
use super::lanes::Port;
use crate::grid::Side;

/// Whether a wide arm of a junction does not go on straight as it came. Its tracks then get green one after the other,
/// and each may take any turn.
pub(super) fn is_skewed(graph: &Graph, node: u32, side: Side) -> bool {
    let (at, ahead) = (graph.node(node), side.opposite());
    graph.tracks(node, side) == 2
        && at.sides().count() > 2
        && at.sides().any(|it| it == ahead)
        && at.spans[side as usize] != at.spans[ahead as usize]
}

/// Two bits for each side, one for each track on which a car that arrives at `end` may leave. `sides` has the bits of
/// the sides that the street as a whole leads to, and `kerb` is the side of its kerb.
#[inline]
pub(super) fn exits(graph: &Graph, end: Port, sides: u8, kerb: Side, follows_bend: bool) -> u8 {
    let has = |side: Side| sides & side.bit() != 0;
    let any_track = |side: Side| if has(side) { (2 * graph.tracks(end.node, side) - 1) << (2 * side as u8) } else { 0 };
    if graph.tracks(end.node, end.side) == 1
        || graph.node(end.node).sides().count() < 3
        || is_skewed(graph, end.node, end.side)
    {
        return Side::ALL.into_iter().map(any_track).sum();
    }
    let (ahead, is_inner) = (end.side.opposite(), end.track == 1);
    let (own_turn, other_turn) = if is_inner { (kerb.opposite(), kerb) } else { (kerb, kerb.opposite()) };
    let has_both_turns = has(own_turn) && has(other_turn);
    let straight_on = if has(ahead) && graph.tracks(end.node, ahead) == 2 && (has_both_turns || !follows_bend) {
        1 << (2 * ahead as u8 + end.track)
    } else if !has(own_turn) || has_both_turns && !is_inner {
        any_track(ahead)
    } else {
        0
    };
    any_track(own_turn) | straight_on
}
