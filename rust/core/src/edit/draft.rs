//! The layout while it is being changed.

use super::props::Densities;
use super::town_changes::TownChanges;
use crate::grid::{BitGrid, Rect, Size, cells};
use crate::layout::{Crossing, CrossingKind, Layers, Layout};
use std::sync::Arc;

#[derive(Clone)]
pub struct Draft {
    pub base: Arc<Layout>,
    /// All but the town, whose long lists are copied only once, into the result.
    pub layers: Layers,
    pub town: Option<TownChanges>,
    pub changed: Rect,
    /// Those of the generator that last put up buildings here.
    pub last_densities: Option<Densities>,
}

impl Draft {
    pub fn new(base: Arc<Layout>) -> Self {
        let layers = Layers {
            seed: base.seed,
            origin: base.origin,
            roads: base.roads.clone(),
            blocks: base.blocks.clone(),
            passable: base.passable.clone(),
            road_style: base.road_style,
            roads_beyond: base.roads_beyond.clone(),
            crossings: base.crossings.clone(),
            terrain: base.terrain.clone(),
            route: base.route.clone(),
            town: None,
            maze: base.maze.clone(),
            planned_classes: base.planned_classes.clone(),
            diagonals: base.diagonals.clone(),
            plazas: base.plazas.clone(),
            heights: base.heights.clone(),
            grounds: base.grounds.clone(),
            wall_line: base.wall_line.clone(),
        };
        let town = base.town.is_some().then(|| TownChanges::new(base.clone()));
        Self { layers, town, changed: Rect::default(), last_densities: None, base }
    }

    pub fn to_layout(&self) -> Layout {
        let town = self.town.as_ref().map(TownChanges::to_town);
        Layout::new(Layers { town, ..self.layers.clone() })
    }

    pub fn size(&self) -> Size {
        self.layers.size()
    }

    pub fn note_change(&mut self, rect: Rect) {
        self.changed = cells::around(self.changed, rect.intersection(self.size().rect()));
    }

    /// The outermost cells of a chunk, on which its neighbours rely. A finite map has none.
    pub fn seam(&self) -> BitGrid {
        let whole = self.size().rect();
        cells::covered(self.size(), [whole.grow(-i32::from(self.layers.is_chunk()))]).inverted()
    }

    pub fn crossed(&self) -> BitGrid {
        cells::listed(self.size(), self.layers.crossings.iter().flat_map(|crossing| &crossing.cells).copied())
    }

    /// The roads that may have doors and props: neither barricades nor crossings.
    pub fn streets(&self) -> BitGrid {
        self.layers.roads.and(&self.layers.passable).without(&self.crossed())
    }

    pub fn landmarks(&self) -> BitGrid {
        self.layers.landmark_cells()
    }

    /// The layers inside `window` as a map of their own, with what a town needs to know of them.
    pub fn view(&self, window: Rect) -> Layers {
        let (layers, corner) = (&self.layers, window.position());
        let crossed = self.crossed().cropped(window).cells().collect();
        let beyond = layers.roads_beyond.iter().filter(|&&cell| window.grow(1).contains(cell));
        Layers {
            origin: layers.origin + corner,
            passable: layers.passable.cropped(window),
            roads_beyond: beyond.map(|&cell| cell - corner).collect(),
            crossings: vec![Crossing { kind: CrossingKind::Bridge, cells: crossed }],
            ..Layers::new(layers.seed, layers.roads.cropped(window), self.land().cropped(window))
        }
    }

    /// The block cells that may be built on: all but alleys, landmarks and the wall.
    pub fn land(&self) -> BitGrid {
        let land = self.layers.blocks.without(&self.landmarks());
        let taken = self.layers.maze.iter().map(|maze| &maze.alleys).chain(&self.layers.wall_line);
        taken.fold(land, |land, cells| land.without(cells))
    }
}
