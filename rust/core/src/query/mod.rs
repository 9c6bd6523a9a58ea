//! What a game asks of a layout: clusters, nearby roads, spawn points, lanes, addresses and navigation polygons.

mod clusters;
pub mod navigation;
mod nearest;
pub mod roads;
mod spawns;

pub use clusters::Cluster;
pub use nearest::nearest_cell;

use crate::grid::BitGrid;
use crate::layout::Layout;
use std::sync::OnceLock;

/// What a layout keeps from earlier queries, so that asking in a loop stays cheap.
#[derive(Default)]
struct Answers {
    open_roads: OnceLock<BitGrid>,
    cluster_runs: OnceLock<clusters::ClusterRuns>,
    passable_ranks: OnceLock<spawns::Ranks>,
    roads: roads::RoadAnswers,
}

impl Layout {
    fn answers(&self) -> &Answers {
        self.answers.get_or_init(|| Box::new(Answers::default())).downcast_ref().expect("only this fills it")
    }

    /// The road cells without a barricade.
    pub fn open_roads(&self) -> &BitGrid {
        self.answers().open_roads.get_or_init(|| self.roads.and(&self.passable))
    }
}
