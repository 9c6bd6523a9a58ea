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
            Self::Plain(cells) => elements::read(cells, |cells| values.extend(cells.iter().map(number))),
            Self::Bytes(cells) => values.extend(cells.as_slice().iter().map(|&cell| f64::from(cell))),
            Self::Int32(cells) => values.extend(cells.as_slice().iter().map(|&cell| f64::from(cell))),
            Self::Int64(cells) => values.extend(cells.as_slice().iter().map(|&cell| cell as f64)),
            Self::Float32(cells) => values.extend(cells.as_slice().iter().map(|&cell| f64::from(cell))),
            Self::Float64(cells) => values.extend(cells.as_slice()),
        }
    }

    /// Stores each label that is not 0, keeping the column's type, and returns the column.
    pub fn relabel(self, labels: &[u32]) -> Variant {
        fn store<T>(cells: &mut [T], labels: &[u32], convert: impl Fn(u32) -> T) {
            cells
                .iter_mut()
                .zip(labels)
                .filter(|(_, label)| **label != 0)
                .for_each(|(cell, &label)| *cell = convert(label));
        }
        fn store_packed<T: PackedElement>(mut cells: PackedArray<T>, labels: &[u32], convert: fn(u32) -> T) -> Variant {
            store(cells.as_mut_slice(), labels, convert);
            cells.to_variant()
        }
        match self {
            Self::Plain(mut cells) => {
                if cells.element_type().variant_type() == VariantType::FLOAT {
                    elements::write(&mut cells, |cells| store(cells, labels, |label| f64::from(label).to_variant()));
                } else {
                    elements::write(&mut cells, |cells| store(cells, labels, |label| i64::from(label).to_variant()));
                }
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

fn number(cell: &Variant) -> f64 {
    match cell.get_type() {
        VariantType::INT => cell.to::<i64>() as f64,
        VariantType::FLOAT => cell.to(),
        _ => f64::NAN,
    }
}
