use crate::{drawn, noisy_layouts};
use city_generator_core::grid::merged_rectangles;
use city_generator_core::{BitGrid, Point, Rect};
use std::collections::HashSet;

fn squared_distance(a: Point, b: Point) -> u128 {
    u128::from(a.x.abs_diff(b.x)).pow(2) + u128::from(a.y.abs_diff(b.y)).pow(2)
}

#[test]
fn the_nearest_road_is_the_one_a_full_search_finds() {
    for layout in noisy_layouts(70) {
        let far = [Point::new(i32::MIN, i32::MAX), Point::new(i32::MAX, 3), Point::new(70, -900)];
        for from in layout.size().rect().grow(3).cells().step_by(7).chain(far) {
            let expected = layout.passable.cells().min_by_key(|&cell| squared_distance(cell, from));
            assert_eq!(layout.nearest_road(from), expected, "seed {} from {from:?}", layout.seed);
        }
    }
}

#[test]
fn spawn_points_keep_their_distance_and_stop_only_when_none_fits() {
    for layout in noisy_layouts(42) {
        for distance in [0.0, 1.0, 1.5, 5.0, 17.3, f32::INFINITY] {
            let too_near = |a: Point, b: Point| a == b || (squared_distance(a, b) as f32) < distance * distance;
            let points = layout.spawn_points(i64::MAX, distance, 0).unwrap();
            for (index, &point) in points.iter().enumerate() {
                assert!(layout.passable.get(point));
                assert!(!points[..index].iter().any(|&other| too_near(point, other)));
            }
            assert!(layout.passable.cells().all(|cell| points.iter().any(|&point| too_near(cell, point))));
            assert_eq!(layout.spawn_points(3, distance, 0).unwrap(), points[..points.len().min(3)]);
        }
    }
}

#[test]
fn golden_spawn_points() {
    let points = drawn(&["................"; 16]).spawn_points(4, 5.0, 7).unwrap();
    assert_eq!(points, [(7, 1), (14, 8), (10, 13), (2, 14)].map(|(x, y)| Point::new(x, y)));
}

#[test]
fn spawn_points_follow_the_variation_and_refuse_nonsense() {
    let layout = drawn(&["........"; 8]);
    assert_ne!(layout.spawn_points(5, 0.0, 0), layout.spawn_points(5, 0.0, 1));
    for (count, distance, named) in [(-1, 0.0, "count"), (1, -1.0, "min_distance"), (1, f32::NAN, "min_distance")] {
        assert!(layout.spawn_points(count, distance, 0).unwrap_err().to_string().starts_with(named));
    }
}

#[test]
fn a_cluster_is_the_cells_with_its_number() {
    for layout in noisy_layouts(42) {
        let (size, labels) = (layout.size(), layout.clusters().to_labels());
        let count = i64::from(layout.clusters().count());
        for number in 1..=count {
            let cells: Vec<Point> =
                size.rect().cells().filter(|&at| i64::from(labels[size.index(at)]) == number).collect();
            let cluster = layout.cluster(number).unwrap();
            assert_eq!(cluster.cells().collect::<Vec<_>>(), cells);
            assert_eq!(cluster.area(), cells.len());
            let bounds = cluster.bounds();
            assert!(cells.iter().all(|&cell| bounds.contains(cell)));
            assert!(
                cells.iter().any(|cell| cell.x == bounds.x) && cells.iter().any(|cell| cell.x + 1 == bounds.right())
            );
            assert_eq!((bounds.y, bounds.bottom()), (cells[0].y, cells[cells.len() - 1].y + 1));
            assert_outlines(&cluster.outline(), &cells, bounds);
        }
        assert!(layout.cluster(0).is_err() && layout.cluster(count + 1).is_err() && layout.cluster(i64::MAX).is_err());
    }
}

/// The outline is simple, and its signed area is all that a flood from outside cannot reach.
fn assert_outlines(outline: &[Point], cells: &[Point], bounds: Rect) {
    assert_eq!(outline.iter().collect::<HashSet<_>>().len(), outline.len());
    let frame = bounds.grow(1);
    let mut seen: HashSet<Point> = cells.iter().copied().collect();
    let mut open = vec![frame.position()];
    while let Some(cell) = open.pop() {
        if frame.contains(cell) && seen.insert(cell) {
            open.extend(cell.neighbours());
        }
    }
    let edges = outline.iter().zip(outline.iter().cycle().skip(1));
    let area = edges.map(|(a, b)| a.x * b.y - b.x * a.y).sum::<i32>() / 2;
    assert_eq!(area as usize, frame.area() - seen.len() + cells.len());
}

#[test]
fn an_outline_has_only_the_corners() {
    let outline = drawn(&["....", ".#..", ".##."]).cluster(1).unwrap().outline();
    assert_eq!(outline, [(1, 1), (2, 1), (2, 2), (3, 2), (3, 3), (1, 3)].map(|(x, y)| Point::new(x, y)));
}

#[test]
fn rectangles_cover_each_cell_once() {
    for layout in noisy_layouts(42) {
        let mut covered = BitGrid::new(layout.size());
        for rectangle in merged_rectangles(layout.blocks.clone()) {
            assert_eq!(covered.count_in(rectangle), 0);
            covered.fill(rectangle, true);
        }
        assert_eq!(covered, layout.blocks);
    }
    let two_blocks = drawn(&["###.##", "###.##", "###..."]);
    assert_eq!(merged_rectangles(two_blocks.blocks.clone()), [Rect::new(0, 0, 3, 3), Rect::new(4, 0, 2, 2)]);
}

#[test]
fn spawn_points_are_those_drawn_from_a_list_of_all_passable_cells() {
    use city_generator_core::grid::rng::{Key, Stage};
    for layout in noisy_layouts(42) {
        for (variation, distance) in (0..).zip([0.0, 1.0, 1.5, 5.0, 17.3, 60.0, f32::INFINITY]) {
            let mut stream = Key::new(layout.seed, Stage::Spawns).at(layout.origin).with(variation).stream();
            let (mut undrawn, mut expected) = (layout.passable.cells().collect::<Vec<_>>(), Vec::new());
            while !undrawn.is_empty() && expected.len() < 200 {
                let cell = undrawn.swap_remove(stream.below(undrawn.len() as u32) as usize);
                if expected.iter().all(|&other| squared_distance(cell, other) as f32 >= distance * distance) {
                    expected.push(cell);
                }
            }
            for count in [0, 1, 7, 200] {
                let found = layout.spawn_points(count as i64, distance, variation).unwrap();
                assert_eq!(found, expected[..count.min(expected.len())]);
            }
        }
    }
}
