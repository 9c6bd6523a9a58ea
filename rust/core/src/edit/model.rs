//! The city that a generator would make on an edited map, from which an area takes its streets and districts.

use super::Outcome;
use super::draft::Draft;
use crate::city::CitySettings;
use crate::design::{Design, Extent};
use crate::grid::Point;
use crate::layout::Layout;
use crate::recipe::Recipe;
use crate::site::SiteSettings;
use crate::town::{BuildingType, TownSettings};

pub struct Model<'a> {
    pub design: &'a Design,
    pub city: &'a CitySettings,
    pub seed: i64,
}

impl<'a> Model<'a> {
    pub fn new(design: &'a Design, city: &'a CitySettings, seed: i64) -> Self {
        Self { design, city, seed }
    }

    /// Streets and districts for the whole map, as if it were all dry land. It is not cut to the area, because the
    /// centre, the density and the districts belong to places in the whole city.
    pub fn generate(&self, draft: &Draft) -> Outcome<Layout> {
        let (size, origin) = (draft.size(), draft.layers.origin);
        let town = self.city.town.as_ref().map(|town| TownSettings {
            types: vec![BuildingType::default()],
            density: 0.0,
            // Only a plaza's props are taken over.
            prop_densities: if self.design.street_plan.is_some() { town.prop_densities } else { Default::default() },
            ..town.clone()
        });
        let mut design = self.design.clone();
        let city = CitySettings { size, streets: self.city.streets, site: SiteSettings::default(), town, maze: None };
        (design.open_parks, design.bridge_spacing, design.hills) = (false, 0, None);
        design.street_plan.iter_mut().for_each(|plan| plan.river_width = 0);
        design.recipe = Recipe::City(city.into());
        let coords = Point::new(origin.x.div_euclid(size.width), origin.y.div_euclid(size.height));
        let is_chunk = draft.is_chunk() && design.check_endless().is_ok();
        Ok(design.generate(self.seed, if is_chunk { Extent::Chunk(coords) } else { Extent::Finite })?.layout)
    }
}
