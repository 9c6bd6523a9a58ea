//! The street network.
//!
//! A lattice that is a little too dense is drawn and fitted to the land. Streets are then taken out,
//! only ever between two different blocks, until the share of road and the junction ratios are met.
//! The lattice is connected and has no 2×2 square, and taking such a street out spoils neither.

mod axis;
mod blocks;
mod bridges;
mod chunk;
mod connect;
mod density;
mod finite;
mod infill;
mod junctions;
mod lattice;
mod links;
mod lots;
mod open_space;
mod settings;
mod squares;
mod thinning;
mod tracing;

pub(crate) use bridges::{Bridging, check_bridge_spacing};
pub(crate) use chunk::{check_chunk, lay_chunk};
pub(crate) use connect::{Network, connect};
pub(crate) use density::wanted_share;
pub(crate) use finite::lay_city;
pub(crate) use infill::add_streets;
pub(crate) use open_space::widen_roads;
pub use settings::{Backbone, LOT_SIZES, Pattern, StreetSettings};

use crate::grid::BitGrid;

/// What later stages may know about the streets, beyond which cells are road.
#[derive(Clone, Debug)]
pub struct StreetMap {
    pub settings: StreetSettings,
    /// The road cells of the ring or cross, and of the bridges.
    pub backbone: BitGrid,
    /// The road cells of the long through streets, the backbone included.
    pub main_roads: BitGrid,
    /// Set for a chunk of an endless city.
    pub quarters: Option<Quarters>,
}

/// The main streets of an endless city run straight for ever and cut it into quarters. No block
/// lies in two quarters, and every chunk that a quarter touches sees the same bounds for it.
#[derive(Clone, Debug)]
pub struct Quarters {
    /// The world x of each main street, rising, from the last one west of the chunk to the first east of it.
    pub columns: Vec<i32>,
    /// The same for y.
    pub rows: Vec<i32>,
}

/// What each part of the streets' randomness is for. The numbers are part of every seed's meaning.
#[derive(Clone, Copy)]
enum Purpose {
    Columns,
    Rows,
    Quarters,
    Thinning,
    Infill,
    OpenSpace,
    Seams,
}

impl Purpose {
    fn key(self, seed: i64) -> crate::grid::rng::Key {
        crate::grid::rng::Key::new(seed, crate::grid::rng::Stage::Streets).with(self as i64)
    }
}
