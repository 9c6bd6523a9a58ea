//! The street lamps round the viewer, as a table from which a shader lights any number of them.
//!
//! The table has two entries for each cell: the two nearest lamps. It repeats every [`TABLE_SIDE`] cells. An entry
//! holds its lamp's whole position, so it lights nothing in the cells that merely share its place in the table.

use crate::placing::RoadArt;
use crate::roadside::{art_bounds, ground_under, south_art};
use crate::theme::{Lookup, Turn};
use city_generator_core::layout::town::PropKind;
use city_generator_core::{Layout, Point, Rect};
use glam::{Vec2, Vec3, Vec3Swizzles};

pub const TABLE_SIDE: i32 = 256;

/// How far a lamp shines along the ground, in cells. `night.gdshaderinc` has the same number.
const REACH: f32 = 1.5;

/// Of a lamp whose art is a scene, in cells.
const USUAL_HEIGHT: f32 = 0.5;

/// Where the lamps in `area` shine from, in cells: the top of their art, near its front.
pub fn lamps_in(layout: &Layout, lookup: &Lookup, area: Rect) -> Vec<Vec3> {
    let name = PropKind::StreetLight.name();
    let (Some(town), Some(art)) = (&layout.town, south_art(lookup, name)) else { return Vec::new() };
    let bulb = art_bounds(art).map_or(Vec3::Y * USUAL_HEIGHT, |[low, high]| {
        Vec3::new((low.x + high.x) / 2.0, high.y, 0.8 * high.z) / lookup.geometry.cell_size.x
    });
    let kind = town.prop_names.iter().position(|known| known == name);
    let roads = RoadArt::new(layout, lookup);
    let lights = town.props.iter().filter(|prop| Some(usize::from(prop.kind)) == kind && area.contains(prop.cell));
    let bulbs = lights.map(|prop| {
        let offset = if roads.beside_open_corner(prop.cell).is_some() { [128; 2] } else { prop.offset };
        let point = Vec2::new(prop.cell.x as f32, prop.cell.y as f32) + Vec2::from(offset.map(f32::from)) / 256.0;
        ground_under(layout, point) + Turn::QUARTERS[prop.facing.opposite() as usize].basis() * bulb
    });
    bulbs.collect()
}

/// Row by row. An entry is a position and 1, or all 0 for no lamp.
pub fn lamp_table(lamps: &[Vec3]) -> Vec<[[f32; 4]; 2]> {
    let mut table = vec![[[0.0; 4]; 2]; (TABLE_SIDE * TABLE_SIDE) as usize];
    for lamp in lamps {
        let [low, high] = [-REACH, REACH].map(|by| (lamp.xz() + by).floor().as_ivec2());
        for cell in Rect::spanning(Point::new(low.x, low.y), Point::new(high.x + 1, high.y + 1)).cells() {
            let middle = Vec2::new(cell.x as f32, cell.y as f32) + 0.5;
            let distance = |[x, _, z, is_set]: [f32; 4]| {
                if is_set == 0.0 { f32::INFINITY } else { middle.distance_squared(Vec2::new(x, z)) }
            };
            let entry = lamp.extend(1.0).to_array();
            let pair =
                &mut table[(cell.y.rem_euclid(TABLE_SIDE) * TABLE_SIDE + cell.x.rem_euclid(TABLE_SIDE)) as usize];
            if distance(entry) < distance(pair[0]) {
                *pair = [entry, pair[0]];
            } else if distance(entry) < distance(pair[1]) {
                pair[1] = entry;
            }
        }
    }
    table
}
