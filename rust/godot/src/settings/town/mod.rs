//! The settings for districts, buildings and props.

mod building_type;
mod district;

use crate::runtime::entries::{DefaultEntry, Entries, EntriesSetting, Entry, watched};
use crate::runtime::setting::Setting;
use building_type::CityBuildingType;
use city_generator_core::Result;
use city_generator_core::town::TownSettings;
use district::CityDistrict;
use godot::prelude::*;

/// Turns a city's blocks into a town with districts, buildings and props.
///
/// Assign one to `CityGenerator.buildings`. `new()` alone gives a good city, and its `types` and
/// `districts` are yours to edit. It changes no cell's kind, so it never moves a street.
#[derive(GodotClass)]
#[class(tool, base = Resource)]
pub struct CityBuildingSettings {
    /// What is built: 1 to 240 types. By default `house`, `apartments`, `shop`, `office`, `tower`,
    /// `factory`, `warehouse` and one `town_hall`.
    #[export]
    #[var(get, set)]
    types: EntriesSetting<CityBuildingType>,
    /// The areas that blocks belong to: 1 to 240 districts. By default `downtown`, `housing`, `industry`
    /// and `park`.
    #[export]
    #[var(get, set)]
    districts: EntriesSetting<CityDistrict>,
    /// The chance that a free place on a street gets a building, 0 to 1. Each district's own `density`
    /// multiplies it. Least counts are placed even at 0.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    density: Setting<f32>,
    /// How far the number of floors follows from nearness to the centre, 0 to 1. At 0 the types'
    /// `floor_weights` hold exactly. At 1 a type is at its tallest in the centre and its lowest at the edge.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    height_falloff: Setting<f32>,
    /// Gives all the buildings of a cluster one type, roof and style. A type with a `max_count` then
    /// appears only `min_count` times, in clusters of its own.
    #[export]
    #[var(set)]
    uniform_clusters: Setting<bool>,
    /// Also builds on cells that no street touches. Such a building's `facing` is zero.
    #[export]
    #[var(set)]
    fill_inner_cells: Setting<bool>,
    /// Makes parks passable, and gives them gates and paths. A park with buildings all round it becomes a yard.
    #[export]
    #[var(set)]
    open_parks: Setting<bool>,
    /// In an endless city, about how many cells lie between one centre and the next, 32 to 4096. Each has
    /// its own downtown, and least and greatest counts apply to each.
    #[export(range = (32.0, 1024.0, 1.0, or_greater))]
    #[var(set)]
    center_spacing: Setting<i64>,

    /// The share of streets with sidewalks, 0 to 1.
    #[export_group(name = "Props")]
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    sidewalk_density: Setting<f32>,
    /// How many junctions have crosswalks, 0 to 1. At 0.5 all those on main streets do, and at 1 all.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    crosswalk_density: Setting<f32>,
    /// How many junctions have traffic lights, 0 to 1. At 0.5 all those on main streets do, and at 1 all.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    traffic_light_density: Setting<f32>,
    /// Street lights for each cell of street, 0 to 1. At 0.25 every fourth cell has one, on alternate sides.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    street_light_density: Setting<f32>,
    /// The chance of a bench on a street cell beside a park, 0 to 1. Along main streets it is a third of that.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    bench_density: Setting<f32>,
    /// The chance of a tree on a cell of yard or park, 0 to 1. The district's `greenery` multiplies it.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    tree_density: Setting<f32>,
    /// The chance of a manhole on a straight cell of street, 0 to 1.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    manhole_density: Setting<f32>,
    base: Base<Resource>,
}

notifying_setters!(CityBuildingSettings {
    set_density(density: f32),
    set_height_falloff(height_falloff: f32),
    set_uniform_clusters(uniform_clusters: bool),
    set_fill_inner_cells(fill_inner_cells: bool),
    set_open_parks(open_parks: bool),
    set_center_spacing(center_spacing: i64),
    set_sidewalk_density(sidewalk_density: f32),
    set_crosswalk_density(crosswalk_density: f32),
    set_traffic_light_density(traffic_light_density: f32),
    set_street_light_density(street_light_density: f32),
    set_bench_density(bench_density: f32),
    set_tree_density(tree_density: f32),
    set_manhole_density(manhole_density: f32),
} watch {
    set_types(types: Entries<CityBuildingType>),
    set_districts(districts: Entries<CityDistrict>),
} also {
    #[func]
    fn get_types(&self) -> Entries<CityBuildingType> {
        watched(&self.base(), &self.types)
    }

    #[func]
    fn get_districts(&self) -> Entries<CityDistrict> {
        watched(&self.base(), &self.districts)
    }
});

#[godot_api]
impl IResource for CityBuildingSettings {
    fn init(base: Base<Resource>) -> Self {
        let town = TownSettings::default();
        let [sidewalk, crosswalk, traffic_light, street_light, bench, tree, manhole] = town.prop_densities;
        Self {
            types: EntriesSetting::new(CityBuildingType::list(&town.types)),
            districts: EntriesSetting::new(CityDistrict::list(&town.districts)),
            density: Setting::new(town.density),
            height_falloff: Setting::new(town.height_falloff),
            uniform_clusters: Setting::new(town.uniform_clusters),
            fill_inner_cells: Setting::new(town.fill_inner_cells),
            open_parks: Setting::new(false),
            center_spacing: Setting::new(town.centre_spacing),
            sidewalk_density: Setting::new(sidewalk),
            crosswalk_density: Setting::new(crosswalk),
            traffic_light_density: Setting::new(traffic_light),
            street_light_density: Setting::new(street_light),
            bench_density: Setting::new(bench),
            tree_density: Setting::new(tree),
            manhole_density: Setting::new(manhole),
            base,
        }
    }

    /// Reverting in the inspector would otherwise hand out the engine's one cached list, and edits to
    /// its entries would count as the default and never be saved.
    fn on_property_get_revert(&self, property: StringName) -> Option<Variant> {
        match property.to_string().as_str() {
            "types" => Some(CityBuildingType::list(&TownSettings::default().types).to_variant()),
            "districts" => Some(CityDistrict::list(&TownSettings::default().districts).to_variant()),
            _ => None,
        }
    }
}

impl CityBuildingSettings {
    pub fn opens_parks(&self) -> bool {
        self.open_parks.get()
    }

    pub fn to_settings(&self) -> Result<TownSettings> {
        Ok(TownSettings {
            types: CityBuildingType::read_list("types", &self.types.get())?,
            districts: CityDistrict::read_list("districts", &self.districts.get())?,
            density: self.density.get(),
            height_falloff: self.height_falloff.get(),
            uniform_clusters: self.uniform_clusters.get(),
            fill_inner_cells: self.fill_inner_cells.get(),
            centre_spacing: self.center_spacing.get(),
            prop_densities: [
                self.sidewalk_density.get(),
                self.crosswalk_density.get(),
                self.traffic_light_density.get(),
                self.street_light_density.get(),
                self.bench_density.get(),
                self.tree_density.get(),
                self.manhole_density.get(),
            ],
        })
    }
}
