//! The spine as nodes, where it turns, forks or ends, and the straight links between them.

use super::gates::{Gate, find_gates};
use super::spine::{find_spine, in_a_square};
use super::widths::widen;
use crate::grid::position::across;
use crate::grid::{BitGrid, Point, Rect, Side};
use crate::layout::Layout;

/// The rows or columns that a road covers from kerb to kerb.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Span {
    pub start: i32,
    pub width: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Arm {
    None,
    /// A link to the node with this index.
    Link(u32),
    /// A way out of the chunk, through the gate with this index.
    Gate(u32),
}

#[derive(Clone, Debug)]
pub(super) struct Node {
    pub cell: Point,
    /// Open road cells that no other node has. They cover the spans of all arms.
    pub area: Rect,
    pub arms: [Arm; 4],
    pub spans: [Span; 4],
    /// Whether it is a bend in a road that is drawn at 45°.
    pub is_step: bool,
    /// Whether it is a step in the country, where a curve has more room.
    pub is_rural: bool,
}

/// What a cell of the spine is part of.
#[derive(Clone, Copy)]
pub(super) enum Place {
    Node(u32),
    /// The link that runs east or south from this node.
    Link(u32, Side),
}

#[derive(Debug)]
pub(super) struct Graph {
    /// In reading order.
    pub nodes: Vec<Node>,
    pub gates: Vec<Gate>,
    pub has_wide_roads: bool,
    /// The road cells without a barricade.
    pub open: BitGrid,
    /// The cells of the nodes and links.
    pub spine: BitGrid,
    /// For each cell of the spine, four times the index of a node, plus the side of its link or 0 for the node itself.
    places: Vec<u32>,
}

impl Span {
    pub fn middle(self) -> f32 {
        self.start as f32 + self.width as f32 / 2.0
    }
}

impl Node {
    pub fn arm(&self, side: Side) -> Arm {
        self.arms[side as usize]
    }

    pub fn link(&self, side: Side) -> Option<u32> {
        match self.arm(side) {
            Arm::Link(to) => Some(to),
            _ => None,
        }
    }

    /// The sides on which it has an arm.
    pub fn sides(&self) -> impl Iterator<Item = Side> + Clone {
        Side::ALL.into_iter().filter(|&side| self.arm(side) != Arm::None)
    }

    /// The x or y of one edge of its area.
    pub fn edge(&self, side: Side) -> f32 {
        [self.area.y, self.area.right(), self.area.bottom(), self.area.x][side as usize] as f32
    }

    pub fn narrow_span(&self, side: Side) -> Span {
        Span { start: across(self.cell, side), width: 1 }
    }
}

impl Graph {
    pub fn new(layout: &Layout) -> Self {
        let open = layout.roads.and(&layout.passable);
        let wide = open.map_around(in_a_square);
        let gates = find_gates(&open, &layout.roads_beyond);
        let mut spine = find_spine(&open, &wide, layout.diagonals.as_ref(), &gates).map_around(|at| {
            // A cell alone has no room for a lane.
            at.centre & (at.north | at.east | at.south | at.west)
        });
        let mut node_cells = spine.map_around(|at| {
            let is_straight = at.north & at.south & !(at.east | at.west) | at.east & at.west & !(at.north | at.south);
            at.centre & !is_straight
        });
        for gate in &gates {
            spine.set(gate.cell, true);
            node_cells.set(gate.cell, true);
        }
        let nodes = Vec::with_capacity(node_cells.count());
        let has_wide_roads = wide.any() || gates.iter().any(|gate| gate.span.width > 1);
        let mut graph = Self { nodes, gates, has_wide_roads, places: vec![0; open.size().area()], open, spine };
        graph.link_nodes(&node_cells, layout);
        for (index, gate) in (0..).zip(&graph.gates) {
            let node = &mut graph.nodes[graph.places[layout.size().index(gate.cell)] as usize / 4];
            (node.arms[gate.side as usize], node.spans[gate.side as usize]) = (Arm::Gate(index), gate.span);
            let (sides, is_narrow) = (node.sides().map(Side::bit).sum::<u8>(), gate.span.width == 1);
            let is_corner = sides.count_ones() == 2 && sides & gate.side.opposite().bit() == 0;
            node.is_step = is_corner && is_narrow && layout.is_diagonal(node.cell);
        }
        if has_wide_roads {
            widen(&mut graph, node_cells, layout);
        }
        graph
    }

    fn link_nodes(&mut self, node_cells: &BitGrid, layout: &Layout) {
        let size = node_cells.size();
        let mut last_in_column = vec![0; size.width as usize];
        for (index, cell) in (0u32..).zip(node_cells.cells()) {
            let sides = self.spine.sides(cell);
            let mut node = Node {
                cell,
                area: Rect::new(cell.x, cell.y, 1, 1),
                arms: [Arm::None; 4],
                spans: Side::ALL.map(|side| Span { start: across(cell, side), width: 1 }),
                is_step: sides.count_ones() == 2 && layout.is_diagonal(cell),
                is_rural: layout.is_diagonal(cell) && layout.is_rural(cell),
            };
            for (back, before) in [(Side::West, index.wrapping_sub(1)), (Side::North, last_in_column[cell.x as usize])]
            {
                if sides & back.bit() != 0 {
                    let earlier = &mut self.nodes[before as usize];
                    earlier.arms[back.opposite() as usize] = Arm::Link(index);
                    node.arms[back as usize] = Arm::Link(before);
                    let mut between = cell.step(back);
                    while between != earlier.cell {
                        self.places[size.index(between)] = before * 4 + back.opposite() as u32;
                        between = between.step(back);
                    }
                }
            }
            self.places[size.index(cell)] = index * 4;
            last_in_column[cell.x as usize] = index;
            self.nodes.push(node);
        }
    }

    pub fn node(&self, index: u32) -> &Node {
        &self.nodes[index as usize]
    }

    /// How many lanes each way an arm has. At a seam the gate decides, since both chunks see the same there.
    #[inline]
    pub fn tracks(&self, node: u32, side: Side) -> u8 {
        let span = match self.node(node).arm(side) {
            Arm::Gate(gate) => self.gates[gate as usize].span,
            _ => self.node(node).spans[side as usize],
        };
        1 + u8::from(span.width > 1)
    }

    /// Whether lanes run through a node without a choice.
    #[inline]
    pub fn is_bend(&self, node: u32) -> bool {
        let mut sides = self.node(node).sides();
        matches!([(); 3].map(|()| sides.next()), [Some(one), Some(other), None] if self.tracks(node, one) == self.tracks(node, other))
    }

    pub fn place(&self, cell: Point) -> Option<Place> {
        let place = self.spine.get(cell).then(|| self.places[self.spine.size().index(cell)])?;
        Some(match place % 4 {
            0 => Place::Node(place / 4),
            side => Place::Link(place / 4, Side::ALL[side as usize]),
        })
    }
}
