//! What scripts ask a map. Each answer is for the properties as they are now.

use super::ground::Ground;
use super::shown::Shown;
use super::{Map, Still};
use crate::layout::CityLayout;
use crate::render::{Look, on_ground};
use crate::runtime::convert::{self, vec3, vector3};
use crate::settings::RANDOM_SEED;
use crate::world::CityWorld;
use city_generator_core::error::check_range;
use city_generator_core::world::World;
use city_generator_core::{Error, Layout, Point, Result};
use city_generator_scene::glam::Vec2;
use city_generator_scene::interior::{Shell, Storey, ladder_near};
use city_generator_scene::placing::building_height;
use godot::prelude::*;
use std::cell::Ref;
use std::sync::Arc;

impl Map {
    /// Without catching up.
    pub fn shown(&self) -> Ref<'_, Shown> {
        self.shown.borrow()
    }

    pub fn ground(&self) -> Ground {
        self.catch_up();
        self.settings.with(|settings| Ground::new(&self.shown(), settings))
    }

    /// Of an endless map, the chunk under the first target.
    pub fn layout(&self) -> Option<Gd<CityLayout>> {
        self.catch_up();
        self.shown().finite_layout().or_else(|| {
            let settings = self.settings.get();
            self.shown().chunk_at(settings.targets().find_map(|id| self.cell_of(id, &settings))?)
        })
    }

    pub fn world(&self) -> Option<Arc<World>> {
        self.catch_up();
        self.shown().loaded.world().cloned()
    }

    pub fn city_world(&self) -> Gd<CityWorld> {
        let world = self.world();
        self.shown.borrow_mut().city_world.get_or_insert_with(|| CityWorld::wrap(world)).clone()
    }

    /// The node beneath which the map draws, and how it draws. `None` while nothing may be added there.
    pub fn stage(&self) -> Option<(Gd<Node>, Look)> {
        let holder = self.holder.get().filter(|it| it.is_inside_tree() && it.is_node_ready())?;
        Some((holder, self.screen.try_borrow().ok()?.as_ref()?.look.clone()))
    }

    pub fn cells(&self) -> Option<Arc<Layout>> {
        self.layout().map(|layout| Arc::clone(layout.bind().layout()))
    }

    pub fn draw_progress(&self) -> f32 {
        self.catch_up();
        self.screen.try_borrow().ok().and_then(|screen| Some(screen.as_ref()?.progress())).unwrap_or(0.0)
    }

    /// The generator in use, which may be the sample.
    pub fn generator(&self) -> Gd<Resource> {
        self.requests.generator(&self.settings.get())
    }

    /// The seed that the generator was last asked for, or -1 if its settings are refused.
    pub fn seed(&self) -> i64 {
        self.source.try_borrow().ok().and_then(|source| source.seed()).unwrap_or(RANDOM_SEED)
    }

    /// What the editor shows on the node.
    pub fn warnings(&self) -> PackedStringArray {
        convert::names(&self.problems.all())
    }

    pub fn still(&self) -> Result<Still> {
        self.update(false);
        if self.shown().is_endless() {
            return Err(Error::new(
                "an endless map cannot be baked or exported. Clear follow_target, or show one chunk.",
            ));
        }
        let layout = self
            .cells()
            .ok_or_else(|| Error::new("there is no map to bake or export. Mend the generator's settings."))?;
        let settings = self.settings.get();
        Ok(Still {
            look: self.looks.look(&self.host, &settings, true, &self.problems)?,
            region: convert::rect(settings.region),
            corner: self.ground().position_of(Vec2::ZERO, layout.origin),
            has_building_nodes: settings.bake_building_nodes,
            layout,
        })
    }

    pub fn building_height(&self, index: i64) -> Result<f32> {
        let (layout, index) = checked_building(self.cells(), "index", index)?;
        let shown_art = self.shown().lookup.clone();
        let own_art = || self.looks.theme(self.host.space, &self.settings.get(), &self.problems).map(|it| it.lookup);
        Ok(building_height(&layout, &*shown_art.map_or_else(own_art, Ok)?, index))
    }

    /// In the node's coordinates. In an endless map, `origin` says which chunk has the building.
    pub fn floor_position(&self, origin: Point, building: i64, floor: i64, tile: Point) -> Result<Vector3> {
        let ground = self.ground();
        let layout = self.shown().layout_at(origin).ok_or_else(|| {
            let Point { x, y } = origin;
            Error::new(format!("no map is on show at origin ({x}, {y}). Pass the get_origin() of a loaded chunk."))
        })?;
        let (layout, index) = checked_building(Some(Arc::clone(layout.bind().layout())), "building", building)?;
        let building = &layout.town.as_ref().map_or(&[][..], |town| &town.buildings)[index];
        let floor = check_range("floor", floor, 0..=i64::from(building.floors) - 1)? as u8;
        let theme = self.looks.theme(self.host.space, &self.settings.get(), &self.problems)?;
        theme.read_triangles();
        let storey = Shell::measure(&layout, &theme.lookup, building).and_then(|shell| Storey::new(shell, floor));
        let storey = storey.ok_or_else(|| {
            Error::new(format!(
                "floor {floor} of this building has no interior. Use a theme that stacks it from floors which are at \
                 least 0.26 cells high."
            ))
        })?;
        let outside = || Error::new(format!("tile is ({}, {}), which is outside the floor plan.", tile.x, tile.y));
        let position = storey.position_of(tile).ok_or_else(outside)? * theme.lookup.geometry.cell_in_3d();
        Ok(on_ground(ground.position_of(Vec2::ZERO, layout.origin)) + vector3(position))
    }

    /// The top and the bottom of the ladder within reach of a global position.
    pub fn ladder_near(&self, position: Vector3) -> Option<[Vector3; 2]> {
        self.catch_up();
        let screen = self.screen.try_borrow().ok().filter(|_| self.settings.with(|it| it.interior_enabled))?;
        screen.as_ref()?.drawings().find_map(|drawing| {
            let ladder = ladder_near(drawing.map(), drawing.to_cells(vec3(position))?)?;
            Some([drawing.to_world(ladder.top)?, drawing.to_world(ladder.bottom)?])
        })
    }
}

fn checked_building(layout: Option<Arc<Layout>>, name: &str, index: i64) -> Result<(Arc<Layout>, usize)> {
    let count = layout.iter().flat_map(|layout| &layout.town).map(|town| town.buildings.len()).sum::<usize>();
    let missing = || Error::new("the map on show has no buildings. Set the generator's buildings.");
    Ok((layout.filter(|_| count > 0).ok_or_else(missing)?, check_range(name, index, 0..=count as i64 - 1)? as usize))
}
