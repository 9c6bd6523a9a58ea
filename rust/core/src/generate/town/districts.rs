//! Gives every block a district: cluster by cluster in a finite city, quarter by quarter in an endless one.

use super::catalog::{Catalog, Kind};
use super::centres::{Centre, Centres, distance, radius_of_town};
use super::surroundings::{Scope, Surroundings};
use super::{District, Placement};
use crate::generate::plan::Guide;
use crate::grid::rng::{Key, Stage};
use crate::grid::{BitGrid, Point, Rect, Regions, Size};
use crate::layout::town::NO_DISTRICT;
use std::ops::Range;

pub(super) struct Zoning {
    pub cells: Vec<u8>,
    pub parks: BitGrid,
    pub centres: Centres,
    /// The district that every centre of an endless city lies in.
    heart: usize,
}

/// A cluster of a finite city.
#[derive(Clone, Copy)]
struct Block {
    middle: Point,
    area: u32,
}

/// The districts that have a weight, in the order in which they claim blocks.
struct Claims<'a> {
    districts: &'a [District],
    order: Vec<usize>,
    key: Key,
}

impl Zoning {
    pub fn new(catalog: &Catalog, around: &Surroundings) -> Self {
        let (layers, settings) = (around.layers, catalog.settings);
        let (size, origin) = (layers.size(), layers.origin);
        let claims = Claims::new(&settings.districts, Key::new(layers.seed, Stage::Districts));
        let (mut cells, mut parks) = (vec![NO_DISTRICT; size.area()], BitGrid::new(size));
        let mut paint = |y: i32, run: Range<i32>, district: usize| {
            cells[size.index(Point::new(run.start, y))..][..run.len()].fill(district as u8);
            if settings.districts[district].park {
                parks.fill(Rect::new(run.start, y, run.len() as i32, 1), true);
            }
        };
        let heart = claims.heart();
        let key = claims.key.with(-1);
        let centres = if let Scope::Endless(quarters) = around.scope {
            let centres = Centres::recurring(around.layers.seed, settings.centre_spacing as i32, origin);
            let seated: Vec<_> = catalog.kinds.iter().filter_map(|kind| seat_district(catalog, kind, heart)).collect();
            for rows in quarters.rows.windows(2) {
                let (top, bottom) = (rows[0] - origin.y, rows[1] - origin.y);
                let quarter = |it: &[i32]| Rect::new(it[0] - origin.x, top, it[1] - it[0], bottom - top);
                let district = |quarter: Rect| claims.of_quarter(quarter, origin, &centres, &seated);
                let across: Vec<_> = quarters.columns.windows(2).map(quarter).map(|it| (it, district(it))).collect();
                for y in top.max(0)..bottom.min(size.height) {
                    let mut at = 0;
                    for run in layers.blocks.runs(y) {
                        while across[at].0.right() <= run.start {
                            at += 1;
                        }
                        paint(y, run, across[at].1);
                    }
                }
            }
            centres
        } else {
            let clusters = Regions::new(&layers.blocks);
            let blocks = measure(&clusters);
            let centre = |cell| Centre { cell, territory: size.rect() };
            let centres = match around.guide {
                Some(Guide { spread, .. }) => {
                    Centres::Planned { centre: centre(spread.centre), spread: spread.clone() }
                }
                None => Centres::One {
                    centre: centre(centre_of(&blocks, size, key)),
                    radius: radius_of_town(layers.blocks.count() + layers.roads.count()),
                },
            };
            let districts = claims.of_blocks(&blocks, &centres, around.guide);
            clusters.for_each_run(|y, run, cluster| paint(y, run, districts[cluster as usize].into()));
            centres
        };
        Self { cells, parks, centres, heart }
    }

    /// Districts that were chosen elsewhere.
    pub fn given(parks: BitGrid, cells: Vec<u8>, centres: Centres) -> Self {
        Self { cells, parks, centres, heart: 0 }
    }

    /// The cell near which a centre's required buildings of a type stand. The chunk that holds it places them.
    pub fn anchor(&self, catalog: &Catalog, kind: &Kind, centre: Centre) -> Point {
        match (&self.centres, seat_district(catalog, kind, self.heart)) {
            (Centres::Recurring { .. }, Some(district)) => seat(centre, district),
            // An edit may build far from the centre.
            _ => {
                let (Point { x, y }, area) = (centre.cell, centre.territory);
                Point::new(x.clamp(area.x, area.right() - 1), y.clamp(area.y, area.bottom() - 1))
            }
        }
    }
}

/// The district that every centre must have because this type is required and cannot stand at its heart.
fn seat_district(catalog: &Catalog, kind: &Kind, heart: usize) -> Option<usize> {
    let exists = |district: usize| kind.districts[district] && catalog.settings.districts[district].weight > 0.0;
    let needs_seat = kind.of.min_count > 0 && !kind.districts[heart];
    needs_seat.then(|| (0..kind.districts.len()).find(|&district| exists(district)))?
}

/// A cell of the centre's territory whose quarter is certain to be of this district.
fn seat(centre: Centre, district: usize) -> Point {
    const DIRECTIONS: [(i32, i32); 8] = [(1, 1), (-1, -1), (1, -1), (-1, 1), (1, 0), (-1, 0), (0, 1), (0, -1)];
    let ((x, y), reach) = (DIRECTIONS[district % DIRECTIONS.len()], centre.territory.width / 4);
    centre.cell + Point::new(x * reach, y * reach)
}

fn measure(clusters: &Regions) -> Vec<Block> {
    let mut sums = vec![[0u64; 3]; clusters.count() as usize];
    clusters.for_each_run(|y, run, cluster| {
        let ([area, twice_x, sum_y], length) = (&mut sums[cluster as usize], run.len() as u64);
        *area += length;
        *twice_x += length * (run.start + run.end - 1) as u64;
        *sum_y += length * y as u64;
    });
    let block = |[area, twice_x, sum_y]: [u64; 3]| Block {
        middle: Point::new((twice_x / (2 * area)) as i32, (sum_y / area) as i32),
        area: area as u32,
    };
    sums.into_iter().map(block).collect()
}

/// The middle of a block near the middle of the land, which on a coast need not be the map's.
fn centre_of(blocks: &[Block], size: Size, key: Key) -> Point {
    let area: i64 = blocks.iter().map(|block| i64::from(block.area)).sum();
    let reach = (radius_of_town(area as usize) / 4.0) as u32;
    let near_mean = |axis: i64, along: fn(Point) -> i32| {
        let sum: i64 = blocks.iter().map(|block| i64::from(block.area) * i64::from(along(block.middle))).sum();
        (sum / area.max(1)) as i32 + key.with(axis).below(2 * reach + 1) as i32 - reach as i32
    };
    let aim = Point::new(near_mean(0, |cell| cell.x), near_mean(1, |cell| cell.y));
    let nearest = blocks.iter().map(|block| block.middle).min_by_key(|&middle| distance(middle, aim).to_bits());
    nearest.unwrap_or(Point::new(size.width / 2, size.height / 2))
}

impl<'a> Claims<'a> {
    fn new(districts: &'a [District], key: Key) -> Self {
        let mut order: Vec<_> = (0..districts.len()).filter(|&index| districts[index].weight > 0.0).collect();
        // Central districts form rings in the order of the list. Among the others the largest comes
        // last, since it stays in one piece whatever is cut out of it.
        order.sort_by_key(|&index| match &districts[index] {
            District { placement: Placement::Centre, .. } => (Placement::Centre, 0),
            district => (district.placement, district.weight.to_bits()),
        });
        Self { districts, order, key }
    }

    fn heart(&self) -> usize {
        let first = self.order[0];
        if self.districts[first].placement == Placement::Centre { first } else { self.order[self.order.len() - 1] }
    }

    fn weight(&self, indices: &[usize]) -> f64 {
        indices.iter().map(|&index| f64::from(self.districts[index].weight)).sum()
    }

    /// Each district takes the blocks that suit it best, until it has its share of the cells. A street plan's
    /// painted blocks go where they are told, and its greens are for the parks.
    fn of_blocks(&self, blocks: &[Block], centres: &Centres, guide: Option<&Guide>) -> Vec<u8> {
        let (&last, earlier) = self.order.split_last().expect("checked settings have a district with a weight");
        let cells_per_weight = blocks.iter().map(|block| f64::from(block.area)).sum::<f64>() / self.weight(&self.order);
        let painted = |block: &Block| guide?.painted_district(block.middle, self.districts.len());
        let mut districts: Vec<_> = blocks.iter().map(|block| painted(block).map(|it| it as u8)).collect();
        let greens = guide.filter(|_| self.order.iter().any(|&index| self.districts[index].park)).map(|it| &it.greens);
        let is_green = |middle: Point| greens.is_some_and(|greens| greens.get(middle));
        for &index in earlier {
            let District { placement, park, .. } = self.districts[index];
            let unsuitability = |middle: Point| match placement {
                _ if is_green(middle) => centres.remoteness(middle) / 1024.0,
                Placement::Centre => centres.remoteness(middle) * (2.0 + self.noise(index, middle)),
                Placement::Outskirts => self.noise(index, middle) + 1.5 * (1.0 - centres.remoteness(middle)),
                Placement::Anywhere => self.noise(index, middle),
            };
            let free = (0..blocks.len())
                .filter(|&block| districts[block].is_none() && (park || !is_green(blocks[block].middle)));
            // The bits of floats that are not negative sort as the floats do.
            // A plan has blocks of every size, and the large ones make better parks.
            let is_choosy = park && guide.is_some();
            let rank = |Block { middle, area }| match is_choosy && !is_green(middle) {
                true => unsuitability(middle) + 40.0 / area as f32,
                false => unsuitability(middle),
            };
            let mut ranked: Vec<_> =
                free.map(|block| u64::from(rank(blocks[block]).to_bits()) << 32 | block as u64).collect();
            ranked.sort_unstable();
            let mut wanted = self.weight(&[index]) * cells_per_weight;
            if guide.is_some() {
                let given = blocks.iter().zip(&districts).filter(|(_, district)| **district == Some(index as u8));
                wanted -= given.map(|(block, _)| f64::from(block.area)).sum::<f64>();
            }
            for (rank, block) in ranked.into_iter().map(|entry| entry as u32 as usize).enumerate() {
                let area = f64::from(blocks[block].area);
                if area > 2.0 * wanted && (rank > 0 || index != self.heart()) {
                    // A plan's blocks differ so much that a smaller one may still fit.
                    if guide.is_some() && wanted > cells_per_weight * self.weight(&[index]) / 16.0 {
                        continue;
                    }
                    break;
                }
                districts[block] = Some(index as u8);
                wanted -= area;
            }
        }
        districts.into_iter().map(|district| district.unwrap_or(last as u8)).collect()
    }

    /// Depends on the quarter's place in the world alone, so all its chunks agree. Shares hold on average.
    fn of_quarter(&self, quarter: Rect, origin: Point, centres: &Centres, seated: &[usize]) -> usize {
        if centres.within(quarter).next().is_some() {
            return self.heart();
        }
        let has_seat = |district| centres.meeting(quarter).any(|centre| quarter.contains(seat(centre, district)));
        if let Some(&district) = seated.iter().find(|&&district| has_seat(district)) {
            return district;
        }
        let middle = Point::new(quarter.x + quarter.width / 2, quarter.y + quarter.height / 2);
        let remoteness = centres.remoteness(middle);
        let nearer_share = f64::from(remoteness * remoteness);
        let total = self.weight(&self.order);
        let (mut taken, last) = (0.0, self.order[self.order.len() - 1]);
        let claims = |&index: &usize| {
            let weight = self.weight(&[index]);
            let share_of_rest = weight / (total - taken);
            taken += weight;
            // Noise gathers round a half, and this spreads it about evenly.
            let draw = || f64::from(smooth(self.noise(index, middle + origin)));
            match self.districts[index].placement {
                Placement::Centre => nearer_share < taken / total,
                Placement::Outskirts => draw() < share_of_rest * 1.7 * nearer_share,
                Placement::Anywhere => draw() < share_of_rest,
            }
        };
        self.order.iter().copied().find(claims).unwrap_or(last)
    }

    /// A district's own smooth field over the world, from 0 to 1. It splits coordinates as integers,
    /// so it is as fine a billion cells out as at the origin.
    fn noise(&self, index: usize, world: Point) -> f32 {
        let (key, size) = (self.key.with(index as i64), self.districts[index].patch_size as i32);
        let corner = Point::new(world.x.div_euclid(size), world.y.div_euclid(size));
        let [across, down] = [world.x, world.y].map(|at| smooth(at.rem_euclid(size) as f32 / size as f32));
        let value = |x, y| key.at(corner + Point::new(x, y)).unit();
        let row = |y| value(0, y) * (1.0 - across) + value(1, y) * across;
        row(0) * (1.0 - down) + row(1) * down
    }
}

fn smooth(fraction: f32) -> f32 {
    fraction * fraction * (3.0 - 2.0 * fraction)
}
