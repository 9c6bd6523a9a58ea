//! Limits on how much the ground may rise from one corner to the next, and heights that keep to them.
//!
//! If two sets of heights keep to the limits, so do their minimum, their maximum and their mean, rounded down. Every
//! guarantee of the hills rests on that.

use crate::bits::BitGrid;
use crate::grid::Size;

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

impl Bounds {
    /// Holds the corners whose flag is set at their `heights`, and leaves the others free.
    pub fn pinning(heights: &[i32], pinned: &[u8]) -> Self {
        let with = |free| heights.iter().zip(pinned).map(|(&at, &flag)| if flag == 0 { free } else { at }).collect();
        Self { low: with(-FAR), high: with(FAR) }
    }

    /// Moves each height within its bounds. Where these contradict each other, it takes their mean.
    pub fn confine(&self, heights: &mut [i32]) {
        for (height, (&low, &high)) in heights.iter_mut().zip(self.low.iter().zip(&self.high)) {
            *height = ((*height).max(low).min(high) + (*height).min(high).max(low)) >> 1;
        }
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
    /// This finds shortest paths, by sweeping south and north in turn. A row hands on only what it has gained.
    pub fn cut(&self, heights: &mut [i32]) {
        let (width, rows) = (self.size.width as usize, self.size.height as usize);
        let (mut owes_south, mut owes_north) = (vec![false; rows], vec![true; rows]);
        self.cut_row(&mut heights[..width], 0);
        for row in 1..rows {
            self.hand_on(heights, row - 1, row);
            self.cut_row(&mut heights[row * width..][..width], row);
        }
        loop {
            let northward = (1..rows).rev().map(|row| (row, row - 1));
            let mut has_changed = false;
            for (from, to) in northward.chain((1..rows).map(|row| (row - 1, row))) {
                let owes = if to < from { &mut owes_north[from] } else { &mut owes_south[from] };
                if std::mem::take(owes) && self.hand_on(heights, from, to) {
                    self.cut_row(&mut heights[to * width..][..width], to);
                    (owes_south[to], owes_north[to], has_changed) = (true, true, true);
                }
            }
            if !has_changed {
                return;
            }
        }
    }

    #[inline]
    fn limit(&self, flag: u8) -> i32 {
        self.other + (-i32::from(flag) & (self.marked - self.other))
    }

    /// Lowers the row `to` for the sake of its neighbour `from`, and returns whether that changed it.
    fn hand_on(&self, heights: &mut [i32], from: usize, to: usize) -> bool {
        let (width, first) = (self.size.width as usize, from.min(to) * self.size.width as usize);
        let (north, south) = heights[first..][..2 * width].split_at_mut(width);
        let (source, target) = if from < to { (north, south) } else { (south, north) };
        let mut change = 0;
        for ((height, &beside), &flag) in target.iter_mut().zip(&*source).zip(&self.south[first..]) {
            let lowered = (*height).min(beside + self.limit(flag));
            change |= lowered ^ *height;
            *height = lowered;
        }
        change != 0
    }

    fn cut_row(&self, heights: &mut [i32], row: usize) {
        let sides = &self.east[row * heights.len()..][..heights.len()];
        let mut most = FAR;
        for (height, &flag) in heights.iter_mut().zip(sides) {
            *height = most.min(*height);
            most = *height + self.limit(flag);
        }
        most = FAR;
        for (height, &flag) in heights.iter_mut().zip(sides).rev() {
            most = (most + self.limit(flag)).min(*height);
            *height = most;
        }
    }
}
