//! Random passable cells that keep their distance.

use crate::error::{Error, Result};
use crate::grid::{MAX_SIDE, Point, Rect};
use crate::layout::Layers;
use crate::rng::{Key, Stage};

impl Layers {
    /// Up to `count` cells, no two nearer than `min_distance`; fewer only if no further one fits.
    /// Each `variation` gives another set, and a larger `count` only adds to it.
    pub fn spawn_points(&self, count: i64, min_distance: f32, variation: i64) -> Result<Vec<Point>> {
        if count < 0 {
            return Err(Error::new(format!("count is {count}, but must be 0 or more.")));
        }
        if min_distance.is_nan() || min_distance < 0.0 {
            return Err(Error::new(format!("min_distance is {min_distance}, but must be 0 or more.")));
        }
        let size = self.size();
        let half_widths = disc(min_distance);
        let mut stream = Key::new(self.seed, Stage::Spawns).at(self.origin).with(variation).stream();
        let mut free = self.passable.clone();
        let mut undrawn: Vec<u32> = free.cells().map(|cell| size.index(cell) as u32).collect();
        let mut points = Vec::new();
        while (points.len() as i64) < count && !undrawn.is_empty() {
            let cell = size.point(undrawn.swap_remove(stream.below(undrawn.len() as u32) as usize) as usize);
            if free.get(cell) {
                points.push(cell);
                for (away, &half) in (0..).zip(&half_widths) {
                    for y in [cell.y - away, cell.y + away] {
                        free.fill(Rect::new(cell.x - half, y, 2 * half + 1, 1), false);
                    }
                }
            }
        }
        Ok(points)
    }
}

/// For each row from the middle outwards, how far to either side cells are nearer than `radius`.
fn disc(radius: f32) -> Vec<i32> {
    // No two cells of a map are farther apart than this.
    let radius = f64::from(radius).min(f64::from(2 * MAX_SIDE));
    let too_far = (radius * radius).ceil() as i32;
    (0..).map_while(|away: i32| (too_far - 1 - away * away).checked_isqrt()).collect()
}
