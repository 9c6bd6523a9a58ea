//! The pictures of a minimap, which are made in the background, square by square.

use crate::runtime::jobs::{Ticket, Worker};
use city_generator_core::grid::cells::overlap;
use city_generator_core::world::{World, WorldTown};
use city_generator_core::{Point, Rect, Size};
use godot::classes::image::Format;
use godot::classes::{Image, ImageTexture};
use godot::prelude::*;
use std::collections::BTreeMap;
use std::sync::Arc;

/// In pixels.
const SIDE: i32 = 64;

/// So many are kept beyond those in view.
const MOST_SPARE: usize = 64;

/// The cells for each pixel, the row and the column. Coarse ones sort first, and so are drawn beneath fine ones.
type Key = (std::cmp::Reverse<i32>, i32, i32);

pub struct Tile {
    pub area: Rect,
    pub texture: Option<Gd<ImageTexture>>,
    /// Those whose centre is in it.
    pub towns: Vec<WorldTown>,
    is_stale: bool,
}

type Made = ((Size, Vec<u8>), Vec<WorldTown>);

#[derive(Default)]
pub struct Tiles {
    world: Option<Arc<World>>,
    all: BTreeMap<Key, Tile>,
    under_way: Option<(Key, Ticket<Made>)>,
    worker: Worker,
}

impl Tiles {
    pub fn all(&self) -> impl Iterator<Item = &Tile> {
        self.all.values()
    }

    /// The old pictures stay until the new ones are there.
    pub fn mark_stale(&mut self, area: Rect) {
        self.all.values_mut().filter(|tile| overlap(tile.area, area.grow(1))).for_each(|tile| tile.is_stale = true);
    }

    /// Takes in a picture that is ready, and asks for the next one that `seen` lacks.
    pub fn advance(&mut self, world: Arc<World>, seen: Rect, cells_per_pixel: i32) {
        if self.world.replace(Arc::clone(&world)).is_none_or(|old| !Arc::ptr_eq(&old, &world)) {
            self.all.values_mut().for_each(|tile| tile.is_stale = true);
        }
        if let Some((key, made)) = self.under_way.as_ref().and_then(|(key, ticket)| Some((*key, ticket.poll()?))) {
            self.under_way = None;
            if let (Some(tile), Ok(((size, pixels), towns))) = (self.all.get_mut(&key), made) {
                let image = Image::create_from_data(size.width, size.height, false, Format::RGBA8, &pixels.into());
                (tile.texture, tile.towns) = (ImageTexture::create_from_image(image.as_ref()), towns);
            }
        }
        let square = Size::new(SIDE * cells_per_pixel, SIDE * cells_per_pixel);
        let span = Rect::spanning(
            square.chunk_of(seen.position()),
            square.chunk_of(Point::new(seen.right(), seen.bottom())) + Point::new(1, 1),
        );
        let key = |at: Point| (std::cmp::Reverse(cells_per_pixel), at.y, at.x);
        let middle = Point::new(span.x + span.width / 2, span.y + span.height / 2);
        let next = span
            .cells()
            .filter(|&at| self.all.get(&key(at)).is_none_or(|tile| tile.is_stale))
            .min_by_key(|at| at.squared_distance(middle));
        if next.is_none() && self.under_way.is_none() || self.all.len() > 2 * span.area() + MOST_SPARE {
            let has_room = self.all.len() <= span.area() + MOST_SPARE;
            self.all.retain(|it, tile| {
                it.0.0 == cells_per_pixel && (has_room && !tile.is_stale || overlap(tile.area, seen.grow(1)))
            });
        }
        let Some(at) = next.filter(|_| self.under_way.is_none()) else { return };
        let area = Rect::new(at.x * square.width, at.y * square.height, square.width, square.height);
        self.all.entry(key(at)).or_insert(Tile { area, texture: None, towns: Vec::new(), is_stale: false }).is_stale =
            false;
        let job = move || Ok((world.picture(area, cells_per_pixel.into())?, world.towns_centred_in(area)?));
        self.under_way = Some((key(at), self.worker.request(job)));
    }
}
