//! The road nearest to a cell.

use crate::grid::{BitGrid, Point};
use crate::layout::Layout;

impl Layout {
    /// The open road cell nearest as the crow flies; of equals, the first in reading order.
    /// `from` may lie outside the map.
    pub fn nearest_road(&self, from: Point) -> Option<Point> {
        nearest_cell(self.open_roads(), from)
    }
}

/// The set cell nearest to `from`; of equals, the first in reading order.
pub fn nearest_cell(cells: &BitGrid, from: Point) -> Option<Point> {
    let size = cells.size();
    let start = Point::new(from.x.min(size.width - 1).max(0), from.y.min(size.height - 1).max(0));
    let squared = |a: i32, b: i32| u128::from(a.abs_diff(b)).pow(2);
    let mut best: Option<(u128, i32, i32)> = None;
    for away in 0..size.height {
        let rows = [start.y - away, start.y + away].into_iter().filter(|y| (0..size.height).contains(y));
        let mut worth_a_look = false;
        for y in rows {
            let least = squared(y, from.y) + squared(start.x, from.x);
            if best.is_none_or(|(distance, ..)| least <= distance) {
                worth_a_look = true;
                let found = either_side(cells, start.x, y).map(|x| (squared(x, from.x) + squared(y, from.y), y, x));
                best = found.chain(best).min();
            }
        }
        if !worth_a_look {
            break;
        }
    }
    best.map(|(_, y, x)| Point::new(x, y))
}

/// The nearest set column of row `y` at or before `x`, and at or after it.
fn either_side(grid: &BitGrid, x: i32, y: i32) -> impl Iterator<Item = i32> {
    let (row, home, bit) = (grid.row(y), x as usize / 64, x & 63);
    let word = |at: usize, mask: u64| Some(if at == home { row[at] & mask } else { row[at] }).filter(|&word| word != 0);
    let before = (0..=home).rev().find_map(|at| Some(at as u32 * 64 + word(at, u64::MAX >> (63 - bit))?.ilog2()));
    let after = (home..row.len()).find_map(|at| Some(at as u32 * 64 + word(at, u64::MAX << bit)?.trailing_zeros()));
    before.into_iter().chain(after).map(|x| x as i32)
}
