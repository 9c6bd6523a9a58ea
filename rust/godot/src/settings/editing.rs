//! The calls of `CityEdit` that take a generator.

use super::{RANDOM_SEED, design_of, draw_seed};
use crate::layout::{CityEdit, Failure};
use crate::runtime::convert;
use city_generator_core::Design;
use godot::global::Error;
use godot::prelude::*;

#[godot_api(secondary)]
impl CityEdit {
    /// Makes new streets and buildings in an area, and joins them to those around it. Cells outside stay, and so do
    /// buildings that have no cell in it. Water, bridges and coast roads stay too. The generator's size and site are
    /// not used, and with `rng_seed` -1 each call gives something new. A `CityTerrainGenerator` paints the area's
    /// terrain instead. Fails only for bad settings, or an area that misses the map.
    #[func]
    fn regenerate(&self, area: Rect2i, generator: Option<Gd<Resource>>) -> Error {
        let settings = read(generator);
        self.attempt(|edit| {
            settings.and_then(|(design, seed)| Ok(edit.regenerate(convert::rect(area), &design, seed)?))
        })
    }

    /// Puts buildings, trees and street furniture along the roads of an area. The roads and the buildings that stand
    /// there stay. Fails like `regenerate()`, and if the generator has no `buildings`.
    #[func]
    fn populate(&self, area: Rect2i, generator: Option<Gd<Resource>>) -> Error {
        let settings = read(generator);
        self.attempt(|edit| {
            settings.and_then(|(design, seed)| Ok(edit.populate(convert::rect(area), &design, seed)?))
        })
    }
}

fn read(generator: Option<Gd<Resource>>) -> Result<(Design, i64), Failure> {
    let invalid = |message: String| Failure(Error::ERR_INVALID_PARAMETER, message);
    let generator = generator.ok_or_else(|| invalid("generator is null. Pass a CityGenerator.".into()))?;
    let (design, seed) = design_of(&generator).map_err(|error| invalid(error.to_string()))?;
    Ok((design, if seed == RANDOM_SEED { draw_seed() } else { seed }))
}
