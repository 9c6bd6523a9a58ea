//! The settings of any generator, for callers that treat them alike.

use crate::city::CitySettings;
use crate::error::Result;
use crate::grid::{Point, Size};
use crate::layout::Layout;
use crate::terrain::TerrainSettings;

#[derive(Clone, Debug, PartialEq)]
pub enum Recipe {
    City(Box<CitySettings>),
    Terrain(Box<TerrainSettings>),
}

impl Recipe {
    pub fn size(&self) -> Size {
        match self {
            Self::City(settings) => settings.size,
            Self::Terrain(settings) => settings.size,
        }
    }

    pub fn check(&self) -> Result<()> {
        match self {
            Self::City(settings) => settings.check(),
            Self::Terrain(settings) => settings.check(),
        }
    }

    /// Also refuses what has no meaning in an endless world.
    pub fn check_endless(&self) -> Result<()> {
        match self {
            Self::City(settings) => settings.check_endless(),
            Self::Terrain(settings) => settings.check_endless(),
        }
    }

    pub fn generate(&self, seed: i64) -> Result<Layout> {
        match self {
            Self::City(settings) => settings.generate(seed),
            Self::Terrain(settings) => settings.generate(seed),
        }
    }

    pub fn generate_chunk(&self, seed: i64, coords: Point) -> Result<Layout> {
        match self {
            Self::City(settings) => settings.generate_chunk(seed, coords),
            Self::Terrain(settings) => settings.generate_chunk(seed, coords),
        }
    }
}
