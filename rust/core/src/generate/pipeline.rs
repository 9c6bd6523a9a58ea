//! The stages of a town. They run in parts, because a country leads its roads in between them, and a far route needs
//! no buildings.

use super::city::CitySettings;
use super::plan::Guide;
use super::plots::{Setting, close_plots};
use super::site::Site;
use super::streets::{self, StreetMap};
use super::town::{self, Seams};
use super::{maze, old_town, parks};
use crate::error::Result;
use crate::grid::{BitGrid, Point, Rect, cells};
use crate::layout::grounds::{COBBLES, Grounds};
use crate::layout::{Layers, Layout};

impl CitySettings {
    /// If this accepts the settings, `generate` gives a city for every seed.
    pub fn check(&self) -> Result<()> {
        self.check_values()?;
        self.check_shore()?;
        self.site.check_land(self.size, !self.streets.allow_double_roads)?;
        if self.has_plots() { self.pack_plots(None, 1, &self.site.sure_land(self.size)).map(drop) } else { Ok(()) }
    }

    /// The same for every chunk.
    pub fn check_endless(&self) -> Result<()> {
        self.check_endless_values()?;
        if !self.has_plots() {
            return Ok(());
        }
        let (size, centres) = (self.size, town::most_centres_in(self.centre_spacing(), self.size));
        let homes = self.landmarks.iter().filter_map(|it| it.fixed_cell()).map(|cell| size.chunk_of(cell));
        let mut homes: Vec<_> = homes.map(|coords| size.chunk_origin(coords)).collect::<Result<_>>()?;
        homes.extend(homes.is_empty().then_some(Point::ZERO));
        homes
            .into_iter()
            .try_for_each(|origin| self.pack_plots(Some(origin), centres, &BitGrid::filled(size)).map(drop))
    }

    pub fn generate(&self, seed: i64) -> Result<Layout> {
        self.generate_and_warn(seed, &mut Vec::new())
    }

    /// Adds to `warnings` those that the layout does not record.
    pub(super) fn generate_and_warn(&self, seed: i64, warnings: &mut Vec<String>) -> Result<Layout> {
        let (mut groundwork, mut site) = self.finite_groundwork(seed)?;
        warnings.append(&mut site.warnings);
        let ground = groundwork.layers.wall_line.as_ref().map(|_| site.ground(self.size));
        site.record(&mut groundwork.layers);
        let mut layers = groundwork.build(self, None)?;
        ground.iter().for_each(|ground| old_town::farm(&mut layers, ground, self.site.terrain.is_some()));
        Ok(Layout::new(layers))
    }

    /// The streets and districts of the finite city or of a chunk, without a maze and buildings.
    pub(crate) fn zoned(&self, seed: i64, chunk: Option<Point>) -> Result<Layout> {
        let Groundwork { guide, mut layers, streets, .. } = match chunk {
            Some(coords) => self.chunk_groundwork(seed, coords)?,
            None => self.finite_groundwork(seed)?.0,
        };
        self.town.iter().try_for_each(|town| town::zone(town, &mut layers, &streets, guide.as_ref()))?;
        Ok(Layout::new(layers))
    }

    fn finite_groundwork(&self, seed: i64) -> Result<(Groundwork, Site)> {
        self.check_values()?;
        self.check_shore()?;
        let mut site = self.site.survey(self.size, seed)?;
        let mut groundwork = Groundwork::on_site(self, &mut site, seed)?;
        if self.has_plots() {
            groundwork.add_plots(self, &mut site, &self.site.sure_land(self.size), &[], &|_| false)?;
        }
        Ok((groundwork, site))
    }

    /// One piece of an endless city, which depends on nothing but the settings and the arguments.
    pub fn generate_chunk(&self, seed: i64, coords: Point) -> Result<Layout> {
        self.chunk_groundwork(seed, coords)?.build(self, None).map(Layout::new)
    }

    /// The same without buildings.
    pub(super) fn sketch_chunk(&self, seed: i64, coords: Point) -> Result<Layout> {
        let Groundwork { mut layers, open_plots, .. } = self.chunk_groundwork(seed, coords)?;
        open_plots.iter().for_each(|open| close_plots(&mut layers, open, None));
        Ok(Layout::new(layers))
    }

    fn chunk_groundwork(&self, seed: i64, coords: Point) -> Result<Groundwork> {
        self.check_endless()?;
        let (size, origin) = (self.size, self.size.chunk_origin(coords)?);
        let (layers, streets) = streets::lay_chunk(&self.streets, size, origin, seed);
        let mut groundwork = Groundwork::new(layers, streets, None);
        if self.has_plots() {
            let (land, none) = (&BitGrid::filled(size), &BitGrid::new(size));
            let centres = &town::centres_of_chunk(self.centre_spacing(), size, origin, seed);
            let reserved = &land.without(&land.shrunk());
            let setting = Setting { land, avoided: none, reserved, water: none, centres, is_cut: &|_| false };
            groundwork.open_plots = Some(self.lay_plots(&mut groundwork.layers, &mut groundwork.streets, &setting)?);
        }
        Ok(groundwork)
    }
}

/// A town that has its streets, and no buildings yet.
#[derive(Clone)]
pub struct Groundwork {
    guide: Option<Guide>,
    pub layers: Layers,
    pub streets: StreetMap,
    /// The cells of the landmarks that are passable. `None` without any plots.
    pub open_plots: Option<BitGrid>,
    /// The cells of the wall's line that are dry.
    pub wall: Option<BitGrid>,
}

impl Groundwork {
    fn new(layers: Layers, streets: StreetMap, guide: Option<Guide>) -> Self {
        Self { guide, layers, streets, open_plots: None, wall: None }
    }

    /// A street plan adds its river to the `site`.
    pub fn on_site(settings: &CitySettings, site: &mut Site, seed: i64) -> Result<Self> {
        let (size, bridge_spacing) = (settings.size, settings.bridge_spacing as i32);
        let Some(plan) = &settings.street_plan else {
            let land = site.land.as_ref();
            let (layers, streets) = streets::lay_city(&settings.streets, size, land, bridge_spacing, seed)?;
            return Ok(Self::new(layers, streets, None));
        };
        let (layers, streets, guide) = plan.lay_city(&settings.streets, bridge_spacing, size, site, seed)?;
        Ok(Self::new(layers, streets, Some(guide)))
    }

    /// Gives a finite town its landmarks and its square, and then an old town its lanes. `land` is the land that there
    /// is with every seed. Where a plot has to lie in the water of this seed, the `site` is drained.
    pub fn add_plots(
        &mut self,
        settings: &CitySettings,
        site: &mut Site,
        land: &BitGrid,
        avoided: &[Rect],
        is_cut: &dyn Fn(Rect) -> bool,
    ) -> Result<()> {
        let (Self { guide, layers, streets, open_plots, wall }, size) = (self, settings.size);
        let middle = || site.land.as_ref().map_or(Point::new(size.width / 2, size.height / 2), |land| land.heart());
        let centres = &[guide.as_ref().map_or_else(middle, |guide| guide.spread.centre)];
        let reserved = &cells::covered(size, settings.site.reserved_areas.iter().copied());
        let (avoided, water) =
            (&cells::covered(size, avoided.iter().copied()), &site.ground(size).or(reserved).inverted());
        let open = settings.lay_plots(layers, streets, &Setting { land, avoided, reserved, water, centres, is_cut })?;
        let plots = layers.plazas.iter().fold(layers.landmark_cells(), |cells, plazas| cells.or(plazas));
        site.drain(&plots.grown().and(&layers.roads).or(&plots));
        let ground = site.ground(size);
        layers.blocks = layers.blocks.and(&ground);
        if let Some((line, plan)) = layers.wall_line.clone().zip(settings.street_plan.as_ref()) {
            layers.blocks = layers.blocks.without(&line);
            let outside = ground.without(&line.grown()).without(&layers.blocks).without(&plots);
            old_town::add_lanes(layers, &outside, plan.wall_radius as i32);
            *wall = Some(line.and(&ground));
            layers.grounds = Grounds::only(COBBLES, &old_town::enclosed(&line).and(&layers.roads));
        }
        *open_plots = Some(open);
        Ok(())
    }

    /// The stages that follow the streets. No building lies across the `seams`.
    pub fn build(self, settings: &CitySettings, seams: Option<Seams>) -> Result<Layers> {
        let Self { guide, mut layers, streets, open_plots, wall } = self;
        if let Some(maze) = &settings.maze {
            // A plaza would be a way round the walls.
            layers.plazas = None;
            let doors = layers.landmarks().iter().map(|it| cells::single(it.plot().door()));
            let reserved: Vec<_> = settings.site.reserved_areas.iter().copied().chain(doors).collect();
            maze::carve(maze, &mut layers, &streets, &reserved);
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
        if settings.town.as_ref().is_some_and(|town| town.open_yards) {
            parks::open_yards(&mut layers);
        }
        open_plots.iter().for_each(|open| close_plots(&mut layers, open, wall.clone()));
        Ok(layers)
    }
}
