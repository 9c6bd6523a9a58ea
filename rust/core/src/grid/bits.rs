//! A grid of yes-or-no cells, 64 to a word, so that whole rows are handled at once.

use crate::grid::{MAX_SIDE, Point, Rect, Side, Size};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// Bit `x % 64` of word `x / 64` of a row is cell `x`. Bits past the width are always 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "PackedRows", into = "PackedRows")]
pub struct BitGrid {
    size: Size,
    stride: usize,
    words: Vec<u64>,
}

/// One word of a grid, and the same 64 cells' neighbours in each direction. Outside the grid is 0.
#[derive(Clone, Copy)]
pub struct Around {
    pub centre: u64,
    pub north: u64,
    pub east: u64,
    pub south: u64,
    pub west: u64,
    pub north_east: u64,
    pub south_east: u64,
    pub south_west: u64,
    pub north_west: u64,
}

impl Around {
    /// Where at least three of the four side neighbours are set.
    #[inline]
    pub fn three_or_more_sides(self) -> u64 {
        self.north & self.south & (self.east | self.west) | self.east & self.west & (self.north | self.south)
    }
}

impl BitGrid {
    pub fn new(size: Size) -> Self {
        let stride = (size.width as usize).div_ceil(64);
        Self { size, stride, words: vec![0; stride * size.height as usize] }
    }

    pub fn filled(size: Size) -> Self {
        Self::new(size).inverted()
    }

    /// Asks `is_set` about every cell, in reading order.
    pub fn from_fn(size: Size, mut is_set: impl FnMut(Point) -> bool) -> Self {
        let mut grid = Self::new(size);
        for y in 0..size.height {
            for (word, start) in grid.row_mut(y).iter_mut().zip((0..).step_by(64)) {
                for bit in 0..(size.width - start).min(64) {
                    *word |= u64::from(is_set(Point::new(start + bit, y))) << bit;
                }
            }
        }
        grid
    }

    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    #[inline]
    pub fn row(&self, y: i32) -> &[u64] {
        &self.words[y as usize * self.stride..][..self.stride]
    }

    /// The caller keeps the bits past the width at 0.
    #[inline]
    pub(crate) fn row_mut(&mut self, y: i32) -> &mut [u64] {
        &mut self.words[y as usize * self.stride..][..self.stride]
    }

    /// False outside the grid.
    #[inline]
    pub fn get(&self, cell: Point) -> bool {
        self.size.contains(cell) && self.words[self.word_index(cell)] >> (cell.x & 63) & 1 != 0
    }

    /// Does nothing outside the grid.
    #[inline]
    pub fn set(&mut self, cell: Point, value: bool) {
        if self.size.contains(cell) {
            let index = self.word_index(cell);
            self.words[index] = self.words[index] & !(1 << (cell.x & 63)) | u64::from(value) << (cell.x & 63);
        }
    }

    #[inline]
    fn word_index(&self, cell: Point) -> usize {
        cell.y as usize * self.stride + cell.x as usize / 64
    }

    /// A cell's place among all bits. The next cell of a row is 1 further, and rows are equally far apart.
    #[inline]
    pub(crate) fn position(&self, cell: Point) -> usize {
        cell.y as usize * self.stride * 64 + cell.x as usize
    }

    #[inline]
    pub(crate) fn bit_at(&self, position: usize) -> u8 {
        (self.words[position / 64] >> (position % 64)) as u8 & 1
    }

    #[inline]
    pub(crate) fn clear_at(&mut self, position: usize) {
        self.words[position / 64] &= !(1 << (position % 64));
    }

    /// The side bits of the four neighbours that are set.
    #[inline]
    pub fn sides(&self, cell: Point) -> u8 {
        let bit = cell.x & 63;
        if self.size.contains(cell) && (1..63).contains(&bit) && cell.y > 0 && cell.y + 1 < self.size.height {
            let column = &self.words[self.word_index(cell) - self.stride..][..=2 * self.stride];
            let (north, level, south) =
                (column[0] >> bit, column[self.stride] >> (bit - 1), column[2 * self.stride] >> bit);
            return (north & 1 | level >> 1 & 2 | (south & 1) << 2 | (level & 1) << 3) as u8;
        }
        Side::ALL.into_iter().filter(|&side| self.get(cell.step(side))).map(Side::bit).sum()
    }

    /// Sets or clears the part of `rect` that lies in the grid.
    #[inline]
    pub fn fill(&mut self, rect: Rect, value: bool) {
        for_words_in(self.size, rect, |index, mask| {
            self.words[index] = if value { self.words[index] | mask } else { self.words[index] & !mask };
        });
    }

    pub fn count(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn count_in(&self, rect: Rect) -> usize {
        let mut count = 0;
        for_words_in(self.size, rect, |index, mask| count += (self.words[index] & mask).count_ones() as usize);
        count
    }

    pub fn any(&self) -> bool {
        self.words.iter().any(|&word| word != 0)
    }

    pub fn inverted(&self) -> Self {
        self.combine(self, |word, _| !word)
    }

    /// Applies a bitwise function to this grid and another of the same size.
    pub fn combine(&self, other: &Self, function: impl Fn(u64, u64) -> u64) -> Self {
        debug_assert_eq!(self.size, other.size);
        let words = self.words.iter().zip(&other.words).map(|(&a, &b)| function(a, b)).collect();
        Self { words, ..*self }.trimmed()
    }

    pub fn and(&self, other: &Self) -> Self {
        self.combine(other, |a, b| a & b)
    }

    pub fn or(&self, other: &Self) -> Self {
        self.combine(other, |a, b| a | b)
    }

    pub fn without(&self, other: &Self) -> Self {
        self.combine(other, |a, b| a & !b)
    }

    /// Applies a bitwise function of each cell and its eight neighbours.
    #[inline]
    pub fn map_around(&self, function: impl Fn(Around) -> u64) -> Self {
        let mut words = vec![0; self.words.len()];
        let stride = self.stride;
        if words.is_empty() {
            return self.clone();
        }
        // Zero words around the grid, and masks at the ends of rows, let one branch-free loop cover all.
        let batch = stride * (256 / stride).clamp(1, self.size.height as usize);
        let mut within_row = vec![u64::MAX; batch + 1];
        within_row.iter_mut().step_by(stride).for_each(|mask| *mask = 0);
        let (margin, mut padded) = (stride + 1, Vec::new());
        for (words, first) in words.chunks_mut(batch).zip((0usize..).step_by(batch)) {
            let length = words.len();
            let inside = &self.words[first.saturating_sub(margin)..(first + length + margin).min(self.words.len())];
            let framed = if inside.len() == length + 2 * margin {
                inside
            } else {
                padded.clear();
                padded.resize(length + 2 * margin, 0);
                padded[margin.saturating_sub(first)..][..inside.len()].copy_from_slice(inside);
                &padded
            };
            let shifted = |by: usize| &framed[by..][..length + 2];
            let (above, level, below) = (shifted(0), shifted(stride), shifted(2 * stride));
            let within_row = &within_row[..length + 1];
            for at in 0..length {
                let west = |row: &[u64]| row[at + 1] << 1 | row[at] >> 63 & within_row[at];
                let east = |row: &[u64]| row[at + 1] >> 1 | row[at + 2] << 63 & within_row[at + 1];
                words[at] = function(Around {
                    centre: level[at + 1],
                    north: above[at + 1],
                    east: east(level),
                    south: below[at + 1],
                    west: west(level),
                    north_east: east(above),
                    south_east: east(below),
                    south_west: west(below),
                    north_west: west(above),
                });
            }
        }
        let result = Self { words, ..*self };
        result.trimmed()
    }

    /// The set cells and their four neighbours.
    pub fn grown_by_sides(&self) -> Self {
        self.map_around(|at| at.centre | at.north | at.east | at.south | at.west)
    }

    /// The set cells and their eight neighbours.
    pub fn grown(&self) -> Self {
        self.map_around(|at| {
            at.centre
                | at.north
                | at.east
                | at.south
                | at.west
                | at.north_east
                | at.south_east
                | at.south_west
                | at.north_west
        })
    }

    /// The set cells whose eight neighbours are all set.
    pub fn shrunk(&self) -> Self {
        self.map_around(|at| {
            at.centre
                & at.north
                & at.east
                & at.south
                & at.west
                & at.north_east
                & at.south_east
                & at.south_west
                & at.north_west
        })
    }

    /// Sets the cells of a one-row `pattern` of the same width in each of `rows`.
    pub fn repeat_row(&mut self, pattern: &Self, rows: Range<i32>) {
        for y in rows.start.max(0)..rows.end.min(self.size.height) {
            self.row_mut(y).iter_mut().zip(pattern.row(0)).for_each(|(word, added)| *word |= added);
        }
    }

    /// The set cells in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Point> + '_ {
        (0..self.size.height).flat_map(move |y| self.columns_in(y).map(move |x| Point::new(x, y)))
    }

    /// The x of each set cell in row `y`, from left to right.
    #[inline]
    pub fn columns_in(&self, y: i32) -> impl Iterator<Item = i32> + '_ {
        self.row(y).iter().zip((0..).step_by(64)).flat_map(|(&word, start)| set_bits(word).map(move |bit| start + bit))
    }

    /// The stretches of set cells in row `y`, from left to right.
    pub fn runs(&self, y: i32) -> impl Iterator<Item = Range<i32>> + '_ {
        let mut carry = 0;
        let words = self.row(y).iter().chain(&[0]).zip((0..).step_by(64));
        let mut edges = words.flat_map(move |(&word, start)| {
            let changes = word ^ (word << 1 | carry);
            carry = word >> 63;
            set_bits(changes).map(move |bit| start + bit)
        });
        std::iter::from_fn(move || Some(edges.next()?..edges.next()?))
    }

    /// The cells of `rect` as a grid of their own. What lies outside this grid is 0.
    pub fn cropped(&self, rect: Rect) -> Self {
        let mut result = Self::new(Size::new(rect.width, rect.height));
        for y in rect.y.max(0)..rect.bottom().min(self.size.height) {
            let row = self.row(y);
            let word_at = |at: i32| u128::from(row.get(at as usize).copied().unwrap_or(0));
            for (word, at) in result.row_mut(y - rect.y).iter_mut().zip(rect.x >> 6..) {
                *word = ((word_at(at) | word_at(at + 1) << 64) >> (rect.x & 63)) as u64;
            }
        }
        result.trimmed()
    }

    /// Adds `value` to the byte of each set cell, in a flat array of this grid's size. No sum may exceed 255.
    pub fn add_to_bytes(&self, bytes: &mut [u8], value: u8) {
        for (y, row) in (0..).zip(bytes.chunks_mut(self.size.width.max(1) as usize)) {
            let (words, (eights, rest)) = (self.row(y), row.as_chunks_mut::<8>());
            let values = |at: usize| spread_to_bytes((words[at / 8] >> (at % 8 * 8)) as u8) * u64::from(value);
            for (at, cells) in eights.iter_mut().enumerate() {
                *cells = (u64::from_le_bytes(*cells) + values(at)).to_le_bytes();
            }
            if !rest.is_empty() {
                rest.iter_mut().zip(values(eights.len()).to_le_bytes()).for_each(|(cell, value)| *cell += value);
            }
        }
    }

    fn trimmed(mut self) -> Self {
        let used = self.size.width & 63;
        if used != 0 {
            self.words.chunks_mut(self.stride).for_each(|row| row[row.len() - 1] &= (1 << used) - 1);
        }
        self
    }
}

/// The positions of the ones in `word`, lowest first.
#[inline]
pub fn set_bits(mut word: u64) -> impl Iterator<Item = i32> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as i32);
        word &= word.wrapping_sub(1);
        bit
    })
}

/// Byte `n` of the result is bit `n` of `bits`.
#[inline]
fn spread_to_bytes(bits: u8) -> u64 {
    let isolated = (u64::from(bits) * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201;
    (isolated + 0x7f7f_7f7f_7f7f_7f7f) >> 7 & 0x0101_0101_0101_0101
}

#[inline]
fn for_words_in(size: Size, rect: Rect, mut visit: impl FnMut(usize, u64)) {
    let rect = rect.intersection(size.rect());
    if rect.is_empty() {
        return;
    }
    let stride = (size.width as usize).div_ceil(64);
    let (first, last) = (rect.x as usize, rect.right() as usize - 1);
    for word in first / 64..=last / 64 {
        let from_first = u64::MAX << first.saturating_sub(word * 64);
        let up_to_last = u64::MAX >> (word * 64 + 63).saturating_sub(last);
        for y in rect.y as usize..rect.bottom() as usize {
            visit(y * stride + word, from_first & up_to_last);
        }
    }
}

/// The stored form: each row is `ceil(width / 8)` bytes, lowest bit first.
#[derive(Serialize, Deserialize)]
struct PackedRows {
    size: Size,
    bytes: Vec<u8>,
}

impl From<BitGrid> for PackedRows {
    fn from(grid: BitGrid) -> Self {
        let row_bytes = (grid.size.width as usize).div_ceil(8);
        let row = |y| grid.row(y).iter().flat_map(|word| word.to_le_bytes()).take(row_bytes);
        Self { size: grid.size, bytes: (0..grid.size.height).flat_map(row).collect() }
    }
}

impl TryFrom<PackedRows> for BitGrid {
    type Error = &'static str;

    fn try_from(PackedRows { size, bytes }: PackedRows) -> Result<Self, Self::Error> {
        let row_bytes = (size.width as usize).div_ceil(8);
        let in_range = [size.width, size.height].iter().all(|side| (1..=MAX_SIDE).contains(side));
        if !in_range || bytes.len() != row_bytes * size.height as usize {
            return Err("a layer does not match its size");
        }
        let mut grid = Self::new(size);
        for (y, row) in (0..).zip(bytes.chunks(row_bytes)) {
            for (word, part) in grid.row_mut(y).iter_mut().zip(row.chunks(8)) {
                *word = part.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte));
            }
        }
        Ok(grid.trimmed())
    }
}
