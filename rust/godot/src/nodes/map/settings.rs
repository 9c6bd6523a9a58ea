//! The properties of a map node. Any thread may read and set them, and each is always in its range.

use crate::layout::CityLayout;
use crate::runtime::convert::{self, choice};
use crate::runtime::list::List;
use crate::theme::CityTheme;
use city_generator_core::Result;
use city_generator_core::error::check_range;
use city_generator_core::query::navigation::NavigationSettings;
use godot::prelude::*;

/// Far beyond any clock, and small enough to keep quarters of a second.
const LATEST_TIME: f64 = 1e12;

/// Nodes are held by id, because they may be freed at any time. A map in 2D keeps the defaults of what only 3D has.
#[derive(Clone)]
pub struct Settings {
    pub generator: Option<Gd<Resource>>,
    pub saved_layout: Option<Gd<CityLayout>>,
    pub saved_chunks: List<Option<Gd<CityLayout>>>,
    pub city_theme: Option<Gd<CityTheme>>,
    pub world_scale: f32,
    pub night: f32,
    pub region: Rect2i,
    pub ground_enabled: bool,
    pub horizon_enabled: bool,
    pub art_enabled: bool,
    pub draw_gradually: bool,
    pub bake_building_nodes: bool,
    pub collision_enabled: bool,
    pub collision_mode: i64,
    pub collision_layer: i64,
    pub collision_height: f32,
    pub detail_mode: i64,
    pub detail_distance: f32,
    pub interior_enabled: bool,
    pub interior_target: Option<InstanceId>,
    pub interior_distance: f32,
    pub signal_speed: f32,
    pub signal_time: f64,
    pub navigation_enabled: bool,
    pub navigation_areas: i64,
    pub navigation_margin: f32,
    pub follow_target: Option<InstanceId>,
    /// `None` until the first is added, so that a country stays endless when its last player has left.
    pub added_targets: Option<Vec<InstanceId>>,
    pub chunk_radius: i64,
    pub frame_budget: f32,
    pub origin_cell: Vector2i,
}

/// What a change to a property calls for.
#[derive(Clone, Copy, PartialEq)]
pub enum Effect {
    /// It is read wherever it is needed.
    Nothing,
    Redraw,
    /// The same, with the theme compiled again.
    Recompile,
    /// What is drawn moves at once, in the same frame as the user's own nodes.
    Move,
    /// Lamps and signals change at once.
    Relight,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            generator: None,
            saved_layout: None,
            saved_chunks: List::default(),
            city_theme: None,
            world_scale: 1.0,
            night: 0.0,
            region: Rect2i::default(),
            ground_enabled: true,
            horizon_enabled: true,
            art_enabled: true,
            draw_gradually: false,
            bake_building_nodes: false,
            collision_enabled: false,
            collision_mode: 0,
            collision_layer: 1,
            collision_height: 2.0,
            detail_mode: 0,
            detail_distance: 24.0,
            interior_enabled: false,
            interior_target: None,
            interior_distance: 2.0,
            signal_speed: 1.0,
            signal_time: 0.0,
            navigation_enabled: false,
            navigation_areas: 15,
            navigation_margin: 0.125,
            follow_target: None,
            added_targets: None,
            chunk_radius: 1,
            frame_budget: 2.0,
            origin_cell: Vector2i::ZERO,
        }
    }
}

impl Settings {
    pub fn check(&self) -> Result<()> {
        for (name, value, range) in [
            ("world_scale", self.world_scale, 0.01..=1000.0),
            ("night", self.night, 0.0..=1.0),
            ("collision_height", self.collision_height, 0.01..=1000.0),
            ("detail_distance", self.detail_distance, 16.0..=4096.0),
            ("interior_distance", self.interior_distance, 1.0..=8.0),
            ("signal_speed", self.signal_speed, 0.0..=1000.0),
            ("frame_budget", self.frame_budget, 0.1..=1000.0),
        ] {
            check_range(name, value, range)?;
        }
        check_range("signal_time", self.signal_time, -LATEST_TIME..=LATEST_TIME)?;
        check_range("collision_layer", self.collision_layer, 0..=u32::MAX.into())?;
        check_range("chunk_radius", self.chunk_radius, 0..=15)?;
        convert::rect(self.region).checked("region")?;
        self.collision_follows_art().and(self.has_far_shapes()).and(self.navigation()).map(drop)
    }

    pub fn collision_follows_art(&self) -> Result<bool> {
        choice("collision_mode", self.collision_mode, &[("COLLISION_CELLS", false), ("COLLISION_SHAPES", true)])
    }

    pub fn has_far_shapes(&self) -> Result<bool> {
        let modes =
            [("DETAIL_AUTOMATIC", self.world_scale > 1.0), ("DETAIL_FULL", false), ("DETAIL_BY_DISTANCE", true)];
        choice("detail_mode", self.detail_mode, &modes)
    }

    pub fn navigation(&self) -> Result<Option<NavigationSettings>> {
        NavigationSettings::new(self.navigation_areas, self.navigation_margin)
            .map(|it| self.navigation_enabled.then_some(it))
    }

    /// `follow_target` first. Some may have been freed.
    pub fn targets(&self) -> impl Iterator<Item = InstanceId> {
        self.follow_target.into_iter().chain(self.added_targets.iter().flatten().copied())
    }

    pub fn advance_signal_time(&mut self, seconds: f64) {
        self.signal_time = (self.signal_time + seconds * f64::from(self.signal_speed)).min(LATEST_TIME);
    }
}
