//! One kind of building.

use crate::runtime::convert::{narrow, size_vector, strings};
use crate::runtime::entries::{DefaultEntry, Entry, label};
use crate::runtime::setting::Setting;
use city_generator_core::generate::town::BuildingType;
use city_generator_core::{Result, Size};
use godot::prelude::*;

/// One kind of building, such as a house or a school.
///
/// Add it to `CityBuildingSettings.types`. A theme finds the art for it by its name. Every weight must be a finite
/// number, 0 or more.
#[derive(GodotClass)]
#[class(tool, base = Resource)]
pub struct CityBuildingType {
    /// The name by which layouts and themes know this type. Each type needs a different name.
    #[export]
    // `Resource` has `get_name()` and `set_name()` already, for `resource_name`.
    #[var(get = get_type_name, set = set_type_name)]
    name: Setting<StringName>,
    /// How often it is chosen among the types of a district. A type with twice the weight is chosen twice as often.
    /// At 0, you get only `min_count` of them.
    #[export(range = (0.0, 20.0, 0.01, or_greater))]
    #[var(set)]
    weight: Setting<f32>,

    /// The smallest area that it covers, from 1 to 32 cells each way. x is the length along the street, and y is the
    /// depth.
    #[export_group(name = "Shape")]
    #[export]
    #[var(set)]
    min_size: Setting<Vector2i>,
    /// The largest area that it covers, up to 32 cells each way. In a maze, a building can be larger if no type has
    /// the right size for its place.
    #[export]
    #[var(set)]
    max_size: Setting<Vector2i>,
    /// How common each number of floors is, starting with one floor. For example, `[0, 3, 1]` gives two floors three
    /// times as often as three floors. The list can have 240 entries. `CityBuildingSettings.height_falloff` also
    /// changes the heights.
    #[export]
    #[var(set)]
    floor_weights: Setting<PackedFloat32Array>,
    /// How common each roof is, starting with roof 0. The list can have 240 entries. The theme decides what each roof
    /// looks like.
    #[export]
    #[var(set)]
    roof_weights: Setting<PackedFloat32Array>,
    /// How common it is to have no roof, compared with `roof_weights`. Such a building has the `roof` -1.
    #[export(range = (0.0, 20.0, 0.01, or_greater))]
    #[var(set)]
    no_roof_weight: Setting<f32>,

    /// The names of the districts in which it can stand. If the list is empty, it can stand in every district that is
    /// not a park.
    #[export_group(name = "Placement")]
    #[export]
    #[var(set)]
    districts: Setting<PackedStringArray>,
    /// Which streets it prefers, from -1 (side streets only) to 1 (main streets only). Its weight is multiplied by
    /// `1 + main_street_bias` on main streets and by `1 - main_street_bias` on the others.
    #[export(range = (-1.0, 1.0, 0.01))]
    #[var(set)]
    main_street_bias: Setting<f32>,
    /// The smallest number of these buildings in the city. They are placed before all others, and the first stands at
    /// the centre. If there is no room for all of them, you get fewer, and a warning tells you why.
    #[export(range = (0.0, 20.0, 1.0, or_greater))]
    #[var(set)]
    min_count: Setting<i64>,
    /// The largest number of these buildings in the city, or -1 for no limit. In an endless city, the limit applies
    /// to each town centre.
    #[export(range = (-1.0, 20.0, 1.0, or_greater))]
    #[var(set)]
    max_count: Setting<i64>,
    /// The names of the types that must not touch it, not even at a corner. Add its own name to keep a gap between
    /// buildings of this type.
    #[export]
    #[var(set)]
    avoided_types: Setting<PackedStringArray>,
    /// The directions in which its door can face: north 1, east 2, south 4 and west 8, added together. For 2D art that
    /// is drawn from the front, allow only south.
    #[export(flags = (North = 1, East = 2, South = 4, West = 8))]
    #[var(set)]
    facings: Setting<i64>,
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
    set_facings(facings: i64),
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
            facings: Setting::new(kind.facings.into()),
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
            facings: narrow("facings", self.facings.get(), 1..=15)? as u8,
            max_count: self.max_count.get(),
            avoided_types: strings(&self.avoided_types.get()),
        })
    }
}
