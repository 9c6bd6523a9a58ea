//! The settings for mazes.

mod feature_type;

use crate::runtime::convert;
use crate::runtime::entries::{DefaultEntry, Entries, EntriesSetting, Entry, watched};
use crate::runtime::setting::Setting;
use city_generator_core::Result;
use city_generator_core::generate::maze::MazeSettings;
use feature_type::CityFeatureType;
use godot::prelude::*;

/// Makes a city that looks open but plays as a maze.
///
/// Assign it to `CityGenerator.maze`. The default settings give a good maze. The generator closes streets until only
/// one way is left between any two places. Use `CityLayout.get_maze_start()`, `get_maze_goal()` and
/// `get_maze_route()` to place the player and the goal. An endless city cannot be a maze.
#[derive(GodotClass)]
#[class(tool, base = Resource)]
pub struct CityMazeSettings {
    /// The share of the closed streets that are opened again, from 0 to 1. At 0, a city with single roads has exactly
    /// one way between any two places. At 1, the only closed streets are those that would end inside a feature, such
    /// as a lake.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    loop_ratio: Setting<f32>,
    /// The share of the blocks that become a feature, such as a forest or a lake, from 0 to 1. See `feature_types`.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    feature_ratio: Setting<f32>,
    /// The share of the closed streets that are removed, from 0 to 1. A removed street becomes a blocked alley, or
    /// buildings cover it. The other closed streets get a barricade. The backbone and the streets beside terrain are
    /// never removed, and do not count.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    removal_ratio: Setting<f32>,
    /// Up to 64 kinds of feature that can replace blocks. The default list has a forest, a lake and a mountain.
    #[export]
    #[var(get, set)]
    feature_types: EntriesSetting<CityFeatureType>,
    /// The names of the barricades. The list needs 1 to 64 names. All are equally common, so list a name twice to get
    /// more of it.
    #[export]
    #[var(set)]
    barricade_kinds: Setting<PackedStringArray>,
    /// If true, a sewer runs under the streets. Get it with `CityLayout.get_sewer()`.
    #[export]
    #[var(set)]
    sewer_enabled: Setting<bool>,
    base: Base<Resource>,
}

#[godot_api]
impl IResource for CityMazeSettings {
    fn init(base: Base<Resource>) -> Self {
        let defaults = MazeSettings::default();
        Self {
            loop_ratio: Setting::new(defaults.loop_ratio),
            feature_ratio: Setting::new(defaults.feature_ratio),
            removal_ratio: Setting::new(defaults.removal_ratio),
            feature_types: EntriesSetting::new(CityFeatureType::list(&defaults.feature_types)),
            barricade_kinds: Setting::new(defaults.barricade_names.iter().map(GString::from).collect()),
            sewer_enabled: Setting::new(defaults.sewer),
            base,
        }
    }

    fn on_property_get_revert(&self, property: StringName) -> Option<Variant> {
        (property == "feature_types")
            .then(|| CityFeatureType::list(&MazeSettings::default().feature_types).to_variant())
    }
}

notifying_setters!(CityMazeSettings {
    set_loop_ratio(loop_ratio: f32),
    set_feature_ratio(feature_ratio: f32),
    set_removal_ratio(removal_ratio: f32),
    set_barricade_kinds(barricade_kinds: PackedStringArray),
    set_sewer_enabled(sewer_enabled: bool),
} watch {
    set_feature_types(feature_types: Entries<CityFeatureType>),
} also {
    #[func]
    fn get_feature_types(&self) -> Entries<CityFeatureType> {
        watched(&self.base(), &self.feature_types)
    }
});

impl CityMazeSettings {
    pub fn to_settings(&self) -> Result<MazeSettings> {
        Ok(MazeSettings {
            loop_ratio: self.loop_ratio.get(),
            feature_ratio: self.feature_ratio.get(),
            removal_ratio: self.removal_ratio.get(),
            feature_types: CityFeatureType::read_list("feature_types", &self.feature_types.get())?,
            barricade_names: convert::strings(&self.barricade_kinds.get()),
            sewer: self.sewer_enabled.get(),
        })
    }
}
