//! The art for one look of building.

use super::piece::{Pieces, PiecesSetting, fingerprint};
use crate::runtime::setting::Setting;
use godot::prelude::*;

/// One look of building in a `CityTheme`: floors that match, doors, roofs and colours, or one scene.
///
/// Each building gets one style among those that suit it. Its ground floor, upper floors and roof are
/// stacked over its footprint as the pieces' `fit` says.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct CityBuildingStyle {
    /// The names of the building types that it draws. Empty means every type without a style of its own.
    #[export]
    #[var(set)]
    pub types: Setting<PackedStringArray>,
    /// The one footprint that it suits, for which it is preferred, or (0, 0) for any.
    #[export]
    #[var(set)]
    pub footprint: Setting<Vector2i>,
    /// How often it is chosen among the styles that suit a building. 0 turns it off.
    #[export(range = (0.0, 10.0, 0.01, or_greater))]
    #[var(set)]
    #[init(val = Setting::new(1.0))]
    pub weight: Setting<f32>,
    /// Stands in for the whole building, in the middle of its footprint. In 3D its +Z side is turned to
    /// the street. Each instance has the metadata `building_index`, for `CityLayout.get_building()`.
    #[export]
    #[var(set)]
    pub scene: Setting<Option<Gd<PackedScene>>>,

    /// The foundation. A piece's `facing` is matched with the side of the building's door.
    #[export_group(name = "Parts")]
    #[export]
    #[var(set)]
    pub ground_floors: PiecesSetting,
    /// Added on the door's cell, if one faces the right way.
    #[export]
    #[var(set)]
    pub doors: PiecesSetting,
    /// Repeated for each floor above the first.
    #[export]
    #[var(set)]
    pub upper_floors: PiecesSetting,
    /// The pieces' names, in order of first appearance, are roof 0, 1, 2 and so on, round and round.
    /// Pieces named `none` close a building whose roof is -1.
    #[export]
    #[var(set)]
    pub roofs: PiecesSetting,
    /// How far above the bottom of the ground floor the next part begins, in pixels or metres. 0
    /// measures the art; on square 2D cells it leaves the building flat.
    #[export(range = (0.0, 256.0, 0.001, or_greater, hide_slider))]
    #[var(set)]
    pub ground_floor_height: Setting<f32>,
    /// The same for each upper floor.
    #[export(range = (0.0, 256.0, 0.001, or_greater, hide_slider))]
    #[var(set)]
    pub floor_height: Setting<f32>,

    /// Each building takes one of these for its floors.
    #[export_group(name = "Colors")]
    #[export]
    #[var(set)]
    pub tints: Setting<PackedColorArray>,
    /// Each building takes one of these for its roof.
    #[export]
    #[var(set)]
    pub roof_tints: Setting<PackedColorArray>,

    base: Base<Resource>,
}

notifying_setters!(CityBuildingStyle {
    set_types(types: PackedStringArray),
    set_footprint(footprint: Vector2i),
    set_weight(weight: f32),
    set_ground_floor_height(ground_floor_height: f32),
    set_floor_height(floor_height: f32),
    set_tints(tints: PackedColorArray),
    set_roof_tints(roof_tints: PackedColorArray),
} watch {
    set_scene(scene: Option<Gd<PackedScene>>),
    set_ground_floors(ground_floors: Pieces),
    set_doors(doors: Pieces),
    set_upper_floors(upper_floors: Pieces),
    set_roofs(roofs: Pieces),
});

impl CityBuildingStyle {
    pub fn fingerprint(&self) -> VarArray {
        let [ground_floors, doors, upper_floors, roofs] =
            [&self.ground_floors, &self.doors, &self.upper_floors, &self.roofs].map(fingerprint);
        VarArray::from(vslice![
            self.types.get(),
            self.footprint.get(),
            self.weight.get(),
            self.scene.get(),
            ground_floors,
            doors,
            upper_floors,
            roofs,
            self.ground_floor_height.get(),
            self.floor_height.get(),
            self.tints.get(),
            self.roof_tints.get(),
        ])
    }
}
