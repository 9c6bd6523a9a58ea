//! The street lanes that traffic has come to. Each is made when it is first needed.

use super::line::{Bend, Line};
use super::passages::Passage;
use super::pavements::Pavements;
use crate::grid::Point;
use crate::layout::{Layout, RoadClass};
use crate::query::roads::{Signal, StreetKey};
use crate::world::World;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

/// Between two cars that stand.
pub const GAP: f32 = 0.13;

/// A lane of this length has room for a crossing at each end.
pub const LEAST_FOR_CROSSINGS: f32 = 1.7;

/// What a car keeps clear at each end of a lane: without a crossing, and with one.
const MARGINS: [f32; 2] = [0.2, 0.4];

pub type LaneId = usize;

/// What a car drives along: a lane or a passage.
#[derive(Debug)]
pub struct Stretch {
    pub line: Line,
    pub bends: SmallVec<[Bend; 1]>,
    pub top_speed: f32,
    /// Each with its distance along the line.
    pub signals: SmallVec<[(f32, Signal); 1]>,
}

/// A car on a lane, or on its way there.
#[derive(Clone, Copy, PartialEq)]
pub struct Place {
    pub car: usize,
    /// What the car has driven when it is at the start of the lane.
    pub start: f64,
}

pub struct Lane {
    pub key: StreetKey,
    pub street: u32,
    pub layout: Arc<Layout>,
    pub stretch: Arc<Stretch>,
    pub margin: f32,
    /// 0 if it is too short to wait on, and so part of a passage.
    pub slots: usize,
    /// The first in front.
    pub queue: VecDeque<Place>,
    /// How many at the end of the queue have no grant to go on. Each fills a slot.
    pub load: usize,
    /// How much drivers like it.
    pub appeal: f32,
    pub passages: Option<Arc<[Arc<Passage>]>>,
}

pub struct Chunk {
    pub layout: Arc<Layout>,
    /// What the game kept for it when it was read.
    pub kept: Option<Arc<Layout>>,
    pub pavements: Pavements,
}

impl Chunk {
    pub fn new(layout: Arc<Layout>, kept: Option<Arc<Layout>>) -> Self {
        Self { layout, kept, pavements: Pavements::default() }
    }
}

pub struct Lanes {
    pub world: Arc<World>,
    pub left_hand: bool,
    /// The greatest length and width of any vehicle.
    pub largest: [f32; 2],
    pub chunks: BTreeMap<(i32, i32), Chunk>,
    all: Vec<Option<Lane>>,
    unused: Vec<LaneId>,
    ids: FxHashMap<StreetKey, LaneId>,
}

impl Lanes {
    pub fn new(world: Arc<World>, left_hand: bool, largest: [f32; 2]) -> Self {
        Self {
            world,
            left_hand,
            largest,
            chunks: BTreeMap::new(),
            all: Vec::new(),
            unused: Vec::new(),
            ids: FxHashMap::default(),
        }
    }

    /// It comes from the world and not from what a map has loaded, so that the frame rate has no part in it.
    pub fn layout_at(&mut self, cell: Point) -> Option<Arc<Layout>> {
        let coords = self.world.coords_of(cell);
        if !self.chunks.contains_key(&(coords.x, coords.y)) {
            let kept = self.world.as_endless().and_then(|endless| endless.kept.get(coords));
            self.chunks.insert((coords.x, coords.y), Chunk::new(self.world.chunk(coords).ok()?, kept));
        }
        Some(Arc::clone(&self.chunks[&(coords.x, coords.y)].layout)).filter(|layout| layout.local(cell).is_some())
    }

    pub fn find(&mut self, key: StreetKey) -> Option<LaneId> {
        if let Some(&id) = self.ids.get(&key) {
            return Some(id);
        }
        let layout = self.layout_at(key.cell)?;
        let lane = Some(self.make(layout.road_network(self.left_hand).find_street(key)?, layout));
        let id = self.unused.pop().unwrap_or(self.all.len());
        self.all.resize_with(self.all.len().max(id + 1), || None);
        self.all[id] = lane;
        self.ids.insert(key, id);
        Some(id)
    }

    /// The lanes that pass a world cell in the middle of a road.
    pub fn at(&mut self, cell: Point) -> Vec<LaneId> {
        let Some(layout) = self.layout_at(cell) else { return Vec::new() };
        let network = layout.road_network(self.left_hand);
        network
            .streets_at(cell - layout.origin)
            .into_iter()
            .filter_map(|street| self.find(network.key_of(street as u32)))
            .collect()
    }

    pub fn oncoming(&mut self, id: LaneId) -> Option<LaneId> {
        let network = self[id].layout.road_network(self.left_hand);
        self.find(network.key_of(network.oncoming(self[id].street)))
    }

    pub fn ids(&self) -> Vec<LaneId> {
        (0..self.all.len()).filter(|&id| self.all[id].is_some()).collect()
    }

    /// Its id is not used again until [`Self::recycle`].
    pub fn remove(&mut self, id: LaneId) -> Option<Lane> {
        self.all[id].take().inspect(|lane| _ = self.ids.remove(&lane.key))
    }

    pub fn recycle(&mut self, ids: impl IntoIterator<Item = LaneId>) {
        self.unused.extend(ids);
    }

    pub fn make(&self, street: u32, layout: Arc<Layout>) -> Lane {
        let network = layout.road_network(self.left_hand);
        let line = Line::new(layout.origin, network.street_points(street));
        let margin = MARGINS[usize::from(line.length >= LEAST_FOR_CROSSINGS)];
        let slots = ((line.length - 2.0 * margin + GAP) / (self.largest[0] + GAP + 0.03)) as usize;
        let middle = line.at(line.length / 2.0).cell();
        let (top_speed, appeal) = match layout.road_class(middle) {
            _ if layout.is_rural(middle) => (2.0, 0.5),
            Some(RoadClass::Local) | None => (0.9, 0.6),
            Some(RoadClass::Main | RoadClass::Avenue) => (1.25, 1.0),
        };
        let appeal = appeal * (1.0 + bustle(&layout, middle));
        let stretch = Arc::new(Stretch { bends: line.bends().into(), line, top_speed, signals: SmallVec::new() });
        Lane {
            key: network.key_of(street),
            street,
            stretch,
            margin,
            slots,
            queue: VecDeque::new(),
            load: 0,
            appeal,
            passages: None,
            layout,
        }
    }
}

impl Lane {
    /// Where the front of the first car stops.
    #[inline]
    pub fn stop_line(&self) -> f32 {
        self.stretch.line.length - self.margin
    }
}

/// From 0 among cottages to 1 among the towers of a centre.
pub fn bustle(layout: &Layout, cell: Point) -> f32 {
    let samples = [(-2, -1), (1, -2), (2, 1), (-1, 2), (1, 1), (-1, -1)].map(|(x, y)| cell + Point::new(x, y));
    let floors =
        samples.into_iter().filter_map(|it| layout.building_on(it)).map(|it| f32::from(it.floors.min(8)) - 1.0);
    (floors.sum::<f32>() / 14.0).min(1.0)
}

impl std::ops::Index<LaneId> for Lanes {
    type Output = Lane;

    #[inline]
    fn index(&self, id: LaneId) -> &Lane {
        self.all[id].as_ref().expect("nothing names a lane that is gone")
    }
}

impl std::ops::IndexMut<LaneId> for Lanes {
    #[inline]
    fn index_mut(&mut self, id: LaneId) -> &mut Lane {
        self.all[id].as_mut().expect("nothing names a lane that is gone")
    }
}
