//! The land beyond the loaded chunks, or round a finite map.

use super::View;
use crate::render::{NodeId, far_mesh, place};
use crate::runtime::budget::Budget;
use crate::runtime::convert;
use crate::runtime::jobs::{Ticket, Worker};
use city_generator_core::grid::cells::single;
use city_generator_core::layout::RoadStyle;
use city_generator_core::world::{Follower, LoadedWorld, World};
use city_generator_core::{Point, Rect, Result, Size};
use city_generator_scene::geometry::cells_between;
use city_generator_scene::glam::Vec3;
use city_generator_scene::horizon::{REACH, far_chunk, surroundings};
use city_generator_scene::patch::FarQuad;
use city_generator_scene::theme::Lookup;
use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::Arc;

/// About so many cells each way share one mesh, and so one draw call.
const TILE_SIDE: i32 = 96;

const MOST_UNDER_WAY: usize = 8;

#[derive(Default)]
pub struct Horizon {
    made_for: Option<(Arc<World>, Arc<Lookup>)>,
    /// The chunks of the targets for which `missing` was listed.
    aim: Option<Vec<Point>>,
    /// The nearest last.
    missing: Vec<Point>,
    under_way: VecDeque<(Point, Ticket<Vec<FarQuad>>)>,
    /// By chunk.
    shapes: HashMap<Point, Vec<FarQuad>>,
    /// The chunks that have changed since their tile was made.
    stale: HashSet<Point>,
    tiles: HashMap<Point, Tile>,
    worker: Worker,
}

/// With the world cell at which it begins.
struct Tile(NodeId, Point);

impl Drop for Tile {
    fn drop(&mut self) {
        self.0.get().into_iter().for_each(|mut node| node.queue_free());
    }
}

impl Follower for Horizon {
    fn area_changed(&mut self, loaded: &LoadedWorld, area: Rect) {
        self.stale.insert(loaded.coords_of(area.position()));
    }
}

impl Horizon {
    pub fn advance(&mut self, view: &View, budget: &mut Budget) {
        let (look, settings) = (&view.screen.look, view.settings);
        let is_wanted = settings.horizon_enabled && settings.ground_enabled && look.detail_distance.is_some();
        let Some(world) = view.loaded.world().filter(|_| is_wanted) else { return *self = Self::default() };
        let lookup = &look.theme.lookup;
        if !self.made_for.as_ref().is_some_and(|it| Arc::ptr_eq(&it.0, world) && Arc::ptr_eq(&it.1, lookup)) {
            // After an edit, the old surroundings stay until the new ones are there.
            let is_finite =
                world.as_endless().is_none() && self.made_for.as_ref().is_some_and(|it| it.0.as_endless().is_none());
            let tiles = if is_finite { std::mem::take(&mut self.tiles) } else { HashMap::new() };
            *self = Self { made_for: Some((Arc::clone(world), Arc::clone(lookup))), tiles, ..Self::default() };
        }
        self.follow_targets(view.loaded, world);
        while self.has_work() && budget.allows_step() && self.step(view, world) {}
    }

    /// Keeps the tiles in place when the origin cell moves.
    pub fn place(&self, view: &View) {
        let (geometry, origin_cell) =
            (view.screen.look.theme.lookup.geometry, convert::point(view.settings.origin_cell));
        for Tile(node, corner) in self.tiles.values() {
            node.get().inspect(|node| place(node, geometry.to_position(cells_between(origin_cell, *corner))));
        }
    }

    fn has_work(&self) -> bool {
        !(self.missing.is_empty() && self.under_way.is_empty() && self.stale.is_empty())
    }

    fn follow_targets(&mut self, loaded: &LoadedWorld, world: &World) {
        if self.aim.replace(loaded.targets.iter().map(|&cell| world.coords_of(cell)).collect()) == self.aim {
            return;
        }
        let (size, span) = (world.chunk_size(), tile_span(world));
        let radius = (REACH / size.width.min(size.height)).clamp(2, 16);
        let wanted = if world.as_endless().is_some() { loaded.wanted(radius) } else { vec![Point::ZERO] };
        self.shapes.retain(|&coords, _| world.as_endless().is_none() || loaded.keeps(coords, radius));
        let held: HashSet<_> = self.shapes.keys().chain(&wanted).map(|&coords| span.chunk_of(coords)).collect();
        self.tiles.retain(|tile, _| held.contains(tile));
        let is_new =
            |coords: &Point| !self.shapes.contains_key(coords) && self.under_way.iter().all(|it| it.0 != *coords);
        self.missing = wanted.into_iter().rev().filter(is_new).collect();
    }

    /// False if it has to wait for the worker.
    fn step(&mut self, view: &View, world: &Arc<World>) -> bool {
        while self.under_way.len() < MOST_UNDER_WAY
            && view.screen.is_finished()
            && let Some(coords) = self.missing.pop()
        {
            let (world, lookup) = (Arc::clone(world), Arc::clone(&view.screen.look.theme.lookup));
            let is_whole = view.loaded.chunk(coords).is_some_and(|it| it.cells == it.layout.size().rect());
            self.under_way
                .push_back((coords, self.worker.request(move || shapes_of(&world, &lookup, coords, is_whole))));
        }
        if let Some((coords, shapes)) =
            self.under_way.front().and_then(|(coords, ticket)| Some((*coords, ticket.poll()?)))
        {
            self.under_way.pop_front();
            self.shapes.insert(coords, shapes.unwrap_or_default());
            self.stale.insert(coords);
            return true;
        }
        let Some(&coords) = self.stale.iter().next() else { return false };
        self.make_tile(view, world, tile_span(world).chunk_of(coords));
        true
    }

    fn make_tile(&mut self, view: &View, world: &World, tile: Point) {
        let (span, size, look) = (tile_span(world), world.chunk_size(), &view.screen.look);
        let first = Point::new(tile.x * span.width, tile.y * span.height);
        let mut quads = Vec::new();
        for step in span.rect().cells() {
            self.stale.remove(&(first + step));
            let is_hidden = world.as_endless().is_some() && view.loaded.chunk(first + step).is_some();
            let shift = Vec3::new((step.x * size.width) as f32, 0.0, (step.y * size.height) as f32)
                * look.theme.lookup.geometry.cell_size.x;
            let own = self.shapes.get(&(first + step)).into_iter().flatten().filter(|_| !is_hidden);
            quads.extend(own.map(|quad| FarQuad { corners: quad.corners.map(|it| it + shift), ..*quad }));
        }
        self.tiles.remove(&tile);
        let corner = if let World::Finite(layout) = world { Ok(layout.origin) } else { size.chunk_origin(first) };
        if let (Ok(corner), false) = (corner, quads.is_empty()) {
            let mut node = far_mesh(&quads, look);
            node.set_cast_shadows_setting(ShadowCastingSetting::OFF);
            node.set_name(&format!("Horizon {} {}", tile.x, tile.y));
            let node = node.upcast();
            look.night.adopt(&node);
            view.holder.clone().add_child(&node);
            self.tiles.insert(tile, Tile(NodeId::of(&node), corner));
            self.place(view);
        }
    }
}

/// In chunks.
fn tile_span(world: &World) -> Size {
    let along = |side: i32| if world.as_endless().is_some() { (TILE_SIDE / side).max(1) } else { 1 };
    Size::new(along(world.chunk_size().width), along(world.chunk_size().height))
}

/// A finite map has surroundings only if it is drawn whole.
fn shapes_of(world: &World, lookup: &Lookup, coords: Point, is_whole: bool) -> Result<Vec<FarQuad>> {
    match world {
        World::Finite(layout) if is_whole && layout.road_style != RoadStyle::Sewer => Ok(surroundings(layout, lookup)),
        World::Finite(_) => Ok(Vec::new()),
        World::Endless(endless) => {
            let layout = endless.far_view(coords)?;
            let area = single(layout.origin).grow(layout.size().width);
            let towns = endless.design.country().map(|it| it.towns_in(endless.seed, area)).transpose()?;
            Ok(far_chunk(&layout, lookup, &towns.iter().flatten().map(|town| town.rect).collect::<Vec<_>>()))
        }
    }
}
