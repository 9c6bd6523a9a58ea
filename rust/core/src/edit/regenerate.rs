//! Making an area of a city anew.

use super::draft::Draft;
use super::links::{AnyWay, link};
use super::model::Model;
use super::populate::{Enrolled, Plot, inverse};
use super::props::Furnishing;
use super::seams::Seams;
use super::town_changes::doorstep;
use super::{Edit, Outcome, Refusal};
use crate::generate::maze;
use crate::grid::{BitGrid, Rect, Regions, cells};
use crate::layout::grounds::NO_GROUND;
use crate::layout::maze::WallKind;
use crate::layout::town::Building;
use crate::layout::{Layers, Layout, RoadClasses, RoadStyle};
use std::collections::HashMap;

/// One call's arguments, and the city that its area is taken from.
struct Renewal<'a> {
    area: Rect,
    model: &'a Model<'a>,
    fresh: &'a Layout,
    enrolled: Option<&'a Enrolled<'a>>,
    locked: &'a BitGrid,
    keep_connected: bool,
}

impl Edit {
    pub(super) fn rebuild(&mut self, area: Rect, model: &Model) -> Outcome {
        if model.city.maze.is_some() && self.draft.layers.is_chunk() {
            return Err(Refusal::invalid("the generator has a maze, but a chunk cannot be one. Clear its maze."));
        }
        let mut draft = self.draft.clone();
        let enrolled = model.city.town.as_ref().map(|settings| draft.enrol(settings, model.seed)).transpose()?;
        let (fresh, enrolled) = (&model.generate(&draft)?, enrolled.as_ref());
        let renewal =
            Renewal { area, model, fresh, enrolled, locked: &self.locked, keep_connected: self.keep_connected };
        let mut doomed = draft.buildings_in(area);
        doomed.retain(|building| !self.is_locked(building.rect));

        // The required buildings get new places. If the new streets leave one of them no lot, they all stay, and so
        // they do in a chunk, which cannot know the whole city's counts.
        let (required, others) =
            enrolled.map_or((Vec::new(), doomed.clone()), |it| split_required(&draft, it, &doomed));
        if !draft.layers.is_chunk() && !required.is_empty() {
            let moved = renewal.apply(draft.clone(), &doomed)?;
            let mut shortfalls = moved.town.iter().flat_map(|town| &town.own.shortfalls);
            if shortfalls.all(|shortfall| required.iter().all(|building| building.kind != shortfall.kind)) {
                self.draft = moved;
                return Ok(());
            }
        }
        self.draft = renewal.apply(draft, &others)?;
        Ok(())
    }
}

/// Those of the `doomed` buildings without which a least count would fail, and the others.
fn split_required(draft: &Draft, enrolled: &Enrolled, doomed: &[Building]) -> (Vec<Building>, Vec<Building>) {
    let (own_type, spacing) = (inverse(&enrolled.types), enrolled.settings.centre_spacing as i32);
    let group = |building: &Building| {
        let world = building.rect.position() + draft.layers.origin;
        let territory = [world.x, world.y].map(|at| (at + spacing / 2).div_euclid(spacing));
        (building.kind, draft.layers.is_chunk().then_some(territory))
    };
    let least = |it: &Building| {
        own_type[usize::from(it.kind)].map_or(0, |kind| enrolled.settings.types[usize::from(kind)].min_count)
    };
    let mut counts: HashMap<_, i64> = HashMap::new();
    let counted = draft.town.iter().flat_map(|town| town.buildings()).filter(|building| least(building) > 0);
    counted.for_each(|building| *counts.entry(group(building)).or_default() += 1);
    doomed.iter().partition(|building| {
        let spare = counts.get_mut(&group(building)).filter(|count| **count > least(building));
        least(building) > 0 && spare.map(|count| *count -= 1).is_none()
    })
}

impl Renewal<'_> {
    fn apply(&self, mut draft: Draft, doomed: &[Building]) -> Outcome<Draft> {
        let size = draft.size();
        draft.demolish(doomed);
        // Painted grounds go with the streets that they were painted for.
        for grounds in draft.layers.grounds.iter_mut() {
            self.area
                .cells()
                .filter(|&it| !self.locked.get(it))
                .for_each(|it| grounds.cells[size.index(it)] = NO_GROUND);
        }
        let mut standing = draft.buildings_in(self.area.grow(1));
        let built = cells::covered(size, standing.iter().map(|building| building.rect));
        let area = cells::covered(size, [self.area]).without(self.locked).without(&built);
        let (free, old_roads) = (self.free_cells(&draft, &area, &standing), draft.layers.roads.clone());
        self.lay_streets_keeping_main_roads_joined(&mut draft, &area, &free);
        let reshaped = old_roads.combine(&draft.layers.roads, |old, new| old ^ new).grown().without(self.locked);
        let unfurnished = reshaped.or(&area).and(&draft.layers.roads).or(&draft.tidy_maze());
        standing.retain(|building| self.locked.count_in(building.rect) == 0);
        draft.give_doors(&standing);

        let Some((enrolled, model)) = self.enrolled.zip(self.fresh.town.as_ref()) else {
            draft.refurnish(&unfurnished, None);
            draft.reopen_parks(&area, &area, self.locked, false);
            draft.open_yards(&area);
            return Ok(draft);
        };
        let rezoned = draft
            .layers
            .wall_line
            .iter()
            .fold(area.and(&draft.layers.blocks), |it, line| it.without(line))
            .without(&draft.landmarks());
        if rezoned.any() {
            draft.rezone(&rezoned, model, &enrolled.districts);
        }
        if let (false, Some(town)) = (draft.layers.is_chunk(), &mut draft.town) {
            let has_new_centre = model.centres.iter().any(|&centre| self.area.contains(centre));
            town.own.centres.retain(|&it| !(has_new_centre && self.area.contains(it)) || self.locked.get(it));
        }
        let main_roads = &match &draft.layers.planned_classes {
            Some(classes) => classes.major().clone(),
            None => cells::blend(draft.base.road_classes().major(), self.fresh.road_classes().major(), &free),
        };
        let freed = &cells::covered(size, doomed.iter().map(|building| building.rect));
        draft.populate(
            enrolled,
            &Plot { area: &area, freed, locked: self.locked, main_roads, model: Some(model), most: None },
        )?;
        let densities = enrolled.settings.prop_densities;
        draft.refurnish(&unfurnished.without(&area), Some(Furnishing { densities, main_roads }));
        draft.reopen_parks(&area, &area, self.locked, self.model.opens_parks());
        draft.open_yards(&area);
        Ok(draft)
    }

    /// The cells of `area` that may gain or lose a road.
    fn free_cells(&self, draft: &Draft, area: &BitGrid, standing: &[Building]) -> BitGrid {
        let (size, layers) = (draft.size(), &draft.layers);
        let mut land = layers.roads.or(&layers.blocks).without(&draft.crossed()).without(&draft.landmarks());
        layers.wall_line.iter().for_each(|line| land = land.without(line));
        if layers.road_style == RoadStyle::Trail {
            land = land.or(&draft.open_ground());
        }
        let served = standing.iter().filter(|building| doorstep(building).is_some_and(|cell| area.get(cell)));
        let exits = layers.route.iter().flat_map(|route| &route.exits).map(|&(_, cell)| cells::single(cell));
        let needed = cells::covered(size, served.map(|building| building.rect.grow(1)).chain(exits)).and(&layers.roads);
        // Coast roads stay, and the shape of every locked road.
        let free = area.without(&land.inverted().or(self.locked).grown()).without(&needed).without(&draft.seam());
        // A barricade that stays keeps the road on both its sides.
        let barricades = Regions::new(&layers.roads.without(&layers.passable));
        let mut stays = vec![false; barricades.count() as usize];
        for barricade in barricades.cells().without(&free).cells().filter_map(|cell| barricades.at(cell)) {
            stays[barricade as usize] = true;
        }
        free.without(&barricades.select(|it| stays[it as usize]).grown_by_sides())
    }

    /// If the new streets would cut off a piece of main road outside the area, the old main roads stay.
    fn lay_streets_keeping_main_roads_joined(&self, draft: &mut Draft, area: &BitGrid, free: &BitGrid) {
        let pieces =
            |draft: &Draft| draft.layers.planned_classes.as_ref().map_or(0, |it| Regions::new(it.major()).count());
        let before = draft.layers.planned_classes.as_ref().map(|classes| (draft.clone(), classes.major().clone()));
        self.lay_streets(draft, area, free);
        if let Some((before, major)) = before.filter(|(before, _)| pieces(draft) > pieces(before).max(1)) {
            *draft = before;
            self.lay_streets(draft, area, &free.without(&major));
        }
    }

    fn lay_streets(&self, draft: &mut Draft, area: &BitGrid, free: &BitGrid) {
        let old = &draft.layers.roads.clone();
        let closed = &old.without(&draft.layers.passable).without(free);
        let allows_squares = self.model.city.streets.allow_double_roads;
        let seams =
            Seams { old, closed, free, fresh: &self.fresh.roads, allows_squares, keeps_strays: !self.keep_connected };
        let roads = if free.any() { seams.join() } else { old.clone() };
        draft.unpave(&old.without(&roads));
        draft.pave(&roads.without(old));
        let yards = area.and(&draft.layers.blocks).without(&draft.landmarks());
        if let Some(town) = &mut draft.town {
            let open_parks = town.own.parks.and(&yards).and(&draft.layers.passable);
            town.strip(&open_parks);
        }
        draft.layers.passable = draft.layers.passable.without(&yards).or(&roads.and(free));
        draft.note_change(self.area);
        if let Some(maze) = &mut draft.layers.maze {
            maze.alleys = maze.alleys.without(free);
            maze.walls.retain(|wall| {
                wall.kind == WallKind::Feature || free.count_in(wall.street.rect) < wall.street.rect.area()
            });
            maze.barricades.retain(|barricade| !free.get(barricade.cell));
        }
        self.take_plan(draft, area, free);
        if let Some(settings) = &self.model.city.maze {
            draft.tidy_walls();
            let removed = maze::carve_within(settings, &mut draft.layers, free, self.model.seed);
            draft.unpave(&removed);
            draft.layers.maze.iter_mut().for_each(|maze| maze.alleys = maze.alleys.and(&draft.layers.blocks));
        }
        let alleys = area.and(&draft.layers.blocks).without(&draft.land());
        let paved = draft.layers.plazas.iter().fold(alleys, |cells, plazas| cells.or(&plazas.and(area)));
        if let Some(town) = &mut draft.town {
            town.own.parks = town.own.parks.without(&paved);
            town.strip(&paved);
            let plazas = draft.layers.plazas.as_ref().map(|plazas| plazas.and(area));
            if let Some((plazas, fresh)) = plazas.zip(self.fresh.town.as_ref()) {
                town.copy_props(fresh, &plazas);
            }
        }
    }

    /// Takes over the road classes, diagonals and plazas, and joins the new main roads to the old.
    fn take_plan(&self, draft: &mut Draft, area: &BitGrid, free: &BitGrid) {
        let open = draft.layers.wall_line.iter().fold(area.without(&draft.landmarks()), |it, line| it.without(line));
        let (yards, off_seam) = (&open.and(&draft.layers.blocks), &area.without(&draft.seam()));
        let none = BitGrid::new(draft.size());
        let blend = |old: Option<&BitGrid>, new: Option<&BitGrid>, mask: &BitGrid| {
            cells::blend(old.unwrap_or(&none), new.unwrap_or(&none), mask)
        };
        // No `..`, so that a new layer does not compile until a reroll takes it over or is known to leave it.
        let Layers {
            planned_classes,
            diagonals,
            plazas,
            // The other steps of a reroll see to these.
            roads: _,
            blocks: _,
            passable: _,
            town: _,
            maze: _,
            // These stay as they are.
            seed: _,
            origin: _,
            road_style: _,
            roads_beyond: _,
            crossings: _,
            terrain: _,
            route: _,
            heights: _,
            grounds: _,
            wall_line: _,
        } = &**self.fresh;
        let layers = &mut draft.layers;
        layers.diagonals = Some(blend(layers.diagonals.as_ref(), diagonals.as_ref(), free));
        let plazas = blend(layers.plazas.as_ref(), plazas.as_ref(), yards);
        if layers.maze.is_none() && self.model.city.maze.is_none() {
            layers.passable = layers.passable.or(&plazas.and(yards));
        }
        layers.plazas = Some(plazas);
        let (old, new, roads) = (layers.planned_classes.as_ref(), planned_classes.as_ref(), &layers.roads);
        if old.is_some() || new.is_some() {
            let mut major = blend(old.map(RoadClasses::major), new.map(RoadClasses::major), free).and(roads);
            // A road that had to stay, such as one before a door, may still become a main road.
            link(&mut major, &roads.and(off_seam), cells::window(free, 1), &mut AnyWay);
            let pieces = Regions::new(&major);
            let mut is_anchored = vec![false; pieces.count() as usize];
            for piece in major.without(off_seam).cells().filter_map(|cell| pieces.at(cell)) {
                is_anchored[piece as usize] = true;
            }
            // A new piece that could reach no old main road is a street.
            if is_anchored.contains(&true) {
                major = pieces.select(|piece| is_anchored[piece as usize]);
            }
            let avenues = blend(old.map(RoadClasses::avenues), new.map(RoadClasses::avenues), free);
            layers.planned_classes = Some(RoadClasses::new(&major, &avenues.and(&major)));
        }
        layers.tidy();
    }
}
