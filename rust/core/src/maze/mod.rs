//! Turns a city's streets into a maze.

use crate::error::Result;
use crate::grid::Rect;
use crate::layout::Layers;
use crate::streets::StreetMap;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct MazeSettings {}

impl MazeSettings {
    pub fn check(&self) -> Result<()> {
        Ok(())
    }
}

/// Closes streets and fills `layers.maze`. Returns the footprints that buildings may take.
pub fn carve(_settings: &MazeSettings, _layers: &mut Layers, _streets: &StreetMap) -> Vec<Rect> {
    Vec::new()
}

/// Adds what depends on buildings and props, after they are placed.
pub fn finish(_settings: &MazeSettings, _layers: &mut Layers) {}
