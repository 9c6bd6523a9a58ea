//! What the tiles of two terrains show where they meet.
//!
//! The result is that of Godot's painter if the grounds are painted in the theme's order and the roads last: the
//! later terrain draws the transition if it has tiles for it, and otherwise the earlier one does.

use crate::theme::{Edge, Edges, Transitions};

/// What lies on one side of a cell.
#[derive(Clone, Copy)]
pub enum Beside<'a> {
    /// More of the same.
    Same,
    /// A ground that comes earlier in the theme, or any ground if the cell is a road.
    Earlier(&'a Transitions),
    Later(&'a Transitions),
    /// A road, with its tiles if they come from a terrain.
    Road(Option<&'a Transitions>),
    /// Art that is no terrain's, or none.
    Other,
}

/// What a road's tile should show towards a neighbour. A road always ends somehow.
pub fn road_edge(road: &Transitions, beside: Beside) -> Edge {
    match beside {
        Beside::Same | Beside::Road(_) => Edge::Own,
        Beside::Earlier(ground) | Beside::Later(ground) if road.has(Edge::To(ground.terrain)) => {
            Edge::To(ground.terrain)
        }
        Beside::Earlier(ground) | Beside::Later(ground) if ground.has(Edge::To(road.terrain)) => Edge::Own,
        _ => road.usual_end(),
    }
}

/// What a ground's tile should show towards a neighbour. It has no shore where there is no water.
pub fn ground_edge(ground: &Transitions, beside: Beside) -> Edge {
    let if_drawn = |edge| ground.has(edge).then_some(edge);
    let plain_end = if_drawn(Edge::Empty).unwrap_or(Edge::Own);
    let leads_here = |other: &Transitions| other.terrain == ground.terrain || other.has(Edge::To(ground.terrain));
    match beside {
        Beside::Same => Edge::Own,
        Beside::Later(other) | Beside::Road(Some(other)) if leads_here(other) => Edge::Own,
        Beside::Earlier(other) if leads_here(other) => if_drawn(Edge::To(other.terrain)).unwrap_or(Edge::Own),
        Beside::Earlier(other) | Beside::Later(other) => if_drawn(Edge::To(other.terrain)).unwrap_or(plain_end),
        Beside::Road(Some(road)) => {
            if_drawn(Edge::To(road.terrain)).or(if_drawn(road.usual_end())).unwrap_or(plain_end)
        }
        Beside::Road(None) => plain_end,
        Beside::Other if ground.usual_end() == Edge::Own => Edge::Own,
        Beside::Other => Edge::Any,
    }
}

/// A corner is shared with three neighbours, and ends if the terrain ends towards any of them.
pub fn with_shared_corners(towards: Edges) -> Edges {
    std::array::from_fn(|bit| {
        let sharing = if bit < 4 { [bit; 3] } else { [bit - 4, (bit - 3) % 4, bit] };
        sharing.into_iter().map(|bit| towards[bit]).find(|&edge| edge != Edge::Own).unwrap_or(Edge::Own)
    })
}
