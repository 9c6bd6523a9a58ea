//! A road in the country: its art bent along its curves, and what stands beside it.

use super::placement::{Placement, Role, Sink};
use super::structures::cell_key;
use crate::geometry::Space;
use crate::relief::Bend;
use crate::theme::{Choice, Lookup, Shape, Slot};
use city_generator_core::grid::Position;
use city_generator_core::layout::terrain::TerrainKind;
use city_generator_core::{Layout, Point, Side};
use glam::Vec2;

/// A curve is drawn in so many straight parts for each cell.
const PARTS: usize = 4;

/// From the middle of the road, in cells.
const POLE_DISTANCE: f32 = 0.66;
const FENCE_DISTANCE: f32 = 0.48;

/// The straight piece and its slices, if a cell's road is bent and not drawn with a piece of its own shape.
pub fn bends_in<'a>(layout: &Layout, lookup: &Lookup, slot: &'a Slot, cell: Point) -> Option<(Choice<'a>, Vec<Bend>)> {
    let straight = slot.choose(Side::North.bit() | Side::South.bit(), None, cell_key(layout, cell));
    if lookup.space != Space::ThreeD || !matches!(straight.art.shape, Shape::Model(_)) {
        return None;
    }
    let (sections, along) = (layout.curve_in(cell, PARTS)?, |part: usize| part as f32 / PARTS as f32 - 0.5);
    // One who drives south has the east on the left.
    let end = |part: usize| [vector(sections[part].0), -vector(sections[part].1)];
    let bend = |part| Bend { slice: [along(part), along(part + 1)], ends: [end(part), end(part + 1)], is_cut: false };
    Some((straight, (0..PARTS).map(bend).collect()))
}

/// A pole beside every fourth cell, and a fence along some straight stretches.
pub fn place_wayside(layout: &Layout, lookup: &Lookup, cell: Point, sink: &mut impl Sink) {
    let Some([back, ahead]) = layout.through_sides(cell) else { return };
    let (world, curve) = (cell + layout.origin, layout.curve_in(cell, 2));
    let (middle, right) =
        curve.as_ref().map_or((Position::middle_of(cell), ahead.clockwise().offset().into()), |it| it[1]);
    let mut put = |name: &str, distance: f32, facing: Side| {
        let point = middle + right * distance;
        let is_clear = !layout.terrain_at(point.cell()).is_some_and(TerrainKind::is_water)
            && (point.cell() == cell || !layout.roads.get(point.cell()))
            && layout.size().contains(point.cell());
        if let Some(slot) = lookup.props.find(&[name]).filter(|_| is_clear) {
            let choice = slot.choose(0, Some(facing), cell_key(layout, cell));
            sink.place(Placement { point: vector(point), ..Placement::on(point.cell(), choice, Role::Prop(0)) });
        }
    };
    if (world.x & 3) == (-world.y & 3) && curve.is_none() || world.x & 3 == 0 && world.y & 1 == 0 && curve.is_some() {
        put("roadside_pole", if right.x + right.y * 0.5 > 0.0 { POLE_DISTANCE } else { -POLE_DISTANCE }, back);
    }
    let stretch = cell_key(layout, Point::new(world.x & !7, world.y & !7) - layout.origin);
    for (distance, facing) in [(FENCE_DISTANCE, back.clockwise()), (-FENCE_DISTANCE, ahead.clockwise())] {
        if curve.is_none() && stretch.with(facing as i64).unit() < 0.4 {
            put("roadside_fence", distance, facing);
        }
    }
}

fn vector(position: Position) -> Vec2 {
    Vec2::new(position.x, position.y)
}
