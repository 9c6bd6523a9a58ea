//! One column of a nested array, in any of the forms that a script may give it.

use super::elements;
use godot::builtin::PackedArray;
use godot::meta::PackedElement;
use godot::prelude::*;

pub enum Column {
    Plain(AnyArray),
    Bytes(PackedByteArray),
    Int32(PackedInt32Array),
    Int64(PackedInt64Array),
    Float32(PackedFloat32Array),
    Float64(PackedFloat64Array),
}

impl Column {
    pub fn new(value: &Variant) -> Option<Self> {
        Some(match value.get_type() {
            VariantType::ARRAY => Self::Plain(value.try_to().ok()?),
            VariantType::PACKED_BYTE_ARRAY => Self::Bytes(value.to()),
            VariantType::PACKED_INT32_ARRAY => Self::Int32(value.to()),
            VariantType::PACKED_INT64_ARRAY => Self::Int64(value.to()),
            VariantType::PACKED_FLOAT32_ARRAY => Self::Float32(value.to()),
            VariantType::PACKED_FLOAT64_ARRAY => Self::Float64(value.to()),
            _ => return None,
        })
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Plain(cells) => cells.len(),
            Self::Bytes(cells) => cells.len(),
            Self::Int32(cells) => cells.len(),
            Self::Int64(cells) => cells.len(),
            Self::Float32(cells) => cells.len(),
            Self::Float64(cells) => cells.len(),
        }
    }

    /// Replaces the contents of `values` with the cells. What is no number becomes NaN.
    pub fn read(&self, values: &mut Vec<f64>) {
        values.clear();
        match self {
            Self::Plain(cells) => elements::read_numbers(cells, values),
            Self::Bytes(cells) => values.extend(cells.as_slice().iter().map(|&cell| f64::from(cell))),
            Self::Int32(cells) => values.extend(cells.as_slice().iter().map(|&cell| f64::from(cell))),
            Self::Int64(cells) => values.extend(cells.as_slice().iter().map(|&cell| cell as f64)),
            Self::Float32(cells) => values.extend(cells.as_slice().iter().map(|&cell| f64::from(cell))),
            Self::Float64(cells) => values.extend(cells.as_slice()),
        }
    }

    /// Stores each label that is not 0, keeping the column's type, and returns the column.
    pub fn relabel(self, labels: &[u32]) -> Variant {
        fn store_packed<T: PackedElement>(mut cells: PackedArray<T>, labels: &[u32], convert: fn(u32) -> T) -> Variant {
            let labelled = cells.as_mut_slice().iter_mut().zip(labels).filter(|(_, label)| **label != 0);
            labelled.for_each(|(cell, &label)| *cell = convert(label));
            cells.to_variant()
        }
        match self {
            Self::Plain(mut cells) => {
                elements::write_numbers(&mut cells, labels.iter().map(|&label| (label != 0).then_some(label.into())));
                cells.to_variant()
            }
            Self::Bytes(cells) => store_packed(cells, labels, |label| label as u8),
            Self::Int32(cells) => store_packed(cells, labels, |label| label as i32),
            Self::Int64(cells) => store_packed(cells, labels, i64::from),
            Self::Float32(cells) => store_packed(cells, labels, |label| label as f32),
            Self::Float64(cells) => store_packed(cells, labels, f64::from),
        }
    }
}
