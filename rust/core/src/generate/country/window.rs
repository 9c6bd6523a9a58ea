//! Cuts a layout out of the counties beneath it.

use super::counties::Country;
use super::county::{Built, County};
use super::landscape::{Terrain, seen_from};
use crate::error::Result;
use crate::grid::{BitGrid, Point, Rect};
use crate::layout::grounds::{COBBLES, Grounds};
use crate::layout::landmarks::Route;
use crate::layout::terrain::{TerrainLayer, ring};
use crate::layout::town::{Building, Prop, Town};
use crate::layout::{Crossing, CrossingKind, Layers, Layout, RoadClasses, RoadStyle};
use std::sync::Arc;

impl Country {
    /// The edges of `rect` lie on the seams of chunks, which no building crosses.
    pub(super) fn window(&self, rect: Rect) -> Result<Layout> {
        let counties = self.counties_round(rect, &|_| true)?;
        let built: Vec<_> = counties.iter().map(|county| county.built(self)).collect::<Result<_>>()?;
        Ok(self.cut(rect, &counties, Some(&built)))
    }

    /// Any rectangle without its buildings. The counties that are not `wanted` are left empty.
    pub fn sketch(&self, rect: Rect, wanted: &dyn Fn(Point) -> bool) -> Result<Layout> {
        Ok(self.cut(rect, &self.counties_round(rect, wanted)?, None))
    }

    fn counties_round(&self, rect: Rect, wanted: &dyn Fn(Point) -> bool) -> Result<Vec<Arc<County>>> {
        self.lattice.counties_under(rect.grow(1)).filter(|&it| wanted(it)).map(|it| self.county(it)).collect()
    }

    fn cut(&self, rect: Rect, counties: &[Arc<County>], built: Option<&[&Built]>) -> Layout {
        let (size, frame) = (rect.size(), rect.grow(1));
        let join = |area: Rect, layers: &mut dyn Iterator<Item = &BitGrid>| {
            let parts = counties
                .iter()
                .zip(layers)
                .map(|(it, layer)| layer.cropped(seen_from(it.terrain.rect.position(), area)));
            parts.reduce(|all, part| all.or(&part)).unwrap_or_else(|| BitGrid::new(area.size()))
        };
        let gather_in =
            |area: Rect, layer: fn(&County) -> &BitGrid| join(area, &mut counties.iter().map(|it| layer(it)));
        let gather = |layer| gather_in(rect, layer);
        let parks = join(frame, &mut built.into_iter().flatten().map(|it| &it.parks));
        let passable = built.map_or_else(
            || gather_in(frame, |it| &it.passable),
            |all| join(frame, &mut all.iter().map(|it| &it.passable)),
        );
        let unframed = |cells: &BitGrid| cells.cropped(Rect { x: 1, y: 1, ..rect });
        let landmarks = counties.iter().flat_map(|county| {
            county.landmarks.iter().map(|it| it.moved(county.terrain.rect.position() - rect.position(), size))
        });
        let landmarks: Vec<_> = landmarks.filter(|it| !it.rect.is_empty()).collect();
        let mut terrain = Terrain::blank(frame);
        counties.iter().for_each(|county| terrain.copy_cells(county.terrain.rect, &county.terrain.cells));

        let around = || ring(size).into_iter().flat_map(Rect::cells);
        let framed = |cell: Point| cell + Point::new(1, 1);
        let (roads, open_blocks) = (gather_in(frame, |it| &it.roads), gather_in(frame, |it| &it.blocks).and(&passable));
        // Navigation learns from the terrain where the next chunk can be walked on.
        let kind_beyond = |cell: Point| match (open_blocks.get(cell), parks.get(cell)) {
            (true, true) => self.landscape.park,
            (true, false) => self.landscape.plaza,
            (false, _) => terrain.at(cell),
        };
        Layout::new(Layers {
            seed: self.seed,
            origin: rect.position(),
            roads: gather(|it| &it.roads),
            blocks: gather(|it| &it.blocks),
            road_style: RoadStyle::Street,
            passable: unframed(&passable),
            roads_beyond: around().filter(|&cell| roads.get(framed(cell))).collect(),
            crossings: Crossing::stretches(CrossingKind::Bridge, &gather(|it| &it.bridges)),
            terrain: Some(TerrainLayer {
                beyond: around().map(framed).map(kind_beyond).collect(),
                ..TerrainLayer::new(self.landscape.kinds.clone(), terrain.cropped(rect).cells)
            }),
            town: self
                .names
                .as_ref()
                .zip(built)
                .map(|(names, built)| town_in(rect, counties, built, names, unframed(&parks))),
            planned_classes: Some(RoadClasses::new(&gather(|it| &it.major), &gather(|it| &it.avenues))),
            diagonals: Some(gather(|it| &it.diagonals)),
            plazas: Some(gather(|it| &it.plazas)),
            route: (!landmarks.is_empty()).then(|| Route { exits: Vec::new(), landmarks }),
            wall_line: Some(gather(|it| &it.wall_line)),
            grounds: Grounds::only(COBBLES, &gather(|it| &it.cobbles)),
            maze: None,
            heights: None,
        })
    }
}

/// What the counties' towns have inside `rect`.
fn town_in(rect: Rect, counties: &[Arc<County>], built: &[&Built], names: &Town, parks: BitGrid) -> Town {
    let (mut part, mut districts) = (Town { parks, ..names.clone() }, Terrain::blank(rect));
    for (site, town) in counties.iter().zip(built).filter_map(|(it, built)| Some((&it.site, built.town.as_ref()?))) {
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
