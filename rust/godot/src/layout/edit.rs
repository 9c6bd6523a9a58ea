//! Changing a layout. The two calls that take a generator are with the generators, in `settings/editing.rs`.

use crate::layout::CityLayout;
use crate::runtime::convert;
use crate::runtime::jobs::lock;
use crate::runtime::report::{self, OrReport};
use crate::runtime::scripts::is_in_script;
use crate::runtime::setting::Setting;
use city_generator_core::Point;
use city_generator_core::edit::{Cause, Edit, Refusal};
use godot::global::Error;
use godot::meta::shape::GodotShape;
use godot::prelude::*;
use std::sync::{Mutex, MutexGuard};

const NO_LAYOUT: &str = "this edit has no layout. Get one from the edit() of a generated or loaded CityLayout.";

/// Collects changes to a layout. Get one from `CityLayout.edit()`, make your changes, and call `commit()` to get the
/// new layout.
///
/// Cells count from the top left corner of the layout. If a change is not possible, the call changes nothing and logs
/// nothing. It returns an error code, and `get_error()` tells you why.
///
/// `ERR_LOCKED` means that the cell is locked, or lies on the edge of a chunk. `ERR_CANT_CONNECT` means that a road
/// or a door would be cut off. `ERR_ALREADY_IN_USE` means that something is in the way. `ERR_DOES_NOT_EXIST` means
/// that there is nothing to remove. Any other problem gives `ERR_INVALID_PARAMETER`.
#[derive(GodotClass)]
#[class(tool, init, base = RefCounted)]
pub struct CityEdit {
    /// If true, a change fails if it would cut off a road or leave a door without a road. Turn it off to draw freely.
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
pub(super) struct Cells(AnyArray);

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
    pub fn points(&self) -> Result<Vec<Point>, Failure> {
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

    pub fn wrap(edit: Edit) -> Gd<Self> {
        let resource = Self::new_gd();
        *lock(&resource.bind().edit) = Some(edit);
        resource
    }

    pub fn result(&self) -> city_generator_core::Result<city_generator_core::Layout> {
        self.held()
            .as_deref()
            .and_then(Option::as_ref)
            .map(Edit::commit)
            .ok_or_else(|| city_generator_core::Error::new(NO_LAYOUT))
    }

    /// A step that runs for this edit's `regenerate()` gets nothing, where it would otherwise wait for ever.
    fn held(&self) -> Option<MutexGuard<'_, Option<Edit>>> {
        if is_in_script() { self.edit.try_lock().ok() } else { Some(lock(&self.edit)) }
    }

    /// Makes one change, and notes its outcome for `get_error()`.
    pub fn attempt(&self, change: impl FnOnce(&mut Edit) -> Result<(), Failure>) -> Error {
        let outcome = match self.held().as_deref_mut().and_then(Option::as_mut) {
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
        let answer = self.held().as_deref().and_then(Option::as_ref).map(question);
        if answer.is_none() {
            report::error(Self::CLASS, NO_LAYOUT);
        }
        answer
    }
}

#[godot_api]
impl CityEdit {
    /// Turns the cells into road, and removes the buildings in the way. Over water it builds a bridge. It fails if
    /// the new road does not touch another road. Cells must touch with a side, not only with a corner.
    #[func]
    fn add_road(&self, cells: Cells) -> Error {
        self.attempt(|edit| Ok(edit.add_road(&cells.points()?)?))
    }

    /// Removes the road from the cells, and skips cells that have no road. A door that faced this road moves to
    /// another street. A building that touches no other street is removed. It fails if another road would be cut off.
    #[func]
    fn remove_road(&self, cells: Cells) -> Error {
        self.attempt(|edit| Ok(edit.remove_road(&cells.points()?)?))
    }

    /// Opens or closes the cells for walkers, path finding and collision. In a maze, a closed road gets a barricade.
    /// A closed road still counts as a road, so `keep_connected` lets you close the only way to a place.
    #[func]
    fn set_passable(&self, cells: Cells, passable: bool) -> Error {
        self.attempt(|edit| Ok(edit.set_passable(&cells.points()?, passable)?))
    }

    /// Adds a building with its door on a street. Each side can be 1 to 32 cells long, and it can have 1 to 255
    /// floors. `type` can be any name. It fails if a road, a building or water is in the way, or if no street touches
    /// the building.
    #[func]
    fn add_building(&self, _type: StringName, rect: Rect2i, #[opt(default = 1)] floors: i64) -> Error {
        self.attempt(|edit| Ok(edit.add_building(&_type.to_string(), convert::rect(rect), floors)?))
    }

    /// Removes the building or landmark that covers a cell. It fails if there is none.
    #[func]
    fn remove_building(&self, cell: Vector2i) -> Error {
        self.attempt(|edit| Ok(edit.remove_building(convert::point(cell))?))
    }

    /// Protects an area from the later calls of this edit. A building that is partly in the area is protected too.
    /// `regenerate()` and `populate()` leave the area out, and the other calls fail there. The lock is not saved in
    /// the layout. If the area has a negative size, it logs an error and locks nothing.
    #[func]
    fn lock(&self, area: Rect2i) {
        if let Some(area) = convert::rect(area).checked("area").or_report(Self::CLASS) {
            self.held().as_deref_mut().into_iter().flatten().for_each(|edit| edit.lock(area));
        }
    }

    /// Returns why the last change failed, at which cell, and what you can do about it. It is empty if the change
    /// worked.
    #[func]
    fn get_error(&self) -> GString {
        GString::from(&self.error.get())
    }

    /// Returns a new layout with all the changes so far. You can go on editing afterwards. If you made this edit with
    /// `new()` and not with `CityLayout.edit()`, it logs an error and returns null.
    #[func]
    fn commit(&self) -> Option<Gd<CityLayout>> {
        self.read(Edit::commit).map(CityLayout::wrap)
    }

    /// Returns a rectangle round everything that has changed, including props and the shapes of roads. It is empty if
    /// nothing has changed.
    #[func]
    fn get_changed_area(&self) -> Rect2i {
        self.held()
            .as_deref()
            .and_then(Option::as_ref)
            .map(|edit| convert::rect2i(edit.changed_area()))
            .unwrap_or_default()
    }

    /// Returns only the changes, for a saved game or the network. To repeat them, call `apply_edit()` on the original
    /// layout.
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
    /// Starts a set of changes. This layout stays as it is. Call `commit()` on the result to get a new layout.
    #[func]
    fn edit(&self) -> Gd<CityEdit> {
        if self.is_empty() { CityEdit::new_gd() } else { CityEdit::wrap(Edit::new(self.layout().clone())) }
    }

    /// Returns a new layout with the changes in `bytes`, which come from `CityEdit.to_bytes()`. If the bytes are
    /// damaged or belong to another layout, it logs an error and returns null.
    #[func]
    fn apply_edit(&self, bytes: PackedByteArray) -> Option<Gd<Self>> {
        self.with_cells()?.apply_edit(bytes.as_slice()).or_report(Self::CLASS).map(Self::wrap)
    }
}
