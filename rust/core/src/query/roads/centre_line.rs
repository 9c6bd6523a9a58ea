//! The curve along the middle of a road that is one cell wide, for drawing it as its lanes run.

use super::curves::{add, add_corner, rounded};
use crate::grid::{Point, Position, Side};
use crate::layout::Layout;

/// The curve in a cell depends on the roads up to this many cells away.
pub const CURVE_SIGHT: i32 = 6;

/// A place on a curve, and the way from there to the right, whose length is 1 unless it lies askew.
pub type Section = (Position, Position);

impl Layout {
    /// The two sides of a road cell that is no junction, dead end or part of a wide road.
    pub fn through_sides(&self, cell: Point) -> Option<[Side; 2]> {
        let mask = self.roads.get(cell).then(|| self.road_masks()[self.size().index(cell)])?;
        let first = Side::first_in(mask).filter(|_| mask.count_ones() == 2)?;
        Some([first, Side::first_in(mask & !first.bit())?])
    }

    /// `parts + 1` sections from where the road enters a cell to where it leaves. `None` where it does not curve.
    pub fn curve_in(&self, cell: Point, parts: usize) -> Option<Vec<Section>> {
        let [back, ahead] = self.through_sides(cell)?;
        let walk = |side| std::iter::successors(Some((cell, side)), |&(at, exit)| self.next_cell(at, exit));
        let (first, entry) = walk(back).take(CURVE_SIGHT as usize + 1).last()?;
        let (behind, mut line, mut town_steps) =
            (walk(back).take(CURVE_SIGHT as usize + 1).count(), Vec::new(), Vec::new());
        let edge = |cell: Point, side: Side| Position::middle_of(cell).moved(side, 0.5);
        let exit = self.through_sides(first)?.into_iter().find(|&side| side != entry)?;
        let way = std::iter::successors(Some((first, exit)), |&(at, exit)| self.next_cell(at, exit));
        let mut heading = entry.opposite();
        add(&mut line, edge(first, entry));
        for (at, exit) in way.take(behind + CURVE_SIGHT as usize) {
            if exit != heading && !self.is_diagonal(at) {
                add_corner(&mut line, [edge(at, heading.opposite()), edge(at, exit)], [heading, exit]);
            }
            town_steps.extend((self.is_diagonal(at) && !self.is_rural(at)).then_some(at));
            add(&mut line, edge(at, exit));
            heading = exit;
        }
        let line = rounded(&line, &town_steps);
        let [from, to] = [back, ahead].map(|side| distance_along(&line, edge(cell, side)));
        let section = |part: usize| {
            let along = from + (to - from) * part as f32 / parts as f32;
            let right = (point_at(&line, along + 0.08) - point_at(&line, along - 0.08)).normalized().right();
            // At a junction or a seam it ends along the cell's edge.
            let end = [(0, back, back.opposite()), (parts, ahead, ahead)]
                .into_iter()
                .find(|it| it.0 == part && self.next_cell(cell, it.1).is_none());
            let askew = end.map(|(.., heading)| Position::from(heading.offset()).right());
            (point_at(&line, along), askew.map_or(right, |edge| edge * (1.0 / edge.dot(right).max(0.7))))
        };
        let sections: Vec<_> = (0..=parts).map(section).collect();
        let is_straight =
            back == ahead.opposite() && sections.iter().all(|it| it.1.dot(ahead.offset().into()).abs() < 1e-3);
        (!is_straight).then_some(sections)
    }

    /// The cell beyond `exit` and the side on which the road leaves that, if it leads through.
    fn next_cell(&self, cell: Point, exit: Side) -> Option<(Point, Side)> {
        let next = cell.step(exit);
        Some((next, self.through_sides(next)?.into_iter().find(|&side| side != exit.opposite())?))
    }
}

/// How far along a line it comes nearest to `point`.
fn distance_along(line: &[Position], point: Position) -> f32 {
    let nearest = line.array_windows().scan(0.0, |begin, &[from, to]| {
        let length = from.distance(to);
        let along = ((point - from).dot(to - from) / length).clamp(0.0, length);
        *begin += length;
        Some((*begin - length + along, from.towards(to, along / length).distance(point)))
    });
    nearest.min_by(|one, other| one.1.total_cmp(&other.1)).map_or(0.0, |it| it.0)
}

fn point_at(line: &[Position], mut along: f32) -> Position {
    for &[from, to] in line.array_windows() {
        if along <= from.distance(to) {
            return from.towards(to, along.max(0.0) / from.distance(to));
        }
        along -= from.distance(to);
    }
    line[line.len() - 1]
}
