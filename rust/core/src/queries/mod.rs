//! What a game asks of a layout: the road graph, clusters, nearby roads, spawn points and obstacles.

mod centre_lines;
mod clusters;
mod nearest;
mod rectangles;
mod road_graph;
mod spawns;

pub(crate) use centre_lines::{in_a_square, is_spare};
pub use clusters::Cluster;
pub(crate) use nearest::nearest_cell;
pub use rectangles::merged_rectangles;
pub use road_graph::{RoadGraph, Street};

use crate::bits::BitGrid;
use crate::layout::Layout;
use std::sync::OnceLock;

/// What a layout keeps from earlier queries, so that asking in a loop stays cheap.
#[derive(Debug, Default)]
pub(crate) struct Answers {
    open_roads: OnceLock<BitGrid>,
    road_graph: OnceLock<RoadGraph>,
    cluster_runs: OnceLock<clusters::ClusterRuns>,
    passable_ranks: OnceLock<spawns::Ranks>,
}

impl Layout {
    /// The road cells without a barricade.
    fn open_roads(&self) -> &BitGrid {
        self.answers.open_roads.get_or_init(|| self.roads.and(&self.passable))
    }
}
