//! The ways into a town: on each side, from the end of a main road out to the grid of the country roads.

use super::lattice::Lattice;
use crate::grid::{BitGrid, Point, Rect, Side};

/// A main road that leads this far straight into the town is as good as any.
const LONG_ENOUGH: usize = 16;

/// In cells of the county.
pub struct Entrance {
    pub outward: Side,
    /// From the town's road to a cell of the road grid, both included.
    pub cells: Vec<Point>,
    /// The town's road from there straight inwards, if it is no main road yet.
    pub promoted: Vec<Point>,
    /// Whether it would lie beside another road, join a bridge or a side street.
    pub is_awkward: bool,
}

/// A town's streets, in grids of its county.
pub struct Approach<'a> {
    pub roads: &'a BitGrid,
    pub major: &'a BitGrid,
    /// The roads and the blocks.
    pub built: &'a BitGrid,
    /// The town's landmarks, which no way in may cross.
    pub plots: &'a BitGrid,
    pub water: &'a BitGrid,
    pub rect: Rect,
    /// A road cell, so that each side has a line that meets a road.
    pub center: Point,
    /// The world cell of the county's corner.
    pub corner: Point,
    pub lattice: Lattice,
}

impl Approach<'_> {
    pub fn entrance(&self, outward: Side) -> Option<Entrance> {
        let (inward, sideways) = (outward.opposite(), [Side::East, Side::South][outward as usize % 2]);
        let across = |cell: Point| if sideways == Side::East { cell.x } else { cell.y };
        let ahead = |cell: Point| cell.x * outward.offset().x + cell.y * outward.offset().y;
        let ray = |from: Point| std::iter::successors(Some(from), move |cell| Some(cell.step(inward)));
        let edge: Vec<Point> = self.rect.edge(outward).cells().collect();
        let reach = edge.len() as i32 / 4;
        let first_road = |&from: &Point| {
            let is_near = (across(from) - across(self.center)).abs() <= reach + 1;
            ray(from)
                .take_while(|&cell| is_near && self.rect.contains(cell) && !self.plots.get(cell))
                .find(|&cell| self.roads.get(cell))
        };
        let met: Vec<Option<Point>> = edge.iter().map(first_road).collect();
        let off_grid = |cell: Point| self.lattice.snap(across(cell + self.corner)) - across(cell + self.corner);
        let rate = |lines: &[Option<Point>]| {
            let cell = lines[1].filter(|&cell| (across(cell) - across(self.center)).abs() <= reach)?;
            let is_flanked = [lines[0], lines[2]].into_iter().flatten().any(|other| ahead(other) > ahead(cell));
            let faults = 2 * i32::from(!self.major.get(cell)) + i32::from(is_flanked) + i32::from(self.water.get(cell));
            let run = ray(cell).take(LONG_ENOUGH).take_while(|&cell| self.major.get(cell)).count() as i32;
            let detour = (across(cell) - across(self.center)).abs() - 2 * ahead(cell) + 2 * off_grid(cell).abs();
            Some((faults, detour - 4 * run, cell))
        };
        let (faults, _, start) = met.windows(3).filter_map(rate).min_by_key(|&(faults, cost, _)| (faults, cost))?;

        let mut cells = vec![start];
        let mut go = |side: Side| {
            cells.push(cells[cells.len() - 1].step(side));
            cells[cells.len() - 1]
        };
        let step = self.lattice.step;
        let is_beside_town = |cell: Point| {
            let (near, far) = (Rect::new(cell.x, cell.y, 1, 1).grow(step).edge(inward), self.rect.grow(step));
            // All that lies ahead of the cell before this one, within a step to either side.
            let lane = match outward {
                Side::North => Rect::spanning(Point::new(near.x, far.y), Point::new(near.right(), cell.y + 2)),
                Side::East => Rect::spanning(Point::new(cell.x - 1, near.y), Point::new(far.right(), near.bottom())),
                Side::South => Rect::spanning(Point::new(near.x, cell.y - 1), Point::new(near.right(), far.bottom())),
                Side::West => Rect::spanning(Point::new(far.x, near.y), Point::new(cell.x + 2, near.bottom())),
            };
            self.built.count_in(lane) > 0
        };
        while is_beside_town(go(outward)) {}
        for _ in 0..off_grid(start).abs() {
            go(if off_grid(start) > 0 { sideways } else { sideways.opposite() });
            go(outward);
        }
        while ahead(go(outward) + self.corner) % step != 0 {}
        let promoted = ray(start).take_while(|&cell| self.roads.get(cell) && !self.major.get(cell)).collect();
        Some(Entrance { outward, cells, promoted, is_awkward: faults > 0 })
    }
}
