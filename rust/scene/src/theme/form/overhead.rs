//! A piece as seen from straight above.

use super::{Bounds, Triangle};
use glam::{Vec2, Vec3, Vec3Swizzles};

const ROOF_SAMPLES: usize = 9;

/// In cells. A roof that rises less is flat.
const LEAST_RISE: f32 = 0.03;

/// The highest point of the piece above a place, and its colour.
#[derive(Clone, Copy)]
pub struct Sample {
    pub point: Vec3,
    pub color: Vec3,
}

/// `count` × `count` samples spread evenly over `area`, row by row.
pub fn samples<'a>(triangles: impl Iterator<Item = &'a Triangle>, area: Bounds, count: usize) -> Vec<Option<Sample>> {
    let (start, spacing) = (area.low.xz(), area.size().xz() / count as f32);
    let mut found: Vec<Option<Sample>> = vec![None; count * count];
    for triangle in triangles {
        let [a, b, c] = triangle.corners.map(|corner| (corner.xz() - start) / spacing - 0.5);
        let twice_area = (b - a).perp_dot(c - a);
        if !twice_area.is_normal() {
            continue;
        }
        let (from, to) = (a.min(b).min(c).ceil(), a.max(b).max(c).floor() + 1.0);
        for row in from.y as usize..count.min(to.y as usize) {
            for column in from.x as usize..count.min(to.x as usize) {
                let at = Vec2::new(column as f32, row as f32);
                let shares = Vec3::from([(b, c), (c, a), (a, b)].map(|(p, q)| (q - p).perp_dot(at - p))) / twice_area;
                let (height, place) =
                    (shares.dot(triangle.corners.map(|it| it.y).into()), start + (at + 0.5) * spacing);
                let sample = &mut found[row * count + column];
                if shares.min_element() >= -1e-4 && sample.is_none_or(|known| known.point.y < height) {
                    *sample = Some(Sample { point: Vec3::new(place.x, height, place.y), color: triangle.color });
                }
            }
        }
    }
    found
}

/// The top of a piece as one simple shape, which narrows from the piece's bounds up to a ridge.
#[derive(Clone, Copy, Debug)]
pub struct Roofline {
    /// A level rectangle. `None` if the top is flat.
    pub ridge: Option<Bounds>,
    pub color: Vec3,
    /// The share of its bounds that it covers.
    pub cover: f32,
}

impl Roofline {
    pub(super) fn of(triangles: &[Triangle], bounds: Bounds, cell: f32) -> Self {
        let mut seen: Vec<_> = samples(triangles.iter(), bounds, ROOF_SAMPLES).into_iter().flatten().collect();
        seen.sort_by(|one, other| one.point.y.total_cmp(&other.point.y));
        let height_at = |share: f32| seen.get((seen.len() as f32 * share) as usize).map_or(0.0, |it| it.point.y);
        // Chimneys and the like are above the peak, and do not count.
        let (eaves, peak) = (height_at(0.0), height_at(0.95));
        let near_peak = seen.iter().map(|sample| sample.point).filter(|point| point.y >= peak - (peak - eaves) / 20.0);
        let ridge = Bounds::round(near_peak).filter(|_| height_at(0.5) - eaves > LEAST_RISE * cell);
        Self {
            ridge: ridge.map(|ridge| ridge.between(peak, peak)),
            color: seen.iter().map(|sample| sample.color).sum::<Vec3>() / seen.len().max(1) as f32,
            cover: seen.len() as f32 / ROOF_SAMPLES.pow(2) as f32,
        }
    }
}
