//! Cuts a layout out of the counties beneath it.

use super::counties::Country;
use super::county::County;
use super::landscape::{Terrain, seen_from};
use crate::error::Result;
use crate::grid::{BitGrid, Point, Rect, Size};
use crate::layout::terrain::{TerrainLayer, ring};
use crate::layout::town::{Building, Prop, Town};
use crate::layout::{Crossing, CrossingKind, Layers, Layout, RoadClasses, RoadStyle};
use std::sync::Arc;

impl Country {
    /// The edges of `rect` lie on the seams of chunks, which no building crosses.
    pub(super) fn window(&self, rect: Rect) -> Result<Layout> {
        let (size, frame) = (Size::new(rect.width, rect.height), rect.grow(1));
        let counties: Vec<_> = self.lattice.counties_under(frame).map(|it| self.county(it)).collect::<Result<_>>()?;
        let gather_in = |area: Rect, layer: fn(&County) -> &BitGrid| {
            let parts = counties.iter().map(|it| layer(it).cropped(seen_from(it.terrain.rect.position(), area)));
            parts.reduce(|all, part| all.or(&part)).unwrap_or_default()
        };
        let gather = |layer| gather_in(rect, layer);
        let mut terrain = Terrain::blank(frame);
        counties.iter().for_each(|county| terrain.copy_cells(county.terrain.rect, &county.terrain.cells));

        let around = || ring(size).into_iter().flat_map(Rect::cells);
        let framed = |cell: Point| cell + Point::new(1, 1);
        let (roads, parks) = (gather_in(frame, |it| &it.roads), gather_in(frame, |it| &it.parks));
        let open_blocks = gather_in(frame, |it| &it.blocks).and(&gather_in(frame, |it| &it.passable));
        // Navigation learns from the terrain where the next chunk can be walked on.
        let kind_beyond = |cell: Point| match (open_blocks.get(cell), parks.get(cell)) {
            (true, true) => self.landscape.park,
            (true, false) => self.landscape.plaza,
            (false, _) => terrain.at(cell),
        };
        Ok(Layout::new(Layers {
            seed: self.seed,
            origin: rect.position(),
            roads: gather(|it| &it.roads),
            blocks: gather(|it| &it.blocks),
            road_style: RoadStyle::Street,
            passable: gather(|it| &it.passable),
            roads_beyond: around().filter(|&cell| roads.get(framed(cell))).collect(),
            crossings: Crossing::stretches(CrossingKind::Bridge, &gather(|it| &it.bridges)),
            terrain: Some(TerrainLayer {
                beyond: around().map(framed).map(kind_beyond).collect(),
                ..TerrainLayer::new(self.landscape.kinds.clone(), terrain.cropped(rect).cells)
            }),
            town: self.names.as_ref().map(|names| town_in(rect, &counties, names, gather(|it| &it.parks))),
            planned_classes: Some(RoadClasses::new(&gather(|it| &it.major), &gather(|it| &it.avenues))),
            diagonals: Some(gather(|it| &it.diagonals)),
            plazas: Some(gather(|it| &it.plazas)),
            route: None,
            maze: None,
            heights: None,
        }))
    }
}

/// What the counties' towns have inside `rect`.
fn town_in(rect: Rect, counties: &[Arc<County>], names: &Town, parks: BitGrid) -> Town {
    let (mut part, mut districts) = (Town { parks, ..names.clone() }, Terrain::blank(rect));
    for (site, town) in counties.iter().filter_map(|it| Some((&it.site, it.town.as_ref()?))) {
        if site.rect.intersection(rect).is_empty() {
            continue;
        }
        let (area, shift) = (seen_from(site.rect.position(), rect), site.rect.position() - rect.position());
        districts.copy_cells(site.rect, &town.districts);
        let moved =
            |it: &Building| Building { rect: seen_from(area.position(), it.rect), door: it.door + shift, ..*it };
        part.buildings.extend(town.buildings.iter().filter(|it| area.contains(it.door)).map(moved));
        let props = town.props.iter().filter(|it| area.contains(it.cell));
        part.props.extend(props.map(|it| Prop { cell: it.cell + shift, ..*it }));
        part.centres.extend(town.centres.iter().filter(|&&it| area.contains(it)).map(|&it| it + shift));
        if rect.contains(site.center) {
            part.shortfalls.extend(&town.shortfalls);
        }
    }
    Town { districts: districts.cells, ..part }
}
