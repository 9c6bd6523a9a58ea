//! What a layout tells of its terrain, exits and landmarks.

use super::{CityLayout, own_cell};
use crate::runtime::convert::{self, packed};
use city_generator_core::layout::terrain::NO_TERRAIN;
use godot::prelude::*;

#[godot_api(secondary)]
impl CityLayout {
    /// The value in `get_terrain()` for a cell that has no terrain.
    #[constant]
    const TERRAIN_NONE: i64 = NO_TERRAIN as i64;

    /// Returns one byte for each cell: an index into `get_terrain_names()`, or `TERRAIN_NONE`. In a terrain map, it
    /// is also the index into the generator's `terrain_types`. For a road or a block, you get the ground under it.
    #[func]
    fn get_terrain(&self) -> PackedByteArray {
        match &self.layout().terrain {
            Some(terrain) => terrain.cells.as_slice().into(),
            None => packed(self.layout().size().area(), |cells| cells.fill(NO_TERRAIN)),
        }
    }

    /// Returns the name of the terrain type for each index that `get_terrain()` uses.
    #[func]
    fn get_terrain_names(&self) -> PackedStringArray {
        let kinds = self.layout().terrain.iter().flat_map(|terrain| &terrain.kinds);
        kinds.map(|kind| GString::from(&kind.name)).collect()
    }

    /// Returns the name of the terrain at a cell, or under the road or block there. It is empty if the cell has no
    /// terrain or is outside the map.
    #[func]
    fn get_terrain_name(&self, cell: Vector2i) -> StringName {
        self.layout()
            .terrain_at(own_cell(self.layout(), cell))
            .map(|kind| StringName::from(&kind.name))
            .unwrap_or_default()
    }

    /// Returns the four cells at which the paths leave a terrain map, in the order north, east, south and west. It is
    /// empty if the map has no paths.
    #[func]
    fn get_exits(&self) -> Array<Vector2i> {
        convert::cell_array(self.layout().route.iter().flat_map(|route| &route.exits).map(|&(_, cell)| cell))
    }

    /// Returns a dictionary for each landmark of a terrain map, in the order of the generator's list. It has the
    /// `name` (a `StringName`), the `rect` (a `Rect2i`) and the `entrance`. The entrance is the cell in front of the
    /// south side. If the map has paths, one of them leads to that cell.
    #[func]
    fn get_landmarks(&self) -> Array<VarDictionary> {
        let entries = self.layout().route.iter().flat_map(|route| &route.landmarks).map(|landmark| {
            vdict! {
                "name" => &StringName::from(&landmark.name),
                "rect" => convert::rect2i(landmark.rect),
                "entrance" => convert::vector(landmark.entrance()),
            }
        });
        entries.collect()
    }
}
