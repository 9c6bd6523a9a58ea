//! Farmland: the county is cut into farms with hedges between them, and each farm into fields.

use super::landscape::{Landscape, Terrain};
use crate::grid::rng::Key;
use crate::grid::{BitGrid, Point, Rect, Size};

/// The longest side of a farm, and of a field.
const FARM_SIDE: i32 = 30;
const FIELD_SIDE: i32 = 13;
/// The shorter side of a farm in a herringbone pattern.
const BRICK_SIDE: i32 = FARM_SIDE / 2;
const FALLOW_SHARE: f32 = 0.12;
const HEDGE_SHARE: f32 = 0.45;
/// One tree stands alone on about this many cells of meadow.
const CELLS_PER_TREE: usize = 110;

pub struct Farming<'a> {
    pub landscape: &'a Landscape,
    pub terrain: &'a mut Terrain,
    /// The meadow cells that are clear of roads, towns and water.
    pub open: BitGrid,
    /// The town's middle, in cells of the county.
    pub middle: Point,
    pub ratio: f32,
    /// With the same key in every county, farms lie across the borders, so that those do not show.
    pub shared_key: Option<Key>,
}

impl Farming<'_> {
    pub fn run(mut self, key: Key) {
        let size = self.terrain.size();
        match self.shared_key {
            Some(shared) => self.lay_herringbone(shared),
            None => self.divide_into_farms(size.rect(), key.with(0)),
        }
        if self.landscape.is_wooded() {
            let mut stream = key.with(1).stream();
            for _ in 0..size.area() / CELLS_PER_TREE {
                self.plant_tree(size.point(stream.below(size.area() as u32) as usize));
            }
        }
    }

    /// The pattern covers the whole world, and no line in it is longer than three bricks are wide.
    fn lay_herringbone(&mut self, key: Key) {
        let (county, brick) = (self.terrain.rect, Size::new(BRICK_SIDE, BRICK_SIDE));
        let [first, last] =
            [county.position(), Point::new(county.right(), county.bottom())].map(|it| brick.chunk_of(it));
        for place in Rect::spanning(first, last).grow(1).cells() {
            let (width, height) = match (place.x - place.y).rem_euclid(4) {
                0 => (FARM_SIDE, BRICK_SIDE),
                3 => (BRICK_SIDE, FARM_SIDE),
                _ => continue,
            };
            let farm = Rect::new(place.x * BRICK_SIDE - county.x, place.y * BRICK_SIDE - county.y, width, height);
            self.divide_into_farms(farm, key.at(place));
        }
    }

    fn divide_into_farms(&mut self, rect: Rect, key: Key) {
        if rect.width.max(rect.height) > FARM_SIDE {
            return (0..).zip(halves(rect, key)).for_each(|(half, rect)| self.divide_into_farms(rect, key.with(half)));
        }
        // Farms crowd round the town. A ratio of 0 or 1 still means none or all.
        let away = Point::new(rect.x + rect.width / 2, rect.y + rect.height / 2).manhattan_distance(self.middle);
        let nearness = (1.0 - 2.0 * away as f32 / self.terrain.rect.width as f32).max(-1.0);
        // Two counties must agree on a farm that they share.
        let nearness = if self.terrain.size().rect().encloses(rect) { nearness } else { 0.0 };
        if key.unit() >= self.ratio + 2.0 * nearness * self.ratio * (1.0 - self.ratio) {
            return;
        }
        self.divide_into_fields(Rect { width: rect.width - 1, height: rect.height - 1, ..rect }, key.with(0));
        let borders =
            [Rect { x: rect.right() - 1, width: 1, ..rect }, Rect { y: rect.bottom() - 1, height: 1, ..rect }];
        let mut stream = key.with(1).stream();
        for border in borders {
            if self.landscape.is_wooded() && stream.chance(HEDGE_SHARE) {
                border.cells().filter(|_| stream.chance(0.6)).for_each(|cell| self.plant_tree(cell));
            }
        }
    }

    fn divide_into_fields(&mut self, rect: Rect, key: Key) {
        let inside = rect.intersection(self.terrain.size().rect());
        let (longest, free) = (rect.width.max(rect.height), self.open.count_in(rect) + rect.area() - inside.area());
        // A field that a road or a wood cuts into is halved once more, and its scraps stay meadow.
        if longest > FIELD_SIDE || (longest > FIELD_SIDE / 2 + 1 && 3 * free < 2 * rect.area()) {
            return (0..).zip(halves(rect, key)).for_each(|(half, rect)| self.divide_into_fields(rect, key.with(half)));
        }
        if 3 * free < 2 * rect.area() || key.with(0).unit() < FALLOW_SHARE {
            return;
        }
        let (crop, size) = (self.landscape.crops[[0, 0, 1, 1, 2][key.below(5) as usize]], self.terrain.size());
        for y in inside.y..inside.bottom() {
            for run in self.open.runs(y) {
                let (start, end) = (run.start.max(rect.x), run.end.min(rect.right()));
                if start + i32::from(inside.width == rect.width) < end {
                    self.terrain.cells[size.index(Point::new(start, y))..][..(end - start) as usize].fill(crop);
                }
            }
        }
    }

    fn plant_tree(&mut self, cell: Point) {
        let size = self.terrain.size();
        if self.open.get(cell) && self.terrain.cells[size.index(cell)] == self.landscape.meadow {
            self.terrain.cells[size.index(cell)] = self.landscape.tree;
        }
    }
}

/// Cuts across the longer side, somewhere in its middle third.
fn halves(rect: Rect, key: Key) -> [Rect; 2] {
    let cut = |side: i32| side / 3 + key.with(2).below(side as u32 / 3 + 1) as i32;
    if rect.width >= rect.height {
        let width = cut(rect.width);
        [Rect { width, ..rect }, Rect { x: rect.x + width, width: rect.width - width, ..rect }]
    } else {
        let height = cut(rect.height);
        [Rect { height, ..rect }, Rect { y: rect.y + height, height: rect.height - height, ..rect }]
    }
}
