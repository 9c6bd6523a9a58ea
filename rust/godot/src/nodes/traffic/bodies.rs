//! The bodies that make cars solid near the players.

use super::life::Life;
use super::view::Footing;
use crate::nodes::map::Map;
use crate::render::NodeId;
use crate::runtime::convert::{transform2d, transform3d};
use crate::runtime::is_editor;
use city_generator_core::traffic::Vehicle;
use city_generator_scene::geometry::{Geometry, Space};
use city_generator_scene::glam::{Affine2, Affine3A, Mat3, Vec2, Vec3};
use godot::classes::{
    AnimatableBody2D, AnimatableBody3D, BoxShape3D, CollisionShape2D, CollisionShape3D, RectangleShape2D,
};
use godot::prelude::*;
use std::collections::BTreeMap;

/// In cells from a target.
const REACH: u64 = 4;
const HEIGHT: f32 = 0.15;

/// By the id of the car.
#[derive(Default)]
pub struct Bodies(BTreeMap<u32, Body>);

struct Body(NodeId);

impl Drop for Body {
    fn drop(&mut self) {
        self.0.get().into_iter().for_each(|mut node| node.queue_free());
    }
}

impl Bodies {
    pub fn follow(&mut self, map: &Map, life: &Life) {
        let (mut old, origin_cell) =
            (std::mem::take(&mut self.0), map.settings.with(|it| crate::runtime::convert::point(it.origin_cell)));
        let (Some((mut holder, look)), traffic) = (map.stage().filter(|_| !is_editor()), &life.traffic) else { return };
        let players: Vec<_> =
            traffic.targets.iter().copied().chain(traffic.obstacles.iter().map(|it| it.cell)).collect();
        let (lookup, shown) = (&*look.theme.lookup, map.shown());
        for car in traffic.cars_on(|cell| players.iter().any(|player| player.squared_distance(cell) <= REACH * REACH)) {
            let Some(footing) = Footing::of(&car, &shown.loaded, lookup, origin_cell) else { continue };
            let (height, slope) = footing.height_and_slope(lookup);
            let heading = Vec2::new(car.direction.x, car.direction.y);
            let transform = match lookup.space {
                Space::TwoD => transform2d(Affine2::from_angle_translation(
                    lookup.geometry.to_position(heading).to_angle(),
                    footing.position,
                ))
                .to_variant(),
                Space::ThreeD => {
                    let (up, forward) = (
                        Vec3::new(-slope.x, 1.0, -slope.y).normalize(),
                        Vec3::new(heading.x, slope.dot(heading), heading.y).normalize(),
                    );
                    let middle = Vec3::new(footing.position.x, height, footing.position.y)
                        + up * HEIGHT * lookup.geometry.cell_size.x / 2.0;
                    transform3d(Affine3A::from_mat3_translation(
                        Mat3::from_cols(up.cross(forward), up, forward),
                        middle,
                    ))
                    .to_variant()
                }
            };
            let body = old.remove(&car.id).unwrap_or_else(|| {
                let mut body = new_body(lookup.space, lookup.geometry, traffic.settings().vehicles[car.kind]);
                body.set("collision_layer", &look.collision_layer.to_variant());
                body.set("transform", &transform);
                body.set_meta("traffic_id", &car.id.to_variant());
                holder.add_child(&body);
                Body(NodeId::of(&body))
            });
            body.0.get().into_iter().for_each(|mut node| node.set("transform", &transform));
            self.0.insert(car.id, body);
        }
    }
}

fn new_body(space: Space, geometry: Geometry, Vehicle { length, width, .. }: Vehicle) -> Gd<Node> {
    let (mut body, mut holder, shape): (Gd<Node>, Gd<Node>, Variant) = match space {
        Space::TwoD => {
            let mut shape = RectangleShape2D::new_gd();
            shape.set_size(Vector2::new(length, width) * geometry.to_position(Vec2::X).length());
            (AnimatableBody2D::new_alloc().upcast(), CollisionShape2D::new_alloc().upcast(), shape.to_variant())
        }
        Space::ThreeD => {
            let mut shape = BoxShape3D::new_gd();
            shape.set_size(Vector3::new(width, HEIGHT, length) * geometry.cell_size.x);
            (AnimatableBody3D::new_alloc().upcast(), CollisionShape3D::new_alloc().upcast(), shape.to_variant())
        }
    };
    holder.set("shape", &shape);
    body.set("sync_to_physics", &false.to_variant());
    body.add_child(&holder);
    body
}
