//! One kind of landmark.

use crate::runtime::convert::{choice, color_bytes, narrow, point};
use crate::runtime::entries::{Entry, label};
use crate::runtime::setting::Setting;
use city_generator_core::generate::landmarks::{LANDMARK_COUNTS, LandmarkPlacement, LandmarkType};
use city_generator_core::generate::terrain::settings::check_glyph;
use city_generator_core::{Result, Size};
use godot::prelude::*;

/// A place of your own that every map gets, such as a castle, a stadium or a petrol station.
///
/// Add it to the `landmarks` of any generator. The streets make room for it, and a street or path leads to its front.
/// Its cells are `CELL_BLOCK`.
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
    /// How many of these every map gets, or in an endless world every town. One generator can place up to 1024
    /// landmarks in all.
    #[export(range = (0.0, 16.0, 1.0, or_greater))]
    #[var(set)]
    #[init(val = Setting::new(1))]
    count: Setting<i64>,
    /// Where it stands. Use one of the `PLACEMENT_*` constants.
    #[export(enum = (Center, Outskirts, Anywhere, Shore, Fixed))]
    #[var(set)]
    #[init(val = Setting::new(CityLandmarkType::PLACEMENT_ANYWHERE))]
    placement: Setting<i64>,
    /// The cell of its top left corner. Only `PLACEMENT_FIXED` uses it.
    #[export]
    #[var(set)]
    cell: Setting<Vector2i>,
    /// The fewest cells between it and any other landmark of the same list and town.
    #[export(range = (0.0, 64.0, 1.0, or_greater, suffix = "cells"))]
    #[var(set)]
    spacing: Setting<i64>,
    /// If true, its front can face any way. If false, it faces south.
    #[export]
    #[var(set)]
    rotates: Setting<bool>,
    /// If true, the player can walk and drive into it.
    #[export]
    #[var(set)]
    passable: Setting<bool>,

    base: Base<Resource>,
}

notifying_setters!(CityLandmarkType {
    set_glyph(glyph: GString),
    set_color(color: Color),
    set_size(size: Vector2i),
    set_count(count: i64),
    set_placement(placement: i64),
    set_cell(cell: Vector2i),
    set_spacing(spacing: i64),
    set_rotates(rotates: bool),
    set_passable(passable: bool),
} also {
    /// As near to the centre of the town as there is room.
    #[constant]
    const PLACEMENT_CENTER: i64 = 0;
    /// At the edge of the town. In an old town, that is at the wall.
    #[constant]
    const PLACEMENT_OUTSKIRTS: i64 = 1;
    /// The seed decides.
    #[constant]
    const PLACEMENT_ANYWHERE: i64 = 2;
    /// Beside water.
    #[constant]
    const PLACEMENT_SHORE: i64 = 3;
    /// At `cell`.
    #[constant]
    const PLACEMENT_FIXED: i64 = 4;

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
        let placements = [
            ("PLACEMENT_CENTER", LandmarkPlacement::Centre),
            ("PLACEMENT_OUTSKIRTS", LandmarkPlacement::Outskirts),
            ("PLACEMENT_ANYWHERE", LandmarkPlacement::Anywhere),
            ("PLACEMENT_SHORE", LandmarkPlacement::Shore),
            ("PLACEMENT_FIXED", LandmarkPlacement::Fixed(point(self.cell.get()))),
        ];
        Ok(LandmarkType {
            placement: choice("placement", self.placement.get(), &placements)?,
            spacing: narrow("spacing", self.spacing.get(), 0..=4096)?,
            rotates: self.rotates.get(),
            passable: self.passable.get(),
            name: self.name.get().to_string(),
            glyph: check_glyph(&self.glyph.get().to_string())?,
            color: color_bytes(self.color.get()),
            size: Size::new(self.size.get().x, self.size.get().y),
            count: narrow("count", self.count.get(), LANDMARK_COUNTS)?,
        })
    }
}
