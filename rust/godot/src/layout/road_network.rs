//! Lanes, routes, signals, road names and addresses.

use super::CityLayout;
use crate::runtime::convert::{self, names, points, position, strings};
use crate::runtime::report::{self, OrReport};
use crate::runtime::setting::Setting;
use city_generator_core::roads::{Directory, RoadNetwork, Wording};
use city_generator_core::{Error, Layout, Result};
use godot::prelude::*;
use std::sync::{Arc, OnceLock};

/// The lanes, signals, road names and addresses of a layout. Get one from `CityLayout.get_road_network()`.
///
/// A point is a `Vector2` in cells of the layout, so (0.5, 0.5) is the middle of its first cell. A map node's
/// `point_to_world()` and `create_curve()` turn points into positions. Any thread may ask.
#[derive(GodotClass)]
#[class(tool, no_init, base = RefCounted)]
pub struct CityRoadNetwork {
    /// The words that roads are named after, such as "Oak". Assign a list of your own, of up to 10,000, to translate
    /// them. A list without a word logs an error and changes nothing.
    #[var(get, set)]
    name_words: PhantomVar<PackedStringArray>,
    /// The forms that names take, such as "%s Street" or "Rue %s", where `%s` stands for one of `name_words`. A pattern
    /// without `%s` logs an error and changes nothing.
    #[var(get, set)]
    name_patterns: PhantomVar<PackedStringArray>,
    /// Whether `get_address()` gives "12 Oak Street" or "Oak Street 12". `find_address()` reads both.
    #[var(get, set)]
    number_first: PhantomVar<bool>,

    layout: Arc<Layout>,
    network: RoadNetwork,
    naming: Setting<Arc<Naming>>,
}

/// A wording that has been checked, and the directory that it gives, made on first use.
#[derive(Default)]
struct Naming {
    wording: Wording,
    directory: OnceLock<Option<Directory>>,
}

#[godot_api(secondary)]
impl CityLayout {
    /// The lanes, signals, road names and addresses. Cars keep to the right, or with `left_hand` to the left. It is
    /// made on the first call, and later calls return the same object.
    #[func]
    fn get_road_network(&self, #[opt(default = false)] left_hand: bool) -> Gd<CityRoadNetwork> {
        let make = || {
            Gd::from_object(CityRoadNetwork {
                name_words: PhantomVar::default(),
                name_patterns: PhantomVar::default(),
                number_first: PhantomVar::default(),
                layout: Arc::clone(self.layout()),
                network: RoadNetwork::new(self.layout(), left_hand),
                naming: Setting::default(),
            })
        };
        // A layout that is still empty may yet be loaded.
        if self.is_empty() { make() } else { self.road_networks[usize::from(left_hand)].get_or_init(make).clone() }
    }
}

#[godot_api]
impl CityRoadNetwork {
    /// Each straight or diagonal road, from end to end: `name`, `class` (1 local, 2 main, 3 avenue), `width` (in
    /// cells) and `points` (along its middle). Roads that lie in one line share a name.
    #[func]
    fn get_roads(&self) -> Array<VarDictionary> {
        let entries = |directory: &Directory| {
            let roads = directory.roads().iter().map(|road| {
                let (name, points) = (GString::from(&road.name), points(&road.points));
                vdict! { "name" => &name, "class" => road.class as i64, "width" => road.width, "points" => &points }
            });
            Some(roads.collect())
        };
        self.look_up(entries).unwrap_or_default()
    }

    /// The address of the building that covers a cell, such as "12 Oak Street". Empty if no building does.
    #[func]
    fn get_address(&self, cell: Vector2i) -> GString {
        let building = self.layout.town.as_ref().and_then(|town| town.building_at(convert::point(cell)));
        GString::from(&self.look_up(|directory| directory.address(building?)).unwrap_or_default())
    }

    /// The door cell of the building with this address, or (-1, -1) if there is none. Letter case, spaces and commas
    /// do not count.
    #[func]
    fn find_address(&self, text: GString) -> Vector2i {
        let door = self.look_up(|directory| directory.find_address(&text.to_string()));
        door.map_or(Vector2i::new(-1, -1), convert::vector)
    }

    /// How many lanes there are. They are numbered from 0.
    #[func]
    fn get_lane_count(&self) -> i64 {
        self.network.lane_count() as i64
    }

    /// One lane: `points` (in driving order), `next` (the lanes that begin at its last point; none where it leaves a
    /// chunk), `junction` (a number that all lanes through one junction or round one dead end share, or -1 along a
    /// street) and `has_signal`. An index out of range logs an error and gives an empty dictionary.
    #[func]
    fn get_lane(&self, index: i64) -> VarDictionary {
        let Some(lane) = self.checked(index).and_then(|index| self.network.lane(index)) else {
            return VarDictionary::new();
        };
        vdict! {
            "points" => &points(&lane.points),
            "next" => &indices(lane.next),
            "junction" => lane.junction.map_or(-1, i64::from),
            "has_signal" => lane.has_signal,
        }
    }

    /// The lane that passes nearest to a point. -1 if there are no lanes, or the point is not finite.
    #[func]
    fn get_nearest_lane(&self, point: Vector2) -> i64 {
        self.network.nearest_lane(position(point)).map_or(-1, |lane| lane as i64)
    }

    /// The points of the shortest drive along the lanes, from the street nearest to `from` to the street nearest to
    /// `to`. Empty if no road leads there.
    #[func]
    fn find_route(&self, from: Vector2, to: Vector2) -> PackedVector2Array {
        points(&self.network.find_route(position(from), position(to)))
    }

    /// The lanes of the shortest drive from `lane` to the street nearest to the point `to`, both included. Use it for
    /// a car that must heed signals and other cars. Empty if no lanes lead there. A lane out of range logs an error.
    #[func]
    fn find_lanes(&self, lane: i64, to: Vector2) -> PackedInt32Array {
        indices(self.checked(lane).map_or_else(Vec::new, |lane| self.network.find_lanes(lane, position(to))))
    }

    /// Whether a car may drive into a lane at a time. Only the layout and `seconds` decide, so all players who share a
    /// clock agree. Always true for a lane without a signal. A lane out of range logs an error and gives false.
    #[func]
    fn is_green(&self, lane: i64, seconds: f64) -> bool {
        self.checked(lane).is_some_and(|lane| self.network.is_green(lane, seconds))
    }

    #[func]
    fn get_name_words(&self) -> PackedStringArray {
        names(&self.naming.get().wording.words)
    }

    #[func]
    fn set_name_words(&self, value: PackedStringArray) {
        self.reword(|wording| wording.words = strings(&value));
    }

    #[func]
    fn get_name_patterns(&self) -> PackedStringArray {
        names(&self.naming.get().wording.patterns)
    }

    #[func]
    fn set_name_patterns(&self, value: PackedStringArray) {
        self.reword(|wording| wording.patterns = strings(&value));
    }

    #[func]
    fn get_number_first(&self) -> bool {
        self.naming.get().wording.number_first
    }

    #[func]
    fn set_number_first(&self, value: bool) {
        self.reword(|wording| wording.number_first = value);
    }
}

impl CityRoadNetwork {
    const CLASS: &'static str = "CityRoadNetwork";

    fn checked(&self, lane: i64) -> Option<usize> {
        let count = self.network.lane_count();
        let refusal = || {
            Error::new(format!("lane is {lane}, but there are {count} lanes. Pass one from 0 to get_lane_count() - 1."))
        };
        let index: Result<usize> = usize::try_from(lane).ok().filter(|&index| index < count).ok_or_else(refusal);
        index.or_report(Self::CLASS)
    }

    fn look_up<T>(&self, question: impl FnOnce(&Directory) -> Option<T>) -> Option<T> {
        let naming = self.naming.get();
        let make = || Directory::new(&self.layout, &self.network, &naming.wording).or_report(Self::CLASS);
        question(naming.directory.get_or_init(make).as_ref()?)
    }

    fn reword(&self, change: impl FnOnce(&mut Wording)) {
        let mut wording = self.naming.get().wording.clone();
        change(&mut wording);
        match wording.check() {
            Ok(()) => _ = self.naming.set(Arc::new(Naming { wording, directory: OnceLock::new() })),
            Err(error) => report::error(Self::CLASS, error),
        }
    }
}

fn indices(lanes: Vec<usize>) -> PackedInt32Array {
    lanes.into_iter().map(|lane| lane as i32).collect()
}
