//! What a layout tells of its terrain, exits and landmarks.

use super::{CityLayout, own_cell};
use crate::runtime::convert::{self, packed};
use city_generator_core::Point;
use city_generator_core::layout::landmarks::Landmark;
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

    /// Returns a dictionary for each landmark, in the order of the generator's list. It has the `name` (a
    /// `StringName`), the `rect` (a `Rect2i`), the `facing` of its front, and the `entrance`, which is the cell before
    /// that front. In a chunk, `rect` can reach into the next chunk.
    #[func]
    fn get_landmarks(&self) -> Array<VarDictionary> {
        self.layout().landmarks().iter().map(|landmark| landmark_entries(landmark, Point::ZERO)).collect()
    }

    /// Returns the cells at which a road leads through the wall of an old town, row by row.
    #[func]
    fn get_gates(&self) -> Array<Vector2i> {
        convert::cell_array(self.layout().gates())
    }

    /// Returns the name of the ground that a theme is asked for first at a cell, such as `&"park"`, `&"water"` or one
    /// that you have painted. Use it to choose the sound of footsteps. It is empty outside the map.
    #[func]
    fn get_ground_name(&self, cell: Vector2i) -> StringName {
        city_generator_scene::placing::ground_name(self.layout(), own_cell(self.layout(), cell)).into()
    }
}

/// With its cells moved by `shift`.
pub fn landmark_entries(landmark: &Landmark, shift: Point) -> VarDictionary {
    let plot = landmark.plot().moved(shift);
    vdict! {
        "name" => &StringName::from(&landmark.name),
        "rect" => convert::rect2i(plot.rect),
        "entrance" => convert::vector(plot.entrance()),
        "facing" => convert::vector(plot.facing.offset()),
    }
}
