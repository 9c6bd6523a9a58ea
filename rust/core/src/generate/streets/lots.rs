//! The grid pattern: equal lots between straight streets.

use super::{Backbone, StreetSettings};

/// Every so many streets is a main one.
pub const MAIN_STREET_INTERVAL: usize = 4;

pub fn street_width(settings: &StreetSettings) -> i32 {
    if settings.allow_double_roads { 2 } else { 1 }
}

/// From one street to the next.
pub fn pitch(settings: &StreetSettings) -> i32 {
    settings.lot_size + street_width(settings)
}

/// Where the streets begin along a side of `length` cells, without the ring. The last lot absorbs the
/// remainder. A cross always has one street, even where two whole lots do not fit.
pub fn streets_along(settings: &StreetSettings, length: i32) -> Vec<i32> {
    let ring = i32::from(settings.backbone == Backbone::Ring);
    let lots = (length - 2 * ring + street_width(settings)) / pitch(settings);
    if lots < 2 && settings.backbone == Backbone::Cross {
        return vec![((length - street_width(settings)) / 2).max(1)];
    }
    (1..lots).map(|lot| ring + lot * pitch(settings) - street_width(settings)).collect()
}

/// The street nearest to `position`, and the main streets, of which it is one.
pub fn mains_through(streets: &[i32], position: i32) -> (Option<i32>, Vec<i32>) {
    let nearest = (0..streets.len()).min_by_key(|&index| (streets[index] - position).abs());
    let first = nearest.unwrap_or(0) % MAIN_STREET_INTERVAL;
    (nearest.map(|index| streets[index]), streets.iter().copied().skip(first).step_by(MAIN_STREET_INTERVAL).collect())
}
