//! Which neighbours of each road cell are road too.

use crate::grid::{Around, BitGrid, Point};
use crate::layout::Layers;

/// A corner counts only if the two sides next to it do, which leaves the 47 shapes of a blob tile set.
pub fn road_masks(layers: &Layers) -> Vec<u8> {
    let size = layers.size();
    let mut framed = layers.roads.cropped(size.rect().grow(1));
    for &cell in layers.roads_beyond.iter().filter(|&&cell| size.rect().grow(1).contains(cell)) {
        framed.set(cell + Point::new(1, 1), true);
    }
    let inner = crate::grid::Rect::new(1, 1, size.width, size.height);
    let mut masks = vec![0; size.area()];
    let mut add = |bit: u8, neighbour: fn(Around) -> u64| {
        let cells: BitGrid = framed.map_around(|at| at.centre & neighbour(at));
        if cells.any() {
            cells.cropped(inner).add_to_bytes(&mut masks, bit);
        }
    };
    add(1, |at| at.north);
    add(2, |at| at.east);
    add(4, |at| at.south);
    add(8, |at| at.west);
    add(16, |at| at.north & at.east & at.north_east);
    add(32, |at| at.south & at.east & at.south_east);
    add(64, |at| at.south & at.west & at.south_west);
    add(128, |at| at.north & at.west & at.north_west);
    masks
}
