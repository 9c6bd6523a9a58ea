//! A world's checked settings with one seed, and the counties that it has made lately.

use super::cache::WorldCache;
use super::county::County;
use super::landscape::Landscape;
use super::lattice::Lattice;
use super::settings::WorldSettings;
use super::sites::TownSite;
use super::waters::Waters;
use super::{defaults, tables};
use crate::error::{Error, Result};
use crate::generate::city::CitySettings;
use crate::generate::hills::HillSettings;
use crate::generate::plan::StreetPlan;
use crate::generate::town::Seams;
use crate::grid::rng::Weights;
use crate::grid::{Point, Rect, Size, cells};
use crate::layout::Layout;
use crate::layout::town::Town;
use crate::lru::Lru;
use std::sync::Arc;

/// The counties that are kept cover about this many cells, or are the fewest that surround a chunk.
const CELLS_KEPT: i32 = 1 << 20;
const FEWEST_KEPT: i32 = 9;

/// A finite map of a world has the chunks that cover this many cells each way from the origin.
const FINITE_SIDE: i32 = 256;

pub struct Country {
    pub seed: i64,
    pub settings: WorldSettings,
    pub lattice: Lattice,
    pub landscape: Landscape,
    pub towns: Vec<CitySettings>,
    pub town_odds: Weights,
    /// The lists of names that every chunk has. `None` without buildings.
    pub names: Option<Town>,
    counties: Lru<County>,
    waters: Waters,
}

impl Country {
    /// Fails if the settings are refused.
    pub fn new(settings: &WorldSettings, seed: i64) -> Result<Self> {
        settings.check_values()?;
        let lattice = Lattice::new(settings.town_spacing);
        let mut towns = if settings.towns.is_empty() { defaults::towns(lattice) } else { settings.towns.clone() };
        for town in &mut towns {
            // A plan has its centre in the middle of the town, and no river, which would end at the town's edge.
            town.street_plan = town.street_plan.take().map(|it| StreetPlan { center: [0.5; 2], river_width: 0, ..it });
        }
        let town_odds = Weights::new(towns.iter().map(|it| 1.0 / it.size.area() as f32));
        let country = Self {
            seed,
            // The cache holds this country, which must not hold the cache in turn.
            settings: WorldSettings { cache: WorldCache::default(), ..settings.clone() },
            lattice,
            landscape: Landscape::new(settings, lattice, seed)?,
            names: tables::shared_names(&towns)?,
            town_odds: town_odds.ok_or_else(|| Error::new("town_generators has no town with cells. Add one."))?,
            towns,
            waters: Waters::default(),
            counties: Lru::new((CELLS_KEPT / lattice.spacing.pow(2)).max(FEWEST_KEPT) as usize),
        };
        country.check_wayside().map(|()| country)
    }

    /// The coordinates of the county that holds a world cell.
    pub fn county_at(&self, cell: Point) -> Point {
        self.lattice.counties_under(cells::single(cell)).next().unwrap_or_default()
    }

    pub(super) fn seams(&self, site: &TownSite) -> Seams {
        Seams { origin: site.rect.position(), period: self.settings.chunk_size }
    }

    /// Puts a flat sketch on rough hills.
    pub fn sketch_hills(&self, layout: Layout, hills: &HillSettings) -> Layout {
        let waters = self.waters.view(&self.landscape);
        hills.sketch_chunk(layout, &|area| waters.may_lie_in(area))
    }

    pub(super) fn county(&self, coords: Point) -> Result<Arc<County>> {
        let rect = self.lattice.rect(coords);
        self.counties.try_find(|it| it.terrain.rect == rect, || County::new(self, coords))
    }
}

impl WorldSettings {
    /// Fails if the settings are refused.
    pub(crate) fn country(&self, seed: i64) -> Result<Arc<Country>> {
        self.cache.country(self, seed)
    }

    pub(crate) fn generate(&self, seed: i64) -> Result<Layout> {
        let country = self.cache.country(self, seed)?;
        let side = (FINITE_SIDE + self.chunk_size - 1) / self.chunk_size * self.chunk_size;
        country.window(Rect::new(0, 0, side, side))
    }

    pub(crate) fn generate_chunk(&self, seed: i64, coords: Point) -> Result<Layout> {
        let (country, side) = (self.cache.country(self, seed)?, self.chunk_size);
        let Point { x, y } = Size::new(side, side).chunk_origin(coords)?;
        country.window(Rect::new(x, y, side, side))
    }

    /// Puts one of the country's flat layouts on hills, which sink towards its lakes and rivers.
    pub(crate) fn raise(&self, layout: Layout, hills: &HillSettings) -> Result<Layout> {
        let country = self.cache.country(self, layout.seed)?;
        let waters = country.waters.view(&country.landscape);
        Ok(hills.raise_chunk(layout, country.seed, &|area| waters.may_lie_in(area)))
    }
}
