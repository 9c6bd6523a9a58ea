//! What a map node does, whichever its space.
//!
//! A change only notes that something is due. Catching up compares what is wanted with what is on show and
//! does the difference, so several edits in a frame cost one drawing, and a late `changed` costs none.

mod baking;
mod exporting;
mod generating;
mod heights;
mod interiors;
mod kept;
mod places;
mod problems;
mod saved;
mod settings;
mod showing;
mod state;
mod stream;
mod viewer;

pub use interiors::InteriorSettings;
pub use settings::{Collision, Navigation, Settings, Settings3D};
pub use state::State;

use crate::layout::CityLayout;
use crate::render::CanvasStyle;
use crate::runtime::main_thread::DeferredCall;
use crate::runtime::notify::rewatch_with;
use crate::runtime::{is_editor, report};
use crate::settings::{RANDOM_SEED, share_drawn_seed};
use city_generator_scene::geometry::Space;
use godot::classes::RenderingServer;
use godot::prelude::*;
use state::{Due, Shown};
use std::rc::Rc;

/// The tree's signals, which come before any node's turn in a frame, and what a map in 3D does then.
const FRAME_HANDLERS: [(&str, &str); 2] = [("process_frame", "_follow_viewer"), ("physics_frame", "_carve_interiors")];

/// A node's properties as they are now, and its state. It holds no borrow of the node.
pub struct Map {
    pub node: Gd<Node>,
    pub state: Rc<State>,
    pub settings: Settings,
}

impl Map {
    fn class(&self) -> &'static str {
        match self.settings.space {
            Space::TwoD => "CityMap2D",
            Space::ThreeD => "CityMap3D",
        }
    }

    pub fn enter_tree(&self) {
        if let Ok(mut flat) = self.node.clone().try_cast::<Node2D>() {
            // So that children are sorted with the buildings, which works only if every level between is sorted.
            flat.set_y_sort_enabled(true);
            // Nothing tells of a change to `light_mask` or `self_modulate`, so they are looked at before each frame.
            RenderingServer::singleton().connect("frame_pre_draw", &self.node.callable("_follow_canvas_style"));
        } else {
            FRAME_HANDLERS
                .iter()
                .for_each(|&(signal, name)| _ = self.node.get_tree().connect(signal, &self.node.callable(name)));
        }
        self.state.note_due(Due::Update);
        self.catch_up();
    }

    pub fn exit_tree(&self) {
        if self.settings.space == Space::TwoD {
            RenderingServer::singleton().disconnect("frame_pre_draw", &self.node.callable("_follow_canvas_style"));
        } else {
            FRAME_HANDLERS
                .iter()
                .for_each(|&(signal, name)| self.node.get_tree().disconnect(signal, &self.node.callable(name)));
        }
        // The editor moves all children, internal ones too, when it replaces a node.
        if is_editor() {
            self.take_down();
        }
    }

    /// Has the map catch up at the end of the frame, or as soon as it is asked something.
    pub fn invalidate(&self) {
        self.state.note_due(Due::Update);
        if self.node.is_inside_tree() {
            DeferredCall::new(&self.node, "_catch_up").post();
        }
    }

    pub fn invalidate_theme(&self) {
        self.forget_theme();
        self.invalidate();
    }

    fn forget_theme(&self) {
        self.state.theme.take();
        self.state.viewer.night.copy_again();
    }

    pub fn catch_up(&self) {
        self.update(is_editor());
    }

    pub fn catch_up_deferred(&self) {
        if DeferredCall::new(&self.node, "_catch_up").begin() {
            self.catch_up();
        }
    }

    pub fn follow_canvas_style(&self) {
        if let Ok(mut work) = self.state.work.try_borrow_mut() {
            work.screen.set_canvas_style(CanvasStyle::of(&self.node));
        }
    }

    /// Calls the node's method `handler` when `new` changes, and no longer when `old` does.
    pub fn rewatch<T: Inherits<Resource>>(&self, old: &Option<Gd<T>>, new: &Option<Gd<T>>, handler: &str) {
        rewatch_with(&self.node.callable(handler), old, new);
    }

    /// Sets the seed that stands in for an `rng_seed` of -1, without waiting for the result. -1 draws one.
    pub fn set_drawn_seed(&self, seed: i64) {
        self.replace_drawn_seed((seed != RANDOM_SEED).then_some(seed));
        self.invalidate();
    }

    pub fn regenerate(&self) {
        self.forget_theme();
        self.replace_drawn_seed(None);
        self.do_now(Due::Regenerate);
    }

    fn replace_drawn_seed(&self, seed: Option<i64>) {
        self.state.drawn_seed.set(seed);
        self.settings.generator.iter().for_each(|generator| share_drawn_seed(generator, seed));
    }

    pub fn show_layout(&self, layout: Option<Gd<CityLayout>>) {
        match layout.filter(|layout| layout.bind().layout().size().area() > 0) {
            Some(layout) => self.do_now(Due::Show(layout, self.request(false))),
            None => {
                report::error(
                    self.class(),
                    "the layout is null or has no cells. Pass one that was generated or loaded.",
                );
            }
        }
    }

    /// Or at the end of the frame, if the call comes from a scene that is being drawn.
    fn do_now(&self, due: Due) {
        self.state.note_due(due);
        self.invalidate();
        self.update(false);
    }

    pub fn layout(&self) -> Option<Gd<CityLayout>> {
        self.catch_up();
        let finite = self.state.finite_layout();
        finite.or_else(|| self.state.chunk_at(self.target_cell()?))
    }

    /// Emits `layout_ready` at the end of the frame, unless the layout is the one that is being announced.
    fn announce_soon(&self, layout: &Gd<CityLayout>) {
        if self.state.announcing.get() != Some(layout.instance_id()) {
            DeferredCall::new(&self.node, "_announce").post();
        }
    }

    pub fn announce(&self) {
        if !DeferredCall::new(&self.node, "_announce").begin() {
            return;
        }
        if let Some(layout) = self.state.finite_layout() {
            self.state.announcing.set(Some(layout.instance_id()));
            self.node.clone().emit_signal("layout_ready", &[layout.to_variant()]);
            self.state.announcing.set(None);
        }
    }

    fn is_endless(&self) -> bool {
        matches!(*self.state.shown.borrow(), Shown::Endless { .. })
    }
}
