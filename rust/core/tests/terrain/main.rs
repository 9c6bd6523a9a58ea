//! Terrain fills, route maps and their chunks.

mod checker;
mod chunks;
mod fills;
mod golden;
mod refusals;
mod routes;
mod samples;
