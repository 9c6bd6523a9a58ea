//! A town as what it has lost and gained, so that an edit does not copy a million props more than once.

use super::{Outcome, Refusal};
use crate::grid::cells::overlap;
use crate::grid::{BitGrid, Point, Rect};
use crate::layout::Layout;
use crate::layout::town::{Building, NO_DISTRICT, Prop, PropKind, Town};
use crate::names::same_name;
use std::sync::Arc;

/// Indexing the buildings by cell costs about as much as reading their list this often.
const READS_BEFORE_INDEX: u32 = 12;

#[derive(Clone)]
pub struct TownChanges {
    base: Arc<Layout>,
    /// The names, districts, parks, centres and shortfalls as they now are, with only the new buildings and props.
    pub own: Town,
    /// The top left cells of the base's buildings that are gone.
    demolished: BitGrid,
    /// The cells that have lost the base's props.
    stripped: BitGrid,
    /// The cells in front of new doors and gates, which have lost the base's benches.
    doorsteps: BitGrid,
    reads: u32,
}

impl TownChanges {
    /// Starts from the base's town, or from an empty one.
    pub fn new(base: Arc<Layout>) -> Self {
        let none = BitGrid::new(base.size());
        let own = base.town.as_ref().map(without_lists).unwrap_or_else(|| Town {
            prop_names: PropKind::ALL.iter().map(|kind| kind.name().to_owned()).collect(),
            districts: vec![NO_DISTRICT; base.size().area()],
            parks: none.clone(),
            ..Town::default()
        });
        Self { base, own, demolished: none.clone(), stripped: none.clone(), doorsteps: none, reads: 0 }
    }

    pub fn to_town(&self) -> Town {
        let (old_buildings, mut old_props) = self.base_lists();
        let mut buildings = Vec::with_capacity(old_buildings.len() + self.own.buildings.len());
        copy_except(old_buildings, &mut buildings, &self.demolished, |it| it.rect.position(), |_| true);
        buildings.extend(&self.own.buildings);

        let mut new_props = self.own.props.clone();
        new_props.sort_by_key(|prop| prop.kind);
        let (mut props, mut new_props) = (Vec::with_capacity(old_props.len() + new_props.len()), &new_props[..]);
        let touched = self.stripped.or(&self.doorsteps);
        // Props are listed kind by kind, and stay so.
        for kind in (0..PropKind::ALL.len() as u8).chain([u8::MAX]) {
            let [old, new] = [&mut old_props, &mut new_props].map(|rest| {
                let length = rest.partition_point(|prop| prop.kind <= kind);
                rest.split_off(..length).unwrap_or_default()
            });
            copy_except(old, &mut props, &touched, |prop| prop.cell, |prop| self.has_lost(prop));
            props.extend(new);
        }
        Town { buildings, props, ..without_lists(&self.own) }
    }

    fn base_lists(&self) -> (&[Building], &[Prop]) {
        self.base.town.as_ref().map_or((&[], &[]), |town| (&town.buildings, &town.props))
    }

    fn has_lost(&self, prop: &Prop) -> bool {
        self.stripped.get(prop.cell) || is_bench(prop) && self.doorsteps.get(prop.cell)
    }

    pub fn buildings(&self) -> impl Iterator<Item = &Building> {
        self.base_lists().0.iter().filter(|it| !self.demolished.get(it.rect.position())).chain(&self.own.buildings)
    }

    pub fn props(&self) -> impl Iterator<Item = &Prop> {
        self.base_lists().1.iter().filter(|prop| !self.has_lost(prop)).chain(&self.own.props)
    }

    /// The buildings that have a cell in `rect`, in the order of the list.
    pub fn buildings_in(&mut self, rect: Rect) -> Vec<Building> {
        self.reads = self.reads.saturating_add(1);
        let meets = |building: &&Building| overlap(building.rect, rect);
        let mut found: Vec<_> = match &self.base.town {
            Some(town) if self.reads > READS_BEFORE_INDEX && rect.area() < town.buildings.len() => {
                let mut indices: Vec<_> = rect.cells().filter_map(|cell| town.building_at(cell)).collect();
                indices.sort_unstable();
                indices.dedup();
                indices.into_iter().map(|index| town.buildings[index]).collect()
            }
            _ => self.base_lists().0.iter().filter(meets).copied().collect(),
        };
        found.retain(|building| !self.demolished.get(building.rect.position()));
        found.extend(self.own.buildings.iter().filter(meets));
        found
    }

    /// Removes the buildings whose top left cell is one of `corners`.
    pub fn remove(&mut self, corners: &BitGrid) {
        self.demolished = self.demolished.or(corners);
        self.own.buildings.retain(|building| !corners.get(building.rect.position()));
    }

    /// Adds buildings, and clears the benches from their doors.
    pub fn add(&mut self, buildings: &[Building]) {
        self.clear_benches(&crate::grid::cells::listed(self.base.size(), buildings.iter().filter_map(doorstep)));
        self.own.buildings.extend(buildings);
    }

    pub fn clear_benches(&mut self, cells: &BitGrid) {
        self.own.props.retain(|prop| !(is_bench(prop) && cells.get(prop.cell)));
        self.doorsteps = self.doorsteps.or(cells);
    }

    /// Removes every prop from `cells`.
    pub fn strip(&mut self, cells: &BitGrid) {
        self.stripped = self.stripped.or(cells);
        self.own.props.retain(|prop| !cells.get(prop.cell));
    }

    /// Adds the props that another town has on `cells`, as far as there is room for their names.
    pub fn copy_props(&mut self, other: &Town, cells: &BitGrid) {
        for prop in other.props.iter().filter(|prop| cells.get(prop.cell)) {
            let name = other.prop_names[usize::from(prop.kind)].as_str();
            let kinds = enrol(&mut self.own.prop_names, [name], "kinds of prop").unwrap_or_default();
            self.own.props.extend(kinds.into_iter().map(|kind| Prop { kind, ..*prop }));
        }
    }

    pub fn type_name(&self, building: &Building) -> &str {
        &self.own.type_names[usize::from(building.kind)]
    }
}

/// The cell that a building's door faces.
pub fn doorstep(building: &Building) -> Option<Point> {
    building.facing.map(|side| building.door.step(side))
}

pub fn is_bench(prop: &Prop) -> bool {
    prop.kind == PropKind::Bench as u8
}

/// Returns the index of each of `wanted` in `known`, and adds those that are missing. Fails if there is no room.
pub fn enrol<'a>(known: &mut Vec<String>, wanted: impl IntoIterator<Item = &'a str>, what: &str) -> Outcome<Vec<u8>> {
    let index_of = |name: &str| {
        let index = known.iter().position(|other| same_name(other, name)).unwrap_or(known.len());
        if index >= usize::from(NO_DISTRICT) {
            let message = format!("the layout has no room for \"{name}\": it holds 255 {what}. Use one that it has.");
            return Err(Refusal::invalid(message));
        }
        known.extend((index == known.len()).then(|| name.to_owned()));
        Ok(index as u8)
    };
    wanted.into_iter().map(index_of).collect()
}

fn without_lists(town: &Town) -> Town {
    Town {
        type_names: town.type_names.clone(),
        district_names: town.district_names.clone(),
        prop_names: town.prop_names.clone(),
        districts: town.districts.clone(),
        parks: town.parks.clone(),
        centres: town.centres.clone(),
        shortfalls: town.shortfalls.clone(),
        rules: town.rules.clone(),
        ..Town::default()
    }
}

/// Appends the `items` except those that lie on `cells` and that `is_gone` confirms. Most batches have none in the
/// rows concerned, and are copied whole.
fn copy_except<T: Copy>(
    items: &[T],
    target: &mut Vec<T>,
    cells: &BitGrid,
    cell_of: impl Fn(&T) -> Point,
    is_gone: impl Fn(&T) -> bool,
) {
    let rows = crate::grid::cells::bounds(cells);
    let in_rows = |item: &T| (cell_of(item).y.wrapping_sub(rows.y) as u32) < rows.height as u32;
    for batch in items.chunks(256) {
        if batch.iter().fold(false, |any, item| any | in_rows(item)) {
            target.extend(batch.iter().filter(|item| !(cells.get(cell_of(item)) && is_gone(item))));
        } else {
            target.extend_from_slice(batch);
        }
    }
}
