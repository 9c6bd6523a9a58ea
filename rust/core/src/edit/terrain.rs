//! What edits do to terrain: crossing it, uncovering it and painting it anew.

use super::draft::Draft;
use super::town_changes::enrol;
use super::{Edit, Outcome};
use crate::generate::terrain::TerrainSettings;
use crate::grid::{BitGrid, Point, Rect, cells};
use crate::layout::terrain::{NO_TERRAIN, TerrainKind, TerrainLayer};
use crate::layout::{Crossing, CrossingKind, RoadStyle};
use crate::names::is_blank;

impl Edit {
    /// Paints the terrain cells of `area` anew. Roads, blocks and a map's border stay.
    pub(super) fn repaint(&mut self, area: Rect, settings: &TerrainSettings, seed: i64) -> Outcome {
        let (size, layers) = (self.draft.size(), &self.draft.layers);
        let fresh = TerrainSettings { size, ..settings.clone() }.ground(seed)?;
        let old_kinds = layers.terrain.iter().flat_map(|terrain| &terrain.kinds);
        let mut names: Vec<_> = old_kinds.map(|kind| kind.name.clone()).collect();
        let indices = enrol(&mut names, fresh.kinds.iter().map(|kind| kind.name.as_str()), "kinds of terrain")?;
        let keeps_edge = self.draft.layers.is_chunk() || !is_blank(&settings.border_terrain);
        let area = area.intersection(size.rect().grow(-i32::from(keeps_edge)));
        let painted = cells::covered(size, [area]).without(&layers.roads.or(&layers.blocks).or(&self.locked));
        if !painted.any() {
            return Ok(());
        }
        let blank = || TerrainLayer::new(Vec::new(), vec![NO_TERRAIN; size.area()]);
        let terrain = self.draft.layers.terrain.get_or_insert_with(blank);
        for (kind, &index) in fresh.kinds.iter().zip(&indices) {
            terrain.kinds.extend((usize::from(index) == terrain.kinds.len()).then(|| kind.clone()));
        }
        for index in painted.cells().map(|cell| size.index(cell)) {
            terrain.cells[index] = indices.get(usize::from(fresh.cells[index])).copied().unwrap_or(NO_TERRAIN);
        }
        self.draft.uncover_terrain(&painted);
        self.draft.note_change(cells::bounds(&painted));
        Ok(())
    }
}

impl Draft {
    /// The terrain on or beneath a cell.
    pub fn ground_at(&self, cell: Point) -> Option<&TerrainKind> {
        let terrain = self.layers.terrain.as_ref()?;
        terrain.kinds.get(usize::from(terrain.kind_at(self.size(), cell)?))
    }

    /// The terrain cells that can take a building.
    pub fn open_ground(&self) -> BitGrid {
        let (size, layers) = (self.size(), &self.layers);
        let buildable = layers.terrain.as_ref().map(|terrain| terrain.select(size, |kind| kind.buildable));
        buildable.map_or_else(|| BitGrid::new(size), |cells| cells.without(&layers.roads.or(&layers.blocks)))
    }

    /// Makes `cells`, which are neither road nor block, what the terrain there is. Only that of a route map or a
    /// country can be walked on.
    pub fn uncover_terrain(&mut self, cells: &BitGrid) {
        let style = self.layers.road_style;
        let can_be_open = style == RoadStyle::Trail || self.layers.is_country() || self.layers.wall_line.is_some();
        for cell in cells.cells() {
            let is_open = can_be_open
                && !self.layers.is_on_wall_line(cell)
                && self.ground_at(cell).is_some_and(|kind| kind.passable);
            self.layers.passable.set(cell, is_open);
            // A sewer records no wall beneath its tunnels.
            if let Some(terrain) =
                self.layers.terrain.as_mut().filter(|it| style == RoadStyle::Sewer && it.kinds.len() == 1)
            {
                terrain.cells[cells.size().index(cell)] = 0;
            }
        }
    }

    /// Records a crossing on those of the terrain `cells` that a plain road cannot lie on.
    pub fn cross_terrain(&mut self, cells: &BitGrid) {
        let crossing = |cell| Some((self.ground_at(cell)?.crossing()?, cell));
        let added: Vec<_> = cells.cells().filter_map(crossing).collect();
        self.regroup_crossings(&BitGrid::new(self.size()), added);
    }

    /// Takes `removed` out of the crossings and puts `added` in, so that each crossing is still one connected stretch.
    pub fn regroup_crossings(&mut self, removed: &BitGrid, mut added: Vec<(CrossingKind, Point)>) {
        let changed = cells::listed(self.size(), added.iter().map(|&(_, cell)| cell)).grown_by_sides().or(removed);
        for crossing in self.layers.crossings.extract_if(.., |it| it.cells.iter().any(|&cell| changed.get(cell))) {
            added.extend(crossing.cells.iter().filter(|&&cell| !removed.get(cell)).map(|&cell| (crossing.kind, cell)));
        }
        added.sort_by_key(|&(kind, cell)| (kind as u8, cell.y, cell.x));
        for of_kind in added.chunk_by(|one, other| one.0 == other.0) {
            let cells = cells::listed(self.size(), of_kind.iter().map(|&(_, cell)| cell));
            self.layers.crossings.extend(Crossing::stretches(of_kind[0].0, &cells));
        }
    }
}
