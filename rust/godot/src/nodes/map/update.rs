//! Brings what is on show into line with the node's properties.

use super::{Map, Stage, is_editor};
use crate::convert;
use crate::layout::CityLayout;
use crate::nodes::chunks::{Chunks, Event};
use crate::nodes::piece::{Look, Piece, new_group, place};
use crate::nodes::whole::{MOST_GENERATED_AT_ONCE, Pending, Request};
use crate::report;
use city_generator_core::{Error, Point, Rect, Result};
use godot::classes::node::InternalMode;
use godot::prelude::*;
use std::cell::RefCell;
use std::time::Duration;

impl Map {
    pub fn catch_up(&self) {
        self.update(is_editor());
    }

    /// With `in_background`, a large map goes on show in a later frame.
    pub(super) fn update(&self, in_background: bool) {
        if self.state.is_current.get() {
            return;
        }
        // A theme's scene is calling as it is added. The deferred call from `invalidate` comes later.
        let Ok(mut stage) = self.state.stage.try_borrow_mut() else { return };
        self.state.is_current.set(true);
        if !in_background {
            stage.pending = None;
        }
        // While one is pending the next waits, so a dragged slider builds no queue.
        if stage.pending.is_none() {
            self.generate(&mut stage, in_background);
        }
        let drawn = if stage.pending.is_some() { Ok(()) } else { self.draw(&mut stage) };
        if drawn.is_err() {
            self.clear(&mut stage);
        }
        self.note(&self.state.drawing_error, drawn);
        let mut node = self.node.clone();
        node.set_process_internal(stage.pending.is_some() || stage.chunks.is_some());
        drop(stage);
        if is_editor() {
            node.update_configuration_warnings();
        }
    }

    fn generate(&self, stage: &mut Stage, in_background: bool) {
        let wanted = (self.request(), self.target.is_some());
        if self.state.answered.borrow().as_ref() == Some(&wanted) {
            return;
        }
        let generated = match &wanted {
            (Err(error), _) => Err(error.clone()),
            (Ok(request), true) => {
                self.clear(stage);
                self.state.layout.take();
                self.state.chunk_size.set(Some(request.recipe.size()));
                Ok(())
            }
            (Ok(request), false) => {
                let size = request.recipe.size();
                if in_background
                    && size.area() > MOST_GENERATED_AT_ONCE
                    && let (Ok(look), Ok(part)) = (self.live_look(), self.drawn_part(size))
                {
                    stage.pending = Some(Pending::start(&stage.worker, request.clone(), look, part));
                    return;
                }
                request.recipe.generate(request.seed).map(|layout| self.put_on_show(CityLayout::wrap(layout)))
            }
        };
        self.state.answered.replace(Some(wanted));
        self.note(&self.state.generation_error, generated);
    }

    fn draw(&self, stage: &mut Stage) -> Result<()> {
        let look = self.live_look()?;
        let layout = self.state.layout.borrow().clone();
        match layout {
            Some(layout) => self.draw_whole(stage, &layout, look),
            None => self.follow(stage, look),
        }
    }

    fn draw_whole(&self, stage: &mut Stage, shown: &Gd<CityLayout>, look: Look) -> Result<()> {
        let layout = shown.bind().layout().clone();
        let part = self.drawn_part(layout.size())?;
        if stage.drawn != Some((shown.instance_id(), look.clone(), part)) {
            if let Some(warning) = self.partial_warning(layout.size()).filter(|_| !is_editor()) {
                godot_warn!("{}: {warning}", self.class());
            }
            let piece = look.planner().plan(&layout, part, 1);
            self.replace_drawing(stage, shown, piece, look, part);
        }
        for root in self.holder(stage).get_children().iter_shared() {
            place(&root, self.corner_of(layout.origin));
        }
        Ok(())
    }

    fn replace_drawing(&self, stage: &mut Stage, layout: &Gd<CityLayout>, piece: Piece, look: Look, part: Rect) {
        self.clear(stage);
        let root = piece.start(&look).finish();
        // Before it enters the tree, where a theme's scenes may ask where they stand.
        place(&root, self.corner_of(layout.bind().layout().origin));
        self.holder(stage).add_child(&root);
        stage.drawn = Some((layout.instance_id(), look, part));
    }

    fn follow(&self, stage: &mut Stage, look: Look) -> Result<()> {
        let answered = self.state.answered.borrow().clone();
        let running = || stage.chunks.as_ref().map(|chunks| Request::clone(&chunks.request));
        let Some(request) =
            answered.and_then(|(request, is_endless)| request.ok().filter(|_| is_endless)).or_else(running)
        else {
            return Ok(());
        };
        self.check_following(request.recipe.size())?;
        if stage.chunks.as_ref().is_none_or(|chunks| chunks.look != look) {
            self.clear(stage);
            stage.chunks = Some(Chunks::new(request, look, self.holder(stage)));
        }
        stage.chunks.iter_mut().for_each(|chunks| chunks.set_origin_cell(self.origin_cell));
        Ok(())
    }

    pub fn process(&self) {
        self.catch_up();
        let cell = self.target_cell();
        let Ok(mut stage) = self.state.stage.try_borrow_mut() else { return };
        if let Some(result) = stage.pending.as_ref().and_then(Pending::poll)
            && let Some(Pending { request, look, part, .. }) = stage.pending.take()
        {
            let shown = result.map(|(layout, piece)| {
                let layout = CityLayout::wrap(layout);
                self.put_on_show(layout.clone());
                self.replace_drawing(&mut stage, &layout, piece, look, part);
            });
            self.state.answered.replace(Some((Ok(request), false)));
            self.note(&self.state.generation_error, shown);
            return self.invalidate();
        }
        let (Some(chunks), Some(cell)) = (&mut stage.chunks, cell) else { return };
        let events =
            chunks.advance(cell, self.chunk_radius as i32, Duration::from_secs_f32(self.frame_budget / 1000.0));
        drop(stage);
        events.into_iter().for_each(|event| self.tell(event));
    }

    /// The signals are deferred, so that a handler may do anything, even free the map.
    fn tell(&self, event: Event) {
        match event {
            Event::Loaded(coords, layout) => {
                let layout = CityLayout::wrap(layout);
                self.state.chunk_layouts.borrow_mut().insert(coords, layout.clone());
                self.emit_later(&[
                    "chunk_loaded".to_variant(),
                    convert::vector(coords).to_variant(),
                    layout.to_variant(),
                ]);
            }
            Event::Unloaded(coords) => {
                self.state.chunk_layouts.borrow_mut().remove(&coords);
                self.emit_later(&["chunk_unloaded".to_variant(), convert::vector(coords).to_variant()]);
            }
            Event::Failed(error) => self.note(&self.state.generation_error, Err(error)),
        }
    }

    fn emit_later(&self, signal_and_arguments: &[Variant]) {
        self.node.clone().call_deferred("emit_signal", signal_and_arguments);
    }

    /// Takes away all that is drawn.
    pub(super) fn clear(&self, stage: &mut Stage) {
        (stage.drawn, stage.chunks) = (None, None);
        let mut loaded: Vec<Point> = self.state.chunk_layouts.borrow().keys().copied().collect();
        loaded.sort_by_key(|coords| (coords.y, coords.x));
        loaded.into_iter().for_each(|coords| self.tell(Event::Unloaded(coords)));
        let mut holder = self.holder(stage);
        for mut root in holder.get_children().iter_shared() {
            holder.remove_child(&root);
            // Not at once: the call may have come from one of these nodes.
            root.queue_free();
        }
    }

    fn holder(&self, stage: &mut Stage) -> Gd<Node> {
        let holder = stage.holder.take().filter(Gd::is_instance_valid).unwrap_or_else(|| {
            let holder = new_group(self.space, "Drawing");
            self.node.clone().add_child_ex(&holder).internal(InternalMode::FRONT).done();
            holder
        });
        stage.holder.insert(holder).clone()
    }

    /// A game logs each new error. The editor shows it on the node, so that a dragged slider floods no log.
    fn note(&self, slot: &RefCell<Option<Error>>, outcome: Result<()>) {
        let error = outcome.err();
        if slot.replace(error.clone()) != error
            && let Some(error) = error.filter(|_| !is_editor())
        {
            report::error(self.class(), error);
        }
    }
}
