//! Makes one network of streets that a coast has cut to pieces.

use super::land::{Land, surroundings, unreachable_area};
use super::links::link;
use super::squares::break_squares;
use crate::bits::BitGrid;
use crate::error::Result;
use crate::streets::{Backbone, StreetSettings};
use crate::views::Regions;

/// A piece of street with fewer cells is not worth a road of its own to reach it.
const SMALLEST_PIECE: u32 = 12;

/// A new link can make a square whose undoing cuts another road, which the next round links elsewhere.
const LINKING_ROUNDS: usize = 12;

pub struct Network {
    pub roads: BitGrid,
    /// The roads that thinning must leave.
    pub backbone: BitGrid,
    /// Where there may be blocks.
    pub city: BitGrid,
}

pub fn connect(network: Network, land: &Land, settings: &StreetSettings) -> Result<Network> {
    let Network { roads, backbone, mut city } = network;
    let mut gates = BitGrid::new(roads.size());
    land.gates.iter().for_each(|&gate| gates.set(gate, true));
    let mut backbone = backbone.or(&gates).or(&bridges(land, &gates));
    let mut roads = roads.or(&backbone);
    if settings.backbone == Backbone::Ring {
        // Whole districts are far quicker to label than their streets, and their rings reach all of those.
        let districts = city.or(&backbone);
        link(&Regions::new(&districts), &land.masses.without(&districts), None, &mut roads);
    }

    let mut closed = land.reserved.clone();
    for round in 0..=LINKING_ROUNDS {
        if !settings.allow_double_roads {
            let worth = |cell| u8::from(backbone.get(cell)) + 2 * u8::from(gates.get(cell));
            break_squares(&mut roads, worth).into_iter().for_each(|cut| closed.set(cut, true));
        }
        let mut pieces = Regions::new(&roads);
        if round == 0
            && let Some(kept) = without_scraps(&pieces, &backbone)
        {
            roads = kept;
            pieces = Regions::new(&roads);
        }
        if pieces.count() <= 1 {
            break;
        }
        let largest = largest(&pieces);
        if round == LINKING_ROUNDS {
            // Whatever happened before, this leaves one network.
            roads = pieces.select(|piece| Some(piece) == largest);
            break;
        }
        // The first rounds stay on land. A neck that a cut has closed needs a way round by water.
        let reach = if round < 2 { land.masses.without(&closed) } else { closed.inverted() };
        link(&pieces, &reach.without(&roads), largest, &mut roads);
    }

    for (index, &area) in land.reserved_areas.iter().enumerate() {
        let gate = surroundings(area).filter(|&cell| roads.get(cell)).max_by_key(|&cell| backbone.get(cell));
        backbone.set(gate.ok_or_else(|| unreachable_area(index, area))?, true);
    }
    if settings.backbone == Backbone::Ring {
        // Where the ring lost a corner, that cell now lies outside it.
        city = city.and(&land.inland.or(&roads));
    }
    let backbone = backbone.or(&city.inverted()).and(&roads);
    Ok(Network { roads, backbone, city })
}

/// The shortest bridges that join the land masses and gates, with a cell of land at each end.
fn bridges(land: &Land, gates: &BitGrid) -> BitGrid {
    let shores = land.masses.or(gates);
    let mut bridges = BitGrid::new(shores.size());
    let open = shores.or(&land.reserved).inverted();
    // Islets stay empty, unless one bars the only way.
    if !link(&Regions::new(&shores), &open.without(&land.ground), None, &mut bridges) {
        link(&Regions::new(&shores.or(&bridges)), &open.without(&bridges), None, &mut bridges);
    }
    bridges
}

/// `None` if there are no scraps.
fn without_scraps(pieces: &Regions, backbone: &BitGrid) -> Option<BitGrid> {
    if pieces.count() <= 1 {
        return None;
    }
    let mut areas = pieces.areas();
    if areas.iter().any(|&area| area < SMALLEST_PIECE) {
        backbone.cells().filter_map(|cell| pieces.at(cell)).for_each(|piece| areas[piece as usize] = u32::MAX);
    }
    let least = areas.iter().copied().max().unwrap_or(0).min(SMALLEST_PIECE);
    areas.iter().any(|&area| area < least).then(|| pieces.select(|piece| areas[piece as usize] >= least))
}

fn largest(pieces: &Regions) -> Option<u32> {
    (0..).zip(pieces.areas()).max_by_key(|&(_, area)| area).map(|(piece, _)| piece)
}

/// The cells of `roads` that are connected to `network`, which is one piece of them.
pub fn joined_to(roads: &BitGrid, network: &BitGrid) -> BitGrid {
    let pieces = Regions::new(roads);
    let main = network.cells().next().and_then(|cell| pieces.at(cell));
    pieces.select(|piece| Some(piece) == main)
}
