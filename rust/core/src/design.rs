//! The one entry to generating, which gives every caller a layout and its warnings.

use crate::city::Additions;
use crate::error::{Error, Result};
use crate::grid::{Point, Size};
use crate::hills::HillSettings;
use crate::layout::Layout;
use crate::layout::town::Town;
use crate::plan::StreetPlan;
use crate::recipe::Recipe;
use crate::terrain::TerrainSettings;
use crate::world::WorldSettings;

/// Everything that a generator is set to: a [`Recipe`], and the additions that are off unless you set them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Design {
    pub recipe: Recipe,
    /// Gives a finite city a centre, classes of road, and a river if it asks for one.
    pub street_plan: Option<StreetPlan>,
    /// About how many cells apart a finite city's bridges stand. 0 for as few as connect it.
    pub bridge_spacing: i64,
    /// Gives the parks of a town gates and paths, and makes them passable.
    pub open_parks: bool,
    /// Gives the ground heights. It moves no road and no building.
    pub hills: Option<HillSettings>,
    /// Makes a country. The recipe then gives only the size of its chunks, and of the rest only `hills` counts.
    pub world: Option<Box<WorldSettings>>,
}

/// What to generate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Extent {
    /// One whole map.
    Finite,
    /// The chunk of an endless world that has these coordinates.
    Chunk(Point),
}

#[derive(Debug)]
#[non_exhaustive]
pub struct Generated {
    pub layout: Layout,
    /// A sentence for each setting that could not be met, with the cause and the fix.
    pub warnings: Vec<String>,
}

impl Design {
    pub fn new(recipe: Recipe) -> Self {
        Self { recipe, street_plan: None, bridge_spacing: 0, open_parks: false, hills: None, world: None }
    }

    /// An endless country. Its finite map is the chunks that cover 256×256 cells from the origin.
    pub fn of_world(world: WorldSettings) -> Self {
        let chunk = TerrainSettings { size: Size::new(world.chunk_size, world.chunk_size), ..Default::default() };
        Self { world: Some(world.into()), ..Self::new(Recipe::Terrain(chunk.into())) }
    }

    /// The size of the map, or of each chunk.
    pub fn size(&self) -> Size {
        self.recipe.size()
    }

    /// Fails with the error that generating a finite map would give.
    pub fn check(&self) -> Result<()> {
        self.check_hills(Extent::Finite)?;
        if let Some(world) = &self.world {
            return world.check();
        }
        match &self.recipe {
            Recipe::City(city) => city.check_with(self.additions()),
            recipe => recipe.check(),
        }
    }

    /// Fails with the error that generating a chunk would give.
    pub fn check_endless(&self) -> Result<()> {
        self.check_hills(Extent::Chunk(Point::ZERO))?;
        if let Some(world) = &self.world {
            return world.check();
        }
        self.check_not_planned()?;
        self.recipe.check_endless()
    }

    fn check_hills(&self, extent: Extent) -> Result<()> {
        let is_finite = extent == Extent::Finite && self.world.is_none();
        let check = if is_finite { HillSettings::check } else { HillSettings::check_endless };
        self.hills.iter().try_for_each(check).map_err(|error| error.within("hills"))
    }

    fn check_not_planned(&self) -> Result<()> {
        if self.street_plan.is_some() && matches!(self.recipe, Recipe::City(_)) {
            return Err(Error::new(
                "street_plan has no endless meaning: a plan has one centre. Clear it, or use generate().",
            ));
        }
        Ok(())
    }

    fn additions(&self) -> Additions<'_> {
        Additions { street_plan: self.street_plan.as_ref(), bridge_spacing: self.bridge_spacing }
    }

    /// The same design, seed and extent always give the same result. Fails if the settings are refused.
    pub fn generate(&self, seed: i64, extent: Extent) -> Result<Generated> {
        self.check_hills(extent)?;
        if let Some(world) = &self.world {
            let layout = world.generate(seed, extent, self.hills.as_ref())?;
            return Ok(Generated { warnings: layout.town.iter().flat_map(Town::warnings).collect(), layout });
        }
        let mut warnings = Vec::new();
        let layout = match (extent, &self.recipe) {
            (Extent::Finite, Recipe::City(city)) => city.generate_with(self.additions(), seed, &mut warnings),
            (Extent::Finite, recipe) => recipe.generate(seed),
            (Extent::Chunk(coords), _) => {
                self.check_not_planned().and_then(|()| self.recipe.generate_chunk(seed, coords))
            }
        }?;
        let layout = if self.open_parks { layout.changed_by(crate::roads::open_parks) } else { layout };
        let layout = match (&self.hills, extent) {
            (None, _) => layout,
            (Some(hills), Extent::Finite) => hills.raise(layout, seed),
            (Some(hills), Extent::Chunk(_)) => hills.raise_chunk(layout, seed, &|_| false),
        };
        warnings.extend(layout.town.iter().flat_map(Town::warnings));
        Ok(Generated { layout, warnings })
    }
}
