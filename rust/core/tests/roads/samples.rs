//! Layouts of every kind.

use city_generator_core::edit::Edit;
use city_generator_core::generate::maze::MazeSettings;
use city_generator_core::generate::plan::StreetPlan;
use city_generator_core::generate::site::Mask;
use city_generator_core::generate::streets::{Backbone, Pattern, StreetSettings};
use city_generator_core::generate::town::TownSettings;
use city_generator_core::grid::Regions;
use city_generator_core::grid::rng::{Key, Stage, Stream};
use city_generator_core::{BitGrid, CitySettings, Design, Extent, Layers, Layout, Point, Recipe, Rect, Size};
use std::sync::Arc;

/// `CITY_TEST_SCALE=100` runs a hundred times the cases.
pub fn cases(count: i64) -> impl Iterator<Item = (i64, Stream)> {
    let scale = std::env::var("CITY_TEST_SCALE").map_or(1, |scale| scale.parse().unwrap());
    (0..count * scale).map(|case| (case, Key::new(case, Stage::Art).stream()))
}

pub fn one_of<T: Copy>(random: &mut Stream, options: &[T]) -> T {
    options[random.below(options.len() as u32) as usize]
}

pub fn town(side: i32) -> CitySettings {
    CitySettings { size: Size::new(side, side), town: Some(TownSettings::default()), ..CitySettings::default() }
}

/// Settings that also make chunks.
pub fn any_town(random: &mut Stream) -> CitySettings {
    let streets = StreetSettings {
        road_probability: one_of(random, &[0.0, 0.15, 0.3, 0.3, 0.45, 0.6, 0.8, 1.0]),
        allow_double_roads: random.chance(0.5),
        backbone: one_of(random, &[Backbone::Ring, Backbone::Cross]),
        pattern: one_of(random, &[Pattern::Varied, Pattern::Varied, Pattern::Varied, Pattern::Grid]),
        lot_size: one_of(random, &[2, 3, 6, 15]),
        crossroad_ratio: one_of(random, &[0.0, 0.4, 0.7]),
        dead_end_ratio: one_of(random, &[0.0, 0.25]),
    };
    let town = TownSettings { fill_inner_cells: random.chance(0.2), ..TownSettings::default() };
    let size = Size::new(random.between(32, 48), random.between(32, 48));
    CitySettings { size, streets, town: Some(town), ..CitySettings::default() }
}

/// A town on a rectangle or a coast, with or without a maze.
pub fn any_finite_town(random: &mut Stream) -> CitySettings {
    let mut settings = any_town(random);
    if random.chance(0.3) {
        let discs: Vec<_> = (0..5).map(|_| [40, 40, 14].map(|most| random.between(5, most))).collect();
        let is_land =
            |at: Point| discs.iter().any(|[x, y, radius]| (at.x - x).pow(2) + (at.y - y).pow(2) < radius * radius);
        let mut on_coast = settings.clone();
        on_coast.site.mask = Mask::new(BitGrid::from_fn(settings.size, is_land)).map(Arc::new);
        settings = if on_coast.check().is_ok() { on_coast } else { settings };
    } else if random.chance(0.2) {
        settings.size = Size::new(random.between(3, 12), random.between(3, 12));
    }
    settings.maze = random.chance(0.25).then(MazeSettings::default);
    settings
}

/// With diagonal avenues, squares and perhaps a river.
pub fn planned_town(seed: i64, has_double_roads: bool) -> Layout {
    let (mut settings, mut plan) = (town(64), StreetPlan::default());
    settings.streets.allow_double_roads = has_double_roads;
    (plan.diagonal_count, plan.river_width) = (1 + seed % 4, seed % 3 * 2);
    settings.street_plan = Some(plan);
    settings.town.as_mut().unwrap().open_parks = true;
    Design::new(Recipe::City(Box::new(settings))).generate(seed, Extent::Finite).unwrap().layout
}

/// After some roads were drawn and some erased, where the edit allowed it.
fn edited(layout: Layout, random: &mut Stream) -> Layout {
    let mut edit = Edit::new(Arc::new(layout));
    edit.keep_connected = random.chance(0.5);
    for _ in 0..8 {
        let [x, y, width, height] = [30, 30, 9, 3].map(|most| random.between(1, most));
        let cells: Vec<Point> = Rect::new(x, y, width, height).cells().collect();
        _ = if random.chance(0.6) { edit.add_road(&cells) } else { edit.remove_road(&cells) };
    }
    edit.commit()
}

/// A town that was generated, planned or edited, or roads that are mere noise, of which some is marked as diagonal.
pub fn any_layout(seed: i64, random: &mut Stream) -> Layout {
    match random.below(10) {
        0 => return planned_town(seed, random.chance(0.5)),
        1 | 2 => return edited(any_finite_town(random).generate(seed).unwrap(), random),
        3..=6 => return any_finite_town(random).generate(seed).unwrap(),
        _ => {}
    }
    let (size, grain) = (Size::new(random.between(1, 24), random.between(1, 24)), random.between(1, 3));
    let (share, key) = (0.4 + 0.6 * random.unit(), random.key());
    let roads = BitGrid::from_fn(size, |at| {
        key.at(Point::new(at.x / grain, at.y / grain)).unit() < share && key.with(1).at(at).unit() < 0.95
    });
    let diagonals = random.chance(0.3).then(|| BitGrid::from_fn(size, |at| key.with(2).at(at).unit() < 0.7));
    Layout::new(Layers { diagonals, ..Layers::new(seed, roads.clone(), roads.inverted()) })
}

/// `#` is road, and `/` is road that is marked as diagonal.
pub fn drawn(rows: &[&str]) -> Layout {
    let size = Size::new(rows[0].len() as i32, rows.len() as i32);
    let cells =
        |signs: &[u8]| BitGrid::from_fn(size, |at| signs.contains(&rows[at.y as usize].as_bytes()[at.x as usize]));
    let diagonals = Some(cells(b"/"));
    Layout::new(Layers { diagonals, ..Layers::new(1, cells(b"#/"), cells(b".")) })
}

/// Four chunks that meet at a corner, near the origin or far from it.
pub fn any_chunks(seed: i64, random: &mut Stream) -> Vec<Layout> {
    let (settings, first) = (any_town(random), one_of(random, &[-1, 3, -15_000_000]));
    let coords = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| Point::new(first + x, first + y));
    coords.iter().map(|&coords| settings.generate_chunk(seed, coords).unwrap()).collect()
}

pub fn open_roads(layout: &Layout) -> Regions {
    Regions::new(&layout.roads.and(&layout.passable))
}
