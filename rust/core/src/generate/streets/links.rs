//! The shortest paths that join separate parts of a map into one: waves spread from all parts at once,
//! and where two meet that are not yet joined, there is a link.

use crate::grid::{BitGrid, Point, Regions, Side, UnionFind};

// A cell's mark. The low two bits are the side from which the wave came.
const UNREACHED: u32 = 0;
const ODD_DISTANCE: u32 = 4;
const SHORE: u32 = 8;
/// Above the flags stands the part whose wave it is, counted from 1.
const PART_SHIFT: u32 = 4;

const FRAME: Point = Point::new(1, 1);

/// Two neighbouring cells that waves from different parts have reached.
#[derive(Clone, Copy)]
struct Meeting {
    cells: [u32; 2],
    parts: [u32; 2],
    /// Steps from shore to shore.
    length: u32,
}

/// Its grids have a frame of one cell, so that neighbours need no bounds of their own.
struct Search {
    allowed: BitGrid,
    /// The resting part's label and cells.
    resting: Option<(u32, BitGrid)>,
    /// By a cell's position in the grids.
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
    let spreading = if resting.is_some() { &parts.select(|part| Some(part) != resting) } else { parts.cells() };
    let mut search = Search::new(allowed, resting.map(|part| (part + 1, parts.cells().without(spreading))));
    let mut front = Vec::new();
    spreading.and(&allowed.grown_by_sides()).cells().for_each(|shore| {
        let position = search.position(shore);
        search.marks[position as usize] = parts.at(shore).map_or(0, |part| part + 1) << PART_SHIFT | SHORE;
        front.push(position);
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

impl Search {
    fn new(allowed: &BitGrid, resting: Option<(u32, BitGrid)>) -> Self {
        let framed = allowed.size().rect().grow(1);
        let allowed = allowed.cropped(framed);
        let marks = vec![UNREACHED; allowed.position(Point::new(0, framed.height))];
        Self {
            allowed,
            resting: resting.map(|(label, cells)| (label, cells.cropped(framed))),
            marks,
            meetings: Vec::new(),
        }
    }

    fn position(&self, cell: Point) -> u32 {
        self.allowed.position(cell + FRAME) as u32
    }

    fn stride(&self) -> u32 {
        self.allowed.position(Point::new(0, 1)) as u32
    }

    /// The resting part is large and seldom touched, so its shore is marked here and not beforehand.
    #[inline]
    fn mark_at(&self, position: u32) -> u32 {
        match (self.marks[position as usize], &self.resting) {
            (UNREACHED, Some((label, cells))) if cells.bit_at(position as usize) != 0 => label << PART_SHIFT | SHORE,
            (mark, _) => mark,
        }
    }

    /// Moves every wave on by one step from `front`, whose cells are `distance` from their shores.
    fn spread(&mut self, front: &[u32], distance: u32, next_front: &mut Vec<u32>) {
        next_front.clear();
        let next_parity = if distance.is_multiple_of(2) { ODD_DISTANCE } else { 0 };
        let stride = self.stride();
        for &cell in front {
            let label = self.marks[cell as usize] >> PART_SHIFT;
            let neighbours = [
                (cell - stride, Side::South),
                (cell + 1, Side::West),
                (cell + stride, Side::North),
                (cell - 1, Side::East),
            ];
            for (next, back) in neighbours {
                let mark = self.mark_at(next);
                if mark == UNREACHED {
                    if self.allowed.bit_at(next as usize) != 0 {
                        self.marks[next as usize] = label << PART_SHIFT | next_parity | back as u32;
                        next_front.push(next);
                    }
                } else if mark >> PART_SHIFT != label {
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
            let mark = self.mark_at(self.position(cell));
            (mark & SHORE == 0).then(|| cell.step(Side::ALL[mark as usize % 4]))
        };
        let start = Point::new((cell % self.stride()) as i32, (cell / self.stride()) as i32) - FRAME;
        std::iter::successors(Some(start), previous).collect()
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
                let arrives = self.allowed.size().contains(to + FRAME)
                    && self.mark_at(self.position(to)) == (other_part + 1) << PART_SHIFT | SHORE;
                arrives.then(|| self.with_one_bend(from, to)).flatten()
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
            if cell != to && !self.allowed.get(cell + FRAME) {
                return None;
            }
            path.push(cell);
        }
        Some(path)
    }
}
