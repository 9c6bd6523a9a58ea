//! Chooses the buildings, and puts isometric floors and roofs together that match.

use super::bitmap::{Bitmap, Color, Outline, distance};
use super::{Clues, Look, Meaning, Proposal, cheapest};

const MOST_STACKED_STYLES: usize = 8;
/// As many as the default building types ask for.
const ROOF_COUNT: usize = 3;
/// Matching takes time for each pair, and a few styles need no more to choose from.
const MOST_COMPARED: usize = 128;

/// The numbers are the indices of candidates.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ProposedStyle {
    pub ground_floor: usize,
    pub upper_floor: Option<usize>,
    pub roofs: Vec<usize>,
    /// The one building type that it draws.
    pub building_type: Option<&'static str>,
}

struct Part<'a> {
    index: usize,
    bitmap: &'a Bitmap,
    outline: Outline,
}

pub(super) fn add(clues: &[Clues], proposal: &mut Proposal) {
    let (mut whole, mut bases, mut floors, mut roofs) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for (index, clue) in clues.iter().enumerate() {
        let Some(meaning) = meaning(clue, proposal).filter(|_| proposal.guesses[index].is_none()) else { continue };
        let part = match &clue.candidate.look {
            Look::Sprite(bitmap) => bitmap.outline().map(|outline| Part { index, bitmap, outline }),
            _ => None,
        };
        match meaning {
            Meaning::UpperFloor => floors.extend(part),
            Meaning::Roof => roofs.extend(part),
            _ => {
                whole.push(index);
                bases.extend(part);
            }
        }
        proposal.guesses[index] = Some((meaning, 0.0));
    }
    proposal.styles = stacked(&bases, &floors, &roofs);
    if proposal.styles.is_empty() {
        // Styles can keep to their own types only if another draws the rest.
        let type_of = |index: usize| clues[index].hints.building.filter(|name| !name.is_empty());
        let has_general = whole.iter().any(|&index| type_of(index).is_none());
        proposal.styles.extend(whole.into_iter().map(|ground_floor| ProposedStyle {
            ground_floor,
            building_type: type_of(ground_floor).filter(|_| has_general),
            ..ProposedStyle::default()
        }));
    }
}

fn meaning(clue: &Clues, proposal: &Proposal) -> Option<Meaning> {
    let is_named = clue.hints.building.is_some();
    match (&clue.candidate.look, proposal.cell) {
        _ if clue.hints.is_roof => Some(Meaning::Roof),
        (Look::Model(model), Some(cell)) if clue.hints.says_nothing() => {
            let is_bulky = model.size.iter().all(|&side| side > cell.size[0] * 0.4);
            is_bulky.then_some(Meaning::GroundFloor)
        }
        // A ground floor brings its own ground, so the parts above it are narrower than the cell.
        (Look::Sprite(bitmap), Some(cell)) if cell.isometric && is_named => {
            let outline = bitmap.outline()?;
            match outline.width / cell.size[0] {
                ..0.4 => None,
                0.9.. => Some(Meaning::GroundFloor),
                _ if outline.diamond.is_none() || outline.height > outline.width => Some(Meaning::GroundFloor),
                _ if outline.wall > outline.width * 0.2 => Some(Meaning::UpperFloor),
                _ => Some(Meaning::Roof),
            }
        }
        _ => is_named.then_some(Meaning::GroundFloor),
    }
}

/// Pairs the floors whose walls are most alike, and takes the pairs that differ most from each other.
fn stacked(bases: &[Part], floors: &[Part], roofs: &[Part]) -> Vec<ProposedStyle> {
    let Some(storey) = floors.first().map(|floor| floor.outline) else { return Vec::new() };
    let samples = |parts: &[Part], of: &dyn Fn(&Part) -> Vec<Color>| {
        Vec::from_iter(parts.iter().take(MOST_COMPARED).map(|part| (part.index, of(part))))
    };
    let walls = |part: &Part| grid(part, storey.width, part.outline.top + storey.height * 0.45, storey.height * 0.3);
    let (bases, floors) = (samples(bases, &walls), samples(floors, &walls));
    let roofs = samples(roofs, &|roof| {
        grid(roof, roof.outline.width * 0.6, roof.outline.height * 0.3, roof.outline.height * 0.4)
    });
    let roofs = Vec::from_iter(most_varied(&roofs, ROOF_COUNT));
    let base_for = |walls: &[Color]| cheapest(&bases, |base| difference(&base.1, walls)).map(|base| base.0);
    let style = |upper_floor: usize| {
        let ground_floor = base_for(&floors.iter().find(|floor| floor.0 == upper_floor)?.1)?;
        Some(ProposedStyle { ground_floor, upper_floor: Some(upper_floor), roofs: roofs.clone(), building_type: None })
    };
    most_varied(&floors, MOST_STACKED_STYLES).filter_map(style).collect()
}

/// Colours from a band across the middle of a sprite.
fn grid(part: &Part, width: f32, top: f32, height: f32) -> Vec<Color> {
    let middle = part.bitmap.size()[0] as f32 / 2.0;
    let share = |step: usize, steps: usize| (step as f32 + 0.5) / steps as f32;
    let sample =
        |at: usize| part.bitmap.at(middle + (share(at % 16, 16) - 0.5) * width, top + share(at / 16, 6) * height);
    (0..16 * 6).map(sample).collect()
}

fn difference(one: &[Color], other: &[Color]) -> f32 {
    one.iter().zip(other).map(|(&one, &other)| distance(one, other)).sum()
}

/// The first, and then each time the one that is least like any taken.
fn most_varied(parts: &[(usize, Vec<Color>)], count: usize) -> impl Iterator<Item = usize> {
    let mut taken: Vec<&(usize, Vec<Color>)> = Vec::new();
    for _ in 0..count {
        let left = parts.iter().filter(|part| taken.iter().all(|known| known.0 != part.0));
        let nearest = |part: &[Color]| taken.iter().map(|known| difference(&known.1, part)).fold(f32::MAX, f32::min);
        let next = cheapest(left, |part| -nearest(&part.1));
        taken.extend(next);
    }
    taken.into_iter().map(|part| part.0)
}
