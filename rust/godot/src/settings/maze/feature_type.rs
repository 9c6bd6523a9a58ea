//! One kind of maze feature.

use crate::runtime::convert;
use crate::runtime::entries::{DefaultEntry, Entry, label};
use crate::runtime::setting::Setting;
use city_generator_core::Result;
use city_generator_core::error::check_range;
use city_generator_core::generate::maze::FeatureType;
use city_generator_core::generate::terrain::settings::check_glyph;
use city_generator_core::layout::CrossingKind;
use godot::prelude::*;

const CROSSINGS: [CrossingKind; 4] =
    [CrossingKind::Bridge, CrossingKind::Path, CrossingKind::Tunnel, CrossingKind::Ferry];

const fn flag(kind: CrossingKind) -> i64 {
    1 << kind as i64
}

/// An obstacle that replaces some blocks of a maze city, such as a lake or a crater.
///
/// Add it to `CityMazeSettings.feature_types`. Its cells are terrain that the player cannot walk on.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct CityFeatureType {
    /// The name of its terrain. A theme finds the art by this name. If the city's `terrain` has a type with the same
    /// name, the feature uses that type.
    #[export]
    #[var(get = get_feature_name, set = set_feature_name)]
    #[init(val = Setting::new("feature".into()))]
    name: Setting<StringName>,
    /// How common it is. A type with twice the weight appears twice as often.
    #[export(range = (0.0, 10.0, 0.01, or_greater))]
    #[var(set)]
    #[init(val = Setting::new(1.0))]
    weight: Setting<f32>,
    /// The character that shows it in `CityLayout.to_text()`. It must be exactly one character.
    #[export]
    #[var(set)]
    #[init(val = Setting::new("*".into()))]
    glyph: Setting<GString>,
    /// Its colour in `CityLayout.create_image()`. A map also uses this colour if the theme has no art for it.
    #[export]
    #[var(set)]
    #[init(val = Setting::new(Color::from_rgb(0.6, 0.4, 0.6)))]
    color: Setting<Color>,
    /// The ways in which a street can lead through it. Set one or more `CROSSING_*` flags. Each crossing picks one of
    /// them.
    #[export(flags = (Bridge = 1, Path = 2, Tunnel = 4, Ferry = 8))]
    #[var(set)]
    #[init(val = Setting::new(flag(CrossingKind::Path)))]
    crossings: Setting<i64>,
    base: Base<Resource>,
}

notifying_setters!(CityFeatureType {
    set_weight(weight: f32),
    set_glyph(glyph: GString),
    set_color(color: Color),
    set_crossings(crossings: i64),
} also {
    #[func]
    fn get_feature_name(&self) -> StringName {
        self.name.get()
    }

    #[func]
    fn set_feature_name(&self, value: StringName) {
        label(&self.base(), &value);
        self.name.set(value);
    }

    /// Streets cross the feature on a bridge.
    #[constant]
    const CROSSING_BRIDGE: i64 = flag(CrossingKind::Bridge);
    /// Streets cross the feature as a footpath.
    #[constant]
    const CROSSING_PATH: i64 = flag(CrossingKind::Path);
    /// Streets pass under the feature.
    #[constant]
    const CROSSING_TUNNEL: i64 = flag(CrossingKind::Tunnel);
    /// Streets cross the feature by ferry.
    #[constant]
    const CROSSING_FERRY: i64 = flag(CrossingKind::Ferry);
});

impl DefaultEntry for CityFeatureType {
    fn create(feature: &FeatureType) -> Gd<Self> {
        let mut entry = Gd::from_init_fn(|base| Self {
            name: Setting::new(StringName::from(&feature.name)),
            weight: Setting::new(feature.weight),
            glyph: Setting::new(GString::from(&[feature.glyph][..])),
            color: Setting::new(convert::color(feature.color)),
            crossings: Setting::new(feature.crossings.iter().copied().map(flag).sum()),
            base,
        });
        entry.set_name(&feature.name);
        entry
    }
}

impl Entry for CityFeatureType {
    type Settings = FeatureType;

    fn read(&self) -> Result<FeatureType> {
        let flags = check_range("crossings", self.crossings.get(), 0..=CROSSINGS.map(flag).iter().sum())?;
        Ok(FeatureType {
            name: self.name.get().to_string(),
            weight: self.weight.get(),
            glyph: check_glyph(&self.glyph.get().to_string())?,
            color: convert::color_bytes(self.color.get()),
            crossings: CROSSINGS.into_iter().filter(|&kind| flags & flag(kind) != 0).collect(),
        })
    }
}
