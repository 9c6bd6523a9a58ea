//! Connected groups of cells, found by union-find over the runs of each row.

use crate::bits::{BitGrid, set_bits};
use crate::grid::{Point, Size};
use crate::union_find::UnionFind;
use std::ops::Range;

/// The groups of set cells in a grid, by four neighbours, numbered from 0 in reading order.
#[derive(Clone, Debug)]
pub struct Regions {
    cells: BitGrid,
    /// The first cell of every run.
    starts: BitGrid,
    /// For each word of the grid, how many runs begin before it.
    runs_before: Vec<u32>,
    /// The region of every run.
    labels: Vec<u32>,
    count: u32,
}

/// Labels a grid in one go: 1 to N for set cells, 0 for the rest. Returns the labels and N.
pub fn label_clusters(cells: &BitGrid) -> (Vec<i32>, u32) {
    let regions = Regions::new(cells);
    (regions.to_labels(), regions.count)
}

impl Regions {
    pub fn new(cells: &BitGrid) -> Self {
        let size = cells.size();
        let starts = cells.map_around(|at| at.centre & !at.west);
        // One cell for each pair of runs that touch from one row to the next.
        let contacts = cells.map_around(|at| at.centre & at.north & !(at.west & at.north_west));
        let mut runs_before = Vec::new();
        let mut run_count = 0;
        for &word in (0..size.height).flat_map(|y| starts.row(y)) {
            runs_before.push(run_count);
            run_count += word.count_ones();
        }
        let mut sets = UnionFind::new(run_count as usize);
        for y in 1..size.height {
            let stride = starts.row(y).len();
            for (at, &word) in contacts.row(y).iter().enumerate() {
                let run = |y: i32, bit| run_at(runs_before[y as usize * stride + at], starts.row(y)[at], bit);
                for bit in set_bits(word) {
                    sets.join(run(y - 1, bit), run(y, bit));
                }
            }
        }
        let (labels, count) = sets.into_numbers();
        Self { cells: cells.clone(), starts, runs_before, labels, count }
    }

    pub fn count(&self) -> u32 {
        self.count
    }

    /// The cells of all regions.
    pub fn cells(&self) -> &BitGrid {
        &self.cells
    }

    pub fn size(&self) -> Size {
        self.cells.size()
    }

    /// The region of a cell, if it is set.
    #[inline]
    pub fn at(&self, cell: Point) -> Option<u32> {
        self.cells.get(cell).then(|| {
            let (row, at) = (self.starts.row(cell.y), cell.x as usize / 64);
            self.labels[run_at(self.runs_before[cell.y as usize * row.len() + at], row[at], cell.x & 63) as usize]
        })
    }

    /// Calls `visit(y, columns, region)` for each run of set cells, in reading order.
    #[inline]
    pub fn for_each_run(&self, mut visit: impl FnMut(i32, Range<i32>, u32)) {
        let mut labels = self.labels.iter();
        for y in 0..self.size().height {
            for (run, &region) in self.cells.runs(y).zip(&mut labels) {
                visit(y, run, region);
            }
        }
    }

    /// The number of cells in each region.
    pub fn areas(&self) -> Vec<u32> {
        let mut areas = vec![0; self.count as usize];
        self.for_each_run(|_, run, region| areas[region as usize] += run.len() as u32);
        areas
    }

    /// The cells of the regions that `keep` accepts.
    pub fn select(&self, keep: impl Fn(u32) -> bool) -> BitGrid {
        let mut cells = self.cells.clone();
        self.for_each_run(|y, run, region| {
            if !keep(region) {
                cells.fill(crate::grid::Rect::new(run.start, y, run.len() as i32, 1), false);
            }
        });
        cells
    }

    /// Writes 1 to N for set cells into a zeroed flat array.
    pub fn write_labels(&self, labels: &mut [i32]) {
        let size = self.size();
        self.for_each_run(|y, run, region| {
            labels[size.index(Point::new(run.start, y))..][..run.len()].fill(region as i32 + 1);
        });
    }

    pub fn to_labels(&self) -> Vec<i32> {
        let mut labels = vec![0; self.size().area()];
        self.write_labels(&mut labels);
        labels
    }
}

/// The run that holds the set cell at `bit` of a word in which runs begin at `starts`.
#[inline]
fn run_at(runs_before: u32, starts: u64, bit: i32) -> u32 {
    runs_before + (starts << (63 - bit)).count_ones() - 1
}
