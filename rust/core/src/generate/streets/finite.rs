//! The streets of a city with an edge: a rectangle, or any shape of land.

use super::axis::Axis;
use super::bridges::Bridging;
use super::connect::{Network, connect};
use super::density::{Density, wanted_share};
use super::junctions::Junctions;
use super::lattice::{Lattice, LatticeLines, straight_roads};
use super::open_space::{Paving, widen_roads};
use super::thinning::Thinning;
use super::{Backbone, Pattern, Purpose, StreetMap, StreetSettings, infill, lots};
use crate::error::Result;
use crate::generate::site::{Land, joined_to};
use crate::grid::{BitGrid, Point, Size};
use crate::layout::Layers;

/// `land` is `None` for a full rectangle.
pub fn lay_city(
    settings: &StreetSettings,
    size: Size,
    land: Option<&Land>,
    bridge_spacing: i32,
    seed: i64,
) -> Result<(Layers, StreetMap)> {
    let city = match (land, settings.backbone) {
        (None, _) => BitGrid::filled(size),
        (Some(land), Backbone::Ring) => land.inland.grown(),
        (Some(land), Backbone::Cross) => land.masses.clone(),
    };
    let ring = (settings.backbone == Backbone::Ring).then(|| city.without(&city.shrunk()));
    let centre = land.map_or_else(|| near_centre(size, seed), Land::heart);
    let draft = Draft { settings, size, land, bridge_spacing, seed, city, ring, centre };
    let (network, main_roads) = match settings.pattern {
        Pattern::Varied => draft.varied()?,
        Pattern::Grid => draft.grid()?,
    };
    let Network { roads, backbone, city } = network;
    let main_roads = main_roads.or(&backbone).and(&roads);
    let blocks = city.without(&roads);
    Ok((Layers::new(seed, roads, blocks), StreetMap { settings: *settings, backbone, main_roads, quarters: None }))
}

/// Where the two roads of a cross meet: off the border, so that they never look like part of a ring.
fn near_centre(size: Size, seed: i64) -> Point {
    let along =
        |length: i32, purpose: Purpose| length / 2 + purpose.key(seed).stream().between(-length / 10, length / 10);
    Point::new(along(size.width, Purpose::Columns), along(size.height, Purpose::Rows))
}

struct Draft<'a> {
    settings: &'a StreetSettings,
    size: Size,
    land: Option<&'a Land>,
    bridge_spacing: i32,
    seed: i64,
    /// Where there may be blocks and streets.
    city: BitGrid,
    ring: Option<BitGrid>,
    centre: Point,
}

impl Draft<'_> {
    fn grid(self) -> Result<(Network, BitGrid)> {
        let size = self.size;
        let width = lots::street_width(self.settings).min(size.width.min(size.height) - 2);
        let [columns, rows] = [size.width, size.height].map(|length| lots::streets_along(self.settings, length));
        let centre = if self.land.is_some() { self.centre } else { Point::new(size.width / 2, size.height / 2) };
        let (centre_column, main_columns) = lots::mains_through(&columns, centre.x);
        let (centre_row, main_rows) = lots::mains_through(&rows, centre.y);
        let backbone = self.backbone(|| straight_roads(size, centre_column, centre_row, width));
        let main_roads = straight_roads(size, main_columns, main_rows, width);
        Ok((self.fit(&straight_roads(size, columns, rows, width), &main_roads, backbone)?, main_roads))
    }

    fn varied(self) -> Result<(Network, BitGrid)> {
        let Self { settings, size, land, seed, centre, .. } = self;
        let backbone = self.backbone(|| straight_roads(size, [centre.x], [centre.y], 1));
        let land_cells = land.map_or(size.area(), |land| land.ground.count());
        let wanted = (wanted_share(settings) * land_cells as f64 + 0.5) as i64;
        let ring_cells = self.ring.as_ref().map_or(0, BitGrid::count) as i64;
        let inside_ring = (self.city.count() as i64 - ring_cells).max(1);
        let density = Density::new(settings, ((wanted - ring_cells) as f64 / inside_ring as f64).min(1.0));
        if wanted <= backbone.count() as i64 {
            let none = BitGrid::new(size);
            return Ok((self.fit(&none, &none, backbone)?, none));
        }

        let Lattice { roads, main_roads, mut plots } = self.lattice(&density);
        let mut network = self.fit(&roads, &main_roads, backbone)?;
        // On a large map, each grid that is alive at the peak costs more in fresh pages than in arithmetic.
        drop((roads, self.city, self.ring));
        let has_ring = settings.backbone == Backbone::Ring;
        let missing = |roads: &BitGrid| {
            wanted - land.map_or_else(|| roads.count(), |land| roads.and(&land.ground).count()) as i64
        };
        let junctions = Junctions::count(&network.roads);
        if settings.allow_double_roads {
            let spare = density.spare_among_double_roads(wanted_share(settings)) * land_cells as f64;
            let mut free = network.city.without(&network.roads);
            let mut paving = Paving {
                free: &mut free,
                deficit: missing(&network.roads) + spare as i64,
                inner: size.rect().grow(-1),
            };
            paving.widen_avenues(&mut plots, size.rect().grow(-1));
            paving.open_plots(&mut plots, Purpose::OpenSpace.key(seed));
            let paved = network.roads.or(&network.city.without(&free));
            // A coast can cut a paved strip off from its street.
            network.roads = if land.is_some() { joined_to(&paved, &network.roads) } else { paved };
        }

        let Network { roads, backbone, city } = &mut network;
        let has_coast_road = has_ring && density.lines < 0.25;
        let unwanted = land.filter(|_| has_coast_road).map(|land| along_coast(roads, land));
        let thinning = Thinning {
            seed,
            origin: Point::ZERO,
            settings,
            city,
            fixed: backbone,
            main_roads: &main_roads,
            unwanted: unwanted.as_ref(),
            junctions,
        };
        let surplus = -missing(roads);
        thinning.run(roads, surplus);
        let tolerance = (land_cells / 256) as i64;
        if settings.allow_double_roads {
            let deficit = missing(roads);
            if deficit > tolerance || wanted_share(settings) > 0.9 {
                widen_roads(roads, city, deficit);
            }
        } else if missing(roads) > tolerance {
            let allowed = if has_ring { city.clone() } else { city.shrunk() };
            let deficit = missing(roads);
            infill::add_streets(roads, &allowed, deficit, tolerance + 2, Purpose::Infill.key(seed));
        }
        Ok((network, main_roads))
    }

    fn backbone(&self, cross: impl FnOnce() -> BitGrid) -> BitGrid {
        if let Some(ring) = &self.ring {
            return ring.clone();
        }
        let on_land = cross().and(&self.city);
        // A grid's streets can all miss a small island.
        if on_land.any() {
            on_land
        } else {
            straight_roads(self.size, [self.centre.x], [self.centre.y], 1).and(&self.city)
        }
    }

    fn lattice(&self, density: &Density) -> Lattice {
        let axis = |length: i32, centre: i32, purpose: Purpose| {
            let key = purpose.key(self.seed);
            // The extra blocks round up, since only a lattice that is too dense can be thinned.
            match self.settings.backbone {
                Backbone::Ring => Axis::new(0).extend_to(length - 1, density.lines, 1.6, key),
                Backbone::Cross => Axis::new(-1).extend_to(centre, density.lines, 1.1, key.with(0)).extend_to(
                    length,
                    density.lines,
                    1.1,
                    key.with(1),
                ),
            }
        };
        let lines = LatticeLines {
            seed: self.seed,
            size: self.size,
            origin: Point::ZERO,
            columns: &axis(self.size.width, self.centre.x, Purpose::Columns),
            rows: &axis(self.size.height, self.centre.y, Purpose::Rows),
            independence: density.independence,
            with_plots: self.settings.allow_double_roads,
        };
        lines.draw()
    }

    fn fit(&self, streets: &BitGrid, main_roads: &BitGrid, backbone: BitGrid) -> Result<Network> {
        let network = Network { roads: streets.and(&self.city).or(&backbone), backbone, city: self.city.clone() };
        let Some(land) = self.land else { return Ok(network) };
        let bridges = (self.bridge_spacing > 0).then(|| {
            let bridging =
                Bridging { land, city: &self.city, roads: &network.roads, main_roads, settings: self.settings };
            bridging.add_to(BitGrid::new(self.size), self.bridge_spacing)
        });
        connect(network, land, self.settings, bridges.as_ref())
    }
}

/// The streets that run so close beside the coast road that they leave only slivers.
fn along_coast(roads: &BitGrid, land: &Land) -> BitGrid {
    let band = land.inland.without(&land.inland.shrunk().shrunk());
    let middles = roads.and(&band).map_around(|at| at.centre & (at.north & at.south | at.east & at.west));
    middles.grown_by_sides()
}
