//! Seeded cities, terrain and mazes on a square grid, with roads that always connect.
//!
//! ```
//! use city_generator_core::CitySettings;
//!
//! let city = CitySettings::default().generate(7)?;
//! println!("{} blocks\n{}", city.clusters().count(), city.to_text());
//! # Ok::<(), city_generator_core::Error>(())
//! ```
//!
//! x grows east and y south. Flat arrays are indexed `y * width + x`.
//!
//! This example and those of [`edit`], [`hills`] and [`world`] work in every release. All else may change.

#![forbid(unsafe_code)]

// Each module imports only from those above it here. The hidden ones are public for the addon's other crates.
#[doc(hidden)]
pub mod error;

#[doc(hidden)]
pub mod names;

mod lru;

#[doc(hidden)]
pub mod grid;

#[doc(hidden)]
pub mod layout;

#[doc(hidden)]
pub mod generate;

#[doc(hidden)]
pub mod query;

pub mod edit;

pub mod world;

#[doc(hidden)]
pub mod traffic;

pub use error::{Error, Result};
pub use generate::city::CitySettings;
pub use generate::design::{Design, Extent, Generated, Recipe};
#[doc(inline)]
pub use generate::hills;
#[doc(hidden)]
pub use grid::{BitGrid, Side, Size};
pub use grid::{Point, Rect};
pub use layout::Layout;
#[doc(hidden)]
pub use layout::{Cell, Layers};
