//! What the user can say about a country. Messages use the names of the properties in Godot.

use super::cache::WorldCache;
use super::counties::Country;
use super::lattice::Lattice;
use super::settlement;
use super::sites::WorldTown;
use crate::error::{Error, Result, check_range, check_ratio};
use crate::generate::city::CitySettings;
use crate::generate::landmarks::{LandmarkType, check_landmarks};
use crate::generate::terrain::{Fill, TerrainSettings};
use crate::grid::{Rect, Size, WORLD_LIMIT};
use std::ops::RangeInclusive;

pub const CHUNK_SIZES: RangeInclusive<i32> = 16..=512;
pub const TOWN_SPACINGS: RangeInclusive<i32> = 64..=1024;

/// The widest and highest area whose towns are listed, in multiples of the town spacing.
pub const MOST_SPACINGS_LISTED: i32 = 64;

const MOST_TOWN_DESIGNS: usize = 64;
const LEAST_TOWN_SIDE: i32 = 16;

#[derive(Clone, Debug, PartialEq)]
pub struct WorldSettings {
    pub chunk_size: i32,
    /// About how many cells apart the towns stand.
    pub town_spacing: i32,
    /// The cities that towns are made by, each as often as the inverse of its area. The rivers of their
    /// plans are not used. Empty for villages, towns and cities whose sizes follow the spacing.
    pub towns: Vec<CitySettings>,
    /// Only its fill is used. `None` for meadows with woods and lakes.
    pub terrain: Option<TerrainSettings>,
    /// `None` derives the terrain's seed from the world's.
    pub terrain_seed: Option<i64>,
    /// How much of the open land is farmed, from 0 to 1.
    pub farmland: f32,
    pub rivers: bool,
    /// How far the roads go out of their way, from 0 to 1.
    pub road_winding: f32,
    /// They stand by the roads, `count` for each town.
    pub landmarks: Vec<LandmarkType>,
    pub cache: WorldCache,
}

impl Default for WorldSettings {
    fn default() -> Self {
        Self {
            chunk_size: 64,
            town_spacing: 128,
            towns: Vec::new(),
            terrain: None,
            terrain_seed: None,
            farmland: 0.6,
            rivers: true,
            road_winding: 0.0,
            landmarks: Vec::new(),
            cache: WorldCache::default(),
        }
    }
}

impl WorldSettings {
    /// If this accepts the settings, every seed gives every chunk.
    pub fn check(&self) -> Result<()> {
        Country::new(self, 0).map(drop)
    }

    /// The towns whose rectangles have a cell in `area`, row by row. It generates neither them nor any chunk. Fails if
    /// the settings are refused, or if `area` is too large or leaves the world.
    pub fn towns_in(&self, seed: i64, area: Rect) -> Result<Vec<WorldTown>> {
        let country = self.cache.country(self, seed)?;
        let (Rect { x, y, width, height }, most) = (area, MOST_SPACINGS_LISTED * self.town_spacing);
        if width.min(height) < 0 || width.max(height) > most {
            return Err(Error::new(format!(
                "area is {width}×{height} cells, but each side must be from 0 to {most}, which is \
                 {MOST_SPACINGS_LISTED} times town_spacing. Ask for it in parts."
            )));
        }
        if [x, y].iter().any(|&at| i64::from(at).abs() > WORLD_LIMIT + i64::from(most)) {
            return Err(Error::new(format!(
                "area begins at cell ({x}, {y}), but the world ends {WORLD_LIMIT} cells from the origin. Ask for a \
                 nearer area."
            )));
        }
        Ok(country.towns_in(area))
    }

    pub(super) fn check_values(&self) -> Result<()> {
        check_range("chunk_size", self.chunk_size, CHUNK_SIZES)?;
        check_range("town_spacing", self.town_spacing, TOWN_SPACINGS)?;
        check_ratio("farmland_ratio", self.farmland)?;
        check_ratio("road_winding", self.road_winding)?;
        check_landmarks(&self.landmarks)?;
        self.terrain.iter().try_for_each(check_terrain).map_err(|error| error.within("terrain"))?;
        if self.towns.len() > MOST_TOWN_DESIGNS {
            let count = self.towns.len();
            return Err(Error::new(format!(
                "town_generators has {count} entries, but may have at most {MOST_TOWN_DESIGNS}. Remove some."
            )));
        }
        for (index, city) in self.towns.iter().enumerate() {
            self.check_town(city).map_err(|error| error.within(format_args!("town_generators[{index}]")))?;
        }
        match [true, false].map(|is_built| self.towns.iter().position(|city| city.town.is_some() == is_built)) {
            [Some(built), Some(bare)] => Err(Error::new(format!(
                "town_generators[{built}] has buildings and town_generators[{bare}] has none, but one chunk may hold \
                 both towns. Give buildings to all of them, or to none."
            ))),
            _ => Ok(()),
        }
    }

    fn check_town(&self, city: &CitySettings) -> Result<()> {
        let unfit = [
            ("maze", city.maze.is_some(), "its walls would part the roads between the towns"),
            ("site_mask", city.site.mask.is_some(), "the world gives each town an outline of its own"),
            ("terrain", city.site.terrain.is_some(), "the towns stand on the world's terrain"),
            ("reserved_areas", !city.site.reserved_areas.is_empty(), "they are places in one finite city"),
        ];
        if let Some((name, _, reason)) = unfit.into_iter().find(|&(_, is_set, _)| is_set) {
            return Err(Error::new(format!("{name} cannot be used in a world: {reason}. Clear it.")));
        }
        city.check_values()?;
        if city.has_plots() {
            city.pack_plots(None, 1, &settlement::sure_land(city))?;
        }
        let (Size { width, height }, spacing) = (city.size, self.town_spacing);
        let room = Lattice::new(spacing).room();
        for (name, side) in [("city_width", width), ("city_height", height)] {
            if side < LEAST_TOWN_SIDE {
                return Err(Error::new(format!(
                    "{name} is {side}, but a town of a world needs at least {LEAST_TOWN_SIDE} cells. Raise it."
                )));
            }
            if side > room {
                let enough = TOWN_SPACINGS.into_iter().find(|&it| Lattice::new(it).room() >= width.max(height));
                let way_out = enough.map(|it| format!(", or raise town_spacing to {it}")).unwrap_or_default();
                return Err(Error::new(format!(
                    "{name} is {side}, but a town_spacing of {spacing} has room for {room}. Lower {name}{way_out}."
                )));
            }
        }
        let types = city.town.iter().flat_map(|town| &town.types);
        match types.enumerate().find(|(_, it)| it.min_size.width.max(it.min_size.height) > self.chunk_size) {
            None => Ok(()),
            Some((index, kind)) => Err(Error::new(format!(
                "buildings.types[{index}] (\"{}\").min_size is more than the chunk_size of {}, but a building stands in \
                 one chunk. Lower min_size, or raise chunk_size.",
                kind.name, self.chunk_size
            ))),
        }
    }
}

fn check_terrain(terrain: &TerrainSettings) -> Result<()> {
    if terrain.fill == Fill::Regions {
        return Err(Error::new(
            "fill_mode is FILL_REGIONS, whose regions are shared out over one map, but a world has no end. Use \
             FILL_NOISE.",
        ));
    }
    terrain.fill_only().check_endless()?;
    if terrain.types.iter().any(|it| it.kind.buildable) {
        return Ok(());
    }
    Err(Error::new("terrain_types has no buildable type, so the towns have no land to stand on. Make one buildable."))
}
