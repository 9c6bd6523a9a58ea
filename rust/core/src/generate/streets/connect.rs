//! Makes one network of streets that a coast has cut apart.

use super::links::link;
use super::squares::break_squares;
use crate::error::Result;
use crate::generate::site::{Land, access_roads, joined_to, surroundings};
use crate::generate::streets::{Backbone, StreetSettings};
use crate::grid::{BitGrid, Point, Regions};

/// A scrap of street with fewer cells is not worth a road of its own to reach it.
const SMALLEST_PART: u32 = 12;

/// A new link can make a square whose undoing cuts another road, which the next round links elsewhere.
const LINKING_ROUNDS: usize = 12;

pub struct Network {
    pub roads: BitGrid,
    /// The roads that thinning must leave.
    pub backbone: BitGrid,
    /// Where there may be blocks.
    pub city: BitGrid,
}

/// Adds the fewest bridges that join the land, to any that are `built` already.
pub fn connect(network: Network, land: &Land, settings: &StreetSettings, built: Option<&BitGrid>) -> Result<Network> {
    let Network { roads, backbone, mut city } = network;
    let mut gates = BitGrid::new(roads.size());
    land.gates.iter().for_each(|&gate| gates.set(gate, true));
    let given = built.map_or_else(|| gates.clone(), |built| built.or(&gates));
    let mut backbone = backbone.or(&given).or(&bridges(land, &given));
    let mut roads = roads.or(&backbone);
    if settings.backbone == Backbone::Ring {
        // Whole districts are far quicker to label than their streets, and their rings reach all of those.
        let districts = city.or(&backbone);
        link(&Regions::new(&districts), &land.masses.without(&districts), None, &mut roads);
    }

    let worth = |cell| u8::from(backbone.get(cell)) + 2 * u8::from(gates.get(cell));
    let worth = (!settings.allow_double_roads).then_some(&worth);
    let mut joined = join_parts(roads.clone(), None, land, &backbone, worth);
    if !land.reserved_areas.iter().all(|&area| surroundings(area).any(|cell| joined.get(cell))) {
        // Undoing a square has cost an area its road. Roads that are never undone take its place.
        let access = access_roads(&land.open_part(), &land.reserved_areas)?;
        joined = join_parts(roads.or(&access), Some(&access), land, &backbone, worth);
    } else if land.reserved_areas.is_empty() && gates.without(&joined).any() {
        // The gate of a town in a country is its centre, for which no other cell can stand in.
        joined = join_parts(roads.or(&gates), Some(&gates), land, &backbone, worth);
    }
    let roads = joined;
    for &area in &land.reserved_areas {
        let gate = surroundings(area).filter(|&cell| roads.get(cell)).max_by_key(|&cell| backbone.get(cell));
        gate.into_iter().for_each(|gate| backbone.set(gate, true));
    }
    if settings.backbone == Backbone::Ring {
        // Where the ring lost a corner, that cell now lies outside it.
        city = city.and(&land.inland.or(&roads));
    }
    let backbone = backbone.or(&city.inverted()).and(&roads);
    Ok(Network { roads, backbone, city })
}

/// Links the parts of `roads` into one network, which holds all of `access`. If `worth` is given, which rates the cells,
/// it has no 2×2 square.
fn join_parts(
    mut roads: BitGrid,
    access: Option<&BitGrid>,
    land: &Land,
    backbone: &BitGrid,
    worth: Option<&impl Fn(Point) -> u8>,
) -> BitGrid {
    let mut closed = land.reserved.clone();
    for round in 0..=LINKING_ROUNDS {
        if let Some(worth) = worth {
            let is_kept = |cell| access.is_some_and(|access| access.get(cell));
            break_squares(&mut roads, is_kept, worth).into_iter().for_each(|cut| closed.set(cut, true));
        }
        let mut parts = Regions::new(&roads);
        if round == 0
            && access.is_none()
            && let Some(kept) = without_scraps(&parts, backbone)
        {
            roads = kept;
            parts = Regions::new(&roads);
        }
        if parts.count() <= 1 {
            break;
        }
        let largest = largest(&parts);
        if round == LINKING_ROUNDS {
            // Whatever happened before, this leaves one network.
            return access.map_or_else(|| parts.select(|part| Some(part) == largest), |it| joined_to(&roads, it));
        }
        // The first rounds stay on land. A neck that a cut has closed needs a way round by water.
        let reach = if round < 2 { land.masses.without(&closed) } else { closed.inverted() };
        link(&parts, &reach.without(&roads), largest, &mut roads);
    }
    roads
}

/// The shortest bridges that join the land masses and the `given` roads, with a cell of land at each end.
fn bridges(land: &Land, given: &BitGrid) -> BitGrid {
    let shores = land.masses.or(given);
    let mut bridges = BitGrid::new(shores.size());
    let open = shores.or(&land.reserved).inverted();
    // Islets stay empty, unless one bars the only way.
    if !link(&Regions::new(&shores), &open.without(&land.ground), None, &mut bridges) {
        link(&Regions::new(&shores.or(&bridges)), &open.without(&bridges), None, &mut bridges);
    }
    bridges
}

/// `None` if there are no scraps.
fn without_scraps(parts: &Regions, backbone: &BitGrid) -> Option<BitGrid> {
    if parts.count() <= 1 {
        return None;
    }
    let mut areas = parts.areas();
    if areas.iter().any(|&area| area < SMALLEST_PART) {
        backbone.cells().filter_map(|cell| parts.at(cell)).for_each(|part| areas[part as usize] = u32::MAX);
    }
    let least = areas.iter().copied().max().unwrap_or(0).min(SMALLEST_PART);
    areas.iter().any(|&area| area < least).then(|| parts.select(|part| areas[part as usize] >= least))
}

fn largest(parts: &Regions) -> Option<u32> {
    (0..).zip(parts.areas()).max_by_key(|&(_, area)| area).map(|(part, _)| part)
}
