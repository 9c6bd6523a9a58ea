//! The chunks that a game has edited, which an endless map shows in place of the generator's.

use super::Map;
use super::generating::Request;
use super::state::Shown;
use crate::layout::CityLayout;
use crate::runtime::convert;
use crate::runtime::report::OrReport;
use city_generator_core::{Error, Extent, Layout, Point, Result, Size};
use city_generator_scene::chunks::chunk_of;
use city_generator_scene::placing::PatchedLayout;
use godot::prelude::*;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

/// Shared by a map and its stream, so that a script may keep a chunk while the stream is at work.
#[derive(Clone, Default)]
pub struct KeptChunks(Rc<RefCell<Lists>>);

/// Both are in reading order: by row, then by column.
#[derive(Default)]
struct Lists {
    layouts: BTreeMap<(i32, i32), Gd<CityLayout>>,
    /// Those that were kept or forgotten since the stream last looked.
    changed: BTreeSet<(i32, i32)>,
}

impl KeptChunks {
    /// The work of getting a chunk and its warnings, which may be done on any thread.
    pub(super) fn job(
        &self,
        request: &Arc<Request>,
        coords: Point,
    ) -> impl FnOnce() -> Result<(PatchedLayout, Vec<String>)> + Send + use<> {
        let kept = self.0.borrow().layouts.get(&(coords.y, coords.x)).map(|layout| Arc::clone(layout.bind().layout()));
        let request = Arc::clone(request);
        move || {
            let (layout, warnings) = match kept.filter(|layout| check_belongs(layout, &request).is_ok()) {
                Some(layout) => (layout, Vec::new()),
                None => {
                    let generated = request.design.generate(request.seed, Extent::Chunk(coords))?;
                    (Arc::new(generated.layout), generated.warnings)
                }
            };
            Ok((PatchedLayout::new(layout, request.design.size().rect()), warnings))
        }
    }

    /// The next chunk that was kept or forgotten.
    pub(super) fn next_change(&self) -> Option<Point> {
        self.0.borrow_mut().changed.pop_first().map(|(y, x)| Point::new(x, y))
    }

    /// The game's own object for a kept chunk, and a new one for any other.
    pub(super) fn wrap(&self, coords: Point, layout: Arc<Layout>) -> Gd<CityLayout> {
        let kept = self.0.borrow().layouts.get(&(coords.y, coords.x)).cloned();
        kept.filter(|kept| Arc::ptr_eq(kept.bind().layout(), &layout)).unwrap_or_else(|| CityLayout::wrap(layout))
    }
}

fn check_belongs(layout: &Layout, request: &Request) -> Result<()> {
    let (Size { width, height }, chunk) = (layout.size(), request.design.size());
    if layout.size() != chunk || layout.origin.x % width != 0 || layout.origin.y % height != 0 {
        return Err(Error::new(format!(
            "the layout is no chunk of this map: it has {width}×{height} cells and begins at ({}, {}), but the \
             generator's chunks have {}×{}. Edit one from get_chunk_at().",
            layout.origin.x, layout.origin.y, chunk.width, chunk.height
        )));
    }
    if layout.seed != request.seed {
        return Err(Error::new(format!(
            "the chunk was made with seed {}, but this map shows seed {}, so their roads would not meet. Set the \
             generator's rng_seed to the chunk's first.",
            layout.seed, request.seed
        )));
    }
    Ok(())
}

impl Map {
    pub fn keep_chunk(&self, layout: Option<Gd<CityLayout>>) -> godot::global::Error {
        self.catch_up();
        let checked = || {
            let layout =
                layout.ok_or_else(|| Error::new("the chunk is null. Pass the result of CityEdit.commit()."))?;
            let cells = Arc::clone(layout.bind().layout());
            check_belongs(&cells, &self.request(false)?).map(|()| (chunk_of(cells.origin, cells.size()), layout))
        };
        let Some((coords, layout)) = checked().or_report(self.class()) else {
            return godot::global::Error::ERR_INVALID_PARAMETER;
        };
        // At once, so that a second edit in this frame starts from the first.
        if let Shown::Endless { chunks, .. } = &mut *self.state.shown.borrow_mut() {
            chunks.entry(coords).and_modify(|shown| *shown = layout.clone());
        }
        let mut lists = self.state.kept.0.borrow_mut();
        lists.layouts.insert((coords.y, coords.x), layout);
        lists.changed.insert((coords.y, coords.x));
        godot::global::Error::OK
    }

    pub fn forget_chunk(&self, coords: Vector2i) {
        let (Point { x, y }, mut lists) = (convert::point(coords), self.state.kept.0.borrow_mut());
        if lists.layouts.remove(&(y, x)).is_some() {
            lists.changed.insert((y, x));
        }
    }

    pub fn kept_chunks(&self) -> Array<Gd<CityLayout>> {
        self.state.kept.0.borrow().layouts.values().cloned().collect()
    }
}
