//! A town inside a wall, with houses at its gates and fields round it.
//!
//! The wall's line is the outline of an area, so every way in crosses it. Each cell of the line becomes wall, unless it
//! is a road, and so a gate, or water. The main streets and the street along the wall come first, the landmarks and
//! the square next, and the lanes fill what is left.

mod fields;
mod lanes;

pub(crate) use fields::farm;
pub(crate) use lanes::add_lanes;

use crate::error::Result;
use crate::generate::site::Land;
use crate::generate::streets::{Backbone, Network, StreetMap, StreetSettings, connect};
use crate::grid::rng::{Key, Stage, Stream};
use crate::grid::{BitGrid, Point, Rect, Regions, Side};
use crate::layout::{Layers, RoadClasses};

/// The longest stretch of water that a main street crosses.
const LONGEST_BRIDGE: usize = 20;

fn key(seed: i64, purpose: i64) -> Key {
    Key::new(seed, Stage::Streets).with(3000 + purpose)
}

/// The main streets, the street along the wall, and the wall's line. The blocks are the land inside.
pub(crate) fn lay_main_streets(
    settings: &StreetSettings,
    radius_and_square: [i32; 2],
    centre: Point,
    land: &Land,
    seed: i64,
) -> Result<(Layers, StreetMap)> {
    let (size, stream) = (land.ground.size(), &mut key(seed, 0).stream());
    let area = outline(radius_and_square, centre, land, stream);
    let inside = area.shrunk();
    let mut streets = inside.without(&inside.shrunk()).and(&land.masses);
    let mut bridges = BitGrid::new(size);
    for side in Side::ALL {
        let way = main_street(centre, side, &inside, &area, stream);
        way.iter().filter(|&&cell| land.masses.get(cell)).for_each(|&cell| streets.set(cell, true));
        let ashore = way.iter().rposition(|&cell| land.masses.get(cell)).unwrap_or(0);
        let spans = way[..ashore].split(|&cell| land.masses.get(cell));
        let spans = spans.filter(|span| span.len() <= LONGEST_BRIDGE && !span.iter().any(|&it| land.reserved.get(it)));
        spans.flatten().for_each(|&cell| bridges.set(cell, true));
    }
    let single = StreetSettings { backbone: Backbone::Cross, allow_double_roads: false, ..*settings };
    let network = Network { backbone: streets.clone(), roads: streets, city: land.masses.clone() };
    let roads = connect(network, land, &single, Some(&bridges))?.roads;
    let layers = Layers {
        planned_classes: Some(RoadClasses::new(&roads, &BitGrid::new(size))),
        wall_line: Some(area.without(&inside)),
        ..Layers::new(seed, roads.clone(), inside.and(&land.masses).without(&roads))
    };
    Ok((layers, StreetMap { settings: single, backbone: roads.clone(), main_roads: roads, quarters: None }))
}

/// The cells on the wall's line and inside it.
pub(crate) fn enclosed(line: &BitGrid) -> BitGrid {
    if !line.any() {
        return line.clone();
    }
    let parts = Regions::new(&line.inverted());
    parts.select(|part| Some(part) != parts.at(Point::ZERO)).or(line)
}

/// In each quarter, a few rectangles reach from the centre to corners near a circle. They leave room for a square.
fn outline([radius, square]: [i32; 2], centre: Point, land: &Land, stream: &mut Stream) -> BitGrid {
    let mut area = BitGrid::new(land.ground.size());
    let reaches = [(); 4].map(|()| radius * stream.between(88, 100) / 100);
    for (x, y) in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
        let (far_x, far_y) = (reaches[usize::from(x > 0)], reaches[2 + usize::from(y > 0)]);
        let mut part = |far: i32, least: i32, most: i32| {
            (far * stream.between(least, most) / 100).max(square / 2 + 4).min(far - 2)
        };
        let mut corners = vec![(far_x, part(far_y, 32, 52)), (part(far_x, 32, 52), far_y)];
        if radius >= 14 {
            corners.push((part(far_x, 70, 82), part(far_y, 70, 82)));
        }
        for (width, height) in corners {
            let corner = centre + Point::new(x.min(0) * width, y.min(0) * height);
            area.fill(
                Rect::new(corner.x, corner.y, width + 1, height + 1).intersection(area.size().rect().grow(-2)),
                true,
            );
        }
    }
    area
}

/// From the centre to the edge of the map. It steps aside now and then, but not near the wall.
fn main_street(centre: Point, side: Side, inside: &BitGrid, area: &BitGrid, stream: &mut Stream) -> Vec<Point> {
    let (mut way, mut cell, mut straight, mut aside) = (Vec::new(), centre, -2, 0);
    while area.size().contains(cell) {
        way.push(cell);
        let near = Rect::new(cell.x, cell.y, 1, 1).grow(3);
        let is_clear =
            inside.count_in(near) == near.area() || area.count_in(near) == 0 && area.size().rect().encloses(near);
        straight += 1;
        if straight > 3 && is_clear && stream.chance(0.25) {
            // Never more than one cell from its line, so that it meets a straight stretch of the wall.
            let turn = if aside == 0 { 2 * stream.between(0, 1) - 1 } else { -aside };
            cell = cell.step(if turn > 0 { side.clockwise() } else { side.clockwise().opposite() });
            way.push(cell);
            (straight, aside) = (0, aside + turn);
        }
        cell = cell.step(side);
    }
    way
}
