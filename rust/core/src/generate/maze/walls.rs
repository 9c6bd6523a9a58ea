//! What becomes of the closed streets.

use super::Quota;
use super::footprints::LARGEST_SIDE;
use super::settings::MazeSettings;
use crate::grid::rng::Stream;
use crate::grid::{BitGrid, Rect, Side};
use crate::layout::Layers;
use crate::layout::maze::{Barricade, Maze, Street, Wall, WallKind};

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
    maze.walls.reserve(closed.len());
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

/// Closes cells that belong to no street of the graph. A lone one is the tip of a dead end or the corner of a
/// square, where a barricade would bar nothing, so it is removed unless it is `kept`.
pub fn close_cells(cells: &BitGrid, kept: &BitGrid, layers: &mut Layers, maze: &mut Maze, stream: &mut Stream) {
    let lone = cells.map_around(|at| at.centre & !(at.north | at.east | at.south | at.west)).without(kept);
    (layers.roads, layers.blocks) = (layers.roads.without(&lone), layers.blocks.or(&lone));
    maze.alleys = maze.alleys.or(&lone);
    for cell in cells.without(&lone).cells() {
        let runs_east = layers.roads.get(cell.step(Side::East)) && layers.roads.get(cell.step(Side::West));
        barricade(Street { rect: Rect::new(cell.x, cell.y, 1, 1), runs_east }, maze, stream);
    }
}

fn barricade(street: Street, maze: &mut Maze, stream: &mut Stream) {
    let kind = stream.below(maze.barricade_names.len() as u32) as u8;
    let facing = street.direction();
    maze.barricades.extend(street.part(street.middle(), 1).cells().map(|cell| Barricade { cell, kind, facing }));
}
