//! Which building a ray has hit.

use super::map::Map;
use super::map_3d::CityMap3D;
use crate::layout::building_entries;
use crate::render::BUILDING_DOOR;
use crate::runtime::convert::point;
use city_generator_core::Point;
use godot::classes::CollisionObject3D;
use godot::prelude::*;

#[godot_api(secondary)]
impl CityMap3D {
    /// The building that a ray has hit, with `collision_mode` set to `COLLISION_SHAPES`. Pass the `collider` and the
    /// `shape` of the hit. You get the entries of `CityLayout.get_building()`, with the building's `index` and its
    /// `layout`. The dictionary is empty if the ray hit anything else.
    #[func]
    fn get_hit_building(&self, collider: Option<Gd<Object>>, shape: i64) -> VarDictionary {
        self.ask("get_hit_building", |map| {
            let body = collider.and_then(|it| it.try_cast::<CollisionObject3D>().ok());
            let door = body.filter(|body| map.host.node.is_ancestor_of(body)).and_then(|body| door_of(&body, shape));
            door.and_then(|door| building_at(map, door)).unwrap_or_default()
        })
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
    let layout = map.shown().layout_at(point(door))?;
    let cells = layout.bind().layout().clone();
    let town = cells.town.as_ref()?;
    let index = town.building_at(point(door) - cells.origin)?;
    let mut building = building_entries(&cells, &town.buildings[index], Point::ZERO);
    building.set("index", index as i64);
    building.set("layout", &layout);
    Some(building)
}
