//! Divides the land with streets, always where a parcel is largest for its place, until there is enough road.

use super::Spread;
use super::cuts::{Cut, Cutter};
use super::pavement::{Pavement, Rank};
use crate::grid::rng::Stream;
use crate::grid::{BitGrid, Point, Rect, Side};

/// A rectangle that streets may divide. It holds several blocks, or none, where a coast or a diagonal crosses it.
#[derive(Clone, Copy)]
pub struct Parcel {
    pub rect: Rect,
    /// Whether it is one block with road all round, so that a street through it needs no checks.
    pub is_plain: bool,
    /// How much longer than high its blocks are. A quarter passes it on, which gives it a grain of its own.
    pub grain: f32,
    /// Whether it has had its one chance of becoming a park.
    was_offered: bool,
}

/// What one class of street does.
pub struct Division<'a> {
    pub spread: &'a Spread,
    pub cutter: Cutter,
    /// The width of major roads, or `None` for local streets.
    pub major_width: Option<i32>,
    /// How many times further apart streets are where the city is sparsest than where it is densest, less one.
    pub growth: f32,
    /// A parcel whose area, as if it lay in the densest place, is below this stays whole.
    pub least_area: f32,
    /// It stops when the pavement has laid this many cells.
    pub budget: i64,
}

/// The parcels that are kept whole to be walked to.
pub struct OpenSpaces {
    pub greens: BitGrid,
    pub plazas: BitGrid,
    /// The great park takes the first parcel round this cell that is small enough.
    pub great_park: Point,
    pub great_park_area: usize,
}

/// The areas of a neighbourhood's park, and the chance that a parcel of that size becomes one.
const PARK_AREAS: std::ops::RangeInclusive<usize> = 80..=300;
const PARK_CHANCE: f32 = 0.14;
/// The fewest cells between two parks, or two plazas.
const OPEN_SPACE_SPACING: i32 = 20;

/// Parcels by urgency, in sixteen steps for each doubling, so that the time grows with their number and no faster.
struct Queue {
    buckets: Vec<Vec<Parcel>>,
    top: usize,
}

impl Queue {
    /// Urgencies run from 2^-16 to 2^32.
    const FIRST_BUCKET: u32 = (127 - 16) * 16;
    const BUCKETS: usize = 48 * 16;

    fn push(&mut self, parcel: Parcel, urgency: f32) {
        // The bits of floats that are not negative sort as the floats do.
        let bucket = ((urgency.to_bits() >> 19).saturating_sub(Self::FIRST_BUCKET) as usize).min(Self::BUCKETS - 1);
        self.buckets[bucket].push(parcel);
        self.top = self.top.max(bucket);
    }

    fn pop(&mut self) -> Option<Parcel> {
        self.top = self.buckets[..=self.top].iter().rposition(|bucket| !bucket.is_empty())?;
        self.buckets[self.top].pop()
    }
}

impl Division<'_> {
    /// Divides the `quarters`, and returns the parcels that are left.
    pub fn run(
        mut self,
        quarters: &[Rect],
        pavement: &mut Pavement,
        mut open_spaces: Option<&mut OpenSpaces>,
        stream: &mut Stream,
    ) -> Vec<Rect> {
        let mut queue = Queue { buckets: vec![Vec::new(); Queue::BUCKETS], top: 0 };
        let mut left = Vec::new();
        for &rect in quarters {
            let stretch = 1.0 + 0.7 * self.cutter.whim * stream.unit();
            let grain = if stream.chance(0.5) { stretch } else { 1.0 / stretch };
            let parcel = Parcel { rect, is_plain: false, grain, was_offered: false };
            self.enqueue(parcel, pavement, &mut queue, &mut left, stream);
        }
        let first_laid = pavement.laid;
        while pavement.laid < self.budget
            && let Some(mut parcel) = queue.pop()
        {
            parcel.is_plain = parcel.is_plain || is_plain(parcel.rect, pavement);
            if open_spaces.as_mut().is_some_and(|spaces| spaces.take(&mut parcel, pavement, stream)) {
                continue;
            }
            let progress = (pavement.laid - first_laid) as f32 / (self.budget - first_laid) as f32;
            let cut = self.cutter.choose(&parcel, pavement, progress, stream);
            let Some(cut) = cut.filter(|cut| cut.line.area() as i64 <= 2 * (self.budget - pavement.laid) + 2) else {
                left.push(parcel.rect);
                continue;
            };
            let is_plain = self.lay(&cut, &parcel, pavement);
            for rect in cut.parts {
                self.enqueue(Parcel { rect, is_plain, ..parcel }, pavement, &mut queue, &mut left, stream);
            }
        }
        if self.major_width.is_some() {
            left.extend(queue.buckets.iter().flatten().map(|parcel| parcel.rect));
        }
        left
    }

    /// Returns whether the parts are plain.
    fn lay(&mut self, cut: &Cut, parcel: &Parcel, pavement: &mut Pavement) -> bool {
        let is_laid = match self.major_width {
            Some(width) => pavement.lay(cut.line, cut.heading, Rank::Major(width)),
            None if parcel.is_plain || cut.is_dead_end => {
                pavement.pave(cut.line);
                true
            }
            None => pavement.lay(cut.line, cut.heading, Rank::Local(cut.least_block)),
        };
        if is_laid {
            self.cutter.count(cut);
        }
        parcel.is_plain && self.major_width.is_none() && !cut.is_dead_end
    }

    fn enqueue(
        &self,
        parcel: Parcel,
        pavement: &Pavement,
        queue: &mut Queue,
        left: &mut Vec<Rect>,
        stream: &mut Stream,
    ) {
        let Rect { x, y, width, height } = parcel.rect;
        let free = if parcel.is_plain { parcel.rect.area() } else { pavement.free.count_in(parcel.rect) };
        if free == 0 {
            return;
        }
        let pitch = 1.0 + self.growth * self.spread.sparseness(Point::new(x + width / 2, y + height / 2));
        let area = (free as i32 + width.min(height) + width.max(height)) as f32 / (pitch * pitch);
        match self.cutter.reluctance(parcel.rect) {
            Some(reluctance) if area >= self.least_area => {
                queue.push(parcel, area / reluctance * (1.0 + 0.5 * self.cutter.whim * (stream.unit() - 0.5)))
            }
            _ if self.major_width.is_some() => left.push(parcel.rect),
            _ => {}
        }
    }
}

impl OpenSpaces {
    /// Makes a park or a plaza of the parcel, if it suits one.
    fn take(&mut self, parcel: &mut Parcel, pavement: &mut Pavement, stream: &mut Stream) -> bool {
        let rect = parcel.rect;
        let (short, long) = (rect.width.min(rect.height), rect.width.max(rect.height));
        let is_alone = |others: &BitGrid| others.count_in(rect.grow(OPEN_SPACE_SPACING)) == 0;
        let is_great_park = rect.contains(self.great_park) && rect.area() <= self.great_park_area && short >= 6;
        let may_be_park = !parcel.was_offered && rect.area() <= *PARK_AREAS.end();
        parcel.was_offered |= may_be_park;
        let is_park = may_be_park && PARK_AREAS.contains(&rect.area()) && parcel.is_plain && long <= 2 * short;
        if is_great_park || is_park && stream.chance(PARK_CHANCE) && is_alone(&self.greens) {
            self.greens.fill(rect, true);
            return true;
        }
        if parcel.is_plain && short >= 5 && long <= 7 && stream.chance(0.2) && is_alone(&self.plazas) {
            self.plazas.fill(rect, true);
            pavement.free.fill(rect, false);
            return true;
        }
        false
    }
}

fn is_plain(rect: Rect, pavement: &Pavement) -> bool {
    let framed = rect.grow(1);
    pavement.free.count_in(rect) == rect.area() && pavement.roads.count_in(framed) == framed.area() - rect.area()
}

/// The first column or row of a road of some `width` through `area`, and what lies before and after the road.
pub fn split(area: Rect, heading: Side, at: i32, width: i32) -> (Rect, [Rect; 2]) {
    let after = at + width;
    if heading == Side::East {
        let parts = [Rect { height: at - area.y, ..area }, Rect { y: after, height: area.bottom() - after, ..area }];
        (Rect { y: at, height: 1, ..area }, parts)
    } else {
        let parts = [Rect { width: at - area.x, ..area }, Rect { x: after, width: area.right() - after, ..area }];
        (Rect { x: at, width: 1, ..area }, parts)
    }
}
