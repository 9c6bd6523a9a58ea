//! The field behind a resource's property, which is written without borrowing the resource mutably.

use crate::runtime::jobs::lock;
use city_generator_core::Result;
use godot::meta::shape::GodotShape;
use godot::obj::{Bounds, bounds};
use godot::prelude::*;
use godot::register::property::{Export, Var};
use std::sync::Mutex;

/// gdext panics, instead of waiting, when a thread that has just read an object borrows it mutably while
/// another still reads it. A slider and a thread that generates do that, so no setter takes `&mut self`.
#[derive(Default)]
pub struct Setting<T>(Mutex<T>);

impl<T> Setting<T> {
    pub fn new(value: T) -> Self {
        Self(Mutex::new(value))
    }

    pub fn get(&self) -> T
    where
        T: Clone,
    {
        lock(&self.0).clone()
    }

    /// `action` must not call back into the engine, which may ask for this field.
    pub fn with<R>(&self, action: impl FnOnce(&mut T) -> R) -> R {
        action(&mut lock(&self.0))
    }

    /// Returns the old value, which is thus freed after the lock is.
    pub fn set(&self, value: T) -> T {
        std::mem::replace(&mut lock(&self.0), value)
    }
}

impl<T: Bounds<Declarer = bounds::DeclUser> + GodotClass> Setting<Option<Gd<T>>> {
    /// Reads the resource in it, if there is one. An error begins with the name of the property.
    pub fn read_nested<R>(&self, property: &str, read: impl FnOnce(&T) -> Result<R>) -> Result<Option<R>> {
        self.get().map(|nested| read(&nested.bind())).transpose().map_err(|error| error.within(property))
    }
}

impl<T: GodotConvert> GodotConvert for Setting<T> {
    type Via = T::Via;

    fn godot_shape() -> GodotShape {
        T::godot_shape()
    }
}

impl<T: Var> Var for Setting<T> {
    type PubType = T::PubType;

    fn var_get(field: &Self) -> Self::Via {
        T::var_get(&lock(&field.0))
    }

    fn var_set(field: &mut Self, value: Self::Via) {
        T::var_set(&mut lock(&field.0), value);
    }

    fn var_pub_get(field: &Self) -> Self::PubType {
        T::var_pub_get(&lock(&field.0))
    }

    fn var_pub_set(field: &mut Self, value: Self::PubType) {
        T::var_pub_set(&mut lock(&field.0), value);
    }
}

impl<T: Export> Export for Setting<T> {}
