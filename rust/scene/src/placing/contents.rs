//! A layout's lists sorted into patches, so that the work for a patch does not grow with the map.

use super::grid::{PatchGrid, PatchKey};
use city_generator_core::layout::CrossingKind;
use city_generator_core::layout::landmarks::Landmark;
use city_generator_core::layout::maze::Barricade;
use city_generator_core::layout::town::{Building, Prop};
use city_generator_core::{Layout, Point, Rect};
use std::sync::{Arc, OnceLock};

/// An area of a layout, cut into patches.
pub struct PatchedLayout {
    pub layout: Arc<Layout>,
    grid: PatchGrid,
    lists: Vec<Lists>,
    /// The longest list is sorted on first use, since painting needs none of it.
    props: OnceLock<Vec<Vec<u32>>>,
}

/// Indices into the layout's own lists.
#[derive(Clone, Default)]
struct Lists {
    buildings: Vec<u32>,
    landmarks: Vec<u32>,
    barricades: Vec<u32>,
    manholes: Vec<Point>,
    crossings: Vec<(Point, CrossingKind)>,
}

impl PatchedLayout {
    /// `area` is clipped to the layout.
    pub fn new(layout: Arc<Layout>, area: Rect) -> Self {
        let grid = PatchGrid::new(layout.size(), area.intersection(layout.size().rect()));
        let mut lists = vec![Lists::default(); grid.count()];
        // A cell's art depends on what covers its neighbours, so a patch also knows what is next to it.
        let near = |rect: Rect| grid.indices_under(rect.grow(1));
        for (number, building) in (0..).zip(layout.town.iter().flat_map(|town| &town.buildings)) {
            near(building.rect).for_each(|patch| lists[patch].buildings.push(number));
        }
        for (number, landmark) in (0..).zip(layout.route.iter().flat_map(|route| &route.landmarks)) {
            near(landmark.rect).for_each(|patch| lists[patch].landmarks.push(number));
        }
        for crossing in &layout.crossings {
            for &cell in &crossing.cells {
                near(Rect::new(cell.x, cell.y, 1, 1))
                    .for_each(|patch| lists[patch].crossings.push((cell, crossing.kind)));
            }
        }
        if let Some(maze) = &layout.maze {
            for (number, barricade) in (0..).zip(&maze.barricades) {
                grid.index_of_cell(barricade.cell).into_iter().for_each(|patch| lists[patch].barricades.push(number));
            }
            for &cell in &maze.manholes {
                grid.index_of_cell(cell).into_iter().for_each(|patch| lists[patch].manholes.push(cell));
            }
        }
        Self { layout, grid, lists, props: OnceLock::new() }
    }

    pub fn area(&self) -> Rect {
        self.grid.area
    }

    /// In reading order.
    pub fn patches(&self) -> impl Iterator<Item = Contents<'_>> {
        self.grid.keys().filter_map(|key| self.patch(key))
    }

    /// `None` outside the area.
    pub fn patch(&self, key: PatchKey) -> Option<Contents<'_>> {
        let index = self.grid.index(key)?;
        Some(Contents { key, rect: self.grid.rect(key), layout: &self.layout, whole: self, index })
    }

    /// The patch that holds a cell of the area.
    pub fn key_at(&self, cell: Point) -> Option<PatchKey> {
        self.area().contains(cell).then(|| self.grid.patch_of(cell)).map(|at| PatchKey { row: at.y, column: at.x })
    }

    fn props(&self) -> &[Vec<u32>] {
        self.props.get_or_init(|| {
            let mut props = vec![Vec::new(); self.grid.count()];
            for (number, prop) in (0..).zip(self.layout.town.iter().flat_map(|town| &town.props)) {
                self.grid.index_of_cell(prop.cell).into_iter().for_each(|patch| props[patch].push(number));
            }
            props
        })
    }
}

/// One patch, and what lies in it.
#[derive(Clone, Copy)]
pub struct Contents<'a> {
    pub key: PatchKey,
    pub rect: Rect,
    pub layout: &'a Layout,
    whole: &'a PatchedLayout,
    index: usize,
}

impl<'a> Contents<'a> {
    /// The cells of all the patches.
    pub fn area(self) -> Rect {
        self.whole.area()
    }

    /// Those that lie in the patch or next to it.
    pub fn buildings(self) -> impl Iterator<Item = &'a Building> {
        picked(self.layout.town.as_ref().map(|town| &town.buildings), &self.lists().buildings)
    }

    /// Those that lie in the patch or next to it.
    pub fn landmarks(self) -> impl Iterator<Item = &'a Landmark> {
        picked(self.layout.route.as_ref().map(|route| &route.landmarks), &self.lists().landmarks)
    }

    /// The cells of crossings that lie in the patch or next to it.
    pub fn crossings(self) -> &'a [(Point, CrossingKind)] {
        &self.lists().crossings
    }

    pub fn props(self) -> impl Iterator<Item = &'a Prop> {
        picked(self.layout.town.as_ref().map(|town| &town.props), &self.whole.props()[self.index])
    }

    pub fn barricades(self) -> impl Iterator<Item = &'a Barricade> {
        picked(self.layout.maze.as_ref().map(|maze| &maze.barricades), &self.lists().barricades)
    }

    pub fn manholes(self) -> &'a [Point] {
        &self.lists().manholes
    }

    fn lists(self) -> &'a Lists {
        &self.whole.lists[self.index]
    }
}

fn picked<'a, T>(all: Option<&'a Vec<T>>, numbers: &'a [u32]) -> impl Iterator<Item = &'a T> {
    let all = all.map_or(&[][..], Vec::as_slice);
    numbers.iter().map(move |&number| &all[number as usize])
}
