//! Cell by cell, with none of the word tricks of the code under test.

use city_generator_core::{BitGrid, Point, Size};

/// Flood fills in reading order. Returns a label from 1 for each set cell, and the count.
pub fn flood_labels(grid: &BitGrid) -> (Vec<i32>, u32) {
    let size = grid.size();
    let (mut labels, mut count) = (vec![0; size.area()], 0);
    for start in size.rect().cells() {
        if grid.get(start) && labels[size.index(start)] == 0 {
            count += 1;
            let mut stack = vec![start];
            while let Some(cell) = stack.pop() {
                if grid.get(cell) && labels[size.index(cell)] == 0 {
                    labels[size.index(cell)] = count as i32;
                    stack.extend(cell.neighbours());
                }
            }
        }
    }
    (labels, count)
}

pub fn pieces(grid: &BitGrid) -> u32 {
    flood_labels(grid).1
}

pub fn has_square(roads: &BitGrid) -> bool {
    let is_square = |at: Point| [(0, 0), (1, 0), (0, 1), (1, 1)].iter().all(|&(x, y)| roads.get(at + Point::new(x, y)));
    roads.size().rect().cells().any(is_square)
}

pub fn share(grid: &BitGrid) -> f32 {
    grid.size().rect().cells().filter(|&cell| grid.get(cell)).count() as f32 / grid.size().area() as f32
}

pub fn is_on_border(size: Size, cell: Point) -> bool {
    cell.x == 0 || cell.y == 0 || cell.x == size.width - 1 || cell.y == size.height - 1
}

pub fn road_mask(roads: &BitGrid, cell: Point) -> u8 {
    let is_road = |(x, y)| roads.get(cell + Point::new(x, y));
    let sides = [(0, -1), (1, 0), (0, 1), (-1, 0)].map(is_road);
    let corners =
        [(1, -1), (1, 1), (-1, 1), (-1, -1)].map(|(x, y)| is_road((x, y)) && is_road((x, 0)) && is_road((0, y)));
    let bits = sides.iter().chain(&corners).enumerate().map(|(bit, &is_set)| u8::from(is_set) << bit);
    if roads.get(cell) { bits.sum() } else { 0 }
}

/// The shares of crossroads and of dead ends among those and T-junctions.
pub fn junction_ratios(roads: &BitGrid) -> (f32, f32) {
    let mut by_arms = [0.0; 5];
    for cell in roads.size().rect().cells().filter(|&cell| roads.get(cell)) {
        by_arms[cell.neighbours().iter().filter(|&&next| roads.get(next)).count()] += 1.0;
    }
    let all = by_arms[1] + by_arms[3] + by_arms[4];
    (by_arms[4] / all, by_arms[1] / all)
}
