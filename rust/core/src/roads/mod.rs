//! What cars and people need to use a layout: lanes, routes, signals, road names, addresses and navigation polygons.
//!
//! ```text
//! open road cells → spine → graph → RoadNetwork: lanes, routes, signals
//!                               └─→ Directory: roads, names, addresses
//! ```
//!
//! The spine is a line one cell wide through every road. The graph gives each of its junctions, bends and dead ends a
//! rectangle of road cells. A lane turns only inside such a rectangle, which is why it cannot leave the road.

mod approaches;
mod curves;
mod directory;
mod gates;
mod graph;
mod lanes;
mod navigation;
mod nearest;
mod parks;
mod position;
mod routes;
mod signals;
mod spine;
mod widths;

pub use approaches::Approach;
pub use directory::{Directory, Road, Wording};
pub use lanes::{Lane, RoadNetwork};
pub use navigation::{NAVIGATION_REACH, NavigationMesh, NavigationSettings, Surface, navigation_meshes};
pub use parks::{PARK_GATE, PARK_PATH, has_open_parks, open_parks};
pub use position::Position;

use crate::rng::{Key, Stage};

/// The most cells across that a road can have. Anything wider is open space.
const WIDEST_ROAD: i32 = 3;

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
