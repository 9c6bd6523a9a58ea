//! Counts junctions while streets are taken out, and judges each change against the wanted ratios.

use super::StreetSettings;
use crate::grid::BitGrid;

#[derive(Clone, Copy, Debug, Default)]
pub struct Junctions {
    crossroads: i32,
    t_junctions: i32,
    dead_ends: i32,
}

impl Junctions {
    /// Streets that run off the map or into the sea are not counted as dead ends.
    pub fn count(roads: &BitGrid) -> Self {
        let four = roads.map_around(|at| at.centre & at.north & at.east & at.south & at.west).count() as i32;
        let three_or_four = roads.map_around(|at| at.centre & at.three_or_more_sides()).count() as i32;
        Self { crossroads: four, t_junctions: three_or_four - four, dead_ends: 0 }
    }

    /// After a cell that had roads on `sides` loses one of them.
    #[inline]
    pub fn without_arm(self, sides: u8) -> Self {
        let was_crossroads = i32::from(sides == 15);
        let was_t_junction = i32::from(matches!(sides, 7 | 11 | 13 | 14));
        Self {
            crossroads: self.crossroads - was_crossroads,
            t_junctions: self.t_junctions + was_crossroads - was_t_junction,
            ..self
        }
    }

    pub fn with_dead_end(self) -> Self {
        Self { dead_ends: self.dead_ends + 1, ..self }
    }
}

/// A straight line from the junctions at the start to the wanted ratios.
pub struct Course {
    crossroad_ratio: f32,
    dead_end_ratio: f32,
    first_errors: [f32; 2],
    per_first_surplus: f32,
    /// A deviation up to this is noise.
    pub tolerance: f32,
}

impl Course {
    pub fn new(settings: &StreetSettings, junctions: Junctions, surplus: i64) -> Self {
        let StreetSettings { crossroad_ratio, dead_end_ratio, .. } = *settings;
        let noise = (0.003 * (junctions.crossroads + junctions.t_junctions) as f32).max(2.5);
        let course = Self {
            crossroad_ratio,
            dead_end_ratio,
            first_errors: [0.0; 2],
            per_first_surplus: 1.0 / surplus as f32,
            tolerance: noise * noise,
        };
        Self { first_errors: course.errors(junctions), ..course }
    }

    pub fn wants_dead_ends(&self) -> bool {
        self.dead_end_ratio > 0.0
    }

    /// A dead end usually costs a crossroads an arm. This says that there are too few T-junctions for that.
    pub fn spares_crossroads(&self) -> bool {
        self.crossroad_ratio + 2.0 * self.dead_end_ratio > 0.9
    }

    /// How many crossroads, and how many dead ends, there are too many.
    #[inline]
    fn errors(&self, junctions: Junctions) -> [f32; 2] {
        let all = (junctions.crossroads + junctions.t_junctions + junctions.dead_ends) as f32;
        [
            junctions.crossroads as f32 - self.crossroad_ratio * all,
            junctions.dead_ends as f32 - self.dead_end_ratio * all,
        ]
    }

    /// The square of how many junctions off course this is, when `surplus` road cells are still to go.
    #[inline]
    pub fn deviation(&self, junctions: Junctions, surplus: i64) -> f32 {
        let remaining = surplus as f32 * self.per_first_surplus;

        let [crossroads, dead_ends] = self.errors(junctions);
        // Dead ends weigh more, so the crossroads yield where both cannot be had.
        let errors =
            [crossroads - self.first_errors[0] * remaining, 2.0 * (dead_ends - self.first_errors[1] * remaining)];
        errors[0] * errors[0] + errors[1] * errors[1]
    }
}
