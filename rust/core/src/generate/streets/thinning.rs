//! Takes streets out of a connected network, or shortens them to dead ends, and keeps it connected.

use super::blocks::{Blocks, Candidate, for_each_band};
use super::junctions::{Course, Junctions};
use super::tracing::{End, Tracer};
use super::{Purpose, StreetSettings};
use crate::grid::rng::Stream;
use crate::grid::{BitGrid, Point, Regions, Side};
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

struct Progress {
    tracer: Tracer,
    blocks: Blocks,
    junctions: Junctions,
    course: Course,
    surplus: i64,
    stream: Stream,
}

/// Which cells of a street to take out, and what that leaves.
struct Change {
    cells: Range<usize>,
    junctions: Junctions,
    leaves_bend: bool,
}

impl Thinning<'_> {
    /// Takes out about `surplus` cells, or as many as can go.
    pub fn run(&self, roads: &mut BitGrid, surplus: i64) {
        if surplus <= 0 {
            return;
        }
        let (regions, stretches, east_west) = self.survey(roads);
        let blocks = Blocks::new(&regions, roads);
        let mut progress = Progress {
            tracer: Tracer::new(&std::mem::take(roads), self.fixed),
            blocks,
            junctions: self.junctions,
            course: Course::new(self.settings, self.junctions, surplus),
            surplus,
            stream: Purpose::Thinning.key(self.seed).at(self.origin).stream(),
        };
        // The last few cells are not worth a search of the whole map.
        let negligible = 1 + surplus / 128;
        let mut sweep = |cells: &BitGrid, pass: &Pass| {
            if progress.surplus > negligible {
                for_each_band(&regions, cells, &east_west, |band, left| progress.thin_band(band, left, pass));
            }
        };
        if let Some(unwanted) = self.unwanted {
            sweep(&stretches.and(unwanted), &CAREFUL_PASSES[CAREFUL_PASSES.len() - 1]);
        }
        let local = stretches.without(self.main_roads);
        CAREFUL_PASSES.iter().for_each(|pass| sweep(&local, pass));
        drop(local);
        // Taking one street out can leave another dangling, which the next sweep finds.
        (0..3).for_each(|_| sweep(&stretches, &LAST_PASS));
        *roads = progress.tracer.roads();
    }

    /// The blocks, one cell of each straight stretch of street (its northern or western end), and the cells
    /// of the stretches that run east and west.
    fn survey(&self, roads: &BitGrid) -> (Regions, BitGrid, BitGrid) {
        let free = self.city.without(roads);
        let north_south =
            roads.map_around(|at| at.centre & at.north & at.south).and(&free.map_around(|at| at.east & at.west));
        let east_west =
            roads.map_around(|at| at.centre & at.east & at.west).and(&free.map_around(|at| at.north & at.south));
        let stretches =
            north_south.or(&east_west).map_around(|at| at.centre & !at.north & !at.west).without(self.fixed);
        drop(north_south);
        (Regions::new(&free), stretches, east_west)
    }
}

impl Progress {
    /// Takes this band's part of the surplus, from candidates in random order so that no pattern shows.
    fn thin_band(&mut self, band: &mut [Candidate], left: usize, pass: &Pass) {
        let for_later_bands = self.surplus * (left - band.len()) as i64 / left as i64;
        for index in 0..band.len() {
            if self.surplus <= for_later_bands + 1 {
                return;
            }
            band.swap(index, index + self.stream.below((band.len() - index) as u32) as usize);
            self.consider(band[index], pass);
        }
    }

    #[inline]
    fn consider(&mut self, candidate: Candidate, pass: &Pass) {
        let neighbours = self.blocks.between(candidate.blocks);
        let is_last_pass = pass.largest_block == LAST_PASS.largest_block;
        if neighbours.merged_size > pass.largest_block || neighbours.are_one_block() && !is_last_pass {
            return;
        }
        let cell = Point::new(candidate.x.into(), candidate.y.into());
        let along = if candidate.is_level { Side::East } else { Side::South };
        let Some([first, last]) = self.tracer.trace(cell, along) else { return };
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
        self.tracer.take_out(cells);
    }

    /// Of taking out the whole street, a gap at either end or one in the middle, what keeps best on course.
    #[inline]
    fn best_change(&self, [first, last]: [End; 2], may_shorten: bool) -> Change {
        let length = self.tracer.street_length();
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
}
