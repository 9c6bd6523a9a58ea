//! One kind of landmark.

use crate::runtime::convert::{color_bytes, narrow};
use crate::runtime::entries::{Entry, label};
use crate::runtime::setting::Setting;
use city_generator_core::generate::terrain::LandmarkType;
use city_generator_core::generate::terrain::settings::{LANDMARK_COUNTS, check_glyph};
use city_generator_core::{Result, Size};
use godot::prelude::*;

/// A building or other solid rectangle on a terrain map, such as a shop.
///
/// Add it to `CityTerrainGenerator.landmarks`. Its cells are `CELL_BLOCK`. If the map has paths, one of them leads to
/// the middle of its south side.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct CityLandmarkType {
    /// The name by which a `CityTheme` finds its art. It is also the `name` in `CityLayout.get_landmarks()`.
    #[export]
    // `Resource` has `get_name()` and `set_name()` already, for `resource_name`.
    #[var(get = get_landmark_name, set = set_landmark_name)]
    name: Setting<StringName>,
    /// The character that shows it in `CityLayout.to_text()`. It must be exactly one character, of any language.
    #[export]
    #[var(set)]
    #[init(val = Setting::new("L".into()))]
    glyph: Setting<GString>,
    /// Its colour in `CityLayout.create_image()`. A map also uses this colour if the theme has no art for it.
    #[export]
    #[var(set)]
    #[init(val = Setting::new(Color::from_rgba8(224, 82, 82, 255)))]
    color: Setting<Color>,
    /// Its width and height in cells. Both must be at least 1.
    #[export]
    #[var(set)]
    #[init(val = Setting::new(Vector2i::new(2, 2)))]
    size: Setting<Vector2i>,
    /// How many of these every map gets. One generator can place up to 1024 landmarks in all.
    #[export(range = (0.0, 16.0, 1.0, or_greater))]
    #[var(set)]
    #[init(val = Setting::new(1))]
    count: Setting<i64>,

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
        self.name.get()
    }

    #[func]
    fn set_landmark_name(&self, value: StringName) {
        label(&self.base(), &value);
        self.name.set(value);
    }
});

impl Entry for CityLandmarkType {
    type Settings = LandmarkType;

    fn read(&self) -> Result<LandmarkType> {
        Ok(LandmarkType {
            name: self.name.get().to_string(),
            glyph: check_glyph(&self.glyph.get().to_string())?,
            color: color_bytes(self.color.get()),
            size: Size::new(self.size.get().x, self.size.get().y),
            count: narrow("count", self.count.get(), LANDMARK_COUNTS)?,
        })
    }
}
