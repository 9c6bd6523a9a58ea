//! The table from which shaders light the street lamps round the cameras.

use super::View;
use crate::runtime::is_editor;
use city_generator_core::Rect;
use city_generator_core::world::{Follower, LoadedWorld};
use city_generator_scene::geometry::middle;
use city_generator_scene::glam::{Vec2, Vec3, Vec3Swizzles};
use city_generator_scene::lamps::{Lights, TABLE_SIDE, lamp_table};
use city_generator_scene::theme::Lookup;
use godot::classes::image::Format;
use godot::classes::{Engine, Image, ImageTexture};
use godot::prelude::*;
use std::sync::Arc;

/// How many cells a camera may be from the middle of a page before it needs another.
const LEEWAY: f32 = 32.0;

const MOST_PAGES: usize = 8;

/// In the editor, changes to a theme's materials show after so many frames.
const COPYING_INTERVAL: u64 = 16;

#[derive(Default)]
pub struct Lamps {
    /// The middle of each page of the table, in cells from the node's origin.
    pages: Vec<Vec2>,
    /// The art and the origin cell that the table was made for.
    made_for: Option<(Arc<Lookup>, Vector2i)>,
}

impl Follower for Lamps {
    fn area_changed(&mut self, _: &LoadedWorld, _: Rect) {
        self.made_for = None;
    }
}

impl Lamps {
    /// Shaders count cells from a multiple of the table's side, so that `origin_cell` moves no pattern.
    pub fn advance(&mut self, view: &View, placement: Transform3D, eyes: &[Vec3]) {
        let (night, lookup, origin) =
            (&view.screen.look.night, &view.screen.look.theme.lookup, view.settings.origin_cell);
        if !night.has_materials() {
            return;
        }
        let shift = Vec2::new(origin.x.rem_euclid(TABLE_SIDE) as f32, origin.y.rem_euclid(TABLE_SIDE) as f32);
        let scale = Basis::from_scale(Vector3::ONE / lookup.geometry.cell_size.x);
        let to_cells = Transform3D::new(scale, Vector3::new(shift.x, 0.0, shift.y)) * placement.affine_inverse();
        night.set_uniform("city_to_cells", Projection::from(to_cells).to_variant());
        if is_editor() && Engine::singleton().get_process_frames() % COPYING_INTERVAL == 0 {
            night.copy_again();
        }
        let places: Vec<_> = match view.loaded.chunks().collect::<Vec<_>>()[..] {
            // A finite map that the table can hold is lit as a whole, from wherever it is seen.
            [(_, only)] if only.cells.width.max(only.cells.height) <= TABLE_SIDE => {
                vec![view.corner_of(&only.layout) + middle(only.cells)]
            }
            _ => eyes.iter().take(MOST_PAGES).map(|eye| lookup.geometry.to_point(eye.xz())).collect(),
        };
        let has_page =
            |pages: &[Vec2], place: Vec2| pages.iter().any(|page| (page - place).abs().max_element() <= LEEWAY);
        let is_current = self.made_for.as_ref().is_some_and(|it| Arc::ptr_eq(&it.0, lookup) && it.1 == origin);
        if night.value() == 0.0 || is_current && places.iter().all(|&place| has_page(&self.pages, place)) {
            return;
        }
        (self.pages, self.made_for) = (Vec::new(), Some((Arc::clone(lookup), origin)));
        let mut table = Vec::new();
        for place in places {
            if !has_page(&self.pages, place) {
                self.pages.push(place);
                table.extend(lamp_table(&lights_round(view, place, shift)));
            }
        }
        let bytes = PackedFloat32Array::from(table.as_flattened().as_flattened()).to_byte_array();
        let image =
            Image::create_from_data(3 * TABLE_SIDE, TABLE_SIDE * self.pages.len() as i32, false, Format::RGBAF, &bytes);
        night.set_uniform("city_lamps", ImageTexture::create_from_image(image.as_ref()).to_variant());
    }
}

fn lights_round(view: &View, place: Vec2, shift: Vec2) -> Lights {
    let mut lights = Lights::default();
    for (_, chunk) in view.loaded.chunks() {
        let area = view.cells_round(&chunk.layout, place, TABLE_SIDE / 2).intersection(chunk.cells);
        if !area.is_empty() {
            lights.add(&chunk.layout, &view.screen.look.theme.lookup, area, view.corner_of(&chunk.layout) + shift);
        }
    }
    lights
}
