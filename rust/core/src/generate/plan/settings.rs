//! What a designer can say about a city's centre, main roads and river.

use super::PlanImage;
use crate::error::{Error, Result, check_range, check_ratio};
use crate::grid::Size;
use std::ops::RangeInclusive;
use std::sync::Arc;

pub const DIAGONAL_COUNTS: RangeInclusive<i64> = 0..=8;
pub const RIVER_WIDTHS: RangeInclusive<i64> = 0..=64;

const LEAST_WALL_RADIUS: i64 = 10;
const GREATEST_WALL_RADIUS: i64 = 256;

/// One for each district that a town can have.
const MAX_COLORS: usize = 240;

#[derive(Clone, Debug, PartialEq)]
pub struct StreetPlan {
    /// From 0 to 1 across the map and down it. The centre is the nearest place that has room.
    pub center: [f32; 2],
    /// How much blocks grow towards the edge, from 0 to 1.
    pub density_falloff: f32,
    /// White is dense and black is sparse. Where it is transparent, the distance from the centre decides.
    pub density_map: Option<Arc<PlanImage>>,
    /// A block whose middle has one of the `district_colors` is in that district.
    pub district_map: Option<Arc<PlanImage>>,
    /// In the order of the town's districts.
    pub district_colors: Vec<[u8; 3]>,
    pub diagonal_count: i64,
    /// In cells. 0 for no river.
    pub river_width: i64,
    /// In cells. 0 for no wall.
    pub wall_radius: i64,
    /// The side of the central square in cells. 0 leaves it to the size of the city.
    pub square_size: i64,
}

impl Default for StreetPlan {
    fn default() -> Self {
        let (red, yellow, blue, green) = ([255, 0, 0], [255, 255, 0], [0, 0, 255], [0, 255, 0]);
        Self {
            center: [0.5; 2],
            density_falloff: 0.6,
            density_map: None,
            district_map: None,
            district_colors: vec![red, yellow, blue, green, [255, 0, 255], [0, 255, 255]],
            diagonal_count: 0,
            river_width: 0,
            wall_radius: 0,
            square_size: 0,
        }
    }
}

impl StreetPlan {
    /// Fails if a value is out of range, or if the river is too wide for a map of `size`.
    pub(crate) fn check(&self, size: Size) -> Result<()> {
        check_ratio("center.x", self.center[0])?;
        check_ratio("center.y", self.center[1])?;
        check_ratio("density_falloff", self.density_falloff)?;
        if self.district_colors.len() > MAX_COLORS {
            return Err(Error::new(format!("district_colors may have at most {MAX_COLORS} entries. Remove some.")));
        }
        check_range("diagonal_count", self.diagonal_count, DIAGONAL_COUNTS)?;
        let (river, widest) =
            (check_range("river_width", self.river_width, RIVER_WIDTHS)?, size.width.min(size.height) / 4);
        if river > widest.into() {
            let Size { width, height } = size;
            return Err(Error::new(format!(
                "river_width is {river}, but a city of {width}×{height} has room for at most {widest}. Lower it, or \
                 raise city_width and city_height."
            )));
        }
        self.check_old_town(size)
    }

    fn check_old_town(&self, Size { width, height }: Size) -> Result<()> {
        let (radius, most) = (self.wall_radius, i64::from(width.min(height) - 5) / 2);
        if radius != 0 && !(LEAST_WALL_RADIUS..=most.min(GREATEST_WALL_RADIUS)).contains(&radius) {
            return Err(Error::new(format!(
                "wall_radius is {radius}, but must be 0, or from {LEAST_WALL_RADIUS} to {GREATEST_WALL_RADIUS}, and a \
                 city of {width}×{height} has room for at most {most}. Change it, or raise city_width and city_height."
            )));
        }
        let (square, widest) = (check_range("square_size", self.square_size, 0..=64)?, radius - 5);
        if radius > 0 && square > widest {
            return Err(Error::new(format!(
                "square_size is {square}, but a wall_radius of {radius} has room for {widest}. Lower square_size, or raise \
                 wall_radius."
            )));
        }
        Ok(())
    }
}
