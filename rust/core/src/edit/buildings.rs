//! Placing and removing single buildings.

use super::decorating::check_name;
use super::draft::Draft;
use super::refusal::at;
use super::town_changes::{TownChanges, enrol};
use super::{Cause, Edit, Outcome, Refusal};
use crate::error::check_range;
use crate::generate::town::MAX_FOOTPRINT;
use crate::grid::rng::{Key, Stage};
use crate::grid::{BitGrid, Point, Rect, Side, cells};
use crate::layout::RoadStyle;
use crate::layout::landmarks::Route;
use crate::layout::town::{ANY_FACING, Building, NO_DISTRICT};
use crate::names::same_name;

/// The district of a building that is placed where there is none.
const UNZONED: &str = "unzoned";

impl Edit {
    /// Puts a building on `rect`, with its door on a street beside it. The type may be one that the layout does not
    /// have yet. Fails unless every cell is free land, and with `keep_connected` unless a street touches it.
    pub fn add_building(&mut self, type_name: &str, rect: Rect, floors: i64) -> Outcome {
        check_name("type", type_name, "\"house\"")?;
        let floors = check_range("floors", floors, 1..=u8::MAX.into())? as u8;
        self.check_lot(rect, MAX_FOOTPRINT)?;
        let draft = &mut self.draft;
        let style =
            Key::new(draft.layers.seed, Stage::Buildings).at(rect.position() + draft.layers.origin).bits() as u8;
        let bare =
            Building { rect, door: rect.position(), facing: None, kind: 0, floors, roof: Some(0), district: 0, style };
        let known =
            draft.town.as_ref().and_then(|town| town.own.type_names.iter().position(|it| same_name(it, type_name)));
        let building =
            draft.with_best_door(Building { kind: known.map_or(u8::MAX, |it| it as u8), ..bare }, &draft.streets());
        if self.keep_connected && building.facing.is_none() {
            let message = format!("no street touches the building at {}. Put it beside one.", at(rect.position()));
            return Err(Refusal::new(Cause::Disconnected, message));
        }
        let (size, (mut types, mut districts)) = (draft.size(), draft.names());
        let kind = enrol(&mut types, [type_name.trim()], "building types")?[0];
        let district = match draft.town.as_ref().map(|town| town.own.districts[size.index(building.door)]) {
            Some(district) if district != NO_DISTRICT => district,
            _ => enrol(&mut districts, [UNZONED], "districts")?[0],
        };
        let town = &mut draft.town_with_names(types, districts).own;
        for index in rect.cells().map(|cell| size.index(cell)) {
            if town.districts[index] == NO_DISTRICT {
                town.districts[index] = district;
            }
        }
        draft.raise(&[Building { kind, district, ..building }]);
        self.follow_parks(&cells::covered(size, [rect]));
        Ok(())
    }

    /// Removes the building or landmark that covers `cell`. Fails if there is none, or if it is locked.
    pub fn remove_building(&mut self, cell: Point) -> Outcome {
        let place = self.gather(&[cell])?;
        let found = self.draft.buildings_in(cells::single(cell));
        if found.is_empty() && !self.draft.landmarks().get(cell) {
            return Err(Refusal::no_building(cell));
        }
        self.check_buildings_unlocked(&found)?;
        self.check_landmarks_unlocked(&place)?;
        self.draft.demolish(&found);
        self.draft.remove_landmarks(&place);
        Ok(())
    }

    pub(super) fn check_lot(&mut self, rect: Rect, longest_side: i32) -> Outcome {
        check_range("rect.size.x", rect.width, 1..=longest_side)?;
        check_range("rect.size.y", rect.height, 1..=longest_side)?;
        self.gather(&[rect.position(), Point::new(rect.right() - 1, rect.bottom() - 1)])?;
        self.check_unlocked(&cells::covered(self.draft.size(), [rect]))?;
        let (standing, draft) = (self.draft.buildings_in(rect), &self.draft);
        let landmarks = draft.landmarks();
        let obstacle = |cell: Point| {
            let building = standing.iter().find(|building| building.rect.contains(cell)).zip(draft.town.as_ref());
            let ground = draft.ground_at(cell);
            Some(if draft.layers.roads.get(cell) {
                "a road. Build beside it".to_owned()
            } else if let Some((building, town)) = building {
                format!("taken by the {}. Remove that first", town.type_name(building))
            } else if draft.layers.is_on_wall_line(cell) {
                "part of the town's wall. Build beside it".to_owned()
            } else if landmarks.get(cell) {
                "taken by a landmark. Remove that first".to_owned()
            } else if draft.layers.blocks.get(cell) || ground.is_some_and(|kind| kind.buildable) {
                return None;
            } else {
                format!("{}, which cannot be built on. Choose another place", ground.map_or("terrain", |it| &it.name))
            })
        };
        let fault = rect.cells().find_map(|cell| Some(format!("cell {} is {}.", at(cell), obstacle(cell)?)));
        fault.map_or(Ok(()), |message| Err(Refusal::new(Cause::Occupied, message)))
    }

    pub(super) fn check_buildings_unlocked(&self, buildings: &[Building]) -> Outcome {
        let locked = buildings.iter().find(|building| self.is_locked(building.rect)).zip(self.draft.town.as_ref());
        locked.map_or(Ok(()), |(it, town)| Err(Refusal::locked_building(town.type_name(it), it.door)))
    }

    pub(super) fn check_landmarks_unlocked(&self, cells: &BitGrid) -> Outcome {
        // One that lies across a seam belongs to the next chunk too.
        let mut touched = self.draft.layers.landmarks().iter().filter(|it| cells.count_in(it.rect) > 0);
        let locked = touched.find(|it| self.is_locked(it.rect) || it.plot().rect != it.rect);
        locked.map_or(Ok(()), |it| Err(Refusal::locked_building(&it.name, it.rect.position())))
    }
}

impl Draft {
    pub fn buildings_in(&mut self, rect: Rect) -> Vec<Building> {
        self.town.as_mut().map(|town| town.buildings_in(rect)).unwrap_or_default()
    }

    /// Copies of the names of the building types and of the districts.
    pub fn names(&self) -> (Vec<String>, Vec<String>) {
        self.town
            .as_ref()
            .map(|town| (town.own.type_names.clone(), town.own.district_names.clone()))
            .unwrap_or_default()
    }

    /// The town, which is founded if there is none.
    pub fn founded_town(&mut self) -> &mut TownChanges {
        self.town.get_or_insert_with(|| TownChanges::new(self.base.clone()))
    }

    /// The same, with these longer lists of names.
    pub fn town_with_names(&mut self, types: Vec<String>, districts: Vec<String>) -> &mut TownChanges {
        let town = self.founded_town();
        (town.own.type_names, town.own.district_names) = (types, districts);
        town
    }

    /// Adds buildings on free cells, which become closed block cells with nothing else on them.
    pub fn raise(&mut self, buildings: &[Building]) {
        self.close(&cells::covered(self.size(), buildings.iter().map(|building| building.rect)));
        self.put(buildings);
    }

    pub fn close(&mut self, built: &BitGrid) {
        self.layers.blocks = self.layers.blocks.or(built);
        self.layers.passable = self.layers.passable.without(built);
        let alleys = self.layers.maze.iter_mut().map(|maze| &mut maze.alleys);
        let parks = self.town.iter_mut().map(|town| &mut town.own.parks);
        alleys.chain(parks).chain(&mut self.layers.plazas).for_each(|cells| *cells = cells.without(built));
        self.town.iter_mut().for_each(|town| town.strip(built));
    }

    pub fn demolish(&mut self, buildings: &[Building]) {
        self.take(buildings);
        self.vacate(&cells::covered(self.size(), buildings.iter().map(|building| building.rect)));
    }

    /// Puts each of `buildings` in the place of the one that has its footprint.
    pub fn replace(&mut self, buildings: &[Building]) {
        self.take(buildings);
        self.put(buildings);
    }

    /// Removes the landmarks that have one of `cells`.
    pub fn remove_landmarks(&mut self, cells: &BitGrid) {
        let Some(route) = &mut self.layers.route else { return };
        let gone = route.landmarks.extract_if(.., |it| cells.count_in(it.rect) > 0).map(|it| it.rect);
        let freed = cells::covered(cells.size(), gone);
        self.layers.route.take_if(|route| *route == Route::default() && self.layers.road_style == RoadStyle::Street);
        self.layers.passable = self.layers.passable.without(&freed);
        self.vacate(&freed);
        self.note_change(cells::bounds(&freed));
    }

    /// In a city, the cells of a removed building are yard. On a terrain map they are terrain again.
    pub fn vacate(&mut self, cells: &BitGrid) {
        if self.layers.road_style == RoadStyle::Trail {
            self.clear_blocks(cells);
            self.uncover_terrain(cells);
        }
        self.open_yards(cells);
    }

    /// Opens those of `cells` that are land without a building, if the town's yards are open.
    pub fn open_yards(&mut self, cells: &BitGrid) {
        if self.town.as_ref().is_some_and(|town| town.own.rules.open_yards) {
            let standing = self.buildings_in(cells::bounds(cells)).into_iter().map(|building| building.rect);
            let yards = cells.and(&self.land()).without(&cells::covered(self.size(), standing));
            self.layers.passable = self.layers.passable.or(&yards);
        }
    }

    fn take(&mut self, buildings: &[Building]) {
        let corners = cells::listed(self.size(), buildings.iter().map(|building| building.rect.position()));
        self.town.iter_mut().for_each(|town| town.remove(&corners));
        buildings.iter().for_each(|building| self.note_change(building.rect));
    }

    fn put(&mut self, buildings: &[Building]) {
        self.town.iter_mut().for_each(|town| town.add(buildings));
        for building in buildings {
            self.note_change(building.rect);
            building.facing.into_iter().for_each(|side| self.note_change(cells::single(building.door.step(side))));
        }
    }

    /// The building with its door on the side that has the most street, near the middle. Without a street on a side
    /// that its type may face, it faces none.
    pub fn with_best_door(&self, building: Building, streets: &BitGrid) -> Building {
        let facings = self.town.as_ref().map_or(ANY_FACING, |town| town.own.rules.facings_of(building.kind));
        let is_street =
            |cell| streets.get(cell) || !streets.size().contains(cell) && self.layers.roads_beyond.contains(&cell);
        let frontage = |side: Side| {
            let doors =
                building.rect.edge(side).cells().filter(|door| facings & side.bit() != 0 && is_street(door.step(side)));
            (side, doors.collect::<Vec<_>>())
        };
        let widest = |best: (Side, Vec<_>), next: (Side, Vec<_>)| if next.1.len() > best.1.len() { next } else { best };
        let (side, doors) = Side::ALL.map(frontage).into_iter().fold((Side::South, Vec::new()), widest);
        match doors.get(doors.len() / 2) {
            Some(&door) => Building { door, facing: Some(side), ..building },
            None => Building { facing: None, ..building },
        }
    }
}
