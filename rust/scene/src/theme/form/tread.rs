//! What a road or a ground adds to a level floor: kerbs as ramps, and railings and walls as they are.

use super::overhead::samples;
use super::{Bounds, Faces, Triangle};
use glam::Vec3;
use std::sync::Arc;

/// What is no higher than this share of a cell gets a ramp, since a CharacterBody3D cannot climb a step.
pub const STEP: f32 = 0.03;

/// A ramp is this many times as long as it is high. On a slope of 1 in 3 it is still below 45°.
pub const RAMP_RUN: f32 = 2.0;

/// Along a cell.
const SAMPLES: usize = 32;

/// Heights are counted in this share of a cell. A single one is taken for paint.
const UNIT: f32 = 0.001;

/// In square cells. Smaller triangles are blades of grass and the like.
const LEAST_AREA: f32 = 0.0005;

#[derive(Clone, Debug)]
pub struct Tread {
    /// The height of the model that counts as the floor.
    pub level: f32,
    /// How far the whole cell is raised, if that is all there is to it.
    pub even_rise: Option<f32>,
    /// Measured from `level`.
    pub faces: Option<Arc<Faces>>,
}

impl Tread {
    pub(super) fn of(triangles: &[Triangle], level: Option<f32>, cell: f32) -> Self {
        let area = Bounds { low: Vec3::splat(-cell / 2.0), high: Vec3::splat(cell / 2.0) };
        let level = level.unwrap_or_else(|| carriageway(triangles, area, cell));
        let is_low = |triangle: &&Triangle| triangle.top() <= level + STEP * cell;
        let units = |height: f32| Some(((height - level) / (UNIT * cell)).round() as i32).filter(|&units| units > 1);
        let low = samples(triangles.iter().filter(is_low), area, SAMPLES);
        let heights: Vec<_> = low.iter().map(|sample| sample.and_then(|it| units(it.point.y)).unwrap_or(0)).collect();
        // Whatever is narrower than three samples is a marking, and no wheel should feel it.
        let heights = spread(&spread(&heights, i32::min), i32::max);
        let tall = triangles.iter().filter(|it| !is_low(it) && it.area() >= LEAST_AREA * cell * cell);
        let mut corners: Vec<_> = tall.flat_map(|it| it.corners).map(|corner| corner - Vec3::Y * level).collect();
        let even_rise = heights.iter().all(|&height| height == heights[0]).then(|| heights[0] as f32 * UNIT * cell);
        if even_rise.is_none() {
            corners.extend(ramped(&heights).into_iter().map(|corner| corner * cell));
        }
        let faces = (!corners.is_empty()).then(|| Faces::new(corners));
        Self { level, even_rise: even_rise.filter(|&rise| rise > 0.0), faces }
    }
}

/// The lowest height that has a fair share of a road. Less than that is a drain, or a beam beside a bridge's deck.
fn carriageway(triangles: &[Triangle], area: Bounds, cell: f32) -> f32 {
    let mut heights: Vec<_> =
        samples(triangles.iter(), area, SAMPLES).into_iter().flatten().map(|it| it.point.y).collect();
    heights.sort_by(f32::total_cmp);
    // A road that is high throughout, such as an arch, is not the floor.
    heights.get(heights.len() / 5).copied().filter(|height| height.abs() < 0.1 * cell).unwrap_or(0.0)
}

/// Each sample becomes the least or greatest of itself and its eight neighbours.
fn spread(heights: &[i32], pick: fn(i32, i32) -> i32) -> Vec<i32> {
    let near = |at: usize| at.saturating_sub(1)..(at + 2).min(SAMPLES);
    let picked = |index: usize| {
        let around = near(index / SAMPLES).flat_map(|row| near(index % SAMPLES).map(move |column| (row, column)));
        around.map(|(row, column)| heights[row * SAMPLES + column]).fold(heights[index], pick)
    };
    (0..heights.len()).map(picked).collect()
}

/// Triangles in cells. The ramps lie outside what is raised, so those at the cell's edge reach under its neighbours.
fn ramped(heights: &[i32]) -> Vec<Vec3> {
    const LAST: usize = SAMPLES + 4;
    // What a ramp may fall from one line to the next, in units. A whole step takes two.
    const FALL: i32 = (1.0 / (SAMPLES as f32 * UNIT * RAMP_RUN)).ceil() as i32;
    let highest = |x: usize, z: usize, reach: usize| {
        let touching = |line: usize| line.saturating_sub(3 + reach)..(line + reach).saturating_sub(1).min(SAMPLES);
        touching(z).flat_map(|row| touching(x).map(move |column| heights[row * SAMPLES + column])).max().unwrap_or(0)
    };
    let height = |x: usize, z: usize| highest(x, z, 0).max(highest(x, z, 1) - FALL);
    // Only the lines along which the surface bends are needed.
    let lines = |height: &dyn Fn(usize, usize) -> i32| -> Vec<usize> {
        let bends = |line: usize, at| height(line - 1, at) + height(line + 1, at) != 2 * height(line, at);
        (0..=LAST).filter(|&line| line == 0 || line == LAST || (0..=LAST).any(|at| bends(line, at))).collect()
    };
    let (columns, rows) = (lines(&height), lines(&|z, x| height(x, z)));
    let along = |line: usize| (line as f32 - 2.0) / SAMPLES as f32 - 0.5;
    let point = |x: usize, z: usize| Vec3::new(along(x), height(x, z) as f32 * UNIT, along(z));
    let quads = rows.windows(2).flat_map(|z| columns.windows(2).map(move |x| [x[0], x[1], z[0], z[1]]));
    let triangles = quads.flat_map(|[west, east, north, south]| {
        let [a, b, c, d] = [point(west, north), point(east, north), point(east, south), point(west, south)];
        // Folded along the hip of a corner, or a triangle there would climb both ways at once and be steeper.
        if (a.y - c.y).abs() >= (b.y - d.y).abs() { [[a, b, c], [a, c, d]] } else { [[a, b, d], [b, c, d]] }
    });
    triangles.filter(|corners| corners.iter().any(|corner| corner.y > 0.0)).flatten().collect()
}
