//! The stages of a town. They run in two halves, because a country leads its roads in between them.

use super::city::CitySettings;
use super::plan::Guide;
use super::site::Site;
use super::streets::{self, StreetMap};
use super::town::{self, Seams};
use super::{maze, parks};
use crate::error::Result;
use crate::grid::Point;
use crate::layout::{Layers, Layout};

impl CitySettings {
    pub fn generate(&self, seed: i64) -> Result<Layout> {
        self.generate_and_warn(seed, &mut Vec::new())
    }

    /// Adds to `warnings` those that the layout does not record.
    pub(super) fn generate_and_warn(&self, seed: i64, warnings: &mut Vec<String>) -> Result<Layout> {
        self.check_values()?;
        let mut site = self.site.survey(self.size, seed)?;
        let mut groundwork = Groundwork::on_site(self, &mut site, seed)?;
        warnings.append(&mut site.warnings);
        site.record(&mut groundwork.layers);
        groundwork.build(None).map(Layout::new)
    }

    /// One piece of an endless city, which depends on nothing but the settings and the arguments.
    pub fn generate_chunk(&self, seed: i64, coords: Point) -> Result<Layout> {
        self.check_endless()?;
        Groundwork::of_chunk(self, self.size.chunk_origin(coords)?, seed).build(None).map(Layout::new)
    }
}

/// A town that has its streets, and nothing else yet.
pub struct Groundwork<'a> {
    settings: &'a CitySettings,
    guide: Option<Guide<'a>>,
    pub layers: Layers,
    pub streets: StreetMap,
}

impl<'a> Groundwork<'a> {
    /// A street plan adds its river to the `site`.
    pub fn on_site(settings: &'a CitySettings, site: &mut Site, seed: i64) -> Result<Self> {
        let (size, bridge_spacing) = (settings.size, settings.bridge_spacing as i32);
        let Some(plan) = &settings.street_plan else {
            let land = site.land.as_ref();
            let (layers, streets) = streets::lay_city(&settings.streets, size, land, bridge_spacing, seed)?;
            return Ok(Self { settings, guide: None, layers, streets });
        };
        let (layers, streets, guide) = plan.lay_city(&settings.streets, bridge_spacing, size, site, seed)?;
        Ok(Self { settings, guide: Some(guide), layers, streets })
    }

    pub fn of_chunk(settings: &'a CitySettings, origin: Point, seed: i64) -> Self {
        let (layers, streets) = streets::lay_chunk(&settings.streets, settings.size, origin, seed);
        Self { settings, guide: None, layers, streets }
    }

    /// The stages that follow the streets. No building lies across the `seams`.
    pub fn build(self, seams: Option<Seams>) -> Result<Layers> {
        let Self { settings, guide, mut layers, streets } = self;
        if let Some(maze) = &settings.maze {
            // A plaza would be a way round the walls.
            layers.plazas = None;
            maze::carve(maze, &mut layers, &streets, &settings.site.reserved_areas);
        }
        if let Some(town) = &settings.town {
            let footprints = maze::footprints(&layers);
            town::build(town, &mut layers, &streets, footprints.as_deref(), guide.as_ref(), seams)
                .map_err(|error| error.within("buildings"))?;
        }
        if let Some(maze) = &settings.maze {
            maze::finish(maze, &mut layers);
        }
        if let Some(plazas) = &layers.plazas {
            layers.passable = layers.passable.or(plazas);
        }
        if settings.town.as_ref().is_some_and(|town| town.open_parks) {
            parks::open_parks(&mut layers);
        }
        Ok(layers)
    }
}
