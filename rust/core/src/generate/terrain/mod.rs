//! Terrain maps and route maps: a fill, then paths, landmarks and a border if asked for.

mod exits;
pub(crate) mod farmland;
mod hybrids;
mod noise;
mod paths;
mod plots;
mod regions;
pub mod settings;
mod shares;
mod sites;
mod weighted;

pub use settings::{Fill, TerrainSettings, TerrainType};

use crate::error::Result;
use crate::grid::rng::{Key, Stage};
use crate::grid::{BitGrid, Point, Rect, Size};
use crate::layout::landmarks::Route;
use crate::layout::terrain::{TerrainLayer, ring};
use crate::layout::{Layers, Layout, RoadStyle};
use plots::Plots;
use sites::Sites;

/// What each key of a terrain map is for. The numbers are part of every seed's meaning.
#[derive(Clone, Copy)]
enum Purpose {
    Fill = 0,
    Hybrids = 1,
    Sites = 2,
    Exits = 3,
    Paths = 4,
}

impl Purpose {
    fn key(self, seed: i64) -> Key {
        let stage = if matches!(self, Self::Exits | Self::Paths) { Stage::Route } else { Stage::Terrain };
        Key::new(seed, stage).with(self as i64)
    }
}

impl TerrainSettings {
    pub fn generate(&self, seed: i64) -> Result<Layout> {
        self.check()?;
        Ok(Layout::new(self.layers(seed, Point::ZERO)))
    }

    pub fn generate_chunk(&self, seed: i64, coords: Point) -> Result<Layout> {
        self.check_endless()?;
        let mut layers = self.layers(seed, self.size.chunk_origin(coords)?);
        let exits = layers.route.iter().flat_map(|route| &route.exits);
        layers.roads_beyond = exits.map(|&(side, cell)| cell.step(side)).collect();
        let is_fill_only = layers.route.is_none() && !self.has_border();
        if let Some(terrain) = layers.terrain.as_mut().filter(|_| is_fill_only) {
            let Point { x, y } = layers.origin;
            let strip = |strip: Rect| self.fill_in(seed, Rect { x: x + strip.x, y: y + strip.y, ..strip });
            terrain.beyond = ring(self.size).map(strip).concat();
        }
        Ok(Layout::new(layers))
    }

    /// These settings without border, paths and landmarks: what [`Self::ground`] checks and uses.
    pub fn fill_only(&self) -> Self {
        Self { border_terrain: String::new(), paths: false, landmarks: Vec::new(), ..self.clone() }
    }

    /// The fill alone, for a city to grow on.
    pub fn ground(&self, seed: i64) -> Result<TerrainLayer> {
        let settings = self.fill_only();
        settings.check()?;
        Ok(settings.paint(seed, Point::ZERO).0)
    }

    /// The kinds of the world cells of `rect`, for checked settings that are a seamless fill alone.
    pub(crate) fn fill_in(&self, seed: i64, rect: Rect) -> Vec<u8> {
        Self { size: Size::new(rect.width, rect.height), ..self.clone() }.paint(seed, rect.position()).0.cells
    }

    fn layers(&self, seed: i64, origin: Point) -> Layers {
        let (terrain, roads, route) = self.paint(seed, origin);
        let mut blocks = BitGrid::new(self.size);
        route.landmarks.iter().for_each(|landmark| blocks.fill(landmark.rect, true));
        let kinds = self.landmarks.iter().flat_map(|kind| std::iter::repeat_n(kind, kind.count as usize));
        let open = kinds.zip(&route.landmarks).filter(|(kind, _)| kind.passable).map(|(_, landmark)| landmark.rect);
        let ways = crate::grid::cells::covered(self.size, open).or(&roads);
        Layers {
            origin,
            passable: terrain.select(self.size, |kind| kind.passable).without(&blocks).or(&ways),
            road_style: RoadStyle::Trail,
            terrain: Some(terrain),
            route: (route != Route::default()).then_some(route),
            ..Layers::new(seed, roads, blocks)
        }
    }

    /// The ground, the paths over it, and the exits and landmarks.
    fn paint(&self, seed: i64, origin: Point) -> (TerrainLayer, BitGrid, Route) {
        let size = self.size;
        let plots = Plots::for_sites(self);
        let exits = self.paths.then(|| exits::place(self, &plots, Purpose::Exits.key(seed), origin));
        let sites = Sites::choose(self, plots, exits, Purpose::Sites.key(seed).at(origin));
        let key = Purpose::Fill.key(seed);
        let mut cells = match self.fill {
            Fill::Weighted => weighted::fill(self, key, origin),
            Fill::Noise => noise::fill(self, key, origin),
            Fill::Regions => regions::fill(self, key.at(origin), &sites),
        };
        let roads = match exits {
            Some(exits) => paths::lay(self, &cells, &sites, exits, Purpose::Paths.key(seed).at(origin)),
            None => BitGrid::new(size),
        };
        hybrids::scatter(self, &mut cells, Purpose::Hybrids.key(seed), origin);
        // However thick the scatter, a required region keeps a cell of its own type.
        sites.cores.iter().for_each(|core| cells[size.index(core.centre())] = core.terrain);

        if let Some(border) = self.type_named(&self.border_terrain) {
            size.rect().outline().filter(|&cell| !roads.get(cell)).for_each(|cell| cells[size.index(cell)] = border);
        }
        if let Some(ground) = self.type_named(&self.path_terrain) {
            let yards = sites.landmarks.iter().flat_map(|mark| mark.rect.grow(1).intersection(size.rect()).cells());
            roads.cells().chain(yards).for_each(|cell| cells[size.index(cell)] = ground);
        }
        regions::separate(self, &mut cells, &sites, &roads);

        let kinds = self.types.iter().map(|terrain| terrain.kind.clone()).collect();
        (
            TerrainLayer::new(kinds, cells),
            roads,
            Route { exits: exits.map_or_else(Vec::new, Vec::from), landmarks: sites.landmarks },
        )
    }
}
