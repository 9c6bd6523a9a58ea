//! Places landmarks and the wall of an old town.

use super::contents::Contents;
use super::placement::{Placeholder, Placement, Role, Sink};
use super::structures::{Layer, cell_key};
use crate::geometry::{Space, extent, middle};
use crate::theme::{Choice, Color, Fit, Lookup, Slot, Turn, color, mask_around};
use city_generator_core::grid::cells::single;
use city_generator_core::layout::WallPart;
use city_generator_core::layout::landmarks::Plot;
use city_generator_core::{Layout, Side};
use glam::{Affine3A, Vec2, Vec3Swizzles};

/// The names in a theme's `landmarks`, in the order of [`WallPart`].
pub const WALL_PARTS: [&str; 3] = ["town_wall", "town_tower", "town_gate"];

/// A theme without it shows the open gate.
const SHUT_GATE: &str = "town_gate_shut";

const STONE: [u8; 4] = [150, 146, 138, 255];

/// A model that is this much larger than its plot was made for other cells, most likely in metres.
const TOO_LARGE: f32 = 1.5;

/// A landmark belongs to the patch that holds its door, and is drawn whole, across a seam too.
pub fn place_landmarks(patch: Contents, lookup: &Lookup, sink: &mut impl Sink) {
    let layout = patch.layout;
    for landmark in patch.landmarks() {
        let (plot, name) = (landmark.plot(), &landmark.name);
        if !patch.rect.contains(plot.door()) {
            continue;
        }
        match lookup.landmarks.find(&[name]) {
            Some(slot) => place_landmark(layout, lookup, slot, plot, sink),
            None if lookup.grounds.position(&[name]).is_some() => {}
            None => {
                let height = if layout.passable.get(plot.door()) { 0.0 } else { 0.6 };
                sink.place_block(Placeholder::new(layout, lookup, name, plot.rect, height, color(landmark.color)));
            }
        }
    }
}

fn place_landmark(layout: &Layout, lookup: &Lookup, slot: &Slot, Plot { rect, facing }: Plot, sink: &mut impl Sink) {
    let key = cell_key(layout, rect.position());
    let layer = Layer {
        rect,
        facing: Some(facing),
        key,
        role: Role::Foundation,
        lift: 0.0,
        tint: Color::ONE,
        hidden_by: None,
        doorway: None,
    };
    let mut choice = if facing == Side::South { layer.whole(slot) } else { slot.choose(0, Some(facing), key) };
    // Any model can be turned, and one that does not say where its front is has it in the south.
    let can_turn = lookup.space == Space::ThreeD || choice.art.turns.contains(&Turn::Quarter);
    if can_turn && facing != Side::South && choice.facing != Some(facing) {
        choice.turn = Turn::between(choice.facing.unwrap_or(Side::South), facing);
    }
    let is_whole = matches!(slot.fit(), Fit::Center | Fit::Stretch);
    match fitted(lookup, choice, Placement::over(rect, choice, Role::Foundation), is_whole) {
        Some(placement) => sink.place(placement),
        None if is_whole => sink.place(Placement::over(rect, choice, Role::Foundation)),
        None => layer.place(slot, sink),
    }
}

/// A model that was made in metres, at its true size if the plot has room for that, and else as large as the plot.
fn fitted<'a>(lookup: &Lookup, choice: Choice, placement: Placement<'a>, is_whole: bool) -> Option<Placement<'a>> {
    let turn = Affine3A { matrix3: choice.turn.basis(), ..Affine3A::IDENTITY };
    let bounds = lookup.bounds_of(choice.art).filter(|_| choice.art.fit != Fit::Stretch)?.transformed(turn);
    let (cells, plot) = (bounds.size().xz() / lookup.geometry.cell_size, extent(placement.rect));
    if !cells.cmpgt(if is_whole { plot } else { Vec2::ONE } * TOO_LARGE).any() {
        return None;
    }
    let filling = (plot / cells).min_element();
    let scale = filling.min(if filling * TOO_LARGE < 1.0 { 1.0 / lookup.scale.max(1.0) } else { 1.0 });
    let point = middle(placement.rect) - bounds.middle().xz() * scale / lookup.geometry.cell_size;
    Some(Placement { point, scale, ..placement })
}

pub fn place_wall(patch: Contents, lookup: &Lookup, sink: &mut impl Sink) {
    let layout = patch.layout;
    let Some(line) = layout.wall_line.as_ref().filter(|line| line.count_in(patch.rect) > 0) else { return };
    let [wall, tower, gate] = WALL_PARTS;
    let slots = [&[wall][..], &[tower, wall], &[gate]].map(|names| lookup.landmarks.find(names));
    for cell in patch.rect.cells() {
        let Some((part, along)) = layout.wall_at(cell) else { continue };
        let front = if matches!(along, Side::East | Side::West) { Side::South } else { Side::East };
        let is_shut = part == WallPart::Gate && !layout.passable.get(cell);
        match if is_shut { lookup.landmarks.find(&[SHUT_GATE, gate]) } else { slots[part as usize] } {
            Some(slot) => {
                let choice =
                    slot.choose(mask_around(cell, |it| line.get(it)) & 15, Some(front), cell_key(layout, cell));
                sink.place(Placement::on(cell, choice, Role::Foundation));
            }
            None if part == WallPart::Gate && !is_shut => {}
            None => sink.place_block(Placeholder::new(layout, lookup, "", single(cell), 0.8, color(STONE))),
        }
    }
}
