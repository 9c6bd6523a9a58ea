//! A city's settings, and the order of its stages.

use crate::error::{Error, Result};
use crate::grid::{MAX_SIDE, Point, Size};
use crate::layout::terrain::NO_TERRAIN;
use crate::layout::{Layers, Layout};
use crate::maze::{self, MazeSettings};
use crate::plan::{Guide, StreetPlan};
use crate::site::{SiteSettings, check_bridge_spacing};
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

/// The settings that a `Design` adds to a finite city.
#[derive(Clone, Copy, Default)]
pub(crate) struct Additions<'a> {
    pub street_plan: Option<&'a StreetPlan>,
    pub bridge_spacing: i64,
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
        self.check_with(Additions::default())
    }

    pub(crate) fn check_with(&self, additions: Additions) -> Result<()> {
        self.check_values(additions)?;
        self.site.check_land(self.size, !self.streets.allow_double_roads)
    }

    fn check_values(&self, additions: Additions) -> Result<()> {
        check_side("city_width", self.size.width.into())?;
        check_side("city_height", self.size.height.into())?;
        self.streets.check()?;
        self.site.check(self.size)?;
        self.town.iter().try_for_each(TownSettings::check).map_err(|error| error.within("buildings"))?;
        self.maze.iter().try_for_each(MazeSettings::check).map_err(|error| error.within("maze"))?;
        check_bridge_spacing(additions.bridge_spacing)?;
        additions
            .street_plan
            .iter()
            .try_for_each(|plan| plan.check(self.size))
            .map_err(|error| error.within("street_plan"))?;
        // A river adds a shore, and water unless a mask has some.
        let has_river = additions.street_plan.is_some_and(|plan| plan.river_width > 0);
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
    pub fn check_endless(&self) -> Result<()> {
        self.site.check_endless()?;
        if self.maze.is_some() {
            return Err(Error::new(
                "maze has no endless meaning: it needs a start, a goal and all the streets between them. \
                 Clear it, or use generate().",
            ));
        }
        self.check_values(Additions::default())?;
        streets::check_chunk(&self.streets, self.size)?;
        self.town.iter().try_for_each(TownSettings::check_endless).map_err(|error| error.within("buildings"))
    }

    pub fn generate(&self, seed: i64) -> Result<Layout> {
        self.generate_with(Additions::default(), seed, &mut Vec::new())
    }

    /// Adds to `warnings` those that the layout does not record.
    pub(crate) fn generate_with(&self, additions: Additions, seed: i64, warnings: &mut Vec<String>) -> Result<Layout> {
        self.check_values(additions)?;
        let (mut site, bridge_spacing) = (self.site.survey(self.size, seed)?, additions.bridge_spacing as i32);
        let (mut layers, streets, guide) = if let Some(plan) = additions.street_plan {
            let (layers, streets, guide) = plan.lay_city(&self.streets, bridge_spacing, self.size, &mut site, seed)?;
            (layers, streets, Some(guide))
        } else {
            let (layers, streets) =
                streets::lay_city(&self.streets, self.size, site.land.as_ref(), bridge_spacing, seed)?;
            (layers, streets, None)
        };
        warnings.append(&mut site.warnings);
        site.record(&mut layers);
        self.furnish(layers, &streets, guide)
    }

    /// One piece of an endless city, which depends on nothing but the settings and the arguments.
    pub fn generate_chunk(&self, seed: i64, coords: Point) -> Result<Layout> {
        self.check_endless()?;
        let (layers, streets) = streets::lay_chunk(&self.streets, self.size, self.size.chunk_origin(coords)?, seed);
        self.furnish(layers, &streets, None)
    }

    /// The stages that follow the streets.
    fn furnish(&self, mut layers: Layers, streets: &StreetMap, mut guide: Option<Guide>) -> Result<Layout> {
        // A plaza would be a way round the walls of a maze.
        if let Some(guide) = &mut guide
            && self.maze.is_some()
        {
            guide.extra.plazas = None;
        }
        if let Some(settings) = &self.maze {
            maze::carve_around(settings, &mut layers, streets, &self.site.reserved_areas);
        }
        if let Some(settings) = &self.town {
            let footprints = maze::footprints(&layers);
            town::build_guided(settings, &mut layers, streets, footprints.as_deref(), guide.as_ref(), None)
                .map_err(|error| error.within("buildings"))?;
        }
        if let Some(settings) = &self.maze {
            maze::finish(settings, &mut layers);
        }
        let extra = guide.map(|guide| guide.extra).unwrap_or_default();
        if let Some(plazas) = &extra.plazas {
            layers.passable = layers.passable.or(plazas);
        }
        Ok(Layout::with_extra(layers, extra))
    }
}
