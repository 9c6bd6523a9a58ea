//! What a map does as it enters and leaves the tree, and in each frame.

use super::Map;
use super::followers::View;
use super::ground::Ground;
use super::host::Event;
use super::settings::Settings;
use crate::render::{CanvasStyle, Look};
use crate::runtime::budget::Budget;
use crate::runtime::main_thread::DeferredCall;
use crate::runtime::{convert, is_editor};
use city_generator_core::Point;
use city_generator_core::grid::WORLD_LIMIT;
use city_generator_scene::geometry::Space;
use godot::prelude::*;
use std::sync::atomic::Ordering;
use std::time::Duration;

impl Map {
    pub fn handle(&self, event: Event) {
        let node = &self.host.node;
        match event {
            Event::Entered => {
                // So that children are sorted with the buildings, which works only if every level between is sorted.
                node.clone().try_cast::<Node2D>().into_iter().for_each(|mut flat| flat.set_y_sort_enabled(true));
                self.host.listen_to_frames(true);
                self.suns.listen(node, self.host.space == Space::ThreeD);
                self.is_stale.store(true, Ordering::Relaxed);
                self.catch_up();
            }
            Event::Ready => self.catch_up(),
            Event::Exiting => {
                self.host.listen_to_frames(false);
                self.suns.listen(node, false);
                // The editor moves all children, internal ones too, when it replaces a node.
                if let Some(mut screen) = self.screen.try_borrow_mut().ok().filter(|_| is_editor()) {
                    self.clear(&mut screen);
                    self.holder.get().into_iter().for_each(Gd::free);
                }
            }
            // An earlier handler of the same signal may have taken the map out of the tree.
            _ if !node.is_inside_tree() => {}
            Event::Frame => self.advance(),
            Event::PhysicsFrame => self.make_solid(),
            // Nothing tells of a change to `light_mask` or `self_modulate`.
            Event::Rendering => self.restyle(CanvasStyle::of(node)),
        }
    }

    pub fn catch_up_deferred(&self) {
        if DeferredCall::new(&self.host.node, "_catch_up").begin() {
            self.catch_up();
        }
    }

    fn advance(&self) {
        if self.source.try_borrow_mut().is_ok_and(|mut source| source.collect(&self.problems)) {
            self.invalidate();
        }
        self.catch_up();
        if self.host.node.can_process() {
            let seconds = if is_editor() { 0.0 } else { self.host.node.get_process_delta_time() };
            self.settings.with(|settings| settings.advance_signal_time(seconds));
            let settings = self.settings.get();
            let mut budget = self.budget.get().next_frame(Duration::from_secs_f32(settings.frame_budget / 1000.0));
            let targets = self.aim(&settings);
            self.with_followers(&settings, |followers, view| followers.follow_players(view, &mut budget));
            if let Ok(Some(screen)) = self.screen.try_borrow_mut().as_deref_mut() {
                let viewer = || self.host.viewer().map(|at| Ground::new(&self.shown(), &settings).cell_at(at));
                let focus = targets.first().copied().or_else(|| (!screen.is_finished()).then(viewer)?);
                screen.advance(focus.unwrap_or(Point::ZERO), &mut budget);
            }
            self.pass_on_news();
            self.with_followers(&settings, |followers, view| followers.follow_from_afar(view, &mut budget));
            self.budget.set(budget);
        }
        self.announce_drawn();
        self.follow_cameras();
    }

    /// Gives every target ground to stand on. It comes before any node's physics, so that nobody falls, and no new wall
    /// pushes a body out of its room.
    fn make_solid(&self) {
        let settings = self.settings.get();
        if !settings.collision_enabled && !settings.interior_enabled || is_editor() {
            return;
        }
        self.catch_up();
        let mut targets = self.aim(&settings);
        targets.extend(settings.interior_target.and_then(|id| self.cell_of(id, &settings)));
        if let Ok(Some(screen)) = self.screen.try_borrow_mut().as_deref_mut() {
            // Beyond the end of the world there is no ground to make.
            targets.retain(|cell| i64::from(cell.x).abs().max(i64::from(cell.y).abs()) <= WORLD_LIMIT);
            targets.into_iter().filter(|_| settings.collision_enabled).for_each(|cell| screen.make_solid(cell));
        }
        self.pass_on_news();
        self.with_followers(&settings, |followers, view| followers.make_solid(view, &mut Budget::default()));
    }

    /// Tells the loaded world and the screen where the targets are, and returns their cells.
    fn aim(&self, settings: &Settings) -> Vec<Point> {
        let targets: Vec<_> = settings.targets().filter_map(|id| self.cell_of(id, settings)).collect();
        // The chunks stay while the targets are freed or outside the tree, and go once all are removed.
        if !targets.is_empty() || settings.targets().next().is_none() {
            self.shown.borrow_mut().loaded.targets.clone_from(&targets);
        } else if self.shown().loaded.targets.is_empty() {
            return targets;
        }
        if let Ok(Some(screen)) = self.screen.try_borrow_mut().as_deref_mut() {
            screen.aim(&self.shown().loaded, self.edited.take());
            self.is_drawing.set(self.is_drawing.get() || !screen.is_finished());
        }
        targets
    }

    pub(super) fn cell_of(&self, target: InstanceId, settings: &Settings) -> Option<Point> {
        self.host.position_of(target).map(|position| Ground::new(&self.shown(), settings).cell_at(position))
    }

    /// Brings lamps, signals, signs and far shapes up to date.
    pub(super) fn follow_cameras(&self) {
        if self.host.space == Space::ThreeD {
            let settings = self.settings.get();
            self.set_night(settings.night);
            self.looks.night.set_dimming(self.suns.dimming(&self.host.node), self.holder.get().as_slice());
            self.with_followers(&settings, |followers, view| followers.follow_cameras(view));
        }
    }

    pub(super) fn set_night(&self, night: f32) {
        if night != self.looks.night.value() {
            self.looks.night.set_value(night, self.holder.get().as_slice());
        }
    }

    /// Does nothing in 2D, outside the tree, and while the map is being drawn.
    fn with_followers(&self, settings: &Settings, action: impl FnOnce(&mut super::followers::Followers, &mut View)) {
        let (Ok(mut screen), Ok(mut followers)) = (self.screen.try_borrow_mut(), self.followers.try_borrow_mut())
        else {
            return;
        };
        followers.listen_to(&mut self.shown.borrow_mut().loaded);
        let holder = self
            .holder
            .get()
            .filter(|it| self.host.space == Space::ThreeD && it.is_inside_tree() && it.is_node_ready());
        if let (Some(screen), Some(holder)) = (&mut *screen, holder) {
            action(
                &mut followers,
                &mut View { host: &self.host, settings, screen, holder, loaded: &self.shown().loaded },
            );
        }
    }

    /// False while the map is being drawn.
    pub(super) fn move_to_origin_cell(&self) -> bool {
        let Ok(mut screen) = self.screen.try_borrow_mut() else { return false };
        screen.iter_mut().for_each(|it| it.set_origin_cell(convert::point(self.settings.with(|it| it.origin_cell))));
        drop(screen);
        self.follow_cameras();
        true
    }

    fn restyle(&self, canvas: CanvasStyle) {
        if let Ok(Some(screen)) = self.screen.try_borrow_mut().as_deref_mut()
            && screen.look.canvas != canvas
        {
            screen.set_look(Look { canvas, ..screen.look.clone() });
        }
    }
}
