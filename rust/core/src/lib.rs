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

#![forbid(unsafe_code)]

pub mod bits;
pub mod city;
pub mod design;
pub mod edit;
pub mod error;
pub mod grid;
pub mod hills;
pub mod layout;
pub mod maze;
pub mod names;
pub mod plan;
pub mod queries;
pub mod recipe;
pub mod rng;
pub mod roads;
pub mod site;
pub mod stored;
pub mod streets;
pub mod terrain;
pub mod town;
pub mod union_find;
pub mod views;
pub mod world;

pub use bits::BitGrid;
pub use city::CitySettings;
pub use design::{Design, Extent, Generated};
pub use error::{Error, Result};
pub use grid::{Point, Rect, Side, Size};
pub use layout::{Cell, Layers, Layout};
pub use recipe::Recipe;
