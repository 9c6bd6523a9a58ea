//! The fill in which every cell is drawn on its own.

use super::{TerrainSettings, shares};
use crate::grid::Point;
use crate::grid::rng::Key;

/// One 64-bit key decides this many cells of a row, beginning at a world column divisible by it.
const GROUP: i32 = 4;

pub fn fill(settings: &TerrainSettings, key: Key, origin: Point) -> Vec<u8> {
    let owners = shares::owners(settings);
    let owners = &owners[..shares::WHOLE];
    let width = settings.size.width as usize;
    let (first_group, skipped) = (origin.x.div_euclid(GROUP), origin.x.rem_euclid(GROUP) as usize);
    let mut groups = vec![[0; GROUP as usize]; (skipped + width).div_ceil(GROUP as usize)];
    let mut cells = Vec::with_capacity(settings.size.area());
    for y in origin.y..origin.y + settings.size.height {
        let row_key = key.with(y.into());
        for (group, number) in groups.iter_mut().zip(i64::from(first_group)..) {
            let bits = row_key.with(number).bits();
            *group = [0, 16, 32, 48].map(|shift| owners[usize::from((bits >> shift) as u16)]);
        }
        cells.extend_from_slice(&groups.as_flattened()[skipped..][..width]);
    }
    cells
}
