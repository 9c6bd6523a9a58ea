//! A city's settings, and the order of its stages.

use crate::error::{Error, Result};
use crate::grid::{MAX_SIDE, Point, Size};
use crate::layout::{Layers, Layout};
use crate::maze::{self, MazeSettings};
use crate::streets::{self, StreetMap, StreetSettings};
use crate::town::{self, TownSettings};

#[derive(Clone, Debug, PartialEq)]
pub struct CitySettings {
    pub size: Size,
    pub streets: StreetSettings,
    pub town: Option<TownSettings>,
    pub maze: Option<MazeSettings>,
}

impl Default for CitySettings {
    fn default() -> Self {
        Self { size: Size::new(64, 64), streets: StreetSettings::default(), town: None, maze: None }
    }
}

/// Returns `cells` if a city may be that wide or high.
pub fn check_side(name: &str, cells: i64) -> Result<i32> {
    if (3..=i64::from(MAX_SIDE)).contains(&cells) {
        return Ok(cells as i32);
    }
    Err(Error::new(format!("{name} is {cells}, but a city needs 3 to {MAX_SIDE} cells.")))
}

impl CitySettings {
    pub fn check(&self) -> Result<()> {
        check_side("city_width", self.size.width.into())?;
        check_side("city_height", self.size.height.into())?;
        self.streets.check()?;
        self.town.iter().try_for_each(TownSettings::check).map_err(|error| error.within("buildings"))?;
        self.maze.iter().try_for_each(MazeSettings::check).map_err(|error| error.within("maze"))
    }

    pub fn check_endless(&self) -> Result<()> {
        self.check()?;
        self.town.iter().try_for_each(TownSettings::check_endless).map_err(|error| error.within("buildings"))
    }

    pub fn generate(&self, seed: i64) -> Result<Layout> {
        self.check()?;
        let (roads, streets) = streets::lay(&self.streets, self.size, None);
        self.furnish(Layers::new(seed, roads.clone(), roads.inverted()), &streets)
    }

    pub fn generate_chunk(&self, seed: i64, coords: Point) -> Result<Layout> {
        self.check_endless()?;
        let origin = self.size.chunk_origin(coords)?;
        let (roads, streets) = streets::lay(&self.streets, self.size, Some(origin));
        self.furnish(Layers { origin, ..Layers::new(seed, roads.clone(), roads.inverted()) }, &streets)
    }

    /// The stages that follow the streets.
    fn furnish(&self, mut layers: Layers, streets: &StreetMap) -> Result<Layout> {
        let footprints = self.maze.as_ref().map(|settings| maze::carve(settings, &mut layers, streets));
        if let Some(settings) = &self.town {
            town::build(settings, &mut layers, streets, footprints.as_deref())
                .map_err(|error| error.within("buildings"))?;
        }
        if let Some(settings) = &self.maze {
            maze::finish(settings, &mut layers);
        }
        Ok(Layout::new(layers))
    }
}
