//! Blocks of a country's chunks, put side by side and checked against slow and obvious oracles.

mod block;
mod edits;
#[path = "../common/golden.rs"]
mod golden_file;
mod hashes;
mod landscape;
mod loaded;
mod questions;
mod refusals;
mod roads;
mod samples;
mod seams;
mod towns;
mod winding;
