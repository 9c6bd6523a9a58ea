//! The chunks of an endless map round a moving centre: asked for, drawn and freed within a budget.

use super::piece::{Drawing, Look, Piece, place};
use super::teardown::Teardown;
use super::whole::Request;
use crate::jobs::Worker;
use city_generator_core::{Error, Layout, Point, Rect, Result, Size};
use godot::prelude::*;
use std::collections::HashMap;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

/// Enough to keep the worker ahead of the drawing, and few enough that a turn wastes little.
const MOST_UNDER_WAY: usize = 4;

/// The share of the budget that steps may fill. The rest is for a step that takes longer than those before.
const USABLE_BUDGET: f32 = 0.8;

type Generated = (Point, Result<(Layout, Piece)>);

pub enum Event {
    Loaded(Point, Arc<Layout>),
    Unloaded(Point),
    Failed(Error),
}

enum Chunk {
    UnderWay,
    Refused,
    Drawing(Gd<Node>),
    Loaded(Gd<Node>),
}

pub struct Chunks {
    pub request: Arc<Request>,
    pub look: Look,
    parent: Gd<Node>,
    origin_cell: Point,
    chunks: HashMap<Point, Chunk>,
    /// The centre and radius that `missing` was made for.
    view: Option<(Point, i32)>,
    /// Nearest last.
    missing: Vec<Point>,
    under_way: usize,
    channel: (Sender<Generated>, Receiver<Generated>),
    worker: Worker,
    in_hand: Option<(Point, Layout, Drawing)>,
    teardown: Teardown,
    /// The longest of the recent steps.
    slow_step: Duration,
    events: Vec<Event>,
}

/// The coordinates of the chunk that holds a world cell.
pub fn chunk_of(cell: Point, size: Size) -> Point {
    Point::new(cell.x.div_euclid(size.width), cell.y.div_euclid(size.height))
}

/// From one world cell to another. Exact wherever the result is small, however far out they are.
pub fn cells_between(from: Point, to: Point) -> Vector2 {
    let along = |from: i32, to: i32| (i64::from(to) - i64::from(from)) as f32;
    Vector2::new(along(from.x, to.x), along(from.y, to.y))
}

impl Chunks {
    pub fn new(request: Request, look: Look, parent: Gd<Node>) -> Self {
        Self {
            request: Arc::new(request),
            look,
            parent,
            origin_cell: Point::ZERO,
            chunks: HashMap::new(),
            view: None,
            missing: Vec::new(),
            under_way: 0,
            channel: mpsc::channel(),
            worker: Worker::default(),
            in_hand: None,
            teardown: Teardown::default(),
            slow_step: Duration::ZERO,
            events: Vec::new(),
        }
    }

    pub fn set_origin_cell(&mut self, cell: Point) {
        if std::mem::replace(&mut self.origin_cell, cell) == cell {
            return;
        }
        for (&coords, chunk) in &self.chunks {
            if let Chunk::Drawing(root) | Chunk::Loaded(root) = chunk {
                self.place(coords, root);
            }
        }
        // What is half freed would show in the wrong place.
        while self.teardown.step() {}
    }

    /// Does one frame's work towards showing the chunks within `radius` of the one that holds `cell`.
    pub fn advance(&mut self, cell: Point, radius: i32, budget: Duration) -> Vec<Event> {
        let deadline = Instant::now() + budget.mul_f32(USABLE_BUDGET);
        self.look_at(chunk_of(cell, self.request.recipe.size()), radius);
        self.ask_for_more();
        self.slow_step = self.slow_step.mul_f32(0.9).min(budget / 2);
        let mut before = Instant::now();
        // Freeing comes first, so that memory stays flat at any speed.
        while self.teardown.step() || self.draw_a_little() {
            let now = Instant::now();
            self.slow_step = self.slow_step.max(now - before);
            if now + self.slow_step > deadline {
                break;
            }
            before = now;
        }
        std::mem::take(&mut self.events)
    }

    fn look_at(&mut self, centre: Point, radius: i32) {
        if self.view.replace((centre, radius)) == Some((centre, radius)) {
            return;
        }
        let wanted = Rect::new(centre.x, centre.y, 1, 1).grow(radius);
        // One chunk of slack, so that pacing over a seam does not load and free the same row.
        let mut left: Vec<_> = self.chunks.extract_if(|&coords, _| !wanted.grow(1).contains(coords)).collect();
        left.sort_by_key(|(coords, _)| (coords.y, coords.x));
        for (coords, chunk) in left {
            match chunk {
                Chunk::Loaded(root) => {
                    self.events.push(Event::Unloaded(coords));
                    self.teardown.add(root);
                }
                Chunk::Drawing(root) => {
                    self.in_hand = None;
                    self.teardown.add(root);
                }
                Chunk::UnderWay | Chunk::Refused => {}
            }
        }
        self.missing = wanted.cells().filter(|coords| !self.chunks.contains_key(coords)).collect();
        self.missing.sort_by_key(|&coords| -((coords.x - centre.x).pow(2) + (coords.y - centre.y).pow(2)));
    }

    fn ask_for_more(&mut self) {
        while self.under_way < MOST_UNDER_WAY
            && let Some(coords) = self.missing.pop()
        {
            self.chunks.insert(coords, Chunk::UnderWay);
            self.under_way += 1;
            let (request, planner, sender) = (Arc::clone(&self.request), self.look.planner(), self.channel.0.clone());
            self.worker.submit(move || {
                let planned = request.recipe.generate_chunk(request.seed, coords).map(|layout| {
                    let piece = planner.plan(&layout, layout.size().rect(), 0);
                    (layout, piece)
                });
                // Nobody listens if the map was freed meanwhile.
                let _ = sender.send((coords, planned));
            });
        }
    }

    /// False if there is nothing to draw yet.
    fn draw_a_little(&mut self) -> bool {
        let Some((coords, layout, mut drawing)) = self.in_hand.take() else { return self.take_generated() };
        if drawing.step() {
            self.in_hand = Some((coords, layout, drawing));
        } else {
            self.chunks.insert(coords, Chunk::Loaded(drawing.root()));
            self.events.push(Event::Loaded(coords, layout.into()));
        }
        true
    }

    fn take_generated(&mut self) -> bool {
        let Ok((coords, result)) = self.channel.1.try_recv() else { return false };
        self.under_way -= 1;
        if !matches!(self.chunks.get(&coords), Some(Chunk::UnderWay)) {
            return true;
        }
        let chunk = match result {
            Ok((layout, piece)) => {
                let drawing = piece.start(&self.look);
                let mut root = drawing.root();
                root.set_name(&format!("Chunk {} {}", coords.x, coords.y));
                self.place(coords, &root);
                self.parent.add_child(&root);
                self.in_hand = Some((coords, layout, drawing));
                Chunk::Drawing(root)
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

    fn place(&self, coords: Point, root: &Gd<Node>) {
        let size = self.request.recipe.size();
        let corner = Point::new(coords.x * size.width, coords.y * size.height);
        place(root, self.look.theme.lookup.geometry.to_position(cells_between(self.origin_cell, corner)));
    }
}
