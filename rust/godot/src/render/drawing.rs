//! The nodes of one layout. A finite map, a chunk and a changed map all reach the screen through this.

use super::look::Look;
use super::patch::{Kind, Pace, PatchNodes, Rebuild};
use super::space::{NodeId, new_group};
use super::teardown::Teardown;
use super::{collision, parts};
use crate::runtime::jobs::pipeline;
use city_generator_core::Point;
use city_generator_scene::patch::{Aspect, Parts, PreparedParts};
use city_generator_scene::placing::{PatchKey, PatchedLayout};
use godot::prelude::*;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub struct Drawing {
    root: NodeId,
    map: Arc<PatchedLayout>,
    look: Look,
    patches: BTreeMap<PatchKey, PatchNodes>,
    /// What is yet to be brought up to date, first things first.
    stale: BTreeSet<(Aspect, PatchKey)>,
    in_hand: Option<(PatchKey, Rebuild)>,
    prepared: Option<PreparedParts>,
}

impl Drawing {
    /// Nothing is drawn beneath `root` until [`Self::step`] or [`Self::finish`] is called.
    pub fn new(root: &Gd<Node>, map: Arc<PatchedLayout>, look: Look) -> Self {
        let (patches, stale) = (BTreeMap::new(), BTreeSet::new());
        let mut drawing = Self { root: NodeId::of(root), map, look, patches, stale, in_hand: None, prepared: None };
        drawing.mark_all_stale(&Aspect::ALL);
        drawing
    }

    /// Spares the steps from working out the parts, which for a whole patch would strain a frame's budget.
    pub fn with_parts(self, parts: PreparedParts) -> Self {
        Self { prepared: Some(parts), ..self }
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
        self.prepared = None;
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

    /// Does a fraction of a millisecond of the work that is left. False if there is none.
    pub fn step(&mut self, teardown: &mut Teardown) -> bool {
        if self.work_on_patch(Pace::Gradual, teardown) {
            return true;
        }
        let Some((aspect, key)) = self.stale.pop_first() else { return false };
        if let Some(patch) = self.map.patch(key) {
            let settings = self.look.patch_settings();
            let prepared = self.prepared.as_mut().and_then(|prepared| prepared.take(aspect, key, &settings));
            self.pick_up(aspect, key, prepared.unwrap_or_else(|| settings.parts(patch, aspect)));
        }
        true
    }

    /// Does all the work that is left. The parts of the next patches are worked out while nodes are being made.
    pub fn finish(&mut self, teardown: &mut Teardown) {
        self.put_down();
        let (map, settings) = (Arc::clone(&self.map), self.look.patch_settings());
        let stale = std::mem::take(&mut self.stale).into_iter();
        let stale: Vec<_> = stale.filter_map(|(aspect, key)| Some((aspect, map.patch(key)?))).collect();
        teardown.finish();
        pipeline(
            &stale,
            |&(aspect, patch)| (aspect, patch.key, settings.parts(patch, aspect)),
            |(aspect, key, parts)| {
                self.pick_up(aspect, key, parts);
                while self.work_on_patch(Pace::AtOnce, teardown) {}
                teardown.finish();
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
            self.patches.insert(key, PatchNodes { group: NodeId::of(&group), parts: Vec::new() });
        }
        self.in_hand = Some((key, Rebuild::new(&self.patches[&key], aspect, found.parts)));
    }
}
