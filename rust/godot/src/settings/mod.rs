//! The generator resources, and the settings that they hold.

mod editing;
mod generator;
mod hills;
mod maze;
mod plan;
mod source;
mod terrain;
mod town;
mod world;

pub use generator::CityGenerator;
pub use source::{RANDOM_SEED, draw_seed};
pub use town::CityBuildingSettings;

use city_generator_core::{Design, Error, Result};
use godot::prelude::*;
use source::Source;
use terrain::CityTerrainGenerator;
use world::CityWorldGenerator;

/// The settings and `rng_seed` of any kind of generator. Fails for any other resource.
pub fn design_of(generator: &Gd<Resource>) -> Result<(Design, i64)> {
    fn read<S: Source>(generator: &Gd<Resource>) -> Option<Result<(Design, i64)>> {
        let source = generator.clone().try_cast::<S>().ok()?;
        let source = source.bind();
        Some(source.design().map(|design| (design, source.rng_seed())))
    }
    let kinds = [read::<CityGenerator>, read::<CityTerrainGenerator>, read::<CityWorldGenerator>];
    kinds.into_iter().find_map(|read| read(generator)).unwrap_or_else(|| {
        Err(Error::new(format!(
            "generator is a {}, but must be a CityGenerator or a CityTerrainGenerator or a CityWorldGenerator.",
            generator.get_class()
        )))
    })
}

/// A country keeps the seed that stands in for an `rng_seed` of -1 itself, so that its towns agree with a map's.
/// `None` has it draw a new one.
pub fn share_drawn_seed(generator: &Gd<Resource>, seed: Option<i64>) {
    if let Ok(world) = generator.clone().try_cast::<CityWorldGenerator>() {
        world.bind().set_drawn_seed(seed);
    }
}
