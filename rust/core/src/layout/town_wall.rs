//! The wall of an old town. Only its line is stored: a road on the line is a gate, and a block on it is wall. So no
//! edit can leave a gap.

use super::Layers;
use crate::grid::{Point, Side};

/// A straight wall has a tower every so many cells.
const TOWER_SPACING: i32 = 9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WallPart {
    Wall,
    Tower,
    Gate,
}

impl Layers {
    #[inline]
    pub fn is_on_wall_line(&self, cell: Point) -> bool {
        self.wall_line.as_ref().is_some_and(|line| line.get(cell))
    }

    /// In reading order.
    pub fn gates(&self) -> Vec<Point> {
        self.wall_line.iter().flat_map(|line| line.cells()).filter(|&cell| self.roads.get(cell)).collect()
    }

    /// What stands on a cell, and a side towards which the wall goes on from there.
    pub fn wall_at(&self, cell: Point) -> Option<(WallPart, Side)> {
        let line = self.wall_line.as_ref().filter(|line| line.get(cell))?;
        let is_built = |cell| line.get(cell) && (self.blocks.get(cell) || self.roads.get(cell));
        let sides: Vec<_> = Side::ALL.into_iter().filter(|&side| line.get(cell.step(side))).collect();
        let along = sides.first().copied().unwrap_or(Side::East);
        let is_corner = sides.iter().any(|&side| side != along && side != along.opposite());
        let is_end = sides.iter().any(|&side| !is_built(cell.step(side)));
        let is_by_gate = sides.iter().any(|&side| self.roads.get(cell.step(side)));
        let world = cell + self.origin;
        let is_due = (world.x % TOWER_SPACING + world.y % TOWER_SPACING) % TOWER_SPACING == 0 && !is_by_gate;
        let is_far_from_corners = sides.iter().all(|&side| line.get(cell.step(side).step(side).step(side)));
        let part = match () {
            () if self.roads.get(cell) => WallPart::Gate,
            () if is_corner || is_end || is_due && is_far_from_corners => WallPart::Tower,
            () => WallPart::Wall,
        };
        is_built(cell).then_some((part, along))
    }
}
