//! The nodes of the signals and street signs near the viewer.

use super::look::Look;
use super::space::{NodeId, new_group};
use crate::runtime::convert::{tint_color, transform3d};
use city_generator_core::grid::cells::overlap;
use city_generator_core::layout::town::PropKind;
use city_generator_core::world::World;
use city_generator_core::{Layout, Point, Rect};
use city_generator_scene::geometry::Space;
use city_generator_scene::glam::{Affine3A, Vec3};
use city_generator_scene::placing::PatchedLayout;
use city_generator_scene::roadside::{
    LIGHTS, Light, SIGN_POST, STREET_SIGN, art_bounds, art_pose, post_pose, posts_in, signals_in, signpost_plates_in,
    signs_in, south_art,
};
use city_generator_scene::theme::{Lookup, Shape};
use godot::classes::multi_mesh::TransformFormat;
use godot::classes::{Label3D, MultiMesh, MultiMeshInstance3D, ThemeDb};
use godot::prelude::*;
use std::collections::HashMap;
use std::f32::consts::PI;
use std::sync::Arc;

/// Each side of a sign costs a draw call, so names show only this many cells far.
const READING_DISTANCE: f32 = 5.0;

/// How many cells the viewer may move before [`Roadside::furnish`] must be called again.
pub const LEEWAY: i32 = 3;

const FONT_SIZE: i32 = 48;

/// The near part of one layout.
pub struct Neighbourhood {
    pub map: Arc<PatchedLayout>,
    /// They do not overlap.
    pub areas: Vec<Rect>,
    /// Where the layout begins on the map.
    pub corner: Vec3,
}

pub struct Roadside {
    root: NodeId,
    /// The batches of each prop, one for each of its meshes.
    batches: HashMap<&'static str, Vec<NodeId>>,
    /// By their text and their pose.
    labels: HashMap<(String, [u32; 12]), NodeId>,
    signals: Vec<(Arc<Layout>, usize, Affine3A)>,
    lights: Option<Vec<Light>>,
}

impl Roadside {
    pub fn has_art(lookup: &Lookup) -> bool {
        has_signals(lookup) || lookup.props.find(&[STREET_SIGN]).is_some()
    }

    pub fn new(parent: &mut Gd<Node>) -> Self {
        let root = new_group(Space::ThreeD, "Roadside");
        parent.add_child(&root);
        let (batches, labels) = Default::default();
        Self { root: NodeId::of(&root), batches, labels, signals: Vec::new(), lights: None }
    }

    pub fn root(&self) -> Option<Gd<Node>> {
        self.root.get()
    }

    /// `look` has the same theme in every call. The lights stay as they were until [`Self::show_time`].
    pub fn furnish(&mut self, near: &[Neighbourhood], world: Option<&World>, look: &Look, eyes: &[Vec3]) {
        let lookup = &*look.theme.lookup;
        let (mut posts, mut signs) = (Vec::new(), Vec::new());
        (self.signals, self.lights) = (Vec::new(), None);
        for Neighbourhood { map, areas, corner } in near {
            let (layout, shift) = (&map.layout, Affine3A::from_translation(*corner));
            for &area in areas {
                let signals = has_signals(lookup).then(|| signals_in(layout, lookup, area)).into_iter().flatten();
                self.signals.extend(signals.map(|signal| (Arc::clone(layout), signal.lane, shift * signal.pose)));
                let plates = || {
                    signs_in(layout, lookup, area).into_iter().chain(signpost_plates_in(layout, lookup, area, world))
                };
                let found = lookup.props.find(&[STREET_SIGN]).map(|_| plates());
                signs.extend(found.into_iter().flatten().map(|sign| (shift * sign.pose, sign)));
            }
            let patches = map.patches().filter(|patch| areas.iter().any(|&area| overlap(area, patch.rect)));
            let is_near = |cell: [i32; 2]| areas.iter().any(|area| area.grow(2).contains(Point::new(cell[0], cell[1])));
            let found =
                patches.flat_map(|patch| posts_in(patch, lookup)).filter(|it| is_near(it.point.as_ivec2().into()));
            posts.extend(found.map(|post| (post.name, shift * post_pose(layout, lookup, &post))));
        }
        for name in [PropKind::TrafficLight.name(), SIGN_POST] {
            self.place(name, posts.iter().filter(|post| post.0 == name).map(|post| post.1).collect(), look);
        }
        self.place(STREET_SIGN, signs.iter().map(|(pose, _)| *pose).collect(), look);
        let reach = (READING_DISTANCE + 1.5 * LEEWAY as f32) * lookup.geometry.cell_size.x;
        signs.retain(|(pose, _)| eyes.iter().any(|eye| eye.distance(pose.translation.into()) < reach));
        self.write(signs.into_iter().map(|(pose, sign)| (sign.name, pose)), lookup);
    }

    pub fn show_time(&mut self, seconds: f64, look: &Look) {
        let lights = self.signals.iter().map(|(layout, lane, _)| Light::of(layout.road_network(false), *lane, seconds));
        let lights: Vec<_> = lights.collect();
        if self.lights.as_ref() != Some(&lights) {
            for (index, name) in LIGHTS.into_iter().enumerate() {
                let lit = self.signals.iter().zip(&lights).filter(|(_, light)| **light as usize == index);
                self.place(name, lit.map(|(signal, _)| signal.2).collect(), look);
            }
            self.lights = Some(lights);
        }
    }

    /// Replaces all copies of a prop.
    fn place(&mut self, name: &'static str, poses: Vec<Affine3A>, look: &Look) {
        let (Some(art), Some(mut root)) = (south_art(&look.theme.lookup, name), self.root()) else { return };
        let Shape::Model(model) = &art.0.shape else { return };
        let batches = self.batches.entry(name).or_insert_with(|| {
            let batches = model.meshes.iter().map(|placed| new_batch(name, placed.mesh, look));
            batches.inspect(|batch| root.add_child(batch)).map(|batch| NodeId::of(&batch)).collect()
        });
        for (batch, placed) in batches.iter().zip(&model.meshes) {
            let copies = batch.get().and_then(|batch| batch.cast::<MultiMeshInstance3D>().get_multimesh());
            let Some(mut copies) = copies else { continue };
            let buffer = poses.iter().flat_map(|&pose| {
                let Transform3D { basis, origin } = transform3d(pose * art_pose(art) * placed.transform);
                let row = |at: usize| [basis.rows[at].x, basis.rows[at].y, basis.rows[at].z, origin.to_array()[at]];
                let Color { r, g, b, a } = tint_color(art.0.tint);
                [row(0), row(1), row(2), [r, g, b, a]].into_iter().flatten()
            });
            copies.set_instance_count(poses.len() as i32);
            if !poses.is_empty() {
                copies.set_buffer(&buffer.collect());
            }
        }
    }

    /// Keeps the labels that are still wanted, since shaping text takes time.
    fn write(&mut self, signs: impl Iterator<Item = (String, Affine3A)>, lookup: &Lookup) {
        let plate = south_art(lookup, STREET_SIGN).and_then(art_bounds);
        let (Some([low, high]), Some(mut root)) = (plate, self.root()) else { return };
        let (size, mut old) = (high - low, std::mem::take(&mut self.labels));
        for (text, pose) in signs {
            for angle in [0.0, PI] {
                let face = Affine3A::from_translation(low.midpoint(high)) * Affine3A::from_rotation_y(angle);
                let pose = pose * face * Affine3A::from_translation(Vec3::Z * (size.z / 2.0 + size.y / 50.0));
                let key = (text.clone(), pose.to_cols_array().map(f32::to_bits));
                let label = old.remove(&key).unwrap_or_else(|| {
                    let mut label = new_label(&text, size);
                    label.set_visibility_range_end(READING_DISTANCE * lookup.geometry.cell_size.x);
                    label.set_transform(transform3d(pose));
                    root.add_child(&label);
                    NodeId::of(&label.upcast())
                });
                self.labels.insert(key, label);
            }
        }
        old.into_values().filter_map(NodeId::get).for_each(|mut label| label.queue_free());
    }
}

impl Drop for Roadside {
    fn drop(&mut self) {
        if let Some(mut root) = self.root() {
            root.set_name("Old roadside");
            root.queue_free();
        }
    }
}

fn has_signals(lookup: &Lookup) -> bool {
    lookup.props.find(&LIGHTS).is_some()
}

fn new_batch(name: &str, mesh: usize, look: &Look) -> Gd<Node> {
    let art = &look.theme.resources.meshes[mesh];
    let mut copies = MultiMesh::new_gd();
    copies.set_transform_format(TransformFormat::TRANSFORM_3D);
    copies.set_use_colors(true);
    copies.set_mesh(&art.mesh);
    let mut batch = MultiMeshInstance3D::new_alloc();
    batch.set_name(name);
    batch.set_multimesh(&copies);
    art.settings.iter().filter(|_| !art.stands_alone).for_each(|(name, value)| batch.set(name, value));
    let batch = batch.upcast();
    look.night.adopt(&batch);
    batch
}

/// As large as fits on a plate of this size.
fn new_label(text: &str, plate: Vec3) -> Gd<Label3D> {
    let font = ThemeDb::singleton().get_fallback_font();
    let width = font.map_or(0.0, |font| font.get_string_size_ex(text).font_size(FONT_SIZE).done().x);
    let mut label = Label3D::new_alloc();
    label.set_text(text);
    label.set_font_size(FONT_SIZE);
    label.set_outline_size(0);
    label.set_pixel_size((0.62 * plate.y / FONT_SIZE as f32).min(0.9 * plate.x / width.max(1.0)));
    label.set("double_sided", &false.to_variant());
    label
}
