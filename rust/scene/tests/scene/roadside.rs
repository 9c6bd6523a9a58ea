//! Signals, signs and lamps, against the lanes, roads and props that they stand for.

use crate::samples::{layouts, lookup};
use city_generator_core::grid::Position;
use city_generator_scene::geometry::Space;
use city_generator_scene::glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};
use city_generator_scene::lamps::{Lights, TABLE_SIDE, lamp_table};
use city_generator_scene::roadside::{Light, signals_in, signs_in};
use std::collections::BTreeSet;

fn flat(position: Position) -> Vec2 {
    Vec2::new(position.x, position.y)
}

fn east_of(pose: Affine3A) -> Vec2 {
    pose.transform_vector3(Vec3::X).xz()
}

#[test]
fn each_street_with_a_signal_has_a_light_on_its_right_that_looks_at_it() {
    let (lookup, mut count) = (lookup(Space::ThreeD), 0);
    for layout in layouts(3) {
        let network = layout.road_network(false);
        let signals = signals_in(&layout, &lookup, layout.size().rect());
        let lanes: Vec<_> = (0..network.lane_count()).filter_map(|index| network.lane(index)).collect();
        let waiting = lanes.iter().filter(|lane| lane.next.iter().any(|&turn| lanes[turn].has_signal));
        assert_eq!(signals.len(), waiting.clone().count());
        for street in waiting {
            let signal = signals.iter().find(|signal| street.next.contains(&signal.lane)).unwrap();
            let [.., before, end] = street.points[..] else { panic!("a lane has two points") };
            let (heading, to_post) = ((flat(end) - flat(before)).normalize(), signal.pose.translation.xz() - flat(end));
            assert!(east_of(signal.pose).dot(heading) < -0.7);
            assert!(to_post.length() < 0.3 && heading.perp_dot(to_post) > 0.1, "{to_post}");
            for (seconds, &turn) in (0..40).map(|half| f64::from(half) / 2.0).zip(street.next.iter().cycle()) {
                assert_eq!(Light::of(network, signal.lane, seconds) == Light::Green, network.is_green(turn, seconds));
            }
            count += 1;
        }
    }
    assert!(count > 20, "only {count} lights were found");
}

#[test]
fn a_sign_names_the_road_along_which_it_points() {
    let lookup = lookup(Space::ThreeD);
    for layout in layouts(5) {
        let network = layout.road_network(false);
        let names = layout.directory();
        let signs = signs_in(&layout, &lookup, layout.size().rect());
        let junctions: BTreeSet<_> = network.approaches(layout.size().rect()).iter().map(|it| it.junction).collect();
        assert!(signs.len() * 10 > junctions.len() * 17);
        for sign in signs {
            let (post, pointing) = (sign.pose.translation.xz(), east_of(sign.pose));
            let passes = |ends: &[Position]| {
                let (from, along) = (flat(ends[0]), flat(ends[1]) - flat(ends[0]));
                let nearest = from + along * ((post - from).dot(along) / along.length_squared()).clamp(0.0, 1.0);
                nearest.distance(post) < 1.5 && along.normalize().dot(pointing).abs() > 0.7
            };
            let mut roads = names.roads().iter().filter(|road| road.name == sign.name);
            assert!(roads.any(|road| road.points.windows(2).any(passes)), "{} at {post}", sign.name);
        }
    }
}

#[test]
fn the_table_holds_the_nearest_lamp_and_the_shop_windows_of_each_cell() {
    let (layout, mut lights) = (&layouts(1)[0], Lights::default());
    // Across the table's edge, as in an endless city.
    lights.add(layout, &lookup(Space::ThreeD), layout.size().rect(), Vec2::new(-40.0, -30.0));
    assert!(lights.lamps.len() > 100 && lights.windows.len() > 20);
    let (table, lamps) = (lamp_table(&lights), Vec::from_iter(lights.lamps.iter().map(|lamp| lamp.truncate())));
    let type_at = |cell| Some(layout.town.as_ref()?.type_names[usize::from(layout.building_on(cell)?.kind)].as_str());
    for cell in layout.size().rect().cells() {
        let (x, y) = (cell.x - 40, cell.y - 30);
        let middle = Vec2::new(x as f32, y as f32) + 0.5;
        let nearest = lamps.iter().map(|lamp| lamp.xz().distance(middle)).fold(f32::INFINITY, f32::min);
        let [entry, _, windows] = table[(y.rem_euclid(TABLE_SIDE) * TABLE_SIDE + x.rem_euclid(TABLE_SIDE)) as usize];
        for side in city_generator_core::Side::ALL {
            let has_shop =
                layout.roads.get(cell) && matches!(type_at(cell.step(side)), Some("shop" | "office" | "tower"));
            assert_eq!(windows[3] as u8 & side.bit() != 0, has_shop, "{cell:?}");
        }
        assert!(nearest > 1.5 || Vec2::new(entry[0], entry[2]).distance(middle) == nearest, "{cell:?}");
    }
}
