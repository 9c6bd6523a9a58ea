//! Gives each building a line and a house number.

use super::line::{Course, Line};
use super::tracing::Tracing;
use crate::grid::{Point, Side, Size};
use crate::layout::Layout;
use crate::layout::town::Building;
use crate::query::nearest_cell;
use crate::query::roads::WIDEST_ROAD;
use crate::query::roads::graph::Graph;

/// In an endless city the numbers begin again after this many cells, which is more than a chunk has.
pub(super) const NUMBERED_CELLS: i32 = 5000;

/// Line, house number, whether no street touches the building, and the index of its door's cell, from the highest
/// bits to the lowest. Sorting them brings the buildings of one number together, the one on the street first.
type Entry = u64;

const DOOR_BITS: u32 = 25;
const NUMBER_BITS: u32 = 14;
const ACROSS_BITS: u32 = 15;

#[derive(Debug)]
pub(super) struct Addresses {
    of_buildings: Vec<Entry>,
    sorted: Vec<Entry>,
    size: Size,
}

impl Addresses {
    pub fn new(layout: &Layout, graph: &Graph, tracing: &Tracing) -> Self {
        let has_roads = graph.spine.any();
        let entry = |building: &Building| {
            let (door, facing) = (building.door, building.facing);
            let ahead = facing.and_then(|facing| line_ahead(layout, graph, tracing, door, facing));
            let nearest = || {
                let cell = has_roads.then(|| nearest_cell(&graph.spine, door))??;
                let is_beside = cell.x.abs_diff(door.x) > cell.y.abs_diff(door.y);
                tracing.line_at(graph.place(cell)?, if is_beside { Side::South } else { Side::East })
            };
            let line = ahead.or_else(nearest).unwrap_or(Course::East.through(door));
            let along = line.course.along(door + layout.origin).rem_euclid(NUMBERED_CELLS) as u32;
            let number = 2 * along + 1 + u32::from(line.course.across(door) > line.across);
            first_entry(line, number)
                | u64::from(facing.is_none()) << (DOOR_BITS - 1)
                | layout.size().index(door) as u64
        };
        let of_buildings: Vec<Entry> = layout.town.iter().flat_map(|town| &town.buildings).map(entry).collect();
        let mut sorted = of_buildings.clone();
        sorted.sort_unstable();
        Self { of_buildings, sorted, size: layout.size() }
    }

    /// Each line that has a building.
    pub fn lines(&self) -> impl Iterator<Item = Line> {
        let groups = self.sorted.chunk_by(|one, next| (one ^ next) >> (DOOR_BITS + NUMBER_BITS) == 0);
        groups.map(|group| line_of(group[0]))
    }

    /// A building's line and number, and which of the buildings with that number it is, from 1.
    pub fn of(&self, building: usize) -> Option<(Line, u32, usize)> {
        let entry = *self.of_buildings.get(building)?;
        let (line, number) = (line_of(entry), (entry >> DOOR_BITS) as u32 % (1 << NUMBER_BITS));
        Some((line, number, self.place_of(entry) - self.place_of(first_entry(line, number)) + 1))
    }

    pub fn door(&self, line: Line, number: u32, order: usize) -> Option<Point> {
        let first = (number < 1 << NUMBER_BITS).then(|| first_entry(line, number))?;
        let entry = self.sorted[self.place_of(first)..].get(order.checked_sub(1)?)?;
        ((entry ^ first) >> DOOR_BITS == 0).then(|| self.size.point((entry % (1 << (DOOR_BITS - 1))) as usize))
    }

    fn place_of(&self, entry: Entry) -> usize {
        self.sorted.partition_point(|&other| other < entry)
    }
}

fn first_entry(Line { course, across }: Line, number: u32) -> Entry {
    let line = (course as u64) << ACROSS_BITS | (across + (1 << (ACROSS_BITS - 1))) as u64;
    (line << NUMBER_BITS | u64::from(number)) << DOOR_BITS
}

fn line_of(entry: Entry) -> Line {
    let line = (entry >> (DOOR_BITS + NUMBER_BITS)) as i32;
    let course = [Course::East, Course::South, Course::SouthEast, Course::NorthEast][line as usize >> ACROSS_BITS];
    Line { course, across: line % (1 << ACROSS_BITS) - (1 << (ACROSS_BITS - 1)) }
}

/// The line of the road that a door opens onto.
fn line_ahead(layout: &Layout, graph: &Graph, tracing: &Tracing, door: Point, facing: Side) -> Option<Line> {
    let (front, sideways) = (door.step(facing), facing.clockwise());
    if !layout.size().contains(front) {
        let is_road = |side: Side| layout.roads_beyond.contains(&front.step(side));
        let runs_past = is_road(sideways) || is_road(sideways.opposite());
        return Some(Course::towards(if runs_past { sideways } else { facing }).through(front));
    }
    let ahead = std::iter::successors(Some(front), |cell| Some(cell.step(facing)));
    let mut road = ahead.take(WIDEST_ROAD as usize).take_while(|&cell| graph.open.get(cell));
    tracing.line_at(road.find_map(|cell| graph.place(cell))?, sideways)
}
