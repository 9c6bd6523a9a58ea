//! Closes single road cells, and knows without a search whether that would part the network.

use crate::grid::{BitGrid, Point, Rect, Regions, UnionFind};
use std::collections::HashMap;

pub struct Cutter {
    open: BitGrid,
    gaps: Gaps,
    /// Cells that must stay open.
    spared: Option<BitGrid>,
}

impl Cutter {
    pub fn new(roads: &BitGrid, spared: Option<BitGrid>) -> Self {
        Self { open: roads.clone(), gaps: Gaps::between(roads), spared }
    }

    pub fn spares_cells(&self) -> bool {
        self.spared.is_some()
    }

    pub fn open(&self) -> &BitGrid {
        &self.open
    }

    pub fn is_pinched(&self, cell: Point) -> bool {
        self.open.get(cell) && squares_around(&[cell]).any(|square| is_pinch(square.map(|cell| self.open.get(cell))))
    }

    /// Whether the open cells stay connected without these neighbouring `cells`, and have no pinch there.
    ///
    /// The number of parts is the Euler number plus the holes, and the first changes only nearby.
    pub fn can_close(&mut self, cells: &[Point]) -> bool {
        if self.spared.as_ref().is_some_and(|spared| cells.iter().any(|&cell| spared.get(cell))) {
            return false;
        }
        let mut quarter_eulers = 0;
        for square in squares_around(cells) {
            let after = square.map(|cell| self.open.get(cell) && !cells.contains(&cell));
            if is_pinch(after) {
                return false;
            }
            quarter_eulers += quarter_euler(after) - quarter_euler(square.map(|cell| self.open.get(cell)));
        }
        let holes_lost = self.groups_around(cells).len() as i32 - 1;
        quarter_eulers == 4 * holes_lost
    }

    /// One of the neighbouring `cells` must touch a closed cell.
    pub fn close(&mut self, cells: &[Point]) {
        let groups = self.groups_around(cells);
        groups.iter().for_each(|&group| _ = self.gaps.groups.join(groups[0], group));
        for &cell in cells {
            self.open.set(cell, false);
            self.gaps.added.insert(cell, groups[0]);
        }
    }

    fn groups_around(&mut self, cells: &[Point]) -> Vec<u32> {
        let closed = squares_around(cells).flatten().filter(|&cell| !self.open.get(cell));
        let mut groups: Vec<u32> = closed.map(|cell| self.gaps.group(cell)).collect();
        groups.sort_unstable();
        groups.dedup();
        groups
    }
}

/// Each 2×2 square that holds one of the `cells`, once, in reading order.
fn squares_around(cells: &[Point]) -> impl Iterator<Item = [Point; 4]> {
    let reach = cells.len() as i32;
    let corners = Rect::new(cells[0].x - reach, cells[0].y - reach, 2 * reach, 2 * reach).cells();
    let squares = corners.map(|corner| [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| corner + Point::new(x, y)));
    squares.filter(|square| square.iter().any(|cell| cells.contains(cell)))
}

fn is_pinch([a, b, c, d]: [bool; 4]) -> bool {
    a == d && b == c && a != b
}

/// Summed over all squares, four times the parts minus the holes.
fn quarter_euler(square: [bool; 4]) -> i32 {
    match square.iter().filter(|&&open| open).count() {
        1 => 1,
        3 => -1,
        _ => 2 * i32::from(is_pinch(square)),
    }
}

/// What lies between some cells, outside the map too, in groups by eight neighbours. Two different groups
/// have a loop of those cells between them.
pub struct Gaps {
    regions: Regions,
    groups: UnionFind,
    /// The cells that became gaps later, each with a member of its group.
    added: HashMap<Point, u32>,
}

impl Gaps {
    const MARGIN: Point = Point::new(1, 1);

    pub fn between(cells: &BitGrid) -> Self {
        let gaps = cells.cropped(cells.size().rect().grow(1)).inverted();
        let regions = Regions::new(&gaps);
        let mut this = Self { groups: UnionFind::new(regions.count() as usize), regions, added: HashMap::new() };
        let falling = gaps.map_around(|at| at.centre & at.south_east & !at.east & !at.south);
        let rising = gaps.map_around(|at| at.centre & at.north_east & !at.east & !at.north);
        for (corners, offset) in [(falling, Point::new(1, 1)), (rising, Point::new(1, -1))] {
            corners.cells().for_each(|cell| this.join(cell - Self::MARGIN, cell - Self::MARGIN + offset));
        }
        this
    }

    /// `cell` must be a gap.
    fn group(&mut self, cell: Point) -> u32 {
        self.groups.find(self.regions.at(cell + Self::MARGIN).unwrap_or_else(|| self.added[&cell]))
    }

    pub fn joined(&mut self, a: Point, b: Point) -> bool {
        self.group(a) == self.group(b)
    }

    pub fn join(&mut self, a: Point, b: Point) {
        let (a, b) = (self.group(a), self.group(b));
        self.groups.join(a, b);
    }
}
