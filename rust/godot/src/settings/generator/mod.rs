//! The city generator resource.

mod constants;
mod mask;
mod settings;

use crate::layout::{CityLayout, nested_array};
use crate::runtime::jobs::lock;
use crate::runtime::list::{List, ListSetting};
use crate::runtime::report::OrReport;
use crate::runtime::setting::Setting;
use crate::runtime::texture::{self, TextureSetting};
use crate::settings::maze::CityMazeSettings;
use crate::settings::plan::CityStreetPlan;
use crate::settings::source::{self, RANDOM_SEED, Source, SourceState};
use crate::settings::terrain::CityTerrainGenerator;
use crate::settings::town::CityBuildingSettings;
use godot::classes::Texture2D;
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};
use std::sync::Mutex;

/// Generates a city on a square grid. Its roads always form one network.
///
/// Call `generate_city_layout()` for an array of arrays, `generate()` for a `CityLayout` that can be
/// painted, queried and saved, or give the generator to a `CityMap2D` or `CityMap3D`. Settings out of
/// range are never clamped: the call logs one error and returns nothing.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct CityGenerator {
    /// The number of columns, 3 to 4096. Of a chunk, at least 32.
    #[export(range = (3.0, 512.0, 1.0, or_greater))]
    #[var(set)]
    #[init(val = Setting::new(64))]
    city_width: Setting<i64>,
    /// The number of rows, 3 to 4096. Of a chunk, at least 32.
    #[export(range = (3.0, 512.0, 1.0, or_greater))]
    #[var(set)]
    #[init(val = Setting::new(64))]
    city_height: Setting<i64>,
    /// The same seed and settings give the same city on every platform. -1 draws a new seed for each
    /// city and leaves it in `used_seed`.
    #[export]
    #[var(set)]
    #[init(val = Setting::new(RANDOM_SEED))]
    rng_seed: Setting<i64>,

    /// The share of cells that are road, 0 to 1. The backbone is laid even if it exceeds the share, and
    /// single roads level off above 0.6. `STREETS_GRID` ignores it.
    #[export_group(name = "Streets")]
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    #[init(val = Setting::new(0.3))]
    road_probability: Setting<f32>,
    /// Whether roads may run side by side, as avenues and open space. For a village of scattered houses,
    /// turn it on and set a **high** `road_probability` such as 0.8, where the GDScript addon advises a
    /// low one.
    #[export]
    #[var(set)]
    allow_double_roads: Setting<bool>,
    /// The roads that are always there: `BACKBONE_RING` or `BACKBONE_CROSS`. Chunks ignore it.
    #[export(enum = (Ring, Cross))]
    #[var(set)]
    backbone: Setting<i64>,
    /// `STREETS_VARIED` or `STREETS_GRID`.
    #[export(enum = (Varied, Grid))]
    #[var(set)]
    street_pattern: Setting<i64>,
    /// With `STREETS_GRID`, the side of a lot in cells, 2 to 256.
    #[export(range = (2.0, 256.0, 1.0))]
    #[var(set)]
    #[init(val = Setting::new(6))]
    lot_size: Setting<i64>,
    /// The share of crossroads among dead ends, T-junctions and crossroads. It yields to
    /// `road_probability` and `dead_end_ratio`. `STREETS_GRID` ignores it.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    #[init(val = Setting::new(0.4))]
    crossroad_ratio: Setting<f32>,
    /// The share of dead ends among dead ends, T-junctions and crossroads. Together with
    /// `crossroad_ratio` at most 1. `STREETS_GRID` ignores it.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    dead_end_ratio: Setting<f32>,
    /// Whether each road in `city_layout` is one of the `ROAD_*` codes, which name its neighbouring
    /// roads, and not 0.
    #[export]
    #[var(set)]
    autotile_roads: Setting<bool>,
    /// Gives the city a centre, main roads, and a river if you want one. Null is off.
    #[export]
    #[var(set)]
    street_plan: Setting<Option<Gd<CityStreetPlan>>>,

    /// Adds districts, buildings and props. It never moves a street. Null is off.
    #[export_group(name = "Contents")]
    #[export]
    #[var(set)]
    buildings: Setting<Option<Gd<CityBuildingSettings>>>,
    /// Closes streets so that the city plays as a maze. Null is off.
    #[export]
    #[var(set)]
    maze: Setting<Option<Gd<CityMazeSettings>>>,

    /// The city's outline, scaled to its size: bright is land, dark or transparent is water. Separate
    /// land masses are joined by bridges. Null is all land.
    #[export_group(name = "Site")]
    #[export]
    #[var(get, set)]
    site_mask: PhantomVar<Option<Gd<Texture2D>>>,
    /// The saved copy of the outline in `site_mask`. It is used where the texture cannot be read, as on a
    /// dedicated server. Only loading sets it.
    #[var(get = _get_site_mask_copy, set = _set_site_mask_copy, usage_flags = [STORAGE])]
    site_mask_copy: PhantomVar<VarDictionary>,
    /// The ground to build on, generated at the city's size. The city takes its buildable types. If its
    /// `rng_seed` is -1 it follows the city's seed.
    #[export]
    #[var(set)]
    terrain: Setting<Option<Gd<CityTerrainGenerator>>>,
    /// Rectangles kept free for your own content, at most 1024. A road touches each of them.
    #[export]
    #[var(set)]
    reserved_areas: ListSetting<Rect2i>,
    /// About how many cells apart bridges stand, 8 to 4096. They prefer narrow places and main roads, and
    /// cross water up to twice this wide. 0 builds as few as connect the city.
    #[export(range = (0.0, 256.0, 1.0, or_greater))]
    #[var(set)]
    bridge_spacing: Setting<i64>,

    /// The result of `generate_city_layout()`: an array of columns, read as `city_layout[x][y]`. You may
    /// edit or replace it. It is not saved.
    #[var(set)]
    #[init(val = Setting::new(Columns(VarArray::new().upcast_any_array())))]
    city_layout: Setting<Columns>,
    /// The seed behind the last result, or -1 before the first. Read-only.
    #[var(get, no_set)]
    used_seed: PhantomVar<i64>,

    /// Two threads that wrote into one array at once would crash the engine.
    numbering: Mutex<()>,
    #[init(val = TextureSetting::new("site_mask"))]
    mask: TextureSetting<mask::SiteMask>,
    state: SourceState,
    base: Base<Resource>,
}

/// A property of type `VarArray` would refuse an `Array[Array]`.
#[derive(Clone, Debug, GodotConvert)]
#[godot(transparent)]
pub struct Columns(AnyArray);

impl godot::register::property::SimpleVar for Columns {}

#[godot_api(secondary)]
impl CityGenerator {
    /// Fills and returns `city_layout`: 0 for road, 1 for building and `LAYOUT_TERRAIN` for terrain.
    /// On bad settings it logs an error, returns an empty array and leaves `city_layout` as it is.
    #[func(gd_self)]
    fn generate_city_layout(this: Gd<Self>) -> VarArray {
        let autotile = this.bind().autotile_roads.get();
        let Some(layout) = source::generate(&this) else { return VarArray::new() };
        let columns = nested_array::from_layout(&layout, autotile);
        this.bind().city_layout.set(Columns(columns.clone().upcast_any_array()));
        columns
    }

    /// Numbers the groups of buildings in `city_layout` in place, from 1 in reading order, and returns
    /// `[city_layout, cluster_count]`. Positive values are buildings, and the others stay as they are.
    /// An empty, ragged or non-numeric array logs an error, is left alone and gives `[[], 0]`.
    #[func]
    fn clusters_from_city_layout(&self) -> VarArray {
        let Columns(mut columns) = self.city_layout.get();
        let turn = lock(&self.numbering);
        let count = nested_array::number_clusters(&mut columns);
        drop(turn);
        match count.or_report(Self::CLASS) {
            Some(count) => varray![&columns.to_variant(), count],
            None => varray![&VarArray::new(), 0],
        }
    }

    /// Generates the full result, much faster than `generate_city_layout()`, and leaves `city_layout`
    /// alone. On bad settings it logs an error and returns null. Any thread may call it.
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

    /// Generates one piece of an endless city, `city_width` by `city_height` cells. It depends only on the
    /// settings, the seed and `coords`. With `rng_seed` -1, one seed is drawn and kept for all chunks.
    /// Logs an error and returns null for settings that have no endless meaning.
    #[func(gd_self)]
    fn generate_chunk(this: Gd<Self>, coords: Vector2i) -> Option<Gd<CityLayout>> {
        source::generate_chunk(&this, coords).map(CityLayout::wrap)
    }

    /// The error that `generate()` would log, or an empty string if the settings are usable.
    #[func]
    fn get_settings_error(&self) -> GString {
        source::settings_error(self)
    }

    #[func]
    fn _on_texture_changed(&self) {
        texture::on_change(&self.base(), &[&self.mask]);
    }

    #[func]
    fn _read_textures(&self) {
        texture::read_all(&self.base(), &[&self.mask]);
    }

    #[func(gd_self)]
    fn _deliver(this: Gd<Self>) {
        source::deliver(this);
    }
}

notifying_setters!(CityGenerator {
    set_city_width(city_width: i64),
    set_city_height(city_height: i64),
    set_rng_seed(rng_seed: i64),
    set_road_probability(road_probability: f32),
    set_allow_double_roads(allow_double_roads: bool),
    set_backbone(backbone: i64),
    set_lot_size(lot_size: i64),
    set_crossroad_ratio(crossroad_ratio: f32),
    set_dead_end_ratio(dead_end_ratio: f32),
    set_autotile_roads(autotile_roads: bool),
    set_reserved_areas(reserved_areas: List<Rect2i>),
    set_bridge_spacing(bridge_spacing: i64),
} watch {
    set_street_plan(street_plan: Option<Gd<CityStreetPlan>>),
    set_buildings(buildings: Option<Gd<CityBuildingSettings>>),
    set_maze(maze: Option<Gd<CityMazeSettings>>),
    set_terrain(terrain: Option<Gd<CityTerrainGenerator>>),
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
    fn set_city_layout(&self, value: Columns) {
        self.city_layout.set(value);
    }

    #[func]
    fn get_site_mask(&self) -> Option<Gd<Texture2D>> {
        self.mask.texture()
    }

    #[func]
    fn set_site_mask(&self, value: Option<Gd<Texture2D>>) {
        self.mask.set_texture(&self.base(), value);
    }

    #[func]
    fn _get_site_mask_copy(&self) -> VarDictionary {
        self.mask.saved_copy()
    }

    #[func]
    fn _set_site_mask_copy(&self, value: VarDictionary) {
        self.mask.set_saved_copy(&value);
    }

    #[func]
    fn set_street_pattern(&self, value: i64) {
        self.street_pattern.set(value);
        crate::runtime::notify::announce_mode_change(&self.base());
    }
});

#[godot_api]
impl IResource for CityGenerator {
    /// Greys out what the street pattern ignores.
    fn on_validate_property(&self, property: &mut PropertyInfo) {
        let is_grid = self.street_pattern.get() == Self::STREETS_GRID;
        let is_ignored = match property.property_name.to_string().as_str() {
            "road_probability" | "crossroad_ratio" | "dead_end_ratio" => is_grid,
            "lot_size" => !is_grid,
            _ => false,
        };
        if is_ignored {
            property.usage |= PropertyUsageFlags::READ_ONLY;
        }
    }
}
