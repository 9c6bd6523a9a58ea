//! Lanes, routes, signals, road names and addresses.

use super::{CityLayout, own_cell, own_point};
use crate::runtime::convert::{self, names, points, strings};
use crate::runtime::report::OrReport;
use city_generator_core::error::check_range;
use city_generator_core::layout::Wording;
use city_generator_core::query::roads::{Road, RoadNetwork};
use city_generator_core::{Error, Layout, Result};
use godot::prelude::*;
use std::sync::Arc;

/// The lanes, traffic signals, road names and addresses of a layout. Get it from `CityLayout.get_road_network()`.
///
/// Places are given as points. A point is a `Vector2` that is measured in cells, so (0.5, 0.5) is the middle of the
/// top left cell. To turn points into positions in your scene, call `point_to_world()` or `create_curve()` on the map
/// node. You can use this class from any thread.
#[derive(GodotClass)]
#[class(tool, no_init, base = RefCounted)]
pub struct CityRoadNetwork {
    /// The words that roads are named after, such as "Oak". To translate the names, assign your own list of up to
    /// 10,000 words. They stay with the layout through edits. For a whole world, set the generator's `street_names`.
    /// If the list has no word, it logs an error and changes nothing.
    #[var(get, set)]
    name_words: PhantomVar<PackedStringArray>,
    /// The forms of the road names, such as "%s Street" or "Rue %s". One of the `name_words` replaces `%s`. If a
    /// pattern has no `%s`, it logs an error and changes nothing.
    #[var(get, set)]
    name_patterns: PhantomVar<PackedStringArray>,
    /// If true, `get_address()` returns "12 Oak Street". If false, it returns "Oak Street 12". `find_address()`
    /// understands both.
    #[var(get, set)]
    number_first: PhantomVar<bool>,

    layout: Arc<Layout>,
    left_hand: bool,
}

#[godot_api(secondary)]
impl CityLayout {
    /// Returns the lanes, traffic signals, road names and addresses of this layout. Cars keep to the right, or to the
    /// left if `left_hand` is true. The first call makes the network, and later calls return the same object.
    #[func]
    fn get_road_network(&self, #[opt(default = false)] left_hand: bool) -> Gd<CityRoadNetwork> {
        let make = || {
            // Now, so that a game can choose the thread and the moment.
            self.layout().road_network(left_hand);
            Gd::from_object(CityRoadNetwork {
                name_words: PhantomVar::default(),
                name_patterns: PhantomVar::default(),
                number_first: PhantomVar::default(),
                layout: self.layout.get().cloned().unwrap_or_else(|| super::empty_layout().into()),
                left_hand,
            })
        };
        // A layout that is still empty may yet be loaded.
        if self.is_empty() { make() } else { self.road_networks[usize::from(left_hand)].get_or_init(make).clone() }
    }
}

#[godot_api]
impl CityRoadNetwork {
    /// Returns a dictionary for each straight or diagonal road. It has the `name`, the `class` (1 for a local street,
    /// 2 for a main road, 3 for an avenue), the `width` in cells and the `points` along its middle. Roads that lie in
    /// one line have the same name.
    #[func]
    fn get_roads(&self) -> Array<VarDictionary> {
        let entry = |road: &Road| {
            let (name, points) = (GString::from(&road.name), points(&road.points));
            vdict! { "name" => &name, "class" => road.class as i64, "width" => road.width, "points" => &points }
        };
        self.layout.directory().roads().iter().map(entry).collect()
    }

    /// Returns the address of the building that covers a cell, such as "12 Oak Street". It is empty if there is no
    /// building.
    #[func]
    fn get_address(&self, cell: Vector2i) -> GString {
        let cell = own_cell(&self.layout, cell);
        let building = self.layout.town.as_ref().and_then(|town| town.building_at(cell));
        GString::from(&building.and_then(|index| self.layout.directory().address(index)).unwrap_or_default())
    }

    /// Returns the door cell of the building with this address, or (-1, -1) if there is none. Capital letters, spaces
    /// and commas make no difference.
    #[func]
    fn find_address(&self, text: GString) -> Vector2i {
        self.layout.directory().find_address(&text.to_string()).map_or(Vector2i::new(-1, -1), convert::vector)
    }

    /// Returns the number of lanes. The first lane has the index 0.
    #[func]
    fn get_lane_count(&self) -> i64 {
        self.network().lane_count() as i64
    }

    /// Returns one lane as a dictionary. `points` is the line that a car follows. `next` lists the lanes that begin
    /// where this one ends, and is empty where it leaves a chunk. `junction` is a number that all lanes of one
    /// junction or dead end share, or -1 for a lane along a street. `has_signal` is true if a traffic signal controls
    /// it.
    ///
    /// If the index is out of range, it logs an error and returns an empty dictionary.
    #[func]
    fn get_lane(&self, index: i64) -> VarDictionary {
        let Some(lane) = self.checked(index).and_then(|index| self.network().lane(index)) else {
            return VarDictionary::new();
        };
        vdict! {
            "points" => &points(&lane.points),
            "next" => &indices(lane.next),
            "junction" => lane.junction.map_or(-1, i64::from),
            "has_signal" => lane.has_signal,
        }
    }

    /// Returns the index of the lane that is nearest to a point. It returns -1 if there are no lanes. If the point is
    /// not finite, it also logs an error.
    #[func]
    fn get_nearest_lane(&self, point: Vector2) -> i64 {
        own_point(&self.layout, "point", point)
            .and_then(|point| self.network().nearest_lane(point))
            .map_or(-1, |lane| lane as i64)
    }

    /// Returns the points of the shortest drive along the lanes. It starts on the street nearest to `from`, and ends
    /// on the street nearest to `to`. It is empty if no road leads there.
    #[func]
    fn find_route(&self, from: Vector2, to: Vector2) -> PackedVector2Array {
        let route = || {
            Some(self.network().find_route(own_point(&self.layout, "from", from)?, own_point(&self.layout, "to", to)?))
        };
        points(&route().unwrap_or_default())
    }

    /// Returns the lanes of the shortest drive from `lane` to the street nearest to the point `to`, including the
    /// first and the last. Use it for a car that must wait for signals and other cars. It is empty if no lanes lead
    /// there. If `lane` is out of range, it logs an error.
    #[func]
    fn find_lanes(&self, lane: i64, to: Vector2) -> PackedInt32Array {
        let lanes = || Some(self.network().find_lanes(self.checked(lane)?, own_point(&self.layout, "to", to)?));
        indices(lanes().unwrap_or_default())
    }

    /// Returns true if a car may drive into the lane at the time `seconds`. The result depends only on the layout and
    /// the time, so all players of a network game get the same signals if they share a clock. A lane without a signal
    /// is always green. If `lane` is out of range or `seconds` is not finite, it logs an error and returns false.
    #[func]
    fn is_green(&self, lane: i64, seconds: f64) -> bool {
        let is_timed = || check_range("seconds", seconds, -1e15..=1e15).or_report(Self::CLASS).is_some();
        self.checked(lane).is_some_and(|lane| is_timed() && self.network().is_green(lane, seconds))
    }

    #[func]
    fn get_name_words(&self) -> PackedStringArray {
        names(self.layout.wording().words())
    }

    #[func]
    fn set_name_words(&self, value: PackedStringArray) {
        self.reword(&value, &self.get_name_patterns(), self.get_number_first());
    }

    #[func]
    fn get_name_patterns(&self) -> PackedStringArray {
        names(self.layout.wording().patterns())
    }

    #[func]
    fn set_name_patterns(&self, value: PackedStringArray) {
        self.reword(&self.get_name_words(), &value, self.get_number_first());
    }

    #[func]
    fn get_number_first(&self) -> bool {
        self.layout.wording().number_first()
    }

    #[func]
    fn set_number_first(&self, value: bool) {
        self.reword(&self.get_name_words(), &self.get_name_patterns(), value);
    }
}

impl CityRoadNetwork {
    const CLASS: &'static str = "CityRoadNetwork";

    fn checked(&self, lane: i64) -> Option<usize> {
        let count = self.network().lane_count();
        let refusal = || {
            Error::new(format!("lane is {lane}, but there are {count} lanes. Pass one from 0 to get_lane_count() - 1."))
        };
        let index: Result<usize> = usize::try_from(lane).ok().filter(|&index| index < count).ok_or_else(refusal);
        index.or_report(Self::CLASS)
    }

    fn network(&self) -> &RoadNetwork {
        self.layout.road_network(self.left_hand)
    }

    fn reword(&self, words: &PackedStringArray, patterns: &PackedStringArray, number_first: bool) {
        let wording = Wording::new(strings(words), strings(patterns), number_first).or_report(Self::CLASS);
        wording.into_iter().for_each(|wording| self.layout.set_wording(wording.into()));
    }
}

fn indices(lanes: Vec<usize>) -> PackedInt32Array {
    lanes.into_iter().map(|lane| lane as i32).collect()
}
