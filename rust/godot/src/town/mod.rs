//! The settings for districts, buildings and props.

use city_generator_core::Result;
use city_generator_core::town::TownSettings;
use godot::prelude::*;

#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct CityBuildingSettings {}

impl CityBuildingSettings {
    pub fn to_settings(&self) -> Result<TownSettings> {
        Ok(TownSettings::default())
    }
}
