//! The part of a world that is there for the players: its chunks, and the targets round which they are wanted.

use super::chunks::{KeptChunks, World};
use crate::grid::{Point, Rect, cells};
use crate::layout::Layout;
use std::collections::BTreeMap;
use std::sync::Arc;

const FURTHEST: i32 = 1 << 30;

/// Something that is kept up on the loaded chunks, such as rooms, lamps or traffic.
pub trait Follower {
    /// The world cells of `area` were loaded, edited or unloaded.
    fn area_changed(&mut self, world: &LoadedWorld, area: Rect);
}

#[derive(Clone)]
pub struct LoadedChunk {
    pub layout: Arc<Layout>,
    /// The cells of the layout that are loaded. Of a finite map that may be a part.
    pub cells: Rect,
}

impl LoadedChunk {
    /// In world cells.
    pub fn area(&self) -> Rect {
        cells::moved(self.cells, self.layout.origin)
    }
}

/// A finite map is one chunk, at the coordinates (0, 0).
#[derive(Default)]
pub struct LoadedWorld {
    world: Option<Arc<World>>,
    pub kept: KeptChunks,
    /// By row and column.
    chunks: BTreeMap<(i32, i32), LoadedChunk>,
    /// The world cells of the targets.
    pub targets: Vec<Point>,
    /// What the followers have not been told yet.
    changes: Vec<Rect>,
}

impl LoadedWorld {
    pub fn world(&self) -> Option<&Arc<World>> {
        self.world.as_ref()
    }

    /// The chunks of the old world stay until they are replaced or unloaded.
    pub fn set_world(&mut self, world: Arc<World>) {
        self.world = Some(world);
    }

    /// Row by row, with their coordinates.
    pub fn chunks(&self) -> impl Iterator<Item = (Point, &LoadedChunk)> {
        self.chunks.iter().map(|(&(y, x), chunk)| (Point::new(x, y), chunk))
    }

    pub fn chunk(&self, coords: Point) -> Option<&LoadedChunk> {
        self.chunks.get(&(coords.y, coords.x))
    }

    /// The coordinates of the chunk that holds a world cell.
    pub fn coords_of(&self, cell: Point) -> Point {
        self.world.as_ref().map_or(Point::ZERO, |world| world.coords_of(cell))
    }

    /// Loads a chunk, or replaces one. Returns the world cells that differ from the one before, if there was one.
    pub fn load(&mut self, coords: Point, chunk: LoadedChunk) -> Option<Rect> {
        let old = self.chunks.insert((coords.y, coords.x), chunk.clone());
        let changed = old.map(|old| match old.area() == chunk.area() {
            true if Arc::ptr_eq(&old.layout, &chunk.layout) => Rect::default(),
            true => cells::moved(old.layout.changed_area(&chunk.layout), chunk.layout.origin),
            false => cells::around(old.area(), chunk.area()),
        });
        self.changes.push(changed.unwrap_or(chunk.area()));
        changed.filter(|area| !area.is_empty())
    }

    pub fn unload(&mut self, coords: Point) {
        self.changes.extend(self.chunks.remove(&(coords.y, coords.x)).map(|chunk| chunk.area()));
    }

    /// Tells the followers what has changed since the last call.
    pub fn tell(&mut self, followers: &mut [&mut dyn Follower]) {
        for area in std::mem::take(&mut self.changes).into_iter().filter(|area| !area.is_empty()) {
            followers.iter_mut().for_each(|follower| follower.area_changed(self, area));
        }
    }

    /// The chunks within `radius` of a target's own, the nearest to one first.
    pub fn wanted(&self, radius: i32) -> Vec<Point> {
        let centres: Vec<_> = self.targets.iter().map(|&cell| self.coords_of(cell)).collect();
        // Far beyond the end of the world a sum would overflow.
        let centres: Vec<_> = centres
            .into_iter()
            .map(|it| Point::new(it.x.clamp(-FURTHEST, FURTHEST), it.y.clamp(-FURTHEST, FURTHEST)))
            .collect();
        let mut wanted: Vec<_> =
            centres.iter().flat_map(|&centre| cells::single(centre).grow(radius).cells()).collect();
        let distance = |coords: Point| centres.iter().map(|centre| centre.squared_distance(coords)).min();
        wanted.sort_by_cached_key(|&coords| (distance(coords), coords.y, coords.x));
        wanted.dedup();
        wanted
    }

    /// Whether a chunk may stay. It does for one more than `radius`, so that pacing over a seam loads nothing.
    pub fn keeps(&self, coords: Point, radius: i32) -> bool {
        let steps = |own: Point| own.x.abs_diff(coords.x).max(own.y.abs_diff(coords.y));
        self.targets.iter().any(|&cell| steps(self.coords_of(cell)) <= radius as u32 + 1)
    }
}
