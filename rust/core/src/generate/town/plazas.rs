//! What stands on a plaza: a fountain in the middle, benches that face it, and trees round the edge.

use super::{PropKind, TownSettings};
use crate::grid::{BitGrid, Point, Rect, Side};
use crate::layout::town::{Prop, Town};

pub(crate) const FOUNTAIN: &str = "fountain";
const MIDDLE: u8 = 128;

/// Adds the props of the `plazas`, which are rectangles.
pub(super) fn furnish(settings: &TownSettings, plazas: &BitGrid, town: &mut Town) {
    let fountain = town.prop_names.len() as u8;
    town.prop_names.push(FOUNTAIN.into());
    for corner in plazas.map_around(|at| at.centre & !at.north & !at.west).cells() {
        let length = |side| {
            let onward = std::iter::successors(Some(corner), move |cell| Some(cell.step(side)));
            onward.take_while(|&cell| plazas.get(cell)).count() as i32
        };
        let plaza = Rect::new(corner.x, corner.y, length(Side::East), length(Side::South));
        // In half cells, since the middle of an even side lies between two cells.
        let middle = Point::new(2 * plaza.x + plaza.width, 2 * plaza.y + plaza.height);
        let mut add = |kind: u8, Point { x, y }: Point, facing: Side| {
            let (cell, offset) = (Point::new(x / 2, y / 2), [x, y].map(|at| MIDDLE * (at % 2) as u8));
            if plazas.get(cell) && settings.prop_densities.get(usize::from(kind)).is_none_or(|&density| density > 0.0) {
                town.props.push(Prop { cell, kind, offset, facing });
            }
        };
        add(fountain, middle, Side::South);
        if plaza.width.min(plaza.height) < 5 {
            continue;
        }
        for side in Side::ALL {
            let Point { x, y } = side.offset();
            add(PropKind::Bench as u8, middle + Point::new(3 * x, 3 * y), side.opposite());
        }
        // Every other cell from the corners, with a way in at the middle of each side.
        for cell in plaza.cells().filter(|&cell| !plaza.grow(-1).contains(cell)) {
            let at = Point::new(2 * cell.x + 1, 2 * cell.y + 1);
            let (across, down) = ((at.x - middle.x).abs(), (at.y - middle.y).abs());
            let from_corner = (plaza.width - 1 - across + plaza.height - 1 - down) / 2;
            if from_corner % 2 == 0 && across.min(down) > 2 {
                add(PropKind::Tree as u8, at, Side::South);
            }
        }
    }
}
