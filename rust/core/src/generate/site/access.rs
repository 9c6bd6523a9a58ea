//! Single roads that touch every reserved area, however tightly the areas stand. They depend on the areas alone, so
//! what holds for one seed holds for all.

use super::area_error;
use super::land::surroundings;
use crate::error::Result;
use crate::grid::{BitGrid, Point, Rect, Regions, Side};
use std::collections::VecDeque;

/// How often the order of the areas is changed in favour of one that could not be reached.
const MOST_TIGHT_AREAS: usize = 16;

/// The parts of the map between the reserved areas that touch all of them and hold a cell of `room`.
pub fn open_parts(reserved: &BitGrid, areas: &[Rect], room: &BitGrid) -> Vec<BitGrid> {
    let parts = Regions::new(&reserved.inverted());
    let mut open = vec![false; parts.count() as usize];
    let corners = room.map_around(|at| at.centre & !at.north & !at.west);
    corners.cells().filter_map(|cell| parts.at(cell)).for_each(|part| open[part as usize] = true);
    let mut open: Vec<u32> = (0..parts.count()).filter(|&part| open[part as usize]).collect();
    for &area in areas {
        open.retain(|&part| surroundings(area).any(|cell| parts.at(cell) == Some(part)));
    }
    open.into_iter().map(|part| parts.select(|other| other == part)).collect()
}

/// One network within `open`, without a 2×2 square, that touches each area and leads out to where there is room.
/// Fails if an area is hemmed in too tightly for that.
pub fn access_roads(open: &BitGrid, areas: &[Rect]) -> Result<BitGrid> {
    let first = areas.first().map_or(Point::ZERO, |area| area.position());
    let root = open.shrunk().cells().min_by_key(|cell| cell.manhattan_distance(first)).unwrap_or(first);
    // The nearest come first, so that each search soon meets a road.
    let mut waiting: Vec<_> = areas.iter().copied().enumerate().collect();
    waiting.sort_by_key(|(_, area)| area.position().manhattan_distance(root));
    let (size, beside_areas) = (open.size(), open.inverted().grown_by_sides());
    let mut search = Search { open, roads: BitGrid::new(size), came_from: vec![None; size.area()] };
    for _ in 0..MOST_TIGHT_AREAS {
        search.roads = BitGrid::new(size);
        search.roads.set(root, true);
        let is_missed = |&(_, area): &(usize, Rect)| {
            !surroundings(area).any(|cell| search.roads.get(cell)) && !search.reach(area, &beside_areas)
        };
        let Some(missed) = waiting.iter().position(is_missed) else { return Ok(search.roads) };
        // The roads to the others are in its way, so it gets the first choice.
        waiting[..=missed].rotate_right(1);
    }
    let (index, area) = waiting[0];
    let problem = "is hemmed in so tightly that no single road can touch it. Widen the gaps between the reserved \
                   areas, or turn on allow_double_roads";
    Err(area_error(index, area, problem))
}

struct Search<'a> {
    open: &'a BitGrid,
    roads: BitGrid,
    /// For each cell that the current search has reached, the side from which it came.
    came_from: Vec<Option<Side>>,
}

impl Search<'_> {
    /// Adds a shortest way from the area to the roads. Only its last cell has a road beside it, so only that one
    /// could complete a square.
    fn reach(&mut self, area: Rect, beside_areas: &BitGrid) -> bool {
        let size = self.open.size();
        let mut queue: VecDeque<_> =
            Side::ALL.into_iter().flat_map(|side| area.edge(side).cells().map(move |cell| (cell, side))).collect();
        let (mut visited, mut end) = (Vec::new(), None);
        while let Some((from, heading)) = queue.pop_front().filter(|_| end.is_none()) {
            let cell = from.step(heading);
            if !self.open.get(cell) || self.came_from[size.index(cell)].is_some() {
                continue;
            }
            self.came_from[size.index(cell)] = Some(heading.opposite());
            visited.push(cell);
            if self.roads.sides(cell) == 0 {
                queue.extend(Side::ALL.map(|side| (cell, side)));
            } else if self.make_way_for(cell, beside_areas) {
                end = Some(cell);
            }
        }
        let back = |cell: &Point| self.came_from[size.index(*cell)].map(|side| cell.step(side));
        let way = std::iter::successors(end, |cell| back(cell).filter(|&cell| !area.contains(cell)));
        way.for_each(|cell| self.roads.set(cell, true));
        visited.into_iter().for_each(|cell| self.came_from[size.index(cell)] = None);
        end.is_some()
    }

    /// Whether `cell` can become road. Inside a bend it takes the place of the bend's corner, if nothing needs that.
    fn make_way_for(&mut self, cell: Point, beside_areas: &BitGrid) -> bool {
        let sides = self.roads.sides(cell);
        let mut corners = Side::ALL
            .into_iter()
            .filter(|side| sides & side.bit() != 0 && sides & side.clockwise().bit() != 0)
            .map(|side| cell.step(side).step(side.clockwise()))
            .filter(|&corner| self.roads.get(corner));
        match (corners.next(), corners.next()) {
            (None, _) => true,
            (Some(corner), None) if self.roads.sides(corner).count_ones() == 2 && !beside_areas.get(corner) => {
                self.roads.set(corner, false);
                true
            }
            _ => false,
        }
    }
}
