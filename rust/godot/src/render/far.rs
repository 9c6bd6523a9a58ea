//! The nodes of detail by distance: simple shapes for a far square, and boxes that hide what is behind them.

use super::look::Look;
use super::space::NodeId;
use crate::runtime::convert::{tint_color, vector2, vector3};
use city_generator_scene::glam::{BVec3, Vec2, Vec3};
use city_generator_scene::patch::{FarQuad, FarShapes, Occluders};
use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{ArrayMesh, ArrayOccluder3D, MeshInstance3D, OccluderInstance3D};
use godot::obj::IndexEnum;
use godot::prelude::*;

/// The metadata of an occluder: the north-west cell of its square in the layout.
pub const SQUARE: &str = "square";

const QUAD: [usize; 6] = [0, 1, 2, 0, 2, 3];

/// The node of a square's far shapes, and how it was last set.
pub struct FarNode {
    pub node: NodeId,
    middle: Vec3,
    begin: f32,
    /// The magnification, and whether it casts a shadow.
    state: Option<(f32, bool)>,
}

impl FarNode {
    pub fn new(node: NodeId, far: &FarShapes) -> Self {
        Self { node, middle: far.middle, begin: far.begin, state: None }
    }

    /// Moves the change to far shapes out by as much as a camera magnifies. `eyes` are local to the layout.
    pub fn face(&mut self, eyes: &[Vec3], magnification: f32) {
        let begin = self.begin * magnification;
        // A lamp's shadow ignores the range of visibility, so a hidden shape would darken the art that it stands for.
        let has_shadow = eyes.iter().all(|eye| eye.distance_squared(self.middle) >= begin * begin);
        if self.state.replace((magnification, has_shadow)) != self.state
            && let Some(mut node) = self.node.get().map(Gd::cast::<MeshInstance3D>)
        {
            node.set_visibility_range_begin(begin);
            node.set_cast_shadows_setting(if has_shadow {
                ShadowCastingSetting::ON
            } else {
                ShadowCastingSetting::OFF
            });
        }
    }
}

/// The art of the square names this node as its visibility parent, so just one of the two is ever seen.
pub fn far_shapes(far: &FarShapes, look: &Look) -> Gd<MeshInstance3D> {
    let mut node = far_mesh(&far.quads, look);
    node.set_visibility_range_begin(far.begin);
    node
}

pub fn far_mesh(far: &[FarQuad], look: &Look) -> Gd<MeshInstance3D> {
    fn listed<T: godot::meta::PackedElement>(far: &[FarQuad], values: impl Fn(&FarQuad) -> [T; 4]) -> Variant {
        crate::runtime::convert::column(far, values).to_variant()
    }
    let normal = |quad: &FarQuad| {
        let [a, b, c, d] = quad.corners;
        (d - b).cross(c - a).normalize_or(Vec3::Y)
    };
    let uvs = [Vec2::Y, Vec2::ONE, Vec2::X, Vec2::ZERO];
    let mut arrays: [Variant; ArrayType::ENUMERATOR_COUNT] = Default::default();
    let mut set = |kind: ArrayType, values: Variant| arrays[kind.to_index()] = values;
    set(ArrayType::VERTEX, listed(far, |quad| quad.corners.map(vector3)));
    set(ArrayType::NORMAL, listed(far, |quad| [vector3(normal(quad)); 4]));
    set(ArrayType::COLOR, listed(far, |quad| [tint_color(quad.color.extend(quad.windows.min_element().min(1.0))); 4]));
    set(ArrayType::TEX_UV, listed(far, |quad| uvs.map(|uv| vector2(uv * quad.windows))));
    let indices = (0..far.len() * 6).map(|at| (at / 6 * 4 + QUAD[at % 6]) as i32);
    set(ArrayType::INDEX, indices.collect::<PackedInt32Array>().to_variant());
    let mut mesh = ArrayMesh::new_gd();
    mesh.add_surface_from_arrays(PrimitiveType::TRIANGLES, &VarArray::from(&arrays));
    mesh.surface_set_material(0, look.far_material.as_ref());
    let mut node = MeshInstance3D::new_alloc();
    node.set_mesh(&mesh);
    node
}

pub fn occluders(occluders: &Occluders) -> Gd<OccluderInstance3D> {
    // The four walls and the top, by corners whose bits stand for x, y and z.
    const SIDES: [[usize; 4]; 5] = [[0, 1, 3, 2], [4, 5, 7, 6], [0, 4, 6, 2], [1, 5, 7, 3], [2, 3, 7, 6]];
    let corners = occluders.boxes.iter().flat_map(|bounds| {
        (0..8).map(|bits| Vec3::select(BVec3::from([1, 2, 4].map(|bit| bits & bit != 0)), bounds.high, bounds.low))
    });
    let indices = (0..occluders.boxes.len())
        .flat_map(|index| SIDES.into_iter().flat_map(move |side| QUAD.map(|at| (index * 8 + side[at]) as i32)));
    let mut occluder = ArrayOccluder3D::new_gd();
    occluder.set_arrays(&corners.map(vector3).collect(), &indices.collect());
    let mut node = OccluderInstance3D::new_alloc();
    node.set_occluder(&occluder);
    node.set_meta(SQUARE, &crate::runtime::convert::vector(occluders.square).to_variant());
    node
}

/// Shows `batch` only while `far` is hidden.
pub fn link(batch: Gd<Node>, far: &Gd<Node>) {
    batch.cast::<Node3D>().set_visibility_parent(&format!("../{}", far.get_name()));
}

/// Hides `batch` for good. A node that leaves the tree after its visibility parent logs an error.
pub fn retire(batch: Gd<Node>) {
    let mut batch = batch.cast::<Node3D>();
    batch.hide();
    batch.set_visibility_parent(&NodePath::default());
}
