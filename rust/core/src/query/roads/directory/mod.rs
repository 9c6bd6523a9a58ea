//! Roads by name, and buildings by address.
//!
//! A name belongs to a line across the world, and a house number to a place along that line. Neither depends on what
//! else the map holds, so an edit changes no address on a road that it does not touch, and chunks agree on names.

mod addresses;
mod line;
mod names;
mod tracing;
use super::graph::Graph;
use crate::grid::position::is_level;
use crate::grid::{Point, Position, Side};
use crate::layout::{Layout, RoadClass, Wording, wording};
use addresses::{Addresses, NUMBERED_CELLS};
use line::Line;
use names::Names;
use std::sync::Arc;
use tracing::Tracing;
use unicode_normalization::UnicodeNormalization;

/// A straight or diagonal road, from end to end through all its junctions.
#[derive(Clone, Debug, PartialEq)]
pub struct Road {
    /// Roads that lie in one line share it.
    pub name: String,
    pub class: RoadClass,
    /// In cells, over most of its length.
    pub width: i32,
    /// Along its middle.
    pub points: Vec<Position>,
}

#[derive(Debug)]
pub struct Directory {
    roads: Vec<Road>,
    addresses: Addresses,
    names: Names,
    through_nodes: Vec<[Option<Line>; 2]>,
    pub wording: Arc<Wording>,
}

impl Directory {
    pub(super) fn new(layout: &Layout, graph: &Graph, wording: Arc<Wording>) -> Self {
        let tracing = Tracing::new(layout, graph);
        let addresses = Addresses::new(layout, graph, &tracing);
        let lines = tracing.roads.iter().map(|(line, _)| *line).chain(addresses.lines());
        let names = Names::new(&wording, layout, lines.collect());
        let through_nodes = tracing.lines_through_nodes();
        let named = |(line, road)| Road { name: names.of(line).to_owned(), ..road };
        let roads = tracing.roads.into_iter().map(named).collect();
        Self { roads, addresses, names, through_nodes, wording }
    }

    pub fn roads(&self) -> &[Road] {
        &self.roads
    }

    /// The name of the road that runs through a junction towards `side`, or away from it.
    pub fn road_through(&self, junction: u32, side: Side) -> Option<&str> {
        let line = self.through_nodes.get(junction as usize)?[usize::from(!is_level(side))]?;
        Some(self.names.of(line)).filter(|name| !name.is_empty())
    }

    /// The address of the building with this index, such as "12 Oak Street". A second building at one number is "12/2".
    pub fn address(&self, building: usize) -> Option<String> {
        let (line, number, order) = self.addresses.of(building)?;
        let number = if order == 1 { number.to_string() } else { format!("{number}/{order}") };
        let name = self.names.of(line);
        Some(if self.wording.number_first() { format!("{number} {name}") } else { format!("{name} {number}") })
    }

    /// The door of the building with this address. Letter case, spaces and commas do not count, and the number may
    /// stand before or after the name.
    pub fn find_address(&self, text: &str) -> Option<Point> {
        let text: String = text.nfkc().collect();
        let text = text.trim_matches(wording::is_filler);
        let is_in_number = |letter: char| letter.is_ascii_digit() || letter == '/' || wording::is_filler(letter);
        // A name may begin or end with digits too, so each place at which the number could end is tried.
        let lead = text.len() - text.trim_start_matches(is_in_number).len();
        let tail = text.trim_end_matches(is_in_number).len();
        let ends = text[..lead].char_indices().filter(|(_, letter)| letter.is_ascii_digit()).map(|(at, _)| at + 1);
        let starts = text[tail..].char_indices().filter(|(_, letter)| letter.is_ascii_digit()).map(|(at, _)| tail + at);
        let leading = ends.take(MOST_DIGITS).map(|at| text.split_at(at));
        let trailing = starts.rev().take(MOST_DIGITS).map(|at| (&text[at..], &text[..at]));
        let mut splits: Vec<_> = leading.chain(trailing).collect();
        // Where a space parts the number from the name, that is what was meant.
        splits.sort_by_key(|(_, name)| !name.starts_with(wording::is_filler) && !name.ends_with(wording::is_filler));
        splits.into_iter().find_map(|(number, name)| {
            let number = wording::plain(number);
            let (number, order) = number.split_once('/').unwrap_or((&number, "1"));
            self.addresses.door(self.names.find(name)?, number.parse().ok()?, order.parse().ok()?)
        })
    }
}

/// The columns or rows nearest to `near` in which a door with one of the numbers in `text` can lie.
pub fn house_places(text: &str, near: i32) -> Vec<i32> {
    let text: String = text.nfkc().collect();
    let numbers = text.split(|letter: char| !letter.is_ascii_digit()).filter_map(|digits| digits.parse::<u16>().ok());
    let place = |number: u16| {
        let ahead = ((i32::from(number) - 1) / 2 - near).rem_euclid(NUMBERED_CELLS);
        near + if 2 * ahead > NUMBERED_CELLS { ahead - NUMBERED_CELLS } else { ahead }
    };
    numbers.take(3).map(place).collect()
}

/// More than any house number has.
const MOST_DIGITS: usize = 16;
