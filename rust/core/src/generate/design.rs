//! The one entry to generating, which gives every caller a layout and its warnings.

use super::city::CitySettings;
use super::country::WorldSettings;
use super::hills::HillSettings;
use super::steps::{Step, run_steps};
use super::terrain::TerrainSettings;
use crate::error::Result;
use crate::grid::{BitGrid, Point, Size, cells};
use crate::layout::town::Town;
use crate::layout::{Layout, Wording};
use std::sync::Arc;

/// Everything that a generator is set to.
#[derive(Clone, Debug, PartialEq)]
pub struct Design {
    pub recipe: Recipe,
    /// Gives the ground heights. It moves no road and no building.
    pub hills: Option<HillSettings>,
    /// How the roads are named. `None` for the English names.
    pub wording: Option<Arc<Wording>>,
    pub steps: Vec<Step>,
}

/// The kind of map, and its settings.
#[derive(Clone, Debug, PartialEq)]
pub enum Recipe {
    City(Box<CitySettings>),
    Terrain(Box<TerrainSettings>),
    Country(Box<WorldSettings>),
}

/// What to generate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// One whole map.
    Finite,
    /// The chunk of an endless world that has these coordinates.
    Chunk(Point),
}

#[derive(Debug)]
pub struct Generated {
    pub layout: Layout,
    /// A sentence for each setting that could not be met, with the cause and the fix.
    pub warnings: Vec<String>,
}

impl Design {
    pub fn new(recipe: Recipe) -> Self {
        Self { recipe, hills: None, wording: None, steps: Vec::new() }
    }

    /// An endless country. Its finite map is the chunks that cover 256×256 cells from the origin.
    pub fn of_world(world: WorldSettings) -> Self {
        Self::new(Recipe::Country(world.into()))
    }

    /// The size of the map, or of each chunk.
    pub fn size(&self) -> Size {
        match &self.recipe {
            Recipe::City(city) => city.size,
            Recipe::Terrain(terrain) => terrain.size,
            Recipe::Country(country) => Size::new(country.chunk_size, country.chunk_size),
        }
    }

    pub fn country(&self) -> Option<&WorldSettings> {
        if let Recipe::Country(country) = &self.recipe { Some(country) } else { None }
    }

    /// Fails with the error that generating a finite map would give.
    pub fn check(&self) -> Result<()> {
        self.check_hills(Extent::Finite)?;
        match &self.recipe {
            Recipe::City(city) => city.check(),
            Recipe::Terrain(terrain) => terrain.check(),
            Recipe::Country(country) => country.check(),
        }
    }

    /// Fails with the error that generating a chunk would give.
    pub fn check_endless(&self) -> Result<()> {
        self.check_hills(Extent::Chunk(Point::ZERO))?;
        match &self.recipe {
            Recipe::City(city) => city.check_endless(),
            Recipe::Terrain(terrain) => terrain.check_endless(),
            Recipe::Country(country) => country.check(),
        }
    }

    fn check_hills(&self, extent: Extent) -> Result<()> {
        let is_finite = extent == Extent::Finite && self.country().is_none();
        let check = if is_finite { HillSettings::check } else { HillSettings::check_endless };
        self.hills.iter().try_for_each(check).map_err(|error| error.within("hills"))
    }

    /// The same design, seed and extent always give the same result. Fails if the settings are refused.
    pub fn generate(&self, seed: i64, extent: Extent) -> Result<Generated> {
        self.check_hills(extent)?;
        let mut warnings = Vec::new();
        let flat = match (&self.recipe, extent) {
            (Recipe::City(city), Extent::Finite) => city.generate_and_warn(seed, &mut warnings),
            (Recipe::City(city), Extent::Chunk(coords)) => city.generate_chunk(seed, coords),
            (Recipe::Terrain(terrain), Extent::Finite) => terrain.generate(seed),
            (Recipe::Terrain(terrain), Extent::Chunk(coords)) => terrain.generate_chunk(seed, coords),
            (Recipe::Country(country), Extent::Finite) => country.generate(seed),
            (Recipe::Country(country), Extent::Chunk(coords)) => country.generate_chunk(seed, coords),
        }?;
        let layout = match (&self.hills, self.country(), extent) {
            (None, ..) => flat,
            (Some(hills), Some(country), _) => country.raise(flat, hills)?,
            (Some(hills), None, Extent::Finite) => hills.raise(flat, seed),
            (Some(hills), None, Extent::Chunk(_)) => hills.raise_chunk(flat, seed, &|_| false),
        };
        self.wording.iter().for_each(|wording| layout.set_wording(Arc::clone(wording)));
        warnings.extend(layout.town.iter().flat_map(Town::warnings));
        let unlocked = BitGrid::new(if self.steps.is_empty() { Size::new(0, 0) } else { layout.size() });
        Ok(Generated { layout: run_steps(&self.steps, layout, &unlocked, seed)?, warnings })
    }

    /// A chunk without buildings and steps, which costs much less. Its hills are rough, or left out.
    pub(crate) fn sketch(&self, seed: i64, coords: Point, with_hills: bool) -> Result<Layout> {
        let hills = self.hills.as_ref().filter(|_| with_hills);
        let flat = match &self.recipe {
            Recipe::City(city) => city.sketch_chunk(seed, coords)?,
            Recipe::Terrain(terrain) => terrain.generate_chunk(seed, coords)?,
            Recipe::Country(settings) => {
                let (country, rect) =
                    (settings.country(seed)?, cells::moved(self.size().rect(), self.size().chunk_origin(coords)?));
                return country
                    .sketch(rect, &|_| true)
                    .map(|flat| hills.iter().fold(flat, |flat, it| country.sketch_hills(flat, it)));
            }
        };
        Ok(hills.iter().fold(flat, |flat, hills| hills.sketch_chunk(flat, &|_| false)))
    }

    pub(crate) fn has_landmarks(&self) -> bool {
        match &self.recipe {
            Recipe::City(city) => !city.landmarks.is_empty(),
            Recipe::Terrain(terrain) => !terrain.landmarks.is_empty(),
            Recipe::Country(country) => {
                !country.landmarks.is_empty() || country.towns.iter().any(|it| !it.landmarks.is_empty())
            }
        }
    }
}
