//! One square of the country: its terrain, its town's streets, the roads to its borders, and its fields. The buildings
//! go up only when a chunk asks for them.

use super::counties::Country;
use super::entrances::Approach;
use super::fields::Farming;
use super::landscape::{Terrain, seen_from};
use super::outline::{heart, outline};
use super::posts::{Post, STEPS_SEEN};
use super::routing::{Obstacles, Router};
use super::sites::TownSite;
use super::wayside::Wayside;
use super::{Purpose, settlement, tables};
use crate::error::Result;
use crate::generate::pipeline::Groundwork;
use crate::generate::plan::steps;
use crate::grid::{BitGrid, Point, Rect, Regions, Side, Size, cells};
use crate::layout::landmarks::Landmark;
use crate::layout::terrain::{NO_TERRAIN, Nature};
use crate::layout::town::Town;
use std::sync::OnceLock;

/// Land that water cuts off from the town's middle is built on only if it has this many cells.
const LEAST_QUARTER: u32 = 120;

/// Its grids and landmarks count from its corner.
pub struct County {
    /// A town's cells have none, except beneath its bridges.
    pub terrain: Terrain,
    pub roads: BitGrid,
    pub blocks: BitGrid,
    /// Without the town's parks, plazas and yards.
    pub passable: BitGrid,
    pub bridges: BitGrid,
    pub major: BitGrid,
    pub avenues: BitGrid,
    pub diagonals: BitGrid,
    pub plazas: BitGrid,
    pub wall_line: BitGrid,
    pub cobbles: BitGrid,
    pub landmarks: Vec<Landmark>,
    pub site: TownSite,
    groundwork: Groundwork,
    /// The town's own roads and blocks, before the country roads came in.
    own: BitGrid,
    built: OnceLock<Result<Built>>,
}

/// What the buildings add to a county.
pub struct Built {
    /// In cells of the site's rectangle, with the indices of the country's shared names.
    pub town: Option<Town>,
    pub passable: BitGrid,
    pub parks: BitGrid,
}

impl County {
    pub fn new(country: &Country, coords: Point) -> Result<Self> {
        let (landscape, site, rect) = (&country.landscape, country.site(coords), country.lattice.rect(coords));
        let (city, town_rect) = (&country.towns[site.design], seen_from(rect.position(), site.rect));
        let widened = |cells: &BitGrid| cells.cropped(seen_from(site.rect.position(), rect));
        let (mut terrain, posts, land) = survey(country, coords, &site);
        let (size, or_none) = (terrain.size(), |cells: Option<&BitGrid>| widened(cells.unwrap_or(&BitGrid::default())));

        let mut groundwork = settlement::lay_streets(country, &site, land)?;
        let mut landmarks: Vec<_> =
            groundwork.layers.landmarks().iter().map(|it| it.moved(town_rect.position(), size)).collect();
        let (streets, major) = (widened(&groundwork.layers.roads), widened(&groundwork.streets.main_roads));
        let (own, wall_line) =
            (groundwork.layers.roads.or(&groundwork.layers.blocks), or_none(groundwork.layers.wall_line.as_ref()));
        let town_plots = widened(&groundwork.layers.landmark_cells());
        let built = widened(&own).or(&town_plots).or(&wall_line);
        let water = landscape.select(&terrain, Nature::Water);
        let approach = Approach {
            roads: &streets,
            major: &major,
            built: &built,
            plots: &town_plots,
            water: &water,
            rect: town_rect,
            center: site.center - rect.position(),
            corner: rect.position(),
            lattice: country.lattice,
        };
        let mut highways = lay_highways(country, coords, &site, &approach, &terrain, posts);

        let (mut roads, mut open_plots) = (streets.or(&highways), or_none(groundwork.open_plots.as_ref()));
        if !country.settings.landmarks.is_empty() || !landmarks.is_empty() {
            let wayside =
                Wayside { country, site: &site, terrain: &terrain, built: &built, kept: &town_plots.or(&wall_line) };
            open_plots = open_plots.or(&wayside.add_landmarks(&mut roads, &mut landmarks));
            highways = highways.or(&roads.without(&streets)).and(&roads);
        }
        let plots = cells::covered(size, landmarks.iter().map(|it| it.rect));
        let dry = plots.grown().and(&roads).or(&plots).or(&widened(&groundwork.layers.blocks));
        let water = water.without(&dry);
        terrain.paint(&dry.or(&wall_line.without(&water)), landscape.meadow);
        let in_town = |cells: &BitGrid| cells.cropped(town_rect);
        settlement::give_way(&mut groundwork, &in_town(&roads), &in_town(&plots));
        settlement::take_in(&mut groundwork, &highways.cropped(town_rect.grow(1)), &in_town(&water));

        let layers = &groundwork.layers;
        let blocks = widened(&layers.blocks).or(&plots).or(&wall_line.without(&water).without(&roads));
        let covered = roads.or(&blocks);
        farm(country, coords, &site, &mut terrain, &covered, &water);
        terrain.paint(&widened(&own).and(&covered).without(&water), NO_TERRAIN);

        let closed = (0..).zip(&landscape.kinds).filter(|(_, kind)| !kind.passable);
        let closed = closed.fold(covered, |cells, (kind, _)| cells.or(&terrain.select(kind)));
        let classes = layers.planned_classes.as_ref();
        // A plan knows which of its own steps are at 45°.
        let stepped = if city.street_plan.is_some() { highways.without(&streets) } else { major.or(&highways) };
        Ok(Self {
            terrain,
            passable: closed.inverted().or(&roads).or(&open_plots),
            bridges: roads.and(&water),
            major: or_none(classes.map(|it| it.major())).or(&highways),
            avenues: or_none(classes.map(|it| it.avenues())),
            diagonals: or_none(layers.diagonals.as_ref()).or(&steps(&roads).and(&stepped)),
            plazas: or_none(layers.plazas.as_ref()),
            cobbles: crate::generate::old_town::enclosed(&wall_line).and(&roads),
            roads,
            blocks,
            wall_line,
            landmarks,
            site,
            groundwork,
            own,
            built: OnceLock::new(),
        })
    }

    pub fn built(&self, country: &Country) -> Result<&Built> {
        let build = || {
            let widened = |cells: &BitGrid| cells.cropped(seen_from(self.site.rect.position(), self.terrain.rect));
            let mut layers =
                self.groundwork.clone().build(&country.towns[self.site.design], Some(country.seams(&self.site)))?;
            for (town, names) in layers.town.iter_mut().zip(&country.names) {
                // Lamps and pavements end with the town.
                let shift = self.site.rect.position() - self.terrain.rect.position();
                let is_before_front = |cell| self.landmarks.iter().any(|it| it.plot().front().contains(cell + shift));
                town.props
                    .retain(|prop| self.own.get(prop.cell) && !(prop.is_in_the_way() && is_before_front(prop.cell)));
                tables::renumber(town, names);
            }
            let parks = widened(layers.town.as_ref().map_or(&BitGrid::default(), |town| &town.parks));
            Ok(Built { passable: self.passable.or(&widened(&layers.passable)), parks, town: layers.town })
        };
        self.built.get_or_init(build).as_ref().map_err(Clone::clone)
    }
}

/// The roads from the border posts into the town.
fn lay_highways(
    country: &Country,
    coords: Point,
    site: &TownSite,
    town: &Approach,
    terrain: &Terrain,
    posts: Vec<Post>,
) -> BitGrid {
    let entrances: Vec<_> = Side::ALL.into_iter().filter_map(|side| town.entrance(side)).collect();
    let obstacles = Obstacles { landscape: &country.landscape, terrain, water: town.water, built: town.built };
    let key = Purpose::Tolls.key(country.seed).at(coords);
    let mut router = Router::new(country.lattice, &obstacles, site.middle, &entrances, key);
    router.wind(country.settings.road_winding, key.with(1));
    posts.into_iter().for_each(|post| router.join(post));
    router.cut_corners();
    let mut highways = router.roads;
    router.used_entrances.iter().flat_map(|it| &it.promoted).for_each(|&cell| highways.set(cell, true));
    highways
}

/// Clears the verges of what is `covered`, and lays out the fields.
fn farm(country: &Country, coords: Point, site: &TownSite, terrain: &mut Terrain, covered: &BitGrid, water: &BitGrid) {
    let (landscape, verges) = (&country.landscape, covered.grown());
    let in_the_way = landscape.select(terrain, Nature::Forest).or(&landscape.select(terrain, Nature::Rock));
    terrain.paint(&verges.and(&in_the_way), landscape.meadow);
    let open = terrain.select(landscape.meadow).without(&verges).without(&water.grown());
    let (middle, ratio) = (site.middle - terrain.rect.position(), country.settings.farmland);
    let key = Purpose::Fields.key(country.seed);
    // Seeds that were in use without `road_winding` keep their fields.
    let shared_key = (country.settings.road_winding > 0.0).then(|| key.with(1));
    Farming { landscape, terrain, open, middle, ratio, shared_key }.run(key.at(coords));
}

/// The county's terrain, its border posts, and the cells of the site's rectangle that the town may take.
fn survey(country: &Country, coords: Point, site: &TownSite) -> (Terrain, Vec<Post>, BitGrid) {
    let (landscape, rect) = (&country.landscape, country.lattice.rect(coords));
    let size = Size::new(site.rect.width, site.rect.height);
    // A town keeps further from the border than a post looks, so both counties see the same there.
    let seen = rect.grow(STEPS_SEEN * country.lattice.step);
    let widened = |cells: &BitGrid| cells.cropped(seen_from(site.rect.position(), seen));
    let unfit =
        |terrain: &Terrain| landscape.select(terrain, Nature::Water).or(&landscape.select(terrain, Nature::Rock));

    let mut terrain = landscape.fill(seen);
    // A wall gives a town its shape.
    let is_walled = country.towns[site.design].street_plan.as_ref().is_some_and(|plan| plan.wall_radius > 0);
    let outline = widened(&if is_walled { BitGrid::filled(size) } else { outline(size, site.key) });
    let obstacles = unfit(&terrain);
    let puddles = obstacles.without(&obstacles.shrunk().grown());
    terrain.paint(&puddles.and(&outline.grown()).or(&widened(&heart(size)).and(&obstacles)), landscape.meadow);
    landscape.add_woods(&mut terrain);
    landscape.add_rivers(&mut terrain);
    let mut core = BitGrid::new(terrain.size());
    let center = site.center - seen.position();
    core.fill(Rect::new(center.x, center.y, 1, 1).grow(1), true);
    terrain.paint(&core, landscape.meadow);

    let obstacles = unfit(&terrain);
    let posts = country.posts(coords, site.middle, &obstacles, seen.position());
    let dry = outline.without(&obstacles.grown()).shrunk().grown().or(&core);
    let quarters = Regions::new(&dry.cropped(seen_from(seen.position(), site.rect)));
    let (areas, main) = (quarters.areas(), quarters.at(site.center - site.rect.position()));
    let land = quarters.select(|quarter| Some(quarter) == main || areas[quarter as usize] >= LEAST_QUARTER);
    (terrain.cropped(rect), posts, land)
}
