//! One world, in world cells: a finite map, an endless city, or a country of towns, farmland, woods and rivers.
//!
//! ```
//! use city_generator_core::{Design, Extent, Point, Rect, world::WorldSettings};
//!
//! let world = WorldSettings::default();
//! let town = &world.towns_in(7, Rect::new(0, 0, 256, 256))?[0];
//! let coords = Point::new(town.center.x.div_euclid(64), town.center.y.div_euclid(64));
//! let chunk = Design::of_world(world).generate(7, Extent::Chunk(coords))?.layout;
//! assert!(chunk.roads.get(town.center - chunk.origin));
//! # Ok::<(), city_generator_core::Error>(())
//! ```

mod chunks;
mod loaded;
mod picture;
mod places;
mod roads;

pub use crate::generate::country::{WorldSettings, WorldTown};
#[doc(hidden)]
pub use chunks::{Endless, KeptChunks, World};
#[doc(hidden)]
pub use loaded::{Follower, LoadedChunk, LoadedWorld};
#[doc(hidden)]
pub use places::Premises;
