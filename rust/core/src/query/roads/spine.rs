//! A line one cell wide through every road, as straight as the road is.
//!
//! A run is a row's or a column's whole stretch of road. The spine begins as the runs that no run beside them covers.
//! Every run is covered, step by step, by such a run, and the two that cover a cell's row and its column cross each
//! other. So roads that are connected have a spine that is connected. Runs that lie side by side are then thinned to
//! one, which takes only cells that part nothing.

use super::gates::Gate;
use crate::grid::position::is_level;
use crate::grid::{Around, BitGrid, MAX_SIDE, Point, Rect, Side, Size};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

/// A spur of at most this many cells inside a wide road only crosses that road, and is no dead end.
const LONGEST_SPUR: usize = 3;

/// `wide` has the open cells that lie in a 2×2 square. Without any, the spine is the roads themselves.
pub(super) fn find_spine(open: &BitGrid, wide: &BitGrid, diagonals: Option<&BitGrid>, gates: &[Gate]) -> BitGrid {
    if !wide.any() {
        return open.clone();
    }
    let size = open.size();
    let (mut spine, mut ranks, mut fixed) = (BitGrid::new(size), vec![0u16; size.area()], BitGrid::new(size));
    let mut add = |run: Rect, bonus: i32| {
        spine.fill(run, true);
        let rank = (run.area() as i32 + bonus) as u16;
        run.cells().for_each(|cell| ranks[size.index(cell)] = ranks[size.index(cell)].max(rank));
    };
    uncovered_runs(open, |y, run| add(Rect::new(run.start, y, run.len() as i32, 1), 0));
    uncovered_runs(&transposed(open), |x, run| add(Rect::new(x, run.start, 1, run.len() as i32), 0));
    for gate in gates {
        add(run_from(open, gate), MAX_SIDE);
        fixed.set(gate.cell, true);
    }
    // A wide road at 45° has no long runs. All of it is added, and thinned to the steps along its middle.
    if let Some(diagonals) = diagonals.map(|diagonals| diagonals.and(wide)) {
        for cell in diagonals.cells() {
            add(Rect::new(cell.x, cell.y, 1, 1), if diagonals.sides(cell) == 0b1111 { MAX_SIDE } else { 0 });
        }
    }
    thin(&mut spine, &fixed, |cell| (ranks[size.index(cell)], open.sides(cell).count_ones() as u8));
    remove_spurs(&mut spine, &wide.without(&fixed));
    spine
}

pub(super) fn in_a_square(at: Around) -> u64 {
    let upper = at.north & (at.east & at.north_east | at.west & at.north_west);
    let lower = at.south & (at.east & at.south_east | at.west & at.south_west);
    at.centre & (upper | lower)
}

/// Whether the cell's neighbours are one group without it, and removing it opens no hole.
fn is_spare(lines: &BitGrid, cell: Point) -> bool {
    let ends_a_group = |side: &Side| {
        let (ahead, turn) = (cell.step(*side), side.clockwise());
        lines.get(ahead) && !(lines.get(ahead.step(turn)) && lines.get(cell.step(turn)))
    };
    Side::ALL.into_iter().filter(ends_a_group).count() == 1
}

fn transposed(cells: &BitGrid) -> BitGrid {
    let mut result = BitGrid::new(Size::new(cells.size().height, cells.size().width));
    cells.cells().for_each(|cell| result.set(Point::new(cell.y, cell.x), true));
    result
}

/// Of equal runs in successive rows, the first stands for all.
fn uncovered_runs(open: &BitGrid, mut visit: impl FnMut(i32, Range<i32>)) {
    for y in 0..open.size().height {
        for run in open.runs(y).filter(|run| run.len() > 1) {
            let covers = |y: i32| open.count_in(Rect::new(run.start, y, run.len() as i32, 1)) == run.len();
            let is_longer = |y: i32| open.get(Point::new(run.start - 1, y)) || open.get(Point::new(run.end, y));
            if !covers(y - 1) && !(y + 1..).take_while(|&y| covers(y)).any(is_longer) {
                visit(y, run);
            }
        }
    }
}

/// The run that leads from a gate into the chunk.
fn run_from(open: &BitGrid, gate: &Gate) -> Rect {
    let mut end = gate.cell;
    while open.get(end.step(gate.side.opposite())) {
        end = end.step(gate.side.opposite());
    }
    let length = end.manhattan_distance(gate.cell) as i32 + 1;
    let (width, height) = if is_level(gate.side) { (length, 1) } else { (1, length) };
    Rect::new(end.x.min(gate.cell.x), end.y.min(gate.cell.y), width, height)
}

/// Takes cells out of 2×2 squares, those of the lowest rank first.
fn thin(spine: &mut BitGrid, fixed: &BitGrid, rank: impl Fn(Point) -> (u16, u8)) {
    let size = spine.size();
    let entry = |cell: Point| Reverse((rank(cell), size.index(cell) as u32));
    let mut waiting = spine.map_around(in_a_square).without(fixed);
    let mut queue: BinaryHeap<_> = waiting.cells().map(entry).collect();
    let is_in_a_square = |spine: &BitGrid, cell: Point| {
        Side::ALL.into_iter().any(|side| {
            let ahead = cell.step(side);
            spine.get(ahead) && spine.get(ahead.step(side.clockwise())) && spine.get(cell.step(side.clockwise()))
        })
    };
    while let Some(Reverse((_, index))) = queue.pop() {
        let cell = size.point(index as usize);
        waiting.set(cell, false);
        if is_in_a_square(spine, cell) && is_spare(spine, cell) {
            spine.set(cell, false);
            for near in Rect::new(cell.x - 1, cell.y - 1, 3, 3).cells() {
                if spine.get(near) && !waiting.get(near) && !fixed.get(near) {
                    waiting.set(near, true);
                    queue.push(entry(near));
                }
            }
        }
    }
}

fn remove_spurs(spine: &mut BitGrid, removable: &BitGrid) {
    let tips = spine.map_around(|at| at.centre & (at.north ^ at.east ^ at.south ^ at.west) & !at.three_or_more_sides());
    for tip in tips.and(removable).cells() {
        let sides = spine.sides(tip);
        let Some(side) = Side::first_in(sides).filter(|_| sides.count_ones() == 1) else { continue };
        let sideways = !(side.bit() | side.opposite().bit());
        let ahead = std::iter::successors(Some(tip), |cell| Some(cell.step(side)));
        let is_plain = |cell: &Point| spine.get(*cell) && removable.get(*cell) && spine.sides(*cell) & sideways == 0;
        let spur: Vec<Point> = ahead.take_while(is_plain).take(LONGEST_SPUR).collect();
        let root = spur.last().map(|last| last.step(side));
        if root.is_some_and(|root| spine.get(root) && spine.sides(root) & sideways != 0) {
            spur.into_iter().for_each(|cell| spine.set(cell, false));
        }
    }
}
