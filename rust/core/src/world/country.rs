//! A world's checked settings with one seed, and the counties that it has made lately.

use super::cache::{Recent, WorldCache};
use super::county::County;
use super::landscape::Landscape;
use super::lattice::Lattice;
use super::settings::WorldSettings;
use super::waters::Waters;
use super::{defaults, tables};
use crate::design::{Design, Extent};
use crate::error::{Error, Result};
use crate::grid::{Point, Rect, Size};
use crate::hills::HillSettings;
use crate::layout::Layout;
use crate::layout::town::Town;
use crate::rng::Weights;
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
    pub towns: Vec<Design>,
    pub town_odds: Weights,
    /// The lists of names that every chunk has. `None` without buildings.
    pub names: Option<Town>,
    counties: Recent<County>,
    waters: Waters,
}

impl Country {
    /// Fails if the settings are refused.
    pub fn new(settings: &WorldSettings, seed: i64) -> Result<Self> {
        settings.check_values()?;
        let lattice = Lattice::new(settings.town_spacing);
        let towns = if settings.towns.is_empty() { defaults::towns(lattice) } else { settings.towns.clone() };
        let town_odds = Weights::new(towns.iter().map(|it| 1.0 / it.size().area() as f32));
        Ok(Self {
            seed,
            // The cache holds this country, which must not hold the cache in turn.
            settings: WorldSettings { cache: WorldCache::default(), ..settings.clone() },
            lattice,
            landscape: Landscape::new(settings, lattice, seed)?,
            names: tables::shared_names(&towns)?,
            town_odds: town_odds.ok_or_else(|| Error::new("town_generators has no town with cells. Add one."))?,
            towns,
            waters: Waters::default(),
            counties: Recent::new((CELLS_KEPT / lattice.spacing.pow(2)).max(FEWEST_KEPT) as usize),
        })
    }

    pub fn county(&self, coords: Point) -> Result<Arc<County>> {
        let rect = self.lattice.rect(coords);
        self.counties.try_find(|it| it.terrain.rect == rect, || County::new(self, coords))
    }
}

impl WorldSettings {
    pub(crate) fn generate(&self, seed: i64, extent: Extent, hills: Option<&HillSettings>) -> Result<Layout> {
        let country = self.cache.country(self, seed)?;
        let (origin, side) = match extent {
            Extent::Chunk(coords) => {
                (Size::new(self.chunk_size, self.chunk_size).chunk_origin(coords)?, self.chunk_size)
            }
            Extent::Finite => (Point::ZERO, (FINITE_SIDE + self.chunk_size - 1) / self.chunk_size * self.chunk_size),
        };
        let layout = country.window(Rect::new(origin.x, origin.y, side, side))?;
        let Some(hills) = hills else { return Ok(layout) };
        let waters = country.waters.view(&country.landscape);
        Ok(hills.raise_chunk(layout, seed, &|area| waters.may_lie_in(area)))
    }
}
