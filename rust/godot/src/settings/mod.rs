//! The generator resources, and the settings that they hold.

mod editing;
mod generator;
mod hills;
mod maze;
mod plan;
mod source;
mod terrain;
mod town;

pub use generator::CityGenerator;
pub use source::{RANDOM_SEED, draw_seed};
pub use town::CityBuildingSettings;

use city_generator_core::{Design, Error, Result};
use godot::prelude::*;
use source::Source;
use terrain::CityTerrainGenerator;

/// The settings and `rng_seed` of any kind of generator. Fails for any other resource.
pub fn design_of(generator: &Gd<Resource>) -> Result<(Design, i64)> {
    fn read<S: Source>(generator: &Gd<Resource>) -> Option<Result<(Design, i64)>> {
        let source = generator.clone().try_cast::<S>().ok()?;
        let source = source.bind();
        Some(source.design().map(|design| (design, source.rng_seed())))
    }
    read::<CityGenerator>(generator).or_else(|| read::<CityTerrainGenerator>(generator)).unwrap_or_else(|| {
        let class = generator.get_class();
        Err(Error::new(format!("generator is a {class}, but must be a CityGenerator or a CityTerrainGenerator.")))
    })
}
