//! Which building a ray has hit.

use super::map::Map;
use super::map_3d::CityMap3D;
use crate::render::BUILDING_DOOR;
use crate::runtime::convert::point;
use godot::classes::CollisionObject3D;
use godot::prelude::*;

#[godot_api(secondary)]
impl CityMap3D {
    /// One box over all the cells that are not passable, as high as `collision_height`.
    #[constant]
    const COLLISION_CELLS: i64 = 0;
    /// Shapes that follow the art: walls, roofs, kerbs and trunks. A piece that has shapes of its own uses those.
    #[constant]
    const COLLISION_SHAPES: i64 = 1;

    /// `DETAIL_BY_DISTANCE` if `world_scale` is above 1, and `DETAIL_FULL` if it is not.
    #[constant]
    const DETAIL_AUTOMATIC: i64 = 0;
    /// All the art is drawn, however far away it is.
    #[constant]
    const DETAIL_FULL: i64 = 1;
    /// Beyond `detail_distance`, simple shapes replace the art. Buildings also get occluders.
    #[constant]
    const DETAIL_BY_DISTANCE: i64 = 2;

    /// The building that a ray has hit, with `collision_mode` set to `COLLISION_SHAPES`. Pass the `collider` and the
    /// `shape` of the hit. You get the entries of `CityLayout.get_building()`, with the building's `index` and its
    /// `layout`. The dictionary is empty if the ray hit anything else.
    #[func]
    fn get_hit_building(&mut self, collider: Option<Gd<Object>>, shape: i64) -> VarDictionary {
        let this = self.to_gd();
        let body = collider.and_then(|it| it.try_cast::<CollisionObject3D>().ok()).filter(|it| this.is_ancestor_of(it));
        let door = body.and_then(|body| door_of(&body, shape));
        door.and_then(|door| self.with_map(|map| building_at(map, door))).unwrap_or_default()
    }
}

/// From the shape's own node, or from the scene of a building that brings its own body.
fn door_of(body: &Gd<CollisionObject3D>, shape: i64) -> Option<Vector2i> {
    // Asking the body for the owner of a shape logs an error if there is no such shape.
    let count: i32 =
        body.clone().get_shape_owners().as_slice().iter().map(|&it| body.shape_owner_get_shape_count(it as u32)).sum();
    let shape = i32::try_from(shape).ok().filter(|shape| (0..count).contains(shape))?;
    let node = body.shape_owner_get_owner(body.shape_find_owner(shape))?.try_cast::<Node>().ok();
    let marked = std::iter::successors(node, |node| node.get_parent()).find(|node| node.has_meta(BUILDING_DOOR))?;
    marked.get_meta(BUILDING_DOOR).try_to().ok()
}

fn building_at(map: &Map, door: Vector2i) -> Option<VarDictionary> {
    let layout = map.state.chunk_at(point(door)).or_else(|| map.layout())?;
    let cells = layout.bind().layout().clone();
    let index = cells.town.as_ref()?.building_at(point(door) - cells.origin)? as i64;
    let mut building = layout.bind().get_building(index);
    building.set("index", index);
    building.set("layout", &layout);
    Some(building)
}
