//! What a 3D map keeps up on its loaded chunks: rooms round the players, lamps and signs round the cameras, the
//! horizon, and merged batches for a view from the air.

mod aerial;
mod horizon;
mod lamps;
mod rooms;
mod signs;

use super::host::Host;
use super::screen::Screen;
use super::settings::Settings;
use crate::runtime::budget::Budget;
use crate::runtime::convert::{self, vec3};
use city_generator_core::world::LoadedWorld;
use city_generator_core::{Layout, Rect};
use city_generator_scene::geometry::cells_between;
use city_generator_scene::glam::{Vec2, Vec3};
use godot::classes::Camera3D;
use godot::classes::camera_3d::ProjectionType;
use godot::prelude::*;

/// `detail_distance` holds for a camera with Godot's default field of view, in degrees.
const USUAL_FIELD_OF_VIEW: f32 = 75.0;

/// At this magnification, far shapes begin beyond what any camera sees.
const MOST_MAGNIFICATION: f32 = 4096.0;

/// A map, as its followers see it in one frame.
pub struct View<'a> {
    pub host: &'a Host,
    pub settings: &'a Settings,
    pub loaded: &'a LoadedWorld,
    pub screen: &'a mut Screen,
    pub holder: Gd<Node>,
}

impl View<'_> {
    /// Where a layout begins, in cells from the node's origin.
    fn corner_of(&self, layout: &Layout) -> Vec2 {
        cells_between(convert::point(self.settings.origin_cell), layout.origin)
    }

    /// The cells of a layout up to `reach` from a place that is given in cells from the node's origin.
    fn cells_round(&self, layout: &Layout, place: Vec2, reach: i32) -> Rect {
        let cell = (place - self.corner_of(layout)).clamp_length_max(1e8).round().as_ivec2();
        Rect::new(cell.x - reach, cell.y - reach, 2 * reach, 2 * reach)
    }
}

#[derive(Default)]
pub struct Followers {
    rooms: rooms::Rooms,
    lamps: lamps::Lamps,
    signs: signs::Signs,
    horizon: horizon::Horizon,
    aerial: aerial::Aerial,
}

impl Followers {
    pub fn listen_to(&mut self, loaded: &mut LoadedWorld) {
        loaded.tell(&mut [&mut self.rooms, &mut self.lamps, &mut self.signs, &mut self.horizon]);
    }

    pub fn follow_players(&mut self, view: &View, budget: &mut Budget) {
        self.rooms.advance(view, budget);
    }

    /// With what is left of the budget once the chunks have had theirs.
    pub fn follow_from_afar(&mut self, view: &mut View, budget: &mut Budget) {
        self.aerial.advance(view, budget);
        self.horizon.advance(view, budget);
    }

    pub fn make_solid(&mut self, view: &View, budget: &mut Budget) {
        self.rooms.make_solid(view, budget);
    }

    pub fn follow_cameras(&mut self, view: &mut View) {
        let (placement, cameras) = (view.host.placement(), view.host.cameras());
        if placement.basis.determinant() == 0.0 {
            return;
        }
        let to_map = placement.affine_inverse();
        let eyes = cameras.iter().map(|camera| vec3(to_map * camera.get_global_position()));
        let mut eyes: Vec<Vec3> = eyes.filter(|eye| eye.is_finite()).collect();
        eyes.extend(eyes.is_empty().then_some(Vec3::ZERO));
        self.lamps.advance(view, placement, &eyes);
        self.signs.advance(view, &eyes);
        self.horizon.place(view);
        let cell = view.screen.look.theme.lookup.geometry.cell_size.x;
        let Some(distance) = view.screen.look.detail_distance else { return };
        let magnification = cameras.iter().map(|it| magnification(it, distance * cell)).fold(1.0, f32::max);
        let origin_cell = convert::point(view.settings.origin_cell);
        for drawing in view.screen.drawings_mut() {
            let corner = cells_between(origin_cell, drawing.map().layout.origin) * cell;
            drawing.face(
                &eyes.iter().map(|eye| eye - Vec3::new(corner.x, 0.0, corner.y)).collect::<Vec<_>>(),
                magnification,
            );
        }
    }
}

/// How much larger than the usual camera it shows what is `distance` away. It goes in steps, so that a zoom does not
/// touch every far shape in every frame.
pub fn magnification(camera: &Gd<Camera3D>, distance: f32) -> f32 {
    let half_height = |field_of_view: f32| (field_of_view.to_radians() / 2.0).tan();
    let exact = match camera.get_projection() {
        ProjectionType::PERSPECTIVE => half_height(USUAL_FIELD_OF_VIEW) / half_height(camera.get_fov()),
        ProjectionType::FRUSTUM => half_height(USUAL_FIELD_OF_VIEW) * 2.0 * camera.get_near() / camera.get_size(),
        // All things are equally large, however far back it stands.
        _ if camera.get_size() < 2.0 * distance * half_height(USUAL_FIELD_OF_VIEW) => MOST_MAGNIFICATION,
        _ => 1.0,
    };
    ((exact.log2() * 2.0).round() / 2.0).exp2().min(MOST_MAGNIFICATION)
}
