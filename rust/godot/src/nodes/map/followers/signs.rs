//! The signals and street signs round the cameras.

use super::View;
use crate::render::{LEEWAY, Neighbourhood, Roadside};
use city_generator_core::Rect;
use city_generator_core::grid::cells::{around, overlap};
use city_generator_core::layout::Wording;
use city_generator_core::world::{Follower, LoadedWorld};
use city_generator_scene::glam::{Vec2, Vec3, Vec3Swizzles};
use city_generator_scene::placing::PatchedLayout;
use city_generator_scene::theme::Lookup;
use godot::prelude::*;
use std::sync::Arc;

/// They stand up to this many cells from a camera.
const REACH: i32 = 20;

#[derive(Default)]
pub struct Signs {
    roadside: Option<(Roadside, Arc<Lookup>)>,
    /// `None` once the chunks have changed.
    survey: Option<Survey>,
}

/// What the roadside was last furnished from.
struct Survey {
    /// Of the cameras, in cells from the node's origin.
    places: Vec<Vec2>,
    origin_cell: Vector2i,
    maps: Vec<(Arc<PatchedLayout>, Arc<Wording>)>,
}

impl Follower for Signs {
    fn area_changed(&mut self, _: &LoadedWorld, _: Rect) {
        self.survey = None;
    }
}

impl Signs {
    pub fn advance(&mut self, view: &View, eyes: &[Vec3]) {
        let (look, lookup) = (&view.screen.look, &view.screen.look.theme.lookup);
        let is_wanted = look.has_art && Roadside::has_art(lookup);
        if self.roadside.take_if(|(it, art)| !is_wanted || !Arc::ptr_eq(art, lookup) || it.root().is_none()).is_some() {
            self.survey = None;
        }
        if !is_wanted {
            return;
        }
        let places: Vec<_> = eyes.iter().map(|eye| lookup.geometry.to_point(eye.xz())).collect();
        let (roadside, _) =
            self.roadside.get_or_insert_with(|| (Roadside::new(&mut view.holder.clone()), Arc::clone(lookup)));
        if !self.survey.as_ref().is_some_and(|survey| survey.holds(view, &places)) {
            let near = neighbourhoods(view, &places);
            roadside.furnish(&near, view.loaded.world().map(|world| &**world), look, eyes);
            let maps = near.into_iter().map(|it| (Arc::clone(&it.map), it.map.layout.wording())).collect();
            self.survey = Some(Survey { places, origin_cell: view.settings.origin_cell, maps });
        }
        roadside.show_time(view.settings.signal_time, look);
    }
}

impl Survey {
    fn holds(&self, view: &View, places: &[Vec2]) -> bool {
        let has_stayed = |(one, other): (&Vec2, &Vec2)| (one - other).abs().max_element() <= LEEWAY as f32;
        let is_on_show = |(map, wording): &(Arc<PatchedLayout>, Arc<Wording>)| {
            Arc::ptr_eq(wording, &map.layout.wording()) && view.screen.drawings().any(|it| Arc::ptr_eq(it.map(), map))
        };
        (self.origin_cell, self.places.len()) == (view.settings.origin_cell, places.len())
            && self.places.iter().zip(places).all(has_stayed)
            && self.maps.iter().all(is_on_show)
    }
}

fn neighbourhoods(view: &View, places: &[Vec2]) -> Vec<Neighbourhood> {
    let of_map = |map: &Arc<PatchedLayout>| {
        let mut areas: Vec<Rect> = Vec::new();
        for &place in places {
            let mut area = view.cells_round(&map.layout, place, REACH).intersection(map.area());
            while let Some(other) = areas.iter().position(|&other| overlap(other, area)) {
                area = around(area, areas.swap_remove(other));
            }
            areas.extend((!area.is_empty()).then_some(area));
        }
        let corner = view.screen.look.theme.lookup.geometry.to_position(view.corner_of(&map.layout));
        (!areas.is_empty()).then(|| Neighbourhood {
            map: Arc::clone(map),
            areas,
            corner: Vec3::new(corner.x, 0.0, corner.y),
        })
    };
    view.screen.drawings().filter_map(|drawing| of_map(drawing.map())).collect()
}
