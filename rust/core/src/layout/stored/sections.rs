//! Which layer goes into which section.
//!
//! A layer that is absent or empty has no section. A new layer therefore gets a new tag, and changes
//! neither the bytes nor the hash of a layout without it.

use super::envelope::Envelope;
use super::{damaged, newer};
use crate::error::Result;
use crate::grid::{BitGrid, Point, Size};
use crate::layout::landmarks::{Plot, Route};
use crate::layout::terrain::{Nature, TerrainLayer};
use crate::layout::town::{Rules, Town};
use crate::layout::{Layers, RoadStyle};
use postcard::de_flavors::{Flavor, Slice};
use serde::Serialize;
use serde::de::DeserializeOwned;

const ROADS: u8 = 1;
const TERRAIN_CELLS: u8 = 2;
const PASSABLE: u8 = 3;
const ROAD_STYLE: u8 = 4;
const CHUNK: u8 = 5;
const CROSSINGS: u8 = 6;
const TERRAIN: u8 = 7;
const ROUTE: u8 = 8;
const TOWN: u8 = 9;
const MAZE: u8 = 10;
const ROAD_CLASSES: u8 = 11;
const DIAGONALS: u8 = 12;
const PLAZAS: u8 = 13;
const HEIGHTS: u8 = 14;
const NATURES: u8 = 15;
const PLOTS: u8 = 16;
const GROUNDS: u8 = 17;
const TOWN_RULES: u8 = 18;
const WALL_LINE: u8 = 19;

/// Room in each section for what does not grow with the map, such as names.
const FIXED_BYTES: usize = 1 << 20;

/// An empty name is one stored byte but takes 24 in memory, so names are counted as well as bytes.
const MOST_NAMES: usize = 1 << 20;

/// The most bytes that a section may hold for a map of this size; `None` for an unknown tag.
pub fn byte_limit(tag: u8, size: Size) -> Option<usize> {
    let per_cell = match tag {
        ROAD_STYLE | CHUNK | NATURES | TOWN_RULES => 0,
        ROADS | TERRAIN_CELLS | PASSABLE | TERRAIN => 1,
        ROAD_CLASSES | DIAGONALS | PLAZAS | GROUNDS | WALL_LINE => 1,
        CROSSINGS | ROUTE | HEIGHTS | PLOTS => 6,
        MAZE => 12,
        TOWN => 48,
        _ => return None,
    };
    Some(FIXED_BYTES + per_cell * size.area())
}

/// Calls `emit(tag, content)` for each section, in order.
pub fn write(layers: &Layers, mut emit: impl FnMut(u8, Vec<u8>)) {
    // No `..`, so that a new layer does not compile until it is stored.
    let Layers {
        seed: _,
        origin,
        roads,
        blocks,
        passable,
        road_style,
        roads_beyond,
        crossings,
        terrain,
        route,
        town,
        maze,
        planned_classes,
        diagonals,
        plazas,
        heights,
        grounds,
        wall_line,
    } = layers;
    let mut add = |tag, content: Option<Vec<u8>>| content.into_iter().for_each(|content| emit(tag, content));
    add(ROADS, Some(encode(roads)));
    // Stored as their differences from the roads, which in a plain city are empty.
    add(TERRAIN_CELLS, Some(swap_blocks_and_terrain(roads, blocks)).filter(BitGrid::any).as_ref().map(encode));
    add(PASSABLE, Some(difference(roads, passable)).filter(BitGrid::any).as_ref().map(encode));
    add(ROAD_STYLE, (*road_style != RoadStyle::Street).then(|| encode(road_style)));
    add(CHUNK, (*origin != Point::ZERO || !roads_beyond.is_empty()).then(|| encode(&(origin, roads_beyond))));
    add(CROSSINGS, (!crossings.is_empty()).then(|| encode(crossings)));
    add(TERRAIN, terrain.as_ref().map(encode));
    add(ROUTE, route.as_ref().map(encode));
    add(TOWN, town.as_ref().map(encode));
    add(MAZE, maze.as_ref().map(encode));
    add(ROAD_CLASSES, planned_classes.as_ref().map(encode));
    add(DIAGONALS, diagonals.as_ref().map(encode));
    add(PLAZAS, plazas.as_ref().map(encode));
    add(HEIGHTS, heights.as_ref().map(encode));
    let kinds = terrain.as_ref().map_or(&[][..], |terrain| &terrain.kinds);
    let has_surprise = kinds.iter().any(|kind| kind.nature() != kind.guessed_nature());
    add(NATURES, has_surprise.then(|| encode(&Vec::from_iter(kinds.iter().map(|kind| kind.nature())))));
    let plots = Vec::from_iter(layers.landmarks().iter().map(|landmark| landmark.plot));
    add(PLOTS, plots.iter().any(Option::is_some).then(|| encode(&plots)));
    add(GROUNDS, grounds.as_ref().map(encode));
    add(TOWN_RULES, town.as_ref().map(|town| &town.rules).filter(|&rules| *rules != Rules::default()).map(encode));
    add(WALL_LINE, wall_line.as_ref().map(encode));
}

pub fn read(envelope: &Envelope) -> Result<Layers> {
    check_lengths(envelope)?;
    let grid = |tag| match decode::<BitGrid>(envelope, tag)? {
        Some(grid) if grid.size() != envelope.size => {
            Err(damaged(format!("section {tag} has another size than the map")))
        }
        Some(grid) => Ok(grid),
        None if tag == ROADS => Err(damaged("it has no roads section")),
        None => Ok(BitGrid::new(envelope.size)),
    };
    let (roads, rules) = (grid(ROADS)?, decode(envelope, TOWN_RULES)?.unwrap_or_default());
    let (origin, roads_beyond) = decode(envelope, CHUNK)?.unwrap_or_default();
    Ok(Layers {
        seed: envelope.seed,
        origin,
        blocks: swap_blocks_and_terrain(&roads, &grid(TERRAIN_CELLS)?),
        passable: difference(&roads, &grid(PASSABLE)?),
        roads,
        road_style: decode(envelope, ROAD_STYLE)?.unwrap_or(RoadStyle::Street),
        roads_beyond,
        crossings: decode(envelope, CROSSINGS)?.unwrap_or_default(),
        terrain: read_terrain(envelope)?,
        route: read_route(envelope)?,
        town: decode::<Town>(envelope, TOWN)?.map(|town| Town { rules, ..town }),
        grounds: decode(envelope, GROUNDS)?,
        wall_line: Some(grid(WALL_LINE)?),
        maze: decode(envelope, MAZE)?,
        planned_classes: decode(envelope, ROAD_CLASSES)?,
        diagonals: decode(envelope, DIAGONALS)?,
        plazas: decode(envelope, PLAZAS)?,
        heights: decode(envelope, HEIGHTS)?,
    })
}

fn read_terrain(envelope: &Envelope) -> Result<Option<TerrainLayer>> {
    let mut terrain: Option<TerrainLayer> = decode(envelope, TERRAIN)?;
    if let Some(natures) = decode::<Vec<Nature>>(envelope, NATURES)? {
        let kinds = terrain.as_mut().map(|terrain| &mut terrain.kinds).filter(|kinds| kinds.len() == natures.len());
        let kinds = kinds.ok_or_else(|| damaged(format!("section {NATURES} does not match the types of terrain")))?;
        kinds.iter_mut().zip(natures).for_each(|(kind, nature)| kind.nature = Some(nature));
    }
    Ok(terrain)
}

fn read_route(envelope: &Envelope) -> Result<Option<Route>> {
    let mut route: Option<Route> = decode(envelope, ROUTE)?;
    if let Some(plots) = decode::<Vec<Option<Plot>>>(envelope, PLOTS)? {
        let landmarks = route.as_mut().map(|route| &mut route.landmarks).filter(|all| all.len() == plots.len());
        let landmarks = landmarks.ok_or_else(|| damaged(format!("section {PLOTS} does not match the landmarks")))?;
        landmarks.iter_mut().zip(plots).for_each(|(landmark, plot)| landmark.plot = plot);
    }
    Ok(route)
}

fn check_lengths(Envelope { size, sections, .. }: &Envelope) -> Result<()> {
    for section in sections {
        let (tag, length) = (section.tag, section.length);
        let limit = byte_limit(tag, *size).ok_or_else(|| newer(format!("it has the unknown section {tag}")))?;
        if length > limit {
            let Size { width, height } = size;
            return Err(damaged(format!(
                "section {tag} claims {length} bytes, but holds at most {limit} in a map of {width}×{height}"
            )));
        }
    }
    Ok(())
}

/// Off the road a cell is one or the other, so each follows from the other.
fn swap_blocks_and_terrain(roads: &BitGrid, cells: &BitGrid) -> BitGrid {
    roads.combine(cells, |road, cell| !(road | cell))
}

fn difference(a: &BitGrid, b: &BitGrid) -> BitGrid {
    a.combine(b, |a, b| a ^ b)
}

fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::serialize_with_flavor(value, ShortWrites(Vec::new())).expect("a Vec accepts any bytes")
}

/// Nearly every number has one or two bytes, for which postcard's own `Vec` would call `memcpy`.
struct ShortWrites(Vec<u8>);

impl postcard::ser_flavors::Flavor for ShortWrites {
    type Output = Vec<u8>;

    #[inline(always)]
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        match *bytes {
            [only] => self.0.push(only),
            [low, high] => self.0.extend([low, high]),
            _ => self.0.extend_from_slice(bytes),
        }
        Ok(())
    }

    #[inline(always)]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.0.push(byte);
        Ok(())
    }

    fn finalize(self) -> postcard::Result<Vec<u8>> {
        Ok(self.0)
    }
}

fn decode<T: DeserializeOwned>(envelope: &Envelope, tag: u8) -> Result<Option<T>> {
    let Some(section) = envelope.sections.iter().find(|section| section.tag == tag) else { return Ok(None) };
    let content = section.content()?;
    let mut reader = postcard::Deserializer::from_flavor(FewNames { bytes: Slice::new(&content), left: MOST_NAMES });
    match (T::deserialize(&mut reader), reader.finalize()) {
        (Ok(value), Ok([])) => Ok(Some(value)),
        _ => Err(damaged(format!("section {tag} cannot be read"))),
    }
}

/// Hands postcard its bytes, and fails after a number of strings, which are all it takes as slices.
struct FewNames<'a> {
    bytes: Slice<'a>,
    left: usize,
}

impl<'a> Flavor<'a> for FewNames<'a> {
    type Remainder = &'a [u8];
    type Source = &'a [u8];

    #[inline]
    fn pop(&mut self) -> postcard::Result<u8> {
        self.bytes.pop()
    }

    fn size_hint(&self) -> Option<usize> {
        self.bytes.size_hint()
    }

    fn try_take_n(&mut self, count: usize) -> postcard::Result<&'a [u8]> {
        self.left = self.left.checked_sub(1).ok_or(postcard::Error::DeserializeBadEncoding)?;
        self.bytes.try_take_n(count)
    }

    fn finalize(self) -> postcard::Result<&'a [u8]> {
        self.bytes.finalize()
    }
}
