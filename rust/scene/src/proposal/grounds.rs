//! Chooses the grounds, by their names or else by their colour.

use super::bitmap::{Color, distance};
use super::{Clues, Look, Meaning, Proposal, cheapest};
use crate::theme::BLOCK;
use std::collections::BTreeSet;

const GRASS: &str = "grass";
/// A picture whose parts differ by more shows something on its ground.
const MOST_UNEVENNESS: f32 = 0.05;
/// A guess by colour loses to any name.
const COST_OF_NO_NAME: f32 = 50.0;

pub fn name_of_color([red, green, blue, _]: Color) -> Option<&'static str> {
    if blue > red + 0.2 && blue >= green {
        Some("water")
    } else if green > red + 0.08 && green > blue + 0.08 {
        Some(GRASS)
    } else {
        (red > 0.7 && red > blue + 0.2 && green > blue + 0.1).then_some("sand")
    }
}

pub(super) fn add(clues: &[Clues], verge: Option<Color>, proposal: &mut Proposal) {
    let (mut found, mut plain) = (Vec::new(), Vec::new());
    for (index, clue) in clues.iter().enumerate().filter(|(index, _)| proposal.guesses[*index].is_none()) {
        if let Some(name) = named(clue, proposal) {
            found.push((index, name, (clue.hints.extra_words + usize::from(clue.hints.prop.is_some())) as f32));
        } else if let Some(view) = clue.view.as_ref().filter(|_| clue.hints.says_nothing()) {
            let (color, unevenness) = view.evenness();
            if color[3] > 0.95 && unevenness < MOST_UNEVENNESS {
                let cost = COST_OF_NO_NAME + unevenness + view.rise;
                found.extend(name_of_color(color).map(|name| (index, name.to_owned(), cost)));
                plain.push((index, color, cost));
            }
        }
    }
    let best = |wanted: &str| cheapest(found.iter().filter(|it| it.1 == wanted), |it| it.2).map(|it| it.0);
    let names = BTreeSet::from_iter(found.iter().map(|it| it.1.as_str()));
    let mut chosen = Vec::from_iter(names.into_iter().filter_map(|name| Some((best(name)?, name))));

    // Buildings stand on the block, so grass with trees on it can only be a yard or a park.
    let grass = best(GRASS);
    let bare_grass = grass.filter(|&index| clues[index].hints.prop.is_none());
    let named_grass = bare_grass.filter(|&index| clues[index].hints.ground.is_some());
    let like_verge = verge.and_then(|verge| cheapest(&plain, |it| distance(it.1, verge) + it.2)).map(|it| it.0);
    let is_dry_terrain = |index: usize| {
        matches!(clues[index].candidate.look, Look::Terrain { .. }) && clues[index].hints.ground != Some("water")
    };
    let any_terrain = found.iter().map(|it| it.0).find(|&index| is_dry_terrain(index));
    let block = best(BLOCK).or(named_grass).or(like_verge).or(bare_grass).or(any_terrain);
    let green = grass.filter(|_| grass != block);
    for (stand_in, name) in [(block, BLOCK), (green, "yard"), (green, "park")] {
        chosen.extend(stand_in.filter(|_| best(name).is_none()).map(|index| (index, name)));
    }
    proposal.pieces.extend(chosen.into_iter().map(|(index, name)| (index, Meaning::Ground(name.into()))));
    let blocks = plain.iter().map(|&(index, _, cost)| (index, BLOCK.to_owned(), cost));
    for (index, name, cost) in blocks.chain(found) {
        proposal.guesses[index] = Some((Meaning::Ground(name), cost));
    }
}

fn named(clue: &Clues, proposal: &Proposal) -> Option<String> {
    let fills_cell = match &clue.candidate.look {
        // Any name may be that of one of the user's terrain types.
        Look::Terrain { .. } => {
            let name = clue.hints.ground.filter(|_| clue.hints.extra_words == 0);
            return Some(name.unwrap_or(clue.candidate.name.trim()).to_owned()).filter(|name| !name.is_empty());
        }
        Look::Model(model) => proposal.cell.is_some_and(|cell| (model.width() / cell.size[0] - 1.0).abs() < 0.2),
        Look::Unseen => clue.hints.prop.is_none(),
        _ => clue.view.is_some(),
    };
    // A `water_corner` is an edge, and cannot cover a whole lake.
    clue.hints.ground.filter(|_| fills_cell && clue.hints.mask.is_none()).map(String::from)
}
