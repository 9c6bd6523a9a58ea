//! The signals and street signs of an area. They depend on the whole road network, so they are no part of a patch.

pub use crate::placing::posts::{LIGHTS, POST_INSET, SIGN_POST, STREET_SIGN, posts_in};

use crate::geometry::cells_between;
use crate::placing::posts::{Post, corner_of, right_of, sign_corner, signposts_in};
use crate::theme::{Art, Lookup, Model, Shape, Turn};
use city_generator_core::grid::Position;
use city_generator_core::grid::rng::{Key, Stage};
use city_generator_core::query::roads::{Approach, RoadNetwork};
use city_generator_core::world::World;
use city_generator_core::{Layout, Point, Rect, Side};
use glam::{Affine3A, Vec2, Vec3};

/// How much of the time in which nobody has green is amber.
const AMBER_SECONDS: f64 = 0.75;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Light {
    Red,
    Amber,
    Green,
}

impl Light {
    pub fn of(network: &RoadNetwork, lane: usize, seconds: f64) -> Self {
        if network.is_green(lane, seconds) {
            Self::Green
        } else if network.is_green(lane, seconds - AMBER_SECONDS) {
            Self::Amber
        } else {
            Self::Red
        }
    }
}

pub struct Signal {
    /// For art that faces south, local to the layout.
    pub pose: Affine3A,
    pub lane: usize,
}

pub struct Sign {
    /// For a plate that faces south and points east from its post.
    pub pose: Affine3A,
    pub name: String,
}

pub fn signals_in(layout: &Layout, lookup: &Lookup, area: Rect) -> Vec<Signal> {
    let signal = |approach: Approach| {
        let pose = pose_at(layout, lookup, corner_of(approach), approach.side.clockwise());
        Some(Signal { pose, lane: approach.signal? })
    };
    layout.road_network(false).approaches(area).into_iter().filter_map(signal).collect()
}

/// A plate along each road of a junction, on the post at one of its corners.
pub fn signs_in(layout: &Layout, lookup: &Lookup, area: Rect) -> Vec<Sign> {
    let (mut signs, names) = (Vec::new(), layout.directory());
    for junction in layout.road_network(false).approaches(area).chunk_by(|one, other| one.junction == other.junction) {
        let Some(approach) = sign_corner(layout, junction) else { continue };
        signs.extend([approach.side, right_of(approach.side)].into_iter().filter_map(|side| {
            let name = names.road_through(approach.junction, side)?.to_owned();
            Some(Sign { pose: pose_at(layout, lookup, corner_of(approach), side.clockwise()), name })
        }));
    }
    signs
}

/// On each signpost, a plate that points to the nearest town. A part of a country that is shown on its own knows of
/// none, so there it names the road.
pub fn signpost_plates_in(layout: &Layout, lookup: &Lookup, area: Rect, world: Option<&World>) -> Vec<Sign> {
    let plate = |post: Post| {
        let cell = Point::new(post.point.x as i32, post.point.y as i32);
        let pose = pose_at(layout, lookup, post.point, post.facing.clockwise());
        let Some(town) = world.and_then(|world| world.town_of_county(cell + layout.origin).ok()?) else {
            let passes = |ends: &[Position]| {
                let [one, other] = [ends[0], ends[1]].map(|end| Vec2::new(end.x, end.y));
                post.point.clamp(one.min(other), one.max(other)).distance(post.point) < 1.0
            };
            let names = layout.directory();
            let road = names.roads().iter().find(|road| road.points.windows(2).any(passes))?;
            return Some(Sign { pose, name: road.name.clone() });
        };
        let bearing = cells_between(cell + layout.origin, town.center).to_angle();
        Some(Sign {
            pose: Affine3A { translation: pose.translation, ..Affine3A::from_rotation_y(-bearing) },
            name: town.name,
        })
    };
    signposts_in(layout, area).filter_map(plate).collect()
}

/// For art that faces south, local to the layout.
pub fn post_pose(layout: &Layout, lookup: &Lookup, post: &Post) -> Affine3A {
    pose_at(layout, lookup, post.point, post.facing)
}

/// A prop as it looks when it faces south. Of variants, it is always the same one.
pub fn south_art<'a>(lookup: &'a Lookup, name: &str) -> Option<(&'a Art, Turn)> {
    let choice = lookup.props.find(&[name])?.choose(0, Some(Side::South), Key::new(0, Stage::Art));
    Some((choice.art, choice.turn))
}

/// Takes the meshes of [`south_art`] to where they stand round the origin.
pub fn art_pose((art, turn): (&Art, Turn)) -> Affine3A {
    Affine3A { matrix3: turn.basis(), ..Affine3A::IDENTITY } * art.transform
}

/// The lowest and the highest corner of [`south_art`]. `None` unless it is made of meshes.
pub fn art_bounds(art: (&Art, Turn)) -> Option<[Vec3; 2]> {
    let Shape::Model(Model { bounds, .. }) = art.0.shape else { return None };
    let [one, other] = bounds.map(|corner| art_pose(art).transform_point3(corner));
    Some([one.min(other), one.max(other)])
}

/// In cells.
pub(crate) fn ground_under(layout: &Layout, point: Vec2) -> Vec3 {
    Vec3::new(point.x, layout.height_at(point.x, point.y), point.y)
}

fn pose_at(layout: &Layout, lookup: &Lookup, point: Vec2, facing: Side) -> Affine3A {
    let translation = (ground_under(layout, point) * lookup.geometry.cell_size.x).into();
    Affine3A { matrix3: Turn::QUARTERS[facing.opposite() as usize].basis(), translation }
}
