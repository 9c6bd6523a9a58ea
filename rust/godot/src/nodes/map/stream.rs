//! The chunks of an endless map round a moving centre: asked for, drawn and freed within a budget.

use super::generating::Request;
use super::kept::KeptChunks;
use crate::render::{Drawing, Look, NodeId, Teardown, new_group, place};
use crate::runtime::jobs::{Ticket, Worker, has_threads};
use city_generator_core::error::check_range;
use city_generator_core::{Error, Layout, Point, Result, Size};
use city_generator_scene::chunks::{Window, check_radius, chunk_of};
use city_generator_scene::geometry::cells_between;
use city_generator_scene::patch::{PreparedParts, check_memory};
use city_generator_scene::placing::PatchedLayout;
use godot::prelude::*;
use std::collections::{HashMap, VecDeque};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// Enough to keep the worker ahead of the drawing, and few enough that a turn wastes little.
const MOST_UNDER_WAY: usize = 4;

/// The share of the budget that steps may fill. The rest is for a step that takes longer than those before.
const USABLE_BUDGET: f32 = 0.8;

struct GeneratedChunk {
    map: PatchedLayout,
    parts: Option<PreparedParts>,
    warnings: Vec<String>,
}

pub enum Event {
    Loaded(Point, Arc<Layout>),
    /// A chunk that stays loaded has another layout.
    Replaced(Point, Arc<Layout>),
    Unloaded(Point),
    Warned(Vec<String>),
    Failed(Error),
}

/// The checked settings for following a target.
#[derive(Clone, Copy, PartialEq)]
pub struct Following {
    radius: i32,
    budget: Duration,
}

impl Following {
    pub fn new(chunk_radius: i64, frame_budget: f32, chunk_size: Size) -> Result<Self> {
        let budget = Duration::from_secs_f32(check_range("frame_budget", frame_budget, 0.1..=1000.0)? / 1000.0);
        Ok(Self { radius: check_radius(chunk_radius, chunk_size)?, budget })
    }

    fn chunk_count(self) -> u64 {
        (2 * self.radius as u64 + 1).pow(2)
    }
}

enum Chunk {
    UnderWay,
    Refused,
    Drawing(Box<Drawing>),
    Loaded(Box<Drawing>),
}

impl Chunk {
    fn drawing(&mut self) -> Option<&mut Drawing> {
        if let Self::Drawing(drawing) | Self::Loaded(drawing) = self { Some(drawing) } else { None }
    }
}

pub struct Stream {
    request: Arc<Request>,
    kept: KeptChunks,
    look: Look,
    pub following: Following,
    parent: NodeId,
    origin_cell: Point,
    chunks: HashMap<Point, Chunk>,
    /// What `missing` was made for.
    window: Option<Window>,
    /// Nearest last.
    missing: Vec<Point>,
    under_way: VecDeque<(Point, Ticket<GeneratedChunk>)>,
    worker: Worker,
    /// The chunks whose drawings may have work left, the next one first.
    unfinished: VecDeque<Point>,
    teardown: Teardown,
    /// The longest of the recent steps.
    slow_step: Duration,
    events: Vec<Event>,
}

impl Stream {
    pub fn new(request: Arc<Request>, kept: KeptChunks, look: Look, following: Following, parent: &Gd<Node>) -> Self {
        Self {
            request,
            kept,
            look,
            following,
            parent: NodeId::of(parent),
            origin_cell: Point::ZERO,
            chunks: HashMap::new(),
            window: None,
            missing: Vec::new(),
            under_way: VecDeque::new(),
            worker: Worker::default(),
            unfinished: VecDeque::new(),
            teardown: Teardown::default(),
            slow_step: Duration::ZERO,
            events: Vec::new(),
        }
    }

    pub fn shows(&self, request: &Arc<Request>) -> bool {
        Arc::ptr_eq(&self.request, request) && self.parent.get().is_some()
    }

    pub fn look(&self) -> &Look {
        &self.look
    }

    pub fn loaded(&self) -> impl Iterator<Item = &Drawing> {
        self.chunks
            .values()
            .filter_map(|chunk| if let Chunk::Loaded(drawing) = chunk { Some(&**drawing) } else { None })
    }

    /// Fails if the chunks on show would hold too much with these settings.
    pub fn check_memory(&mut self, look: &Look, following: Following) -> Result<()> {
        if look.weighs_no_more_than(&self.look) && following.radius <= self.following.radius {
            return Ok(());
        }
        let mut drawings = self.chunks.values_mut().filter_map(Chunk::drawing);
        drawings.try_for_each(|drawing| check_memory(drawing.map(), &look.patch_settings(), following.chunk_count()))
    }

    /// The chunks stay loaded, and take on the look within the budget.
    pub fn set_look(&mut self, look: Look) {
        for (coords, chunk) in &mut self.chunks {
            if let Some(drawing) = chunk.drawing() {
                drawing.set_look(look.clone());
                if !self.unfinished.contains(coords) {
                    self.unfinished.push_back(*coords);
                }
            }
        }
        self.look = look;
        self.place_all();
    }

    pub fn set_origin_cell(&mut self, cell: Point) {
        if std::mem::replace(&mut self.origin_cell, cell) != cell {
            self.place_all();
            // What is half freed would show in the wrong place.
            self.teardown.finish();
        }
    }

    /// Does one frame's work towards showing the chunks round the one that holds `cell`.
    pub fn advance(&mut self, cell: Point) -> Vec<Event> {
        let Following { radius, budget } = self.following;
        let deadline = Instant::now() + budget.mul_f32(USABLE_BUDGET);
        self.look_at(Window { centre: chunk_of(cell, self.request.design.size()), radius });
        self.follow_edits();
        self.ask_for_more();
        self.slow_step = self.slow_step.mul_f32(0.9).min(budget / 2);
        let mut before = Instant::now();
        // Freeing comes first, so that memory stays flat at any speed.
        while self.teardown.step() || self.draw_a_little() || self.take_generated() {
            let now = Instant::now();
            self.slow_step = self.slow_step.max(now - before);
            if now + self.slow_step > deadline {
                break;
            }
            before = now;
        }
        std::mem::take(&mut self.events)
    }

    /// Takes all chunks out of the tree now.
    pub fn close(mut self) -> Vec<Event> {
        self.give_up(|_| true);
        self.teardown.finish();
        self.events
    }

    fn look_at(&mut self, window: Window) {
        if self.window.replace(window) != Some(window) {
            self.give_up(|coords| !window.keeps(coords));
            self.missing = window.wanted();
            self.missing.retain(|coords| !self.chunks.contains_key(coords));
        }
    }

    fn give_up(&mut self, is_unwanted: impl Fn(Point) -> bool) {
        let mut left: Vec<_> = self.chunks.extract_if(|&coords, _| is_unwanted(coords)).collect();
        left.sort_by_key(|(coords, _)| (coords.y, coords.x));
        for (coords, chunk) in left {
            self.under_way.retain(|(other, _)| *other != coords);
            if matches!(chunk, Chunk::Loaded(_)) {
                self.events.push(Event::Unloaded(coords));
            }
            if let Chunk::Drawing(drawing) | Chunk::Loaded(drawing) = chunk {
                drawing.dismantle(&mut self.teardown);
            }
        }
    }

    /// A loaded chunk stays on show while it changes. Any other starts again.
    fn follow_edits(&mut self) {
        while let Some(coords) = self.kept.next_change() {
            self.under_way.retain(|(other, _)| *other != coords);
            match self.chunks.get(&coords) {
                None => {}
                Some(Chunk::Loaded(_)) => self.ask_for(coords, false),
                Some(_) => {
                    self.give_up(|other| other == coords);
                    self.unfinished.retain(|other| *other != coords);
                    self.missing.push(coords);
                }
            }
        }
    }

    fn ask_for_more(&mut self) {
        while self.under_way.len() < MOST_UNDER_WAY
            && let Some(coords) = self.missing.pop()
        {
            self.chunks.insert(coords, Chunk::UnderWay);
            // Without threads the work is one step of a frame, so the parts are left to later ones.
            self.ask_for(coords, has_threads());
        }
    }

    fn ask_for(&mut self, coords: Point, with_parts: bool) {
        let (job, settings) = (self.kept.job(&self.request, coords), self.look.patch_settings());
        let chunk_count = self.following.chunk_count();
        let ticket = self.worker.request(move || {
            let (map, warnings) = job()?;
            check_memory(&map, &settings, chunk_count)?;
            Ok(GeneratedChunk { parts: with_parts.then(|| PreparedParts::new(&map, settings)), map, warnings })
        });
        self.under_way.push_back((coords, ticket));
    }

    /// False if there is nothing to draw.
    fn draw_a_little(&mut self) -> bool {
        let Some(&coords) = self.unfinished.front() else { return false };
        let drawing = self.chunks.get_mut(&coords).and_then(Chunk::drawing);
        if drawing.is_some_and(|drawing| drawing.step(&mut self.teardown)) {
            return true;
        }
        self.unfinished.pop_front();
        let finished = self.chunks.remove(&coords).map(|chunk| {
            let Chunk::Drawing(drawing) = chunk else { return chunk };
            self.events.push(Event::Loaded(coords, Arc::clone(&drawing.map().layout)));
            Chunk::Loaded(drawing)
        });
        self.chunks.extend(finished.map(|chunk| (coords, chunk)));
        true
    }

    /// False if the next chunk is not generated yet.
    fn take_generated(&mut self) -> bool {
        let Some((coords, result)) =
            self.under_way.front().and_then(|(coords, ticket)| Some((*coords, ticket.poll()?)))
        else {
            return false;
        };
        self.under_way.pop_front();
        if let Some(Chunk::Loaded(drawing)) = self.chunks.get_mut(&coords) {
            let replace = |GeneratedChunk { map, .. }| {
                drawing.set_map(Arc::new(map), &mut self.teardown);
                self.unfinished.push_back(coords);
                Event::Replaced(coords, Arc::clone(&drawing.map().layout))
            };
            self.events.push(result.map_or_else(Event::Failed, replace));
            return true;
        }
        let (Some(Chunk::UnderWay), Some(mut parent)) = (self.chunks.get(&coords), self.parent.get()) else {
            return true;
        };
        let chunk = match result {
            Ok(GeneratedChunk { map, parts, warnings }) => {
                let root = new_group(self.look.theme.lookup.space, &format!("Chunk {} {}", coords.x, coords.y));
                let drawing = Drawing::new(&root, Arc::new(map), self.look.clone());
                let drawing = parts.into_iter().fold(drawing, Drawing::with_parts);
                place_chunk(&drawing, self.origin_cell);
                parent.add_child(&root);
                self.events.push(Event::Warned(warnings));
                self.unfinished.push_back(coords);
                Chunk::Drawing(drawing.into())
            }
            Err(error) => {
                // Its neighbours fail for the same reason.
                if !self.chunks.values().any(|chunk| matches!(chunk, Chunk::Refused)) {
                    self.events.push(Event::Failed(error));
                }
                Chunk::Refused
            }
        };
        self.chunks.insert(coords, chunk);
        true
    }

    fn place_all(&mut self) {
        self.chunks.values_mut().filter_map(Chunk::drawing).for_each(|drawing| place_chunk(drawing, self.origin_cell));
    }
}

fn place_chunk(drawing: &Drawing, origin_cell: Point) {
    let corner = cells_between(origin_cell, drawing.map().layout.origin);
    drawing.root().inspect(|root| place(root, drawing.look().theme.lookup.geometry.to_position(corner)));
}
