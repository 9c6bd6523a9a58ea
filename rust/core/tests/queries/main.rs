//! The queries and the stored format, against slow and obvious oracles.

mod cells;
mod graph;
mod planned;
mod stored;

use city_generator_core::grid::rng::{Key, Stage};
use city_generator_core::{BitGrid, Layers, Layout, Size};

/// `.` is road, `x` barricaded road, and `#` block.
fn drawn(rows: &[&str]) -> Layout {
    let size = Size::new(rows[0].len() as i32, rows.len() as i32);
    let having = |glyphs: &[u8]| {
        BitGrid::from_fn(size, |cell| glyphs.contains(&rows[cell.y as usize].as_bytes()[cell.x as usize]))
    };
    Layout::new(Layers { passable: having(b"."), ..Layers::new(1, having(b".x"), having(b"#")) })
}

/// Noise of many sizes and densities, which holds every local shape that a city can.
fn noisy_layouts(count: i64) -> impl Iterator<Item = Layout> {
    (0..count).map(|seed| {
        let mut stream = Key::new(seed, Stage::Spawns).stream();
        let size = Size::new(stream.between(1, 140), stream.between(1, 24));
        let share = [0.0, 0.004, 0.3, 0.5, 0.7, 0.9, 1.0][seed as usize % 7];
        let roads = BitGrid::from_fn(size, |_| stream.chance(share));
        let passable = BitGrid::from_fn(size, |cell| roads.get(cell) && stream.chance(0.97));
        Layout::new(Layers { passable, ..Layers::new(seed, roads.clone(), roads.inverted()) })
    })
}
