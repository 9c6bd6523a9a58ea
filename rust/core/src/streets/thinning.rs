//! Takes streets out of a connected network, or shortens them to dead ends, and keeps it connected.

use super::blocks::Blocks;
use super::junctions::{Course, Junctions};
use super::{Purpose, StreetSettings};
use crate::bits::BitGrid;
use crate::grid::{Point, Side};
use crate::rng::Stream;
use std::ops::Range;

/// What one pass over the streets may do. Later passes run only if the surplus is not yet gone.
struct Pass {
    /// The most blocks of the lattice that may merge into one.
    largest_block: u32,
    /// How likely a change is accepted that leaves a bend.
    bends: f32,
    steering: Steering,
}

#[derive(Clone, Copy, PartialEq)]
enum Steering {
    /// A change must not fall further behind the course.
    KeepPace,
    /// A change must be better than none.
    Approach,
    /// The share of road matters more than the ratios.
    None,
}

const CAREFUL_PASSES: [Pass; 4] = [
    Pass { largest_block: 3, bends: 0.8, steering: Steering::KeepPace },
    Pass { largest_block: 4, bends: 1.0, steering: Steering::Approach },
    Pass { largest_block: 6, bends: 1.0, steering: Steering::Approach },
    Pass { largest_block: 6, bends: 1.0, steering: Steering::None },
];
const LAST_PASS: Pass = Pass { largest_block: u32::MAX, bends: 1.0, steering: Steering::None };

const NORTH_SOUTH: u8 = 5;
const EAST_WEST: u8 = 10;

pub struct Thinning<'a> {
    pub seed: i64,
    /// Sets each chunk of a world apart.
    pub origin: Point,
    pub settings: &'a StreetSettings,
    /// Where there may be blocks.
    pub city: &'a BitGrid,
    /// Cells that stay as they are.
    pub fixed: &'a BitGrid,
    /// Roads that go last.
    pub main_roads: &'a BitGrid,
    /// Roads that go first.
    pub unwanted: Option<&'a BitGrid>,
    pub junctions: Junctions,
}

/// A cell in the middle of a straight piece of street.
#[derive(Clone, Copy)]
struct Candidate {
    x: u16,
    y: u16,
}

struct Progress<'a> {
    roads: &'a mut BitGrid,
    fixed: &'a BitGrid,
    blocks: Blocks,
    junctions: Junctions,
    course: Course,
    surplus: i64,
    stream: Stream,
    /// The cells of the street under consideration, from one end to the other.
    street: Vec<Point>,
}

/// Which cells of a street to take out, and what that leaves.
struct Change {
    cells: Range<usize>,
    junctions: Junctions,
    leaves_bend: bool,
}

/// The junction or dead end at which a street stops.
#[derive(Clone, Copy)]
struct End {
    sides: u8,
    /// The direction from here back into the street.
    inward: Side,
}

impl End {
    fn is_dead(self) -> bool {
        self.sides == self.inward.bit()
    }

    fn becomes_bend(self) -> bool {
        matches!(self.sides & !self.inward.bit(), 3 | 6 | 9 | 12)
    }
}

impl Thinning<'_> {
    /// Takes out about `surplus` cells, or as many as can go.
    pub fn run(&self, roads: &mut BitGrid, surplus: i64) {
        if surplus <= 0 {
            return;
        }
        // One cell of each straight piece: its northern or western end.
        let north_south = roads.map_around(|at| at.centre & at.north & at.south & !at.east & !at.west);
        let east_west = roads.map_around(|at| at.centre & at.east & at.west & !at.north & !at.south);
        let pieces = north_south.or(&east_west).map_around(|at| at.centre & !at.north & !at.west).without(self.fixed);
        let list = |cells: &BitGrid| {
            let mut candidates = Vec::new();
            cells.cells().for_each(|cell| candidates.push(Candidate { x: cell.x as u16, y: cell.y as u16 }));
            candidates
        };
        let mut progress = Progress {
            blocks: Blocks::new(&self.city.without(roads), roads),
            roads,
            fixed: self.fixed,
            junctions: self.junctions,
            course: Course::new(self.settings, self.junctions, surplus),
            surplus,
            stream: Purpose::Thinning.key(self.seed).at(self.origin).stream(),
            street: Vec::new(),
        };
        if let Some(unwanted) = self.unwanted {
            progress.sweep(&mut list(&pieces.and(unwanted)), &east_west, &CAREFUL_PASSES[CAREFUL_PASSES.len() - 1]);
        }
        let mut local = list(&pieces.without(self.main_roads));
        CAREFUL_PASSES.iter().for_each(|pass| progress.sweep(&mut local, &east_west, pass));
        if progress.surplus > 1 {
            let mut all = list(&pieces.and(progress.roads));
            // Taking one street out can leave another dangling, which the next sweep finds.
            (0..3).for_each(|_| progress.sweep(&mut all, &east_west, &LAST_PASS));
        }
    }
}

impl Progress<'_> {
    /// Visits the candidates in random order, so that stopping early leaves no pattern.
    fn sweep(&mut self, candidates: &mut [Candidate], east_west: &BitGrid, pass: &Pass) {
        for index in 0..candidates.len() {
            // The last few cells are not worth a search of the whole map.
            if self.surplus <= (candidates.len() / 512) as i64 + 1 {
                self.surplus = self.surplus.min(1);
                return;
            }
            candidates.swap(index, index + self.stream.below((candidates.len() - index) as u32) as usize);
            let cell = Point::new(candidates[index].x.into(), candidates[index].y.into());
            if self.roads.get(cell) {
                self.consider(cell, if east_west.get(cell) { Side::East } else { Side::South }, pass);
            }
        }
    }

    #[inline]
    fn consider(&mut self, cell: Point, along: Side, pass: &Pass) {
        let across = along.clockwise();
        let neighbours = self.blocks.between(cell.step(across), cell.step(across.opposite()));
        let is_last_pass = pass.largest_block == LAST_PASS.largest_block;
        if neighbours.merged_size > pass.largest_block || neighbours.are_one_block() && !is_last_pass {
            return;
        }
        let Some([first, last]) = self.trace(cell, along) else { return };
        let dangles = first.is_dead() != last.is_dead();
        let lies_on_loop = !neighbours.are_one_block() && !neighbours.both_open;
        if !dangles && !lies_on_loop {
            return;
        }

        let may_shorten = self.course.wants_dead_ends() && !dangles && !is_last_pass;
        let Change { cells, junctions, leaves_bend } = self.best_change([first, last], may_shorten);
        let surplus = self.surplus - cells.len() as i64;
        let before = self
            .course
            .deviation(self.junctions, if pass.steering == Steering::KeepPace { self.surplus } else { surplus });
        let strays = pass.steering != Steering::None
            && self.course.deviation(junctions, surplus) > before.max(self.course.tolerance);
        if surplus < -self.surplus || strays || leaves_bend && !self.stream.chance(pass.bends) {
            return;
        }
        self.surplus = surplus;
        self.junctions = junctions;
        self.blocks.merge(neighbours);
        self.street[cells].iter().for_each(|&cell| self.roads.set(cell, false));
    }

    /// Of taking out the whole street, a gap at either end or one in the middle, what keeps best on course.
    #[inline]
    fn best_change(&self, [first, last]: [End; 2], may_shorten: bool) -> Change {
        let length = self.street.len();
        let junctions = self.junctions.without_arm(first.sides).without_arm(last.sides);
        let mut best = Change { cells: 0..length, junctions, leaves_bend: first.becomes_bend() || last.becomes_bend() };
        if !may_shorten || length < 2 {
            return best;
        }
        let deviation =
            |change: &Change| self.course.deviation(change.junctions, self.surplus - change.cells.len() as i64);
        let mut offer = |cells, junctions: Junctions, leaves_bend| {
            let change = Change { cells, junctions: junctions.with_dead_end(), leaves_bend };
            if deviation(&change) < deviation(&best) {
                best = change;
            }
        };
        let gap = length / 2;
        offer(0..gap, self.junctions.without_arm(first.sides), first.becomes_bend());
        offer(length - gap..length, self.junctions.without_arm(last.sides), last.becomes_bend());
        if self.course.spares_crossroads() && length >= 3 {
            let stub = (length + 1) / 3;
            offer(stub..length - stub, self.junctions.with_dead_end(), false);
        }
        best
    }

    /// Fills `street` with the street through `cell`. `None` if it holds a fixed cell or is a noose,
    /// whose removal would leave a dead end that nobody asked for.
    #[inline]
    fn trace(&mut self, cell: Point, along: Side) -> Option<[End; 2]> {
        self.street.clear();
        let (first_cell, first) = self.follow(cell, along.opposite())?;
        self.street.reverse();
        self.street.push(cell);
        let (last_cell, last) = self.follow(cell, along)?;
        (first_cell != last_cell).then_some([first, last])
    }

    /// Appends the cells after `start` up to the next junction, or to a dead end and that included.
    #[inline]
    fn follow(&mut self, start: Point, mut heading: Side) -> Option<(Point, End)> {
        let mut cell = start.step(heading);
        if !self.roads.get(cell) {
            return Some((start, End { sides: heading.opposite().bit(), inward: heading.opposite() }));
        }
        loop {
            let end = End { sides: self.roads.sides(cell), inward: heading.opposite() };
            let onward = end.sides & !end.inward.bit();
            if onward & onward.wrapping_sub(1) != 0 {
                return Some((cell, end));
            }
            if cell == start || self.fixed.get(cell) {
                return None;
            }
            self.street.push(cell);
            if !matches!(end.sides, NORTH_SOUTH | EAST_WEST) {
                let Some(turn) = Side::first_in(onward) else { return Some((cell, end)) };
                heading = turn;
            }
            cell = cell.step(heading);
        }
    }
}
