//! The inside of a building, worked out from the building alone whenever a game asks.
//!
//! Each cell is 5×5 tiles. Walls take only a cell's outer tiles, doorways the middle of a side, and stairs
//! and loot the corners of the inner 3×3. So nothing can stand in the way of anything else.

use crate::error::{Error, Result, check_range};
use crate::grid::rng::{Key, Stage, Stream};
use crate::grid::{Point, Rect, Side, Size};
use crate::layout::town::Building;

pub const TILES_PER_CELL: i32 = 5;
const MIDDLE: Point = Point::new(2, 2);
/// Flights of stairs take these corners in turn, so that up and down never share a tile.
const STAIR_CORNERS: [Point; 2] = [Point::new(1, 1), Point::new(3, 3)];
const LOOT_CORNERS: [Point; 2] = [Point::new(3, 1), Point::new(1, 3)];
const LARGEST_SIDE: i32 = 256;
const LARGEST_ROOM: usize = 4;

/// One floor. Positions are tiles from the building's top left corner.
#[derive(Clone, Debug, PartialEq)]
pub struct FloorPlan {
    pub size: Size,
    /// For each tile, 1 if it is wall.
    pub walls: Vec<u8>,
    /// The way in from the street, on the ground floor.
    pub door: Option<Point>,
    /// Leads to the same tile of the floor above.
    pub stairs_up: Option<Point>,
    pub stairs_down: Option<Point>,
    /// One spot in each room.
    pub loot: Vec<Point>,
}

impl FloorPlan {
    /// `floor` 0 is the ground floor.
    pub fn new(building: &Building, floor: i64) -> Result<Self> {
        let (Rect { width, height, .. }, top) = (building.rect, i64::from(building.floors) - 1);
        check_range("floor", floor, 0..=top)?;
        if !(1..=LARGEST_SIDE).contains(&width) || !(1..=LARGEST_SIDE).contains(&height) {
            return Err(Error::new(format!(
                "the building is {width}×{height} cells, but a floor plan needs 1 to {LARGEST_SIDE} a side."
            )));
        }
        // Not the seed: layouts with equal hashes have equal plans.
        let key = Key::new(building.kind.into(), Stage::Maze).at(building.rect.position()).at(building.door);
        let (cells, size) = (Size::new(width, height), Size::new(width * TILES_PER_CELL, height * TILES_PER_CELL));
        let stairwell = cells.point(key.below(cells.area() as u32) as usize);
        let flight = |from: i64| (0..top).contains(&from).then(|| tile(stairwell, STAIR_CORNERS[from as usize % 2]));
        let mut plan = Self {
            size,
            walls: vec![1; size.area()],
            door: entrance(building).filter(|_| floor == 0),
            stairs_up: flight(floor),
            stairs_down: flight(floor - 1),
            loot: Vec::new(),
        };
        plan.fill(size.rect().grow(-1), 0);
        plan.door.iter().for_each(|&door| plan.walls[size.index(door)] = 0);
        plan.divide(cells.rect(), &mut key.with(floor).stream());
        Ok(plan)
    }

    /// Parts `room`, given in cells, with a wall that has one doorway, and so on.
    fn divide(&mut self, room: Rect, stream: &mut Stream) {
        let Rect { x, y, width, height } = room;
        let cell = Point::new(stream.between(x, room.right() - 1), stream.between(y, room.bottom() - 1));
        if room.area() == 1 || room.area() <= LARGEST_ROOM && stream.chance(0.4) {
            return self.loot.push(tile(cell, LOOT_CORNERS[stream.below(2) as usize]));
        }
        let (parts, wall, doorway) = if width > height || width == height && stream.chance(0.5) {
            let at = stream.between(1, width - 1);
            let wall = Rect::new((x + at) * TILES_PER_CELL, y * TILES_PER_CELL, 1, height * TILES_PER_CELL);
            let parts = [Rect { width: at, ..room }, Rect { x: x + at, width: width - at, ..room }];
            (parts, wall, Point::new(wall.x, tile(cell, MIDDLE).y))
        } else {
            let at = stream.between(1, height - 1);
            let wall = Rect::new(x * TILES_PER_CELL, (y + at) * TILES_PER_CELL, width * TILES_PER_CELL, 1);
            let parts = [Rect { height: at, ..room }, Rect { y: y + at, height: height - at, ..room }];
            (parts, wall, Point::new(tile(cell, MIDDLE).x, wall.y))
        };
        self.fill(wall, 1);
        self.walls[self.size.index(doorway)] = 0;
        parts.into_iter().for_each(|part| self.divide(part, stream));
    }

    fn fill(&mut self, tiles: Rect, value: u8) {
        tiles.cells().for_each(|tile| self.walls[self.size.index(tile)] = value);
    }
}

fn tile(cell: Point, within: Point) -> Point {
    Point::new(cell.x * TILES_PER_CELL, cell.y * TILES_PER_CELL) + within
}

/// A building that faces no street opens to any side on which its door cell is outermost.
fn entrance(building: &Building) -> Option<Point> {
    let Building { rect, door, facing, .. } = *building;
    let sides = facing.into_iter().chain([Side::South, Side::East, Side::North, Side::West]);
    let side = sides.filter(|_| rect.contains(door)).find(|&side| !rect.contains(door.step(side)))?;
    Some(tile(door - rect.position(), MIDDLE).step(side).step(side))
}
