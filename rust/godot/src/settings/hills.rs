//! The settings for a city on hills.

use crate::runtime::setting::Setting;
use crate::runtime::texture::{self, FromImage, TextureSetting};
use city_generator_core::generate::hills::{HeightMap, HillSettings};
use city_generator_core::{Result, Size};
use godot::classes::image::Format;
use godot::classes::{Image, Texture2D};
use godot::prelude::*;
use std::sync::Arc;

/// Twice the largest map, and one more for its last corner.
const LONGEST_SIDE: i32 = 8193;

/// Puts a city on hills, on which every road can be driven.
///
/// Assign it to a generator's `hills`; `new()` alone gives rolling hills. The ground is cut and filled until no road
/// is steeper than `max_grade`. No road and no building moves. `CityMap3D` draws the hills, and `CityMap2D` stays flat.
#[derive(GodotClass)]
#[class(tool, base = Resource)]
pub struct CityHillSettings {
    /// A picture of the ground, stretched over the map: black is 0, and white is `max_height`. Its red channel counts,
    /// at full precision. Null gives hills from noise. Chunks of an endless map cannot have one.
    #[export]
    #[var(get, set)]
    height_map: PhantomVar<Option<Gd<Texture2D>>>,
    /// The saved copy of `height_map`. It is used where the texture cannot be read, as on a dedicated
    /// server. Only loading sets it.
    #[var(get = _get_height_map_copy, set = _set_height_map_copy, usage_flags = [STORAGE])]
    height_map_copy: PhantomVar<VarDictionary>,
    /// How high the hills reach, in cells, 0 to 256.
    #[export(range = (0.0, 256.0, 0.1, exp, suffix = "cells"))]
    #[var(set)]
    max_height: Setting<f32>,
    /// The most that a road rises along one cell, 0.01 to 1. At 0.2 it climbs one cell in five.
    #[export(range = (0.01, 1.0, 0.01))]
    #[var(set)]
    max_grade: Setting<f32>,
    /// About how many cells lie between two hilltops, 8 to 4096. It is not used with a `height_map`.
    #[export(range = (8.0, 4096.0, 1.0, exp, suffix = "cells"))]
    #[var(set)]
    hill_size: Setting<i64>,

    picture: TextureSetting<Picture>,
    base: Base<Resource>,
}

#[godot_api]
impl IResource for CityHillSettings {
    fn init(base: Base<Resource>) -> Self {
        let defaults = HillSettings::default();
        Self {
            height_map: PhantomVar::default(),
            height_map_copy: PhantomVar::default(),
            max_height: Setting::new(defaults.max_height),
            max_grade: Setting::new(defaults.max_grade),
            hill_size: Setting::new(defaults.hill_size),
            picture: TextureSetting::new("height_map"),
            base,
        }
    }
}

notifying_setters!(CityHillSettings {
    set_max_height(max_height: f32),
    set_max_grade(max_grade: f32),
    set_hill_size(hill_size: i64),
} also {
    #[func]
    fn get_height_map(&self) -> Option<Gd<Texture2D>> {
        self.picture.texture()
    }

    #[func]
    fn set_height_map(&self, value: Option<Gd<Texture2D>>) {
        self.picture.set_texture(&self.base(), value);
    }

    #[func]
    fn _get_height_map_copy(&self) -> VarDictionary {
        self.picture.saved_copy()
    }

    #[func]
    fn _set_height_map_copy(&self, value: VarDictionary) {
        self.picture.set_saved_copy(&value);
    }

    #[func]
    fn _on_texture_changed(&self) {
        texture::on_change(&self.base(), &[&self.picture]);
    }

    #[func]
    fn _read_textures(&self) {
        texture::read_all(&self.base(), &[&self.picture]);
    }
});

impl CityHillSettings {
    /// Fails if the height map cannot be read.
    pub fn to_settings(&self) -> Result<HillSettings> {
        Ok(HillSettings {
            height_map: self.picture.get()?.map(|picture| picture.0.clone()),
            max_height: self.max_height.get(),
            max_grade: self.max_grade.get(),
            hill_size: self.hill_size.get(),
        })
    }
}

struct Picture(Arc<HeightMap>);

impl FromImage for Picture {
    fn from_image(mut image: Gd<Image>) -> std::result::Result<Self, String> {
        let size @ Size { width, height } = Size::new(image.get_width(), image.get_height());
        if width.max(height) > LONGEST_SIDE {
            return Err(format!(
                "has {width}×{height} pixels, but may have at most {LONGEST_SIDE} a side. Scale it down"
            ));
        }
        image.convert(Format::RF);
        let pixels = image.get_data().to_float32_array().to_vec();
        HeightMap::new(size, pixels).map(|map| Self(Arc::new(map)))
    }

    fn to_image(&self) -> Option<Gd<Image>> {
        let (Size { width, height }, floats) = (self.0.size(), PackedFloat32Array::from(self.0.pixels()));
        Image::create_from_data(width, height, false, Format::RF, &floats.to_byte_array())
    }
}
