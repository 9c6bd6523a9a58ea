use crate::{drawn, noisy_layouts};
use city_generator_core::grid::Regions;
use city_generator_core::query::roads::{RoadGraph, Street};
use city_generator_core::{BitGrid, CitySettings, Layout, Point, Size};

/// From junction to junction, both included.
fn cells_of(graph: &RoadGraph, street: &Street) -> Vec<Point> {
    let mut cells = vec![graph.junctions[street.from as usize]];
    for &corner in street.bends.iter().chain([&graph.junctions[street.to as usize]]) {
        let mut cell = cells[cells.len() - 1];
        assert!((cell.x == corner.x) != (cell.y == corner.y), "a street is straight between its bends");
        while cell != corner {
            cell = cell + Point::new((corner.x - cell.x).signum(), (corner.y - cell.y).signum());
            cells.push(cell);
        }
    }
    cells
}

fn covered_by(layout: &Layout) -> BitGrid {
    let graph = layout.road_graph();
    let mut covered = BitGrid::new(layout.size());
    let along_streets = graph.streets.iter().flat_map(|street| cells_of(graph, street));
    along_streets.chain(graph.junctions.iter().copied()).for_each(|cell| covered.set(cell, true));
    covered
}

fn links(cells: &BitGrid) -> u32 {
    cells.cells().map(|cell| cells.sides(cell).count_ones()).sum::<u32>() / 2
}

/// Pieces less holes, which changes if a way round a block is lost or gained.
fn euler_number(cells: &BitGrid) -> i64 {
    let squares = cells.map_around(|at| at.centre & at.east & at.south & at.south_east).count();
    (cells.count() + squares) as i64 - i64::from(links(cells))
}

#[test]
fn the_graph_has_the_shape_of_the_open_roads() {
    for layout in noisy_layouts(280) {
        let (graph, covered) = (layout.road_graph(), covered_by(&layout));
        assert!(!covered.without(&layout.passable).any());
        assert_eq!(Regions::new(&covered).count(), Regions::new(&layout.passable).count());
        // A way may lead round a piece of open space, so those are filled in.
        let gaps = Regions::new(&covered.inverted());
        let closed: Vec<_> = layout.passable.inverted().cells().filter_map(|cell| gaps.at(cell)).collect();
        let filled = BitGrid::from_fn(layout.size(), |cell| gaps.at(cell).is_none_or(|gap| !closed.contains(&gap)));
        assert_eq!(euler_number(&filled), euler_number(&layout.passable));
        assert_eq!(graph.streets.iter().map(|street| street.length).sum::<u32>(), links(&covered));
        assert!(graph.streets.iter().all(|street| cells_of(graph, street).len() == street.length as usize + 1));
    }
}

#[test]
fn single_roads_are_covered_cell_for_cell() {
    for seed in 0..20 {
        let layout = CitySettings::default().generate(seed).unwrap();
        assert_eq!(covered_by(&layout), layout.roads);
        let junctions = layout.roads.cells().filter(|&cell| layout.roads.sides(cell).count_ones() != 2);
        assert_eq!(layout.road_graph().junctions, junctions.collect::<Vec<_>>());
    }
}

#[test]
fn a_bare_ring_is_one_loop() {
    let layout = drawn(&["....", ".##.", "...."]);
    let RoadGraph { junctions, streets } = layout.road_graph();
    assert_eq!((&junctions[..], streets.len()), (&[Point::ZERO][..], 1));
    assert_eq!((streets[0].from, streets[0].to, streets[0].length, streets[0].bends.len()), (0, 0, 10, 3));
}

#[test]
fn a_barricade_ends_a_street() {
    let layout = drawn(&["...x..."]);
    assert_eq!(layout.road_graph().junctions, [0, 2, 4, 6].map(|x| Point::new(x, 0)));
    assert_eq!(layout.road_graph().streets.len(), 2);
}

#[test]
fn two_avenues_cross_at_one_junction() {
    for width in 2..=5 {
        let on_avenue = |at: i32| (12..12 + width).contains(&at);
        let roads = BitGrid::from_fn(Size::new(30, 30), |cell| on_avenue(cell.x) || on_avenue(cell.y));
        let layout = Layout::new(city_generator_core::Layers::new(0, roads.clone(), roads.inverted()));
        let graph = layout.road_graph();
        assert_eq!((graph.junctions.len(), graph.streets.len()), (5, 4), "{width} wide: {graph:?}");
    }
}

#[test]
fn a_lay_by_is_no_dead_end() {
    let layout = drawn(&["#.##", "#.##", "#..#", "#..#", "#.##", "#.##"]);
    assert_eq!(layout.road_graph().junctions, [Point::new(1, 0), Point::new(1, 5)]);
}
