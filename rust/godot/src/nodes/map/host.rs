//! The node that a map lives in: its signals, its place, and the cameras that see it.

use crate::render::ground_position;
use crate::runtime::convert::vec2;
use crate::runtime::is_editor;
use city_generator_scene::geometry::Space;
use city_generator_scene::glam::Vec2;
use godot::classes::{Camera3D, EditorInterface, RenderingServer, Viewport};
use godot::prelude::*;

/// What the engine tells a map. It comes by signals, since a script's `_ready` or `_process` would replace ours.
#[derive(Clone, Copy, Debug, GodotConvert)]
#[godot(via = i64)]
pub enum Event {
    Entered,
    Ready,
    Exiting,
    /// Before any node's `_process`.
    Frame,
    /// Before any node's `_physics_process`.
    PhysicsFrame,
    /// In 2D, just before the frame is rendered.
    Rendering,
}

#[derive(Clone)]
pub struct Host {
    pub node: Gd<Node>,
    pub space: Space,
}

impl Host {
    pub fn new(node: Gd<Node>, space: Space) -> Self {
        let host = Self { node, space };
        for (signal, event) in
            [("tree_entered", Event::Entered), ("ready", Event::Ready), ("tree_exiting", Event::Exiting)]
        {
            host.listen(host.node.clone().upcast(), signal, event, true);
        }
        host
    }

    pub fn class(&self) -> &'static str {
        match self.space {
            Space::TwoD => "CityMap2D",
            Space::ThreeD => "CityMap3D",
        }
    }

    /// Call it inside the tree.
    pub fn listen_to_frames(&self, is_on: bool) {
        self.listen(self.node.get_tree().upcast(), "process_frame", Event::Frame, is_on);
        self.listen(self.node.get_tree().upcast(), "physics_frame", Event::PhysicsFrame, is_on);
        if self.space == Space::TwoD {
            self.listen(RenderingServer::singleton().upcast(), "frame_pre_draw", Event::Rendering, is_on);
        }
    }

    fn listen(&self, mut source: Gd<Object>, signal: &str, event: Event, is_on: bool) {
        // While the node is being made, the engine knows only the methods of its base class.
        let handler = self.node.callable("call").bind(vslice![StringName::from("_handle"), event]);
        match (is_on, source.is_connected(signal, &handler)) {
            (true, false) => _ = source.connect(signal, &handler),
            (false, true) => source.disconnect(signal, &handler),
            _ => {}
        }
    }

    /// At the end of the frame, so that a handler may do anything, even free the map.
    pub fn emit(&self, signal: &str, arguments: &[Variant]) {
        self.node.clone().call_deferred("emit_signal", &[&[signal.to_variant()], arguments].concat());
    }

    /// In 3D. The engine logs an error when asked for a global transform outside the tree.
    pub fn placement(&self) -> Transform3D {
        let node = self.node.clone().cast::<Node3D>();
        if node.is_inside_tree() { node.get_global_transform() } else { node.get_transform() }
    }

    /// Where a node is on the map's ground. `None` unless both are in the tree, or if it is nowhere.
    pub fn position_of(&self, id: InstanceId) -> Option<Vec2> {
        let node =
            Gd::<Node>::try_from_instance_id(id).ok().filter(|it| it.is_inside_tree() && self.node.is_inside_tree());
        Some(ground_position(&self.node, node?)).filter(|position| position.is_finite())
    }

    /// The place on the map's ground at which its own viewport looks.
    pub fn viewer(&self) -> Option<Vec2> {
        let viewport = self.node.get_viewport()?;
        match self.node.clone().try_cast::<Node2D>() {
            Ok(flat) => Some(vec2(flat.to_local(viewport.get_camera_2d()?.get_screen_center_position()))),
            Err(_) => self.position_of(viewport.get_camera_3d()?.instance_id()),
        }
    }

    /// In 2D, every viewport that shows the map's world, as in split screen.
    pub fn viewports_2d(&self) -> Vec<Gd<Viewport>> {
        let world = self.node.get_viewport().and_then(|own| own.find_world_2d());
        self.viewports().into_iter().filter(|it| it.find_world_2d() == world).collect()
    }

    fn viewports(&self) -> Vec<Gd<Viewport>> {
        self.node
            .get_tree()
            .get_nodes_in_group("_viewports")
            .iter_shared()
            .filter_map(|node| node.try_cast().ok())
            .collect()
    }

    /// In 3D, the current camera of every viewport that shows the map's world, as in split screen.
    pub fn cameras(&self) -> Vec<Gd<Camera3D>> {
        if is_editor() && self.node.is_part_of_edited_scene() {
            return EditorInterface::singleton()
                .get_editor_viewport_3d()
                .and_then(|it| it.get_camera_3d())
                .into_iter()
                .collect();
        }
        let world = self.node.get_viewport().and_then(|own| own.find_world_3d());
        self.viewports()
            .into_iter()
            .filter(|it| it.find_world_3d() == world)
            .filter_map(|it| it.get_camera_3d())
            .collect()
    }
}
