//! What a 3D map keeps up round the camera: the light of its lamps, its signals and its street signs.

use super::Map;
use super::showing::{HOLDER_MARK, Screen};
use super::state::Shown;
use crate::layout::CityLayout;
use crate::render::{LEEWAY, Look, Neighbourhood, Night, NodeId, Roadside, seen_from_above};
use crate::runtime::convert::vec3;
use crate::runtime::is_editor;
use crate::runtime::report::OrReport;
use city_generator_core::error::check_range;
use city_generator_core::{Point, Rect};
use city_generator_scene::geometry::cells_between;
use city_generator_scene::glam::{Vec2, Vec3};
use city_generator_scene::lamps::{TABLE_SIDE, lamp_table, lamps_in};
use city_generator_scene::theme::Lookup;
use godot::classes::image::Format;
use godot::classes::{Camera3D, EditorInterface, Engine, Image, ImageTexture};
use godot::prelude::*;
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

/// Signals and signs stand up to this many cells from the viewer.
const ROADSIDE_REACH: i32 = 20;

/// How many cells the viewer may move before the lamps are gathered again.
const LAMP_LEEWAY: i32 = 32;

/// In the editor, changes to a theme's materials show after so many frames.
const COPYING_INTERVAL: u64 = 16;

/// Far beyond any clock, and small enough to keep quarters of a second.
const LATEST_TIME: f64 = 1e12;

#[derive(Default)]
pub struct Viewer {
    pub night: Rc<Night>,
    pub signal_time: Cell<f64>,
    lamps: RefCell<Option<Survey>>,
    roadside: RefCell<Option<(Survey, Roadside)>>,
}

/// What something round the viewer was made from.
struct Survey {
    lookup: Arc<Lookup>,
    /// Each layout, with a number that changes with the names of its roads.
    layouts: Vec<(InstanceId, u64, Rect)>,
    origin_cell: Point,
    /// In cells from the node's origin.
    middle: Vec2,
}

impl Survey {
    fn still_holds(&self, now: &Self, leeway: i32) -> bool {
        Arc::ptr_eq(&self.lookup, &now.lookup)
            && (&self.layouts, self.origin_cell) == (&now.layouts, now.origin_cell)
            && (self.middle - now.middle).abs().max_element() <= leeway as f32
    }
}

/// A layout and its drawn cells.
type Drawn = (Gd<CityLayout>, Rect);

impl Map {
    pub fn set_night(&self, value: f32) {
        let Some(value) = check_range("night", value, 0.0..=1.0).or_report(self.class()) else { return };
        // Found by way of the tree, since a theme's scene may set `night` while the map is being drawn.
        let internal = self.node.get_children_ex().include_internal(true).done();
        let drawn: Vec<_> = internal.iter_shared().filter(|child| child.has_meta(HOLDER_MARK)).collect();
        self.state.viewer.night.set_value(value, &drawn);
        self.follow_viewer();
    }

    pub fn set_signal_time(&self, seconds: f64) {
        if let Some(seconds) = check_range("signal_time", seconds, -LATEST_TIME..=LATEST_TIME).or_report(self.class()) {
            self.state.viewer.signal_time.set(seconds);
            self.follow_viewer();
        }
    }

    /// Call it once in each frame. The signals stand still while the node is paused.
    pub fn advance_viewer(&self, signal_speed: f32) {
        if self.node.is_inside_tree() && self.node.can_process() && !is_editor() {
            let clock = &self.state.viewer.signal_time;
            clock.set(clock.get() + self.node.get_process_delta_time() * f64::from(signal_speed));
        }
        self.follow_viewer();
    }

    fn follow_viewer(&self) {
        let Some((look, drawn, mut holder)) = self.on_show() else { return };
        let placement = self.node.clone().cast::<Node3D>().get_global_transform();
        if placement.basis.determinant() == 0.0 {
            return;
        }
        let eye = self.camera().map_or(placement.origin, |camera| camera.get_global_position());
        let middle = look.theme.lookup.geometry.to_point(seen_from_above(placement, eye)).clamp_length_max(1e8);
        if !middle.is_finite() {
            return;
        }
        if look.night.has_materials() {
            self.light_lamps(&look, &drawn, placement, middle);
        }
        let Ok(mut kept) = self.state.viewer.roadside.try_borrow_mut() else { return };
        let lookup = &look.theme.lookup;
        kept.take_if(|(survey, roadside)| !Arc::ptr_eq(&survey.lookup, lookup) || roadside.root().is_none());
        if !Roadside::has_art(lookup) {
            return;
        }
        let near = self.within(&drawn, middle, ROADSIDE_REACH);
        let networks: Vec<_> = near.iter().map(|(layout, _)| layout.bind().network_in_use()).collect();
        let mut survey = self.survey(&look, &near, &drawn, middle);
        survey.layouts.iter_mut().zip(&networks).for_each(|(entry, network)| entry.1 = network.bind().wording_id());
        if kept.as_ref().is_none_or(|(old, _)| !old.still_holds(&survey, LEEWAY)) {
            let mut roadside = kept.take().map_or_else(|| Roadside::new(&mut holder), |(_, roadside)| roadside);
            let near = near.iter().zip(networks).map(|((layout, area), network)| {
                let layout = Arc::clone(layout.bind().layout());
                let corner = self.corner_of(layout.origin);
                Neighbourhood { layout, network, area: *area, corner: Vec3::new(corner.x, 0.0, corner.y) }
            });
            roadside.furnish(&near.collect::<Vec<_>>(), &look, vec3(placement.affine_inverse() * eye));
            *kept = Some((survey, roadside));
        }
        kept.iter_mut().for_each(|(_, roadside)| roadside.show_time(self.state.viewer.signal_time.get(), &look));
    }

    /// Shaders count cells from a multiple of the table's side, so that `origin_cell` moves no pattern.
    fn light_lamps(&self, look: &Look, drawn: &[Drawn], placement: Transform3D, mut middle: Vec2) {
        let Point { x, y } = self.settings.origin_cell;
        let shift = Vec2::new(x.rem_euclid(TABLE_SIDE) as f32, y.rem_euclid(TABLE_SIDE) as f32);
        let scale = Basis::from_scale(Vector3::ONE / look.theme.lookup.geometry.cell_size.x);
        let to_cells = Transform3D::new(scale, Vector3::new(shift.x, 0.0, shift.y)) * placement.affine_inverse();
        look.night.set_uniform("city_to_cells", Projection::from(to_cells).to_variant());
        if is_editor() && Engine::singleton().get_process_frames() % COPYING_INTERVAL == 0 {
            look.night.copy_again();
        }
        if look.night.value() == 0.0 {
            return;
        }
        // A finite map that the table can hold is lit as a whole, from wherever it is seen.
        if let [(layout, area)] = drawn
            && area.width.max(area.height) <= TABLE_SIDE
        {
            let corner = cells_between(self.settings.origin_cell, layout.bind().layout().origin);
            middle = corner + city_generator_scene::geometry::middle(*area);
        }
        let near = self.within(drawn, middle, TABLE_SIDE / 2);
        let (survey, mut kept) = (self.survey(look, &near, drawn, middle), self.state.viewer.lamps.borrow_mut());
        if kept.as_ref().is_some_and(|old| old.still_holds(&survey, LAMP_LEEWAY)) {
            return;
        }
        let mut lamps = Vec::new();
        for (layout, area) in near {
            let layout = Arc::clone(layout.bind().layout());
            let corner = cells_between(self.settings.origin_cell, layout.origin) + shift;
            let found = lamps_in(&layout, &look.theme.lookup, area).into_iter();
            lamps.extend(found.map(|lamp| lamp + Vec3::new(corner.x, 0.0, corner.y)));
        }
        let bytes = PackedFloat32Array::from(lamp_table(&lamps).as_flattened().as_flattened()).to_byte_array();
        let image = Image::create_from_data(2 * TABLE_SIDE, TABLE_SIDE, false, Format::RGBAF, &bytes);
        look.night.set_uniform("city_lamps", ImageTexture::create_from_image(image.as_ref()).to_variant());
        *kept = Some(survey);
    }

    fn survey(&self, look: &Look, near: &[Drawn], drawn: &[Drawn], middle: Vec2) -> Survey {
        let whole = |layout| drawn.iter().find(|(known, _)| known == layout).map_or_else(Rect::default, |it| it.1);
        let layouts = near.iter().map(|(layout, _)| (layout.instance_id(), 0, whole(layout))).collect();
        Survey { lookup: Arc::clone(&look.theme.lookup), layouts, origin_cell: self.settings.origin_cell, middle }
    }

    /// The drawn cells up to `reach` from a point that counts from the node's origin.
    fn within(&self, drawn: &[Drawn], middle: Vec2, reach: i32) -> Vec<Drawn> {
        let near = drawn.iter().map(|(layout, area)| {
            let local = middle - cells_between(self.settings.origin_cell, layout.bind().layout().origin);
            let cell = local.clamp_length_max(1e8).round().as_ivec2();
            (layout.clone(), Rect::new(cell.x - reach, cell.y - reach, 2 * reach, 2 * reach).intersection(*area))
        });
        near.filter(|(_, area)| !area.is_empty()).collect()
    }

    /// `None` outside the tree, while the map is being drawn, and for art that needs nothing round the viewer.
    fn on_show(&self) -> Option<(Look, Vec<Drawn>, Gd<Node>)> {
        let work = self.state.work.try_borrow().ok().filter(|_| self.node.is_inside_tree())?;
        let (look, area) = match &work.screen {
            Screen::Blank => return None,
            Screen::Finite(drawing) => (drawing.look(), Some(drawing.map().area())),
            Screen::Endless(stream) => (stream.look(), None),
        };
        let has_roadside = self.state.viewer.roadside.try_borrow().is_ok_and(|kept| kept.is_some());
        if !(look.night.has_materials() || has_roadside || Roadside::has_art(&look.theme.lookup)) {
            return None;
        }
        let mut drawn: Vec<Drawn> = match &*self.state.shown.borrow() {
            Shown::Nothing => Vec::new(),
            Shown::Finite(layout) => area.map(|area| (layout.clone(), area)).into_iter().collect(),
            Shown::Endless { chunk_size, chunks, .. } => {
                chunks.values().map(|it| (it.clone(), chunk_size.rect())).collect()
            }
        };
        drawn.sort_by_key(|(layout, _)| layout.instance_id().to_i64());
        let holder = work.holder.and_then(NodeId::get).filter(|holder| holder.is_node_ready())?;
        Some((look.clone(), drawn, holder))
    }

    fn camera(&self) -> Option<Gd<Camera3D>> {
        if is_editor() && self.node.is_part_of_edited_scene() {
            EditorInterface::singleton().get_editor_viewport_3d()?.get_camera_3d()
        } else {
            self.node.get_viewport()?.get_camera_3d()
        }
    }
}
