//! Where the lakes and rivers are, for the hills, which sink towards them from several chunks away.
//!
//! Towns only ever dry water up, so the landscape alone can answer, and no county has to be made.

use super::landscape::{Landscape, seen_from};
use crate::grid::{BitGrid, Point, Rect};
use crate::lru::Lru;
use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

const TILE_SIDE: i32 = 64;
const TILES_KEPT: usize = 512;

struct Tile {
    rect: Rect,
    water: BitGrid,
}

pub struct Waters(Lru<Tile>);

/// Serves the many questions of one chunk without going back to the shared tiles.
pub struct WatersView<'a> {
    shared: &'a Waters,
    landscape: &'a Landscape,
    seen: RefCell<HashMap<Point, Arc<Tile>>>,
}

impl Default for Waters {
    fn default() -> Self {
        Self(Lru::new(TILES_KEPT))
    }
}

impl Waters {
    pub fn view<'a>(&'a self, landscape: &'a Landscape) -> WatersView<'a> {
        WatersView { shared: self, landscape, seen: RefCell::default() }
    }
}

impl WatersView<'_> {
    pub fn may_lie_in(&self, area: Rect) -> bool {
        // Steep, high hills ask about areas so large that looking would cost more than all the rest of a chunk.
        if area.width.max(area.height) > 2 * TILE_SIDE {
            return true;
        }
        let tile_of = |x: i32, y: i32| Point::new(x.div_euclid(TILE_SIDE), y.div_euclid(TILE_SIDE));
        let end = tile_of(area.right() - 1, area.bottom() - 1) + Point::new(1, 1);
        let mut seen = self.seen.borrow_mut();
        Rect::spanning(tile_of(area.x, area.y), end).cells().any(|coords| {
            let tile = seen.entry(coords).or_insert_with(|| self.tile(coords));
            tile.water.count_in(seen_from(tile.rect.position(), area)) > 0
        })
    }

    fn tile(&self, coords: Point) -> Arc<Tile> {
        let (landscape, rect) =
            (self.landscape, Rect::new(coords.x * TILE_SIDE, coords.y * TILE_SIDE, TILE_SIDE, TILE_SIDE));
        let make = || {
            let mut terrain = landscape.fill(rect);
            landscape.add_rivers(&mut terrain);
            let wet = (0..landscape.kinds.len() as u8).filter(|&kind| landscape.kinds[usize::from(kind)].is_water());
            Tile { rect, water: wet.fold(BitGrid::new(terrain.size()), |water, kind| water.or(&terrain.select(kind))) }
        };
        self.shared.0.find(|tile| tile.rect == rect, make)
    }
}
