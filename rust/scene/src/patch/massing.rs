//! A building as two boxes, gathered from its pieces while they are placed.

use crate::placing::{Placement, Role};
use crate::theme::{Bounds, Form, Style};
use city_generator_core::layout::town::Building;
use glam::{Affine3A, Vec3};

/// In cells. Upper floors that differ from the ground floor by less share its box.
const LEAST_SETBACK: f32 = 0.03;

#[derive(Clone, Copy, PartialEq)]
pub enum Level {
    Ground,
    Door,
    /// With the number of the floor, from 1.
    Upper(u16),
    Roof,
}

pub struct Massing {
    pub building: Building,
    /// The height of the ground floor's foot.
    pub base: f32,
    floors: u16,
    /// Of the ground floor and of all the floors, above `base`.
    tops: [f32; 2],
    /// The walls of the ground floor and of the one above.
    walls: [Option<Bounds>; 2],
    pub wall_color: Vec3,
    pub floor_height: f32,
}

impl Massing {
    pub fn new(building: &Building, style: &Style, floors: u8, base: f32) -> Self {
        Self {
            building: *building,
            base,
            floors: floors.into(),
            tops: [style.lift(1), style.lift(floors)],
            walls: [None; 2],
            wall_color: Vec3::ONE,
            floor_height: style.lift(floors) / f32::from(floors),
        }
    }

    pub fn level(&self, role: Role) -> Level {
        match role {
            Role::Storey(1 | u16::MAX) => Level::Door,
            Role::Storey(order) if order > self.floors => Level::Roof,
            Role::Storey(order) => Level::Upper(order - 1),
            _ => Level::Ground,
        }
    }

    /// Takes note of a piece of wall. The floors above the second are taken to be like it.
    pub fn add(&mut self, placement: &Placement, form: &Form, pose: Affine3A) {
        let walls = match self.level(placement.role) {
            Level::Ground => &mut self.walls[0],
            Level::Upper(1) => &mut self.walls[1],
            _ => return,
        };
        let wall = form.waist.transformed(pose);
        *walls = Some(walls.map_or(wall, |known| known.merged(wall)));
        self.wall_color = form.side_color * placement.tint.truncate();
    }

    /// From the ground to the eaves: one box, or two if the upper floors stand back or jut out.
    pub fn boxes(&self, cell: f32) -> Vec<Bounds> {
        let [ceiling, eaves] = self.tops.map(|top| self.base + top);
        let whole = self.walls.map(|walls| walls.map(|walls| walls.between(self.base, eaves)));
        let differ = |one: Bounds, other: Bounds| {
            (one.low - other.low).abs().max((one.high - other.high).abs()).max_element() > LEAST_SETBACK * cell
        };
        let boxes = match whole {
            [Some(lower), Some(upper)] if !differ(lower, upper) => [Some(upper), None],
            [lower, upper] => {
                [lower.map(|lower| lower.between(self.base, ceiling)), upper.map(|upper| upper.between(ceiling, eaves))]
            }
        };
        boxes.into_iter().flatten().filter(|bounds| bounds.size().min_element() > 0.0).collect()
    }
}
