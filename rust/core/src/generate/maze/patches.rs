//! Chooses the lots that become features, in compact groups of neighbours.

use super::graph::WIDEST_STREET;
use super::{cells_of, share_of};
use crate::grid::rng::Stream;
use crate::grid::{BitGrid, Point, Regions, Side};
use crate::layout::Layers;

const FEWEST_LOTS: i32 = 4;
const MOST_LOTS: i32 = 7;

/// The cells of the chosen lots, and the side of a typical one.
pub fn choose_lots(layers: &Layers, ratio: f32, stream: &mut Stream) -> (BitGrid, i32) {
    let lots = Regions::new(&layers.blocks);
    let count = lots.count() as usize;
    // The smallest share still gives one feature, unless that would take the only lot.
    let mut wanted = share_of(count, ratio).max(usize::from(ratio > 0.0 && count > 1));
    let corners = first_cells(&layers.blocks, &lots);
    let mut chosen = vec![false; count];
    // Lots next to a group are passed over while others are left, so that groups stay apart.
    let mut bordering = vec![false; count];
    let mut order: Vec<u32> = (0..lots.count()).collect();
    let mut candidates = Vec::new();
    for turn in 0..2 * count {
        if wanted == 0 {
            break;
        }
        let (next, keeps_apart) = (turn % count, turn < count);
        order.swap(next, next + stream.below((count - next) as u32) as usize);
        let centre = corners[order[next] as usize] + Point::new(stream.between(-3, 3), stream.between(-3, 3));
        let distance = |lot: &u32| {
            let Point { x, y } = corners[*lot as usize] - centre;
            x * x + y * y
        };
        let group_size = stream.between(FEWEST_LOTS, MOST_LOTS) as usize;
        let mut room = if wanted < group_size + FEWEST_LOTS as usize { wanted } else { group_size };
        candidates.push(order[next]);
        loop {
            candidates.retain(|&lot| !(chosen[lot as usize] || keeps_apart && bordering[lot as usize]));
            let Some(lot) = candidates.iter().copied().min_by_key(distance).filter(|_| room > 0) else { break };
            chosen[lot as usize] = true;
            (wanted, room) = (wanted - 1, room - 1);
            let corner = corners[lot as usize];
            candidates.extend(Side::ALL.iter().filter_map(|&side| lot_across(layers, &lots, corner, side)));
        }
        candidates.drain(..).for_each(|lot| bordering[lot as usize] = true);
    }
    (cells_of(&lots, &chosen), (layers.blocks.count() / count.max(1)).isqrt() as i32)
}

fn first_cells(blocks: &BitGrid, lots: &Regions) -> Vec<Point> {
    let mut cells = Vec::with_capacity(lots.count() as usize);
    blocks.map_around(|at| at.centre & !at.north & !at.west).cells().for_each(|cell| {
        if lots.at(cell) == Some(cells.len() as u32) {
            cells.push(cell);
        }
    });
    cells
}

/// The lot on the other side of the street that bounds `cell`'s lot towards `side`.
fn lot_across(layers: &Layers, lots: &Regions, cell: Point, side: Side) -> Option<u32> {
    let ray = std::iter::successors(Some(cell), |cell| Some(cell.step(side)));
    let mut street = ray.skip_while(|&cell| layers.blocks.get(cell)).take(WIDEST_STREET as usize + 1);
    lots.at(street.find(|&cell| !layers.roads.get(cell))?)
}
