//! What each room is for, and its floor and ceiling.

use super::fabric::{Fabric, Finish, Paint, plain};
use super::frame::around;
use super::stairs::Stairwell;
use super::storey::{Border, PARTITION, SLAB, Storey};
use crate::theme::Bounds;
use city_generator_core::grid::rng::{Key, Stage};
use city_generator_core::names::same_name;
use city_generator_core::{Layout, Point, Side};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    Home,
    Shop,
    Office,
    Works,
}

const PURPOSES: [(&str, Purpose); 6] = [
    ("shop", Purpose::Shop),
    ("office", Purpose::Office),
    ("tower", Purpose::Office),
    ("town_hall", Purpose::Office),
    ("factory", Purpose::Works),
    ("warehouse", Purpose::Works),
];

impl Purpose {
    fn floors(self) -> [Paint; 3] {
        match self {
            Self::Home => [0xb98a58, 0x936844, 0xcfa878].map(|color| Paint(Finish::Planks, color)),
            Self::Shop => [0xd9d2c2, 0xc08a6c, 0xb4c2bc].map(|color| Paint(Finish::Tiles, color)),
            Self::Office => [0x76849a, 0xb9b5ac, 0x7f948c].map(|color| Paint(Finish::Tiles, color)),
            Self::Works => [0x94938e, 0x86918c, 0x9a9284].map(|color| Paint(Finish::Concrete, color)),
        }
    }

    fn walls(self) -> [Paint; 4] {
        match self {
            Self::Home | Self::Shop => [0xeedfc0, 0xbdd0b8, 0xb9cbdc, 0xe6bfa8].map(plain),
            Self::Office => [0xe6e4de, 0xcdd8e0, 0xe2d8c4, 0xc6d6ce].map(plain),
            Self::Works => [0xb0765e, 0xc9c5ba, 0xa88468, 0xaab4b4].map(|color| Paint(Finish::Bricks, color)),
        }
    }
}

pub(super) struct Room {
    pub purpose: Purpose,
    pub key: Key,
    pub floor: Paint,
    pub wall: Paint,
}

impl Room {
    pub fn around(storey: &Storey, layout: &Layout, mut cell: Point) -> Self {
        for side in [Side::North, Side::West] {
            while storey.border(cell, side) == Border::Open {
                cell = cell.step(side);
            }
        }
        let name = layout.town.as_ref().and_then(|town| town.type_names.get(usize::from(storey.shell.building.kind)));
        let purpose = match PURPOSES.iter().find(|(known, _)| name.is_some_and(|name| same_name(name, known))) {
            Some(&(_, Purpose::Shop)) if storey.floor > 0 => Purpose::Home,
            found => found.map_or(Purpose::Home, |&(_, purpose)| purpose),
        };
        let key = Key::new(layout.seed, Stage::Art).with(9).at(cell + layout.origin).with(storey.floor.into());
        let floor = purpose.floors()[key.with(0).below(3) as usize];
        Self { purpose, key, floor, wall: purpose.walls()[key.with(1).below(4) as usize] }
    }

    /// With the lamp, which the shader expects in the middle of every cell.
    pub fn add_floor_and_ceiling(&self, fabric: &mut Fabric, storey: &Storey, cell: Point, stairs: Option<&Stairwell>) {
        let (frame, height) = (storey.frame(cell, Side::North), storey.height());
        let [north, east, south, west] = Side::ALL.map(|side| (storey.reach(cell, side) + PARTITION).min(0.5));
        let ceiling = if self.purpose == Purpose::Office { Finish::Tiles } else { Finish::Plain };
        for (up, paint, floor) in [
            ([-SLAB, 0.0], self.floor, storey.floor),
            ([height, height + SLAB], Paint(ceiling, 0xf0ece2), storey.floor + 1),
        ] {
            let hole: Option<Bounds> = stairs.and_then(|stairs| stairs.hole_in(floor));
            let slab = frame.block([-west, east], up, [-south, north]);
            slab.without(hole.as_slice()).into_iter().for_each(|part| fabric.build(part, paint));
        }
        let length = if self.purpose == Purpose::Home { 0.028 } else { 0.08 };
        fabric.draw(frame.block(around(0.032), [height - 0.003, height], around(length + 0.004)), plain(0x8a8478));
        let lamp = frame.block(around(0.028), [height - 0.009, height - 0.003], around(length));
        fabric.draw(lamp, Paint(Finish::Lamp, 0xfff6dc));
    }
}
