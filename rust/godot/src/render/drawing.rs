//! The nodes of one layout. A finite map, a chunk and a changed map all reach the screen through this.

use super::look::Look;
use super::overview::{Drawn, Overview};
use super::patch::{Kind, Pace, PatchNodes, Rebuild};
use super::space::{NodeId, new_group};
use super::teardown::Teardown;
use super::{collision, parts};
use crate::runtime::budget::Budget;
use crate::runtime::convert::{affine3, vector3};
use crate::runtime::jobs::{Ticket, Worker, pipeline};
use city_generator_core::grid::cells::overlap;
use city_generator_core::{Point, Rect};
use city_generator_scene::glam::{Affine3A, Vec3};
use city_generator_scene::patch::{Aspect, Parts};
use city_generator_scene::placing::{PatchKey, PatchedLayout};
use godot::prelude::*;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

/// How many patches and aspects are worked out ahead of the nodes. It is a whole chunk of the usual size.
const MOST_AHEAD: usize = 12;

pub struct Drawing {
    root: NodeId,
    map: Arc<PatchedLayout>,
    look: Look,
    patches: BTreeMap<PatchKey, PatchNodes>,
    /// What is yet to be brought up to date, first things first.
    stale: BTreeSet<(Aspect, PatchKey)>,
    /// No longer stale, since a worker has been asked for their parts.
    ahead: VecDeque<(Aspect, PatchKey, Ticket<Parts>)>,
    in_hand: Option<(PatchKey, Rebuild)>,
    overview: Overview,
}

impl Drawing {
    /// Nothing is drawn beneath `root` until [`Self::step`] or [`Self::finish`] is called.
    pub fn new(root: &Gd<Node>, map: Arc<PatchedLayout>, look: Look) -> Self {
        let (patches, stale, ahead, overview) = Default::default();
        let mut drawing = Self { root: NodeId::of(root), map, look, patches, stale, ahead, in_hand: None, overview };
        drawing.mark_all_stale(&Aspect::ALL);
        drawing
    }

    /// From 0 to 1. It is 1 only when nothing is left to do.
    pub fn progress(&self) -> f32 {
        let left = self.stale.len() + self.ahead.len() + usize::from(self.in_hand.is_some());
        if left == 0 {
            1.0
        } else {
            (1.0 - left as f32 / (self.map.patches().count() * Aspect::ALL.len()) as f32).max(0.0)
        }
    }

    pub fn is_finished(&self) -> bool {
        self.stale.is_empty() && self.ahead.is_empty() && self.in_hand.is_none()
    }

    /// A global position in the cells of a 3D drawing. `None` outside the tree, or if it has no such place.
    pub fn to_cells(&self, position: Vec3) -> Option<Vec3> {
        Some(self.cells_to_world()?.inverse().transform_point3(position)).filter(|cells| cells.is_finite())
    }

    pub fn to_world(&self, cells: Vec3) -> Option<Vector3> {
        Some(vector3(self.cells_to_world()?.transform_point3(cells)))
    }

    pub(super) fn cells_to_world(&self) -> Option<Affine3A> {
        let root = self.root().filter(|root| root.is_inside_tree())?.cast::<Node3D>();
        Some(affine3(root.get_global_transform()) * Affine3A::from_scale(self.look.theme.lookup.geometry.cell_in_3d()))
    }

    /// Sets the far shapes for cameras at `eyes`, which are local to the layout.
    pub fn face(&mut self, eyes: &[Vec3], magnification: f32) {
        self.patches.values_mut().flat_map(|nodes| &mut nodes.far).for_each(|far| far.face(eyes, magnification));
    }

    /// Replaces the batches of the parts of the layout that are `is_far` with fewer, as the budget allows.
    pub fn merge_batches(&mut self, is_far: impl Fn(Rect) -> bool, budget: &mut Budget) {
        if let Some(root) = self.root().filter(|_| self.is_finished()) {
            let drawn = Drawn { root, map: &self.map, look: &self.look, patches: &self.patches };
            self.overview.advance(&drawn, is_far, budget);
        }
    }

    pub fn root(&self) -> Option<Gd<Node>> {
        self.root.get()
    }

    pub fn map(&self) -> &Arc<PatchedLayout> {
        &self.map
    }

    pub fn look(&self) -> &Look {
        &self.look
    }

    /// The nodes of the patches that hold one of `cells`.
    pub fn groups_of(&self, cells: &[Point]) -> Vec<Gd<Node>> {
        let keys: BTreeSet<_> = cells.iter().filter_map(|&cell| self.map.key_at(cell)).collect();
        keys.iter().filter_map(|key| self.patches.get(key)?.group.get()).collect()
    }

    /// Marks the patches that differ from those on show.
    pub fn set_map(&mut self, map: Arc<PatchedLayout>, teardown: &mut Teardown) {
        let old = std::mem::replace(&mut self.map, map);
        if Arc::ptr_eq(&old, &self.map) {
            return;
        }
        self.put_down();
        self.stale.extend(self.look.patch_settings().changed_parts(&old, &self.map));
        let gone = self.patches.extract_if(.., |&key, _| self.map.patch(key).is_none());
        gone.for_each(|(_, nodes)| nodes.dismantle(teardown));
        // One building more or less changes the index of all that come after it.
        for part in self.patches.values().flat_map(|nodes| &nodes.parts) {
            if let Kind::Scene(Some(door)) = part.kind
                && let Some(mut node) = part.node.get()
            {
                parts::set_building_index(&mut node, door, &self.map.layout);
            }
        }
    }

    /// Changes what it can on the nodes that are there, and marks the aspects that need new ones.
    pub fn set_look(&mut self, look: Look) {
        let old = std::mem::replace(&mut self.look, look);
        let (before, now) = (old.patch_settings(), self.look.patch_settings());
        let changed: Vec<_> = Aspect::ALL.into_iter().filter(|&aspect| !before.agrees_with(&now, aspect)).collect();
        let (has_new_layer, has_new_style) =
            (old.collision_layer != self.look.collision_layer, old.canvas != self.look.canvas);
        if !(has_new_layer || has_new_style) && changed.is_empty() {
            return;
        }
        self.put_down();
        self.mark_all_stale(&changed);
        for part in self.patches.values().flat_map(|nodes| &nodes.parts) {
            match (part.kind, part.node.get()) {
                (Kind::Body, Some(mut body)) if has_new_layer => collision::set_layer(&mut body, &self.look),
                (Kind::Layer(_) | Kind::Batch, Some(node)) if has_new_style => self.look.canvas.apply(&node),
                _ => {}
            }
        }
    }

    /// Gives up the user's scenes, which may have changed since, and brings back any node that a script has freed.
    pub fn renew(&mut self, teardown: &mut Teardown) {
        self.put_down();
        self.mark_all_stale(&Aspect::ALL);
        for nodes in self.patches.values_mut() {
            let scenes = nodes.parts.extract_if(.., |part| matches!(part.kind, Kind::Scene(_)));
            scenes.for_each(|scene| teardown.add(scene.node));
        }
    }

    /// Has `worker` work out the parts of the next patches, those nearest to the layout's cell `focus` first.
    pub fn ask_ahead(&mut self, worker: &Worker, focus: Point) {
        while self.ahead.len() < MOST_AHEAD {
            let Some(next @ (aspect, key)) = self.stale.iter().copied().min_by_key(|&it| self.rank(it, focus)) else {
                return;
            };
            self.stale.remove(&next);
            let (map, settings) = (Arc::clone(&self.map), self.look.patch_settings());
            let job = move || Ok(map.patch(key).map(|patch| settings.parts(patch, aspect)).unwrap_or_default());
            self.ahead.push_back((aspect, key, worker.request(job)));
        }
    }

    /// Does a fraction of a millisecond of the work. False if there is none, or if it has to wait for the worker.
    pub fn step(&mut self, teardown: &mut Teardown) -> bool {
        if self.work_on_patch(Pace::Gradual, teardown) {
            return true;
        }
        let Some(parts) = self.ahead.front().and_then(|(.., ticket)| ticket.poll()) else { return false };
        if let Some((aspect, key, _)) = self.ahead.pop_front().filter(|&(_, key, _)| self.map.patch(key).is_some()) {
            self.pick_up(aspect, key, parts.unwrap_or_default());
        }
        true
    }

    /// Does all the work that is left.
    pub fn finish(&mut self, teardown: &mut Teardown) {
        teardown.finish();
        self.finish_some(|_| true, teardown, Teardown::finish);
    }

    /// Makes all that is solid in `cells` of the layout now, if that is still to do.
    pub fn make_solid(&mut self, cells: Rect, teardown: &mut Teardown) {
        let (map, resources) = (Arc::clone(&self.map), &self.look.theme.lookup.resources);
        let is_art_solid = resources.has_solid_tiles || resources.scenes.iter().any(|scene| scene.has_body);
        let is_needed = |(aspect, key): (Aspect, PatchKey)| {
            let is_near = map.patch(key).is_some_and(|patch| overlap(patch.rect, cells));
            holds_floor(&map, aspect, key)
                || is_near && (aspect == Aspect::Collision || aspect == Aspect::Art && is_art_solid)
        };
        let begun = self.ahead.iter().map(|&(aspect, key, _)| (aspect, key));
        let begun = begun.chain(self.in_hand.iter().map(|(key, rebuild)| (rebuild.aspect(), *key)));
        if begun.chain(self.stale.iter().copied()).any(is_needed) {
            self.finish_some(is_needed, teardown, |_| {});
        }
    }

    fn rank(&self, (aspect, key): (Aspect, PatchKey), focus: Point) -> (u64, Aspect) {
        let distance = |rect: Rect| {
            Point::new(focus.x.clamp(rect.x, rect.right()), focus.y.clamp(rect.y, rect.bottom()))
                .squared_distance(focus)
        };
        let patch = self.map.patch(key).filter(|_| !holds_floor(&self.map, aspect, key));
        (patch.map_or(0, |patch| distance(patch.rect)), aspect)
    }

    /// The parts of the next patches are worked out while nodes are being made.
    fn finish_some(
        &mut self,
        is_wanted: impl Fn((Aspect, PatchKey)) -> bool,
        teardown: &mut Teardown,
        tidy: fn(&mut Teardown),
    ) {
        self.put_down();
        let (map, settings) = (Arc::clone(&self.map), self.look.patch_settings());
        let stale = self.stale.extract_if(.., |&it| is_wanted(it));
        let stale: Vec<_> = stale.filter_map(|(aspect, key)| Some((aspect, map.patch(key)?))).collect();
        pipeline(
            &stale,
            |&(aspect, patch)| (aspect, patch.key, settings.parts(patch, aspect)),
            |(aspect, key, parts)| {
                self.pick_up(aspect, key, parts);
                while self.work_on_patch(Pace::AtOnce, teardown) {}
                tidy(teardown);
            },
        );
    }

    /// False if no patch is in hand.
    fn work_on_patch(&mut self, pace: Pace, teardown: &mut Teardown) -> bool {
        let Some((key, mut rebuild)) = self.in_hand.take() else { return false };
        if let Some(nodes) = self.patches.get_mut(&key) {
            if rebuild.step(nodes, &self.map.layout, &self.look, pace) {
                self.in_hand = Some((key, rebuild));
            } else {
                rebuild.finish(nodes, teardown);
            }
        }
        true
    }

    pub fn dismantle(self, teardown: &mut Teardown) {
        self.patches.into_values().for_each(|nodes| nodes.dismantle(teardown));
        teardown.add(self.root);
    }

    fn mark_all_stale(&mut self, aspects: &[Aspect]) {
        let keys = self.map.patches().map(|patch| patch.key);
        self.stale.extend(keys.flat_map(|key| aspects.iter().map(move |&aspect| (aspect, key))));
    }

    fn put_down(&mut self) {
        self.overview.clear();
        self.stale.extend(self.ahead.drain(..).map(|(aspect, key, _)| (aspect, key)));
        self.stale.extend(self.in_hand.take().map(|(key, rebuild)| (rebuild.aspect(), key)));
    }

    /// Takes a patch in hand, and gives it a group if it has none.
    fn pick_up(&mut self, aspect: Aspect, key: PatchKey, found: Parts) {
        let Some(mut root) = self.root.get() else { return };
        if found.used_nearest {
            self.look.theme.warn_once_of_missing_masks();
        }
        if self.patches.get(&key).is_none_or(|nodes| nodes.group.get().is_none()) {
            let group = new_group(self.look.theme.lookup.space, &format!("Patch {} {}", key.column, key.row));
            root.add_child(&group);
            // In reading order, so that pictures of one depth overlap in the same way whenever they were drawn.
            let mut later = self.patches.range(key..).filter_map(|(_, nodes)| nodes.group.get());
            if let Some(next) = later.find(|next| next.get_parent().as_ref() == Some(&root)) {
                root.move_child(&group, next.get_index());
            }
            self.patches.insert(key, PatchNodes { group: NodeId::of(&group), parts: Vec::new(), far: Vec::new() });
        }
        self.in_hand = Some((key, Rebuild::new(&self.patches[&key], aspect, found.parts)));
    }
}

/// A flat map has one floor, which belongs to its first patch.
fn holds_floor(map: &PatchedLayout, aspect: Aspect, key: PatchKey) -> bool {
    aspect == Aspect::Collision && map.key_at(map.area().position()) == Some(key)
}
