//! Shows `saved_layout` in place of the generator's map.

use super::Map;
use crate::layout::CityLayout;
use godot::prelude::*;

const EMPTY: &str = "saved_layout has no cells, so the generator's map is shown. Edit the map, or assign a layout that \
                     was generated or loaded.";
const OVERRIDES: &str = "The generator has changed, but the map shows saved_layout with your edits. Reroll an area \
                         to use the new settings there, or clear saved_layout to see the generator's map.";
const FINITE: &str = "follow_target has no effect while saved_layout is set. Clear one of them.";

impl Map {
    /// The saved layout, if it can be shown.
    pub(super) fn saved_layout(&self) -> Option<Gd<CityLayout>> {
        let saved = self.settings.saved_layout.clone()?;
        let has_cells = saved.bind().layout().size().area() > 0;
        has_cells.then_some(saved)
    }

    /// Says where `saved_layout` makes the map differ from what the other properties ask for.
    pub(super) fn warn_of_saved_layout(&self, hides_new_settings: bool) {
        let warning = match (self.saved_layout(), &self.settings.saved_layout) {
            (None, None) => None,
            (None, Some(_)) => Some(EMPTY),
            (Some(_), _) if self.settings.target.is_some() => Some(FINITE),
            // A game may well change its generator for the next `CityEdit.regenerate()`.
            (Some(_), _) => return self.set_saved_warning(hides_new_settings.then_some(OVERRIDES), false),
        };
        self.set_saved_warning(warning, true);
    }
}
