//! What a layout tells of its terrain, exits and landmarks.

use crate::layout::CityLayout;
use crate::runtime::convert::{self, packed};
use city_generator_core::layout::terrain::NO_TERRAIN;
use godot::prelude::*;

#[godot_api(secondary)]
impl CityLayout {
    /// In `get_terrain()`, a cell that has no terrain.
    #[constant]
    const TERRAIN_NONE: i64 = NO_TERRAIN as i64;

    /// For every cell, an index into `get_terrain_names()`, or `TERRAIN_NONE`. In a terrain map it is
    /// also the index into the generator's `terrain_types`. Roads and blocks give the ground beneath them.
    #[func]
    fn get_terrain(&self) -> PackedByteArray {
        match &self.layout().terrain {
            Some(terrain) => terrain.cells.as_slice().into(),
            None => packed(self.layout().size().area(), |cells| cells.fill(NO_TERRAIN)),
        }
    }

    /// The names of the terrain types that `get_terrain()` counts through.
    #[func]
    fn get_terrain_names(&self) -> PackedStringArray {
        let kinds = self.layout().terrain.iter().flat_map(|terrain| &terrain.kinds);
        kinds.map(|kind| GString::from(&kind.name)).collect()
    }

    /// The name of the terrain at or beneath a cell. Empty where there is none, and outside the map.
    #[func]
    fn get_terrain_name(&self, cell: Vector2i) -> StringName {
        self.layout().terrain_at(convert::point(cell)).map(|kind| StringName::from(&kind.name)).unwrap_or_default()
    }

    /// The cells at which a terrain map's paths leave it: north, east, south and west, in that order.
    /// Empty if it has no paths.
    #[func]
    fn get_exits(&self) -> Array<Vector2i> {
        convert::cell_array(self.layout().route.iter().flat_map(|route| &route.exits).map(|&(_, cell)| cell))
    }

    /// A terrain map's landmarks, in the generator's order. Each has `name` (a `StringName`), `rect` (a
    /// `Rect2i`) and `entrance`, the cell in front of its south side, which is path if the map has paths.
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
