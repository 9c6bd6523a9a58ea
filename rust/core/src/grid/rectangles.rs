//! Covers cells with few rectangles, for collision shapes and solid regions.

use crate::grid::{BitGrid, Rect};

/// Rectangles that cover exactly the set cells, and do not overlap.
pub fn merged_rectangles(mut cells: BitGrid) -> Vec<Rect> {
    let mut rectangles = Vec::new();
    for y in 0..cells.size().height {
        let runs: Vec<_> = cells.runs(y).collect();
        for run in runs {
            let row = Rect::new(run.start, y, run.len() as i32, 1);
            let height = (y..).take_while(|&y| cells.count_in(Rect { y, ..row }) == run.len()).count() as i32;
            cells.fill(Rect { height, ..row }, false);
            rectangles.push(Rect { height, ..row });
        }
    }
    rectangles
}
