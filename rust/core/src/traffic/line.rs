//! A line that is driven or walked, measured along its length.

use crate::grid::{Point, Position};
use smallvec::SmallVec;

/// The sideways acceleration with which a bend is taken.
const CORNERING: f32 = 0.45;

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    /// The world cell from which its points count.
    pub origin: Point,
    /// At least one, each with its distance from the first.
    points: SmallVec<[(Position, f32); 3]>,
    pub length: f32,
}

/// A part of a line that has to be taken slowly.
#[derive(Clone, Copy, Debug)]
pub struct Bend {
    pub from: f32,
    pub to: f32,
    pub speed: f32,
}

impl Line {
    pub fn new(origin: Point, corners: impl IntoIterator<Item = Position>) -> Self {
        let (mut points, mut length) = (SmallVec::<[(Position, f32); 3]>::new(), 0.0);
        for corner in corners {
            let step = points.last().map(|last| last.0.distance(corner));
            if step.is_none_or(|step| step > 1e-3) {
                length += step.unwrap_or(0.0);
                points.push((corner, length));
            }
        }
        Self { origin, points, length }
    }

    pub fn corners(&self) -> impl DoubleEndedIterator<Item = Position> {
        self.points.iter().map(|point| point.0)
    }

    /// It goes straight on beyond its ends.
    #[inline]
    pub fn at(&self, distance: f32) -> Position {
        let [_, between @ .., _] = &self.points[..] else { return self.points[0].0 };
        let index = between.partition_point(|point| point.1 <= distance);
        let ((start, from), (end, to)) = (self.points[index], self.points[index + 1]);
        start.towards(end, (distance - from) / (to - from))
    }

    pub fn direction_at(&self, distance: f32) -> Position {
        (self.at(distance + 0.03) - self.at(distance - 0.03)).normalized()
    }

    /// Its corners from one distance to another.
    pub fn part(&self, from: f32, to: f32) -> impl Iterator<Item = Position> {
        let between = self.points.iter().filter(move |point| point.1 > from && point.1 < to).map(|point| point.0);
        [self.at(from)].into_iter().chain(between).chain([self.at(to)])
    }

    /// How far along it the place nearest to `point` is, and how far from `point`.
    pub fn nearest(&self, point: Position) -> (f32, f32) {
        let on_part = |&[(start, from), (end, to)]: &[(Position, f32); 2]| {
            let along = ((point - start).dot(end - start) / (to - from)).clamp(0.0, to - from);
            (from + along, start.towards(end, along / (to - from)).distance(point))
        };
        self.points.array_windows().map(on_part).fold((0.0, f32::MAX), |best, it| if it.1 < best.1 { it } else { best })
    }

    /// The line that runs `by` so much to its right.
    pub fn beside(&self, by: f32) -> Self {
        let shifted = |(index, &(point, _)): (usize, &(Position, f32))| {
            let parts = self.points[index.saturating_sub(1)..].array_windows().take(1 + usize::from(index > 0));
            let (mut sum, mut last) = (Position::default(), Position::default());
            for [start, end] in parts {
                last = (end.0 - start.0).normalized();
                sum = sum + last;
            }
            point + sum.normalized().right() * (by / sum.normalized().dot(last).max(0.7))
        };
        Self::new(self.origin, self.points.iter().enumerate().map(shifted))
    }

    pub fn bends(&self) -> Vec<Bend> {
        let mut bends: Vec<Bend> = Vec::new();
        for &[(before, from), (corner, at), (after, to)] in self.points.array_windows() {
            let turning = (corner - before).normalized().distance((after - corner).normalized());
            let reach = (at - from).min(to - at).min(0.4);
            let speed = (CORNERING * reach / turning.max(1e-3)).sqrt().max(0.25);
            match bends.last_mut() {
                _ if turning < 0.05 => {}
                Some(last) if last.to + 0.2 >= at - reach => {
                    (last.to, last.speed) = (at + reach, last.speed.min(speed))
                }
                _ => bends.push(Bend { from: at - reach, to: at + reach, speed }),
            }
        }
        bends
    }
}
