//! The land before any town or road: each cell is a function of its world position.

use super::lattice::Lattice;
use super::settings::WorldSettings;
use super::{Purpose, defaults, rivers, seed_from};
use crate::error::{Error, Result};
use crate::generate::terrain::{TerrainSettings, TerrainType, farmland};
use crate::grid::rng::Key;
use crate::grid::{BitGrid, Point, Rect, Size};
use crate::layout::terrain::{NO_TERRAIN, Nature, TerrainKind};
use crate::names::same_name;

pub struct Landscape {
    pub kinds: Vec<TerrainKind>,
    obstacles: [Nature; 256],
    /// What cleared land becomes, and what is farmed.
    pub meadow: u8,
    pub crops: [u8; 3],
    pub tree: u8,
    pub park: u8,
    pub plaza: u8,
    fill: (TerrainSettings, i64),
    /// A second fill with its seed, and the kind that it puts on the meadows.
    woods: Option<(TerrainSettings, i64, u8)>,
    rivers: Option<(Key, u8)>,
    lattice: Lattice,
}

/// The kinds of the cells in a rectangle of the world. Its grids and cells count from that rectangle's corner.
pub struct Terrain {
    pub rect: Rect,
    pub cells: Vec<u8>,
}

impl Landscape {
    /// Fails if the terrain leaves no room for the kinds that a country adds.
    pub fn new(settings: &WorldSettings, lattice: Lattice, seed: i64) -> Result<Self> {
        let fill = settings.terrain.as_ref().map_or_else(defaults::lakes, TerrainSettings::fill_only);
        let mut kinds: Vec<_> = fill.types.iter().map(|it| it.kind.clone()).collect();
        let buildable = (0..).zip(&fill.types).filter(|(_, it)| it.kind.buildable);
        let meadow =
            buildable.reduce(|best, it| if it.1.weight > best.1.weight { it } else { best }).map_or(0, |it| it.0);
        let mut enrol = |added: TerrainType| {
            let is_same =
                |it: &TerrainKind| same_name(&it.name, &added.kind.name) && it.obstacle() == added.kind.obstacle();
            let index = kinds.iter().position(|it| is_same(it) && it.passable == added.kind.passable);
            index.unwrap_or_else(|| {
                kinds.push(added.kind);
                kinds.len() - 1
            }) as u8
        };
        let woods_seed = seed_from(Purpose::Woods.key(seed));
        let woods = settings.terrain.is_none().then(|| (defaults::woods(), woods_seed, enrol(defaults::forest())));
        let rivers = settings.rivers.then(|| (Purpose::Rivers.key(seed), enrol(defaults::water())));
        let (crops, tree) = (farmland::crops().map(&mut enrol), enrol(farmland::tree()));
        let [park, plaza] = ["park", "plaza"].map(|name| enrol(defaults::open_block(name)));
        if kinds.len() > usize::from(NO_TERRAIN) {
            return Err(Error::new(format!(
                "terrain.terrain_types and the world's own fields and rivers are {} kinds of terrain together, but a \
                 chunk holds {NO_TERRAIN}. Remove some terrain types.",
                kinds.len()
            )));
        }
        let obstacles = std::array::from_fn(|index| kinds.get(index).map_or(Nature::Ground, TerrainKind::obstacle));
        let fill = (fill, settings.terrain_seed.unwrap_or(seed_from(Purpose::Lakes.key(seed))));
        Ok(Self { kinds, obstacles, meadow, crops, tree, park, plaza, fill, woods, rivers, lattice })
    }

    /// A forest is cleared where it is in the way. Rock and water are avoided, or else cleared and bridged.
    #[inline]
    pub fn obstacle(&self, kind: u8) -> Nature {
        self.obstacles[usize::from(kind)]
    }

    /// Whether there are trees of the world's own, which a user's desert should not get.
    pub fn is_wooded(&self) -> bool {
        self.woods.is_some()
    }

    /// The terrain without woods and rivers.
    pub fn fill(&self, rect: Rect) -> Terrain {
        Terrain { rect, cells: self.fill.0.fill_in(self.fill.1, rect) }
    }

    pub fn add_woods(&self, terrain: &mut Terrain) {
        let Some((woods, seed, forest)) = &self.woods else { return };
        for (cell, is_wood) in terrain.cells.iter_mut().zip(woods.fill_in(*seed, terrain.rect)) {
            *cell = if (*cell == self.meadow) & (is_wood == 1) { *forest } else { *cell };
        }
    }

    pub fn add_rivers(&self, terrain: &mut Terrain) {
        if let Some((key, water)) = self.rivers {
            terrain.paint(&rivers::cells_in(terrain.rect, self.lattice.spacing, key), water);
        }
    }

    pub fn select(&self, terrain: &Terrain, wanted: Nature) -> BitGrid {
        let kinds = (0..).zip(&self.obstacles[..self.kinds.len()]).filter(|&(_, &obstacle)| obstacle == wanted);
        kinds.fold(BitGrid::new(terrain.size()), |cells, (kind, _)| cells.or(&terrain.select(kind)))
    }
}

impl Terrain {
    pub fn size(&self) -> Size {
        Size::new(self.rect.width, self.rect.height)
    }

    #[inline]
    pub fn at(&self, cell: Point) -> u8 {
        self.cells[self.size().index(cell)]
    }

    pub fn paint(&mut self, cells: &BitGrid, kind: u8) {
        for (y, row) in (0..).zip(self.cells.chunks_mut(self.rect.width as usize)) {
            cells.runs(y).for_each(|run| row[run.start as usize..run.end as usize].fill(kind));
        }
    }

    pub fn select(&self, kind: u8) -> BitGrid {
        let mut grid = BitGrid::new(self.size());
        for (y, row) in (0..).zip(self.cells.chunks(self.rect.width as usize)) {
            for (word, cells) in grid.row_mut(y).iter_mut().zip(row.chunks(64)) {
                let mut matches = [0; 64];
                matches.iter_mut().zip(cells).for_each(|(is_match, &cell)| *is_match = u8::from(cell == kind));
                // The product gathers the lowest bits of eight bytes in its highest byte.
                let packed = |bytes: &[u8; 8]| u64::from_le_bytes(*bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56;
                *word = matches.as_chunks().0.iter().rev().fold(0, |word, bytes| word << 8 | packed(bytes));
            }
        }
        grid
    }

    /// A terrain over `rect` that has no kind yet.
    pub fn blank(rect: Rect) -> Self {
        Self { rect, cells: vec![NO_TERRAIN; rect.area()] }
    }

    /// Takes over those of the `cells` of `rect` that it has too.
    pub fn copy_cells(&mut self, rect: Rect, cells: &[u8]) {
        let shared = self.rect.intersection(rect);
        for y in (shared.y..shared.bottom()).filter(|_| !shared.is_empty()) {
            let [to, from] = [self.rect, rect].map(|it| ((y - it.y) * it.width + (shared.x - it.x)) as usize);
            self.cells[to..][..shared.width as usize].copy_from_slice(&cells[from..][..shared.width as usize]);
        }
    }

    pub fn cropped(&self, rect: Rect) -> Self {
        let mut part = Self::blank(rect);
        part.copy_cells(self.rect, &self.cells);
        part
    }
}

/// `rect` as seen from `corner`.
pub fn seen_from(corner: Point, rect: Rect) -> Rect {
    Rect { x: rect.x - corner.x, y: rect.y - corner.y, ..rect }
}
