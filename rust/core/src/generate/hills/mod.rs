//! Puts a finished layout on hills, on which every road can be driven. No road and no building moves, but doors may.
//!
//! ```
//! use city_generator_core::{CitySettings, Design, Extent, Recipe, hills::HillSettings};
//!
//! let mut design = Design::new(Recipe::City(CitySettings::default().into()));
//! design.hills = Some(HillSettings::default());
//! let city = design.generate(7, Extent::Finite)?.layout;
//! println!("{} cells high", city.height_at(20.5, 30.5));
//! # Ok::<(), city_generator_core::Error>(())
//! ```
//!
//! Roads take the mean of two grounds that keep the grade: the one that is only cut, and the one that is only filled.

mod chunk;
mod earthworks;
mod footing;
mod height_map;
mod lots;
mod noise;
mod regrading;
mod slopes;

#[doc(hidden)]
pub use height_map::HeightMap;
pub(crate) use regrading::{regrade, regraded_areas};

use crate::error::{Error, Result, check_range};
use crate::grid::{MAX_SIDE, Rect};
use crate::layout::{HEIGHT_LIMIT, Heights, Layout, STEPS_PER_CELL};
use footing::{Footing, water_cells};
use noise::Noise;
use slopes::{Bounds, flags};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub struct HillSettings {
    /// Without one, the hills come from noise.
    pub height_map: Option<Arc<HeightMap>>,
    /// In cells.
    pub max_height: f32,
    /// The most that a road rises along a side of a cell, in cells.
    pub max_grade: f32,
    /// About how many cells lie between two hilltops of the noise.
    pub hill_size: i64,
}

impl Default for HillSettings {
    fn default() -> Self {
        Self { height_map: None, max_height: 6.0, max_grade: 0.2, hill_size: 56 }
    }
}

impl HillSettings {
    pub fn check(&self) -> Result<()> {
        check_range("max_height", self.max_height, 0.0..=HEIGHT_LIMIT as f32)?;
        check_range("max_grade", self.max_grade, 0.01..=1.0)?;
        check_range("hill_size", self.hill_size, 8..=MAX_SIDE.into())?;
        self.height_map.iter().try_for_each(|map| map.check(self.max_height))
    }

    /// Also refuses a height map.
    pub fn check_endless(&self) -> Result<()> {
        if self.height_map.is_some() {
            return Err(Error::new(
                "height_map has no endless meaning: it is stretched over one map, and chunks have no end. Clear it to \
                 get hills from noise, or use generate().",
            ));
        }
        self.check()
    }

    /// Gives heights to a whole map. [`Self::check`] has accepted the settings.
    pub(crate) fn raise(&self, layout: Layout, seed: i64) -> Layout {
        let (grade, footing) = (self.grade(), Footing::new(&layout, &water_cells(&layout), layout.size().rect()));
        let (size, level, graded) = (footing.size(), footing.level_slopes(grade), footing.graded());
        let mut steps = match &self.height_map {
            Some(map) => map.stretched(size, self.max_height),
            None => self.noise(seed).sample([0, 0], 1, size),
        };
        // Each body of water lies at its lowest corner, and noise makes way for a valley round it.
        let valleys = footing.water.any().then(|| {
            let water = flags(&footing.water);
            let mut valleys = Bounds::pinning(&steps, &water).high;
            level.cut(&mut valleys);
            for ((height, &valley), flag) in steps.iter_mut().zip(&valleys).zip(water) {
                *height = if flag == 1 || self.height_map.is_none() { valley.min(*height) } else { *height };
            }
            valleys
        });
        let is_graded = flags(&graded);
        if graded.any() {
            let mut roads = level.spread(Bounds::pinning(&steps, &is_graded)).into_middle();
            roads.iter_mut().zip(valleys.iter().flatten()).for_each(|(road, &valley)| *road = valley.min(*road));
            earthworks::meet_roads(&mut steps, &roads, &is_graded, &footing, grade);
        }
        lots::settle(layout, Heights { size, grade, has_seams: false, steps }, |_| true, &graded)
    }

    /// Gives heights from noise to a chunk of an endless world. Chunks of one size agree along their seams, provided
    /// that each knows of the other's roads there. Settings that [`Self::check_endless`] refuses leave it flat.
    ///
    /// All water lies at height 0, and the land sinks towards it. `may_hold_water` says whether there may be any in a
    /// rectangle of world cells. It must depend on nothing else, and should err towards `true`: water that it denies
    /// lies in a pit, and is not level beside a road.
    pub fn raise_chunk(&self, layout: Layout, seed: i64, may_hold_water: &dyn Fn(Rect) -> bool) -> Layout {
        if self.check_endless().is_err() {
            return layout;
        }
        chunk::raise(self, layout, seed, may_hold_water)
    }

    /// The same, but quick and rough: roads and lots are not graded.
    pub(crate) fn sketch_chunk(&self, layout: Layout, may_hold_water: &dyn Fn(Rect) -> bool) -> Layout {
        chunk::sketch(self, layout, may_hold_water)
    }

    fn grade(&self) -> i32 {
        (self.max_grade * STEPS_PER_CELL as f32) as i32
    }

    fn top(&self) -> i32 {
        (self.max_height * STEPS_PER_CELL as f32) as i32
    }

    fn noise(&self, seed: i64) -> Noise {
        Noise::new(seed, self.hill_size, self.top())
    }
}
