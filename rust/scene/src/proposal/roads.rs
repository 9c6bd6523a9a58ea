//! Chooses the roads: a TileSet's terrains first, then what is named as a road, then what looks like one.

use super::bitmap::Color;
use super::names::{CROSSROADS, STRAIGHT, T_JUNCTION};
use super::paving::Paving;
use super::top_view::{TopView, edge};
use super::{Clues, Look, Meaning, Proposal, cheapest};
use crate::theme::{STREET, Turn};
use std::collections::{BTreeMap, BTreeSet};

/// Of the 47, all but the road that has no neighbour.
const MASKS_IN_CITIES: usize = 46;
/// Below this, a picture does not show where its road leaves.
const LEAST_CONTRAST: f32 = 0.03;

/// A mask after none, one, two and three quarter turns clockwise.
pub fn turns_of(mask: u8) -> [u8; 4] {
    Turn::QUARTERS.map(|turn| turn.mask(mask))
}

/// Returns the colour beside the streets, if it can be seen.
pub(super) fn add(clues: &[Clues], proposal: &mut Proposal) -> Option<Color> {
    add_terrains(clues, proposal);
    let named_verge = add_named(clues, proposal);
    let is_free = |(index, clue): &(usize, &Clues)| {
        proposal.guesses[*index].is_none() && (clue.hints.says_nothing() || clue.hints.road == Some(STREET))
    };
    let free = clues.iter().enumerate().filter(is_free);
    let paving = Paving::find(&Vec::from_iter(free.filter_map(|(index, clue)| Some((index, clue.view.as_ref()?)))));
    if let Some(paving) = &paving {
        for &(index, mask, misfit) in &paving.roads {
            proposal.guesses[index] = Some((Meaning::Road { name: STREET, mask }, misfit));
        }
        if !has_road(proposal, STREET) {
            add_best(&paving.roads, proposal);
        }
    }
    named_verge.or(paving.map(|paving| paving.verge))
}

fn has_road(proposal: &Proposal, wanted: &str) -> bool {
    proposal.pieces.iter().any(|(_, meaning)| matches!(meaning, Meaning::Road { name, .. } if *name == wanted))
}

fn add_terrains(clues: &[Clues], proposal: &mut Proposal) {
    let terrains = clues.iter().enumerate().filter_map(|(index, clue)| match clue.candidate.look {
        Look::Terrain { tile_count } => Some((index, clue.hints, tile_count)),
        _ => None,
    });
    let mut roads = Vec::from_iter(terrains.clone().filter_map(|(index, hints, _)| Some((index, hints.road?))));
    if roads.iter().all(|road| road.1 != STREET) {
        // A set with paths and no streets has its paths for streets.
        let others =
            terrains.filter(|(_, hints, tiles)| hints.road == Some("trail") || hints.says_nothing() && *tiles > 1);
        let best = cheapest(others, |(_, hints, tiles)| hints.road.map_or(-(*tiles as f32), |_| f32::MIN));
        roads.extend(best.map(|(index, ..)| (index, STREET)));
    }
    for (index, name) in roads {
        proposal.guesses[index] = Some((Meaning::Road { name, mask: 0 }, 0.0));
        if !has_road(proposal, name) {
            proposal.pieces.push((index, Meaning::Road { name, mask: 0 }));
        }
    }
}

fn add_named(clues: &[Clues], proposal: &mut Proposal) -> Option<Color> {
    let named = clues.iter().enumerate().filter(|(_, clue)| !matches!(clue.candidate.look, Look::Terrain { .. }));
    let named = Vec::from_iter(named.filter_map(|(index, clue)| Some((index, clue, clue.hints.road?))));
    let has_crossroads = named.iter().any(|(_, it, _)| it.hints.mask == Some(CROSSROADS) && !it.hints.is_any_junction);
    let has_shapes = |kind| named.iter().any(|(_, clue, name)| *name == kind && clue.hints.mask.is_some());
    let trails_are_streets = !has_shapes(STREET);
    let mut shapes: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for &(index, clue, name) in &named {
        // Beside `road_bend`, a plain `road` is the straight one. Among `road_001` and its kin, the look must tell.
        let is_straight = name != STREET || has_shapes(STREET) && clue.hints.extra_words == 0;
        let masks = match clue.hints.mask.or(is_straight.then_some(STRAIGHT)) {
            None => continue,
            Some(_) if clue.hints.is_any_junction && has_crossroads => {
                [&turns_of(T_JUNCTION)[..], &[CROSSROADS]].concat()
            }
            Some(_) if clue.hints.is_any_junction => [&[CROSSROADS], &turns_of(T_JUNCTION)[..]].concat(),
            Some(mask) => turns_of(mask).to_vec(),
        };
        let (mask, misfit) = clue.view.as_ref().and_then(|view| as_drawn(view, &masks)).unwrap_or((masks[0], 0.0));
        let name = if name == "trail" && trails_are_streets && clue.hints.mask.is_some() { STREET } else { name };
        // Art without a view has another size than the cell, as a wide curve does.
        let cost = clue.hints.extra_words as f32 + if clue.view.is_some() { 0.0 } else { 100.0 };
        // Bridges that are only numbered may be of any shape, so the straightest is used alone.
        let cost = if clue.hints.mask.is_some() { cost } else { cost + misfit.max(-1.0) / 2.0 + 0.5 };
        proposal.guesses[index] = Some((Meaning::Road { name, mask }, cost));
        shapes.entry((name, turns_of(mask).into_iter().min())).or_default().push((index, mask, cost));
    }
    shapes.retain(|(name, _), _| !has_road(proposal, name));
    let mut verge = None;
    for ((name, _), roads) in shapes {
        let least = roads.iter().map(|road| road.2).fold(f32::MAX, f32::min);
        for (index, mask, _) in roads.into_iter().filter(|road| road.2 == least) {
            proposal.pieces.push((index, Meaning::Road { name, mask }));
            let view = clues[index].view.as_ref().filter(|_| name == STREET);
            verge = verge.or(view.zip(edge(0).next()).map(|(view, corner)| view.colors[corner]));
        }
    }
    verge
}

/// The first of `masks` that agrees best with the view, and a cost that is below 0 if it agrees at all.
fn as_drawn(view: &TopView, masks: &[u8]) -> Option<(u8, f32)> {
    let contrasts = [0, 1, 2, 3].map(|side| view.contrast(side));
    let most = contrasts.into_iter().reduce(f32::max).filter(|&most| most > LEAST_CONTRAST)?;
    let cost = |mask: u8| {
        let against = |side: usize| (most / 2.0 - contrasts[side]) * if mask >> side & 1 == 1 { 0.5 } else { -0.5 };
        (0..4).map(against).sum()
    };
    cheapest(masks.iter().map(|&mask| (mask, cost(mask))), |(_, cost)| *cost)
}

/// Tiles with paved corners are left out unless they are complete, since a theme with one is asked for all.
fn add_best(roads: &[(usize, u8, f32)], proposal: &mut Proposal) {
    let masks = BTreeSet::from_iter(roads.iter().map(|road| road.1));
    let is_complete = BTreeSet::from_iter(masks.iter().flat_map(|&mask| turns_of(mask))).len() == MASKS_IN_CITIES;
    for &mask in masks.iter().filter(|&&mask| is_complete || mask <= CROSSROADS) {
        let best = cheapest(roads.iter().filter(|road| road.1 == mask), |road| road.2);
        proposal.pieces.extend(best.map(|road| (road.0, Meaning::Road { name: STREET, mask })));
    }
}
