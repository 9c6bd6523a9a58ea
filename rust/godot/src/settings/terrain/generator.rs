//! The terrain generator resource.

use super::landmark::CityLandmarkType;
use super::terrain_type::CityTerrainType;
use crate::layout::CityLayout;
use crate::runtime::entries::{DefaultEntry, Entries, EntriesSetting, watched};
use crate::runtime::setting::Setting;
use crate::settings::source::{self, RANDOM_SEED, SourceState};
use city_generator_core::terrain::{Fill, TerrainSettings};
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};

pub const ANY_EXIT: i64 = -1;

/// Generates the land around and between cities: a fill of terrain types, and on request a border,
/// paths and landmarks.
///
/// The result is a `CityLayout`, so themes, `CityMap2D`, `CityMap3D`, pathfinding and saving work as they
/// do for a city. The presets `islands` and `route` are complete examples. Settings out of range are
/// never clamped: the call logs one error and returns null.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct CityTerrainGenerator {
    /// The number of columns, 3 to 4096. Paths need at least 9.
    #[export(range = (3.0, 512.0, 1.0, or_greater))]
    #[var(set)]
    #[init(val = Setting::new(64))]
    pub(super) map_width: Setting<i64>,
    /// The number of rows, 3 to 4096. Paths need at least 9.
    #[export(range = (3.0, 512.0, 1.0, or_greater))]
    #[var(set)]
    #[init(val = Setting::new(64))]
    pub(super) map_height: Setting<i64>,
    /// The same seed and settings give the same map on every platform. -1 draws a new seed for each map
    /// and leaves it in `used_seed`.
    #[export]
    #[var(set)]
    #[init(val = Setting::new(RANDOM_SEED))]
    pub(super) rng_seed: Setting<i64>,
    /// The kinds of ground, 1 to 255 of them. A new generator has water and grass.
    #[export]
    #[var(get, set)]
    #[init(val = EntriesSetting::new(CityTerrainType::list(&TerrainSettings::default().types)))]
    pub(super) terrain_types: EntriesSetting<CityTerrainType>,

    /// How the types are spread: `FILL_WEIGHTED`, `FILL_NOISE` or `FILL_REGIONS`.
    #[export_group(name = "Fill")]
    #[export(enum = (Weighted, Noise, Regions))]
    #[var(set)]
    pub(super) fill_mode: Setting<i64>,
    /// With `FILL_NOISE`, the size of the largest features in cells, 1 to 4096.
    #[export(range = (1.0, 256.0, 0.5, or_greater))]
    #[var(set)]
    #[init(val = Setting::new(28.0))]
    pub(super) noise_scale: Setting<f32>,
    /// With `FILL_NOISE`, the number of layers of detail, 1 to 8. Each is half as large and half as
    /// strong as the one before. Layers finer than a cell are left out.
    #[export(range = (1.0, 8.0, 1.0))]
    #[var(set)]
    #[init(val = Setting::new(3))]
    pub(super) noise_octaves: Setting<i64>,
    /// With `FILL_NOISE`, how far the map's edges sink towards the first type, 0 to 1. At 1 the outermost
    /// cells are all of that type. Above 0 the weights are no longer the shares.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    pub(super) island_falloff: Setting<f32>,
    /// With `FILL_REGIONS`, the usual width of a region in cells, 4 to 4096.
    #[export(range = (4.0, 128.0, 1.0, or_greater))]
    #[var(set)]
    #[init(val = Setting::new(16))]
    pub(super) region_size: Setting<i64>,

    /// The name of the type that covers the outermost cells, except for the exits. Empty is no border.
    #[export_group(name = "Route")]
    #[export]
    #[var(set)]
    pub(super) border_terrain: Setting<StringName>,
    /// Lays one winding path from north to south and one from west to east. They meet, and reach every
    /// landmark. Their cells are `CELL_ROAD`.
    #[export]
    #[var(set)]
    pub(super) paths_enabled: Setting<bool>,
    /// The name of the type beneath the paths and round each landmark. Empty leaves the fill there.
    #[export]
    #[var(set)]
    pub(super) path_terrain: Setting<StringName>,
    /// The column of the north exit, 2 to `map_width - 3`. -1 leaves it to the seed.
    #[export(range = (-1.0, 128.0, 1.0, or_greater))]
    #[var(set)]
    #[init(val = Setting::new(ANY_EXIT))]
    pub(super) exit_north: Setting<i64>,
    /// The row of the east exit, 2 to `map_height - 3`. -1 leaves it to the seed.
    #[export(range = (-1.0, 128.0, 1.0, or_greater))]
    #[var(set)]
    #[init(val = Setting::new(ANY_EXIT))]
    pub(super) exit_east: Setting<i64>,
    /// The column of the south exit, 2 to `map_width - 3`. -1 leaves it to the seed.
    #[export(range = (-1.0, 128.0, 1.0, or_greater))]
    #[var(set)]
    #[init(val = Setting::new(ANY_EXIT))]
    pub(super) exit_south: Setting<i64>,
    /// The row of the west exit, 2 to `map_height - 3`. -1 leaves it to the seed.
    #[export(range = (-1.0, 128.0, 1.0, or_greater))]
    #[var(set)]
    #[init(val = Setting::new(ANY_EXIT))]
    pub(super) exit_west: Setting<i64>,
    /// What to place on the map. All are placed for every seed, or the settings are refused.
    #[export]
    #[var(get, set)]
    pub(super) landmarks: EntriesSetting<CityLandmarkType>,

    /// The seed behind the last result, or -1 before the first. Read-only.
    #[var(get, no_set)]
    used_seed: PhantomVar<i64>,

    pub(super) state: SourceState,
    base: Base<Resource>,
}

#[godot_api(secondary)]
impl CityTerrainGenerator {
    /// Every cell is drawn on its own, by the types' weights.
    #[constant]
    const FILL_WEIGHTED: i64 = Fill::Weighted as i64;
    /// Smooth noise, with the types in list order as bands from low to high.
    #[constant]
    const FILL_NOISE: i64 = Fill::Noise as i64;
    /// Regions that spread from seed points until they meet.
    #[constant]
    const FILL_REGIONS: i64 = Fill::Regions as i64;

    /// Generates a map. On bad settings it logs an error and returns null. Any thread may call it.
    #[func(gd_self)]
    fn generate(this: Gd<Self>) -> Option<Gd<CityLayout>> {
        source::generate(&this).map(CityLayout::wrap)
    }

    /// Runs `generate()` off the main thread, with the settings as they are now, then emits
    /// `generation_finished`. Requests finish in order. Freeing the generator cancels them.
    #[func(gd_self)]
    fn generate_async(this: Gd<Self>) {
        source::generate_async(&this);
    }

    /// Generates one piece of an endless world, `map_width` by `map_height` cells. Weighted and noise
    /// fills have no seams, and exits meet their neighbours'. With `rng_seed` -1, one seed is drawn and
    /// kept for all chunks. Logs an error and returns null for `island_falloff`, for `FILL_REGIONS`
    /// without a border, and for opposite exits that are pinned differently.
    #[func(gd_self)]
    fn generate_chunk(this: Gd<Self>, coords: Vector2i) -> Option<Gd<CityLayout>> {
        source::generate_chunk(&this, coords).map(CityLayout::wrap)
    }

    /// The error that `generate()` would log, or an empty string if the settings are usable.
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
} also {
    /// Emitted on the main thread, once for each call of `generate_async()`. `layout` is null if the
    /// settings were refused.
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
