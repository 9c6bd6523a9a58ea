//! A city's settings.

use super::landmarks::{LandmarkPlacement, LandmarkType, check_landmarks};
use super::maze::MazeSettings;
use super::plan::StreetPlan;
use super::site::SiteSettings;
use super::streets::{self, StreetSettings, check_bridge_spacing};
use super::town::TownSettings;
use crate::error::{Error, Result};
use crate::grid::{MAX_SIDE, Size};
use crate::layout::terrain::NO_TERRAIN;

#[derive(Clone, Debug, PartialEq)]
pub struct CitySettings {
    pub size: Size,
    pub streets: StreetSettings,
    /// Gives a finite city a centre, classes of road, and a river if it asks for one.
    pub street_plan: Option<StreetPlan>,
    /// About how many cells apart a finite city's bridges stand. 0 for as few as connect it.
    pub bridge_spacing: i64,
    pub site: SiteSettings,
    pub town: Option<TownSettings>,
    pub maze: Option<MazeSettings>,
    pub landmarks: Vec<LandmarkType>,
}

impl Default for CitySettings {
    fn default() -> Self {
        Self {
            size: Size::new(64, 64),
            streets: StreetSettings::default(),
            street_plan: None,
            bridge_spacing: 0,
            site: SiteSettings::default(),
            town: None,
            maze: None,
            landmarks: Vec::new(),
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
    pub(super) fn centre_spacing(&self) -> i32 {
        self.town.as_ref().map_or_else(|| TownSettings::default().centre_spacing, |town| town.centre_spacing) as i32
    }

    /// Refuses a landmark on the shore of a city that can have no water.
    pub(super) fn check_shore(&self) -> Result<()> {
        let has_river = self.street_plan.as_ref().is_some_and(|plan| plan.river_width > 0);
        let has_water = has_river || self.site.mask.is_some() || self.site.terrain.is_some();
        match self.landmarks.iter().position(|it| it.placement == LandmarkPlacement::Shore && it.count > 0) {
            Some(index) if !has_water => Err(Error::new(format!(
                "landmarks[{index}].placement is PLACEMENT_SHORE, but the city has no water. Give it a site_mask, a \
                 terrain or a river, or choose another placement."
            ))),
            _ => Ok(()),
        }
    }

    pub(super) fn check_values(&self) -> Result<()> {
        check_side("city_width", self.size.width.into())?;
        check_side("city_height", self.size.height.into())?;
        self.streets.check()?;
        self.site.check(self.size)?;
        self.town.iter().try_for_each(TownSettings::check).map_err(|error| error.within("buildings"))?;
        self.maze.iter().try_for_each(MazeSettings::check).map_err(|error| error.within("maze"))?;
        check_bridge_spacing(self.bridge_spacing)?;
        check_landmarks(&self.landmarks)?;
        if self.maze.is_some() && self.street_plan.as_ref().is_some_and(|plan| plan.wall_radius > 0) {
            return Err(Error::new(
                "street_plan.wall_radius and maze cannot be used together, since the maze would close the gates. Set \
                 wall_radius to 0, or clear maze.",
            ));
        }
        self.street_plan
            .iter()
            .try_for_each(|plan| plan.check(self.size))
            .map_err(|error| error.within("street_plan"))?;
        // A river adds a shore, and water unless a mask has some.
        let has_river = self.street_plan.as_ref().is_some_and(|plan| plan.river_width > 0);
        let of_river = if has_river { 1 + usize::from(self.site.mask.is_none()) } else { 0 };
        let kinds = self.site.terrain_kind_count()
            + of_river
            + self.maze.as_ref().map_or(0, |maze| maze.terrain_kinds().count());
        if self.site.terrain.is_some() && kinds > usize::from(NO_TERRAIN) {
            return Err(Error::new(format!(
                "terrain, site_mask, reserved_areas, street_plan and maze need {kinds} kinds of terrain together, but a layout \
                 holds {NO_TERRAIN}. Remove some terrain types."
            )));
        }
        Ok(())
    }

    /// Also refuses what has no meaning in an endless city.
    pub(super) fn check_endless_values(&self) -> Result<()> {
        if self.street_plan.is_some() {
            return Err(Error::new(
                "street_plan has no endless meaning: a plan has one centre. Clear it, or use generate().",
            ));
        }
        self.site.check_endless()?;
        if self.maze.is_some() {
            return Err(Error::new(
                "maze has no endless meaning: it needs a start, a goal and all the streets between them. \
                 Clear it, or use generate().",
            ));
        }
        self.check_values()?;
        self.check_shore()?;
        streets::check_chunk(&self.streets, self.size)
    }
}
