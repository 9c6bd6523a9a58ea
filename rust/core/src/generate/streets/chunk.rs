//! The streets of one chunk of an endless city.
//!
//! The chunk's border cells, and the ring of cells beyond them, depend on world position alone, so
//! neighbours agree about their seam. The rest is tuned like a finite city. Each chunk holds a main
//! street in both directions that every other street in it leads to, so it is connected by itself.

use super::axis::Axis;
use super::density::{Density, wanted_share};
use super::junctions::Junctions;
use super::lattice::{Lattice, LatticeLines, Plot, straight_roads};
use super::open_space::{Paving, widen_roads};
use super::thinning::Thinning;
use super::{Pattern, Purpose, Quarters, StreetMap, StreetSettings, infill, lots};
use crate::error::{Error, Result};
use crate::grid::{BitGrid, Point, Rect, Side, Size};
use crate::layout::Layers;

const LEAST_CHUNK_SIDE: i32 = 32;

/// With fewer blocks than this along a side, most streets touch a seam and cannot be thinned.
const FEW_BLOCKS: f64 = 5.0;

/// An avenue runs through the whole world, so every chunk must be able to afford one each way.
const LEAST_BLOCKS_FOR_AVENUES: f64 = 4.0;

pub fn check_chunk(settings: &StreetSettings, size: Size) -> Result<()> {
    for (name, side) in [("city_width", size.width), ("city_height", size.height)] {
        if side < LEAST_CHUNK_SIDE {
            return Err(Error::new(format!("{name} is {side}, but a chunk needs at least {LEAST_CHUNK_SIDE} cells.")));
        }
        if settings.pattern == Pattern::Grid && lots::pitch(settings) > side {
            let (lot_size, most) = (settings.lot_size, side - lots::street_width(settings));
            return Err(Error::new(format!(
                "lot_size is {lot_size}, but each chunk needs a street each way. Lower it to {most} or raise {name}."
            )));
        }
    }
    Ok(())
}

pub fn lay_chunk(settings: &StreetSettings, size: Size, origin: Point, seed: i64) -> (Layers, StreetMap) {
    let chunk = Chunk { settings, size, origin, seed };
    let draft = match settings.pattern {
        Pattern::Varied => chunk.varied(),
        Pattern::Grid => chunk.grid(),
    };
    let Draft { roads, framed, main_roads, columns, rows } = draft;
    let roads_beyond = chunk.frame_cells().filter(|&cell| framed.get(cell + FRAME)).collect();
    let blocks = roads.inverted();
    let quarters =
        Quarters { columns: around(columns, origin.x, size.width), rows: around(rows, origin.y, size.height) };
    let streets = StreetMap { settings: *settings, backbone: BitGrid::new(size), main_roads, quarters: Some(quarters) };
    (Layers { origin, roads_beyond, ..Layers::new(seed, roads, blocks) }, streets)
}

/// Where the chunk begins in a grid that also holds the ring of cells beyond it.
const FRAME: Point = Point::new(1, 1);

struct Draft {
    roads: BitGrid,
    /// Right only on the chunk's border and the ring beyond it.
    framed: BitGrid,
    main_roads: BitGrid,
    /// The main streets in and around the chunk, in framed cells.
    columns: Vec<i32>,
    rows: Vec<i32>,
}

/// From the last line before the chunk to the first after it, in world cells.
fn around(mut lines: Vec<i32>, origin: i32, length: i32) -> Vec<i32> {
    lines.truncate(lines.partition_point(|&line| line <= length) + 1);
    let before = lines.partition_point(|&line| line <= 0) - 1;
    lines[before..].iter().map(|line| line - 1 + origin).collect()
}

struct Chunk<'a> {
    settings: &'a StreetSettings,
    size: Size,
    origin: Point,
    seed: i64,
}

impl Chunk<'_> {
    fn framed_size(&self) -> Size {
        Size::new(self.size.width + 2, self.size.height + 2)
    }

    fn within_frame(&self) -> Rect {
        self.framed_size().rect().grow(-1)
    }

    fn blocks_along(&self, density: &Density) -> f64 {
        density.lines * f64::from(self.size.width.min(self.size.height))
    }

    fn frame_cells(&self) -> impl Iterator<Item = Point> {
        let Size { width, height } = self.size;
        let rows = [-1, height].into_iter().flat_map(move |y| (-1..=width).map(move |x| Point::new(x, y)));
        rows.chain([-1, width].into_iter().flat_map(move |x| (0..height).map(move |y| Point::new(x, y))))
    }

    fn grid(&self) -> Draft {
        let (pitch, width) = (lots::pitch(self.settings), lots::street_width(self.settings));
        let lines = |step: i32| {
            [(self.origin.x, self.size.width), (self.origin.y, self.size.height)].map(|(origin, length)| {
                let first = 1 - origin.rem_euclid(step) - step;
                (first..=length + step).step_by(step as usize).collect::<Vec<_>>()
            })
        };
        let draw = |[columns, rows]: [Vec<i32>; 2]| straight_roads(self.framed_size(), columns, rows, width);
        let framed = draw(lines(pitch));
        let mains = lines(pitch * lots::MAIN_STREET_INTERVAL as i32);
        let main_roads = draw(mains.clone()).cropped(self.within_frame());
        let [columns, rows] = mains;
        Draft { roads: framed.cropped(self.within_frame()), framed, main_roads, columns, rows }
    }

    fn varied(&self) -> Draft {
        let Self { settings, size, origin, seed } = *self;
        let share = wanted_share(settings);
        let is_opened = settings.allow_double_roads
            && self.blocks_along(&Density::new(settings, share)) >= LEAST_BLOCKS_FOR_AVENUES;
        let density = Density::new(&StreetSettings { allow_double_roads: is_opened, ..*settings }, share);
        let columns = self.axis(origin.x, size.width, &density, Purpose::Columns);
        let rows = self.axis(origin.y, size.height, &density, Purpose::Rows);
        let lines = LatticeLines {
            seed,
            size: self.framed_size(),
            origin: origin - FRAME,
            columns: &columns,
            rows: &rows,
            independence: density.independence,
            with_plots: is_opened,
        };
        let Lattice { roads: mut framed, main_roads, plots } = lines.draw();
        let wanted = (share * size.area() as f64 + 0.5) as i64;
        let junctions = Junctions::count(&framed.cropped(self.within_frame()));
        if is_opened {
            framed = self.opened(&framed, plots, &density, wanted);
        } else {
            let probability = (1.3 * density.surplus).max(1.25 - self.blocks_along(&density) / FEW_BLOCKS);
            self.close_some_crossings(&mut framed, &main_roads, probability as f32);
        }

        let (mut roads, main_roads) = (framed.cropped(self.within_frame()), main_roads.cropped(self.within_frame()));
        let city = BitGrid::filled(size);
        let mut inside = BitGrid::new(size);
        inside.fill(size.rect().grow(-1), true);
        let fixed = main_roads.combine(&inside, |main, inside| main | !inside);
        let surplus = roads.count() as i64 - wanted;
        Thinning {
            seed,
            origin,
            settings,
            city: &city,
            fixed: &fixed,
            main_roads: &main_roads,
            unwanted: None,
            junctions,
        }
        .run(&mut roads, surplus);
        let (deficit, tolerance) = (wanted - roads.count() as i64, (size.area() / 128) as i64);
        if !is_opened {
            infill::add_streets(&mut roads, &inside, deficit, tolerance, Purpose::Infill.key(seed).at(origin));
        } else if deficit > tolerance {
            widen_roads(&mut roads, &inside, deficit - tolerance);
        }
        Draft { roads, framed, main_roads, columns: columns.mains().collect(), rows: rows.mains().collect() }
    }

    /// The lines from the previous chunk's own main street to the next one's, in framed cells.
    fn axis(&self, origin: i32, length: i32, density: &Density, purpose: Purpose) -> Axis {
        let key = |offset: i32| purpose.key(self.seed).with((origin + offset * length).into());
        let main = |offset: i32| 1 + offset * length + length / 4 + key(offset).below(length as u32 / 2) as i32;
        // Streets can be added anywhere but taken out only away from seams, so few blocks round down.
        let extra = ((density.lines * f64::from(length) - FEW_BLOCKS) * 0.25).clamp(-0.7, 1.0);
        let extend = |axis: Axis, offset| axis.extend_to(main(offset), density.lines, extra, key(offset).with(0));
        extend(extend(Axis::new(main(-1)), 0), 1)
    }

    /// Thinning cannot touch a seam, so this takes out its part of the local streets that cross one.
    /// Within either chunk such a street is a dead end, and nothing depends on it.
    fn close_some_crossings(&self, framed: &mut BitGrid, main_roads: &BitGrid, probability: f32) {
        let chunk = self.within_frame();
        let seams = [
            (Side::South, Rect::new(2, 0, chunk.width - 2, 1)),
            (Side::North, Rect::new(2, chunk.bottom(), chunk.width - 2, 1)),
            (Side::East, Rect::new(0, 2, 1, chunk.height - 2)),
            (Side::West, Rect::new(chunk.right(), 2, 1, chunk.height - 2)),
        ];
        let key = Purpose::Seams.key(self.seed);
        for (inward, seam) in seams {
            let across = inward.clockwise().bit() | inward.clockwise().opposite().bit();
            let is_straight = |framed: &BitGrid, cell| framed.get(cell) && framed.sides(cell) & across == 0;
            for beyond in seam.cells() {
                let mut cell = beyond.step(inward);
                let shared = Point::new(beyond.x.min(cell.x), beyond.y.min(cell.y)) - FRAME + self.origin;
                let crosses = is_straight(framed, beyond) && is_straight(framed, cell) && !main_roads.get(cell);
                if crosses && key.at(shared).unit() < probability {
                    framed.set(beyond, false);
                    while is_straight(framed, cell) && !main_roads.get(cell) && framed.get(cell.step(inward)) {
                        framed.set(cell, false);
                        cell = cell.step(inward);
                    }
                }
            }
        }
    }

    /// Opens the plots at a seam by their position alone, and lets the others make up the difference.
    fn opened(&self, framed: &BitGrid, mut plots: Vec<Plot>, density: &Density, wanted: i64) -> BitGrid {
        let (chunk, share) = (self.within_frame(), wanted_share(self.settings));
        let mut free = framed.inverted();
        let mut paving = Paving { free: &mut free, deficit: i64::MAX, inner: chunk.grow(-1) };
        paving.widen_avenues(&mut plots, chunk.grow(4 * chunk.width.max(chunk.height)));
        let (mut inner, at_seam): (Vec<_>, Vec<_>) =
            plots.into_iter().partition(|plot| chunk.grow(-1).encloses(plot.rect));
        let left_by_streets = 1.0 - 1.3 * density.lines;
        // The inner plots can add road but not take any back, so the seams aim a little low.
        let caution = 1.0 + 0.3 / self.blocks_along(density);
        let seam_share = (1.0 - caution * (1.0 - share) / (left_by_streets * left_by_streets)).max(0.0) as f32;
        let key = Purpose::OpenSpace.key(self.seed);
        for plot in at_seam {
            let mut stream = key.at(plot.rect.position() - FRAME + self.origin).stream();
            paving.open_plot(plot.rect, seam_share, self.blocks_along(density) >= 2.0 * FEW_BLOCKS, &mut stream);
        }
        let away_from_seams = (1.0 - FEW_BLOCKS / self.blocks_along(density)).max(0.0);
        let spare = density.spare_among_double_roads(share) * away_from_seams * chunk.area() as f64;
        paving.deficit = wanted + spare as i64 - (chunk.area() - paving.free.count_in(chunk)) as i64;
        paving.open_plots(&mut inner, key.with(0).at(self.origin));
        free.inverted()
    }
}
