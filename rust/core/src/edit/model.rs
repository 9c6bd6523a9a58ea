//! The city that a generator would make on an edited map, from which an area takes its streets and districts.

use super::Outcome;
use super::draft::Draft;
use crate::generate::city::CitySettings;
use crate::generate::plan::StreetPlan;
use crate::generate::site::SiteSettings;
use crate::generate::town::{BuildingType, TownSettings};
use crate::layout::Layout;

pub struct Model<'a> {
    pub city: &'a CitySettings,
    pub seed: i64,
}

impl Model<'_> {
    pub fn opens_parks(&self) -> bool {
        self.city.town.as_ref().is_some_and(|town| town.open_parks)
    }

    /// Streets and districts for the whole map, as if it were all dry land. It is not cut to the area, because the
    /// centre, the density and the districts belong to places in the whole city.
    pub fn generate(&self, draft: &Draft) -> Outcome<Layout> {
        let (size, origin) = (draft.size(), draft.layers.origin);
        let town = self.city.town.clone().map(|town| TownSettings { types: vec![BuildingType::default()], ..town });
        let city = CitySettings {
            size,
            streets: self.city.streets,
            street_plan: self.city.street_plan.clone().map(|plan| StreetPlan {
                river_width: 0,
                wall_radius: plan.wall_radius.min(i64::from(size.width.min(size.height) - 5) / 2),
                ..plan
            }),
            bridge_spacing: 0,
            site: SiteSettings::default(),
            town,
            maze: None,
            landmarks: Vec::new(),
        };
        let is_endless = draft.layers.is_chunk() && city.check_endless().is_ok();
        Ok(city.zoned(self.seed, is_endless.then(|| size.chunk_of(origin)))?)
    }
}
