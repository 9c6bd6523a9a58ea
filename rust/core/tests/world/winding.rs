//! What `road_winding` changes.

use crate::block::Block;
use crate::samples::{anywhere, cases, chunk, world};
use city_generator_core::grid::Position;
use city_generator_core::{Design, Layout, Point};

/// From a place to the middle line of the road as it is drawn there. `None` near a junction.
fn distance_to_middle(layout: &Layout, at: Position) -> Option<f32> {
    let line_of = |cell: Point| {
        let straight = layout.through_sides(cell)?.map(|side| Position::middle_of(cell).moved(side, 0.5));
        Some(layout.curve_in(cell, 8).map_or(straight.to_vec(), |curve| curve.iter().map(|it| it.0).collect()))
    };
    let near = [at.cell()].into_iter().chain(at.cell().neighbours()).filter(|&cell| layout.roads.get(cell));
    let lines: Vec<_> = near.map(line_of).collect::<Option<_>>()?;
    let places = lines.iter().flat_map(|line| line.windows(2));
    let places = places.flat_map(|ends| (0..=20).map(|step| ends[0].towards(ends[1], step as f32 / 20.0)));
    places.map(|place| place.distance(at)).reduce(f32::min)
}

#[test]
fn winding_roads_run_at_other_angles_and_their_lanes_keep_to_the_drawn_road() {
    let (world, mut askew) = (world(|it| it.road_winding = 0.8), 0.0);
    for (seed, mut random) in cases(24) {
        let layout = chunk(&world, seed, Point::new(random.between(-9, 9), random.between(-9, 9)));
        let network = layout.road_network(false);
        for lane in (0..network.lane_count()).filter_map(|index| network.lane(index)) {
            for &[from, to] in lane.points.array_windows().filter(|it| layout.is_rural(it[0].cell())) {
                let way = to - from;
                let slope = way.x.abs().min(way.y.abs()) / way.x.abs().max(way.y.abs());
                askew += if (0.45..0.55).contains(&slope) && from.distance(to) > 1.0 { from.distance(to) } else { 0.0 };
                for at in (1..8).map(|step| from.towards(to, step as f32 / 8.0)).filter(|it| layout.is_rural(it.cell()))
                {
                    assert!(layout.roads.get(at.cell()), "{seed}: {at:?}");
                    // Asphalt is 0.32 cells to each side, and half a car 0.085.
                    let distance = distance_to_middle(&layout, at);
                    assert!(distance.is_none_or(|it| (0.09..0.235).contains(&it)), "{seed}: {at:?} {distance:?}");
                }
            }
        }
    }
    assert!(askew > 200.0, "{askew}");
}

#[test]
fn fields_lie_across_the_borders_of_counties() {
    for (seed, mut random) in cases(4) {
        let design = Design::of_world(world(|it| (it.road_winding, it.farmland, it.rivers) = (0.5, 1.0, false)));
        let block = Block::new(&design, seed, anywhere(&mut random), 384);
        let is_field = |cell| matches!(block.terrain(cell), Some("wheat" | "crops" | "ploughed"));
        for y in block.rect.y..block.rect.bottom() - 1 {
            let row = (block.rect.x..block.rect.right()).map(|x| [y, y + 1].map(|y| is_field(Point::new(x, y))));
            let (beside, across) = row
                .fold((0, 0), |(beside, across), it| (beside + i32::from(it[1]), across + i32::from(it[0] && it[1])));
            assert!(beside < 60 || across * 12 > beside, "{seed}: row {y} has {across} of {beside}");
        }
    }
}
