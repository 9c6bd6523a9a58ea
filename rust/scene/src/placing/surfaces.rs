//! Chooses the road and ground art of each cell.

use super::contents::Contents;
use super::road_art::RoadArt;
use super::terrain_edges::{Beside, ground_edge, road_edge, with_shared_corners};
use crate::theme::{BLOCK, Choice, Edges, Lookup, NEIGHBOURS, STREET, Slot, Transitions, mask_around};
use city_generator_core::grid::rng::{Key, Stage};
use city_generator_core::layout::RoadStyle;
use city_generator_core::layout::terrain::TerrainKind;
use city_generator_core::names::same_name;
use city_generator_core::{Cell, Layout, Point, Rect};
use std::collections::HashMap;

const LOT: &str = "lot";
const ROAD: &str = "road";

/// What covers a cell beneath any road or building.
#[derive(Clone, Copy, PartialEq)]
enum Cover {
    Nothing,
    /// Nothing, beneath a road.
    BareRoad,
    Art(usize),
    /// A terrain without art.
    Color([u8; 4]),
    /// Beyond the layout, where edges are not drawn.
    Unknown,
}

pub enum Surface<'a> {
    Art(Choice<'a>),
    Color([u8; 4]),
}

pub struct Surfaces<'a> {
    layout: &'a Layout,
    lookup: &'a Lookup,
    key: Key,
    /// The patch and the ring of cells around it.
    frame: Rect,
    covers: Vec<Cover>,
    /// For each ground, the other covers that continue it.
    joins: Vec<Vec<Cover>>,
    /// Whether any terrain has tiles that lead to another. If none has, masks alone choose the tiles.
    has_transitions: bool,
    /// The nearest pattern for each slot and wish so far.
    patterns: HashMap<(*const Slot, Edges), usize>,
    road_masks: &'a [u8],
    street: Option<&'a Slot>,
    planned: RoadArt<'a>,
    /// Per cell of the frame; empty if the layout has none.
    crossings: Vec<Option<&'a Slot>>,
    /// Whether a road had to take a piece of another shape.
    pub used_nearest: bool,
}

impl<'a> Surfaces<'a> {
    pub fn new(patch: Contents<'a>, lookup: &'a Lookup) -> Self {
        let (layout, frame) = (patch.layout, patch.rect.grow(1));
        let mut terrains = lookup.roads.iter().chain(lookup.grounds.iter()).flat_map(|slot| &slot.transitions);
        let mut surfaces = Self {
            layout,
            lookup,
            key: Key::new(layout.seed, Stage::Art),
            frame,
            covers: Vec::new(),
            joins: joins(lookup),
            has_transitions: terrains.any(Transitions::leads_to_another),
            patterns: HashMap::new(),
            road_masks: layout.road_masks(),
            street: lookup.roads.find(&[layout.road_style.name(), STREET]),
            planned: RoadArt::new(layout, lookup),
            crossings: vec![None; if patch.crossings().is_empty() { 0 } else { frame.area() }],
            used_nearest: false,
        };
        surfaces.cover_by_kind();
        surfaces.cover_lots(patch);
        surfaces.cover_open_corners();
        surfaces.cover_painted();
        surfaces.cover_crossings(patch);
        surfaces
    }

    /// For a layer that holds one piece in each cell. A road at 45° needs ground beneath it, so it becomes steps.
    pub fn for_one_layer(mut self) -> Self {
        self.planned.forget_open_art();
        self
    }

    #[inline]
    pub fn road(&mut self, cell: Point) -> Option<Choice<'a>> {
        if !self.layout.roads.get(cell) {
            return None;
        }
        let slot = self.road_slot(cell)?;
        let (mask, key) = (self.road_masks[self.layout.size().index(cell)], self.key.at(cell + self.layout.origin));
        let choice = match self.transitions(slot) {
            Some(own) => {
                let towards = std::array::from_fn(|bit| road_edge(own, self.beside_road(cell, mask, bit)));
                self.choose_by_edges(slot, own, towards, key)
            }
            None => slot.choose(mask, None, key),
        };
        self.used_nearest |= slot.has_shapes && !slot.is_exact(&choice, mask);
        Some(choice)
    }

    #[inline]
    pub fn ground(&mut self, cell: Point) -> Option<Surface<'a>> {
        let index = match self.covers[self.index(cell)] {
            Cover::Art(index) => index,
            Cover::Color(color) => return Some(Surface::Color(color)),
            Cover::Nothing | Cover::BareRoad | Cover::Unknown => return None,
        };
        let (slot, key) = (self.lookup.grounds.at(index), self.key.at(cell + self.layout.origin).with(1));
        Some(Surface::Art(match self.transitions(slot) {
            Some(own) => {
                let towards = NEIGHBOURS.map(|step| ground_edge(own, self.beside_ground(index, cell + step)));
                self.choose_by_edges(slot, own, towards, key)
            }
            None if slot.has_shapes => slot.choose(mask_around(cell, |near| self.continues(index, near)), None, key),
            None => slot.choose(0, None, key),
        }))
    }

    #[inline]
    fn road_slot(&self, cell: Point) -> Option<&'a Slot> {
        let crossing = self.crossings.get(self.index(cell)).copied().flatten();
        let diagonal = self.planned.of_diagonal(cell, crossing.is_some());
        let painted = || self.painted_road(cell).or_else(|| self.planned.in_country(cell));
        diagonal.or(crossing).or_else(painted).or_else(|| self.planned.of_class(cell)).or(self.street)
    }

    fn painted_road(&self, cell: Point) -> Option<&'a Slot> {
        self.lookup.roads.find(&[self.layout.painted_ground(cell)?])
    }

    /// The art of a road cell, if it is drawn as a road in the country.
    pub fn country_road(&self, cell: Point) -> Option<&'a Slot> {
        let is_crossing = || self.crossings.get(self.index(cell)).is_some_and(Option::is_some);
        self.planned.in_country(cell).filter(|_| !is_crossing() && self.painted_road(cell).is_none())
    }

    #[inline]
    fn continues(&self, ground: usize, cell: Point) -> bool {
        let cover = self.covers[self.index(cell)];
        cover == Cover::Art(ground) || cover == Cover::Unknown || self.joins[ground].contains(&cover)
    }

    #[inline]
    fn transitions(&self, slot: &'a Slot) -> Option<&'a Transitions> {
        slot.transitions.as_ref().filter(|_| self.has_transitions)
    }

    fn terrain_of(&self, cover: Cover) -> Option<&'a Transitions> {
        let Cover::Art(ground) = cover else { return None };
        self.lookup.grounds.at(ground).transitions.as_ref()
    }

    fn beside_road(&self, cell: Point, mask: u8, bit: usize) -> Beside<'a> {
        let neighbour = cell + NEIGHBOURS[bit];
        if mask >> bit & 1 == 1 || self.layout.roads.get(neighbour) {
            return Beside::Same;
        }
        self.terrain_of(self.covers[self.index(neighbour)]).map_or(Beside::Other, Beside::Earlier)
    }

    fn beside_ground(&self, ground: usize, neighbour: Point) -> Beside<'a> {
        let cover = self.covers[self.index(neighbour)];
        match (cover, self.terrain_of(cover)) {
            _ if self.continues(ground, neighbour) => Beside::Same,
            (Cover::Art(other), Some(terrain)) if other < ground => Beside::Earlier(terrain),
            (_, Some(terrain)) => Beside::Later(terrain),
            _ if cover == Cover::BareRoad || self.layout.roads.get(neighbour) => {
                Beside::Road(self.road_slot(neighbour).and_then(|slot| slot.transitions.as_ref()))
            }
            _ => Beside::Other,
        }
    }

    fn choose_by_edges(&mut self, slot: &'a Slot, own: &Transitions, towards: Edges, key: Key) -> Choice<'a> {
        let wanted = with_shared_corners(towards);
        let pattern = *self.patterns.entry((slot, wanted)).or_insert_with(|| own.nearest(wanted));
        slot.choose_pattern(own, pattern, key)
    }

    #[inline]
    fn index(&self, cell: Point) -> usize {
        ((cell.y - self.frame.y) * self.frame.width + cell.x - self.frame.x) as usize
    }

    fn cover(&self, names: &[&str]) -> Cover {
        self.lookup.grounds.position(names).map_or(Cover::Nothing, Cover::Art)
    }

    fn terrain_covers(&self) -> impl Fn(Point) -> Option<Cover> + use<'a> {
        let layout = self.layout;
        let kinds = layout.terrain.iter().flat_map(|terrain| &terrain.kinds);
        // Where a map has no beaches, its water needs banks of its own.
        let has_beach = kinds.clone().any(|kind| ["sand", "shore"].iter().any(|name| same_name(name, &kind.name)));
        let cover = |kind: &TerrainKind| {
            let first = if same_name(&kind.name, "water") && !has_beach { "inland_water" } else { &kind.name };
            self.lookup.grounds.position(&[first, &kind.name]).map_or(Cover::Color(kind.color), Cover::Art)
        };
        let covers: Vec<Cover> = kinds.map(cover).collect();
        move |cell| {
            let kind = layout.terrain.as_ref()?.kind_at(layout.size(), cell)?;
            covers.get(usize::from(kind)).copied()
        }
    }

    fn cover_by_kind(&mut self) {
        let layout = self.layout;
        let terrain = self.terrain_covers();
        let (road, block) = (road_cover(self.lookup), self.cover(&[BLOCK]));
        let [yard, park, alley] = ["yard", "park", "alley"].map(|name| self.cover(&[name, BLOCK]));
        let (plaza, plazas) = (self.cover(&["plaza", "yard", BLOCK]), layout.plazas.as_ref());
        let covers = self.frame.cells().map(|cell| match layout.cell(cell) {
            Cell::Road if layout.road_style == RoadStyle::Trail || self.planned.in_country(cell).is_some() => {
                terrain(cell).unwrap_or(road)
            }
            Cell::Road => road,
            Cell::Block if layout.is_on_wall_line(cell) => yard,
            Cell::Block if layout.maze.as_ref().is_some_and(|maze| maze.alleys.get(cell)) => alley,
            Cell::Block if plazas.is_some_and(|plazas| plazas.get(cell)) => plaza,
            Cell::Block => match &layout.town {
                Some(town) if town.parks.get(cell) => park,
                Some(town) if town.district_at(cell).is_some() => yard,
                // The art of a plain block may show houses, which stay when an edit builds one elsewhere.
                _ => block,
            },
            Cell::Terrain if layout.size().contains(cell) => terrain(cell).unwrap_or(Cover::Nothing),
            Cell::Terrain => terrain(cell).unwrap_or(Cover::Unknown),
        });
        self.covers = covers.collect();
        for &cell in &layout.roads_beyond {
            // The water goes on beneath the next chunk's part of a bridge.
            let is_bridge = layout
                .terrain
                .iter()
                .any(|it| it.kind_at(layout.size(), cell).is_some_and(|kind| !it.kinds[usize::from(kind)].buildable));
            if self.frame.contains(cell)
                && layout.road_style != RoadStyle::Trail
                && !is_bridge
                && self.planned.in_country(cell).is_none()
            {
                self.fill(Rect::new(cell.x, cell.y, 1, 1), road);
            }
        }
    }

    fn cover_lots(&mut self, patch: Contents) {
        if let Some(town) = &patch.layout.town {
            let by_name = |names: &[String]| -> Vec<_> {
                names.iter().map(|name| self.lookup.grounds.position(&[name]).map(Cover::Art)).collect()
            };
            let (by_type, by_district) = (by_name(&town.type_names), by_name(&town.district_names));
            let lot = self.cover(&[LOT, BLOCK]);
            for building in patch.buildings() {
                let of = |covers: &[Option<Cover>], index: u8| covers.get(usize::from(index)).copied().flatten();
                let own = of(&by_type, building.kind).or(of(&by_district, building.district));
                self.fill(building.rect, own.unwrap_or(lot));
            }
        }
        for landmark in patch.landmarks() {
            let has_art = self.lookup.landmarks.position(&[&landmark.name]).is_some();
            let cover = match self.cover(&[&landmark.name]) {
                Cover::Nothing if has_art => self.cover(&[LOT, BLOCK]),
                Cover::Nothing => Cover::Color(landmark.color),
                own => own,
            };
            self.fill(landmark.rect, cover);
        }
    }

    /// Lets the terrain or the yards reach up to a road at 45°.
    fn cover_open_corners(&mut self) {
        let layout = self.layout;
        if layout.diagonals.is_none() {
            return;
        }
        let (terrain, yard) = (self.terrain_covers(), self.cover(&["yard", BLOCK]));
        for cell in self.frame.cells() {
            if let Some(beside) = self.planned.beside_open_corner(cell) {
                let outside = beside.into_iter().filter(|&cell| layout.cell(cell) == Cell::Terrain).find_map(&terrain);
                let index = self.index(cell);
                self.covers[index] = outside.unwrap_or(yard);
            }
        }
    }

    fn cover_painted(&mut self) {
        for cell in self.frame.cells().filter(|_| self.layout.grounds.is_some()) {
            if let Some(ground) =
                self.layout.painted_ground(cell).and_then(|name| self.lookup.grounds.position(&[name]))
            {
                let index = self.index(cell);
                self.covers[index] = Cover::Art(ground);
            }
        }
    }

    fn cover_crossings(&mut self, patch: Contents) {
        let terrain = self.terrain_covers();
        for &(cell, kind) in patch.crossings() {
            let index = self.index(cell);
            self.crossings[index] = self.lookup.roads.find(&[kind.name()]);
            self.covers[index] = terrain(cell).unwrap_or(self.covers[index]);
        }
    }

    fn fill(&mut self, rect: Rect, cover: Cover) {
        for cell in rect.intersection(self.frame).cells() {
            let index = self.index(cell);
            self.covers[index] = cover;
        }
    }
}

/// The name of the ground that a theme is asked for first. It is empty where there is none.
pub fn ground_name(layout: &Layout, cell: Point) -> &str {
    let (town, terrain) = (layout.town.as_ref(), layout.terrain_at(cell).map(|kind| kind.name.as_str()));
    let landmark = || layout.landmarks().iter().find(|it| it.rect.contains(cell)).map(|it| it.name.as_str());
    let building = || Some(town?.type_names[usize::from(layout.building_on(cell)?.kind)].as_str());
    layout.painted_ground(cell).or_else(landmark).or_else(building).unwrap_or_else(|| match layout.cell(cell) {
        _ if !layout.size().contains(cell) => "",
        Cell::Road => terrain.filter(|_| layout.road_style == RoadStyle::Trail).unwrap_or(ROAD),
        Cell::Block if layout.maze.as_ref().is_some_and(|maze| maze.alleys.get(cell)) => "alley",
        Cell::Block if layout.plazas.as_ref().is_some_and(|plazas| plazas.get(cell)) => "plaza",
        Cell::Block if town.is_some_and(|town| town.parks.get(cell)) => "park",
        Cell::Block if layout.is_on_wall_line(cell) || town.is_some_and(|town| town.district_at(cell).is_some()) => {
            "yard"
        }
        Cell::Block => BLOCK,
        Cell::Terrain => terrain.unwrap_or_default(),
    })
}

fn road_cover(lookup: &Lookup) -> Cover {
    lookup.grounds.position(&[ROAD]).map_or(Cover::BareRoad, Cover::Art)
}

fn joins(lookup: &Lookup) -> Vec<Vec<Cover>> {
    let cover = |name: &String| {
        if same_name(name, ROAD) { Some(road_cover(lookup)) } else { lookup.grounds.position(&[name]).map(Cover::Art) }
    };
    let joined = |slot: &Slot| {
        let mut names: Vec<&String> = slot.arts().iter().flat_map(|art| &art.joins).collect();
        names.sort();
        names.dedup();
        names.into_iter().filter_map(cover).collect()
    };
    lookup.grounds.iter().map(joined).collect()
}
