//! `CityMap2D` and `CityMap3D`: nodes that show a city, in the editor and in the game.

#[macro_use]
mod class;

mod bake;
mod chunks;
mod collision;
mod editor;
mod map;
mod map_2d;
mod map_3d;
mod piece;
mod teardown;
mod whole;

use godot::classes::GDExtensionManager;
use godot::prelude::*;

/// Where the addon is installed, with a final slash. Users may move it.
fn addon_folder() -> String {
    let manifests = GDExtensionManager::singleton().get_loaded_extensions();
    let mut paths = manifests.as_slice().iter().map(GString::to_string);
    let folder = paths.find_map(|path| path.strip_suffix("city_generator.gdextension").map(str::to_owned));
    folder.unwrap_or_else(|| "res://addons/city_generator/".into())
}
