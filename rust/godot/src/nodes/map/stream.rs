//! Has the chunks of an endless world generated in the background, those nearest to a target first.

use crate::render::Look;
use crate::runtime::jobs::{Ticket, Worker};
use city_generator_core::world::{LoadedWorld, World};
use city_generator_core::{Point, Result};
use city_generator_scene::patch::check_memory;
use city_generator_scene::placing::PatchedLayout;
use std::collections::{HashSet, VecDeque};
use std::sync::Arc;

/// Enough to keep the worker ahead of the drawing, and few enough that a turn wastes little.
const MOST_UNDER_WAY: usize = 2;

pub struct Stream {
    pub world: Arc<World>,
    pub radius: i32,
    /// The chunks of the targets, and the radius, that `wanted` was made for.
    aim: Option<(Vec<Point>, i32)>,
    /// Nearest first.
    pub wanted: Vec<Point>,
    missing: VecDeque<Point>,
    under_way: VecDeque<(Point, Ticket<PatchedLayout>)>,
    /// They could not be made, and are not asked for again while they are wanted.
    pub refused: HashSet<Point>,
}

impl Stream {
    pub fn new(world: Arc<World>, radius: i32) -> Self {
        let (wanted, missing, under_way, refused) = Default::default();
        Self { world, radius, aim: None, wanted, missing, under_way, refused }
    }

    /// How many chunks one target wants.
    pub fn chunk_count(&self) -> u64 {
        (2 * self.radius as u64 + 1).pow(2)
    }

    /// False if no target has moved to another chunk.
    pub fn aim(&mut self, loaded: &LoadedWorld, is_there: impl Fn(Point) -> bool) -> bool {
        let aim = (loaded.targets.iter().map(|&cell| loaded.coords_of(cell)).collect(), self.radius);
        if self.aim.replace(aim) == self.aim {
            return false;
        }
        self.wanted = loaded.wanted(self.radius);
        self.refused.retain(|&coords| loaded.keeps(coords, self.radius));
        self.under_way.retain(|&(coords, _)| loaded.keeps(coords, self.radius));
        let is_asked = |coords| self.refused.contains(&coords) || self.under_way.iter().any(|it| it.0 == coords);
        self.missing = self.wanted.iter().copied().filter(|&coords| !is_there(coords) && !is_asked(coords)).collect();
        true
    }

    /// Asks for a chunk again, because it was edited. One that is there already comes first.
    pub fn ask_again(&mut self, coords: Point, is_there: bool, worker: &Worker, look: &Look) {
        if self.cancel(coords) | self.refused.remove(&coords) || is_there {
            self.under_way.push_back((coords, worker.request(self.job(coords, look))));
        }
    }

    /// Makes a chunk now.
    pub fn make(&mut self, coords: Point, look: &Look) -> Result<PatchedLayout> {
        self.cancel(coords);
        self.job(coords, look)()
    }

    pub fn ask_for_more(&mut self, worker: &Worker, look: &Look) {
        while self.under_way.len() < MOST_UNDER_WAY
            && let Some(coords) = self.missing.pop_front()
        {
            self.under_way.push_back((coords, worker.request(self.job(coords, look))));
        }
    }

    /// The next chunk, if it has been generated.
    pub fn take(&mut self) -> Option<(Point, Result<PatchedLayout>)> {
        let result = self.under_way.front()?.1.poll()?;
        Some((self.under_way.pop_front()?.0, result))
    }

    pub fn is_idle(&self) -> bool {
        self.aim.is_some() && self.missing.is_empty() && self.under_way.is_empty()
    }

    /// False if it was not awaited.
    fn cancel(&mut self, coords: Point) -> bool {
        let before = self.missing.len() + self.under_way.len();
        self.missing.retain(|&other| other != coords);
        self.under_way.retain(|(other, _)| *other != coords);
        self.missing.len() + self.under_way.len() < before
    }

    fn job(&self, coords: Point, look: &Look) -> impl FnOnce() -> Result<PatchedLayout> + Send + use<> {
        let (world, settings, chunk_count) = (Arc::clone(&self.world), look.patch_settings(), self.chunk_count());
        move || {
            let layout = world.chunk(coords)?;
            let map = PatchedLayout::new(Arc::clone(&layout), layout.size().rect());
            check_memory(&map, &settings, chunk_count).map(|()| map)
        }
    }
}
