//! Finds a plot for each landmark.
//!
//! Each takes the best plot near where it wants to be, first on the town's own land and then on any. If one finds none,
//! all take their plots in a tight packing. That packing does not depend on the seed, and settings for which there is
//! none are refused. So every seed gets every landmark.

use super::settings::{LandmarkPlacement, LandmarkType};
use crate::error::{Error, Result};
use crate::grid::rng::{Key, Stream};
use crate::grid::{BitGrid, Point, Rect, Size, cells};
use crate::layout::landmarks::Plot;
use std::cmp::Reverse;

/// The streets make room within two cells of a plot, and must not touch the street before another.
const GAP: i32 = 3;

/// A search looks this far round its aim at first. Further out it looks at as many places, further apart.
const FIRST_REACH: i32 = 8;

/// A plot, and the index of its type.
pub type Placed = (usize, Plot);

pub struct Placing<'a> {
    pub types: &'a [LandmarkType],
    /// Where plots may lie, the best first. The last is the same for every seed.
    pub rooms: &'a [BitGrid],
    pub roads: &'a BitGrid,
    /// The cells on which a plot that needs no road moved may lie, even outside the rooms.
    pub lots: &'a BitGrid,
    /// The roads that should not have to go round a plot.
    pub main_roads: &'a BitGrid,
    /// The cells that landmarks aim at, if they stand anywhere.
    pub aims: &'a BitGrid,
    pub water: &'a BitGrid,
    /// Each gets the `count` of every type.
    pub centres: &'a [Point],
    /// The index of the type that stands for the town's square, to which the main roads are meant to lead.
    pub square: Option<usize>,
    /// Whether a rectangle lies in more than one chunk.
    pub is_cut: &'a dyn Fn(Rect) -> bool,
    pub key: Key,
}

/// Each landmark as the indices of its type and its centre: the fixed ones first, and then the largest.
fn in_order(types: &[LandmarkType], centres: usize) -> Vec<(usize, usize)> {
    let copies =
        |kind: usize| if types[kind].fixed_cell().is_some() { 1 } else { centres } * types[kind].count as usize;
    let mut all: Vec<_> =
        (0..types.len()).flat_map(|kind| (0..copies(kind)).map(move |it| (kind, it % centres.max(1)))).collect();
    all.sort_by_key(|&(kind, _)| (types[kind].fixed_cell().is_none(), Reverse(types[kind].size.area())));
    all
}

/// The plots of a tight packing in `room`. Fails if there is none. `place` is what the user calls the room, and `fix`
/// says how to enlarge it.
pub fn pack(types: &[LandmarkType], centres: usize, room: &BitGrid, place: &str, fix: &str) -> Result<Vec<Placed>> {
    let (mut placed, mut free, mut row) = (Vec::<Placed>::new(), room.clone(), 0);
    for (kind, _) in in_order(types, centres) {
        let of = &types[kind];
        let gap_to = |other: usize| of.spacing.max(types[other].spacing).max(GAP);
        if placed.last().is_none_or(|last| last.0 != kind) {
            (free, row) = (room.clone(), 0);
            placed.iter().for_each(|&(other, plot)| free.fill(plot.rect.grow(gap_to(other)), false));
        }
        let fitting = |corner: Point| of.plots_at(corner).find(|plot| free.count_in(plot.rect) == plot.rect.area());
        let in_row = |y: i32| {
            let runs = free.runs(y).filter(|run| run.len() as i32 >= of.size.width.min(of.size.height));
            runs.flatten().find_map(|x| fitting(Point::new(x, y)))
        };
        let found = of.fixed_cell().map_or_else(|| (row..room.size().height).find_map(in_row), fitting);
        let Some(plot) = found else {
            let (name, Size { width, height }) = (&of.name, of.size);
            return Err(Error::new(if of.fixed_cell().is_some() {
                format!(
                    "landmarks[{kind}] (\"{name}\") does not fit at its cell. It needs {GAP} cells of land on every side, \
                     inside {place} and away from other fixed landmarks. Move its cell."
                )
            } else {
                format!(
                    "landmarks[{kind}] (\"{name}\") does not fit: {place} has no room for {} of {width}×{height} cells \
                     beside the other landmarks. Lower its size, count or spacing, or {fix}.",
                    of.count
                )
            }));
        };
        free.fill(plot.rect.grow(gap_to(kind)), false);
        row = plot.rect.y;
        placed.push((kind, plot));
    }
    Ok(placed)
}

impl Placing<'_> {
    /// `None` if one finds no plot, and the packing has to be used.
    pub fn run(&self) -> Option<Vec<Placed>> {
        let (mut placed, mut stream) = (Vec::new(), self.key.stream());
        let shore = self.water.grown().grown().and(self.aims);
        let mut order = in_order(self.types, self.centres.len());
        order.sort_by_key(|&(kind, _)| (self.types[kind].fixed_cell().is_none(), self.square != Some(kind)));
        for (kind, centre) in order {
            let (of, centre) = (&self.types[kind], self.centres.get(centre).copied().unwrap_or_default());
            let plot = match of.placement {
                LandmarkPlacement::Fixed(cell) => of.plots_at(cell).min_by_key(|&plot| self.trouble(plot)),
                placement => {
                    let is_wet = placement == LandmarkPlacement::Shore && shore.any();
                    let mut draw = || any_cell(if is_wet { &shore } else { self.aims }, &mut stream).unwrap_or(centre);
                    let aim = match placement {
                        LandmarkPlacement::Centre => centre,
                        _ if is_wet || placement == LandmarkPlacement::Anywhere => draw(),
                        _ => (0..24).map(|_| draw()).max_by_key(|it| it.squared_distance(centre))?,
                    };
                    self.rooms.iter().find_map(|room| self.nearest(kind, aim, room, &placed))
                }
            };
            placed.push((kind, plot?));
        }
        Some(placed)
    }

    fn nearest(&self, kind: usize, aim: Point, room: &BitGrid, placed: &[Placed]) -> Option<Plot> {
        let (of, is_square) = (&self.types[kind], self.square == Some(kind));
        let insistence = if of.placement == LandmarkPlacement::Anywhere { 1 } else { 3 };
        let (size, first) = (room.size(), aim - Point::new(of.size.width / 2, of.size.height / 2));
        let reaches = std::iter::successors(Some(FIRST_REACH), |reach| Some(2 * reach));
        reaches.take_while(|&reach| reach < 2 * size.width.max(size.height).max(FIRST_REACH)).find_map(|reach| {
            let (stride, near) =
                ((reach / 16).max(1), cells::single(first).grow(reach + of.size.width.max(of.size.height)));
            let spacing_to = |other: usize| of.spacing.max(self.types[other].spacing);
            let rivals: Vec<_> =
                placed.iter().filter(|it| cells::overlap(it.1.rect.grow(spacing_to(it.0) + GAP), near)).collect();
            let is_free = |plot: &Plot| {
                let is_tidy =
                    !is_square && self.trouble(*plot) == 0 && self.lots.count_in(plot.rect) == plot.rect.area();
                let is_near = |&&(other, rival): &&Placed| {
                    cells::overlap(rival.rect.grow(spacing_to(other).max(if is_tidy { 1 } else { GAP })), plot.rect)
                };
                (is_tidy || room.count_in(plot.rect) == plot.rect.area()) && !rivals.iter().any(is_near)
            };
            let steps = cells::single(Point::ZERO).grow(reach / stride).cells();
            let corners = steps.map(|step| first + Point::new(step.x * stride, step.y * stride));
            let plots = corners.filter(|&it| room.get(it) || self.lots.get(it)).flat_map(|corner| of.plots_at(corner));
            plots.filter(is_free).min_by_key(|&plot| {
                let middle = plot.rect.position() + Point::new(plot.rect.width / 2, plot.rect.height / 2);
                let seam = if (self.is_cut)(plot.rect.grow(1)) { 64 } else { 0 };
                let trouble = if is_square { 0 } else { self.trouble(plot) };
                insistence * middle.manhattan_distance(aim) + trouble + seam
            })
        })
    }

    /// How much the streets have to change for a plot. 0 if they can stay as they are.
    fn trouble(&self, plot: Plot) -> u32 {
        let missing = plot.front().area() - self.roads.count_in(plot.front());
        let cells = missing + self.roads.count_in(plot.rect) / 4 + 8 * self.main_roads.count_in(plot.rect);
        if missing == 0 && self.roads.count_in(plot.rect) == 0 { 0 } else { 6 + cells as u32 }
    }
}

fn any_cell(cells: &BitGrid, stream: &mut Stream) -> Option<Point> {
    let size = cells.size();
    let guess = Point::new(stream.below(size.width as u32) as i32, stream.below(size.height as u32) as i32);
    let mut rows = (0..size.height).map(|row| (guess.y + row) % size.height);
    let y = rows.find(|&y| cells.row(y).iter().any(|&word| word != 0))?;
    let count = cells.count_in(Rect::new(0, y, size.width, 1));
    cells.columns_in(y).nth(guess.x as usize * count / size.width as usize).map(|x| Point::new(x, y))
}
