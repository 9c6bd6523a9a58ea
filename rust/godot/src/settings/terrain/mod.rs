//! The terrain generator and the resources that it holds.

mod generator;
mod settings;
mod terrain_type;

pub use generator::CityTerrainGenerator;
