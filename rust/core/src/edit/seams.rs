//! Fits new streets into an area, and joins them to the roads that stay.
//!
//! The new streets are cut back from the area's edge. Streets of either side then run straight on until they meet a
//! road, loose ends are trimmed, and what is still apart is linked by the shortest ways. No step paves a 2×2 square.
//! An area too narrow for that keeps as much of its old roads as joins their ends, which needs no new cell at all.

use super::links::{AnyWay, Rules, link};
use super::network;
use crate::grid::{BitGrid, Point, Rect, Regions, Side, cells};

/// New streets keep this far from the edge, which is the thinnest block that they leave along it.
const MARGIN: i32 = 2;
/// Anything wider is open space and not the end of a street.
const WIDEST_STREET: i32 = 3;
/// A part with fewer cells is not worth a road of its own to reach it.
const SMALLEST_PART: u32 = 6;

pub struct Seams<'a> {
    pub old: &'a BitGrid,
    /// The old roads outside `free` that are barricaded.
    pub closed: &'a BitGrid,
    /// The cells that may change.
    pub free: &'a BitGrid,
    pub fresh: &'a BitGrid,
    pub allows_squares: bool,
    pub keeps_strays: bool,
}

#[derive(Clone, Copy)]
struct End {
    /// The last cell of a street, and the direction in which it would go on.
    cell: Point,
    side: Side,
    /// Whether the street is wider than this cell, to its left and to its right.
    has_twin: [bool; 2],
}

fn flanks(side: Side) -> [Side; 2] {
    [side.clockwise().opposite(), side.clockwise()]
}

struct Paver<'a> {
    roads: BitGrid,
    free: &'a BitGrid,
    allows_squares: bool,
}

impl Seams<'_> {
    /// The roads of the whole map. Those that stay are connected, past no barricade, wherever they were before.
    pub fn join(&self) -> BitGrid {
        let (old_open, fixed) = (self.old.without(self.closed), self.old.without(self.free));
        let roads = self.fit(&fixed);
        let (before, after) = (Regions::new(&old_open), Regions::new(&roads.without(self.closed)));
        if network::parted(&before, &after, &fixed.and(&self.free.grown_by_sides())).is_none() {
            return roads;
        }
        let mut skeleton = fixed.without(self.closed);
        link(&mut skeleton, &self.old.and(self.free), self.window(), &mut AnyWay);
        self.fit(&skeleton.or(self.closed))
    }

    fn window(&self) -> Rect {
        cells::window(self.free, 1)
    }

    /// Adds new streets to the `fixed` roads, and takes none of those away.
    fn fit(&self, fixed: &BitGrid) -> BitGrid {
        let free = &self.free.without(fixed);
        let inner = (0..MARGIN).fold(free.inverted(), |edge, _| edge.grown()).inverted();
        // Open space has no ends that could run on, so it reaches to the edge.
        let inner = if self.allows_squares { inner.or(&open_space(self.fresh).and(free)) } else { inner };
        let kept = self.fresh.and(&inner);
        let mut paver = Paver { roads: fixed.or(&kept), free, allows_squares: self.allows_squares };
        let fresh_ends = ends(&kept, &self.fresh.without(&inner));
        let old_ends = ends(&fixed.without(self.closed), &self.old.and(free));
        for &end in &fresh_ends {
            paver.run_on(end, MARGIN, false);
        }
        let waiting: Vec<_> = old_ends.into_iter().filter(|&end| !paver.run_on(end, i32::MAX, false)).collect();
        fresh_ends.into_iter().for_each(|end| paver.trim(end));
        for end in waiting {
            paver.run_on(end, i32::MAX, true);
        }

        let parts = Regions::new(&paver.roads);
        let (areas, anchored) = (parts.areas(), anchored(&parts, fixed, free));
        paver.roads = parts.select(|part| anchored[part as usize] || areas[part as usize] >= SMALLEST_PART);
        // A way past a barricade's side would open it.
        let allowed = free.without(&self.closed.grown_by_sides());
        link(&mut paver.roads.without(self.closed), &allowed, self.window(), &mut paver);
        if self.keeps_strays { paver.roads } else { without_strays(&paver.roads, self.closed, fixed, free) }
    }
}

/// The cells of `roads` that lie in a square wider than any street.
fn open_space(roads: &BitGrid) -> BitGrid {
    let squares = roads.shrunk().map_around(|at| at.centre & at.east & at.south & at.south_east);
    squares.map_around(|at| at.centre | at.west | at.north | at.north_west).grown()
}

/// Where `streets` go on into `beyond`. The edge of an open space, or of a road that is cut lengthwise, is no end.
fn ends(streets: &BitGrid, beyond: &BitGrid) -> Vec<End> {
    let touching = streets.and(&beyond.grown_by_sides());
    let all = touching.cells().flat_map(|cell| Side::ALL.map(|side| (cell, side)));
    let end = |(cell, side): (Point, Side)| {
        let goes_on = |cell: &Point| streets.get(*cell) && beyond.get(cell.step(side));
        let [left, right] = flanks(side).map(|flank| {
            let row = std::iter::successors(Some(cell), |cell| Some(cell.step(flank)));
            row.take(WIDEST_STREET as usize + 1).take_while(goes_on).count() as i32
        });
        (left > 0 && left + right - 1 <= WIDEST_STREET).then_some(End { cell, side, has_twin: [left > 1, right > 1] })
    };
    all.filter_map(end).collect()
}

/// For each part, whether it has a cell that is not `free`.
fn anchored(parts: &Regions, fixed: &BitGrid, free: &BitGrid) -> Vec<bool> {
    let mut anchored = vec![false; parts.count() as usize];
    let run_starts = fixed.without(free).map_around(|at| at.centre & !at.west & !at.north);
    run_starts.cells().filter_map(|cell| parts.at(cell)).for_each(|part| anchored[part as usize] = true);
    anchored
}

/// Drops the new streets from which no old one can be reached. If no old one is left, the largest part stays.
fn without_strays(roads: &BitGrid, closed: &BitGrid, fixed: &BitGrid, free: &BitGrid) -> BitGrid {
    let parts = Regions::new(&roads.without(closed));
    let anchored = anchored(&parts, &fixed.without(closed), free);
    let largest = (0..).zip(parts.areas()).max_by_key(|&(_, area)| area).map(|(part, _)| part).filter(|_| !fixed.any());
    parts.select(|part| anchored[part as usize] || Some(part) == largest).or(closed)
}

impl Paver<'_> {
    /// Lengthens a street by up to `most` cells so that it meets a road, and says whether it now does. Only if it
    /// `may_jog` does a road at its side count.
    fn run_on(&mut self, End { cell: from, side, has_twin }: End, most: i32, may_jog: bool) -> bool {
        let (mut way, mut cell) = (Vec::new(), from.step(side));
        while !self.roads.get(cell) {
            if !self.free.get(cell) || way.len() >= most as usize {
                return false;
            }
            way.push(cell);
            let mut beside = flanks(side).into_iter().zip(has_twin);
            let is_flanked =
                beside.any(|(flank, twin)| !(twin && self.allows_squares) && self.roads.get(cell.step(flank)));
            cell = cell.step(side);
            if is_flanked && !self.roads.get(cell) {
                return may_jog && self.accepts(&way);
            }
        }
        self.accepts(&way)
    }

    /// Shortens a street that ends loose, back to its last junction.
    fn trim(&mut self, End { mut cell, side, .. }: End) {
        let ([left, right], back) = (flanks(side), side.opposite());
        // A wide street goes row by row.
        while self.allows_squares && self.roads.get(cell) {
            let run = |to: Side| {
                let cells = std::iter::successors(Some(cell), move |it| Some(it.step(to)));
                cells.take_while(|&it| self.roads.get(it)).take(WIDEST_STREET as usize + 1)
            };
            let row: Vec<_> = run(left).skip(1).chain(run(right)).collect();
            let is_loose =
                |&it: &Point| self.free.get(it) && !self.roads.get(it.step(side)) && self.roads.get(it.step(back));
            if row.len() > WIDEST_STREET as usize || !row.iter().all(is_loose) {
                break;
            }
            row.into_iter().for_each(|it| self.roads.set(it, false));
            cell = cell.step(back);
        }
        while self.free.get(cell) && self.roads.get(cell) && self.roads.sides(cell).count_ones() <= 1 {
            self.roads.set(cell, false);
            let Some(onward) = Side::first_in(self.roads.sides(cell)) else { break };
            cell = cell.step(onward);
        }
    }

    /// Whether road on this cell is, or would be, part of a 2×2 square.
    fn completes_square(&self, cell: Point) -> bool {
        Side::ALL.into_iter().any(|side| {
            let (one, next) = (cell.step(side), side.clockwise());
            self.roads.get(one) && self.roads.get(one.step(next)) && self.roads.get(cell.step(next))
        })
    }
}

impl Rules for Paver<'_> {
    fn is_open(&self, cell: Point) -> bool {
        self.allows_squares || !self.completes_square(cell)
    }

    /// Paves the way, unless that makes a square.
    fn accepts(&mut self, way: &[Point]) -> bool {
        way.iter().for_each(|&cell| self.roads.set(cell, true));
        let is_sound = way.iter().all(|&cell| self.is_open(cell));
        way.iter().for_each(|&cell| self.roads.set(cell, is_sound));
        is_sound
    }
}
