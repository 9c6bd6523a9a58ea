//! Finds the land for one seed. Land that follows the seed is never refused for what one seed makes of it.

use super::access::{access_roads, open_parts};
use super::land::{Land, Source, no_room, reserved_cells};
use super::{Site, SiteSettings};
use crate::error::Result;
use crate::generate::terrain::{TerrainSettings, TerrainType};
use crate::grid::rng::{Key, Stage};
use crate::grid::{BitGrid, Point, Size};
use crate::layout::terrain::TerrainLayer;
use crate::names::same_name;

impl SiteSettings {
    /// Refuses the site unless every seed gives a city on it.
    pub(crate) fn check_land(&self, size: Size, single_roads: bool) -> Result<()> {
        let open_parts = match self.is_fixed() {
            true => self.survey(size, 0)?.land.iter().map(Land::open_part).collect(),
            false => self.parts_for_any_terrain(size)?,
        };
        let needs_access = single_roads && !self.reserved_areas.is_empty();
        open_parts
            .iter()
            .filter(|_| needs_access)
            .try_for_each(|open| access_roads(open, &self.reserved_areas).map(drop))
    }

    pub(crate) fn survey(&self, size: Size, seed: i64) -> Result<Site> {
        let terrain_seed = self.terrain_seed.unwrap_or((Key::new(seed, Stage::Terrain).bits() >> 11) as i64);
        let terrain = self
            .terrain_at(size)
            .map(|terrain| terrain.ground(terrain_seed))
            .transpose()
            .map_err(|error| error.within("terrain"))?;
        let masked = self.mask.as_ref().map(|mask| mask.scaled_to(size));
        let buildable = terrain.as_ref().map(|terrain| terrain.select(size, |kind| kind.buildable));
        let flooded = masked.as_ref().map(BitGrid::inverted);
        let mut site = Site { land: None, terrain, flooded, banks: None, warnings: Vec::new() };
        let (dry, source) = match (masked, buildable) {
            (None, None) if self.reserved_areas.is_empty() => return Ok(site),
            (None, None) => (BitGrid::filled(size), Source::Rectangle),
            (Some(masked), None) => (masked, Source::Mask),
            (None, Some(buildable)) => (buildable, Source::Terrain),
            (Some(masked), Some(buildable)) => (masked.and(&buildable), Source::MaskAndTerrain),
        };
        if !self.reserved_areas.is_empty() || dry.count() < size.area() {
            site.land = Some(match Land::new(&dry, &self.reserved_areas, source) {
                Err(_) if !self.is_fixed() => self.make_do_with(&dry, &mut site)?,
                land => land?,
            });
        }
        Ok(site)
    }

    /// Whether the land is the same for every seed of the city.
    fn is_fixed(&self) -> bool {
        self.terrain.is_none() || self.terrain_seed.is_some()
    }

    /// The cells that are land, or can be made land, with every seed.
    pub(crate) fn sure_land(&self, size: Size) -> BitGrid {
        self.masked(size).without(&reserved_cells(size, &self.reserved_areas))
    }

    fn masked(&self, size: Size) -> BitGrid {
        self.mask.as_ref().map_or_else(|| BitGrid::filled(size), |mask| mask.scaled_to(size))
    }

    /// The parts between the reserved areas that a city could take, if the terrain gave it land there.
    fn parts_for_any_terrain(&self, size: Size) -> Result<Vec<BitGrid>> {
        if self.terrain.as_ref().and_then(first_buildable_type).is_none() {
            return Err(no_room(Source::Terrain));
        }
        let (masked, reserved) = (self.masked(size), reserved_cells(size, &self.reserved_areas));
        let parts = open_parts(&reserved, &self.reserved_areas, &masked.without(&reserved).shrunk());
        if parts.is_empty() {
            // The mask and the areas are at fault without any terrain, and this names how.
            Land::new(&masked, &self.reserved_areas, Source::Mask)?;
        }
        Ok(parts)
    }

    /// For a seed whose terrain leaves no land, or land that the reserved areas cut apart.
    fn make_do_with(&self, dry: &BitGrid, site: &mut Site) -> Result<Land> {
        let (size, room) = (dry.size(), dry.shrunk());
        let parts = self.parts_for_any_terrain(size)?;
        let open = parts.iter().max_by_key(|part| part.shrunk().and(&room).count()).ok_or(no_room(Source::Mask))?;
        let mut ground = dry.and(open);
        if room.without(open).without(&reserved_cells(size, &self.reserved_areas)).any() {
            site.warnings
                .push("reserved_areas wall off some land, which stays empty. Leave a gap between them.".into());
        }
        if !ground.shrunk().any()
            && let Some((terrain, kind)) =
                site.terrain.as_mut().zip(self.terrain.as_ref().and_then(first_buildable_type))
        {
            ground = ground.or(&raise_island(terrain, kind, &self.masked(size).and(open)));
            site.warnings.push(
                "terrain leaves no land with this seed, so the city stands on an island of its own. Raise the weights \
                 of the buildable types."
                    .into(),
            );
        }
        Land::bridged(ground, &self.reserved_areas)
    }
}

/// The index of a buildable type that the fill can produce.
fn first_buildable_type(terrain: &TerrainSettings) -> Option<u8> {
    let is_scattered = |name: &str| terrain.types.iter().flat_map(|it| &it.scatter_types).any(|it| same_name(it, name));
    let occurs = |it: &TerrainType| it.weight > 0.0 || it.min_regions > 0 || is_scattered(&it.kind.name);
    terrain.types.iter().position(|it| it.kind.buildable && occurs(it)).map(|index| index as u8)
}

/// Turns a disc of the `allowed` cells, near the middle of the map, into terrain of this `kind`.
fn raise_island(terrain: &mut TerrainLayer, kind: u8, allowed: &BitGrid) -> BitGrid {
    let size = allowed.size();
    let middle = Point::new(size.width / 2, size.height / 2);
    let centre = allowed.shrunk().cells().min_by_key(|cell| cell.manhattan_distance(middle)).unwrap_or(middle);
    let radius = (size.width.min(size.height) / 4).max(2);
    let is_near = |cell: Point| (cell.x - centre.x).pow(2) + (cell.y - centre.y).pow(2) <= radius * radius;
    let island = BitGrid::from_fn(size, is_near).and(allowed);
    island.cells().for_each(|cell| terrain.cells[size.index(cell)] = kind);
    island
}
