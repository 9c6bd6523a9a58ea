//! The interiors of a map in 3D: whom they follow, and where their floors and ladders are.

use super::Map;
use super::showing::Screen;
use crate::render::{Drawing, Interiors, on_ground, to_cells, to_world};
use crate::runtime::convert::{vec3, vector3};
use crate::runtime::is_editor;
use crate::runtime::report::OrReport;
use city_generator_core::error::check_range;
use city_generator_core::layout::town::Building;
use city_generator_core::{Error, Layout, Point, Result};
use city_generator_scene::interior::{Shell, Storey, Visitor, ladder_near};
use godot::prelude::*;
use std::sync::Arc;
use std::time::Duration;

/// The properties of a map that has `interior_enabled`, unchecked.
#[derive(Clone, Copy)]
pub struct InteriorSettings {
    pub target: Option<InstanceId>,
    pub distance: f32,
}

impl Screen {
    fn drawings(&self) -> Vec<&Drawing> {
        match self {
            Self::Blank => Vec::new(),
            Self::Finite(drawing) => vec![drawing],
            Self::Endless(stream) => stream.loaded().collect(),
        }
    }
}

impl Map {
    /// Nobody walks in the editor.
    pub(super) fn has_interiors(&self) -> bool {
        self.settings.in_3d.interiors.is_some() && !is_editor()
    }

    /// The reach of a visitor, and the time that a frame may take.
    pub(super) fn check_interiors(&self) -> Result<Option<(f32, Duration)>> {
        let Some(InteriorSettings { distance, .. }) = self.settings.in_3d.interiors else { return Ok(None) };
        let milliseconds = check_range("frame_budget", self.settings.frame_budget, 0.1..=1000.0)?;
        Ok(Some((
            check_range("interior_distance", distance, 1.0..=8.0)?,
            Duration::from_secs_f32(milliseconds / 1000.0),
        )))
    }

    pub(super) fn switch_interiors(&self) {
        if !self.has_interiors() {
            self.state.interiors.try_borrow_mut().into_iter().for_each(|mut all| *all = Interiors::default());
        }
    }

    /// False if there was nothing to do, so that the frame's budget is unspent.
    pub(super) fn advance_interiors(&self) -> bool {
        let (Ok(Some((reach, budget))), Some((position, is_camera))) = (self.check_interiors(), self.visitor()) else {
            return false;
        };
        let visitor = Visitor { position: vec3(position), is_camera, reach };
        self.with_interiors(|interiors, drawings| Some(interiors.advance(drawings, visitor, budget))).unwrap_or(false)
    }

    /// Call it before any node's physics, or a new wall would push a body out of its room.
    pub fn carve_interiors(&self) {
        self.state.interiors.try_borrow_mut().into_iter().for_each(|mut interiors| interiors.carve());
    }

    /// The top and the bottom of the ladder within reach of a global position.
    pub fn ladder_near(&self, position: Vector3) -> Option<[Vector3; 2]> {
        self.catch_up();
        self.settings.in_3d.interiors?;
        self.with_interiors(|_, drawings| {
            drawings.iter().find_map(|drawing| {
                let ladder = ladder_near(drawing.map(), to_cells(drawing, vec3(position))?)?;
                Some([to_world(drawing, ladder.top)?, to_world(drawing, ladder.bottom)?])
            })
        })
    }

    /// In the node's coordinates. In an endless map, `origin` says which chunk has the building.
    pub fn floor_position(&self, origin: Point, building: i64, floor: i64, tile: Point) -> Option<Vector3> {
        let find = || {
            self.catch_up();
            let layout = self.state.finite_layout().or_else(|| self.state.chunk_at(origin)).ok_or_else(|| {
                let Point { x, y } = origin;
                Error::new(format!("no map is on show at origin ({x}, {y}). Pass the get_origin() of a loaded chunk."))
            })?;
            let layout = Arc::clone(layout.bind().layout());
            let building = building_of(&layout, building)?;
            let floor = check_range("floor", floor, 0..=i64::from(building.floors) - 1)? as u8;
            let theme = self.compiled_theme()?;
            theme.read_triangles();
            let shell = Shell::measure(&layout, &theme.lookup, &building);
            let storey = shell.and_then(|shell| Storey::new(shell, floor)).ok_or_else(|| {
                Error::new(format!(
                    "floor {floor} of this building has no interior. Use a theme that stacks it from floors which are \
                     at least 0.26 cells high."
                ))
            })?;
            let outside = || Error::new(format!("tile is ({}, {}), which is outside the floor plan.", tile.x, tile.y));
            let position = storey.position_of(tile).ok_or_else(outside)? * theme.lookup.geometry.cell_in_3d();
            Ok(on_ground(self.corner_of(layout.origin)) + vector3(position))
        };
        find().or_report(self.class())
    }

    /// `None` while the map is being drawn.
    fn with_interiors<T>(&self, action: impl FnOnce(&mut Interiors, &[&Drawing]) -> Option<T>) -> Option<T> {
        let (work, mut interiors) = (self.state.work.try_borrow().ok()?, self.state.interiors.try_borrow_mut().ok()?);
        action(&mut interiors, &work.screen.drawings())
    }

    /// Its global position, and whether it is a camera.
    fn visitor(&self) -> Option<(Vector3, bool)> {
        let own = self.settings.in_3d.interiors.filter(|_| self.has_interiors())?.target;
        let mut targets = [own, self.settings.target].into_iter().flatten();
        let target = targets.find_map(|id| Gd::<Node3D>::try_from_instance_id(id).ok());
        let node = target.or_else(|| Some(self.node.get_viewport()?.get_camera_3d()?.upcast()))?;
        node.is_inside_tree().then(|| (node.get_global_position(), node.is_class("Camera3D")))
    }
}

fn building_of(layout: &Layout, index: i64) -> Result<Building> {
    let town = layout.town.as_ref().filter(|town| !town.buildings.is_empty());
    let town =
        town.ok_or_else(|| Error::new("the map on show has no buildings there. Set the generator's buildings."))?;
    Ok(town.buildings[check_range("building", index, 0..=town.buildings.len() as i64 - 1)? as usize])
}
