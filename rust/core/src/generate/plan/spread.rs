//! How a city thins out from its centre, which its blocks, districts and heights all follow.

use super::{PlanImage, StreetPlan};
use crate::grid::{Point, Size};
use std::sync::Arc;

#[derive(Clone)]
pub struct Spread {
    pub centre: Point,
    /// That of a disc as large as the city.
    pub radius: f32,
    size: Size,
    falloff: f32,
    density_map: Option<Arc<PlanImage>>,
}

impl Spread {
    pub(super) fn new(plan: &StreetPlan, size: Size, centre: Point, city_cells: usize) -> Self {
        let radius = (city_cells.max(1) as f32 / std::f32::consts::PI).sqrt();
        Self { centre, radius, size, falloff: plan.density_falloff, density_map: plan.density_map.clone() }
    }

    /// From 0 at the centre, or where the density map is white, to 1 at the edge, or where it is black.
    #[inline]
    pub fn remoteness(&self, cell: Point) -> f32 {
        self.painted_over(cell, self.distance(cell).min(1.0))
    }

    /// From 0 where blocks are smallest to 1 where they are largest.
    #[inline]
    pub(super) fn sparseness(&self, cell: Point) -> f32 {
        let outward = ((self.distance(cell) - 0.15) / 0.9).clamp(0.0, 1.0);
        // Slow at first, so that the dense middle is a district and not a point.
        self.painted_over(cell, self.falloff * outward * outward * (3.0 - 2.0 * outward))
    }

    #[inline]
    fn distance(&self, cell: Point) -> f32 {
        let [x, y] = [cell.x - self.centre.x, cell.y - self.centre.y].map(|length| length as f32);
        (x * x + y * y).sqrt() / self.radius
    }

    #[inline]
    fn painted_over(&self, cell: Point, value: f32) -> f32 {
        let Some(map) = &self.density_map else { return value };
        let (cover, darkness) = map.shade_at(cell, self.size);
        (value * (1.0 - cover) + darkness).clamp(0.0, 1.0)
    }
}
