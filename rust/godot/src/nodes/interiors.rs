//! The members of `CityMap3D` that concern its interiors.

use super::map_3d::CityMap3D;
use crate::runtime::convert;
use godot::prelude::*;

#[godot_api(secondary)]
impl CityMap3D {
    /// Returns the global position of a tile of `CityLayout.get_floor_plan()`, on its floor. Use it to place loot. For
    /// stairs it is the place at the end of their flight. In an endless map, also pass the `get_origin()` of the loaded
    /// chunk that has the building. The rooms need not be built yet. If there is no such building, floor or tile, it
    /// logs an error and returns zero.
    #[func]
    fn floor_tile_to_world(
        &mut self,
        building: i64,
        floor: i64,
        tile: Vector2i,
        #[opt(default = Vector2i::ZERO)] origin: Vector2i,
    ) -> Vector3 {
        let local =
            self.with_map(|map| map.floor_position(convert::point(origin), building, floor, convert::point(tile)));
        local.map_or(Vector3::ZERO, |local| self.placement() * local)
    }

    /// The ladder of a manhole that is within reach of a global position, as two global positions: its top, on the
    /// street, and its bottom, in the sewer. To climb, move your character's feet along that line without collision.
    /// Empty if there is none, or if `interior_enabled` is off.
    #[func]
    fn get_ladder_near(&mut self, position: Vector3) -> PackedVector3Array {
        self.with_map(|map| map.ladder_near(position)).into_iter().flatten().collect()
    }
}
