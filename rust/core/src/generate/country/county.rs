//! One square of the country, finished: its terrain, its town, the roads to its borders, and its fields.

use super::counties::Country;
use super::entrances::Approach;
use super::fields::Farming;
use super::landscape::{Terrain, seen_from};
use super::outline::{heart, outline};
use super::posts::{Post, STEPS_SEEN};
use super::routing::{Obstacles, Router};
use super::sites::TownSite;
use super::{Purpose, settlement, tables};
use crate::error::Result;
use crate::generate::plan::steps;
use crate::generate::town::Seams;
use crate::grid::{BitGrid, Point, Rect, Regions, Side, Size};
use crate::layout::terrain::{NO_TERRAIN, Nature};
use crate::layout::town::Town;

/// Land that water cuts off from the town's middle is built on only if it has this many cells.
const LEAST_QUARTER: u32 = 120;

/// Its grids count from its corner.
pub struct County {
    /// A town's cells have none, except beneath its bridges.
    pub terrain: Terrain,
    pub roads: BitGrid,
    pub blocks: BitGrid,
    pub passable: BitGrid,
    pub bridges: BitGrid,
    pub major: BitGrid,
    pub avenues: BitGrid,
    pub diagonals: BitGrid,
    pub plazas: BitGrid,
    pub parks: BitGrid,
    pub site: TownSite,
    /// In cells of the site's rectangle, with the indices of the country's shared names.
    pub town: Option<Town>,
}

impl County {
    pub fn new(country: &Country, coords: Point) -> Result<Self> {
        let (landscape, lattice, site) = (&country.landscape, country.lattice, country.site(coords));
        let (rect, city) = (lattice.rect(coords), &country.towns[site.design]);
        let (corner, town_rect) = (rect.position(), seen_from(rect.position(), site.rect));
        let widened = |cells: &BitGrid| cells.cropped(seen_from(site.rect.position(), rect));
        let (mut terrain, posts, land) = survey(country, coords, &site);
        let water = landscape.select(&terrain, Nature::Water);

        let groundwork = settlement::lay_streets(city, &site, land)?;
        let (streets, major) = (widened(&groundwork.layers.roads), widened(&groundwork.streets.main_roads));
        let built = streets.or(&widened(&groundwork.layers.blocks));
        let center = site.center - corner;
        let approach = Approach {
            roads: &streets,
            major: &major,
            built: &built,
            water: &water,
            rect: town_rect,
            center,
            corner,
            lattice,
        };
        let entrances: Vec<_> = Side::ALL.into_iter().filter_map(|side| approach.entrance(side)).collect();
        let obstacles = Obstacles { landscape, terrain: &terrain, water: &water, built: &built };
        let mut router =
            Router::new(lattice, &obstacles, site.middle, &entrances, Purpose::Tolls.key(country.seed).at(coords));
        posts.into_iter().for_each(|post| router.join(post));
        let mut highways = router.roads;
        router.used_entrances.iter().flat_map(|it| &it.promoted).for_each(|&cell| highways.set(cell, true));

        let seams = Seams { origin: site.rect.position(), period: country.settings.chunk_size };
        let mut layers =
            settlement::build(groundwork, &highways.cropped(town_rect.grow(1)), &water.cropped(town_rect), seams)?;
        let (roads, blocks) = (streets.or(&highways), widened(&layers.blocks));
        let or_none = |cells: Option<&BitGrid>| cells.map_or_else(|| BitGrid::new(roads.size()), widened);
        let covered = roads.or(&blocks);

        let in_the_way = landscape.select(&terrain, Nature::Forest).or(&landscape.select(&terrain, Nature::Rock));
        let verges = covered.grown();
        terrain.paint(&verges.and(&in_the_way), landscape.meadow);
        let open = terrain.select(landscape.meadow).without(&verges).without(&water.grown());
        let (middle, ratio) = (site.middle - corner, country.settings.farmland);
        Farming { landscape, terrain: &mut terrain, open, middle, ratio }
            .run(Purpose::Fields.key(country.seed).at(coords));
        terrain.paint(&built.without(&water), NO_TERRAIN);

        let closed = (0..).zip(&landscape.kinds).filter(|(_, kind)| !kind.passable);
        let closed = closed.fold(covered, |cells, (kind, _)| cells.or(&terrain.select(kind)));
        layers.town.iter_mut().zip(&country.names).for_each(|(town, names)| tables::renumber(town, names));
        let classes = layers.planned_classes.as_ref();
        // A plan knows which of its own steps are at 45°.
        let stepped = steps(&roads).and(&if city.street_plan.is_some() {
            highways.without(&streets)
        } else {
            major.or(&highways)
        });
        Ok(Self {
            terrain,
            passable: closed.inverted().or(&roads).or(&widened(&layers.passable)),
            bridges: roads.and(&water),
            major: or_none(classes.map(|it| it.major())).or(&highways),
            avenues: or_none(classes.map(|it| it.avenues())),
            diagonals: or_none(layers.diagonals.as_ref()).or(&stepped),
            plazas: or_none(layers.plazas.as_ref()),
            parks: or_none(layers.town.as_ref().map(|town| &town.parks)),
            roads,
            blocks,
            site,
            town: layers.town,
        })
    }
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
    let (outline, obstacles) = (widened(&outline(size, site.key)), unfit(&terrain));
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
