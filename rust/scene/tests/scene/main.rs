//! The scene crate against slow, obvious oracles.

mod choosing;
mod patches;
mod roadside;
mod samples;
mod windows;
