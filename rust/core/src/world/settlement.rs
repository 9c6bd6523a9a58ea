//! One town, made by its design on the land that the county gives it. Its buildings go up after the country roads
//! have come in, so none is in their way.

use super::seed_from;
use super::sites::TownSite;
use crate::bits::BitGrid;
use crate::city::CitySettings;
use crate::design::Design;
use crate::error::{Error, Result};
use crate::grid::{Point, Side};
use crate::layout::terrain::ring;
use crate::layout::{Crossing, CrossingKind, ExtraLayers, Layers, RoadClass, RoadClasses};
use crate::plan::{Guide, StreetPlan};
use crate::recipe::Recipe;
use crate::roads::open_parks;
use crate::site::{Mask, SiteSettings};
use crate::streets::{self, StreetMap};
use crate::town::{self, Seams};

/// In cells of the town's rectangle.
pub struct Settlement<'a> {
    design: &'a Design,
    city: &'a CitySettings,
    pub layers: Layers,
    streets: StreetMap,
    guide: Option<Guide<'a>>,
}

/// The design's plan with its centre in the middle of the town, and without a river, which would end at its edge.
pub fn fitted_plan(design: &Design) -> Option<StreetPlan> {
    design.street_plan.clone().map(|plan| StreetPlan { center: [0.5; 2], river_width: 0, ..plan })
}

impl<'a> Settlement<'a> {
    /// `land` holds the 3×3 cells round the site's centre.
    pub fn lay_streets(
        design: &'a Design,
        plan: Option<&'a StreetPlan>,
        site: &TownSite,
        land: BitGrid,
    ) -> Result<Self> {
        let Recipe::City(city) = &design.recipe else { return Err(Error::new("a town needs a CityGenerator.")) };
        let (size, seed, center) = (land.size(), seed_from(site.key), site.center - site.rect.position());
        let mut surveyed =
            SiteSettings { mask: Mask::new(land).map(Into::into), ..Default::default() }.survey(size, seed)?;
        surveyed.land.iter_mut().for_each(|land| land.gates.push(center));
        let bridge_spacing = design.bridge_spacing as i32;
        let (layers, streets, guide) = match plan {
            Some(plan) => {
                let (layers, streets, guide) =
                    plan.lay_city(&city.streets, bridge_spacing, size, &mut surveyed, seed)?;
                (layers, streets, Some(guide))
            }
            None => {
                let (layers, streets) =
                    streets::lay_city(&city.streets, size, surveyed.land.as_ref(), bridge_spacing, seed)?;
                (layers, streets, None)
            }
        };
        let mut settlement = Self { design, city, layers, streets, guide };
        settlement.reach(center);
        Ok(settlement)
    }

    /// The streets are asked to pass through the centre. This is what makes it certain.
    fn reach(&mut self, center: Point) {
        let roads = &self.layers.roads;
        if roads.get(center) {
            return;
        }
        let nearest = roads.cells().min_by_key(|cell| cell.manhattan_distance(center)).unwrap_or(center);
        let towards = |&cell: &Point| {
            let is_nearer = |next: &Point| next.manhattan_distance(nearest) < cell.manhattan_distance(nearest);
            Side::ALL.into_iter().map(|side| cell.step(side)).find(is_nearer)
        };
        let mut link = BitGrid::new(roads.size());
        std::iter::successors(Some(center), towards).for_each(|cell| link.set(cell, true));
        self.pave(&link);
    }

    fn pave(&mut self, cells: &BitGrid) {
        let layers = &mut self.layers;
        (layers.roads, layers.passable) = (layers.roads.or(cells), layers.passable.or(cells));
        layers.blocks = layers.blocks.without(cells);
    }

    pub fn main_roads(&self) -> &BitGrid {
        &self.streets.main_roads
    }

    /// Takes in the country's `roads`, whose grid has a frame of one cell, and puts up the buildings.
    pub fn build(mut self, roads: &BitGrid, water: &BitGrid, seams: Seams) -> Result<(Layers, ExtraLayers)> {
        let (size, frame) = (self.layers.size(), Point::new(1, 1));
        let own = self.layers.roads.or(&self.layers.blocks);
        let added = roads.cropped(crate::grid::Rect { x: 1, y: 1, ..size.rect() });
        self.pave(&added);
        let Self { design, city, mut layers, mut streets, mut guide } = self;
        streets.main_roads = streets.main_roads.or(&added);
        let beyond = ring(size).into_iter().flat_map(|strip| strip.cells());
        layers.roads_beyond = beyond.filter(|&cell| roads.get(cell + frame)).collect();
        layers.crossings =
            vec![Crossing { kind: CrossingKind::Bridge, cells: layers.roads.and(water).cells().collect() }];
        if let Some(extra) = guide.as_mut().map(|guide| &mut guide.extra) {
            extra.plazas = extra.plazas.take().map(|plazas| plazas.and(&layers.blocks));
        }
        if let Some(settings) = &city.town {
            town::build_guided(settings, &mut layers, &streets, None, guide.as_ref(), Some(seams))?;
        }
        let mut extra = guide.map(|guide| guide.extra).unwrap_or_default();
        let classes =
            extra.road_classes.get_or_insert_with(|| RoadClasses::new(&streets.main_roads, &BitGrid::new(size)));
        added.without(classes.major()).cells().for_each(|cell| classes.set(cell, RoadClass::Main));
        extra.plazas.iter().for_each(|plazas| layers.passable = layers.passable.or(plazas));
        if design.open_parks {
            open_parks(&mut layers);
        }
        // Lamps and pavements end with the town.
        layers.town.iter_mut().for_each(|town| town.props.retain(|prop| own.get(prop.cell)));
        Ok((layers, extra))
    }
}
