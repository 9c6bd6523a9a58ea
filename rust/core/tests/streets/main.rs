//! The guarantees of streets, on rectangles, coasts and chunks, against slow and obvious oracles.

mod accepted;
mod chunks;
#[path = "../common/golden.rs"]
mod golden;
mod hashes;
mod oracles;
mod rectangles;
mod samples;
mod shapes;
mod views;
