//! The shortest paths that join separate parts of a map into one: waves spread from all parts at once,
//! and where two meet that are not yet joined, there is a link.

use crate::bits::BitGrid;
use crate::grid::{Point, Side, Size};
use crate::union_find::UnionFind;
use crate::views::Regions;

// A cell's mark. The low two bits are the side from which the wave came.
const UNREACHED: u32 = 0;
const BARRED: u32 = 1;
const ODD_DISTANCE: u32 = 4;
const SHORE: u32 = 8;
/// Above the flags stands the part whose wave it is, counted from 1.
const PART_SHIFT: u32 = 4;

/// Two neighbouring cells that waves from different parts have reached.
#[derive(Clone, Copy)]
struct Meeting {
    cells: [u32; 2],
    parts: [u32; 2],
    /// Steps from shore to shore.
    length: u32,
}

struct Search<'a> {
    parts: &'a Regions,
    allowed: &'a BitGrid,
    /// The map with a barred frame around it, so that neighbours need no bounds of their own.
    framed: Size,
    marks: Vec<u32>,
    meetings: Vec<Meeting>,
}

/// Finds paths over `allowed` cells that join the `parts`, shortest first, and adds them to `links` with
/// the cell they touch at each end. No wave spreads from the `resting` part, which saves flooding a
/// whole city to find one stray road. Returns whether all parts were joined.
pub fn link(parts: &Regions, allowed: &BitGrid, resting: Option<u32>, links: &mut BitGrid) -> bool {
    let mut apart = parts.count().saturating_sub(1);
    if apart == 0 {
        return true;
    }
    let mut search = Search::new(parts, allowed);
    let shores = parts.cells().and(&allowed.grown_by_sides());
    let mut front = Vec::new();
    parts.for_each_row(|y, labels| {
        for x in shores.columns_in(y) {
            let (cell, label) = (search.index(Point::new(x, y)), labels[x as usize]);
            search.marks[cell as usize] = label << PART_SHIFT | SHORE;
            if resting != Some(label - 1) {
                front.push(cell);
            }
        }
    });

    let mut joined = UnionFind::new(parts.count() as usize);
    let (mut next_front, mut distance) = (Vec::new(), 0);
    while apart > 0 && !front.is_empty() {
        search.spread(&front, distance, &mut next_front);
        let mut meetings = std::mem::take(&mut search.meetings);
        meetings.retain(|meeting| joined.find(meeting.parts[0]) != joined.find(meeting.parts[1]));
        meetings.sort_by_key(|meeting| meeting.length);
        for equally_long in meetings.chunk_by(|a, b| a.length == b.length) {
            let tries = [true, false]
                .into_iter()
                .flat_map(|straight| equally_long.iter().map(move |meeting| (straight, meeting)));
            for (must_be_straight, meeting) in tries {
                if joined.find(meeting.parts[0]) != joined.find(meeting.parts[1])
                    && let Some(path) = search.path(meeting, must_be_straight)
                {
                    joined.join(meeting.parts[0], meeting.parts[1]);
                    path.into_iter().for_each(|cell| links.set(cell, true));
                    apart -= 1;
                }
            }
        }
        std::mem::swap(&mut front, &mut next_front);
        distance += 1;
    }
    apart == 0
}

impl<'a> Search<'a> {
    fn new(parts: &'a Regions, allowed: &'a BitGrid) -> Self {
        // An odd number of cache lines a row keeps the cells of a column from evicting each other.
        let framed = Size::new((((allowed.size().width + 17) / 16) | 1) * 16, allowed.size().height + 2);
        let mut search = Self { parts, allowed, framed, marks: vec![BARRED; framed.area()], meetings: Vec::new() };
        for y in 0..allowed.size().height {
            for run in allowed.runs(y) {
                let first = search.index(Point::new(run.start, y)) as usize;
                search.marks[first..][..run.len()].fill(UNREACHED);
            }
        }
        search
    }

    fn index(&self, cell: Point) -> u32 {
        self.framed.index(cell + Point::new(1, 1)) as u32
    }

    /// Moves every wave on by one step from `front`, whose cells are `distance` from their shores.
    fn spread(&mut self, front: &[u32], distance: u32, next_front: &mut Vec<u32>) {
        next_front.clear();
        let next_parity = if distance.is_multiple_of(2) { ODD_DISTANCE } else { 0 };
        let (marks, stride) = (&mut self.marks[..], self.framed.width as u32);
        for &cell in front {
            let label = marks[cell as usize] >> PART_SHIFT;
            let neighbours = [
                (cell - stride, Side::South),
                (cell + 1, Side::West),
                (cell + stride, Side::North),
                (cell - 1, Side::East),
            ];
            for (next, back) in neighbours {
                let mark = marks[next as usize];
                if mark == UNREACHED {
                    marks[next as usize] = label << PART_SHIFT | next_parity | back as u32;
                    next_front.push(next);
                } else if mark >> PART_SHIFT != label && mark != BARRED {
                    // The other wave took as many steps as this one, or one more.
                    let further = u32::from(mark & ODD_DISTANCE == next_parity);
                    let length = distance + 1 + if mark & SHORE != 0 { 0 } else { distance + further };
                    self.meetings.push(Meeting {
                        cells: [cell, next],
                        parts: [label - 1, (mark >> PART_SHIFT) - 1],
                        length,
                    });
                }
            }
        }
    }

    /// The cells from one that a wave has reached back to its shore.
    fn way_back(&self, cell: u32) -> Vec<Point> {
        let previous = |&cell: &Point| {
            let mark = self.marks[self.index(cell) as usize];
            (mark & SHORE == 0).then(|| cell.step(Side::ALL[mark as usize % 4]))
        };
        std::iter::successors(Some(self.framed.point(cell as usize) - Point::new(1, 1)), previous).collect()
    }

    /// A path as long as the meeting's, with as few bends as can be had.
    fn path(&self, meeting: &Meeting, must_be_straight: bool) -> Option<Vec<Point>> {
        let ways = meeting.cells.map(|cell| self.way_back(cell));
        let (a, b) = (*ways[0].last()?, *ways[1].last()?);
        if !must_be_straight {
            return self.with_one_bend(a, b).or_else(|| self.with_one_bend(b, a)).or_else(|| Some(ways.concat()));
        }
        let starts = [(a, meeting.parts[1]), (b, meeting.parts[0])];
        starts.into_iter().flat_map(|start| Side::ALL.map(|side| (start, side))).find_map(
            |((from, other_part), side)| {
                let (step, length) = (side.offset(), meeting.length as i32);
                let to = from + Point::new(step.x * length, step.y * length);
                (self.parts.at(to) == Some(other_part)).then(|| self.with_one_bend(from, to)).flatten()
            },
        )
    }

    /// First along x, then along y, if nothing is in the way.
    fn with_one_bend(&self, from: Point, to: Point) -> Option<Vec<Point>> {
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
