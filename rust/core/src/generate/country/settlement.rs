//! What a town of a country needs beside the usual stages. Its buildings go up after the country roads have come in, so
//! none is in their way. All grids count from the corner of the town's rectangle.

use super::seed_from;
use super::sites::TownSite;
use crate::error::Result;
use crate::generate::city::CitySettings;
use crate::generate::pipeline::Groundwork;
use crate::generate::site::{Mask, SiteSettings};
use crate::generate::town::Seams;
use crate::grid::{BitGrid, Point, Rect, cells};
use crate::layout::terrain::ring;
use crate::layout::{Crossing, CrossingKind, Layers, RoadClass, RoadClasses};

/// `land` holds the 3×3 cells round the site's centre.
pub fn lay_streets<'a>(city: &'a CitySettings, site: &TownSite, land: BitGrid) -> Result<Groundwork<'a>> {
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
    Ok(groundwork)
}

/// Takes in the country's `roads`, whose grid has a frame of one cell, and puts up the buildings.
pub fn build(mut groundwork: Groundwork, roads: &BitGrid, water: &BitGrid, seams: Seams) -> Result<Layers> {
    let Groundwork { layers, streets, .. } = &mut groundwork;
    let (size, own) = (layers.size(), layers.roads.or(&layers.blocks));
    let added = roads.cropped(Rect { x: 1, y: 1, ..size.rect() });
    pave(layers, &added);
    streets.main_roads = streets.main_roads.or(&added);
    let beyond = ring(size).into_iter().flat_map(Rect::cells);
    layers.roads_beyond = beyond.filter(|&cell| roads.get(cell + Point::new(1, 1))).collect();
    layers.crossings = vec![Crossing { kind: CrossingKind::Bridge, cells: layers.roads.and(water).cells().collect() }];
    let classes =
        layers.planned_classes.get_or_insert_with(|| RoadClasses::new(&streets.main_roads, &BitGrid::new(size)));
    added.without(classes.major()).cells().for_each(|cell| classes.set(cell, RoadClass::Main));

    let mut layers = groundwork.build(Some(seams))?;
    // Lamps and pavements end with the town.
    layers.town.iter_mut().for_each(|town| town.props.retain(|prop| own.get(prop.cell)));
    Ok(layers)
}

fn pave(layers: &mut Layers, cells: &BitGrid) {
    (layers.roads, layers.passable) = (layers.roads.or(cells), layers.passable.or(cells));
    layers.blocks = layers.blocks.without(cells);
    layers.plazas = layers.plazas.take().map(|plazas| plazas.without(cells));
}
