//! Follows a street from junction to junction, on a framed copy of the roads where a step is one addition.

use crate::grid::{BitGrid, Point, Side};
use std::ops::Range;

const NORTH_SOUTH: u8 = 5;
const EAST_WEST: u8 = 10;

/// The junction or dead end at which a street stops.
#[derive(Clone, Copy)]
pub struct End {
    /// Where it has roads, the street itself included.
    pub sides: u8,
    /// Where it has other roads.
    onward: u8,
}

impl End {
    pub fn is_dead(self) -> bool {
        self.onward == 0
    }

    pub fn becomes_bend(self) -> bool {
        matches!(self.onward, 3 | 6 | 9 | 12)
    }
}

pub struct Tracer {
    roads: BitGrid,
    fixed: BitGrid,
    /// What to add to a cell's position to step to each side.
    steps: [usize; 4],
    /// The positions of the last street traced, from one end to the other.
    street: Vec<usize>,
}

impl Tracer {
    pub fn new(roads: &BitGrid, fixed: &BitGrid) -> Self {
        let framed = roads.size().rect().grow(1);
        let roads = roads.cropped(framed);
        let row = roads.position(Point::new(0, 1));
        Self {
            roads,
            fixed: fixed.cropped(framed),
            steps: [row.wrapping_neg(), 1, row, usize::MAX],
            street: Vec::new(),
        }
    }

    pub fn roads(&self) -> BitGrid {
        self.roads.cropped(self.roads.size().rect().grow(-1))
    }

    pub fn street_length(&self) -> usize {
        self.street.len()
    }

    /// Takes out some cells of the last street traced.
    #[inline]
    pub fn take_out(&mut self, cells: Range<usize>) {
        self.street[cells].iter().for_each(|&position| self.roads.clear_at(position));
    }

    /// Traces the street that runs `along` through `cell`. `None` if it is gone, holds a fixed cell, or is
    /// a noose, whose removal would leave a dead end that nobody asked for.
    #[inline]
    pub fn trace(&mut self, cell: Point, along: Side) -> Option<[End; 2]> {
        let start = self.roads.position(cell + Point::new(1, 1));
        if self.roads.bit_at(start) == 0 {
            return None;
        }
        self.street.clear();
        let (first_position, first) = self.follow(start, along.opposite())?;
        self.street.reverse();
        self.street.push(start);
        let (last_position, last) = self.follow(start, along)?;
        (first_position != last_position).then_some([first, last])
    }

    /// Appends the cells after `start` up to the next junction, or to a dead end and that included.
    #[inline(always)]
    fn follow(&mut self, start: usize, mut heading: Side) -> Option<(usize, End)> {
        let mut position = start.wrapping_add(self.steps[heading as usize]);
        if self.roads.bit_at(position) == 0 {
            return Some((start, End { sides: heading.opposite().bit(), onward: 0 }));
        }
        loop {
            let road = |side: Side| self.roads.bit_at(position.wrapping_add(self.steps[side as usize])) << side as u8;
            let sides = road(Side::North) | road(Side::East) | road(Side::South) | road(Side::West);
            let end = End { sides, onward: sides & !heading.opposite().bit() };
            if end.onward & end.onward.wrapping_sub(1) != 0 {
                return Some((position, end));
            }
            if position == start || self.fixed.bit_at(position) != 0 {
                return None;
            }
            self.street.push(position);
            if !matches!(sides, NORTH_SOUTH | EAST_WEST) {
                let Some(turn) = Side::first_in(end.onward) else { return Some((position, end)) };
                heading = turn;
            }
            position = position.wrapping_add(self.steps[heading as usize]);
        }
    }
}
