//! Cities of any shape: where the land is.

mod access;
mod land;
mod mask;
mod record;
mod survey;

pub(crate) use access::access_roads;
pub(crate) use land::{Land, joined_to, surroundings};
pub use mask::Mask;

use crate::error::{Error, Result};
use crate::generate::terrain::TerrainSettings;
use crate::grid::{BitGrid, Point, Rect, Size};
use crate::layout::Layers;
use crate::layout::terrain::{NO_TERRAIN, TerrainLayer};
use std::sync::Arc;

pub const MAX_RESERVED_AREAS: usize = 1024;

/// The default is a full rectangle of land.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SiteSettings {
    pub mask: Option<Arc<Mask>>,
    /// Its size is ignored: it is generated at the city's.
    pub terrain: Option<TerrainSettings>,
    /// `None` derives the terrain's seed from the city's.
    pub terrain_seed: Option<i64>,
    pub reserved_areas: Vec<Rect>,
}

/// The site of one city.
pub(crate) struct Site {
    /// `None` if every cell can be built on.
    pub land: Option<Land>,
    terrain: Option<TerrainLayer>,
    /// Where the mask is dark.
    flooded: Option<BitGrid>,
    /// The dry land beside a river, where nothing is built.
    banks: Option<BitGrid>,
    /// What had to be changed for this seed to give a city.
    pub warnings: Vec<String>,
}

impl SiteSettings {
    /// Checks what needs no look at the land.
    pub(crate) fn check(&self, size: Size) -> Result<()> {
        if self.reserved_areas.len() > MAX_RESERVED_AREAS {
            let count = self.reserved_areas.len();
            return Err(Error::new(format!(
                "reserved_areas has {count} entries, but may have at most {MAX_RESERVED_AREAS}. Use site_mask for more."
            )));
        }
        for (index, &area) in self.reserved_areas.iter().enumerate() {
            if area.is_empty() {
                return Err(area_error(index, area, "has no cells. Give it a positive size"));
            }
            if !size.rect().encloses(area) {
                let Size { width, height } = size;
                return Err(area_error(
                    index,
                    area,
                    &format!("reaches outside the {width}×{height} map. Move or shrink it"),
                ));
            }
        }
        self.terrain_at(size).map_or(Ok(()), |terrain| terrain.check()).map_err(|error| error.within("terrain"))
    }

    /// How many kinds of terrain the site records at most.
    pub(crate) fn terrain_kind_count(&self) -> usize {
        let own = self.terrain.as_ref().map_or(1, |terrain| terrain.types.len());
        own + usize::from(self.mask.is_some()) + usize::from(!self.reserved_areas.is_empty())
    }

    pub(crate) fn check_endless(&self) -> Result<()> {
        let refuse = |name: &str, reason: &str| {
            Err(Error::new(format!("{name} has no endless meaning: {reason}. Clear it, or use generate().")))
        };
        match self {
            Self { mask: Some(_), .. } => refuse("site_mask", "a mask outlines one finite city"),
            Self { terrain: Some(_), .. } => {
                refuse("terrain", "a chunk cannot know where to bridge a sea that is larger than itself")
            }
            Self { reserved_areas, .. } if !reserved_areas.is_empty() => {
                refuse("reserved_areas", "they are places in one finite city")
            }
            _ => Ok(()),
        }
    }

    fn terrain_at(&self, size: Size) -> Option<TerrainSettings> {
        self.terrain.as_ref().map(|terrain| TerrainSettings { size, ..terrain.fill_only() })
    }
}

impl Site {
    /// Runs a river through the land, unless that would leave no room for a city. The `valley` holds the `water`.
    pub fn flood(&mut self, water: BitGrid, valley: &BitGrid) -> Result<()> {
        let dry = self.land.as_ref().map_or_else(|| BitGrid::filled(water.size()), |land| land.ground.clone());
        let ground = dry.without(valley);
        if !ground.shrunk().any() {
            let warning = "street_plan.river_width leaves no land for the city, so there is no river. Lower it.";
            self.warnings.push(warning.into());
            return Ok(());
        }
        self.land = Some(Land::bridged(ground, self.land.as_ref().map_or(&[], |land| &land.reserved_areas))?);
        self.banks = Some(dry.and(valley).without(&water));
        self.flooded = Some(self.flooded.as_ref().map_or_else(|| water.clone(), |flooded| flooded.or(&water)));
        Ok(())
    }

    /// The dry cells that are not reserved.
    pub fn ground(&self, size: Size) -> BitGrid {
        self.land.as_ref().map_or_else(|| BitGrid::filled(size), |land| land.ground.clone())
    }

    /// Makes land of `cells`.
    pub fn drain(&mut self, cells: &BitGrid) {
        let Some(land) = &mut self.land else { return };
        let wet = cells.without(&land.ground);
        land.ground = land.ground.or(&wet);
        [&mut self.flooded, &mut self.banks].into_iter().flatten().for_each(|it| *it = it.without(&wet));
        for terrain in self.terrain.iter_mut() {
            let dry = terrain.kinds.iter().position(|kind| kind.buildable).map_or(NO_TERRAIN, |kind| kind as u8);
            wet.cells().for_each(|cell| terrain.cells[wet.size().index(cell)] = dry);
        }
    }

    /// Records the terrain around and beneath the city, and its bridges.
    pub fn record(self, layers: &mut Layers) {
        record::record(self, layers);
    }
}

fn area_error(index: usize, area: Rect, problem: &str) -> Error {
    let (Point { x, y }, Rect { width, height, .. }) = (area.position(), area);
    Error::new(format!("reserved_areas[{index}], {width}×{height} at ({x}, {y}), {problem}."))
}
