//! The settings for districts, buildings and props.

mod building_type;
mod district;

use crate::runtime::entries::{DefaultEntry, Entries, EntriesSetting, Entry, watched};
use crate::runtime::setting::Setting;
use building_type::CityBuildingType;
use city_generator_core::Result;
use city_generator_core::generate::town::TownSettings;
use district::CityDistrict;
use godot::prelude::*;

/// Fills the blocks of a city with districts, buildings and props such as trees and lamps.
///
/// Assign it to `CityGenerator.buildings`. The default settings give a good town. Edit `types` and `districts` to
/// choose what is built. These settings never move a street.
#[derive(GodotClass)]
#[class(tool, base = Resource)]
pub struct CityBuildingSettings {
    /// The kinds of building. The list needs 1 to 240 types. The default list has `house`, `apartments`, `shop`,
    /// `office`, `tower`, `factory`, `warehouse` and `town_hall`.
    #[export]
    #[var(get, set)]
    types: EntriesSetting<CityBuildingType>,
    /// The parts of town. The list needs 1 to 240 districts. The default list has `downtown`, `housing`, `industry`
    /// and `park`.
    #[export]
    #[var(get, set)]
    districts: EntriesSetting<CityDistrict>,
    /// The chance that a free place beside a street gets a building, from 0 to 1. It is multiplied by the `density`
    /// of the district. Even at 0, you get the buildings that a type's `min_count` asks for.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    density: Setting<f32>,
    /// How much lower the buildings get towards the edge of the city, from 0 to 1. At 0, only the `floor_weights` of
    /// each type decide. At 1, each type has its greatest height at the centre and its smallest height at the edge.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    height_falloff: Setting<f32>,
    /// If true, all the buildings of one block have the same type, roof and style. A type with a `max_count` then
    /// appears only `min_count` times, and gets a block for itself.
    #[export]
    #[var(set)]
    uniform_clusters: Setting<bool>,
    /// If true, buildings also stand on cells that no street touches. The `facing` of such a building is zero.
    #[export]
    #[var(set)]
    fill_inner_cells: Setting<bool>,
    /// If true, the player can walk in parks, and they get gates and paths. A park with buildings all round it
    /// becomes a yard.
    #[export]
    #[var(set)]
    open_parks: Setting<bool>,
    /// If true, the player can walk on the yards between the houses.
    #[export]
    #[var(set)]
    open_yards: Setting<bool>,
    /// About how many cells lie between two town centres of an endless city, from 32 to 4096. Each centre has its own
    /// downtown. The `min_count` and `max_count` of a type apply to each centre.
    #[export(range = (32.0, 1024.0, 1.0, or_greater))]
    #[var(set)]
    center_spacing: Setting<i64>,

    /// The share of streets that have sidewalks, from 0 to 1.
    #[export_group(name = "Props")]
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    sidewalk_density: Setting<f32>,
    /// How many junctions have crosswalks, from 0 to 1. At 0.5, all junctions on main streets have them. At 1, every
    /// junction has them.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    crosswalk_density: Setting<f32>,
    /// How many junctions have traffic lights, from 0 to 1. At 0.5, all junctions on main streets have them. At 1,
    /// every junction has them.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    traffic_light_density: Setting<f32>,
    /// The number of street lights for each cell of street, from 0 to 1. At 0.25, every fourth cell has one, first on
    /// one side and then on the other.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    street_light_density: Setting<f32>,
    /// The chance that a street cell beside a park gets a bench, from 0 to 1. Main streets get benches too, with a
    /// third of this chance.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    bench_density: Setting<f32>,
    /// The chance that a cell of a yard or park gets a tree, from 0 to 1. It is multiplied by the `greenery` of the
    /// district.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    tree_density: Setting<f32>,
    /// The chance that a cell of a straight street gets a manhole, from 0 to 1.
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
    set_open_yards(open_yards: bool),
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
            open_yards: Setting::new(false),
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
    pub fn to_settings(&self) -> Result<TownSettings> {
        Ok(TownSettings {
            types: CityBuildingType::read_list("types", &self.types.get())?,
            districts: CityDistrict::read_list("districts", &self.districts.get())?,
            density: self.density.get(),
            height_falloff: self.height_falloff.get(),
            uniform_clusters: self.uniform_clusters.get(),
            fill_inner_cells: self.fill_inner_cells.get(),
            open_parks: self.open_parks.get(),
            open_yards: self.open_yards.get(),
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
