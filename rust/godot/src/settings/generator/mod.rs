//! The city generator resource.

mod constants;
mod mask;
mod settings;

use crate::layout::{CityLayout, nested_array};
use crate::runtime::entries::{Entries, EntriesSetting, watched};
use crate::runtime::jobs::lock;
use crate::runtime::list::{List, ListSetting};
use crate::runtime::report::OrReport;
use crate::runtime::setting::Setting;
use crate::runtime::texture::{self, TextureSetting};
use crate::settings::hills::CityHillSettings;
use crate::settings::landmark::CityLandmarkType;
use crate::settings::maze::CityMazeSettings;
use crate::settings::plan::CityStreetPlan;
use crate::settings::source::{self, Generator, RANDOM_SEED, SourceState};
use crate::settings::step::CityStep;
use crate::settings::street_names::CityStreetNames;
use crate::settings::terrain::CityTerrainGenerator;
use crate::settings::town::CityBuildingSettings;
use godot::classes::Texture2D;
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};
use std::sync::Mutex;

/// Generates a city on a square grid. All of its roads are connected.
///
/// To see a city, give this resource to a `CityMap2D` or `CityMap3D`. In a script, call `generate()` to get a
/// `CityLayout`, which you can draw, query and save. For a plain array of columns, call `generate_city_layout()`.
///
/// If a setting is out of range, the call logs one error that names the setting, and returns null or an empty array.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct CityGenerator {
    /// The width of the city in cells, from 3 to 4096. In an endless city it is the width of each chunk (one part of
    /// the world), and must be at least 32.
    #[export(range = (3.0, 512.0, 1.0, or_greater))]
    #[var(set)]
    #[init(val = Setting::new(64))]
    city_width: Setting<i64>,
    /// The height of the city in cells, from 3 to 4096. In an endless city it is the height of each chunk, and must
    /// be at least 32.
    #[export(range = (3.0, 512.0, 1.0, or_greater))]
    #[var(set)]
    #[init(val = Setting::new(64))]
    city_height: Setting<i64>,
    /// The number that decides which city you get. The same seed and settings always give the same city. With -1,
    /// each call picks a new seed, which you can read from `used_seed`.
    #[export]
    #[var(set)]
    #[init(val = Setting::new(RANDOM_SEED))]
    rng_seed: Setting<i64>,

    /// The share of all cells that are road, from 0 to 1. You always get the roads of the `backbone`, even at 0.
    /// Without `allow_double_roads`, the share cannot rise much above 0.6. `STREETS_GRID` ignores this setting.
    #[export_group(name = "Streets")]
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    #[init(val = Setting::new(0.3))]
    road_probability: Setting<f32>,
    /// If true, roads can lie side by side and form avenues and open space. For a village of scattered houses, turn
    /// it on and set a **high** `road_probability`, such as 0.8. (The GDScript addon advises a low one.)
    #[export]
    #[var(set)]
    allow_double_roads: Setting<bool>,
    /// The roads that every city has: a road round it (`BACKBONE_RING`), or two roads across it (`BACKBONE_CROSS`).
    /// An endless city ignores this setting.
    #[export(enum = (Ring, Cross))]
    #[var(set)]
    backbone: Setting<i64>,
    /// Chooses blocks of different sizes (`STREETS_VARIED`) or equal blocks (`STREETS_GRID`).
    #[export(enum = (Varied, Grid))]
    #[var(set)]
    street_pattern: Setting<i64>,
    /// The width of each block in cells, from 2 to 256. Only `STREETS_GRID` uses it.
    #[export(range = (2.0, 256.0, 1.0))]
    #[var(set)]
    #[init(val = Setting::new(6))]
    lot_size: Setting<i64>,
    /// The share of junctions that are crossroads, from 0 to 1. Dead ends count as junctions. If the streets cannot
    /// meet this setting together with `road_probability` and `dead_end_ratio`, it is the first to be missed.
    /// `STREETS_GRID` ignores it.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    #[init(val = Setting::new(0.4))]
    crossroad_ratio: Setting<f32>,
    /// The share of junctions that are dead ends, from 0 to 1. This value plus `crossroad_ratio` must not be more
    /// than 1. `STREETS_GRID` ignores it.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    dead_end_ratio: Setting<f32>,
    /// If true, each road cell in `city_layout` holds a `ROAD_*` code that tells you its shape. If false, it holds 0.
    #[export]
    #[var(set)]
    autotile_roads: Setting<bool>,
    /// Gives the city a centre, main roads, and a river if you want one. Leave it empty for a city that looks the
    /// same everywhere.
    #[export]
    #[var(set)]
    street_plan: Setting<Option<Gd<CityStreetPlan>>>,
    /// Puts the city on hills, on which every road can be driven. It moves no road and no building. Null is flat.
    #[export]
    #[var(set)]
    hills: Setting<Option<Gd<CityHillSettings>>>,

    /// Fills the blocks with buildings, and adds props such as trees and lamps. The streets stay the same. Leave it
    /// empty for plain blocks.
    #[export_group(name = "Contents")]
    #[export]
    #[var(set)]
    buildings: Setting<Option<Gd<CityBuildingSettings>>>,
    /// Closes some streets, so that the city plays as a maze. Leave it empty to keep all streets open.
    #[export]
    #[var(set)]
    maze: Setting<Option<Gd<CityMazeSettings>>>,
    /// Your own places, such as a castle or a stadium. Every seed gets all of them. If they do not fit, you get an
    /// error.
    #[export]
    #[var(get, set)]
    landmarks: EntriesSetting<CityLandmarkType>,
    /// Your own rules, which change the city in this order after it is generated.
    #[export]
    #[var(get, set)]
    pub(super) steps: EntriesSetting<CityStep>,
    /// The words for the names of the roads. Leave it empty for English names.
    #[export]
    #[var(set)]
    street_names: Setting<Option<Gd<CityStreetNames>>>,

    /// A picture that gives the city its shape. It is stretched over the map. Bright pixels are land, and dark or
    /// transparent pixels are water. Bridges join the islands. Leave it empty for a city that fills the map.
    #[export_group(name = "Site")]
    #[export]
    #[var(get, set)]
    site_mask: PhantomVar<Option<Gd<Texture2D>>>,
    /// A saved copy of the shape in `site_mask`. The generator uses it where it cannot read textures, such as on a
    /// dedicated server. You do not need to set it.
    #[var(get = _get_site_mask_copy, set = _set_site_mask_copy, usage_flags = [STORAGE])]
    site_mask_copy: PhantomVar<VarDictionary>,
    /// The land that the city stands on. It is generated at the size of the city, and the city grows on the types
    /// that are `buildable`. If the terrain's `rng_seed` is -1, it uses the seed of the city.
    #[export]
    #[var(set)]
    terrain: Setting<Option<Gd<CityTerrainGenerator>>>,
    /// Up to 1024 rectangles that stay empty, so that you can put your own content there. A road leads to each one.
    #[export]
    #[var(set)]
    reserved_areas: ListSetting<Rect2i>,
    /// About how many cells lie between two bridges, from 8 to 4096. Bridges prefer narrow places and main roads, and
    /// can be twice as long as this value. With 0, you get only the bridges that are needed to connect the city.
    #[export(range = (0.0, 256.0, 1.0, or_greater))]
    #[var(set)]
    bridge_spacing: Setting<i64>,

    /// The result of `generate_city_layout()`. It is an array of columns, so read a cell as `city_layout[x][y]`. You
    /// can edit or replace it. It is not saved with the resource.
    #[var(set)]
    #[init(val = Setting::new(Columns(VarArray::new().upcast_any_array())))]
    city_layout: Setting<Columns>,
    /// The seed of the last city that was generated, or -1 if there was none yet. You can only read it.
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
    /// Generates a city, stores it in `city_layout` and returns it. A road is 0, a building is 1, and terrain is
    /// `LAYOUT_TERRAIN`. If a setting is wrong, it logs an error, returns an empty array and does not change
    /// `city_layout`.
    #[func(gd_self)]
    fn generate_city_layout(this: Gd<Self>) -> VarArray {
        let autotile = this.bind().autotile_roads.get();
        let Some(layout) = source::generate(&this) else { return VarArray::new() };
        let columns = nested_array::from_layout(&layout, autotile);
        this.bind().city_layout.set(Columns(columns.clone().upcast_any_array()));
        columns
    }

    /// Gives a number to each cluster (a group of building cells that touch) in `city_layout`, and returns
    /// `[city_layout, cluster_count]`. The numbers start at 1 in the top left and go row by row. Every positive value
    /// counts as a building and is replaced by its number. Other values stay.
    ///
    /// If the array is empty, has columns of different lengths or holds something other than numbers, it logs an
    /// error, changes nothing and returns `[[], 0]`.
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

    /// Generates a city and returns it as a `CityLayout`. This is much faster than `generate_city_layout()`, and does
    /// not change `city_layout`. If a setting is wrong, it logs an error and returns null. You can call it from any
    /// thread.
    #[func(gd_self)]
    fn generate(this: Gd<Self>) -> Option<Gd<CityLayout>> {
        source::generate(&this).map(CityLayout::wrap)
    }

    /// Generates a city in the background, and then emits `generation_finished`. It uses the settings as they are at
    /// the call. Several calls finish in the order in which you made them. If the generator is freed, they are
    /// cancelled.
    #[func(gd_self)]
    fn generate_async(this: Gd<Self>) {
        source::generate_async(&this);
    }

    /// Generates one chunk of an endless city: a part of `city_width` by `city_height` cells that fits its
    /// neighbours. The same settings, seed and `coords` always give the same chunk. With `rng_seed` -1, the generator
    /// picks one seed and keeps it for all chunks. If a setting cannot work in an endless city, it logs an error and
    /// returns null.
    #[func(gd_self)]
    fn generate_chunk(this: Gd<Self>, coords: Vector2i) -> Option<Gd<CityLayout>> {
        source::generate_chunk(&this, coords).map(CityLayout::wrap)
    }

    /// Returns the error that `generate()` would log, or an empty string if the settings are fine.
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
    set_hills(hills: Option<Gd<CityHillSettings>>),
    set_buildings(buildings: Option<Gd<CityBuildingSettings>>),
    set_maze(maze: Option<Gd<CityMazeSettings>>),
    set_terrain(terrain: Option<Gd<CityTerrainGenerator>>),
    set_street_names(street_names: Option<Gd<CityStreetNames>>),
    set_landmarks(landmarks: Entries<CityLandmarkType>),
    set_steps(steps: Entries<CityStep>),
} also {
    #[func]
    fn get_landmarks(&self) -> Entries<CityLandmarkType> {
        watched(&self.base(), &self.landmarks)
    }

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
