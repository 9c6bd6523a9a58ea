//! What a map's queries answer with: the loaded world, and the resources that scripts hold for its layouts.

use crate::layout::CityLayout;
use crate::world::CityWorld;
use city_generator_core::world::{LoadedChunk, LoadedWorld, World};
use city_generator_core::{Layout, Point, Rect};
use city_generator_scene::theme::Lookup;
use godot::prelude::*;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

#[derive(Default)]
pub struct Shown {
    pub loaded: LoadedWorld,
    /// The art of what is on show.
    pub lookup: Option<Arc<Lookup>>,
    /// Made when a script first asks for it.
    pub city_world: Option<Gd<CityWorld>>,
    resources: HashMap<Point, Gd<CityLayout>>,
    /// By row and column.
    kept: BTreeMap<(i32, i32), Gd<CityLayout>>,
}

impl Shown {
    pub fn set_world(&mut self, world: Arc<World>) {
        self.city_world.iter().for_each(|it| it.bind().set_world(Arc::clone(&world)));
        self.loaded.set_world(world);
    }

    pub fn is_endless(&self) -> bool {
        self.loaded.world().is_some_and(|world| world.as_endless().is_some())
    }

    pub fn finite_layout(&self) -> Option<Gd<CityLayout>> {
        self.layout_at(Point::ZERO).filter(|_| !self.is_endless())
    }

    pub fn chunk_at(&self, cell: Point) -> Option<Gd<CityLayout>> {
        self.layout_at(cell).filter(|_| self.is_endless())
    }

    /// The finite layout, or the loaded chunk that holds a world cell.
    pub fn layout_at(&self, cell: Point) -> Option<Gd<CityLayout>> {
        self.resources.get(&self.loaded.coords_of(cell)).cloned()
    }

    /// Returns the world cells that differ from the layout before, if there was one.
    pub fn show_finite(&mut self, resource: &Gd<CityLayout>, cells: Rect) -> Option<Rect> {
        let layout = Arc::clone(resource.bind().layout());
        if self.resources.insert(Point::ZERO, resource.clone()).as_ref() != Some(resource) {
            self.set_world(World::Finite(Arc::clone(&layout)).into());
        }
        self.loaded.load(Point::ZERO, LoadedChunk { layout, cells })
    }

    /// Loads or replaces a chunk. Returns its resource, which is the game's own for a kept one, and what has changed.
    pub fn load(&mut self, coords: Point, layout: Arc<Layout>) -> (Gd<CityLayout>, Option<Rect>) {
        let mut known = self.kept.get(&(coords.y, coords.x)).into_iter().chain(self.resources.get(&coords));
        let known = known.find(|known| Arc::ptr_eq(known.bind().layout(), &layout)).cloned();
        let resource = known.unwrap_or_else(|| CityLayout::wrap(Arc::clone(&layout)));
        self.resources.insert(coords, resource.clone());
        (resource, self.loaded.load(coords, LoadedChunk { cells: layout.size().rect(), layout }))
    }

    pub fn unload(&mut self, coords: Point) {
        self.resources.remove(&coords);
        self.loaded.unload(coords);
    }

    pub fn keep(&mut self, coords: Point, resource: Gd<CityLayout>) {
        self.loaded.kept.keep(coords, Arc::clone(resource.bind().layout()));
        self.kept.insert((coords.y, coords.x), resource);
    }

    /// False if none was kept there.
    pub fn forget(&mut self, coords: Point) -> bool {
        self.kept.remove(&(coords.y, coords.x));
        self.loaded.kept.forget(coords)
    }

    pub fn kept_chunks(&self) -> Array<Gd<CityLayout>> {
        self.kept.values().cloned().collect()
    }
}
