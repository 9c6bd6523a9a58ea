//! One kind of district.

use crate::runtime::convert::choice;
use crate::runtime::entries::{DefaultEntry, Entry, label};
use crate::runtime::setting::Setting;
use city_generator_core::Result;
use city_generator_core::town::{District, Placement};
use godot::prelude::*;

/// An area of whole blocks with a character of its own, as an entry of `CityBuildingSettings.districts`.
///
/// What is built there is decided by the types: each lists the districts that it may stand in.
#[derive(GodotClass)]
#[class(tool, base = Resource)]
pub struct CityDistrict {
    /// The `district` of its cells and buildings in a layout. No two districts may share a name.
    #[export]
    // `Resource` has `get_name()` and `set_name()` already, for `resource_name`.
    #[var(get = get_district_name, set = set_district_name)]
    name: Setting<StringName>,
    /// Its share of the block cells, relative to the other districts' weights.
    #[export(range = (0.0, 20.0, 0.01, or_greater))]
    #[var(set)]
    weight: Setting<f32>,
    /// `PLACEMENT_CENTER`, `PLACEMENT_OUTSKIRTS` or `PLACEMENT_ANYWHERE`.
    #[export(enum = (Center, Outskirts, Anywhere))]
    #[var(set)]
    placement: Setting<i64>,
    /// About how many cells across one area of it is, 4 to 4096. For a central district, the length of the
    /// waves in its outline.
    #[export(range = (4.0, 128.0, 1.0, or_greater))]
    #[var(set)]
    patch_size: Setting<i64>,
    /// Multiplies `CityBuildingSettings.density` here, 0 to 1.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    density: Setting<f32>,
    /// Multiplies `CityBuildingSettings.tree_density` here, 0 to 1.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    greenery: Setting<f32>,
    /// Whether its ground is park. Only the types that name a park are built in it.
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
    /// Round the centre. Several such districts form rings, the first in the list innermost.
    #[constant]
    const PLACEMENT_CENTER: i64 = Placement::Centre as i64;
    /// In patches, far from the centre.
    #[constant]
    const PLACEMENT_OUTSKIRTS: i64 = Placement::Outskirts as i64;
    /// In patches, wherever the others leave room.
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
