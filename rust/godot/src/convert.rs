//! Between the core's types and Godot's.

use city_generator_core::error::check_range;
use city_generator_core::{Error, Point, Rect, Result, Size};
use godot::builtin::PackedArray;
use godot::meta::PackedElement;
use godot::prelude::*;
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

pub fn color([red, green, blue, alpha]: [u8; 4]) -> Color {
    Color::from_rgba8(red, green, blue, alpha)
}

pub fn color_bytes(color: Color) -> [u8; 4] {
    [color.r8(), color.g8(), color.b8(), color.a8()]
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

/// The option that an enum property's `value` stands for. Each option comes with its constant's name.
pub fn choice<T: Copy>(property: &str, value: i64, options: &[(&str, T)]) -> Result<T> {
    let option = usize::try_from(value).ok().and_then(|index| options.get(index));
    option.map(|&(_, option)| option).ok_or_else(|| {
        let names: Vec<_> = options.iter().zip(0..).map(|((name, _), number)| format!("{name} ({number})")).collect();
        Error::new(format!("{property} is {value}, but must be {}.", names.join(" or ")))
    })
}
