//! Cities with a centre, main roads and a river.
//!
//! Avenues and main roads come first and are joined into one network. Local streets then divide what lies between
//! them, each from a road that is there already, until the share of road is met.

mod avenues;
mod cuts;
mod image;
mod parcels;
mod pavement;
mod river;
mod settings;
mod spread;
mod streets;

pub use image::PlanImage;
pub use settings::{DIAGONAL_COUNTS, RIVER_WIDTHS, StreetPlan};
pub(crate) use spread::Spread;

use crate::error::Result;
use crate::generate::old_town;
use crate::generate::site::{Land, Site};
use crate::generate::streets::{StreetMap, StreetSettings};
use crate::grid::rng::{Key, Stage, Stream};
use crate::grid::{Around, BitGrid, Point, Size};
use crate::layout::{Layers, RoadClasses};
use streets::{Laid, Streets};

/// The side of an old town's square, unless the plan gives one.
pub(super) const OLD_SQUARE: i32 = 5;

/// What a town takes from the plan of its streets.
#[derive(Clone)]
pub(crate) struct Guide {
    plan: StreetPlan,
    pub spread: Spread,
    /// The blocks that were left large to be parks.
    pub greens: BitGrid,
}

impl Guide {
    /// The index of the district that the designer painted over a cell.
    pub fn painted_district(&self, cell: Point, district_count: usize) -> Option<usize> {
        let colors = &self.plan.district_colors;
        self.plan.district_map.as_ref()?.color_at(cell, self.greens.size(), colors).filter(|&it| it < district_count)
    }
}

/// What each part of a plan's randomness is for. The numbers are part of every seed's meaning, and follow on from
/// those of unplanned streets.
#[derive(Clone, Copy)]
enum Purpose {
    River = 100,
    MajorRoads = 101,
    LocalStreets = 102,
}

impl Purpose {
    fn stream(self, seed: i64) -> Stream {
        Key::new(seed, Stage::Streets).with(self as i64).stream()
    }
}

impl StreetPlan {
    /// Lays the streets of a city, and adds the river to its `site`.
    pub(crate) fn lay_city(
        &self,
        settings: &StreetSettings,
        bridge_spacing: i32,
        size: Size,
        site: &mut Site,
        seed: i64,
    ) -> Result<(Layers, StreetMap, Guide)> {
        let along = |fraction: f32, length: i32| ((fraction * length as f32) as i32).min(length - 1);
        let aim = Point::new(along(self.center[0], size.width), along(self.center[1], size.height));
        if self.river_width > 0 {
            let river = river::wind(size, aim, self.river_width as i32, &mut Purpose::River.stream(seed));
            site.flood(river.water, &river.valley)?;
        }
        let rectangle;
        let land = match &site.land {
            Some(land) => land,
            None => {
                rectangle = Land::bridged(BitGrid::filled(size), &[])?;
                &rectangle
            }
        };
        let mut spread = Spread::new(self, size, aim, land.masses.count());
        spread.centre = centre_near(aim, land, avenues::central_square_reach(spread.radius) + 4);
        if self.wall_radius > 0 {
            let radius = self.wall_radius as i32;
            let square = if self.square_size > 0 { self.square_size as i32 } else { OLD_SQUARE };
            let within = |at: i32, side: i32| at.clamp(radius + 2, side - radius - 3);
            let aim = Point::new(within(aim.x, size.width), within(aim.y, size.height));
            (spread.centre, spread.radius) = (centre_near(aim, land, radius / 2), 1.3 * radius as f32);
            let (layers, map) = old_town::lay_main_streets(settings, [radius, square], spread.centre, land, seed)?;
            return Ok((layers, map, Guide { plan: self.clone(), spread, greens: BitGrid::new(size) }));
        }
        let streets = Streets { plan: self, settings, land, spread: &spread, bridge_spacing, seed };
        let Laid { pavement, blocks, straight_avenues, open_spaces } = streets.lay()?;

        let major = pavement.major;
        let layers = Layers {
            planned_classes: Some(RoadClasses::new(&major, &straight_avenues.or(&pavement.diagonals).and(&major))),
            diagonals: Some(steps(&pavement.roads).and(&major).or(&pavement.diagonals)),
            plazas: Some(open_spaces.plazas.and(&blocks)),
            ..Layers::new(seed, pavement.roads, blocks)
        };
        let map = StreetMap { settings: *settings, backbone: major.clone(), main_roads: major, quarters: None };
        Ok((layers, map, Guide { plan: self.clone(), spread, greens: open_spaces.greens }))
    }
}

/// The cell nearest to `aim` that has `room` cells of land all round it, or as many as any cell has.
fn centre_near(aim: Point, land: &Land, room: i32) -> Point {
    let near = crate::grid::Rect::new(aim.x, aim.y, 1, 1).grow(room);
    if land.inland.count_in(near) == near.area() {
        return aim;
    }
    let deeper = |cells: &BitGrid| Some(cells.shrunk()).filter(BitGrid::any);
    let deepest = std::iter::successors(Some(land.inland.clone()), deeper).take(room as usize + 1).last();
    let distance = |cell: &Point| (cell.x - aim.x).pow(2) + (cell.y - aim.y).pow(2);
    deepest.and_then(|cells| cells.cells().min_by_key(distance)).unwrap_or(aim)
}

/// The bends that are next to a bend in the opposite direction. A corner that stands alone is no step.
pub(crate) fn steps(roads: &BitGrid) -> BitGrid {
    let bends = |pattern: fn(Around) -> u64| roads.map_around(|at| at.centre & pattern(at));
    let north_east = bends(|at| at.north & at.east & !(at.south | at.west | at.north_east));
    let south_west = bends(|at| at.south & at.west & !(at.north | at.east | at.south_west));
    let north_west = bends(|at| at.north & at.west & !(at.south | at.east | at.north_west));
    let south_east = bends(|at| at.south & at.east & !(at.north | at.west | at.south_east));
    let paired =
        |one: &BitGrid, other: &BitGrid| one.and(&other.grown_by_sides()).or(&other.and(&one.grown_by_sides()));
    paired(&north_east, &south_west).or(&paired(&north_west, &south_east))
}
