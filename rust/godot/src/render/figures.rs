//! The nodes of the cars and people. Plain art is drawn in batches, and the user's scenes get instances.

use super::look::Look;
use super::space::{NodeId, defer_to_parent, new_group};
use crate::runtime::convert::{tint_color, transform2d, transform3d, vector2};
use city_generator_core::traffic::Pose;
use city_generator_scene::glam::{Affine2, Affine3A, Mat4, Vec2};
use city_generator_scene::theme::{Art, Picture, Shape};
use city_generator_scene::traffic::{Sprite, shader_facts};
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::multi_mesh::TransformFormat;
use godot::classes::{ArrayMesh, MultiMesh, MultiMeshInstance2D, MultiMeshInstance3D, Sprite2D};
use godot::obj::IndexEnum;
use godot::prelude::*;
use std::collections::HashMap;

/// No more scenes than this are made in one frame, since each takes time.
const MOST_NEW_SCENES: usize = 4;

/// In pixels: further than any map is drawn from its origin, and near enough to keep positions exact.
const SORTED_FIRST: f32 = 1048576.0;

pub struct Figures {
    root: NodeId,
    pub look: Look,
    /// By the index of a mesh, or by the address of a picture's art and its frame.
    batches: HashMap<(usize, u8), Batch>,
    /// Pictures that stand are sorted one by one. The first `sprites_used` are in use.
    sprites: Vec<NodeId>,
    sprites_used: usize,
    /// By the id of a car or person, each with whether it was shown in this frame.
    scenes: HashMap<u32, (NodeId, bool)>,
    new_scenes: usize,
}

struct Batch {
    copies: Gd<MultiMesh>,
    /// How many numbers each copy has.
    stride: usize,
    buffer: Vec<f32>,
    /// How many copies the engine has room for, and how many of them it shows.
    room: usize,
    shown: usize,
}

impl Batch {
    fn new(copies: Gd<MultiMesh>, stride: usize) -> Self {
        Self { copies, stride, buffer: Vec::new(), room: 0, shown: 0 }
    }

    fn show_buffer(&mut self) {
        let count = self.buffer.len() / self.stride;
        // Spare copies are sent in every frame too, so the room shrinks again after a crowd.
        if count > self.room || count > 0 && self.room > 2 * count + 8 {
            self.room = count + count / 4;
            self.copies.set_instance_count(self.room as i32);
            self.shown = usize::MAX;
        }
        if count > 0 {
            // The engine's box round a batch includes the spare copies.
            (count..self.room).for_each(|_| self.buffer.extend_from_within(..self.stride));
            self.copies.set_buffer(&self.buffer.as_slice().into());
        }
        if std::mem::replace(&mut self.shown, count) != count {
            self.copies.set_visible_instance_count(count as i32);
        }
        self.buffer.clear();
    }
}

impl Figures {
    pub fn new(parent: &mut Gd<Node>, look: Look) -> Self {
        let root = new_group(look.theme.lookup.space, "Traffic");
        parent.add_child(&root);
        let (batches, sprites, scenes) = Default::default();
        Self { root: NodeId::of(&root), look, batches, sprites, sprites_used: 0, scenes, new_scenes: 0 }
    }

    pub fn root(&self) -> Option<Gd<Node>> {
        self.root.get()
    }

    /// A scene that is not near is drawn as its meshes alone.
    pub fn add_model(&mut self, pose: &Pose, art: &Art, transform: Affine3A, is_near: bool) {
        let instance = is_near.then(|| self.instance(pose, art)).flatten();
        if let Some(Ok(mut node)) = instance.map(Gd::try_cast::<Node3D>) {
            let own = node.get_meta("own_transform").try_to().unwrap_or(Transform3D::IDENTITY);
            return node.set_transform(transform3d(transform) * own);
        }
        let model = match &art.shape {
            Shape::Model(model) => model,
            &Shape::Scene(scene) => &self.look.theme.lookup.resources.scenes[scene].model,
            Shape::None | Shape::Picture(_) => return,
        };
        for placed in &model.meshes {
            let batch =
                self.batches.entry((placed.mesh, 0)).or_insert_with(|| mesh_batch(self.root, placed.mesh, &self.look));
            let [x, y, z, _] = Mat4::from(transform * placed.transform).transpose().to_cols_array_2d();
            batch.buffer.extend([x, y, z, art.tint.to_array(), shader_facts(pose)].as_flattened());
        }
    }

    /// What needs a node of its own is left out unless it is near.
    pub fn add_sprite(&mut self, pose: &Pose, sprite: Sprite, position: Vec2, is_near: bool) {
        let (art, transform) = (sprite.art, Affine2::from_translation(position) * sprite.transform);
        let Some(picture) = art.picture().map(|whole| frame_of(whole, art.frames, sprite.frame)) else {
            if let Some(Ok(mut node)) = is_near.then(|| self.instance(pose, art)).flatten().map(Gd::try_cast::<Node2D>)
            {
                let own = node.get_meta("own_transform").try_to().unwrap_or(Transform2D::IDENTITY);
                node.set_transform(transform2d(transform) * own);
            }
            return;
        };
        let (frame, tint) = (transform * picture.frame, art.tint * picture.modulate);
        if sprite.lies_flat {
            let key = (std::ptr::from_ref(art).addr(), sprite.frame);
            let batch = self.batches.entry(key).or_insert_with(|| picture_batch(self.root, &picture, &self.look));
            let [x, y, at] = frame.to_cols_array_2d();
            batch.buffer.extend([[x[0], y[0], 0.0, at[0]], [x[1], y[1], 0.0, at[1]], tint.to_array()].as_flattened());
        } else if let Some(mut node) = is_near.then(|| self.next_sprite()).flatten() {
            let texture = &self.look.theme.resources.textures[picture.texture];
            let size = texture.get_size();
            let region = Rect2::new(vector2(picture.uv.position) * size, vector2(picture.uv.size) * size);
            // The node stands at the feet, by which it is sorted.
            let basis =
                transform2d(Affine2 { translation: Vec2::ZERO, ..frame }).scaled_local(Vector2::ONE / region.size);
            node.set_texture(texture);
            node.set_region_rect(region);
            node.set_offset(basis.affine_inverse() * vector2(frame.translation - position));
            node.set_transform(basis.translated(vector2(position)));
            node.set_modulate(tint_color(tint));
            node.show();
        }
    }

    /// Shows what was added since the last call, and nothing else.
    pub fn finish(&mut self) {
        self.batches.values_mut().for_each(Batch::show_buffer);
        let spare = self.sprites[std::mem::take(&mut self.sprites_used)..].iter().filter_map(|sprite| sprite.get());
        spare.for_each(|sprite| sprite.cast::<Sprite2D>().hide());
        let gone = self.scenes.extract_if(|_, (_, is_shown)| !std::mem::take(is_shown));
        gone.filter_map(|(_, (node, _))| node.get()).for_each(|mut node| node.queue_free());
        self.new_scenes = 0;
    }

    fn next_sprite(&mut self) -> Option<Gd<Sprite2D>> {
        if self.sprites_used == self.sprites.len() {
            let (mut root, mut sprite) = (self.root()?, Sprite2D::new_alloc());
            sprite.set_region_enabled(true);
            defer_to_parent(sprite.upcast_mut());
            root.add_child(&sprite);
            self.sprites.push(NodeId::of(&sprite.upcast()));
        }
        self.sprites_used += 1;
        self.sprites[self.sprites_used - 1].get().map(Gd::cast)
    }

    /// Tells it its speed, in the units of the map for each second.
    fn instance(&mut self, pose: &Pose, art: &Art) -> Option<Gd<Node>> {
        let &Shape::Scene(scene) = &art.shape else { return None };
        if !self.scenes.contains_key(&pose.id) && self.new_scenes < MOST_NEW_SCENES {
            let (mut root, mut node) = (self.root()?, self.look.theme.resources.scenes[scene].0.instantiate()?);
            let own = node.get("transform");
            node.set_meta("own_transform", &own);
            node.set_meta("traffic_id", &pose.id.to_variant());
            self.look.night.adopt(&node);
            self.scenes.insert(pose.id, (NodeId::of(&node), true));
            self.new_scenes += 1;
            root.add_child(&node);
        }
        let (node, is_shown) = self.scenes.get_mut(&pose.id)?;
        *is_shown = true;
        node.get()?.set("speed", &(pose.speed * self.look.theme.lookup.geometry.cell_size.x).to_variant());
        node.get()
    }
}

impl Drop for Figures {
    fn drop(&mut self) {
        self.root().into_iter().for_each(|mut root| root.queue_free());
    }
}

fn frame_of(whole: &Picture, frames: u8, frame: u8) -> Picture {
    let (mut picture, share) = (*whole, Vec2::new(1.0 / f32::from(frames), 1.0));
    picture.uv.size *= share;
    picture.uv.position.x += picture.uv.size.x * f32::from(frame);
    picture.frame *= Affine2::from_scale(share);
    picture
}

fn mesh_batch(root: NodeId, mesh: usize, look: &Look) -> Batch {
    let (art, mut copies, mut node) =
        (&look.theme.resources.meshes[mesh], MultiMesh::new_gd(), MultiMeshInstance3D::new_alloc());
    copies.set_transform_format(TransformFormat::TRANSFORM_3D);
    copies.set_use_colors(true);
    copies.set_use_custom_data(true);
    copies.set_mesh(&art.mesh);
    node.set_multimesh(&copies);
    art.settings.iter().filter(|_| !art.stands_alone).for_each(|(name, value)| node.set(name, value));
    look.night.adopt(&node.clone().upcast());
    add_to(root, node.upcast());
    Batch::new(copies, 20)
}

fn picture_batch(root: NodeId, picture: &Picture, look: &Look) -> Batch {
    let corners = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE];
    let listed = |points: [Vec2; 4]| PackedVector2Array::from(points.map(vector2)).to_variant();
    let mut arrays: [Variant; ArrayType::ENUMERATOR_COUNT] = Default::default();
    arrays[ArrayType::VERTEX.to_index()] = listed(corners.map(|it| it - 0.5));
    arrays[ArrayType::TEX_UV.to_index()] = listed(corners.map(|it| picture.uv.position + it * picture.uv.size));
    let (mut mesh, mut copies, mut node) = (ArrayMesh::new_gd(), MultiMesh::new_gd(), MultiMeshInstance2D::new_alloc());
    mesh.add_surface_from_arrays(PrimitiveType::TRIANGLE_STRIP, &VarArray::from(&arrays));
    copies.set_use_colors(true);
    copies.set_mesh(&mesh);
    node.set_multimesh(&copies);
    node.set_texture(&look.theme.resources.textures[picture.texture]);
    defer_to_parent(node.upcast_mut());
    // Flat props lie one level lower. Sorted by this place, it is drawn before all that stands.
    let mut ahead = Node2D::new_alloc();
    ahead.set_position(Vector2::UP * SORTED_FIRST);
    node.set_position(Vector2::DOWN * SORTED_FIRST);
    defer_to_parent(ahead.upcast_mut());
    ahead.add_child(&node);
    add_to(root, ahead.upcast());
    Batch::new(copies, 12)
}

fn add_to(root: NodeId, node: Gd<Node>) {
    match root.get() {
        Some(mut root) => root.add_child(&node),
        None => node.free(),
    }
}
