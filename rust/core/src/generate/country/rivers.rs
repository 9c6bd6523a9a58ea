//! Rivers that wind southwards between the towns, join, and widen as they go.
//!
//! A knot lies on the border between each two counties of a row, and drains into one of the two knots below it. A
//! river runs from each knot that drains land far enough to the north. The next knot drains further still, so a river
//! that has begun never ends.

use crate::grid::rng::Key;
use crate::grid::{BitGrid, Point, Rect, Size};

/// A river begins at a knot that drains this many rows of counties, and is at its widest after as many.
const SOURCE_DEPTH: i32 = 4;
const FULL_DEPTH: i32 = 16;

/// Counts half counties across, and rows down. Both are even, or both odd.
type Knot = Point;

/// In cells from a river's first knot.
type Place = [f32; 2];

/// The cells of `rect` that are river, counted from its corner.
pub fn cells_in(rect: Rect, spacing: i32, key: Key) -> BitGrid {
    let rivers = Rivers { spacing, key };
    let mut cells = BitGrid::new(Size::new(rect.width, rect.height));
    // No river strays further than this from the rectangle between its two knots.
    let near = rect.grow(spacing / 4 + 8);
    let halves = |x: i32| (2 * i64::from(x)).div_euclid(spacing.into()) as i32;
    let rows = |y: i32| (y - spacing / 2).div_euclid(spacing);
    for row in rows(near.y)..=rows(near.bottom()) {
        for half in (halves(near.x)..=halves(near.right()) + 1).filter(|half| (half ^ row) & 1 == 0) {
            rivers.draw(Point::new(half, row), rect.position(), &mut cells);
        }
    }
    cells
}

struct Rivers {
    spacing: i32,
    key: Key,
}

impl Rivers {
    /// -1 if it drains to the south-west, and 1 if to the south-east.
    fn flow(&self, knot: Knot) -> i32 {
        2 * self.key.at(knot).below(2) as i32 - 1
    }

    /// From how many rows above water reaches a knot. The knots of a row that drain into it lie side by side.
    fn depth(&self, knot: Knot) -> i32 {
        let (mut west, mut east) = (knot.x, knot.x);
        let reaches = |&depth: &i32| {
            let row = knot.y - depth;
            west -= self.flow(Point::new(west - 1, row));
            east -= self.flow(Point::new(east + 1, row));
            west <= east
        };
        (1..=FULL_DEPTH).take_while(reaches).count() as i32
    }

    fn cell(&self, knot: Knot) -> Point {
        let (spacing, mut stream) = (self.spacing, self.key.at(knot).with(0).stream());
        let x = (i64::from(knot.x) * i64::from(spacing)).div_euclid(2) as i32;
        let aside = Point::new(stream.between(-spacing / 20, spacing / 20), stream.between(-spacing / 8, spacing / 8));
        Point::new(x, knot.y * spacing + spacing / 2) + aside
    }

    fn draw(&self, knot: Knot, corner: Point, cells: &mut BitGrid) {
        let depth = self.depth(knot);
        if depth < SOURCE_DEPTH {
            return;
        }
        let next = knot + Point::new(self.flow(knot), 1);
        let (start, widest) = (self.cell(knot), (1.0 + self.spacing as f32 / 64.0).min(4.5));
        let radius =
            |depth: i32| 1.5 + (widest - 1.5) * (depth - SOURCE_DEPTH) as f32 / (FULL_DEPTH - SOURCE_DEPTH) as f32;
        let (first, last) = (radius(depth), radius(self.depth(next)));
        let mut stamp = |place: Place, radius: f32| stamp_disc(cells, start - corner, place, radius);
        if depth == SOURCE_DEPTH {
            // It springs from a pond.
            stamp([0.0, 0.0], widest + 0.8);
            stamp([widest * 0.7, -widest * 0.6], widest);
        }
        let course = self.course(self.cell(next) - start, self.key.at(knot).with(1));
        for (index, pair) in course.windows(2).enumerate() {
            let radius = first + (last - first) * index as f32 / course.len() as f32;
            let parts = ((pair[1][0] - pair[0][0]).abs() + (pair[1][1] - pair[0][1]).abs()) as i32 + 1;
            (0..=parts).for_each(|part| stamp(between(pair[0], pair[1], part as f32 / parts as f32), radius));
        }
    }

    /// A smooth line to `end` that keeps near the county border at first and at last, where the towns are.
    fn course(&self, end: Point, key: Key) -> Vec<Place> {
        let (bends, mut stream) = (6 + self.spacing / 40, key.stream());
        let (swing, mut side) = ((self.spacing as f32 * 0.13).min(26.0), if stream.chance(0.5) { 1.0 } else { -1.0 });
        let mut bend = |index: i32| {
            let along = index as f32 / bends as f32;
            let across = along * along * (3.0 - 2.0 * along);
            side = if stream.chance(0.8) { -side } else { side };
            let aside = if index % bends == 0 { 0.0 } else { side * swing * (0.2 + 0.8 * stream.unit()) };
            // At right angles to the valley, which runs at about 45° in its middle.
            let slope = 6.0 * along * (1.0 - along) * end.x as f32 / end.y as f32;
            [end.x as f32 * across + aside * (1.0 - 0.3 * slope.abs()), end.y as f32 * along - aside * slope * 0.7]
        };
        let corners: Vec<Place> = (0..=bends).map(&mut bend).collect();
        (0..3).fold(corners, |corners, _| chaikin(&corners))
    }
}

/// One round of Chaikin's algorithm: cuts every corner of a line, and keeps its ends.
fn chaikin(corners: &[Place]) -> Vec<Place> {
    let cut = corners.windows(2).flat_map(|pair| [0.25, 0.75].map(|part| between(pair[0], pair[1], part)));
    corners.first().copied().into_iter().chain(cut).chain(corners.last().copied()).collect()
}

fn between(from: Place, to: Place, part: f32) -> Place {
    [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * part)
}

/// The rounding is done before `origin` is added, so that a disc has the same cells in every grid.
fn stamp_disc(cells: &mut BitGrid, origin: Point, [x, y]: Place, radius: f32) {
    let near = Rect::new(origin.x + x as i32, origin.y + y as i32, 1, 1).grow(radius as i32 + 2);
    if near.intersection(cells.size().rect()).is_empty() {
        return;
    }
    for row in (y - radius).ceil() as i32..=(y + radius).floor() as i32 {
        let rise = row as f32 - y;
        let half = (radius * radius - rise * rise).max(0.0).sqrt();
        let (left, right) = ((x - half).ceil() as i32, (x + half).floor() as i32);
        cells.fill(Rect::new(origin.x + left, origin.y + row, right - left + 1, 1), true);
    }
}
