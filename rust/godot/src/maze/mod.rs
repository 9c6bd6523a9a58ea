//! The settings for mazes.

use city_generator_core::Result;
use city_generator_core::maze::MazeSettings;
use godot::prelude::*;

#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct CityMazeSettings {}

impl CityMazeSettings {
    pub fn to_settings(&self) -> Result<MazeSettings> {
        Ok(MazeSettings::default())
    }
}
