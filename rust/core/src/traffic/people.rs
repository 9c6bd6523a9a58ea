//! People walk along the pavements from door to door, and cross beside junctions.

use super::ground::{Party, Patch, cover};
use super::lanes::LEAST_FOR_CROSSINGS;
use super::line::Line;
use super::pavements::{beside_lane, pavement};
use super::{Pose, STEP, STEPS_PER_SECOND, Traffic};
use crate::grid::rng::{Key, Stream, Weights};
use crate::grid::{Point, Position, Rect};
use crate::layout::Layout;
use crate::query::roads::StreetKey;
use smallvec::SmallVec;

/// From the end of a lane to its crossing.
const CROSSING: f32 = 0.26;

/// So many steps somebody waits at the kerb before walking on.
const PATIENCE: u32 = 25 * STEPS_PER_SECOND as u32;

/// A place on a pavement.
#[derive(Clone, Copy)]
struct Footing {
    street: StreetKey,
    is_left: bool,
    along: f32,
}

enum Doing {
    Walking,
    /// With the ground that it takes, and where to go on if that never comes free.
    Waiting(Vec<Patch>, Footing),
    Crossing(Vec<Patch>),
    /// For so many steps.
    Indoors(u32),
}

pub struct Person {
    id: u32,
    kind: usize,
    stream: Stream,
    pace: f32,
    /// The first is being done. There is always one.
    plan: SmallVec<[(Line, Doing); 3]>,
    along: f32,
    walked: f32,
    /// The steps spent on the first of the plan without moving.
    stood: u32,
    /// Where the plan ends.
    footing: Footing,
    /// What is still to be walked before a door will do.
    errand: f32,
}

impl Person {
    pub fn cell(&self) -> Point {
        self.plan[0].0.origin + self.plan[0].0.at(self.along).cell()
    }

    pub fn pose(&self, lead: f32) -> Option<Pose> {
        let (line, doing) = self.plan.first().filter(|(_, doing)| !matches!(doing, Doing::Indoors(_)))?;
        let speed = if matches!(doing, Doing::Waiting(..)) { 0.0 } else { self.pace };
        let along = (self.along - speed * STEP * lead).max(0.0);
        let (point, direction) = (line.at(along), line.direction_at(along));
        Some(Pose {
            id: self.id,
            kind: self.kind,
            origin: line.origin,
            point,
            direction,
            speed,
            travelled: self.walked + along,
            is_braking: false,
        })
    }

    pub fn comes_to(&self, area: Rect) -> bool {
        self.plan.iter().any(|(line, _)| {
            (0..=line.length as i32 + 1).any(|it| area.contains(line.origin + line.at(it as f32).cell()))
        })
    }

    /// Goes on from where the plan ends.
    fn add(&mut self, origin: Point, points: impl IntoIterator<Item = Position>, doing: Doing) {
        let end = self.plan.last().map(|(line, _)| line.at(line.length) + (line.origin - origin).into());
        self.plan.push((Line::new(origin, end.into_iter().chain(points)), doing));
    }
}

impl Traffic {
    /// Adds somebody on a pavement near a world cell. False if there is none.
    pub(super) fn add_person(&mut self, cell: Point, key: Key) -> bool {
        let Some(layout) = self.lanes.layout_at(cell) else { return false };
        let (is_left, local) = (key.below(2) == 0, cell - layout.origin);
        let network = layout.road_network(is_left);
        let streets: Vec<_> =
            network.streets_at(local).into_iter().map(|it| it as u32).filter(|&it| network.is_at_kerb(it)).collect();
        let Some(&street) = streets.get(key.with(0).below(streets.len() as u32) as usize) else { return false };
        if !self.lanes.pavements(&layout).is_walkable(&layout, street, is_left) {
            return false;
        }
        let line = pavement(&layout, street, is_left);
        let along = (line.nearest(Position::middle_of(local)).0 + key.with(1).unit() - 0.5).clamp(0.0, line.length);
        let (id, key) = self.next_id();
        let mut stream = key.stream();
        let mut person = Person {
            id,
            kind: Weights::new(self.settings.people.iter().copied()).map_or(0, |odds| odds.pick(key)),
            pace: 0.11 + 0.05 * stream.unit(),
            errand: 30.0 * stream.unit(),
            stream,
            plan: SmallVec::new(),
            along: 0.0,
            walked: 0.0,
            stood: 0,
            footing: Footing { street: network.key_of(street), is_left, along },
        };
        let is_planned = self.plan_walk(&mut person).is_some();
        self.people.extend(is_planned.then_some(person));
        is_planned
    }

    pub(super) fn keep_people(&mut self, mut stays: impl FnMut(&Person) -> bool) {
        for person in self.people.extract_if(.., |person| !stays(person)) {
            if let Doing::Crossing(patches) = &person.plan[0].1 {
                patches.iter().for_each(|patch| self.ground.release(patch.cell, person.id));
            }
        }
    }

    pub(super) fn walk(&mut self) {
        let mut people = std::mem::take(&mut self.people);
        people.retain_mut(|person| self.step_person(person).is_some());
        self.people = people;
    }

    /// `None` once an edit has taken the pavement away.
    fn step_person(&mut self, person: &mut Person) -> Option<()> {
        let (line, doing) = &mut person.plan[0];
        person.stood += 1;
        match doing {
            Doing::Indoors(steps) if person.stood < *steps => return Some(()),
            Doing::Waiting(patches, _) if self.ground.is_free(patches, person.id, Party::People, true) => {
                self.ground.hold(patches, person.id, Party::People);
                *doing = Doing::Crossing(std::mem::take(patches));
                return Some(());
            }
            Doing::Waiting(..) if person.stood < PATIENCE => return Some(()),
            Doing::Waiting(_, footing) => {
                (*line, person.footing) = (Line::new(line.origin, [line.at(0.0)]), *footing);
                person.plan.truncate(1);
            }
            _ => person.along += person.pace * STEP,
        }
        let (line, doing) = &person.plan[0];
        if person.along < line.length {
            return Some(());
        }
        if let Doing::Crossing(patches) = doing {
            patches.iter().for_each(|patch| self.ground.release(patch.cell, person.id));
        }
        (person.walked, person.along, person.stood) = ((person.walked + line.length) % 4096.0, 0.0, 0);
        if person.plan.len() == 1 {
            self.plan_walk(person)?;
        }
        person.plan.remove(0);
        Some(())
    }

    /// Plans the way to the next door, crossing or corner.
    fn plan_walk(&mut self, person: &mut Person) -> Option<()> {
        let Footing { street: key, is_left, along } = person.footing;
        let layout = self.lanes.layout_at(key.cell)?;
        let (network, origin) = (layout.road_network(is_left), layout.origin);
        let street = network.find_street(key)?;
        let (line, back) = (pavement(&layout, street, is_left), network.oncoming(street));
        let lane_length =
            |street| Line::new(origin, layout.road_network(self.lanes.left_hand).street_points(street)).length;
        let is_long = lane_length(street).min(lane_length(back)) >= LEAST_FOR_CROSSINGS;
        let is_straight = |from: f32, to: f32| line.direction_at(from).dot(line.direction_at(to)) > 0.999;
        let can_cross = is_long && self.lanes.pavements(&layout).is_walkable(&layout, back, is_left);
        let [at_start, at_end] = network.ends_at_junctions(street).map(|is_junction| is_junction && can_cross);
        let last = line.length - CROSSING;

        if at_start && along == 0.0 && is_straight(0.0, 0.5) && person.stream.chance(0.4) {
            let other = pavement(&layout, back, is_left);
            person.add(origin, line.part(along, CROSSING), Doing::Walking);
            let footing = Footing { street: network.key_of(back), is_left, along: other.length - CROSSING };
            cross(person, &line, CROSSING, &other, footing);
        } else if let Some((reached, door)) =
            (person.errand <= 0.0).then(|| next_door(&layout, &line, along, is_left)).flatten()
        {
            person.add(origin, line.part(along, reached).chain([door]), Doing::Walking);
            let stay = person.stream.between(2, 20) as u32 * STEPS_PER_SECOND as u32;
            person.add(origin, [], Doing::Indoors(stay));
            (person.footing.along, person.errand) = (reached, 4.0 + 26.0 * person.stream.unit());
        } else if at_end && along < last - 0.01 && is_straight(last - 0.25, line.length) && person.stream.chance(0.35) {
            let other = pavement(&layout, street, !is_left);
            person.add(origin, line.part(along, last), Doing::Walking);
            cross(
                person,
                &line,
                last,
                &other,
                Footing { street: key, is_left: !is_left, along: other.length - CROSSING },
            );
        } else {
            let exit = network.exit_along_kerb(street).filter(|exit| !exit.is_u_turn);
            let onward = exit.as_ref().map(|exit| network.key_of(exit.street)).or_else(|| network.beyond_seam(street));
            let corner = exit.map(|exit| beside_lane(Line::new(origin, exit.points), is_left));
            let is_clear = corner.iter().all(|corner| self.lanes.pavements(&layout).keeps_off_lanes(&layout, corner));
            let onward = onward.filter(|&key| is_clear && self.lanes.has_pavement(key, is_left));
            let corner = corner.filter(|_| onward.is_some());
            person.add(
                origin,
                line.part(along, line.length).chain(corner.iter().flat_map(Line::corners)),
                Doing::Walking,
            );
            person.errand -= line.length - along + 0.1;
            // Where the pavement ends, they turn round on it.
            let turned = Footing { street: network.key_of(back), is_left: !is_left, along: 0.01 };
            person.footing = onward.map_or(turned, |street| Footing { street, is_left, along: 0.0 });
        }
        Some(())
    }
}

/// Adds a crossing from `along` one pavement to a footing on the `other`.
fn cross(person: &mut Person, line: &Line, along: f32, other: &Line, footing: Footing) {
    let (from, to, mut patches) = (line.at(along), other.at(footing.along), Vec::new());
    cover(&mut patches, line.origin, from.towards(to, 0.5), (to - from).normalized(), [from.distance(to), 0.1], 0.0);
    person.add(line.origin, [to], Doing::Waiting(patches, Footing { along, ..person.footing }));
    person.footing = footing;
}

/// How far along a pavement the next door after `from` is, and its threshold.
fn next_door(layout: &Layout, line: &Line, from: f32, is_left: bool) -> Option<(f32, Position)> {
    let places = (1..).map(|step| from + 0.5 * step as f32).take_while(|&along| along < line.length);
    places.into_iter().find_map(|along| {
        let (point, outward) = (line.at(along), line.direction_at(along).right() * if is_left { -0.5 } else { 0.5 });
        let (street, beside) = (point.cell(), (point + outward).cell());
        layout
            .building_on(beside)
            .filter(|it| it.door == beside && it.facing.is_some_and(|side| beside.step(side) == street))?;
        let threshold = Position::middle_of(street).towards(Position::middle_of(beside), 0.6);
        Some((line.nearest(threshold).0, threshold)).filter(|&(reached, _)| reached > from)
    })
}
