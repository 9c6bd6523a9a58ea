//! The maps that are edited, and the generators that edit them.

use city_generator_core::edit::Edit;
use city_generator_core::generate::maze::MazeSettings;
use city_generator_core::generate::plan::StreetPlan;
use city_generator_core::generate::site::Mask;
use city_generator_core::generate::streets::{Backbone, Pattern};
use city_generator_core::generate::terrain::TerrainSettings;
use city_generator_core::generate::town::{BuildingType, TownSettings};
use city_generator_core::grid::rng::{Key, Stage, Stream};
use city_generator_core::{BitGrid, CitySettings, Design, Extent, Layout, Point, Recipe, Rect, Size};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Rectangle,
    Coast,
    Maze,
    Chunk,
}

pub fn random(seed: i64) -> Stream {
    Key::new(seed, Stage::Art).stream()
}

pub fn design(city: &CitySettings) -> Design {
    Design::new(Recipe::City(city.clone().into()))
}

pub fn town(side: i32) -> CitySettings {
    CitySettings { size: Size::new(side, side), town: Some(TownSettings::default()), ..CitySettings::default() }
}

/// With every layer that a street plan adds, and open parks.
pub fn planned(side: i32, has_double_roads: bool) -> Design {
    let mut city = town(side);
    city.streets.allow_double_roads = has_double_roads;
    let plan = city.street_plan.insert(StreetPlan::default());
    (plan.diagonal_count, plan.river_width) = (2, 3);
    city.town.as_mut().unwrap().open_parks = true;
    design(&city)
}

pub fn start(city: &CitySettings, seed: i64) -> (Arc<Layout>, Edit) {
    let layout = Arc::new(city.generate(seed).unwrap());
    (layout.clone(), Edit::new(layout))
}

pub fn route_map() -> TerrainSettings {
    TerrainSettings { size: Size::new(48, 48), paths: true, ..TerrainSettings::default() }
}

/// A mix of every option, and a map made with it.
pub fn sample(shape: Shape, random: &mut Stream) -> (CitySettings, Arc<Layout>) {
    let size = Size::new(random.between(32, 70), random.between(32, 50));
    let mut city = CitySettings { size, town: random.chance(0.85).then(|| rules(random)), ..CitySettings::default() };
    city.streets.road_probability = [0.15, 0.3, 0.3, 0.45][random.below(4) as usize];
    city.streets.allow_double_roads = random.chance(0.25);
    city.streets.backbone = if random.chance(0.3) { Backbone::Cross } else { Backbone::Ring };
    city.streets.pattern = if random.chance(0.2) { Pattern::Grid } else { Pattern::Varied };
    city.streets.dead_end_ratio = if random.chance(0.3) { 0.3 } else { 0.0 };
    if shape == Shape::Coast || shape == Shape::Maze && random.chance(0.3) {
        let discs: Vec<_> = (0..4).map(|_| (cell_in(size.rect().grow(-6), random), random.between(7, 15))).collect();
        let is_land =
            |at: Point| discs.iter().any(|(it, radius)| (it.x - at.x).pow(2) + (it.y - at.y).pow(2) < radius * radius);
        city.site.mask = Mask::new(BitGrid::from_fn(size, is_land)).map(Arc::new);
    }
    if shape == Shape::Maze {
        city.maze = Some(MazeSettings { sewer: random.chance(0.5), ..MazeSettings::default() });
    }
    let extent = match shape {
        Shape::Chunk => Extent::Chunk(Point::new(random.between(-1, 1) * 1_000_000, random.between(-1, 1))),
        _ => Extent::Finite,
    };
    let layout = design(&city).generate(random.below(1000).into(), extent).unwrap().layout;
    (city, Arc::new(layout))
}

fn rules(random: &mut Stream) -> TownSettings {
    let mut rules = TownSettings {
        uniform_clusters: random.chance(0.15),
        fill_inner_cells: random.chance(0.2),
        ..TownSettings::default()
    };
    let counted = |name: &str, min_count, max_count| BuildingType {
        name: name.into(),
        weight: 9.0,
        min_count,
        max_count,
        ..BuildingType::default()
    };
    rules.types.push(counted("school", 3, 5));
    rules.types.push(counted("kiosk", 0, 4));
    rules.types.push(BuildingType {
        min_size: Size::new(3, 3),
        max_size: Size::new(4, 4),
        districts: vec!["downtown".into()],
        ..counted("hospital", 1, 1)
    });
    rules
}

pub fn cell_in(rect: Rect, random: &mut Stream) -> Point {
    Point::new(random.between(rect.x, rect.right() - 1), random.between(rect.y, rect.bottom() - 1))
}

/// Thin, small or large, and at times partly outside the map.
pub fn rect_in(size: Size, random: &mut Stream) -> Rect {
    let middle = cell_in(size.rect(), random);
    let [width, height] = [0; 2].map(|_| {
        let most = [3, 12, 30, 90][random.below(4) as usize];
        random.between(1, most)
    });
    Rect::new(middle.x - width / 2, middle.y - height / 2, width, height)
}
