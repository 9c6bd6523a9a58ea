//! The rooms and tunnels near one visitor. They are added to what a map has drawn, and leave it as it was when they go.

mod carving;
mod nodes;
mod openings;
mod site;

use super::drawing::Drawing;
use super::space::NodeId;
use crate::runtime::convert::{affine3, vector3};
use city_generator_scene::glam::{Affine3A, Vec3};
use city_generator_scene::interior::Visitor;
use city_generator_scene::theme::Bounds;
use godot::classes::Material;
use godot::prelude::*;
use site::Site;
use std::collections::HashMap;
use std::time::{Duration, Instant};

/// A layout that is further than this from the visitor has no interiors, in cells. It exceeds the longest reach.
const FURTHEST_SITE: f32 = 20.0;

#[derive(Default)]
pub struct Interiors {
    /// By the root of their drawing.
    sites: HashMap<NodeId, Site>,
    material: Option<Gd<Material>>,
    slow_step: Duration,
}

/// Lets steps begin for as long as a slow one would end in time. The first may always begin.
struct Deadline {
    end: Instant,
    last_step: Option<Instant>,
    slow_step: Duration,
    has_passed: bool,
}

impl Deadline {
    fn allows_step(&mut self) -> bool {
        let now = Instant::now();
        if let Some(last) = self.last_step.replace(now).filter(|_| !self.has_passed) {
            self.slow_step = self.slow_step.max(now - last);
            self.has_passed = now + self.slow_step > self.end;
        }
        !self.has_passed
    }
}

impl Interiors {
    /// Does one frame's work for a visitor whose position is global. False if there was none to do.
    pub fn advance(&mut self, drawings: &[&Drawing], visitor: Visitor, budget: Duration) -> bool {
        let slow_step = self.slow_step.mul_f32(0.9).min(budget / 2);
        let mut deadline = Deadline { end: Instant::now() + budget, last_step: None, slow_step, has_passed: false };
        let material = self.material.get_or_insert_with(nodes::new_material);
        let mut before = std::mem::take(&mut self.sites);
        for drawing in drawings {
            let (Some(root), Some(position)) = (drawing.root(), to_cells(drawing, visitor.position)) else { continue };
            if Bounds::over(drawing.map().area(), [position.y; 2]).distance_to(position) < FURTHEST_SITE {
                let mut site = before.remove(&NodeId::of(&root)).unwrap_or_else(|| Site::new(drawing));
                site.advance(drawing, Visitor { position, ..visitor }, material, &mut deadline);
                self.sites.insert(NodeId::of(&root), site);
            }
        }
        self.slow_step = deadline.slow_step;
        deadline.last_step.is_some()
    }

    /// Brings the map's collision into line with what is built. Call it in a physics frame.
    pub fn carve(&mut self) {
        for (root, site) in &mut self.sites {
            root.get().filter(|root| root.is_inside_tree()).into_iter().for_each(|root| site.carve(&root.cast()));
        }
    }
}

/// A global position in the cells of a drawing. `None` outside the tree, or if it has no such place.
pub fn to_cells(drawing: &Drawing, position: Vec3) -> Option<Vec3> {
    Some(cells_to_world(drawing)?.inverse().transform_point3(position)).filter(|cells| cells.is_finite())
}

pub fn to_world(drawing: &Drawing, cells: Vec3) -> Option<Vector3> {
    Some(vector3(cells_to_world(drawing)?.transform_point3(cells)))
}

fn cells_to_world(drawing: &Drawing) -> Option<Affine3A> {
    let root = drawing.root().filter(|root| root.is_inside_tree())?.cast::<Node3D>();
    Some(affine3(root.get_global_transform()) * Affine3A::from_scale(drawing.look().theme.lookup.geometry.cell_in_3d()))
}
