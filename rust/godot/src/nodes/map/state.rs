//! What a map node remembers.

use super::generating::{Generation, Request};
use super::kept::KeptChunks;
use super::problems::Problems;
use super::showing::Screen;
use super::viewer::Viewer;
use crate::layout::CityLayout;
use crate::render::{Interiors, NodeId};
use crate::theme::{CityTheme, CompiledTheme};
use city_generator_core::{Layout, Point, Result, Size};
use city_generator_scene::chunks::chunk_of;
use city_generator_scene::theme::Lookup;
use godot::classes::Material;
use godot::prelude::*;
use std::cell::{Cell, OnceCell, RefCell};
use std::collections::HashMap;
use std::sync::Arc;

/// Only `work` stays borrowed while nodes are added, so a theme's scenes may query the map as they enter.
#[derive(Default)]
pub struct State {
    pub(super) due: RefCell<Due>,
    pub(super) work: RefCell<Work>,
    pub(super) shown: RefCell<Shown>,
    /// The art of what is on show.
    pub(super) lookup: RefCell<Option<Arc<Lookup>>>,
    pub(super) problems: RefCell<Problems>,
    /// Stands in for an `rng_seed` of -1.
    pub(super) drawn_seed: Cell<Option<i64>>,
    /// The layout whose `layout_ready` is being emitted.
    pub(super) announcing: Cell<Option<InstanceId>>,
    /// Kept until the theme says that it has changed, since asking it means reading all its pieces.
    pub(super) theme: RefCell<Option<Result<CompiledTheme>>>,
    /// The last chunk that was generated only to tell a height, with its world and coordinates.
    pub(super) unloaded_chunk: Cell<Option<UnloadedChunk>>,
    pub(super) kept: KeptChunks,
    pub(super) interiors: RefCell<Interiors>,
    pub viewer: Viewer,
    pub(super) sample_generator: OnceCell<Gd<Resource>>,
    pub(super) far_material: OnceCell<Option<Gd<Material>>>,
    pub(super) shipped_theme: OnceCell<Option<Gd<CityTheme>>>,
}

type UnloadedChunk = (Arc<Request>, Point, Arc<Layout>);

/// What the next catching up has to do.
#[derive(Default)]
pub(super) enum Due {
    Nothing,
    /// Compare the node's properties with what is on show.
    #[default]
    Update,
    /// The same, and ask the generator again even if it has not changed.
    Regenerate,
    /// The same, and show this layout for as long as the generator asks for this.
    Show(Gd<CityLayout>, Result<Request>),
}

/// The work of generating and drawing.
#[derive(Default)]
pub(super) struct Work {
    pub generation: Generation,
    pub screen: Screen,
    /// An internal child without an owner, so that neither it nor what it holds is saved.
    pub holder: Option<NodeId>,
}

/// What the node's queries answer with.
#[derive(Default)]
pub(super) enum Shown {
    #[default]
    Nothing,
    Finite(Gd<CityLayout>),
    Endless {
        request: Arc<Request>,
        chunk_size: Size,
        chunks: HashMap<Point, Gd<CityLayout>>,
    },
}

impl State {
    /// The latest order counts. An update is part of every order, and replaces none.
    pub(super) fn note_due(&self, due: Due) {
        if !matches!(due, Due::Update) || matches!(*self.due.borrow(), Due::Nothing) {
            self.due.replace(due);
        }
    }

    pub(super) fn finite_layout(&self) -> Option<Gd<CityLayout>> {
        let Shown::Finite(layout) = &*self.shown.borrow() else { return None };
        Some(layout.clone())
    }

    pub(super) fn shown_world(&self) -> Option<Arc<Request>> {
        let Shown::Endless { request, .. } = &*self.shown.borrow() else { return None };
        Some(request.clone())
    }

    pub fn chunk_at(&self, cell: Point) -> Option<Gd<CityLayout>> {
        let Shown::Endless { chunk_size, chunks, .. } = &*self.shown.borrow() else { return None };
        chunks.get(&chunk_of(cell, *chunk_size)).cloned()
    }
}
