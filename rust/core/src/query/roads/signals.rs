//! Traffic signals. The arms of a junction get green one after another, and the lanes from one arm do not cross.

use super::Purpose;
use super::graph::{Graph, Node, Place};
use super::lanes::Port;
use super::tracks::is_skewed;
use crate::grid::rng::Key;
use crate::grid::{Point, Rect};
use crate::layout::town::PropKind;
use crate::layout::{Layout, RoadStyle};

const GREEN_SECONDS: f64 = 4.0;

/// An arm's turn, which ends with a time in which all is red and the junction empties.
const TURN_SECONDS: f64 = 5.0;

#[derive(Debug)]
pub(super) struct Signals {
    at_nodes: Vec<bool>,
    key: Key,
    origin: Point,
}

impl Signals {
    /// A town has them at its traffic lights and where wide roads meet. Bare streets have them where main roads meet.
    pub fn new(layout: &Layout, graph: &Graph) -> Self {
        let is_large = |node: &Node| match &layout.town {
            _ if layout.road_style != RoadStyle::Street => false,
            Some(_) => node.sides().filter(|&side| node.spans[side as usize].width > 1).count() > 2,
            None => {
                let is_major = |cell| layout.road_classes().major().get(cell);
                let beyond = |side| node.area.edge(side).cells().any(|cell| is_major(cell.step(side)));
                node.sides().filter(|&side| beyond(side)).count() > 2
            }
        };
        let mut at_nodes: Vec<bool> = graph.nodes.iter().map(is_large).collect();
        for cell in traffic_lights(layout) {
            for near in Rect::new(cell.x, cell.y, 1, 1).grow(super::WIDEST_ROAD - 1).cells() {
                if let Some(Place::Node(index)) = graph.place(near) {
                    let node = graph.node(index);
                    at_nodes[index as usize] |= node.area.contains(cell) && node.sides().count() > 2;
                }
            }
        }
        Self { at_nodes, key: Purpose::Signals.key(layout.seed), origin: layout.origin }
    }

    pub fn stand_at(&self, node: u32) -> bool {
        self.at_nodes[node as usize]
    }

    pub fn is_green(&self, graph: &Graph, from: Port, seconds: f64) -> bool {
        self.signal(graph, from).is_none_or(|signal| signal.green_left(seconds) > 0.0)
    }

    pub fn signal(&self, graph: &Graph, from: Port) -> Option<Signal> {
        let node = self.stand_at(from.node).then(|| graph.node(from.node))?;
        let turns_of = |side| 1 + u8::from(is_skewed(graph, from.node, side));
        let cycle = f64::from(node.sides().map(turns_of).sum::<u8>()) * TURN_SECONDS;
        let head_start = f64::from(self.key.at(node.cell + self.origin).below(4 * cycle as u32)) / 4.0;
        let earlier: u8 = node.sides().take_while(|&side| side != from.side).map(turns_of).sum();
        let begins = f64::from(earlier + from.track.min(turns_of(from.side) - 1)) * TURN_SECONDS;
        Some(Signal { cycle, head_start, begins })
    }
}

/// The light of one arm.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Signal {
    cycle: f64,
    head_start: f64,
    begins: f64,
}

impl Signal {
    /// For how many more seconds it is green. 0 while it is red.
    pub fn green_left(self, seconds: f64) -> f64 {
        let since = (seconds + self.head_start).rem_euclid(self.cycle) - self.begins;
        if (0.0..GREEN_SECONDS).contains(&since) { GREEN_SECONDS - since } else { 0.0 }
    }
}

fn traffic_lights(layout: &Layout) -> impl Iterator<Item = Point> {
    layout.town.iter().flat_map(|town| {
        let kind = town.prop_names.iter().position(|name| name == PropKind::TrafficLight.name());
        town.props.iter().filter(move |prop| Some(usize::from(prop.kind)) == kind).map(|prop| prop.cell)
    })
}
