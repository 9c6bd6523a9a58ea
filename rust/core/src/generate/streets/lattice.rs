//! The complete lattice of varied streets: main streets, and a grid of local ones in each quarter.

use super::Purpose;
use super::axis::{self, Axis};
use crate::grid::{BitGrid, Point, Rect, Size};

pub struct Lattice {
    pub roads: BitGrid,
    pub main_roads: BitGrid,
    /// Only if asked for. They may reach beyond the grid.
    pub plots: Vec<Plot>,
}

/// The cells between four streets of the lattice.
#[derive(Clone, Copy, Debug)]
pub struct Plot {
    pub rect: Rect,
    pub main_to_west: bool,
    pub main_to_north: bool,
}

pub struct LatticeLines<'a> {
    pub seed: i64,
    pub size: Size,
    /// The world cell of the grid's corner. Each quarter depends only on where it lies in the world.
    pub origin: Point,
    pub columns: &'a Axis,
    pub rows: &'a Axis,
    pub independence: f32,
    pub with_plots: bool,
}

impl LatticeLines<'_> {
    pub fn draw(&self) -> Lattice {
        let key = Purpose::Quarters.key(self.seed);
        let main_roads = straight_roads(self.size, self.columns.mains(), self.rows.mains(), 1);
        let mut roads = main_roads.clone();
        let mut plots = Vec::new();
        let (mut own_columns, mut own_rows) = (Vec::new(), Vec::new());
        for shared_rows in self.rows.spans(self.size.height) {
            let mut uprights = BitGrid::new(Size::new(self.size.width, 1));
            for shared_columns in self.columns.spans(self.size.width) {
                let mut stream = key.at(self.origin + Point::new(shared_columns[0], shared_rows[0])).stream();
                let (mut columns, mut rows) = (shared_columns, shared_rows);
                if columns.len() > 3 && rows.len() > 3 && stream.chance(self.independence) {
                    // One block more this way and one fewer that way gives long blocks at the same density.
                    // The wider blocks are the ones to narrow, or there would be slivers.
                    let pitch = |lines: &[i32]| 16 * (lines[lines.len() - 1] - lines[0]) / lines.len() as i32;
                    let change = if pitch(columns) - pitch(rows) + stream.between(-16, 15) >= 0 { 1 } else { -1 };
                    axis::vary(columns, change, &mut stream, &mut own_columns);
                    axis::vary(rows, -change, &mut stream, &mut own_rows);
                    (columns, rows) = (&own_columns, &own_rows);
                }
                columns.iter().for_each(|&x| uprights.set(Point::new(x, 0), true));
                let width = columns[columns.len() - 1] - columns[0];
                rows[1..rows.len() - 1].iter().for_each(|&y| roads.fill(Rect::new(columns[0], y, width, 1), true));
                if self.with_plots {
                    plots.extend(plots_between(columns, rows));
                }
            }
            roads.repeat_row(&uprights, shared_rows[0]..shared_rows[shared_rows.len() - 1]);
        }
        Lattice { roads, main_roads, plots }
    }
}

/// Roads from edge to edge, `width` cells wide.
pub fn straight_roads(
    size: Size,
    columns: impl IntoIterator<Item = i32>,
    rows: impl IntoIterator<Item = i32>,
    width: i32,
) -> BitGrid {
    let mut uprights = BitGrid::new(Size::new(size.width, 1));
    columns.into_iter().for_each(|x| uprights.fill(Rect::new(x, 0, width, 1), true));
    let mut roads = BitGrid::new(size);
    roads.repeat_row(&uprights, 0..size.height);
    rows.into_iter().for_each(|y| roads.fill(Rect::new(0, y, size.width, width), true));
    roads
}

fn plots_between(columns: &[i32], rows: &[i32]) -> impl Iterator<Item = Plot> {
    rows.windows(2).flat_map(move |y| {
        columns.windows(2).map(move |x| Plot {
            rect: Rect::new(x[0] + 1, y[0] + 1, x[1] - x[0] - 1, y[1] - y[0] - 1),
            main_to_west: x[0] == columns[0],
            main_to_north: y[0] == rows[0],
        })
    })
}
