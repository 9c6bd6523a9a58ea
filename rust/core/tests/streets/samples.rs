//! Settings and masks to test with.

use city_generator_core::generate::site::Mask;
use city_generator_core::generate::streets::{Backbone, Pattern, StreetSettings};
use city_generator_core::grid::rng::{Key, Stage, Stream};
use city_generator_core::{BitGrid, CitySettings, Point, Size};
use std::sync::Arc;

/// `CITY_TEST_SCALE=100` runs a hundred times the cases.
pub fn cases(count: i64) -> impl Iterator<Item = (i64, Stream)> {
    let scale = std::env::var("CITY_TEST_SCALE").map_or(1, |scale| scale.parse().unwrap());
    (0..count * scale).map(|case| (case, Key::new(case, Stage::Art).stream()))
}

pub fn city(width: i32, height: i32, streets: StreetSettings) -> CitySettings {
    CitySettings { size: Size::new(width, height), streets, ..CitySettings::default() }
}

pub fn with_share(road_probability: f32) -> StreetSettings {
    StreetSettings { road_probability, ..StreetSettings::default() }
}

pub fn any_streets(random: &mut Stream) -> StreetSettings {
    let mut ratio = || (random.unit() * 1.2 - 0.1).clamp(0.0, 1.0);
    let (road_probability, crossroad_ratio, dead_ends) = (ratio(), ratio(), ratio());
    StreetSettings {
        road_probability,
        allow_double_roads: random.chance(0.3),
        backbone: if random.chance(0.5) { Backbone::Ring } else { Backbone::Cross },
        pattern: if random.chance(0.8) { Pattern::Varied } else { Pattern::Grid },
        lot_size: random.between(2, 30),
        crossroad_ratio,
        dead_end_ratio: if random.chance(0.5) { dead_ends * (1.0 - crossroad_ratio) } else { 0.0 },
    }
}

pub fn on_land(land: &BitGrid, streets: StreetSettings) -> CitySettings {
    let mut settings = city(land.size().width, land.size().height, streets);
    settings.site.mask = Mask::new(land.clone()).map(Arc::new);
    settings
}

/// `#` is land.
pub fn drawn(rows: &[&str]) -> BitGrid {
    let size = Size::new(rows[0].len() as i32, rows.len() as i32);
    BitGrid::from_fn(size, |cell| rows[cell.y as usize].as_bytes()[cell.x as usize] == b'#')
}

pub fn discs(size: Size, count: i32, radii: [i32; 2], random: &mut Stream) -> BitGrid {
    let mut disc = || {
        (Point::new(random.between(0, size.width), random.between(0, size.height)), random.between(radii[0], radii[1]))
    };
    let discs: Vec<_> = (0..count).map(|_| disc()).collect();
    BitGrid::from_fn(size, |at| {
        discs.iter().any(|(centre, radius)| (at.x - centre.x).pow(2) + (at.y - centre.y).pow(2) <= radius.pow(2))
    })
}

/// Noise, islands, lakes, diagonal stripes, thin necks, a chequerboard or a spiral.
pub fn any_land(random: &mut Stream) -> BitGrid {
    let size = Size::new(random.between(8, 80), random.between(8, 80));
    let (period, density, key) = (random.between(3, 12), 0.5 + 0.5 * random.unit(), random.key());
    let thickness = random.between(1, period - 1);
    let pattern = |is_land: &dyn Fn(i32, i32) -> bool| BitGrid::from_fn(size, |at| is_land(at.x, at.y));
    match random.below(8) {
        0 => pattern(&|x, y| key.at(Point::new(x, y)).unit() < density),
        1 => pattern(&|x, y| key.at(Point::new(x / thickness, y / thickness)).unit() < density - 0.2),
        2 => discs(size, 9, [1, 12], random),
        3 => discs(size, 25, [0, 6], random).inverted(),
        4 => pattern(&|x, y| (x + y * (1 + thickness % 2)) % (period + 3) < thickness + 3),
        5 => discs(size, 6, [2, 7], random)
            .or(&pattern(&|x, y| x % (2 * period) < thickness.min(2) || y % (3 * period) == 0)),
        6 => pattern(&|x, y| (x / period + y / period) % 2 == 0),
        _ => pattern(&|x, y| {
            let (x, y) = (x - size.width / 2, y - size.height / 2);
            let turn =
                if x < 0 && y < 0 && y <= x + period { (x - period).abs().max(y.abs()) } else { x.abs().max(y.abs()) };
            turn % period < thickness
        }),
    }
}
