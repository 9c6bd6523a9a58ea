//! Lining the roads of an area with buildings, so that the counts hold for the whole city.

use super::draft::Draft;
use super::model::Model;
use super::props::Furnishing;
use super::town_changes::{TownChanges, enrol, is_bench};
use super::{Edit, Outcome};
use crate::generate::town::{self, District, Infill, MAX_ENTRIES, TownSettings};
use crate::grid::rng::{Key, Stage};
use crate::grid::{BitGrid, Point, Rect, cells};
use crate::layout::RoadStyle;
use crate::layout::town::{Building, NO_DISTRICT, Prop, Shortfall, Town};
use crate::names::same_name;

/// Far enough round the area to see the buildings whose style a cluster has.
const MARGIN: i32 = 8;

/// A generator's town settings, and the layout's index for each of their names.
pub struct Enrolled<'a> {
    pub settings: &'a TownSettings,
    pub types: Vec<u8>,
    pub districts: Vec<u8>,
    pub seed: i64,
}

/// Where buildings may go up.
pub struct Plot<'a> {
    /// Each new building has a cell here.
    pub area: &'a BitGrid,
    /// The cells outside the area that they may cover too.
    pub freed: &'a BitGrid,
    pub locked: &'a BitGrid,
    pub main_roads: &'a BitGrid,
    /// Has the districts for the cells whose own the generator does not know.
    pub model: Option<&'a Town>,
    /// With a limit on the buildings, the rest of the land stays as it is.
    pub most: Option<usize>,
}

impl Edit {
    pub(super) fn line_roads(&mut self, area: Rect, model: &Model, most: Option<usize>) -> Outcome {
        let Some(settings) = &model.city.town else { return Ok(()) };
        let settings = &self.draft.with_painted_districts(settings);
        let (mut draft, opens_parks) = (self.draft.clone(), model.opens_parks());
        let enrolled = draft.enrol(settings, model.seed)?;
        let area = cells::covered(draft.size(), [area]).without(&self.locked);
        // Once a game paints districts, what it has not painted stays empty.
        let is_painted = draft.town.as_ref().is_some_and(|town| !town.own.rules.painted_districts.is_empty());
        let needs_model =
            draft.layers.road_style == RoadStyle::Trail || !is_painted && draft.unzoned(&area, &enrolled).any();
        let generated = needs_model.then(|| model.generate(&draft)).transpose()?;
        let model = generated.as_ref().and_then(|layout| layout.town.as_ref());
        let (freed, main_roads) = (&BitGrid::new(draft.size()), self.draft.base.road_classes().major());
        let main_roads = self.draft.layers.planned_classes.as_ref().map_or(main_roads, |classes| classes.major());
        draft.populate(&enrolled, &Plot { area: &area, freed, locked: &self.locked, main_roads, model, most })?;
        draft.reopen_parks(&area, &area, &self.locked, opens_parks);
        draft.open_yards(&area);
        self.draft = draft;
        Ok(())
    }
}

impl Draft {
    /// Adds the settings' names to the town, which is founded if there is none.
    pub fn enrol<'a>(&mut self, settings: &'a TownSettings, seed: i64) -> Outcome<Enrolled<'a>> {
        let (mut type_names, mut district_names) = self.names();
        let types = enrol(&mut type_names, settings.types.iter().map(|it| it.name.as_str()), "building types")?;
        let districts = enrol(&mut district_names, settings.districts.iter().map(|it| it.name.as_str()), "districts")?;
        let has_maze = self.layers.maze.is_some();
        let rules = &mut self.town_with_names(type_names, district_names).own.rules;
        types.iter().zip(&settings.types).for_each(|(&kind, of)| rules.set_facings(kind, of.facings));
        rules.open_yards |= settings.open_yards && !has_maze;
        Ok(Enrolled { settings, types, districts, seed })
    }

    /// Adds the painted districts that the settings do not have. Every type that is not counted may stand in those.
    fn with_painted_districts(&self, settings: &TownSettings) -> TownSettings {
        let mut settings = settings.clone();
        let Some(TownChanges { own, .. }) = &self.town else { return settings };
        for name in own.rules.painted_districts.iter().filter_map(|&it| own.district_names.get(usize::from(it))) {
            if !settings.districts.iter().any(|it| same_name(&it.name, name)) && settings.districts.len() < MAX_ENTRIES
            {
                settings.districts.push(District { name: name.clone(), weight: 0.0, ..District::default() });
                let choosy = settings.types.iter_mut().filter(|of| !of.districts.is_empty() && of.max_count < 0);
                choosy.for_each(|of| of.districts.push(name.clone()));
            }
        }
        settings
    }

    /// The block cells among `cells` whose district the generator does not have.
    fn unzoned(&self, cells: &BitGrid, enrolled: &Enrolled) -> BitGrid {
        let (size, blocks, known) = (self.size(), cells.and(&self.layers.blocks), inverse(&enrolled.districts));
        let Some(town) = &self.town else { return blocks };
        let is_unknown = |&cell: &Point| known[usize::from(town.own.districts[size.index(cell)])].is_none();
        cells::listed(size, blocks.cells().filter(is_unknown))
    }

    /// Puts up buildings, parks and props.
    pub fn populate(&mut self, enrolled: &Enrolled, plot: &Plot) -> Outcome {
        if !plot.area.any() {
            return Ok(());
        }
        let (size, window) = (self.size(), cells::window(&plot.area.or(plot.freed), MARGIN));
        let standing = self.buildings_in(window);
        let built = cells::covered(size, standing.iter().map(|building| building.rect));
        let open_yards = self.town.iter().filter(|town| town.own.rules.open_yards).map(|town| &town.own.parks);
        let walked = open_yards.fold(self.layers.passable.clone(), |cells, parks| cells.and(parks));
        let reserved = self.layers.plazas.iter().fold(walked.or(&built), |cells, more| cells.or(more));
        let mut land = self.land().without(&reserved).and(&plot.area.or(plot.freed));
        // A terrain map has no blocks. Its open ground is block for now, and stays so under the buildings.
        let is_terrain_map = self.layers.road_style == RoadStyle::Trail;
        let borrowed = if is_terrain_map { self.open_ground().and(plot.area) } else { BitGrid::new(size) };
        (land, self.layers.blocks) = (land.or(&borrowed), self.layers.blocks.or(&borrowed));
        let unzoned = self.unzoned(&plot.area.without(&built).without(&self.landmarks()), enrolled);
        if let Some(model) = plot.model.filter(|_| unzoned.any()) {
            self.rezone(&unzoned, model, &enrolled.districts);
        }
        let land = land.without(&self.unzoned(&land, enrolled));
        if let (false, Some(town), Some(model)) = (self.layers.is_chunk(), &mut self.town, plot.model) {
            town.own.centres.extend(model.centres.first().filter(|_| town.own.centres.is_empty()));
        }

        let mut raised = self.construct(enrolled, plot, &land, window, &standing)?;
        let mut land = land;
        if let Some(most) = plot.most {
            let key = Key::new(enrolled.seed, Stage::Buildings).with(2901);
            raised.buildings.sort_by_cached_key(|it| key.at(it.door).bits());
            raised.buildings.truncate(most);
            (raised.props, raised.shortfalls) = (Vec::new(), Vec::new());
            land = cells::covered(size, raised.buildings.iter().map(|building| building.rect));
        }
        self.town.iter_mut().for_each(|town| town.strip(&land));
        self.raise(&raised.buildings);
        if let Some(town) = &mut self.town {
            // What a razed building covered outside the area stays a yard, since a park there could not be opened.
            town.own.parks = cells::blend(&town.own.parks, &raised.parks, &land.and(plot.area));
            town.own.props.extend(raised.props.iter().filter(|it| usize::from(it.kind) < town.own.prop_names.len()));
            town.own.shortfalls = raised.shortfalls;
        }
        self.vacate(&borrowed.without(&cells::covered(size, raised.buildings.iter().map(|building| building.rect))));
        self.note_change(cells::bounds(&land));
        let densities = enrolled.settings.prop_densities;
        let furnished = if plot.most.is_some() { land.grown().and(plot.area) } else { plot.area.clone() };
        self.refurnish(&furnished.and(&self.layers.roads), Some(Furnishing { densities, main_roads: plot.main_roads }));
        self.last_densities = Some(densities);
        Ok(())
    }

    /// The buildings, parks, trees and shortfalls for `land`, in the layout's cells and indices.
    fn construct(
        &self,
        enrolled: &Enrolled,
        plot: &Plot,
        land: &BitGrid,
        window: Rect,
        standing: &[Building],
    ) -> Outcome<Town> {
        let Some(town) = &self.town else { return Ok(Town::default()) };
        let (size, corner) = (self.size(), window.position());
        let (own_type, own_district) = (inverse(&enrolled.types), inverse(&enrolled.districts));
        let mut counts = [0; 256];
        town.buildings().for_each(|building| counts[usize::from(building.kind)] += 1);
        let mut settings = enrolled.settings.clone();
        for (kind, &index) in settings.types.iter_mut().zip(&enrolled.types) {
            // A chunk cannot count the buildings of its neighbours, so it adds none that are counted.
            let have = if self.layers.is_chunk() { i64::MAX } else { counts[usize::from(index)] };
            kind.min_count = (kind.min_count - have).max(0);
            kind.max_count = if kind.max_count < 0 { -1 } else { (kind.max_count - have).max(0) };
        }
        let mut view = self.view(window);
        if plot.locked.any() {
            // A door would push a locked bench away.
            let benches = town.props().filter(|prop| is_bench(prop) && plot.locked.get(prop.cell));
            benches.for_each(|bench| view.passable.set(bench.cell - corner, false));
        }
        let district = |cell| own_district[usize::from(town.own.districts[size.index(cell)])].unwrap_or(NO_DISTRICT);
        let local = |it: &Building| {
            let rect = cells::moved(it.rect.intersection(window), Point::ZERO - corner);
            Some(Building { rect, kind: own_type[usize::from(it.kind)]?, ..*it })
        };
        let centre = town.own.centres.first().copied().unwrap_or(Point::new(size.width / 2, size.height / 2));
        let infill = Infill {
            layers: &view,
            seed: enrolled.seed,
            main_roads: plot.main_roads.cropped(window),
            land: land.cropped(window),
            starts: plot.area.cropped(window),
            districts: window.cells().map(district).collect(),
            standing: standing.iter().filter_map(local).collect(),
            city: (!self.layers.is_chunk())
                .then(|| (centre - corner, self.layers.roads.or(&self.layers.blocks).count())),
        };
        let raised = town::infill(&settings, infill)?;

        let placed = |it: Building| Building {
            rect: cells::moved(it.rect, corner),
            door: it.door + corner,
            kind: enrolled.types[usize::from(it.kind)],
            district: enrolled.districts[usize::from(it.district)],
            ..it
        };
        let in_whole_city = |it: Shortfall| {
            let kind = enrolled.types[usize::from(it.kind)];
            let have = counts[usize::from(kind)] as u32;
            Shortfall { kind, wanted: it.wanted + have, placed: it.placed + have, ..it }
        };
        Ok(Town {
            buildings: raised.buildings.into_iter().map(placed).collect(),
            parks: raised.parks.cropped(cells::moved(size.rect(), Point::ZERO - corner)),
            props: raised.props.into_iter().map(|tree| Prop { cell: tree.cell + corner, ..tree }).collect(),
            shortfalls: raised.shortfalls.into_iter().map(in_whole_city).collect(),
            ..Town::default()
        })
    }
}

/// For each index of the layout, its place in `indices`.
pub fn inverse(indices: &[u8]) -> [Option<u8>; 256] {
    let mut places = [None; 256];
    (0..=u8::MAX).zip(indices).for_each(|(place, &index)| places[usize::from(index)] = Some(place));
    places
}
