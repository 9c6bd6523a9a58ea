//! The art for roads other than plain streets: their classes, those at 45°, and those in the country.

use crate::theme::{COUNTRY_ROAD, DIAGONALS, Lookup, Slot};
use city_generator_core::grid::rng::{Key, Stage};
use city_generator_core::layout::terrain::TerrainKind;
use city_generator_core::layout::{RoadClass, RoadStyle};
use city_generator_core::{Layout, Point, Side};

pub struct RoadArt<'a> {
    layout: &'a Layout,
    main_road: Option<&'a Slot>,
    avenue: Option<&'a Slot>,
    /// In the order of [`DIAGONALS`].
    diagonals: [Option<&'a Slot>; 4],
    country_road: Option<&'a Slot>,
}

impl<'a> RoadArt<'a> {
    pub fn new(layout: &'a Layout, lookup: &'a Lookup) -> Self {
        Self {
            layout,
            main_road: lookup.roads.find(&["main_road"]),
            avenue: lookup.roads.find(&["avenue", "main_road"]),
            diagonals: DIAGONALS.map(|name| lookup.roads.find(&[name])),
            country_road: lookup
                .roads
                .find(&[COUNTRY_ROAD])
                .filter(|_| layout.road_style == RoadStyle::Street && layout.terrain.is_some()),
        }
    }

    /// Leaves out the art that needs ground beneath it. A road at 45° becomes the steps that its cells are.
    pub fn forget_open_art(&mut self) {
        (self.diagonals, self.country_road) = ([None; 4], None);
    }

    /// The art of a road cell on dry and open land. `None` in a town.
    #[inline]
    pub fn in_country(&self, cell: Point) -> Option<&'a Slot> {
        let is_dry = |kind: &TerrainKind| !kind.is_water();
        self.country_road.filter(|_| self.layout.is_rural(cell) && self.layout.terrain_at(cell).is_some_and(is_dry))
    }

    /// Whether a street joins the other half of a double road, and so its traffic crosses the middle.
    fn is_opposite_a_street(&self, cell: Point) -> bool {
        let roads = &self.layout.roads;
        let leads_across = |side: Side| roads.get(cell.step(side)) && roads.get(cell.step(side).step(side));
        Side::ALL.into_iter().any(|kerb| roads.sides(cell) == 15 ^ kerb.bit() && leads_across(kerb.opposite()))
    }

    /// `None` for a local street. Classes that no plan gave are not drawn, so such a city keeps its look.
    #[inline]
    pub fn of_class(&self, cell: Point) -> Option<&'a Slot> {
        match self.layout.planned_classes.as_ref()?.at(cell) {
            RoadClass::Avenue if self.main_road.is_none() || !self.is_opposite_a_street(cell) => self.avenue,
            RoadClass::Avenue | RoadClass::Main => self.main_road,
            _ => None,
        }
    }

    /// `None` unless the cell's road runs at 45° and the theme has that very shape.
    #[inline]
    pub fn of_diagonal(&self, cell: Point, is_bridge: bool) -> Option<&'a Slot> {
        if !self.layout.is_diagonal(cell) {
            return None;
        }
        let [plain, avenue, bridge, country] = self.diagonals;
        let is_avenue = self.layout.road_class(cell) == Some(RoadClass::Avenue);
        let choices = match is_bridge {
            true => [bridge, None],
            false if self.in_country(cell).is_some() => [country, None],
            false => [avenue.filter(|_| is_avenue), plain],
        };
        let (mask, any) = (self.layout.road_masks()[self.layout.size().index(cell)], Key::new(0, Stage::Art));
        // The outer cell of a wide road is half pavement, and a lane may need all of it where that road ends.
        if mask.count_ones() == 3 && mask > 15 && self.layout.road_network(false).turns_through(cell) {
            return None;
        }
        choices.into_iter().flatten().find(|slot| slot.is_exact(&slot.choose(mask, None, any), mask))
    }

    /// For a step on land that is drawn at 45°, the two cells beside the corner that the road leaves open.
    #[inline]
    pub fn beside_open_corner(&self, cell: Point) -> Option<[Point; 2]> {
        let side = self.layout.diagonal_step(cell).filter(|_| self.of_diagonal(cell, false).is_some())?;
        Some([side, side.clockwise()].map(|side| cell.step(side.opposite())))
    }
}
