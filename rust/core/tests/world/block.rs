//! Chunks side by side, read cell by cell.

use crate::samples::{any_world, anywhere};
use city_generator_core::generate::country::{WorldSettings, WorldTown};
use city_generator_core::grid::rng::Stream;
use city_generator_core::{Design, Extent, Layout, Point, Rect};
use std::collections::HashSet;

pub struct Block {
    pub world: WorldSettings,
    pub seed: i64,
    /// In world cells, as is every cell here.
    pub rect: Rect,
    pub chunks: Vec<Layout>,
}

impl Block {
    /// At least `spacings` times the town spacing each way.
    pub fn any(seed: i64, random: &mut Stream, spacings: i32) -> Self {
        let world = any_world(random);
        let side = spacings * world.town_spacing;
        Self::new(&Design::of_world(world), seed, anywhere(random), side)
    }

    pub fn new(design: &Design, seed: i64, near: Point, side: i32) -> Self {
        let world = design.country().unwrap().clone();
        let (size, count) = (world.chunk_size, (side + world.chunk_size - 1) / world.chunk_size);
        let coords = Rect::new(near.x.div_euclid(size), near.y.div_euclid(size), count, count);
        let chunks =
            coords.cells().map(|coords| design.generate(seed, Extent::Chunk(coords)).unwrap().layout).collect();
        Self { world, seed, rect: Rect::new(coords.x * size, coords.y * size, count * size, count * size), chunks }
    }

    /// The chunk that holds a cell, and the cell in it.
    pub fn locate(&self, cell: Point) -> Option<(&Layout, Point)> {
        let (size, within) = (self.world.chunk_size, cell - self.rect.position());
        let index = self.rect.contains(cell).then(|| within.y / size * (self.rect.width / size) + within.x / size)?;
        Some((&self.chunks[index as usize], cell - self.chunks[index as usize].origin))
    }

    pub fn holds(&self, cell: Point, test: impl Fn(&Layout, Point) -> bool) -> bool {
        self.locate(cell).is_some_and(|(chunk, cell)| test(chunk, cell))
    }

    pub fn is_road(&self, cell: Point) -> bool {
        self.holds(cell, |chunk, cell| chunk.roads.get(cell))
    }

    pub fn terrain(&self, cell: Point) -> Option<&str> {
        self.locate(cell).and_then(|(chunk, cell)| chunk.terrain_at(cell)).map(|kind| kind.name.as_str())
    }

    pub fn is_water(&self, cell: Point) -> bool {
        matches!(self.terrain(cell), Some("water" | "sea"))
    }

    pub fn towns(&self) -> Vec<WorldTown> {
        self.world.towns_in(self.seed, self.rect).unwrap()
    }

    pub fn whole_towns(&self) -> Vec<WorldTown> {
        self.towns().into_iter().filter(|town| self.rect.encloses(town.rect.grow(1))).collect()
    }

    pub fn is_on_edge(&self, cell: Point) -> bool {
        !self.rect.grow(-1).contains(cell)
    }

    /// The connected groups of the cells that `belongs` accepts.
    pub fn groups(&self, belongs: impl Fn(Point) -> bool) -> Vec<HashSet<Point>> {
        let (mut groups, mut seen) = (Vec::new(), HashSet::new());
        for start in self.rect.cells().filter(|&cell| belongs(cell)) {
            let (mut group, mut open) = (HashSet::new(), vec![start]);
            while let Some(cell) = open.pop() {
                if belongs(cell) && seen.insert(cell) {
                    group.insert(cell);
                    open.extend(cell.neighbours());
                }
            }
            groups.extend((!group.is_empty()).then_some(group));
        }
        groups
    }
}
