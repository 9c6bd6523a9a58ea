//! Settings and a seed become layers.
//!
//! ```text
//! site ─▶ streets, plan or old town ─▶ plots ─▶ maze ─▶ town ─▶ parks ─▶ hills ─▶ the game's steps
//! ```
//!
//! `pipeline` runs these stages for a finite city, a chunk and a town of a country alike. `design` is the entry.

pub mod city;
pub mod country;
pub mod design;
pub mod hills;
pub mod landmarks;
pub mod maze;
mod old_town;
pub mod parks;
mod pipeline;
pub mod plan;
mod plots;
pub mod site;
pub mod steps;
pub mod streets;
pub mod terrain;
pub mod town;
