//! The straight stretches of set cells in a grid.

use crate::grid::{BitGrid, Rect};

/// Those that run east and west, in reading order.
pub fn level_runs(cells: &BitGrid) -> impl Iterator<Item = Rect> {
    (0..cells.size().height).flat_map(|y| cells.runs(y).map(move |run| Rect::new(run.start, y, run.len() as i32, 1)))
}

/// Those of at least `least` cells that run north and south, in the reading order of their last cells.
pub fn upright_runs(cells: &BitGrid, least: i32) -> Vec<Rect> {
    let tops = cells.map_around(|at| at.centre & !at.north);
    let bottoms = cells.map_around(|at| at.centre & !at.south);
    let (mut top_of, mut runs) = (vec![0; cells.size().width as usize], Vec::new());
    for y in 0..cells.size().height {
        tops.columns_in(y).for_each(|x| top_of[x as usize] = y);
        let ended = bottoms.columns_in(y).map(|x| Rect::new(x, top_of[x as usize], 1, y + 1 - top_of[x as usize]));
        runs.extend(ended.filter(|run| run.height >= least));
    }
    runs
}
