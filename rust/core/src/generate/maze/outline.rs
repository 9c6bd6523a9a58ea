//! Wears the right angles of merged lots down to a natural shape.

use crate::grid::rng::Stream;
use crate::grid::{Around, BitGrid};

/// Noise changes every this many cells, or twice as many around large lots.
const GRAIN: i32 = 3;
const MOST_ROUNDS: i32 = 8;

/// A part of `area`, whose lots are about `lot_side` cells a side.
pub fn weather(area: &BitGrid, lot_side: i32, stream: &mut Stream) -> BitGrid {
    if lot_side < 3 {
        return area.clone();
    }
    let mut shape = area.clone();
    for round in 0..(lot_side / 2).min(MOST_ROUNDS) {
        let inner = shape.map_around(|at| at.centre & at.north & at.east & at.south & at.west);
        let bitten = inner.or(&shape.and(&noise(area, GRAIN * (1 + round / 2), stream)));
        shape = bitten.map_around(majority).and(area);
    }
    shape
}

/// Random squares of `grain` cells, on a lattice with a random offset.
fn noise(like: &BitGrid, grain: i32, stream: &mut Stream) -> BitGrid {
    let mut grid = BitGrid::new(like.size());
    let mut row = like.row(0).to_vec();
    let shift = stream.below(grain as u32);
    let firsts = (0..64).step_by(grain as usize).fold(0, |bits, bit| bits | 1_u64 << bit);
    for y in 0..like.size().height {
        if y == 0 || y % grain == shift as i32 {
            row.fill_with(|| (stream.key().bits() & firsts).wrapping_mul((1 << grain) - 1).rotate_left(shift));
        }
        for ((word, random), wanted) in grid.row_mut(y).iter_mut().zip(&row).zip(like.row(y)) {
            *word = random & wanted;
        }
    }
    grid
}

/// Set where at least five of the nine cells are.
#[inline]
fn majority(at: Around) -> u64 {
    let add = |a: u64, b: u64, c: u64| (a ^ b ^ c, a & b | c & (a ^ b));
    let above = add(at.north_west, at.north, at.north_east);
    let level = add(at.west, at.centre, at.east);
    let below = add(at.south_west, at.south, at.south_east);
    let (one, two) = add(above.0, level.0, below.0);
    let (other_two, four) = add(above.1, level.1, below.1);
    four & (one | two | other_two) | two & other_two & one
}
