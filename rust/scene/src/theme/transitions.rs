//! The tiles of a TileSet's terrain by what they show at their edges, such as a shore or a verge.

use super::slot::Entry;
use super::turn::{NEIGHBOURS, Turn};
use city_generator_core::grid::rng::{Key, Weights};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Terrain {
    pub set: i32,
    pub index: i32,
}

/// What one peering bit of a tile holds, or should hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Edge {
    /// The tile's own terrain goes on.
    Own,
    Empty,
    To(Terrain),
    /// On a tile: its terrain set has no such bit. As a wish: anything but [`Edge::Own`].
    Any,
}

/// In the order of a mask's bits.
pub type Edges = [Edge; 8];

#[derive(Clone, Copy, Debug)]
pub struct Peering {
    pub terrain: Terrain,
    pub edges: Edges,
}

/// The variants that have the same edges.
#[derive(Clone)]
struct Pattern {
    edges: Edges,
    mask: u8,
    variants: Vec<(usize, Turn)>,
    weights: Option<Weights>,
}

#[derive(Clone)]
pub struct Transitions {
    pub terrain: Terrain,
    /// Those drawn that way come before those that are turned.
    patterns: Vec<Pattern>,
    /// Everything but its own terrain that the tiles show at an edge.
    ends: Vec<Edge>,
}

impl Transitions {
    /// `None` if no entry comes from a terrain.
    pub fn new(entries: &[Entry]) -> Option<Self> {
        let terrain = entries.iter().find_map(|entry| entry.peering)?.terrain;
        let drawn = (0..entries.len()).map(|index| (index, Turn::None));
        let turned = (0..entries.len()).flat_map(|index| entries[index].art.turns.iter().map(move |&by| (index, by)));
        let mut patterns: Vec<Pattern> = Vec::new();
        for (index, turn) in drawn.chain(turned) {
            let edges = turned_edges(edges_of(&entries[index]), turn);
            match patterns.iter_mut().find(|pattern| pattern.edges == edges) {
                Some(pattern) if turn == Turn::None || pattern.variants[0].1 != Turn::None => {
                    pattern.variants.push((index, turn));
                }
                Some(_) => {}
                None => {
                    let mask = turn.mask(entries[index].mask);
                    patterns.push(Pattern { edges, mask, variants: vec![(index, turn)], weights: None });
                }
            }
        }
        let mut ends = Vec::new();
        for pattern in &mut patterns {
            pattern.weights = Weights::new(pattern.variants.iter().map(|&(index, _)| entries[index].weight));
            for edge in pattern.edges {
                if matches!(edge, Edge::Empty | Edge::To(_)) && !ends.contains(&edge) {
                    ends.push(edge);
                }
            }
        }
        Some(Self { terrain, patterns, ends })
    }

    /// Whether some tile shows `edge`.
    pub fn has(&self, edge: Edge) -> bool {
        self.ends.contains(&edge)
    }

    pub fn leads_to_another(&self) -> bool {
        self.ends.iter().any(|edge| matches!(edge, Edge::To(_)))
    }

    /// How it ends beside something that no tile leads to.
    pub fn usual_end(&self) -> Edge {
        self.ends.iter().copied().min_by_key(|&edge| edge != Edge::Empty).unwrap_or(Edge::Own)
    }

    /// The pattern that differs least from `wanted`.
    pub fn nearest(&self, wanted: Edges) -> usize {
        (0..self.patterns.len()).min_by_key(|&index| faults(self.patterns[index].edges, wanted)).unwrap_or(0)
    }

    /// The index of the art, its turn and the mask that it then has.
    pub(super) fn pick(&self, pattern: usize, key: Key) -> (usize, Turn, u8) {
        let Pattern { variants, weights, mask, .. } = &self.patterns[pattern];
        let (art, turn) = variants[weights.as_ref().map_or(0, |weights| weights.pick(key))];
        (art, turn, *mask)
    }
}

fn edges_of(entry: &Entry) -> Edges {
    let from_mask = || std::array::from_fn(|bit| if entry.mask >> bit & 1 == 1 { Edge::Own } else { Edge::Empty });
    entry.peering.map_or_else(from_mask, |peering| peering.edges)
}

fn turned_edges(edges: Edges, turn: Turn) -> Edges {
    NEIGHBOURS.map(|to| (0..8).find(|&bit| turn.step(NEIGHBOURS[bit]) == to).map_or(Edge::Any, |bit| edges[bit]))
}

/// Counted by how much they show: a side that ends too soon or too late, the same of a corner, a wrong neighbour.
fn faults(shown: Edges, wanted: Edges) -> [u8; 5] {
    let mut counts = [0; 5];
    for bit in 0..8 {
        let kind = match (shown[bit], wanted[bit]) {
            (shown, wanted) if shown == wanted || shown == Edge::Any => continue,
            (_, Edge::Own) => bit / 4 * 2,
            (Edge::Own, _) => bit / 4 * 2 + 1,
            (Edge::Empty, Edge::Any) => continue,
            _ => 4,
        };
        counts[kind] += 1;
    }
    counts
}
