//! What holds for every town. Chunks are joined into one world first, so a seam gets no allowance.

use crate::town;
use city_generator_core::generate::town::TownSettings;
use city_generator_core::layout::town::{Building, Prop, PropKind};
use city_generator_core::{BitGrid, Layout, Point, Rect, Side, Size};
use std::collections::{HashMap, HashSet};

/// One layout, or a rectangle of chunks, in cells counted from the first one's corner.
pub struct World {
    pub roads: BitGrid,
    pub blocks: BitGrid,
    /// The roads that may have doors and props.
    streets: BitGrid,
    /// The block cells that may have buildings and trees.
    land: BitGrid,
    /// The cells whose neighbours are all known, two cells deep.
    known: Rect,
    pub districts: HashMap<Point, u8>,
    pub buildings: Vec<Building>,
    pub props: Vec<Prop>,
    is_maze: bool,
}

impl World {
    pub fn new(layouts: &[Layout]) -> Self {
        let (first, last) = (&layouts[0], &layouts[layouts.len() - 1]);
        let span = last.origin - first.origin;
        let size = Size::new(span.x + last.size().width, span.y + last.size().height);
        let [roads, blocks, streets, land] = [0; 4].map(|_| BitGrid::new(size));
        let known = size.rect().grow(if layouts.len() > 1 { -2 } else { 0 });
        let (districts, buildings, props) = Default::default();
        let is_maze = first.maze.is_some();
        let mut world = Self { roads, blocks, streets, land, known, districts, buildings, props, is_maze };
        layouts.iter().for_each(|layout| world.add(layout, layout.origin - first.origin));
        world
    }

    fn add(&mut self, layout: &Layout, shift: Point) {
        let town = town(layout);
        town.check(layout.size()).unwrap();
        let crossings: HashSet<_> = layout.crossings.iter().flat_map(|crossing| &crossing.cells).collect();
        for cell in layout.size().rect().cells() {
            let (road, block) = (layout.roads.get(cell), layout.blocks.get(cell));
            let alley = layout.maze.as_ref().is_some_and(|maze| maze.alleys.get(cell));
            self.roads.set(cell + shift, road);
            self.blocks.set(cell + shift, block);
            self.streets.set(cell + shift, road && layout.passable.get(cell) && !crossings.contains(&cell));
            self.land.set(cell + shift, block && !alley);
            assert_eq!(town.district_at(cell).is_some(), block, "district at {cell:?}");
            assert!(!town.parks.get(cell) || block && !alley && town.building_at(cell).is_none(), "park at {cell:?}");
            if block {
                self.districts.insert(cell + shift, town.districts[layout.size().index(cell)]);
            }
        }
        for building in &town.buildings {
            let rect = Rect { x: building.rect.x + shift.x, y: building.rect.y + shift.y, ..building.rect };
            self.buildings.push(Building { rect, door: building.door + shift, ..*building });
        }
        self.props.extend(town.props.iter().map(|prop| Prop { cell: prop.cell + shift, ..*prop }));
    }

    pub fn props_of(&self, kind: PropKind) -> impl Iterator<Item = &Prop> {
        self.props.iter().filter(move |prop| prop.kind == kind as u8)
    }

    pub fn check(&self, settings: &TownSettings) {
        for (cell, district) in &self.districts {
            let neighbours = cell.neighbours().map(|next| self.districts.get(&next));
            assert!(neighbours.iter().flatten().all(|&other| other == district), "a block is split at {cell:?}");
        }
        let mut owners = HashMap::new();
        for building in &self.buildings {
            assert!(building.rect.cells().all(|cell| self.land.get(cell) && owners.insert(cell, building).is_none()));
        }
        self.buildings.iter().for_each(|building| self.check_building(building, settings, &owners));
        if settings.uniform_clusters {
            let clusters = city_generator_core::grid::Regions::new(&self.blocks);
            let mut styles = HashMap::new();
            for building in &self.buildings {
                let style = (building.kind, building.roof, building.style);
                assert_eq!(*styles.entry(clusters.at(building.door)).or_insert(style), style, "{building:?}");
            }
        }
        self.check_props(settings, &owners);
    }

    fn check_building(&self, building: &Building, settings: &TownSettings, owners: &HashMap<Point, &Building>) {
        let (kind, rect) = (&settings.types[usize::from(building.kind)], building.rect);
        let district = &settings.districts[usize::from(building.district)];
        assert_eq!(self.districts[&building.door], building.district);
        assert!(if kind.districts.is_empty() { !district.park } else { kind.districts.contains(&district.name) });
        assert!(kind.floor_weights[usize::from(building.floors) - 1] > 0.0);
        assert!(building.roof.map_or(kind.no_roof_weight, |roof| kind.roof_weights[usize::from(roof)]) > 0.0);
        let fits = |(width, depth): (i32, i32)| {
            let small_enough = self.is_maze || width <= kind.max_size.width && depth <= kind.max_size.height;
            small_enough && width >= kind.min_size.width && depth >= kind.min_size.height
        };
        let (upright, turned) = (fits((rect.width, rect.height)), fits((rect.height, rect.width)));
        match building.facing {
            Some(side) if !self.is_maze && !settings.fill_inner_cells => {
                assert!(if side.offset().x == 0 { upright } else { turned }, "{building:?}");
            }
            _ => assert!(upright || turned, "{building:?}"),
        }
        match building.facing.map(|side| building.door.step(side)) {
            Some(step) => assert!(self.streets.get(step) || !self.known.contains(step), "{building:?}"),
            None => assert!(settings.fill_inner_cells && rect.cells().all(|cell| self.streets.sides(cell) == 0)),
        }
        for other in rect.grow(1).cells().filter(|&cell| !rect.contains(cell)).filter_map(|cell| owners.get(&cell)) {
            let name = &settings.types[usize::from(other.kind)].name;
            assert!(!kind.avoided_types.contains(name), "{building:?} touches {other:?}");
        }
    }

    fn check_props(&self, settings: &TownSettings, owners: &HashMap<Point, &Building>) {
        let mut doors: HashMap<_, Vec<_>> = HashMap::new();
        for (door, side) in self.buildings.iter().filter_map(|building| Some((building.door, building.facing?))) {
            let threshold = [side.offset().x, side.offset().y].map(|step| 128 - 128 * step);
            doors.entry(door.step(side)).or_default().push(threshold);
        }
        let mut taken: HashMap<_, Vec<[i32; 2]>> = HashMap::new();
        let apart = |one: [i32; 2], other: [i32; 2]| (one[0] - other[0]).abs().max((one[1] - other[1]).abs());
        for prop in self.props.iter().filter(|prop| self.known.contains(prop.cell)) {
            let (kind, cell, offset) = (PropKind::ALL[usize::from(prop.kind)], prop.cell, prop.offset.map(i32::from));
            let road = |side: Side| self.roads.get(cell.step(side));
            let is_junction = |cell| self.roads.sides(cell).count_ones() >= 3;
            let is_in_place = match kind {
                PropKind::Tree => self.land.get(cell) && !owners.contains_key(&cell),
                _ if !self.streets.get(cell) => false,
                PropKind::Sidewalk => !road(prop.facing),
                PropKind::Crosswalk => road(prop.facing) && is_junction(cell.step(prop.facing)),
                PropKind::TrafficLight => is_junction(cell),
                PropKind::StreetLight => !road(prop.facing.opposite()),
                PropKind::Bench => self.land.get(cell.step(prop.facing.opposite())) && !doors.contains_key(&cell),
                PropKind::Manhole => true,
            };
            assert!(is_in_place, "{kind:?} {prop:?}");
            // A maze adds manholes of its own for its sewer.
            assert!(settings.prop_densities[kind as usize] > 0.0 || self.is_maze, "{kind:?}");
            if kind == PropKind::Sidewalk || kind == PropKind::Crosswalk {
                continue;
            }
            assert!(doors.get(&cell).into_iter().flatten().all(|&door| apart(door, offset) >= 64), "{prop:?}");
            let others = taken.entry(cell).or_default();
            assert!(others.iter().all(|&other| apart(other, offset) >= 64), "{kind:?} {prop:?}");
            others.push(offset);
        }
        let mut seen = HashSet::new();
        assert!(self.props.iter().all(|prop| seen.insert((prop.cell, prop.kind, prop.facing))), "a prop is doubled");
        if settings.prop_densities[PropKind::Sidewalk as usize] == 1.0 {
            for cell in self.streets.cells().filter(|&cell| self.known.contains(cell)) {
                let has_sidewalk = |side| seen.contains(&(cell, PropKind::Sidewalk as u8, side));
                assert!(Side::ALL.into_iter().all(|side| self.roads.get(cell.step(side)) || has_sidewalk(side)));
            }
        }
    }
}
