//! The rare places that closing whole streets cannot mend, and that are cut cell by cell beforehand.
//!
//! A knot is a loop of single road with no straight street in it, as around a block of one cell with a side
//! road on every face. A pinch is two roads that touch at a corner only, where a player could slip through.

use super::cutter::{Cutter, Gaps};
use super::graph::StreetGraph;
use crate::grid::{BitGrid, Point, Regions, Side};

/// The roads without their tangles, or `None` if they have none. A tangle that would cost a `spared` cell stays.
pub fn cut(roads: &BitGrid, graph: &StreetGraph, spared: Option<BitGrid>) -> Option<BitGrid> {
    let pinched = roads.map_around(|at| {
        let towards = |beside: u64, above: u64, below: u64| !beside & (above & !at.north | below & !at.south);
        at.centre & (towards(at.east, at.north_east, at.south_east) | towards(at.west, at.north_west, at.south_west))
    });
    let has_knots = has_knots(roads, graph);
    if !has_knots && !pinched.any() {
        return None;
    }
    let mut cutter = Cutter::new(roads, spared);
    if has_knots {
        cut_knots(roads, graph, &mut cutter);
    }
    pinched.cells().for_each(|cell| cut_pinch(cell, &mut cutter));
    let parts = Regions::new(cutter.open());
    let areas = parts.areas();
    let largest = (0..parts.count()).max_by_key(|&part| areas[part as usize]);
    Some(parts.select(|part| Some(part) == largest))
}

/// Double roads may have loops, so they have no knots.
fn has_knots(roads: &BitGrid, graph: &StreetGraph) -> bool {
    let cells = graph.junctions.cells();
    let links =
        cells.map_around(|at| at.centre & at.east).count() + cells.map_around(|at| at.centre & at.south).count();
    links + graph.junction_count() > cells.count()
        && !roads.map_around(|at| at.centre & at.east & at.south & at.south_east).any()
}

/// Every knot has a T-junction. Closing it together with the first cell of its stem leaves no pinch.
fn cut_knots(roads: &BitGrid, graph: &StreetGraph, cutter: &mut Cutter) {
    let mut holes = Gaps::between(graph.junctions.cells());
    let tees = roads.map_around(|at| at.centre & at.three_or_more_sides());
    // Only where every stem is the one way to somewhere does a knot cost that part of the city.
    for may_cut_off in [false, !cutter.spares_cells()] {
        for tee in tees.cells() {
            let Some(back) = Side::first_in(!roads.sides(tee)) else { continue };
            let (stem, arm) = (tee.step(back.opposite()), back.clockwise());
            let (behind, ahead) = (tee.step(back), stem.step(arm));
            let is_through = [tee, tee.step(arm), tee.step(arm.opposite())].iter().all(|&cell| cutter.open().get(cell));
            if is_through && !holes.joined(behind, ahead) && (may_cut_off || cutter.can_close(&[tee, stem])) {
                cutter.close(&[tee, stem]);
                holes.join(behind, ahead);
            }
        }
    }
}

/// Closes the fewest cells from `cell` on that end its pinch, if the roads can spare them.
fn cut_pinch(cell: Point, cutter: &mut Cutter) {
    if !cutter.is_pinched(cell) {
        return;
    }
    let pairs = cell.neighbours().map(|next| [cell, next]);
    let triples = pairs.iter().flat_map(|&[cell, next]| next.neighbours().map(|last| vec![cell, next, last]));
    let mut choices = [vec![cell]].into_iter().chain(pairs.map(Vec::from)).chain(triples);
    if let Some(cells) =
        choices.find(|cells| cells.iter().all(|&cell| cutter.open().get(cell)) && cutter.can_close(cells))
    {
        cutter.close(&cells);
    }
}
