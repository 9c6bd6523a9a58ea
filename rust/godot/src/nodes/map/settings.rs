//! What a node's properties ask for, and what is wrong with them.

use super::{Map, is_editor};
use crate::generator::CityGenerator;
use crate::nodes::collision::Walls;
use crate::nodes::piece::Look;
use crate::nodes::whole::{MOST_DRAWN, MOST_PREVIEWED, Request, asked_part, limited_part};
use crate::source::{RANDOM_SEED, draw_seed, recipe_of};
use crate::theme::{CityTheme, CompiledTheme, Space};
use crate::town::CityBuildingSettings;
use city_generator_core::error::check_range;
use city_generator_core::{Error, Rect, Result, Size};
use godot::prelude::*;

const MOST_CHUNK_RADIUS: i64 = 15;

impl Map {
    pub fn generator(&self) -> Gd<Resource> {
        let sample = || {
            let mut generator = CityGenerator::new_gd().upcast::<Resource>();
            generator.set("buildings", &CityBuildingSettings::new_gd().to_variant());
            generator
        };
        self.generator.clone().unwrap_or_else(|| self.state.sample_generator.get_or_init(sample).clone())
    }

    /// The seed on show, or -1 if the settings are refused.
    pub fn seed(&self) -> i64 {
        match &*self.state.answered.borrow() {
            Some((Ok(request), _)) => request.seed,
            _ => RANDOM_SEED,
        }
    }

    pub(super) fn request(&self) -> Result<Request> {
        let (recipe, mut seed) = recipe_of(&self.generator())?;
        if seed == RANDOM_SEED {
            seed = self.state.drawn_seed.get().unwrap_or_else(draw_seed);
            self.state.drawn_seed.set(Some(seed));
        }
        if self.target.is_some() { recipe.check_endless() } else { recipe.check() }?;
        Ok(Request { recipe, seed })
    }

    fn theme(&self) -> Result<Gd<CityTheme>> {
        let path = || {
            let name = if matches!(self.space, Space::TwoD) { "top_down" } else { "city_3d" };
            format!("{}themes/{name}.tres", crate::nodes::addon_folder())
        };
        let shipped = || self.state.shipped_theme.get_or_init(|| try_load(&path()).ok()).clone();
        let theme = self.theme.clone().or_else(shipped);
        theme
            .ok_or_else(|| Error::new(format!("city_theme is empty, and {} cannot be loaded. Assign a theme.", path())))
    }

    pub(super) fn compiled_theme(&self) -> Result<CompiledTheme> {
        let compile = || {
            let theme = self.theme()?;
            self.state.theme_warnings.replace(theme.bind().warnings(self.space));
            theme.bind().compiled(self.space).map_err(Error::new)
        };
        let compiled = self.state.compiled_theme.take().unwrap_or_else(compile);
        self.state.compiled_theme.replace(Some(compiled.clone()));
        compiled
    }

    pub(super) fn look(&self, walls: Option<Walls>) -> Result<Look> {
        let theme = self.compiled_theme()?;
        self.state.geometry.set(Some(theme.lookup.geometry));
        if let Some(walls) = self.walls {
            check_range("collision_layer", walls.layer, 0..=u32::MAX.into())?;
            check_range("collision_height", walls.height, 0.01..=1000.0)?;
        }
        Ok(Look { space: self.space, theme, walls })
    }

    /// Nothing collides in the editor, and the shapes would hide the city.
    pub(super) fn live_look(&self) -> Result<Look> {
        self.look(self.walls.filter(|_| !is_editor()))
    }

    pub(super) fn drawn_part(&self, size: Size) -> Result<Rect> {
        Ok(limited_part(asked_part(size, self.region)?, if is_editor() { MOST_PREVIEWED } else { MOST_DRAWN }))
    }

    /// Says so if less is drawn than `region` asks for.
    pub(super) fn partial_warning(&self, size: Size) -> Option<String> {
        let (asked, drawn) = (asked_part(size, self.region).ok()?, self.drawn_part(size).ok()?);
        let place = if is_editor() { "previewed" } else { "drawn" };
        (asked != drawn).then(|| {
            format!(
                "Of {}×{} cells, only the top left {}×{} are {place}. Set region to choose the part. A game draws up \
                 to {MOST_DRAWN}×{MOST_DRAWN}.",
                asked.width, asked.height, drawn.width, drawn.height
            )
        })
    }

    pub(super) fn check_following(&self, chunk: Size) -> Result<()> {
        check_range("frame_budget", self.frame_budget, 0.1..=1000.0)?;
        let across = 2 * check_range("chunk_radius", self.chunk_radius, 0..=MOST_CHUNK_RADIUS)? + 1;
        if across * across * chunk.area() as i64 > i64::from(MOST_DRAWN * MOST_DRAWN) {
            return Err(Error::new(format!(
                "{across}×{across} chunks of {}×{} cells are more than the {MOST_DRAWN}×{MOST_DRAWN} that can be \
                 drawn. Lower chunk_radius, or the generator's size.",
                chunk.width, chunk.height
            )));
        }
        Ok(())
    }

    pub fn warnings(&self) -> PackedStringArray {
        let state = &self.state;
        let errors = [&state.generation_error, &state.drawing_error].map(|error| error.borrow().clone());
        let mut warnings: Vec<String> = errors.iter().flatten().map(Error::to_string).collect();
        if self.generator.is_none() {
            warnings.push("This is a sample city. Assign a generator to make your own, or press Keep Seed.".into());
        }
        warnings.extend(
            state.layout.borrow().as_ref().and_then(|layout| self.partial_warning(layout.bind().layout().size())),
        );
        warnings.extend(state.theme_warnings.borrow().iter().cloned());
        let is_first = |&(index, warning): &(usize, &String)| !warnings[..index].contains(warning);
        warnings.iter().enumerate().filter(is_first).map(|(_, warning)| GString::from(warning)).collect()
    }
}
