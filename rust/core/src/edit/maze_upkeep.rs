//! Keeps a maze's lists true to its changed cells.

use super::draft::Draft;
use crate::grid::rng::{Key, Stage};
use crate::grid::{BitGrid, Point, Side, cells};
use crate::layout::maze::{Barricade, WallKind};

/// A sewer with one way in would lead nowhere.
const FEWEST_MANHOLES: usize = 2;

impl Draft {
    /// Lists a barricade on each of the road `cells`, if this is a maze.
    pub fn barricade(&mut self, cells: &BitGrid) {
        let (key, roads) = (Key::new(self.layers.seed, Stage::Maze), &self.layers.roads);
        let Some(maze) = self.layers.maze.as_mut().filter(|maze| !maze.barricade_names.is_empty()) else { return };
        let kinds = maze.barricade_names.len().min(256) as u32;
        let open = roads.without(cells);
        maze.barricades.extend(cells.cells().map(|cell| {
            let runs_east = open.get(cell.step(Side::East)) || open.get(cell.step(Side::West));
            Barricade {
                cell,
                kind: key.at(cell).below(kinds) as u8,
                facing: if runs_east { Side::East } else { Side::South },
            }
        }));
    }

    /// Drops the barricades and walls that are gone.
    pub fn tidy_walls(&mut self) {
        let Some(maze) = &mut self.layers.maze else { return };
        let roads = &self.layers.roads;
        let closed = roads.without(&self.layers.passable);
        maze.barricades.retain(|barricade| closed.get(barricade.cell));
        maze.walls.retain(|wall| match wall.kind {
            _ if !cells::overlap(wall.street.rect, self.changed) => true,
            WallKind::Barricade => closed.count_in(wall.street.rect) > 0,
            _ => roads.count_in(wall.street.rect) == 0,
        });
    }

    /// Drops the barricades, walls and manholes that are gone, and moves a start or goal that has lost its road to
    /// the nearest street. Returns the cells that became manholes because the sewer had too few.
    pub fn tidy_maze(&mut self) -> BitGrid {
        self.tidy_walls();
        let mut added = BitGrid::new(self.size());
        let Some(mut maze) = self.layers.maze.take() else { return added };
        let (roads, streets) = (&self.layers.roads, self.streets());
        let nearest = |among: &BitGrid, to: Point| among.cells().min_by_key(|cell| cell.manhattan_distance(to));
        for end in [&mut maze.start, &mut maze.goal].into_iter().filter(|end| !roads.get(**end)) {
            *end = nearest(&streets, *end).unwrap_or(*end);
        }
        maze.manholes.retain(|&cell| streets.get(cell));
        if let Some(sewer) = maze.sewer.as_ref().filter(|_| maze.manholes.len() < FEWEST_MANHOLES) {
            let mut places = sewer.and(&streets).without(&cells::listed(self.size(), maze.manholes.iter().copied()));
            for end in [maze.start, maze.goal].into_iter().skip(maze.manholes.len()) {
                let Some(cell) = nearest(&places, end) else { break };
                places.set(cell, false);
                added.set(cell, true);
                maze.manholes.push(cell);
            }
        }
        self.layers.maze = Some(maze);
        self.note_change(cells::bounds(&added));
        added
    }
}
