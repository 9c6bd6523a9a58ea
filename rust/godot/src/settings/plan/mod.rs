//! The settings for a city with a centre.

mod image;

use crate::runtime::setting::Setting;
use crate::runtime::texture::{self, TextureSetting};
use city_generator_core::Result;
use city_generator_core::generate::plan::StreetPlan;
use godot::classes::Texture2D;
use godot::prelude::*;
use image::PaintedMap;

/// Gives a city a centre, main roads and a river.
///
/// Assign it to `CityGenerator.street_plan`. The default settings give a good town if the city is about 128 cells
/// wide or more. Avenues run from a central square to the edge. Near the centre the blocks are small and the
/// buildings are tall. An endless `CityGenerator` cannot have a plan.
#[derive(GodotClass)]
#[class(tool, base = Resource)]
pub struct CityStreetPlan {
    /// The place of the central square, from (0, 0) at the top left to (1, 1) at the bottom right. If that is in
    /// water or at the edge, the square moves to the nearest place that has room.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    center: Setting<Vector2>,
    /// How much larger the blocks get towards the edge of the city, from 0 to 1. At 0 they have about the same size
    /// everywhere.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    density_falloff: Setting<f32>,
    /// The number of avenues that run at 45°, from 0 to 8. The first four start at the central square, and the others
    /// go round it.
    #[export(range = (0.0, 8.0, 1.0))]
    #[var(set)]
    diagonal_count: Setting<i64>,
    /// The width in cells of a river that flows past the centre, or 0 for no river. It can be up to 64, and up to a
    /// quarter of the city's shorter side. For more bridges, set `CityGenerator.bridge_spacing`.
    #[export(range = (0.0, 64.0, 1.0))]
    #[var(set)]
    river_width: Setting<i64>,
    /// Makes an old town: a wall with towers and gates runs up to this many cells from the centre, with narrow lanes
    /// inside and fields outside. It can be 10 to 256, or 0 for no wall.
    #[export(range = (0.0, 256.0, 1.0, suffix = "cells"))]
    #[var(set)]
    wall_radius: Setting<i64>,
    /// The side of the central square in cells, up to 64. With 0, the plan chooses.
    #[export(range = (0.0, 64.0, 1.0, suffix = "cells"))]
    #[var(set)]
    square_size: Setting<i64>,

    /// A small picture that is stretched over the city. White gives small blocks and tall buildings. Black gives
    /// large blocks and low buildings. Where the picture is transparent, the distance from the centre decides.
    #[export_group(name = "Maps")]
    #[export]
    #[var(get, set)]
    density_map: PhantomVar<Option<Gd<Texture2D>>>,
    /// A saved copy of `density_map`. The generator uses it where it cannot read textures, such as on a dedicated
    /// server. You do not need to set it.
    #[var(get = _get_density_map_copy, set = _set_density_map_copy, usage_flags = [STORAGE])]
    density_map_copy: PhantomVar<VarDictionary>,
    /// A small picture that is stretched over the city. Paint it with the `district_colors` to choose the district of
    /// each block. The colour at the middle of the block counts, and it need not be exact. Where the picture is black
    /// or transparent, the generator chooses.
    #[export]
    #[var(get, set)]
    district_map: PhantomVar<Option<Gd<Texture2D>>>,
    /// A saved copy of `district_map`. You do not need to set it.
    #[var(get = _get_district_map_copy, set = _set_district_map_copy, usage_flags = [STORAGE])]
    district_map_copy: PhantomVar<VarDictionary>,
    /// The colour that stands for each district in `district_map`, in the order of `CityBuildingSettings.districts`.
    /// With the default districts, red is downtown, yellow is housing, blue is industry and green is park.
    #[export]
    #[var(set)]
    district_colors: Setting<PackedColorArray>,

    densities: TextureSetting<PaintedMap>,
    districts: TextureSetting<PaintedMap>,
    base: Base<Resource>,
}

#[godot_api]
impl IResource for CityStreetPlan {
    fn init(base: Base<Resource>) -> Self {
        let defaults = StreetPlan::default();
        let color = |&[red, green, blue]: &[u8; 3]| Color::from_rgba8(red, green, blue, u8::MAX);
        Self {
            center: Setting::new(Vector2::from_array(defaults.center)),
            density_falloff: Setting::new(defaults.density_falloff),
            diagonal_count: Setting::new(defaults.diagonal_count),
            river_width: Setting::new(defaults.river_width),
            wall_radius: Setting::new(defaults.wall_radius),
            square_size: Setting::new(defaults.square_size),
            density_map: PhantomVar::default(),
            density_map_copy: PhantomVar::default(),
            district_map: PhantomVar::default(),
            district_map_copy: PhantomVar::default(),
            district_colors: Setting::new(defaults.district_colors.iter().map(color).collect()),
            densities: TextureSetting::new("density_map"),
            districts: TextureSetting::new("district_map"),
            base,
        }
    }
}

notifying_setters!(CityStreetPlan {
    set_center(center: Vector2),
    set_density_falloff(density_falloff: f32),
    set_diagonal_count(diagonal_count: i64),
    set_river_width(river_width: i64),
    set_wall_radius(wall_radius: i64),
    set_square_size(square_size: i64),
    set_district_colors(district_colors: PackedColorArray),
} also {
    #[func]
    fn get_density_map(&self) -> Option<Gd<Texture2D>> {
        self.densities.texture()
    }

    #[func]
    fn set_density_map(&self, value: Option<Gd<Texture2D>>) {
        self.densities.set_texture(&self.base(), value);
    }

    #[func]
    fn _get_density_map_copy(&self) -> VarDictionary {
        self.densities.saved_copy()
    }

    #[func]
    fn _set_density_map_copy(&self, value: VarDictionary) {
        self.densities.set_saved_copy(&value);
    }

    #[func]
    fn get_district_map(&self) -> Option<Gd<Texture2D>> {
        self.districts.texture()
    }

    #[func]
    fn set_district_map(&self, value: Option<Gd<Texture2D>>) {
        self.districts.set_texture(&self.base(), value);
    }

    #[func]
    fn _get_district_map_copy(&self) -> VarDictionary {
        self.districts.saved_copy()
    }

    #[func]
    fn _set_district_map_copy(&self, value: VarDictionary) {
        self.districts.set_saved_copy(&value);
    }

    #[func]
    fn _on_texture_changed(&self) {
        texture::on_change(&self.base(), &[&self.densities, &self.districts]);
    }

    #[func]
    fn _read_textures(&self) {
        texture::read_all(&self.base(), &[&self.densities, &self.districts]);
    }
});

impl CityStreetPlan {
    /// Fails if a map cannot be read.
    pub fn to_settings(&self) -> Result<StreetPlan> {
        let bytes = |color: &Color| [color.r, color.g, color.b].map(|channel| (channel * 255.0).round() as u8);
        Ok(StreetPlan {
            center: self.center.get().to_array(),
            density_falloff: self.density_falloff.get(),
            diagonal_count: self.diagonal_count.get(),
            river_width: self.river_width.get(),
            wall_radius: self.wall_radius.get(),
            square_size: self.square_size.get(),
            density_map: self.densities.get()?.map(|map| map.0.clone()),
            district_map: self.districts.get()?.map(|map| map.0.clone()),
            district_colors: self.district_colors.get().as_slice().iter().map(bytes).collect(),
        })
    }
}
