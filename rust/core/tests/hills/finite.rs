use crate::oracles::*;
use crate::samples::{any_land, any_streets, cases, on_land};
use crate::*;

/// Also without the benches, which make way for doors.
fn without_doors(layout: &Layout) -> city_generator_core::Layers {
    let mut layers = city_generator_core::Layers::clone(layout);
    layers.heights = None;
    let town = layers.town.as_mut().unwrap();
    town.buildings.iter_mut().for_each(|building| (building.door, building.facing) = (Point::ZERO, None));
    town.props.retain(|prop| town.prop_names[usize::from(prop.kind)] != "bench");
    layers
}

#[test]
fn every_road_can_be_driven_and_only_doors_move() {
    for (seed, mut random) in cases(240) {
        let (hills, streets) = (any_hills(&mut random), any_streets(&mut random));
        let mut design = town_with(random.between(3, 70), streets, hills.clone());
        match seed % 3 {
            0 => design = with_river(town_with(64, streets, hills.clone())),
            1 => {
                design.recipe = Recipe::City(
                    CitySettings { town: Some(TownSettings::default()), ..on_land(&any_land(&mut random), streets) }
                        .into(),
                )
            }
            _ => {}
        }
        if design.check().is_err() {
            continue;
        }
        let (layout, case) = (generate(&design, seed), format!("seed {seed}"));
        check_grade(&layout, hills.max_grade, &case);
        check_water(&layout, &case);
        check_buildings(&layout, &case);
        assert!(layout.roads.cells().all(|cell| !is_narrow(&layout, cell) || lies_well(&layout, cell)), "{case}");
        assert_eq!(Layout::from_bytes(&layout.to_bytes()).unwrap().heights(), layout.heights());
        design.hills = None;
        assert!(without_doors(&generate(&design, seed)) == without_doors(&layout), "{case}");
    }
}

#[test]
fn wide_roads_are_level_across_and_their_junctions_flat() {
    let streets = StreetSettings {
        pattern: city_generator_core::generate::streets::Pattern::Grid,
        allow_double_roads: true,
        lot_size: 6,
        ..Default::default()
    };
    let layout = generate(&town_with(66, streets, noise(8.0, 0.2)), 1);
    let runs = |cell: Point, x, y| [-2, 2].iter().all(|by| layout.roads.get(cell + Point::new(x * by, y * by)));
    let mut sloping = 0;
    for cell in layout.roads.cells().filter(|&cell| layout.size().rect().grow(-3).contains(cell)) {
        let heights @ [north_west, north_east, south_east, south_west] = corners(&layout, cell);
        assert!(!runs(cell, 1, 0) || (north_west == south_west && north_east == south_east), "{cell:?}");
        assert!(!runs(cell, 0, 1) || (north_west == north_east && south_west == south_east), "{cell:?}");
        sloping += usize::from(!is_level(heights));
    }
    assert!(sloping > layout.roads.count() / 4);
}

fn given_and_got(design: &Design, seed: i64) -> Vec<(f32, f32)> {
    let hills = design.hills.as_ref().unwrap();
    let given = hills.height_map.as_ref().unwrap().pixels().iter().map(|pixel| pixel * hills.max_height);
    given.zip(generate(design, seed).heights().unwrap().all()).collect()
}

/// Each shape is at its steepest 0.95 of the grade.
#[test]
fn gentle_ground_stays_within_a_twentieth_of_its_height() {
    let wave = |at: i32, length: f32| (at as f32 * std::f32::consts::TAU / length).sin();
    let shapes: [(&str, &dyn Fn(Point) -> f32); 6] = [
        ("ramp", &|at| at.x as f32 / 96.0),
        ("slant", &|at| (at.x + at.y) as f32 / 192.0),
        ("cone", &|at| (1.0 - ((at.x - 48) as f32).hypot((at.y - 48) as f32) / 48.0).max(0.0)),
        ("ridges", &|at| 0.5 + wave(at.x, 48.0) / 2.0),
        ("hills", &|at| 0.5 + wave(at.x, 64.0) * wave(at.y, 80.0) / 2.0),
        ("bumps", &|at| 0.5 + wave(at.x, 24.0) * wave(at.y, 24.0) / 2.0),
    ];
    let mut misses = Vec::new();
    for (name, shape) in shapes {
        let rises =
            Size::new(96, 96).rect().cells().flat_map(|at| at.neighbours().map(|next| (shape(at) - shape(next)).abs()));
        let max_height = 0.95 * 0.2 / rises.fold(0.0, f32::max);
        let flat = town(96, painted(97, max_height, 0.2, shape));
        let mut planned = flat.clone();
        crate::city::city_of(&mut planned).street_plan.insert(StreetPlan::default()).diagonal_count = 4;
        let double = town_with(
            96,
            StreetSettings { allow_double_roads: true, ..Default::default() },
            flat.hills.clone().unwrap(),
        );
        for (seed, design) in (0..).zip([flat, planned, double]) {
            let pairs = given_and_got(&design, seed);
            let share =
                pairs.iter().map(|(given, got)| (given - got).abs()).sum::<f32>() / pairs.len() as f32 / max_height;
            misses.extend((share > 0.05).then_some((name, seed, share)));
        }
    }
    assert!(misses.is_empty(), "{misses:?}");
}

#[test]
fn a_steep_hill_stays_a_hill_with_terraces() {
    let design =
        town(64, painted(65, 20.0, 0.2, |at| (1.0 - ((at.x - 32) as f32).hypot((at.y - 32) as f32) / 32.0).max(0.0)));
    let pairs = given_and_got(&design, 3);
    let mean = |of: &dyn Fn(&(f32, f32)) -> f32| pairs.iter().map(of).sum::<f32>() / pairs.len() as f32;
    let (given, got) = (mean(&|it| it.0), mean(&|it| it.1));
    let spreads = mean(&|it| (it.0 - given).powi(2)) * mean(&|it| (it.1 - got).powi(2));
    let correlation = mean(&|it| (it.0 - given) * (it.1 - got)) / spreads.sqrt();
    assert!(correlation > 0.85, "{correlation}");
    let layout = generate(&design, 3);
    let is_terrace =
        |&cell: &Point| layout.building_on(cell).is_none() && layout.cell_heights(cell) != corners(&layout, cell);
    assert!(layout.blocks.cells().filter(is_terrace).count() > 50);
}

#[test]
fn a_sixteen_bit_step_is_kept() {
    let height = |pixel: f32| generate(&town(8, painted(1, 4.0, 0.2, |_| pixel)), 1).height_at(3.0, 3.0);
    assert_eq!((height(0.5), height(0.5 + 1.0 / 65536.0)), (2.0, 2.0 + 4.0 / 65536.0));
}

#[test]
fn bad_settings_are_named() {
    let error = |hills| town(32, hills).generate(1, Extent::Finite).unwrap_err().to_string();
    assert!(error(noise(f32::NAN, 0.2)).starts_with("hills.max_height is NaN"));
    assert!(error(noise(4.0, 0.0)).starts_with("hills.max_grade is 0"));
    assert!(error(painted(2, 4.0, 0.2, |_| -900.0)).starts_with("hills.height_map holds the value -900"));
    let endless = town(32, painted(2, 4.0, 0.2, |_| 0.0)).generate(1, Extent::Chunk(Point::ZERO));
    assert!(endless.unwrap_err().to_string().starts_with("hills.height_map has no endless meaning"));
    assert!(HeightMap::new(Size::new(2, 1), vec![0.0, f32::NAN]).unwrap_err().contains("NaN at pixel (1, 0)"));
    assert!(HeightMap::new(Size::new(0, 0), Vec::new()).unwrap_err().contains("no pixels"));
}
