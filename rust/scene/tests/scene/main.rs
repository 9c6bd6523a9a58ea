//! The scene crate against slow, obvious oracles.

mod choosing;
mod hills;
mod patches;
mod roadside;
mod samples;
mod windows;
