//! Chooses what paths must go round: the landmarks, and the cores of the required regions.

use super::TerrainSettings;
use super::exits::Exits;
use super::plots::Plots;
use crate::generate::landmarks::LandmarkPlacement;
use crate::grid::rng::{Key, Stream};
use crate::grid::{Point, Rect, Side, Size};
use crate::layout::landmarks::{Landmark, Plot};

/// The part of a required region that nothing may take from it: about a quarter of its plot.
pub struct Core {
    pub terrain: u8,
    pub plot: Point,
    pub rect: Rect,
    /// All cores of a type but one lie in plots that touch no other such plot, so each can be fenced off.
    pub apart: bool,
}

impl Core {
    pub fn centre(&self) -> Point {
        Point::new(self.rect.x + self.rect.width / 2, self.rect.y + self.rect.height / 2)
    }
}

pub struct Sites {
    pub plots: Plots,
    /// The columns and the rows that paths may run on: the plots' lines and more between them. No two
    /// are next to each other, so paths can never form a 2×2 square.
    pub lanes: [Vec<i32>; 2],
    pub cores: Vec<Core>,
    /// The row just south of each is a lane.
    pub landmarks: Vec<Landmark>,
}

impl Sites {
    pub fn choose(settings: &TerrainSettings, plots: Plots, exits: Option<Exits>, key: Key) -> Self {
        let mut random = key.stream();
        let wanted = exits.map(|[north, east, south, west]| [[north.1.x, south.1.x], [west.1.y, east.1.y]]);
        let lanes = [0, 1].map(|axis| lanes(&plots.lines[axis], wanted.map(|wanted| wanted[axis]), &mut random));
        let mut sites = Self { plots, lanes, cores: Vec::new(), landmarks: Vec::new() };
        if settings.landmarks.is_empty() && settings.required_regions().all(|count| count == 0) {
            return sites;
        }

        let grid = sites.plots.grid();
        let mut spaced = spaced_plots(grid, &mut random).into_iter();
        for (count, terrain) in settings.required_regions().zip(0..) {
            for plot in spaced.by_ref().take(count.saturating_sub(1)) {
                sites.add_core(terrain, plot, true, &mut random);
            }
        }
        let mut free = vec![true; grid.area()];
        sites.cores.iter().for_each(|core| free[grid.index(core.plot)] = false);
        let mut free: Vec<Point> = grid.rect().cells().filter(|&plot| free[grid.index(plot)]).collect();
        for (_, terrain) in settings.required_regions().zip(0..).filter(|&(count, _)| count > 0) {
            let touches = |core: &Core, plot| core.terrain == terrain && around(core.plot).contains(plot);
            let plot = draw(&mut free, &mut random, |plot| !sites.cores.iter().any(|core| touches(core, plot)));
            sites.add_core(terrain, plot, false, &mut random);
        }

        // The path from west to east can call at one landmark in each column, and the outer columns
        // would draw it along the border.
        let mut busy_columns = vec![0, grid.width - 1];
        for kind in settings.landmarks.iter().flat_map(|kind| std::iter::repeat_n(kind, kind.count as usize)) {
            let remoteness = |plot: Point| (2 * plot.x + 1 - grid.width).abs() + (2 * plot.y + 1 - grid.height).abs();
            let wanted = match kind.placement {
                LandmarkPlacement::Centre => free.iter().copied().enumerate().min_by_key(|&(_, plot)| remoteness(plot)),
                LandmarkPlacement::Outskirts => {
                    free.iter().copied().enumerate().max_by_key(|&(_, plot)| remoteness(plot))
                }
                _ => None,
            };
            let plot = match wanted {
                Some((index, _)) => free.swap_remove(index),
                None => draw(&mut free, &mut random, |plot| !busy_columns.contains(&plot.x)),
            };
            busy_columns.push(plot.x);
            let rect = sites.place_on_lane(kind.size, plot, &mut random);
            sites.landmarks.push(kind.on(Plot { rect, facing: Side::South }, settings.size));
        }
        sites
    }

    fn add_core(&mut self, terrain: u8, plot: Point, apart: bool, random: &mut Stream) {
        let inside = self.plots.inside(plot);
        let [(x, width), (y, height)] = [(inside.x, inside.width), (inside.y, inside.height)].map(|(start, length)| {
            let side = length / 2 + 1;
            (start + random.between(0, length - side), side)
        });
        self.cores.push(Core { terrain, plot, rect: Rect::new(x, y, width, height), apart });
    }

    fn place_on_lane(&self, size: Size, plot: Point, random: &mut Stream) -> Rect {
        let (inside, rows) = (self.plots.inside(plot), &self.lanes[1]);
        let first = rows.partition_point(|&row| row < inside.y + size.height);
        // The last lane runs along the border, so it is used only if no other will do.
        let last = rows.partition_point(|&row| row < inside.bottom()).min(rows.len() - 2).max(first);
        let front = rows[random.between(first as i32, last as i32) as usize];
        let x = random.between(inside.x, inside.right() - size.width);
        Rect::new(x, front - size.height, size.width, size.height)
    }
}

/// A plot and its eight neighbours.
pub fn around(plot: Point) -> Rect {
    Rect::new(plot.x - 1, plot.y - 1, 3, 3)
}

/// The lines, the `wanted` lanes that have room between them, and more at gaps of two or three.
fn lanes(lines: &[i32], wanted: Option<[i32; 2]>, random: &mut Stream) -> Vec<i32> {
    let mut lines = lines.to_vec();
    for lane in wanted.into_iter().flatten() {
        if lines.iter().all(|line| (line - lane).abs() >= 2) {
            lines.insert(lines.partition_point(|&line| line < lane), lane);
        }
    }
    let mut lanes = vec![lines[0]];
    for pair in lines.windows(2) {
        let (mut lane, end) = (pair[0], pair[1]);
        while end - lane >= 4 {
            lane += random.between(2, 3.min(end - lane - 2));
            lanes.push(lane);
        }
        lanes.push(end);
    }
    lanes
}

/// As many plots as can be had of which no two touch, in random order.
fn spaced_plots(grid: Size, random: &mut Stream) -> Vec<Point> {
    let first = |count: i32, random: &mut Stream| random.between(0, 1 - count % 2);
    let mut plots = Vec::new();
    for x in (first(grid.width, random)..grid.width).step_by(2) {
        plots.extend((first(grid.height, random)..grid.height).step_by(2).map(|y| Point::new(x, y)));
    }
    random.shuffle(&mut plots);
    plots
}

/// Takes a random plot out of `free`: a `preferred` one if there is one among the first few looked at.
fn draw(free: &mut Vec<Point>, random: &mut Stream, preferred: impl Fn(Point) -> bool) -> Point {
    const LOOKS: usize = 16;
    let mut candidates = (0..LOOKS).map(|_| random.below(free.len() as u32) as usize);
    let chosen = candidates.find(|&index| preferred(free[index]));
    free.swap_remove(chosen.unwrap_or(free.len() / 2))
}
