//! The signals and street signs of an area. They depend on the whole road network, so they are no part of a patch.

use crate::theme::{Art, Lookup, Model, Shape, Turn};
use city_generator_core::rng::{Key, Stage};
use city_generator_core::roads::{Approach, Directory, RoadNetwork};
use city_generator_core::town::PropKind;
use city_generator_core::{Layout, Point, Rect, Side};
use glam::{Affine3A, Vec2, Vec3};

pub const SIGN_POST: &str = "sign_post";
pub const STREET_SIGN: &str = "street_sign";

/// The lit lamp of a traffic light, in the order of [`Light`].
pub const LIGHTS: [&str; 3] = ["signal_red", "signal_amber", "signal_green"];

/// How much of the time in which nobody has green is amber.
const AMBER_SECONDS: f64 = 0.75;

/// From a cell's corner to the post on it, each way. A town's traffic lights stand there too.
const POST_INSET: f32 = 23.0 / 256.0;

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
    /// Whether the layout has no traffic light there, as on a wide road.
    pub lacks_post: bool,
}

pub struct Sign {
    /// For a plate that faces south and points east from its post.
    pub pose: Affine3A,
    pub name: String,
    /// Whether it is the first plate on its post.
    pub is_first: bool,
}

pub fn signals_in(layout: &Layout, lookup: &Lookup, network: &RoadNetwork, area: Rect) -> Vec<Signal> {
    let posts: Vec<_> = (layout.town.iter())
        .flat_map(|town| {
            let kind = town.prop_names.iter().position(|name| name == PropKind::TrafficLight.name());
            let near = area.grow(3);
            town.props.iter().filter(move |prop| Some(usize::from(prop.kind)) == kind && near.contains(prop.cell))
        })
        .map(|prop| (prop.cell, prop.facing))
        .collect();
    let signal = |approach: Approach| {
        let (lane, facing) = (approach.signal?, approach.side.clockwise());
        let lacks_post = !posts.contains(&(approach.cell, facing));
        Some(Signal { pose: pose_on_corner(layout, lookup, approach, facing), lane, lacks_post })
    };
    network.approaches(area).into_iter().filter_map(signal).collect()
}

/// A post on one corner of each junction, with a plate along each of its roads.
pub fn signs_in(layout: &Layout, lookup: &Lookup, network: &RoadNetwork, names: &Directory, area: Rect) -> Vec<Sign> {
    let mut signs = Vec::new();
    for junction in network.approaches(area).chunk_by(|one, other| one.junction == other.junction) {
        let Some(&approach) = junction.iter().find(|approach| is_street_corner(layout, approach)) else { continue };
        let sides = [approach.side, right_of(approach.side)];
        let named = sides.into_iter().filter_map(|side| Some((side, names.road_through(approach.junction, side)?)));
        signs.extend(named.enumerate().map(|(index, (side, name))| Sign {
            pose: pose_on_corner(layout, lookup, approach, side.clockwise()),
            name: name.to_owned(),
            is_first: index == 0,
        }));
    }
    signs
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

/// The right hand of those who come from `side`.
fn right_of(side: Side) -> Side {
    side.clockwise().opposite()
}

fn is_street_corner(layout: &Layout, &Approach { cell, side, .. }: &Approach) -> bool {
    let right = right_of(side);
    layout.roads.get(cell.step(right)) && !layout.roads.get(cell.step(right).step(side))
}

fn pose_on_corner(layout: &Layout, lookup: &Lookup, Approach { cell, side, .. }: Approach, facing: Side) -> Affine3A {
    let vector = |point: Point| Vec2::new(point.x as f32, point.y as f32);
    let point = vector(cell) + 0.5 + vector(side.offset() + right_of(side).offset()) * (0.5 - POST_INSET);
    let translation = (ground_under(layout, point) * lookup.geometry.cell_size.x).into();
    Affine3A { matrix3: Turn::QUARTERS[facing.opposite() as usize].basis(), translation }
}
