//! An array's numbers, read and written in place. Going through `Array::get` and `set` costs several
//! engine calls and a copy for each of a million cells.

use godot::prelude::*;
use godot::sys::{self, GodotFfi};

/// Appends the elements to `numbers`. What is no number becomes NaN.
pub fn read_numbers(array: &AnyArray, numbers: &mut Vec<f64>) {
    if array.is_empty() {
        return;
    }
    // Older engines copy an element of a read-only array into one temporary and point at that. A duplicate is never
    // read-only, and shares the elements, so it costs nothing.
    let array = &array.duplicate_shallow();
    // SAFETY: Godot keeps the elements contiguous, each as large as a `Variant`, and `array` keeps them
    // alive. Each is read by the engine's own function for the type that it has.
    unsafe {
        let (type_of, reader) =
            (sys::interface_fn!(variant_get_type), sys::interface_fn!(get_variant_to_type_constructor));
        let read_int = reader(sys::GDEXTENSION_VARIANT_TYPE_INT).expect("Godot has integers");
        let first = sys::interface_fn!(array_operator_index_const)(array.sys(), 0).cast::<Variant>();
        numbers.extend((0..array.len()).map(|index| {
            let element = first.add(index);
            match type_of(element.cast_const().cast()) {
                sys::GDEXTENSION_VARIANT_TYPE_INT => {
                    let mut number = 0_i64;
                    read_int((&raw mut number).cast(), element.cast());
                    number as f64
                }
                sys::GDEXTENSION_VARIANT_TYPE_FLOAT => (*element).to(),
                _ => f64::NAN,
            }
        }));
    }
}

/// Stores each of `numbers` that is not `None`, as a float in an `Array[float]` and otherwise as an int.
/// The array holds only numbers or null, and is not read-only.
pub fn write_numbers(array: &mut AnyArray, numbers: impl Iterator<Item = Option<i64>>) {
    let holds_floats = array.element_type().variant_type() == VariantType::FLOAT;
    // SAFETY: the constructor writes one `Variant` over another that owns nothing.
    unsafe {
        let write_int = sys::interface_fn!(get_variant_from_type_constructor)(sys::GDEXTENSION_VARIANT_TYPE_INT);
        let write_int = write_int.expect("Godot has integers");
        for (element, number) in elements(array).iter_mut().zip(numbers) {
            match number {
                Some(number) if holds_floats => *element = (number as f64).to_variant(),
                Some(mut number) => write_int(std::ptr::from_mut(element).cast(), (&raw mut number).cast()),
                None => {}
            }
        }
    }
}

/// Replaces an element, of a typed array too, by a value of the same type.
pub fn replace(array: &mut AnyArray, index: usize, value: Variant) {
    // SAFETY: the slice is dropped before the old value, which may be the last owner of something.
    drop(unsafe { elements(array) }.get_mut(index).map(|element| std::mem::replace(element, value)));
}

/// Equal for two references to one array, and for no two other arrays that have elements.
pub fn identity(array: &mut AnyArray) -> usize {
    // SAFETY: only the address is kept.
    unsafe { elements(array) }.as_ptr().addr()
}

/// Also unshares the elements from the array's duplicates.
///
/// # Safety
/// The array must not be touched in any other way while the slice lives.
unsafe fn elements(array: &mut AnyArray) -> &mut [Variant] {
    if array.is_empty() || array.is_read_only() {
        return &mut [];
    }
    // SAFETY: Godot keeps the elements contiguous, each as large as a `Variant`, and index 0 exists.
    unsafe {
        let first = sys::interface_fn!(array_operator_index)(array.sys_mut(), 0);
        std::slice::from_raw_parts_mut(first.cast(), array.len())
    }
}
