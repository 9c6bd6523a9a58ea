//! The generator resources, and the settings that they hold.

mod editing;
mod generator;
mod hills;
mod landmark;
mod maze;
mod plan;
mod source;
mod step;
mod street_names;
mod terrain;
mod town;
mod world;

pub use generator::CityGenerator;
pub use source::{RANDOM_SEED, draw_seed};
pub use step::step_warnings;
pub use town::CityBuildingSettings;
pub use world::town_entries;

use crate::runtime::notify::announce_change;
use city_generator_core::{Design, Error, Result};
use godot::prelude::*;
use source::Source;
use terrain::CityTerrainGenerator;
use world::CityWorldGenerator;

/// Fails for a resource that is no generator.
fn ask<T>(generator: &Gd<Resource>, question: impl FnOnce(&dyn Source) -> T) -> Result<T> {
    if let Ok(city) = generator.clone().try_cast::<CityGenerator>() {
        Ok(question(&*city.bind()))
    } else if let Ok(terrain) = generator.clone().try_cast::<CityTerrainGenerator>() {
        Ok(question(&*terrain.bind()))
    } else if let Ok(country) = generator.clone().try_cast::<CityWorldGenerator>() {
        Ok(question(&*country.bind()))
    } else {
        Err(Error::new(format!(
            "generator is a {}, but must be a CityGenerator or a CityTerrainGenerator or a CityWorldGenerator.",
            generator.get_class()
        )))
    }
}

/// The settings and `rng_seed` of any kind of generator.
pub fn design_of(generator: &Gd<Resource>) -> Result<(Design, i64)> {
    ask(generator, |source| Ok((source.design()?, source.rng_seed())))?
}

pub fn is_country(generator: &Gd<Resource>) -> bool {
    generator.clone().try_cast::<CityWorldGenerator>().is_ok()
}

/// The seed of the generator's chunks. With an `rng_seed` of -1 it keeps one: `proposal`, if it has none yet.
pub fn world_seed_of(generator: &Gd<Resource>, proposal: Option<i64>) -> Result<i64> {
    ask(generator, |source| source.state().use_world_seed(source.rng_seed(), proposal))
}

/// Replaces the seed that the generator keeps for an `rng_seed` of -1. `None` has it draw a new one.
pub fn replace_world_seed(generator: &Gd<Resource>, seed: Option<i64>) {
    let replace = |source: &dyn Source| (source.rng_seed() == RANDOM_SEED).then(|| source.state().world_seed.set(seed));
    if let Ok(Some(_)) = ask(generator, replace) {
        announce_change(generator);
    }
}
