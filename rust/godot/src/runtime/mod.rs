//! What every class relies on: threads, change signals, errors and conversions. Nothing else knows about threads.

#[macro_use]
pub mod notify;

pub mod budget;
pub mod convert;
pub mod entries;
pub mod jobs;
pub mod list;
pub mod main_thread;
pub mod report;
pub mod scripts;
pub mod setting;
pub mod texture;
pub mod turns;

use godot::classes::{Engine, GDExtensionManager};
use godot::prelude::*;

pub fn is_editor() -> bool {
    Engine::singleton().is_editor_hint()
}

/// Where the addon is installed, with a final slash. Users may move it.
pub fn addon_folder() -> String {
    let manifests = GDExtensionManager::singleton().get_loaded_extensions();
    let mut paths = manifests.as_slice().iter().map(GString::to_string);
    let folder = paths.find_map(|path| path.strip_suffix("city_generator.gdextension").map(str::to_owned));
    folder.unwrap_or_else(|| "res://addons/city_generator/".into())
}
