//! An endless country: towns, the roads between them, and the farmland, woods, lakes and rivers around them.
//!
//! ```text
//! landscape, rivers ─▶ site ─▶ county: town, roads, fields ─▶ chunk
//! ```
//!
//! The country is a brick wall of square counties, each with one town. A county reads the landscape, which is a function
//! of position, and the sites of its six neighbours. It never reads another county. Two neighbours work out the same
//! border post, and each leads a road from there to its own town. A chunk is cut out of the counties beneath it.

mod cache;
mod counties;
mod county;
mod defaults;
mod entrances;
mod fields;
mod journeys;
mod landscape;
mod lattice;
mod outline;
mod posts;
mod rivers;
mod routing;
mod settings;
mod settlement;
mod sites;
mod tables;
mod town_names;
mod waters;
mod wayside;
mod window;

pub use cache::WorldCache;
pub(crate) use counties::Country;
pub use settings::{CHUNK_SIZES, MOST_SPACINGS_LISTED, TOWN_SPACINGS, WorldSettings};
pub use sites::WorldTown;

use crate::grid::rng::{Key, Stage};

/// What each part of a world's randomness is for. The numbers are part of every seed's meaning.
#[derive(Clone, Copy)]
enum Purpose {
    Lakes = 1900,
    Woods = 1901,
    Rivers = 1902,
    Links = 1903,
    Sites = 1904,
    Names = 1905,
    Posts = 1906,
    Tolls = 1907,
    Fields = 1908,
    Landmarks = 1909,
}

impl Purpose {
    fn key(self, seed: i64) -> Key {
        Key::new(seed, Stage::Terrain).with(self as i64)
    }
}

/// A seed for one of the generators that a world is made with.
fn seed_from(key: Key) -> i64 {
    (key.bits() >> 11) as i64
}
