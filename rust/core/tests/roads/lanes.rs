//! Lanes and signals.

use crate::samples::{any_chunks, any_layout, cases, drawn, open_roads, town};
use city_generator_core::generate::streets::Pattern;
use city_generator_core::grid::Position;
use city_generator_core::query::roads::{Lane, RoadNetwork};
use city_generator_core::{Layout, Point};
use std::collections::{BTreeMap, BTreeSet};

pub fn all_lanes(network: &RoadNetwork) -> Vec<Lane> {
    assert_eq!(network.lane(network.lane_count()), None);
    (0..network.lane_count()).map(|index| network.lane(index).unwrap()).collect()
}

/// Places close together along a line, without its ends.
pub fn along(points: &[Position]) -> impl Iterator<Item = Position> {
    points.windows(2).flat_map(|pair| {
        let count = (pair[0].distance(pair[1]) * 5.0) as i32 + 2;
        (0..count).map(move |step| pair[0].towards(pair[1], (step as f32 + 0.37) / count as f32))
    })
}

pub fn is_on_road(layout: &Layout, at: Position) -> bool {
    layout.roads.get(at.cell()) && layout.passable.get(at.cell()) || layout.roads_beyond.contains(&at.cell())
}

/// The cosine of the sharpest corner of a line.
pub fn sharpest_corner(points: &[Position]) -> f32 {
    let cosine = |[a, b, c]: &[Position; 3]| {
        ((b.x - a.x) * (c.x - b.x) + (b.y - a.y) * (c.y - b.y)) / (a.distance(*b) * b.distance(*c))
    };
    points.array_windows().map(cosine).fold(1.0, f32::min)
}

fn reached(links: &[Vec<usize>], from: usize) -> BTreeSet<usize> {
    let (mut seen, mut waiting) = (BTreeSet::from([from]), vec![from]);
    while let Some(lane) = waiting.pop() {
        waiting.extend(links[lane].iter().filter(|&&next| seen.insert(next)));
    }
    seen
}

fn verify_shapes(layout: &Layout, lanes: &[Lane], seed: i64) {
    for lane in lanes {
        assert!(lane.points.len() > 1 && lane.points.windows(2).all(|pair| pair[0] != pair[1]), "{seed}: {lane:?}");
        assert!(along(&lane.points).all(|at| is_on_road(layout, at)), "{seed}: {lane:?}\n{}", layout.to_text());
        for &next in &lane.next {
            assert_eq!(lane.points.last(), lanes[next].points.first(), "{seed}");
        }
    }
}

fn cross(one: &Lane, other: &Lane) -> bool {
    let side = |line: &[Position], at: Position| {
        (line[1].x - line[0].x) * (at.y - line[0].y) - (line[1].y - line[0].y) * (at.x - line[0].x)
    };
    let parts = |a: &[Position], b: &[Position]| side(a, b[0]) * side(a, b[1]) < -1e-9;
    let crosses = |a: &[Position]| other.points.windows(2).any(|b| parts(a, b) && parts(b, a));
    one.points[0] != other.points[0] && (one.points.last() == other.points.last() || one.points.windows(2).any(crosses))
}

#[test]
fn lanes_stay_on_the_road_and_lead_to_each_other() {
    for (seed, mut random) in cases(300) {
        let layout = any_layout(seed, &mut random);
        let lanes = all_lanes(layout.road_network(random.chance(0.5)));
        verify_shapes(&layout, &lanes, seed);
        let forward: Vec<_> = lanes.iter().map(|lane| lane.next.clone()).collect();
        let mut backward = vec![Vec::new(); lanes.len()];
        for (index, lane) in lanes.iter().enumerate() {
            lane.next.iter().for_each(|&next| backward[next].push(index));
            for &next in &lane.next {
                let both = [&lane.points[..], &lanes[next].points[1..]].concat();
                assert!(sharpest_corner(&both) > 0.0, "{seed}: {both:?}");
            }
        }
        let (roads, mut parts) = (open_roads(&layout), BTreeMap::<u32, BTreeSet<usize>>::new());
        for (index, lane) in lanes.iter().enumerate() {
            parts.entry(roads.at(lane.points[0].cell()).unwrap()).or_default().insert(index);
        }
        for part in parts.values() {
            let first = *part.first().unwrap();
            assert!(
                &reached(&forward, first) == part && &reached(&backward, first) == part,
                "{seed}\n{}{:?}",
                layout.to_text(),
                (part - &(&reached(&forward, first) & &reached(&backward, first)))
                    .iter()
                    .take(6)
                    .map(|&it| (it, lanes[it].points[0], lanes[it].points.last(), &lanes[it].next))
                    .collect::<Vec<_>>()
            );
        }
        for cell in roads.cells().cells().filter(|&cell| roads.cells().sides(cell) != 0) {
            assert!(parts.contains_key(&roads.at(cell).unwrap()), "{seed}: no lane near {cell:?}");
        }
    }
}

#[test]
fn lanes_keep_to_their_side_on_single_and_double_roads() {
    for (is_double, left_hand) in [(false, false), (false, true), (true, false), (true, true)] {
        let mut settings = town(40);
        (settings.streets.pattern, settings.streets.allow_double_roads) = (Pattern::Grid, is_double);
        let layout = settings.generate(1).unwrap();
        let lanes = all_lanes(layout.road_network(left_hand));
        let straights = lanes.iter().filter(|lane| lane.junction.is_none()).flat_map(|lane| lane.points.windows(2));
        let mut count = 0;
        for pair in straights.filter(|pair| pair[0].distance(pair[1]) > 3.0) {
            let (middle, length) = (pair[0].towards(pair[1], 0.5), pair[0].distance(pair[1]));
            let right = [(pair[0].y - pair[1].y) / length, (pair[1].x - pair[0].x) / length];
            let beside =
                |by: f32| is_on_road(&layout, Position::new(middle.x + right[0] * by, middle.y + right[1] * by));
            let room = |towards: f32| (1..12).take_while(|&step| beside(towards * step as f32 / 8.0)).count();
            assert_eq!(room(-1.0) < room(1.0), left_hand, "{pair:?}");
            count += 1;
        }
        assert!(count > 50);
    }
}

#[test]
fn a_diagonal_road_has_straight_lanes_and_plain_steps_have_corners() {
    let rows = ["##/....", "..//...", "...//..", "....//.", "...../#"];
    let longest = |layout: &Layout| {
        let lanes = all_lanes(layout.road_network(false));
        let parts = lanes.iter().flat_map(|lane| lane.points.windows(2));
        parts.filter(|pair| pair[0].y != pair[1].y).map(|pair| pair[0].distance(pair[1])).fold(0.0, f32::max)
    };
    assert!(longest(&drawn(&rows)) > 4.0);
    assert!(longest(&drawn(&rows.map(|row| row.replace('/', "#")).each_ref().map(String::as_str))) < 1.0);
}

#[test]
fn lanes_meet_across_seams() {
    for (seed, mut random) in cases(60) {
        let (chunks, left_hand) = (any_chunks(seed, &mut random), random.chance(0.5));
        let (size, mut leaving, mut entering) = (chunks[0].size(), BTreeSet::new(), BTreeSet::new());
        for chunk in &chunks {
            let lanes = all_lanes(chunk.road_network(left_hand));
            verify_shapes(chunk, &lanes, seed);
            let offset = chunk.origin - chunks[0].origin;
            let on_inner_seam = |at: &Position| {
                let (x, y) = (at.x + offset.x as f32, at.y + offset.y as f32);
                (x == size.width as f32 || y == size.height as f32).then_some((x.to_bits(), y.to_bits()))
            };
            for lane in &lanes {
                let end = lane.points.last().unwrap();
                assert_eq!(lane.next.is_empty(), end.x % size.width as f32 == 0.0 || end.y % size.height as f32 == 0.0);
                leaving.extend(on_inner_seam(end));
                entering.extend(on_inner_seam(&lane.points[0]));
            }
        }
        assert!(leaving.len() >= 8 && leaving == entering, "{seed}");
    }
}

#[test]
fn lanes_that_cross_are_never_green_together_and_each_gets_its_turn() {
    let mut signalled = 0;
    for (seed, mut random) in cases(80) {
        let layout = any_layout(seed, &mut random);
        let network = layout.road_network(random.chance(0.5));
        let lanes = all_lanes(network);
        let begin = f64::from(random.between(-1000, 1000)) * 1000.1;
        let greens =
            |lane| (0..64).map(|step| u64::from(network.is_green(lane, begin + f64::from(step) / 1.5)) << step).sum();
        let mut by_cell = BTreeMap::<(i32, i32), BTreeSet<usize>>::new();
        let greens: Vec<u64> = (0..lanes.len()).map(greens).collect();
        for (index, lane) in lanes.iter().enumerate() {
            assert!(greens[index] != 0 && (greens[index] != u64::MAX) == lane.has_signal, "{seed}");
            for Point { x, y } in along(&lane.points).map(Position::cell) {
                by_cell.entry((x, y)).or_default().insert(index);
            }
        }
        for here in by_cell.values() {
            for &one in here.iter().filter(|&&one| lanes[one].has_signal) {
                signalled += 1;
                for &other in here.iter().filter(|&&other| greens[one] & greens[other] != 0) {
                    assert!(!cross(&lanes[one], &lanes[other]), "{seed}: {:?} {:?}", lanes[one], lanes[other]);
                }
            }
        }
    }
    assert!(signalled > 1000);
}

#[test]
fn signals_stand_at_the_traffic_lights_of_a_town() {
    let layout = town(64).generate(3).unwrap();
    let (lanes, town) = (all_lanes(layout.road_network(false)), layout.town.as_ref().unwrap());
    let lights = town.props.iter().filter(|prop| town.prop_names[usize::from(prop.kind)] == "traffic_light");
    let lights: BTreeSet<_> = lights.map(|prop| (prop.cell.x, prop.cell.y)).collect();
    let signals = lanes.iter().filter(|lane| lane.has_signal).map(|lane| lane.points[0].cell());
    assert!(!lights.is_empty() && lights == signals.map(|cell| (cell.x, cell.y)).collect());
    assert!(lanes.iter().any(|lane| lane.junction.is_some() && !lane.has_signal));
}
