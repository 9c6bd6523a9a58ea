//! Merges tiles into few rectangles whose edges match.

use super::{Surface, TILES};
use crate::grid::{BitGrid, Point, Rect, Side, Size};

/// The surface of each tile that no rectangle has taken yet.
pub(super) struct Tiles {
    size: Size,
    surfaces: Vec<Option<Surface>>,
}

impl Tiles {
    pub fn new(size: Size) -> Self {
        Self { size, surfaces: vec![None; size.area()] }
    }

    /// The tiles of a rectangle's first row.
    #[inline]
    pub fn row_mut(&mut self, rect: Rect) -> &mut [Option<Surface>] {
        &mut self.surfaces[self.size.index(rect.position())..][..rect.width as usize]
    }

    pub fn clear(&mut self, rect: Rect) {
        let size = self.size;
        rect.intersection(size.rect()).cells().for_each(|tile| self.surfaces[size.index(tile)] = None);
    }

    fn get(&self, tile: Point) -> Option<Surface> {
        self.size.contains(tile).then(|| self.surfaces[self.size.index(tile)])?
    }

    /// Takes the rectangle that begins at a tile and goes on towards `side` as far as its surface does.
    fn take_run(&mut self, first: Point, side: Side) -> Option<(Surface, Rect)> {
        let (surface, rect) = (self.get(first)?, Rect::new(first.x, first.y, 1, 1));
        self.surfaces[self.size.index(first)] = None;
        Some((surface, self.take_more(surface, rect, side)))
    }

    /// Extends a rectangle towards `side` by as many whole rows or columns of its surface as are there.
    fn take_more(&mut self, surface: Surface, mut rect: Rect, side: Side) -> Rect {
        let (Point { x, y }, size) = (side.offset(), self.size);
        loop {
            let edge = rect.edge(side);
            let next = Rect { x: edge.x + x, y: edge.y + y, ..edge };
            let rows = (next.y..next.bottom()).map(|y| Rect { y, ..next });
            let mut is_alike = |row| self.row_mut(row).iter().all(|&tile| tile == Some(surface));
            if !(size.contains(next.position()) && rows.clone().all(&mut is_alike)) {
                return rect;
            }
            rows.for_each(|row| self.row_mut(row).fill(None));
            rect = Rect::new(rect.x.min(next.x), rect.y.min(next.y), rect.width + x.abs(), rect.height + y.abs());
        }
    }
}

/// Calls `add` with the vertices of each polygon, as corners of tiles. On the border those are `border_vertices` and
/// no others, provided that these include each change of surface and the tile at either end of each side. With
/// `has_hills`, every polygon has a vertex wherever it passes from one cell to the next.
pub(super) fn merge(
    mut tiles: Tiles,
    border_vertices: &BitGrid,
    has_hills: bool,
    mut add: impl FnMut(Surface, &[Point]),
) {
    // The runs along the border go first, so that nothing further in can divide them.
    let mut on_border = Vec::new();
    for side in [Side::North, Side::South, Side::West, Side::East] {
        let along = if matches!(side, Side::North | Side::South) { Side::East } else { Side::South };
        let runs = tiles.size.rect().edge(side).cells().filter_map(|tile| tiles.take_run(tile, along));
        on_border.extend(runs.map(|(surface, rect)| (surface, rect, side.opposite())));
    }
    let mut rectangles: Vec<_> = on_border
        .into_iter()
        .map(|(surface, rect, inward)| (surface, tiles.take_more(surface, rect, inward)))
        .collect();
    for index in 0..tiles.surfaces.len() {
        if tiles.surfaces[index].is_some()
            && let Some((surface, run)) = tiles.take_run(tiles.size.point(index), Side::East)
        {
            rectangles.push((surface, tiles.take_more(surface, run, Side::South)));
        }
    }

    let mut is_vertex = border_vertices.clone();
    let mut mark = |rect| corners(rect).into_iter().for_each(|corner| is_vertex.set(corner, true));
    if has_hills {
        // Godot's search gives up after a number of polygons. A pavement is so narrow that its edges alone hold it to
        // the slope, so it stays in one piece.
        let whole = std::mem::take(&mut rectangles);
        for (surface, rect) in whole {
            cut_at_cells(rect).for_each(&mut mark);
            match is_narrow(rect) {
                true => rectangles.push((surface, rect)),
                false => rectangles.extend(cut_at_cells(rect).map(|part| (surface, part))),
            }
        }
    } else {
        rectangles.iter().for_each(|&(_, rect)| mark(rect));
    }
    let mut vertices = Vec::new();
    for (surface, rect) in rectangles {
        let corners = corners(rect);
        vertices.clear();
        for (index, side) in [Side::East, Side::South, Side::West, Side::North].into_iter().enumerate() {
            let edge = std::iter::successors(Some(corners[index]), |at| Some(at.step(side)));
            vertices.extend(edge.take_while(|&at| at != corners[(index + 1) % 4]).filter(|&at| is_vertex.get(at)));
        }
        // Godot takes a polygon's plane from its first three vertices, so the second must be a corner.
        vertices.rotate_right(1);
        add(surface, &vertices);
    }
}

/// Whether it lies between the middles of two rows or columns of cells.
fn is_narrow(tiles: Rect) -> bool {
    let misses_middles = |first: i32, count: i32| (first..first + count).all(|tile| tile % TILES as i32 != 2);
    misses_middles(tiles.x, tiles.width) || misses_middles(tiles.y, tiles.height)
}

fn cut_at_cells(tiles: Rect) -> impl Iterator<Item = Rect> {
    let side = TILES as i32;
    let last = Point::new((tiles.right() - 1) / side, (tiles.bottom() - 1) / side);
    let cells = Rect::spanning(Point::new(tiles.x / side, tiles.y / side), last + Point::new(1, 1)).cells();
    cells.map(move |cell| Rect::new(cell.x * side, cell.y * side, side, side).intersection(tiles))
}

/// Clockwise from the north-west.
fn corners(rect: Rect) -> [Point; 4] {
    let (right, bottom) = (rect.right(), rect.bottom());
    [rect.position(), Point::new(right, rect.y), Point::new(right, bottom), Point::new(rect.x, bottom)]
}
