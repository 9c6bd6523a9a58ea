//! Turns the terrain generator's properties into the core's settings.

use super::CityTerrainGenerator;
use super::generator::ANY_EXIT;
use super::terrain_type::CityTerrainType;
use crate::runtime::convert::{choice, narrow};
use crate::runtime::entries::Entry;
use crate::settings::landmark::CityLandmarkType;
use crate::settings::source::{Generator, Source, SourceState};
use crate::settings::step::read_steps;
use city_generator_core::generate::terrain::settings::{NOISE_OCTAVES, REGION_SIZES, SIDES};
use city_generator_core::generate::terrain::{Fill, TerrainSettings};
use city_generator_core::{Design, Recipe, Result, Size};

const FILLS: &[(&str, Fill)] =
    &[("FILL_WEIGHTED", Fill::Weighted), ("FILL_NOISE", Fill::Noise), ("FILL_REGIONS", Fill::Regions)];

impl Generator for CityTerrainGenerator {
    const CLASS: &'static str = "CityTerrainGenerator";
}

impl Source for CityTerrainGenerator {
    fn design(&self) -> Result<Design> {
        let size = Size::new(
            narrow("map_width", self.map_width.get(), SIDES)?,
            narrow("map_height", self.map_height.get(), SIDES)?,
        );
        Ok(Design {
            steps: read_steps(&self.steps.get())?,
            ..Design::new(Recipe::Terrain(self.to_settings(size)?.into()))
        })
    }

    fn rng_seed(&self) -> i64 {
        self.rng_seed.get()
    }

    fn state(&self) -> &SourceState {
        &self.state
    }
}

impl CityTerrainGenerator {
    /// The settings for a map of `size`, whatever `map_width` and `map_height` hold.
    pub fn to_settings(&self, size: Size) -> Result<TerrainSettings> {
        let exits = [self.exit_north.get(), self.exit_east.get(), self.exit_south.get(), self.exit_west.get()];
        Ok(TerrainSettings {
            size,
            fill: choice("fill_mode", self.fill_mode.get(), FILLS)?,
            types: CityTerrainType::read_list("terrain_types", &self.terrain_types.get())?,
            noise_scale: self.noise_scale.get(),
            noise_octaves: narrow("noise_octaves", self.noise_octaves.get(), NOISE_OCTAVES)?,
            island_falloff: self.island_falloff.get(),
            region_size: narrow("region_size", self.region_size.get(), REGION_SIZES)?,
            border_terrain: self.border_terrain.get().to_string(),
            paths: self.paths_enabled.get(),
            path_terrain: self.path_terrain.get().to_string(),
            exits: exits.map(|exit| (exit != ANY_EXIT).then_some(exit)),
            landmarks: CityLandmarkType::read_list("landmarks", &self.landmarks.get())?,
        })
    }
}
