//! Between world cells and positions on the node's ground.

use super::Map;
use crate::render::ground_position;
use crate::runtime::convert::{self, vector2};
use crate::runtime::report::OrReport;
use city_generator_core::error::check_range;
use city_generator_core::{Error, Layout, Point};
use city_generator_scene::geometry::{Geometry, cells_between};
use city_generator_scene::glam::Vec2;
use city_generator_scene::placing::building_height;
use godot::prelude::*;
use std::sync::Arc;

impl Map {
    /// Until a theme has been usable, a cell is one unit.
    pub(super) fn geometry(&self) -> Geometry {
        let of_art = self.state.lookup.borrow().as_ref().map(|lookup| lookup.geometry);
        of_art.unwrap_or(Geometry { cell_size: Vec2::ONE, isometric: false })
    }

    pub(super) fn corner_of(&self, cell: Point) -> Vec2 {
        self.geometry().to_position(cells_between(self.settings.origin_cell, cell))
    }

    pub fn middle_of(&self, cell: Vector2i) -> Vec2 {
        self.position_of(Vector2::splat(0.5), cell)
    }

    /// Of a point that counts from the corner of the world cell `origin`.
    pub fn position_of(&self, point: Vector2, origin: Vector2i) -> Vec2 {
        self.catch_up();
        self.corner_of(convert::point(origin)) + self.geometry().to_position(convert::vec2(point))
    }

    /// Logs an error and gives none if one is not finite.
    pub fn positions_of(&self, points: &PackedVector2Array, origin: Vector2i) -> Vec<Vec2> {
        let position = |(index, &point): (usize, &Vector2)| {
            let refusal = || Error::new(format!("points[{index}] is {point}, but must be finite."));
            Some(self.position_of(point, origin)).filter(|position| position.is_finite()).ok_or_else(refusal)
        };
        let positions: city_generator_core::Result<_> = points.as_slice().iter().enumerate().map(position).collect();
        positions.or_report(self.class()).unwrap_or_default()
    }

    pub fn cell_length(&self) -> f32 {
        self.geometry().cell_size.min_element()
    }

    pub fn cell_at(&self, position: Vec2) -> Vector2i {
        self.catch_up();
        let point = self.geometry().to_point(position).floor();
        let Point { x, y } = self.settings.origin_cell;
        Vector2i::new(x.saturating_add(point.x as i32), y.saturating_add(point.y as i32))
    }

    pub(super) fn target_cell(&self) -> Option<Point> {
        let target = Gd::<Node>::try_from_instance_id(self.settings.target?).ok()?;
        let is_placed = target.is_inside_tree() && self.node.is_inside_tree();
        is_placed.then(|| convert::point(self.cell_at(ground_position(&self.node, target))))
    }

    pub fn building_height(&self, index: i64) -> f32 {
        let measure = || {
            let layout = self.shown_layout().filter(|layout| layout.town.iter().any(|town| !town.buildings.is_empty()));
            let layout =
                layout.ok_or_else(|| Error::new("the map on show has no buildings. Set the generator's buildings."))?;
            let count = layout.town.as_ref().map_or(0, |town| town.buildings.len());
            let index = check_range("index", index, 0..=count as i64 - 1)?;
            let shown_art = self.state.lookup.borrow().clone();
            let lookup = shown_art.map_or_else(|| self.compiled_theme().map(|theme| theme.lookup), Ok)?;
            Ok(building_height(&layout, &lookup, index as usize))
        };
        measure().or_report(self.class()).unwrap_or(0.0)
    }

    pub(super) fn shown_layout(&self) -> Option<Arc<Layout>> {
        self.layout().map(|layout| layout.bind().layout().clone())
    }

    pub fn bounds(&self) -> Rect2 {
        let Some(layout) = self.shown_layout() else { return Rect2::default() };
        let corners = self.geometry().corners(layout.size().rect());
        let [first, others @ ..] = corners.map(|corner| vector2(corner + self.corner_of(layout.origin)));
        others.into_iter().fold(Rect2::new(first, Vector2::ZERO), Rect2::expand)
    }
}
