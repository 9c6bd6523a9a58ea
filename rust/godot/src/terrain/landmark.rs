//! One kind of landmark.

use crate::convert::{color_bytes, narrow};
use crate::entries::{Entry, label};
use city_generator_core::terrain::LandmarkType;
use city_generator_core::terrain::settings::{LANDMARK_COUNTS, check_glyph};
use city_generator_core::{Result, Size};
use godot::prelude::*;

/// A building or other solid rectangle that a `CityTerrainGenerator` places, such as a shop.
///
/// Its cells are `CELL_BLOCK`. If the map has paths, one leads to the middle of its south side.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct CityLandmarkType {
    /// What a `CityTheme` finds its art by, and its `name` in `CityLayout.get_landmarks()`.
    #[export]
    // `Resource` has `get_name()` and `set_name()` already, for `resource_name`.
    #[var(get = get_landmark_name, set = set_landmark_name)]
    name: StringName,
    /// Its character in `CityLayout.to_text()`: exactly one, from any script.
    #[export]
    #[var(set)]
    #[init(val = "L".into())]
    glyph: GString,
    /// Its colour in `CityLayout.create_image()`, and on a map whose theme has no art for it.
    #[export]
    #[var(set)]
    #[init(val = Color::from_rgba8(224, 82, 82, 255))]
    color: Color,
    /// Its width and height in cells, at least 1 each.
    #[export]
    #[var(set)]
    #[init(val = Vector2i::new(2, 2))]
    size: Vector2i,
    /// How many every map gets. A generator's landmarks may number 1024 in all.
    #[export(range = (0.0, 16.0, 1.0, or_greater))]
    #[var(set)]
    #[init(val = 1)]
    count: i64,

    base: Base<Resource>,
}

notifying_setters!(CityLandmarkType {
    set_glyph(glyph: GString),
    set_color(color: Color),
    set_size(size: Vector2i),
    set_count(count: i64),
} also {
    #[func]
    fn get_landmark_name(&self) -> StringName {
        self.name.clone()
    }

    #[func]
    fn set_landmark_name(&mut self, value: StringName) {
        label(&mut self.base_mut(), &value);
        self.name = value;
    }
});

impl Entry for CityLandmarkType {
    type Settings = LandmarkType;

    fn read(&self) -> Result<LandmarkType> {
        Ok(LandmarkType {
            name: self.name.to_string(),
            glyph: check_glyph(&self.glyph.to_string())?,
            color: color_bytes(self.color),
            size: Size::new(self.size.x, self.size.y),
            count: narrow("count", self.count, LANDMARK_COUNTS)?,
        })
    }
}
