//! The art for the roads of a street plan: their classes, and those that run at 45°.

use crate::theme::{DIAGONALS, Lookup, Slot};
use city_generator_core::grid::rng::{Key, Stage};
use city_generator_core::layout::RoadClass;
use city_generator_core::{Layout, Point};

pub struct RoadArt<'a> {
    layout: &'a Layout,
    main_road: Option<&'a Slot>,
    avenue: Option<&'a Slot>,
    /// In the order of [`DIAGONALS`].
    diagonals: [Option<&'a Slot>; 3],
}

impl<'a> RoadArt<'a> {
    pub fn new(layout: &'a Layout, lookup: &'a Lookup) -> Self {
        Self {
            layout,
            main_road: lookup.roads.find(&["main_road"]),
            avenue: lookup.roads.find(&["avenue", "main_road"]),
            diagonals: DIAGONALS.map(|name| lookup.roads.find(&[name])),
        }
    }

    /// Shows every road at 45° as the steps that its cells are.
    pub fn forget_diagonals(&mut self) {
        self.diagonals = [None; 3];
    }

    /// `None` for a local street. Classes that no plan gave are not drawn, so such a city keeps its look.
    #[inline]
    pub fn of_class(&self, cell: Point) -> Option<&'a Slot> {
        match self.layout.planned_classes.as_ref()?.at(cell) {
            RoadClass::Avenue => self.avenue,
            RoadClass::Main => self.main_road,
            _ => None,
        }
    }

    /// `None` unless the cell's road runs at 45° and the theme has that very shape.
    #[inline]
    pub fn of_diagonal(&self, cell: Point, is_bridge: bool) -> Option<&'a Slot> {
        if !self.layout.is_diagonal(cell) {
            return None;
        }
        let [plain, avenue, bridge] = self.diagonals;
        let is_avenue = self.layout.road_class(cell) == Some(RoadClass::Avenue);
        let choices = if is_bridge { [bridge, None] } else { [avenue.filter(|_| is_avenue), plain] };
        let (mask, any) = (self.layout.road_masks()[self.layout.size().index(cell)], Key::new(0, Stage::Art));
        choices.into_iter().flatten().find(|slot| slot.is_exact(&slot.choose(mask, None, any), mask))
    }

    /// For a step on land that is drawn at 45°, the two cells beside the corner that the road leaves open.
    #[inline]
    pub fn beside_open_corner(&self, cell: Point) -> Option<[Point; 2]> {
        let side = self.layout.diagonal_step(cell).filter(|_| self.of_diagonal(cell, false).is_some())?;
        Some([side, side.clockwise()].map(|side| cell.step(side.opposite())))
    }
}
