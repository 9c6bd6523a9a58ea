//! The posts that a layout does not list: those of street signs, of signals on wide roads, and of signposts.

use super::contents::Contents;
use super::structures::cell_key;
use crate::theme::Lookup;
use city_generator_core::layout::RoadStyle;
use city_generator_core::layout::terrain::TerrainKind;
use city_generator_core::layout::town::PropKind;
use city_generator_core::query::roads::Approach;
use city_generator_core::{Layout, Point, Rect, Side};
use glam::Vec2;

pub const SIGN_POST: &str = "sign_post";
pub const STREET_SIGN: &str = "street_sign";

/// The lit lamp of a traffic light: red, amber and green.
pub const LIGHTS: [&str; 3] = ["signal_red", "signal_amber", "signal_green"];

/// From a cell's corner to the post on it, each way. A town's lamps and benches are as far from its edge.
pub const POST_INSET: f32 = 23.0 / 256.0;

/// One in so many straight cells of a country road has a signpost, so far from the middle of the road.
const CELLS_PER_SIGNPOST: u32 = 14;
const SIGNPOST_DISTANCE: f32 = 0.42;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Post {
    /// Of the theme's prop.
    pub name: &'static str,
    pub point: Vec2,
    pub facing: Side,
}

/// Those that stand in the patch.
pub fn posts_in(patch: Contents, lookup: &Lookup) -> Vec<Post> {
    let (layout, light) = (patch.layout, PropKind::TrafficLight.name());
    let [has_signals, has_signs] = [&LIGHTS[..], &[STREET_SIGN]].map(|names| lookup.props.find(names).is_some());
    if !has_signals && !has_signs {
        return Vec::new();
    }
    let kind = layout.town.as_ref().and_then(|town| town.prop_names.iter().position(|name| name == light));
    let listed: Vec<_> =
        patch.props().filter(|prop| Some(prop.kind.into()) == kind).map(|it| (it.cell, it.facing)).collect();
    let lacks_post =
        |it: &&Approach| has_signals && it.signal.is_some() && !listed.contains(&(it.cell, it.side.clockwise()));
    // A wide junction has corners up to two cells from its node.
    let approaches = layout.road_network(false).approaches(patch.rect.grow(2));
    let signals = approaches.iter().filter(lacks_post).map(|&approach| (light, approach));
    let junctions = approaches.chunk_by(|one, other| one.junction == other.junction).filter(|_| has_signs);
    let signs = junctions.filter_map(|junction| Some((SIGN_POST, sign_corner(layout, junction)?)));
    let here = signals.chain(signs).filter(|(_, approach)| patch.rect.contains(approach.cell));
    let posts = here.map(|(name, it)| Post { name, point: corner_of(it), facing: it.side.clockwise() });
    posts.chain(signposts_in(layout, patch.rect).take_while(|_| has_signs)).collect()
}

/// Each faces along its road.
pub fn signposts_in(layout: &Layout, area: Rect) -> impl Iterator<Item = Post> {
    let is_country = layout.is_chunk() && layout.terrain.is_some() && layout.road_style == RoadStyle::Street;
    let roads = if is_country { area } else { Rect::default() }.cells().filter(|&cell| layout.roads.get(cell));
    roads.filter(|&cell| cell_key(layout, cell).with(7).below(CELLS_PER_SIGNPOST) == 0).filter_map(|cell| {
        let [_, facing] = layout.through_sides(cell)?;
        let is_dry = !layout.terrain_at(cell).is_some_and(TerrainKind::is_water);
        let right = facing.clockwise().offset();
        let point = Vec2::new(cell.x as f32, cell.y as f32)
            + 0.5
            + Vec2::new(right.x as f32, right.y as f32) * SIGNPOST_DISTANCE;
        (is_dry && layout.is_rural(cell) && layout.curve_in(cell, 1).is_none()).then_some(Post {
            name: SIGN_POST,
            point,
            facing,
        })
    })
}

/// The first street of a junction that has a real corner on its right.
pub fn sign_corner(layout: &Layout, junction: &[Approach]) -> Option<Approach> {
    junction.iter().copied().find(|&Approach { cell, side, .. }| {
        let right = cell.step(right_of(side));
        layout.roads.get(right) && !layout.roads.get(right.step(side))
    })
}

/// Where the post stands on the right of those who arrive.
pub fn corner_of(Approach { cell, side, .. }: Approach) -> Vec2 {
    let vector = |point: Point| Vec2::new(point.x as f32, point.y as f32);
    vector(cell) + 0.5 + vector(side.offset() + right_of(side).offset()) * (0.5 - POST_INSET)
}

/// The right hand of those who come from `side`.
pub fn right_of(side: Side) -> Side {
    side.clockwise().opposite()
}
