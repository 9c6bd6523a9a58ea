//! One kind of building.

use crate::runtime::convert::size_vector;
use crate::runtime::convert::strings;
use crate::runtime::entries::{DefaultEntry, Entry, label};
use crate::runtime::setting::Setting;
use city_generator_core::town::BuildingType;
use city_generator_core::{Result, Size};
use godot::prelude::*;

/// One kind of building, as an entry of `CityBuildingSettings.types`.
///
/// Weights are relative, and must be finite and 0 or more. A theme draws the type by its name.
#[derive(GodotClass)]
#[class(tool, base = Resource)]
pub struct CityBuildingType {
    /// The `type` of its buildings in a layout. No two types may share a name.
    #[export]
    // `Resource` has `get_name()` and `set_name()` already, for `resource_name`.
    #[var(get = get_type_name, set = set_type_name)]
    name: Setting<StringName>,
    /// How often it is chosen, among the types that may stand in a district. At 0 only `min_count` are built.
    #[export(range = (0.0, 20.0, 0.01, or_greater))]
    #[var(set)]
    weight: Setting<f32>,

    /// The smallest footprint, 1 to 32 cells each way. x runs along the street and y away from it.
    #[export_group(name = "Shape")]
    #[export]
    #[var(set)]
    min_size: Setting<Vector2i>,
    /// The largest footprint, up to 32 cells each way. In a maze, a lot that suits no type may exceed it.
    #[export]
    #[var(set)]
    max_size: Setting<Vector2i>,
    /// The weights of one floor, two floors and so on, up to 240. `[0, 3, 1]` gives two floors three times
    /// as often as three. `CityBuildingSettings.height_falloff` shifts them.
    #[export]
    #[var(set)]
    floor_weights: Setting<PackedFloat32Array>,
    /// The weights of roof 0, roof 1 and so on, up to 240. The theme decides what each looks like.
    #[export]
    #[var(set)]
    roof_weights: Setting<PackedFloat32Array>,
    /// The weight of having no roof, which a layout gives as roof -1.
    #[export(range = (0.0, 20.0, 0.01, or_greater))]
    #[var(set)]
    no_roof_weight: Setting<f32>,

    /// The names of the districts it may stand in. Empty means all but parks.
    #[export_group(name = "Placement")]
    #[export]
    #[var(set)]
    districts: Setting<PackedStringArray>,
    /// From -1 for side streets only to 1 for main streets only. Its weight is multiplied by
    /// `1 + main_street_bias` on main streets and by `1 - main_street_bias` elsewhere.
    #[export(range = (-1.0, 1.0, 0.01))]
    #[var(set)]
    main_street_bias: Setting<f32>,
    /// How many are placed before any other building, the first of them at the centre. If there is no
    /// room for all, the city is made with fewer, and a warning gives the cause.
    #[export(range = (0.0, 20.0, 1.0, or_greater))]
    #[var(set)]
    min_count: Setting<i64>,
    /// The most that a city, or each centre of an endless one, may have. -1 is no limit.
    #[export(range = (-1.0, 20.0, 1.0, or_greater))]
    #[var(set)]
    max_count: Setting<i64>,
    /// The names of the types that may not touch it, even at a corner. With its own name it stands detached.
    #[export]
    #[var(set)]
    avoided_types: Setting<PackedStringArray>,
    base: Base<Resource>,
}

notifying_setters!(CityBuildingType {
    set_weight(weight: f32),
    set_min_size(min_size: Vector2i),
    set_max_size(max_size: Vector2i),
    set_floor_weights(floor_weights: PackedFloat32Array),
    set_roof_weights(roof_weights: PackedFloat32Array),
    set_no_roof_weight(no_roof_weight: f32),
    set_districts(districts: PackedStringArray),
    set_main_street_bias(main_street_bias: f32),
    set_min_count(min_count: i64),
    set_max_count(max_count: i64),
    set_avoided_types(avoided_types: PackedStringArray),
} also {
    #[func]
    fn get_type_name(&self) -> StringName {
        self.name.get()
    }

    #[func]
    fn set_type_name(&self, value: StringName) {
        self.name.set(value.clone());
        label(&self.base(), &value);
    }
});

#[godot_api]
impl IResource for CityBuildingType {
    fn init(base: Base<Resource>) -> Self {
        Self::new(&BuildingType::default(), base)
    }
}

impl CityBuildingType {
    fn new(kind: &BuildingType, base: Base<Resource>) -> Self {
        let names = |names: &[String]| names.iter().map(GString::from).collect();
        Self {
            name: Setting::new(StringName::from(&kind.name)),
            weight: Setting::new(kind.weight),
            min_size: Setting::new(size_vector(kind.min_size)),
            max_size: Setting::new(size_vector(kind.max_size)),
            floor_weights: Setting::new(kind.floor_weights.as_slice().into()),
            roof_weights: Setting::new(kind.roof_weights.as_slice().into()),
            no_roof_weight: Setting::new(kind.no_roof_weight),
            districts: Setting::new(names(&kind.districts)),
            main_street_bias: Setting::new(kind.main_street_bias),
            min_count: Setting::new(kind.min_count),
            max_count: Setting::new(kind.max_count),
            avoided_types: Setting::new(names(&kind.avoided_types)),
            base,
        }
    }
}

impl DefaultEntry for CityBuildingType {
    fn create(kind: &BuildingType) -> Gd<Self> {
        let mut entry = Gd::from_init_fn(|base| Self::new(kind, base));
        entry.set_name(&kind.name);
        entry
    }
}

impl Entry for CityBuildingType {
    type Settings = BuildingType;

    fn read(&self) -> Result<BuildingType> {
        Ok(BuildingType {
            name: self.name.get().to_string(),
            weight: self.weight.get(),
            main_street_bias: self.main_street_bias.get(),
            min_size: Size::new(self.min_size.get().x, self.min_size.get().y),
            max_size: Size::new(self.max_size.get().x, self.max_size.get().y),
            floor_weights: self.floor_weights.get().to_vec(),
            roof_weights: self.roof_weights.get().to_vec(),
            no_roof_weight: self.no_roof_weight.get(),
            districts: strings(&self.districts.get()),
            min_count: self.min_count.get(),
            max_count: self.max_count.get(),
            avoided_types: strings(&self.avoided_types.get()),
        })
    }
}
