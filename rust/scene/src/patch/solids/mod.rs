//! Collision that has the shape of the art.

mod floor;
mod shape;
mod slopes;

pub use shape::{Solid, SolidShape};

use super::massing::{Level, Massing};
use super::part::Part;
use super::poses::{building_pose, lying_at_zero, placed_pose};
use super::squares::Squares;
use super::walls::Walls;
use crate::placing::{
    Contents, Placeholder, Placement, Role, Sink, place_all_but_buildings, place_building, place_buildings, place_posts,
};
use crate::relief::Relief;
use crate::theme::{Art, Bounds, Color, Lookup, STEP, Shape, Style, Turn};
use city_generator_core::grid::merged_rectangles;
use city_generator_core::layout::town::Building;
use city_generator_core::{BitGrid, Layout, Point, Rect};
use glam::{Affine3A, Vec3};
use slopes::Slopes;
use std::collections::BTreeMap;

/// A body for each square, since a body enters the tree in one go, and one for the floor and the invisible walls.
pub fn bodies(patch: Contents, lookup: &Lookup, walls: Walls) -> Vec<Part> {
    let mut sink = Solids::new(patch.layout, lookup, patch.rect);
    sink.slopes = (!sink.relief.is_one_floor()).then(|| Slopes::new(sink.relief, patch.rect));
    place_all_but_buildings(patch, lookup, &mut sink);
    if walls.has_posts {
        place_posts(patch, lookup, &mut sink);
    }
    if walls.has_buildings {
        place_buildings(patch, lookup, &mut sink);
    }
    sink.end_building();
    sink.add_raised_cells();
    let slopes = sink.slopes.into_iter().flat_map(|slopes| slopes.into_solids(sink.street_level));
    let level = floor::solids(patch, lookup, sink.street_level).into_iter().chain(floor::fences(patch, lookup, walls));
    [level.collect()]
        .into_iter()
        .chain(slopes.map(|solid| vec![solid]))
        .chain(sink.found)
        .filter(|solids| !solids.is_empty())
        .map(Part::Solids)
        .collect()
}

pub fn of_building(layout: &Layout, building: &Building, lookup: &Lookup) -> Vec<Solid> {
    let mut sink = Solids::new(layout, lookup, building.rect);
    place_building(layout, building, lookup, &mut sink);
    sink.end_building();
    sink.found.concat()
}

struct Solids<'a> {
    lookup: &'a Lookup,
    layout: &'a Layout,
    relief: Relief<'a>,
    /// `None` where one flat floor lies under the whole map.
    slopes: Option<Slopes<'a>>,
    squares: Squares,
    street_level: f32,
    /// For each square.
    found: Vec<Vec<Solid>>,
    /// The cells that are evenly raised, by square and by the bits of their height. They are merged at the end.
    raised: BTreeMap<(usize, u32), BitGrid>,
    /// The building whose pieces are being placed.
    massing: Option<Massing>,
}

impl<'a> Solids<'a> {
    fn new(layout: &'a Layout, lookup: &'a Lookup, cells: Rect) -> Self {
        let (relief, squares, street_level) = (Relief::new(layout, lookup), Squares::of(cells), lookup.street_level());
        let found = vec![Vec::new(); squares.count()];
        Self {
            lookup,
            layout,
            relief,
            slopes: None,
            squares,
            street_level,
            found,
            raised: BTreeMap::new(),
            massing: None,
        }
    }

    fn add(&mut self, cell: Point, solid: Solid) {
        let door = self.massing.as_ref().map(|massing| massing.building.door);
        self.found[self.squares.index_of(door.unwrap_or(cell))].push(Solid { door, ..solid });
    }

    /// True if the piece sees to its own collision.
    fn add_own_shapes(&mut self, cell: Point, art: &Art, pose: Affine3A) -> bool {
        match &art.shape {
            Shape::Model(model) => {
                for &(index, transform) in &model.own_shapes {
                    self.add(cell, Solid::own(index, pose * art.transform * transform));
                }
                !model.own_shapes.is_empty()
            }
            &Shape::Scene(scene) => self.lookup.resources.scenes[scene].has_body,
            Shape::None | Shape::Picture(_) => true,
        }
    }

    fn add_tread(&mut self, cell: Point, art: &Art, is_road: bool, pose: Affine3A) {
        let tread = self.lookup.form(art).tread((!is_road).then_some(self.street_level));
        let to_street = Affine3A::from_translation(Vec3::Y * self.street_level);
        match (&tread.faces, &mut self.slopes) {
            (Some(faces), Some(slopes)) if !self.relief.top(cell).is_level() => {
                slopes.add(cell, faces, lying_at_zero(pose) * to_street)
            }
            (Some(faces), _) => self.add(cell, Solid::of_faces(faces, pose * to_street)),
            (None, _) => {}
        }
        if let Some(slopes) = &mut self.slopes {
            slopes.raise(cell, tread.even_rise.unwrap_or(0.0));
        } else if let Some(rise) = tread.even_rise {
            let index = self.squares.index_of(cell);
            let square = self.squares.rect(index);
            let empty = || BitGrid::new(city_generator_core::Size::new(square.width, square.height));
            self.raised.entry((index, rise.to_bits())).or_insert_with(empty).set(cell - square.position(), true);
        }
    }

    fn add_raised_cells(&mut self) {
        let cell = self.lookup.geometry.cell_size.x;
        for ((index, rise), cells) in std::mem::take(&mut self.raised) {
            let (square, rise) = (self.squares.rect(index), f32::from_bits(rise));
            for rect in merged_rectangles(cells) {
                let rect = Rect { x: rect.x + square.x, y: rect.y + square.y, ..rect };
                self.found[index].push(Solid::slab(rect, cell, self.street_level + rise, rise, STEP * cell));
            }
        }
    }

    fn end_building(&mut self) {
        let Some(massing) = &self.massing else { return };
        let (cell, Building { rect, door, .. }) = (self.lookup.geometry.cell_size.x, massing.building);
        for walls in massing.boxes(cell) {
            let lot = floor::over(rect, cell).between(walls.low.y, walls.high.y);
            // An awning must not block the pavement, and the gaps between houses would be short cuts through a maze.
            let within = Bounds { low: walls.low.max(lot.low), high: walls.high.min(lot.high) };
            let is_filled = self.layout.maze.is_some() || within.size().min_element() <= 0.0;
            self.add(door, Solid::block(if is_filled { lot } else { within }));
        }
        self.massing = None;
    }
}

impl Sink for Solids<'_> {
    fn place(&mut self, placement: Placement) {
        let Placement { art, role, rect, .. } = placement;
        let (cell, pose) = (rect.position(), placed_pose(self.lookup, self.relief, &placement));
        let is_surface = matches!(role, Role::Ground | Role::Road);
        if is_surface && !self.relief.covers(cell) {
            return;
        }
        // A piece's own shapes cannot be bent, so on a slope those of its art stand in.
        let is_bent = is_surface && matches!(art.shape, Shape::Model(_)) && !self.relief.top(cell).is_level();
        if !is_bent && self.add_own_shapes(cell, art, pose) {
            return;
        }
        let form = self.lookup.form(art);
        match (role, self.massing.as_mut()) {
            (_, Some(massing)) if massing.level(role) != Level::Roof => massing.add(&placement, form, pose),
            (Role::Ground, _) if self.layout.roads.get(cell) => {}
            (Role::Ground | Role::Road, _) => self.add_tread(cell, art, role == Role::Road, pose),
            (Role::Prop(_), _) => {
                let trunks = form.trunks.iter().filter(|_| !art.flat);
                trunks.for_each(|trunk| self.add(cell, Solid::block(trunk.transformed(pose))));
            }
            _ if form.faces().corners.is_empty() => {}
            _ => self.add(cell, Solid::of_faces(form.faces(), pose)),
        }
    }

    fn place_block(&mut self, block: Placeholder) {
        if block.bounds.size().y > STEP * self.lookup.geometry.cell_size.x {
            self.add(block.rect.position(), Solid::block(block.bounds));
        }
    }

    fn fill(&mut self, _: Rect, _: Color) {}

    fn begin_building(&mut self, building: &Building, style: &Style, floors: u8) {
        self.end_building();
        self.massing = Some(Massing::new(building, style, floors, self.relief.floor_of(building)));
    }

    fn place_building(&mut self, scene: usize, building: &Building, turn: Turn) {
        let facts = &self.lookup.resources.scenes[scene];
        let [low, high] = facts.model.bounds;
        if !facts.has_body && (high - low).min_element() > 0.0 {
            let pose = building_pose(self.lookup, self.relief, scene, building, turn);
            self.add(building.door, Solid::block(Bounds { low, high }.transformed(pose)));
        }
    }
}
