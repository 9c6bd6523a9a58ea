//! What placing hands to the 2D and 3D back ends.

use crate::geometry::middle;
use crate::theme::{Art, Choice, Color, Style, Turn};
use city_generator_core::layout::town::Building;
use city_generator_core::{Point, Rect};
use glam::Vec2;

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
}

impl<'a> Placement<'a> {
    pub fn over(rect: Rect, choice: Choice<'a>, role: Role) -> Self {
        let Choice { art, turn, .. } = choice;
        Self { art, turn, role, rect, point: middle(rect), lift: 0.0, tint: art.tint }
    }

    pub fn on(cell: Point, choice: Choice<'a>, role: Role) -> Self {
        Self::over(Rect::new(cell.x, cell.y, 1, 1), choice, role)
    }
}

pub trait Sink {
    fn place(&mut self, placement: Placement);

    /// Covers cells that have no art.
    fn fill(&mut self, rect: Rect, color: Color);

    /// What is placed from now on belongs to this building. Buildings come after everything else.
    fn begin_building(&mut self, _building: &Building, _style: &Style, _floors: u8) {}

    /// Stands a scene in for a building.
    fn place_building(&mut self, scene: usize, building: &Building, turn: Turn);
}
