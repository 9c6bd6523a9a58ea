//! The calls of `CityEdit` for the game's own things: props, grounds, districts, landmarks and single buildings.

use super::edit::{Cells, CityEdit, Failure};
use crate::runtime::convert;
use city_generator_core::Side;
use city_generator_core::edit::BuildingChanges;
use city_generator_core::layout::landmarks::Plot;
use godot::global::Error;
use godot::prelude::*;

#[godot_api(secondary)]
impl CityEdit {
    /// Adds a prop at a point, which is measured in cells. `kind` can be any name, and the theme draws the piece of
    /// that name in its `props`. `facing` is a direction such as `Vector2i.LEFT`. Zero is south.
    #[func]
    fn add_prop(&self, kind: StringName, point: Vector2, #[opt(default = Vector2i::ZERO)] facing: Vector2i) -> Error {
        self.attempt(|edit| Ok(edit.add_prop(&kind.to_string(), convert::position(point), side(facing)?)?))
    }

    /// Removes all props from an area, also those that the generator has placed.
    #[func]
    fn remove_props(&self, area: Rect2i) -> Error {
        self.attempt(|edit| Ok(edit.remove_props(convert::rect(area))?))
    }

    /// Paints a ground on the cells. `name` can be any name, and the theme draws the piece of that name in its
    /// `grounds`, or on a road in its `roads`. An empty name removes the paint. It changes only the look.
    #[func]
    fn set_ground(&self, cells: Cells, name: StringName) -> Error {
        self.attempt(|edit| Ok(edit.set_ground(&cells.points()?, &name.to_string())?))
    }

    /// Puts the block cells among `cells` into a district. `populate()` then builds the types of that district there.
    #[func]
    fn set_district(&self, cells: Cells, name: StringName) -> Error {
        self.attempt(|edit| Ok(edit.set_district(&cells.points()?, &name.to_string())?))
    }

    /// Changes the building that covers a cell, and leaves the rest of it as it is. `changes` can have the keys `type`,
    /// `floors`, `style`, `roof`, `door` and `facing` of `CityLayout.get_building()`.
    #[func]
    fn set_building(&self, cell: Vector2i, changes: AnyDictionary) -> Error {
        self.attempt(|edit| Ok(edit.set_building(convert::point(cell), &read_changes(&changes)?)?))
    }

    /// Adds a landmark. `facing` points from its front to the street. It fails if a road, a building or water is in
    /// the way, or if there is no street before its front.
    #[func]
    fn add_landmark(&self, name: StringName, rect: Rect2i, facing: Vector2i) -> Error {
        self.attempt(|edit| {
            Ok(edit.add_landmark(&name.to_string(), Plot { rect: convert::rect(rect), facing: side(facing)? })?)
        })
    }
}

fn invalid(message: String) -> Failure {
    Failure(Error::ERR_INVALID_PARAMETER, message)
}

fn side(facing: Vector2i) -> Result<Side, Failure> {
    let step = convert::point(if facing == Vector2i::ZERO { Vector2i::DOWN } else { facing });
    let found = Side::ALL.into_iter().find(|side| side.offset() == step);
    found.ok_or_else(|| invalid(format!("facing is {facing}, but must be Vector2i.UP, RIGHT, DOWN or LEFT.")))
}

fn read_changes(entries: &AnyDictionary) -> Result<BuildingChanges, Failure> {
    let mut changes = BuildingChanges::default();
    for (key, value) in entries.iter_shared() {
        let wrong = |wanted: &str| invalid(format!("changes[\"{key}\"] is {value}, but must be {wanted}."));
        // JSON has only floats.
        let whole = value.try_to::<f64>().ok().filter(|it| it.fract() == 0.0).map(|it| it as i64);
        let number = || value.try_to().ok().or(whole).ok_or_else(|| wrong("a whole number"));
        let vector = || value.try_to::<Vector2i>().map_err(|_| wrong("a Vector2i"));
        let is_text = matches!(value.get_type(), VariantType::STRING | VariantType::STRING_NAME);
        match key.to_string().trim().to_lowercase().as_str() {
            "type" => changes.type_name = Some(is_text.then(|| value.to_string()).ok_or_else(|| wrong("a name"))?),
            "floors" => changes.floors = Some(number()?),
            "style" => changes.style = Some(number()?),
            "roof" => changes.roof = Some(number()?),
            "door" => changes.door = Some(convert::point(vector()?)),
            "facing" => changes.facing = Some(side(vector()?)?),
            _ => {
                return Err(invalid(format!(
                    "changes has the key \"{key}\". Use type, floors, style, roof, door or facing."
                )));
            }
        }
    }
    Ok(changes)
}
