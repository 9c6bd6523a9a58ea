//! What a town of a country needs beside the usual stages. Its buildings go up after the country roads have come in, so
//! none is in their way. All grids count from the corner of the town's rectangle.

use super::counties::Country;
use super::landscape::seen_from;
use super::seed_from;
use super::sites::TownSite;
use crate::error::Result;
use crate::generate::city::CitySettings;
use crate::generate::pipeline::Groundwork;
use crate::generate::site::{Mask, SiteSettings};
use crate::grid::{BitGrid, Point, Rect, cells};
use crate::layout::terrain::ring;
use crate::layout::{Crossing, CrossingKind, Layers, RoadClass, RoadClasses};

/// How far south of a town's middle the cell lies that is certain to be road. A plan has a square in its middle, which
/// an avenue leaves to the south.
pub fn centre_offset(city: &CitySettings) -> Point {
    let usual = city.street_plan.as_ref().map_or(0, |_| 5 + city.size.width.min(city.size.height) / 64);
    Point::new(0, city.square_side().map_or(usual, |side| (side / 2 + 4).min(city.size.height / 2 - 3)))
}

/// All of a town's rectangle but that cell.
pub fn sure_land(city: &CitySettings) -> BitGrid {
    let centre = Point::new(city.size.width / 2, city.size.height / 2) + centre_offset(city);
    cells::listed(city.size, [centre]).inverted()
}

/// `land` holds the 3×3 cells round the site's centre.
pub fn lay_streets(country: &Country, site: &TownSite, land: BitGrid) -> Result<Groundwork> {
    let city = &country.towns[site.design];
    let (seed, center) = (seed_from(site.key), site.center - site.rect.position());
    let outline = SiteSettings { mask: Mask::new(land).map(Into::into), ..Default::default() };
    let mut surveyed = outline.survey(city.size, seed)?;
    surveyed.land.iter_mut().for_each(|land| land.gates.push(center));
    let mut groundwork = Groundwork::on_site(city, &mut surveyed, seed)?;
    // The streets were asked to pass through the centre. This makes it certain.
    let roads = &groundwork.layers.roads;
    if !roads.get(center) {
        let nearest = roads.cells().min_by_key(|cell| cell.manhattan_distance(center)).unwrap_or(center);
        let towards = |cell: &Point| {
            cell.neighbours().into_iter().find(|it| it.manhattan_distance(nearest) < cell.manhattan_distance(nearest))
        };
        pave(&mut groundwork.layers, &cells::listed(city.size, std::iter::successors(Some(center), towards)));
    }
    if city.has_plots() {
        let near = country.fixed_plots().filter(|plot| cells::overlap(plot.rect, site.rect));
        let avoided: Vec<_> = near.map(|plot| seen_from(site.rect.position(), plot.rect)).collect();
        groundwork.add_plots(city, &mut surveyed, &sure_land(city), &avoided, &|rect| country.seams(site).cut(rect))?;
    }
    Ok(groundwork)
}

/// Gives up the streets that are not among the county's `roads`, and the blocks that landmarks have taken as `plots`.
pub fn give_way(Groundwork { layers, streets, .. }: &mut Groundwork, roads: &BitGrid, plots: &BitGrid) {
    layers.blocks = layers.blocks.or(&layers.roads.without(roads)).without(plots);
    (layers.roads, layers.passable) = (layers.roads.and(roads), layers.passable.and(roads));
    streets.main_roads = streets.main_roads.and(roads);
    layers.plazas.iter_mut().for_each(|plazas| *plazas = plazas.without(plots));
}

/// Takes in the country's `roads`, whose grid has a frame of one cell.
pub fn take_in(Groundwork { layers, streets, .. }: &mut Groundwork, roads: &BitGrid, water: &BitGrid) {
    let size = layers.size();
    let added = roads.cropped(Rect { x: 1, y: 1, ..size.rect() });
    pave(layers, &added);
    streets.main_roads = streets.main_roads.or(&added);
    let beyond = ring(size).into_iter().flat_map(Rect::cells);
    layers.roads_beyond = beyond.filter(|&cell| roads.get(cell + Point::new(1, 1))).collect();
    layers.crossings = vec![Crossing { kind: CrossingKind::Bridge, cells: layers.roads.and(water).cells().collect() }];
    let classes =
        layers.planned_classes.get_or_insert_with(|| RoadClasses::new(&streets.main_roads, &BitGrid::new(size)));
    added.without(classes.major()).cells().for_each(|cell| classes.set(cell, RoadClass::Main));
}

fn pave(layers: &mut Layers, cells: &BitGrid) {
    (layers.roads, layers.passable) = (layers.roads.or(cells), layers.passable.or(cells));
    layers.blocks = layers.blocks.without(cells);
    layers.plazas = layers.plazas.take().map(|plazas| plazas.without(cells));
}
