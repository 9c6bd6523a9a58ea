//! What a map node does, whichever its space.
//!
//! ```text
//! settings ─▶ source: what is wanted ─▶ screen: its nodes ─▶ shown: what queries answer ─▶ followers
//! ```
//!
//! A change only marks the map as stale. Catching up compares what is wanted with what is on show and does the
//! difference, so several changes in a frame cost one drawing. Only `source` and `screen` stay borrowed while scripts
//! run, so a theme's scenes may query the map as they enter the tree.

mod followers;
mod frames;
mod ground;
mod holder;
mod host;
mod kept;
mod looks;
mod problems;
mod queries;
mod request;
mod screen;
mod settings;
mod showing;
mod shown;
mod source;
mod still;
mod stream;
mod suns;

pub use host::Event;
pub use settings::Effect;
pub use still::Still;

use crate::runtime::budget::Budget;
use crate::runtime::main_thread::{DeferredCall, is_main_thread};
use crate::runtime::notify::rewatch_with;
use crate::runtime::report::{self, OrReport};
use crate::runtime::setting::Setting;
use city_generator_core::Point;
use city_generator_scene::geometry::Space;
pub use followers::magnification;
use godot::prelude::*;
use std::cell::{Cell, RefCell};
use std::sync::atomic::{AtomicBool, Ordering};

/// Other threads may touch only `settings` and the two marks.
pub struct Map {
    pub host: host::Host,
    pub settings: Setting<settings::Settings>,
    is_stale: AtomicBool,
    is_theme_stale: AtomicBool,
    /// The latest one counts.
    order: Cell<Option<source::Order>>,
    /// The chunks that were kept or forgotten since the screen last looked.
    edited: RefCell<Vec<Point>>,
    /// Those of `saved_chunks` that have been kept, by their coordinates.
    saved_chunks: RefCell<Vec<(Point, InstanceId)>>,
    /// The layout whose `layout_ready` is being emitted.
    announcing: Cell<Option<InstanceId>>,
    /// Whether `drawn` is due once the screen is finished.
    is_drawing: Cell<bool>,
    budget: Cell<Budget>,
    problems: problems::Problems,
    requests: request::Requests,
    source: RefCell<source::Source>,
    looks: looks::Looks,
    pub suns: suns::Suns,
    holder: holder::Holder,
    screen: RefCell<Option<screen::Screen>>,
    shown: RefCell<shown::Shown>,
    followers: RefCell<followers::Followers>,
}

impl Map {
    pub fn new(node: Gd<Node>, space: Space) -> Self {
        let (host, shown) = (host::Host::new(node, space), shown::Shown::default());
        Self {
            settings: Setting::default(),
            is_stale: true.into(),
            is_theme_stale: false.into(),
            order: Cell::default(),
            edited: RefCell::default(),
            saved_chunks: RefCell::default(),
            announcing: Cell::default(),
            is_drawing: Cell::default(),
            budget: Cell::default(),
            problems: problems::Problems::new(host.class()),
            requests: request::Requests::default(),
            source: source::Source::new(shown.loaded.kept.clone()).into(),
            looks: looks::Looks::default(),
            suns: suns::Suns::default(),
            holder: holder::Holder::default(),
            screen: RefCell::default(),
            shown: shown.into(),
            followers: RefCell::default(),
            host,
        }
    }

    pub fn class(&self) -> &'static str {
        self.host.class()
    }

    /// Sets a property. A wrong value is logged, and changes nothing.
    pub fn change(&self, effect: Effect, set: impl FnOnce(&mut settings::Settings)) {
        let changed = self.settings.with(|settings| {
            let mut new = settings.clone();
            set(&mut new);
            new.check().map(|()| (std::mem::replace(settings, new.clone()), new))
        });
        let Some((old, new)) = changed.or_report(self.class()) else { return };
        if old.generator != new.generator {
            rewatch_with(&self.host.node.callable("_invalidate"), &old.generator, &new.generator);
        }
        if old.city_theme != new.city_theme {
            rewatch_with(&self.host.node.callable("_invalidate_theme"), &old.city_theme, &new.city_theme);
        }
        self.apply(effect);
    }

    pub fn set_target(&self, node: Option<InstanceId>, is_target: bool) {
        let Some(node) = node else { return report::error(self.class(), "node is null. Pass a player or a camera.") };
        self.change(Effect::Redraw, |settings| {
            settings
                .added_targets
                .iter_mut()
                .for_each(|all| all.retain(|&other| other != node && other.lookup_validity()));
            if is_target {
                settings.added_targets.get_or_insert_default().push(node);
            }
        });
    }

    pub fn apply(&self, effect: Effect) {
        self.is_theme_stale.fetch_or(effect == Effect::Recompile, Ordering::Relaxed);
        match effect {
            Effect::Nothing => {}
            Effect::Move if is_main_thread() && self.move_to_origin_cell() => {}
            Effect::Relight if is_main_thread() => self.follow_cameras(),
            _ => self.invalidate(),
        }
    }

    /// Has the map catch up at the end of the frame, or as soon as it is asked something.
    fn invalidate(&self) {
        self.is_stale.store(true, Ordering::Relaxed);
        // Another thread leaves it to the next frame.
        if is_main_thread() && self.host.node.is_inside_tree() {
            DeferredCall::new(&self.host.node, "_catch_up").post();
        }
    }
}
