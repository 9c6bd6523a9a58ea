//! Makes settings emit `changed`, for their own properties and for resources nested in them.

use super::main_thread::DeferredCall;
use godot::classes::object::ConnectFlags;
use godot::prelude::*;

/// Writes the setters for `Setting` fields marked `#[var(set)]`. `watch` marks fields that hold resources.
///
/// ```ignore
/// notifying_setters!(CityGenerator { set_lot_size(lot_size: i64), }
///                    watch { set_maze(maze: Option<Gd<CityMazeSettings>>), }
///                    also { #[signal] fn finished(); });
/// ```
///
/// gdext takes accessors and signals only from a class's primary `#[godot_api]` block, so this is that
/// block: other accessors and signals go in `also`, and the remaining methods in a secondary block.
///
/// A class that can hold its own kind must not `watch` that field: a cycle would signal for ever.
macro_rules! notifying_setters {
    ($class:ident { $($setter:ident($field:ident: $type:ty),)* }
     $(watch { $($nested_setter:ident($nested:ident: $nested_type:ty),)* })?
     $(also { $($item:tt)* })?) => {
        #[godot_api]
        impl $class {
            $($($item)*)?

            #[func(gd_self)]
            fn _announce_change(this: Gd<Self>) {
                $crate::runtime::notify::emit_change(this.upcast());
            }

            $(
                #[func]
                fn $setter(&self, value: $type) {
                    self.$field.set(value);
                    $crate::runtime::notify::announce_change(&self.base());
                }
            )*
            $($(
                #[func]
                fn $nested_setter(&self, value: $nested_type) {
                    let old = self.$nested.set(value.clone());
                    $crate::runtime::notify::rewatch(&self.base(), &old, &value);
                    $crate::runtime::notify::announce_change(&self.base());
                }
            )*)?
        }
    };
}

/// Deferred, because a handler that drops the last reference to a bound object would crash the engine.
pub fn announce_change(resource: &Gd<Resource>) {
    if !resource.get_signal_connection_list("changed").is_empty() {
        DeferredCall::new(resource, "_announce_change").post();
    }
}

pub fn emit_change(mut resource: Gd<Resource>) {
    if DeferredCall::new(&resource, "_announce_change").begin() {
        resource.emit_changed();
    }
}

/// For a property that decides which others the inspector greys out.
pub fn announce_mode_change(resource: &Gd<Resource>) {
    if super::is_editor() {
        resource.clone().call_deferred("notify_property_list_changed", &[]);
    }
    announce_change(resource);
}

/// A property's value that holds resources.
pub trait Nested {
    fn resources(&self) -> Vec<Gd<Resource>>;
}

impl<T: Inherits<Resource>> Nested for Option<Gd<T>> {
    fn resources(&self) -> Vec<Gd<Resource>> {
        self.iter().map(|resource| resource.clone().upcast()).collect()
    }
}

impl<T: Inherits<Resource>> Nested for Array<Option<Gd<T>>> {
    fn resources(&self) -> Vec<Gd<Resource>> {
        self.iter_shared().flatten().map(Gd::upcast).collect()
    }
}

/// Forwards `changed` to `owner` from the resources in `new`, and no longer from those in `old`.
pub fn rewatch<T: Nested>(owner: &Gd<Resource>, old: &T, new: &T) {
    rewatch_with(&owner.callable("emit_changed"), old, new);
}

/// Calls `forward` when a resource in `new` changes, and no longer for those in `old`.
pub fn rewatch_with<T: Nested>(forward: &Callable, old: &T, new: &T) {
    for mut resource in old.resources() {
        if resource.is_connected("changed", forward) {
            resource.disconnect("changed", forward);
        }
    }
    for mut resource in new.resources() {
        // Counted, because one resource may stand in a list twice.
        resource.connect_flags("changed", forward, ConnectFlags::REFERENCE_COUNTED);
    }
}
