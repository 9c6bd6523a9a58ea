//! The street lamps round the viewer, as a table from which a shader lights any number of them.
//!
//! The table has three entries for each cell: the two nearest lamps, and the shop windows along the cell. It repeats
//! every [`TABLE_SIDE`] cells. An entry holds a whole position, so it lights nothing in the cells that merely share its
//! place in the table.

use crate::placing::RoadArt;
use crate::roadside::{art_bounds, ground_under, south_art};
use crate::theme::{Lookup, Turn};
use city_generator_core::layout::town::PropKind;
use city_generator_core::names::same_name;
use city_generator_core::{Layout, Point, Rect, Side};
use glam::{Vec2, Vec3, Vec4, Vec4Swizzles};

pub const TABLE_SIDE: i32 = 256;

/// How far a lamp shines along the ground, in cells. `night.gdshaderinc` has the same number.
const REACH: f32 = 1.5;

/// Of a lamp whose art is a scene, in cells.
const USUAL_HEIGHT: f32 = 0.5;

/// A lamp beside a wide road is so much brighter, since it has to reach the middle.
const WIDE_ROAD_BRIGHTNESS: f32 = 2.0;

/// The types of building whose windows light the pavement.
const SHOPS: [&str; 4] = ["shop", "office", "tower", "inn"];

/// In cells.
#[derive(Default)]
pub struct Lights {
    /// Where each shines from, and how bright it is.
    pub lamps: Vec<Vec4>,
    /// The middle of a road cell, and the bit of its side with a shop window.
    pub windows: Vec<Vec4>,
}

impl Lights {
    /// Adds those in `area` of a layout that begins at `corner`.
    pub fn add(&mut self, layout: &Layout, lookup: &Lookup, area: Rect, corner: Vec2) {
        let shift = Vec4::new(corner.x, 0.0, corner.y, 0.0);
        self.lamps.extend(lamps_in(layout, lookup, area).into_iter().map(|lamp| lamp + shift));
        self.windows.extend(windows_in(layout, area).map(|window| window + shift));
    }
}

fn windows_in(layout: &Layout, area: Rect) -> impl Iterator<Item = Vec4> {
    let shops = layout.town.iter().flat_map(move |town| {
        let is_shop: Vec<_> = town.type_names.iter().map(|name| SHOPS.iter().any(|it| same_name(it, name))).collect();
        town.buildings.iter().filter(move |it| is_shop[usize::from(it.kind)] && area.contains(it.door))
    });
    let walls = shops.flat_map(|shop| shop.rect.cells()).flat_map(|cell| Side::ALL.map(|side| (cell.step(side), side)));
    walls.filter(|&(road, _)| layout.roads.get(road)).map(|(road, side)| {
        ground_under(layout, Vec2::new(road.x as f32, road.y as f32) + 0.5).extend(side.opposite().bit().into())
    })
}

/// A lamp shines from the top of its art, near its front.
fn lamps_in(layout: &Layout, lookup: &Lookup, area: Rect) -> Vec<Vec4> {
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
        let place = ground_under(layout, point) + Turn::QUARTERS[prop.facing.opposite() as usize].basis() * bulb;
        place.extend(if layout.roads.get(prop.cell.step(prop.facing)) { WIDE_ROAD_BRIGHTNESS } else { 1.0 })
    });
    bulbs.collect()
}

/// Row by row. An entry that stands for no light is all 0.
pub fn lamp_table(Lights { lamps, windows }: &Lights) -> Vec<[[f32; 4]; 3]> {
    let mut table = vec![[[0.0; 4]; 3]; (TABLE_SIDE * TABLE_SIDE) as usize];
    let index = |x: i32, y: i32| (y.rem_euclid(TABLE_SIDE) * TABLE_SIDE + x.rem_euclid(TABLE_SIDE)) as usize;
    for window in windows {
        let entry = &mut table[index(window.x.floor() as i32, window.z.floor() as i32)][2];
        *entry = window.with_w(f32::from(window.w as u8 | entry[3] as u8)).to_array();
    }
    for lamp in lamps {
        let [low, high] = [-REACH, REACH].map(|by| (lamp.xz() + by).floor().as_ivec2());
        for cell in Rect::spanning(Point::new(low.x, low.y), Point::new(high.x + 1, high.y + 1)).cells() {
            let middle = Vec2::new(cell.x as f32, cell.y as f32) + 0.5;
            let distance = |[x, _, z, is_set]: [f32; 4]| {
                if is_set == 0.0 { f32::INFINITY } else { middle.distance_squared(Vec2::new(x, z)) }
            };
            let (entry, [nearest, second, _]) = (lamp.to_array(), &mut table[index(cell.x, cell.y)]);
            if distance(entry) < distance(*nearest) {
                *second = std::mem::replace(nearest, entry);
            } else if distance(entry) < distance(*second) {
                *second = entry;
            }
        }
    }
    table
}
