use crate::oracles::*;
use crate::samples::{any_streets, cases};
use crate::*;
use city_generator_core::layout::terrain::{NO_TERRAIN, TerrainKind, TerrainLayer};
use city_generator_core::{Layers, Rect};

fn check_seams(block: &[Layout], case: &str) {
    let mut known = std::collections::HashMap::new();
    for chunk in block {
        let heights = chunk.heights().unwrap();
        for corner in heights.size().rect().cells() {
            let first = *known.entry(corner + chunk.origin).or_insert(heights.at(corner));
            assert_eq!(first, heights.at(corner), "at {corner:?} of {:?}, {case}", chunk.origin);
        }
    }
}

fn block_at(first: Point) -> impl Iterator<Item = Point> {
    Rect::new(first.x, first.y, 2, 2).cells()
}

#[test]
fn chunks_agree_along_their_seams_and_keep_the_grade() {
    for (seed, mut random) in cases(80) {
        let hills = any_noise(&mut random);
        let mut design = town_with(32, any_streets(&mut random), hills.clone());
        if let Recipe::City(city) = &mut design.recipe {
            city.size = Size::new(random.between(32, 70), random.between(32, 40));
        }
        if design.check_endless().is_err() {
            continue;
        }
        let (first, case) =
            ([Point::new(-1, -1), Point::new(14_000_000, -24_000_000)][seed as usize % 2], format!("seed {seed}"));
        let block: Vec<_> =
            block_at(first).map(|at| design.generate(seed, Extent::Chunk(at)).unwrap().layout).collect();
        check_seams(&block, &case);
        for chunk in &block {
            check_grade(chunk, hills.max_grade, &case);
            check_buildings(chunk, &case);
        }
    }
}

#[test]
fn roads_away_from_the_seams_are_level_and_climb() {
    let (design, mut roads, mut leaning, mut range) = (town(64, HillSettings::default()), 0, 0, 0.0);
    for seed in 0..12 {
        let chunk = design.generate(seed, Extent::Chunk(Point::new(3, seed as i32))).unwrap().layout;
        for cell in chunk.size().rect().grow(-1).cells().filter(|&cell| is_narrow(&chunk, cell)) {
            (roads, leaning) = (roads + 1, leaning + usize::from(!lies_well(&chunk, cell)));
        }
        let [low, high] = chunk.heights().unwrap().span(chunk.size().rect());
        range += (high - low) / 12.0;
    }
    assert!(leaning * 100 < roads && range > 2.0, "{leaning} of {roads} lean, and the mean range is {range}");
}

#[test]
fn a_river_through_chunks_is_level_with_its_bridges() {
    let river = Rect::new(-1000, -5, 2000, 7);
    let water = TerrainKind {
        name: "water".into(),
        glyph: '~',
        color: [0; 4],
        passable: false,
        buildable: false,
        nature: None,
    };
    for (seed, mut random) in cases(20) {
        let hills = any_noise(&mut random);
        let flooded = |coords| {
            let dry = samples::city(48, 48, StreetSettings::default()).generate_chunk(seed, coords).unwrap();
            let mut layers = Layers::clone(&dry);
            let kinds =
                dry.size().rect().cells().map(|cell| if river.contains(cell + dry.origin) { 0 } else { NO_TERRAIN });
            layers.terrain = Some(TerrainLayer::new(vec![water.clone()], kinds.collect()));
            layers.blocks.fill(Rect { x: 0, y: river.y - dry.origin.y, ..river }, false);
            hills.raise_chunk(Layout::new(layers), seed, &|area| !area.intersection(river).is_empty())
        };
        let (block, case): (Vec<_>, _) = (block_at(Point::new(-1, -1)).map(flooded).collect(), format!("seed {seed}"));
        check_seams(&block, &case);
        for chunk in &block {
            check_grade(chunk, hills.max_grade, &case);
            check_water(chunk, &case);
        }
    }
}
