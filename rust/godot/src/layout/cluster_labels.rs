//! The array of `get_clusters()`. For a large map it is fresh memory, and a second thread shortens the wait for that.

use crate::convert::packed;
use city_generator_core::Layout;
use godot::prelude::*;
use std::sync::Mutex;
use std::thread;

const CELLS_WORTH_A_THREAD: usize = 2048 * 2048;

pub fn of(layout: &Layout) -> PackedInt32Array {
    let size = layout.size();
    if size.area() < CELLS_WORTH_A_THREAD {
        return packed(size.area(), |labels| layout.clusters().write_labels(0, labels));
    }
    let mut labels = with_help(|| _ = layout.clusters(), || packed(size.area(), |_| ()));
    let middle = size.height / 2;
    let (north, south) = labels.as_mut_slice().split_at_mut((middle * size.width) as usize);
    let halves = Mutex::new(vec![(0, north), (middle, south)]);
    let write = || {
        while let Some((first_row, half)) = halves.lock().ok().and_then(|mut halves| halves.pop()) {
            layout.clusters().write_labels(first_row, half);
        }
    };
    with_help(write, write);
    labels
}

/// Runs `help` beside `work`, if a thread is to be had.
fn with_help<T>(help: impl FnOnce() + Send, work: impl FnOnce() -> T) -> T {
    thread::scope(|scope| {
        let _ = thread::Builder::new().spawn_scoped(scope, help);
        work()
    })
}
