//! A city's settings, and the order of its stages.

use crate::error::{Error, Result};
use crate::grid::{MAX_SIDE, Point, Size};
use crate::layout::terrain::NO_TERRAIN;
use crate::layout::{Layers, Layout};
use crate::maze::{self, MazeSettings};
use crate::site::SiteSettings;
use crate::streets::{self, StreetMap, StreetSettings};
use crate::town::{self, TownSettings};

#[derive(Clone, Debug, PartialEq)]
pub struct CitySettings {
    pub size: Size,
    pub streets: StreetSettings,
    pub site: SiteSettings,
    pub town: Option<TownSettings>,
    pub maze: Option<MazeSettings>,
}

impl Default for CitySettings {
    fn default() -> Self {
        Self {
            size: Size::new(64, 64),
            streets: StreetSettings::default(),
            site: SiteSettings::default(),
            town: None,
            maze: None,
        }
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
    /// If this accepts the settings, `generate` gives a city for every seed.
    pub fn check(&self) -> Result<()> {
        self.check_values()?;
        self.site.check_land(self.size, !self.streets.allow_double_roads)
    }

    fn check_values(&self) -> Result<()> {
        check_side("city_width", self.size.width.into())?;
        check_side("city_height", self.size.height.into())?;
        self.streets.check()?;
        self.site.check(self.size)?;
        self.town.iter().try_for_each(TownSettings::check).map_err(|error| error.within("buildings"))?;
        self.maze.iter().try_for_each(MazeSettings::check).map_err(|error| error.within("maze"))?;
        let kinds = self.site.terrain_kind_count() + self.maze.as_ref().map_or(0, |maze| maze.terrain_kinds().count());
        if self.site.terrain.is_some() && kinds > usize::from(NO_TERRAIN) {
            return Err(Error::new(format!(
                "terrain, site_mask, reserved_areas and maze need {kinds} kinds of terrain together, but a layout \
                 holds {NO_TERRAIN}. Remove some terrain types."
            )));
        }
        Ok(())
    }

    /// Also refuses what has no meaning in an endless city.
    pub fn check_endless(&self) -> Result<()> {
        self.site.check_endless()?;
        if self.maze.is_some() {
            return Err(Error::new(
                "maze has no endless meaning: it needs a start, a goal and all the streets between them. \
                 Clear it, or use generate().",
            ));
        }
        self.check_values()?;
        streets::check_chunk(&self.streets, self.size)?;
        self.town.iter().try_for_each(TownSettings::check_endless).map_err(|error| error.within("buildings"))
    }

    pub fn generate(&self, seed: i64) -> Result<Layout> {
        self.generate_with_warnings(seed, &mut Vec::new())
    }

    /// Adds to `warnings` those that the layout does not record.
    pub(crate) fn generate_with_warnings(&self, seed: i64, warnings: &mut Vec<String>) -> Result<Layout> {
        self.check_values()?;
        let mut site = self.site.survey(self.size, seed)?;
        warnings.append(&mut site.warnings);
        let (mut layers, streets) = streets::lay_city(&self.streets, self.size, site.land.as_ref(), seed)?;
        site.record(&mut layers);
        self.furnish(layers, &streets)
    }

    /// One piece of an endless city, which depends on nothing but the settings and the arguments.
    pub fn generate_chunk(&self, seed: i64, coords: Point) -> Result<Layout> {
        self.check_endless()?;
        let (layers, streets) = streets::lay_chunk(&self.streets, self.size, self.size.chunk_origin(coords)?, seed);
        self.furnish(layers, &streets)
    }

    /// The stages that follow the streets.
    fn furnish(&self, mut layers: Layers, streets: &StreetMap) -> Result<Layout> {
        if let Some(settings) = &self.maze {
            maze::carve_around(settings, &mut layers, streets, &self.site.reserved_areas);
        }
        if let Some(settings) = &self.town {
            let footprints = maze::footprints(&layers);
            town::build(settings, &mut layers, streets, footprints.as_deref())
                .map_err(|error| error.within("buildings"))?;
        }
        if let Some(settings) = &self.maze {
            maze::finish(settings, &mut layers);
        }
        Ok(Layout::new(layers))
    }
}
