//! What a game asks of a layout: the road graph, clusters, nearby roads, spawn points and obstacles.

mod rectangles;

pub use rectangles::merged_rectangles;

/// What a layout keeps from earlier queries, so that asking in a loop stays cheap.
#[derive(Debug, Default)]
pub(crate) struct Answers {}
