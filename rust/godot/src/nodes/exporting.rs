//! Saving a `CityMap3D` for other programs.

use super::map_3d::CityMap3D;
use crate::runtime::convert;
use godot::prelude::*;

#[godot_api(secondary)]
impl CityMap3D {
    /// Saves the map as a glTF file with its materials and a node for each building. `path` ends in `.glb` or `.gltf`.
    /// `region` is the part to save; empty is this node's own. Logs and returns an error for an endless map, a
    /// path that cannot be written, or more than ten million vertices.
    #[func]
    fn export_gltf(
        &mut self,
        path: GString,
        #[opt(default = Rect2i::default())] region: Rect2i,
    ) -> godot::global::Error {
        self.with_map(|map| map.export_gltf(&path, convert::rect(region)))
    }
}
