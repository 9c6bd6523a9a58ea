//! Turns the generator's properties into the core's settings.

use super::CityGenerator;
use crate::runtime::convert::{self, choice};
use crate::runtime::entries::Entry;
use crate::settings::landmark::CityLandmarkType;
use crate::settings::source::{Generator, RANDOM_SEED, Source, SourceState};
use crate::settings::step::read_steps;
use city_generator_core::error::check_range;
use city_generator_core::generate::city::check_side;
use city_generator_core::generate::site::SiteSettings;
use city_generator_core::generate::streets::{Backbone, LOT_SIZES, Pattern, StreetSettings};
use city_generator_core::{CitySettings, Design, Recipe, Result, Size};

const BACKBONES: &[(&str, Backbone)] = &[("BACKBONE_RING", Backbone::Ring), ("BACKBONE_CROSS", Backbone::Cross)];
const PATTERNS: &[(&str, Pattern)] = &[("STREETS_VARIED", Pattern::Varied), ("STREETS_GRID", Pattern::Grid)];

impl Generator for CityGenerator {
    const CLASS: &'static str = "CityGenerator";
}

impl Source for CityGenerator {
    fn design(&self) -> Result<Design> {
        Ok(Design {
            recipe: Recipe::City(self.to_settings()?.into()),
            hills: self.hills.read_nested("hills", |it| it.to_settings())?,
            wording: self.street_names.read_nested("street_names", |it| it.to_wording())?,
            steps: read_steps(&self.steps.get())?,
        })
    }

    fn rng_seed(&self) -> i64 {
        self.rng_seed.get()
    }

    fn state(&self) -> &SourceState {
        &self.state
    }
}

impl CityGenerator {
    pub fn to_settings(&self) -> Result<CitySettings> {
        let size = Size::new(
            check_side("city_width", self.city_width.get())?,
            check_side("city_height", self.city_height.get())?,
        );
        Ok(CitySettings {
            size,
            streets: self.street_settings()?,
            site: self.site_settings(size)?,
            town: self.buildings.read_nested("buildings", |it| it.to_settings())?,
            maze: self.maze.read_nested("maze", |it| it.to_settings())?,
            street_plan: self.street_plan.read_nested("street_plan", |it| it.to_settings())?,
            bridge_spacing: self.bridge_spacing.get(),
            landmarks: CityLandmarkType::read_list("landmarks", &self.landmarks.get())?,
        })
    }

    fn site_settings(&self, size: Size) -> Result<SiteSettings> {
        let terrain = self.terrain.get();
        let terrain = terrain.as_ref().map(|terrain| terrain.bind());
        let terrain_settings = terrain.as_ref().map(|terrain| terrain.to_settings(size));
        Ok(SiteSettings {
            mask: self.mask.get()?.map(|site| site.mask.clone()),
            terrain: terrain_settings.transpose().map_err(|error| error.within("terrain"))?,
            terrain_seed: terrain.map(|terrain| terrain.rng_seed()).filter(|&seed| seed != RANDOM_SEED),
            reserved_areas: self.reserved_areas.get().0.duplicate_shallow().iter_shared().map(convert::rect).collect(),
        })
    }

    fn street_settings(&self) -> Result<StreetSettings> {
        Ok(StreetSettings {
            road_probability: self.road_probability.get(),
            allow_double_roads: self.allow_double_roads.get(),
            backbone: choice("backbone", self.backbone.get(), BACKBONES)?,
            pattern: choice("street_pattern", self.street_pattern.get(), PATTERNS)?,
            lot_size: check_range("lot_size", self.lot_size.get(), LOT_SIZES)? as i32,
            crossroad_ratio: self.crossroad_ratio.get(),
            dead_end_ratio: self.dead_end_ratio.get(),
        })
    }
}
