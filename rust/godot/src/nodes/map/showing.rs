//! Brings what is on show into line with what is wanted. Everything is checked first, so that a refusal leaves the map
//! as it was.

use super::holder::may_draw_scenes;
use super::problems::Topic;
use super::screen::{News, Screen};
use super::settings::Settings;
use super::source::{Order, Wanted};
use super::stream::Stream;
use super::{Effect, Map};
use crate::layout::CityLayout;
use crate::render::{Look, refine_navigation_raster};
use crate::runtime::main_thread::DeferredCall;
use crate::runtime::{convert, is_editor, report};
use crate::settings::{RANDOM_SEED, step_warnings};
use city_generator_core::layout::town::Town;
use city_generator_core::world::World;
use city_generator_core::{Layout, Point, Rect, Result};
use city_generator_scene::area::{MOST_DRAWN, MOST_PREVIEWED, asked_area, count_chunks, limited_area};
use city_generator_scene::patch::check_memory;
use city_generator_scene::placing::PatchedLayout;
use godot::prelude::*;
use std::sync::Arc;
use std::sync::atomic::Ordering;

impl Map {
    pub fn regenerate(&self) {
        self.requests.replace_drawn_seed(&self.settings.get(), None);
        self.apply(Effect::Recompile);
        self.obey(Order::Regenerate);
    }

    /// Sets the seed that stands in for an `rng_seed` of -1, without waiting for the result. -1 draws one.
    pub fn set_drawn_seed(&self, seed: i64) {
        self.requests.replace_drawn_seed(&self.settings.get(), (seed != RANDOM_SEED).then_some(seed));
        self.invalidate();
    }

    pub fn show_layout(&self, layout: Option<Gd<CityLayout>>) {
        match layout.filter(|layout| layout.bind().layout().size().area() > 0) {
            Some(layout) => self.obey(Order::Show(layout, self.requests.request(&self.settings.get(), false))),
            None => report::error(
                self.class(),
                "the layout is null or has no cells. Pass one that was generated or loaded.",
            ),
        }
    }

    /// Now, or at the end of the frame if the call comes from a scene that is being drawn.
    fn obey(&self, order: Order) {
        // Each call that cannot be carried out says so, even for a cause that was logged before.
        self.problems.clear(Topic::DrawingError);
        self.order.set(Some(order));
        self.invalidate();
        self.update(false);
    }

    pub(super) fn catch_up(&self) {
        if self.is_stale.load(Ordering::Relaxed) {
            self.update(is_editor());
        }
    }

    /// A call from a theme's scene as it is added does nothing, and the deferred call does it.
    pub(super) fn update(&self, in_background: bool) {
        let has_scenes = self.shown().lookup.as_ref().is_some_and(|lookup| !lookup.resources.scenes.is_empty());
        let (Ok(mut source), Ok(mut screen)) = (self.source.try_borrow_mut(), self.screen.try_borrow_mut()) else {
            return;
        };
        if has_scenes && self.holder.is_getting_ready() {
            return;
        }
        self.is_stale.store(false, Ordering::Relaxed);
        if self.is_theme_stale.swap(false, Ordering::Relaxed) {
            self.looks.forget_theme();
        }
        let (settings, order) = (self.settings.get(), self.order.take());
        self.set_night(settings.night);
        let (renews, is_given) = (matches!(order, Some(Order::Regenerate)), matches!(order, Some(Order::Show(..))));
        source.update(&self.requests, &settings, order, in_background, &self.problems);
        if screen.as_ref().is_some_and(|screen| !screen.is_intact()) {
            self.clear(&mut screen);
        }
        let outcome = match source.wanted.clone() {
            Wanted::Nothing => self.live_look(&settings, true).map(|look| self.adopt_art(&look)),
            Wanted::Finite(layout) => self.show_finite(&mut screen, &settings, layout, renews, is_given),
            Wanted::Endless(world) => self.show_endless(&mut screen, &settings, world),
        };
        drop((source, screen));
        self.problems.set(Topic::DrawingError, outcome.err());
        self.keep_saved_chunks(&settings);
        self.pass_on_news();
        if let Some(lookup) = self.shown().lookup.as_ref().filter(|_| settings.navigation_enabled) {
            refine_navigation_raster(&self.host.node, lookup);
        }
        if is_editor() {
            self.problems.set(Topic::Steps, settings.generator.iter().flat_map(step_warnings));
            self.host.node.clone().update_configuration_warnings();
        }
    }

    /// Nothing collides or walks in the editor, and the shapes would hide the city.
    fn live_look(&self, settings: &Settings, enclose: bool) -> Result<Look> {
        let look = self.looks.look(&self.host, settings, enclose, &self.problems)?;
        Ok(if is_editor() { Look { walls: None, navigation: None, ..look } } else { look })
    }

    fn show_finite(
        &self,
        screen: &mut Option<Screen>,
        settings: &Settings,
        layout: Gd<CityLayout>,
        renews: bool,
        is_given: bool,
    ) -> Result<()> {
        let cells = Arc::clone(layout.bind().layout());
        let checked =
            self.live_look(settings, true).and_then(|look| Ok((self.drawable(screen, settings, cells, &look)?, look)));
        // With nothing on the screen there is nothing to lose, and the layout can at least be queried.
        if checked.is_ok() || screen.is_none() {
            if screen.as_ref().is_some_and(|screen| screen.stream.is_some()) {
                self.clear(screen);
            }
            let is_new = is_given || self.shown().finite_layout().as_ref() != Some(&layout);
            if is_new && self.announcing.get() != Some(layout.instance_id()) {
                DeferredCall::new(&self.host.node, "_announce").post();
            }
            let area = checked.as_ref().map_or(Rect::default(), |(map, _)| map.area());
            let changed = self.shown.borrow_mut().show_finite(&layout, area);
            self.announce_area(changed.filter(|_| is_new));
            self.is_drawing.set(self.is_drawing.get() || is_new);
            if let Ok(theme) = self.looks.theme(self.host.space, settings, &self.problems) {
                self.shown.borrow_mut().lookup = Some(theme.lookup);
            }
        }
        let (map, look) = checked?;
        if look.theme.resources.scenes.is_empty() || may_draw_scenes(&self.host)? {
            let screen = self.prepare(screen, settings, look, None);
            screen.put(Point::ZERO, map);
            if renews {
                screen.renew();
            }
            self.is_drawing.set(self.is_drawing.get() || !screen.is_finished());
            if !settings.draw_gradually || is_editor() {
                screen.finish();
            }
        }
        Ok(())
    }

    /// The cells of `layout` that are to be drawn. Fails if `region` misses them, or if they hold too much.
    fn drawable(
        &self,
        screen: &Option<Screen>,
        settings: &Settings,
        layout: Arc<Layout>,
        look: &Look,
    ) -> Result<Arc<PatchedLayout>> {
        let asked = asked_area(layout.size(), convert::rect(settings.region))?;
        let area = limited_area(asked, if is_editor() { MOST_PREVIEWED } else { MOST_DRAWN });
        let warning = (asked != area).then(|| {
            let drawn = if is_editor() { "previewed" } else { "drawn" };
            format!(
                "Of {}×{} cells, only the top left {}×{} are {drawn}. Set region to choose the part. A game draws up \
                 to {MOST_DRAWN}×{MOST_DRAWN}.",
                asked.width, asked.height, area.width, area.height
            )
        });
        self.problems.set(Topic::Partial, warning);
        let drawn = screen.iter().filter(|screen| look.weighs_no_more_than(&screen.look)).flat_map(Screen::drawings);
        if let Some(map) = drawn.map(|it| it.map()).find(|map| Arc::ptr_eq(&map.layout, &layout) && map.area() == area)
        {
            return Ok(Arc::clone(map));
        }
        let map = PatchedLayout::new(layout, area);
        check_memory(&map, &look.patch_settings(), 1).map(|()| Arc::new(map))
    }

    fn show_endless(&self, screen: &mut Option<Screen>, settings: &Settings, world: Arc<World>) -> Result<()> {
        let (look, radius) = (self.live_look(settings, false)?, settings.chunk_radius as i32);
        let chunk_count = count_chunks(radius, world.chunk_size())?;
        match screen.as_ref().filter(|it| it.stream.as_ref().is_some_and(|stream| Arc::ptr_eq(&stream.world, &world))) {
            Some(same) => same.check_memory(&look, radius, chunk_count)?,
            None if look.theme.resources.scenes.is_empty() || may_draw_scenes(&self.host)? => {
                self.clear(screen);
                self.shown.borrow_mut().unload(Point::ZERO);
                self.shown.borrow_mut().set_world(Arc::clone(&world));
            }
            None => return Ok(()),
        }
        self.adopt_art(&look);
        let screen = self.prepare(screen, settings, look, Some(Stream::new(world, radius)));
        screen.stream.iter_mut().for_each(|stream| stream.radius = radius);
        Ok(())
    }

    /// Gives the screen its look and place. `stream` is used only if the screen is new.
    fn prepare<'a>(
        &self,
        screen: &'a mut Option<Screen>,
        settings: &Settings,
        look: Look,
        stream: Option<Stream>,
    ) -> &'a mut Screen {
        let origin_cell = convert::point(settings.origin_cell);
        let screen = screen
            .get_or_insert_with(|| Screen::new(&self.holder.get_or_add(&self.host), look.clone(), stream, origin_cell));
        screen.set_look(look);
        screen.set_origin_cell(origin_cell);
        screen
    }

    fn adopt_art(&self, look: &Look) {
        self.shown.borrow_mut().lookup = Some(Arc::clone(&look.theme.lookup));
    }

    /// Takes away all that is drawn.
    pub(super) fn clear(&self, screen: &mut Option<Screen>) {
        screen.take().into_iter().flat_map(Screen::close).for_each(|news| self.take_in(news));
    }

    pub(super) fn pass_on_news(&self) {
        let Ok(mut screen) = self.screen.try_borrow_mut() else { return };
        let Some(screen) = &mut *screen else { return };
        screen.news.drain(..).for_each(|news| self.take_in(news));
    }

    /// Emits `drawn`. Only a frame calls it, so that a map which gets a target in a `_ready()` says nothing of the
    /// finite map that it drew just before.
    pub(super) fn announce_drawn(&self) {
        let Ok(screen) = self.screen.try_borrow() else { return };
        let Some(screen) = &*screen else { return };
        if self.is_drawing.replace(!screen.is_finished()) && screen.is_finished() {
            self.host.emit("drawn", &[]);
        }
    }

    fn take_in(&self, news: News) {
        match news {
            News::Loaded(coords, drawn) => {
                // It may have been edited while it was being drawn.
                let world = self.shown().loaded.world().cloned();
                let layout = world
                    .filter(|_| self.shown().loaded.kept.get(coords).is_some())
                    .and_then(|it| it.chunk(coords).ok());
                self.problems.add(Topic::Generation, drawn.town.iter().flat_map(Town::warnings));
                let (resource, _) = self.shown.borrow_mut().load(coords, layout.unwrap_or(drawn));
                self.host.emit("chunk_loaded", vslice![convert::vector(coords), resource]);
            }
            News::Unloaded(coords) => {
                self.shown.borrow_mut().unload(coords);
                self.host.emit("chunk_unloaded", vslice![convert::vector(coords)]);
            }
            News::Failed(error) => self.problems.set(Topic::GenerationError, [error]),
        }
    }

    pub(super) fn announce_area(&self, changed: Option<Rect>) {
        changed.into_iter().for_each(|area| self.host.emit("area_changed", vslice![convert::rect2i(area)]));
    }

    /// Emits `layout_ready`. A handler that shows the same layout again causes no second one.
    pub fn announce(&self) {
        let layout = DeferredCall::new(&self.host.node, "_announce").begin().then(|| self.shown().finite_layout());
        if let Some(layout) = layout.flatten() {
            self.announcing.set(Some(layout.instance_id()));
            self.host.node.clone().emit_signal("layout_ready", &[layout.to_variant()]);
            self.announcing.set(None);
        }
    }
}
