//! The look that a map's theme and properties ask for.

use super::host::Host;
use super::problems::{Problems, Topic};
use super::settings::Settings;
use crate::render::{CanvasStyle, Look, Night};
use crate::runtime::addon_folder;
use crate::theme::{CityTheme, CompiledTheme};
use city_generator_core::{Error, Result};
use city_generator_scene::geometry::Space;
use city_generator_scene::patch::Walls;
use godot::classes::{Material, Shader, ShaderMaterial};
use godot::prelude::*;
use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

const STRIPPED: &str = "the export has stripped the theme's meshes, so the collision differs from that of the full \
                        game. In the export's Resources tab, set the theme's art to Keep.";

#[derive(Default)]
pub struct Looks {
    pub night: Rc<Night>,
    /// Kept until the theme says that it has changed, since asking it means reading all its pieces.
    theme: RefCell<Option<Result<CompiledTheme>>>,
    shipped_theme: OnceCell<Option<Gd<CityTheme>>>,
    far_material: OnceCell<Option<Gd<Material>>>,
}

impl Looks {
    pub fn forget_theme(&self) {
        self.theme.take();
        self.night.copy_again();
    }

    pub fn theme(&self, space: Space, settings: &Settings, problems: &Problems) -> Result<CompiledTheme> {
        let compile = || {
            let compiled =
                settings.city_theme.clone().map_or_else(|| self.shipped_theme(space), Ok)?.bind().compiled(space);
            problems.set(Topic::Theme, CityTheme::warnings(&compiled, space));
            compiled.map(|it| it.scaled(settings.world_scale).with_ground(settings.ground_enabled)).map_err(Error::new)
        };
        let compiled = self.theme.take().unwrap_or_else(compile);
        self.theme.replace(Some(compiled.clone()));
        compiled
    }

    /// A finite map is enclosed by walls, and a chunk is not.
    pub fn look(&self, host: &Host, settings: &Settings, enclose: bool, problems: &Problems) -> Result<Look> {
        let (theme, follow_art) = (self.theme(host.space, settings, problems)?, settings.collision_follows_art()?);
        let walls =
            Walls { height: settings.collision_height, enclose, follow_art, has_buildings: true, has_posts: true };
        let detail_distance = (settings.has_far_shapes()? && settings.art_enabled).then_some(settings.detail_distance);
        let measures_art = settings.interior_enabled || settings.collision_enabled && follow_art;
        problems.set(Topic::Collision, (measures_art && theme.is_stripped()).then_some(STRIPPED));
        if measures_art || detail_distance.is_some() {
            theme.read_triangles();
        }
        Ok(Look {
            theme,
            walls: settings.collision_enabled.then_some(walls),
            navigation: settings.navigation()?,
            detail_distance,
            has_art: settings.art_enabled,
            is_interpolated: host.node.is_physics_interpolated(),
            far_material: detail_distance.and_then(|_| self.far_material()),
            night: Rc::clone(&self.night),
            collision_layer: settings.collision_layer as u32,
            canvas: CanvasStyle::of(&host.node),
        })
    }

    fn far_material(&self) -> Option<Gd<Material>> {
        let create = || {
            let mut material = ShaderMaterial::new_gd();
            material.set_shader(&try_load::<Shader>(&format!("{}themes/far.gdshader", addon_folder())).ok()?);
            Some(material.upcast())
        };
        self.far_material.get_or_init(create).clone()
    }

    fn shipped_theme(&self, space: Space) -> Result<Gd<CityTheme>> {
        let path =
            format!("{}themes/{}.tres", addon_folder(), if space == Space::TwoD { "top_down" } else { "city_3d" });
        let missing = || Error::new(format!("city_theme is empty, and {path} cannot be loaded. Assign a theme."));
        self.shipped_theme.get_or_init(|| try_load(&path).ok()).clone().ok_or_else(missing)
    }
}
