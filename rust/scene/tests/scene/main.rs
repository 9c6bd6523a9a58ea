//! The scene crate against slow, obvious oracles.

mod choosing;
mod forms;
mod hills;
mod interiors;
mod patches;
mod roadside;
mod samples;
mod windows;
