//! The map on show as ordinary nodes.

use super::Map;
use super::state::Due;
use crate::render::{bake, place};
use crate::runtime::report::OrReport;
use city_generator_core::{Error, Result};
use city_generator_scene::area::{MOST_DRAWN, asked_area};
use city_generator_scene::patch::check_memory;
use city_generator_scene::placing::PatchedLayout;
use godot::prelude::*;

impl Map {
    pub fn bake(&self) -> Option<Gd<Node>> {
        self.do_now(Due::Update);
        self.try_bake().or_report(self.class())
    }

    fn try_bake(&self) -> Result<Gd<Node>> {
        if self.is_endless() {
            return Err(Error::new("an endless map cannot be baked. Clear follow_target."));
        }
        let layout = self.state.finite_layout().map(|layout| layout.bind().layout().clone());
        let layout = layout.ok_or_else(|| Error::new("there is no map to bake. Mend the generator's settings."))?;
        let (look, area) = (self.look(true)?, asked_area(layout.size(), self.settings.region)?);
        if area.area() > (MOST_DRAWN * MOST_DRAWN) as usize {
            return Err(Error::new(format!(
                "{}×{} cells are too many to bake. Set region to at most {MOST_DRAWN}×{MOST_DRAWN}.",
                area.width, area.height
            )));
        }
        let map = PatchedLayout::new(layout, area);
        check_memory(&map, &look.patch_settings(), 1)?;
        let root = bake(&map, &look, self.settings.bakes_building_nodes);
        place(&root, self.corner_of(map.layout.origin));
        Ok(root)
    }
}
