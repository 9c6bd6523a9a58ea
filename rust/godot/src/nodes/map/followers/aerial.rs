//! Decides which parts of a finite map the cameras see from the air, and so with merged batches.

use super::{USUAL_FIELD_OF_VIEW, View};
use crate::runtime::budget::Budget;
use city_generator_core::Rect;
use city_generator_scene::glam::{Vec2, Vec3, Vec3Swizzles};
use godot::classes::Camera3D;
use godot::classes::camera_3d::ProjectionType;
use godot::prelude::*;

/// In cells. A lower camera is in the street, where culling pays.
const LEAST_HEIGHT: f32 = 16.0;

/// A camera is far from the cells at whose distance its picture is this many cells high.
const LEAST_SPAN: f32 = 96.0;

/// Two of the renderers light a batch with no more lights than this, the sun included.
const MOST_LIGHTS: usize = 9;
const FRAMES_BETWEEN_COUNTS: u32 = 120;

#[derive(Default)]
pub struct Aerial {
    frames_until_count: u32,
    has_few_lights: bool,
}

impl Aerial {
    pub fn advance(&mut self, view: &mut View, budget: &mut Budget) {
        let (cameras, look) = (view.host.cameras(), &view.screen.look);
        if view.screen.stream.is_some() || look.detail_distance.is_some() || !look.has_art {
            return;
        }
        let cell = look.theme.lookup.geometry.cell_size.x * view.host.placement().basis.col_a().length();
        for drawing in view.screen.drawings_mut() {
            let eye_of =
                |camera: &Gd<Camera3D>| drawing.to_cells(crate::runtime::convert::vec3(camera.get_global_position()));
            let eyes: Vec<_> = cameras.iter().map(|camera| eye_of(camera).unwrap_or(Vec3::ZERO)).collect();
            let is_aloft = !eyes.is_empty() && eyes.iter().all(|eye| eye.y >= LEAST_HEIGHT);
            if !is_aloft {
                self.frames_until_count = 0;
            } else if let Some(left) = self.frames_until_count.checked_sub(1) {
                self.frames_until_count = left;
            } else if let Some(viewport) = view.holder.get_viewport() {
                let lights = viewport.find_children_ex("*").type_("Light3D").owned(false).done();
                (self.has_few_lights, self.frames_until_count) = (lights.len() <= MOST_LIGHTS, FRAMES_BETWEEN_COUNTS);
            }
            let is_far = |cells: Rect| {
                let [low, high] =
                    [(cells.x, cells.y), (cells.right(), cells.bottom())].map(|(x, y)| Vec2::new(x as f32, y as f32));
                let distance = |eye: Vec3| eye.xz().distance(eye.xz().clamp(low, high)).hypot(eye.y);
                cameras.iter().zip(&eyes).all(|(camera, &eye)| span(camera, distance(eye), cell) >= LEAST_SPAN)
            };
            drawing.merge_batches(|cells| is_aloft && self.has_few_lights && is_far(cells), budget);
        }
    }
}

/// How many cells, of the length `cell`, fit into the height of a camera's picture at a distance in cells.
fn span(camera: &Gd<Camera3D>, distance: f32, cell: f32) -> f32 {
    let field_of_view = match camera.get_projection() {
        ProjectionType::ORTHOGONAL => return camera.get_size() / cell,
        ProjectionType::PERSPECTIVE => camera.get_fov(),
        _ => USUAL_FIELD_OF_VIEW,
    };
    2.0 * distance * (field_of_view.to_radians() / 2.0).tan()
}
