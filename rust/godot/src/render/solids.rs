//! The collision shapes that follow the art.

use super::collision::triangle_shape;
use super::look::Look;
use crate::runtime::convert::{transform3d, vector, vector3};
use crate::theme::id_of;
use crate::theme::shapes::{can_be_scaled, stretched};
use city_generator_core::Layout;
use city_generator_scene::glam::{Affine3A, Vec3};
use city_generator_scene::patch::{Solid, SolidShape};
use godot::classes::{BoxShape3D, CollisionShape3D, ConvexPolygonShape3D, Shape3D};
use godot::prelude::*;

/// The metadata of a building's shapes: the world cell of its door. An index would change with every edit elsewhere.
pub const BUILDING_DOOR: &str = "building_door";

pub fn add_solids(body: &mut Gd<Node>, solids: &[Solid], layout: &Layout, look: &Look) {
    for solid in solids {
        let mut node = CollisionShape3D::new_alloc();
        node.set_shape(&match solid.shape {
            SolidShape::Slopes(_) => shape(&solid.shape, look),
            _ => look.theme.shared_shape(solid.shape.id(&look.theme.lookup), || shape(&solid.shape, look)),
        });
        node.set_transform(transform3d(solid.transform));
        if let Some(door) = solid.door {
            node.set_meta(BUILDING_DOOR, &vector(door + layout.origin).to_variant());
        }
        body.add_child(&node);
    }
}

fn shape(shape: &SolidShape, look: &Look) -> Gd<Shape3D> {
    match shape {
        &SolidShape::Block(size) => {
            let mut block = BoxShape3D::new_gd();
            block.set_size(vector3(size));
            block.upcast()
        }
        &SolidShape::Slab { size, depth, run } => {
            let ring = |reach: f32, y: f32| {
                let half = size / 2.0 + reach;
                [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, z)| Vec3::new(x * half.x, y, z * half.y))
            };
            let mut slab = ConvexPolygonShape3D::new_gd();
            slab.set_points(&ring(0.0, 0.0).into_iter().chain(ring(run, -depth)).map(vector3).collect());
            // Jolt would round the edges by the margin, and so open a groove between two slabs.
            slab.set_margin(0.001);
            slab.upcast()
        }
        SolidShape::Faces(faces, stretch) => {
            triangle_shape(&faces.corners.iter().map(|&corner| corner * *stretch).collect::<Vec<_>>())
        }
        SolidShape::Slopes(faces) => triangle_shape(&faces.corners),
        &SolidShape::Own(index, stretch) => {
            let own = &look.theme.resources.shapes[index];
            let basis = |matrix3| transform3d(Affine3A { matrix3, ..Affine3A::IDENTITY }).basis;
            stretch.map_or_else(|| own.clone(), |stretch| stretched(own, basis(stretch)))
        }
    }
}

/// Lets the bodies of a user's scene be scaled unevenly, by giving them shapes that the physics engines can scale.
pub fn allow_stretching(scene: &Gd<Node>, look: &Look) {
    for node in scene.find_children_ex("*").type_("CollisionShape3D").owned(false).done().iter_shared() {
        let mut node = node.cast::<CollisionShape3D>();
        if let Some(own) = node.get_shape().filter(|_| !can_be_scaled(&node)) {
            let basis = node.get_basis();
            let id = id_of((own.instance_id(), basis.to_variant().hash_u32()));
            node.set_shape(&look.theme.shared_shape(id, || stretched(&own, basis)));
            node.set_basis(Basis::IDENTITY);
        }
    }
}
