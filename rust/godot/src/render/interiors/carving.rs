//! Hollows out the boxes of a map's collision where an interior stands. A box is turned off, and what is left of it
//! stands in for it.

use crate::render::look::Look;
use crate::render::space::NodeId;
use crate::runtime::convert::{affine3, vec3, vector3};
use city_generator_scene::glam::Affine3A;
use city_generator_scene::theme::Bounds;
use godot::classes::{BoxShape3D, CollisionShape3D, PhysicsShapeQueryParameters3D, StaticBody3D};
use godot::prelude::*;

/// A box that reaches less far into a hollow from below is ground, in cells.
const HIGHEST_GROUND: f32 = 0.05;
/// Jolt counts each triangle of a mesh as one.
const MOST_SHAPES_FOUND: i32 = 4096;
/// Marks the bodies of interiors, which are never carved.
pub const OWN_MARK: &str = "_is_interior";

#[derive(Default)]
pub struct Carving {
    boxes: Vec<Carved>,
}

struct Carved {
    shape: NodeId,
    /// In cells.
    block: Bounds,
    hollows: Vec<Bounds>,
    stand_in: Option<NodeId>,
}

impl Carving {
    /// `hollows` are in the cells of the layout that `root` draws. Call it in a physics frame, when the space may be asked.
    /// `built` are the bodies of the interiors, which would fill the search with their triangles.
    pub fn update(&mut self, root: &Gd<Node3D>, hollows: &[Bounds], built: &Array<Rid>, look: &Look) {
        for &hollow in hollows {
            for found in boxes_in(root, hollow, built, look) {
                if self.boxes.iter().all(|known| known.shape != found.shape) {
                    self.boxes.push(found);
                }
            }
        }
        self.boxes.retain_mut(|carved| carved.update(root, hollows, look));
    }
}

impl Carved {
    /// False once it is no longer needed.
    fn update(&mut self, root: &Gd<Node3D>, hollows: &[Bounds], look: &Look) -> bool {
        let hollows: Vec<_> = hollows.iter().copied().filter(|&hollow| is_in_the_way(self.block, hollow)).collect();
        let Some(mut shape) = self.shape.get().filter(|shape| shape.is_inside_tree() && !hollows.is_empty()) else {
            return false;
        };
        if hollows != self.hollows {
            let body = stand_in(&shape, &self.block.without(&hollows), look);
            root.clone().add_child(&body);
            self.stand_in.replace(NodeId::of(&body)).and_then(NodeId::get).into_iter().for_each(Gd::free);
            shape.set("disabled", &true.to_variant());
            self.hollows = hollows;
        }
        true
    }
}

impl Drop for Carved {
    fn drop(&mut self) {
        if let Some(mut shape) = self.shape.get().filter(|_| self.stand_in.is_some()) {
            shape.set("disabled", &false.to_variant());
        }
        self.stand_in.and_then(NodeId::get).into_iter().for_each(|mut body| body.queue_free());
    }
}

fn is_in_the_way(block: Bounds, hollow: Bounds) -> bool {
    block.overlaps(hollow) && block.high.y > hollow.low.y + HIGHEST_GROUND
}

/// The upright boxes that the map has made, and that are not turned off.
fn boxes_in(root: &Gd<Node3D>, hollow: Bounds, built: &Array<Rid>, look: &Look) -> Vec<Carved> {
    let Some(mut space) = root.get_world_3d().and_then(|world| world.get_direct_space_state()) else {
        return Vec::new();
    };
    let cells_to_world =
        affine3(root.get_global_transform()) * Affine3A::from_scale(look.theme.lookup.geometry.cell_in_3d());
    if !cells_to_world.inverse().is_finite() {
        return Vec::new();
    }
    let (bounds, mut probe) = (hollow.transformed(cells_to_world), BoxShape3D::new_gd());
    probe.set_size(vector3(bounds.size()));
    let mut query = PhysicsShapeQueryParameters3D::new_gd();
    query.set_shape(&probe);
    query.set_transform(Transform3D::IDENTITY.translated(vector3(bounds.middle())));
    query.set_exclude(built);
    query.set_collision_mask(look.collision_layer);
    let carved = |hit: VarDictionary| {
        let body = hit.get("collider")?.try_to::<Gd<StaticBody3D>>().ok()?;
        // The nodes of a user's scene have an owner, and keep their shapes.
        let is_ours = root.is_ancestor_of(&body) && !body.has_meta(OWN_MARK) && body.get_owner().is_none();
        let owner = is_ours.then(|| body.shape_find_owner(hit.at("shape").to()))?;
        let shape = body.shape_owner_get_owner(owner)?.try_cast::<CollisionShape3D>().ok()?;
        let half = vec3(shape.get_shape()?.try_cast::<BoxShape3D>().ok()?.get_size()) / 2.0;
        let pose = cells_to_world.inverse() * affine3(shape.get_global_transform());
        let block = Bounds::spanning(-half, half).transformed(pose);
        let is_upright =
            block.size().element_product() < 8.1 * half.element_product() * pose.matrix3.determinant().abs();
        let is_wanted = is_upright && !shape.is_disabled() && is_in_the_way(block, hollow);
        is_wanted.then(|| Carved { shape: NodeId::of(&shape.upcast()), block, hollows: Vec::new(), stand_in: None })
    };
    space.intersect_shape_ex(&query).max_results(MOST_SHAPES_FOUND).done().iter_shared().filter_map(carved).collect()
}

/// Each part has the metadata of the whole, so that a ray can still tell what it hit.
fn stand_in(original: &Gd<Node>, parts: &[Bounds], look: &Look) -> Gd<Node> {
    let (cell, mut body) = (look.theme.lookup.geometry.cell_in_3d(), StaticBody3D::new_alloc());
    body.set_collision_layer(look.collision_layer);
    body.set_meta(OWN_MARK, &true.to_variant());
    for part in parts {
        let (mut shape, mut holder) = (BoxShape3D::new_gd(), CollisionShape3D::new_alloc());
        shape.set_size(vector3(part.size() * cell));
        holder.set_shape(&shape);
        holder.set_position(vector3(part.middle() * cell));
        original.get_meta_list().iter_shared().for_each(|name| holder.set_meta(&name, &original.get_meta(&name)));
        body.add_child(&holder);
    }
    body.upcast()
}
