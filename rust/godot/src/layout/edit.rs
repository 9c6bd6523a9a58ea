//! Changing a layout. The two calls that take a generator are with the generators, in `settings/editing.rs`.

use crate::layout::CityLayout;
use crate::runtime::convert;
use crate::runtime::jobs::lock;
use crate::runtime::report::{self, OrReport};
use crate::runtime::setting::Setting;
use city_generator_core::Point;
use city_generator_core::edit::{Cause, Edit, Refusal};
use godot::global::Error;
use godot::meta::shape::GodotShape;
use godot::prelude::*;
use std::sync::Mutex;

const NO_LAYOUT: &str = "this edit has no layout. Get one from the edit() of a generated or loaded CityLayout.";

/// Collects changes to a layout. Get one from `CityLayout.edit()`, and call `commit()` for the new layout.
///
/// A call that is refused changes nothing and logs nothing. It returns an error, and `get_error()` says why:
/// `ERR_LOCKED` for a locked cell or the edge of a chunk, `ERR_CANT_CONNECT` for a road or door that would be cut off,
/// `ERR_ALREADY_IN_USE` for something in the way, `ERR_DOES_NOT_EXIST` for nothing to remove, and
/// `ERR_INVALID_PARAMETER` for the rest. Cells are local to the layout.
#[derive(GodotClass)]
#[class(tool, init, base = RefCounted)]
pub struct CityEdit {
    /// While this is on, the roads stay one network and every door faces a road. Turn it off to draw freely.
    #[var(get, set)]
    #[init(val = Setting::new(true))]
    keep_connected: Setting<bool>,
    edit: Mutex<Option<Edit>>,
    error: Setting<String>,
}

/// Why a call was not carried out.
pub struct Failure(pub Error, pub String);

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        let code = match refusal.cause() {
            Cause::Locked => Error::ERR_LOCKED,
            Cause::Disconnected => Error::ERR_CANT_CONNECT,
            Cause::Occupied => Error::ERR_ALREADY_IN_USE,
            Cause::Missing => Error::ERR_DOES_NOT_EXIST,
            _ => Error::ERR_INVALID_PARAMETER,
        };
        Self(code, refusal.to_string())
    }
}

/// An `Array[Vector2i]` that may also come untyped, as it may for the engine's own methods.
#[derive(Debug)]
struct Cells(AnyArray);

impl GodotConvert for Cells {
    type Via = AnyArray;

    fn godot_shape() -> GodotShape {
        Array::<Vector2i>::godot_shape()
    }
}

impl FromGodot for Cells {
    fn try_from_godot(array: AnyArray) -> Result<Self, ConvertError> {
        Ok(Self(array))
    }
}

impl Cells {
    fn points(&self) -> Result<Vec<Point>, Failure> {
        let point = |(index, cell): (usize, Variant)| {
            cell.try_to().map(convert::point).map_err(|_| {
                let found = godot::global::type_string(cell.get_type().ord.into());
                Failure(Error::ERR_INVALID_PARAMETER, format!("cells[{index}] is a {found}, but must be a Vector2i."))
            })
        };
        self.0.iter_shared().enumerate().map(point).collect()
    }
}

impl CityEdit {
    const CLASS: &'static str = "CityEdit";

    /// Makes one change, and notes its outcome for `get_error()`.
    pub fn attempt(&self, change: impl FnOnce(&mut Edit) -> Result<(), Failure>) -> Error {
        let outcome = match lock(&self.edit).as_mut() {
            Some(edit) => {
                edit.keep_connected = self.keep_connected.get();
                change(edit)
            }
            None => Err(Failure(Error::ERR_UNCONFIGURED, NO_LAYOUT.into())),
        };
        let Failure(code, message) = outcome.err().unwrap_or(Failure(Error::OK, String::new()));
        self.error.set(message);
        code
    }

    fn read<T>(&self, question: impl FnOnce(&Edit) -> T) -> Option<T> {
        let answer = lock(&self.edit).as_ref().map(question);
        if answer.is_none() {
            report::error(Self::CLASS, NO_LAYOUT);
        }
        answer
    }
}

#[godot_api]
impl CityEdit {
    /// Makes the cells road, and removes the buildings in the way. Over water it builds a bridge. Fails if the new
    /// road does not touch another. Cells join by their sides, not by their corners.
    #[func]
    fn add_road(&self, cells: Cells) -> Error {
        self.attempt(|edit| Ok(edit.add_road(&cells.points()?)?))
    }

    /// Takes the road off the cells, and skips those that have none. A door that faced it moves to another street. A
    /// building that touches no other street is removed. Fails if some other road would be cut off.
    #[func]
    fn remove_road(&self, cells: Cells) -> Error {
        self.attempt(|edit| Ok(edit.remove_road(&cells.points()?)?))
    }

    /// Opens or closes the cells to walkers, paths and collision. In a maze, a closed road gets a barricade. It is
    /// still a road, so you may close the only way to somewhere.
    #[func]
    fn set_passable(&self, cells: Cells, passable: bool) -> Error {
        self.attempt(|edit| Ok(edit.set_passable(&cells.points()?, passable)?))
    }

    /// Puts up a building of 1 to 32 cells a side and 1 to 255 floors, with its door on a street. `type` may be any
    /// name. Fails if a road, a building or water is in the way, or if no street touches it.
    #[func]
    fn add_building(&self, _type: StringName, rect: Rect2i, #[opt(default = 1)] floors: i64) -> Error {
        self.attempt(|edit| Ok(edit.add_building(&_type.to_string(), convert::rect(rect), floors)?))
    }

    /// Removes the building or landmark that covers a cell. Fails if there is none.
    #[func]
    fn remove_building(&self, cell: Vector2i) -> Error {
        self.attempt(|edit| Ok(edit.remove_building(convert::point(cell))?))
    }

    /// Protects an area, and every building with a cell in it, from the later calls of this edit. `regenerate()` and
    /// `populate()` work around it, and the other calls fail there. The layout does not remember it.
    #[func]
    fn lock(&self, area: Rect2i) {
        lock(&self.edit).iter_mut().for_each(|edit| edit.lock(convert::rect(area)));
    }

    /// Why the last change was refused, with the cell and the way out. Empty if it was made.
    #[func]
    fn get_error(&self) -> GString {
        GString::from(&self.error.get())
    }

    /// A new layout with all changes so far. You can go on editing afterwards. Logs an error and returns null for an
    /// edit that was made with `new()`.
    #[func]
    fn commit(&self) -> Option<Gd<CityLayout>> {
        self.read(Edit::commit).map(CityLayout::wrap)
    }

    /// A rectangle round all that has changed, props and road shapes included. Empty if nothing has.
    #[func]
    fn get_changed_area(&self) -> Rect2i {
        lock(&self.edit).as_ref().map(|edit| convert::rect2i(edit.changed_area())).unwrap_or_default()
    }

    /// The changes alone, for a saved game or the network. `apply_edit()` on the original layout replays them.
    #[func]
    fn to_bytes(&self) -> PackedByteArray {
        self.read(Edit::to_bytes).unwrap_or_default().into()
    }

    #[func]
    fn get_keep_connected(&self) -> bool {
        self.keep_connected.get()
    }

    #[func]
    fn set_keep_connected(&self, value: bool) {
        self.keep_connected.set(value);
    }
}

#[godot_api(secondary)]
impl CityLayout {
    /// Begins a set of changes. This layout stays as it is; the edit's `commit()` gives a new one.
    #[func]
    fn edit(&self) -> Gd<CityEdit> {
        let edit = CityEdit::new_gd();
        *lock(&edit.bind().edit) = (!self.is_empty()).then(|| Edit::new(self.layout().clone()));
        edit
    }

    /// The layout that results from the changes in `bytes`, which come from `CityEdit.to_bytes()`. Logs an error and
    /// returns null if they are cut short, altered or meant for another layout.
    #[func]
    fn apply_edit(&self, bytes: PackedByteArray) -> Option<Gd<Self>> {
        self.with_cells()?.apply_edit(bytes.as_slice()).or_report(Self::CLASS).map(Self::wrap)
    }
}
