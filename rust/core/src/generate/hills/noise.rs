//! Rolling hills as a function of world position, in whole numbers.

use crate::grid::rng::{Key, Stage};
use crate::grid::{Point, Size};

/// Sets this stream apart from the others of its stage.
const PURPOSE: i64 = 0x6869_6c6c;

/// For each layer of noise: how many of its bumps fit into one hill, and its share of the height in 16ths.
const LAYERS: [(i64, i64); 3] = [(2, 12), (5, 3), (11, 1)];

const ONE: i64 = 1 << 16;

pub struct Noise {
    key: Key,
    hill_size: i64,
    top: i64,
}

/// For each sample along an axis, the knot before it and the weight of the knot after it.
fn knots(first: i64, spacing: i64, count: i32, length: i64, shift: i64) -> Vec<(i64, i64)> {
    let knot = |sample: i32| {
        let at = first + i64::from(sample) * spacing + shift;
        let part = at.rem_euclid(length) * ONE / length;
        (at.div_euclid(length), part * part * (3 * ONE - 2 * part) / (ONE * ONE))
    };
    (0..count).map(knot).collect()
}

impl Noise {
    /// Its heights reach from 0 to `top`.
    pub fn new(seed: i64, hill_size: i64, top: i32) -> Self {
        Self { key: Key::new(seed, Stage::Terrain).with(PURPOSE), hill_size, top: top.into() }
    }

    /// A grid of `size` heights that lie `spacing` cells apart, from the world corner `first`.
    pub fn sample(&self, first: [i64; 2], spacing: i64, size: Size) -> Vec<i32> {
        let (mut heights, width) = (vec![0; size.area()], size.width as usize);
        for (number, (bumps, share)) in (0..).zip(LAYERS) {
            let (key, length) = (self.key.with(number), (self.hill_size / bumps).max(2));
            let shift = |axis: i64| i64::from(key.with(axis).below(length as u32));
            let columns = knots(first[0], spacing, size.width, length, shift(0));
            let line = |y: i64| self.line(key, &columns, y, self.top * share / 16, number == 0);
            let (mut known, mut above, mut below) = (None, Vec::new(), Vec::new());
            for (row, (y, weight)) in
                heights.chunks_mut(width).zip(knots(first[1], spacing, size.height, length, shift(1)))
            {
                if known != Some(y) {
                    above = if known == Some(y - 1) { below } else { line(y) };
                    (known, below) = (Some(y), line(y + 1));
                }
                for (height, (&above, &below)) in row.iter_mut().zip(above.iter().zip(&below)) {
                    let blend =
                        u64::from(above) * (ONE - weight) as u32 as u64 + u64::from(below) * weight as u32 as u64;
                    *height += (blend / ONE as u64) as i32;
                }
            }
        }
        heights
    }

    /// The heights along one row of knots. In the main layer high and low knots take turns, so that no seed is flat.
    fn line(&self, key: Key, columns: &[(i64, i64)], y: i64, top: i64, takes_turns: bool) -> Vec<u32> {
        let knot = |x: i64| {
            let random = i64::from(key.at(Point::new(x as i32, y as i32)).below(ONE as u32));
            let share = if takes_turns { (2 * random + ((x + y) & 1) * ONE) / 3 } else { random };
            share * top / ONE
        };
        let mut line = Vec::with_capacity(columns.len());
        for stretch in columns.chunk_by(|one, next| one.0 == next.0) {
            let (left, right) = (knot(stretch[0].0), knot(stretch[0].0 + 1));
            line.extend(stretch.iter().map(|&(_, weight)| ((left * (ONE - weight) + right * weight) / ONE) as u32));
        }
        line
    }
}
