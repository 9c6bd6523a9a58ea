//! What a map node does, whichever its space.
//!
//! Any change only marks the map as stale. Catching up compares what is wanted with what is on show and
//! does the difference, so several edits in a frame cost one drawing, and a late `changed` costs none.

mod places;
mod settings;
mod update;

use super::chunks::{Chunks, chunk_of};
use super::collision::Walls;
use super::piece::{Look, place};
use super::whole::{MOST_DRAWN, Pending, Request, asked_part};
use crate::jobs::Worker;
use crate::layout::CityLayout;
use crate::report::{self, OrReport};
use crate::theme::{CityTheme, CompiledTheme, Geometry, Space};
use city_generator_core::{Error, Point, Rect, Result, Size};
use godot::classes::Engine;
use godot::prelude::*;
use std::cell::{Cell, OnceCell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

/// A node's properties as they are now, and its state. It holds no borrow of the node.
pub struct Map {
    pub node: Gd<Node>,
    pub state: Rc<State>,
    pub space: Space,
    pub generator: Option<Gd<Resource>>,
    pub theme: Option<Gd<CityTheme>>,
    pub region: Rect,
    pub walls: Option<Walls>,
    pub target: Option<InstanceId>,
    pub chunk_radius: i64,
    pub frame_budget: f32,
    pub origin_cell: Point,
}

/// Only `stage` stays borrowed while nodes are added, so a theme's scenes may query the map as they enter.
#[derive(Default)]
pub struct State {
    is_current: Cell<bool>,
    /// Stands in for an `rng_seed` of -1.
    drawn_seed: Cell<Option<i64>>,
    /// What the map on show answers, and whether that was to be endless.
    answered: RefCell<Option<(Result<Request>, bool)>>,
    layout: RefCell<Option<Gd<CityLayout>>>,
    is_unannounced: Cell<bool>,
    chunk_size: Cell<Option<Size>>,
    chunk_layouts: RefCell<HashMap<Point, Gd<CityLayout>>>,
    geometry: Cell<Option<Geometry>>,
    /// Kept until the theme says that it has changed, since asking it means reading all its pieces.
    compiled_theme: RefCell<Option<Result<CompiledTheme>>>,
    theme_warnings: RefCell<Vec<String>>,
    generation_error: RefCell<Option<Error>>,
    drawing_error: RefCell<Option<Error>>,
    sample_generator: OnceCell<Gd<Resource>>,
    shipped_theme: OnceCell<Option<Gd<CityTheme>>>,
    stage: RefCell<Stage>,
}

/// The drawn nodes, and the work under way on them.
#[derive(Default)]
struct Stage {
    /// An internal child without an owner, so that neither it nor what it holds is saved.
    holder: Option<Gd<Node>>,
    /// A finite map's layout, look and drawn cells.
    drawn: Option<(InstanceId, Look, Rect)>,
    chunks: Option<Chunks>,
    pending: Option<Pending>,
    worker: Worker,
}

impl State {
    pub fn chunk_at(&self, cell: Point) -> Option<Gd<CityLayout>> {
        self.chunk_layouts.borrow().get(&chunk_of(cell, self.chunk_size.get()?)).cloned()
    }
}

fn is_editor() -> bool {
    Engine::singleton().is_editor_hint()
}

impl Map {
    fn class(&self) -> &'static str {
        match self.space {
            Space::TwoD => "CityMap2D",
            Space::ThreeD => "CityMap3D",
        }
    }

    pub fn enter_tree(&self) {
        // So that children are sorted with the buildings, which works only if every level between is sorted.
        if let Ok(mut flat) = self.node.clone().try_cast::<Node2D>() {
            flat.set_y_sort_enabled(true);
        }
        self.state.is_current.set(false);
        self.catch_up();
    }

    /// The editor moves all children, internal ones too, when it replaces a node.
    pub fn exit_tree(&self) {
        if is_editor()
            && let Ok(mut stage) = self.state.stage.try_borrow_mut()
        {
            self.clear(&mut stage);
            stage.holder.take().into_iter().for_each(Gd::free);
        }
    }

    pub fn invalidate(&self) {
        if self.state.is_current.replace(false) && self.node.is_inside_tree() {
            self.node.clone().call_deferred("_catch_up", &[]);
        }
    }

    pub fn invalidate_theme(&self) {
        self.state.compiled_theme.take();
        self.invalidate();
    }

    /// Calls the node's method `handler` when `new` changes, and no longer when `old` does.
    pub fn rewatch(&self, old: Option<Gd<Resource>>, new: Option<Gd<Resource>>, handler: &str) {
        let handler = Callable::from_object_method(&self.node, handler);
        if let Some(mut old) = old.filter(|old| old.is_connected("changed", &handler)) {
            old.disconnect("changed", &handler);
        }
        if let Some(mut new) = new.filter(|new| !new.is_connected("changed", &handler)) {
            new.connect("changed", &handler);
        }
    }

    /// Draws another seed for an `rng_seed` of -1, without waiting for the result.
    pub fn reroll(&self) {
        self.state.drawn_seed.set(None);
        self.invalidate();
    }

    pub fn regenerate(&self) {
        self.state.answered.take();
        self.state.generation_error.take();
        self.invalidate_theme();
        self.reroll();
        self.update(false);
    }

    pub fn show_layout(&self, layout: Option<Gd<CityLayout>>) {
        let Some(layout) = layout.filter(|layout| layout.bind().layout().size().area() > 0) else {
            return report::error(
                self.class(),
                "the layout is null or has no cells. Pass one that was generated or loaded.",
            );
        };
        self.state.answered.replace(Some((self.request(), self.target.is_some())));
        self.state.generation_error.take();
        self.put_on_show(layout);
        self.invalidate();
        self.update(false);
    }

    fn put_on_show(&self, layout: Gd<CityLayout>) {
        self.state.chunk_size.set(None);
        self.state.layout.replace(Some(layout));
        if !self.state.is_unannounced.replace(true) {
            self.node.clone().call_deferred("_announce", &[]);
        }
    }

    pub fn announce(&self) {
        self.state.is_unannounced.set(false);
        let layout = self.state.layout.borrow().clone();
        if let Some(layout) = layout {
            self.node.clone().emit_signal("layout_ready", &[layout.to_variant()]);
        }
    }

    pub fn layout(&self) -> Option<Gd<CityLayout>> {
        self.catch_up();
        let whole = self.state.layout.borrow().clone();
        whole.or_else(|| self.state.chunk_at(self.target_cell()?))
    }

    pub fn bake(&self) -> Option<Gd<Node>> {
        self.invalidate();
        self.update(false);
        self.try_bake().or_report(self.class())
    }

    fn try_bake(&self) -> Result<Gd<Node>> {
        if self.state.chunk_size.get().is_some() {
            return Err(Error::new("an endless map cannot be baked. Clear follow_target."));
        }
        let layout = self.state.layout.borrow().as_ref().map(|layout| layout.bind().layout().clone());
        let layout = layout.ok_or_else(|| Error::new("there is no map to bake. Mend the generator's settings."))?;
        let (look, part) = (self.look(self.walls)?, asked_part(layout.size(), self.region)?);
        if part.area() > (MOST_DRAWN * MOST_DRAWN) as usize {
            return Err(Error::new(format!(
                "{}×{} cells are too many to bake. Set region to at most {MOST_DRAWN}×{MOST_DRAWN}.",
                part.width, part.height
            )));
        }
        let mut root = look.planner().plan(&layout, part, 1).start(&look).finish();
        root.set_name("City");
        place(&root, self.corner_of(layout.origin));
        super::bake::make_independent(&root);
        Ok(root)
    }
}
