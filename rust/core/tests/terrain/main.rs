//! Terrain fills, route maps and their chunks.

mod checker;
mod chunks;
mod fills;
mod golden;
#[path = "../common/golden.rs"]
mod golden_file;
mod refusals;
mod routes;
mod samples;
