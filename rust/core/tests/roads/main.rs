//! Lanes, routes, signals, addresses, navigation and open parks, checked against slow and obvious oracles.

mod addresses;
mod golden;
#[path = "../common/golden.rs"]
mod golden_file;
mod lanes;
mod navigation;
mod parks;
mod routes;
mod samples;
