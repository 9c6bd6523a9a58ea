//! The heights of the cells' corners, and what one stands on between them.

use super::Layout;
use super::town::Building;
use crate::grid::{Point, Rect, Side, Size};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Heights are whole numbers, and so the same on every platform. This many make the length of a cell.
pub(crate) const STEPS_PER_CELL: i32 = 1 << 16;

/// No corner lies more cells than this above or below zero. Up to here an `f32` holds every height exactly.
pub const HEIGHT_LIMIT: i32 = 256;

/// Ground that rises by more than this along a side of a cell cannot be walked on.
const STEEPEST_WALK: i32 = STEPS_PER_CELL * 3 / 4;

/// A yard that rises by more than this is a terrace.
const STEEPEST_YARD: i32 = STEPS_PER_CELL * 3 / 10;

/// A cell's corners, clockwise from the north-west.
pub const CORNERS: [Point; 4] = [Point::new(0, 0), Point::new(1, 0), Point::new(1, 1), Point::new(0, 1)];

/// The height of each corner of a map's cells.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Heights {
    /// Counts corners, so it is one more than the map's size each way.
    pub(crate) size: Size,
    /// The most that a road rises along a side of a cell, which edits keep to.
    pub(crate) grade: i32,
    /// Whether neighbours rely on the outermost corners.
    pub(crate) has_seams: bool,
    #[serde(serialize_with = "write_differences", deserialize_with = "read_differences")]
    pub(crate) steps: Vec<i32>,
}

fn in_cells(steps: i32) -> f32 {
    steps as f32 / STEPS_PER_CELL as f32
}

/// The height at a point of a cell, 0 to 1 each way, on two triangles that meet from north-west to south-east.
#[inline]
pub fn height_within([north_west, north_east, south_east, south_west]: [f32; 4], x: f32, y: f32) -> f32 {
    if x >= y {
        north_west + (north_east - north_west) * x + (south_east - north_east) * y
    } else {
        north_west + (south_east - south_west) * x + (south_west - north_west) * y
    }
}

impl Heights {
    /// The number of corners each way.
    pub fn size(&self) -> Size {
        self.size
    }

    pub fn max_grade(&self) -> f32 {
        in_cells(self.grade)
    }

    /// In cells, in reading order.
    pub fn all(&self) -> impl ExactSizeIterator<Item = f32> {
        self.steps.iter().map(|&steps| in_cells(steps))
    }

    /// In cells. Outside the map, the height of the nearest corner.
    #[inline]
    pub fn at(&self, corner: Point) -> f32 {
        in_cells(self.steps_at(corner))
    }

    /// The heights of a cell's [`CORNERS`].
    #[inline]
    pub fn around(&self, cell: Point) -> [f32; 4] {
        CORNERS.map(|corner| self.at(cell + corner))
    }

    /// The height of the slopes alone, without floors and terraces. Outside the map, that of the nearest point.
    pub fn slope_at(&self, x: f32, y: f32) -> f32 {
        let (cell, x, y) = self.locate(x, y);
        height_within(self.around(cell), x, y)
    }

    /// The lowest and the highest corner of some cells.
    pub fn span(&self, cells: Rect) -> [f32; 2] {
        self.span_in_steps(cells).map(in_cells)
    }

    pub fn is_too_steep_to_walk(&self, cell: Point) -> bool {
        self.rise(cell) > STEEPEST_WALK
    }

    /// Whether the corners of some cells are as high in `other`.
    pub fn agrees_in(&self, other: &Self, cells: Rect) -> bool {
        let corners = Rect { width: cells.width + 1, height: cells.height + 1, ..cells }.intersection(self.size.rect());
        let rows = (corners.y..corners.bottom()).map(|y| self.size.index(Point::new(corners.x, y)));
        let mut rows = rows.map(|first| first..first + corners.width as usize);
        (self.size, self.has_seams) == (other.size, other.has_seams)
            && rows.all(|row| self.steps.get(row.clone()) == other.steps.get(row))
    }

    /// A rectangle round the cells that have a corner at another height in `other`, which has the same size.
    pub(crate) fn moved_area(&self, other: &Self) -> Rect {
        let moved = self.steps.iter().zip(&other.steps).enumerate().filter(|(_, (one, other))| one != other);
        let corners = moved.map(|(index, _)| self.size.point(index)).map(|at| [at.x, at.y, at.x, at.y]);
        let bounds = corners.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])]);
        bounds.map_or_else(Rect::default, |[left, top, right, bottom]| {
            Rect::spanning(Point::new(left - 1, top - 1), Point::new(right + 1, bottom + 1)).intersection(self.cells())
        })
    }

    /// Whether these can be the heights of a map of `size`, as those from a file may not.
    pub(super) fn fits(&self, size: Size) -> bool {
        let limit = (HEIGHT_LIMIT * STEPS_PER_CELL) as u32;
        self.size == Size::new(size.width + 1, size.height + 1)
            && self.steps.len() == self.size.area()
            && (1..=STEPS_PER_CELL).contains(&self.grade)
            && self.steps.iter().fold(true, |fits, steps| fits & (steps.unsigned_abs() <= limit))
    }

    /// The floor is as high as the road in front of the door. Without a road, it lies on the highest corner.
    pub(crate) fn floor_in_steps(&self, building: &Building, is_road: impl Fn(Point) -> bool) -> i32 {
        let leads_to_road = |side: &Side| {
            let front = building.door.step(*side);
            is_road(front) || !self.cells().contains(front)
        };
        match building.facing.filter(leads_to_road) {
            Some(side) => self.sill(building.door, side),
            None => self.span_in_steps(building.rect)[1],
        }
    }

    /// The height of the middle of one side of a cell.
    #[inline]
    pub(crate) fn sill(&self, cell: Point, side: Side) -> i32 {
        let (from, to) = (CORNERS[side as usize], CORNERS[(side as usize + 1) % 4]);
        (self.steps_at(cell + from) + self.steps_at(cell + to)) >> 1
    }

    fn cells(&self) -> Rect {
        Rect::new(0, 0, self.size.width - 1, self.size.height - 1)
    }

    #[inline]
    fn steps_at(&self, Point { x, y }: Point) -> i32 {
        self.steps[self.size.index(Point::new(x.clamp(0, self.size.width - 1), y.clamp(0, self.size.height - 1)))]
    }

    fn span_in_steps(&self, cells: Rect) -> [i32; 2] {
        let corners = Rect { width: cells.width.max(0) + 1, height: cells.height.max(0) + 1, ..cells };
        let steps = corners.cells().map(|corner| self.steps_at(corner));
        steps.fold([i32::MAX, i32::MIN], |[low, high], steps| [low.min(steps), high.max(steps)])
    }

    /// Along the cell's steepest side.
    fn rise(&self, cell: Point) -> i32 {
        let steps = CORNERS.map(|corner| self.steps_at(cell + corner));
        (0..4).fold(0, |rise, side| rise.max((steps[side] - steps[(side + 1) % 4]).abs()))
    }

    /// The cell that is nearest to a point, and the place in it. NaN counts as 0.
    fn locate(&self, x: f32, y: f32) -> (Point, f32, f32) {
        let along = |at: f32, cells: i32| {
            let at = at.max(0.0).min(cells as f32);
            let cell = (at as i32).min(cells - 1);
            (cell, at - cell as f32)
        };
        let ((column, x), (row, y)) = (along(x, self.size.width - 1), along(y, self.size.height - 1));
        (Point::new(column, row), x, y)
    }
}

impl Layout {
    /// `None` on a flat map.
    #[inline]
    pub fn heights(&self) -> Option<&Heights> {
        self.heights.as_ref()
    }

    /// The height of what one stands on at a point, in cells: a slope, a terrace or a building's ground floor. On the
    /// line between two cells, where a wall may stand, it is that of the slope. 0 on a flat map.
    pub fn height_at(&self, x: f32, y: f32) -> f32 {
        let Some(heights) = self.heights() else { return 0.0 };
        let (cell, x, y) = heights.locate(x, y);
        let is_inside = x > 0.0 && x < 1.0 && y > 0.0 && y < 1.0;
        self.rounding(cell).height_at(if is_inside { self.cell_heights(cell) } else { heights.around(cell) }, x, y)
    }

    /// The height of a building's ground floor, in cells. 0 on a flat map.
    pub fn floor_height(&self, building: &Building) -> f32 {
        self.heights().map_or(0.0, |heights| in_cells(heights.floor_in_steps(building, |cell| self.roads.get(cell))))
    }

    /// The heights of what one stands on, at a cell's [`CORNERS`]. Floors and terraces are level, so a wall may stand
    /// between two cells.
    #[inline]
    pub fn cell_heights(&self, cell: Point) -> [f32; 4] {
        let Some(heights) = self.heights() else { return [0.0; 4] };
        if let Some(building) = self.building_on(cell) {
            return [self.floor_height(building); 4];
        }
        let corners = heights.around(cell);
        if self.is_terrace(cell) { [corners.into_iter().fold(f32::MAX, f32::min); 4] } else { corners }
    }

    /// The building that covers a cell.
    #[inline]
    pub fn building_on(&self, cell: Point) -> Option<&Building> {
        let town = self.town.as_ref().filter(|_| self.blocks.get(cell))?;
        town.building_at(cell).map(|index| &town.buildings[index])
    }

    /// A chunk has none at its seams, since its neighbour could not know of the wall.
    fn is_terrace(&self, cell: Point) -> bool {
        self.heights().is_some_and(|heights| {
            self.blocks.get(cell)
                && heights.rise(cell) > if self.passable.get(cell) { STEEPEST_WALK } else { STEEPEST_YARD }
                && (!self.is_chunk() || heights.cells().grow(-1).contains(cell))
        })
    }
}

/// Neighbours differ little, so their differences take fewer bytes and compress better.
fn write_differences<S: Serializer>(steps: &[i32], serializer: S) -> Result<S::Ok, S::Error> {
    let before = |index: usize| index.checked_sub(1).map_or(0, |before| steps[before]);
    serializer.collect_seq(steps.iter().enumerate().map(|(index, steps)| steps - before(index)))
}

fn read_differences<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<i32>, D::Error> {
    let (mut steps, mut sum) = (Vec::<i32>::deserialize(deserializer)?, 0_i32);
    for step in &mut steps {
        sum = sum.wrapping_add(*step);
        *step = sum;
    }
    steps.shrink_to_fit();
    Ok(steps)
}
