//! Where people can walk.
//!
//! A pavement runs beside a street lane. That on the right belongs to the lanes for driving on the right, and that on
//! the left to those for driving on the left, so people always walk forwards.

use super::lanes::Lanes;
use super::line::Line;
use crate::grid::cells::single;
use crate::layout::Layout;
use crate::query::roads::StreetKey;
use rustc_hash::FxHashMap;

/// From the lane to those who have it on their left, and on their right. They pass each other, and the lamp posts.
const OFFSETS: [f32; 2] = [0.275, 0.225];

/// Between a walker and the middle of any lane.
const CLEARANCE: f32 = 0.2;

/// What has been found out about the pavements of one chunk, since finding it out is slow.
#[derive(Default)]
pub struct Pavements {
    /// For a street and its side.
    walkable: FxHashMap<(u32, bool), bool>,
    lanes: FxHashMap<usize, Line>,
}

pub fn pavement(layout: &Layout, street: u32, is_left: bool) -> Line {
    beside_lane(Line::new(layout.origin, layout.road_network(is_left).street_points(street)), is_left)
}

pub fn beside_lane(lane: Line, is_left: bool) -> Line {
    lane.beside(if is_left { -OFFSETS[1] } else { OFFSETS[0] })
}

impl Pavements {
    /// Where roads meet at 45° or change their width, another lane can run over what would be a pavement.
    pub fn keeps_off_lanes(&mut self, layout: &Layout, line: &Line) -> bool {
        let is_wide = |cell| layout.roads.get(cell) && layout.road_masks()[layout.size().index(cell)] > 15;
        let places = (0..=(line.length * 10.0) as i32 + 1).map(|step| (step as f32 / 10.0).min(line.length));
        let points: Vec<_> = places.map(|along| (line.at(along), along.min(line.length - along) < 1.0)).collect();
        let network = layout.road_network(false);
        points.chunk_by(|one, next| (one.0.cell(), one.1) == (next.0.cell(), next.1)).all(|points| {
            let (cell, is_near_end) = (points[0].0.cell(), points[0].1);
            let is_in_doubt =
                single(cell).grow(1).cells().any(|it| layout.is_diagonal(it) || is_near_end && is_wide(it));
            !is_in_doubt
                || network.lanes_around(cell).into_iter().all(|lane| {
                    let make = || Line::new(layout.origin, network.lane(lane).into_iter().flat_map(|it| it.points));
                    let lane = self.lanes.entry(lane).or_insert_with(make);
                    // A lane that is far from the first point is not near the others.
                    lane.nearest(points[0].0).1 > points.len() as f32 / 10.0 + CLEARANCE
                        || points.iter().all(|&(point, _)| lane.nearest(point).1 > CLEARANCE)
                })
        })
    }

    /// Both ways, as people turn round where they cannot go on.
    pub fn is_walkable(&mut self, layout: &Layout, street: u32, is_left: bool) -> bool {
        let back = layout.road_network(is_left).oncoming(street);
        [(street, is_left), (back, !is_left)].into_iter().all(|side| {
            let known = self.walkable.get(&side).copied();
            let is_clear = known.unwrap_or_else(|| self.keeps_off_lanes(layout, &pavement(layout, side.0, side.1)));
            self.walkable.insert(side, is_clear);
            is_clear
        })
    }
}

impl Lanes {
    /// `layout` is one that [`Self::layout_at`] has given.
    pub fn pavements(&mut self, layout: &Layout) -> &mut Pavements {
        let coords = self.world.coords_of(layout.origin);
        &mut self.chunks.get_mut(&(coords.x, coords.y)).expect("its chunk has been read").pavements
    }

    pub fn has_pavement(&mut self, key: StreetKey, is_left: bool) -> bool {
        self.layout_at(key.cell).is_some_and(|layout| {
            layout.road_network(is_left).find_street(key).is_some_and(|street| {
                let line = pavement(&layout, street, is_left);
                !layout.is_rural(line.at(line.length / 2.0).cell())
                    && self.pavements(&layout).is_walkable(&layout, street, is_left)
            })
        })
    }
}
