//! The terrain generator resource.

use super::terrain_type::CityTerrainType;
use crate::layout::CityLayout;
use crate::runtime::entries::{DefaultEntry, Entries, EntriesSetting, watched};
use crate::runtime::setting::Setting;
use crate::settings::landmark::CityLandmarkType;
use crate::settings::source::{self, RANDOM_SEED, SourceState};
use crate::settings::step::CityStep;
use city_generator_core::generate::terrain::{Fill, TerrainSettings};
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};

pub const ANY_EXIT: i64 = -1;

/// Generates land, such as islands or forests. It can also add a border, paths and landmarks.
///
/// Give it to a `CityMap2D` or `CityMap3D`, or call `generate()`. The result is a `CityLayout`, which you can draw,
/// query and save like a city. The presets `islands` and `route` are complete examples.
///
/// If a setting is out of range, the call logs one error that names the setting, and returns null.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct CityTerrainGenerator {
    /// The width of the map in cells, from 3 to 4096. A map with paths needs at least 9.
    #[export(range = (3.0, 512.0, 1.0, or_greater))]
    #[var(set)]
    #[init(val = Setting::new(64))]
    pub(super) map_width: Setting<i64>,
    /// The height of the map in cells, from 3 to 4096. A map with paths needs at least 9.
    #[export(range = (3.0, 512.0, 1.0, or_greater))]
    #[var(set)]
    #[init(val = Setting::new(64))]
    pub(super) map_height: Setting<i64>,
    /// The number that decides which map you get. The same seed and settings always give the same map. With -1, each
    /// call picks a new seed, which you can read from `used_seed`.
    #[export]
    #[var(set)]
    #[init(val = Setting::new(RANDOM_SEED))]
    pub(super) rng_seed: Setting<i64>,
    /// The kinds of ground. The list needs 1 to 255 types. The default list has water and grass.
    #[export]
    #[var(get, set)]
    #[init(val = EntriesSetting::new(CityTerrainType::list(&TerrainSettings::default().types)))]
    pub(super) terrain_types: EntriesSetting<CityTerrainType>,

    /// How the types are spread over the map: `FILL_WEIGHTED`, `FILL_NOISE` or `FILL_REGIONS`.
    #[export_group(name = "Fill")]
    #[export(enum = (Weighted, Noise, Regions))]
    #[var(set)]
    pub(super) fill_mode: Setting<i64>,
    /// The size in cells of the largest shapes, such as islands, from 1 to 4096. Only `FILL_NOISE` uses it.
    #[export(range = (1.0, 256.0, 0.5, or_greater))]
    #[var(set)]
    #[init(val = Setting::new(28.0))]
    pub(super) noise_scale: Setting<f32>,
    /// The number of layers of detail, from 1 to 8. More layers give rougher coasts. Each layer is half as large and
    /// half as strong as the one before, and layers smaller than a cell are left out. Only `FILL_NOISE` uses it.
    #[export(range = (1.0, 8.0, 1.0))]
    #[var(set)]
    #[init(val = Setting::new(3))]
    pub(super) noise_octaves: Setting<i64>,
    /// Makes an island: from 0 to 1, more and more of the map's edge becomes the first terrain type. At 1, the whole
    /// edge has that type. Above 0, the shares of the types no longer follow their weights. Only `FILL_NOISE` uses
    /// it.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    pub(super) island_falloff: Setting<f32>,
    /// The usual width of a region in cells, from 4 to 4096. Only `FILL_REGIONS` uses it.
    #[export(range = (4.0, 128.0, 1.0, or_greater))]
    #[var(set)]
    #[init(val = Setting::new(16))]
    pub(super) region_size: Setting<i64>,

    /// The name of a terrain type that forms a border round the map. The exits of the paths stay open. Leave it empty
    /// for no border.
    #[export_group(name = "Route")]
    #[export]
    #[var(set)]
    pub(super) border_terrain: Setting<StringName>,
    /// If true, one path winds from north to south and one from west to east. They meet each other, and lead to every
    /// landmark. Their cells are `CELL_ROAD`.
    #[export]
    #[var(set)]
    pub(super) paths_enabled: Setting<bool>,
    /// The name of the terrain type under the paths and round each landmark. Leave it empty to keep the terrain that
    /// is there.
    #[export]
    #[var(set)]
    pub(super) path_terrain: Setting<StringName>,
    /// The column in which the path leaves the map in the north, from 2 to `map_width - 3`. With -1, the seed
    /// decides.
    #[export(range = (-1.0, 128.0, 1.0, or_greater))]
    #[var(set)]
    #[init(val = Setting::new(ANY_EXIT))]
    pub(super) exit_north: Setting<i64>,
    /// The row in which the path leaves the map in the east, from 2 to `map_height - 3`. With -1, the seed decides.
    #[export(range = (-1.0, 128.0, 1.0, or_greater))]
    #[var(set)]
    #[init(val = Setting::new(ANY_EXIT))]
    pub(super) exit_east: Setting<i64>,
    /// The column in which the path leaves the map in the south, from 2 to `map_width - 3`. With -1, the seed
    /// decides.
    #[export(range = (-1.0, 128.0, 1.0, or_greater))]
    #[var(set)]
    #[init(val = Setting::new(ANY_EXIT))]
    pub(super) exit_south: Setting<i64>,
    /// The row in which the path leaves the map in the west, from 2 to `map_height - 3`. With -1, the seed decides.
    #[export(range = (-1.0, 128.0, 1.0, or_greater))]
    #[var(set)]
    #[init(val = Setting::new(ANY_EXIT))]
    pub(super) exit_west: Setting<i64>,
    /// The buildings or other objects to place on the map. Every seed gets all of them. If they do not fit, you get
    /// an error.
    #[export]
    #[var(get, set)]
    pub(super) landmarks: EntriesSetting<CityLandmarkType>,
    /// Your own rules, which change the map in this order after it is generated. They do not run where this generator
    /// is the `terrain` of another.
    #[export]
    #[var(get, set)]
    pub(super) steps: EntriesSetting<CityStep>,

    /// The seed of the last map that was generated, or -1 if there was none yet. You can only read it.
    #[var(get, no_set)]
    used_seed: PhantomVar<i64>,

    pub(super) state: SourceState,
    base: Base<Resource>,
}

#[godot_api(secondary)]
impl CityTerrainGenerator {
    /// Each cell gets a random type. Types with a higher weight are more common.
    #[constant]
    const FILL_WEIGHTED: i64 = Fill::Weighted as i64;
    /// The map gets smooth shapes, like a landscape. The first type in the list covers the lowest land, and the last
    /// type covers the highest.
    #[constant]
    const FILL_NOISE: i64 = Fill::Noise as i64;
    /// The map is divided into regions, and each region has one type.
    #[constant]
    const FILL_REGIONS: i64 = Fill::Regions as i64;

    /// Generates a map and returns it. If a setting is wrong, it logs an error and returns null. You can call it from
    /// any thread.
    #[func(gd_self)]
    fn generate(this: Gd<Self>) -> Option<Gd<CityLayout>> {
        source::generate(&this).map(CityLayout::wrap)
    }

    /// Generates a map in the background, and then emits `generation_finished`. It uses the settings as they are at
    /// the call. Several calls finish in the order in which you made them. If the generator is freed, they are
    /// cancelled.
    #[func(gd_self)]
    fn generate_async(this: Gd<Self>) {
        source::generate_async(&this);
    }

    /// Generates one chunk of an endless world: a part of `map_width` by `map_height` cells. Weighted fills, noise
    /// fills and paths continue from one chunk to the next. With `rng_seed` -1, the generator picks one seed and
    /// keeps it for all chunks.
    ///
    /// It logs an error and returns null if `island_falloff` is above 0, if `FILL_REGIONS` has no border, or if two
    /// opposite exits have different values.
    #[func(gd_self)]
    fn generate_chunk(this: Gd<Self>, coords: Vector2i) -> Option<Gd<CityLayout>> {
        source::generate_chunk(&this, coords).map(CityLayout::wrap)
    }

    /// Returns the error that `generate()` would log, or an empty string if the settings are fine.
    #[func]
    fn get_settings_error(&self) -> GString {
        source::settings_error(self)
    }

    #[func(gd_self)]
    fn _deliver(this: Gd<Self>) {
        source::deliver(this);
    }
}

notifying_setters!(CityTerrainGenerator {
    set_map_width(map_width: i64),
    set_map_height(map_height: i64),
    set_rng_seed(rng_seed: i64),
    set_noise_scale(noise_scale: f32),
    set_noise_octaves(noise_octaves: i64),
    set_island_falloff(island_falloff: f32),
    set_region_size(region_size: i64),
    set_border_terrain(border_terrain: StringName),
    set_paths_enabled(paths_enabled: bool),
    set_path_terrain(path_terrain: StringName),
    set_exit_north(exit_north: i64),
    set_exit_east(exit_east: i64),
    set_exit_south(exit_south: i64),
    set_exit_west(exit_west: i64),
} watch {
    set_terrain_types(terrain_types: Entries<CityTerrainType>),
    set_landmarks(landmarks: Entries<CityLandmarkType>),
    set_steps(steps: Entries<CityStep>),
} also {
    #[func]
    fn get_steps(&self) -> Entries<CityStep> {
        watched(&self.base(), &self.steps)
    }

    /// Emitted on the main thread, once for each call of `generate_async()`. If a setting was wrong, `layout` is
    /// null.
    #[signal]
    fn generation_finished(layout: Option<Gd<CityLayout>>);

    #[func]
    fn get_used_seed(&self) -> i64 {
        self.state.used_seed()
    }

    #[func]
    fn get_terrain_types(&self) -> Entries<CityTerrainType> {
        watched(&self.base(), &self.terrain_types)
    }

    #[func]
    fn get_landmarks(&self) -> Entries<CityLandmarkType> {
        watched(&self.base(), &self.landmarks)
    }

    #[func]
    fn set_fill_mode(&self, value: i64) {
        self.fill_mode.set(value);
        crate::runtime::notify::announce_mode_change(&self.base());
    }
});

#[godot_api]
impl IResource for CityTerrainGenerator {
    fn on_property_get_revert(&self, property: StringName) -> Option<Variant> {
        (property == "terrain_types").then(|| CityTerrainType::list(&TerrainSettings::default().types).to_variant())
    }

    /// Greys out what the fill ignores.
    fn on_validate_property(&self, property: &mut PropertyInfo) {
        let is_ignored = match property.property_name.to_string().as_str() {
            "noise_scale" | "noise_octaves" | "island_falloff" => self.fill_mode.get() != Self::FILL_NOISE,
            "region_size" => self.fill_mode.get() != Self::FILL_REGIONS,
            _ => false,
        };
        if is_ignored {
            property.usage |= PropertyUsageFlags::READ_ONLY;
        }
    }
}
