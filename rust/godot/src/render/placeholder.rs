//! The labelled block that shows where a landmark without art stands.

use super::space::defer_to_parent;
use crate::runtime::convert::{tint_color, vector2, vector3};
use city_generator_scene::geometry::{Space, middle};
use city_generator_scene::placing::Placeholder;
use city_generator_scene::theme::Lookup;
use godot::classes::base_material_3d::BillboardMode;
use godot::classes::{BoxMesh, Label, Label3D, MeshInstance3D, Polygon2D, StandardMaterial3D};
use godot::global::{HorizontalAlignment, VerticalAlignment};
use godot::prelude::*;

const FONT_SIZE: f32 = 32.0;

pub fn placeholder(block: &Placeholder, lookup: &Lookup) -> Gd<Node> {
    // As large as the block is wide.
    let letter = (1.4 * block.rect.width as f32 / block.label.chars().count().max(1) as f32).min(0.8)
        * lookup.geometry.cell_size.x;
    let (mut node, mut label): (Gd<Node>, Gd<Node>) = match lookup.space {
        Space::TwoD => (area(block, lookup).upcast(), flat_label(block, lookup, letter).upcast()),
        Space::ThreeD => {
            let mut label = Label3D::new_alloc();
            label.set_billboard_mode(BillboardMode::ENABLED);
            label.set_pixel_size(letter / FONT_SIZE);
            label.set_position(Vector3::UP * (block.bounds.size().y / 2.0 + letter));
            (solid(block, lookup).upcast(), label.upcast())
        }
    };
    if block.label.is_empty() {
        label.free();
    } else {
        label.set("text", &block.label.to_variant());
        node.add_child(&label);
    }
    node
}

fn area(block: &Placeholder, lookup: &Lookup) -> Gd<Polygon2D> {
    let mut area = Polygon2D::new_alloc();
    area.set_polygon(&lookup.geometry.corners(block.rect).map(vector2).into());
    area.set_color(tint_color(block.color));
    area.set_z_index(-1);
    defer_to_parent(area.upcast_mut());
    area
}

fn flat_label(block: &Placeholder, lookup: &Lookup, letter: f32) -> Gd<Label> {
    let (mut label, scale) = (Label::new_alloc(), letter / FONT_SIZE);
    let size = Vector2::new(block.label.chars().count() as f32 + 2.0, 2.0) * FONT_SIZE;
    label.add_theme_font_size_override("font_size", FONT_SIZE as i32);
    label.add_theme_constant_override("outline_size", 8);
    label.set_horizontal_alignment(HorizontalAlignment::CENTER);
    label.set_vertical_alignment(VerticalAlignment::CENTER);
    label.set_size(size);
    label.set_scale(Vector2::splat(scale));
    label.set_position(vector2(lookup.geometry.to_position(middle(block.rect))) - size * scale / 2.0);
    label
}

fn solid(block: &Placeholder, lookup: &Lookup) -> Gd<MeshInstance3D> {
    let (mut material, mut mesh, mut node) =
        (StandardMaterial3D::new_gd(), BoxMesh::new_gd(), MeshInstance3D::new_alloc());
    material.set_albedo(tint_color(block.color));
    mesh.set_size(vector3(block.bounds.size()) + Vector3::UP * 0.004 * lookup.geometry.cell_size.x);
    mesh.set_material(&material);
    node.set_mesh(&mesh);
    node.set_position(vector3(block.bounds.middle()));
    node
}
