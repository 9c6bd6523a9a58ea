//! The simple shapes that stand in for the art of a square while it is far away.

use super::massing::{Level, Massing};
use super::part::{FarQuad, FarShapes, Occluders, Part};
use super::poses::placed_pose;
use super::squares::Squares;
use crate::placing::{Placement, Role, Sink};
use crate::relief::{Bend, Relief};
use crate::theme::{Bounds, Color, Lookup, Shape, Style, Turn};
use city_generator_core::layout::town::Building;
use city_generator_core::{Point, Rect, Side};
use glam::{Vec2, Vec3, Vec3Swizzles};

/// An occluder lies this share of a cell inside the walls, so that it hides nothing that hangs on them.
const OCCLUDER_INSET: f32 = 0.06;

/// Ground that reaches deeper than this share of a cell, such as water, gets a skirt at the edge of its square.
const LEAST_DEPTH: f32 = 0.03;

pub struct Far<'a> {
    lookup: &'a Lookup,
    relief: Relief<'a>,
    patch: Rect,
    squares: Squares,
    /// The colour of each cell of the patch from above.
    cells: Vec<Option<Vec3>>,
    /// For each square.
    quads: Vec<Vec<FarQuad>>,
    occluders: Vec<Vec<Bounds>>,
    massing: Option<Massing>,
}

impl<'a> Far<'a> {
    pub fn new(lookup: &'a Lookup, relief: Relief<'a>, patch: Rect) -> Self {
        let squares = Squares::of(patch);
        let (quads, occluders) = (vec![Vec::new(); squares.count()], vec![Vec::new(); squares.count()]);
        Self { lookup, relief, patch, squares, cells: vec![None; patch.area()], quads, occluders, massing: None }
    }

    /// A square is far when the camera is `distance` cells from its middle.
    pub fn into_parts(mut self, distance: f32) -> Vec<Part> {
        self.end_building();
        (0..self.squares.count()).for_each(|index| self.add_cells(index));
        let distance = distance * self.lookup.geometry.cell_size.x;
        let mut parts = Vec::new();
        for (index, (quads, boxes)) in self.quads.into_iter().zip(self.occluders).enumerate() {
            let square = self.squares.rect(index).position();
            if let Some(bounds) = Bounds::round(quads.iter().flat_map(|quad| quad.corners)) {
                // The engine measures to the middle of the shapes, which towers lift far above the street.
                let begin = Vec2::new(distance, bounds.size().y / 2.0).length();
                parts.push(Part::Far(FarShapes { square, middle: bounds.middle(), begin, quads }));
            }
            parts.extend((!boxes.is_empty()).then_some(Part::Occluders(Occluders { square, boxes })));
        }
        parts
    }

    fn index(&self, cell: Point) -> usize {
        ((cell.y - self.patch.y) * self.patch.width + cell.x - self.patch.x) as usize
    }

    /// One quad for each run of a colour, or on hills for each cell.
    fn add_cells(&mut self, square: usize) {
        let (rect, cell) = (self.squares.rect(square).intersection(self.patch), self.lookup.geometry.cell_size.x);
        let relief = self.relief;
        let joins = |one: &Option<Vec3>, next: &Option<Vec3>| one == next && !relief.has_hills();
        for y in rect.y..rect.bottom() {
            let mut x = rect.x;
            for run in self.cells[self.index(Point::new(x, y))..][..rect.width as usize].chunk_by(joins) {
                let corner = |x: i32, y: i32| Vec3::new(x as f32, 0.0, y as f32) * cell;
                let end = x + run.len() as i32;
                let corners = [corner(x, y), corner(end, y), corner(end, y + 1), corner(x, y + 1)];
                let corners = if relief.has_hills() { relief.top(Point::new(x, y)).corners() } else { corners };
                self.quads[square].extend(run[0].map(|color| FarQuad { corners, color, windows: Vec2::ZERO }));
                x = end;
            }
        }
    }

    /// Four sides that lead from the bottom of `foot` to the top of `head`.
    fn add_sides(&mut self, cell: Point, [foot, head]: [Bounds; 2], color: Vec3, floor_height: Option<f32>) {
        let (low, high) = (ring(foot, foot.low.y), ring(head, head.high.y));
        let side = self.lookup.geometry.cell_size.x;
        self.quads[self.squares.index_of(cell)].extend([0, 1, 2, 3].map(|at| {
            let next = (at + 1) % 4;
            let size = Vec2::new(low[at].distance(low[next]), head.high.y - foot.low.y);
            let windows = floor_height.map_or(Vec2::ZERO, |height| (size / Vec2::new(side / 3.0, height)).round());
            FarQuad { corners: [high[next], high[at], low[at], low[next]], color, windows }
        }));
    }

    /// Without it, the sky would show between a sunken ground that is near and a level one that is far.
    fn add_skirt(&mut self, cell: Point, depth: f32, color: Vec3) {
        let (square, corners) = (self.squares.index_of(cell), self.relief.top(cell).corners());
        let cells = self.squares.rect(square).intersection(self.patch);
        for side in Side::ALL.into_iter().filter(|&side| !cells.contains(cell.step(side))) {
            let (left, right, down) = (corners[(side as usize + 1) % 4], corners[side as usize], Vec3::NEG_Y * depth);
            let corners = [left, right, right + down, left + down];
            self.quads[square].push(FarQuad { corners, color, windows: Vec2::ZERO });
        }
    }

    fn add_top(&mut self, cell: Point, bounds: Bounds, color: Vec3) {
        let quad = FarQuad { corners: ring(bounds, bounds.high.y), color, windows: Vec2::ZERO };
        self.quads[self.squares.index_of(cell)].push(quad);
    }

    fn end_building(&mut self) {
        let Some(massing) = self.massing.take() else { return };
        let (door, cell) = (massing.building.door, self.lookup.geometry.cell_size.x);
        for walls in massing.boxes(cell) {
            self.add_sides(door, [walls; 2], massing.wall_color, Some(massing.floor_height));
            let inside = walls.grown(-Vec3::new(1.0, 0.0, 1.0) * OCCLUDER_INSET * cell);
            self.occluders[self.squares.index_of(door)].extend((inside.size().min_element() > 0.0).then_some(inside));
        }
    }
}

impl Sink for Far<'_> {
    fn place(&mut self, placement: Placement) {
        let Placement { art, role, rect, tint, .. } = placement;
        let level = self.massing.as_ref().map(|massing| massing.level(role));
        // A scene is shown at any distance.
        let is_replaced = matches!(&art.shape, Shape::Model(model) if model.meshes.iter().any(|it| it.is_replaceable));
        if !is_replaced || matches!(level, Some(Level::Door | Level::Upper(2..))) {
            return;
        }
        let (form, pose) = (self.lookup.form(art), placed_pose(self.lookup, self.relief, &placement));
        let top_color = || form.roofline().color * tint.truncate();
        if matches!(role, Role::Ground | Role::Road) {
            let index = self.index(rect.position());
            if self.cells[index].is_none() || form.roofline().cover > 0.4 {
                self.cells[index] = Some(top_color());
            }
            if role == Role::Ground && form.bounds.low.y < -LEAST_DEPTH * self.lookup.geometry.cell_size.x {
                self.add_skirt(rect.position(), -form.bounds.low.y, top_color());
            }
        }
        match (&mut self.massing, form.bulk) {
            (Some(massing), _) if level == Some(Level::Roof) => {
                let (door, eaves) = (massing.building.door, form.bounds.transformed(pose));
                let ridge = form.roofline().ridge.map(|ridge| ridge.transformed(pose));
                ridge.inspect(|&ridge| self.add_sides(door, [eaves, ridge], top_color(), None));
                self.add_top(door, ridge.unwrap_or(eaves.between(eaves.low.y, eaves.low.y)), top_color());
            }
            (Some(massing), _) => massing.add(&placement, form, pose),
            (None, Some(bulk)) if matches!(role, Role::Prop(_)) && form.roofline().ridge.is_some() => {
                // A tree: its crown is widest low down, and its trunk is too thin to be seen.
                let (whole, color) = (bulk.transformed(pose), top_color().midpoint(form.side_color * tint.truncate()));
                let level = |height: f32, narrowing: f32| {
                    let y = whole.low.y + whole.size().y * height;
                    whole.grown(-whole.size().with_y(0.0) * narrowing).between(y, y)
                };
                self.add_sides(rect.position(), [level(0.15, 0.35), level(0.45, 0.08)], color, None);
                self.add_sides(rect.position(), [level(0.45, 0.08), level(1.0, 0.5)], color, None);
            }
            (None, Some(bulk)) if role != Role::Road => {
                let foot = bulk.transformed(pose);
                let narrowing = if form.roofline().ridge.is_some() { 0.3 } else { 0.0 };
                let head = foot.grown(-foot.size().with_y(0.0) * narrowing);
                self.add_sides(rect.position(), [foot, head], form.side_color * tint.truncate(), None);
                self.add_top(rect.position(), head, top_color());
            }
            _ => {}
        }
    }

    fn place_bent(&mut self, Placement { art, rect, tint, .. }: Placement, bends: &[Bend]) {
        let (form, cell) = (self.lookup.form(art), self.lookup.geometry.cell_size.x);
        let (color, half) =
            (form.roofline().color * tint.truncate(), form.bounds.size().xz().min_element() / cell / 2.0);
        let corner = |[middle, east]: [Vec2; 2], side: f32| {
            let point = middle + east * side * half;
            // High enough not to flicker through the ground so far away.
            Vec3::new(point.x * cell, self.relief.height_at(point) + 0.02 * cell, point.y * cell)
        };
        let (first, last) = (bends[0].ends[0], bends[bends.len() - 1].ends[1]);
        let corners = [corner(first, -1.0), corner(first, 1.0), corner(last, 1.0), corner(last, -1.0)];
        self.quads[self.squares.index_of(rect.position())].push(FarQuad { corners, color, windows: Vec2::ZERO });
    }

    fn fill(&mut self, rect: Rect, color: Color) {
        let relief = self.relief;
        for cell in rect.cells().filter(|&cell| relief.covers(cell)) {
            let index = self.index(cell);
            self.cells[index].get_or_insert(color.truncate());
        }
    }

    fn begin_building(&mut self, building: &Building, style: &Style, floors: u8) {
        self.end_building();
        self.massing = Some(Massing::new(building, style, floors, self.relief.floor_of(building)));
    }

    fn place_building(&mut self, _: usize, _: &Building, _: Turn) {}
}

/// Clockwise from the north-west.
fn ring(Bounds { low, high }: Bounds, height: f32) -> [Vec3; 4] {
    [(low.x, low.z), (high.x, low.z), (high.x, high.z), (low.x, high.z)].map(|(x, z)| Vec3::new(x, height, z))
}
