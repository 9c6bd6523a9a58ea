//! Level cuts through a piece.

use super::{Bounds, STEP, Triangle};
use glam::Vec3;

/// Trunks are found at this share of a cell above the ground: above roots and plinths, and below a crown.
const KNEE: f32 = 0.05;

/// A piece with more parts than this on the ground, such as rubble, is one block.
const MOST_TRUNKS: usize = 4;

/// In cells. A thinner post would be missed by a quick body.
const THINNEST_TRUNK: f32 = 0.015;

/// In cells. Anything narrower is too small to be seen from afar.
const NARROWEST_BULK: f32 = 0.15;

pub fn waist(triangles: &[Triangle], bounds: Bounds) -> Bounds {
    cuts(triangles, bounds.middle().y).reduce(Bounds::merged).unwrap_or(bounds).between(bounds.low.y, bounds.high.y)
}

pub fn trunks(triangles: &[Triangle], bounds: Bounds, cell: f32) -> Vec<Bounds> {
    if bounds.high.y <= STEP * cell {
        return Vec::new();
    }
    let thinnest = Vec3::splat(THINNEST_TRUNK * cell);
    let mut parts: Vec<Bounds> = Vec::new();
    for cut in cuts(triangles, (KNEE * cell).min(bounds.high.y / 2.0)) {
        let near = cut.grown(thinnest);
        let touched = parts.extract_if(.., |part| part.low.cmple(near.high).all() && part.high.cmpge(near.low).all());
        let joined = touched.fold(cut, Bounds::merged);
        parts.push(joined);
    }
    if parts.len() > MOST_TRUNKS {
        parts = parts.into_iter().reduce(Bounds::merged).into_iter().collect();
    }
    let thickened = |part: Bounds| part.grown((thinnest - part.size()).max(Vec3::ZERO) / 2.0);
    parts.into_iter().map(|part| thickened(part).between(0.0, bounds.high.y)).collect()
}

pub fn bulk(triangles: &[Triangle], cell: f32) -> Option<Bounds> {
    let tall = triangles.iter().filter(|triangle| triangle.top() > STEP * cell);
    Bounds::round(tall.flat_map(|it| it.corners)).filter(|bulk| bulk.size().min_element() > NARROWEST_BULK * cell)
}

/// Round the line in which each triangle meets the height.
fn cuts(triangles: &[Triangle], height: f32) -> impl Iterator<Item = Bounds> {
    triangles.iter().filter_map(move |triangle| {
        let edges = [0, 1, 2].map(|at| (triangle.corners[at], triangle.corners[(at + 1) % 3]));
        let crossing = edges.into_iter().filter(|(from, to)| (from.y <= height) != (to.y <= height));
        Bounds::round(crossing.map(|(from, to)| from.lerp(to, (height - from.y) / (to.y - from.y))))
    })
}
