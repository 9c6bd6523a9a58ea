//! The rooms and tunnels round the players.

use super::View;
use crate::render::Interiors;
use crate::runtime::budget::Budget;
use crate::runtime::convert::vec3;
use crate::runtime::is_editor;
use city_generator_core::Rect;
use city_generator_core::world::{Follower, LoadedWorld};
use city_generator_scene::glam::Vec3;
use city_generator_scene::interior::Visitor;
use godot::prelude::*;
use std::collections::BTreeSet;

/// A player who has moved further than this in one frame, in cells, may have left what is built.
const LONGEST_STEP: f32 = 0.1;

#[derive(Default)]
pub struct Rooms {
    interiors: Interiors,
    /// Where the players were when they last had a floor under them.
    secured: Vec<Vec3>,
    /// The floors that `rooms_loaded` has told of, each with the id of its building.
    announced: BTreeSet<(i64, u8)>,
}

impl Follower for Rooms {
    fn area_changed(&mut self, _: &LoadedWorld, _: Rect) {
        self.secured.clear();
    }
}

impl Rooms {
    pub fn advance(&mut self, view: &View, budget: &mut Budget) {
        let visitors = visitors(view);
        if visitors.is_empty() && !view.settings.interior_enabled {
            self.interiors = Interiors::default();
        } else if !visitors.is_empty() {
            self.interiors.advance(view.screen.drawings(), &visitors, budget);
        }
        self.secured = visitors.iter().map(|visitor| visitor.position).collect();
        let before = std::mem::replace(&mut self.announced, self.interiors.floors());
        for (signal, floors) in
            [("rooms_unloaded", &before - &self.announced), ("rooms_loaded", &self.announced - &before)]
        {
            floors.into_iter().for_each(|(id, floor)| view.host.emit(signal, vslice![id, floor]));
        }
    }

    /// Builds the floor under a player who has jumped, and makes room for the rooms in the map's collision.
    pub fn make_solid(&mut self, view: &View, budget: &mut Budget) {
        let (visitors, cell) = (visitors(view), view.screen.look.theme.lookup.geometry.cell_size.x);
        let has_walked = |(visitor, last): (&Visitor, &Vec3)| visitor.position.distance(*last) <= LONGEST_STEP * cell;
        if visitors.len() != self.secured.len() || !visitors.iter().zip(&self.secured).all(has_walked) {
            self.advance(view, budget);
        }
        self.interiors.carve();
    }
}

/// At their global positions. Nobody walks in the editor.
fn visitors(View { host, settings, .. }: &View) -> Vec<Visitor> {
    if !settings.interior_enabled || is_editor() {
        return Vec::new();
    }
    let node = |id: InstanceId| Gd::<Node3D>::try_from_instance_id(id).ok();
    let first = [settings.interior_target, settings.follow_target].into_iter().flatten().find_map(node);
    let mut nodes: Vec<_> =
        first.into_iter().chain(settings.added_targets.iter().flatten().copied().filter_map(node)).collect();
    if nodes.is_empty() {
        nodes.extend(host.cameras().into_iter().map(Gd::upcast));
    }
    let visitor = |node: &Gd<Node3D>| Visitor {
        position: vec3(node.get_global_position()),
        is_camera: node.is_class("Camera3D"),
        reach: settings.interior_distance,
    };
    nodes.iter().filter(|node| node.is_inside_tree()).map(visitor).collect()
}
