//! The rooms and tunnels near the visitors. They are added to what a map has drawn, and leave it as it was when they go.

mod carving;
mod nodes;
mod openings;
mod site;

use super::drawing::Drawing;
use super::space::NodeId;
use crate::runtime::budget::Budget;
use city_generator_scene::interior::Visitor;
use city_generator_scene::theme::Bounds;
use godot::classes::Material;
use godot::prelude::*;
use site::Site;
use std::collections::{BTreeSet, HashMap};

/// A layout that is further than this from the visitor has no interiors, in cells. It exceeds the longest reach.
const FURTHEST_SITE: f32 = 20.0;

#[derive(Default)]
pub struct Interiors {
    /// By the root of their drawing.
    sites: HashMap<NodeId, Site>,
    material: Option<Gd<Material>>,
}

impl Interiors {
    /// Does one frame's work for visitors whose positions are global. What is under their feet needs no budget.
    pub fn advance<'a>(
        &mut self,
        drawings: impl Iterator<Item = &'a Drawing>,
        visitors: &[Visitor],
        budget: &mut Budget,
    ) {
        let material = self.material.get_or_insert_with(nodes::new_material);
        let mut before = std::mem::take(&mut self.sites);
        for drawing in drawings {
            let local =
                visitors.iter().filter_map(|it| Some(Visitor { position: drawing.to_cells(it.position)?, ..*it }));
            let is_near = |it: &Visitor| {
                Bounds::over(drawing.map().area(), [it.position.y; 2]).distance_to(it.position) < FURTHEST_SITE
            };
            let near: Vec<_> = local.filter(is_near).collect();
            if let Some(root) = drawing.root().filter(|_| !near.is_empty()) {
                let mut site = before.remove(&NodeId::of(&root)).unwrap_or_else(|| Site::new(drawing));
                site.advance(drawing, &near, material, budget);
                self.sites.insert(NodeId::of(&root), site);
            }
        }
    }

    /// The floors that have rooms now, each with the id of its building.
    pub fn floors(&self) -> BTreeSet<(i64, u8)> {
        self.sites.values().flat_map(Site::floors).collect()
    }

    /// Brings the map's collision into line with what is built. Call it in a physics frame.
    pub fn carve(&mut self) {
        for (root, site) in &mut self.sites {
            root.get().filter(|root| root.is_inside_tree()).into_iter().for_each(|root| site.carve(&root.cast()));
        }
    }
}
