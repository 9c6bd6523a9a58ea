//! Mazes in cities of any shape.

use crate::oracles::diagonal_gaps;
use crate::{one_of, random_settings, random_streets, verified};
use city_generator_core::generate::site::{Mask, SiteSettings};
use city_generator_core::generate::town::TownSettings;
use city_generator_core::grid::rng::{Key, Stage, Stream};
use city_generator_core::{BitGrid, CitySettings, Point, Rect, Size};
use std::sync::Arc;

/// Round and diamond-shaped islands, or noise of some grain.
fn random_land(size: Size, stream: &mut Stream) -> BitGrid {
    let mut island =
        |_| (Point::new(stream.between(0, size.width), stream.between(0, size.height)), stream.between(3, 20));
    let islands: Vec<_> = (0..5).map(&mut island).collect();
    let (shape, grain, noise) = (stream.below(3), one_of(stream, &[1, 2, 3, 5]), stream.key());
    BitGrid::from_fn(size, |cell| {
        let mut offsets = islands.iter().map(|&(centre, radius)| (cell - centre, radius));
        match shape {
            0 => offsets.any(|(Point { x, y }, radius)| x * x + y * y <= radius * radius),
            1 => offsets.any(|(Point { x, y }, radius)| x.abs() + y.abs() <= radius),
            _ => noise.at(Point::new(cell.x / grain, cell.y / grain)).unit() < if grain == 1 { 0.9 } else { 0.65 },
        }
    })
}

#[test]
fn any_coast_gives_a_valid_maze() {
    let (mut cities, mut bridged) = (0, 0);
    let (mut pinches, mut pinches_left) = (0, 0);
    for seed in 0..600 {
        let stream = &mut Key::new(seed, Stage::Spawns).stream();
        let size = Size::new(stream.between(16, 70), stream.between(16, 50));
        let area = Rect::new(
            stream.between(0, size.width - 6),
            stream.between(0, size.height - 6),
            stream.between(1, 6),
            stream.between(1, 6),
        );
        let site = SiteSettings {
            mask: Mask::new(random_land(size, stream)).filter(|_| stream.chance(0.85)).map(Arc::new),
            reserved_areas: stream.chance(0.3).then_some(area).into_iter().collect(),
            ..SiteSettings::default()
        };
        let town = stream.chance(0.2).then(TownSettings::default);
        let settings = CitySettings {
            size,
            site,
            town,
            streets: random_streets(stream),
            maze: Some(random_settings(stream)),
            ..Default::default()
        };
        if settings.check().is_err() {
            continue;
        }
        let city = verified(&settings, seed);
        let plain = CitySettings { maze: None, town: None, ..settings.clone() }.generate(seed).unwrap();
        if settings.maze.as_ref().unwrap().loop_ratio < 1.0 {
            (pinches, pinches_left) =
                (pinches + diagonal_gaps(&plain.roads).len(), pinches_left + diagonal_gaps(&city.passable).len());
        }
        for area in &settings.site.reserved_areas {
            assert!(area.cells().any(|cell| city.passable.sides(cell) != 0), "seed {seed}: no way leads to {area:?}");
        }
        cities += 1;
        bridged += usize::from(!plain.crossings.is_empty());
    }
    // What is left are corners of the coast road that are the only way to somewhere.
    assert!(pinches_left * 10 < pinches, "{pinches_left} of {pinches} roads still touch at a corner");
    assert!(cities > 400 && bridged > 100, "{cities} cities, {bridged} with bridges");
}
