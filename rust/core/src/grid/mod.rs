//! Cells and sets of cells, and the randomness that is keyed to them.

mod bits;
pub mod cells;
pub mod position;
mod rectangles;
mod regions;
pub mod rng;
mod runs;
mod shapes;
mod union_find;

pub use bits::{Around, BitGrid, set_bits};
pub use position::Position;
pub use rectangles::merged_rectangles;
pub use regions::{Regions, label_clusters};
pub use runs::{level_runs, upright_runs};
pub use shapes::{MAX_SIDE, Point, Rect, Side, Size, WORLD_LIMIT};
pub use union_find::UnionFind;
