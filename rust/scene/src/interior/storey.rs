//! One floor plan, fitted into its building.
//!
//! A wall of the plan is a fifth of a cell thick, which would be two metres. Here it is thin, and stands between cells.

use super::fabric::Fabric;
use super::frame::Frame;
use super::shell::Shell;
use super::stairs::Stairwell;
use super::{furniture, rooms, walls};
use city_generator_core::generate::maze::{FloorPlan, TILES_PER_CELL};
use city_generator_core::{Layout, Point, Rect, Side};
use glam::Vec3;

/// Half the thickness of a wall between two rooms. Each room has its own half.
pub(super) const PARTITION: f32 = 0.008;
/// The thickness of a floor, and of the ceiling under it.
pub(super) const SLAB: f32 = 0.01;

/// What a cell has on one side.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Border {
    Open,
    Wall,
    Doorway,
    Outside,
}

pub struct Storey {
    pub(super) shell: Shell,
    pub(super) floor: u8,
    plan: FloorPlan,
}

impl Storey {
    /// `None` if the shell has no such floor.
    pub fn new(shell: Shell, floor: u8) -> Option<Self> {
        let plan = FloorPlan::new(&shell.building, floor.into()).ok().filter(|_| floor < shell.floors)?;
        Some(Self { shell, floor, plan })
    }

    /// All that lies in some cells of the layout.
    pub fn fabric(&self, layout: &Layout, cells: Rect) -> Fabric {
        let mut fabric = Fabric::between(self.level(), self.level() + self.height());
        for cell in cells.intersection(self.shell.building.rect).cells() {
            let room = rooms::Room::around(self, layout, cell);
            let stairwell = self.stairwell().filter(|stairwell| stairwell.cell == cell);
            room.add_floor_and_ceiling(&mut fabric, self, cell, stairwell.as_ref());
            Side::ALL.into_iter().for_each(|side| walls::add(&mut fabric, self, layout, &room, cell, side));
            match stairwell {
                Some(stairwell) => stairwell.add(&mut fabric, self.floor),
                None => furniture::add(&mut fabric, self, &room, cell),
            }
            if self.floor == 0 && cell == self.shell.building.door {
                self.shell.add_doorstep(&mut fabric);
            }
        }
        fabric
    }

    /// The place on the floor that stands for a tile of the plan: for stairs, the end of their flight. `None` for a
    /// tile outside the plan.
    pub fn position_of(&self, tile: Point) -> Option<Vec3> {
        let cell = self.plan.size.contains(tile).then(|| self.cell_of(tile))?;
        match self.stairwell() {
            Some(stairs) if self.plan.stairs_up == Some(tile) && self.has_floor_above() => {
                return Some(stairs.foot(self.floor));
            }
            Some(stairs) if self.plan.stairs_down == Some(tile) => return Some(stairs.head(self.floor)),
            _ => {}
        }
        let towards = |within: i32, [before, after]: [Side; 2]| {
            let (sign, reach) =
                if within < 2 { (-1.0, self.reach(cell, before)) } else { (1.0, self.reach(cell, after)) };
            // The inner tiles keep clear of a flight along the wall.
            sign * [0.0, (reach - 0.19).min(0.19), reach.min(0.4)][within.abs_diff(2) as usize]
        };
        let east = towards(tile.x % TILES_PER_CELL, [Side::West, Side::East]);
        let south = towards(tile.y % TILES_PER_CELL, [Side::North, Side::South]);
        Some(self.frame(cell, Side::North).at(east, 0.0, -south))
    }

    pub(super) fn level(&self) -> f32 {
        self.shell.level(self.floor)
    }

    /// From the floor to the ceiling.
    pub(super) fn height(&self) -> f32 {
        self.shell.level(self.floor + 1) - self.level() - 2.0 * SLAB
    }

    pub(super) fn frame(&self, cell: Point, ahead: Side) -> Frame {
        Frame::new(cell, self.level(), ahead)
    }

    pub(super) fn border(&self, cell: Point, side: Side) -> Border {
        let (rect, next) = (self.shell.building.rect, cell.step(side));
        if !rect.contains(next) {
            return Border::Outside;
        }
        // The plan has a wall in the first tiles of the cell that is further east or south.
        let later = Point::new(cell.x.max(next.x), cell.y.max(next.y)) - rect.position();
        let is_wall = |along: i32| {
            let (x, y) = if cell.x == next.x { (along, 0) } else { (0, along) };
            let tile = Point::new(later.x * TILES_PER_CELL + x, later.y * TILES_PER_CELL + y);
            self.plan.walls[self.plan.size.index(tile)] != 0
        };
        match (is_wall(1), is_wall(2)) {
            (false, _) => Border::Open,
            (true, false) => Border::Doorway,
            (true, true) => Border::Wall,
        }
    }

    /// From the middle of a cell to its wall, or to its edge.
    pub(super) fn reach(&self, cell: Point, side: Side) -> f32 {
        match self.border(cell, side) {
            Border::Open => 0.5,
            Border::Wall | Border::Doorway => 0.5 - PARTITION,
            Border::Outside => self.shell.reach(side),
        }
    }

    pub(super) fn stairwell(&self) -> Option<Stairwell> {
        let tile = self.plan.stairs_up.or(self.plan.stairs_down).filter(|_| self.shell.floors > 1)?;
        Some(Stairwell::new(self.shell, self.cell_of(tile)))
    }

    fn has_floor_above(&self) -> bool {
        self.floor + 1 < self.shell.floors
    }

    fn cell_of(&self, tile: Point) -> Point {
        self.shell.building.rect.position() + Point::new(tile.x / TILES_PER_CELL, tile.y / TILES_PER_CELL)
    }
}
