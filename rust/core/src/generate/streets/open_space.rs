//! Double roads: avenues, squares and open ground, made by paving the lattice's plots from their edges
//! inwards. Every paved strip touches a street or an earlier strip, so the roads stay connected.

use super::lattice::Plot;
use crate::grid::rng::{Key, Stream};
use crate::grid::{BitGrid, Point, Rect, Side};

/// The cells that are still block, and how many more of them are to become road.
pub struct Paving<'a> {
    pub free: &'a mut BitGrid,
    pub deficit: i64,
    /// The map without its border. A plot that leaves it may have no street on that side.
    pub inner: Rect,
}

impl Paving<'_> {
    fn pave(&mut self, rect: Rect) {
        self.deficit -= self.free.count_in(rect) as i64;
        self.free.fill(rect, false);
    }

    /// Doubles the main streets that run inside `inner`, for as long as road is missing.
    pub fn widen_avenues(&mut self, plots: &mut [Plot], inner: Rect) {
        for side in [Side::North, Side::West] {
            for plot in plots.iter_mut() {
                let is_beside_main = match side {
                    Side::North => plot.main_to_north && plot.rect.y > inner.y,
                    _ => plot.main_to_west && plot.rect.x > inner.x,
                };
                if is_beside_main && self.deficit > 0 {
                    let strip = take_strip(&mut plot.rect, side);
                    self.pave(strip);
                }
            }
        }
    }

    /// Spreads what is missing over the plots. Each takes its part of what the earlier ones left.
    pub fn open_plots(&mut self, plots: &mut [Plot], key: Key) {
        let mut stream = key.stream();
        stream.shuffle(plots);
        let mut remaining: i64 = plots.iter().map(|plot| self.free.count_in(plot.rect) as i64).sum();
        for plot in plots {
            let area = self.free.count_in(plot.rect) as i64;
            if area > 0 && self.deficit > 0 {
                let share = (self.deficit as f32 / remaining as f32).min(1.0);
                self.open_plot(plot.rect, share, area <= self.deficit, &mut stream);
            }
            remaining -= area;
        }
    }

    /// Paves `share` of a plot on average: all of it, as a square, or strips along its edges.
    pub fn open_plot(&mut self, mut rect: Rect, share: f32, may_vanish: bool, stream: &mut Stream) {
        let vanishing = if may_vanish { share.min(0.08 + 0.6 * share * share) } else { 0.0 };
        if stream.chance(vanishing) {
            return self.pave(rect);
        }
        // Among scattered houses a notch is welcome. In a street it would be a pothole, and in a corner
        // of the map it might touch no road.
        let within = self.inner.intersection(rect);
        let may_notch = share >= 0.3 && (within.width == rect.width || within.height == rect.height);
        let mut quota = ((share - vanishing) / (1.0 - vanishing) * rect.area() as f32 + stream.unit()) as i32;
        while quota > 0 && !rect.is_empty() {
            // Cutting the longer way more often keeps what is left compact.
            let cuts_width = stream.between(1, rect.width.pow(2) + rect.height.pow(2)) <= rect.width.pow(2);
            let side = Side::ALL[usize::from(cuts_width) + 2 * stream.below(2) as usize];
            let strip = take_strip(&mut rect, side);
            let length = strip.area() as i32;
            if length <= quota || !may_notch && stream.between(1, length) <= quota {
                self.pave(strip);
            } else if may_notch {
                let skipped = (length - quota) * stream.below(2) as i32;
                self.pave(match cuts_width {
                    true => Rect { y: strip.y + skipped, height: quota, ..strip },
                    false => Rect { x: strip.x + skipped, width: quota, ..strip },
                });
            }
            quota -= length;
        }
    }
}

/// Widens `roads` into `allowed` until `deficit` cells are added or none is left to take.
pub fn widen_roads(roads: &mut BitGrid, allowed: &BitGrid, mut deficit: i64) {
    let mut layer: Vec<Point> = roads.grown_by_sides().and(allowed).without(roads).cells().collect();
    while !layer.is_empty() {
        for cell in std::mem::take(&mut layer) {
            if deficit <= 0 {
                return;
            }
            if allowed.get(cell) && !roads.get(cell) {
                roads.set(cell, true);
                deficit -= 1;
                layer.extend(cell.neighbours());
            }
        }
    }
}

/// Cuts the outermost row or column on one side off `rect`, and returns it.
fn take_strip(rect: &mut Rect, side: Side) -> Rect {
    let (strip, inward) = (rect.edge(side), side.opposite().offset());
    *rect = rect.intersection(Rect { x: rect.x + inward.x, y: rect.y + inward.y, ..*rect });
    strip
}
