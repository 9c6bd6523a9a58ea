//! What a terrain map is made from, and which settings are refused.

use super::plots::Plots;
use crate::error::{Error, Result, check_range, check_ratio, check_weight};
use crate::generate::landmarks::{LandmarkPlacement, LandmarkType, check_landmarks};
use crate::grid::{MAX_SIDE, Side, Size};
use crate::layout::terrain::{NO_TERRAIN, TerrainKind};
use crate::names::{check_name_length, is_blank, same_name};
use std::ops::RangeInclusive;

pub const SIDES: RangeInclusive<i32> = 3..=MAX_SIDE;
pub const NOISE_OCTAVES: RangeInclusive<i32> = 1..=8;
pub const REGION_SIZES: RangeInclusive<i32> = 4..=MAX_SIDE;
pub const MIN_REGIONS: RangeInclusive<i32> = 0..=64;

/// Paths keep this far from the map's edge, which leaves a strip of land inside the border.
pub(super) const PATH_INSET: i32 = 2;
/// Three lanes each way, the least in which a path can bend.
const LEAST_PATH_SIDE: i32 = 2 * PATH_INSET + 5;

/// The properties that pin the exits, in the order of [`Side::ALL`].
const EXIT_NAMES: [&str; 4] = ["exit_north", "exit_east", "exit_south", "exit_west"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fill {
    Weighted,
    Noise,
    Regions,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TerrainType {
    pub kind: TerrainKind,
    pub weight: f32,
    /// With [`Fill::Regions`], the least number of separate regions.
    pub min_regions: i32,
    /// The names of the types strewn over this one, which make it a hybrid.
    pub scatter_types: Vec<String>,
    pub scatter_ratio: f32,
}

impl TerrainType {
    /// Plain ground that can be walked and built on.
    pub fn new(name: &str, glyph: char, color: [u8; 4], weight: f32) -> Self {
        let kind = TerrainKind { name: name.into(), glyph, color, passable: true, buildable: true, nature: None };
        Self { kind, weight, min_regions: 0, scatter_types: Vec::new(), scatter_ratio: 0.2 }
    }

    /// The same, where one can neither walk nor build.
    pub fn solid(self) -> Self {
        Self { kind: TerrainKind { passable: false, buildable: false, ..self.kind }, ..self }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct TerrainSettings {
    pub size: Size,
    pub fill: Fill,
    pub types: Vec<TerrainType>,
    /// The size of the noise's largest features, in cells.
    pub noise_scale: f32,
    pub noise_octaves: i32,
    pub island_falloff: f32,
    pub region_size: i32,
    /// The name of the type on the outermost cells; empty for none.
    pub border_terrain: String,
    pub paths: bool,
    /// The name of the type beneath paths and round landmarks; empty keeps the fill.
    pub path_terrain: String,
    /// The pinned column or row of each exit, in the order of [`Side::ALL`].
    pub exits: [Option<i64>; 4],
    pub landmarks: Vec<LandmarkType>,
}

impl Default for TerrainSettings {
    fn default() -> Self {
        Self {
            size: Size::new(64, 64),
            fill: Fill::Weighted,
            types: vec![
                TerrainType::new("water", '~', [58, 124, 190, 255], 1.0).solid(),
                TerrainType::new("grass", '.', [116, 178, 92, 255], 3.0),
            ],
            noise_scale: 28.0,
            noise_octaves: 3,
            island_falloff: 0.0,
            region_size: 16,
            border_terrain: String::new(),
            paths: false,
            path_terrain: String::new(),
            exits: [None; 4],
            landmarks: Vec::new(),
        }
    }
}

/// The character of a `glyph` property.
pub fn check_glyph(text: &str) -> Result<char> {
    let mut characters = text.chars();
    match (characters.next(), characters.next()) {
        (Some(glyph), None) if !glyph.is_control() => Ok(glyph),
        _ => Err(Error::new(format!("glyph is {text:?}, but must be exactly one printable character."))),
    }
}

impl TerrainSettings {
    pub fn check(&self) -> Result<()> {
        check_range("map_width", self.size.width, SIDES)?;
        check_range("map_height", self.size.height, SIDES)?;
        self.check_types()?;
        check_range("noise_scale", self.noise_scale, 1.0..=MAX_SIDE as f32)?;
        check_range("noise_octaves", self.noise_octaves, NOISE_OCTAVES)?;
        check_ratio("island_falloff", self.island_falloff)?;
        check_range("region_size", self.region_size, REGION_SIZES)?;
        self.check_name("border_terrain is", &self.border_terrain)?;
        self.check_name("path_terrain is", &self.path_terrain)?;
        self.check_paths()?;
        self.check_landmarks()?;
        Plots::for_sites(self).check_room(self)
    }

    /// Also refuses what has no meaning in an endless world.
    pub fn check_endless(&self) -> Result<()> {
        self.check()?;
        if self.fill == Fill::Noise && self.island_falloff > 0.0 {
            return Err(Error::new(format!(
                "island_falloff is {}, but an endless world has no edge to sink towards. Set it to 0.",
                self.island_falloff
            )));
        }
        if self.fill == Fill::Regions && !self.has_border() {
            return Err(Error::new(
                "fill_mode is FILL_REGIONS, whose regions are shared out over one map and would be cut at every \
                 seam. Use FILL_NOISE, or set border_terrain to make each chunk a map of its own.",
            ));
        }
        match [0, 1].into_iter().find(|&side| self.paths && self.exits[side] != self.exits[side + 2]) {
            None => Ok(()),
            Some(side) => Err(Error::new(format!(
                "{} is {} and {} is {}, so a chunk's exit would miss its neighbour's. Give both one value, or -1.",
                EXIT_NAMES[side],
                self.exits[side].unwrap_or(-1),
                EXIT_NAMES[side + 2],
                self.exits[side + 2].unwrap_or(-1),
            ))),
        }
    }

    pub(super) fn has_border(&self) -> bool {
        !is_blank(&self.border_terrain)
    }

    /// The index of the first type called `name`. Nothing is called by the empty name.
    pub(super) fn type_named(&self, name: &str) -> Option<u8> {
        let index = self.types.iter().position(|terrain| !is_blank(name) && same_name(&terrain.kind.name, name))?;
        Some(index as u8)
    }

    /// Per type, the regions that the fill has to give it.
    pub(super) fn required_regions(&self) -> impl Iterator<Item = usize> + '_ {
        self.types.iter().map(|terrain| if self.fill == Fill::Regions { terrain.min_regions as usize } else { 0 })
    }

    /// The columns or rows at which the exit on `side` may lie.
    pub(super) fn exit_range(&self, side: Side) -> RangeInclusive<i32> {
        let length = if matches!(side, Side::North | Side::South) { self.size.width } else { self.size.height };
        PATH_INSET..=length - 1 - PATH_INSET
    }

    fn check_types(&self) -> Result<()> {
        let count = self.types.len();
        if count == 0 {
            return Err(Error::new("terrain_types is empty. Add at least one CityTerrainType."));
        }
        if count > usize::from(NO_TERRAIN) {
            return Err(Error::new(format!("terrain_types has {count} entries, but may have at most {NO_TERRAIN}.")));
        }
        for (index, terrain) in self.types.iter().enumerate() {
            self.check_type(terrain).map_err(|error| error.within(format!("terrain_types[{index}]")))?;
        }
        if self.types.iter().all(|terrain| terrain.weight == 0.0) {
            return Err(Error::new("terrain_types all have a weight of 0. Give at least one a positive weight."));
        }
        Ok(())
    }

    fn check_type(&self, terrain: &TerrainType) -> Result<()> {
        check_name_length("name", &terrain.kind.name)?;
        check_weight("weight", terrain.weight)?;
        check_range("min_regions", terrain.min_regions, MIN_REGIONS)?;
        if self.fill == Fill::Regions && terrain.min_regions > 1 && self.types.len() == 1 {
            return Err(Error::new(format!(
                "min_regions is {}, but there is no other type to lie between the regions. Add one.",
                terrain.min_regions
            )));
        }
        check_ratio("scatter_ratio", terrain.scatter_ratio)?;
        terrain.scatter_types.iter().try_for_each(|name| self.check_name("scatter_types holds", name))
    }

    fn check_name(&self, subject: &str, name: &str) -> Result<()> {
        if is_blank(name) || self.type_named(name).is_some() {
            return Ok(());
        }
        let names: Vec<_> = self.types.iter().map(|terrain| &terrain.kind.name).collect();
        Err(Error::new(format!("{subject} {name:?}, but no terrain type has that name. Use one of {names:?}.")))
    }

    fn check_paths(&self) -> Result<()> {
        if !self.paths {
            return Ok(());
        }
        for (name, cells) in [("map_width", self.size.width), ("map_height", self.size.height)] {
            if cells < LEAST_PATH_SIDE {
                return Err(Error::new(format!(
                    "{name} is {cells}, but paths need at least {LEAST_PATH_SIDE} cells. Raise it, or turn off \
                     paths_enabled."
                )));
            }
        }
        for ((side, pin), name) in Side::ALL.into_iter().zip(self.exits).zip(EXIT_NAMES) {
            let range = self.exit_range(side);
            if let Some(pin) = pin.filter(|&pin| !i32::try_from(pin).is_ok_and(|pin| range.contains(&pin))) {
                let (least, most) = range.into_inner();
                return Err(Error::new(format!("{name} is {pin}, but must be from {least} to {most}, or -1 for any.")));
            }
        }
        Ok(())
    }

    fn check_landmarks(&self) -> Result<()> {
        check_landmarks(&self.landmarks)?;
        for (index, it) in self.landmarks.iter().enumerate() {
            let unfit = [
                ("placement", it.fixed_cell().is_some() || it.placement == LandmarkPlacement::Shore),
                ("spacing", it.spacing > 0),
                ("rotates", it.rotates),
            ];
            if let Some((name, _)) = unfit.into_iter().find(|&(_, is_set)| is_set) {
                return Err(Error::new(format!(
                    "landmarks[{index}].{name} has a value that only a city or a country can use: a terrain map puts its \
                     landmarks in a grid, facing south. Reset {name}."
                )));
            }
        }
        Ok(())
    }
}
