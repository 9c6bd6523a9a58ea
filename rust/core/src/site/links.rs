//! The shortest paths that join separate parts of a map into one: waves spread from all parts at once,
//! and where two meet that are not yet joined, there is a link.

use crate::bits::BitGrid;
use crate::grid::{Point, Side, Size};
use crate::union_find::UnionFind;
use crate::views::Regions;

/// Two neighbouring cells that waves from different parts have reached.
#[derive(Clone, Copy)]
struct Meeting {
    cells: [Point; 2],
    shores: [Point; 2],
    parts: [u32; 2],
    /// Steps from shore to shore.
    length: u32,
}

struct Search<'a> {
    parts: &'a Regions,
    allowed: &'a BitGrid,
    size: Size,
    /// The cells where waves began, and their parts.
    shores: Vec<(Point, u32)>,
    /// Per cell: 0 if unreached, otherwise its wave's number from 1, times 4, plus the side it came from.
    reached: Vec<u32>,
}

/// Finds paths over `allowed` cells that join the `parts`, shortest first, and adds them to `links` with
/// the cell they touch at each end. No wave spreads from the `resting` part, which saves flooding a
/// whole city to find one stray road. Returns whether all parts were joined.
pub fn link(parts: &Regions, allowed: &BitGrid, resting: Option<u32>, links: &mut BitGrid) -> bool {
    let mut apart = parts.count().saturating_sub(1);
    if apart == 0 {
        return true;
    }
    let size = allowed.size();
    let mut search = Search { parts, allowed, size, shores: Vec::new(), reached: vec![0; size.area()] };
    let spreading = if resting.is_some() { &parts.select(|part| Some(part) != resting) } else { parts.cells() };
    let mut front: Vec<Point> = spreading.and(&allowed.grown_by_sides()).cells().collect();
    front.iter().for_each(|&shore| search.begin_at(shore));

    let mut joined = UnionFind::new(parts.count() as usize);
    let (mut meetings, mut next_front) = (Vec::new(), Vec::new());
    let mut distance = 0;
    while apart > 0 && !front.is_empty() {
        for &cell in &front {
            search.spread(cell, distance, &mut next_front, &mut meetings);
        }
        meetings.retain(|meeting| joined.find(meeting.parts[0]) != joined.find(meeting.parts[1]));
        meetings.sort_by_key(|meeting| meeting.length);
        for equally_long in meetings.chunk_by(|a, b| a.length == b.length) {
            for must_be_straight in [true, false] {
                for meeting in equally_long {
                    if joined.find(meeting.parts[0]) == joined.find(meeting.parts[1]) {
                        continue;
                    }
                    let path =
                        if must_be_straight { search.straight_path(meeting) } else { Some(search.bent_path(meeting)) };
                    if let Some(path) = path {
                        joined.join(meeting.parts[0], meeting.parts[1]);
                        path.into_iter().for_each(|cell| links.set(cell, true));
                        apart -= 1;
                    }
                }
            }
        }
        meetings.clear();
        front.clear();
        std::mem::swap(&mut front, &mut next_front);
        distance += 1;
    }
    apart == 0
}

impl Search<'_> {
    fn begin_at(&mut self, shore: Point) {
        self.shores.extend(self.parts.at(shore).map(|part| (shore, part)));
        self.reached[self.size.index(shore)] = self.shores.len() as u32 * 4;
    }

    #[inline]
    fn spread(&mut self, cell: Point, distance: u32, next_front: &mut Vec<Point>, meetings: &mut Vec<Meeting>) {
        let wave = self.reached[self.size.index(cell)] / 4;
        let (shore, part) = self.shores[wave as usize - 1];
        for side in Side::ALL {
            let next = cell.step(side);
            if !self.size.contains(next) {
                continue;
            }
            let index = self.size.index(next);
            if self.reached[index] == 0 {
                if self.allowed.get(next) {
                    self.reached[index] = wave * 4 + side.opposite() as u32;
                    next_front.push(next);
                    continue;
                } else if self.parts.cells().get(next) {
                    self.begin_at(next);
                } else {
                    continue;
                }
            }
            let (other_shore, other_part) = self.shores[self.reached[index] as usize / 4 - 1];
            if other_part != part {
                // The other wave took as many steps as this one or one more, and the grid's parity tells which.
                let is_further = (next.manhattan_distance(other_shore) ^ distance) & 1;
                let other_distance = if next == other_shore { 0 } else { distance + is_further };
                let length = distance + 1 + other_distance;
                meetings.push(Meeting {
                    cells: [cell, next],
                    shores: [shore, other_shore],
                    parts: [part, other_part],
                    length,
                });
            }
        }
    }

    fn straight_path(&self, meeting: &Meeting) -> Option<Vec<Point>> {
        let starts = [(meeting.shores[0], meeting.parts[1]), (meeting.shores[1], meeting.parts[0])];
        starts.into_iter().flat_map(|start| Side::ALL.map(|side| (start, side))).find_map(
            |((from, other_part), side)| {
                let (step, length) = (side.offset(), meeting.length as i32);
                let to = from + Point::new(step.x * length, step.y * length);
                (self.parts.at(to) == Some(other_part)).then(|| self.path_with_one_bend(from, to)).flatten()
            },
        )
    }

    fn bent_path(&self, meeting: &Meeting) -> Vec<Point> {
        let [a, b] = meeting.shores;
        let way_back = |cell: Point| {
            std::iter::successors(Some(cell), |&cell| {
                self.allowed.get(cell).then(|| cell.step(Side::ALL[self.reached[self.size.index(cell)] as usize % 4]))
            })
        };
        let simple = self.path_with_one_bend(a, b).or_else(|| self.path_with_one_bend(b, a));
        simple.unwrap_or_else(|| meeting.cells.into_iter().flat_map(way_back).collect())
    }

    /// First along x, then along y, if nothing is in the way.
    fn path_with_one_bend(&self, from: Point, to: Point) -> Option<Vec<Point>> {
        let mut path = vec![from];
        let mut cell = from;
        while cell != to {
            cell = cell
                + if cell.x != to.x {
                    Point::new((to.x - cell.x).signum(), 0)
                } else {
                    Point::new(0, (to.y - cell.y).signum())
                };
            if cell != to && !self.allowed.get(cell) {
                return None;
            }
            path.push(cell);
        }
        Some(path)
    }
}
