//! The terrain generator.

use crate::source::{Source, SourceState};
use city_generator_core::terrain::TerrainSettings;
use city_generator_core::{Recipe, Result, Size};
use godot::prelude::*;

#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct CityTerrainGenerator {
    state: SourceState,
}

impl CityTerrainGenerator {
    /// The settings for a map of `size`, whatever `map_width` and `map_height` hold.
    pub fn to_settings(&self, size: Size) -> Result<TerrainSettings> {
        let mut settings = TerrainSettings::default();
        settings.size = size;
        Ok(settings)
    }
}

impl Source for CityTerrainGenerator {
    const CLASS: &'static str = "CityTerrainGenerator";

    fn recipe(&self) -> Result<Recipe> {
        self.to_settings(Size::new(64, 64)).map(|settings| Recipe::Terrain(settings.into()))
    }

    fn rng_seed(&self) -> i64 {
        0
    }

    fn state(&self) -> &SourceState {
        &self.state
    }
}
