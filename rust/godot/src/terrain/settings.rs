//! Turns the terrain generator's properties into the core's settings.

use super::CityTerrainGenerator;
use super::generator::ANY_EXIT;
use crate::convert::choice;
use crate::source::{Source, SourceState};
use city_generator_core::error::check_range;
use city_generator_core::terrain::settings::{NOISE_OCTAVES, REGION_SIZES, SIDES};
use city_generator_core::terrain::{Fill, TerrainSettings};
use city_generator_core::{Error, Recipe, Result, Size};
use godot::prelude::*;
use std::ops::RangeInclusive;

const FILLS: &[(&str, Fill)] =
    &[("FILL_WEIGHTED", Fill::Weighted), ("FILL_NOISE", Fill::Noise), ("FILL_REGIONS", Fill::Regions)];

impl Source for CityTerrainGenerator {
    const CLASS: &'static str = "CityTerrainGenerator";

    fn recipe(&self) -> Result<Recipe> {
        let size =
            Size::new(narrow("map_width", self.map_width, SIDES)?, narrow("map_height", self.map_height, SIDES)?);
        self.to_settings(size).map(|settings| Recipe::Terrain(settings.into()))
    }

    fn rng_seed(&self) -> i64 {
        self.rng_seed
    }

    fn state(&self) -> &SourceState {
        &self.state
    }
}

impl CityTerrainGenerator {
    /// The settings for a map of `size`, whatever `map_width` and `map_height` hold.
    pub fn to_settings(&self, size: Size) -> Result<TerrainSettings> {
        let exits = [self.exit_north, self.exit_east, self.exit_south, self.exit_west];
        Ok(TerrainSettings {
            size,
            fill: choice("fill_mode", self.fill_mode, FILLS)?,
            types: entries("terrain_types", &self.terrain_types.0, |terrain| terrain.bind().to_settings())?,
            noise_scale: self.noise_scale,
            noise_octaves: narrow("noise_octaves", self.noise_octaves, NOISE_OCTAVES)?,
            island_falloff: self.island_falloff,
            region_size: narrow("region_size", self.region_size, REGION_SIZES)?,
            border_terrain: self.border_terrain.to_string(),
            paths: self.paths_enabled,
            path_terrain: self.path_terrain.to_string(),
            exits: exits.map(|exit| (exit != ANY_EXIT).then_some(exit)),
            landmarks: entries("landmarks", &self.landmarks.0, |landmark| landmark.bind().to_settings())?,
        })
    }
}

fn entries<T: GodotClass, S>(
    property: &str,
    list: &Array<Option<Gd<T>>>,
    convert: impl Fn(Gd<T>) -> Result<S>,
) -> Result<Vec<S>> {
    let entry = |(index, entry): (usize, Option<Gd<T>>)| match entry {
        Some(entry) => convert(entry).map_err(|error| error.within(format!("{property}[{index}]"))),
        None => Err(Error::new(format!("{property}[{index}] is empty. Put a {} there, or remove it.", T::class_id()))),
    };
    list.iter_shared().enumerate().map(entry).collect()
}

pub fn narrow(property: &str, value: i64, range: RangeInclusive<i32>) -> Result<i32> {
    check_range(property, value, i64::from(*range.start())..=i64::from(*range.end())).map(|value| value as i32)
}

pub fn color_bytes(color: Color) -> [u8; 4] {
    [color.r8(), color.g8(), color.b8(), color.a8()]
}
