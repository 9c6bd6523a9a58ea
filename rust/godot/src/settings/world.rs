//! The generator of an endless country.

use super::generator::CityGenerator;
use super::hills::CityHillSettings;
use super::landmark::CityLandmarkType;
use super::source::{self, Generator, RANDOM_SEED, Source, SourceState};
use super::step::{CityStep, read_steps};
use super::street_names::CityStreetNames;
use super::terrain::CityTerrainGenerator;
use crate::layout::CityLayout;
use crate::runtime::convert::{self, narrow};
use crate::runtime::entries::{Entries, EntriesSetting, Entry, watched};
use crate::runtime::report::OrReport;
use crate::runtime::setting::Setting;
use city_generator_core::generate::country::{CHUNK_SIZES, TOWN_SPACINGS, WorldCache, WorldSettings, WorldTown};
use city_generator_core::{CitySettings, Design, Result, Size};
use godot::prelude::*;

/// Generates an endless country: villages, towns and cities, the roads that join them, and the farmland, woods,
/// lakes and rivers between them.
///
/// Assign it to the `generator` of a `CityMap2D` or `CityMap3D`, and set that node's `follow_target`. Without a
/// target the node shows the first 256×256 cells. You can drive from every town to every other. A chunk depends only
/// on the settings, the seed and its coordinates. The preset `country` is a complete example.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct CityWorldGenerator {
    /// The same seed and settings give the same country on every platform. With -1 the generator draws one seed and
    /// keeps it, so that its chunks, `get_towns()` and a map node all agree. You can read it from `used_seed`.
    #[export]
    #[var(set)]
    #[init(val = Setting::new(RANDOM_SEED))]
    rng_seed: Setting<i64>,
    /// The width and height of a chunk in cells, from 16 to 512. No building stands in two chunks, so another size
    /// moves some buildings. The land, the towns and the roads stay.
    #[export(range = (16.0, 512.0, 1.0, suffix = "cells"))]
    #[var(set)]
    #[init(val = Setting::new(WorldSettings::default().chunk_size.into()))]
    chunk_size: Setting<i64>,
    /// About how many cells lie between the middles of two neighbouring towns, from 64 to 1024.
    #[export(range = (64.0, 1024.0, 1.0, suffix = "cells"))]
    #[var(set)]
    #[init(val = Setting::new(WorldSettings::default().town_spacing.into()))]
    town_spacing: Setting<i64>,
    /// Up to 64 generators, of which one makes each town. `city_width` and `city_height` are the town's size, and a
    /// town with twice the area is half as common. If the list is empty, you get villages, towns and cities that
    /// suit `town_spacing`. A generator's own seed, hills and river are not used. One with a `maze`, `site_mask`,
    /// `terrain` or `reserved_areas` is refused.
    #[export]
    #[var(get, set)]
    town_generators: EntriesSetting<CityGenerator>,
    /// Your own places beside the roads between the towns, such as petrol stations. `count` is for each town.
    #[export]
    #[var(get, set)]
    landmarks: EntriesSetting<CityLandmarkType>,
    /// Your own rules, which change each chunk in this order after it is generated.
    #[export]
    #[var(get, set)]
    steps: EntriesSetting<CityStep>,
    /// The words for the names of the roads. Leave it empty for English names.
    #[export]
    #[var(set)]
    street_names: Setting<Option<Gd<CityStreetNames>>>,

    /// The land between the towns. Only its fill is used, and `FILL_NOISE` looks best. Roads go round the types that
    /// are not passable, or bridge them. If it is null, you get meadows with woods and lakes.
    #[export_group(name = "Countryside")]
    #[export]
    #[var(set)]
    terrain: Setting<Option<Gd<CityTerrainGenerator>>>,
    /// How much of the open land is farmed, from 0 to 1. Fields are the terrain types `wheat`, `crops` and `ploughed`.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    #[init(val = Setting::new(WorldSettings::default().farmland))]
    farmland_ratio: Setting<f32>,
    /// How much the roads between the towns wind round woods, rocks and lakes, from 0 to 1. Above 0 they also run at
    /// other angles than 45°, and the fields are laid out without long straight borders.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    road_winding: Setting<f32>,
    /// Adds rivers that wind between the towns. They are the terrain type `water`.
    #[export]
    #[var(set)]
    #[init(val = Setting::new(true))]
    rivers_enabled: Setting<bool>,
    /// Gives the country hills, which sink towards its lakes and rivers. If it is null, the ground is flat. A
    /// `height_map` is refused.
    #[export]
    #[var(set)]
    hills: Setting<Option<Gd<CityHillSettings>>>,

    /// The seed of the country: `rng_seed`, or the one that was drawn for -1. It is -1 until one is needed. Read-only.
    #[var(get, no_set)]
    used_seed: PhantomVar<i64>,

    cache: WorldCache,
    state: SourceState,
    base: Base<Resource>,
}

notifying_setters!(CityWorldGenerator {
    set_rng_seed(rng_seed: i64),
    set_chunk_size(chunk_size: i64),
    set_town_spacing(town_spacing: i64),
    set_farmland_ratio(farmland_ratio: f32),
    set_rivers_enabled(rivers_enabled: bool),
    set_road_winding(road_winding: f32),
} watch {
    set_landmarks(landmarks: Entries<CityLandmarkType>),
    set_steps(steps: Entries<CityStep>),
    set_town_generators(town_generators: Entries<CityGenerator>),
    set_terrain(terrain: Option<Gd<CityTerrainGenerator>>),
    set_hills(hills: Option<Gd<CityHillSettings>>),
    set_street_names(street_names: Option<Gd<CityStreetNames>>),
} also {
    #[func]
    fn get_landmarks(&self) -> Entries<CityLandmarkType> {
        watched(&self.base(), &self.landmarks)
    }

    #[func]
    fn get_steps(&self) -> Entries<CityStep> {
        watched(&self.base(), &self.steps)
    }

    #[func]
    fn get_used_seed(&self) -> i64 {
        let seed = self.rng_seed.get();
        self.state.world_seed.get().filter(|_| seed == RANDOM_SEED).unwrap_or(seed)
    }

    #[func]
    fn get_town_generators(&self) -> Entries<CityGenerator> {
        watched(&self.base(), &self.town_generators)
    }
});

#[godot_api(secondary)]
impl CityWorldGenerator {
    /// Returns one chunk of the country, `chunk_size` cells each way. You can call it in any order and from any
    /// thread. If a setting is wrong, or the chunk is more than a billion cells from the origin, it logs an error and
    /// returns null.
    #[func(gd_self)]
    fn generate_chunk(this: Gd<Self>, coords: Vector2i) -> Option<Gd<CityLayout>> {
        source::generate_chunk(&this, coords).map(CityLayout::wrap)
    }

    /// Returns the start of the country as one map: the chunks that cover 256×256 cells from the origin. It is what a
    /// map node without a `follow_target` shows. If a setting is wrong, it logs an error and returns null.
    #[func(gd_self)]
    fn generate(this: Gd<Self>) -> Option<Gd<CityLayout>> {
        source::generate(&this).map(CityLayout::wrap)
    }

    /// Returns the towns that reach into an area of world cells, without generating any chunk. Each has a `name`, a
    /// `center` that is a road cell, and a `rect` that holds all its blocks, both in world cells. `roads_to` has the
    /// names of the towns to which it has a road. If a setting is
    /// wrong, or a side of the area is more than 64 times `town_spacing`, it logs an error and returns no towns.
    #[func]
    fn get_towns(&self, area: Rect2i) -> Array<VarDictionary> {
        let list = || {
            self.design()?.hills.iter().try_for_each(|it| it.check_endless().map_err(|error| error.within("hills")))?;
            self.to_settings()?
                .towns_in(self.state.use_world_seed(self.rng_seed.get(), None), convert::rect(area).checked("area")?)
        };
        list().or_report(Self::CLASS).into_iter().flatten().map(town_entries).collect()
    }

    /// Returns the error that `generate_chunk()` would log, or an empty string if the settings work.
    #[func]
    fn get_settings_error(&self) -> GString {
        source::settings_error(self)
    }
}

pub fn town_entries(WorldTown { name, center, rect, neighbours, .. }: WorldTown) -> VarDictionary {
    vdict! {
        "name" => &GString::from(&name),
        "center" => convert::vector(center),
        "rect" => convert::rect2i(rect),
        "roads_to" => &convert::names(&neighbours),
    }
}

impl CityWorldGenerator {
    fn to_settings(&self) -> Result<WorldSettings> {
        let chunk_size = narrow("chunk_size", self.chunk_size.get(), CHUNK_SIZES)?;
        let (terrain, size) = (self.terrain.get(), Size::new(chunk_size, chunk_size));
        Ok(WorldSettings {
            chunk_size,
            town_spacing: narrow("town_spacing", self.town_spacing.get(), TOWN_SPACINGS)?,
            towns: CityGenerator::read_list("town_generators", &self.town_generators.get())?,
            terrain: terrain
                .as_ref()
                .map(|it| it.bind().to_settings(size))
                .transpose()
                .map_err(|it| it.within("terrain"))?,
            terrain_seed: terrain.map(|it| it.bind().rng_seed()).filter(|&seed| seed != RANDOM_SEED),
            farmland: self.farmland_ratio.get(),
            rivers: self.rivers_enabled.get(),
            road_winding: self.road_winding.get(),
            landmarks: CityLandmarkType::read_list("landmarks", &self.landmarks.get())?,
            cache: self.cache.clone(),
        })
    }
}

impl Generator for CityWorldGenerator {
    const CLASS: &'static str = "CityWorldGenerator";
}

impl Source for CityWorldGenerator {
    fn design(&self) -> Result<Design> {
        Ok(Design {
            hills: self.hills.read_nested("hills", CityHillSettings::to_settings)?,
            wording: self.street_names.read_nested("street_names", CityStreetNames::to_wording)?,
            steps: read_steps(&self.steps.get())?,
            ..Design::of_world(self.to_settings()?)
        })
    }

    fn rng_seed(&self) -> i64 {
        self.rng_seed.get()
    }

    fn state(&self) -> &SourceState {
        &self.state
    }
}

impl Entry for CityGenerator {
    type Settings = CitySettings;

    fn read(&self) -> Result<CitySettings> {
        if !self.steps.get().0.is_empty() {
            let fix = "Move them to the steps of the CityWorldGenerator.";
            return Err(city_generator_core::Error::new(format!("steps cannot run on a town of a country. {fix}")));
        }
        self.to_settings()
    }
}
