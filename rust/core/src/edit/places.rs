//! Changing a building that stands, and adding a landmark.

use super::decorating::check_name;
use super::refusal::at;
use super::town_changes::enrol;
use super::{Cause, Edit, Outcome, Refusal};
use crate::error::check_range;
use crate::generate::landmarks::LandmarkType;
use crate::grid::{MAX_SIDE, Point, Side, cells};
use crate::layout::landmarks::Plot;
use crate::layout::town::Building;

/// What is `None` stays as it is.
#[derive(Default)]
pub struct BuildingChanges {
    pub type_name: Option<String>,
    pub floors: Option<i64>,
    pub style: Option<i64>,
    /// -1 for none.
    pub roof: Option<i64>,
    pub door: Option<Point>,
    pub facing: Option<Side>,
}

impl Edit {
    /// Changes the building that covers `cell`. Fails if there is none, or if a new door would not open onto a street.
    pub fn set_building(&mut self, cell: Point, changes: &BuildingChanges) -> Outcome {
        self.gather(&[cell])?;
        let found = self.draft.buildings_in(cells::single(cell));
        let mut building = *found.first().ok_or_else(|| Refusal::no_building(cell))?;
        self.check_buildings_unlocked(&found)?;
        let byte = |name, value: Option<i64>, range| value.map(|it| check_range(name, it, range)).transpose();
        building.floors = byte("floors", changes.floors, 1..=255)?.map_or(building.floors, |it| it as u8);
        building.style = byte("style", changes.style, 0..=255)?.map_or(building.style, |it| it as u8);
        building.roof = byte("roof", changes.roof, -1..=254)?.map_or(building.roof, |it| u8::try_from(it).ok());
        if changes.door.is_some() || changes.facing.is_some() {
            building = self.with_door(building, changes)?;
        }
        if let Some(name) = &changes.type_name {
            check_name("type", name, "\"house\"")?;
            building.kind = enrol(&mut self.draft.founded_town().own.type_names, [name.trim()], "building types")?[0];
        }
        self.draft.replace(&[building]);
        // Hills move a door to the highest street, unless the game has chosen it.
        self.fixed_doors.fill(building.rect, true);
        Ok(())
    }

    fn with_door(&self, building: Building, changes: &BuildingChanges) -> Outcome<Building> {
        let (rect, streets) = (building.rect, self.draft.streets());
        let sides =
            building.facing.into_iter().chain(Side::ALL).filter(|&side| changes.facing.is_none_or(|it| it == side));
        let doors = sides.flat_map(|side| rect.edge(side).cells().map(move |door| (door, side)));
        let doors = doors.filter(|&(door, _)| changes.door.is_none_or(|it| it == door));
        let is_street = |cell| streets.get(cell) || self.draft.layers.roads_beyond.contains(&cell);
        match doors.min_by_key(|&(door, side)| (!is_street(door.step(side)), door.manhattan_distance(building.door))) {
            None => Err(Refusal::invalid("door is not a cell on that side of the building. Choose one at its edge.")),
            Some((door, side)) if is_street(door.step(side)) => Ok(Building { door, facing: Some(side), ..building }),
            Some((door, _)) if !self.keep_connected => Ok(Building { door, facing: None, ..building }),
            Some((door, _)) => {
                let message =
                    format!("a door at {} would not open onto a street. Choose a side that has one.", at(door));
                Err(Refusal::new(Cause::Disconnected, message))
            }
        }
    }

    /// Puts a landmark on free land. With `keep_connected`, it fails unless the cell before its front is a street.
    pub fn add_landmark(&mut self, name: &str, plot: Plot) -> Outcome {
        check_name("name", name, "\"castle\"")?;
        self.check_lot(plot.rect, MAX_SIDE)?;
        let (draft, entrance) = (&mut self.draft, plot.entrance());
        if self.keep_connected && !draft.streets().get(entrance) {
            let message =
                format!("the cell before the landmark's front, {}, is no street. Move it, or turn it.", at(entrance));
            return Err(Refusal::new(Cause::Disconnected, message));
        }
        let (size, of) = (draft.size(), LandmarkType { name: name.trim().into(), ..LandmarkType::default() });
        let (covered, front) = (cells::covered(size, [plot.rect]), cells::covered(size, [plot.front()]));
        draft.close(&covered);
        draft.layers.route.get_or_insert_default().landmarks.push(of.on(plot, size));
        for town in draft.town.iter_mut() {
            let front = front.without(&self.locked);
            let staying: Vec<_> =
                town.props().filter(|it| front.get(it.cell) && !it.is_in_the_way()).copied().collect();
            town.strip(&front);
            town.own.props.extend(staying);
        }
        draft.note_change(cells::around(plot.rect, plot.front()));
        self.follow_parks(&covered);
        Ok(())
    }
}
