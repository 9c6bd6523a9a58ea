//! What the lists of resources in the settings have in common: building types, districts, terrain types and so on.

use crate::runtime::list::{List, ListSetting};
use crate::runtime::notify::{Nested, announce_change};
use city_generator_core::{Error, Result};
use godot::classes::object::ConnectFlags;
use godot::obj::{Bounds, bounds};
use godot::prelude::*;

pub type Entries<T> = List<Option<Gd<T>>>;
pub type EntriesSetting<T> = ListSetting<Option<Gd<T>>>;

/// A resource that stands for one entry of a list in the core's settings.
pub trait Entry: Inherits<Resource> + Bounds<Declarer = bounds::DeclUser> {
    type Settings;

    fn read(&self) -> Result<Self::Settings>;

    fn read_list(property: &str, entries: &Entries<Self>) -> Result<Vec<Self::Settings>> {
        let read = |(index, entry): (usize, Option<Gd<Self>>)| {
            let name = format!("{property}[{index}]");
            let missing = || Error::new(format!("{name} is null. Assign a {}, or remove it.", Self::class_id()));
            entry.ok_or_else(missing)?.bind().read().map_err(|error| error.within(&name))
        };
        entries.0.duplicate_shallow().iter_shared().enumerate().map(read).collect()
    }
}

/// An entry of a list that is not empty by default.
///
/// The list's owner must answer `on_property_get_revert` with a fresh list. The inspector's revert button would
/// otherwise hand out the engine's cached default, and edits to that are never saved.
pub trait DefaultEntry: Entry {
    fn create(settings: &Self::Settings) -> Gd<Self>;

    fn list(entries: &[Self::Settings]) -> Entries<Self> {
        List(entries.iter().map(|settings| Some(Self::create(settings))).collect())
    }
}

/// Hands out a list once `owner` hears of changes to its entries. The setter alone would miss the default
/// entries, made before `owner` can be connected to, and those appended in place.
pub fn watched<T: Inherits<Resource>>(owner: &Gd<Resource>, setting: &EntriesSetting<T>) -> Entries<T> {
    let entries = setting.get();
    let forward = Callable::from_object_method(owner, "emit_changed");
    for mut entry in entries.resources().into_iter().filter(|entry| !entry.is_connected("changed", &forward)) {
        entry.connect_flags("changed", &forward, ConnectFlags::REFERENCE_COUNTED);
    }
    entries
}

/// Shows an entry's name in the inspector's list, in place of its class.
pub fn label(entry: &Gd<Resource>, name: &StringName) {
    let mut entry = entry.clone();
    // set_name emits `changed` at once, while the entry is still bound.
    let was_blocking = entry.is_blocking_signals();
    entry.set_block_signals(true);
    entry.set_name(&GString::from(name));
    entry.set_block_signals(was_blocking);
    announce_change(&entry);
}
