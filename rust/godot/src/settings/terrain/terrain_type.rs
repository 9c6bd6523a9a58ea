//! One kind of ground.

use crate::runtime::convert::{self, choice, color_bytes, narrow};
use crate::runtime::entries::{DefaultEntry, Entry, label};
use crate::runtime::setting::Setting;
use city_generator_core::Result;
use city_generator_core::generate::terrain::TerrainType;
use city_generator_core::generate::terrain::settings::{MIN_REGIONS, check_glyph};
use city_generator_core::layout::terrain::{Nature, TerrainKind};
use godot::prelude::*;

const NATURES: [(&str, Option<Nature>); 5] = [
    ("NATURE_AUTOMATIC", None),
    ("NATURE_GROUND", Some(Nature::Ground)),
    ("NATURE_WATER", Some(Nature::Water)),
    ("NATURE_FOREST", Some(Nature::Forest)),
    ("NATURE_ROCK", Some(Nature::Rock)),
];

/// One kind of ground in a `CityTerrainGenerator`, such as water or tall grass.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct CityTerrainType {
    /// The name by which a `CityTheme` finds its art. You also use it in `border_terrain`, `path_terrain` and
    /// `scatter_types`. If several types have the same name, those settings mean the first one.
    #[export]
    // `Resource` has `get_name()` and `set_name()` already, for `resource_name`.
    #[var(get = get_terrain_name, set = set_terrain_name)]
    name: Setting<StringName>,
    /// How much of the map it covers. A type with twice the weight covers twice as many cells. At 0, it appears only
    /// where you ask for it: as a border, under paths, in `scatter_types` or through `min_regions`.
    #[export(range = (0.0, 10.0, 0.01, or_greater))]
    #[var(set)]
    #[init(val = Setting::new(1.0))]
    weight: Setting<f32>,
    /// The character that shows it in `CityLayout.to_text()`. It must be exactly one character, of any language.
    /// Several types can use the same one.
    #[export]
    #[var(set)]
    #[init(val = Setting::new(".".into()))]
    glyph: Setting<GString>,
    /// Its colour in `CityLayout.create_image()`. A map also uses this colour if the theme has no art for it.
    #[export]
    #[var(set)]
    #[init(val = Setting::new(Color::from_rgba8(116, 178, 92, 255)))]
    color: Setting<Color>,
    /// If true, the player can walk on it in a terrain map. Paths can cross every type, also one that is not
    /// passable.
    #[export]
    #[var(set)]
    #[init(val = Setting::new(true))]
    passable: Setting<bool>,
    /// If true, a city can grow on it. See `CityGenerator.terrain`.
    #[export]
    #[var(set)]
    #[init(val = Setting::new(true))]
    buildable: Setting<bool>,
    /// What it is to roads, hills and collision. Use one of the `NATURE_*` constants.
    #[export(enum = (Automatic, Ground, Water, Forest, Rock))]
    #[var(set)]
    nature: Setting<i64>,
    /// The smallest number of separate regions of this type, from 0 to 64. Each keeps at least a quarter of the usual
    /// area of a region, even if paths and landmarks cut into it. Only `FILL_REGIONS` uses it.
    #[export(range = (0.0, 64.0, 1.0))]
    #[var(set)]
    min_regions: Setting<i64>,

    /// The names of other types to scatter over this one, such as trees on grass. List a name twice to get twice as
    /// much of it.
    #[export_group(name = "Scatter", prefix = "scatter_")]
    #[export]
    #[var(set)]
    scatter_types: Setting<PackedStringArray>,
    /// The share of this type's cells that the `scatter_types` replace, from 0 to 1.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    #[init(val = Setting::new(0.2))]
    scatter_ratio: Setting<f32>,

    base: Base<Resource>,
}

notifying_setters!(CityTerrainType {
    set_weight(weight: f32),
    set_glyph(glyph: GString),
    set_color(color: Color),
    set_passable(passable: bool),
    set_buildable(buildable: bool),
    set_min_regions(min_regions: i64),
    set_scatter_types(scatter_types: PackedStringArray),
    set_scatter_ratio(scatter_ratio: f32),
    set_nature(nature: i64),
} also {
    /// It is guessed from English words in the name, such as "lake", "wood" or "cliff". With any other name, a type
    /// that is passable or buildable is ground, and the rest is water.
    #[constant]
    const NATURE_AUTOMATIC: i64 = 0;
    /// It follows the hills. A road that you draw over it stays a street.
    #[constant]
    const NATURE_GROUND: i64 = 1;
    /// It lies level on hills. If it is neither passable nor buildable, a road over it is a bridge.
    #[constant]
    const NATURE_WATER: i64 = 2;
    /// If it is neither passable nor buildable, a road that you draw through it is a path. A country clears it.
    #[constant]
    const NATURE_FOREST: i64 = 3;
    /// If it is neither passable nor buildable, a road that you draw through it is a tunnel. A country goes round it.
    #[constant]
    const NATURE_ROCK: i64 = 4;

    #[func]
    fn get_terrain_name(&self) -> StringName {
        self.name.get()
    }

    #[func]
    fn set_terrain_name(&self, value: StringName) {
        label(&self.base(), &value);
        self.name.set(value);
    }
});

impl DefaultEntry for CityTerrainType {
    fn create(terrain: &TerrainType) -> Gd<Self> {
        let (mut resource, kind) = (Self::new_gd(), &terrain.kind);
        resource.set_name(&kind.name);
        let this = resource.bind();
        this.name.set(StringName::from(&kind.name));
        this.glyph.set(GString::from(&kind.glyph.to_string()));
        this.color.set(convert::color(kind.color));
        this.weight.set(terrain.weight);
        this.passable.set(kind.passable);
        this.buildable.set(kind.buildable);
        drop(this);
        resource
    }
}

impl Entry for CityTerrainType {
    type Settings = TerrainType;

    fn read(&self) -> Result<TerrainType> {
        Ok(TerrainType {
            kind: TerrainKind {
                name: self.name.get().to_string(),
                glyph: check_glyph(&self.glyph.get().to_string())?,
                color: color_bytes(self.color.get()),
                passable: self.passable.get(),
                buildable: self.buildable.get(),
                nature: choice("nature", self.nature.get(), &NATURES)?,
            },
            weight: self.weight.get(),
            min_regions: narrow("min_regions", self.min_regions.get(), MIN_REGIONS)?,
            scatter_types: convert::strings(&self.scatter_types.get()),
            scatter_ratio: self.scatter_ratio.get(),
        })
    }
}
