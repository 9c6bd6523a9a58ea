//! Places buildings, props and barricades.

use super::contents::Contents;
use super::placement::{Placement, Role, Sink};
use super::posts::{Post, posts_in};
use super::road_art::RoadArt;
use crate::geometry::Space;
use crate::theme::{Choice, Color, Fit, Lookup, SIDES, Slot, Style, StyleVariants, Turn, mask_around};
use city_generator_core::grid::cells::single;
use city_generator_core::grid::rng::{Key, Stage};
use city_generator_core::layout::terrain::Nature;
use city_generator_core::layout::town::{Building, Prop, PropKind, Town};
use city_generator_core::{Layout, Point, Rect, Side};
use glam::Vec2;
use std::collections::HashMap;

pub const MANHOLE: &str = "manhole";

const FOUNTAIN: &str = "fountain";

const CELL_MIDDLE: [u8; 2] = [128; 2];

/// A building belongs to the patch that holds its door, and is drawn whole.
pub fn place_buildings(patch: Contents, lookup: &Lookup, sink: &mut impl Sink) {
    let layout = patch.layout;
    let Some(town) = &layout.town else { return };
    let mut styles = HashMap::new();
    for building in patch.buildings().filter(|building| patch.rect.contains(building.door)) {
        let variants = styles
            .entry((building.kind, building.rect.width, building.rect.height))
            .or_insert_with(|| styles_of(lookup, town, building));
        place_in_style(layout, building, variants, lookup, sink);
    }
}

pub fn place_building(layout: &Layout, building: &Building, lookup: &Lookup, sink: &mut impl Sink) {
    if let Some(town) = &layout.town {
        place_in_style(layout, building, &styles_of(lookup, town, building), lookup, sink);
    }
}

fn place_in_style(
    layout: &Layout,
    building: &Building,
    variants: &StyleVariants,
    lookup: &Lookup,
    sink: &mut impl Sink,
) {
    let look = look_key(layout, building);
    let Some(style) = variants.pick(look) else { return };
    sink.begin_building(building, style, drawn_floors(style, building));
    match style.scene {
        Some(scene) => {
            let turn = Turn::QUARTERS[building.facing.map_or(0, |side| side.opposite() as usize)];
            sink.place_building(scene, building, turn);
        }
        None => stack(lookup, style, building, look, cell_key(layout, building.door), sink),
    }
}

/// How tall a building is drawn, in pixels or metres; 0 if it has no art.
pub fn building_height(layout: &Layout, lookup: &Lookup, index: usize) -> f32 {
    let height = || {
        let building = layout.town.as_ref()?.buildings.get(index)?;
        let style = style_of(layout, lookup, building)?;
        Some(if style.scene.is_some() { style.scene_height } else { style.lift(drawn_floors(style, building)) })
    };
    height().unwrap_or(0.0)
}

/// The style of a building that is made of pieces, and how many floors are drawn.
pub fn stacked_style<'a>(layout: &Layout, lookup: &'a Lookup, building: &Building) -> Option<(&'a Style, u8)> {
    let style = style_of(layout, lookup, building).filter(|style| style.scene.is_none())?;
    Some((style, drawn_floors(style, building)))
}

fn style_of<'a>(layout: &Layout, lookup: &'a Lookup, building: &Building) -> Option<&'a Style> {
    styles_of(lookup, layout.town.as_ref()?, building).pick(look_key(layout, building))
}

pub fn styles_of<'a>(lookup: &'a Lookup, town: &Town, building: &Building) -> StyleVariants<'a> {
    lookup.styles_for(town.type_names.get(usize::from(building.kind)).map_or("", String::as_str), building.rect)
}

/// Chooses the style and the tints, which a town can make alike throughout a cluster.
fn look_key(layout: &Layout, building: &Building) -> Key {
    Key::new(layout.seed, Stage::Art).with(2).with(building.kind.into()).with(building.style.into())
}

fn drawn_floors(style: &Style, building: &Building) -> u8 {
    if style.upper_floor.is_some() && style.floor_height > 0.0 { building.floors.max(1) } else { 1 }
}

fn stack(lookup: &Lookup, style: &Style, building: &Building, look: Key, key: Key, sink: &mut impl Sink) {
    let tint = |tints: &[Color], purpose| {
        tints.get(look.with(purpose).below(tints.len() as u32) as usize).copied().unwrap_or(Color::ONE)
    };
    let door = style.door.as_ref().zip(building.facing).and_then(|(slot, side)| slot.choose_facing(0, side, key));
    let floors = drawn_floors(style, building);
    let layer = |floor: u8, tint| Layer {
        rect: building.rect,
        facing: building.facing,
        key: key.with(3 + i64::from(floor)),
        role: if floor == 0 { Role::Foundation } else { Role::Storey(1 + u16::from(floor)) },
        lift: style.lift(floor),
        tint,
        hidden_by: (u16::from(floor) + 1 < u16::from(floors)).then(|| hiding_sides(lookup)),
        doorway: door.filter(|_| floor == 0).map(|_| building.door),
    };
    for floor in 0..floors {
        if let Some(slot) = if floor == 0 { &style.ground_floor } else { &style.upper_floor } {
            layer(floor, tint(&style.tints, 1)).place(slot, sink);
        }
    }
    if let Some(door) = door {
        // Seen from straight above, a door would vanish beneath the roof.
        let order = if style.lift(floors) > 0.0 { 1 } else { u16::MAX };
        sink.place(Placement::on(building.door, door, Role::Storey(order)));
    }
    if let Some(slot) = style.roof(building.roof) {
        layer(floors, tint(&style.roof_tints, 2)).place(slot, sink);
    }
}

/// A cell cannot be seen if its building continues on all these sides and above it.
fn hiding_sides(lookup: &Lookup) -> u8 {
    if lookup.space == Space::TwoD && lookup.geometry.isometric { Side::East.bit() | Side::South.bit() } else { SIDES }
}

/// One floor or roof over a footprint.
pub(super) struct Layer {
    pub rect: Rect,
    pub facing: Option<Side>,
    pub key: Key,
    pub role: Role,
    pub lift: f32,
    pub tint: Color,
    pub hidden_by: Option<u8>,
    /// The cell whose front wall a door replaces.
    pub doorway: Option<Point>,
}

impl Layer {
    pub fn place(&self, slot: &Slot, sink: &mut impl Sink) {
        let mut put = |placement: Placement| {
            sink.place(Placement { lift: self.lift, tint: placement.tint * self.tint, ..placement });
        };
        if matches!(slot.fit(), Fit::Center | Fit::Stretch) {
            return put(Placement::over(self.rect, self.whole(slot), self.role));
        }
        // The inner cells have no wall, and are hidden unless this is the top.
        let skips_inside = slot.fit() == Fit::EachWall || (slot.has_shapes && self.hidden_by.is_some());
        let inside = if skips_inside { self.rect.grow(-1) } else { Rect::default() };
        for cell in self.rect.cells().filter(|&cell| !inside.contains(cell)) {
            let key = self.key.at(cell - self.rect.position());
            if slot.fit() == Fit::EachWall {
                let is_wall = |&side: &Side| {
                    !self.rect.contains(cell.step(side)) && (self.doorway, self.facing) != (Some(cell), Some(side))
                };
                // Back walls first, for pictures.
                for side in [Side::North, Side::West, Side::East, Side::South].into_iter().filter(is_wall) {
                    if let Some(choice) = slot.choose_facing(0, side, key.with(side as i64)) {
                        put(Placement::on(cell, choice, self.role));
                    }
                }
                continue;
            }
            let mask = if slot.has_shapes { mask_around(cell, |neighbour| self.rect.contains(neighbour)) } else { 0 };
            if self.hidden_by.is_none_or(|sides| mask & sides != sides) {
                put(Placement::on(cell, slot.choose(mask, self.facing, key), self.role));
            }
        }
    }

    pub fn whole<'a>(&self, slot: &'a Slot) -> Choice<'a> {
        let choice = slot.choose(0, self.facing, self.key);
        match choice.art.turns.first() {
            Some(&turn) if choice.facing.is_none() && self.rect.height > self.rect.width => Choice { turn, ..choice },
            _ => choice,
        }
    }
}

pub fn place_props(patch: Contents, lookup: &Lookup, sink: &mut impl Sink) {
    let layout = patch.layout;
    let slots = |names: &[String]| -> Vec<_> { names.iter().map(|name| lookup.props.find(&[name])).collect() };
    let mut put = |slots: &[Option<&Slot>], kind: u8, cell: Point, offset: [u8; 2], facing: Side| {
        let Some(Some(slot)) = slots.get(usize::from(kind)) else { return };
        let key = cell_key(layout, cell).at(Point::new(offset[0].into(), offset[1].into()));
        let point = Vec2::new(cell.x as f32, cell.y as f32) + Vec2::new(offset[0].into(), offset[1].into()) / 256.0;
        sink.place(Placement { point, ..Placement::on(cell, slot.choose(0, Some(facing), key), Role::Prop(kind)) });
    };
    if let Some(town) = &layout.town {
        let slots = slots(&town.prop_names);
        let roads = RoadArt::new(layout, lookup);
        let light = town.prop_names.iter().position(|name| name == PropKind::StreetLight.name());
        let kind_of = |name: &str| town.prop_names.iter().position(|it| it == name);
        let [fountain, sidewalk, crosswalk] =
            [FOUNTAIN, PropKind::Sidewalk.name(), PropKind::Crosswalk.name()].map(kind_of);
        for prop in patch.props() {
            let kind = Some(prop.kind.into());
            if kind == fountain && reaches_road(layout, prop)
                || [sidewalk, crosswalk].contains(&kind) && roads.in_country(prop.cell).is_some()
            {
                continue;
            }
            // The kerb of a road at 45° runs through the middle of its cells, and not along their sides.
            if roads.beside_open_corner(prop.cell).is_none() {
                put(&slots, prop.kind, prop.cell, prop.offset, prop.facing);
            } else if light == Some(prop.kind.into()) {
                put(&slots, prop.kind, prop.cell, CELL_MIDDLE, prop.facing);
            }
        }
    }
    if let Some(maze) = &layout.maze {
        let slots = slots(&maze.barricade_names);
        for barricade in patch.barricades() {
            put(&slots, barricade.kind, barricade.cell, CELL_MIDDLE, barricade.facing);
        }
        // A town lists them among its props.
        let manhole = [lookup.props.find(&[MANHOLE]).filter(|_| layout.town.is_none())];
        for &cell in patch.manholes() {
            put(&manhole, 0, cell, CELL_MIDDLE, Side::South);
        }
    }
}

/// Whether something that is nearly two cells wide would stand in a road.
fn reaches_road(layout: &Layout, &Prop { cell, offset, .. }: &Prop) -> bool {
    let corner =
        |reach: i32| cell + Point::new((i32::from(offset[0]) + reach) >> 8, (i32::from(offset[1]) + reach) >> 8);
    layout.roads.count_in(Rect::spanning(corner(-240), corner(240) + Point::new(1, 1))) > 0
}

/// The posts of the signals and signs that the layout does not list. They are drawn round the cameras, and not with
/// the patch, but they are solid everywhere.
pub fn place_posts(patch: Contents, lookup: &Lookup, sink: &mut impl Sink) {
    for Post { name, point, facing } in posts_in(patch, lookup) {
        let Some(slot) = lookup.props.find(&[name]) else { continue };
        let (cell, key) = (Point::new(point.x as i32, point.y as i32), Key::new(0, Stage::Art));
        sink.place(Placement { point, ..Placement::on(cell, slot.choose(0, Some(facing), key), Role::Prop(0)) });
    }
}

/// In cells, of the widest peak beside a road.
const PEAK_WIDTH: f32 = 1.2;

/// Places a road or ground piece, and the prop that stands on it.
pub fn place_cell(layout: &Layout, lookup: &Lookup, cell: Point, choice: Choice, role: Role, sink: &mut impl Sink) {
    sink.place(Placement::on(cell, choice, role));
    if let Some(prop) = choice.art.prop {
        let key = cell_key(layout, cell);
        let facing = Side::ALL[key.with(1).below(4) as usize];
        let standing = lookup.props.at(prop).choose(0, Some(facing), key);
        let is_by_tunnel = layout.terrain_at(cell).is_some_and(|kind| kind.nature() == Nature::Rock)
            && layout.roads.count_in(single(cell).grow(1)) > 0;
        // A peak may reach over its neighbours, but not into a tunnel.
        let bounds = lookup.bounds_of(standing.art).filter(|_| is_by_tunnel && lookup.space == Space::ThreeD);
        let room = bounds.map_or(1.0, |it| PEAK_WIDTH * lookup.geometry.cell_size.x / it.size().x.max(it.size().z));
        sink.place(Placement { scale: room.min(1.0), ..Placement::on(cell, standing, Role::Prop(0)) });
    }
}

pub(super) fn cell_key(layout: &Layout, cell: Point) -> Key {
    Key::new(layout.seed, Stage::Art).with(3).at(cell + layout.origin)
}
