//! What becomes of the closed streets.

use super::Quota;
use super::footprints::LARGEST_SIDE;
use super::settings::MazeSettings;
use crate::bits::BitGrid;
use crate::grid::Side;
use crate::layout::Layers;
use crate::layout::maze::{Barricade, Maze, Street, Wall, WallKind};
use crate::rng::Stream;

/// Removes or barricades each of the `closed` streets. One with a cell of `kept` is never removed.
pub fn build(
    settings: &MazeSettings,
    closed: &[Street],
    kept: &BitGrid,
    layers: &mut Layers,
    maze: &mut Maze,
    stream: &mut Stream,
) {
    let removable: Vec<bool> = closed.iter().map(|street| kept.count_in(street.rect) == 0).collect();
    let count = removable.iter().filter(|&&removable| removable).count();
    // Rounded down, so that any ratio below 1 leaves a barricade.
    let mut removals = Quota::new((count as f64 * f64::from(settings.removal_ratio)) as usize, count);
    let mut removed = BitGrid::new(layers.size());
    for (&street, removable) in closed.iter().zip(removable) {
        let kind = if !(removable && removals.takes_next(stream)) {
            barricade(street, maze, stream);
            WallKind::Barricade
        } else if street.length() <= 2 * LARGEST_SIDE && stream.chance(0.5) {
            removed.fill(street.rect, true);
            WallKind::BuiltOver
        } else {
            maze.alleys.fill(street.rect, true);
            WallKind::Alley
        };
        maze.walls.push(Wall { street, kind });
    }
    let removed = removed.or(&maze.alleys);
    layers.roads = layers.roads.without(&removed);
    layers.blocks = layers.blocks.or(&removed);
}

/// Barricades cells that belong to no street of the graph. Each is a wall of its own.
pub fn barricade_cells(cells: &BitGrid, roads: &BitGrid, maze: &mut Maze, stream: &mut Stream) {
    for cell in cells.cells() {
        let runs_east = roads.get(cell.step(Side::East)) && roads.get(cell.step(Side::West));
        let street = Street { rect: crate::grid::Rect::new(cell.x, cell.y, 1, 1), runs_east };
        barricade(street, maze, stream);
        maze.walls.push(Wall { street, kind: WallKind::Barricade });
    }
}

fn barricade(street: Street, maze: &mut Maze, stream: &mut Stream) {
    let kind = stream.below(maze.barricade_names.len() as u32) as u8;
    let facing = street.direction();
    maze.barricades.extend(street.part(street.middle(), 1).cells().map(|cell| Barricade { cell, kind, facing }));
}
