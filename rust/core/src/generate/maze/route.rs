//! Walks through the finished maze: to find its goal, and the way there.

use crate::grid::{BitGrid, Point};
use crate::layout::Layers;

/// The passable cell that is the longest walk from `start`.
pub fn farthest_from(passable: &BitGrid, start: Point) -> Point {
    let mut flood = Flood::new(passable, start);
    let mut last = flood.front[0];
    while flood.advance() {
        last = flood.front[0];
    }
    flood.point(last)
}

impl Layers {
    /// A shortest walk from the maze's start to its goal, both included. Empty without a maze, and if an edit
    /// has cut the goal off.
    pub fn maze_route(&self) -> Vec<Point> {
        let Some(maze) = self.maze.as_ref().filter(|maze| self.passable.get(maze.goal)) else { return Vec::new() };
        // Neighbours are at most one step apart, so distances modulo 3 tell which of them is nearer.
        const UNREACHED: u8 = 3;
        let size = self.size();
        let mut steps = vec![UNREACHED; size.area()];
        let mut flood = Flood::new(&self.passable, maze.goal);
        for step in (0..3).cycle() {
            flood.front.iter().for_each(|&cell| steps[size.index(flood.point(cell))] = step);
            if !flood.advance() {
                break;
            }
        }
        let step_at = |cell| if size.contains(cell) { steps[size.index(cell)] } else { UNREACHED };
        let nearer =
            |&cell: &Point| cell.neighbours().into_iter().find(|&next| step_at(next) == (step_at(cell) + 2) % 3);
        std::iter::successors(Some(maze.start).filter(|&start| step_at(start) != UNREACHED), nearer).collect()
    }
}

/// A breadth-first search over a copy of the grid with a closed frame, so that no step checks an edge.
struct Flood {
    unvisited: Vec<u64>,
    /// The bits from one row to the next.
    pitch: u32,
    front: Vec<u32>,
    spare: Vec<u32>,
}

impl Flood {
    fn new(cells: &BitGrid, start: Point) -> Self {
        let span = cells.row(0).len() + 1;
        let mut unvisited = vec![0; span * (cells.size().height as usize + 2)];
        for (y, row) in (0..cells.size().height).zip(unvisited[span..].chunks_mut(span)) {
            row[..span - 1].copy_from_slice(cells.row(y));
        }
        let pitch = span as u32 * 64;
        let first = (start.y as u32 + 1) * pitch + start.x as u32;
        unvisited[first as usize / 64] &= !(1 << (first % 64));
        Self { unvisited, pitch, front: vec![first], spare: Vec::new() }
    }

    fn point(&self, cell: u32) -> Point {
        Point::new((cell % self.pitch) as i32, (cell / self.pitch) as i32 - 1)
    }

    /// Moves the front one step on, and says whether it still has cells.
    fn advance(&mut self) -> bool {
        self.spare.resize(self.front.len() * 4, 0);
        let (unvisited, found, mut count) = (&mut self.unvisited[..], &mut self.spare[..], 0);
        for &cell in &self.front {
            for next in [cell - self.pitch, cell + 1, cell + self.pitch, cell - 1] {
                let (word, bit) = (&mut unvisited[next as usize / 64], 1 << (next % 64));
                found[count] = next;
                count += usize::from(*word & bit != 0);
                *word &= !bit;
            }
        }
        self.spare.truncate(count);
        std::mem::swap(&mut self.front, &mut self.spare);
        count > 0
    }
}
