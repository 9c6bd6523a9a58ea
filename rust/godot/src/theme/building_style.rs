//! The art for one look of building.

use super::piece::{Pieces, PiecesSetting, fingerprint};
use crate::runtime::setting::Setting;
use godot::prelude::*;

/// One look for buildings in a `CityTheme`. It has floors, doors, roofs and colours that belong together, or one
/// scene.
///
/// Each building picks one of the styles that suit it. The map then stacks a ground floor, the upper floors and a
/// roof. The `fit` of each piece says how it covers the building.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct CityBuildingStyle {
    /// The names of the building types that use this style. If the list is empty, the style is for all types that
    /// have no style of their own.
    #[export]
    #[var(set)]
    pub types: Setting<PackedStringArray>,
    /// The size in cells of the buildings that this style is made for, or (0, 0) for any size. A building with
    /// exactly this size prefers this style.
    #[export]
    #[var(set)]
    pub footprint: Setting<Vector2i>,
    /// How often it is chosen among the styles that suit a building. At 0 it is never used.
    #[export(range = (0.0, 10.0, 0.01, or_greater))]
    #[var(set)]
    #[init(val = Setting::new(1.0))]
    pub weight: Setting<f32>,
    /// A scene that shows the whole building. It is placed in the middle of the building's cells, and in 3D its +Z
    /// side faces the street. Each instance has the metadata `building_index`, which you can pass to
    /// `CityLayout.get_building()`.
    #[export]
    #[var(set)]
    pub scene: Setting<Option<Gd<PackedScene>>>,

    /// The pieces for the lowest floor. A building prefers a piece whose `facing` is the side of its door.
    #[export_group(name = "Parts")]
    #[export]
    #[var(set)]
    pub ground_floors: PiecesSetting,
    /// The pieces for the door. If one of them faces the right way, it is added on the cell of the door.
    #[export]
    #[var(set)]
    pub doors: PiecesSetting,
    /// The pieces for each floor above the ground floor.
    #[export]
    #[var(set)]
    pub upper_floors: PiecesSetting,
    /// The pieces for the roof. The first name in this list is roof 0, the next different name is roof 1, and so on.
    /// After the last name, the count starts again with the first. Pieces named `none` cover a building that has no
    /// roof (roof -1).
    #[export]
    #[var(set)]
    pub roofs: PiecesSetting,
    /// The height of the ground floor, in pixels or metres. With 0, the height is measured from the art. On square 2D
    /// cells, 0 draws the building flat.
    #[export(range = (0.0, 256.0, 0.001, or_greater, hide_slider))]
    #[var(set)]
    pub ground_floor_height: Setting<f32>,
    /// The height of each upper floor. It works like `ground_floor_height`.
    #[export(range = (0.0, 256.0, 0.001, or_greater, hide_slider))]
    #[var(set)]
    pub floor_height: Setting<f32>,

    /// Each building picks one of these colours for its floors.
    #[export_group(name = "Colors")]
    #[export]
    #[var(set)]
    pub tints: Setting<PackedColorArray>,
    /// Each building picks one of these colours for its roof.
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
