//! Traffic, watched step by step by oracles that know nothing of its rules.

mod oracles;
#[allow(dead_code)]
#[path = "../roads/samples.rs"]
mod samples;

use city_generator_core::edit::Edit;
use city_generator_core::generate::country::WorldSettings;
use city_generator_core::grid::Position;
use city_generator_core::traffic::{LONGEST_VEHICLE, Obstacle, Traffic, TrafficSettings, Vehicle, WIDEST_VEHICLE};
use city_generator_core::world::World;
use city_generator_core::{Design, Layout, Point, Rect};
use oracles::Watch;
use samples::{any_finite_town, cases, drawn, planned_town, town};
use std::sync::Arc;

fn traffic(world: World, seed: i64, density: f32) -> Traffic {
    let vehicle = |length, width, top_speed| Vehicle { length, width, weight: 1.0, top_speed };
    let vehicles = vec![vehicle(0.36, 0.16, 3.0), vehicle(LONGEST_VEHICLE, WIDEST_VEHICLE, 1.5)];
    let mut traffic =
        Traffic::new(world.into(), TrafficSettings { seed, left_hand: seed % 2 == 1, vehicles, people: vec![1.0] });
    traffic.densities = [density; 2];
    traffic
}

fn finite(layout: Layout) -> World {
    World::Finite(layout.into())
}

fn country(seed: i64) -> World {
    World::endless(Design::of_world(WorldSettings::default()), seed, Default::default()).unwrap()
}

#[test]
fn the_rules_hold_at_full_density_in_any_town() {
    for (seed, mut random) in cases(12) {
        let layout = if seed % 6 == 0 {
            planned_town(seed, seed % 12 == 0)
        } else {
            any_finite_town(&mut random).generate(seed).unwrap()
        };
        let (mut traffic, mut watch) = (traffic(finite(layout), seed, 1.0), Watch::default());
        traffic.advance(0.0);
        let ids: Vec<_> = traffic.cars().map(|car| car.id).collect();
        watch.run(&mut traffic, 150);
        assert_eq!(ids, traffic.cars().map(|car| car.id).collect::<Vec<_>>());
    }
}

#[test]
fn a_town_is_full_and_its_people_cross() {
    let layout = town(48).generate(1).unwrap();
    let roads = layout.roads.count();
    let (mut traffic, mut watch) = (traffic(finite(layout), 2, 1.0), Watch::default());
    watch.run(&mut traffic, 600);
    assert!(traffic.cars().count() * 10 >= roads * 4, "{} of {roads}", traffic.cars().count());
    assert!(watch.crossings > 50 && watch.mean_speed() > 0.2, "{} {}", watch.crossings, watch.mean_speed());
}

#[test]
fn the_frame_rate_makes_no_difference() {
    let poses = |frames: u32| {
        let mut traffic = traffic(finite(town(32).generate(3).unwrap()), 4, 0.7);
        (0..frames).for_each(|_| _ = traffic.advance(30.0 / f64::from(frames)));
        traffic.cars().chain(traffic.people()).collect::<Vec<_>>()
    };
    assert!(poses(1).len() > 100 && poses(1) == poses(1800) && poses(1) == poses(77));
}

#[test]
fn traffic_follows_a_target_through_the_country_and_comes_and_goes_far_from_it() {
    let (mut traffic, mut watch) = (traffic(country(7), 7, 1.0), Watch::default());
    let (first, mut known) = (Point::new(999_000_000, -64), Vec::new());
    for second in 0..200 {
        traffic.targets = vec![first + Point::new(second, second / 2)];
        watch.run(&mut traffic, 1);
        let now: Vec<_> = traffic
            .cars()
            .map(|car| (car.id, (car.origin + car.point.cell()).squared_distance(traffic.targets[0])))
            .collect();
        let only_in = |one: &[(u32, u64)], other: &[(u32, u64)]| {
            one.iter().filter(|it| other.iter().all(|that| that.0 != it.0)).map(|it| it.1).min()
        };
        assert!(
            second == 0 || only_in(&now, &known).into_iter().chain(only_in(&known, &now)).all(|it| it > 30 * 30),
            "{second}"
        );
        known = now;
    }
    assert!(watch.mean_speed() > 0.2 && watch.seen > 100_000, "{}", watch.seen);
}

#[test]
fn a_car_reaches_its_goal_in_another_town() {
    for seed in 0..3 {
        let towns = WorldSettings::default().towns_in(seed, Rect::new(0, 0, 300, 100)).unwrap();
        let (mut traffic, to) = (traffic(country(seed), seed, 0.5), towns[towns.len() - 1].center);
        traffic.targets = vec![towns[0].center, to];
        let id = traffic.add_car(towns[0].center, to).unwrap();
        assert!((0..3000).any(|_| traffic.advance(0.5) == [id]), "{seed}");
        let car = traffic.cars().find(|car| car.id == id).unwrap();
        assert!((car.origin + car.point.cell()).manhattan_distance(to) <= 2);
        assert!(traffic.remove_car(id) && !traffic.remove_car(id));
    }
}

#[test]
fn a_car_stops_for_an_obstacle_and_passes_it_if_there_is_room() {
    for (radius, passes) in [(0.12, true), (0.45, false)] {
        let mut traffic = traffic(finite(drawn(&["....................", "####################"])), 0, 0.0);
        let point = Position::new(10.0, 1.66);
        traffic.obstacles = vec![Obstacle { cell: Point::new(10, 1), point: Position::new(0.0, 0.66), radius }];
        let id = traffic.add_car(Point::new(3, 2), Point::new(16, 2)).unwrap();
        let has_arrived = (0..600).any(|_| {
            assert!(traffic.cars().all(|car| car.point.distance(point) > radius + 0.09));
            traffic.advance(0.1) == [id]
        });
        assert_eq!(has_arrived, passes);
    }
}

#[test]
fn an_edit_disturbs_no_car_on_another_road() {
    for (seed, mut random) in cases(12) {
        let layout = Arc::new(town(40).generate(seed).unwrap());
        let (mut traffic, mut watch) = (traffic(World::Finite(layout.clone()), seed, 1.0), Watch::default());
        watch.run(&mut traffic, 20);
        let (mut edit, area) = (Edit::new(layout), Rect::new(random.between(4, 25), random.between(4, 30), 9, 1));
        edit.add_road(&area.cells().collect::<Vec<_>>()).unwrap();
        _ = edit.remove_road(&Rect { y: area.y + 2, ..area }.cells().collect::<Vec<_>>());
        let far: Vec<_> = traffic.cars().filter(|car| !area.grow(8).contains(car.point.cell())).collect();
        assert!(traffic.move_to(finite(edit.commit()).into()));
        for before in far {
            assert!(traffic.cars().any(|car| car.id == before.id
                && car.point.distance(before.point) < 1e-3
                && car.speed == before.speed));
        }
        Watch::default().run(&mut traffic, 60);
    }
}
