//! Random passable cells that keep their distance.

use crate::error::{Error, Result};
use crate::grid::rng::{Key, Stage};
use crate::grid::{BitGrid, MAX_SIDE, Point, Rect, set_bits};
use crate::layout::{Layers, Layout};
use std::collections::HashMap;
use std::sync::OnceLock;

/// About how many cells can be listed in the time of one draw without a list.
const LISTED_CELLS_PER_DRAW: u32 = 64;

impl Layers {
    /// Up to `count` cells, no two nearer than `min_distance`; fewer only if no further one fits.
    /// Each `variation` gives another set, and a larger `count` only adds to it.
    pub fn spawn_points(&self, count: i64, min_distance: f32, variation: i64) -> Result<Vec<Point>> {
        draw(self, &OnceLock::new(), count, min_distance, variation)
    }
}

impl Layout {
    /// The same as [`Layers::spawn_points`]. After the first call, the time follows `count` and not the map's size.
    pub fn spawn_points(&self, count: i64, min_distance: f32, variation: i64) -> Result<Vec<Point>> {
        draw(self, &self.answers().passable_ranks, count, min_distance, variation)
    }
}

/// For each row, how many passable cells lie above it; then their total.
pub(super) type Ranks = Vec<u32>;

fn ranks(cells: &BitGrid) -> Ranks {
    let mut ranks = vec![0];
    for y in 0..cells.size().height {
        ranks.push(ranks[y as usize] + cells.row(y).iter().map(|word| word.count_ones()).sum::<u32>());
    }
    ranks
}

/// The set cell that has `rank` others before it in reading order.
fn cell_of_rank(cells: &BitGrid, ranks: &Ranks, rank: u32) -> Point {
    let y = ranks.partition_point(|&above| above <= rank) - 1;
    let mut left = rank - ranks[y];
    for (&word, x) in cells.row(y as i32).iter().zip((0..).step_by(64)) {
        if left < word.count_ones() {
            return Point::new(x + set_bits(word).nth(left as usize).unwrap_or(0), y as i32);
        }
        left -= word.count_ones();
    }
    unreachable!("the ranks were counted from these cells")
}

/// Draws from the list of passable cells, and fills each gap with the list's last cell. The first draws only
/// note what they moved. The list is written out once the draws have cost as much as that does.
fn draw(layers: &Layers, kept: &OnceLock<Ranks>, count: i64, min_distance: f32, variation: i64) -> Result<Vec<Point>> {
    if count < 0 {
        return Err(Error::new(format!("count is {count}, but must be 0 or more.")));
    }
    if min_distance.is_nan() || min_distance < 0.0 {
        return Err(Error::new(format!("min_distance is {min_distance}, but must be 0 or more.")));
    }
    let (size, passable) = (layers.size(), &layers.passable);
    let ranks = kept.get_or_init(|| ranks(passable));
    let total = ranks[ranks.len() - 1];
    let mut stream = Key::new(layers.seed, Stage::Spawns).at(layers.origin).with(variation).stream();
    let (mut spaced, mut moved, mut left) = (Spaced::new(min_distance), HashMap::new(), total);
    while (spaced.points.len() as i64) < count && left > total - total / LISTED_CELLS_PER_DRAW {
        let place = stream.below(left);
        left -= 1;
        let last = moved.remove(&left).unwrap_or(left);
        let rank = if place == left { last } else { moved.insert(place, last).unwrap_or(place) };
        spaced.offer(cell_of_rank(passable, ranks, rank));
    }
    let mut points = spaced.points;
    if points.len() as i64 == count {
        return Ok(points);
    }

    let mut undrawn: Vec<u32> = passable.cells().map(|cell| size.index(cell) as u32).collect();
    // A cell only ever moves in from beyond `left`, so the order of these makes no difference.
    moved.into_iter().for_each(|(place, rank)| undrawn[place as usize] = undrawn[rank as usize]);
    undrawn.truncate(left as usize);
    let (mut free, half_widths) = (passable.clone(), disc(min_distance));
    let keep_clear = |free: &mut BitGrid, cell: Point| {
        for (away, &half) in (0..).zip(&half_widths) {
            for y in [cell.y - away, cell.y + away] {
                free.fill(Rect::new(cell.x - half, y, 2 * half + 1, 1), false);
            }
        }
    };
    points.iter().for_each(|&cell| keep_clear(&mut free, cell));
    while (points.len() as i64) < count && !undrawn.is_empty() {
        let cell = size.point(undrawn.swap_remove(stream.below(undrawn.len() as u32) as usize) as usize);
        if free.get(cell) {
            points.push(cell);
            keep_clear(&mut free, cell);
        }
    }
    Ok(points)
}

/// Points that keep a distance, filed under squares at least that wide.
struct Spaced {
    points: Vec<Point>,
    squares: HashMap<Point, Vec<Point>>,
    square_side: i32,
    far_enough: i32,
}

impl Spaced {
    fn new(distance: f32) -> Self {
        let far_enough = least_squared(distance);
        Self { points: Vec::new(), squares: HashMap::new(), square_side: far_enough.isqrt() + 1, far_enough }
    }

    fn offer(&mut self, cell: Point) {
        if self.far_enough > 1 {
            let square = Point::new(cell.x / self.square_side, cell.y / self.square_side);
            let near = Rect::new(square.x - 1, square.y - 1, 3, 3).cells().filter_map(|it| self.squares.get(&it));
            if near.flatten().any(|other| (other.x - cell.x).pow(2) + (other.y - cell.y).pow(2) < self.far_enough) {
                return;
            }
            self.squares.entry(square).or_default().push(cell);
        }
        self.points.push(cell);
    }
}

/// The least squared distance between two cells that are `distance` apart.
fn least_squared(distance: f32) -> i32 {
    // No two cells of a map are farther apart than this.
    let distance = f64::from(distance).min(f64::from(2 * MAX_SIDE));
    (distance * distance).ceil() as i32
}

/// For each row from the middle outwards, how far to either side cells are nearer than `radius`.
fn disc(radius: f32) -> Vec<i32> {
    let too_far = least_squared(radius);
    (0..).map_while(|away: i32| (too_far - 1 - away * away).checked_isqrt()).collect()
}
