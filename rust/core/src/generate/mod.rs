//! Settings and a seed become layers.
//!
//! ```text
//! site ─▶ streets or plan ─▶ maze ─▶ town ─▶ parks ─▶ hills
//! ```
//!
//! `pipeline` runs these stages for a finite city, a chunk and a town of a country alike. `design` is the entry.

pub mod city;
pub mod country;
pub mod design;
pub mod hills;
pub mod maze;
pub mod parks;
mod pipeline;
pub mod plan;
pub mod site;
pub mod streets;
pub mod terrain;
pub mod town;
