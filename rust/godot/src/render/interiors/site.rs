//! The interiors of one drawn layout.

use super::carving::{Carving, OWN_MARK};
use super::nodes;
use super::openings::Openings;
use crate::render::drawing::Drawing;
use crate::render::look::Look;
use crate::render::solids::BUILDING_DOOR;
use crate::render::space::NodeId;
use crate::runtime::budget::Budget;
use crate::runtime::convert::vector;
use city_generator_core::Point;
use city_generator_scene::interior::{Fabric, Nearby, Section, Shell, Visitor};
use city_generator_scene::placing::PatchedLayout;
use city_generator_scene::theme::Bounds;
use godot::classes::Material;
use godot::prelude::*;
use std::collections::HashMap;
use std::sync::Arc;

const MOST_SHELLS_KEPT: usize = 4096;

/// What is this near to a visitor's feet, in cells, is made solid whatever the budget.
const UNDERFOOT: f32 = 0.1;

pub struct Site {
    map: Arc<PatchedLayout>,
    look: Look,
    /// By door.
    shells: HashMap<Point, Option<Shell>>,
    built: Vec<Built>,
    cellars: Vec<Bounds>,
    openings: Openings,
    carving: Carving,
}

/// A section's body and picture are made in steps of their own.
struct Built {
    section: Section,
    group: NodeId,
    body: Option<Rid>,
    undrawn: Option<Fabric>,
    /// Built for an earlier layout or look. It stays until all is new, so that nobody falls through a floor.
    is_stale: bool,
}

impl Built {
    fn shows(&self, section: Section) -> bool {
        self.section == section && !self.is_stale
    }
}

impl Drop for Built {
    fn drop(&mut self) {
        self.group.get().into_iter().for_each(|mut group| group.queue_free());
    }
}

impl Site {
    pub fn new(drawing: &Drawing) -> Self {
        let (map, look) = (Arc::clone(drawing.map()), drawing.look().clone());
        let (shells, openings, carving) = Default::default();
        Self { map, look, shells, built: Vec::new(), cellars: Vec::new(), openings, carving }
    }

    /// The id of the building and the floor, for each section of rooms that is built.
    pub fn floors(&self) -> impl Iterator<Item = (i64, u8)> {
        self.built.iter().filter_map(|built| match built.section {
            Section::Rooms { shell, floor, .. } => Some((shell.building.id(self.map.layout.origin), floor)),
            Section::Sewer { .. } => None,
        })
    }

    /// Builds towards what the visitors need, and frees what they have left.
    pub fn advance(&mut self, drawing: &Drawing, visitors: &[Visitor], material: &Gd<Material>, budget: &mut Budget) {
        let Some(mut root) = drawing.root() else { return };
        self.follow(drawing);
        let mut is_complete = true;
        let walkers = || visitors.iter().filter(|visitor| !visitor.is_camera);
        let nearby = Nearby::new(&self.map, visitors, |building| {
            let is_entered =
                || walkers().any(|it| Bounds::over(building.rect, [it.position.y; 2]).distance_to(it.position) == 0.0);
            if !self.shells.contains_key(&building.door) && (is_entered() || budget.allows_step()) {
                let shell = Shell::measure(&self.map.layout, &self.look.theme.lookup, building);
                self.shells.insert(building.door, shell);
            }
            is_complete &= self.shells.contains_key(&building.door);
            *self.shells.get(&building.door)?
        });
        self.cellars = visitors.iter().filter_map(|visitor| visitor.cellar(&self.map)).collect();
        let is_wanted = |section: &Section| nearby.sections.contains(section) || nearby.lingering.contains(section);
        self.built.retain(|it| it.group.get().is_some() && (it.is_stale || is_wanted(&it.section) || !is_complete));
        for &section in &nearby.sections {
            let is_underfoot = walkers().any(|walker| section.distance_to(walker) <= UNDERFOOT);
            if !self.built.iter().any(|built| built.shows(section)) && (is_underfoot || budget.allows_step()) {
                self.build(section, &mut root);
            }
            is_complete &= self.draw(section, material, budget);
        }
        if is_complete {
            self.built.retain(|built| !built.is_stale);
            if drawing.look().has_art && !self.openings.are(&nearby.openings, drawing) && budget.allows_step() {
                // Closed first, since the new ones begin with the art as it was.
                self.openings = Openings::default();
                self.openings = Openings::new(nearby.openings, drawing, material);
            }
        }
    }

    pub fn carve(&mut self, root: &Gd<Node3D>) {
        let mut hollows: Vec<Bounds> = self.cellars.clone();
        for hollow in self.built.iter().flat_map(|built| built.section.hollows()) {
            if !hollows.contains(&hollow) {
                hollows.push(hollow);
            }
        }
        if self.look.walls.is_none() {
            hollows.clear();
        }
        self.carving.update(root, &hollows, &self.built.iter().filter_map(|built| built.body).collect(), &self.look);
    }

    fn follow(&mut self, drawing: &Drawing) {
        let (map, look) = (drawing.map(), drawing.look());
        let collides_alike = (self.look.walls, self.look.collision_layer, self.look.theme.lookup.geometry)
            == (look.walls, look.collision_layer, look.theme.lookup.geometry);
        if !collides_alike {
            self.carving = Carving::default();
        }
        let looks_alike = Arc::ptr_eq(&self.look.theme.lookup, &look.theme.lookup) && self.look.has_art == look.has_art;
        if !(collides_alike && looks_alike && Arc::ptr_eq(&self.map, map)) {
            (self.map, self.look) = (Arc::clone(map), look.clone());
            self.shells.clear();
            self.built.iter_mut().for_each(|built| built.is_stale = true);
        } else if self.shells.len() > MOST_SHELLS_KEPT {
            self.shells.clear();
        }
    }

    fn build(&mut self, section: Section, root: &mut Gd<Node>) {
        let (fabric, mut group) = (section.fabric(&self.map), Node3D::new_alloc().upcast::<Node>());
        group.set_name(&name_of(section));
        let mut body = nodes::body(&fabric, &self.look);
        if let Some(body) = &mut body {
            body.set_meta(OWN_MARK, &true.to_variant());
            if let Section::Rooms { shell, .. } = section {
                body.set_meta(BUILDING_DOOR, &vector(shell.building.door + self.map.layout.origin).to_variant());
            }
            group.add_child(&*body);
        }
        root.add_child(&group);
        let (group, body) = (NodeId::of(&group), body.map(|body| body.get_rid()));
        self.built.push(Built { section, group, body, undrawn: self.look.has_art.then_some(fabric), is_stale: false });
    }

    /// False if the section is not built, or if the time ran out.
    fn draw(&mut self, section: Section, material: &Gd<Material>, budget: &mut Budget) -> bool {
        let Some(built) = self.built.iter_mut().find(|built| built.shows(section)) else { return false };
        if let (Some(fabric), Some(mut group)) = (built.undrawn.take_if(|_| budget.allows_step()), built.group.get()) {
            group.add_child(&nodes::picture(&fabric, material, &self.look));
        }
        built.undrawn.is_none()
    }
}

fn name_of(section: Section) -> String {
    match section {
        Section::Rooms { floor, cells, .. } => format!("Rooms {} {} {floor}", cells.x, cells.y),
        Section::Sewer { cells } => format!("Sewer {} {}", cells.x, cells.y),
    }
}
