//! Manholes, and the second maze that lies beneath the streets as they were first laid.

use super::graph::StreetGraph;
use super::hunt::hunt_and_kill;
use super::{Purpose, Quota};
use crate::grid::{BitGrid, Point, Side};
use crate::layout::maze::Maze;
use crate::layout::terrain::{NO_TERRAIN, TerrainKind, TerrainLayer};
use crate::layout::town::{Prop, PropKind, Town};
use crate::layout::{Layers, Layout, RoadStyle};

/// The passable cells for each manhole that the maze places itself.
const CELLS_PER_MANHOLE: usize = 60;
/// A sewer with one way in would lead nowhere.
const FEWEST_MANHOLES: usize = 2;

pub fn town_manholes(town: &Town) -> Vec<Point> {
    town.props.iter().filter(|prop| prop.kind == PropKind::Manhole as u8).map(|prop| prop.cell).collect()
}

/// Places manholes off the crossings if the town has too few, or there is no town.
pub fn add_missing_manholes(layers: &mut Layers, maze: &mut Maze) {
    if maze.manholes.len() >= FEWEST_MANHOLES {
        return;
    }
    let mut free = layers.passable.clone();
    layers.crossings.iter().flat_map(|crossing| &crossing.cells).for_each(|&cell| free.set(cell, false));
    maze.manholes.iter().for_each(|&cell| free.set(cell, false));
    let mut quota = Quota::new((free.count() / CELLS_PER_MANHOLE).max(FEWEST_MANHOLES), free.count());
    let mut stream = Purpose::Manholes.stream(layers);
    let mut added = BitGrid::new(layers.size());
    free.cells().for_each(|cell| added.set(cell, quota.takes_next(&mut stream)));
    if let Some(town) = &mut layers.town {
        town.props.retain(|prop| prop.kind != PropKind::Crosswalk as u8 || !added.get(prop.cell));
        let kind = PropKind::Manhole as u8;
        town.props.extend(added.cells().map(|cell| Prop { cell, kind, offset: [128; 2], facing: Side::North }));
    }
    maze.manholes.extend(added.cells());
}

/// The tunnels: a maze of its own, plus every street that has a manhole.
pub fn dig(layers: &Layers, maze: &Maze) -> BitGrid {
    let mut tunnels = layers.roads.or(&maze.swallowed).or(&maze.alleys);
    maze.walls.iter().for_each(|wall| tunnels.fill(wall.street.rect, true));
    let mut manholes = BitGrid::new(layers.size());
    maze.manholes.iter().for_each(|&cell| manholes.set(cell, true));
    let graph = StreetGraph::new(&tunnels);
    let open = hunt_and_kill(&graph, &mut Purpose::Sewer.stream(layers));
    for (street, open) in graph.streets.iter().zip(open) {
        if !open && manholes.count_in(street.rect) == 0 {
            tunnels.fill(street.rect, false);
        }
    }
    tunnels
}

impl Layers {
    /// The sewer as a map of its own, with the city's size and coordinates.
    pub fn sewer(&self) -> Option<Layout> {
        let tunnels = self.maze.as_ref()?.sewer.as_ref()?;
        let mut cells = vec![0; self.size().area()];
        tunnels.add_to_bytes(&mut cells, NO_TERRAIN);
        let kinds = vec![TerrainKind::closed("sewer_wall", '%', [54, 46, 44, 255])];
        Some(Layout::new(Self {
            origin: self.origin,
            road_style: RoadStyle::Sewer,
            terrain: Some(TerrainLayer::new(kinds, cells)),
            ..Self::new(self.seed, tunnels.clone(), BitGrid::new(self.size()))
        }))
    }
}
