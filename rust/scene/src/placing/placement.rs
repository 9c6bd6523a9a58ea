//! What placing hands to the 2D and 3D back ends.

use crate::geometry::middle;
use crate::relief::Bend;
use crate::theme::{Art, Bounds, Choice, Color, Lookup, Style, Turn};
use city_generator_core::layout::town::Building;
use city_generator_core::{Layout, Point, Rect};
use glam::{Vec2, Vec3};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Ground,
    Road,
    /// The lowest part of a building or landmark.
    Foundation,
    /// A higher part; greater numbers are drawn later.
    Storey(u16),
    /// A prop and its kind, by which flat ones are layered.
    Prop(u8),
}

#[derive(Clone, Copy)]
pub struct Placement<'a> {
    pub art: &'a Art,
    pub turn: Turn,
    pub role: Role,
    /// The cells that it stands on.
    pub rect: Rect,
    /// The point that it is centred on, in cells.
    pub point: Vec2,
    pub lift: f32,
    pub tint: Color,
    /// In 3D.
    pub scale: f32,
}

/// A plain block with a label, which stands for a landmark or a wall that has no art.
#[derive(Clone, Debug, PartialEq)]
pub struct Placeholder {
    pub label: String,
    pub rect: Rect,
    pub color: Color,
    /// In 3D. It is flat if one can walk on it.
    pub bounds: Bounds,
}

impl Placeholder {
    /// `height` is in cells.
    pub fn new(layout: &Layout, lookup: &Lookup, label: &str, rect: Rect, height: f32, color: Color) -> Self {
        let [low, high] =
            layout.heights().map(|it| it.span(rect.intersection(layout.size().rect()))).unwrap_or_default();
        let corner = |x: i32, up: f32, y: i32| Vec3::new(x as f32, up, y as f32) * lookup.geometry.cell_in_3d();
        let bounds =
            Bounds { low: corner(rect.x, low, rect.y), high: corner(rect.right(), high + height, rect.bottom()) };
        Self { label: label.into(), rect, color, bounds }
    }
}

impl<'a> Placement<'a> {
    pub fn over(rect: Rect, choice: Choice<'a>, role: Role) -> Self {
        let Choice { art, turn, .. } = choice;
        Self { art, turn, role, rect, point: middle(rect), lift: 0.0, tint: art.tint, scale: 1.0 }
    }

    pub fn on(cell: Point, choice: Choice<'a>, role: Role) -> Self {
        Self::over(Rect::new(cell.x, cell.y, 1, 1), choice, role)
    }
}

pub trait Sink {
    fn place(&mut self, placement: Placement);

    /// Bends a straight model along a curve.
    fn place_bent(&mut self, _placement: Placement, _bends: &[Bend]) {}

    fn place_block(&mut self, _block: Placeholder) {}

    /// Covers cells that have no art.
    fn fill(&mut self, rect: Rect, color: Color);

    /// What is placed from now on belongs to this building. Buildings come after everything else.
    fn begin_building(&mut self, _building: &Building, _style: &Style, _floors: u8) {}

    /// Stands a scene in for a building.
    fn place_building(&mut self, scene: usize, building: &Building, turn: Turn);
}
