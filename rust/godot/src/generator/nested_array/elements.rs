//! An array's elements as a slice. Going through `Array::get` and `set` costs several engine calls and
//! a copy for each of a million cells.

use godot::prelude::*;
use godot::sys::{self, GodotFfi};

/// Runs `read` on the elements. It must not touch the array in any other way.
pub fn read<R>(array: &AnyArray, read: impl FnOnce(&[Variant]) -> R) -> R {
    if array.is_empty() {
        return read(&[]);
    }
    // SAFETY: Godot keeps the elements contiguous, `Variant` has their layout, and index 0 exists.
    // `array` keeps them alive, and no script runs on this thread until `read` returns.
    read(unsafe {
        let first = sys::interface_fn!(array_operator_index_const)(array.sys(), 0);
        std::slice::from_raw_parts(first.cast(), array.len())
    })
}

/// Runs `write` on the elements of an array that is not read-only. It must store only values of the
/// array's element type, and not touch the array in any other way.
pub fn write<R>(array: &mut AnyArray, write: impl FnOnce(&mut [Variant]) -> R) -> R {
    if array.is_empty() || array.is_read_only() {
        return write(&mut []);
    }
    // SAFETY: as in `read`. This call also unshares the buffer from the array's shallow duplicates.
    write(unsafe {
        let first = sys::interface_fn!(array_operator_index)(array.sys_mut(), 0);
        std::slice::from_raw_parts_mut(first.cast(), array.len())
    })
}
