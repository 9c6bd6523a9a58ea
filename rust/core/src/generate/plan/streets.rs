//! The order of a planned city's streets: avenues, main roads, bridges, and last the local streets.

use super::avenues::{AvenueCells, Avenues};
use super::cuts::{Cutter, Tally};
use super::parcels::{Division, OpenSpaces};
use super::pavement::Pavement;
use super::{Purpose, Spread, StreetPlan};
use crate::error::Result;
use crate::generate::site::Land;
use crate::generate::streets::{self, Backbone, Bridging, Network, Pattern, StreetSettings, connect};
use crate::grid::{BitGrid, Point, Rect};

/// Of all the road, the most that goes to main roads and avenues.
const MAJOR_SHARE: f64 = 0.6;
/// About how far apart single main roads are at the centre.
const MAIN_SPACING: f32 = 30.0;

pub struct Streets<'a> {
    pub plan: &'a StreetPlan,
    pub settings: &'a StreetSettings,
    pub land: &'a Land,
    pub spread: &'a Spread,
    pub bridge_spacing: i32,
    pub seed: i64,
}

pub struct Laid {
    pub pavement: Pavement,
    pub blocks: BitGrid,
    pub straight_avenues: BitGrid,
    pub open_spaces: OpenSpaces,
}

impl Streets<'_> {
    pub fn lay(&self) -> Result<Laid> {
        let (land, size) = (self.land, self.land.ground.size());
        let has_ring = self.settings.backbone == Backbone::Ring;
        let city = if has_ring { land.inland.grown() } else { land.masses.clone() };
        let ring = if has_ring { city.without(&city.shrunk()) } else { BitGrid::new(size) };
        let mut pavement = Pavement {
            free: city.without(&ring),
            roads: ring.clone(),
            major: BitGrid::new(size),
            diagonals: BitGrid::new(size),
            fixed: land.reserved.grown_by_sides().or(&city.inverted()),
            joins: BitGrid::new(size),
            allows_squares: self.settings.allow_double_roads,
            laid: 0,
        };
        let (avenues, quarters) = self.lay_major_roads(&mut pavement);
        let city = self.join_up(&mut pavement, &avenues, ring, city)?;
        let open_spaces = self.lay_local_streets(&mut pavement, &quarters, avenues.plazas);
        // Where the coast road has left a corner, that cell lies outside it.
        let blocks = if has_ring { city.and(&land.inland) } else { city }.without(&pavement.roads);
        Ok(Laid { pavement, blocks, straight_avenues: avenues.straight, open_spaces })
    }

    fn major_width(&self) -> i32 {
        1 + i32::from(self.settings.allow_double_roads)
    }

    /// The road cells on land that the settings ask for. A grid takes as many as its lots need.
    fn budget(&self) -> i64 {
        let share = if self.settings.pattern == Pattern::Grid { 1.0 } else { streets::wanted_share(self.settings) };
        (share * self.land.ground.count() as f64 + 0.5) as i64
    }

    fn cutter(&self, road_width: i32, least_blocks: std::ops::RangeInclusive<i32>, crossroad_ratio: f32) -> Cutter {
        let is_grid = self.settings.pattern == Pattern::Grid;
        Cutter {
            road_width,
            least_blocks,
            lookout: 1 + self.major_width(),
            lattice: is_grid.then_some((self.spread.centre, self.settings.lot_size + 1)),
            crossroad_ratio: if is_grid { 1.0 } else { crossroad_ratio },
            whim: ((0.65 - self.settings.crossroad_ratio - self.settings.dead_end_ratio) * 4.0).clamp(0.0, 1.0),
            dead_end_ratio: 0.0,
            junctions: Tally::default(),
        }
    }

    /// Returns the avenues, and the quarters between all the roads.
    fn lay_major_roads(&self, pavement: &mut Pavement) -> (AvenueCells, Vec<Rect>) {
        let (width, stream) = (self.major_width(), &mut Purpose::MajorRoads.stream(self.seed));
        let budget = (self.budget() as f64 * MAJOR_SHARE) as i64;
        let (diagonal_count, river_width) = (self.plan.diagonal_count as usize, self.plan.river_width as usize);
        let mut avenues = Avenues::new(self.spread, width, diagonal_count, river_width, stream);
        if self.plan.square_size > 0 {
            avenues.leave_out_central_square();
        }
        let avenues = avenues.lay(pavement, self.land, |pavement| pavement.laid < budget);
        let spacing = MAIN_SPACING * (0.65 + 0.35 * width as f32);
        let division = Division {
            spread: self.spread,
            cutter: self.cutter(width, 12..=12, 0.3 + self.settings.crossroad_ratio),
            major_width: Some(width),
            growth: 1.2,
            least_area: 1.4 * spacing * spacing,
            budget,
        };
        let quarters = division.run(&avenues.quarters, pavement, None, stream);
        (avenues, quarters)
    }

    /// Adds the bridges, and makes one network of all that is laid. Returns where there may be blocks.
    fn join_up(&self, pavement: &mut Pavement, avenues: &AvenueCells, ring: BitGrid, city: BitGrid) -> Result<BitGrid> {
        let (land, roads) = (self.land, std::mem::take(&mut pavement.roads));
        let bridging = Bridging { land, city: &city, roads: &roads, main_roads: &roads, settings: self.settings };
        let bridges = bridging.add_to(avenues.bridges.clone(), self.bridge_spacing);
        // Without a ring something must be road, however small the land.
        let mut backbone = ring;
        if !backbone.any() {
            backbone = roads.clone();
            backbone.set(self.spread.centre, true);
        }
        let network = connect(Network { roads, backbone, city }, land, self.settings, Some(&bridges))?;
        pavement.free = network.city.without(&network.roads).without(&avenues.plazas);
        if self.settings.backbone == Backbone::Ring {
            pavement.free = pavement.free.and(&land.inland);
        }
        pavement.diagonals = pavement.diagonals.and(&network.roads);
        pavement.laid = network.roads.and(&land.ground).count() as i64;
        (pavement.major, pavement.roads) = (network.roads.clone(), network.roads);
        Ok(network.city)
    }

    fn lay_local_streets(&self, pavement: &mut Pavement, quarters: &[Rect], plazas: BitGrid) -> OpenSpaces {
        let (settings, stream) = (self.settings, &mut Purpose::LocalStreets.stream(self.seed));
        let mut aside = || (self.spread.radius * (0.14 + 0.22 * stream.unit())) as i32 * (2 * stream.between(0, 1) - 1);
        let mut open_spaces = OpenSpaces {
            greens: BitGrid::new(plazas.size()),
            plazas,
            great_park: self.spread.centre + Point::new(aside(), aside()),
            great_park_area: (self.spread.radius * self.spread.radius / 16.0).min(6000.0) as usize,
        };
        let is_grid = settings.pattern == Pattern::Grid;
        let narrowest = if settings.allow_double_roads || is_grid { 2 } else { 1 };
        let cutter = self.cutter(1, narrowest..=2, settings.crossroad_ratio);
        let (budget, pitch) = (self.budget(), (settings.lot_size + 1) as f32);
        let division = Division {
            spread: self.spread,
            cutter: Cutter { dead_end_ratio: if is_grid { 0.0 } else { settings.dead_end_ratio }, ..cutter },
            major_width: None,
            growth: if is_grid { 2.0 } else { 5.5 },
            least_area: if is_grid { 1.2 * pitch * pitch } else { 0.0 },
            budget,
        };
        division.run(quarters, pavement, Some(&mut open_spaces), stream);

        let (deficit, tolerance) = (budget - pavement.laid, self.land.ground.count() as i64 / 256);
        if !is_grid && deficit > tolerance {
            if settings.allow_double_roads {
                let allowed = pavement.free.or(&open_spaces.plazas);
                streets::widen_roads(
                    &mut pavement.roads,
                    if deficit > pavement.free.count() as i64 { &allowed } else { &pavement.free },
                    deficit,
                );
            } else {
                streets::add_streets(&mut pavement.roads, &pavement.free, deficit, tolerance + 2, stream.key());
            }
        }
        open_spaces
    }
}
