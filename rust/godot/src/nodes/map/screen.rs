//! The drawings of a map: one for a finite map, and one for each chunk of an endless one.

use super::stream::Stream;
use crate::render::{Drawing, Look, NodeId, Teardown, new_group, place};
use crate::runtime::budget::Budget;
use crate::runtime::jobs::Worker;
use city_generator_core::grid::cells::{moved, single};
use city_generator_core::world::LoadedWorld;
use city_generator_core::{Error, Layout, Point, Result};
use city_generator_scene::geometry::cells_between;
use city_generator_scene::patch::check_memory;
use city_generator_scene::placing::PatchedLayout;
use godot::prelude::*;
use std::sync::Arc;

/// So many cells round a target are solid before its next physics step.
const SOLID_REACH: i32 = 2;

/// More unfinished chunks than this wait to be generated, so that a turn wastes little.
const MOST_UNFINISHED: usize = 3;

/// What has happened to the chunks.
pub enum News {
    Loaded(Point, Arc<Layout>),
    Unloaded(Point),
    Failed(Error),
}

pub struct Screen {
    pub look: Look,
    /// `None` for a finite map.
    pub stream: Option<Stream>,
    holder: NodeId,
    origin_cell: Point,
    /// In the order in which they were begun.
    chunks: Vec<Chunk>,
    teardown: Teardown,
    worker: Worker,
    pub news: Vec<News>,
}

struct Chunk {
    coords: Point,
    drawing: Drawing,
    /// Whether it has been finished once.
    is_loaded: bool,
}

impl Screen {
    pub fn new(holder: &Gd<Node>, look: Look, stream: Option<Stream>, origin_cell: Point) -> Self {
        let (chunks, teardown, worker, news) = Default::default();
        Self { look, stream, holder: NodeId::of(holder), origin_cell, chunks, teardown, worker, news }
    }

    /// False once a script has freed what it draws into.
    pub fn is_intact(&self) -> bool {
        self.holder.get().is_some() && (self.stream.is_some() || self.drawings().all(|it| it.root().is_some()))
    }

    pub fn drawings(&self) -> impl Iterator<Item = &Drawing> {
        self.chunks.iter().map(|chunk| &chunk.drawing)
    }

    pub fn drawings_mut(&mut self) -> impl Iterator<Item = &mut Drawing> {
        self.chunks.iter_mut().map(|chunk| &mut chunk.drawing)
    }

    pub fn is_finished(&self) -> bool {
        self.stream.as_ref().is_none_or(Stream::is_idle) && self.drawings().all(Drawing::is_finished)
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        let wanted = self.stream.as_ref().map_or(&[Point::ZERO][..], |stream| &stream.wanted);
        let drawn = self.chunks.iter().filter(|chunk| wanted.contains(&chunk.coords));
        let share = drawn.map(|chunk| chunk.drawing.progress()).sum::<f32>() / wanted.len().max(1) as f32;
        if self.is_finished() { 1.0 } else { share.min(0.999) }
    }

    /// Fails if the chunks on show would hold too much with this look and radius.
    pub fn check_memory(&self, look: &Look, radius: i32, chunk_count: u64) -> Result<()> {
        if look.weighs_no_more_than(&self.look) && self.stream.as_ref().is_some_and(|stream| radius <= stream.radius) {
            return Ok(());
        }
        self.drawings().try_for_each(|drawing| check_memory(drawing.map(), &look.patch_settings(), chunk_count))
    }

    /// The nodes take it on as they are drawn.
    pub fn set_look(&mut self, look: Look) {
        self.drawings_mut().for_each(|drawing| drawing.set_look(look.clone()));
        self.look = look;
        self.drawings().for_each(|drawing| place_drawing(drawing, self.origin_cell));
    }

    pub fn set_origin_cell(&mut self, cell: Point) {
        if std::mem::replace(&mut self.origin_cell, cell) != cell {
            self.drawings().for_each(|drawing| place_drawing(drawing, cell));
            // What is half freed would show in the wrong place.
            self.teardown.finish();
            self.holder.get().into_iter().for_each(|mut holder| holder.reset_physics_interpolation());
        }
    }

    /// Begins to draw a layout, or what differs from the one that is there.
    pub fn put(&mut self, coords: Point, map: Arc<PatchedLayout>) {
        if let Some(chunk) = self.chunks.iter_mut().find(|chunk| chunk.coords == coords) {
            chunk.drawing.set_map(map, &mut self.teardown);
            place_drawing(&chunk.drawing, self.origin_cell);
        } else if let Some(mut holder) = self.holder.get() {
            let name = if self.stream.is_some() { format!("Chunk {} {}", coords.x, coords.y) } else { "City".into() };
            let root = new_group(self.look.theme.lookup.space, &name);
            let drawing = Drawing::new(&root, map, self.look.clone());
            // First, since a theme's scenes may ask where they stand.
            place_drawing(&drawing, self.origin_cell);
            holder.add_child(&root);
            self.chunks.push(Chunk { coords, drawing, is_loaded: self.stream.is_none() });
        }
    }

    /// Gives up the user's scenes, which may have changed since, and brings back any node that a script has freed.
    pub fn renew(&mut self) {
        self.chunks.iter_mut().for_each(|chunk| chunk.drawing.renew(&mut self.teardown));
    }

    /// Draws all that has been put.
    pub fn finish(&mut self) {
        self.chunks.iter_mut().for_each(|chunk| chunk.drawing.finish(&mut self.teardown));
    }

    /// Follows the targets, and the chunks that were `edited`. It adds no node.
    pub fn aim(&mut self, loaded: &LoadedWorld, edited: Vec<Point>) {
        let Some(stream) = &mut self.stream else { return };
        let is_there = |coords| self.chunks.iter().any(|chunk| chunk.coords == coords);
        edited.into_iter().for_each(|coords| stream.ask_again(coords, is_there(coords), &self.worker, &self.look));
        if stream.aim(loaded, is_there) {
            let radius = stream.radius;
            self.give_up(|coords| !loaded.keeps(coords, radius));
        }
    }

    /// Does one frame's work, nearest to the world cell `focus` first.
    pub fn advance(&mut self, focus: Point, budget: &mut Budget) {
        while (!self.teardown.is_empty() || !self.is_finished()) && budget.allows_step() {
            let unfinished = self.chunks.iter_mut().filter(|chunk| !chunk.drawing.is_finished());
            let count =
                unfinished.map(|chunk| chunk.drawing.ask_ahead(&self.worker, near(&chunk.drawing, focus))).count();
            self.stream.iter_mut().for_each(|stream| stream.ask_for_more(&self.worker, &self.look));
            // Freeing comes first, so that memory stays flat at any speed.
            let has_worked = self.teardown.step()
                || count < MOST_UNFINISHED && self.take_generated()
                || self.chunks.iter_mut().any(|chunk| chunk.drawing.step(&mut self.teardown));
            if !has_worked {
                break;
            }
        }
        for chunk in self.chunks.iter_mut().filter(|chunk| !chunk.is_loaded && chunk.drawing.is_finished()) {
            chunk.is_loaded = true;
            self.news.push(News::Loaded(chunk.coords, Arc::clone(&chunk.drawing.map().layout)));
        }
    }

    /// Makes the ground round a world cell solid now. Its chunk is generated for that, if it is not there.
    pub fn make_solid(&mut self, cell: Point) {
        let around = single(cell).grow(SOLID_REACH);
        for corner in
            [(-1, -1), (1, -1), (-1, 1), (1, 1)].map(|(x, y)| cell + Point::new(x * SOLID_REACH, y * SOLID_REACH))
        {
            let Some(stream) = &mut self.stream else { break };
            let coords = stream.world.coords_of(corner);
            let is_wanted = stream.wanted.contains(&coords) && !stream.refused.contains(&coords);
            if is_wanted && self.chunks.iter().all(|chunk| chunk.coords != coords) {
                let made = stream.make(coords, &self.look);
                self.accept(coords, made);
            }
        }
        for Chunk { drawing, .. } in self.chunks.iter_mut().filter(|chunk| !chunk.drawing.is_finished()) {
            let cells = around.intersection(moved(drawing.map().area(), drawing.map().layout.origin));
            if !cells.is_empty() {
                drawing.make_solid(moved(cells, Point::ZERO - drawing.map().layout.origin), &mut self.teardown);
            }
        }
    }

    /// Takes all that is drawn out of the tree now.
    pub fn close(mut self) -> Vec<News> {
        self.give_up(|_| true);
        self.teardown.finish();
        self.news
    }

    fn give_up(&mut self, is_unwanted: impl Fn(Point) -> bool) {
        let mut left: Vec<_> = self.chunks.extract_if(.., |chunk| is_unwanted(chunk.coords)).collect();
        left.sort_by_key(|chunk| (chunk.coords.y, chunk.coords.x));
        for Chunk { coords, drawing, is_loaded } in left {
            self.news.extend((is_loaded && self.stream.is_some()).then_some(News::Unloaded(coords)));
            drawing.dismantle(&mut self.teardown);
        }
    }

    /// False if the next chunk is not generated yet.
    fn take_generated(&mut self) -> bool {
        self.stream.as_mut().and_then(Stream::take).map(|(coords, made)| self.accept(coords, made)).is_some()
    }

    fn accept(&mut self, coords: Point, made: Result<PatchedLayout>) {
        match (made, &mut self.stream) {
            (Ok(map), _) => self.put(coords, map.into()),
            // Its neighbours fail for the same reason, so only the first is told of.
            (Err(error), Some(stream)) => {
                self.news.extend(stream.refused.is_empty().then_some(News::Failed(error)));
                stream.refused.insert(coords);
            }
            (Err(_), None) => {}
        }
    }
}

/// A world cell in the cells of a drawing's layout.
fn near(drawing: &Drawing, cell: Point) -> Point {
    let local = cells_between(drawing.map().layout.origin, cell).clamp_length_max(1e6);
    Point::new(local.x as i32, local.y as i32)
}

fn place_drawing(drawing: &Drawing, origin_cell: Point) {
    let corner = cells_between(origin_cell, drawing.map().layout.origin);
    drawing.root().inspect(|root| place(root, drawing.look().theme.lookup.geometry.to_position(corner)));
}
