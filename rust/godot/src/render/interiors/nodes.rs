//! Makes the nodes for a section of rooms or tunnels.

use crate::render::collision::triangle_shape;
use crate::render::look::Look;
use crate::render::surface::mesh_of;
use crate::runtime::convert::vector3;
use city_generator_scene::glam::Vec2;
use city_generator_scene::interior::Fabric;
use city_generator_scene::theme::color;
use city_generator_scene::triangles::Triangles;
use godot::classes::geometry_instance_3d::{GiMode, ShadowCastingSetting};
use godot::classes::{CollisionShape3D, Material, MeshInstance3D, Shader, ShaderMaterial, StaticBody3D};
use godot::prelude::*;

pub fn new_material() -> Gd<Material> {
    let mut shader = Shader::new_gd();
    shader.set_code(include_str!("interior.gdshader"));
    let mut material = ShaderMaterial::new_gd();
    material.set_shader(&shader);
    material.upcast()
}

/// Its mesh stays in cells, which the shader counts in.
pub fn picture(fabric: &Fabric, material: &Gd<Material>, look: &Look) -> Gd<Node> {
    let vertices = fabric.quads.as_flattened();
    let place = f32::from(u8::from(fabric.is_underground));
    let triangles = Triangles {
        positions: vertices.iter().map(|it| it.position).collect(),
        normals: vertices.iter().map(|it| it.normal).collect(),
        tangents: Vec::new(),
        custom: Vec::new(),
        colors: vertices.iter().map(|it| color([it.color[0], it.color[1], it.color[2], u8::MAX])).collect(),
        uvs: vertices.iter().map(|it| Vec2::from_array(it.heights)).collect(),
        second_uvs: vertices.iter().map(|it| Vec2::new(it.finish.into(), place)).collect(),
        indices: (0..vertices.len() as u32)
            .step_by(4)
            .flat_map(|at| [at, at + 1, at + 2, at, at + 2, at + 3])
            .collect(),
    };
    let mut node = MeshInstance3D::new_alloc();
    node.set_mesh(&mesh_of([(triangles, Some(material.clone()))]));
    node.set_scale(vector3(look.theme.lookup.geometry.cell_in_3d()));
    node.set_cast_shadows_setting(ShadowCastingSetting::OFF);
    node.set_gi_mode(GiMode::DISABLED);
    node.upcast()
}

/// `None` if the map has no collision.
pub fn body(fabric: &Fabric, look: &Look) -> Option<Gd<StaticBody3D>> {
    look.walls.filter(|_| !fabric.solids.is_empty())?;
    let cell = look.theme.lookup.geometry.cell_in_3d();
    let shape = triangle_shape(&fabric.solid_triangles().flatten().map(|corner| corner * cell).collect::<Vec<_>>());
    let mut holder = CollisionShape3D::new_alloc();
    holder.set_shape(&shape);
    let mut body = StaticBody3D::new_alloc();
    body.set_collision_layer(look.collision_layer);
    body.add_child(&holder);
    Some(body)
}
