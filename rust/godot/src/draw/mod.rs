//! Turns a layout and a theme into tiles, sprites and meshes.
//!
//! [`plan`] decides everything and may run on any thread. A [`Builder`] then makes the nodes on the main thread.

mod builder;
mod canvas;
mod ground;
mod missing;
mod paint;
mod placement;
mod quad;
mod spatial;
mod structures;
mod tiles;

pub use builder::Builder;
pub use missing::missing_art;
pub use structures::building_height;

use crate::theme::{Lookup, Space};
use city_generator_core::{Layout, Point, Rect};
use godot::prelude::*;
use ground::{Ground, GroundPlan};
use placement::{Role, Sink};

/// The nodes that draw a region, as plain data. Positions are local to the layout.
pub struct Plan {
    parts: Vec<Part>,
    used_nearest: bool,
}

/// One child of the drawing's root.
enum Part {
    Tiles {
        name: &'static str,
        z_index: i32,
        y_sorted: bool,
        cells: Vec<tiles::TileCell>,
    },
    Sprites(quad::Batch),
    /// `mesh` is `None` for plain coloured squares; `buffer` is a MultiMesh's.
    Meshes {
        mesh: Option<usize>,
        buffer: Vec<f32>,
    },
    Scene {
        scene: usize,
        pose: Pose,
        building: Option<usize>,
    },
}

enum Pose {
    TwoD { transform: Transform2D, z_index: i32, tint: Color },
    ThreeD(Transform3D),
}

/// `region` is in the layout's own cells and is clipped to it; an empty one is all.
pub fn plan(layout: &Layout, lookup: &Lookup, region: Rect2i) -> Plan {
    let region = clip(layout, region);
    match lookup.space {
        Space::TwoD => {
            let mut sink = canvas::Canvas::new(lookup);
            Plan { used_nearest: place_all(layout, lookup, region, &mut sink), parts: sink.into_parts() }
        }
        Space::ThreeD => {
            let mut sink = spatial::Spatial::new(lookup);
            Plan { used_nearest: place_all(layout, lookup, region, &mut sink), parts: sink.into_parts() }
        }
    }
}

fn clip(layout: &Layout, region: Rect2i) -> Rect {
    let (all, region) = (layout.size().rect(), crate::convert::rect(region));
    let inside = if region.is_empty() { all } else { region.intersection(all) };
    if inside.is_empty() { Rect::default() } else { inside }
}

/// Returns whether a road had to take a piece of another shape.
fn place_all(layout: &Layout, lookup: &Lookup, region: Rect, sink: &mut impl Sink) -> bool {
    let mut ground = GroundPlan::new(layout, lookup, region);
    for y in region.y..region.bottom() {
        let mut colors = Vec::new();
        for cell in (region.x..region.right()).map(|x| Point::new(x, y)) {
            let road = ground.road(cell);
            match ground.ground(cell) {
                // No tree grows on a road through a forest.
                Some(Ground::Art(choice)) if road.is_some() => {
                    sink.place(placement::Placement::on(cell, choice, Role::Ground));
                }
                Some(Ground::Art(choice)) => structures::place_cell(layout, lookup, cell, choice, Role::Ground, sink),
                Some(Ground::Color(color)) => colors.push((cell.x, color)),
                None => {}
            }
            if let Some(choice) = road {
                structures::place_cell(layout, lookup, cell, choice, Role::Road, sink);
            }
        }
        for run in colors.chunk_by(|left, right| (left.0 + 1, left.1) == *right) {
            let (x, color) = run[0];
            sink.fill(Rect::new(x, y, run.len() as i32, 1), crate::convert::color(color));
        }
    }
    structures::place_buildings(layout, lookup, region, sink);
    structures::place_landmarks(layout, lookup, region, sink);
    structures::place_props(layout, lookup, region, sink);
    ground.used_nearest
}
