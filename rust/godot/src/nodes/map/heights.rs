//! How high the ground of a 3D map is at a place.

use super::Map;
use crate::runtime::convert;
use city_generator_core::{Layout, Point};
use city_generator_scene::chunks::chunk_of;
use city_generator_scene::geometry::cells_between;
use city_generator_scene::glam::Vec2;
use city_generator_scene::relief::Relief;
use godot::prelude::*;
use std::sync::Arc;

/// A curve on hills gets a point about this often, in cells, where the ground bends.
const CURVE_STEP: f32 = 0.25;

/// A longer stretch of a curve is followed more coarsely.
const MOST_STEPS: f32 = 4096.0;

/// How far a curve may leave the ground before it gets another point, in cells.
const CURVE_TOLERANCE: f32 = 2e-3;

impl Map {
    /// In the node's units, at a point that counts from the corner of the world cell `origin`. A chunk that is not
    /// loaded is generated for it, so that a player can be put on the ground before that is drawn.
    pub fn height_of(&self, point: Vector2, origin: Vector2i) -> f32 {
        let (point, origin) = (convert::vec2(point), convert::point(origin));
        let cell = cell_of(point, origin);
        let layout = self.loaded_layout_at(cell).or_else(|| self.unloaded_chunk_at(cell));
        layout.map_or(0.0, |layout| self.height_in(&layout, point, origin))
    }

    /// `points` with their heights, and with more between them wherever the ground bends.
    pub fn along_ground(&self, points: &[Vector2], origin: Vector2i) -> Vec<(Vector2, f32)> {
        let origin = convert::point(origin);
        let own = self.loaded_layout_at(origin).or_else(|| self.unloaded_chunk_at(origin));
        let Some(own) = own.filter(|layout| layout.heights().is_some()) else {
            return points.iter().map(|&point| (point, 0.0)).collect();
        };
        let on_ground = |point: Vector2| {
            let at = convert::vec2(point);
            (point, self.height_in(self.loaded_layout_at(cell_of(at, origin)).as_ref().unwrap_or(&own), at, origin))
        };
        let tolerance = CURVE_TOLERANCE * self.cell_length();
        let mut all: Vec<_> = points.first().copied().map(on_ground).into_iter().collect();
        for pair in points.windows(2) {
            let steps = (pair[0].distance_to(pair[1]) / CURVE_STEP).ceil().clamp(1.0, MOST_STEPS) as u32;
            let samples: Vec<_> =
                (0..=steps).map(|step| on_ground(pair[0].lerp(pair[1], step as f32 / steps as f32))).collect();
            all.extend(bends(&samples, tolerance).into_iter().chain([on_ground(pair[1])]));
        }
        all
    }

    /// The lowest and the highest ground of the layout on show, in the node's units.
    pub fn height_span(&self) -> [f32; 2] {
        let span = self.shown_layout().and_then(|layout| Some(layout.heights()?.span(layout.size().rect())));
        span.unwrap_or_default().map(|height| height * self.geometry().cell_size.x)
    }

    fn height_in(&self, layout: &Layout, point: Vec2, origin: Point) -> f32 {
        let relief =
            Relief { layout, cell_size: self.geometry().cell_size, has_ground: self.settings.in_3d.has_ground };
        relief.height_at(point + cells_between(layout.origin, origin))
    }

    fn loaded_layout_at(&self, cell: Point) -> Option<Arc<Layout>> {
        let layout = self.state.finite_layout().or_else(|| self.state.chunk_at(cell))?;
        Some(layout.bind().layout().clone())
    }

    /// `None` unless the map is endless and has hills. The last one is kept.
    fn unloaded_chunk_at(&self, cell: Point) -> Option<Arc<Layout>> {
        let request = self.state.shown_world().filter(|request| request.design.hills.is_some())?;
        let coords = chunk_of(cell, request.design.size());
        let known =
            self.state.unloaded_chunk.take().filter(|known| Arc::ptr_eq(&known.0, &request) && known.1 == coords);
        let generate = || Some(self.state.kept.job(&request, coords)().ok()?.0.layout);
        let layout = known.map(|known| known.2).or_else(generate)?;
        self.state.unloaded_chunk.set(Some((request, coords, layout.clone())));
        Some(layout)
    }
}

/// Of evenly spaced samples, those between the ends without which a line would miss another by over `tolerance`.
fn bends(samples: &[(Vector2, f32)], tolerance: f32) -> Vec<(Vector2, f32)> {
    let (mut bends, mut last, mut slopes) = (Vec::new(), 0, f32::MIN..=f32::MAX);
    for (index, &(_, height)) in samples.iter().enumerate().skip(1) {
        let slope = |last: usize, miss: f32| (height + miss - samples[last].1) / (index - last) as f32;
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
