//! Who comes and who goes. Round a target, that happens only at the edge of the traffic, where nobody sees it.

use super::Traffic;
use super::lanes::bustle;
use crate::grid::{Point, Position, Rect, cells};
use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// Traffic is counted in squares of so many cells each way.
const SQUARE: i32 = 8;

/// Cars and people for each cell of road at density 1: in a quiet town, in its centre, and in the country.
const QUIET: [f32; 2] = [0.43, 0.4];
const BUSY: [f32; 2] = [0.6, 1.2];
const RURAL: [f32; 2] = [0.12, 0.0];

/// There are never more cars than this, nor more people.
const MOST: f32 = 100_000.0;

type Coords = (i32, i32);

#[derive(Default)]
pub struct Census {
    /// For each square that has traffic, the cars and people that it holds at density 1.
    squares: BTreeMap<Coords, [f32; 2]>,
    /// What the last count was made for. `None` after an edit.
    taken_for: Option<([f32; 2], Vec<Point>)>,
    densities: [f32; 2],
    /// Of cars, and of people.
    shortages: [Shortage; 2],
}

/// What the last count has found missing, and is still to be added.
#[derive(Default)]
struct Shortage {
    /// Each with what it lacks.
    squares: VecDeque<(Coords, f32)>,
    /// What one square has no room for is carried over to the next.
    owed: f32,
    missing: i64,
}

fn coords_of(cell: Point) -> Coords {
    (cell.y.div_euclid(SQUARE), cell.x.div_euclid(SQUARE))
}

fn cells_of((row, column): Coords) -> Rect {
    Rect::new(column * SQUARE, row * SQUARE, SQUARE, SQUARE)
}

fn squares_under(area: Rect) -> impl Iterator<Item = Coords> {
    let (first, last) = (coords_of(area.position()), coords_of(Point::new(area.right() - 1, area.bottom() - 1)));
    (first.0..=last.0).flat_map(move |row| (first.1..=last.1).map(move |column| (row, column)))
}

impl Census {
    /// Whether it cannot wait for the next regular count.
    pub fn is_stale(&self, densities: [f32; 2], targets: &[Point]) -> bool {
        self.taken_for.as_ref().is_none_or(|(known, places)| {
            let has_jumped = places.iter().zip(targets).any(|(one, other)| one.squared_distance(*other) > 256);
            *known != densities || places.len() != targets.len() || has_jumped
        })
    }

    pub fn forget(&mut self, area: Rect) {
        self.squares.retain(|&coords, _| !cells::overlap(cells_of(coords), area));
        self.taken_for = None;
    }
}

impl Traffic {
    /// How far the nearest target is. 0 where traffic needs none.
    fn remoteness(&self, cell: Point) -> f32 {
        let nearest = self.targets.iter().map(|target| (target.squared_distance(cell) as f32).sqrt()).reduce(f32::min);
        nearest.unwrap_or(if self.lanes.world.as_endless().is_some() { f32::MAX } else { 0.0 })
    }

    pub(super) fn populate(&mut self) {
        let is_fixed = self.targets.is_empty() && self.lanes.world.as_endless().is_none();
        if is_fixed && !self.census.is_stale(self.densities, &[]) {
            return;
        }
        self.make_up_shortages(1);
        self.census.taken_for = Some((self.densities, self.targets.clone()));
        let (radius, middle) =
            (self.radius as f32, |coords| cells_of(coords).position() + Point::new(SQUARE / 2, SQUARE / 2));
        let mut wanted: BTreeSet<_> =
            self.targets.iter().flat_map(|&it| squares_under(cells::single(it).grow(self.radius))).collect();
        if let Some(layout) = is_fixed.then(|| self.lanes.world.chunk(Point::ZERO).ok()).flatten() {
            wanted.extend(squares_under(cells::moved(layout.size().rect(), layout.origin)));
        }
        wanted.retain(|&coords| self.remoteness(middle(coords)) <= radius);
        self.census.squares.retain(|coords, _| wanted.contains(coords));
        let is_new_density = std::mem::replace(&mut self.census.densities, self.densities) != self.densities;
        let mut open = Vec::new();
        for coords in wanted {
            let is_new = !self.census.squares.contains_key(&coords);
            if is_new {
                let holds = self.capacity_of(cells_of(coords));
                self.census.squares.insert(coords, holds);
            }
            open.extend(
                (is_new || is_new_density || self.remoteness(middle(coords)) > radius - SQUARE as f32)
                    .then_some(coords),
            );
        }
        let is_far = |traffic: &Self, cell: Point| traffic.remoteness(cell) > radius + SQUARE as f32;
        let far: Vec<_> =
            self.cars.iter().filter(|(_, car)| car.trip.is_none() && is_far(self, car.cell())).map(|it| it.0).collect();
        far.into_iter().for_each(|index| self.remove_car_at(index));
        let mut stays = self.people.iter().map(|person| !is_far(self, person.cell())).collect::<Vec<_>>().into_iter();
        self.keep_people(|_| stays.next() == Some(true));
        (0..2).for_each(|group| self.balance(group, &open, is_new_density));
        self.drop_unused_chunks();
    }

    fn capacity_of(&mut self, square: Rect) -> [f32; 2] {
        let mut sums = [0.0; 2];
        for cell in square.cells() {
            let Some(layout) = self.lanes.layout_at(cell).filter(|it| it.open_roads().get(cell - it.origin)) else {
                continue;
            };
            let (is_rural, bustle) = (layout.is_rural(cell - layout.origin), bustle(&layout, cell - layout.origin));
            (0..2).for_each(|it| {
                sums[it] += if is_rural { RURAL[it] } else { QUIET[it] + (BUSY[it] - QUIET[it]) * bustle }
            });
        }
        sums
    }

    /// Brings the number of cars (group 0) or people (1) towards what is wanted, within the `open` squares.
    fn balance(&mut self, group: usize, open: &[Coords], is_exact: bool) {
        let capacity: f32 = self.census.squares.values().map(|holds| holds[group]).sum();
        let density = self.densities[group].min(MOST / capacity.max(1.0));
        let places: Vec<(usize, Coords)> = match group {
            0 => self
                .cars
                .iter()
                .filter(|(_, car)| car.trip.is_none())
                .map(|(index, car)| (index, coords_of(car.cell())))
                .collect(),
            _ => self.people.iter().map(|person| coords_of(person.cell())).enumerate().collect(),
        };
        let mut counts: BTreeMap<Coords, f32> = BTreeMap::new();
        places.iter().for_each(|(_, coords)| *counts.entry(*coords).or_default() += 1.0);
        let present = places.iter().filter(|(_, coords)| is_exact || self.census.squares.contains_key(coords)).count();
        let missing = (capacity * density).ceil() as i64 - present as i64;
        if missing < 0 && (is_exact || -missing > 4 + present as i64 / 8) {
            let mut leaving: Vec<_> =
                places.iter().filter(|it| is_exact || open.binary_search(&it.1).is_ok()).map(|it| it.0).collect();
            self.key().with(self.steps as i64).stream().shuffle(&mut leaving);
            let leaving: BTreeSet<_> = leaving.into_iter().take(-missing as usize).collect();
            let mut indices = 0..;
            match group {
                0 => leaving.into_iter().for_each(|index| self.remove_car_at(index)),
                _ => self.keep_people(|_| indices.next().is_some_and(|index| !leaving.contains(&index))),
            }
        }
        let lack =
            |coords| (self.census.squares[coords][group] * density - counts.get(coords).unwrap_or(&0.0)).max(0.0);
        let squares = open.iter().map(|coords| (*coords, lack(coords))).collect();
        self.census.shortages[group] = Shortage { squares, owed: 0.999, missing };
    }

    /// Adds one of so many parts of what is missing. Spread over the steps between two counts, it slows no frame.
    pub(super) fn make_up_shortages(&mut self, parts: usize) {
        for group in 0..2 {
            let Shortage { mut squares, mut owed, mut missing } = std::mem::take(&mut self.census.shortages[group]);
            for (coords, lack) in squares.drain(..squares.len().div_ceil(parts)) {
                owed += lack;
                let added = self.fill(group, cells_of(coords), (owed as i64).min(missing));
                (owed, missing) = ((owed - added as f32).min(12.0), missing - added);
            }
            self.census.shortages[group] = Shortage { squares, owed, missing };
        }
    }

    /// Returns how many it has found room for.
    fn fill(&mut self, group: usize, square: Rect, count: i64) -> i64 {
        if count <= 0 {
            return 0;
        }
        let key = self.key().with(self.steps as i64).with(self.last_id.into());
        let is_road =
            |&cell: &Point| self.lanes.layout_at(cell).is_some_and(|it| it.open_roads().get(cell - it.origin));
        let (mut roads, mut added): (Vec<_>, _) = (square.cells().filter(is_road).collect(), 0);
        key.stream().shuffle(&mut roads);
        for (turn, &cell) in (0..).zip(roads.iter().cycle().take(3 * roads.len())) {
            let key = key.with(turn);
            added += i64::from(
                added < count
                    && if group == 0 { self.add_car_at(cell, key.below(4)) } else { self.add_walker_at(cell, key) },
            );
        }
        added
    }

    fn add_car_at(&mut self, cell: Point, first: u32) -> bool {
        let lanes = self.lanes.at(cell);
        lanes.iter().cycle().skip(first as usize).take(lanes.len()).any(|&id| {
            let line = &self.lanes[id].stretch.line;
            self.seat(id, line.nearest(Position::middle_of(cell - line.origin)).0).is_some()
        })
    }

    fn add_walker_at(&mut self, cell: Point, key: crate::grid::rng::Key) -> bool {
        self.lanes.layout_at(cell).is_some_and(|layout| !layout.is_rural(cell - layout.origin))
            && self.add_person(cell, key)
    }
}
