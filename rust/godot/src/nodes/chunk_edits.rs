//! What both map nodes offer for keeping the edits to an endless map.

use super::map::Map;
use super::map_2d::CityMap2D;
use super::map_3d::CityMap3D;
use crate::layout::CityLayout;
use godot::global::Error;
use godot::prelude::*;

#[godot_api(secondary)]
impl CityMap2D {
    /// Makes an endless map show an edited chunk in place of the generator's, now and whenever that chunk comes back.
    /// Pass the result of `CityEdit.commit()`, or a chunk that you have loaded. Only what differs is drawn again,
    /// within `frame_budget`. If the layout is null, or its seed or size is not the generator's, it logs an error and
    /// returns `ERR_INVALID_PARAMETER`.
    #[func]
    fn keep_chunk(&mut self, layout: Option<Gd<CityLayout>>) -> Error {
        self.with_map(|map| map.keep_chunk(layout))
    }

    /// Drops the chunk that `keep_chunk()` was given for these coordinates, if there is one. The generator's chunk is
    /// shown again from the next frame.
    #[func]
    fn forget_chunk(&mut self, coords: Vector2i) {
        self.with_map(|map| map.forget_chunk(coords));
    }

    /// Returns the chunks that `keep_chunk()` was given, row by row, so that you can save them. They are not saved
    /// with the scene. One is shown only while the generator has its seed and size.
    #[func]
    fn get_kept_chunks(&mut self) -> Array<Gd<CityLayout>> {
        self.with_map(Map::kept_chunks)
    }
}

#[godot_api(secondary)]
impl CityMap3D {
    /// Makes an endless map show an edited chunk in place of the generator's, now and whenever that chunk comes back.
    /// Pass the result of `CityEdit.commit()`, or a chunk that you have loaded. Only what differs is drawn again,
    /// within `frame_budget`. If the layout is null, or its seed or size is not the generator's, it logs an error and
    /// returns `ERR_INVALID_PARAMETER`.
    #[func]
    fn keep_chunk(&mut self, layout: Option<Gd<CityLayout>>) -> Error {
        self.with_map(|map| map.keep_chunk(layout))
    }

    /// Drops the chunk that `keep_chunk()` was given for these coordinates, if there is one. The generator's chunk is
    /// shown again from the next frame.
    #[func]
    fn forget_chunk(&mut self, coords: Vector2i) {
        self.with_map(|map| map.forget_chunk(coords));
    }

    /// Returns the chunks that `keep_chunk()` was given, row by row, so that you can save them. They are not saved
    /// with the scene. One is shown only while the generator has its seed and size.
    #[func]
    fn get_kept_chunks(&mut self) -> Array<Gd<CityLayout>> {
        self.with_map(Map::kept_chunks)
    }
}
