//! The calls of `CityEdit` that take a generator.

use super::{RANDOM_SEED, design_of, draw_seed};
use crate::layout::{CityEdit, Failure};
use crate::runtime::convert;
use city_generator_core::Design;
use godot::global::Error;
use godot::prelude::*;

#[godot_api(secondary)]
impl CityEdit {
    /// Makes new streets and buildings in an area, and joins them to the streets around it. Everything outside the
    /// area stays. So do water, bridges and coast roads. With `rng_seed` -1, each call gives a new result. The size,
    /// mask and terrain of the generator are not used.
    ///
    /// With a `CityTerrainGenerator`, it makes new terrain in the area instead. It fails if a setting is wrong, or if
    /// the area is outside the map.
    #[func]
    fn regenerate(&self, area: Rect2i, generator: Option<Gd<Resource>>) -> Error {
        let settings = read(generator);
        self.attempt(|edit| {
            settings.and_then(|(design, seed)| Ok(edit.regenerate(convert::rect(area), &design, seed)?))
        })
    }

    /// Adds buildings, trees and other props along the roads of an area. The roads and buildings that are already
    /// there stay. It fails if a setting is wrong, if the area is outside the map, or if the generator has no
    /// `buildings`. It follows the districts of `set_district()`. With a `count` above -1, it adds at most that many
    /// buildings.
    #[func]
    fn populate(&self, area: Rect2i, generator: Option<Gd<Resource>>, #[opt(default = -1)] count: i64) -> Error {
        let settings = read(generator);
        self.attempt(|edit| {
            settings.and_then(|(design, seed)| {
                Ok(edit.populate(convert::rect(area), &design, seed, usize::try_from(count).ok())?)
            })
        })
    }
}

fn read(generator: Option<Gd<Resource>>) -> Result<(Design, i64), Failure> {
    let invalid = |message: String| Failure(Error::ERR_INVALID_PARAMETER, message);
    let generator = generator.ok_or_else(|| invalid("generator is null. Pass a CityGenerator.".into()))?;
    let (design, seed) = design_of(&generator).map_err(|error| invalid(error.to_string()))?;
    Ok((design, if seed == RANDOM_SEED { draw_seed() } else { seed }))
}
