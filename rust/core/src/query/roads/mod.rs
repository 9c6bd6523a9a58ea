//! What cars and people need to use a layout: lanes, routes, signals, road names and addresses.
//!
//! ```text
//! open road cells → spine → graph → RoadNetwork: lanes, routes, signals
//!                               ├─→ Directory: roads, names, addresses
//!                               └─→ RoadGraph: junctions and streets
//! ```
//!
//! The spine is a line one cell wide through every road. The graph gives each of its junctions, bends and dead ends a
//! rectangle of road cells. A lane turns only inside such a rectangle, which is why it cannot leave the road.

mod approaches;
mod centre_line;
mod curves;
mod directory;
mod gates;
mod graph;
mod lanes;
mod nearest;
mod road_graph;
mod routes;
mod search;
mod signals;
mod spine;
mod streets;
mod tracks;
mod widths;

pub use approaches::Approach;
pub use centre_line::{CURVE_SIGHT, Section};
pub use directory::{Directory, Road, house_places};
pub use lanes::{Lane, RoadNetwork};
pub use road_graph::{RoadGraph, Street};
pub use routes::Atlas;
pub use signals::Signal;
pub use streets::{Exit, StreetKey};

use crate::grid::rng::{Key, Stage};
use crate::layout::Layout;
use graph::Graph;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// The most cells across that a road can have. Anything wider is open space.
pub(super) const WIDEST_ROAD: i32 = 3;

/// What a layout keeps of its roads.
#[derive(Default)]
pub(super) struct RoadAnswers {
    graph: OnceLock<Arc<Graph>>,
    road_graph: OnceLock<RoadGraph>,
    /// For traffic that keeps right, and left.
    networks: [OnceLock<RoadNetwork>; 2],
    directory: Mutex<Option<Arc<Directory>>>,
}

impl Layout {
    fn graph(&self) -> &Arc<Graph> {
        self.answers().roads.graph.get_or_init(|| Arc::new(Graph::new(self)))
    }

    /// A wide road counts as one street, and a barricade ends a street.
    pub fn road_graph(&self) -> &RoadGraph {
        self.answers().roads.road_graph.get_or_init(|| RoadGraph::new(self.graph()))
    }

    /// Cars keep to the right, or with `left_hand` to the left. Street lanes have the same numbers either way.
    pub fn road_network(&self, left_hand: bool) -> &RoadNetwork {
        self.answers().roads.networks[usize::from(left_hand)].get_or_init(|| RoadNetwork::new(self, left_hand))
    }

    /// In the layout's present wording.
    pub fn directory(&self) -> Arc<Directory> {
        let wording = self.wording();
        let mut kept = self.answers().roads.directory.lock().unwrap_or_else(PoisonError::into_inner);
        kept.take_if(|directory| !Arc::ptr_eq(&directory.wording, &wording));
        Arc::clone(kept.get_or_insert_with(|| Arc::new(Directory::new(self, self.graph(), wording))))
    }
}

/// What each part of this module's randomness is for. The numbers are part of every seed's meaning.
#[derive(Clone, Copy)]
enum Purpose {
    Names = 1600,
    Signals = 1601,
}

impl Purpose {
    fn key(self, seed: i64) -> Key {
        Key::new(seed, Stage::Props).with(self as i64)
    }
}
