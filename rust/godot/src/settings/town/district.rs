//! One kind of district.

use crate::runtime::convert::choice;
use crate::runtime::entries::{DefaultEntry, Entry, label};
use crate::runtime::setting::Setting;
use city_generator_core::Result;
use city_generator_core::generate::town::{District, Placement};
use godot::prelude::*;

/// A part of town, such as downtown or a park. It is made of whole blocks.
///
/// Add it to `CityBuildingSettings.districts`. To choose what is built there, add its name to the `districts` of each
/// `CityBuildingType` that you want.
#[derive(GodotClass)]
#[class(tool, base = Resource)]
pub struct CityDistrict {
    /// The name by which layouts, building types and themes know this district. Each district needs a different name.
    #[export]
    // `Resource` has `get_name()` and `set_name()` already, for `resource_name`.
    #[var(get = get_district_name, set = set_district_name)]
    name: Setting<StringName>,
    /// How much of the town it covers. A district with twice the weight covers twice as many cells.
    #[export(range = (0.0, 20.0, 0.01, or_greater))]
    #[var(set)]
    weight: Setting<f32>,
    /// Where in the town it lies: `PLACEMENT_CENTER`, `PLACEMENT_OUTSKIRTS` or `PLACEMENT_ANYWHERE`.
    #[export(enum = (Center, Outskirts, Anywhere))]
    #[var(set)]
    placement: Setting<i64>,
    /// About how many cells wide one area of this district is, from 4 to 4096. With `PLACEMENT_CENTER`, it is the
    /// length of the waves in the district's edge.
    #[export(range = (4.0, 128.0, 1.0, or_greater))]
    #[var(set)]
    patch_size: Setting<i64>,
    /// How full of buildings this district is, from 0 to 1. It multiplies `CityBuildingSettings.density`.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    density: Setting<f32>,
    /// How full of trees this district is, from 0 to 1. It multiplies `CityBuildingSettings.tree_density`.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    greenery: Setting<f32>,
    /// If true, the district is a park. A building type stands there only if its `districts` names this one.
    #[export]
    #[var(set)]
    park: Setting<bool>,
    base: Base<Resource>,
}

notifying_setters!(CityDistrict {
    set_weight(weight: f32),
    set_placement(placement: i64),
    set_patch_size(patch_size: i64),
    set_density(density: f32),
    set_greenery(greenery: f32),
    set_park(park: bool),
} also {
    /// The district lies round the centre. Several such districts form rings, and the first in the list is the inner
    /// ring.
    #[constant]
    const PLACEMENT_CENTER: i64 = Placement::Centre as i64;
    /// The district lies in several areas far from the centre.
    #[constant]
    const PLACEMENT_OUTSKIRTS: i64 = Placement::Outskirts as i64;
    /// The district lies in several areas, wherever the other districts leave room.
    #[constant]
    const PLACEMENT_ANYWHERE: i64 = Placement::Anywhere as i64;

    #[func]
    fn get_district_name(&self) -> StringName {
        self.name.get()
    }

    #[func]
    fn set_district_name(&self, value: StringName) {
        self.name.set(value.clone());
        label(&self.base(), &value);
    }
});

#[godot_api]
impl IResource for CityDistrict {
    fn init(base: Base<Resource>) -> Self {
        Self::new(&District::default(), base)
    }
}

impl CityDistrict {
    fn new(district: &District, base: Base<Resource>) -> Self {
        Self {
            name: Setting::new(StringName::from(&district.name)),
            weight: Setting::new(district.weight),
            placement: Setting::new(district.placement as i64),
            patch_size: Setting::new(district.patch_size),
            density: Setting::new(district.density),
            greenery: Setting::new(district.greenery),
            park: Setting::new(district.park),
            base,
        }
    }
}

impl DefaultEntry for CityDistrict {
    fn create(district: &District) -> Gd<Self> {
        let mut entry = Gd::from_init_fn(|base| Self::new(district, base));
        entry.set_name(&district.name);
        entry
    }
}

impl Entry for CityDistrict {
    type Settings = District;

    fn read(&self) -> Result<District> {
        let placements = [
            ("PLACEMENT_CENTER", Placement::Centre),
            ("PLACEMENT_OUTSKIRTS", Placement::Outskirts),
            ("PLACEMENT_ANYWHERE", Placement::Anywhere),
        ];
        Ok(District {
            name: self.name.get().to_string(),
            weight: self.weight.get(),
            placement: choice("placement", self.placement.get(), &placements)?,
            patch_size: self.patch_size.get(),
            density: self.density.get(),
            greenery: self.greenery.get(),
            park: self.park.get(),
        })
    }
}
