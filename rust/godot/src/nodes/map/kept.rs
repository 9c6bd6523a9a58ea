//! The edited chunks that an endless map shows in place of the generator's.

use super::Map;
use super::problems::Topic;
use super::settings::Settings;
use crate::layout::CityLayout;
use city_generator_core::world::World;
use city_generator_core::{Error, Point, Result};
use godot::prelude::*;
use std::sync::Arc;

impl Map {
    pub fn keep_chunk(&self, layout: Option<Gd<CityLayout>>) -> Result<()> {
        // A game that loads has just set the seed, and the generator tells of that only at the end of the frame.
        self.invalidate();
        self.catch_up();
        let resource = layout.ok_or_else(|| Error::new("the chunk is null. Pass the result of CityEdit.commit()."))?;
        let to_come = || {
            let request = self.requests.request(&self.settings.get(), false)?;
            World::endless(request.design, request.seed, Default::default()).map(Arc::new)
        };
        let coords = self.endless_world().map_or_else(to_come, Ok)?.coords_for(resource.bind().layout())?;
        self.shown.borrow_mut().keep(coords, resource);
        self.show_edit(coords);
        Ok(())
    }

    pub fn forget_chunk(&self, coords: Point) {
        if self.shown.borrow_mut().forget(coords) {
            self.show_edit(coords);
        }
    }

    /// Keeps what has come into `saved_chunks`, and forgets what has left it.
    pub(super) fn keep_saved_chunks(&self, settings: &Settings) {
        let Some(world) = self.endless_world() else { return };
        let (mut fitting, mut problems) = (Vec::new(), Vec::new());
        for (index, chunk) in settings.saved_chunks.0.iter_shared().enumerate() {
            let Some(chunk) = chunk else { continue };
            let found = world.coords_for(chunk.bind().layout());
            match found {
                Ok(coords) => fitting.push((coords, chunk)),
                Err(error) => problems.push(format!("saved_chunks[{index}] is not shown, because {error}")),
            }
        }
        self.problems.set(Topic::SavedChunks, problems);
        let now: Vec<_> = fitting.iter().map(|(coords, chunk)| (*coords, chunk.instance_id())).collect();
        let before = self.saved_chunks.replace(now.clone());
        before.iter().filter(|old| now.iter().all(|new| new.0 != old.0)).for_each(|old| self.forget_chunk(old.0));
        for (coords, chunk) in fitting.into_iter().filter(|it| !before.contains(&(it.0, it.1.instance_id()))) {
            self.shown.borrow_mut().keep(coords, chunk);
            self.show_edit(coords);
        }
    }

    fn endless_world(&self) -> Option<Arc<World>> {
        self.shown().loaded.world().filter(|world| world.as_endless().is_some()).cloned()
    }

    /// Queries see it at once, so that a second edit in this frame starts from the first.
    fn show_edit(&self, coords: Point) {
        let (world, is_loaded) = (self.endless_world(), self.shown().loaded.chunk(coords).is_some());
        self.edited.borrow_mut().extend(world.as_ref().map(|_| coords));
        if let Some(Ok(layout)) = world.filter(|_| is_loaded).map(|world| world.chunk(coords)) {
            let (_, changed) = self.shown.borrow_mut().load(coords, layout);
            self.announce_area(changed);
        }
    }
}
