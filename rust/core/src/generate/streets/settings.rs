//! What the user can say about streets.

use crate::error::{Error, Result, check_range, check_ratio};

pub const LOT_SIZES: std::ops::RangeInclusive<i64> = 2..=256;

/// The roads that every city of this kind has, whatever its share of road.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Backbone {
    Ring,
    Cross,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    Varied,
    Grid,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StreetSettings {
    pub road_probability: f32,
    pub allow_double_roads: bool,
    pub backbone: Backbone,
    pub pattern: Pattern,
    pub lot_size: i32,
    pub crossroad_ratio: f32,
    pub dead_end_ratio: f32,
}

impl Default for StreetSettings {
    fn default() -> Self {
        Self {
            road_probability: 0.3,
            allow_double_roads: false,
            backbone: Backbone::Ring,
            pattern: Pattern::Varied,
            lot_size: 6,
            crossroad_ratio: 0.4,
            dead_end_ratio: 0.0,
        }
    }
}

impl StreetSettings {
    pub fn check(&self) -> Result<()> {
        check_ratio("road_probability", self.road_probability)?;
        check_range("lot_size", i64::from(self.lot_size), LOT_SIZES)?;
        let crossroads = check_ratio("crossroad_ratio", self.crossroad_ratio)?;
        let dead_ends = check_ratio("dead_end_ratio", self.dead_end_ratio)?;
        // Two decimals that add up to 1 may round to a little more.
        if crossroads + dead_ends > 1.0 + f32::EPSILON {
            return Err(Error::new(format!(
                "crossroad_ratio is {crossroads} and dead_end_ratio is {dead_ends}, but their sum must be from 0 to 1. \
                 Lower one of them."
            )));
        }
        Ok(())
    }
}
