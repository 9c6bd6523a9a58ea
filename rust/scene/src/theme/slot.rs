//! All the art for one meaning, and the choice among it by mask, facing and weight.

use super::art::{Art, Fit};
use super::transitions::{Peering, Transitions};
use super::turn::{SIDES, Turn, without_loose_corners};
use city_generator_core::Side;
use city_generator_core::grid::rng::{Key, Weights};

/// A piece of art and what it depicts before it is turned.
pub struct Entry {
    pub art: Art,
    pub mask: u8,
    pub facing: Option<Side>,
    pub weight: f32,
    /// Set for a tile of a TileSet's terrain.
    pub peering: Option<Peering>,
}

#[derive(Clone, Copy)]
pub struct Choice<'a> {
    pub art: &'a Art,
    pub turn: Turn,
    pub mask: u8,
    pub facing: Option<Side>,
}

/// The variants that depict the same thing.
#[derive(Clone)]
struct Group {
    mask: u8,
    facing: Option<Side>,
    variants: Vec<(usize, Turn)>,
    weights: Option<Weights>,
}

#[derive(Clone)]
pub struct Slot {
    arts: Vec<Art>,
    groups: Vec<Group>,
    /// The nearest group for each mask, then again for each of the four facings.
    nearest: Vec<u16>,
    /// The bits that the art tells apart: corners count only if some piece has one.
    known_bits: u8,
    pub has_shapes: bool,
    /// That of its first piece.
    pub weight: f32,
    /// Set if any of the art comes from a TileSet's terrain.
    pub transitions: Option<Transitions>,
}

impl Slot {
    /// `None` if there are no entries.
    pub fn new(entries: Vec<Entry>) -> Option<Self> {
        let groups = group(&entries);
        let first_mask = groups.first()?.mask;
        let mut nearest = vec![0; 256 * 5];
        for (row, facing) in nearest.chunks_mut(256).zip([None].into_iter().chain(Side::ALL.map(Some))) {
            for mask in shapes(u8::MAX) {
                let best = (0..groups.len()).min_by_key(|&index| groups[index].distance(mask, facing));
                row[usize::from(mask)] = best.unwrap_or(0) as u16;
            }
        }
        Some(Self {
            transitions: Transitions::new(&entries),
            weight: entries[0].weight,
            arts: entries.into_iter().map(|entry| entry.art).collect(),
            known_bits: if groups.iter().any(|group| group.mask > SIDES) { u8::MAX } else { SIDES },
            has_shapes: groups.iter().any(|group| group.mask != first_mask),
            groups,
            nearest,
        })
    }

    #[inline]
    pub fn choose(&self, mask: u8, facing: Option<Side>, key: Key) -> Choice<'_> {
        let row = facing.map_or(0, |side| side as usize + 1);
        let group = &self.groups[usize::from(self.nearest[row * 256 + usize::from(mask)])];
        let (art, turn) = group.variants[group.weights.as_ref().map_or(0, |weights| weights.pick(key))];
        Choice { art: &self.arts[art], turn, mask: group.mask, facing: group.facing }
    }

    /// Chooses among the tiles of a terrain by what they show at their edges. `pattern` is from
    /// [`Transitions::nearest`].
    pub fn choose_pattern(&self, transitions: &Transitions, pattern: usize, key: Key) -> Choice<'_> {
        let (art, turn, mask) = transitions.pick(pattern, key);
        Choice { art: &self.arts[art], turn, mask, facing: None }
    }

    /// Like [`Self::choose`], but nothing rather than art that faces another way.
    pub fn choose_facing(&self, mask: u8, facing: Side, key: Key) -> Option<Choice<'_>> {
        Some(self.choose(mask, Some(facing), key)).filter(|choice| choice.facing.is_none_or(|own| own == facing))
    }

    /// Whether `choice` is the very shape of `mask` and not just the nearest.
    pub fn is_exact(&self, choice: &Choice, mask: u8) -> bool {
        choice.mask == mask & self.known_bits
    }

    pub fn missing_masks(&self) -> Vec<u8> {
        shapes(self.known_bits).filter(|&mask| self.groups.iter().all(|group| group.mask != mask)).collect()
    }

    pub fn fit(&self) -> Fit {
        self.arts[0].fit
    }

    pub fn arts(&self) -> &[Art] {
        &self.arts
    }

    pub(super) fn arts_mut(&mut self) -> &mut [Art] {
        &mut self.arts
    }
}

/// The 16 or 47 masks that `bits` can form.
pub fn shapes(bits: u8) -> impl Iterator<Item = u8> {
    (0..=bits).filter(|&mask| without_loose_corners(mask) == mask)
}

/// Art that was drawn for a shape keeps it to itself; turned art fills the gaps.
fn group(entries: &[Entry]) -> Vec<Group> {
    let mut groups: Vec<Group> = Vec::new();
    let drawn = (0..entries.len()).map(|index| (index, Turn::None));
    let turned =
        entries.iter().enumerate().flat_map(|(index, entry)| entry.art.turns.iter().map(move |&by| (index, by)));
    for (index, turn) in drawn.chain(turned) {
        let (mask, facing) = (turn.mask(entries[index].mask), entries[index].facing.map(|side| turn.side(side)));
        match groups.iter_mut().find(|group| (group.mask, group.facing) == (mask, facing)) {
            None => groups.push(Group { mask, facing, variants: vec![(index, turn)], weights: None }),
            Some(group) => {
                let is_taken = turn != Turn::None && group.variants[0].1 == Turn::None;
                if !is_taken && group.variants.last().is_some_and(|&(last, _)| last != index) {
                    group.variants.push((index, turn));
                }
            }
        }
    }
    for group in groups.iter_mut().filter(|group| group.variants.len() > 1) {
        group.weights = Weights::new(group.variants.iter().map(|&(index, _)| entries[index].weight));
    }
    groups
}

impl Group {
    /// Ordered by how much each fault shows: a cut road, a stub, a stray bit of kerb, a missing one.
    fn distance(&self, mask: u8, facing: Option<Side>) -> ([u32; 4], u32) {
        let (lacking, extra) = (mask & !self.mask, self.mask & !mask);
        let turned_away = match (self.facing, facing) {
            _ if self.facing == facing => 0,
            (Some(own), Some(wanted)) => 2 + u32::from(own != wanted.opposite()),
            _ => 1,
        };
        ([lacking & SIDES, extra & SIDES, lacking >> 4, extra >> 4].map(u8::count_ones), turned_away)
    }
}
