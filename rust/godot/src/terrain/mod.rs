//! The terrain generator, the resources it holds, and what a layout tells of terrain and routes.

mod generator;
mod landmark;
mod layout;
mod settings;
mod terrain_type;

pub use generator::CityTerrainGenerator;
