//! Street furniture. Each kind has its own place within a cell, so none can block another, and what
//! stands on a sidewalk keeps to a cell's ends or away from doors. Every choice is made from world
//! coordinates and a cell's eight neighbours, so chunks agree.

use super::TownSettings;
use super::surroundings::{FRAME, Surroundings, framed};
use crate::grid::rng::{Key, Stage};
use crate::grid::{Around, BitGrid, Point, Side, set_bits};
use crate::layout::town::{Prop, PropKind, Town};

/// From a cell's edge to the middle of its sidewalk, in 256ths of a cell.
const KERB: u8 = 23;
/// From a cell's end to a street light.
const LIGHT_INSET: u8 = 40;
const MIDDLE: u8 = 128;

impl PropKind {
    /// The offset and facing of one that belongs to this side of its cell.
    fn pose(self, side: Side) -> ([u8; 2], Side) {
        let on_kerb = |along: u8| {
            let (back, far) = (along.wrapping_neg(), KERB.wrapping_neg());
            [[along, KERB], [far, along], [back, far], [KERB, back]][side as usize]
        };
        match self {
            Self::Sidewalk => (on_kerb(MIDDLE), side),
            // On the right of the traffic that comes in from this side.
            Self::TrafficLight => (on_kerb(KERB), side.clockwise()),
            Self::StreetLight => (on_kerb(LIGHT_INSET), side.opposite()),
            Self::Bench => (on_kerb(MIDDLE), side.opposite()),
            Self::Crosswalk | Self::Tree | Self::Manhole => ([MIDDLE; 2], side),
        }
    }
}

/// Finds the framed cells for each kind.
struct Furnisher<'a> {
    settings: &'a TownSettings,
    around: &'a Surroundings<'a>,
    /// The street cells of this map, without those of the frame.
    streets: BitGrid,
    key: Key,
}

/// Returns the props kind by kind.
pub(super) fn place(settings: &TownSettings, around: &Surroundings, town: &Town, unbuilt: &BitGrid) -> Vec<Prop> {
    let streets = around.streets.and(&framed(&around.layers.roads));
    let furnisher = Furnisher { settings, around, streets, key: Key::new(around.layers.seed, Stage::Props) };
    let kerbs = Side::ALL.map(|side| furnisher.streets_where(side, |roads| !roads.north));
    let crosswalks = Side::ALL.map(|side| furnisher.crosswalks(side));
    let traffic_lights = Side::ALL.map(|side| furnisher.traffic_lights(side));
    let (crossed, signalled) = (union(&crosswalks), union(&traffic_lights));
    let sidewalks = Side::ALL.map(|side| furnisher.sidewalks(side, &kerbs[side as usize]));
    let street_lights = furnisher.street_lights(&kerbs, &signalled);
    let benches = furnisher.benches(town, &crossed.or(&signalled));
    let (trees, manholes) = ([furnisher.trees(town, unbuilt)], [furnisher.manholes(&crossed)]);

    let places: [&[BitGrid]; 7] =
        [&sidewalks, &crosswalks, &traffic_lights, &street_lights, &benches, &trees, &manholes];
    let mut props = Vec::with_capacity(places.iter().copied().flatten().map(BitGrid::count).sum());
    for (kind, by_side) in PropKind::ALL.into_iter().zip(places) {
        let first = props.len();
        for (side, cells) in Side::ALL.into_iter().zip(by_side) {
            let (offset, facing) = kind.pose(side);
            for y in 0..cells.size().height {
                for (&(mut word), left) in cells.row(y).iter().zip((0..).step_by(64)) {
                    // A known length spares the check for room at each of a million props.
                    props.extend((0..word.count_ones()).map(|_| {
                        let cell = Point::new(left + word.trailing_zeros() as i32, y) - FRAME;
                        word &= word - 1;
                        Prop { cell, kind: kind as u8, offset, facing }
                    }));
                }
            }
        }
        if kind == PropKind::Tree {
            for tree in &mut props[first..] {
                let [x, y, turn, ..] = furnisher.key_at(kind, tree.cell + FRAME).bits().to_le_bytes();
                (tree.offset, tree.facing) = ([x, y].map(|at| 80 + at % 97), Side::ALL[usize::from(turn % 4)]);
            }
        }
    }
    props
}

impl Furnisher<'_> {
    fn density(&self, kind: PropKind) -> f32 {
        self.settings.prop_densities[kind as usize]
    }

    #[inline]
    fn world(&self, cell: Point) -> Point {
        cell - FRAME + self.around.layers.origin
    }

    #[inline]
    fn key_at(&self, kind: PropKind, cell: Point) -> Key {
        self.key.with(kind as i64).at(self.world(cell))
    }

    /// The streets whose neighbouring roads fit a pattern, which is written as if `side` were north.
    #[inline]
    fn streets_where(&self, side: Side, pattern: impl Fn(Around) -> u64) -> BitGrid {
        matching(&self.around.roads, side, pattern).and(&self.streets)
    }

    /// Whole streets have sidewalks or lack them.
    fn sidewalks(&self, side: Side, kerbs: &BitGrid) -> BitGrid {
        let density = self.density(PropKind::Sidewalk);
        if density == 1.0 {
            return kerbs.clone();
        }
        let key = self.key.with(PropKind::Sidewalk as i64).with(side as i64 % 2);
        let line = |cell: Point| [cell.y, cell.x][side as usize % 2];
        thinned(kerbs, |cell| key.with(line(self.world(cell)).into()).unit() < density)
    }

    /// The lower half of a density equips the junctions of main streets, and the upper half the rest.
    /// One draw serves both kinds, so lights come with crosswalks unless they outnumber them.
    fn is_equipped(&self, kind: PropKind, junction: Point) -> bool {
        let rank = f32::from(u8::from(!self.around.main_streets.get(junction)));
        rank + self.key_at(PropKind::Crosswalk, junction).unit() < 2.0 * self.density(kind)
    }

    /// Across the mouth of a narrow street that meets another on this side.
    fn crosswalks(&self, side: Side) -> BitGrid {
        let mouths = self.streets_where(side, |it| it.north & it.north_east & it.north_west & !it.east & !it.west);
        thinned(&mouths, |cell| self.is_equipped(PropKind::Crosswalk, cell.step(side)))
    }

    /// At junctions that have a narrow arm on this side.
    fn traffic_lights(&self, side: Side) -> BitGrid {
        let junctions = self.streets_where(side, |it| {
            let two_more_arms = it.east & it.west | it.south & (it.east | it.west);
            it.north & !it.north_east & !it.north_west & two_more_arms
        });
        thinned(&junctions, |cell| self.is_equipped(PropKind::TrafficLight, cell))
    }

    /// Where the world's diagonals cross a street, which spaces them evenly in both directions, and on
    /// alternate sides.
    fn street_lights(&self, kerbs: &[BitGrid; 4], signalled: &BitGrid) -> [BitGrid; 4] {
        let (size, density) = (signalled.size(), self.density(PropKind::StreetLight));
        let diagonals = [0, 1].map(|alternate| {
            let mut cells = BitGrid::new(size);
            let spacing = i64::from((1.0 / density + 0.5) as i32);
            for y in (0..size.height).filter(|_| density > 0.0) {
                let world = self.world(Point::new(0, y));
                let first = (alternate * spacing - i64::from(world.x) - i64::from(world.y)).rem_euclid(2 * spacing);
                let (row, mut x) = (cells.row_mut(y), first);
                while x < size.width.into() {
                    row[x as usize / 64] |= 1 << (x % 64);
                    x += 2 * spacing;
                }
            }
            cells.without(signalled)
        });
        Side::ALL.map(|side| kerbs[side as usize].and(&diagonals[side as usize / 2]))
    }

    /// Beside parks, and more thinly along main streets.
    fn benches(&self, town: &Town, taken: &BitGrid) -> [BitGrid; 4] {
        let mut clear = self.streets.without(taken);
        for building in &town.buildings {
            clear.set(building.facing.map_or(building.door, |side| building.door.step(side)) + FRAME, false);
        }
        // A door of the next chunk may open onto any street cell that touches its blocks.
        if self.around.is_endless() {
            let beyond = self.around.land.or(&self.around.roads).inverted();
            clear = clear.without(&beyond.grown_by_sides());
        }
        let (parks, density) = (framed(&town.parks), self.density(PropKind::Bench));
        Side::ALL.map(|side| {
            let by_park = matching(&parks, side, |it| it.north);
            let on_main = matching(&self.around.land, side, |it| it.north).and(&self.around.main_streets);
            thinned(&by_park.or(&on_main).and(&clear), |cell| {
                let chance = if by_park.get(cell) { density } else { density / 3.0 };
                self.key_at(PropKind::Bench, cell).with(side as i64).unit() < chance
            })
        })
    }

    fn trees(&self, town: &Town, unbuilt: &BitGrid) -> BitGrid {
        let density = self.density(PropKind::Tree);
        let chances: Vec<_> = self.settings.districts.iter().map(|district| district.greenery * density).collect();
        thinned(&framed(unbuilt), |cell| {
            let district = town.districts[unbuilt.size().index(cell - FRAME)];
            self.key_at(PropKind::Tree, cell).unit() < chances[usize::from(district)]
        })
    }

    /// In the middle of straight streets. A finite city that asks for any has one, for its sewer to meet.
    fn manholes(&self, crossed: &BitGrid) -> BitGrid {
        let straight = |it: Around| it.north & it.south & !(it.east & !it.north_east | it.west & !it.north_west);
        let places = self.streets_where(Side::North, straight).or(&self.streets_where(Side::East, straight));
        let (places, density) = (places.without(crossed), self.density(PropKind::Manhole));
        let mut manholes = thinned(&places, |cell| self.key_at(PropKind::Manhole, cell).unit() < density);
        if density > 0.0 && !self.around.is_endless() && !manholes.any() {
            let luckiest = places.cells().min_by_key(|&cell| self.key_at(PropKind::Manhole, cell).bits());
            luckiest.into_iter().for_each(|cell| manholes.set(cell, true));
        }
        manholes
    }
}

/// The cells whose neighbours fit a pattern, which is written as if `side` were north.
#[inline]
fn matching(cells: &BitGrid, side: Side, pattern: impl Fn(Around) -> u64) -> BitGrid {
    let turn = |it: Around| Around {
        centre: it.centre,
        north: it.east,
        east: it.south,
        south: it.west,
        west: it.north,
        north_east: it.south_east,
        south_east: it.south_west,
        south_west: it.north_west,
        north_west: it.north_east,
    };
    match side {
        Side::North => cells.map_around(pattern),
        Side::East => cells.map_around(|it| pattern(turn(it))),
        Side::South => cells.map_around(|it| pattern(turn(turn(it)))),
        Side::West => cells.map_around(|it| pattern(turn(turn(turn(it))))),
    }
}

/// The set cells that `keep` accepts.
#[inline]
fn thinned(cells: &BitGrid, keep: impl Fn(Point) -> bool) -> BitGrid {
    let mut kept = cells.clone();
    for y in 0..cells.size().height {
        for (word, left) in kept.row_mut(y).iter_mut().zip((0..).step_by(64)) {
            *word = set_bits(*word).fold(0, |word, bit| word | u64::from(keep(Point::new(left + bit, y))) << bit);
        }
    }
    kept
}

fn union([north, east, south, west]: &[BitGrid; 4]) -> BitGrid {
    north.or(east).or(&south.or(west))
}
