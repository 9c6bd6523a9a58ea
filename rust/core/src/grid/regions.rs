//! Connected groups of cells, found by union-find over stacks of runs.
//!
//! A run is a row's stretch of set cells, and a stack is the runs that begin in one column of successive
//! rows. A rectangular block is a single stack, so the work follows the number of blocks, not of rows.

use crate::grid::{BitGrid, Point, Rect, Size, UnionFind, set_bits};
use std::ops::Range;
use std::sync::OnceLock;

/// The groups of set cells in a grid, by four neighbours, numbered from 0 in reading order.
#[derive(Clone, Debug)]
pub struct Regions {
    cells: BitGrid,
    /// The first cell of every run.
    starts: BitGrid,
    /// The first cell of every stack.
    tops: BitGrid,
    /// The region of every stack, in reading order.
    of_stacks: Vec<u32>,
    count: u32,
    runs: OnceLock<RunIndex>,
}

#[derive(Clone, Debug)]
struct RunIndex {
    /// For each word of the grid, how many runs begin before it.
    before: Vec<u32>,
    regions: Vec<u32>,
}

/// Labels a grid in one go: 1 to N for set cells, 0 for the rest. Returns the labels and N.
pub fn label_clusters(cells: &BitGrid) -> (Vec<i32>, u32) {
    let regions = Regions::new(cells);
    (regions.to_labels(), regions.count)
}

impl Regions {
    pub fn new(cells: &BitGrid) -> Self {
        let size = cells.size();
        let (mut starts, mut tops) = (BitGrid::new(size), BitGrid::new(size));
        let mut sets = UnionFind::default();
        let mut stack_at = vec![0; size.width as usize];
        let nothing = vec![0; (size.width as usize).div_ceil(64)];
        for y in 0..size.height {
            let (mut above, mut here) = (RunStarts::default(), RunStarts::default());
            let words = cells.row(y).iter().zip(if y == 0 { &nothing } else { cells.row(y - 1) });
            let outputs = starts.row_mut(y).iter_mut().zip(tops.row_mut(y));
            let mut overlapped = 0;
            for (((&word, &word_above), (starts, tops)), x) in words.zip(outputs).zip((0..).step_by(64)) {
                above.advance(word_above, x);
                here.advance(word, x);
                (*starts, *tops) = (here.starts, here.starts & !above.starts);
                set_bits(*tops).for_each(|bit| stack_at[(x + bit) as usize] = sets.add());
                // One cell for each pair of runs that touch, unless they are of one stack.
                let overlap = word & word_above;
                let contacts = overlap & !(overlap << 1 | overlapped) & !(here.starts & above.starts);
                overlapped = overlap >> 63;
                for bit in set_bits(contacts) {
                    sets.join(stack_at[above.start_of(bit)], stack_at[here.start_of(bit)]);
                }
            }
        }
        let (of_stacks, count) = sets.into_numbers();
        Self { cells: cells.clone(), starts, tops, of_stacks, count, runs: OnceLock::new() }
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
        // Roads are nearly always one region, which needs no index.
        if self.count == 1 || !self.cells.get(cell) {
            return self.cells.get(cell).then_some(0);
        }
        let (runs, row, word) = (self.runs(), self.starts.row(cell.y), cell.x as usize / 64);
        let begun = runs.before[cell.y as usize * row.len() + word] + (row[word] << (63 - (cell.x & 63))).count_ones();
        Some(runs.regions[begun as usize - 1])
    }

    #[inline]
    fn runs(&self) -> &RunIndex {
        self.runs.get_or_init(|| {
            let mut index = RunIndex { before: Vec::new(), regions: Vec::with_capacity(self.starts.count()) };
            let mut region_at = vec![0; self.size().width as usize];
            let mut of_stacks = self.of_stacks.iter();
            for y in 0..self.size().height {
                for ((&starts, &tops), x) in self.starts.row(y).iter().zip(self.tops.row(y)).zip((0..).step_by(64)) {
                    set_bits(tops)
                        .zip(&mut of_stacks)
                        .for_each(|(bit, &region)| region_at[(x + bit) as usize] = region);
                    index.before.push(index.regions.len() as u32);
                    set_bits(starts).for_each(|bit| index.regions.push(region_at[(x + bit) as usize]));
                }
            }
            index
        })
    }

    /// Calls `visit(y, columns, region)` for each run of set cells, in reading order.
    #[inline]
    pub fn for_each_run(&self, mut visit: impl FnMut(i32, Range<i32>, u32)) {
        let mut regions = self.runs().regions.iter();
        for y in 0..self.size().height {
            for (run, &region) in self.cells.runs(y).zip(&mut regions) {
                visit(y, run, region);
            }
        }
    }

    /// Calls `visit(y, labels)` for each row. `labels[x]` is 1 more than the region of the last set
    /// cell in column `x`, up to and including this row. Only what changed is written, which is fast.
    #[inline]
    pub fn for_each_row(&self, mut visit: impl FnMut(i32, &[u32])) {
        let size = self.size();
        let mut labels = vec![0; (size.width as usize).next_multiple_of(64)];
        let mut of_stacks = self.of_stacks.iter();
        for y in 0..size.height {
            let above = self.cells.row((y - 1).max(0)).iter().map(|&word| if y == 0 { 0 } else { word });
            for (((&word, above), &tops), x) in
                self.cells.row(y).iter().zip(above).zip(self.tops.row(y)).zip((0..).step_by(64))
            {
                let gained = word & !above;
                for bit in set_bits(gained & !(gained << 1) | tops) {
                    let at = (x + bit) as usize;
                    let begins_stack = tops >> bit & 1 != 0;
                    let label =
                        if begins_stack { of_stacks.next().map_or(0, |region| region + 1) } else { labels[at - 1] };
                    fill_short(&mut labels[at..][..(gained >> bit).trailing_ones() as usize], label);
                }
            }
            visit(y, &labels);
        }
    }

    /// The number of cells in each region.
    pub fn areas(&self) -> Vec<u32> {
        if self.count == 1 {
            return vec![self.cells.count() as u32];
        }
        let mut areas = vec![0; self.count as usize];
        self.for_each_run(|_, run, region| areas[region as usize] += run.len() as u32);
        areas
    }

    /// The cells of the regions that `keep` accepts.
    pub fn select(&self, keep: impl Fn(u32) -> bool) -> BitGrid {
        let mut cells = self.cells.clone();
        if (0..self.count).all(&keep) {
            return cells;
        }
        self.for_each_run(|y, run, region| {
            if !keep(region) {
                cells.fill(Rect::new(run.start, y, run.len() as i32, 1), false);
            }
        });
        cells
    }

    /// Writes 1 to N for set cells and 0 for the rest into a flat array, as many rows as it holds.
    pub fn write_labels(&self, first_row: i32, labels: &mut [i32]) {
        let mut rows = labels.chunks_exact_mut(self.size().width.max(1) as usize);
        self.for_each_row(|y, row| {
            if y >= first_row
                && let Some(kept) = rows.next()
            {
                keep_set_cells(row, self.cells.row(y), kept);
            }
        });
    }

    pub fn to_labels(&self) -> Vec<i32> {
        let width = self.size().width as usize;
        // Growing row by row spares zeroing the whole array first.
        let (mut labels, mut kept) = (Vec::with_capacity(self.size().area()), vec![0; width]);
        self.for_each_row(|y, row| {
            keep_set_cells(row, self.cells.row(y), &mut kept);
            labels.extend_from_slice(&kept);
        });
        labels
    }
}

/// Where runs begin in one word of a row, while the row is read from left to right.
#[derive(Default)]
struct RunStarts {
    starts: u64,
    word: u64,
    x: i32,
    /// The last start in an earlier word.
    earlier: usize,
}

impl RunStarts {
    #[inline]
    fn advance(&mut self, word: u64, x: i32) {
        *self = Self { starts: word & !(word << 1 | self.word >> 63), word, x, earlier: self.start_of(63) };
    }

    /// The column in which the run that holds `bit` begins.
    #[inline]
    fn start_of(&self, bit: i32) -> usize {
        let up_to_bit = self.starts << (63 - bit);
        if up_to_bit == 0 { self.earlier } else { (self.x + bit) as usize - up_to_bit.leading_zeros() as usize }
    }
}

/// `fill`, without a loop whose length the processor would mispredict for every block.
#[inline]
fn fill_short(cells: &mut [u32], value: u32) {
    match cells.len() {
        0 => {}
        length @ 1..=8 => (0..8).for_each(|at| cells[at.min(length - 1)] = value),
        _ => cells.fill(value),
    }
}

/// Copies `labels` where `cells` are set and writes 0 elsewhere, eight cells at a time.
#[inline]
fn keep_set_cells(labels: &[u32], cells: &[u64], kept: &mut [i32]) {
    static LANES: [[u32; 8]; 256] = {
        let (mut lanes, mut index) = ([[0; 8]; 256], 0);
        while index < 256 * 8 {
            lanes[index / 8][index % 8] = if (index / 8) >> (index % 8) & 1 != 0 { u32::MAX } else { 0 };
            index += 1;
        }
        lanes
    };
    let keep = |labels: &[u32; 64], word: u64, kept: &mut [i32; 64]| {
        for ((kept, labels), byte) in
            kept.as_chunks_mut::<8>().0.iter_mut().zip(labels.as_chunks::<8>().0).zip(word.to_le_bytes())
        {
            *kept = std::array::from_fn(|lane| (labels[lane] & LANES[usize::from(byte)][lane]) as i32);
        }
    };
    let (labels, (whole_words, rest)) = (labels.as_chunks::<64>().0, kept.as_chunks_mut::<64>());
    whole_words.iter_mut().zip(labels).zip(cells).for_each(|((kept, labels), &word)| keep(labels, word, kept));
    if !rest.is_empty() {
        let mut last = [0; 64];
        keep(&labels[whole_words.len()], cells[whole_words.len()], &mut last);
        rest.copy_from_slice(&last[..rest.len()]);
    }
}
