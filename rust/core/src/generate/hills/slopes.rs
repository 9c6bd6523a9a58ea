//! Limits on how much the ground may rise from one corner to the next, and heights that keep to them.
//!
//! If two sets of heights keep to the limits, so do their minimum, their maximum and their mean, rounded down. Every
//! guarantee of the hills rests on that.

use crate::grid::{BitGrid, Size};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hint::select_unpredictable;

/// Stands for a corner that sets no limit. Far from every height, and from overflowing.
pub const FAR: i32 = 1 << 29;

/// A limit for each side of each cell. It is one of two values, since a side is marked or not.
pub struct Slopes {
    size: Size,
    /// For each corner, 1 if the side that leads east is marked.
    east: Vec<u8>,
    south: Vec<u8>,
    marked: i32,
    other: i32,
}

/// The heights between which each corner must lie.
pub struct Bounds {
    pub low: Vec<i32>,
    pub high: Vec<i32>,
}

/// 1 for each set cell, and 0 for the others.
pub fn flags(grid: &BitGrid) -> Vec<u8> {
    let mut bytes = vec![0; grid.size().area()];
    grid.add_to_bytes(&mut bytes, 1);
    bytes
}

/// `marked` if the flag is 1, and `other` if it is 0. Without a branch, a loop does several at once.
#[inline(always)]
pub fn pick(flag: u8, marked: i32, other: i32) -> i32 {
    other ^ (-i32::from(flag) & (marked ^ other))
}

impl Bounds {
    /// Holds the corners whose flag is set at their `heights`, and leaves the others free.
    pub fn pinning(heights: &[i32], pinned: &[u8]) -> Self {
        let with = |free| heights.iter().zip(pinned).map(|(&at, &flag)| pick(flag, at, free)).collect();
        Self { low: with(-FAR), high: with(FAR) }
    }

    /// Moves each height within its bounds. Where these contradict each other, it takes their mean.
    pub fn confine(&self, heights: &mut [i32]) {
        for (height, (&low, &high)) in heights.iter_mut().zip(self.low.iter().zip(&self.high)) {
            *height = ((*height).max(low).min(high) + (*height).min(high).max(low)) >> 1;
        }
    }

    pub fn hold(&self, heights: &[i32]) -> bool {
        let rooms = heights.iter().zip(&self.low).zip(&self.high).map(|((at, low), high)| (at - low) | (high - at));
        rooms.fold(0, |signs, room| signs | room) >= 0
    }

    pub fn into_middle(mut self) -> Vec<i32> {
        self.low.iter_mut().zip(&self.high).for_each(|(low, high)| *low = (*low + high) >> 1);
        self.low
    }
}

impl Slopes {
    pub fn new([east, south]: &[BitGrid; 2], marked: i32, other: i32) -> Self {
        Self { size: east.size(), east: flags(east), south: flags(south), marked, other }
    }

    pub fn even(size: Size, limit: i32) -> Self {
        Self { size, east: vec![0; size.area()], south: vec![0; size.area()], marked: limit, other: limit }
    }

    /// Whether `heights` keep to all the limits.
    pub fn allow(&self, heights: &[i32]) -> bool {
        let width = self.size.width as usize;
        let allow_between = |ones: &[i32], others: &[i32], flags: &[u8]| {
            let rooms =
                ones.iter().zip(others).zip(flags).map(|((one, other), &flag)| self.limit(flag) - (one - other).abs());
            rooms.fold(0, |signs, room| signs | room) >= 0
        };
        heights.chunks(width).zip(self.east.chunks(width)).all(|(row, flags)| allow_between(row, &row[1..], flags))
            && allow_between(heights, &heights[width..], &self.south)
    }

    /// Gives every corner the bounds that follow from those of all the others.
    pub fn spread(&self, mut bounds: Bounds) -> Bounds {
        self.cut(&mut bounds.high);
        bounds.low.iter_mut().for_each(|low| *low = -*low);
        self.cut(&mut bounds.low);
        bounds.low.iter_mut().for_each(|low| *low = -*low);
        bounds
    }

    /// Lowers `heights` as little as the limits allow.
    ///
    /// This finds shortest paths. A sweep to the south and one to the north find nearly all of them.
    pub fn cut(&self, heights: &mut [i32]) {
        let (width, rows) = (self.size.width as usize, self.size.height as usize);
        let mut scratch = vec![0; width];
        self.cut_row(&mut heights[..width], 0, &mut scratch);
        for row in 1..rows {
            let (north, south) = heights[(row - 1) * width..][..2 * width].split_at_mut(width);
            self.lower(south, north, row - 1);
            self.cut_row(south, row, &mut scratch);
        }
        let mut unsettled = BinaryHeap::new();
        for row in (0..rows - 1).rev() {
            let (north, south) = heights[row * width..][..2 * width].split_at_mut(width);
            if self.lower(north, south, row) {
                self.cut_row(north, row, &mut scratch);
                let rooms = north.iter().zip(&*south).zip(&self.south[row * width..]);
                let rooms = rooms.map(|((&north, &south), &flag)| north + self.limit(flag) - south);
                if rooms.clone().fold(0, |signs, room| signs | room) < 0 {
                    let too_steep = rooms.enumerate().filter(|&(_, room)| room < 0);
                    unsettled.extend(too_steep.map(|(x, _)| Reverse((north[x], row * width + x))));
                }
            }
        }
        self.settle(heights, unsettled);
    }

    #[inline]
    fn limit(&self, flag: u8) -> i32 {
        pick(flag, self.marked, self.other)
    }

    /// Lowers a row for the sake of the one beside it, and returns whether that changed it. `north` is the number
    /// of the northern one.
    fn lower(&self, heights: &mut [i32], beside: &[i32], north: usize) -> bool {
        let mut change = 0;
        for ((height, &beside), &flag) in heights.iter_mut().zip(beside).zip(&self.south[north * beside.len()..]) {
            let lowered = (*height).min(beside + self.limit(flag));
            change |= lowered ^ *height;
            *height = lowered;
        }
        change != 0
    }

    /// Runs east and west at once, since each step has to wait for the one before it.
    fn cut_row(&self, heights: &mut [i32], row: usize, limits: &mut [i32]) {
        let (sides, limits) = (&self.east[row * heights.len()..], &mut limits[..heights.len()]);
        limits.iter_mut().zip(sides).for_each(|(limit, &flag)| *limit = self.limit(flag));
        // `min` would become a branch, which guesses wrong on every hill.
        let least = |one: i32, other: i32| select_unpredictable(one < other, one, other);
        let (mut eastward, mut westward) = (FAR, FAR);
        for (at, back) in (0..heights.len()).zip((0..heights.len()).rev()) {
            heights[at] = least(eastward, heights[at]);
            eastward = heights[at] + limits[at];
            westward = least(westward + limits[back], heights[back]);
            heights[back] = westward;
        }
    }

    /// Dijkstra's algorithm, from the corners that can still lower a neighbour.
    fn settle(&self, heights: &mut [i32], mut unsettled: BinaryHeap<Reverse<(i32, usize)>>) {
        let width = self.size.width as usize;
        while let Some(Reverse((height, at))) = unsettled.pop() {
            let neighbours = [
                (at % width + 1 < width).then(|| (at + 1, self.east[at])),
                (at % width > 0).then(|| (at - 1, self.east[at - 1])),
                (at + width < heights.len()).then(|| (at + width, self.south[at])),
                (at >= width).then(|| (at - width, self.south[at - width])),
            ];
            for (next, flag) in neighbours.into_iter().flatten() {
                if height + self.limit(flag) < heights[next] {
                    heights[next] = height + self.limit(flag);
                    unsettled.push(Reverse((heights[next], next)));
                }
            }
        }
    }
}
