//! Placing and removing single buildings.

use super::draft::Draft;
use super::refusal::at;
use super::town_changes::{TownChanges, enrol};
use super::{Cause, Edit, Outcome, Refusal};
use crate::error::check_range;
use crate::generate::town::MAX_FOOTPRINT;
use crate::grid::rng::{Key, Stage};
use crate::grid::{BitGrid, Point, Rect, Side, cells};
use crate::layout::RoadStyle;
use crate::layout::town::{Building, NO_DISTRICT};
use crate::names::{check_name_length, is_blank};

/// The district of a building that is placed where there is none.
const UNZONED: &str = "unzoned";

impl Edit {
    /// Puts a building on `rect`, with its door on a street beside it. The type may be one that the layout does not
    /// have yet. Fails unless every cell is free land, and with `keep_connected` unless a street touches it.
    pub fn add_building(&mut self, type_name: &str, rect: Rect, floors: i64) -> Outcome {
        if is_blank(type_name) {
            return Err(Refusal::invalid("type is empty. Give the building a type, such as \"house\"."));
        }
        check_name_length("type", type_name)?;
        let floors = check_range("floors", floors, 1..=u8::MAX.into())? as u8;
        self.check_lot(rect)?;
        let draft = &mut self.draft;
        let style =
            Key::new(draft.layers.seed, Stage::Buildings).at(rect.position() + draft.layers.origin).bits() as u8;
        let bare =
            Building { rect, door: rect.position(), facing: None, kind: 0, floors, roof: Some(0), district: 0, style };
        let building = with_best_door(bare, &draft.streets(), &draft.layers.roads_beyond);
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
            return Err(Refusal::new(
                Cause::Missing,
                format!("cell {} has no building. Choose one that has.", at(cell)),
            ));
        }
        self.check_buildings_unlocked(&found)?;
        self.check_landmarks_unlocked(&place)?;
        self.draft.demolish(&found);
        self.draft.remove_landmarks(&place);
        Ok(())
    }

    fn check_lot(&mut self, rect: Rect) -> Outcome {
        check_range("rect.size.x", rect.width, 1..=MAX_FOOTPRINT)?;
        check_range("rect.size.y", rect.height, 1..=MAX_FOOTPRINT)?;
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
        let mut landmarks = self.draft.layers.route.iter().flat_map(|route| &route.landmarks);
        let locked = landmarks.find(|it| cells.count_in(it.rect) > 0 && self.is_locked(it.rect));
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

    /// The town, which is founded if there is none, with these longer lists of names.
    pub fn town_with_names(&mut self, types: Vec<String>, districts: Vec<String>) -> &mut TownChanges {
        let town = self.town.get_or_insert_with(|| TownChanges::new(self.base.clone()));
        (town.own.type_names, town.own.district_names) = (types, districts);
        town
    }

    /// Adds buildings on free cells, which become closed block cells with nothing else on them.
    pub fn raise(&mut self, buildings: &[Building]) {
        let built = cells::covered(self.size(), buildings.iter().map(|building| building.rect));
        self.layers.blocks = self.layers.blocks.or(&built);
        self.layers.passable = self.layers.passable.without(&built);
        let alleys = self.layers.maze.iter_mut().map(|maze| &mut maze.alleys);
        let parks = self.town.iter_mut().map(|town| &mut town.own.parks);
        alleys.chain(parks).chain(&mut self.layers.plazas).for_each(|cells| *cells = cells.without(&built));
        self.town.iter_mut().for_each(|town| town.strip(&built));
        self.put(buildings);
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
        self.vacate(&freed);
        self.note_change(cells::bounds(&freed));
    }

    /// In a city, the cells of a removed building are yard. On a terrain map they are terrain again.
    pub fn vacate(&mut self, cells: &BitGrid) {
        if self.layers.road_style == RoadStyle::Trail {
            self.clear_blocks(cells);
            self.uncover_terrain(cells);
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
}

/// The building with its door on the side that has the most street, near the middle. Without a street it faces none.
pub fn with_best_door(building: Building, streets: &BitGrid, roads_beyond: &[Point]) -> Building {
    let rect = building.rect;
    let is_street = |cell| streets.get(cell) || !streets.size().contains(cell) && roads_beyond.contains(&cell);
    let frontage =
        |side: Side| (side, rect.edge(side).cells().filter(|door| is_street(door.step(side))).collect::<Vec<_>>());
    let (side, doors): (Side, Vec<_>) = Side::ALL
        .map(frontage)
        .into_iter()
        .fold((Side::South, Vec::new()), |best, next| if next.1.len() > best.1.len() { next } else { best });
    match doors.get(doors.len() / 2) {
        Some(&door) => Building { door, facing: Some(side), ..building },
        None => Building { facing: None, ..building },
    }
}
