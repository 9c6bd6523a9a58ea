//! The game's own props, grounds and districts.

use super::refusal::at;
use super::town_changes::{doorstep, enrol};
use super::{Cause, Edit, Outcome, Refusal};
use crate::grid::{Point, Position, Rect, Side, cells};
use crate::layout::grounds::{Grounds, NO_GROUND};
use crate::layout::town::{Building, NO_DISTRICT, Prop};
use crate::names::{check_name_length, is_blank};

/// No prop stands nearer than this to the middle of a doorway, in cells.
const DOORWAY: f32 = 0.2;

impl Edit {
    /// Puts a prop of any name on a point. Fails if that is outside the map, locked, in a building or in a doorway.
    pub fn add_prop(&mut self, name: &str, point: Position, facing: Side) -> Outcome {
        check_name("kind", name, "\"well\"")?;
        let (cell, size) = (point.cell(), self.draft.size());
        if !(point.x.is_finite() && point.y.is_finite()) {
            return Err(Refusal::invalid(format!("point is ({}, {}), but must be finite.", point.x, point.y)));
        } else if !size.contains(cell) {
            return Err(Refusal::outside(cell, size));
        } else if self.locked.get(cell) {
            return Err(Refusal::locked(cell));
        }
        let is_in_doorway = |it: &Building| {
            doorstep(it).is_some_and(|step| {
                Position::middle_of(step).towards(Position::middle_of(it.door), 0.5).distance(point) < DOORWAY
            })
        };
        if self
            .draft
            .buildings_in(cells::single(cell).grow(1))
            .iter()
            .any(|it| it.rect.contains(cell) || is_in_doorway(it))
        {
            let message = format!("the point in cell {} is in a building or its doorway. Move it aside.", at(cell));
            return Err(Refusal::new(Cause::Occupied, message));
        }
        let town = &mut self.draft.founded_town().own;
        let kind = enrol(&mut town.prop_names, [name.trim()], "kinds of prop")?[0];
        let within = point - cell.into();
        town.props.push(Prop { cell, kind, offset: [within.x, within.y].map(|part| (part * 256.0) as u8), facing });
        self.draft.note_change(cells::single(cell));
        Ok(())
    }

    /// Removes every prop from the cells of `area` that are not locked.
    pub fn remove_props(&mut self, area: Rect) -> Outcome {
        let area = cells::covered(self.draft.size(), [self.clip(area)?]);
        let manholes = self.draft.layers.maze.iter().flat_map(|maze| maze.manholes.iter().copied());
        // A maze's manholes are its ways into the sewer.
        let cleared = area.without(&self.locked).without(&cells::listed(area.size(), manholes));
        let props = self.draft.town.iter().flat_map(|town| town.props());
        let changed = cells::listed(area.size(), props.map(|prop| prop.cell).filter(|&cell| cleared.get(cell)));
        self.draft.town.iter_mut().for_each(|town| town.strip(&changed));
        self.draft.note_change(cells::bounds(&changed));
        Ok(())
    }

    /// Gives cells a ground of any name, which changes only how they look. A blank name takes it off again.
    pub fn set_ground(&mut self, cells: &[Point], name: &str) -> Outcome {
        check_name_length("name", name)?;
        let (painted, size) = (self.gather(cells)?, self.draft.size());
        self.check_unlocked(&painted)?;
        let layer = &mut self.draft.layers.grounds;
        if cells.is_empty() || is_blank(name) && layer.is_none() {
            return Ok(());
        }
        let grounds = layer.get_or_insert_with(|| Grounds { names: Vec::new(), cells: vec![NO_GROUND; size.area()] });
        let index = if is_blank(name) { NO_GROUND } else { enrol(&mut grounds.names, [name.trim()], "grounds")?[0] };
        cells.iter().for_each(|&cell| grounds.cells[size.index(cell)] = index);
        self.draft.note_change(cells::bounds(&painted));
        Ok(())
    }

    /// Puts the block cells among `cells`, and the buildings whose door is on one, into a district of any name. A blank
    /// name takes the cells without a building out of their district.
    pub fn set_district(&mut self, cells: &[Point], name: &str) -> Outcome {
        check_name_length("name", name)?;
        let mut painted = self.gather(cells)?.and(&self.draft.land());
        self.check_unlocked(&painted)?;
        if !painted.any() {
            return Ok(());
        }
        let mut standing = self.draft.buildings_in(cells::bounds(&painted));
        standing.retain(|building| painted.get(building.door) || is_blank(name));
        self.check_buildings_unlocked(if is_blank(name) { &[] } else { &standing })?;
        let town = &mut self.draft.founded_town().own;
        let district =
            if is_blank(name) { NO_DISTRICT } else { enrol(&mut town.district_names, [name.trim()], "districts")?[0] };
        if district == NO_DISTRICT {
            standing.drain(..).for_each(|building| painted.fill(building.rect, false));
        } else if !town.rules.painted_districts.contains(&district) {
            town.rules.painted_districts.push(district);
        }
        painted.cells().for_each(|cell| town.districts[painted.size().index(cell)] = district);
        self.draft.replace(&standing.into_iter().map(|it| Building { district, ..it }).collect::<Vec<_>>());
        self.draft.note_change(cells::bounds(&painted));
        Ok(())
    }
}

pub(super) fn check_name(argument: &str, name: &str, example: &str) -> Outcome {
    if is_blank(name) {
        return Err(Refusal::invalid(format!("{argument} is empty. Pass a name, such as {example}.")));
    }
    Ok(check_name_length(argument, name)?)
}
