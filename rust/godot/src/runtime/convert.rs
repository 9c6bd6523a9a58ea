//! Between the types of the core and the scene crate, and Godot's.

use city_generator_core::error::check_range;
use city_generator_core::grid::Position;
use city_generator_core::{Error, Point, Rect, Result, Size};
use city_generator_scene::geometry::PixelRect;
use city_generator_scene::glam::{Affine2, Affine3A, Mat3, Vec2, Vec3, Vec4};
use godot::builtin::PackedArray;
use godot::meta::PackedElement;
use godot::prelude::*;
use godot::register::info::PropertyUsageFlags;
use std::ops::RangeInclusive;

pub fn point(cell: Vector2i) -> Point {
    Point::new(cell.x, cell.y)
}

pub fn vector(cell: Point) -> Vector2i {
    Vector2i::new(cell.x, cell.y)
}

pub fn size_vector(size: Size) -> Vector2i {
    Vector2i::new(size.width, size.height)
}

pub fn rect(rect: Rect2i) -> Rect {
    Rect::new(rect.position.x, rect.position.y, rect.size.x, rect.size.y)
}

pub fn rect2i(rect: Rect) -> Rect2i {
    Rect2i::from_components(rect.x, rect.y, rect.width, rect.height)
}

pub fn cell_array(cells: impl IntoIterator<Item = Point>) -> Array<Vector2i> {
    cells.into_iter().map(vector).collect()
}

pub fn position(point: Vector2) -> Position {
    Position::new(point.x, point.y)
}

/// Fails if it holds NaN or infinity.
pub fn finite(name: &str, point: Vector2) -> Result<Vector2> {
    let refusal = || Error::new(format!("{name} is {point}, but must be finite."));
    Some(point).filter(|point| point.is_finite()).ok_or_else(refusal)
}

pub fn finite3(name: &str, position: Vector3) -> Result<Vector3> {
    let refusal = || Error::new(format!("{name} is {position}, but must be finite."));
    Some(position).filter(|position| position.is_finite()).ok_or_else(refusal)
}

pub fn points(positions: &[Position]) -> PackedVector2Array {
    column(positions, |at| [Vector2::new(at.x, at.y)])
}

pub fn color([red, green, blue, alpha]: [u8; 4]) -> Color {
    Color::from_rgba8(red, green, blue, alpha)
}

pub fn color_bytes(color: Color) -> [u8; 4] {
    [color.r8(), color.g8(), color.b8(), color.a8()]
}

pub fn vec2(vector: Vector2) -> Vec2 {
    Vec2::new(vector.x, vector.y)
}

pub fn vector2(vec: Vec2) -> Vector2 {
    Vector2::new(vec.x, vec.y)
}

pub fn vec3(vector: Vector3) -> Vec3 {
    Vec3::from_array(vector.to_array())
}

pub fn vector3(vec: Vec3) -> Vector3 {
    Vector3::from_array(vec.to_array())
}

pub fn rect2(rect: PixelRect) -> Rect2 {
    Rect2::new(vector2(rect.position), vector2(rect.size))
}

pub fn tint(color: Color) -> Vec4 {
    Vec4::new(color.r, color.g, color.b, color.a)
}

pub fn tint_color(tint: impl Into<[f32; 4]>) -> Color {
    let [red, green, blue, alpha] = tint.into();
    Color::from_rgba(red, green, blue, alpha)
}

pub fn affine2(Transform2D { a, b, origin }: Transform2D) -> Affine2 {
    Affine2::from_cols(vec2(a), vec2(b), vec2(origin))
}

pub fn transform2d(affine: Affine2) -> Transform2D {
    let [a, b, origin] = affine.to_cols_array_2d().map(Vector2::from_array);
    Transform2D::from_cols(a, b, origin)
}

pub fn affine3(Transform3D { basis, origin }: Transform3D) -> Affine3A {
    let [x, y, z] = basis.to_cols().map(vec3);
    Affine3A::from_mat3_translation(Mat3::from_cols(x, y, z), vec3(origin))
}

pub fn transform3d(affine: Affine3A) -> Transform3D {
    let [x, y, z, origin] = affine.to_cols_array_2d().map(Vector3::from_array);
    Transform3D::from_cols(x, y, z, origin)
}

/// The names of the properties that a scene or resource file would hold.
pub fn stored_properties(object: &Gd<Object>) -> Vec<StringName> {
    let is_stored =
        |property: &VarDictionary| property.at("usage").to::<PropertyUsageFlags>().is_set(PropertyUsageFlags::STORAGE);
    let properties = object.get_property_list();
    properties
        .iter_shared()
        .filter(is_stored)
        .map(|property| StringName::from(&property.at("name").stringify()))
        .collect()
}

pub fn strings(names: &PackedStringArray) -> Vec<String> {
    names.as_slice().iter().map(GString::to_string).collect()
}

/// An integer property as the core takes it, if it is in range.
pub fn narrow(property: &str, value: i64, range: RangeInclusive<i32>) -> Result<i32> {
    check_range(property, value, i64::from(*range.start())..=i64::from(*range.end())).map(|value| value as i32)
}

/// A zeroed array that `write` fills in place, which spares a copy of a million cells.
pub fn packed<T: PackedElement>(length: usize, write: impl FnOnce(&mut [T])) -> PackedArray<T> {
    let mut array = PackedArray::new();
    array.resize(length);
    write(array.as_mut_slice());
    array
}

/// `N` values for each item, one item after another.
pub fn column<I, T: PackedElement, const N: usize>(items: &[I], values: impl Fn(&I) -> [T; N]) -> PackedArray<T> {
    packed(items.len() * N, |array| {
        array.as_chunks_mut().0.iter_mut().zip(items).for_each(|(slot, item)| *slot = values(item));
    })
}

pub fn pair(point: Point) -> [i32; 2] {
    [point.x, point.y]
}

pub fn names(names: &[String]) -> PackedStringArray {
    names.iter().map(GString::from).collect()
}

/// The option that an enum property's `value` stands for. Each option comes with its constant's name.
pub fn choice<T: Copy>(property: &str, value: i64, options: &[(&str, T)]) -> Result<T> {
    let option = usize::try_from(value).ok().and_then(|index| options.get(index));
    option.map(|&(_, option)| option).ok_or_else(|| {
        let names: Vec<_> = options.iter().zip(0..).map(|((name, _), number)| format!("{name} ({number})")).collect();
        Error::new(format!("{property} is {value}, but must be {}.", names.join(" or ")))
    })
}
