//! A node's properties, and the generator and look that they ask for.

use super::Map;
use super::generating::Request;
use super::interiors::InteriorSettings;
use crate::layout::CityLayout;
use crate::render::{CanvasStyle, Look};
use crate::runtime::convert::choice;
use crate::runtime::{addon_folder, is_editor};
use crate::settings::{CityBuildingSettings, CityGenerator, RANDOM_SEED, design_of, draw_seed};
use crate::theme::{CityTheme, CompiledTheme};
use city_generator_core::error::check_range;
use city_generator_core::roads::NavigationSettings;
use city_generator_core::{Error, Point, Rect, Result};
use city_generator_scene::geometry::Space;
use city_generator_scene::patch::Walls;
use godot::classes::{Material, Shader, ShaderMaterial};
use godot::prelude::*;

/// A node's properties, unchecked.
pub struct Settings {
    pub space: Space,
    pub generator: Option<Gd<Resource>>,
    pub saved_layout: Option<Gd<CityLayout>>,
    pub bakes_building_nodes: bool,
    pub theme: Option<Gd<CityTheme>>,
    pub region: Rect,
    pub collision: Option<Collision>,
    pub navigation: Option<Navigation>,
    /// An id, because the target may be freed at any time.
    pub target: Option<InstanceId>,
    pub chunk_radius: i64,
    pub frame_budget: f32,
    pub origin_cell: Point,
    pub in_3d: Settings3D,
}

/// The properties that only `CityMap3D` has. A map in 2D takes the default.
#[derive(Clone, Copy)]
pub struct Settings3D {
    pub world_scale: f32,
    pub has_ground: bool,
    pub collision_mode: i64,
    pub detail_mode: i64,
    pub detail_distance: f32,
    pub interiors: Option<InteriorSettings>,
}

impl Default for Settings3D {
    fn default() -> Self {
        Self {
            world_scale: 1.0,
            has_ground: true,
            collision_mode: 0,
            detail_mode: 0,
            detail_distance: 0.0,
            interiors: None,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Collision {
    pub layer: i64,
    /// In cells; used in 3D.
    pub height: f32,
}

#[derive(Clone, Copy)]
pub struct Navigation {
    pub areas: i64,
    pub margin: f32,
}

impl Map {
    /// The generator in use, which may be the sample.
    pub fn generator(&self) -> Gd<Resource> {
        let sample = || {
            let mut generator = CityGenerator::new_gd().upcast::<Resource>();
            generator.set("buildings", &CityBuildingSettings::new_gd().to_variant());
            generator
        };
        self.settings.generator.clone().unwrap_or_else(|| self.state.sample_generator.get_or_init(sample).clone())
    }

    /// A world whose target was freed stays endless if `keeps_world`, so that it does not vanish with the player.
    pub(super) fn request(&self, keeps_world: bool) -> Result<Request> {
        let (design, mut seed) = design_of(&self.generator())?;
        if seed == RANDOM_SEED {
            seed = self.state.drawn_seed.get().unwrap_or_else(draw_seed);
            self.state.drawn_seed.set(Some(seed));
        }
        let is_endless = self.settings.target.is_some_and(|id| id.lookup_validity() || keeps_world);
        Ok(Request { design, seed, is_endless })
    }

    pub(super) fn compiled_theme(&self) -> Result<CompiledTheme> {
        let compile = || {
            let Settings { space, in_3d, .. } = self.settings;
            let compiled = self.theme()?.bind().compiled(space);
            self.state.problems.borrow_mut().theme_warnings = CityTheme::warnings(&compiled, space);
            let scale = check_range("world_scale", in_3d.world_scale, 0.01..=1000.0)?;
            compiled.map(|theme| theme.scaled(scale).with_ground(in_3d.has_ground)).map_err(Error::new)
        };
        let compiled = self.state.theme.take().unwrap_or_else(compile);
        self.state.theme.replace(Some(compiled.clone()));
        compiled
    }

    /// A finite map is enclosed by walls, and a chunk is not.
    pub(super) fn look(&self, enclose: bool) -> Result<Look> {
        let theme = self.compiled_theme()?;
        let navigation = self.settings.navigation.map(|it| NavigationSettings::new(it.areas, it.margin)).transpose()?;
        let (detail_distance, canvas) = (self.detail_distance()?, CanvasStyle::of(&self.node));
        let far_material = detail_distance.and_then(|_| self.far_material());
        let (night, has_interiors) = (self.state.viewer.night.clone(), self.check_interiors()?.is_some());
        let mut look =
            Look { theme, walls: None, navigation, detail_distance, far_material, night, collision_layer: 1, canvas };
        if let Some(Collision { layer, height }) = self.settings.collision {
            look.collision_layer = check_range("collision_layer", layer, 0..=u32::MAX.into())? as u32;
            let modes = [("COLLISION_CELLS", false), ("COLLISION_SHAPES", true)];
            let follow_art = choice("collision_mode", self.settings.in_3d.collision_mode, &modes)?;
            let height = check_range("collision_height", height, 0.01..=1000.0)?;
            look.walls = Some(Walls { height, enclose, follow_art });
        }
        if has_interiors || detail_distance.is_some() || look.walls.is_some_and(|walls| walls.follow_art) {
            look.theme.read_triangles();
        }
        Ok(look)
    }

    /// `None` if all the art is drawn at any distance.
    fn detail_distance(&self) -> Result<Option<f32>> {
        let Settings3D { world_scale, detail_mode, detail_distance, .. } = self.settings.in_3d;
        let modes = [("DETAIL_AUTOMATIC", world_scale > 1.0), ("DETAIL_FULL", false), ("DETAIL_BY_DISTANCE", true)];
        let checked = || check_range("detail_distance", detail_distance, 16.0..=4096.0);
        choice("detail_mode", detail_mode, &modes)?.then(checked).transpose()
    }

    fn far_material(&self) -> Option<Gd<Material>> {
        let create = || {
            let mut material = ShaderMaterial::new_gd();
            material.set_shader(&try_load::<Shader>(&format!("{}themes/far.gdshader", addon_folder())).ok()?);
            Some(material.upcast())
        };
        self.state.far_material.get_or_init(create).clone()
    }

    /// Nothing collides or walks in the editor, and the shapes would hide the city.
    pub(super) fn live_look(&self, enclose: bool) -> Result<Look> {
        let look = self.look(enclose)?;
        Ok(if is_editor() { Look { walls: None, navigation: None, ..look } } else { look })
    }

    fn theme(&self) -> Result<Gd<CityTheme>> {
        let path = || {
            let name = if self.settings.space == Space::TwoD { "top_down" } else { "city_3d" };
            format!("{}themes/{name}.tres", addon_folder())
        };
        let shipped = || self.state.shipped_theme.get_or_init(|| try_load(&path()).ok()).clone();
        let missing = || Error::new(format!("city_theme is empty, and {} cannot be loaded. Assign a theme.", path()));
        self.settings.theme.clone().or_else(shipped).ok_or_else(missing)
    }
}
