//! Sets of cells, and rectangles round them.

use crate::grid::{BitGrid, Point, Rect, Size};

pub fn listed(size: Size, cells: impl IntoIterator<Item = Point>) -> BitGrid {
    let mut grid = BitGrid::new(size);
    cells.into_iter().for_each(|cell| grid.set(cell, true));
    grid
}

pub fn covered(size: Size, rects: impl IntoIterator<Item = Rect>) -> BitGrid {
    let mut grid = BitGrid::new(size);
    rects.into_iter().for_each(|rect| grid.fill(rect, true));
    grid
}

/// `inside` where `mask` is set, and `outside` elsewhere.
pub fn blend(outside: &BitGrid, inside: &BitGrid, mask: &BitGrid) -> BitGrid {
    outside.without(mask).or(&inside.and(mask))
}

pub fn single(cell: Point) -> Rect {
    Rect::new(cell.x, cell.y, 1, 1)
}

pub fn moved(rect: Rect, by: Point) -> Rect {
    Rect { x: rect.x + by.x, y: rect.y + by.y, ..rect }
}

#[inline]
pub fn overlap(one: Rect, other: Rect) -> bool {
    one.y < other.y + other.height
        && other.y < one.y + one.height
        && one.x < other.x + other.width
        && other.x < one.x + one.width
}

/// The smallest rectangle round both.
pub fn around(one: Rect, other: Rect) -> Rect {
    if one.is_empty() || other.is_empty() {
        return if other.is_empty() { one } else { other };
    }
    let end = Point::new(one.right().max(other.right()), one.bottom().max(other.bottom()));
    Rect::spanning(Point::new(one.x.min(other.x), one.y.min(other.y)), end)
}

/// The smallest rectangle round the set cells.
pub fn bounds(cells: &BitGrid) -> Rect {
    let rows = (0..cells.size().height).filter(|&y| cells.row(y).iter().any(|&word| word != 0));
    let runs = rows.flat_map(|y| cells.runs(y).map(move |run| Rect::new(run.start, y, run.len() as i32, 1)));
    runs.fold(Rect::default(), around)
}

/// The part of the map within `margin` of the set cells.
pub fn window(cells: &BitGrid, margin: i32) -> Rect {
    bounds(cells).grow(margin).intersection(cells.size().rect())
}
