//! The nearest lane, and routes.

use crate::lanes::{all_lanes, along, is_on_road, sharpest_corner};
use crate::samples::{any_chunks, any_layout, cases, open_roads, town};
use city_generator_core::Layout;
use city_generator_core::grid::Position;
use city_generator_core::grid::rng::Stream;
use city_generator_core::query::roads::Lane;

fn any_place(layout: &Layout, random: &mut Stream) -> Position {
    let size = layout.size();
    let mut within = |side: i32| random.between(-4, 4 * side + 4) as f32 / 4.0;
    Position::new(within(size.width), within(size.height))
}

fn length(points: &[Position]) -> f32 {
    points.windows(2).map(|pair| pair[0].distance(pair[1])).sum()
}

fn distance(lane: &Lane, to: Position) -> f32 {
    let to_part = |pair: &[Position]| {
        let [a, b] = [pair[0], pair[1]];
        let share = ((to.x - a.x) * (b.x - a.x) + (to.y - a.y) * (b.y - a.y)) / a.distance(b).powi(2);
        a.towards(b, share.clamp(0.0, 1.0)).distance(to)
    };
    lane.points.windows(2).map(to_part).fold(f32::INFINITY, f32::min)
}

fn least_distance<'a>(lanes: impl Iterator<Item = &'a Lane>, to: Position) -> f32 {
    lanes.map(|lane| distance(lane, to)).fold(f32::INFINITY, f32::min)
}

#[test]
fn the_nearest_lane_is_the_nearest() {
    for (seed, mut random) in cases(100) {
        let layout = any_layout(seed, &mut random);
        let network = layout.road_network(false);
        let lanes = all_lanes(network);
        for _ in 0..10 {
            let to = any_place(&layout, &mut random);
            let found = network.nearest_lane(to).map_or(f32::INFINITY, |lane| distance(&lanes[lane], to));
            assert!(found <= least_distance(lanes.iter(), to) + 1e-3, "{seed}: {to:?}");
        }
        for far in [f32::MAX, f32::MIN, 3e9] {
            assert_eq!(network.nearest_lane(Position::new(far, -far)).is_some(), !lanes.is_empty());
            network.find_route(Position::new(far, -far), Position::new(-far, far));
        }
        assert_eq!(network.nearest_lane(Position::new(f32::NAN, 0.0)), None);
    }
}

#[test]
fn a_route_follows_the_lanes_from_near_one_place_to_near_the_other() {
    for (seed, mut random) in cases(100) {
        let is_chunk = seed % 4 == 0;
        let layout = if is_chunk { any_chunks(seed, &mut random).remove(0) } else { any_layout(seed, &mut random) };
        let network = layout.road_network(random.chance(0.5));
        let lanes = all_lanes(network);
        for _ in 0..5 {
            let ends = [(); 2].map(|()| any_place(&layout, &mut random));
            let route = network.find_route(ends[0], ends[1]);
            if route.is_empty() {
                assert!(lanes.is_empty() || open_roads(&layout).count() > 1, "{seed}: {ends:?}");
                continue;
            }
            assert!(along(&route).all(|at| is_on_road(&layout, at)), "{seed}: {route:?}");
            assert!(is_chunk || sharpest_corner(&route) > 0.0, "{seed}: {route:?}");
            for (end, place) in [route[0], route[route.len() - 1]].into_iter().zip(ends) {
                let streets = lanes.iter().filter(|lane| lane.junction.is_none());
                assert!(end.distance(place) < least_distance(streets, place) + 0.02, "{seed}");
            }
            for at in along(&route).step_by(7).filter(|at| layout.size().contains(at.cell())) {
                assert!(distance(&lanes[network.nearest_lane(at).unwrap()], at) < 1e-3, "{seed}: {at:?}");
            }
        }
    }
}

#[test]
fn a_route_is_about_as_short_as_any() {
    let layout = town(48).generate(2).unwrap();
    let network = layout.road_network(false);
    let lanes = all_lanes(network);
    let lengths: Vec<f32> = lanes.iter().map(|lane| length(&lane.points)).collect();
    for (_, mut random) in cases(40) {
        let (first, to) = (random.below(lanes.len() as u32) as usize, any_place(&layout, &mut random));
        let found = network.find_lanes(first, to);
        assert!(found[0] == first && found.windows(2).all(|pair| lanes[pair[0]].next.contains(&pair[1])));
        let mut shortest = vec![f32::INFINITY; lanes.len()];
        let mut waiting = std::collections::VecDeque::from([(first, lengths[first])]);
        while let Some((lane, driven)) = waiting.pop_front() {
            if driven < shortest[lane] {
                shortest[lane] = driven;
                waiting.extend(lanes[lane].next.iter().map(|&next| (next, driven + lengths[next])));
            }
        }
        // Routes are measured along the middle of the road, where cutting a corner saves nothing.
        let driven: f32 = found.iter().map(|&lane| lengths[lane]).sum();
        assert!(driven <= shortest[found[found.len() - 1]] * 1.15 + 0.5, "{first} to {to:?}");
    }
    assert_eq!(network.find_lanes(lanes.len(), Position::default()), []);
}
