//! What a map's properties ask to be generated.

use super::settings::Settings;
use crate::settings::{
    CityBuildingSettings, CityGenerator, RANDOM_SEED, design_of, draw_seed, is_country, replace_world_seed,
    world_seed_of,
};
use city_generator_core::{Design, Result};
use godot::prelude::*;
use std::cell::{Cell, OnceCell};

#[derive(Clone, PartialEq)]
pub struct Request {
    pub design: Design,
    pub seed: i64,
    pub is_endless: bool,
}

#[derive(Default)]
pub struct Requests {
    /// Stands in for an `rng_seed` of -1.
    drawn_seed: Cell<Option<i64>>,
    sample: OnceCell<Gd<Resource>>,
}

impl Requests {
    /// The generator in use, which may be the sample.
    pub fn generator(&self, settings: &Settings) -> Gd<Resource> {
        let sample = || {
            let mut generator = CityGenerator::new_gd().upcast::<Resource>();
            generator.set("buildings", &CityBuildingSettings::new_gd().to_variant());
            generator
        };
        settings.generator.clone().unwrap_or_else(|| self.sample.get_or_init(sample).clone())
    }

    /// A world whose target was freed stays endless if `keeps_world`, so that it does not vanish with the player.
    pub fn request(&self, settings: &Settings, keeps_world: bool) -> Result<Request> {
        let generator = self.generator(settings);
        let (design, own_seed) = design_of(&generator)?;
        let is_endless = settings.follow_target.is_some_and(|id| id.lookup_validity() || keeps_world)
            || settings.added_targets.is_some() && is_country(&generator);
        let seed = match own_seed {
            // The generator keeps the seed of a world, so that its own chunks and towns agree with the map's.
            _ if is_endless || is_country(&generator) => world_seed_of(&generator, self.drawn_seed.get())?,
            RANDOM_SEED => self.drawn_seed.get().unwrap_or_else(draw_seed),
            seed => seed,
        };
        if own_seed == RANDOM_SEED {
            self.drawn_seed.set(Some(seed));
        }
        Ok(Request { design, seed, is_endless })
    }

    /// `None` has a new one drawn.
    pub fn replace_drawn_seed(&self, settings: &Settings, seed: Option<i64>) {
        self.drawn_seed.set(seed);
        let generator = self.generator(settings);
        if settings.follow_target.is_some() || is_country(&generator) {
            replace_world_seed(&generator, seed);
        }
    }
}
