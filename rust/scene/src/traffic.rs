//! The art of cars and people: how large each is, and where its picture or model goes.

use crate::geometry::Space;
use crate::theme::{Art, Choice, Lookup, Picture, Slot, Slots, Turn};
use city_generator_core::grid::rng::{Key, Stage};
use city_generator_core::traffic::{LONGEST_VEHICLE, Pose, Vehicle, WIDEST_VEHICLE};
use city_generator_core::{Layout, Point, Side};
use glam::{Affine2, Affine3A, Mat2, Mat3, Vec2, Vec3, Vec3Swizzles};
use std::sync::Arc;

/// The length and width in cells of a vehicle whose art cannot be measured.
const USUAL_SIZE: Vec2 = Vec2::new(0.42, 0.18);

/// In cells. A taller model of a person was made in metres.
const TALLEST_PERSON: f32 = 0.4;
const USUAL_HEIGHT: f32 = 0.18;

/// The cells that somebody walks in two steps.
const STRIDE: f32 = 0.14;

/// The width of a pavement, in cells.
const PAVEMENT: f32 = 0.19;

/// The vehicles or the people of a theme.
pub struct Cast {
    lookup: Arc<Lookup>,
    is_people: bool,
    /// For each kind: by how much its art is scaled, and its length and width after that.
    fits: Vec<(f32, Vec2)>,
}

/// One car or person in 2D.
pub struct Sprite<'a> {
    pub art: &'a Art,
    /// Which of the art's frames is shown.
    pub frame: u8,
    /// From the art's own pixels to pixels round the point on which it stands.
    pub transform: Affine2,
    /// If so, it is seen from above and needs no sorting.
    pub lies_flat: bool,
}

impl Cast {
    pub fn new(lookup: Arc<Lookup>, is_people: bool) -> Self {
        let mut cast = Self { lookup, is_people, fits: Vec::new() };
        cast.fits = cast.slots().iter().map(|slot| cast.fit(slot)).collect();
        cast
    }

    /// One for each kind, or a usual one if there is no art.
    pub fn vehicles(&self) -> Vec<Vehicle> {
        let vehicle = |size: Vec2, weight, top_speed| Vehicle { length: size.x, width: size.y, weight, top_speed };
        let kinds = self.slots().iter().zip(&self.fits);
        let all: Vec<_> =
            kinds.map(|(slot, &(_, size))| vehicle(size, slot.weight, slot.arts()[0].top_speed)).collect();
        if all.is_empty() { vec![Vehicle::default()] } else { all }
    }

    /// The art, and the way from its own space to one in which it stands on the origin and faces along `direction`.
    /// `slope` is the ground's rise along x and z.
    pub fn model(&self, pose: &Pose, slope: Vec2) -> Option<(&Art, Affine3A)> {
        let (choice, scale) = self.choose(pose, Side::South)?;
        let (art, heading) = (choice.art, Vec2::new(pose.direction.x, pose.direction.y));
        let up = if self.is_people { Vec3::Y } else { Vec3::new(-slope.x, 1.0, -slope.y).normalize() };
        let forward = Vec3::new(heading.x, 0.0, heading.y);
        let forward = (forward - Vec3::Y * forward.dot(up) / up.y).normalize_or(Vec3::Z);
        let middle = self.lookup.bounds_of(art).map_or(Vec3::ZERO, |bounds| bounds.middle().with_y(0.0));
        let basis = Mat3::from_cols(up.cross(forward), up, forward) * Mat3::from(to_south(choice)) * scale;
        Some((art, Affine3A::from_mat3(basis) * Affine3A::from_translation(-middle) * art.transform))
    }

    pub fn sprite(&self, pose: &Pose) -> Option<Sprite<'_>> {
        let direction = Vec2::new(pose.direction.x, pose.direction.y);
        let nearest = Side::ALL
            .into_iter()
            .max_by(|&one, &other| axis(one).dot(direction).total_cmp(&axis(other).dot(direction)))?;
        let lies_flat = self.turns_freely(self.slots().0.get(pose.kind).map(|it| &it.1)?);
        let (choice, scale) = self.choose(pose, if lies_flat { Side::East } else { nearest })?;
        let (art, mut basis) = (choice.art, choice.turn.on_screen() * scale);
        if lies_flat {
            basis = Mat2::from_angle(axis(choice.facing.unwrap_or(Side::East)).angle_to(direction)) * basis;
        }
        let frame = match art.frames {
            2 if !self.is_people => u8::from(pose.is_braking),
            _ if pose.speed == 0.0 => 0,
            frames => (stride(pose) * f32::from(frames)) as u8 % frames,
        };
        let lift = art.picture().filter(|it| it.stands && !lies_flat).map_or(0.0, |it| it.size.y / 2.0);
        Some(Sprite {
            art,
            frame,
            transform: Affine2::from_mat2_translation(basis, basis * (art.offset - Vec2::Y * lift)),
            lies_flat,
        })
    }

    fn slots(&self) -> &Slots {
        if self.is_people { &self.lookup.people } else { &self.lookup.vehicles }
    }

    fn choose(&self, pose: &Pose, facing: Side) -> Option<(Choice<'_>, f32)> {
        Some((self.slots().0.get(pose.kind)?.1.choose(0, Some(facing), key_of(pose)), self.fits[pose.kind].0))
    }

    /// A vehicle that has just one picture is seen from above, as is whatever `rotates`.
    fn turns_freely(&self, slot: &Slot) -> bool {
        let facing = |side| slot.choose(0, Some(side), Key::new(0, Stage::Art)).facing;
        let has_one_view = facing(Side::East) == facing(Side::South);
        !self.lookup.geometry.isometric && (!slot.arts()[0].turns.is_empty() || has_one_view && !self.is_people)
    }

    fn fit(&self, slot: &Slot) -> (f32, Vec2) {
        let (geometry, key) = (self.lookup.geometry, Key::new(0, Stage::Art));
        let choice = slot.choose(0, Some(Side::East), key);
        let turned = Affine3A { matrix3: to_south(choice), ..Affine3A::IDENTITY };
        let bounds = self.lookup.bounds_of(choice.art).filter(|_| self.lookup.space == Space::ThreeD);
        let model = bounds.map(|bounds| bounds.transformed(turned).size() / geometry.cell_size.x);
        if self.is_people {
            return (
                model.filter(|size| size.y > TALLEST_PERSON).map_or(1.0, |size| USUAL_HEIGHT / size.y),
                Vec2::ZERO,
            );
        }
        let of_picture = |picture: &Picture| {
            let size = picture.size / Vec2::new(choice.art.frames.into(), 1.0);
            let size = (choice.turn.on_screen() * size).abs() / geometry.cell_size.x;
            match choice.facing {
                Some(Side::North | Side::South) if self.turns_freely(slot) => Vec2::new(size.y, size.x),
                _ if self.turns_freely(slot) => size,
                // On a diamond, the length and the width together take up twice the picture's width.
                _ if geometry.isometric => USUAL_SIZE * 2.0 * size.x / USUAL_SIZE.element_sum(),
                _ => Vec2::new(size.x, USUAL_SIZE.y.min(size.x / 3.0)),
            }
        };
        let size = model.map(|size| size.zx()).or(choice.art.picture().map(of_picture));
        let size = size.filter(|size| size.is_finite() && size.min_element() > 0.0).unwrap_or(USUAL_SIZE);
        let scale = (Vec2::new(LONGEST_VEHICLE, WIDEST_VEHICLE) / size).min_element().min(1.0);
        // Rounded, so that another `world_scale` gives the same traffic.
        (scale, ((size * scale * 200.0).round() / 200.0).max(Vec2::splat(0.05)))
    }
}

/// For shaders: how far through a stride it is, its speed, 1 while it brakes, and a random number of its own.
pub fn shader_facts(pose: &Pose) -> [f32; 4] {
    [stride(pose), pose.speed, u8::from(pose.is_braking).into(), key_of(pose).with(1).unit()]
}

/// Whether a point of a layout is beside the carriageway.
pub fn is_on_pavement(layout: &Layout, point: Vec2) -> bool {
    let corners = [Vec2::ONE, Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::new(-1.0, 1.0)];
    let cells = corners.map(|corner| (point + corner * PAVEMENT).floor().as_ivec2());
    cells.iter().map(|it| Point::new(it.x, it.y)).any(|cell| !layout.roads.get(cell) && layout.size().contains(cell))
}

fn stride(pose: &Pose) -> f32 {
    (pose.travelled / STRIDE).rem_euclid(1.0)
}

fn key_of(pose: &Pose) -> Key {
    Key::new(pose.id.into(), Stage::Art)
}

fn axis(side: Side) -> Vec2 {
    Vec2::new(side.offset().x as f32, side.offset().y as f32)
}

/// Turns a model so that it faces south. One that does not say where its front is faces south already.
fn to_south(choice: Choice) -> glam::Mat3A {
    Turn::between(choice.facing.unwrap_or(Side::South), Side::South).basis() * choice.turn.basis()
}
