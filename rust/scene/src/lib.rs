//! Works out what each patch of a map holds, from a layout and a compiled theme. It needs no engine.
//!
//! [`placing`] chooses the art for each thing in a layout. [`patch`] gathers that into parts, each of which
//! becomes one node, and tells which patches differ between two layouts. [`proposal`] guesses a theme from a
//! pack of art.

#![forbid(unsafe_code)]

pub mod area;
pub mod geometry;
pub mod horizon;
pub mod interior;
pub mod lamps;
pub mod patch;
pub mod placing;
pub mod proposal;
pub mod relief;
pub mod roadside;
pub mod theme;
pub mod traffic;
pub mod triangles;

pub use glam;
