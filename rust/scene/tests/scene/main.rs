//! The scene crate against slow, obvious oracles.

mod choosing;
mod patches;
mod samples;
mod windows;
