//! Between world cells and positions on a map's ground, in the units of its node.

use super::settings::Settings;
use super::shown::Shown;
use crate::render::on_ground;
use crate::runtime::convert::{self, vec2, vector2};
use city_generator_core::world::World;
use city_generator_core::{Error, Layout, Point, Result};
use city_generator_scene::geometry::{Geometry, cells_between};
use city_generator_scene::glam::Vec2;
use city_generator_scene::relief::Relief;
use godot::prelude::*;
use std::cell::RefCell;
use std::sync::Arc;

/// A curve on hills gets a point about this often, in cells, where the ground bends.
const CURVE_STEP: f32 = 0.25;

/// A longer stretch of a curve is followed more coarsely.
const MOST_STEPS: f32 = 4096.0;

/// How far a curve may leave the ground before it gets another point, in cells.
const CURVE_TOLERANCE: f32 = 2e-3;

/// A point is in cells, and counts from the corner of the world cell `origin`.
pub struct Ground {
    pub geometry: Geometry,
    pub origin_cell: Point,
    has_ground: bool,
    /// `None` if it is flat.
    hills: Option<Arc<World>>,
    /// The last layout that was asked for a height.
    last: RefCell<Option<Arc<Layout>>>,
}

impl Ground {
    pub fn new(shown: &Shown, settings: &Settings) -> Self {
        // Until a theme has been usable, a cell is one unit.
        let geometry =
            shown.lookup.as_ref().map_or(Geometry { cell_size: Vec2::ONE, isometric: false }, |it| it.geometry);
        let hills = shown.loaded.world().filter(|world| world.has_hills()).cloned();
        let origin_cell = convert::point(settings.origin_cell);
        Self { geometry, origin_cell, has_ground: settings.ground_enabled, hills, last: RefCell::default() }
    }

    pub fn position_of(&self, point: Vec2, origin: Point) -> Vec2 {
        self.geometry.to_position(cells_between(self.origin_cell, origin)) + self.geometry.to_position(point)
    }

    pub fn cell_at(&self, position: Vec2) -> Point {
        cell_of(self.geometry.to_point(position), self.origin_cell)
    }

    /// In 3D, on the ground.
    pub fn place_of(&self, point: Vec2, origin: Point) -> Vector3 {
        on_ground(self.position_of(point, origin)) + Vector3::UP * self.height_of(point, origin)
    }

    /// A chunk that is not loaded is generated for it, so that a player can be put on the ground before that is drawn.
    pub fn height_of(&self, point: Vec2, origin: Point) -> f32 {
        let Some(world) = &self.hills else { return 0.0 };
        let (cell, mut last) = (cell_of(point, origin), self.last.borrow_mut());
        if last.as_ref().is_none_or(|layout| layout.local(cell).is_none()) {
            *last = world.layout_at(cell).ok();
        }
        last.as_ref().map_or(0.0, |layout| {
            let relief = Relief { layout, cell_size: self.geometry.cell_size, has_ground: self.has_ground };
            relief.height_at(point + cells_between(layout.origin, origin))
        })
    }

    /// Fails if one has no finite position.
    pub fn checked(&self, points: &PackedVector2Array) -> Result<Vec<Vec2>> {
        let check = |(index, &point): (usize, &Vector2)| {
            let refusal = || Error::new(format!("points[{index}] is {point}, but must be finite."));
            Some(vec2(point)).filter(|&point| self.geometry.to_position(point).is_finite()).ok_or_else(refusal)
        };
        points.as_slice().iter().enumerate().map(check).collect()
    }

    /// The places of `points`, with more between them wherever the ground bends.
    pub fn along(&self, points: &[Vec2], origin: Point) -> Vec<Vector3> {
        let mut all: Vec<_> = points.first().map(|&first| self.place_of(first, origin)).into_iter().collect();
        for pair in points.windows(2) {
            let steps = self
                .hills
                .as_ref()
                .map_or(1.0, |_| (pair[0].distance(pair[1]) / CURVE_STEP).ceil().clamp(1.0, MOST_STEPS));
            let samples =
                (0..=steps as u32).map(|step| self.place_of(pair[0].lerp(pair[1], step as f32 / steps), origin));
            all.extend(bends(&samples.collect::<Vec<_>>(), CURVE_TOLERANCE * self.geometry.cell_size.x));
            all.push(self.place_of(pair[1], origin));
        }
        all
    }

    pub fn bounds(&self, layout: &Layout) -> Rect2 {
        let corners = self.geometry.corners(layout.size().rect());
        let [first, others @ ..] = corners.map(|corner| vector2(corner + self.position_of(Vec2::ZERO, layout.origin)));
        others.into_iter().fold(Rect2::new(first, Vector2::ZERO), Rect2::expand)
    }
}

/// Of evenly spaced samples, those between the ends without which a line would miss another by over `tolerance`.
fn bends(samples: &[Vector3], tolerance: f32) -> Vec<Vector3> {
    let (mut bends, mut last, mut slopes) = (Vec::new(), 0, f32::MIN..=f32::MAX);
    for (index, sample) in samples.iter().enumerate().skip(1) {
        let slope = |last: usize, miss: f32| (sample.y + miss - samples[last].y) / (index - last) as f32;
        if !slopes.contains(&slope(last, 0.0)) {
            (last, slopes) = (index - 1, f32::MIN..=f32::MAX);
            bends.push(samples[last]);
        }
        slopes = slopes.start().max(slope(last, -tolerance))..=slopes.end().min(slope(last, tolerance));
    }
    bends
}

fn cell_of(point: Vec2, origin: Point) -> Point {
    Point::new(origin.x.saturating_add(point.x.floor() as i32), origin.y.saturating_add(point.y.floor() as i32))
}
