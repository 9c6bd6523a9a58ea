//! A typed array property that takes untyped arrays too, as the engine's own do.

use super::notify::Nested;
use super::setting::Setting;
use godot::meta::Element;
use godot::meta::conv::ByValue;
use godot::meta::error::ConvertError;
use godot::meta::shape::GodotShape;
use godot::prelude::*;
use godot::register::property::{Export, SimpleVar};
use std::fmt::{self, Debug};

/// A script gets the very array, so that `append()` works. Godot has no lock for an array and reports no edit, so a
/// list that another thread may be reading has to be replaced, and not edited in place.
pub type ListSetting<T> = Setting<List<T>>;

/// gdext's `Array<T>` refuses `generator.landmarks = [shop]` wherever GDScript cannot infer the type.
pub struct List<T: Element>(pub Array<T>);

impl<T: Element> Default for List<T> {
    fn default() -> Self {
        Self(Array::new())
    }
}

impl<T: Element> Debug for List<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl<T: Element> Clone for List<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: Element> GodotConvert for List<T> {
    type Via = AnyArray;

    fn godot_shape() -> GodotShape {
        Array::<T>::godot_shape()
    }
}

impl<T: Element> ToGodot for List<T> {
    type Pass = ByValue;

    fn to_godot(&self) -> AnyArray {
        self.0.clone().upcast_any_array()
    }
}

impl<T: Element> FromGodot for List<T> {
    /// An array of the right type is shared with the caller, and any other is copied.
    fn try_from_godot(array: AnyArray) -> Result<Self, ConvertError> {
        let copy = |array: AnyArray| array.iter_shared().map(|entry| entry.try_to::<T>()).collect();
        array.try_cast_array::<T>().or_else(copy).map(Self)
    }
}

impl<T: Element> SimpleVar for List<T> {}

impl<T: Element> Export for List<T> {}

impl<T: Inherits<Resource>> Nested for List<Option<Gd<T>>> {
    fn resources(&self) -> Vec<Gd<Resource>> {
        self.0.resources()
    }
}
