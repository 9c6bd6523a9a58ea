//! Changing a layout. An [`Edit`] collects changes, and gives a new layout with them.
//!
//! ```
//! use city_generator_core::{CitySettings, Design, Recipe, Rect, edit::Edit};
//! use std::sync::Arc;
//!
//! let settings = CitySettings::default();
//! let city = Arc::new(settings.generate(7)?);
//! let mut edit = Edit::new(city.clone());
//! edit.regenerate(Rect::new(0, 32, 64, 32), &Design::new(Recipe::City(settings.into())), 8)?;
//! assert_eq!(city.apply_edit(&edit.to_bytes())?.hash(), edit.commit().hash());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Every call checks first and changes afterwards, so one that is refused changes nothing.

mod buildings;
mod decorating;
mod draft;
mod links;
mod maze_upkeep;
mod model;
mod network;
mod parks;
mod places;
mod populate;
mod props;
mod refusal;
mod regenerate;
mod roads;
mod seams;
mod terrain;
mod town_changes;
mod zoning;

#[doc(hidden)]
pub use places::BuildingChanges;
#[doc(hidden)]
pub use refusal::{Cause, Refusal};

use crate::generate::design::{Design, Recipe};
use crate::generate::steps::run_steps;
use crate::grid::{BitGrid, Point, Rect, cells};
use crate::layout::Layout;
use draft::Draft;
use std::sync::Arc;

type Outcome<T = ()> = Result<T, Refusal>;

/// Changes to a layout, which itself stays as it is. Away from a change, buildings and props keep their values
/// and their order.
#[derive(Clone)]
pub struct Edit {
    /// The layout that it began with. The draft's base is a later one once steps have run.
    original: Arc<Layout>,
    draft: Draft,
    locked: BitGrid,
    /// What had changed by then.
    changed_before_steps: Rect,
    /// The cells of the buildings whose door the game has chosen.
    fixed_doors: BitGrid,
    /// Whether roads must stay one network, with every door on a road.
    pub keep_connected: bool,
}

impl Edit {
    pub fn new(base: Arc<Layout>) -> Self {
        let locked = BitGrid::new(base.size());
        Self {
            original: Arc::clone(&base),
            changed_before_steps: Rect::default(),
            fixed_doors: locked.clone(),
            locked,
            draft: Draft::new(base),
            keep_connected: true,
        }
    }

    /// The same for any cells.
    #[doc(hidden)]
    pub fn with_locks(self, locked: &BitGrid) -> Self {
        Self { locked: self.locked.or(locked), ..self }
    }

    /// Makes later calls leave the cells of `area` alone, and every building that has a cell in it.
    pub fn lock(&mut self, area: Rect) {
        self.locked.fill(area, true);
    }

    /// Makes new streets and buildings in `area`, and joins them to those around it. Terrain stays, with the roads
    /// on and beside it. A terrain generator paints the terrain anew instead. The design's own size and site are
    /// ignored. Fails if the settings are refused, or if `area` has no cell of the map.
    pub fn regenerate(&mut self, area: Rect, design: &Design, seed: i64) -> Outcome {
        let area = self.clip(area)?;
        design.check()?;
        let before = (!design.steps.is_empty()).then(|| self.draft.clone());
        match &design.recipe {
            Recipe::Country(_) => Err(Refusal::invalid(
                "the generator is a CityWorldGenerator, which makes whole chunks. Use a CityGenerator.",
            )),
            Recipe::City(city) => self.rebuild(area, &model::Model { city, seed }),
            Recipe::Terrain(terrain) => self.repaint(area, terrain, seed),
        }?;
        let Some(before) = before else { return Ok(()) };
        let locked = cells::covered(self.draft.size(), [area]).inverted().or(&self.locked);
        let stepped = run_steps(&design.steps, self.commit(), &locked, seed).inspect_err(|_| self.draft = before)?;
        let changed = cells::around(self.draft.changed, self.original.changed_area(&stepped));
        self.draft = Draft { last_densities: self.draft.last_densities, ..Draft::new(stepped.into()) };
        self.changed_before_steps = changed;
        Ok(())
    }

    /// Puts buildings and props along the roads of `area`, around the buildings that stand there, and no more buildings
    /// than `most`. Fails like [`Self::regenerate`], and if the design has no buildings.
    pub fn populate(&mut self, area: Rect, design: &Design, seed: i64, most: Option<usize>) -> Outcome {
        let area = self.clip(area)?;
        design.check()?;
        match &design.recipe {
            Recipe::City(city) if city.town.is_some() => self.line_roads(area, &model::Model { city, seed }, most),
            _ => Err(Refusal::invalid("the generator has no buildings. Use a CityGenerator, and set its buildings.")),
        }
    }

    /// The layout with all changes so far. The edit can go on afterwards.
    pub fn commit(&self) -> Layout {
        let Draft { base, changed, .. } = &self.draft;
        let layout =
            crate::generate::hills::regrade(base, self.draft.to_layout(), *changed, &self.locked.or(&self.fixed_doors));
        layout.set_wording(base.wording());
        layout
    }

    /// A rectangle round every cell that was changed, or whose ground moved; empty if there is none.
    pub fn changed_area(&self) -> Rect {
        let (base, changed) = (&self.draft.base, cells::around(self.draft.changed, self.changed_before_steps));
        if base.heights().is_none() {
            return changed;
        }
        crate::generate::hills::regraded_areas(base, &self.commit(), changed).fold(changed, cells::around)
    }

    /// The changes alone, which [`Layout::apply_edit`] replays.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.original.changes_to(&self.commit())
    }

    fn clip(&self, area: Rect) -> Outcome<Rect> {
        let size = self.draft.size();
        Some(area.intersection(size.rect())).filter(|part| !part.is_empty()).ok_or_else(|| {
            Refusal::invalid(format!(
                "the area of {}×{} at {} has no cell of the {}×{} map. Give it a positive size, inside the map.",
                area.width,
                area.height,
                refusal::at(area.position()),
                size.width,
                size.height
            ))
        })
    }

    fn gather(&self, cells: &[Point]) -> Outcome<BitGrid> {
        let size = self.draft.size();
        match cells.iter().find(|&&cell| !size.contains(cell)) {
            Some(&cell) => Err(Refusal::outside(cell, size)),
            None => Ok(cells::listed(size, cells.iter().copied())),
        }
    }

    /// Lays out again the open parks beside `changed`.
    fn follow_parks(&mut self, changed: &BitGrid) {
        self.draft.reopen_parks(changed, &self.locked.inverted(), &self.locked, false);
    }

    fn is_locked(&self, rect: Rect) -> bool {
        self.locked.count_in(rect) > 0
    }

    fn check_unlocked(&self, cells: &BitGrid) -> Outcome {
        cells.and(&self.locked).cells().next().map_or(Ok(()), |cell| Err(Refusal::locked(cell)))
    }
}
