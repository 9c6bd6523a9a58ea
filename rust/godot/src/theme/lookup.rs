//! A theme as tables of plain data, from which drawing is planned on any thread.

use super::Space;
use super::geometry::{Geometry, TileGrid};
use super::slot::Slot;
use city_generator_core::names::same_name;
use city_generator_core::rng::{Key, Weights};
use city_generator_core::{Rect, Size};
use godot::prelude::*;

pub const STREET: &str = "street";
pub const BLOCK: &str = "block";

pub struct Lookup {
    pub space: Space,
    pub geometry: Geometry,
    pub tile_grid: TileGrid,
    pub ground_depth: f32,
    pub roads: Slots,
    pub grounds: Slots,
    pub props: Slots,
    pub landmarks: Slots,
    pub styles: Vec<Style>,
}

#[derive(Default)]
pub struct Slots(pub Vec<(String, Slot)>);

impl Slots {
    /// The index of the first of `names` that has art.
    pub fn position(&self, names: &[&str]) -> Option<usize> {
        names.iter().find_map(|wanted| self.0.iter().position(|(name, _)| same_name(name, wanted)))
    }

    pub fn find(&self, names: &[&str]) -> Option<&Slot> {
        self.position(names).map(|index| self.at(index))
    }

    pub fn at(&self, index: usize) -> &Slot {
        &self.0[index].1
    }

    pub fn iter(&self) -> impl Iterator<Item = &Slot> {
        self.0.iter().map(|(_, slot)| slot)
    }
}

pub struct Style {
    pub types: Vec<String>,
    pub footprint: Option<Size>,
    pub weight: f32,
    pub scene: Option<usize>,
    pub ground_floor: Option<Slot>,
    pub door: Option<Slot>,
    pub upper_floor: Option<Slot>,
    pub roofs: Slots,
    /// What closes a building that has no roof.
    pub cap: Option<Slot>,
    pub tints: Vec<Color>,
    pub roof_tints: Vec<Color>,
    pub ground_floor_height: f32,
    pub floor_height: f32,
    /// How tall `scene` is.
    pub scene_height: f32,
}

impl Style {
    /// How far above the ground `floor` begins; the ground floor is 0.
    pub fn lift(&self, floor: u8) -> f32 {
        floor.checked_sub(1).map_or(0.0, |upper| self.ground_floor_height + f32::from(upper) * self.floor_height)
    }

    pub fn roof(&self, roof: Option<u8>) -> Option<&Slot> {
        match roof.and_then(|index| usize::from(index).checked_rem(self.roofs.0.len())) {
            Some(index) => Some(self.roofs.at(index)),
            None => self.cap.as_ref(),
        }
    }
}

/// The styles that can draw one type and size of building.
pub struct StyleVariants<'a> {
    styles: Vec<&'a Style>,
    weights: Option<Weights>,
}

impl<'a> StyleVariants<'a> {
    pub fn pick(&self, key: Key) -> Option<&'a Style> {
        self.weights.as_ref().map(|weights| self.styles[weights.pick(key)])
    }

    pub fn is_empty(&self) -> bool {
        self.styles.is_empty()
    }
}

impl Lookup {
    /// Styles that name the type come before general ones, and those for the footprint before those for any.
    pub fn styles_for(&self, type_name: &str, rect: Rect) -> StyleVariants<'_> {
        let size = Size::new(rect.width, rect.height);
        let rank = |style: &Style| {
            let suits = style.types.is_empty() || style.types.iter().any(|name| same_name(name, type_name));
            (suits && style.footprint.is_none_or(|footprint| footprint == size))
                .then_some((!style.types.is_empty(), style.footprint.is_some()))
        };
        let best = self.styles.iter().filter_map(rank).max();
        let styles: Vec<_> = self.styles.iter().filter(|style| best.is_some() && rank(style) == best).collect();
        StyleVariants { weights: Weights::new(styles.iter().map(|style| style.weight)), styles }
    }

    pub fn is_empty(&self) -> bool {
        self.styles.is_empty()
            && [&self.roads, &self.grounds, &self.props, &self.landmarks].iter().all(|slots| slots.0.is_empty())
    }
}
