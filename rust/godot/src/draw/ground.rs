//! Chooses the road and ground art of each cell.

use crate::theme::{BLOCK, Choice, Lookup, STREET, Slot, mask_around};
use city_generator_core::layout::RoadStyle;
use city_generator_core::names::same_name;
use city_generator_core::rng::{Key, Stage};
use city_generator_core::{Cell, Layout, Point, Rect};

const LOT: &str = "lot";

/// What covers a cell beneath any road or building.
#[derive(Clone, Copy, PartialEq)]
enum Cover {
    Nothing,
    Art(usize),
    /// A terrain without art.
    Color([u8; 4]),
    /// Beyond the layout, where edges are not drawn.
    Unknown,
}

pub enum Ground<'a> {
    Art(Choice<'a>),
    Color([u8; 4]),
}

pub struct GroundPlan<'a> {
    layout: &'a Layout,
    lookup: &'a Lookup,
    key: Key,
    /// The region and the ring of cells around it.
    frame: Rect,
    covers: Vec<Cover>,
    /// For each ground, the grounds that continue it.
    joins: Vec<Vec<usize>>,
    road_masks: &'a [u8],
    street: Option<&'a Slot>,
    /// Per cell of the frame; empty if the layout has none.
    crossings: Vec<Option<&'a Slot>>,
    /// Whether a road had to take a piece of another shape.
    pub used_nearest: bool,
}

impl<'a> GroundPlan<'a> {
    /// `region` lies inside the layout.
    pub fn new(layout: &'a Layout, lookup: &'a Lookup, region: Rect) -> Self {
        let frame = region.grow(1);
        let mut plan = Self {
            layout,
            lookup,
            key: Key::new(layout.seed, Stage::Art),
            frame,
            covers: Vec::new(),
            joins: joins(lookup),
            road_masks: layout.road_masks(),
            street: lookup.roads.find(&[layout.road_style.name(), STREET]),
            crossings: vec![None; if layout.crossings.is_empty() { 0 } else { frame.area() }],
            used_nearest: false,
        };
        plan.cover_by_kind();
        plan.cover_lots();
        plan.cover_crossings();
        plan
    }

    #[inline]
    pub fn road(&mut self, cell: Point) -> Option<Choice<'a>> {
        if !self.layout.roads.get(cell) {
            return None;
        }
        let slot = self.crossings.get(self.index(cell)).copied().flatten().or(self.street)?;
        let mask = self.road_masks[self.layout.size().index(cell)];
        let choice = slot.choose(mask, None, self.key.at(cell + self.layout.origin));
        self.used_nearest |= slot.has_shapes && !slot.is_exact(&choice, mask);
        Some(choice)
    }

    #[inline]
    pub fn ground(&self, cell: Point) -> Option<Ground<'a>> {
        let own = match self.covers[self.index(cell)] {
            Cover::Art(index) => index,
            Cover::Color(color) => return Some(Ground::Color(color)),
            Cover::Nothing | Cover::Unknown => return None,
        };
        let continues = |neighbour| match self.covers[self.index(neighbour)] {
            Cover::Art(other) => other == own || self.joins[own].contains(&other),
            cover => cover == Cover::Unknown,
        };
        let slot = self.lookup.grounds.at(own);
        let mask = if slot.has_shapes { mask_around(cell, continues) } else { 0 };
        Some(Ground::Art(slot.choose(mask, None, self.key.at(cell + self.layout.origin).with(1))))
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
        let covers: Vec<Cover> = kinds
            .map(|kind| self.lookup.grounds.position(&[&kind.name]).map_or(Cover::Color(kind.color), Cover::Art))
            .collect();
        move |cell| {
            let kind = layout.terrain.as_ref()?.kind_at(layout.size(), cell)?;
            covers.get(usize::from(kind)).copied()
        }
    }

    fn cover_by_kind(&mut self) {
        let layout = self.layout;
        let terrain = self.terrain_covers();
        let [road, block] = ["road", BLOCK].map(|name| self.cover(&[name]));
        let [yard, park, alley] = ["yard", "park", "alley"].map(|name| self.cover(&[name, BLOCK]));
        let covers = self.frame.cells().map(|cell| match layout.cell(cell) {
            Cell::Road if layout.road_style == RoadStyle::Trail => terrain(cell).unwrap_or(road),
            Cell::Road => road,
            Cell::Block if layout.maze.as_ref().is_some_and(|maze| maze.alleys.get(cell)) => alley,
            Cell::Block => layout.town.as_ref().map_or(block, |town| if town.parks.get(cell) { park } else { yard }),
            Cell::Terrain if layout.size().contains(cell) => terrain(cell).unwrap_or(Cover::Nothing),
            Cell::Terrain => terrain(cell).unwrap_or(Cover::Unknown),
        });
        self.covers = covers.collect();
        for &cell in &layout.roads_beyond {
            if self.frame.contains(cell) && layout.road_style != RoadStyle::Trail {
                self.fill(Rect::new(cell.x, cell.y, 1, 1), road);
            }
        }
    }

    fn cover_lots(&mut self) {
        let (layout, frame) = (self.layout, self.frame);
        if let Some(town) = &layout.town {
            let by_name = |names: &[String]| -> Vec<_> {
                names.iter().map(|name| self.lookup.grounds.position(&[name]).map(Cover::Art)).collect()
            };
            let (by_type, by_district) = (by_name(&town.type_names), by_name(&town.district_names));
            let lot = self.cover(&[LOT, BLOCK]);
            for building in town.buildings.iter().filter(|building| !building.rect.intersection(frame).is_empty()) {
                let of = |covers: &[Option<Cover>], index: u8| covers.get(usize::from(index)).copied().flatten();
                let own = of(&by_type, building.kind).or(of(&by_district, building.district));
                self.fill(building.rect, own.unwrap_or(lot));
            }
        }
        for landmark in layout.route.iter().flat_map(|route| &route.landmarks) {
            let has_art = self.lookup.landmarks.position(&[&landmark.name]).is_some();
            let cover = match self.cover(&[&landmark.name]) {
                Cover::Nothing if has_art => self.cover(&[LOT, BLOCK]),
                Cover::Nothing => Cover::Color(landmark.color),
                own => own,
            };
            self.fill(landmark.rect, cover);
        }
    }

    fn cover_crossings(&mut self) {
        let (layout, frame) = (self.layout, self.frame);
        let terrain = self.terrain_covers();
        for crossing in &layout.crossings {
            let slot = self.lookup.roads.find(&[crossing.kind.name()]);
            for &cell in crossing.cells.iter().filter(|&&cell| frame.contains(cell)) {
                let index = self.index(cell);
                self.crossings[index] = slot;
                self.covers[index] = terrain(cell).unwrap_or(self.covers[index]);
            }
        }
    }

    fn fill(&mut self, rect: Rect, cover: Cover) {
        for cell in rect.intersection(self.frame).cells() {
            let index = self.index(cell);
            self.covers[index] = cover;
        }
    }
}

fn joins(lookup: &Lookup) -> Vec<Vec<usize>> {
    let grounds = &lookup.grounds.0;
    let joined = |slot: &Slot| {
        let names: Vec<&String> = slot.arts().iter().flat_map(|art| &art.joins).collect();
        (0..grounds.len()).filter(|&index| names.iter().any(|name| same_name(name, &grounds[index].0))).collect()
    };
    lookup.grounds.iter().map(joined).collect()
}
