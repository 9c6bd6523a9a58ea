//! The shape of a town: a few octagons that overlap. Its edges run straight or at 45°, as a ring road can.

use crate::grid::rng::{Key, Stream};
use crate::grid::{BitGrid, Rect, Side, Size};

/// The cells that a town of this size may take. Its middle is among them.
pub fn outline(size: Size, key: Key) -> BitGrid {
    let (mut cells, stream) = (BitGrid::new(size), &mut key.stream());
    stamp_octagon(&mut cells, centred(size, part_of(size, 62, 78, stream)));
    let spared = Side::ALL[stream.below(4) as usize];
    for side in Side::ALL {
        let Size { width, height } = part_of(size, 40, 60, stream);
        let mut aside = |free: i32| stream.between(free / 8, free * 7 / 8);
        let (x, y) = (aside(size.width - width), aside(size.height - height));
        let (x, y) = [(x, 0), (size.width - width, y), (x, size.height - height), (0, y)][side as usize];
        if side != spared || stream.chance(0.4) {
            stamp_octagon(&mut cells, Rect::new(x, y, width, height));
        }
    }
    // A notch of a cell or two would have a road on each side.
    let framed = cells.cropped(size.rect().grow(2));
    framed.grown().grown().shrunk().shrunk().cropped(Rect::new(2, 2, size.width, size.height))
}

/// The cells round the middle that are dry land whatever the terrain has there.
pub fn heart(size: Size) -> BitGrid {
    let (mut cells, side) = (BitGrid::new(size), (size.width.min(size.height) / 2).max(14));
    stamp_octagon(&mut cells, centred(size, Size::new(side, side)));
    cells
}

fn part_of(size: Size, least_percent: i32, most_percent: i32, stream: &mut Stream) -> Size {
    let mut part = |side: i32| side * stream.between(least_percent, most_percent) / 100;
    Size::new(part(size.width), part(size.height))
}

fn centred(whole: Size, part: Size) -> Rect {
    Rect::new((whole.width - part.width) / 2, (whole.height - part.height) / 2, part.width, part.height)
}

fn stamp_octagon(cells: &mut BitGrid, rect: Rect) {
    let bevel = rect.width.min(rect.height) * 3 / 10;
    for row in 0..rect.height {
        let inset = (bevel - row.min(rect.height - 1 - row)).max(0);
        cells.fill(Rect::new(rect.x + inset, rect.y + row, rect.width - 2 * inset, 1), true);
    }
}
