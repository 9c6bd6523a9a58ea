//! Where buildings may stand: on quadrants of the lots, and on the halves of built-over streets.

use super::Purpose;
use crate::grid::rng::Stream;
use crate::grid::{BitGrid, Point, Rect};
use crate::layout::Layers;
use crate::layout::maze::WallKind;

/// Larger quadrants are divided again.
pub const LARGEST_SIDE: i32 = 6;
/// Smaller lots are divided only by walls.
const SMALLEST_HALVED_SIDE: i32 = 4;
/// How often quadrants stay apart although no wall parts them.
const HALVING_CHANCE: f32 = 0.65;

/// Rectangles of block cells that do not overlap, lie beside a passable cell, and cross no wall.
/// `None` without a maze.
pub fn footprints(layers: &Layers) -> Option<Vec<Rect>> {
    let maze = layers.maze.as_ref()?;
    let mut divider = Divider {
        frontage: layers.passable.grown_by_sides(),
        past_wall: [BitGrid::new(layers.size()), BitGrid::new(layers.size())],
        stream: Purpose::Footprints.stream(layers),
        footprints: Vec::new(),
    };
    let mut lots = layers.blocks.without(&maze.alleys);
    for wall in &maze.walls {
        let (street, middle) = (wall.street, wall.street.middle());
        street
            .flanks(middle)
            .into_iter()
            .for_each(|cell| divider.past_wall[usize::from(!street.runs_east)].set(cell, true));
        if wall.kind == WallKind::BuiltOver {
            lots.fill(street.rect, false);
            let halves = [street.part(0, middle), street.part(middle, street.length() - middle)];
            divider.footprints.extend(halves.into_iter().filter(|half| !half.is_empty()));
        }
    }
    for_each_rectangle(lots, |lot| {
        let first_axis = divider.stream.below(2) as usize;
        divider.divide(lot, first_axis, [true; 2]);
    });
    Some(divider.footprints)
}

/// Covers the cells with rectangles, each as wide and then as high as it can be.
fn for_each_rectangle(mut cells: BitGrid, mut visit: impl FnMut(Rect)) {
    let mut runs = Vec::new();
    for y in 0..cells.size().height {
        runs.extend(cells.runs(y));
        for run in runs.drain(..) {
            let row = |below| Rect::new(run.start, y + below, run.len() as i32, 1);
            let height = 1 + (1..).take_while(|&below| cells.count_in(row(below)) == run.len()).count() as i32;
            let rect = Rect { height, ..row(0) };
            cells.fill(rect, false);
            visit(rect);
        }
    }
}

/// Axis 0 is x and axis 1 is y.
struct Divider {
    frontage: BitGrid,
    /// For each axis, the cells beside a closed street that follow its wall.
    past_wall: [BitGrid; 2],
    stream: Stream,
    footprints: Vec<Rect>,
}

impl Divider {
    /// `whole` says for each axis whether `rect` still spans both quadrants.
    fn divide(&mut self, rect: Rect, first_axis: usize, mut whole: [bool; 2]) {
        if self.frontage.count_in(rect) == 0 {
            return;
        }
        for axis in [first_axis, 1 - first_axis] {
            let side = [rect.width, rect.height][axis];
            let may_halve = std::mem::take(&mut whole[axis]) && side >= SMALLEST_HALVED_SIDE;
            let cut = self.wall_across(rect, axis).or_else(|| {
                (side > LARGEST_SIDE || may_halve && self.stream.chance(HALVING_CHANCE)).then_some(side / 2)
            });
            if let Some(at) = cut {
                let parts = [
                    [Rect { width: at, ..rect }, Rect { x: rect.x + at, width: side - at, ..rect }],
                    [Rect { height: at, ..rect }, Rect { y: rect.y + at, height: side - at, ..rect }],
                ];
                return parts[axis].into_iter().for_each(|part| self.divide(part, 1 - axis, whole));
            }
        }
        self.footprints.push(rect);
    }

    /// How far along `axis` a wall meets `rect`, searching from the middle so that the parts are even.
    fn wall_across(&self, rect: Rect, axis: usize) -> Option<i32> {
        let side = [rect.width, rect.height][axis];
        (side / 2..side).chain((1..side / 2).rev()).filter(|&at| at > 0).find(|&at| {
            let edges = [
                [Point::new(rect.x + at, rect.y), Point::new(rect.x + at, rect.bottom() - 1)],
                [Point::new(rect.x, rect.y + at), Point::new(rect.right() - 1, rect.y + at)],
            ];
            edges[axis].iter().any(|&cell| self.past_wall[axis].get(cell))
        })
    }
}
