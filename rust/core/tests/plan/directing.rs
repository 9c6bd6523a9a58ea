use crate::oracles::*;
use crate::samples::cases;
use crate::{design, generate, town};
use city_generator_core::generate::plan::{PlanImage, StreetPlan};
use city_generator_core::layout::RoadClass;
use city_generator_core::{Design, Extent, Layout, Point, Rect, Side, Size};
use std::sync::Arc;

/// The area at a `fraction` of the way through the blocks whose middle `counts`, from the smallest.
fn block_area(layout: &Layout, fraction: f32, counts: impl Fn(Point) -> bool) -> usize {
    let (labels, count) = flood_labels(&layout.blocks);
    let mut blocks = vec![(0, Point::ZERO); count as usize];
    for cell in layout.blocks.cells() {
        let (area, sum) = &mut blocks[labels[layout.size().index(cell)] as usize - 1];
        (*area, *sum) = (*area + 1, *sum + cell);
    }
    blocks.retain(|&(area, sum)| counts(Point::new(sum.x / area, sum.y / area)));
    blocks.sort_by_key(|block| block.0);
    blocks[(blocks.len() as f32 * fraction) as usize].0 as usize
}

fn mean_floors(layout: &Layout, counts: impl Fn(Point) -> bool) -> f32 {
    let buildings = layout.town.as_ref().unwrap().buildings.iter().filter(|building| counts(building.door));
    buildings.clone().map(|building| f32::from(building.floors)).sum::<f32>() / buildings.count() as f32
}

fn distance(a: Point, b: Point) -> f32 {
    ((a.x - b.x) as f32).hypot((a.y - b.y) as f32)
}

fn image(pixels: &[[u8; 4]]) -> Option<Arc<PlanImage>> {
    PlanImage::from_pixels(Size::new(pixels.len() as i32, 1), 4, pixels.as_flattened()).map(Arc::new)
}

#[test]
fn a_new_plan_has_a_centre_that_blocks_heights_and_roads_follow() {
    for (seed, _) in cases(24) {
        let layout = generate(&design(town(256, seed % 2 == 1), |_| ()), seed);
        let (town, centre) = (layout.town.as_ref().unwrap(), Point::new(128, 128));
        let (is_near, is_far) = (|cell| distance(cell, centre) < 48.0, |cell| distance(cell, centre) > 96.0);
        assert!(2 * block_area(&layout, 0.5, is_far) >= 5 * block_area(&layout, 0.5, is_near), "seed {seed}");
        assert!(block_area(&layout, 0.9, |_| true) >= 8 * block_area(&layout, 0.1, |_| true), "seed {seed}");
        assert!(mean_floors(&layout, is_near) > 2.0 * mean_floors(&layout, is_far), "seed {seed}");
        assert_eq!((&town.centres[..], town.district_at(centre)), (&[centre][..], Some("downtown")));

        let plazas = layout.plazas.as_ref().unwrap();
        assert!(plazas.get(centre) && layout.passable.get(centre) && pieces(plazas) >= 3, "seed {seed}");
        let fountains = town.props.iter().filter(|prop| town.prop_names[usize::from(prop.kind)] == "fountain");
        assert_eq!(fountains.count(), pieces(plazas) as usize);
        assert!(block_area(&layout, 0.9999, |cell| town.district_at(cell) == Some("park")) >= 300, "seed {seed}");
        for edge in [(128, 1), (254, 128), (128, 254), (1, 128)].map(|(x, y)| Point::new(x, y)) {
            assert_eq!(layout.road_class(edge), Some(RoadClass::Avenue), "seed {seed}");
        }
        let major = layout.road_classes().major().count();
        assert!(major * 8 > layout.roads.count() && major * 3 < layout.roads.count() * 2);
    }
}

#[test]
fn the_centre_goes_where_it_is_put() {
    let layout = generate(&design(town(200, false), |plan| plan.center = [0.25, 0.7]), 1);
    assert_eq!(layout.town.as_ref().unwrap().centres, [Point::new(50, 140)]);
    let near = |to: Point| block_area(&layout, 0.5, |cell| distance(cell, to) < 40.0);
    assert!(near(Point::new(150, 60)) > 3 * near(Point::new(50, 140)));
}

#[test]
fn a_density_map_says_where_it_is_dense() {
    let (white, black) = ([255; 4], [0, 0, 0, 255]);
    let layout = generate(&design(town(200, false), |plan| plan.density_map = image(&[white, black, black, white])), 1);
    let (is_white, is_black) = (|cell: Point| (cell.x - 100).abs() > 70, |cell: Point| (cell.x - 100).abs() < 30);
    assert!(block_area(&layout, 0.5, is_black) > 4 * block_area(&layout, 0.5, is_white));
    assert!(mean_floors(&layout, is_white) > 1.5 * mean_floors(&layout, is_black));

    let clear = generate(&design(town(96, false), |plan| plan.density_map = image(&[[0; 4]])), 1);
    assert_eq!(clear.hash(), generate(&design(town(96, false), |_| ()), 1).hash());
}

#[test]
fn a_district_map_says_which_district_goes_where() {
    let pixels = [[30, 40, 230, 255], [0, 0, 0, 255], [255, 0, 0, 0], [0, 255, 0, 255]];
    let layout = generate(&design(town(200, false), |plan| plan.district_map = image(&pixels)), 1);
    let share = |area: Rect, name: &str| {
        let cells = area.cells().filter(|&cell| layout.town.as_ref().unwrap().district_at(cell) == Some(name));
        cells.count() as f32 / layout.blocks.count_in(area) as f32
    };
    assert!(share(Rect::new(0, 0, 35, 200), "industry") > 0.97 && share(Rect::new(165, 0, 35, 200), "park") > 0.97);
    assert!(share(Rect::new(60, 0, 80, 200), "housing") > 0.3 && share(Rect::new(60, 0, 80, 200), "downtown") > 0.2);
}

#[test]
fn diagonals_run_at_45_degrees_and_ordinary_corners_stay_square() {
    for double in [false, true] {
        let cells_of = |count| {
            let layout = generate(&design(town(256, double), |plan| plan.diagonal_count = count), count);
            let steps: Vec<_> = layout.roads.cells().filter(|&cell| layout.diagonal_step(cell).is_some()).collect();
            assert!(steps.iter().all(|&cell| layout.road_class(cell) == Some(RoadClass::Avenue)));
            let off_axis = |cell: &Point| ((cell.x - 128).abs() - (cell.y - 128).abs()).abs();
            assert!(count > 4 || steps.iter().all(|cell| off_axis(cell) <= 4));
            steps.len()
        };
        let counts = [0, 1, 4, 8].map(cells_of);
        assert!(
            counts[0] == 0 && counts[1] > 90 && counts[2] > 3 * counts[1] && counts[3] > counts[2] + 200,
            "{counts:?}"
        );
    }
}

#[test]
fn a_river_crosses_the_map_between_banks_and_its_roads_are_diagonal() {
    for (seed, _) in cases(12) {
        let width = 3 + seed % 8;
        let layout = generate(&design(town(200, false), |plan| plan.river_width = width), seed);
        let is = |name: &str, cell| layout.terrain_at(cell).is_some_and(|kind| kind.name == name);
        let water = city_generator_core::BitGrid::from_fn(layout.size(), |cell| is("water", cell));
        let reaches = |side: Side| water.count_in(layout.size().rect().edge(side)) > 0;
        assert!(Side::ALL.into_iter().filter(|&side| reaches(side)).count() >= 2 && pieces(&water) == 1, "seed {seed}");
        assert!(water.count() as i64 > 200 * width, "seed {seed}");
        assert!(layout.blocks.cells().all(|cell| water.sides(cell) == 0) && !layout.crossings.is_empty());
        assert!(layout.roads.cells().filter(|&cell| layout.diagonal_step(cell).is_some()).count() > 50, "seed {seed}");
        assert!(distance(layout.town.as_ref().unwrap().centres[0], Point::new(100, 100)) < 12.0, "seed {seed}");
    }
}

#[test]
fn refusals_name_the_setting() {
    let refusal = |design: Design| {
        let error = design.check().unwrap_err();
        assert_eq!(design.generate(1, Extent::Finite).unwrap_err(), error);
        error.to_string()
    };
    let with = |change: fn(&mut StreetPlan)| refusal(design(town(64, false), change));
    assert!(with(|plan| plan.center[1] = f32::NAN).starts_with("street_plan.center.y is NaN"));
    assert!(with(|plan| plan.density_falloff = 2.0).starts_with("street_plan.density_falloff is 2"));
    assert!(with(|plan| plan.diagonal_count = 9).starts_with("street_plan.diagonal_count is 9"));
    assert!(with(|plan| plan.river_width = 17).contains("has room for at most 16"));
    let mut planned = design(town(64, false), |_| ());
    let endless = planned.check_endless().unwrap_err();
    assert!(endless.to_string().starts_with("street_plan has no endless meaning"));
    assert_eq!(planned.generate(1, Extent::Chunk(Point::ZERO)).unwrap_err(), endless);
    crate::city::city_of(&mut planned).bridge_spacing = 3;
    assert!(refusal(planned).starts_with("bridge_spacing is 3"));
}
