//! Brings what is on show into line with what is wanted. Everything is checked first, so that a refused setting
//! leaves the map as it was.

use super::Map;
use super::generating::{Request, Wanted};
use super::state::{Due, Shown, Work};
use super::stream::{Event, Following, Stream};
use crate::layout::CityLayout;
use crate::render::{CanvasStyle, Drawing, Look, NodeId, Teardown, new_group, place, refine_navigation_raster};
use crate::runtime::{convert, is_editor};
use city_generator_core::{Error, Layout, Point, Result};
use city_generator_scene::area::{MOST_DRAWN, MOST_PREVIEWED, asked_area, limited_area};
use city_generator_scene::patch::check_memory;
use city_generator_scene::placing::PatchedLayout;
use godot::classes::node::InternalMode;
use godot::prelude::*;
use std::collections::HashMap;
use std::sync::Arc;

/// Marks the node that holds a map's drawing, and tells whether a map inside it has been refused.
pub(super) const HOLDER_MARK: &str = "_has_refused_a_map";

/// How many maps may draw one inside the other, by way of their themes' scenes.
const MOST_NESTED_MAPS: usize = 3;

/// The drawn nodes.
#[derive(Default)]
pub(super) enum Screen {
    #[default]
    Blank,
    Finite(Box<Drawing>),
    Endless(Box<Stream>),
}

impl Screen {
    pub fn set_canvas_style(&mut self, canvas: CanvasStyle) {
        let restyled = |look: &Look| (look.canvas != canvas).then(|| Look { canvas, ..look.clone() });
        match self {
            Self::Blank => {}
            Self::Finite(drawing) => restyled(drawing.look()).into_iter().for_each(|look| drawing.set_look(look)),
            Self::Endless(stream) => restyled(stream.look()).into_iter().for_each(|look| stream.set_look(look)),
        }
    }
}

impl Map {
    /// Does what is due. A call from a theme's scene as it is added does nothing, and the deferred call does it.
    pub(super) fn update(&self, in_background: bool) {
        if matches!(*self.state.due.borrow(), Due::Nothing) {
            return;
        }
        let Some(mut work) = self.state.work.try_borrow_mut().ok().filter(|work| !self.is_readying_scenes(work)) else {
            return;
        };
        let due = self.state.due.replace(Due::Nothing);
        let (renews, is_given) = (matches!(due, Due::Regenerate), matches!(due, Due::Show(..)));
        self.generate(&mut work.generation, due, in_background);
        let outcome = match work.generation.wanted.clone() {
            Wanted::Nothing => self.live_look(true).map(|look| self.adopt_art(&look)),
            Wanted::Finite(layout) => self.show_finite(&mut work, layout, renews, is_given),
            Wanted::Endless(request) => self.show_endless(&mut work, request),
        };
        let mut node = self.node.clone();
        let is_endless = matches!(work.screen, Screen::Endless(_));
        node.set_process_internal(work.generation.is_running() || is_endless || self.has_interiors());
        drop(work);
        self.switch_interiors();
        self.set_drawing_error(outcome);
        if let Some(lookup) = self.state.lookup.borrow().as_ref().filter(|_| self.settings.navigation.is_some()) {
            refine_navigation_raster(&self.node, lookup);
        }
        if is_editor() {
            node.update_configuration_warnings();
        }
    }

    pub fn process(&self) {
        self.catch_up();
        let (cell, has_spent_budget) = (self.target_cell(), self.advance_interiors());
        let Ok(mut work) = self.state.work.try_borrow_mut() else { return };
        if self.collect_generated(&mut work.generation) {
            self.invalidate();
        }
        if let (Screen::Endless(stream), Some(cell)) = (&mut work.screen, cell.filter(|_| !has_spent_budget)) {
            stream.advance(cell).into_iter().for_each(|event| self.report_chunk(event));
        }
    }

    /// Moves what is drawn at once, so that it moves in the same frame as the user's own nodes.
    pub fn follow_origin_cell(&self) {
        match self.state.work.try_borrow_mut() {
            Ok(mut work) => self.move_to_origin_cell(&mut work.screen),
            Err(_) => self.invalidate(),
        }
    }

    /// Frees all that is drawn, with the node that holds it.
    pub(super) fn take_down(&self) {
        if let Ok(mut work) = self.state.work.try_borrow_mut() {
            self.clear(&mut work);
            work.holder.take().and_then(NodeId::get).into_iter().for_each(Gd::free);
        }
    }

    fn show_finite(&self, work: &mut Work, layout: Gd<CityLayout>, renews: bool, is_given: bool) -> Result<()> {
        let cells = Arc::clone(layout.bind().layout());
        let checked = self.live_look(true).and_then(|look| Ok((self.drawable(&work.screen, cells, &look)?, look)));
        // With nothing on the screen there is nothing to lose, and the layout can at least be queried.
        if checked.is_ok() || matches!(work.screen, Screen::Blank) {
            if !matches!(&work.screen, Screen::Finite(drawing) if drawing.root().is_some()) {
                self.clear(work);
            }
            if is_given || self.state.finite_layout().as_ref() != Some(&layout) {
                self.announce_soon(&layout);
            }
            self.state.shown.replace(Shown::Finite(layout));
            self.compiled_theme().into_iter().for_each(|theme| _ = self.state.lookup.replace(Some(theme.lookup)));
        }
        let (map, look) = checked?;
        if self.may_draw(&look)? {
            self.draw_finite(work, map, look, renews);
        }
        Ok(())
    }

    /// The cells of `layout` that are to be drawn. Fails if `region` misses them, or if they hold too much.
    fn drawable(&self, screen: &Screen, layout: Arc<Layout>, look: &Look) -> Result<Arc<PatchedLayout>> {
        let asked = asked_area(layout.size(), self.settings.region)?;
        let area = limited_area(asked, if is_editor() { MOST_PREVIEWED } else { MOST_DRAWN });
        self.set_partial_warning((asked != area).then(|| {
            let drawn = if is_editor() { "previewed" } else { "drawn" };
            format!(
                "Of {}×{} cells, only the top left {}×{} are {drawn}. Set region to choose the part. A game draws up \
                 to {MOST_DRAWN}×{MOST_DRAWN}.",
                asked.width, asked.height, area.width, area.height
            )
        }));
        if let Screen::Finite(drawing) = screen
            && Arc::ptr_eq(&drawing.map().layout, &layout)
            && look.weighs_no_more_than(drawing.look())
            && drawing.map().area() == area
        {
            return Ok(Arc::clone(drawing.map()));
        }
        let map = PatchedLayout::new(layout, area);
        check_memory(&map, &look.patch_settings(), 1).map(|()| Arc::new(map))
    }

    fn draw_finite(&self, work: &mut Work, map: Arc<PatchedLayout>, look: Look, renews: bool) {
        let mut teardown = Teardown::default();
        if let Screen::Finite(drawing) = &mut work.screen {
            drawing.set_look(look);
            drawing.set_map(map, &mut teardown);
            if renews {
                drawing.renew(&mut teardown);
            }
        } else {
            let root = new_group(self.settings.space, "City");
            self.holder(work).add_child(&root);
            work.screen = Screen::Finite(Drawing::new(&root, map, look).into());
        }
        // First, since a theme's scenes may ask where they stand.
        self.move_to_origin_cell(&mut work.screen);
        if let Screen::Finite(drawing) = &mut work.screen {
            drawing.finish(&mut teardown);
        }
    }

    fn show_endless(&self, work: &mut Work, request: Arc<Request>) -> Result<()> {
        let chunk_size = request.design.size();
        let look = self.live_look(false)?;
        let following = Following::new(self.settings.chunk_radius, self.settings.frame_budget, chunk_size)?;
        match &mut work.screen {
            Screen::Endless(stream) if stream.shows(&request) => {
                stream.check_memory(&look, following)?;
                self.adopt_art(&look);
                stream.following = following;
                stream.set_look(look);
            }
            _ if self.may_draw(&look)? => {
                self.clear(work);
                self.adopt_art(&look);
                self.state.shown.replace(Shown::Endless {
                    request: request.clone(),
                    chunk_size,
                    chunks: HashMap::new(),
                });
                work.screen = Screen::Endless(
                    Stream::new(request, self.state.kept.clone(), look, following, &self.holder(work)).into(),
                );
            }
            _ => {}
        }
        self.move_to_origin_cell(&mut work.screen);
        Ok(())
    }

    fn adopt_art(&self, look: &Look) {
        self.state.lookup.replace(Some(Arc::clone(&look.theme.lookup)));
    }

    fn move_to_origin_cell(&self, screen: &mut Screen) {
        match screen {
            Screen::Blank => {}
            Screen::Finite(drawing) => {
                drawing.root().inspect(|root| place(root, self.corner_of(drawing.map().layout.origin)));
            }
            Screen::Endless(stream) => stream.set_origin_cell(self.settings.origin_cell),
        }
    }

    /// The signals are deferred, so that a handler may do anything, even free the map.
    fn report_chunk(&self, event: Event) {
        let emit = |arguments: &[Variant]| _ = self.node.clone().call_deferred("emit_signal", arguments);
        let record = |coords: Point, layout: Option<Gd<CityLayout>>| {
            if let Shown::Endless { chunks, .. } = &mut *self.state.shown.borrow_mut() {
                match layout {
                    Some(layout) => chunks.insert(coords, layout),
                    None => chunks.remove(&coords),
                };
            }
        };
        match event {
            Event::Loaded(coords, layout) => {
                let layout = self.state.kept.wrap(coords, layout);
                emit(vslice!["chunk_loaded", convert::vector(coords), layout]);
                record(coords, Some(layout));
            }
            Event::Replaced(coords, layout) => record(coords, Some(self.state.kept.wrap(coords, layout))),
            Event::Unloaded(coords) => {
                emit(vslice!["chunk_unloaded", convert::vector(coords)]);
                record(coords, None);
            }
            Event::Warned(warnings) => self.add_generation_warnings(warnings),
            Event::Failed(error) => self.set_generation_error(Err(error)),
        }
    }

    /// Takes away all that is drawn.
    fn clear(&self, work: &mut Work) {
        match std::mem::take(&mut work.screen) {
            Screen::Blank => {}
            Screen::Finite(drawing) => {
                let mut teardown = Teardown::default();
                drawing.dismantle(&mut teardown);
                teardown.finish();
            }
            Screen::Endless(stream) => stream.close().into_iter().for_each(|event| self.report_chunk(event)),
        }
    }

    fn holder(&self, work: &mut Work) -> Gd<Node> {
        work.holder.and_then(NodeId::get).unwrap_or_else(|| {
            let mut holder = new_group(self.settings.space, "Drawing");
            holder.set_meta(HOLDER_MARK, &false.to_variant());
            self.node.clone().add_child_ex(&holder).internal(InternalMode::FRONT).done();
            work.holder = Some(NodeId::of(&holder));
            holder
        })
    }

    /// While the engine calls `_ready()` on what we drew, it lets nobody add or remove those nodes.
    fn is_readying_scenes(&self, work: &Work) -> bool {
        let has_scenes = self.state.lookup.borrow().as_ref().is_some_and(|it| !it.resources.scenes.is_empty());
        let holder = work.holder.and_then(NodeId::get).filter(|_| has_scenes);
        holder.is_some_and(|holder| holder.is_inside_tree() && !holder.is_node_ready())
    }

    /// Guards against a scene whose script makes a map that draws that scene again. Of all the maps that are
    /// refused inside one drawing, the first fails and the others answer false.
    fn may_draw(&self, look: &Look) -> Result<bool> {
        if look.theme.resources.scenes.is_empty() {
            return Ok(true);
        }
        let ancestors = std::iter::successors(self.node.get_parent(), |node| node.get_parent());
        let mut holders: Vec<_> = ancestors.filter(|node| node.has_meta(HOLDER_MARK)).collect();
        let theme = self.settings.theme.to_variant();
        let has_this_theme = |holder: &Gd<Node>| holder.get_parent().is_some_and(|map| map.get("city_theme") == theme);
        if holders.len() < MOST_NESTED_MAPS && !holders.iter().any(has_this_theme) {
            return Ok(true);
        }
        let Some(mut outermost) = holders.pop().filter(|holder| !holder.get_meta(HOLDER_MARK).booleanize()) else {
            return Ok(false);
        };
        outermost.set_meta(HOLDER_MARK, &true.to_variant());
        Err(Error::new(
            "this map is inside a scene that its own theme draws, which would go on without end. Give it another theme.",
        ))
    }
}
